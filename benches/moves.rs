//! One position at a time: making every move, and counting moves without making them.

mod settings;

use criterion::Throughput;
use crownhead::perft::Perft;
use crownhead_benches::baseline;
use crownhead_benches::making::{self, POSITIONS};
use crownhead_benches::positions::{KINDS, sample};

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
            timer.iter(|| assert_eq!(making::list_and_make(&positions), moves));
        });
        group.bench_function(format!("successors/{name}"), |timer| {
            timer.iter(|| assert_eq!(making::successors(&positions), moves));
        });
        group.bench_function(format!("count/{name}"), |timer| {
            timer.iter(|| assert_eq!(making::count(&positions), moves));
        });
    }
    group.finish();
    criterion.final_summary();
    making::print_ratios();
}
