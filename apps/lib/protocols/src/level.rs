//! The limits of one search.

use crownhead::Game;
use crownhead::search::{MAX_DEPTH, Request};
use std::time::Duration;

/// In play, the only legal move is searched just enough to have a score.
const ONLY_MOVE_DEPTH: u32 = 4;

/// When a search ends: at the first of these limits, or, with none, when it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    /// The depth, in plies.
    pub depth: Option<u32>,
    /// The number of nodes.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The time for an average move. Hub cannot send it.
    pub average_time: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<GameClock>,
}

/// A player's clock at the start of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    /// All that may be spent now. It includes this move's increment.
    pub left: Duration,
    /// What each later move adds.
    pub increment: Duration,
    /// The moves until the clock is filled again, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Level {
    /// The longest time that a limit can be: some four months.
    pub const MAX_TIME: Duration = Duration::from_secs(10_000_000);

    /// A fixed time for the move.
    pub fn timed(move_time: Duration) -> Self {
        Self { move_time: Some(move_time), ..Self::default() }
    }

    /// The same limits, with the time for this move taken as an average.
    #[must_use]
    pub fn averaged(self) -> Self {
        Self { move_time: None, average_time: self.move_time, ..self }
    }

    /// The search of a game's current position for its score and best line.
    pub fn analysis(self, game: &Game) -> Request {
        let depth = self.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut request = Request::from(game).depth(depth);
        request = self.nodes.into_iter().fold(request, Request::nodes);
        request = self.move_time.into_iter().fold(request, Request::time);
        request = self.average_time.into_iter().fold(request, Request::average_time);
        match self.clock {
            Some(clock) => request.time_left(clock.left, clock.increment, clock.moves_to_go),
            None => request,
        }
    }

    /// The search for a move to play, which spends nothing on a forced one.
    pub fn play(mut self, game: &Game) -> Request {
        if game.position().legal_moves().len() == 1 {
            self.depth = Some(self.depth.unwrap_or(MAX_DEPTH).min(ONLY_MOVE_DEPTH));
        }
        self.analysis(game)
    }
}

/// A time as other programs send it: negative when it has run out, and huge for "no limit".
pub(crate) fn duration(seconds: f64) -> anyhow::Result<Duration> {
    anyhow::ensure!(!seconds.is_nan(), "the time is not a number");
    Ok(Duration::from_secs_f64(seconds.clamp(0.0, Level::MAX_TIME.as_secs_f64())))
}
