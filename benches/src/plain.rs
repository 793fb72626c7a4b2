//! The plainest use of the engine: `legal_moves()` and `after()`, and nothing else.

use crownhead::Position;

/// The leaves at a depth of at least 1, with the last ply counted in bulk.
pub fn perft(position: Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    let mut leaves = 0;
    for mv in moves {
        leaves += perft(position.after(mv), depth - 1);
    }
    leaves
}
