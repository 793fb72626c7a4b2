//! Files that need a guess: what is made of them, and that the guess is said.

use super::{only_game, read, summary, warnings};
use std::{fs, path::Path};

const MOVES: &str = "9-14 24-20 10-15 22-18 15x22 25x9";
const NUMBERED: &str = "1. 9-14 24-20 2. 10-15 22-18 3. 15x22 25x9";
const FORK: &str = "[FEN \"B:W14,15,22,23,32:B1,10\"] ";

#[track_caller]
fn assert_warns(text: &str, words: &str) {
    let warnings = warnings(text);
    assert!(warnings.iter().any(|warning| warning.contains(words)), "{text}: {warnings:?}");
}

#[test]
fn files_as_people_write_them() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/misread");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 18);
    for line in table.lines().skip(1) {
        let [name, game, plies, end, result, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let file = fs::read(folder.join(name)).unwrap();
        let games = read(&file);
        assert_eq!(games.len(), table.matches(&format!("\n{name}\t")).count(), "{name}");
        let record = games[game.parse::<usize>().unwrap() - 1].as_ref().unwrap();
        assert_eq!(record.main_line().moves().count().to_string(), plies, "{name}");
        assert_eq!(record.main_line().end().to_string(), end, "{name}");
        assert!(result.is_empty() || record.result().to_string() == result, "{name}");
        assert!(!warnings(&file).is_empty(), "{name}");
    }
}

#[test]
fn a_clean_file_has_no_warning() {
    let game =
        format!("[Event \"A\"]\n[GameType \"21,B,8,8,N1,0\"]\n[Result \"½-½\"]\n\n{NUMBERED}");
    assert_eq!(
        warnings(format!("Club games, 1999\n\n{game} {{a}} (3... 26x17) ½-½\n\n{game} *\n")),
        [""; 0]
    );
}

#[test]
fn captures_hop_by_hop() {
    for (text, written) in [
        ("7x16 16x23 23x32", "1. 7x32"),
        ("1. 7-16, 2. 16-23-32", "1. 7x32"),
        ("7x16 {0:59} 16x23 23x32", "1. 7x32 {0:59}"),
        ("7x32 (7x16 16x32)", "1. 7x32 (1. 7x32)"),
    ] {
        let text = format!("[FEN \"B:W11,19,27:B7\"] {text}");
        assert_eq!(summary(&text), [format!("{written} *")]);
        assert_warns(&text, "joined to the capture before it");
    }
    // The first hop alone would name a longer route.
    let circle = "[FEN \"B:W14,15,22,23:BK10\"] 10x19 19x26 26x17 17x10";
    assert_eq!(summary(circle), ["1. 10x19x26x17x10 *"]);
    assert!(
        summary("[FEN \"B:W11,19,27:B7\"] 7x16 16x23")[0].contains("the capture is unfinished")
    );
}

#[test]
fn words_in_round_brackets() {
    for note in [
        "(a)",
        "(B)",
        "(1)",
        "(-12)",
        "(Var. 2)",
        "(9-13 is better)",
        "(or 9-13)",
        "(1-0 in 1985)",
        "(see (b), 50 %)",
        "(a\nb)",
    ] {
        let text = format!("1. 11-15 {note} 23-19");
        assert_eq!(summary(&text), [format!("1. 11-15 {{{note}}} 1... 23-19 *")]);
        assert_warns(&text, "becomes a comment");
    }
    assert_eq!(
        summary("1. 11-15 (9-13 (weak) 22-18)"),
        ["1. 11-15 (1. 9-13 {(weak)} 1... 22-18) *"]
    );
    assert_eq!(
        summary("Game 1: 9-14 (a) 24-20 10-15 1-0"),
        ["1. 9-14 {(a)} 1... 24-20 2. 10-15 1-0"]
    );
    let games = summary("1. 11-15 (never closed\n[Event \"B\"] 1. 9-13 (a) *");
    assert!(games[0].contains("unexpected text 'never'") && games[1] == "1. 9-13 {(a)} *");
}

