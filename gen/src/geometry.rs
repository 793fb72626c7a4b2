//! The board, stated once, in rows and columns. Everything generated follows from this file.
//!
//! Row 0 is Black's home row, at the bottom, and column 0 is on Black's left.

/// Rows, and columns, on the board.
pub(crate) const SIZE: i32 = 8;
/// Rows that each side fills at the start.
const STARTING_ROWS: i32 = 3;

/// A dark square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Square {
    /// The square at a place, if that place is on the board and dark.
    pub(crate) fn at(row: i32, column: i32) -> Option<Self> {
        let on_board = (0..SIZE).contains(&row) && (0..SIZE).contains(&column);
        (on_board && (row + column) % 2 == 0).then_some(Self { row, column })
    }

    /// The squares in the order of their numbers: row by row, from Black's right.
    pub(crate) fn by_number() -> impl Iterator<Item = Self> {
        (0..SIZE).flat_map(|row| (0..SIZE).rev().filter_map(move |column| Self::at(row, column)))
    }

    pub(crate) fn by_bit() -> impl Iterator<Item = Self> {
        let mut squares: Vec<_> = Self::by_number().collect();
        squares.sort_by_key(|square| square.bit());
        squares.into_iter()
    }

    pub(crate) fn number(self) -> u32 {
        (self.row * SIZE / 2 + SIZE / 2 - self.column / 2) as u32
    }

    pub(crate) fn bit(self) -> u32 {
        rotation(self.row, self.column)
    }

    /// Where this square goes when the board is turned round.
    pub(crate) fn turned(self) -> Self {
        Self { row: SIZE - 1 - self.row, column: SIZE - 1 - self.column }
    }

    pub(crate) fn step(self, direction: Direction) -> Option<Self> {
        Self::at(self.row + direction.rows, self.column + direction.columns)
    }

    /// The square jumped over and the square landed on.
    pub(crate) fn jump(self, direction: Direction) -> Option<(Self, Self)> {
        let over = self.step(direction)?;
        Some((over, over.step(direction)?))
    }
}

/// The bit layout. It is linear modulo 32, so a direction is the same rotation from every square.
fn rotation(rows: i32, columns: i32) -> u32 {
    (4 * rows - 3 * columns).rem_euclid(32) as u32
}

/// The bitboard of the squares that pass a test.
pub(crate) fn mask(test: impl Fn(Square) -> bool) -> u32 {
    Square::by_number().filter(|&square| test(square)).map(|square| 1 << square.bit()).sum()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    pub(crate) name: &'static str,
    rows: i32,
    columns: i32,
}

impl Direction {
    /// Black's two ways forward, then White's.
    pub(crate) const ALL: [Self; 4] = [
        Self { name: "UP_LEFT", rows: 1, columns: -1 },
        Self { name: "UP_RIGHT", rows: 1, columns: 1 },
        Self { name: "DOWN_LEFT", rows: -1, columns: -1 },
        Self { name: "DOWN_RIGHT", rows: -1, columns: 1 },
    ];

    pub(crate) fn opposite(self) -> Self {
        let is_opposite = |way: &Self| (way.rows, way.columns) == (-self.rows, -self.columns);
        Self::ALL.into_iter().find(is_opposite).expect("every way has a way back")
    }

    pub(crate) fn words(self) -> String {
        self.name.to_lowercase().replace('_', " and ")
    }

    /// The left rotation that moves a bit one square this way.
    pub(crate) fn rotation(self) -> u32 {
        rotation(self.rows, self.columns)
    }
}

/// The rules are written for Black. White is Black on the turned board.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Color {
    Black,
    White,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::Black, Self::White];

    /// How many rows a square lies from this side's home row.
    fn advance(self, square: Square) -> i32 {
        match self {
            Self::Black => square.row,
            Self::White => square.turned().row,
        }
    }

    pub(crate) fn starts_on(self, square: Square) -> bool {
        self.advance(square) < STARTING_ROWS
    }

    pub(crate) fn crowns_on(self, square: Square) -> bool {
        self.advance(square) == SIZE - 1
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece {
    Man(Color),
    King,
}

impl Piece {
    pub(crate) const ALL: [Self; 3] =
        [Self::Man(Color::Black), Self::Man(Color::White), Self::King];

    /// Men go forwards only; kings go both ways.
    fn may_go(self, from: Square, to: Square) -> bool {
        match self {
            Self::Man(color) => color.advance(to) > color.advance(from),
            Self::King => true,
        }
    }

    pub(crate) fn step(self, from: Square, direction: Direction) -> Option<Square> {
        from.step(direction).filter(|&to| self.may_go(from, to))
    }

    pub(crate) fn jump(self, from: Square, direction: Direction) -> Option<(Square, Square)> {
        from.jump(direction).filter(|&(_, landing)| self.may_go(from, landing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_has_its_own_bit_and_number() {
        assert!(Square::by_bit().map(Square::bit).eq(0..32));
        assert!(Square::by_number().map(Square::number).eq(1..=32));
    }

    #[test]
    fn a_direction_is_one_rotation() {
        for from in Square::by_number() {
            for direction in Direction::ALL {
                if let Some(to) = from.step(direction) {
                    assert_eq!(to.bit(), (from.bit() + direction.rotation()) % 32);
                }
            }
        }
    }

    #[test]
    fn turning_the_board_reverses_the_numbers() {
        assert!(Square::by_number().all(|square| square.number() + square.turned().number() == 33));
    }
}
