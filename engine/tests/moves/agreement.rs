//! The widest back end against the scalar one.
//!
//! This file uses no other file or crate, so that it also builds alone for WebAssembly.

use crownhead::batch::{ACTIONS, Batch, PLANES};
use crownhead::{Backend, Position, perft::Perft, playout::Playouts};

/// The fields of each position in the reference table: FEN, depth, count.
fn reference() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../data/perft-positions.tsv").lines().skip(1).map(|row| row.split('\t').collect())
}

fn positions() -> Vec<Position> {
    reference().map(|row| row[0].parse().unwrap()).collect()
}

#[test]
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
fn the_targets_own_vectors_are_chosen() {
    let own = if cfg!(target_arch = "aarch64") { Backend::Neon } else { Backend::Simd128 };
    assert_eq!(Batch::new(1).backend(), own);
}

#[test]
fn perft() {
    assert_eq!(Perft::new(10).run(Position::start()).unwrap().nodes(), 18_391_564);
    for position in positions() {
        let count = |backend| Perft::new(6).backend(backend).run(position).unwrap();
        assert_eq!(count(Backend::Auto).divide(), count(Backend::Scalar).divide(), "{position}");
    }
}

#[test]
fn random_games() {
    let starts = [positions().repeat(9), vec![Position::start(); 1001]].concat();
    let games = |backend| Playouts::new().backend(backend).run_each(&starts).unwrap();
    assert_eq!(games(Backend::Auto), games(Backend::Scalar));
}

#[test]
fn a_batch() {
    const GAMES: usize = 37;
    let (mut widest, mut scalar) = (Batch::new(GAMES), Batch::new(GAMES));
    scalar.set_backend(Backend::Scalar).unwrap();
    let seen = |batch: &Batch| {
        let (mut masks, mut planes) = (vec![false; GAMES * ACTIONS], vec![0; GAMES * PLANES * 32]);
        batch.write_masks(&mut masks).unwrap();
        batch.write_planes(&mut planes).unwrap();
        (masks, planes, (0..GAMES).map(|game| batch.outcome(game)).collect::<Vec<_>>())
    };
    for step in 0..500 {
        // The first legal action from a place that differs with the game and the step.
        let action = |game: usize| {
            let place = ((game + 1) * (step + 7) * 29 % 127) as u32;
            ((scalar.mask(game).rotate_right(place).trailing_zeros() + place) % 128) as u8
        };
        let actions: Vec<_> = (0..GAMES).map(action).collect();
        widest.step(&actions).unwrap();
        scalar.step(&actions).unwrap();
        assert!(seen(&widest) == seen(&scalar), "step {step}");
    }
}
