//! A board drawn in plain text.

use super::{Board, Color, Piece, PieceKind, Square};
use core::fmt::{self, Write};

impl fmt::Display for Board {
    /// Draws eight lines with Black at the bottom: `b` and `w` are men, and `B` and `W` kings.
    ///
    /// ```
    /// use crownhead::Position;
    ///
    /// let position: Position = "W:WK19,K23:B12,K28".parse()?;
    /// let picture = [
    ///     "  .   .   .   .",
    ///     "B   .   .   .",
    ///     "  .   W   .   .",
    ///     ".   W   .   .",
    ///     "  .   .   .   .",
    ///     "b   .   .   .",
    ///     "  .   .   .   .",
    ///     ".   .   .   .",
    /// ];
    /// assert_eq!(position.board().to_string(), picture.join("\n"));
    /// # Ok::<(), crownhead::FenError>(())
    /// ```
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut last: Option<Square> = None;
        for square in Square::all().rev() {
            match last.replace(square) {
                Some(last) if last.row() == square.row() => f.write_str("   ")?,
                last => {
                    let line_break = if last.is_some() { "\n" } else { "" };
                    write!(f, "{line_break}{:1$}", "", 2 * usize::from(square.column()))?;
                }
            }
            f.write_char(self.piece_at(square).map_or('.', letter))?;
        }
        Ok(())
    }
}

fn letter(piece: Piece) -> char {
    match (piece.color, piece.kind) {
        (Color::Black, PieceKind::Man) => 'b',
        (Color::Black, PieceKind::King) => 'B',
        (Color::White, PieceKind::Man) => 'w',
        (Color::White, PieceKind::King) => 'W',
    }
}
