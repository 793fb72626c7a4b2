use crate::program::{Folder, run};
use crownhead::{Ballot, Position, pdn::Record};

/// The positions that were shown.
fn boards(arguments: &str, typed: &str) -> Vec<Position> {
    let events = run(&format!("play --json {arguments}"), typed).json();
    events.iter().filter_map(|event| event["fen"].as_str()?.parse().ok()).collect()
}

#[test]
fn a_game_is_played_to_its_end_with_a_hint_and_refusals() {
    let text = run("play --fen B:W18:B9,14", "9-13\nwhat\nhint\nmoves\n14 23\n9-13\n").text();
    for expected in [
        "You play Black against level 3",
        "A capture is compulsory: 14x23.",
        "Type a move such as 11-15",
        "Hint: 14x23 (win in 1 for you)",
        "Black played 14x23. Black wins: White cannot move.",
        "The game is over.",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn undo_takes_back_a_move_and_its_reply() {
    let shown = boards("--level 1", "undo\n11-15\nundo\n");
    assert_eq!([shown[0], shown[2]], [Position::start(); 2]);
    assert_eq!(shown[1].turn(), shown[0].turn());
}

#[test]
fn a_command_with_words_that_it_would_ignore_is_refused() {
    assert_eq!(boards("--level 1", "11-15\nundo 3\nflip it\n").len(), 2);
}

#[test]
fn either_colour_plays_from_a_ballot_and_a_seed_repeats() {
    let ballot = Ballot::new(1).unwrap().position();
    assert_eq!(boards("--ballot 1 --color white", ""), [ballot]);
    let answered = boards("--ballot 1 --color black --level 8 --time 0.01", "")[0];
    assert!(ballot.legal_moves().iter().any(|mv| ballot.after(mv) == answered));

    let opening = |seed: u32| boards(&format!("--color white --level 1 --seed {seed}"), "");
    assert_eq!(opening(1), opening(1));
    assert!((2..8).any(|seed| opening(seed) != opening(1)));
    run("play --ballot 175", "").assert_fails(2, "1 to 174");
    run("play --level 9", "").assert_fails(2, "1 to 8");
}

#[test]
fn a_saved_game_resumes_with_its_side_level_and_position() {
    let folder = Folder::new();
    let first = folder.run("play --color white --level 2 --save a.pdn --json", "24-20\n").json();
    let resumed = folder.run("play --resume a.pdn --json", "resign\nsave\n").json();
    assert!(resumed[0]["message"].as_str().unwrap().contains("White against level 2"));
    assert_eq!(resumed[1]["fen"], first[2]["fen"]);
    let record: Record = folder.read("a.pdn").parse().unwrap();
    assert_eq!((record.tag("White"), record.tag("Result")), (Some("Human"), Some("1-0")));
}

#[test]
fn saving_loses_neither_notes_nor_other_games() {
    let noted = "[Black \"Home\"]\n1. 11-15 {Usual} (9-13) 23-19 2. 8-11 {Taken back} 22-17 *";
    let folder = Folder::with(&[("one.pdn", noted), ("two.pdn", "11-15 * 9-13 *")]);
    folder.run("play --resume one.pdn", "undo\nsave\n").text();
    let record: Record = folder.read("one.pdn").parse().unwrap();
    assert_eq!(record.main_line().to_string(), "1. 11-15 {Usual} (1. 9-13) 1... 23-19");
    assert_eq!(record.tag("Black"), Some("Home"));

    let text = folder.run("play --resume two.pdn", "save\nsave two.pdn\n").text();
    assert!(text.contains("Name a file") && text.contains("two.pdn holds something else"));
    folder.run("play --save two.pdn", "").assert_fails(1, "holds something else");
    assert_eq!(folder.read("two.pdn"), "11-15 * 9-13 *");
}
