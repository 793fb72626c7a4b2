//! Board pictures for doc comments.

use crate::geometry::{Board, Square};

/// A fenced picture with the first mover's home row at the bottom. Unlabelled squares are dots.
pub(crate) fn board(board: Board, label: impl Fn(Square) -> Option<String>) -> String {
    let cell = |row, column| match board.at(row, column) {
        Some(square) => format!("{:>3}", label(square).as_deref().unwrap_or(".")),
        None => "   ".to_owned(),
    };
    let rows: String = (0..board.size)
        .rev()
        .map(|row| (0..board.size).map(|column| cell(row, column)).collect::<String>() + "\n")
        .collect();
    format!("```text\n{rows}```")
}

/// A picture with the names of the squares that pass a test.
pub(crate) fn squares(of: Board, test: impl Fn(Square) -> bool) -> String {
    board(of, |square| test(square).then(|| square.name()))
}
