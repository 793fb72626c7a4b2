//! The network in floating point, as it is fitted.

use crate::folder::{self, Format};
use crate::options::Dice;
use anyhow::{Result, ensure};
use rand::RngExt;
use std::path::Path;

pub(crate) const FEATURES: usize = 128;
/// The first layer's sums for each side's view. Half as many products come of them.
pub(crate) const WIDTH: usize = 128;
/// Within a block, each sum of the first half is multiplied by its twin in the second.
pub(crate) const BLOCK: usize = 128;
pub(crate) const SECOND: usize = 16;
pub(crate) const THIRD: usize = 32;

/// The most pieces in each phase of the game. Each has its own layers after the first.
const PHASE_ENDS: [u32; 4] = [6, 10, 16, 24];

const FLOATS: Format = Format { magic: b"CRWNFLTS", version: 1 };

pub(crate) fn phase(pieces: u32) -> usize {
    PHASE_ENDS.iter().take_while(|&&end| end < pieces).count().min(PHASE_ENDS.len() - 1)
}

/// A layer's weights by input, then by output. The last row holds the biases.
#[derive(Clone)]
pub(crate) struct Layer<const OUTPUTS: usize>(pub(crate) Vec<[f32; OUTPUTS]>);

impl<const OUTPUTS: usize> Layer<OUTPUTS> {
    fn zeros(inputs: usize) -> Self {
        Self(vec![[0.0; OUTPUTS]; inputs + 1])
    }

    #[inline(always)]
    pub(crate) fn inputs(&self) -> usize {
        self.0.len() - 1
    }

    fn randomize(&mut self, spread: f32, bias: f32, dice: &mut Dice) {
        self.0.as_flattened_mut().fill_with(|| dice.random_range(-spread..spread));
        let biases = self.inputs();
        self.0[biases] = [bias; OUTPUTS];
    }
}

#[derive(Clone)]
pub(crate) struct Head {
    pub(crate) second: Layer<SECOND>,
    pub(crate) third: Layer<THIRD>,
    pub(crate) output: Layer<1>,
}

/// The weights, or anything else that there is one of for each weight, such as a gradient.
#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) first: Layer<WIDTH>,
    pub(crate) heads: [Head; PHASE_ENDS.len()],
}

impl Network {
    pub(crate) fn zeros() -> Self {
        let head = |_| Head {
            second: Layer::zeros(WIDTH),
            third: Layer::zeros(SECOND),
            output: Layer::zeros(THIRD),
        };
        Self { first: Layer::zeros(FEATURES), heads: PHASE_ENDS.map(head) }
    }

    /// Positive biases start every unit in the range where it learns. The phases start alike, so
    /// that at first they pull the shared layer the same way.
    pub(crate) fn random(dice: &mut Dice) -> Self {
        let mut network = Self::zeros();
        network.first.randomize(0.1, 0.25, dice);
        let mut head = network.heads[0].clone();
        head.second.randomize(0.12, 0.4, dice);
        head.third.randomize(0.35, 0.3, dice);
        head.output.randomize(0.2, 0.0, dice);
        network.heads.fill(head);
        network
    }

    /// Every number, layer by layer.
    pub(crate) fn layers_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let heads = self.heads.iter_mut().flat_map(|Head { second, third, output }| {
            [second.0.as_flattened_mut(), third.0.as_flattened_mut(), output.0.as_flattened_mut()]
        });
        [self.first.0.as_flattened_mut()].into_iter().chain(heads)
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<()> {
        let bytes: Vec<_> =
            self.layers_mut().flatten().flat_map(|number| number.to_le_bytes()).collect();
        folder::write(path, &FLOATS.seal(&bytes))
    }

    pub(crate) fn load(path: &Path) -> Result<Self> {
        let (bytes, mut network) = (FLOATS.read(path)?, Self::zeros());
        let size: usize = network.layers_mut().map(|layer| size_of_val(layer)).sum();
        ensure!(bytes.len() == size, "{} holds a network of another shape", path.display());
        for (number, bytes) in network.layers_mut().flatten().zip(bytes.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        Ok(network)
    }
}
