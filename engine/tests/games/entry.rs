//! Typed and clicked moves.

use crate::{any_game, position};
use crownhead::{IllegalMove, Move, Position, Square, SquareSet};
use proptest::prelude::*;

const START: &str = "B:W21-32:B1-12";
const FORK: &str = "B:W14,15,22,23:B10,11";
const TRIPLE: &str = "B:W11,12,13,19,22,27,28,30:B2,3,6,7,10";
const CIRCLE: &str = "B:W14,15,22,23:BK10";
/// The king can take 14 at once, or after a circle that brings it back to 10.
const CIRCLE_AND_TAIL: &str = "B:W7,8,14,15,16:BK10";

fn read(fen: &str, text: &str) -> String {
    position(fen).parse_move(text).map_or_else(|error| error.to_string(), |mv| mv.to_string())
}

fn squares(numbers: &[u8]) -> Vec<Square> {
    numbers.iter().map(|&number| Square::new(number).unwrap()).collect()
}

#[test]
fn every_usual_spelling_is_read() {
    for text in ["9-13", "9 13", "09-13", "9x13", "9:13", " 9 - 13\n", "9–13", "9X13", "9×13"] {
        assert_eq!(read(START, text), "9-13", "{text}");
    }
    for text in ["7x32", "7-32", "7:32", "7 16 23 32", "7-16-23-32", "07x16x23x32", "7x23x32"] {
        assert_eq!(read(TRIPLE, text), "7x16x23x32", "{text}");
    }
}

#[test]
fn a_refusal_says_why() {
    for (fen, text, reason) in [
        (START, "13-17", "square 13 is empty"),
        (START, "13-30", "square 13 is empty"),
        (START, "22-18", "the piece on square 22 is the opponent's"),
        (START, "5-9", "square 9 is occupied"),
        (START, "9-18", "there is no opposing piece to capture on square 14"),
        (START, "9-20", "the piece on square 9 cannot go to square 20"),
        (START, "9-9", "the piece on square 9 cannot go to square 9"),
        (START, "9-13-17", "the piece on square 9 cannot go to square 17"),
        (START, "9-33", "there is no square 33: squares run from 1 to 32"),
        (START, "1 2 3 4 5 6 7 8 9 10 11", "a move has at most 10 squares"),
        ("B:W32:B14", "14-9", "men do not move backwards, and the piece on square 14 is a man"),
        ("B:W32:B14", "14-1", "men do not move backwards, and the piece on square 14 is a man"),
        ("B:W14,16,24:B1,9,12", "1-5", "a capture is compulsory: 9x18 or 12x19x28"),
        ("B:W14,16,24:B1,9,12", "1-20", "a capture is compulsory: 9x18 or 12x19x28"),
        (TRIPLE, "7x16", "the capture is unfinished: it goes on as 7x16x23x32"),
        (TRIPLE, "7x23", "the capture is unfinished: it goes on as 7x16x23x32"),
        (FORK, "11x18", "the capture is unfinished: it goes on as 11x18x25 or 11x18x27"),
        (FORK, "10x26", "the move is ambiguous: it may be 10x17x26 or 10x19x26"),
        ("B:W26,27:B22", "22x31x24", "a man stops where it is crowned, on square 31"),
    ] {
        assert_eq!(read(fen, text), reason, "{text} in {fen}");
    }
    for text in ["", "11", "11-", "-15", "11--15", "11-15 and", "a3-b4", "11-99999999999"] {
        assert!(read(START, text).starts_with("a move is written with"), "{text}");
    }
}

#[test]
fn routes_that_take_the_same_pieces_are_not_ambiguous() {
    assert_eq!(read(CIRCLE, "10x10"), "10x17x26x19x10");
    assert_eq!(read(CIRCLE, "10x19x10"), "10x17x26x19x10");
    assert_eq!(read(CIRCLE, "10x19x26x17x10"), "10x19x26x17x10");
}

#[test]
fn a_full_path_wins_over_a_longer_route_with_its_ends() {
    assert_eq!(read(CIRCLE_AND_TAIL, "10x17"), "10x17");
    assert_eq!(read(CIRCLE_AND_TAIL, "10x19x12x3x10x17"), "10x19x12x3x10x17");
}

