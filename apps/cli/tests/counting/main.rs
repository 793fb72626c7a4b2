//! `moves`, `tables`, `perft`, `playout` and `search`, run as programs.

use serde_json::{Value, json};
use std::process::{Command, Stdio};

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    command.args(arguments.split_whitespace()).env("CROWNHEAD_DB", "none");
    command
}

fn text(arguments: &str) -> String {
    let output = command(arguments).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&text(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn moves_are_full_paths() {
    let expected = json!({ "fen": "B:W11,19,27:B7", "moves": ["7x16x23x32"] });
    assert_eq!(json("moves --fen b:b7:w27,19,11."), expected);
    assert_eq!(text("moves").lines().count(), 7);
    assert!(text("moves --fen B:W8,11:B4").contains("Black cannot move"));
}

#[test]
fn tables_show_a_square_or_the_source() {
    let square = text("tables --square 10");
    assert!(square.contains("[14]") && square.contains("17 over 14, 19 over 15"), "{square}");
    assert_eq!(
        json("tables --square 5")["black_man"],
        json!({ "steps": [9], "jumps": [{ "over": 9, "landing": 14 }] })
    );
    assert_eq!(text("tables --source"), crownhead_tables::SOURCE);
}

#[test]
fn perft_counts_divides_and_writes_large_numbers_whole() {
    let count = json("perft 7 --divide --backend scalar");
    assert_eq!((&count["nodes"], &count["backend"]), (&json!(179_740), &json!("scalar")));
    let parts =
        count["divide"].as_array().unwrap().iter().map(|entry| entry["nodes"].as_u64().unwrap());
    assert_eq!(parts.sum::<u64>(), 179_740);
    assert_eq!(json("perft 1 --merge-routes --fen B:W14,15,22,23:BK10")["nodes"], 1);
    let large = json("perft 50 --hash 8 --fen B:WK32:BK1")["nodes"].to_string();
    assert!(large.parse::<u128>().unwrap() > u64::MAX.into());
}

#[test]
fn playout_gives_totals_or_a_histogram() {
    let totals = json("playout 500 --seed 3");
    let number = |key: &str| totals[key].as_u64().unwrap();
    assert_eq!(number("black_wins") + number("white_wins") + number("draws"), number("games"));
    assert!(number("games") == 500 && number("moves_generated") > number("plies"));
    for arguments in ["playout 500", "playout 1", "playout 2 --fen B:W30:B"] {
        let report = text(arguments);
        assert!(report.contains('±') && report.contains("####"), "{report}");
    }
}

#[test]
fn search_tells_a_proof_from_an_estimate() {
    let opening = json("search --depth 6 --lines 3");
    assert_eq!((&opening["depth"], &opening["win_in"]), (&json!(6), &Value::Null));
    assert_eq!(
        (&opening["pv"][0], opening["lines"].as_array().unwrap().len()),
        (&opening["move"], 3)
    );
    let won = json("search --fen B:W18:B14 --nodes 1000");
    assert_eq!((&won["move"], &won["win_in"]), (&json!("14x23"), &json!(1)));
    assert!(text("search --depth 3").contains("Best move"));
}

#[test]
fn bad_input_exits_1_and_wrong_usage_2() {
    for (arguments, status, cause) in [
        ("moves --fen B:W33:B1", 1, "square 33"),
        ("tables --square 0", 1, "1 to 32"),
        ("perft 129", 1, "the limit is 128"),
        ("perft 3 --hash 99999999", 1, "the limit is"),
        ("perft 3 --threads 0", 1, "0 threads"),
        ("playout 9999999999999", 1, "the limit is"),
        ("search --fen B:W8,11:B4", 1, "the game is over"),
        ("search --depth 500", 1, "the limit is"),
        ("search --weights no-such.bin", 1, "no-such.bin"),
        ("perft", 2, "DEPTH"),
        ("perft 3 --backend neon", 2, "scalar, avx2 and avx512"),
        ("search --time soon", 2, "seconds"),
    ] {
        let output = command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{arguments}: {message}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["tables --source", "search --depth 120"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
