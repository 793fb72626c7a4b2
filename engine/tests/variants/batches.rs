//! Perft and random games, on every back end.

use super::{COUNTS, position, random_positions, rows};
use crownhead::perft::{Perft, PerftError};
use crownhead::playout::{MAX_PLIES, Playout, Playouts};
use crownhead::{Backend, Color, Position, Variant};
use std::collections::BTreeMap;

fn backends() -> impl Iterator<Item = Backend> {
    Backend::all().filter(|backend| backend.is_available())
}

fn children(position: Position) -> impl Iterator<Item = Position> {
    position.legal_moves().iter().map(move |mv| position.after(mv))
}

/// Perft by the move lists alone.
fn leaves(position: Position, depth: u32) -> u128 {
    if depth == 0 { 1 } else { children(position).map(|child| leaves(child, depth - 1)).sum() }
}

/// The published position, depth and leaves of each count whose size is wanted.
fn published(is_wanted: fn(u128) -> bool) -> Vec<(Position, u32, u128)> {
    let counts =
        rows(COUNTS).map(|(at, row)| (at, row[2].parse().unwrap(), row[3].parse().unwrap()));
    counts.filter(|&(_, _, nodes)| is_wanted(nodes)).collect()
}

fn check_on_every_back_end(counts: &[(Position, u32, u128)]) {
    assert!(!counts.is_empty());
    for backend in backends() {
        for &(position, depth, nodes) in counts {
            let counted = Perft::new(depth).backend(backend).total(position);
            assert_eq!(counted, Ok(nodes), "{position:?} to depth {depth} on {backend}");
        }
    }
}

#[test]
fn every_back_end_gives_the_shallow_published_counts() {
    check_on_every_back_end(&published(|nodes| nodes < 25_000_000));
}

#[test]
#[ignore = "counts billions of leaves on each back end"]
fn every_back_end_gives_the_deep_published_counts() {
    check_on_every_back_end(&published(|nodes| nodes >= 25_000_000));
}

#[test]
fn merging_positions_gives_the_published_counts() {
    for (position, depth, nodes) in published(|nodes| nodes < 25_000_000) {
        let perft = Perft::new(depth).hash_mib(1);
        assert_eq!(perft.total(position), Ok(nodes), "{position:?} to depth {depth}");
        assert_eq!(perft.run(position).unwrap().nodes(), nodes, "{position:?} to depth {depth}");
    }
}

#[test]
fn every_back_end_agrees_with_the_move_lists_among_many_kings() {
    for position in random_positions(2500) {
        // With a hash the root itself goes to the kernels. Without one, only its children do.
        let nodes = [2, 3].map(|depth| (depth, leaves(position, depth)));
        for backend in backends() {
            for (depth, nodes) in nodes {
                let perft = Perft::new(depth).backend(backend).hash_mib(1);
                assert_eq!(perft.total(position), Ok(nodes), "{position:?} on {backend}");
            }
        }
    }
}

#[test]
fn one_hash_table_keeps_the_variants_apart() {
    let counter = Perft::new(6).hash_mib(1).counter().unwrap();
    let board: Position = "B:WK19,23,24,30:B6,10,11,K28".parse().unwrap();
    for position in Variant::all().map(|variant| board.with_variant(variant)) {
        assert_eq!(counter.run(position).unwrap().nodes(), leaves(position, 6), "{position:?}");
    }
}

#[test]
fn frontiers_hold_the_positions_of_the_variant() {
    for root in random_positions(20) {
        let mut expected = BTreeMap::new();
        for position in children(root).flat_map(children) {
            *expected.entry(position).or_insert(0) += 1;
        }
        let second = Perft::new(2).frontiers(root).unwrap().nth(1).unwrap_or(Ok(Vec::new()));
        assert_eq!(BTreeMap::from_iter(second.unwrap()), expected, "{root:?}");
    }
}

#[test]
fn merging_routes_changes_nothing() {
    for position in random_positions(300) {
        let perft = Perft::new(2).merge_routes(true);
        assert_eq!(perft.total(position), Ok(leaves(position, 2)), "{position:?}");
    }
}