#[test]
fn results_in_words() {
    for (spellings, result) in [
        (&["drawn.", "Draw", "etc. Drawn", "- drawn by repetition", "(drawn)"][..], "1/2-1/2"),
        (&["RW.", "B.W.", "Red wins", "and Black wins.", "B. wins", "White resigns"], "1-0"),
        (&["WW", "White wins on time", "Won by White", "Black resigned."], "0-1"),
        (&["resigns", "Smith wins", "Adjourned"], "*"),
    ] {
        for words in spellings {
            let game = format!("{NUMBERED} {{{words}}} {result}");
            for between in [" ", "\n"] {
                let text = format!("Game 1: {MOVES}{between}{words}\nGame 2: {MOVES} {words}");
                assert_eq!(summary(&text), [&*game; 2], "{text}");
            }
            let said = if result == "*" { "names no colour" } else { "is taken for the result" };
            assert_warns(&format!("{MOVES} {words}"), said);
        }
    }
    for words in
        ["White wins a piece", "is not drawn", "Black to win", "draws 6x13", "x", "6-l3 1-0"]
    {
        assert!(summary(format!("{NUMBERED} {words}"))[0].contains("unexpected text"), "{words}");
    }
}

#[test]
fn a_result_in_words_may_have_notes_around_it() {
    for (words, result) in [
        (" to a draw.", "1/2-1/2"),
        (" and the game ended in a draw", "1/2-1/2"),
        (" to a Black win", "1-0"),
        (" RW (4-8 follows).", "1-0"),
        (" drawn (a) (see game 2)", "1/2-1/2"),
        ("---D. White Wins.", "0-1"),
        ("—B. Drawn", "1/2-1/2"),
        (" Black Wins---B.", "1-0"),
        (" - B. wins", "1-0"),
        ("\u{a0}White\u{a0}wins\t(a)", "0-1"),
        (" Drawn. Played at the club.", "1/2-1/2"),
        (" A long fight. White wins.", "0-1"),
        (" J. White wins", "*"),
    ] {
        let text = format!("{NUMBERED}{words}\n{MOVES}{words}");
        let game = format!("{NUMBERED} {{{}}} {result}", words.trim_start());
        assert_eq!(summary(&text), [&*game; 2], "{text}");
    }
}

#[test]
fn a_sentence_after_a_move_is_a_comment() {
    for (words, comment) in [
        (". Played at the club", "Played at the club"),
        (". Played in 1985, in Glasgow (Scotland).", "Played in 1985, in Glasgow (Scotland)."),
        (".\nPlayed at the\nlibrary club.", "Played at the\nlibrary club."),
        ("\nWhat a game!", "What a game!"),
        (".\u{a0}Well\u{a0}played", "Well\u{a0}played"),
    ] {
        let game = format!("{NUMBERED} {{{comment}}} *");
        let text = format!("{MOVES}{words}\n\n{NUMBERED}{words}\n[Event \"C\"] {MOVES}{words}");
        assert_eq!(summary(&text), [&*game; 3], "{text}");
        assert_warns(&text, "becomes a comment");
    }
    assert_eq!(
        summary("1. 11-15. A fine start.\n23-19"),
        ["1. 11-15 {A fine start.} 1... 23-19 *"]
    );
    assert_eq!(summary("1. 11-15. White won in 1985."), ["1. 11-15 {White won in 1985.} 0-1"]);
    // A move in the sentence may or may not have been played.
    for words in [". Better is 6x13.", ". Better is\n6x13.", ". G6x13", ". oops", "\nOops"] {
        assert!(summary(format!("{NUMBERED}{words}"))[0].contains("unexpected text"), "{words}");
    }
}

#[test]
fn words_after_a_semicolon_are_a_comment_to_the_end_of_the_line() {
    for comment in
        ["a quiet start", "better is 9-13 (1985", "9-13 is better", "9-13! 22-18 is level"]
    {
        for before in [" ; ", " ;", "\n; "] {
            let text = format!("1. 11-15{before}{comment}\n23-19 *");
            assert_eq!(summary(&text), [format!("1. 11-15 {{{comment}}} 1... 23-19 *")]);
            assert_warns(&text, "becomes a comment");
        }
    }
    assert_eq!(summary("1. 11-15; quiet\n23-19"), ["1. 11-15 {quiet} 1... 23-19 *"]);
    assert_eq!(summary("[Event \"A\"]\n; a note\n[Site \"B\"] 11-15"), ["{a note} 1. 11-15 *"]);
    // Semicolons also part moves, where words are a result or a slip.
    assert_eq!(summary("11-15 ; 23-19 ; drawn"), ["1. 11-15 23-19 {drawn} 1/2-1/2"]);
    for text in ["11-15; 23-19 oops", "11-15 ; 23-19 ; 8-11 oops", "11-15; 23-19; l1-16; 22-17"] {
        assert!(summary(text)[0].contains("unexpected text"), "{text}");
    }
}

#[test]
fn labels_part_games_that_have_no_result() {
    let text = format!("Game 1: {MOVES}\nGame 2: 9-14 24-20 10-15\n22-18 15x22 25x9");
    assert_eq!(summary(text), [&*format!("{NUMBERED} *"); 2]);
}

