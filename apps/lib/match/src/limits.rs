//! How long a side may think, and the account of what it has used.

use anyhow::{Context, Result, bail, ensure};
use crownhead::search::MAX_DEPTH;
use crownhead_protocols::{GameClock, Level, checkerboard::Timing};
use std::{fmt, num::NonZero, str::FromStr, time::Duration};

/// The limits of each of a side's moves. A search ends at the first that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The time for a move.
    pub time: Option<Duration>,
    /// The clock for a game.
    pub clock: Option<Fischer>,
    /// The nodes for a move.
    pub nodes: Option<NonZero<u64>>,
    /// The depth for a move.
    pub depth: Option<NonZero<u32>>,
}

/// A clock that gains an increment before each move, written `60+0.5` or `60` in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fischer {
    base: Duration,
    increment: Duration,
}

/// What a side has spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The moves that it was asked for.
    pub moves: u32,
    /// The time from each request to its answer, summed.
    pub time: Duration,
    /// The longest of those times.
    pub longest: Duration,
    /// The nodes that it reported, if any.
    pub nodes: u64,
}

/// Reads a number of seconds, which may be zero.
pub fn seconds(text: &str) -> Result<Duration> {
    let time = text.trim().parse().ok().and_then(|value| Duration::try_from_secs_f64(value).ok());
    let most = Level::MAX_TIME.as_secs();
    let time = time.filter(|&time| time <= Level::MAX_TIME);
    time.with_context(|| format!("{text:?} is not a number of seconds from 0 to {most}"))
}

/// Reads a number of seconds above zero.
pub fn positive_seconds(text: &str) -> Result<Duration> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).context("the time must be above zero")
}

/// Reads a depth that this engine can search to.
pub fn depth(text: &str) -> Result<NonZero<u32>> {
    let depth = text.trim().parse().ok().filter(|depth: &NonZero<u32>| depth.get() <= MAX_DEPTH);
    depth.with_context(|| format!("{text:?} is not a depth from 1 to {MAX_DEPTH}"))
}

impl Limits {
    /// These limits, or `others` if there are none.
    #[must_use]
    pub fn or(self, others: Self) -> Self {
        if self == Self::default() { others } else { self }
    }

    /// Sets the limit with this name, and says whether there is one.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<bool> {
        match name {
            "time" => self.time = Some(positive_seconds(value)?),
            "clock" => self.clock = Some(value.parse()?),
            "nodes" => self.nodes = Some(value.parse()?),
            "depth" => self.depth = Some(depth(value)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The limits of the next move of a side that has spent `usage` in this game.
    pub(crate) fn level(self, usage: Usage) -> Level {
        let clock = self.clock.map(|clock| GameClock {
            left: clock.granted(usage).saturating_sub(usage.time),
            increment: clock.increment,
            moves_to_go: None,
        });
        let (depth, nodes) = (self.depth.map(NonZero::get), self.nodes.map(NonZero::get));
        Level { depth, nodes, move_time: self.time, average_time: None, clock }
    }

    /// The time after which the next move loses the game, if time is among the limits. On a clock
    /// the margin is one overdraft for the whole game, not a gift for each move.
    pub(crate) fn deadline(self, usage: Usage, margin: Duration) -> Option<Duration> {
        let clock = self.clock.map(|c| (c.granted(usage) + margin).saturating_sub(usage.time));
        clock.into_iter().chain(self.time.map(|time| time * Timing::STRETCH + margin)).min()
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.time.map(|time| format!("time={}", time.as_secs_f64())),
            self.clock.map(|clock| format!("clock={clock}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        f.pad(&parts.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

impl Fischer {
    fn granted(self, usage: Usage) -> Duration {
        self.base + self.increment * (usage.moves + 1)
    }
}

impl FromStr for Fischer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let clock = Self { base: seconds(base)?, increment: seconds(increment)? };
        ensure!(!clock.granted(Usage::default()).is_zero(), "the clock has no time on it");
        Ok(clock)
    }
}

impl fmt::Display for Fischer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

impl Usage {
    pub(crate) fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.time = self.time.saturating_add(other.time);
        self.longest = self.longest.max(other.longest);
        self.nodes = self.nodes.saturating_add(other.nodes);
    }
}

/// Writes the moves, the seconds, the longest move's seconds and the nodes.
impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [time, longest] = [self.time, self.longest].map(|time| time.as_secs_f64());
        write!(f, "{} {time:.6} {longest:.6} {}", self.moves, self.nodes)
    }
}

impl FromStr for Usage {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let [moves, time, longest, nodes] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("{text:?} is not four numbers");
        };
        let (time, longest) = (seconds(time)?, seconds(longest)?);
        Ok(Self { moves: moves.parse()?, time, longest, nodes: nodes.parse()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_gains_its_increment_first_and_its_margin_once() {
        let limits = Limits { clock: Some("10+1".parse().unwrap()), ..Limits::default() };
        let margin = Duration::from_secs(2);
        for (usage, left, deadline) in [("0 0 0 0", 11, 13), ("3 9 5 0", 5, 7), ("3 15 5 0", 0, 1)]
        {
            let usage = usage.parse().unwrap();
            assert_eq!(limits.level(usage).clock.unwrap().left.as_secs(), left);
            assert_eq!(limits.deadline(usage, margin).unwrap().as_secs(), deadline);
        }
    }

    #[test]
    fn senseless_clocks_are_refused() {
        for text in ["", "0", "0+0", "-1+2", "1+", "1+2+3", "nan", "1e300", "5m"] {
            assert!(text.parse::<Fischer>().is_err(), "{text}");
        }
    }
}
