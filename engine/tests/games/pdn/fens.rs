//! A game's first position: with or without its tag, and on one line or two.

use super::{only_game, read, summary, warnings};

const FEN: &str = "B:W21,22,23,28,30:B3,5,9,11,12";
const MOVES: &str = "1. 11-15 22-18 2. 15x22";

/// Each game as its first position and its moves.
fn games(text: &str) -> Vec<String> {
    let lines = read(text).into_iter().map(|game| game.expect(text).main_line().clone());
    lines.map(|line| format!("{} {line}", line.start())).collect()
}

#[test]
fn a_fen_above_the_moves_needs_no_tag() {
    for above in [
        format!("{FEN}\n"),
        format!("{FEN} "),
        format!("{FEN}.\n\n"),
        format!("{FEN},\n"),
        format!("\u{feff}{FEN}\r\n"),
        format!("\"{FEN}\"\n"),
        format!("FEN {FEN}\n"),
        format!("FEN: \"{FEN}\"\n"),
        format!("Problem 1: {FEN} Black to play\n"),
        format!("No. 12 {FEN}\n"),
        format!("1. {FEN}\n"),
        format!("FEN:\u{a0}{}\n", FEN.replace(',', ",\u{a0}")),
        format!("A title\n{FEN}\nBlack to play and win\n"),
        format!("{FEN}\n[Event \"A\"]\n"),
        format!("[Event \"A\"]\n\n{FEN}\n\n"),
        format!("> {FEN}\n> "),
        format!("{}\n", FEN.replace(',', ", ").replace(':', ": ").to_lowercase()),
        format!("{}\n", FEN.replacen('B', "?", 1)),
    ] {
        for moves in [MOVES, "11-15 22-18 15x22"] {
            let text = format!("{above}{moves}");
            assert_eq!(games(&text), [format!("{FEN} {MOVES}")], "{text}");
            assert!(warnings(&text).concat().contains("is taken for the game's FEN"), "{text}");
        }
    }
    let record = only_game(format!("A title\nProblem 1: {FEN} Black to play\n{MOVES}"));
    assert!(record.preamble().eq(["A title", "Problem 1:", "Black to play"]));
}

#[test]
fn each_bare_fen_begins_a_game() {
    for between in ["\n", "\n\n", " 1-0\n", "\n\nThe next problem\n"] {
        let text = format!("{FEN}\n{MOVES}{between}W:W32:B1\n32-28");
        assert_eq!(games(&text), [&format!("{FEN} {MOVES}"), "W:W32:B1 1... 32-28"], "{text}");
    }
    assert_eq!(games("B:W32:B1\nW:W32:B2,\nB:W32:B3"), ["B:W32:B1 ", "W:W32:B2 ", "B:W32:B3 "]);
    assert_eq!(games("1. B:W32:B1\n1-5\n2. B:W32:B2"), ["B:W32:B1 1. 1-5", "B:W32:B2 "]);
    assert_eq!(games("B:W32:B1\n1-5\nB:W32:B2\n2-6"), ["B:W32:B1 1. 1-5", "B:W32:B2 1. 2-6"]);
}

#[test]
fn a_bad_bare_fen_makes_a_bad_game() {
    for (fen, cause) in [
        ("B:W1:B11", "crowning row"),
        ("B:W2l,22:B11", "found 'l'"),
        ("B:W22:B11 12", "after the position"),
    ] {
        let [error] = summary(format!("A title\n{fen}\n{MOVES}")).try_into().unwrap();
        assert!(error.starts_with("game 1, line 2, column 1: bad FEN") && error.contains(cause));
    }
}

#[test]
fn a_fen_that_is_not_the_start_is_kept_as_prose_with_a_warning() {
    for (prose, tag) in [
        ("B:W32:B1", format!("[FEN \"{FEN}\"]")),
        ("B:W32:B1", "\n[Event \"A\"]".into()),
        ("See B:W32:B1 too", String::new()),
        ("Final position: B:W32:B1", String::new()),
    ] {
        let text = format!("{prose}\n{tag}\n{MOVES}");
        let record = only_game(&text);
        assert!(record.preamble().eq([prose]));
        assert_eq!(record.main_line(), only_game(format!("{tag}{MOVES}")).main_line());
        assert!(warnings(&text)[0].contains("is taken for prose"), "{text}");
    }
}

#[test]
fn a_fen_may_be_wrapped() {
    for place in 1..FEN.len() {
        let wrapped = format!("{}\n{}", &FEN[..place], &FEN[place..]);
        let mut texts = vec![format!("[FEN \"{wrapped}\"]\n{MOVES}")];
        // A bare FEN is known by how its first line begins.
        if place >= "B:W2".len() {
            texts.push(format!("{wrapped}\n{MOVES}"));
        }
        for text in texts {
            let quoted = format!("> {}", text.replace('\n', "\r\n> "));
            assert_eq!(games(&text), [format!("{FEN} {MOVES}")], "{text}");
            assert_eq!(games(&quoted), games(&text), "{quoted}");
        }
    }
    assert_eq!(only_game("[FEN \"?:W3\n2:B14K\"]").tag("FEN"), Some("?:W32:B14K"));
}
