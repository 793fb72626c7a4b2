//! The move list, against the reference table and the mailbox generator.

use crate::arbitrary::{config, positions};
use crate::mailbox::{self, Play};
use crate::{position, rows};
use crownhead::{Board, Color, IllegalMove, Move, MoveList, Piece, Position, Square, SquareSet};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};

fn plays(position: Position) -> Vec<Play> {
    let play = |mv: Move| Play {
        path: mv.path().map(u8::from).collect(),
        captured: mv.captured().iter().map(u8::from).collect(),
        after: position.after(mv),
    };
    let mut plays: Vec<_> = position.legal_moves().iter().map(play).collect();
    plays.sort_by(|a, b| a.path.cmp(&b.path));
    plays
}

fn path(squares: &[u8]) -> Option<Move> {
    Move::from_path(squares.iter().map(|&number| Square::new(number).unwrap()))
}

#[test]
fn positions_that_other_programs_got_wrong() {
    for row in rows(include_str!("../data/legal-moves.tsv")) {
        let found: BTreeSet<_> =
            position(row[0]).legal_moves().iter().map(|mv| mv.to_string()).collect();
        assert_eq!(found, row[1].split_whitespace().map(String::from).collect(), "{}", row[2]);
    }
}

/// Every entry of the generated tables is used by one of these positions.
#[test]
fn every_piece_on_every_square_beside_every_opponent() {
    let pieces = Color::ALL.into_iter().flat_map(|color| [Piece::man(color), Piece::king(color)]);
    for (piece, from) in pieces.flat_map(|piece| Square::all().map(move |from| (piece, from))) {
        for prey in Square::all().filter(|&prey| prey != from) {
            let mut board = Board::EMPTY;
            board.set(from, Some(piece));
            board.set(prey, Some(Piece::king(!piece.color)));
            if let Ok(position) = Position::new(board, piece.color) {
                assert_eq!(plays(position), mailbox::plays(position), "{position}");
            }
        }
    }
}

#[test]
fn the_longest_lists_and_the_longest_capture() {
    let steps = position("B:WK3,K12:BK2,K9,K10,K11,K17,K18,K19,K20,K25,K26,K27,K28");
    let routes = position("B:WK6,K7,K8,K14,K15,K16,K22,K23,K24:BK1,K2,K3,K4");
    assert_eq!((steps.legal_moves().len(), routes.legal_moves().len()), (42, 34));
    let mut buffer = [steps; MoveList::MAX_LEN];
    assert_eq!([steps, routes].map(|position| position.successors(&mut buffer)), [42, 34]);
    assert_eq!(plays(routes), mailbox::plays(routes));
    let grid = position("B:WK6,K7,K8,K14,K15,K16,K22,K23,K24:BK4");
    let longest = grid.legal_moves().iter().max_by_key(|mv| mv.captured().len()).unwrap();
    assert_eq!(longest.captured().len(), 9);
    assert_eq!(Move::from_bits(longest.to_bits()), Some(longest));
}

#[test]
fn a_refusal_names_its_cause() {
    let square = |number| Square::new(number).unwrap();
    let refusal =
        |fen, squares: &[u8]| position(fen).try_after(path(squares).unwrap()).unwrap_err();
    assert_eq!(refusal("B:W30:B10", &[9, 13]), IllegalMove::EmptySquare(square(9)));
    assert_eq!(refusal("B:W30:B10", &[30, 26]), IllegalMove::OpponentsPiece(square(30)));
    assert_eq!(refusal("B:W30:B10", &[10, 6]), IllegalMove::ManMovesBackwards(square(10)));
    assert_eq!(refusal("B:W30:B10,14", &[10, 14]), IllegalMove::OccupiedSquare(square(14)));
    assert_eq!(refusal("B:W30:B10", &[10, 17]), IllegalMove::NothingToCapture(square(14)));
    assert_eq!(refusal("B:W26,27:B22", &[22, 31, 24]), IllegalMove::StopsWhenCrowned(square(31)));
    assert!(matches!(refusal("B:W14:B10", &[10, 15]), IllegalMove::CaptureCompulsory(_)));
    assert!(matches!(refusal("B:W11,19:B7", &[7, 16]), IllegalMove::UnfinishedCapture(_)));
}

#[test]
fn paths_that_no_piece_could_take_are_no_moves() {
    for squares in
        [&[][..], &[10], &[10, 10], &[10, 11], &[10, 14, 17], &[10, 17, 21], &[10, 17, 10]]
    {
        assert_eq!(path(squares), None, "{squares:?}");
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn the_list_is_the_mailbox_generators(position in positions()) {
        prop_assert_eq!(plays(position), mailbox::plays(position));
    }

    #[test]
    fn counting_indexing_and_masks_agree_with_listing(position in positions()) {
        let list = position.legal_moves();
        let moves: Vec<_> = list.iter().collect();
        prop_assert_eq!((list.len(), list.is_empty()), (moves.len(), moves.is_empty()));
        for index in 0..=moves.len() {
            prop_assert_eq!(list.get(index), moves.get(index).copied());
        }
        let origins: SquareSet = moves.iter().map(|mv| mv.from()).collect();
        if moves.iter().any(|mv| mv.is_capture()) {
            prop_assert_eq!(position.jumpers(), origins);
        } else {
            prop_assert!(position.jumpers().is_empty());
            prop_assert_eq!((position.movers(), position.step_count()), (origins, moves.len()));
        }
    }

    #[test]
    fn successors_are_the_positions_after_the_moves(position in positions()) {
        let mut buffer = [position; MoveList::MAX_LEN];
        let children: Vec<_> = position.legal_moves().iter().map(|mv| position.after(mv)).collect();
        let moves = position.successors(&mut buffer);
        prop_assert_eq!(&buffer[..moves], children);
        for written in buffer {
            prop_assert_eq!(Position::new(written.board(), written.turn()), Ok(written));
        }
    }

    #[test]
    fn the_other_colour_has_exactly_the_mirrored_moves(position in positions()) {
        let flipped = position.flipped();
        prop_assert_eq!(flipped.flipped(), position);
        let mirrored: HashSet<_> = position.legal_moves().iter().map(Move::flipped).collect();
        prop_assert_eq!(flipped.legal_moves().iter().collect::<HashSet<_>>(), mirrored);
        for mv in position.legal_moves() {
            prop_assert!(mv.flipped().path().map(u8::from).eq(mv.path().map(|at| 33 - at.number())));
            prop_assert_eq!(flipped.after(mv.flipped()), position.after(mv).flipped());
        }
    }

    #[test]
    fn a_foreign_move_leaves_a_valid_position(position in positions(), other in positions()) {
        for mv in other.legal_moves().iter().chain(position.legal_moves()) {
            let after = position.after(mv);
            let (black, white, kings) = after.board().to_bits();
            prop_assert_eq!(Position::from_bits(black, white, kings, after.turn()), Ok(after));
            prop_assert_eq!(position.try_after(mv).ok(), position.legal_moves().contains(mv).then_some(after));
        }
    }

    #[test]
    fn a_move_survives_its_integer_and_its_path(position in positions()) {
        for mv in position.legal_moves() {
            prop_assert_eq!(Move::from_bits(mv.to_bits()), Some(mv));
            prop_assert_eq!(Move::from_path(mv.path()), Some(mv));
        }
    }

    #[test]
    fn any_integer_is_one_move_or_none(bits: u32, shift in 0..28) {
        let bits = bits >> shift;
        prop_assert!(Move::from_bits(bits).is_none_or(|mv| mv.to_bits() == bits));
    }
}
