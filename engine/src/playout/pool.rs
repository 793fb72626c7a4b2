//! A pool of games, played in lockstep until the last has ended.

use super::choice::{self, Choice};
use super::{MAX_PLIES, Playout};
use crate::batch::{Black, Boards, Columns, Side, White};
use crate::cpu::{Cpu, Isa, Kernel, Lanes, MAX_WIDTH};
use crate::{Color, Move, Position, memory::scramble};
use std::{array, mem};

/// Games in a pool: enough to keep the vectors full while the last long games end.
pub(super) const POOL_SIZE: usize = 8192;

/// Rows are a board and its game's number. Numbers start at 1, since an unused lane holds 0.
type Games = Columns<4>;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Pool {
    playing: Games,
    next: Games,
    /// Each ply takes three passes, each for the games that the one before left undone. These are
    /// the rows that the first pass left, their games, and the games that the second pass left.
    left_rows: Columns<1>,
    second: Games,
    third: Games,
    moves: Vec<Move>,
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
        self.short_moves::<L, S>();
        self.long_captures::<L, S>();
        self.one_by_one::<S>();
        mem::swap(&mut self.pool.playing, &mut self.pool.next);
    }

    /// The games with no capture of more than one piece, which are more than nine in ten.
    #[inline(always)]
    fn short_moves<L: Lanes, S: Side>(&mut self) {
        let Pool { playing, next, left_rows, moves_generated, .. } = &mut *self.pool;
        next.clear();
        left_rows.clear();
        playing.pad::<L>();
        let (mut generated, mut rows) =
            (L::zero(), L::load(&array::from_fn::<_, MAX_WIDTH, _>(|lane| lane as u32)));
        for row in (0..playing.len()).step_by(L::WIDTH) {
            let [own, other, kings, games] = playing.load::<L>(row);
            let (boards, roll) = (Boards { own, other, kings }, choice::roll(games, self.key));
            let Choice { count, after } = match boards.mover_has_a_king() {
                true => choice::choose::<L, S, true, false>(boards, roll),
                false => choice::choose::<L, S, false, false>(boards, roll),
            };
            next.push([after.own, after.other, after.kings, games], count.nonzero());
            left_rows.push([rows], games.nonzero() ^ count.nonzero());
            (generated, rows) = (generated.plus(count), rows.plus(L::splat(L::WIDTH as u32)));
        }
        *moves_generated += generated.sum();
    }

    /// The same dice make the same choice again, and this time a man's capture is finished.
    #[inline(always)]
    fn long_captures<L: Lanes, S: Side>(&mut self) {
        let Pool { playing, next, left_rows, second, third, moves_generated, .. } = &mut *self.pool;
        second.clear();
        third.clear();
        for [row] in left_rows.rows() {
            second.push_row(playing.load(row as usize));
        }
        second.pad::<L>();
        let mut generated = L::zero();
        for row in (0..second.len()).step_by(L::WIDTH) {
            let fields @ [own, other, kings, games] = second.load::<L>(row);
            let (boards, roll) = (Boards { own, other, kings }, choice::roll(games, self.key));
            let Choice { count, after } = choice::choose::<L, S, true, true>(boards, roll);
            next.push([after.own, after.other, after.kings, games], count.nonzero());
            third.push(fields, games.nonzero() ^ count.nonzero());
            generated = generated.plus(count);
        }
        *moves_generated += generated.sum();
    }

    /// Whatever is left, with the move list.
    #[inline(always)]
    fn one_by_one<S: Side>(&mut self) {
        let Pool { next, third, moves, results, moves_generated, .. } = &mut *self.pool;
        for [own, other, kings, game] in third.rows() {
            let position = Boards { own, other, kings }.position::<S>();
            moves.clear();
            for mv in position.legal_moves() {
                moves.push(mv);
            }
            let count = moves.len() as u32;
            *moves_generated += u64::from(count);
            match moves.get(choice::below(choice::roll(game, self.key), count) as usize) {
                Some(&mv) => {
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
