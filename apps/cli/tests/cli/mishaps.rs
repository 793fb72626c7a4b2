//! What must not be lost to another writer, a wrong file, a closed pipe or Ctrl-C.

use crate::program::{Folder, Run};
use std::io::Write;
use std::process::Stdio;

#[test]
fn what_another_writer_adds_meanwhile_is_kept_and_so_is_ours() {
    let folder = Folder::with(&[("a.pdn", "9-13 *\n")]);
    let mut command = folder.command("pdn format - --output a.pdn");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the program has begun to read when this returns.
    let mut input = child.stdin.take().unwrap();
    input.write_all(format!("11-15 *{}", "\n".repeat(200_000)).as_bytes()).unwrap();
    folder.write("a.pdn", "9-13 *\n10-14 *\n");
    drop(input);
    Run::from(child.wait_with_output().unwrap()).assert_fails(1, "a-2.pdn");
    assert_eq!(folder.read("a.pdn"), "9-13 *\n10-14 *\n");
    assert!(folder.read("a-2.pdn").contains("1. 11-15"));
}

#[test]
fn a_file_that_is_not_pdn_text_is_named_and_left_alone() {
    let folder = Folder::with(&[("bm.pdn", "BM Open\n\n1. 11-15 *")]);
    assert!(folder.run("pdn check bm.pdn", "").text().contains("1 game, 0 bad"));
    let noise: Vec<u8> = (1..2000u32).map(|n| (n.wrapping_mul(0x9e37_79b9) >> 24) as u8).collect();
    for (bytes, kind) in [
        (&b"\x1f\x8b\x08\0\0\0\0\0\0\x03 11-15 *"[..], "gzip"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "zip"),
        (b"{\\rtf1\\ansi 1. 11-15 *}", "rtf"),
        (&noise, "binary data"),
    ] {
        folder.write("x", bytes);
        for arguments in
            ["pdn format x -o x", "pdn format bm.pdn -o x", "annotate x -o x", "show x"]
        {
            folder.run(arguments, "").assert_refused(1, kind);
            assert_eq!(std::fs::read(folder.path().join("x")).unwrap(), bytes);
        }
    }
    folder.write("x", b"Caf\xe9 at 9-20\r\n");
    folder.run("pdn format x -o x", "");
    assert_eq!(std::fs::read(folder.path().join("x")).unwrap(), b"Caf\xe9 at 9-20\r\n");
}

