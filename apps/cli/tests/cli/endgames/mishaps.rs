//! Builds that are killed, run out of room or meet each other.

use super::{built, complaint, json, text, with_db};
use crate::program::PROGRAM;
use std::process::{Command, Stdio};
use std::{collections::BTreeMap, ffi::OsString, fs, sync::LazyLock, thread, time::Duration};
use tempfile::TempDir;

type Files = BTreeMap<OsString, Vec<u8>>;

const BUILD: &str = "db build --pieces 4";

static UNDISTURBED: LazyLock<Files> = LazyLock::new(|| files(&built(4)));

fn files(folder: &TempDir) -> Files {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

/// Every slice that a broken build left is whole, and the next build does only the rest.
fn assert_resumes(folder: &TempDir) {
    let mut left = files(folder);
    left.retain(|name, _| name != "build.part");
    assert!(left.len() < UNDISTURBED.len(), "the build was not cut short");
    assert!(left.iter().all(|(name, bytes)| UNDISTURBED[name] == *bytes));
    let positions = json(with_db(folder, BUILD))["positions_built"].as_u64().unwrap();
    assert!((1..6_408_836).contains(&positions));
    assert!(files(folder) == *UNDISTURBED);
}

/// A build that may write no file of more than some tens of kilobytes.
fn build_with_little_room(folder: &TempDir, preparation: &str) -> Command {
    let script = format!("{preparation}; ulimit -f 64; exec \"$0\" {BUILD} --db \"$1\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, PROGRAM]).arg(folder.path());
    shell
}

#[test]
fn a_build_that_is_killed_resumes() {
    let folder = TempDir::new().unwrap();
    let mut build = with_db(&folder, BUILD).args(["--threads", "1"]).spawn().unwrap();
    while !folder.path().join("1k0m-3k0m.wdl").exists() && build.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    build.kill().unwrap();
    build.wait().unwrap();
    assert_resumes(&folder);
}

#[test]
fn a_build_that_dies_in_the_middle_of_a_file_resumes() {
    // Passing the limit raises a signal that ends the process on the spot. The output goes to a pipe,
    // since the tests' own may be a file that is past the limit already.
    let folder = TempDir::new().unwrap();
    let status = build_with_little_room(&folder, "ulimit -c 0").output().unwrap().status;
    assert_eq!(status.code(), None);
    assert!(folder.path().join("build.part").exists());
    assert_resumes(&folder);
}

#[test]
fn a_build_that_runs_out_of_room_says_so_and_resumes() {
    // With the signal ignored, the write fails as it does on a full disk.
    let folder = TempDir::new().unwrap();
    let message = complaint(build_with_little_room(&folder, "trap '' XFSZ"));
    assert!(message.contains(".dtw: cannot write the file"), "{message}");
    assert!(!folder.path().join("build.part").exists());
    assert_resumes(&folder);
}

#[test]
fn two_builds_can_share_a_folder() {
    let folder = TempDir::new().unwrap();
    let mut other =
        with_db(&folder, BUILD).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    text(with_db(&folder, BUILD));
    assert!(other.wait().unwrap().success());
    assert!(files(&folder) == *UNDISTURBED);
}
