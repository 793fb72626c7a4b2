//! `crownhead moves`

use crate::{options::Fen, output::Output};
use crownhead::Move;
use serde_json::json;
use std::io::Write;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    fen: Fen,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let position = self.fen.position()?;
        let mut moves: Vec<Move> = position.legal_moves().iter().collect();
        moves.sort_by(|a, b| a.path().cmp(b.path()));
        if output.wants_json() {
            let moves: Vec<_> = moves.iter().map(Move::to_string).collect();
            return Ok(output.json(&json!({ "fen": position, "moves": moves }))?);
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
