//! The engine's weights file, to and from floating point. `docs/evaluation.md` gives the format.

use crate::folder::Format;
use crate::network::{self, Network, SECOND, THIRD, WIDTH};
use anyhow::{Context, Result};
use std::path::Path;

const WEIGHTS: Format = Format { magic: b"CRWNEVAL", version: 1 };
/// What one is worth in the first layer, and in those after it.
const FIRST_ONE: f32 = 256.0;
const LATER_ONE: f32 = 1024.0;

/// No weight grows past this, so 24 pieces and a bias cannot overflow a 16-bit sum.
pub(crate) const LARGEST_WEIGHT: f32 = 4.0;

/// The sizes of the layers, and the phase of each number of pieces.
fn header() -> Vec<u8> {
    let hidden = [SECOND, THIRD];
    let sizes = [WIDTH, hidden.len()].into_iter().chain(hidden).map(|size| size as u32);
    let phases = (0..=24).map(|pieces| network::phase(pieces) as u8);
    sizes.flat_map(u32::to_le_bytes).chain(phases).collect()
}

/// Every number in the file's order, with what one is worth there and the bytes that it takes.
fn numbers(network: &mut Network) -> impl Iterator<Item = (&mut f32, f32, usize)> {
    let head = [SECOND, THIRD, 1].into_iter().cycle();
    let later = head.map(|outputs| (outputs, (LATER_ONE * LATER_ONE, 4), (LATER_ONE, 2)));
    let formats = [(WIDTH, (FIRST_ONE, 2), (FIRST_ONE, 2))].into_iter().chain(later);
    network.layers_mut().zip(formats).flat_map(|(layer, (outputs, bias, weight))| {
        let (weights, biases) = layer.split_at_mut(layer.len() - outputs);
        let biases = biases.iter_mut().map(move |number| (number, bias.0, bias.1));
        biases.chain(weights.iter_mut().map(move |number| (number, weight.0, weight.1)))
    })
}

pub(crate) fn encode(network: &Network) -> Vec<u8> {
    let mut body = header();
    for (number, one, size) in numbers(&mut network.clone()) {
        body.extend(&((*number * one).round() as i32).to_le_bytes()[..size]);
    }
    WEIGHTS.seal(&body)
}

/// The network in a weights file, which must have the trainer's layers.
pub(crate) fn load(path: &Path) -> Result<Network> {
    let (body, mut network) = (WEIGHTS.read(path)?, Network::zeros());
    let other_shape = || format!("{} holds a network of another shape", path.display());
    let mut rest = body.strip_prefix(header().as_slice()).with_context(other_shape)?;
    for (number, one, size) in numbers(&mut network) {
        let bytes = rest.split_off(..size).with_context(other_shape)?;
        let sign = i32::from(bytes[size - 1] as i8) >> 8;
        *number =
            bytes.iter().rev().fold(sign, |high, &byte| high << 8 | i32::from(byte)) as f32 / one;
    }
    Ok(network)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{gradient::Pass, labels, sample::Sample};
    use crownhead::eval::Weights;
    use {crate::options::Dice, rand::SeedableRng};

    #[test]
    fn the_shipped_weights_load_and_are_written_back_unchanged() {
        let path =
            Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../engine/src/eval/weights.bin"));
        assert!(encode(&load(path).unwrap()) == std::fs::read(path).unwrap());
    }

    #[test]
    fn the_engine_computes_what_the_trainer_does() {
        let mut network = Network::random(&mut Dice::seed_from_u64(1));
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
