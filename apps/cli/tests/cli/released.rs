//! Files that a release wrote. They are never written again: each must open whole for ever.

use crate::program::Folder;
use serde_json::json;

#[test]
fn perft_jobs_and_results_of_the_first_format_are_run_and_summed() {
    let folder = Folder::with(&[
        ("jobs", include_str!("../released/jobs-1.txt")),
        ("some", include_str!("../released/results-1.txt")),
        ("rest", include_str!("../released/results-1.json")),
    ]);
    assert_eq!(folder.run("perft sum some rest --json", "").value()["nodes"], 7361);

    let missing = folder.run("perft missing jobs some", "").text();
    folder.write("today", folder.run("perft run", &missing).text());
    folder.write("all", folder.run("perft run --file jobs", "").text());
    for results in ["some today", "all"] {
        assert_eq!(folder.run(&format!("perft sum {results} --json"), "").value()["nodes"], 7361);
    }
}

#[test]
fn a_saved_game_resumes_with_its_moves_side_and_level() {
    let folder = Folder::with(&[("game.pdn", include_str!("../released/play-1.pdn"))]);
    let said = folder.run("play --resume game.pdn --save game.pdn", "24-20\nquit\n").text();
    assert!(said.contains("White against level 2"), "{said}");
    let saved = folder.read("game.pdn");
    assert!(saved.contains("1. 9-13 22-17 2. 13x22 25x18 3. 11-16 24-20"), "{saved}");
}

/// The file holds no seed, so this also pins the order in which a seed gives the openings.
#[test]
fn a_match_of_the_first_format_resumes() {
    let stored = include_str!("../released/match-1.pdn");
    let folder = Folder::with(&[("match.pdn", stored)]);
    let resume = |games| {
        let sides = "crownhead,hash=1,depth=2 crownhead,hash=1,depth=1,name=weak";
        let options = "--adjudicate 2 --adjudicate-score 300 --seed 3 --pdn match.pdn --json";
        folder.run(&format!("match {sides} {options} --games {games}"), "").value()
    };
    let kept = resume(4);
    assert_eq!(
        json!([kept["draws"], kept["adjudicated"], kept["a"]["nodes"], kept["b"]["moves"]]),
        json!([4, 4, 5141, 75])
    );
    assert_eq!(folder.read("match.pdn"), stored);
    assert_eq!(resume(6)["games"], 6);
    assert!(folder.read("match.pdn").starts_with(stored));
}

#[test]
fn a_book_of_the_first_format_keeps_its_lines_and_grows() {
    let folder = Folder::new();
    folder.write("book", include_bytes!("../released/book-1.book"));
    let lines = json!([
        { "move": "11-15", "score": 7, "pv": ["11-15", "22-18", "15x22", "25x18", "12-16"] },
        { "move": "9-14", "score": -5, "pv": ["9-14", "22-18", "5-9"] },
        { "move": "10-15", "score": -8, "pv": ["10-15"] },
    ]);
    assert_eq!(folder.run("book probe --book book --json", "").value()["moves"], lines);
    let grow = "book build book --fen B:W21-32:B1-12 --positions 20 --nodes 100 --json";
    let grown = folder.run(grow, "").value();
    assert_eq!(grown["positions"].as_u64().unwrap() - grown["added"].as_u64().unwrap(), 14);
}

/// An empty folder of databases stands for those of four pieces, which are built in memory.
#[test]
fn certificates_of_the_first_format_hold() {
    for (stored, result, positions) in [
        (include_str!("../released/draw-1.proof"), "draw", 66),
        (include_str!("../released/win-1.proof"), "win", 2),
    ] {
        let checked = Folder::new().run("proof check - --db . --json", stored).value();
        assert_eq!(json!([checked["result"], checked["positions"]]), json!([result, positions]));
    }
}

#[test]
fn a_solver_checkpoint_of_the_first_format_goes_on_with_its_databases() {
    let folder = Folder::new();
    folder.write("work", include_bytes!("../released/solver-checkpoint-1.bin"));
    let result = |more: &str| {
        let solve = "solve --fen W:WK10,K11,K19:BK5,K27 --db . --hash 1 --nodes 1 --json";
        folder.run(&format!("{solve} {more}"), "").value()["result"].clone()
    };
    assert_eq!([result(""), result("--checkpoint work")], ["unknown", "win"]);
}
