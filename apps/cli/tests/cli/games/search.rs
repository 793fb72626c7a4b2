use crate::program::{Folder, run};

#[test]
fn the_best_moves_are_one_table() {
    let text = run("search --depth 5 --lines 3", "").text();
    let [iterations, table, _] = text.split("\n\n").collect::<Vec<_>>()[..] else {
        panic!("{text}")
    };
    assert_eq!(iterations.lines().count(), 1 + 5);
    let lines = run("search --depth 5 --lines 3 --json", "").value()["lines"].take();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["rank", "score", "move", "then"]);
    assert_eq!(rows[1..].iter().map(|row| row[0]).collect::<Vec<_>>(), ["1", "2", "3"]);
    assert!((0..3).all(|rank| lines[rank]["move"] == rows[rank + 1][2]));
}

#[test]
fn the_moves_before_a_position_let_it_see_a_repetition() {
    let arguments =
        "search --fen B:WK32:BK1,K2,K3 --depth 4 --moves 1-5,32-28,5-1,28-32,1-5,32-28,5-1";
    assert!(run(arguments, "").text().contains("Best move: 28-32 (draw for White)"));
    assert_eq!(run(&format!("{arguments} --json"), "").value()["proven_draw"], true);
    assert_eq!(
        run("search --fen W:WK28:BK1,K2,K3 --depth 4 --json", "").value()["proven_draw"],
        false
    );
    run("search --moves 9-20", "").assert_refused(1, "cannot play 9-20");
}

#[test]
fn a_forced_move_is_searched() {
    let arguments =
        "search --fen W:WK11,12,21,22,24,25:B3,5,10,13,15,K32 --time 600 --depth 12 --json";
    assert_eq!(run(arguments, "").value()["depth"], 12);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_result_so_far() {
    let (child, output) = super::started(&Folder::new(), "search --depth 120", "", "depth");
    crate::program::Run::interrupted(child).assert_fails(130, "the result so far");
    assert!(std::io::read_to_string(output).unwrap().contains("Best move: "));
}
