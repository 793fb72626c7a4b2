//! `moves`, `tables`, `perft`, `playout` and `search`.

use crate::program::run;
use serde_json::{Value, json};

fn text(arguments: &str) -> String {
    let done = run(arguments, "");
    assert_eq!(done.stderr, "");
    done.text()
}

fn json(arguments: &str) -> Value {
    run(&format!("{arguments} --json"), "").value()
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
    let russian = text("tables --source --variant Russian");
    assert!(russian.starts_with("// A move generator for Russian draughts"), "{russian}");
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
#[cfg(unix)]
fn perft_keeps_its_checkpoint_when_it_is_interrupted() {
    use crate::program::{Folder, Run};
    let folder = Folder::new();
    let mut command = folder.command("perft 30 --hash 4 --threads 1 --checkpoint long");
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    while !folder.path().join("long").exists() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Run::interrupted(child).assert_fails(130, "goes on from long");
    folder.run("perft 9 --checkpoint long", "").assert_refused(1, "of another count");
    folder.run("perft 9 --checkpoint none/nine", "").assert_refused(1, "none/nine");
    assert_eq!(folder.run("perft 9 --json --checkpoint nine", "").value()["nodes"], 3_963_680);
    assert!(folder.read("nine").contains("finished 3963680"));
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