#[test]
fn a_file_is_written_although_the_pipe_is_closed() {
    let folder = Folder::with(&[("a.pdn", "11-15 *")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(folder.command("pdn format a.pdn --output b.pdn --json").stdout(writer)).text();
    assert!(folder.read("b.pdn").contains("1. 11-15"));
}

#[cfg(unix)]
#[test]
fn no_control_character_of_a_path_comes_out() {
    for arguments in ["db build --pieces 2 --db", "db build --pieces 2 --json --db", "perft"] {
        let folder = Folder::new();
        let run =
            Run::of(folder.command(arguments).env("CLICOLOR_FORCE", "1").arg("a\x1b[2J\u{9b}b"));
        let text = run.stdout + &run.stderr;
        assert!(text.contains("�b") || text.contains("\\u009bb"), "{text:?}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_format_leaves_the_file_as_it_was() {
    let games = "11-15 *\n".repeat(20_000);
    let folder = Folder::with(&[("a.pdn", &games)]);
    let mut command = folder.command("pdn format a.pdn --output a.pdn --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It has begun, and cannot end while its output is not read.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    Run::interrupted(child).assert_fails(130, "a.pdn is left as it was");
    assert!(folder.read("a.pdn") == games && folder.path().read_dir().unwrap().count() == 1);
}

#[cfg(unix)]
#[test]
fn an_interrupted_build_keeps_its_finished_files() {
    let folder = Folder::new();
    let mut command = folder.command("db build --pieces 6 --threads 1 --db .");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path().join("1k0m-1k0m.dtw").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Run::interrupted(child).assert_fails(130, "the finished files are kept");
    assert!(folder.run("db stats --db .", "").text().contains("2 pieces"));
}

#[test]
fn an_input_without_a_game_replaces_nothing() {
    let folder = Folder::with(&[("a.pdn", "11-15 *"), ("a.svg", "<svg></svg>")]);
    for input in ["", "curl: (6) Could not resolve host\n", "1. 9-20 *"] {
        for arguments in ["pdn format - -o a.pdn", "annotate - -o a.pdn"] {
            folder.run(arguments, input).assert_fails(1, "a.pdn is left as it was");
            assert_eq!(folder.read("a.pdn"), "11-15 *");
        }
        folder.run("annotate - --graph a.svg", input);
        assert_eq!(folder.read("a.svg"), "<svg></svg>");
    }
}

#[test]
fn a_file_is_replaced_only_by_one_of_its_own_kind() {
    const SOLVE: &str = "solve --fen B:W18:B14 --hash 1";
    let folder = Folder::with(&[("input", "11-15 *"), ("games", "Notes first.\n\n9-13 *")]);
    for arguments in [
        &format!("{SOLVE} --proof proof --pdn lines --checkpoint solving"),
        "book build book --fen B:W30,31:B5,6 --positions 2 --nodes 100",
        "perft 3 --hash 1 --checkpoint counting",
        "show input -o board",
        "show --svg -o picture",
    ] {
        folder.run(arguments, "").text();
    }
    folder.write("jobs", folder.run("perft split 4 --ply 1", "").text());
    let pictures = ["board", "picture"];
    for (writer, own) in [
        (format!("{SOLVE} --pdn"), &["lines"][..]),
        (format!("{SOLVE} --proof"), &["proof"]),
        ("proof check - --pdn".into(), &["lines"]),
        ("pdn format input -o".into(), &["games", "lines"]),
        ("annotate input --depth 1 -o".into(), &["games", "lines"]),
        ("annotate input --depth 1 --graph".into(), &pictures),
        ("show -o".into(), &pictures),
    ] {
        for name in
            ["games", "lines", "proof", "solving", "book", "counting", "jobs", "board", "picture"]
        {
            let read = || std::fs::read(folder.path().join(name)).unwrap();
            let before = read();
            let run = folder.run(&format!("{writer} {name}"), &folder.read("proof"));
            if own.contains(&name) {
                run.text();
                folder.write(name, before);
            } else {
                run.assert_refused(1, "would replace");
                assert!(read() == before, "{writer} {name}");
            }
        }
    }
    folder.run("show - -o games", &folder.read("games")).assert_refused(1, "replace the games");
    for (name, text) in [
        ("bad.pdn", "1. 9-20 *"),
        ("bad", "[Event \"Club\"]\n1. 9-20 *"),
        ("results", include_str!("../released/results-1.txt")),
        ("results", include_str!("../released/results-1.json")),
    ] {
        folder.write(name, text);
        folder.run(&format!("show -o {name}"), "").assert_refused(1, "would replace");
    }
}

#[cfg(unix)]
#[test]
fn a_temporary_file_of_a_program_with_the_same_process_id_is_left_alone() {
    let folder = Folder::with(&[("a.pdn", "11-15 *")]);
    let script = r#"echo theirs > .crownhead-$$ && exec "$0" pdn format a.pdn -o a.pdn"#;
    let mut shell = std::process::Command::new("sh");
    Run::of(shell.args(["-c", script, crate::program::PROGRAM]).current_dir(folder.path())).text();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn moves_that_do_not_replay_are_still_somebodys_game() {
    let folder = Folder::new();
    for moves in ["11-15 23-19 8-11 28-25 drawn", "32-28 19-23 28x19 14x23 37-32"] {
        folder.write("notes.txt", moves);
        folder.run("show -o notes.txt", "").assert_refused(1, "would replace the games");
    }
}
