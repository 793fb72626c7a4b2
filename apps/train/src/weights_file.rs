//! Rounding a network into the engine's weights file. `docs/evaluation.md` gives the format.

use crate::folder::Format;
use crate::network::{self, FEATURES, Layer, Network, SECOND, THIRD, WIDTH};

const WEIGHTS: Format = Format { magic: b"CRWNEVAL", version: 1 };
const FIRST_LAYER_ONE: f32 = 256.0;
const LATER_LAYERS_ONE: f32 = 1024.0;

/// No weight grows past this, so 24 pieces and a bias cannot overflow a 16-bit sum.
pub(crate) const LARGEST_WEIGHT: f32 = 4.0;

pub(crate) fn encode(network: &Network) -> Vec<u8> {
    let mut body = Vec::new();
    let hidden = [SECOND, THIRD];
    for size in [WIDTH, hidden.len()].into_iter().chain(hidden) {
        body.extend((size as u32).to_le_bytes());
    }
    body.extend((0..=24).map(|pieces| network::phase(pieces) as u8));
    let (features, biases) = network.first.0.split_at(FEATURES);
    put_weights(&mut body, biases.as_flattened(), FIRST_LAYER_ONE);
    put_weights(&mut body, features.as_flattened(), FIRST_LAYER_ONE);
    for head in &network.heads {
        put_layer(&mut body, &head.second);
        put_layer(&mut body, &head.third);
        put_layer(&mut body, &head.output);
    }
    WEIGHTS.seal(&body)
}

fn put_layer<const OUTPUTS: usize>(body: &mut Vec<u8>, layer: &Layer<OUTPUTS>) {
    let (weights, biases) = layer.0.split_at(layer.inputs());
    for bias in biases.as_flattened() {
        body.extend(((bias * LATER_LAYERS_ONE * LATER_LAYERS_ONE).round() as i32).to_le_bytes());
    }
    put_weights(body, weights.as_flattened(), LATER_LAYERS_ONE);
}

fn put_weights(body: &mut Vec<u8>, weights: &[f32], one: f32) {
    body.extend(weights.iter().flat_map(|weight| ((weight * one).round() as i16).to_le_bytes()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Purpose, dice};
    use crate::{gradient::Pass, labels, sample::Sample};
    use crownhead::eval::Weights;

    #[test]
    fn the_engine_computes_what_the_trainer_does() {
        let mut network = Network::random(&mut dice(1, Purpose::FirstWeights, 0, 0));
        for (head, scale) in network.heads.iter_mut().zip([4.0, -5.0, 6.0, -7.0]) {
            head.output.0.iter_mut().for_each(|[weight]| *weight *= scale);
        }
        let weights = Weights::from_bytes(&encode(&network)).unwrap();
        for fen in ["B:W21-32:B1-12", "W:WK19,K23:B12,K28", "W:WK4,20-24:B1,2,K30", "B:W20-26:B3-8"]
        {
            let position = fen.parse().unwrap();
            let exact = Pass::forward(&network, Sample::new(position, 0.0)).output;
            let rounded = labels::output_of(weights.evaluate(position));
            assert!((exact - rounded).abs() < 0.04, "{fen}: {exact} became {rounded}");
        }
    }
}
