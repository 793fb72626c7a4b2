//! Random numbers that depend only on the seed and on what they are for.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(crate) type Dice = Xoshiro256PlusPlus;

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    FirstWeights,
    Shard,
    Fit,
    Contest,
}

/// The dice for one piece of work, the same whenever and on whichever thread it is done.
pub(crate) fn dice(seed: u64, purpose: Purpose, generation: u32, number: u32) -> Dice {
    let parts = [purpose as u64, generation.into(), number.into()];
    let absorb = |mut dice: Dice, part| Dice::seed_from_u64(dice.next_u64() ^ part);
    parts.into_iter().fold(Dice::seed_from_u64(seed), absorb)
}
