//! The trainer's network, to and from the engine's weights.

use crate::network::{self, Network, SECOND, THIRD, WIDTH};
use anyhow::{Result, ensure};
use crownhead::eval::Weights;
use std::{array, path::Path};

/// No weight grows past this, so 24 pieces and a bias cannot overflow a 16-bit sum.
pub(crate) const LARGEST_WEIGHT: f32 = 4.0;

const SIZES: [usize; 3] = [WIDTH, SECOND, THIRD];

fn phases() -> [u8; 25] {
    array::from_fn(|pieces| network::phase(pieces as u32) as u8)
}

/// Every number in the engine's order, which has a layer's biases first.
fn numbers(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    let outputs = [WIDTH].into_iter().chain([SECOND, THIRD, 1].into_iter().cycle());
    network.layers_mut().zip(outputs).flat_map(|(layer, outputs)| {
        let (weights, biases) = layer.split_at_mut(layer.len() - outputs);
        biases.iter_mut().chain(weights)
    })
}

pub(crate) fn encode(network: &Network) -> Result<Vec<u8>> {
    let numbers: Vec<_> = numbers(&mut network.clone()).map(|number| *number).collect();
    Ok(Weights::from_parts(&SIZES, phases(), &numbers)?.to_bytes())
}

/// The network in a weights file, which must have the trainer's layers.
pub(crate) fn load(path: &Path) -> Result<Network> {
    let (sizes, its_phases, values) = Weights::load(path)?.to_parts();
    let fits = sizes == SIZES && its_phases == phases();
    ensure!(fits, "{} holds a network of another shape", path.display());
    let mut network = Network::zeros();
    numbers(&mut network).zip(values).for_each(|(number, value)| *number = value);
    Ok(network)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{gradient::Pass, labels, sample::Sample};
    use {crate::options::Dice, rand::SeedableRng};

    #[test]
    fn the_shipped_weights_load_and_are_written_back_unchanged() {
        let path =
            Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../engine/src/eval/weights.bin"));
        assert!(encode(&load(path).unwrap()).unwrap() == std::fs::read(path).unwrap());
    }

    #[test]
    fn the_engine_computes_what_the_trainer_does() {
        let mut network = Network::random(&mut Dice::seed_from_u64(1));
        for (head, scale) in network.heads.iter_mut().zip([4.0, -5.0, 6.0, -7.0]) {
            head.output.0.iter_mut().for_each(|[weight]| *weight *= scale);
        }
        let weights = Weights::from_bytes(&encode(&network).unwrap()).unwrap();
        for fen in ["B:W21-32:B1-12", "W:WK19,K23:B12,K28", "W:WK4,20-24:B1,2,K30", "B:W20-26:B3-8"]
        {
            let position = fen.parse().unwrap();
            let exact = Pass::forward(&network, Sample::new(position, 0.0)).output;
            let rounded = labels::output_of(weights.evaluate(position));
            assert!((exact - rounded).abs() < 0.04, "{fen}: {exact} became {rounded}");
        }
    }
}
