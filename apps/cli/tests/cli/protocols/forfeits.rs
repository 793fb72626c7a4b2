//! Matches against Hub engines that misbehave. They are shell scripts.

use crate::program::Folder;

/// An engine that logs what it is sent, and runs `on_go` when asked to think.
fn script(on_go: &str) -> String {
    format!(
        "while read -r line; do echo \"$line\" >> log; case $line in
           hub) echo 'param name=book value=true'; echo wait;;
           init) echo ready;; ping) echo pong;; go*) {on_go};;
         esac; done"
    )
}

/// Plays a pair of games that the script must forfeit, and returns their PDN.
fn forfeited(folder: &Folder, script: &str, limits: &str) -> String {
    folder.write("engine.sh", script);
    let sides = ["crownhead,hash=1,depth=1", "hub:sh engine.sh"];
    let result = folder.play(sides, &format!("{limits} --games 2 --jobs 1 --pdn games.pdn"));
    assert!(result["wins"] == 2 && result["b"]["forfeits"] == 2 && result["a"]["forfeits"] == 0);
    assert!(result["elo"].is_null());
    assert_eq!(
        folder.play(sides, &format!("{limits} --games 2 --pdn games.pdn"))["b"]["forfeits"],
        2
    );
    folder.read("games.pdn")
}

#[test]
fn an_unknown_answer_is_ignored() {
    let on_go = "echo info score=0.25 depth=7; echo chat score=9 depth=1; echo done move=14x23x18";
    let folder = Folder::with(&[("engine.sh", &script(on_go)), ("opening", "B:W18:B14")]);
    let options = "--depth 1 --games 2 --jobs 1 --openings opening --pdn games.pdn";
    folder.play(["crownhead,hash=1", "hub:sh engine.sh"], options);
    assert!(folder.read("games.pdn").contains("{+0.25/7 "));
}

#[test]
fn a_crash_loses_one_game_and_the_engine_is_started_again() {
    let folder = Folder::new();
    let pdn = forfeited(&folder, &script("echo 'out of } memory' >&2; exit 3"), "");
    assert_eq!(pdn.matches("[Termination \"abandoned\"]").count(), 2);
    assert!(pdn.contains("exit status: 3") && pdn.contains("out of } memory"));
    assert_eq!(
        folder.read("log").matches("hub\nset-param name=book value=false\ninit\n").count(),
        2
    );
}

#[test]
fn an_engine_that_cannot_be_started_again_loses() {
    let pdn = forfeited(&Folder::new(), &script("rm engine.sh; exit"), "");
    assert_eq!(pdn.matches("abandoned").count(), 2);
}

#[test]
fn a_hang_loses_under_each_kind_of_limit() {
    for (name, on_go, limits) in [
        ("silent", "exec sleep 1000", "--time 0.01 --margin 0.01"),
        ("flooding", "exec yes info depth=1", "--clock 0.05 --margin 0"),
        ("idle", ":", "--nodes 5 --timeout 2"),
    ] {
        let pdn = forfeited(&Folder::new(), &script(on_go), limits);
        assert_eq!(pdn.matches("time forfeit").count(), 2, "{name}");
    }
}

#[test]
fn an_illegal_move_loses() {
    for on_go in ["echo done move=1-32", "echo done", "echo done move=resign"] {
        let pdn = forfeited(&Folder::new(), &script(on_go), "");
        assert_eq!(pdn.matches("rules infraction").count(), 2, "{on_go}");
    }
}
