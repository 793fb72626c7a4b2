//! A pool of games, played in lockstep until the last has ended.

use super::choice::{self, Choice};
use super::{MAX_PLIES, Playout};
use crate::batch::{Black, Boards, Columns, Side, White};
use crate::cpu::{Cpu, Isa, Kernel, Lanes};
use crate::{Color, Position, memory::scramble};
use std::mem;

/// Games in a pool: enough to keep the vectors full while the last long games end.
pub(super) const POOL_SIZE: usize = 2048;

/// Rows are a board and its game's number. Numbers start at 1, since an unused lane holds 0.
type Games = Columns<4>;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Pool {
    playing: Games,
    next: Games,
    /// Games that this ply leaves to be settled one by one: they have ended, or may fork.
    awkward: Games,
    /// Men in mid-capture: a board, its game's number, and where the man stands.
    hopping: Columns<5>,
    /// How each game ended, with Black standing for whoever moved first.
    results: Vec<Playout>,
    moves_generated: u64,
}

impl Pool {
    /// Plays one game from each position. Returns the results and the moves chosen among.
    pub(super) fn play(
        &mut self,
        cpu: Cpu,
        starts: impl Iterator<Item = Position> + Clone,
        key: u64,
    ) -> (&[Playout], u64) {
        self.playing.clear();
        self.results.clear();
        self.moves_generated = 0;
        for start in starts.clone() {
            // Lockstep needs one side to move, so games that White begins are played flipped.
            let Position { own, other, kings, .. } =
                if start.turn == Color::Black { start } else { start.flipped() };
            self.results.push(Playout { winner: None, plies: MAX_PLIES });
            self.playing.push_row([own, other, kings, self.results.len() as u32]);
        }
        for ply in 0..MAX_PLIES {
            let key = scramble(key.wrapping_add(ply.into())) as u32;
            cpu.run(Ply { pool: self, ply, key });
            if self.playing.is_empty() {
                break;
            }
        }
        // The last ply may itself have won the game. It was White's, since the limit is even.
        for [own, other, kings, game] in self.playing.rows() {
            if (Boards { own, other, kings }).position::<Black>().legal_moves().is_empty() {
                self.results[game as usize - 1].winner = Some(Color::White);
            }
        }
        for (result, start) in self.results.iter_mut().zip(starts) {
            result.winner = result
                .winner
                .map(|side| if start.turn == side { Color::Black } else { Color::White });
        }
        (&self.results, self.moves_generated)
    }
}

const _: () = assert!(MAX_PLIES.is_multiple_of(2));

/// One move in every game.
struct Ply<'a> {
    pool: &'a mut Pool,
    ply: u32,
    key: u32,
}

impl Kernel for Ply<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, _: I) {
        match self.ply % 2 {
            0 => self.play::<I::Lanes, Black>(),
            _ => self.play::<I::Lanes, White>(),
        }
    }
}

impl Ply<'_> {
    #[inline(always)]
    fn play<L: Lanes, S: Side>(mut self) {
        self.first_hops::<L, S>();
        self.further_hops::<L, S>();
        self.one_by_one::<S>();
        mem::swap(&mut self.pool.playing, &mut self.pool.next);
    }

    #[inline(always)]
    fn first_hops<L: Lanes, S: Side>(&mut self) {
        let Pool { playing, next, awkward, hopping, moves_generated, .. } = &mut *self.pool;
        next.clear();
        awkward.clear();
        hopping.clear();
        playing.pad::<L>();
        let mut generated = L::zero();
        for row in (0..playing.len()).step_by(L::WIDTH) {
            let fields @ [own, other, kings, games] = playing.load::<L>(row);
            let (before, roll) = (Boards { own, other, kings }, choice::roll(games, self.key));
            let Choice { count, boards, to, jumpers, forks } = match before.mover_has_a_king() {
                true => choice::choose::<L, S, true>(before, roll),
                false => choice::choose::<L, S, false>(before, roll),
            };
            let count = count.where_zero(forks);
            generated = generated.plus(count);

            let moved = count.nonzero();
            let goes_on =
                L::union(boards.jumps::<S, false>(to.where_nonzero(jumpers))).nonzero() & moved;
            let done = boards.handed_over::<S>(to);
            next.push([done.own, done.other, done.kings, games], moved ^ goes_on);
            hopping.push([boards.own, boards.other, boards.kings, games, to], goes_on);
            awkward.push(fields, games.nonzero() ^ moved);
        }
        *moves_generated += generated.sum();
    }

    /// Finishes the captures of men, which have at most two more hops.
    #[inline(always)]
    fn further_hops<L: Lanes, S: Side>(&mut self) {
        let Pool { next, hopping, .. } = &mut *self.pool;
        hopping.pad::<L>();
        for row in (0..hopping.len()).step_by(L::WIDTH) {
            let [own, other, kings, games, at] = hopping.load::<L>(row);
            let (boards, at) = choice::hop_on::<L, S>(Boards { own, other, kings }, at);
            let (boards, at) = choice::hop_on::<L, S>(boards, at);
            let done = boards.handed_over::<S>(at);
            next.push([done.own, done.other, done.kings, games], games.nonzero());
        }
    }

    #[inline(always)]
    fn one_by_one<S: Side>(&mut self) {
        let Pool { next, awkward, results, moves_generated, .. } = &mut *self.pool;
        for [own, other, kings, game] in awkward.rows() {
            let position = Boards { own, other, kings }.position::<S>();
            let moves = position.legal_moves();
            let count = moves.len() as u32;
            *moves_generated += u64::from(count);
            match moves.get(choice::below(choice::roll(game, self.key), count) as usize) {
                Some(mv) => {
                    let Position { own, other, kings, .. } = position.after(mv);
                    next.push_row([own, other, kings, game]);
                }
                None => {
                    results[game as usize - 1] =
                        Playout { winner: Some(!S::COLOR), plies: self.ply }
                }
            }
        }
    }
}
