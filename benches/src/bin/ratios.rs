//! The headline figures: each kind of work on one thread, run in turn with the baseline.
//!
//! Taking turns makes a ratio hold on a machine whose speed drifts.

use crownhead::{Position, perft::Perft, playout::Playouts};
use crownhead_benches::{backends, baseline, plain, published_leaves};
use std::{hint::black_box, time::Instant};

const ROUNDS: usize = 5;
const DEPTH: u32 = 12;
const GAMES: u64 = 1_000_000;

type Work<'a> = (String, Box<dyn Fn() -> u64 + 'a>);

/// Prints each work's median rate, and its median ratio to the first work's in the same round.
fn compare(title: &str, works: &[Work<'_>], check: impl Fn(u64) -> bool) {
    let rate = |(name, work): &Work<'_>| {
        let began = Instant::now();
        let count = work();
        assert!(check(count), "{name} counted {count}");
        count as f64 / began.elapsed().as_secs_f64()
    };
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(|_| works.iter().map(rate).collect()).collect();
    let median = |figure: &dyn Fn(&Vec<f64>) -> f64| {
        let mut figures: Vec<_> = rounds.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[ROUNDS / 2]
    };
    println!("{title}");
    for (place, (name, _)) in works.iter().enumerate() {
        let (millions, ratio) =
            (median(&|round| round[place] / 1e6), median(&|round| round[place] / round[0]));
        println!("  {name:<12} {millions:>6.0} million a second {ratio:>6.1} x");
    }
}

fn main() {
    let start = Position::start();
    let mut counts: Vec<Work<'_>> = vec![
        ("baseline".into(), Box::new(|| baseline::perft(black_box(DEPTH)))),
        ("legal_moves".into(), Box::new(|| plain::perft(start, black_box(DEPTH)))),
    ];
    let mut games: Vec<Work<'_>> =
        vec![("baseline".into(), Box::new(|| baseline::playouts(GAMES)))];
    for backend in backends() {
        let count = move || Perft::new(DEPTH).backend(backend).run(start).unwrap().nodes() as u64;
        counts.push((backend.to_string(), Box::new(count)));
        let play = move || Playouts::new().backend(backend).run(start, GAMES).unwrap().plies();
        games.push((backend.to_string(), Box::new(play)));
    }
    compare(&format!("Perft {DEPTH}, in leaves"), &counts, |leaves| {
        leaves == published_leaves(DEPTH)
    });
    compare(&format!("{GAMES} random games, in plies"), &games, |plies| {
        plies.abs_diff(70_770_000) < 200_000
    });
}
