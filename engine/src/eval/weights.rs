//! A loaded network, as users hold it.

use super::error::WeightsError;
use super::evaluator::{Evaluator, to_score};
use super::file::{self, MAX_BYTES};
use super::network::Network;
use crate::Position;
use crate::cpu::{self, Isa, Kernel};
use std::{fmt, fs::File, io::Read, path::Path, sync::Arc};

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
pub struct Weights(Arc<Network>);

impl Weights {
    /// The weights that ship with the crate. Each call decodes them afresh, so keep the result.
    pub fn builtin() -> Self {
        Self::from_bytes(include_bytes!("weights.bin")).expect("the built-in weights are whole")
    }

    /// Weights from the contents of a weights file.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, of another kind, or of a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let network = file::read(bytes).map_err(|problem| WeightsError { problem, path: None })?;
        Ok(Self(Arc::new(network)))
    }

    /// Weights from a file.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), and if the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let read = |path| {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            file::read(&bytes)
        };
        let in_file = |problem| WeightsError { problem, path: Some(path.as_ref().into()) };
        Ok(Self(Arc::new(read(path.as_ref()).map_err(in_file)?)))
    }

    /// A position's worth to the side to move, where a man is about 100.
    ///
    /// The network has learned only positions in which the mover has a step and no capture. For
    /// others, ask a search.
    pub fn evaluate(&self, position: Position) -> i32 {
        to_score(cpu::run_narrow(Evaluate(&mut self.evaluator(), position)))
    }

    pub(crate) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.0)
    }
}

struct Evaluate<'a, 'b>(&'a mut Evaluator<'b>, Position);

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
