//! Building, probing and verifying endgame databases.

#![cfg(feature = "endgames")]

mod building;
mod faults;
mod playing;
mod storage;
mod values;
mod without_distances;

use crownhead::endgames::{Build, Databases};
use crownhead::{Board, Color, Piece, Position, Square};
use std::sync::{Arc, LazyLock};
use std::{collections::BTreeMap, fs};
use tempfile::TempDir;

const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";

static FOUR_PIECES: LazyLock<Arc<Databases>> =
    LazyLock::new(|| Arc::new(Build::new(4).in_memory().unwrap()));

static VERDICTS_ALONE: LazyLock<Arc<Databases>> =
    LazyLock::new(|| Arc::new(Build::new(4).distances(0).in_memory().unwrap()));

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn built(pieces: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    Build::new(pieces).in_folder(&folder).unwrap();
    folder
}

/// Every file of a folder, by name.
fn contents(folder: &TempDir) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|e| (e.file_name().into_string().unwrap(), fs::read(e.path()).unwrap())).collect()
}

/// Every position with these pieces and Black to move, in some order and perhaps more than once.
fn placements(pieces: &[Piece]) -> impl Iterator<Item = Position> {
    (0..32usize.pow(pieces.len() as u32)).filter_map(|number| placement(pieces, number))
}

/// The position, if there is one, whose pieces' squares are a number's digits in base 32.
fn placement(pieces: &[Piece], number: usize) -> Option<Position> {
    let mut board = Board::EMPTY;
    for (place, &piece) in pieces.iter().enumerate() {
        board.set(Square::new((number >> (5 * place)) as u8 % 32 + 1)?, Some(piece));
    }
    Position::new(board, Color::Black).ok().filter(|_| board.occupied().len() == pieces.len())
}
