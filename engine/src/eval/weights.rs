//! A loaded network, as users hold it.

use super::error::WeightsError;
use super::evaluator::{Evaluator, to_score};
use super::file::{self, Problem};
use super::network::Network;
use crate::Position;
use crate::cpu::{self, Isa, Kernel};
use alloc::{borrow::Cow, sync::Arc, vec::Vec};
use core::fmt;
#[cfg(feature = "std")]
use std::{fs::File, io::Read, path::Path};

/// The weights of an evaluation. Clones share one copy, so many engines can use the same.
///
/// ```
/// use crownhead::{eval::Weights, search::Engine};
///
/// let weights = Weights::builtin(); // or Weights::load(path)?
/// let mut engines = [Engine::new(), Engine::new()];
/// for engine in &mut engines {
///     engine.set_weights(weights.clone());
/// }
/// ```
#[derive(Clone)]
pub struct Weights(Arc<Loaded>);

struct Loaded {
    network: Network,
    file: Cow<'static, [u8]>,
}

impl Weights {
    /// The weights that ship with the crate. Each call decodes them afresh, so keep the result.
    pub fn builtin() -> Self {
        Self::read(include_bytes!("weights.bin").into()).expect("the built-in weights are whole")
    }

    /// Weights from the contents of a weights file.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, of another kind, or of a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self::read(bytes.to_vec().into())?)
    }

    /// Weights from a file.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), and if the file cannot be read.
    #[cfg(feature = "std")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let read = |path| {
            let mut bytes = Vec::new();
            File::open(path)?.take(file::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Self::read(bytes.into())
        };
        let in_file = |problem| WeightsError { problem, path: Some(path.as_ref().into()) };
        read(path.as_ref()).map_err(in_file)
    }

    fn read(file: Cow<'static, [u8]>) -> Result<Self, Problem> {
        Ok(Self(Arc::new(Loaded { network: file::read(&file)?, file })))
    }

    /// The contents of a weights file that holds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.file.to_vec()
    }

    /// Weights from a trainer's numbers, each rounded to the nearest that a file can hold.
    ///
    /// - `sizes`: the first layer's width, a multiple of 128, then each of up to four hidden layers',
    ///   a multiple of 16. None is above 1024.
    /// - `phases`: for 0 to 24 pieces on the board, which set of layers is used, from 0.
    /// - `numbers`: for each phase its first layer, its hidden layers and its one output. A layer is
    ///   its biases, then its weights by input and then by output. The first has 128 inputs: own men,
    ///   opposing men, own kings and opposing kings, each on squares 1 to 32. The second has as many
    ///   as the first is wide.
    ///
    /// ```
    /// use crownhead::{Position, eval::Weights};
    ///
    /// let (sizes, phases, mut numbers) = Weights::builtin().to_parts();
    /// numbers.fill(0.0);
    /// let file = Weights::from_parts(&sizes, phases, &numbers)?.to_bytes();
    /// assert_eq!(Weights::from_bytes(&file)?.evaluate(Position::start()), 0);
    /// # Ok::<(), crownhead::eval::WeightsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a size is not allowed, there are too few or too many numbers, or one does not fit. The first
    /// layer holds up to ±128, later weights ±32 and later biases ±2048.
    pub fn from_parts(
        sizes: &[usize],
        phases: [u8; 25],
        numbers: &[f32],
    ) -> Result<Self, WeightsError> {
        Ok(Self::read(file::write(sizes, phases, numbers)?.into())?)
    }

    /// The sizes, phases and numbers that [`from_parts`](Self::from_parts) takes.
    pub fn to_parts(&self) -> (Vec<usize>, [u8; 25], Vec<f32>) {
        let (shape, numbers) = file::parts(&self.0.file);
        (shape.sizes, shape.phases, numbers)
    }

    /// A position's worth to the side to move, where a man is about 100.
    ///
    /// The network has learned only positions in which the mover has a step and no capture. For
    /// others, ask a search. It has learned only American checkers, so a position of another variant
    /// gets its count of material, with a flying king as three men and a short one as one and a half.
    pub fn evaluate(&self, position: Position) -> i32 {
        if !position.is_american() {
            let crown = if position.variant().rules().flying_kings { 200 } else { 50 };
            let worth = |pieces: u32| {
                100 * pieces.count_ones() + crown * (pieces & position.kings).count_ones()
            };
            return worth(position.own).cast_signed() - worth(position.other).cast_signed();
        }
        to_score(cpu::run_narrow(Evaluate(&mut self.evaluator(), position)))
    }

    pub(crate) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.0.network)
    }
}

pub(crate) struct Evaluate<'a, 'b>(pub(crate) &'a mut Evaluator<'b>, pub(crate) Position);

impl Kernel for Evaluate<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> i32 {
        self.0.evaluate(isa, self.1)
    }
}

impl Default for Weights {
    /// The [built-in](Self::builtin) weights.
    fn default() -> Self {
        Self::builtin()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Backend, cpu::Cpu};

    #[test]
    fn updating_gives_what_starting_afresh_does_on_every_back_end() {
        let weights = Weights::builtin();
        let afresh = |position| Cpu::PORTABLE.run(Evaluate(&mut weights.evaluator(), position));
        for cpu in Backend::all().filter_map(|backend| Cpu::new(backend).ok()) {
            let (mut evaluator, mut position) = (weights.evaluator(), Position::start());
            for ply in 0..2000 {
                assert_eq!(
                    cpu.run(Evaluate(&mut evaluator, position)),
                    afresh(position),
                    "{position}"
                );
                let moves = position.legal_moves();
                let mv = moves.get(crate::hashing::scramble(ply) as usize % moves.len().max(1));
                position = mv.map_or(Position::start(), |mv| position.after(mv));
            }
        }
    }
}
