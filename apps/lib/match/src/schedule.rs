//! The whole match: which games are played, on how many threads, and when it stops.

use crate::players::{self, Fault, Player};
use crate::referee::{Played, Seat};
use crate::side::Kind;
use crate::standings::side_of;
use crate::statistics::Sprt;
use crate::{GameResult, Limits, Openings, Rules, Side, Standings, journal::Journal};
use anyhow::{Context, Result, ensure};
use crownhead::Color;
use crownhead_protocols::Searcher;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::{ffi::OsString, num::NonZero, path::PathBuf, sync::mpsc, thread};

/// A match between two engines. Each opening is played twice, with the colours swapped.
///
/// ```
/// use crownhead_match::Match;
///
/// let mut contest = Match::new("crownhead,depth=6".parse()?, "crownhead,depth=1".parse()?);
/// contest.pairs = Some(3);
/// let standings = contest.play(|_, _| ())?;
/// assert!(standings.games() == 6 && standings.wins[0] > standings.wins[1]);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The engines. Results are told from the first one's point of view.
    pub sides: [Side; 2],
    /// The limits of a side that has none of its own.
    pub limits: Limits,
    /// Where the games begin. When they are used up, they are used again.
    pub openings: Openings,
    /// The pairs of games to play, or `None` for one from each opening.
    pub pairs: Option<u64>,
    /// The games that are played at once.
    pub jobs: NonZero<usize>,
    /// What the referee allows.
    pub rules: Rules,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// The PDN file that receives the games. Those that it holds already are not played again.
    pub pdn: Option<PathBuf>,
    /// The program and arguments that run [`host_library`](crate::host_library) on one more
    /// argument. Only CheckerBoard libraries need it.
    pub library_host: Vec<OsString>,
}

/// What a match reports while it runs.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The games in the PDN file, if any, have been counted, and play begins.
    Started,
    /// A game has ended.
    Finished {
        /// Its number, from 1.
        number: u64,
        /// What the loser's engine did wrong, if anything.
        forfeit: Option<&'a str>,
    },
}

/// The two engines of one thread, by side. One that has misbehaved is missing until it is needed.
type Table = [Option<Box<dyn Player>>; 2];

impl Match {
    /// A match over the ballots at a tenth of a second a move, one game at a time.
    pub fn new(first: Side, second: Side) -> Self {
        Self {
            sides: [first, second],
            limits: Limits {
                time: Some(std::time::Duration::from_millis(100)),
                ..Limits::default()
            },
            openings: Openings::ballots(),
            pairs: None,
            jobs: NonZero::<usize>::MIN,
            rules: Rules::default(),
            sprt: None,
            pdn: None,
            library_host: Vec::new(),
        }
    }

    /// The number of games, unless the test ends the match sooner.
    pub fn games(&self) -> u64 {
        self.pairs.unwrap_or(self.openings.count() as u64).saturating_mul(2)
    }

    /// The limits that a side, 0 or 1, plays under.
    pub fn limits_of(&self, side: usize) -> Limits {
        self.sides[side].limits.or(self.limits)
    }

    /// The name of a side, 0 or 1, marked A or B if both have the same.
    pub fn name_of(&self, side: usize) -> String {
        let names = self.sides.each_ref().map(Side::name);
        let mark = if names[0] == names[1] { [" (A)", " (B)"][side] } else { "" };
        format!("{}{mark}", names[side])
    }

    /// The names of Black and White in the game with this number.
    pub fn names_in(&self, number: u64) -> [String; 2] {
        Color::ALL.map(|color| self.name_of(side_of(color, number)))
    }

    /// Whether some games will be exact repeats of others, which makes the statistics too sure.
    pub fn repeats_itself(&self) -> bool {
        let varies = |side: usize| {
            let Limits { time, clock, .. } = self.limits_of(side);
            time.is_some() || clock.is_some() || self.sides[side].threads() > 1
        };
        self.games() > 2 * self.openings.count() as u64 && !varies(0) && !varies(1)
    }

