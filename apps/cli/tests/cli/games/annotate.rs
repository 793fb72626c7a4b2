use super::{UNRULY, words_of};
use crate::program::{Folder, Run, run};
use crownhead::pdn::{Item, Record};

/// 10-15 gives up Black's last man, which 10-14 keeps.
const BLUNDER: &str = "[FEN \"B:W19:B10\"] 1. 10-15 {Hasty} 19x10 0-1";

#[test]
fn a_mistake_gets_a_mark_and_the_better_line() {
    let annotated = run("annotate - --depth 6", BLUNDER);
    assert!(annotated.stderr.contains("Game 1: 2 moves, 1 marked"));
    let record: Record = annotated.text().parse().unwrap();
    let written = record.main_line().to_string();
    assert!(written.starts_with("1. 10-15?? {[%eval loss in 2]} {Hasty} (1. 10-14 "), "{written}");
    let summary = "Black's losing move was 1. 10-15??, where 10-14 was better. \
                   Black's errors: 1. 10-15??; White's errors: none.";
    let end = format!("19x10 {{[%eval loss in 1]}} {{[Crownhead: {summary}]}}");
    assert!(written.ends_with(&end), "{written}");
    assert_eq!(record.tag("Result"), Some("0-1"));

    let game = run("annotate - --depth 6 --json", BLUNDER).value();
    assert!(game["summary"] == summary && game["losing_ply"] == 0);
    let moves = &game["moves"];
    assert_eq!([&moves[0]["mark"], &moves[0]["best"]], ["??", "10-14"]);
}

#[test]
fn annotating_again_adds_nothing_and_the_authors_mark_stays() {
    let once = run("annotate - --depth 6", &BLUNDER.replace("10-15", "10-15!")).text();
    assert!(once.contains("10-15! $4 {"));
    assert_eq!(run("annotate - --depth 6", &once).text(), once);
}

#[test]
fn other_games_and_bad_ones_pass_through() {
    let annotated = run("annotate - --game 3 --nodes 1000", "11-15 *\n1.9-20 *\n9-13 *");
    annotated.assert_fails(1, "game 2, line 2, column 3");
    let (others, chosen) = annotated.stdout.split_once("1.9-20 *\n\n").unwrap();
    assert_eq!(others, "[Result \"*\"]\n\n1. 11-15 *\n\n");
    let record: Record = chosen.parse().unwrap();
    assert!(matches!(
        record.main_line().items().last(),
        Some(Item::Comment(_) | Item::Variation(_))
    ));
    run("annotate - --game 2", "11-15").assert_fails(1, "there is no game 2");
}

#[test]
fn the_graph_has_a_panel_a_game() {
    let folder = Folder::with(&[("a.pdn", &format!("{UNRULY}{BLUNDER}\n[Site \"No moves\"] *"))]);
    folder.run("annotate a.pdn --depth 4 --graph a.svg --output a.pdn", "").text();
    let words = words_of(&folder.read("a.svg"));
    let titles: Vec<_> = words.iter().filter(|word| word.starts_with("Game")).collect();
    assert_eq!(titles, ["Game 1: <a>&\"]]> ␛[2J� v ?", "Game 2: 0-1", "Game 3"]);
    assert!(words.contains(&"??".into()));
    folder.run("annotate a.pdn --graph a.pdn", "").assert_fails(1, "would replace the games");
    folder
        .run("annotate a.pdn --output b --graph ./b", "")
        .assert_fails(1, "would replace the games");
}

#[test]
fn a_problem_is_solved() {
    let game = run("annotate - --depth 6 --json", "[FEN \"W:WK1,K19:B20\"] *").value();
    assert_eq!(game["solution"]["win_in"], 3);
}

#[test]
fn portable_notes_have_no_square_brackets() {
    let text = run("annotate - --depth 6 --portable", BLUNDER).text();
    assert!(
        text.contains("1. 10-15") && text.contains("{?? (eval loss in 2) Hasty (1. 10-14"),
        "{text}"
    );
}

#[test]
fn the_graph_is_written_although_the_pipe_is_closed() {
    let folder = Folder::with(&[("a.pdn", &[BLUNDER, BLUNDER].join("\n"))]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(folder.command("annotate a.pdn --depth 4 --graph a.svg").stdout(writer)).text();
    assert!(words_of(&folder.read("a.svg")).contains(&"Game 2: 0-1".into()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_every_game_and_the_finished_notes_and_what_another_wrote() {
    for (theirs, ours, words) in
        [("", "a.pdn", "as far as they got"), ("10-14 *", "a-2.pdn", "a-2.pdn")]
    {
        let folder = Folder::with(&[("a.pdn", ENDLESS)]);
        let arguments = "annotate a.pdn --output a.pdn --depth 120 --graph a.svg --json";
        let (child, _output) = super::started(&folder, arguments, "", "\"game\":1");
        let file = std::fs::File::options().append(true).open(folder.path().join("a.pdn"));
        std::io::Write::write_all(&mut file.unwrap(), theirs.as_bytes()).unwrap();
        Run::interrupted(child).assert_fails(130, words);
        let written = folder.read(ours);
        assert!(written.contains("14x23 {[%eval win in 1]}") && written.contains("1. 9-13 *"));
        assert!(written.contains("1. 11-15 *") && folder.read("a.pdn").ends_with(theirs));
        assert!(words_of(&folder.read("a.svg")).contains(&"Game 1".into()));
    }
}

/// With no limit in reach, the first game is proven at once and the second never ends.
#[cfg(unix)]
const ENDLESS: &str = "[FEN \"B:W18:B14\"] 14x23 *\n11-15 *\n9-13 *\n";

#[cfg(unix)]
#[test]
fn a_request_to_end_and_a_hang_up_keep_the_work_even_if_they_come_twice() {
    for (name, status) in [("TERM", 143), ("HUP", 129)] {
        let folder = Folder::with(&[("a.pdn", ENDLESS)]);
        let arguments = "annotate a.pdn --output a.pdn --depth 120 --json";
        let (child, _output) = super::started(&folder, arguments, "", "\"game\":1");
        crate::program::signal(&child, name);
        crate::program::signal(&child, name);
        Run::from(child.wait_with_output().unwrap()).assert_fails(status, "as far as they got");
        assert!(folder.read("a.pdn").contains("14x23 {[%eval win in 1]}"));
    }
}

#[cfg(unix)]
#[test]
fn a_hang_up_stays_ignored_under_nohup() {
    use std::process::{Command, Stdio};
    let folder = Folder::with(&[("a.pdn", ENDLESS)]);
    let script = r#"trap '' HUP; exec "$0" annotate a.pdn --depth 120 --json --db none"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, crate::program::PROGRAM]).current_dir(folder.path());
    let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    crate::program::signal(&child, "HUP");
    crate::program::signal(&child, "TERM");
    Run::from(child.wait_with_output().unwrap()).assert_fails(143, "as far as they got");
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_a_part_does_not_replace_the_whole() {
    // Ctrl-C ends the program that feeds a pipe too, so games may be lacking.
    let folder = Folder::with(&[("a.pdn", "10-14 *"), ("a.svg", "<svg></svg>")]);
    let arguments = "annotate - --output a.pdn --depth 120 --graph a.svg --json";
    let (child, _output) = super::started(&folder, arguments, ENDLESS, "\"game\":1");
    Run::interrupted(child).assert_fails(130, "a-2.pdn");
    assert_eq!([folder.read("a.pdn"), folder.read("a.svg")], ["10-14 *", "<svg></svg>"]);
    assert!(folder.read("a-2.pdn").contains("14x23") && folder.read("a-2.svg").contains("Game 1"));
}
