//! The traits of every public type. These tests fail by not compiling.

use crownhead::batch::{Batch, BatchError};
use crownhead::endgames::{
    Build, DatabaseError, DatabaseErrorKind, Databases, Longest, Material, Progress, Stats, Value,
    Verdict, Verify,
};
use crownhead::eval::{Weights, WeightsError, WeightsErrorKind};
use crownhead::pdn::{
    BadGame, Cause, GameResult, Item, LineError, ReadError, Reader, Record, TagError,
};
use crownhead::perft::{Count, Counter, Perft, PerftError};
use crownhead::playout::{Playout, PlayoutError, Playouts, Totals};
use crownhead::search::{Engine, Report, Request, Score, SearchError};
use crownhead::*;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{error::Error, fs::File, hash::Hash, str::FromStr};

/// Demands some traits of each type, beside those that all have.
macro_rules! demand {
    ([$($traits:tt)*] $($type:ty),+) => {{
        fn has<T: Send + Sync + Unpin + Debug + 'static + $($traits)*>() {}
        $(has::<$type>();)+
    }};
}

#[test]
fn small_values_are_copied_compared_and_hashed() {
    demand!([Copy + Ord + Hash + RefUnwindSafe]
        Square, SquareSet, Direction, Color, PieceKind, Piece, Board, Position, Move, Ballot, Score, Verdict,
        Value);
    demand!([Copy + Eq + Hash + RefUnwindSafe]
        Hop, Notation, Selection, Outcome, DrawPolicy, Backend, Playout, GameResult, Material, Stats,
        Longest, Progress, endgames::Estimate, DatabaseErrorKind, WeightsErrorKind);
    demand!([Copy + IntoIterator<Item = Move>] MoveList);
    demand!([Copy + Eq + Display] Routes);
}

#[test]
fn larger_values_and_options_are_cloned() {
    demand!([Clone + Eq + Hash + UnwindSafe + RefUnwindSafe]
        Game, Record, pdn::Line, Item, Count, Totals, Report, search::Line, endgames::Part);
    demand!([Clone + UnwindSafe + RefUnwindSafe] Control, Weights, Batch, Perft, Playouts, Build, Verify);
    demand!([Clone] Request);
    demand!([Clone + ExactSizeIterator] Moves, Squares);
}

#[test]
fn no_feature_takes_a_trait_away() {
    demand!([UnwindSafe + RefUnwindSafe] Engine, SearchError, Databases, Counter);
}

#[test]
#[cfg(all(feature = "levels", feature = "review", feature = "svg"))]
fn levels_reviews_and_pictures_are_like_the_rest() {
    demand!([Copy + Ord + Hash + Display] levels::Level, review::Mark);
    demand!([Clone + Eq + Hash] review::Review, review::Judgement);
    demand!([Clone + Display] svg::Diagram, svg::Graph, levels::LevelError);
    demand!([] levels::Opponent, review::Reviewer);
}

#[test]
#[cfg(feature = "solver")]
fn the_solver_and_its_proofs_are_like_the_rest() {
    demand!([Clone + Eq + Display + FromStr<Err: Error>] proof::Proof);
    demand!([Clone + Eq] solver::Solution);
    demand!([Default] solver::Solver);
    demand!([Error] solver::SolveError, proof::ProofError);
}

#[test]
#[cfg(feature = "book")]
fn books_are_like_the_rest() {
    demand!([Clone + Default] book::Book, book::Growth);
    demand!([Display] book::BookError);
}

#[test]
fn a_reader_can_go_to_another_thread() {
    demand!([Iterator] Reader<File>);
}

#[test]
fn values_have_defaults_and_texts() {
    demand!([Default]
        SquareSet, Board, Position, Game, DrawPolicy, Backend, Control, Playouts, Weights, Engine,
        GameResult, Databases);
    demand!([Display + FromStr<Err: Error>] Square, Position, Move, Notation, Backend, Record);
    demand!([Display]
        SquareSet, Color, Board, Outcome, Ballot, Score, Verdict, Value, Material, GameResult,
        pdn::Line);
}

#[test]
fn errors_are_errors() {
    demand!([Error + Copy + Eq]
        SquareError, SetupError, FenError, IllegalMove, NotationError, MoveError, PlayError,
        BackendError, BatchError, HashSizeError, LineError, TagError);
    demand!([Error + Clone + Eq] ThreadError, PerftError, PlayoutError, BadGame, Cause);
    demand!([Error + Clone] SearchError, DatabaseError);
    demand!([Error] ReadError, WeightsError);
}
