//! `crownhead moves`

use crate::options::{Fen, VariantChoice};
use crate::output::{self, Output};
use crownhead::{Move, Position};
use serde_json::json;
use std::io::Write;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    fen: Fen,
    #[command(flatten)]
    variant: VariantChoice,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let position = self.fen.position_in(self.variant.or_american())?;
        let moves = listed(position);
        if output.wants_json() {
            let value = json!({ "fen": position.to_string(), "moves": moves });
            return Ok(output.json(&output::with_variant(value, position.variant()))?);
        }
        if moves.is_empty() {
            writeln!(output, "{} cannot move and has lost.", position.turn())?;
        }
        for mv in moves {
            writeln!(output, "{mv}")?;
        }
        Ok(())
    }
}

/// The full paths of the legal moves, in an order that does not depend on the generator's.
pub(super) fn listed(position: Position) -> Vec<String> {
    let mut moves: Vec<Move> = position.legal_moves().iter().collect();
    moves.sort();
    moves.iter().map(Move::to_string).collect()
}
