//! Making every move of many unrelated positions, and how fast that is beside the baseline.

use crate::baseline;
use crate::positions::{KINDS, sample};
use crownhead::{MoveList, Position};
use std::{env, hint::black_box, time::Instant};

/// The number of positions of each kind.
pub const POSITIONS: usize = 50_000;
const ROUNDS: usize = 101;

/// Makes every move by `legal_moves()` and `after()`, and returns how many.
pub fn list_and_make(positions: &[Position]) -> u64 {
    let mut made = 0;
    for position in positions {
        for mv in position.legal_moves() {
            black_box(position.after(mv));
            made += 1;
        }
    }
    made
}

/// Makes every move by `successors()`, and returns how many. Like the baseline, it fills one buffer.
pub fn successors(positions: &[Position]) -> u64 {
    let mut buffer = [Position::start(); MoveList::MAX_LEN];
    let mut made = 0;
    for position in positions {
        made += position.successors(&mut buffer) as u64;
        black_box(&buffer);
    }
    made
}

/// Counts the moves without making them.
pub fn count(positions: &[Position]) -> u64 {
    positions.iter().map(|&position| black_box(position).legal_moves().len() as u64).sum()
}

/// Prints the table of ratios that ends `cargo bench`, unless the run only tests or lists benchmarks.
///
/// The baseline and the engine take turns, so a ratio holds on a machine whose speed drifts.
pub fn print_ratios() {
    let has_flag = |flag| env::args().any(|argument| argument == flag);
    if !has_flag("--bench") || has_flag("--test") || has_flag("--list") {
        return;
    }
    println!(
        "\nSpeed in times the baseline, which lists and makes every move (median of {ROUNDS} rounds)\n"
    );
    println!("positions        baseline, M moves/s   list-and-make   successors   count");
    for (name, kind) in KINDS {
        let positions = sample(kind, POSITIONS);
        let theirs = baseline::Positions::of(&positions);
        let moves = theirs.make_all();
        let rate = |work: &dyn Fn() -> u64| {
            let began = Instant::now();
            assert_eq!(work(), moves);
            moves as f64 / began.elapsed().as_secs_f64()
        };
        let round = |_| {
            let baseline = rate(&|| theirs.make_all());
            let [list, successors, count] = [list_and_make, successors, count]
                .map(|work| rate(&|| work(&positions)) / baseline);
            [baseline / 1e6, list, successors, count]
        };
        let mut rounds: Vec<[f64; 4]> = (0..ROUNDS).map(round).collect();
        let [baseline, list, successors, count] = [0, 1, 2, 3].map(|column| {
            rounds.sort_by(|a, b| a[column].total_cmp(&b[column]));
            rounds[ROUNDS / 2][column]
        });
        println!("{name:<16} {baseline:>19.0} {list:>15.2} {successors:>12.2} {count:>7.2}");
    }
}
