//! What the search finds.

use crate::{ends, game, position, search};
use crownhead::Position;
use crownhead::search::{Engine, Request, Score};

#[test]
fn a_win_is_proven_with_its_length_and_played_out_in_its_line() {
    let start = position("B:W14,15,22,23:BK10");
    assert_eq!(search(Request::new(start)).score(), Score::Win(1));

    let two_against_one = position("B:WK32:BK19,K23");
    let report = search(Request::new(two_against_one).depth(40));
    let Score::Win(plies) = report.score() else { panic!("{report:?}") };
    assert_eq!(report.lines()[0].moves().len(), plies as usize);
    assert!(ends(two_against_one, &report)[0].legal_moves().is_empty());
    let reply = search(Request::new(two_against_one.after(report.best_move())).depth(40));
    assert_eq!(reply.score(), Score::Loss(plies - 1));
}

/// In each, only giving up two men wins, and the gain comes on the fifth ply.
#[test]
fn sacrifices_are_found() {
    for (fen, shot) in [
        ("B:W13,20,21,25,26,27,28,30,32:B1,2,3,5,6,14,15,16,19", "14-18"),
        ("B:W17,21,22,26,27,28,29,30:B1,2,3,5,6,9,19,20", "19-24"),
        ("B:W14,19,21,22,23,30,31:B2,5,6,11,12,13,20", "13-17"),
        ("W:W9,13,21,22,24,26,28,30,31,32:B2,5,6,7,8,10,12,14,15,19", "22-18"),
        ("W:W14,25,26,27,28,29,30,31,32:B1,2,4,5,7,8,9,15,16", "27-24"),
        ("W:WK1,24,27,29,31,32:B2,3,5,8,15,21", "29-25"),
    ] {
        let report = search(Request::new(position(fen)).nodes(20_000));
        assert_eq!(report.best_move().to_string(), shot, "{fen}");
        assert!(report.score() > Score::Estimate(40), "{fen}: {}", report.score());
    }
}

#[test]
fn several_lines_are_distinct_legal_and_in_order() {
    let report = search(Request::new(Position::start()).depth(10).lines(99));
    let mut firsts: Vec<_> = report.lines().iter().map(|line| line.moves()[0].to_bits()).collect();
    firsts.sort_unstable();
    firsts.dedup();
    assert_eq!((firsts.len(), ends(Position::start(), &report).len()), (7, 7));
    assert!(report.lines().is_sorted_by(|a, b| a.score() >= b.score()));
}

#[test]
fn only_the_chosen_root_moves_are_searched() {
    let chosen = ["9-13", "12-16"].map(|text| Position::start().parse_move(text).unwrap());
    let report = search(Request::new(Position::start()).depth(6).lines(7).root_moves(chosen));
    assert_eq!(report.lines().len(), 2);
    assert!(chosen.contains(&report.best_move()));
}

#[test]
fn the_losing_side_takes_a_third_repetition() {
    let twice = game("B:WK32:BK1,K2,K3", "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    let report = search(Request::from(&twice).depth(8));
    assert_eq!(
        (report.best_move().to_string().as_str(), report.score()),
        ("28-32", Score::Estimate(0))
    );
    assert!(search(Request::new(twice.position()).depth(8)).score() < Score::Estimate(-50));
}

#[test]
fn the_forty_move_rule_counts_eighty_plies() {
    let ahead = position("B:WK32:BK1,K2,K3");
    let after = |plies| {
        let earlier = std::iter::repeat_n(position("W:WK28:BK9,K10,K11"), plies);
        search(Request::new(ahead).history(earlier).depth(6)).score()
    };
    assert!(after(40) > Score::Estimate(50));
    assert_eq!(after(77), Score::Estimate(0));
}

#[test]
fn a_win_on_the_eightieth_ply_is_a_win() {
    let earlier = std::iter::repeat_n(position("W:W29:BK1,K21,22"), 79);
    let report = search(Request::new(position("B:W29:BK30,K21,22")).history(earlier).depth(4));
    assert!(matches!(report.score(), Score::Win(_)), "{report:?}");
}

#[test]
fn one_thread_repeats_itself_exactly() {
    let request = Request::new(Position::start()).nodes(30_000);
    let mut engine = Engine::new();
    let first = engine.search(&request).unwrap();
    engine.new_game();
    let second = engine.search(&request).unwrap();
    assert_eq!((first.lines(), first.nodes()), (second.lines(), second.nodes()));
}

#[test]
fn several_threads_give_legal_lines_and_the_same_proof() {
    let mut engine = Engine::new();
    engine.set_threads(3).unwrap();
    let report = engine.search(&Request::new(Position::start()).depth(14).lines(2)).unwrap();
    assert_eq!((report.depth(), ends(Position::start(), &report).len()), (14, 2));
    let ending = Request::new(position("B:WK32:BK19,K23")).depth(40);
    assert_eq!(engine.search(&ending).unwrap().score(), search(ending).score());
}

#[test]
fn a_small_table_still_finds_a_shot() {
    for (kib, threads) in [(0, 1), (0, 3), (64, 1)] {
        let mut engine = Engine::with_hash_kib(kib).unwrap();
        engine.set_threads(threads).unwrap();
        let shot = position("B:W14,19,21,22,23,30,31:B2,5,6,11,12,13,20");
        let report = engine.search(&Request::new(shot).depth(14)).unwrap();
        assert_eq!(report.best_move().to_string(), "13-17", "{kib} KiB");
    }
    assert!(Engine::with_hash_kib(usize::MAX).is_err());
}
