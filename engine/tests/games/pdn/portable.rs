//! What is written for simpler readers.

use super::only_game;

#[test]
fn notes_become_one_comment_of_ascii_with_nothing_that_ends_a_game() {
    let record = only_game(
        r#"Round 1
        [Event "Café – \"Open\""] [Annotator "A"] [Annotator "B"] [FEN "W:W21-32:B1-12"]
        22-18? $4 {[%eval -0.31] 1-0 |} (22-17 (23-19 {so})) 11-15 {a) one} 18x11
        /FEN "B:W32:B1"/ 1-5 0-1"#,
    );
    let expected = r#"[Event "Cafe - 'Open'"]
[Annotator "A; B"]
[Result "0-1"]
[GameType "21"]
[FEN "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"]

{Round 1} 1... 22-18 {? $4 (eval -0.31) '1-0' / (1... 22-17 (1... 23-19 (so)))}
11-15 {a> one} 2... 18x11 {/FEN "B:W32:B1"/ 3. 1-5} *
"#;
    assert_eq!(record.portable().to_string(), expected);
    assert_eq!(only_game(expected).portable().to_string(), expected);
}
