//! Proofs as text and as PDN.

use super::*;
use crownhead::pdn::{GameResult, Item, Reader};
use crownhead::{Color, DrawPolicy, endgames::Verdict, proof::ProofError};

const FORMAT_1: &str = "crownhead proof 1
position B:WK29:BK18
result win
databases 0
B:WK29:BK18 18-22 2
B:WK25:BK22 22x29 1
end 2
";

#[test]
fn format_1_is_read_and_written() {
    let proof: Proof = FORMAT_1.parse().unwrap();
    proof.check(&Databases::default()).unwrap();
    assert_eq!((proof.verdict(), proof.to_string()), (Some(Verdict::Win), FORMAT_1.into()));
    let from_windows =
        format!("\u{feff}{}", FORMAT_1.replace('\n', " \r\n\r\n").replace(' ', " \t"));
    assert_eq!(from_windows.parse::<Proof>().unwrap(), proof);
}

#[test]
fn a_proof_that_is_cut_off_anywhere_is_refused() {
    for len in 0..FORMAT_1.trim_end().len() {
        assert!(FORMAT_1[..len].parse::<Proof>().is_err(), "{len}");
    }
    assert!(matches!(FORMAT_1[..FORMAT_1.len() - 14].parse::<Proof>(), Err(ProofError::CutOff)));
}

#[test]
fn a_fault_in_the_text_is_named() {
    let long = "9".repeat(5000);
    for (right, wrong, complaint) in [
        ("crownhead proof", "[Event", "this is not a Crownhead proof"),
        ("proof 1", "proof 2", "the proof is in format 2, which is newer"),
        ("result win", "result won", "line 3: `won` is no result"),
        ("databases 0\n", "", "line 4: `databases` and its value are due"),
        ("18-22", "18-33", "line 5: `18-33`"),
        (" 22x29 1", "", "line 6: a position, a move"),
        ("B:WK25:BK22", "B:WK29:BK18", "line 6: the position has a move already"),
        ("B:WK25:BK22 22x29 1\n", "", "line 6: it counts 2 positions, and there are 1"),
        ("end 2", "end 2\nend 2", "line 8: there is text after the end"),
        ("22x29", &long, "line 6: the line is too long"),
    ] {
        let error = FORMAT_1.replace(right, wrong).parse::<Proof>().unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}");
    }
}

#[test]
fn main_lines_are_games_that_follow_the_proof() {
    let small = FORMAT_1.parse::<Proof>().unwrap().to_pdn();
    assert_eq!(small[0].main_line().to_string(), "1. 18-22 29-25 2. 22x29 {White cannot move.}");

    let games = [WIN.to_pdn(), DRAW.to_pdn()].concat();
    let text: String = games.iter().map(|game| format!("{game}\n")).collect();
    assert_eq!(Reader::new(text.as_bytes()).map(Result::unwrap).collect::<Vec<_>>(), games);
    let claims = [
        (&*WIN, Color::White, GameResult::Win(Color::White)),
        (&DRAW, Color::Black, GameResult::Draw),
        (&DRAW, Color::White, GameResult::Draw),
    ];
    assert_eq!(games.len(), claims.len());
    for (game, (proof, side, result)) in games.iter().zip(claims) {
        assert_eq!(game.result(), result);
        let by_the_moves = game.main_line().to_game().with_draw_policy(DrawPolicy::Automatic);
        assert_eq!(game.to_game().outcome(), by_the_moves.outcome(), "nobody resigned or agreed");
        let mut other_tries = 0;
        for (position, mv) in game.main_line().moves() {
            if position.turn() == side {
                assert_eq!(proof.move_at(position), Some(mv));
            } else {
                other_tries += position.legal_moves().len() - 1;
            }
        }
        let variations =
            game.main_line().items().iter().filter(|item| matches!(item, Item::Variation(_)));
        assert!(other_tries > 0 && variations.count() == other_tries);
    }
}
