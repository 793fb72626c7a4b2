//! Board pictures for doc comments.

use crate::geometry::{SIZE, Square};

/// A fenced picture with Black's home row at the bottom. Unlabelled squares are dots.
pub(crate) fn board(label: impl Fn(Square) -> Option<String>) -> String {
    let cell = |row, column| match Square::at(row, column) {
        Some(square) => format!("{:>3}", label(square).as_deref().unwrap_or(".")),
        None => "   ".to_owned(),
    };
    let rows: String = (0..SIZE)
        .rev()
        .map(|row| (0..SIZE).map(|column| cell(row, column)).collect::<String>() + "\n")
        .collect();
    format!("```text\n{rows}```")
}

/// A picture with the numbers of the squares in a bitboard.
pub(crate) fn of_mask(mask: u32) -> String {
    board(|square| (mask >> square.bit() & 1 == 1).then(|| square.number().to_string()))
}
