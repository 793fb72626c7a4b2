//! Steps and captures of one piece, ready-made from the per-square tables.

use crate::{Color, Move, Piece, Square};
use crownhead_tables::{JUMPS, ROTATIONS, STEPS};

/// A move for each direction and square, with 32 places to a direction.
type Table = [Move; 4 * 32];

/// The steps, then the captures. A place where there is no room for a move is never read.
static READY_MADE: [Table; 2] = {
    let mut tables = [[Move::standing(Square::lowest(1)); 4 * 32]; 2];
    let mut place = 0;
    while place < 4 * 32 {
        let (direction, from) = (place / 32, Square::lowest(1 << (place % 32)));
        // A king goes up as a black man does, and down as a white one.
        let man = Piece::man(if direction < 2 { Color::Black } else { Color::White }).index();
        let to = STEPS[from.index()][man] & from.mask().rotate_left(ROTATIONS[direction]);
        tables[0][place] = Move::step(from, Square::lowest(to));
        tables[1][place] = Move::standing(from);
        tables[1][place].hop(direction, JUMPS[from.index()][man][direction]);
        place += 1;
    }
    tables
};

/// The moves not yet handed out. Its only branch is the one that ends the iteration.
#[derive(Clone)]
pub(super) struct ShortMoves {
    /// A bit for each of their places in the table.
    places: u128,
    table: &'static Table,
}

impl ShortMoves {
    /// The steps, or the jumps, of some pieces in each direction.
    #[inline(always)]
    pub(super) fn new([a, b, c, d]: [u32; 4], capture: bool) -> Self {
        let places =
            u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96;
        Self { places, table: &READY_MADE[usize::from(capture)] }
    }
}

impl Iterator for ShortMoves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.places == 0 {
            return None;
        }
        let mv = self.table[self.places.trailing_zeros() as usize];
        self.places &= self.places - 1;
        Some(mv)
    }
}
