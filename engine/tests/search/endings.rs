//! The search with databases, and against them.

use crate::position;
use crownhead::endgames::{Build, Databases, Value, Verdict};
use crownhead::search::{Engine, Request, Score};
use crownhead::{Board, Color, Game, Piece, Position, Square};
use std::sync::{Arc, LazyLock};

static THREE: LazyLock<Arc<Databases>> =
    LazyLock::new(|| Arc::new(Build::new(3).in_memory().unwrap()));

fn perfect_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_databases(Some(THREE.clone())).unwrap();
    engine
}

/// A spread of positions with two black pieces against a white king.
fn two_against_one() -> impl Iterator<Item = Position> {
    let placements = (0..32 * 32 * 32).step_by(211).filter_map(|code: u32| {
        let square = |shift: u32| Square::new((code >> shift & 31) as u8 + 1);
        let mut board = Board::EMPTY;
        board.set(square(0)?, Some(Piece::king(Color::Black)));
        board.set(square(5)?, Some(Piece::man(Color::Black)));
        board.set(square(10)?, Some(Piece::king(Color::White)));
        Position::new(board, Color::ALL[code as usize % 2]).ok()
    });
    placements.filter(|position| !position.legal_moves().is_empty())
}

/// Pruning and reductions may delay a proof, but must never invent one or shorten it.
#[test]
fn what_the_search_proves_alone_is_true() {
    assert!(true_proofs(Engine::new(), 50_000) > 30);
}

/// An engine falls back on such a table when it is refused memory.
#[test]
fn a_table_of_one_bucket_proves_nothing_false() {
    assert!(true_proofs(Engine::with_hash_kib(0).unwrap(), 10_000) > 10);
}

fn true_proofs(mut engine: Engine, nodes: u64) -> usize {
    let mut proofs = 0;
    for position in two_against_one() {
        let score = engine.search(&Request::new(position).nodes(nodes)).unwrap().score();
        match (score, THREE.value(position).unwrap().unwrap()) {
            (Score::Estimate(_), _) => continue,
            (Score::Win(claimed), Value::Win(exact))
            | (Score::Loss(claimed), Value::Loss(exact)) => {
                assert!(claimed >= exact, "{position}: {claimed} for {exact}");
            }
            (score, exact) => panic!("{position}: {score} for {exact:?}"),
        }
        proofs += 1;
    }
    proofs
}

#[test]
fn covered_endings_are_won_by_the_shortest_way_and_draws_are_held() {
    let mut engine = perfect_engine();
    for start in two_against_one().step_by(5) {
        let (exact, mut game) = (THREE.value(start).unwrap().unwrap(), Game::new(start));
        while game.outcome().is_none() {
            game.play(engine.search(&Request::from(&game).depth(3)).unwrap().best_move()).unwrap();
        }
        let decided = game.outcome().unwrap().winner().map(|_| game.moves().len() as u32);
        assert_eq!(decided, exact.plies(), "{start}");
    }
}

#[test]
fn an_exchange_into_a_won_ending_is_a_known_win() {
    let start = position("B:WK18,K32:BK1,K14");
    let report = perfect_engine().search(&Request::new(start).depth(3)).unwrap();
    assert_eq!(report.score(), Score::KnownWin);
}

#[test]
fn with_the_count_running_out_a_man_moves_to_keep_the_win() {
    let start = position("B:WK32:B1,K23");
    let earlier = std::iter::repeat_n(position("W:WK28:B1,K18"), 79);
    let report = perfect_engine().search(&Request::new(start).history(earlier).depth(6)).unwrap();
    assert_eq!(report.best_move().from().number(), 1);
    assert_eq!(THREE.verdict(start.after(report.best_move())).unwrap(), Some(Verdict::Loss));
}

#[test]
fn a_win_that_the_count_forbids_is_not_claimed() {
    let earlier = std::iter::repeat_n(position("W:WK28:BK3,K4"), 76);
    let request = Request::new(position("B:WK32:BK1,K2")).history(earlier).depth(8);
    assert_eq!(perfect_engine().search(&request).unwrap().score(), Score::Estimate(0));
}
