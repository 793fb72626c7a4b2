//! Checks and times the published perft counts, the deep ones too, of the variants that are named
//! on the command line, or of all.

use crownhead_conformance::{Setup, generator};
use std::{env, process::ExitCode, time::Instant};

fn main() -> ExitCode {
    let wanted: Vec<String> = env::args().skip(1).collect();
    let rows: Vec<Vec<&str>> = include_str!("../tests/data/perft.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    if let Some(unknown) = wanted.iter().find(|name| rows.iter().all(|row| row[0] != *name)) {
        eprintln!("there are no published counts for {unknown:?}");
        return ExitCode::FAILURE;
    }
    let mut status = ExitCode::SUCCESS;
    for row in
        rows.iter().filter(|row| wanted.is_empty() || wanted.iter().any(|name| name == row[0]))
    {
        let [variant, fen, depth, published] = row[..] else {
            unreachable!("the table has four columns")
        };
        let perft = generator(variant).expect("every variant has a generator").perft;
        let began = Instant::now();
        let leaves = perft(&Setup::read(fen), depth.parse().expect("a depth is a number"));
        let millions = leaves as f64 / began.elapsed().as_secs_f64() / 1e6;
        println!(
            "{variant:<14} depth {depth:>2} {leaves:>12} leaves {millions:>6.0} million a second"
        );
        if leaves.to_string() != published {
            eprintln!("WRONG: the published count from {fen} is {published}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
