//! Conversations with `crownhead hub`. Whole games through a real client are in `pydraughts_games.py`.

use crate::program::{Folder, command, run};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

const START: &str = "pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

struct Client {
    engine: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Client {
    fn new() -> Self {
        let mut engine =
            command("hub --book 0").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(engine.stdout.take().unwrap()).lines(), engine }
    }

    /// Sends lines, and returns the answers up to the first that begins with `last`.
    fn ask(&mut self, lines: impl AsRef<[u8]>, last: &str) -> String {
        self.engine.stdin.as_ref().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        let mut answers = String::new();
        for line in self.lines.by_ref().map(Result::unwrap) {
            answers = answers + &line + "\n";
            if line.starts_with(last) {
                return answers;
            }
        }
        panic!("no {last} after {answers}");
    }
}

impl Drop for Client {
    /// Closes the input, so every test also shows that this ends the engine.
    fn drop(&mut self) {
        assert!(self.engine.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn parameters_are_declared_and_set() {
    let mut client = Client::new();
    let greeting = client.ask("set-param name=hash value=2\nhub", "wait");
    assert!(greeting.starts_with("id name=Crownhead version="));
    assert!(greeting.contains("param name=hash value=2 type=int min=1 "));
    assert_eq!(client.ask("set-param name=threads value=2\ninit", "ready"), "ready\n");
}

#[test]
fn the_declared_databases_are_those_in_force_and_auto_is_always_a_value() {
    let declared = |said: String| said.lines().find(|line| line.contains("=db ")).map(String::from);
    let param = |value: &str| Some(format!("param name=db value={value} type=string"));
    assert_eq!(declared(run("hub", "hub").text()), param("auto"));
    assert_eq!(declared(run("hub", "set-param name=db value=none\nhub").text()), param("none"));

    let folder = Folder::new();
    folder.run("db build --pieces 2 --db two", "").text();
    assert_eq!(declared(folder.run("hub --db two", "hub").text()), param("two"));
    assert_eq!(run("hub --db none", "set-param name=db value=auto\ninit").text(), "ready\n");
}

#[test]
fn level_lines_add_up_until_a_position_or_a_search() {
    let mut client = Client::new();
    let mut last_depth = |lines: &str| {
        let answers = client.ask(format!("{lines}\ngo think"), "done");
        answers.rsplit("depth=").next().unwrap().split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    assert_eq!(last_depth(&format!("{START}\nlevel depth=3\nlevel move-time=900")), 3);
    assert_eq!(last_depth(START), 3);
    assert_eq!(last_depth("level depth=5\nlevel time=90000\nlevel depth=2\nlevel nodes=99999"), 2);
    assert!(last_depth("level nodes=20000") > 3);
    assert!(last_depth(&format!("level depth=1\n{START}\nlevel nodes=20000")) > 3);
}

#[test]
fn it_answers_while_thinking() {
    let mut client = Client::new();
    client.ask(format!("{START}\nlevel infinite\ngo analyze"), "info depth=3");
    assert!(!client.ask("ping", "pong").contains("done"));
    assert!(client.ask("stop", "done").contains("done move="));
    assert_eq!(client.ask("stop\nponder-hit\nping", "pong"), "pong\n");
}

#[test]
fn pondering_ignores_the_time_until_the_hit() {
    let mut client = Client::new();
    let pondered = client.ask(format!("{START}\nlevel move-time=0\ngo ponder"), "info depth=12");
    assert!(!pondered.contains("done"));
    assert!(client.ask("ponder-hit", "done").contains("done move="));
    client.ask("go ponder\nstop", "done move=");
    // A search that is cut off may have just changed its mind, and then knows no reply yet.
    assert!(client.ask("new-game\nlevel depth=6\ngo think", "done").contains(" ponder="));
}

#[test]
fn a_search_ends_with_the_input_or_at_quit() {
    Client::new().ask("go analyze", "info");
    let mut client = Client::new();
    client.ask("go analyze\nquit", "done move=");
    assert!(client.lines.next().is_none());
}

#[test]
fn a_win_is_scored_by_its_distance() {
    // B:W14,15,22,23:BK10
    let position = "pos pos=WeeeeeeeeebbeeeeeebbeeeWeeeeeeeee";
    let answers = Client::new().ask(format!("{position}\nlevel depth=5\ngo think"), "done");
    assert!(
        answers.contains(" score=99.99 ") && answers.ends_with("done move=10x10x14x15x22x23\n")
    );
}

#[test]
fn the_moves_count_for_repetition() {
    // W:WK28,K30,K31:BK1, where Black is lost but for a third repetition.
    let position = "pos pos=BeBBeBeeeeeeeeeeeeeeeeeeeeeeeeeeW";
    let moves = "28-32 1-5 32-28 5-1 28-32 1-5 32-28";
    let answers =
        Client::new().ask(format!("{position} moves=\"{moves}\"\nlevel depth=6\ngo think"), "done");
    assert!(
        answers.contains("depth=6 score=0.00 ") && answers.contains("done move=5-1"),
        "{answers}"
    );
}

#[test]
fn a_malformed_line_gets_an_error_and_changes_nothing() {
    let mut client = Client::new();
    client.ask(format!("{START} moves=11-15\nlevel depth=2\n\n \r\nping"), "pong");
    let endless = [&b"level "[..], &[b'a'; 1 << 20]].concat();
    for line in [
        &b"level depth=\xff\0\xfe"[..],
        b"level = \" =",
        &endless,
        b"level",
        b"level inc=1",
        b"level depth=x",
        b"level move-time=nan",
        b"set-param name=hash",
        b"set-param name=hash value=0",
        b"set-param name=threads value=99999",
        b"set-param name=style value=bold",
    ] {
        let answers = client.ask([line, b"\nping"].concat(), "pong");
        assert!(answers.starts_with("error message=") && answers.lines().count() == 2, "{answers}");
    }
    let answers = client.ask("go think unknown=argument", "done");
    assert!(answers.contains("done move=2") && !answers.contains("depth=3"), "{answers}");
}

#[test]
fn unknown_commands_and_arguments_are_ignored() {
    let mut client = Client::new();
    client.ask(format!("{START}\nlevel depth=2\npos moves=11-15 style=bold\nping"), "pong");
    let endless = vec![b'a'; 1 << 20];
    for line in [
        &b"nonsense"[..],
        b"chat text=\"good luck",
        b"\xff\0\xfe",
        b"= \" =",
        &endless,
        b"level handicap=3",
        b"new-game rated",
        b"set-param name=hash value=2 quietly",
        b"set-param name=threads value=1 scope=game",
    ] {
        assert_eq!(client.ask([line, b"\nping"].concat(), "pong"), "pong\n");
    }
    let answers = client.ask("go think", "done");
    assert!(answers.contains("done move=2") && !answers.contains("depth=3"), "{answers}");
    assert!(client.ask("hub", "wait").contains("param name=hash value=2 "));
}

#[test]
fn a_bad_position_gets_no_move() {
    let mut client = Client::new();
    for (line, cause) in [
        ("pos pos=Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww", "51 letters"),
        ("pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwwé", "out of place"),
        ("pos pos=Wweeeeeeeeeeebeeeeeeeeeeeeeeeeeee", "square 32"),
        ("pos pos=Wbeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee", "Black cannot move"),
        ("pos moves=\"11-15 11-15\"", "not legal"),
        ("pos moves=\"11-15", "closing quote"),
    ] {
        let answers = client.ask(format!("{START}\n{line}\ngo think"), "done");
        assert!(answers.contains(cause) && answers.ends_with("\ndone\n"), "{answers}");
    }
    client.ask(format!("{START}\nlevel time=-1 inc=0.5\ngo think"), "done move=");
}
