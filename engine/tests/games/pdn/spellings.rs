//! Ordinary files give the same games as clean ones.

use super::{only_game, read, summary};

const MOVES: &str = "1. 9-14 22-18 2. 5-9 24-19 3. 11-15 18x11 4. 8x24";

#[test]
fn moves_and_their_numbers() {
    for text in [
        "9-14 22-18 5-9 24-19 11-15 18x11 8x24",
        "1.9-14 22-18 2.5-9 24-19 3.11-15 18x11 4.8x24",
        "1.\n9-14 22-18 2.\n5-9 24-19 3. 11-15 18x11 4.\n8x24",
        "9-14, 22-18, 5-9,24-19; 11-15, 18-11, 8-24.",
        "01. 09–14 22—18 02. 05−09 24x19 03. 11-15 18:11 04. 8×15X24",
        "1. 9 - 14 22- 18 2. 5 -9 24-19 3. 11-15 18 x 11 4. 8x15 x24",
        "1 9-14 22-18 2 5-9 24-19 3 11-15 18x11 4 8x24",
        "1. 9-14 1... 22-18 2. 5-9 2. ... 24-19 3. 11-15 3… 18x11 4. 8x24",
        "1. 9-14 1. 22-18\u{a0}2. 5-9\t2. 24-19\n\n3. 11-15 18x11 4. 8x24 5.",
        "1. g3-f4 f6-e5 2. h2g3 b6-c5 3. c3-d4 e5xc3 4. b2:d4:b6",
        "1. b6-c5 c3-d4 2. a7-b6 g3-f4 3. f6-e5 d4xf6 4. g7xg3",
    ] {
        assert_eq!(summary(text), [format!("{MOVES} *")], "{text}");
    }
}

#[test]
fn results() {
    for (spellings, result) in [
        (&["1-0", "2-0", "1–0", "1 - 0"][..], "1-0"),
        (&["0-1", "0-2"], "0-1"),
        (&["1/2-1/2", "½-½", "½–½", "1/2 - 1/2", "1-1", "1/2"], "1/2-1/2"),
        (&["0-0"], "0-0"),
        (&["*", ""], "*"),
    ] {
        for spelling in spellings {
            let expected = [format!("{MOVES} {result}")];
            assert_eq!(summary(format!("{MOVES} {spelling}")), expected);
            assert_eq!(summary(format!("[Result \"*\"] {MOVES} {spelling} *")), expected);
            assert_eq!(summary(format!("[result \"{spelling}\"]\n{MOVES}")), expected);
        }
    }
    assert_eq!(summary("[Result \"1-0\"] 11-15 0-1"), ["1. 11-15 {0-1} 1-0"]);
    assert_eq!(summary("[FEN \"B:W6:B1\"] 1-10 1-0"), ["1. 1x10 1-0"]);
}

#[test]
fn a_game_ends_at_a_result_a_tag_or_a_first_move_number() {
    for text in [
        "1. 11-15 23-19 * 1. 9-13",
        "11-15 23-19 * 9-13",
        "1. 11-15 23-19*\n1. 9-13*",
        "1. 11-15 23-19 1. 9-13",
        "1. 11-15 23-19\n[Site \"\"]\n9-13",
        "[Site \"\"]11-15 23-19[Site \"\"]9-13",
        "Game 1\n1. 11-15 23-19\n\nGame 2\nAt home\n1. 9-13\n\nThe end",
        "Game 1\n11-15 23-19 *\nGame 2\n9-13 *\nThe end",
    ] {
        assert_eq!(summary(text), ["1. 11-15 23-19 *", "1. 9-13 *"], "{text}");
    }
    assert_eq!(summary("1. 11-15 1. 9-13* 10-14*"), ["1. 11-15 *", "1. 9-13 *", "1. 10-14 *"]);
    assert_eq!(summary("{Only a note} * 1. 2-0"), ["{Only a note} *", " 1-0"]);
}

#[test]
fn games_with_no_moves_end_where_a_tag_comes_again() {
    for text in [
        "[FEN \"B:W32:B1\"]\n[FEN \"B:W32:B2\"]",
        "[Event \"1\"]\n[FEN \"B:W32:B1\"]\n[Event \"2\"]\n[FEN \"B:W32:B2\"]",
        "[Site \"1\"]\n{A note}\n\n[Site \"2\"]\n\n[Round \"1\"]",
    ] {
        assert_eq!(read(text).iter().flatten().count(), 2, "{text}");
    }
    let twice = only_game("[Annotator \"A\"]\n[Annotator \"B\"]\n11-15");
    assert!(twice.tags().eq([("Annotator", "A"), ("Annotator", "B")]));
}