#[test]
fn words_glued_to_a_move_or_before_the_result() {
    for (text, written) in [
        ("11-15 23-19Adjourned 1/2-1/2", "23-19 {Adjourned} 1/2-1/2"),
        ("11-15 23-19White wins", "23-19 {White wins} 0-1"),
        ("11-15 23-19 White lost on time 1-0", "23-19 {White lost on time} 1-0"),
        ("11-15 23-19a 8-11", "23-19 {a} 2. 8-11 *"),
    ] {
        assert_eq!(summary(text), [format!("1. 11-15 {written}")]);
        assert_eq!(warnings(text).len(), 1);
    }
}

#[test]
fn white_moves_first_only_in_a_game_that_is_said_to_be_american() {
    for tag in ["GameType \"21\"", "GameType \"21,W,8,8,N2,0\"", "Variant \"English draughts\""] {
        let text = format!("[{tag}] 1. 22-18 11-15");
        assert_eq!(summary(&text), ["1... 22-18 2. 11-15 *"]);
        assert_warns(&text, "White moves first");
    }
    assert!(summary("[GameType \"23\"] 1. 22-18")[0].contains("pool checkers"));
}

#[test]
fn the_game_type_tells_which_way_up_the_letters_are() {
    let moves = "[FEN \"B:WK1:BK15,K18\"] d4-e3";
    assert_eq!(summary(format!("[GameType \"21,B,8,8,A0,0\"] {moves}")), ["1. 15-10 *"]);
    assert_eq!(summary(format!("[GameType \"21,W,8,8,A0,0\"] {moves}")), ["1. 18-23 *"]);
    assert_warns(moves, "either way up");
}

#[test]
fn tags_are_respelled_as_the_standard_has_them() {
    for (name, written, kept) in [
        ("Result", "2-0", "1-0"),
        ("Result", "1-1", "1/2-1/2"),
        ("Result", "White wins", "0-1"),
        ("GameType", "21,B,8,8,A0,0", "21"),
    ] {
        let text = format!("[{name} \"{written}\"] 11-15");
        assert_eq!(only_game(&text).tag(name), Some(kept));
        assert_warns(&text, written);
    }
}

#[test]
fn a_quoted_game_reads_like_a_plain_one() {
    let game = "[Event \"A\"]\n\n1. 11-15 {on two\nlines} 23-19\n2. 8-11 1-0\n\n1. 9-13\n";
    for mark in [">", "> ", "> > "] {
        let quoted: String = game.lines().map(|line| format!("{mark}{line}\n")).collect();
        assert_eq!(read(&quoted), read(game));
        assert_eq!(warnings(&quoted).len(), 2);
    }
}

#[test]
fn every_guess_and_contradiction_is_said() {
    for (text, words) in [
        ("[Result \"1-0\"] [Result \"0-1\"] 11-15", "column 16: the tag Result is given again"),
        ("[FEN \"B:W32:B1\"] [FEN \"B:W32:B1\"] 1-5", "the tag FEN is given again"),
        ("[FEN \"B:W32:B1\"] [FEN \"B:W32:B2\"]", "taken to begin another game"),
        ("[FEN \"B:W32:B1:H0:F1\"] 1-5", "counters are skipped"),
        ("[FEN \"?:W32:B1\"] 32-28", "taken to be White"),
        ("[Result \"1-0\"] 11-15 0-1", "0-1 contradicts the result 1-0"),
        ("1. 11-15 drawn 1-0", "1/2-1/2 contradicts the result 1-0"),
        ("[Result \"3-0\"] 11-15", "no result that is known"),
        ("11-15 0-2", "'0-2' is taken for 0-1"),
        ("[FEN \"B:W18:B14\"] 14x23 1/2-1/2", "White cannot move and has lost"),
        ("[PlyCount \"3\"] 11-15", "the PlyCount is 3, but the game has 1"),
        ("[Variant \"3-move\"] 11-15", "'3-move' is read as American checkers"),
        (&format!("{FORK}10x26 15-11"), "fit only 10x17x26"),
        ("1. 11-15 () 23-19", "the empty variation () is skipped"),
        ("We played 11-15 23-19 twice\n1. 9-13", "is taken for prose"),
        (
            "11-15 *\n\nThe end",
            "line 3, column 1: the text after the last game is skipped: 'The end'",
        ),
        (&format!("1. 11-15 {}", "(a) ".repeat(150)), "and 50 more"),
    ] {
        assert!(read(text).iter().all(Result::is_ok), "{text}");
        assert_warns(text, words);
    }
}
