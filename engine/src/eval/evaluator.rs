//! Running the network, with a first layer that is updated and not recomputed.
//!
//! Sums wrap. No sensible weights come near that, and wrapping keeps the result independent of
//! the order in which pieces come and go.

use super::network::{BLOCK, Block, FEATURES, Head, Network};
use crate::cpu::{Isa, PAIR_OUTPUTS};
use crate::{Color, Position};
use alloc::{boxed::Box, vec, vec::Vec};
use core::mem;

/// The network's output counts in these parts of one. Its hyperbolic tangent is the expected
/// result, from -1 to 1, and a man is worth a little over a half.
pub(crate) const UNIT: i32 = 256;
const LARGEST_OUTPUT: i32 = 4 * UNIT;

/// One, in the first layer's sums.
pub(super) const SUM_ONE: i16 = 256;
/// Activations and the weights of later layers count in 1024ths.
pub(super) const FRACTION_BITS: u32 = 10;

/// An output as a score where a man is 100. The cube spreads out large leads, which the network
/// hardly tells apart since they all win.
pub(crate) fn to_score(output: i32) -> i32 {
    let (output, unit) = (i64::from(output), i64::from(UNIT));
    let scaled = 140 * output * unit.pow(2) + 90 * output.pow(3);
    ((scaled + output.signum() * unit.pow(3) / 2) / unit.pow(3)) as i32
}

/// One thread's first-layer sums. They follow whatever position is evaluated next by its
/// difference from the last, which in a search is a few pieces.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    /// The features that the sums hold, as each side sees them.
    features: [u128; 2],
    /// For Black's view, then for White's.
    sums: [Vec<Block>; 2],
    inputs: Vec<i16>,
    outputs: Vec<i16>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let hidden = network.heads[0].hidden.iter().map(|layer| layer.len() * PAIR_OUTPUTS);
        let widest = hidden.fold(network.biases.len() * BLOCK, usize::max);
        Self {
            network,
            features: [0; 2],
            sums: [network.biases.clone(), network.biases.clone()],
            inputs: vec![0; widest],
            outputs: vec![0; widest],
        }
    }

    /// A position's worth to the side to move, in parts of [`UNIT`].
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(&mut self, isa: I, position: Position) -> i32 {
        let network = self.network;
        let width = network.biases.len() * BLOCK;
        // The mover's view fills the first half of the next layer's inputs.
        self.follow(Color::Black, features(position), position.turn as usize * width / 2);
        self.follow(
            Color::White,
            features(position.flipped()),
            !position.turn as usize * width / 2,
        );
        let phase = network.phase_by_pieces[position.empty().count_zeros() as usize];
        self.run_head(isa, &network.heads[usize::from(phase)])
    }

    /// Brings one view's sums up to date, and writes their activations from `place` on.
    #[inline(always)]
    fn follow(&mut self, view: Color, features: u128, place: usize) {
        let before = mem::replace(&mut self.features[view as usize], features);
        let (activations, _) = self.inputs[place..].as_chunks_mut::<{ BLOCK / 2 }>();
        let blocks = self.sums[view as usize].iter_mut().zip(&self.network.features);
        for ((Block(stored), weights), activations) in blocks.zip(activations) {
            let mut sums = *stored;
            for feature in Ones(features & !before) {
                for (sum, weight) in sums.iter_mut().zip(&weights[feature].0) {
                    *sum = sum.wrapping_add(*weight);
                }
            }
            for feature in Ones(before & !features) {
                for (sum, weight) in sums.iter_mut().zip(&weights[feature].0) {
                    *sum = sum.wrapping_sub(*weight);
                }
            }
            *stored = sums;
            for (place, activation) in activations.iter_mut().enumerate() {
                *activation = product(sums[place], sums[place + BLOCK / 2]);
            }
        }
    }

    #[inline(always)]
    fn run_head<I: Isa>(&mut self, isa: I, head: &Head) -> i32 {
        let (mut inputs, mut outputs) = (self.inputs.as_mut_slice(), self.outputs.as_mut_slice());
        for layer in &head.hidden {
            for (group, outputs) in layer.iter().zip(outputs.as_chunks_mut::<PAIR_OUTPUTS>().0) {
                let sums = isa.add_products(group.biases, inputs.as_chunks().0, &group.weights);
                for (output, sum) in outputs.iter_mut().zip(sums) {
                    *output = (sum >> FRACTION_BITS).clamp(0, 1 << FRACTION_BITS) as i16;
                }
            }
            (inputs, outputs) = (outputs, inputs);
        }
        let mut sum = head.output_bias;
        let weights = head.output_weights.as_chunks::<PAIR_OUTPUTS>().0;
        for (inputs, weights) in inputs.as_chunks::<PAIR_OUTPUTS>().0.iter().zip(weights) {
            let products = inputs.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
            sum = products.fold(sum, i32::wrapping_add);
        }
        (sum / ((1 << (2 * FRACTION_BITS)) / UNIT)).clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT)
    }
}

/// One bit for each piece on the board, at 32 times the piece's index plus its square's.
#[inline(always)]
fn features(position: Position) -> u128 {
    let board = position.board();
    let both_sides = u64::from(board.black) | u64::from(board.white) << 32;
    let kings = u64::from(board.kings) | u64::from(board.kings) << 32;
    u128::from(both_sides & !kings) | u128::from(both_sides & kings) << 64
}

/// Two sums, each clipped to between zero and one, multiplied. A product can say "this and that",
/// which is what a pattern of pieces is.
#[inline(always)]
fn product(a: i16, b: i16) -> i16 {
    if cfg!(simd128) {
        // WebAssembly has only the low half of a product. That loses nothing but one times one.
        let (a, b) = (a.clamp(0, SUM_ONE), b.clamp(0, SUM_ONE));
        let low_half = a.wrapping_mul(b) as u16 >> (16 - FRACTION_BITS);
        return low_half as i16 | (a & b & SUM_ONE) << (FRACTION_BITS - SUM_ONE.ilog2());
    }
    // Scaled up so that the high half of the product, one instruction, is the answer.
    let scaled = |sum: i16| i32::from(sum.clamp(0, SUM_ONE) << (FRACTION_BITS / 2));
    ((scaled(a) * scaled(b)) >> 16) as i16
}

/// The places of the set bits.
struct Ones(u128);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = self.0.trailing_zeros() as usize % FEATURES;
        self.0 &= self.0.checked_sub(1)?;
        Some(place)
    }
}

/// Small enough to stay in the second-level cache beside the weights.
const CACHED: usize = 1 << 15;

/// One thread's evaluations so far, since a search meets most positions more than once. An entry is
/// the high 48 bits of a hash and a 16-bit value; the low bits of the hash are its place.
pub(crate) struct Cache(Box<[u64; CACHED]>);

impl Cache {
    pub(crate) fn new() -> Self {
        Self(vec![0; CACHED].try_into().expect("the length is right"))
    }

    #[inline(always)]
    pub(crate) fn get(&self, hash: u64) -> Option<i32> {
        let entry = self.0[hash as usize % CACHED];
        ((entry ^ hash) >> 16 == 0).then_some((entry as i16).into())
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, hash: u64, value: i32) {
        self.0[hash as usize % CACHED] = hash & !0xffff | u64::from(value as u16);
    }
}
