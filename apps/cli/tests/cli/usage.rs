//! What all commands have in common: exit statuses, `-`, and closed pipes.

use crate::program::{Folder, Run, command, run};

#[test]
fn bad_input_exits_1() {
    for (arguments, cause) in [
        ("moves --fen B:W33:B1", "square 33"),
        ("perft split 3 --ply 1 --fen B:W33:B1", "square 33"),
        ("tables --square 0", "1 to 32"),
        ("search --fen B:W8,11:B4", "the game is over"),
        ("search --weights no-such.bin", "no-such.bin"),
        ("play --weights no-such.bin", "no-such.bin"),
        ("annotate - --weights no-such.bin", "no-such.bin"),
    ] {
        run(arguments, "").assert_refused(1, cause);
    }
}

#[test]
fn wrong_usage_exits_2() {
    for (arguments, cause) in [
        ("perft", "DEPTH"),
        ("tables --source --variant turkish", "russian"),
        ("tables --variant international", "--source"),
        ("moves --variant international", "thai"),
        ("perft 3 --backend sse", "avx512, neon and simd128"),
        ("perft --merge-routes split 3 --ply 1", "after its name"),
        ("perft 3 sum -", "after its name"),
        ("perft split 3 --ply 4", "beyond the depth"),
        ("search --time soon", "seconds"),
        ("hub --json", "cannot take --json"),
    ] {
        run(arguments, "").assert_refused(2, cause);
    }
}

#[test]
fn a_number_out_of_range_is_wrong_usage_in_every_command() {
    for (arguments, range) in [
        ("perft 129", "0..=128"),
        ("perft split 129 --ply 1", "0..=128"),
        ("perft 3 --hash 99999999", "1..=1048576"),
        ("perft run --threads 0", "1..=1024"),
        ("playout 0", "1..=1000000000000"),
        ("playout 9999999999999", "1..=1000000000000"),
        ("search --depth 121", "1..=120"),
        ("search --nodes 0", "1.."),
        ("search --lines 0", "1.."),
        ("search --time 1e18", "0 to 10000000"),
        ("play --hash 0", "1..=1048576"),
        ("show - --game 0", "1.."),
        ("annotate - --depth 0", "1..=120"),
        ("annotate - --threads 1025", "1..=1024"),
        ("db build --pieces 9", "2..=8"),
        ("db verify --pieces 1", "2..=8"),
        ("match crownhead crownhead --depth 121", "1..=120"),
        ("match crownhead crownhead --adjudicate 1", "2.."),
        ("match crownhead,threads=0 crownhead", "1 to 1024"),
        ("match crownhead crownhead --jobs 0", "1..=1024"),
    ] {
        run(arguments, "").assert_refused(2, range);
    }
}

#[test]
fn a_dash_is_never_the_name_of_a_file() {
    let folder = Folder::new();
    assert_eq!(folder.run("show --output -", "").text(), run("show", "").text());
    for arguments in [
        "play --save -",
        "play --resume -",
        "annotate - --graph -",
        "match crownhead crownhead --pdn -",
        "match crownhead crownhead --openings -",
    ] {
        folder.run(arguments, "").assert_refused(2, "must be a file");
    }
    assert!(folder.run("play", "save -").text().contains("saved in a file"));
    assert_eq!(folder.run("perft run -", "").text(), "");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_is_full_is_named() {
    for arguments in ["moves", "perft split 9 --ply 4"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        Run::of(command(arguments).stdout(full)).assert_fails(1, "cannot write to standard output");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["tables --source", "search --depth 120", "perft split 9 --ply 4"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = Run::of(command(arguments).stdout(writer));
        assert_eq!((ended.status, &*ended.stderr), (0, ""));
    }
}
