//! The games in memory, a row each, and the masks of their legal actions.
//!
//! Every board is held as its mover sees it, so the kernels need know only Black's moves.

use super::{action::DIRECTIONS, numbered::Numbered};
use crate::cpu::Bitboards;
use crate::kernels::Boards;
use crate::kernels::Columns;
use crate::{Color, Position, cpu::Lanes};
use crownhead_tables::{from_numbered, to_numbered};

#[derive(Clone)]
pub(super) struct Rows {
    states: Columns<8>,
    /// For each of the actions' directions, the pieces that may go that way.
    pub(super) masks: Columns<4>,
}

/// A state with its masks, to be put elsewhere as it is.
pub(super) type Row = ([u32; 8], [u32; 4]);

/// One game, or a vector of them.
#[derive(Clone, Copy)]
pub(super) struct State<L> {
    pub(super) boards: Boards<Numbered<L>>,
    /// The piece that is in the middle of a capture, if one is.
    pub(super) capturing: Numbered<L>,
    /// One where White is to act, and otherwise zero.
    pub(super) white: L,
    pub(super) reversible_plies: L,
    /// A bit, chosen by a hash, for each position that those plies left, and for each that they left
    /// again.
    pub(super) seen: [L; 2],
}

impl Rows {
    pub(super) fn new(games: usize) -> Self {
        Self { states: Columns::zeroed(games), masks: Columns::zeroed(games) }
    }

    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, row: usize) -> State<L> {
        let [own, other, kings, capturing, white, reversible_plies, once, again] =
            self.states.load(row);
        let boards = Boards::new([Numbered(own), Numbered(other), Numbered(kings)]);
        State {
            boards,
            capturing: Numbered(capturing),
            white,
            reversible_plies,
            seen: [once, again],
        }
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> Row {
        (self.states.load(row), self.masks.load(row))
    }

    #[inline]
    pub(super) fn put(&mut self, row: usize, (state, masks): Row) {
        self.states.store(row, state);
        self.masks.store(row, masks);
    }

    /// Returns the pieces that have a legal action.
    #[inline(always)]
    pub(super) fn store<L: Lanes>(&mut self, row: usize, state: State<L>) -> L {
        let State { boards, capturing, white, reversible_plies, seen: [once, again] } = state;
        let [own, other, kings] = boards.fields();
        let fields = [own.0, other.0, kings.0, capturing.0, white, reversible_plies, once, again];
        self.states.store(row, fields);

        let legal = boards.legal::<true>(Color::Black, capturing | own.where_zero(capturing)).0;
        let mut masks = [L::zero(); 4];
        for (mask, direction) in masks.iter_mut().zip(DIRECTIONS) {
            *mask = legal[direction as usize].0;
        }
        self.masks.store(row, masks);
        L::union(masks)
    }
}

impl State<u32> {
    pub(super) fn of(position: Position, reversible_plies: usize) -> Self {
        let seen = if position.turn() == Color::Black { position } else { position.flipped() };
        Self {
            boards: Boards::new(Boards::of(seen).fields().map(|bits| Numbered(to_numbered(bits)))),
            capturing: Numbered(0),
            white: position.turn() as u32,
            reversible_plies: reversible_plies as u32,
            // Of a history that was not played here, any position may have been seen.
            seen: [if reversible_plies == 0 { 0 } else { u32::MAX }; 2],
        }
    }

    #[inline]
    pub(super) fn turn(self) -> Color {
        if self.white == 0 { Color::Black } else { Color::White }
    }

    /// In the middle of a capture, it does not say which piece has to go on.
    pub(super) fn position(self) -> Position {
        let [own, other, kings] = self.boards.fields().map(|bits| from_numbered(bits.0));
        let seen = Position::of(own, other, kings, Color::Black);
        if self.white == 0 { seen } else { seen.flipped() }
    }

    /// The squares of the mover and of the opponent.
    #[inline]
    pub(super) fn sides(self) -> [u32; 2] {
        [self.boards.own.0, self.boards.other.0]
    }
}