#[test]
fn a_wrong_click_says_why() {
    for (fen, picked, reason) in [
        (START, &[1][..], "the piece on square 1 cannot move"),
        (START, &[16], "square 16 is empty"),
        (START, &[9, 15], "the piece on square 9 cannot go to square 15"),
        ("B:W18:B9,14", &[9], "a capture is compulsory: 14x23"),
        (FORK, &[10, 26], "the move is ambiguous: it may be 10x17x26 or 10x19x26"),
        (FORK, &[10, 17, 10], "a capture is compulsory: 10x17x26, 10x19x26, 11x18x25 or 11x18x27"),
    ] {
        assert_eq!(position(fen).select(&squares(picked)).unwrap_err().to_string(), reason);
    }
}

#[test]
fn landings_may_be_left_out_where_there_is_no_doubt() {
    for (fen, picked, mv) in [
        (TRIPLE, &[7, 32][..], "7x16x23x32"),
        (TRIPLE, &[7, 23, 32], "7x16x23x32"),
        (FORK, &[11, 27], "11x18x27"),
        (CIRCLE, &[10, 10], "10x17x26x19x10"),
        (CIRCLE, &[10, 19, 10], "10x19x26x17x10"),
        (CIRCLE_AND_TAIL, &[10, 17], "10x17"),
    ] {
        assert_eq!(
            position(fen).select(&squares(picked)).unwrap().completed_move(),
            mv.parse().ok()
        );
    }
}

#[test]
fn the_board_follows_a_capture_hop_by_hop() {
    let board = |picked| position("B:W11,19,K27:B7").select(&squares(picked)).unwrap().board();
    for (picked, fen) in [
        (&[][..], "B:W11,19,K27:B7"),
        (&[7], "B:W11,19,K27:B7"),
        (&[7, 16], "B:W19,K27:B16"),
        (&[7, 23], "B:WK27:B23"),
        (&[7, 16, 23, 32], "B:W:BK32"),
    ] {
        assert_eq!(board(picked), position(fen).board());
    }
}

/// Every move that can be clicked together from `picked` on.
fn clickable(position: Position, picked: &[Square]) -> Vec<Vec<Square>> {
    let selection = position.select(picked).unwrap();
    if let Some(mv) = selection.completed_move() {
        assert_eq!(selection.next_squares(), SquareSet::EMPTY);
        assert_eq!(selection.board(), position.after(mv).board());
        return vec![mv.path().collect()];
    }
    for other in !selection.next_squares() {
        let is_further_on = |mv: Move| {
            let path: Vec<_> = mv.path().collect();
            !picked.is_empty() && path.strip_prefix(picked).is_some_and(|on| on.contains(&other))
        };
        let is_taken = !matches!(
            position.select(&[picked, &[other]].concat()),
            Err(refusal) if !matches!(refusal, IllegalMove::Ambiguous(_))
        );
        assert_eq!(is_taken, position.legal_moves().iter().any(is_further_on));
    }
    let next = selection.next_squares().iter();
    next.flat_map(|square| clickable(position, &[picked, &[square]].concat())).collect()
}

proptest! {
    #[test]
    fn what_is_written_reads_back_and_is_short_unless_its_ends_are_shared(game in any_game()) {
        for &position in game.positions() {
            for mv in position.legal_moves() {
                let notation = position.notation(mv);
                prop_assert_eq!(position.parse_move(&notation.to_string()), Ok(mv));
                prop_assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
                let ends = position.legal_moves().iter().map(|mv| (mv.from(), mv.to()));
                let is_shared = ends.filter(|&ends| ends == (mv.from(), mv.to())).count() > 1;
                let length = if is_shared { mv.path().count() } else { 2 };
                prop_assert_eq!(notation.squares().len(), length);
            }
        }
    }

    #[test]
    fn clicks_reach_exactly_the_legal_moves(game in any_game()) {
        for &position in game.positions().iter().step_by(16) {
            let paths = position.legal_moves().iter().map(|mv| mv.path().collect());
            let mut legal: Vec<Vec<Square>> = paths.collect();
            legal.sort();
            prop_assert_eq!(clickable(position, &[]), legal);
        }
    }
}
