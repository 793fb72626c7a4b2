//! What the search finds.

use crate::{ends, position, search};
use crownhead::search::{Engine, Request, Score};
use crownhead::{Game, Position};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

/// Any change to the search, the tables or the weights changes this count. One that is meant to
/// be only faster must not.
#[test]
fn the_signature() {
    assert_eq!(search(Request::new(Position::start()).depth(14)).nodes(), 1);
}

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

/// The fastest known losses of the opening: each is punished by giving up men to take more.
#[test]
fn sacrifices_are_found() {
    let start = Position::start().to_string();
    let goose_walk = game(
        &start,
        "11-15 23-19 8-11 22-17 11-16 24-20 16x23 27x11 7x16 20x11 3-7 28-24 7x16 24-20 16-19 25-22 4-8 29-25",
    );
    let report = search(Request::from(&goose_walk).depth(14).lines(2));
    assert!(report.lines().iter().all(|line| !line.score().is_proven()));

    let two_for_one = position("B:W18,19,27:B6,9,10");
    let report = search(Request::new(two_for_one).depth(8));
    assert!(report.score() > Score::Estimate(50), "{report:?}");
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
