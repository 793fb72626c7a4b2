//! FEN as people write it, and as they get it wrong.

use crate::arbitrary::{config, positions};
use crate::position;
use crownhead::Position;
use proptest::prelude::*;

#[test]
fn every_usual_spelling_is_the_same_position() {
    for fen in [
        "B:W21,22,K30:B1,2,K9",
        "B:B1,2,K9:W21,22,K30",
        "B:WK30,22,21:BK9,2,1.",
        "B:W21-22,K30-K30:B1–2,K9",
        "r:w21,22,k30:r01,02,k09",
        " B : W 21, 22, K 30 : B 1, 2, K 9 . \r\n",
        "B:W21,22,K30,:B1,2,K9,",
        "B:W21,22,30K:B1,2,9k",
        "B:W21,22,30-30K:B1,2,9K-9K.",
        "\"B:W21,22,K30:B1,2,K9\"",
        "\u{feff}“B:W21,22,K30:B1,2,K9.”",
        "'B:W21,22,K30:B1,2,K9'",
        "[FEN \"B:W21,22,K30:B1,2,K9.\"]",
        "[ fen  \"B:W21,22,K30:B1,2,K9\" ]",
    ] {
        assert_eq!(position(fen).to_string(), "B:W21,22,K30:B1,2,K9", "{fen}");
    }
    assert_eq!(position("B:W21-32:B1-12"), Position::start());
    assert_eq!(position("W:B:WK1-3").to_string(), "W:WK1,K2,K3:B");
}

#[test]
fn a_fen_may_be_wrapped_anywhere() {
    let fen = "B:W21-23,K30:B1,2,14K";
    for line_end in ["\n", "\r\n", "\r"] {
        for place in 0..=fen.len() {
            let wrapped = format!("{}{line_end}{}", &fen[..place], &fen[place..]);
            assert_eq!(position(&wrapped).to_string(), "B:W21,22,23,K30:B1,2,K14", "{wrapped}");
        }
    }
}

#[test]
fn an_error_names_the_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("[FEN \"\"]", "empty"),
        ("B:W0:B1", "square 0 is out of range"),
        ("B:W21:B99999999999999999999", "far too large"),
        ("W:W31-50:B1-20", "10x10"),
        ("B:W21,21:B1", "square 21 is given twice"),
        ("B:W21:BK21", "square 21 is given twice"),
        ("B:W20-32:B1", "White has more than 12 pieces"),
        ("B:W21:B30", "square 30 stands on its crowning row"),
        ("B:W2:B9", "square 2 stands on its crowning row"),
        ("B:W21:B12-1", "12-1 runs backwards"),
        ("B:W21:W22", "White's pieces are listed twice"),
        ("B:W21", "Black's pieces"),
        ("B:W21 22:B1", "character 7"),
        ("B:W21 K22:B1", "character 7"),
        ("B:W21\n22:B1", "character 7"),
        ("B:W21:B1 2", "text after the position, at character 10"),
        ("B:W21:B1:H0:F1:G2", "text after the position"),
        ("B:W21:B1. 1. 1-5", "text after the position"),
        ("B:WK:B1", "a square's number"),
        ("?:W21:B1", "the side to move"),
        ("\"B:W21:B1", "closing quote"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "found 'n'"),
    ] {
        let message = fen.parse::<Position>().expect_err(fen).to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn the_longest_fen_is_written_whole_and_can_be_aligned() {
    let full = position("B:WK9-20:BK21-32");
    assert_eq!(position(&format!("{full:>120}")), full);
    assert_eq!(format!("{:<10}|", position("B:W30:B")), "B:W30:B   |");
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn what_is_written_reads_back(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn damaged_text_is_an_error_or_a_position(text in "[BWé]?:[WB][K0-9, –-]{0,9}:?[WB]?[K0-9,.\"-]{0,9}") {
        if let Ok(read) = text.parse::<Position>() {
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
    }
}
