use crate::program::{Folder, run};
use crownhead::{Ballot, Position, pdn::Record};
use std::io::{self, Write};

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

#[test]
fn a_resignation_or_an_agreed_draw_is_saved_and_can_be_withdrawn() {
    for (typed, ending) in
        [("resign", "White wins: Black resigned."), ("draw", "Draw: agreed by both sides.")]
    {
        let folder = Folder::new();
        let arguments = "play --fen W:WK32:BK1,K2 --color black --time 0.01 --save a.pdn";
        assert!(folder.run(arguments, typed).text().contains(ending));
        assert!(folder.run("play --resume a.pdn --save a.pdn", "undo").text().contains(ending));
        let record: Record = folder.read("a.pdn").parse().unwrap();
        assert_eq!((record.to_game().outcome(), record.main_line().moves().count()), (None, 1));
    }
    let losing = run("play --fen B:WK30,K31,K32:BK1 --time 0.01", "draw").text();
    assert!(losing.contains("The engine plays on."));
}

#[test]
fn a_portable_game_can_be_resumed() {
    let folder = Folder::with(&[("a.pdn", "1. 11-15 {[Usual] – they say} 23-19 *")]);
    folder.run("play --resume a.pdn --level 2 --save b.pdn --portable", "").text();
    assert!(folder.read("b.pdn").contains("1. 11-15 {(Usual) - they say} 23-19"));
    assert!(folder.run("play --resume b.pdn", "").text().contains("Black against level 2"));
}

#[test]
fn a_game_that_another_writer_appends_is_kept_and_so_is_ours() {
    let folder = Folder::new();
    let (mut child, output) = super::started(&folder, "play --save a.pdn", "", "Black to move");
    let theirs = folder.read("a.pdn") + "9-13 *\n";
    folder.write("a.pdn", &theirs);
    child.stdin.take().unwrap().write_all(b"11-15\nresign\n").unwrap();
    assert_eq!(io::read_to_string(output).unwrap().matches("a-2.pdn").count(), 1);
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("a.pdn"), theirs);
    assert!(folder.read("a-2.pdn").contains("1. 11-15 ") && folder.read("a-2.pdn").contains("0-1"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_move_just_typed() {
    let folder = Folder::new();
    let arguments = "play --level 8 --time 600 --book 0 --save a.pdn";
    let (child, output) = super::started(&folder, arguments, "11-15\n", "Black to move");
    while !folder.read("a.pdn").contains("1. 11-15") {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert_eq!(crate::program::Run::interrupted(child).status, 130);
    assert!(io::read_to_string(output).unwrap().contains("as saved in a.pdn:\n1. 11-15\n"));
    assert!(folder.read("a.pdn").contains("1. 11-15 *"));
}