#[test]
fn a_checkpoint_serves_only_its_own_variant() {
    let folder = tempfile::tempdir().unwrap();
    for variant in Variant::all() {
        let path = folder.path().join(variant.name());
        let perft = Perft::new(6).checkpoint(&path);
        let nodes = Ok(leaves(variant.start(), 6));
        assert_eq!(perft.total(variant.start()), nodes);
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(
            text.contains(&format!("\nvariant={variant} root=")),
            variant != Variant::American
        );
        for other in Variant::all().filter(|&other| other != variant) {
            let refusal = perft.total(other.start());
            assert!(matches!(refusal, Err(PerftError::Checkpoint { .. })), "{variant} as {other}");
        }
        assert_eq!(perft.total(variant.start()), nodes);
    }
}

#[test]
fn a_seed_plays_the_same_games_on_every_back_end() {
    let mut starts = random_positions(1100);
    starts.extend(Variant::all().map(Variant::start));
    starts.sort_by_key(|start| start.key());
    let play = |backend| Playouts::new().seed(3).backend(backend).run_each(&starts).unwrap();
    let expected = play(Backend::Scalar);
    for backend in backends() {
        assert!(play(backend) == expected, "{backend}");
    }
}

#[test]
fn each_game_of_a_mixed_list_follows_its_own_rules() {
    // The man can take the last piece only by capturing backwards.
    let backwards: Position = "B:W14:B18".parse().unwrap();
    let starts = Variant::all().flat_map(|variant| {
        [backwards, backwards.flipped()].map(|start| start.with_variant(variant))
    });
    let starts = Vec::from_iter(starts);
    for (start, result) in starts.iter().zip(Playouts::new().run_each(&starts).unwrap()) {
        let can = [Variant::Russian, Variant::Brazilian, Variant::Pool].contains(&start.variant());
        let won_at_once = result.plies() == 1 && result.winner() == Some(start.turn());
        assert_eq!(won_at_once, can, "{start:?}");
    }
}

/// The chance that a random game lasts exactly so many plies.
fn chance(position: Position, plies: u32) -> f64 {
    let moves = position.legal_moves().len();
    match (plies, moves) {
        (0, 0) => 1.0,
        (0, _) | (_, 0) => 0.0,
        _ => children(position).map(|child| chance(child, plies - 1)).sum::<f64>() / moves as f64,
    }
}

#[test]
fn short_games_are_as_likely_as_the_move_lists_make_them() {
    const GAMES: usize = 400;
    let may_end_soon = |&start: &Position| (1..=3).any(|plies| chance(start, plies) > 0.05);
    let starts = Vec::from_iter(random_positions(300).into_iter().filter(may_end_soon));
    assert!(starts.len() > 200);
    for (start, seed) in starts.into_iter().zip(0..) {
        let results = Playouts::new().seed(seed).run_each(&[start; GAMES]).unwrap();
        for plies in 0..=3 {
            let chance = chance(start, plies);
            let games = results.iter().filter(|result| result.plies() == plies).count() as f64;
            let deviation = (GAMES as f64 * chance * (1.0 - chance)).abs().sqrt();
            let error = (games - GAMES as f64 * chance).abs();
            let slack = if deviation > 0.01 { 3.0 } else { 0.01 };
            assert!(error < 5.0 * deviation + slack, "{start:?}: {games} games of {plies} plies");
        }
        let is_won_by_last_mover = |result: &Playout| {
            let last_mover = if result.plies() % 2 == 1 { start.turn() } else { !start.turn() };
            result.winner() == Some(last_mover) || result.plies() == MAX_PLIES
        };
        assert!(results.iter().all(is_won_by_last_mover), "{start:?}");
    }
}

#[test]
fn totals_count_the_moves_chosen_among() {
    // The king takes the last piece, and may land on any of four squares.
    let totals = Playouts::new().run(position("russian", "W:WKa1:Bd4"), 100).unwrap();
    assert_eq!((totals.wins(Color::White), totals.plies()), (100, 100));
    assert_eq!(totals.moves_generated(), 400);
}
