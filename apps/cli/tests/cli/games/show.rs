use super::{UNRULY, words_of};
use crate::program::{Folder, Run, command, run};

#[test]
fn the_plain_board_has_numbers_pieces_and_the_last_move() {
    let expected = "\
+-----+-----+-----+-----+-----+-----+-----+-----+
|     |32 W |     |31   |     |30   |     |29   |  White: w man, W king
+-----+-----+-----+-----+-----+-----+-----+-----+
|28   |     |27   |     |26   |     |25   |     |
+-----+-----+-----+-----+-----+-----+-----+-----+
|     |24   |     |23[b]|     |22   |     |21 w |
+-----+-----+-----+-----+-----+-----+-----+-----+
|20   |     |19 x |     |18   |     |17   |     |
+-----+-----+-----+-----+-----+-----+-----+-----+
|     |16[ ]|     |15   |     |14   |     |13   |
+-----+-----+-----+-----+-----+-----+-----+-----+
|12   |     |11 x |     |10   |     | 9   |     |
+-----+-----+-----+-----+-----+-----+-----+-----+
|     | 8   |     | 7[ ]|     | 6   |     | 5   |
+-----+-----+-----+-----+-----+-----+-----+-----+
| 4   |     | 3   |     | 2   |     | 1 B |     |  Black: b man, B king
+-----+-----+-----+-----+-----+-----+-----+-----+
Black played 7x16x23. White to move.
";
    assert_eq!(run("show --fen B:W11,19,21,K32:BK1,7 --moves 1.7x23", "").text(), expected);
    assert!(run("show --flip", "").text().lines().nth(1).unwrap().starts_with("|     | 1 b |"));
}

#[test]
fn colour_respects_no_color() {
    let is_colored = |variables: &[&str]| {
        let folder = Folder::new();
        let output = folder.command("show").envs(variables.iter().map(|name| (name, "1"))).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(is_colored(&["CLICOLOR_FORCE"]));
    assert!(!is_colored(&["CLICOLOR_FORCE", "NO_COLOR"]) && !is_colored(&[]));
}

#[test]
fn a_position_is_taken_from_any_ply_of_any_game() {
    let file = "9-13 * 11-15 22-18 15x22 *";
    let shown = run("show - --game 2 --ply 2 --json", file).json();
    assert_eq!(shown[0]["caption"], "White played 22-18. Black to move.");
    let over = run("show --fen B:W18:B14 --moves 14x23 --json", "").value();
    assert_eq!(over["outcome"].to_string(), r#"{"no_move":{"winner":"black"}}"#);
    run("show - --game 3", file)
        .assert_fails(1, "there is no game 3 in standard input, which has 2");
    run("show - --ply 2", file).assert_fails(1, "there is no ply 2: the game has 1");
    run("show --moves 9-20", "").assert_fails(1, "cannot play 9-20: the piece on square 9");
}

#[test]
fn only_the_numbers_of_moves_are_passed_over() {
    let show = |moves: &str| Run::of(command("show --json --moves").arg(moves));
    for moves in ["1. 11-15 1... 22-18", "1.11-15, ...22-18.", "11-15\r\n22-18\r\n\r\n2."] {
        assert_eq!(show(moves).value()["last_move"], "22-18");
    }
    for moves in ["nonsense.", "9-20.2.", "9-13.11-15"] {
        show(moves).assert_refused(1, "cannot play");
    }
}

#[test]
fn the_svg_is_well_formed_whatever_the_names() {
    let folder = Folder::with(&[("a.pdn", UNRULY)]);
    folder.run("show a.pdn --output a.svg", "").text();
    let svg = folder.read("a.svg");
    assert_eq!(folder.run("show a.pdn --svg", "").text(), svg);
    let mut words: Vec<_> = (1..=32).map(|number| number.to_string()).collect();
    words.extend(["<a>&\"]]> ␛[2J� v ?", "Black played 11-15. White to move."].map(String::from));
    assert_eq!(words_of(&svg), words);
    assert!(svg.contains("class=\"last-move\" points=\"150,330 186,294\""));
    folder.run("show a.pdn --output ./a.pdn", "").assert_fails(1, "would replace the games");
}

#[test]
fn a_threefold_repetition_is_reported() {
    let moves = "1-5,32-28,5-1,28-32,1-5,32-28,5-1,28-32";
    let shown = run(&format!("show --fen B:WK32:BK1 --moves {moves} --json"), "").value();
    assert_eq!(shown["outcome"], "repetition");
    assert!(shown["caption"].as_str().unwrap().contains("three times"));
}
