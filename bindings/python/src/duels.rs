//! A batch in which an opponent plays one side of each game.

use crate::batch::{Batch, reward};
use crate::{arguments::Named, arrays::Column, errors::Result, opponent::Opponent, work::Work};
use crownhead::batch::{to_actions, to_move, to_planes};
use crownhead::search::{Limits, Request};
use crownhead::{Ballot, Color, Game, levels::Level};
use numpy::ndarray::{arr2, s};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

/// The games of `vector_env`. One that has ended stays so for a step, whose action is ignored.
#[pyclass(module = "crownhead._native")]
pub(crate) struct Duels {
    batch: Batch,
    duels: Vec<Duel>,
    opponent: Py<Opponent>,
    limits: Limits,
    dice: Xoshiro256PlusPlus,
}

/// A batch keeps no moves, and the opponent needs them to see draws coming.
struct Duel {
    game: Game,
    learner: Color,
    /// The learner's actions in a move that is not yet whole.
    begun: Vec<u8>,
}

impl Duels {
    /// Has the opponent move wherever it is to.
    fn reply(&mut self, py: Python<'_>) -> Result<()> {
        let Opponent { opponent, engine, .. } = &mut *self.opponent.borrow_mut(py);
        let engine = &mut engine.try_borrow_mut(py).map_err(PyErr::from)?.engine;
        let work = Work::new(py, None, None);
        let control = &work.control;
        work.run::<_, _, ()>(|_| -> Result<()> {
            for (index, Duel { game, learner, .. }) in self.duels.iter_mut().enumerate() {
                let position = game.position();
                if position.turn() != *learner && game.outcome().is_none() {
                    let request = Request::from(&*game).limits(self.limits).control(control);
                    // Full strength leaves nothing to chance, so its games would all be alike.
                    let needs_variety = opponent.level() == Level::MAX;
                    let drawn = needs_variety
                        .then(|| Ballot::next_moves(game).choose(&mut self.dice))
                        .flatten();
                    let mv = drawn.map_or_else(|| opponent.choose(engine, &request), Ok)?;
                    game.play(mv)?;
                    to_actions(position, mv)
                        .try_for_each(|action| self.batch.batch.step_one(index, action))?;
                }
            }
            Ok(())
        })
    }
}

#[pymethods]
impl Duels {
    #[new]
    #[pyo3(signature = (colors, opponent, **limits))]
    fn new(
        py: Python<'_>,
        colors: Vec<Named<Color>>,
        opponent: Py<Opponent>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> Result<Self> {
        let limits = opponent.borrow(py).limits(limits)?;
        let dice = Xoshiro256PlusPlus::seed_from_u64(opponent.borrow(py).seed);
        let Ok(count) = colors.len().into_pyobject(py);
        let batch = Batch::new(&count, Some(0), "auto")?;
        let duel = |Named(learner)| Duel { game: Game::default(), learner, begun: Vec::new() };
        let mut duels =
            Self { batch, duels: colors.into_iter().map(duel).collect(), opponent, limits, dice };
        duels.reply(py)?;
        Ok(duels)
    }

    /// The learner's planes and masks. A game that has ended shows its last board, and allows any
    /// action.
    #[expect(clippy::type_complexity, reason = "they are two arrays")]
    fn observe<'py>(
        &self,
        py: Python<'py>,
    ) -> Result<(Bound<'py, PyArray3<u8>>, Bound<'py, PyArray2<bool>>)> {
        let (planes, masks) = (self.batch.planes(py)?, self.batch.masks(py)?);
        for (index, Duel { game, learner, .. }) in self.duels.iter().enumerate() {
            if game.outcome().is_some() {
                let last = arr2(&to_planes(game.position().with_turn(*learner)));
                planes.readwrite().as_array_mut().slice_mut(s![index, .., ..]).assign(&last);
                masks.readwrite().as_array_mut().row_mut(index).fill(true);
            }
        }
        Ok((planes, masks))
    }

    /// Makes the learner's actions and the opponent's replies, and returns the learner's rewards
    /// and which games have ended.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &Bound<'py, PyAny>,
    ) -> Result<(Column<'py, f32>, Column<'py, bool>)> {
        let goes_on = |index: usize| self.duels[index].game.outcome().is_none();
        let actions = self.batch.legal_actions(actions, goes_on)?;
        for (index, Duel { game, begun, .. }) in self.duels.iter_mut().enumerate() {
            if game.outcome().is_some() {
                // The batch's game began again when it ended.
                *game = Game::default();
                continue;
            }
            self.batch.batch.step_one(index, actions[index])?;
            begun.push(actions[index]);
            if let Some(mv) = to_move(game.position(), begun) {
                begun.clear();
                game.play(mv)?;
            }
        }
        self.reply(py)?;
        let outcomes = self.duels.iter().map(|duel| (duel.game.outcome(), duel.learner));
        let rewards =
            outcomes.clone().map(|(end, side)| end.map_or(0.0, |end| reward(end.winner(), side)));
        let ended = outcomes.map(|(end, _)| end.is_some());
        Ok((PyArray1::from_iter(py, rewards), PyArray1::from_iter(py, ended)))
    }

    /// A copy of each game, with its whole moves.
    fn games(&self) -> Vec<crate::game::Game> {
        self.duels.iter().map(|duel| crate::game::Game(duel.game.clone())).collect()
    }
}
