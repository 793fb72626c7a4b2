use super::{UNRULY, words_of};
use crate::program::{Folder, run};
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
    assert!(written.ends_with("]}) 1... 19x10 {[%eval loss in 1]}"), "{written}");
    assert_eq!(record.tag("Result"), Some("0-1"));

    let moves = &run("annotate - --depth 6 --json", BLUNDER).json()[0]["moves"];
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