#[test]
fn prose_above_a_game_is_kept_apart() {
    for prose in [
        "Club games",
        "1841-1850: matches (mostly 11-15 openings)",
        "2024-01-05",
        "1. Introduction",
        "11-15 openings",
        "1-0 means that Black won",
        "=====",
        "*** Club games ***",
        "(c) 1999, see [notes] at a/b: c/d",
        "[Part one]",
        "The Old Fourteenth (11-15 23-19 8-11 22-17 4-8 17-13) comes first; 50% are draws",
        "A stray { brace",
    ] {
        for game in [format!("[Site \"\"]\n{MOVES}"), MOVES.into()] {
            let record = only_game(format!("{prose}\n% and a comment\n\n{game}"));
            assert!(record.preamble().eq([prose, "and a comment"]), "{prose}");
            assert_eq!(record.main_line().to_string(), MOVES);
        }
    }
    assert_eq!(summary(format!("Game 1: {MOVES}")), [format!("{MOVES} *")]);
}

#[test]
fn tags() {
    for (tag, name, value) in [
        (r#"[event "a"]"#, "Event", "a"),
        (r#"[ GAMETYPE  "21,B,8,8,N1,0" ]"#, "GameType", "21,B,8,8,N1,0"),
        (r#"[own_Tag2"a"]"#, "Own_Tag2", "a"),
        (r#"[Event "a \"b\"] \\ c"]"#, "Event", r#"a "b"] \ c"#),
        (r#"[Event "The "Big" [1] match"]"#, "Event", r#"The "Big" [1] match"#),
        (r#"[Site "C:\games\"]"#, "Site", r"C:\games\"),
        ("[Event “curled”]", "Event", "curled"),
        ("[Event\n\"two\nlines\"\n]", "Event", "two lines"),
        ("[Round 3]", "Round", "3"),
        ("[White \"\x1b[31m\u{9b}\"]", "White", "␛[31m�"),
        (r#"[fen "B:B1-12:W21-32."]"#, "FEN", &crownhead::Position::start().to_string()),
        (r#"[FEN ""]"#, "FEN", ""),
    ] {
        let record = only_game(format!("{tag}\n{MOVES}"));
        assert_eq!(record.tags().collect::<Vec<_>>(), [(name, value)]);
    }
}

#[test]
fn notes_stay_where_they_are() {
    for (text, written) in [
        ("11-15!? 23-19 (?) $14 $200", "1. 11-15!? 23-19(?) $14 $200"),
        ("11-15* 23-19!* 8-11", "1. 11-15 $7 23-19! $7 2. 8-11"),
        ("{ a }11-15{b % c}{}23-19 % d\n", "{a} 1. 11-15 {b % c} {} 1... 23-19 {d}"),
        ("11-15 {a\n[Event \"b\"]\n1. 9-13 1-0}", "1. 11-15 {a\n[Event \"b\"]\n1. 9-13 1-0}"),
        (
            "11-15(9-13(10-14{a})22-18)23-19",
            "1. 11-15 (1. 9-13 (1. 10-14 {a}) 1... 22-18) 1... 23-19",
        ),
        ("11-15 (22-18 15x22) 23-19", "1. 11-15 (1... 22-18 2. 15x22) 1... 23-19"),
        ("(1. 9-13) 11-15 (1. 10-14 0-1)", "(1. 9-13) 1. 11-15 (1. 10-14 {0-1})"),
        ("11-15 * {a}\n{b}\n", "1. 11-15 {a} {b}"),
        ("11-15 /FEN \"B:W32:B1\"/ 1. 1-5", "1. 11-15 /FEN \"B:W32:B1\"/ 1. 1-5"),
        ("11-15 (/W:W32:B1/ 32-28)", "1. 11-15 (/FEN \"W:W32:B1\"/ 1... 32-28)"),
        ("[FEN \"W:W32:B1\"] 1. 32-28 1-5 2. 28-24", "1... 32-28 2. 1-5 28-24"),
        ("[FEN \"?:W32:B1\"] 1. ... 32-28 1. 1-5", "1... 32-28 2. 1-5"),
    ] {
        assert_eq!(summary(text), [format!("{written} *")], "{text}");
    }
    assert_eq!(summary("11-15 1-0 {a}\n{b} 9-13"), ["1. 11-15 {a} 1-0", "{b} 1. 9-13 *"]);
}
