//! `crownhead book probe`

use crate::{engine::BookChoice, options::Fen, output::Output};
use anyhow::Context;
use crownhead::{Move, search::Score};
use serde_json::{Value, json};
use std::io::Write;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    fen: Fen,
    #[command(flatten)]
    book: BookChoice,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let book = self.book.open()?.context("no book is built in: name one with --book")?;
        let position = self.fen.position()?;
        let moves = book.moves(position);
        let line = |mv| [vec![mv], book.best_line(position.after(mv))].concat();
        if output.wants_json() {
            let to_json = |&(mv, score): &(Move, Score)| json!({ "move": mv, "score": score.value(), "pv": line(mv) });
            let moves: Value = moves.iter().map(to_json).collect();
            return Ok(output.json(&json!({ "fen": position, "moves": moves }))?);
        }
        if moves.is_empty() {
            writeln!(output, "The position is not in the book.")?;
        }
        for (mv, score) in moves {
            let line: Vec<_> = line(mv).iter().map(Move::to_string).collect();
            writeln!(output, "{score:>6}  {}", line.join(" "))?;
        }
        Ok(())
    }
}
