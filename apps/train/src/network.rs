//! The network in floating point, as it is fitted.

use crate::options::Dice;
use rand::RngExt;
use std::array;

pub(crate) const FEATURES: usize = 128;
/// The first layer's sums for each side's view. Half as many products come of them.
pub(crate) const WIDTH: usize = 256;
/// Within a block, each sum of the first half is multiplied by its twin in the second.
pub(crate) const BLOCK: usize = 128;
pub(crate) const SECOND: usize = 16;
pub(crate) const THIRD: usize = 32;

/// The most pieces in each phase of the game.
pub(crate) const PHASE_ENDS: [u32; 5] = [6, 10, 13, 16, 24];

/// Each phase has a network of its own.
pub(crate) type Networks = [Network; PHASE_ENDS.len()];

pub(crate) fn phase(pieces: u32) -> usize {
    PHASE_ENDS.iter().take_while(|&&end| end < pieces).count().min(PHASE_ENDS.len() - 1)
}

pub(crate) fn random(dice: &mut Dice) -> Networks {
    array::from_fn(|_| Network::random(dice))
}

/// A layer's weights by input, then by output. The last row holds the biases.
#[derive(Clone)]
pub(crate) struct Layer<const OUTPUTS: usize>(pub(crate) Vec<[f32; OUTPUTS]>);

impl<const OUTPUTS: usize> Layer<OUTPUTS> {
    fn zeros(inputs: usize) -> Self {
        Self(vec![[0.0; OUTPUTS]; inputs + 1])
    }

    fn randomize(&mut self, spread: f32, bias: f32, dice: &mut Dice) {
        self.0.as_flattened_mut().fill_with(|| dice.random_range(-spread..spread));
        let biases = self.0.len() - 1;
        self.0[biases] = [bias; OUTPUTS];
    }
}

/// The weights, or anything else that there is one of for each weight, such as a gradient.
#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) first: Layer<WIDTH>,
    pub(crate) second: Layer<SECOND>,
    pub(crate) third: Layer<THIRD>,
    pub(crate) output: Layer<1>,
}

impl Network {
    pub(crate) fn zeros() -> Self {
        Self {
            first: Layer::zeros(FEATURES),
            second: Layer::zeros(WIDTH),
            third: Layer::zeros(SECOND),
            output: Layer::zeros(THIRD),
        }
    }

    /// Positive biases start every unit in the range where it learns.
    pub(crate) fn random(dice: &mut Dice) -> Self {
        let mut network = Self::zeros();
        network.first.randomize(0.1, 0.25, dice);
        network.second.randomize(0.12, 0.4, dice);
        network.third.randomize(0.35, 0.3, dice);
        network.output.randomize(0.2, 0.0, dice);
        network
    }

    /// Every number, layer by layer.
    pub(crate) fn layers_mut(&mut self) -> [&mut [f32]; 4] {
        [
            self.first.0.as_flattened_mut(),
            self.second.0.as_flattened_mut(),
            self.third.0.as_flattened_mut(),
            self.output.0.as_flattened_mut(),
        ]
    }
}
