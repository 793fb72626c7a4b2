//! One position at a time: making every move, and counting moves without making them.

mod settings;

use criterion::Throughput;
use crownhead::{Position, perft::Perft};
use crownhead_benches::baseline;
use crownhead_benches::positions::{KINDS, sample};
use std::hint::black_box;

const POSITIONS: usize = 50_000;

fn make_all(positions: &[Position]) -> u64 {
    let mut made = 0;
    for position in positions {
        for mv in position.legal_moves() {
            black_box(position.after(mv));
            made += 1;
        }
    }
    made
}

fn count_all(positions: &[Position]) -> u64 {
    positions.iter().map(|&position| black_box(position).legal_moves().len() as u64).sum()
}

fn main() {
    let mut criterion = settings::criterion();
    let mut group = criterion.benchmark_group("moves");
    for (name, kind) in KINDS {
        let positions = sample(kind, POSITIONS);
        let moves = positions.iter().map(|&at| Perft::new(1).run(at).unwrap().nodes() as u64).sum();
        group.throughput(Throughput::Elements(moves));
        let theirs = baseline::Positions::of(&positions);
        group.bench_function(format!("baseline/{name}"), |timer| {
            timer.iter(|| assert_eq!(theirs.make_all(), moves));
        });
        group.bench_function(format!("list-and-make/{name}"), |timer| {
            timer.iter(|| assert_eq!(make_all(&positions), moves));
        });
        group.bench_function(format!("count/{name}"), |timer| {
            timer.iter(|| assert_eq!(count_all(&positions), moves));
        });
    }
    group.finish();
    criterion.final_summary();
}