    /// Plays the match, and shows `report` each event with the standings after it.
    ///
    /// # Errors
    ///
    /// If an engine cannot be started at the outset, or the PDN file cannot be used. What an engine
    /// does later costs it games, and is no error.
    pub fn play(&self, mut report: impl FnMut(Event, &Standings)) -> Result<Standings> {
        self.check_limits()?;
        let journal = self.pdn.as_deref().map(|path| Journal::open(self, path));
        let (mut journal, earlier) = journal.transpose()?.unzip();
        let mut earlier = earlier.unwrap_or_default();
        earlier.retain(|result| result.number <= self.games());
        let mut standings = Standings::default();
        earlier.iter().for_each(|result| standings.add(result));
        let done: HashSet<u64> = earlier.iter().map(|result| result.number).collect();
        let is_settled =
            |now: &Standings| self.sprt.is_some_and(|t| t.accepted(now.pairs).is_some());

        let to_play = (1..=self.games()).filter(|number| !done.contains(number));
        let jobs = if is_settled(&standings) { 0 } else { self.jobs.get() };
        let tables = to_play.take(jobs).map(|_| self.set_table()).collect::<Result<Vec<_>>>()?;
        report(Event::Started, &standings);

        let (next, off) = (AtomicU64::new(1), AtomicBool::new(false));
        let take_number = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            numbers.take_while(|&n| n <= self.games()).find(|number| !done.contains(number))
        };
        thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for mut table in tables {
                let (sender, off) = (sender.clone(), &off);
                let play_games = move || -> Option<()> {
                    loop {
                        let number = take_number()?;
                        sender.send((number, self.play_game(number, &mut table, off)?)).ok()?;
                    }
                };
                Searcher::thread().spawn_scoped(scope, play_games).context("cannot start a job")?;
            }
            drop(sender);
            let mut count_games = || {
                for (number, played) in &finished {
                    let Played { winner, ending, usage, .. } = played;
                    let result = GameResult { number, winner, ending, usage };
                    journal.iter_mut().try_for_each(|journal| journal.append(number, &played))?;
                    standings.add(&result);
                    let forfeit = ending.is_forfeit().then_some(played.reason.as_str());
                    report(Event::Finished { number, forfeit }, &standings);
                    if is_settled(&standings) {
                        break;
                    }
                }
                anyhow::Ok(())
            };
            let counted = count_games();
            // Games still in progress are dropped, so that they cannot undo the test's answer.
            off.store(true, Ordering::Relaxed);
            counted
        })?;
        Ok(standings)
    }

    fn check_limits(&self) -> Result<()> {
        for (side, Side { kind, .. }) in self.sides.iter().enumerate() {
            let (limits, name) = (self.limits_of(side), self.name_of(side));
            ensure!(limits != Limits::default(), "{name} has no limit");
            let counts = limits.nodes.is_some() || limits.depth.is_some();
            ensure!(
                !(counts && matches!(kind, Kind::CheckerBoard(_))),
                "{name} cannot be limited by nodes or depth: give it its own time= or clock="
            );
        }
        Ok(())
    }

    fn start(&self, side: usize) -> Result<Box<dyn Player>, Fault> {
        players::start(&self.sides[side], &self.library_host, self.rules.timeout)
    }

    fn set_table(&self) -> Result<Table> {
        let start =
            |side| self.start(side).with_context(|| format!("cannot start {}", self.name_of(side)));
        Ok([Some(start(0)?), Some(start(1)?)])
    }

    fn seat<'a>(&self, side: usize, place: &'a mut Option<Box<dyn Player>>) -> Seat<'a> {
        let player = place.take().map_or_else(|| self.start(side), Ok);
        let ready = player.and_then(|mut player| player.new_game().map(|()| player));
        (ready.map(|player| &mut **place.insert(player) as _), self.limits_of(side))
    }

    fn play_game(&self, number: u64, table: &mut Table, off: &AtomicBool) -> Option<Played> {
        let [first, second] = table;
        let mut seats = [self.seat(0, first), self.seat(1, second)];
        seats.rotate_left(side_of(Color::Black, number));
        let played = self.rules.play(self.openings.for_game(number), seats, off)?;
        if let Some(winner) = played.winner.filter(|_| played.ending.is_forfeit()) {
            table[side_of(!winner, number)] = None;
        }
        Some(played)
    }
}
