//! A game in progress.

use super::{DrawPolicy, Outcome, draws};
use crate::{IllegalMove, Move, Position};
use alloc::{vec, vec::Vec};

/// A game: a first position, the moves since, and the rules that need that history.
///
/// To search its current position, make a [`Request`](crate::search::Request) `from` it.
///
/// ```
/// use crownhead::{Game, Outcome};
///
/// let mut game = Game::new("B:WK32:BK1".parse()?);
/// for text in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Repetition));
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// One more than the moves, so never empty.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The places in `positions` that a capture or a man's move led to.
    fresh_starts: Vec<usize>,
    draw_policy: DrawPolicy,
    pub(super) draw_claimed: bool,
}

/// Why a move cannot be added to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended in this way.
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    /// The move is not legal in the current position.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl Game {
    /// The [`reversible_plies`](Self::reversible_plies) that make a draw: 40 moves by each side.
    pub const DRAW_PLIES: usize = draws::PLIES;

    /// A game from a position, in which draws are [automatic](DrawPolicy::Automatic).
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
            fresh_starts: Vec::new(),
            draw_policy: DrawPolicy::Automatic,
            draw_claimed: false,
        }
    }

    /// The same game under another policy, which applies from the current position on.
    #[must_use]
    pub fn with_draw_policy(self, draw_policy: DrawPolicy) -> Self {
        Self { draw_policy, ..self }
    }

    /// When draws take effect.
    pub fn draw_policy(&self) -> DrawPolicy {
        self.draw_policy
    }

    /// The first position.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves, oldest first. Move `n` was made in position `n` of [`positions`](Self::positions).
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every position, from the first to the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The positions that can occur again: from the one after the last capture or move by a man (or
    /// from the first, if there was none) to the current one.
    pub fn repeatable_positions(&self) -> &[Position] {
        &self.positions[self.fresh_starts.last().copied().unwrap_or(0)..]
    }

    /// The plies since the last capture or move by a man, or since the first position.
    pub fn reversible_plies(&self) -> usize {
        self.repeatable_positions().len() - 1
    }

    /// How often the current position has occurred, this time included.
    pub fn occurrences(&self) -> usize {
        let same_turn = self.repeatable_positions().iter().rev().step_by(2);
        same_turn.filter(|&&earlier| earlier == self.position()).count()
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// If the game is over or the move is illegal. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        if let Some(outcome) = self.outcome() {
            return Err(PlayError::GameOver(outcome));
        }
        self.position().try_after(mv)?;
        self.push(mv);
        Ok(())
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn push(&mut self, mv: Move) {
        let position = self.position();
        if !draws::is_reversible(position, mv) {
            self.fresh_starts.push(self.positions.len());
        }
        self.positions.push(position.after(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move, and any draw claimed after it, and returns the move.
    ///
    /// The game is then equal to what it was before the move, both draw counts included.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.fresh_starts.pop_if(|place| *place == self.positions.len());
        self.draw_claimed = false;
        Some(mv)
    }

    /// How the game has ended, or `None` while it goes on.
    ///
    /// A move that leaves the opponent without a move wins, even if it is the 80th reversible ply.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if position.legal_moves().is_empty() {
            return Some(Outcome::NoMove { winner: !position.turn() });
        }
        let draws_count = self.draw_claimed || self.draw_policy == DrawPolicy::Automatic;
        draws_count.then(|| self.claimable_draw()).flatten()
    }

    /// The draw that the rules allow in the current position, whatever the policy.
    #[must_use = "this only asks; `claim_draw` ends the game"]
    pub fn claimable_draw(&self) -> Option<Outcome> {
        draws::draw(self.position(), self.reversible_plies(), self.occurrences())
    }

    /// Ends the game with the [`claimable_draw`](Self::claimable_draw), if there is one.
    ///
    /// ```
    /// use crownhead::{DrawPolicy, Game, Outcome};
    ///
    /// let mut game = Game::new("B:WK32:BK1".parse()?).with_draw_policy(DrawPolicy::OnClaim);
    /// for text in ["1-5", "32-28", "5-1", "28-32"].repeat(3) {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.outcome(), None);
    /// assert_eq!(game.claim_draw(), Some(Outcome::Repetition));
    /// assert_eq!(game.outcome(), Some(Outcome::Repetition));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claim_draw(&mut self) -> Option<Outcome> {
        let draw = self.claimable_draw();
        self.draw_claimed = draw.is_some();
        draw
    }
}

impl Default for Game {
    /// A game from the usual start.
    fn default() -> Self {
        Self::new(Position::start())
    }
}
