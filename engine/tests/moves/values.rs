//! The forms that users store, which must never change.

use crate::position;
use crownhead::{Board, Color, Move, Piece, Position, SetupError, Square, SquareSet};

#[test]
fn keys_are_stable() {
    assert_eq!(Position::start().key(), 4_639_097_489_995_820_833);
    assert_eq!(position("W:WK19,K23,30:B12,K28").key(), 911_372_344_495_929_108);
}

#[test]
fn the_integers_of_moves_are_stable() {
    let only = |fen| position(fen).legal_moves().get(0).unwrap().to_bits();
    assert_eq!(only("B:W30:B5"), 4, "5-9 goes forward to Black's left");
    assert_eq!(only("W:W28:B1"), 27 | 3 << 9, "28-24 goes back to Black's right");
    assert_eq!(only("B:W11,19,27:B7"), 6 | 3 << 5 | 1 << 11, "7x16x23x32 goes left, right, left");
}

#[test]
fn integers_sets_and_order_go_by_square_number() {
    assert!(Square::all().map(u8::from).eq(1..=32));
    assert!(Square::all().is_sorted());
    assert!(SquareSet::ALL.iter().eq(Square::all()));
    for square in Square::all() {
        assert_eq!(SquareSet::from(square).to_bits(), 1 << (square.number() - 1));
        assert_eq!(SquareSet::from_bits(1 << (square.number() - 1)), square.into());
        assert_eq!(Square::at(square.row(), square.column()), Some(square));
    }
    assert_eq!(position("W:W32,K2:B1").board().to_bits(), (1, 1 << 31 | 2, 2));
}

#[test]
fn three_integers_are_checked() {
    let first = Square::new(1).unwrap();
    assert_eq!(Board::from_bits(1, 1, 0), Err(SetupError::SquareTakenTwice(first)));
    assert_eq!(Board::from_bits(2, 4, 1), Err(SetupError::KingWithoutPiece(first)));
    assert_eq!(
        Position::from_bits(0, 1, 0, Color::Black),
        Err(SetupError::ManOnCrowningRow(first))
    );
    assert_eq!(
        Position::from_bits(0x1fff, 0, 0, Color::Black),
        Err(SetupError::TooManyPieces(Color::Black))
    );
}

#[test]
fn boards_sets_and_moves_are_ordered_by_square_number() {
    assert!(Square::all().map(SquareSet::from).is_sorted());
    assert!(SquareSet::ALL.iter().rev().eq(Square::all().rev()));
    let lone_king = |square| Board::from_iter([(square, Piece::king(Color::White))]);
    assert!(Square::all().map(lone_king).is_sorted());
    assert!(["B:W30:B1", "W:W30:B1", "B:W31:B1", "B:W30:B2"].map(position).is_sorted());
    let moves = ["9-13", "9-14", "9x18", "9x18x25", "10-14"].map(|text| text.parse::<Move>());
    assert!(moves.map(Result::unwrap).is_sorted());
}

#[test]
fn the_longest_texts_are_written_whole() {
    let all: Vec<_> = Square::all().map(|square| square.to_string()).collect();
    assert_eq!(SquareSet::ALL.to_string(), all.join(" "));
    assert_eq!(format!("[{:>3}]", SquareSet::EMPTY), "[   ]");
    let kings = position("B:WK21-32:BK9-20");
    assert_eq!(position(&kings.to_string()), kings);
}
