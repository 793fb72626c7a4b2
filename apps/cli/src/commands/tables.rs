//! `crownhead tables`

use crate::output::Output;
use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use crownhead::Square;
use crownhead_tables::{BIT_OF_NUMBER, JUMPS, NUMBERS, SOURCES, STEPS, to_numbered};
use serde_json::{Value, json};
use std::io::Write;

/// The pieces in the order of the tables, with their JSON keys.
const PIECES: [(&str, &str); 3] =
    [("black man", "black_man"), ("white man", "white_man"), ("king", "king")];

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The square to show, 1 to 32 [default: all]
    #[arg(long, value_name = "N", conflicts_with = "source")]
    square: Option<String>,
    /// Print the generated move generator, as Rust source
    #[arg(long)]
    source: bool,
    /// The variant whose source to print [default: american]
    #[arg(long, value_name = "NAME", requires = "source", ignore_case = true, value_parser = variants())]
    variant: Option<String>,
}

fn variants() -> PossibleValuesParser {
    PossibleValuesParser::new(SOURCES.iter().map(|&(name, _)| name))
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> Result<()> {
        if self.source {
            let variant = self.variant.as_deref().unwrap_or("american");
            let named = SOURCES.iter().find(|(name, _)| name.eq_ignore_ascii_case(variant));
            let (_, source) = named.with_context(|| format!("no variant {variant:?}"))?;
            return match output.wants_json() {
                true => Ok(output.json(&json!({ "source": source }))?),
                false => Ok(output.write_all(source.as_bytes())?),
            };
        }
        let squares = match self.square {
            Some(text) => vec![text.parse().with_context(|| format!("no square {text:?}"))?],
            None => Square::all().collect(),
        };
        for square in squares {
            let entries = [0, 1, 2].map(|piece| Entry::read(square, piece));
            if output.wants_json() {
                output.json(&to_json(square, &entries))?;
            } else {
                writeln!(output, "Square {square}   (* the piece, [n] a step, (n) a landing)\n")?;
                writeln!(output, "{}\n{}", picture(square, &entries[2]), listing(&entries))?;
            }
        }
        Ok(())
    }
}

/// What the generated tables hold for one piece on one square, in square numbers.
struct Entry {
    steps: Vec<u8>,
    /// The square jumped over and the square landed on.
    jumps: Vec<(u8, u8)>,
}

impl Entry {
    fn read(square: Square, piece: usize) -> Self {
        let bit = usize::from(BIT_OF_NUMBER[usize::from(square.number()) - 1]);
        let number = |mask: u32| NUMBERS.get(mask.trailing_zeros() as usize).copied();
        let steps = crownhead::SquareSet::from_bits(to_numbered(STEPS[bit][piece]));
        let mut jumps: Vec<_> = JUMPS[bit][piece]
            .iter()
            .filter_map(|jump| Some((number(jump.over)?, number(jump.landing)?)))
            .collect();
        jumps.sort_unstable();
        Self { steps: steps.iter().map(u8::from).collect(), jumps }
    }
}

fn picture(from: Square, king: &Entry) -> String {
    let cell = |square: Square| match square.number() {
        _ if square == from => "*".to_owned(),
        number if king.steps.contains(&number) => format!("[{number}]"),
        number if king.jumps.iter().any(|jump| jump.1 == number) => format!("({number})"),
        _ => ".".to_owned(),
    };
    let line = |row| {
        let cells = (0..8).map(|column| Square::at(row, column).map(cell).unwrap_or_default());
        cells.map(|cell| format!("{cell:^4}")).collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..8).rev().map(line).collect()
}

fn listing(entries: &[Entry; 3]) -> String {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let line = |((name, _), entry): (&(&str, &str), &Entry)| {
        let steps = list(entry.steps.iter().map(u8::to_string).collect());
        let jumps =
            list(entry.jumps.iter().map(|(over, to)| format!("{to} over {over}")).collect());
        format!("{name:<9}  steps: {steps:<14}  jumps: {jumps}\n")
    };
    PIECES.iter().zip(entries).map(line).collect()
}

fn to_json(square: Square, entries: &[Entry; 3]) -> Value {
    let mut value = json!({ "square": square });
    for ((_, key), entry) in PIECES.into_iter().zip(entries) {
        let jumps = entry.jumps.iter().map(|(over, to)| json!({ "over": over, "landing": to }));
        value[key] = json!({ "steps": entry.steps, "jumps": jumps.collect::<Value>() });
    }
    value
}
