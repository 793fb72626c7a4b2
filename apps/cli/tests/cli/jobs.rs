//! `perft split`, `run`, `missing` and `sum`.

use crate::program::{Folder, Run, command, run};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn split(arguments: &str) -> String {
    run(&format!("perft split {arguments}"), "").text()
}

fn results(jobs: &str) -> String {
    run("perft run --threads 1 --hash 1", jobs).text()
}

fn sum(results: &str) -> Run {
    run("perft --json sum -", results)
}

fn count(arguments: &str) -> Value {
    sum(&results(&split(arguments))).value()["nodes"].take()
}

fn text(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn any_ply_gives_the_published_count() {
    for ply in 0..=5 {
        assert_eq!(count(&format!("5 --ply {ply}")), 7361);
    }
    assert_eq!(count("0 --ply 0"), 1);
    assert_eq!(count("12 --ply 2"), 388_623_673);
    assert_eq!(count("12 --ply 2 --merge-routes"), 388_617_999);
}

#[test]
fn routes_are_counted_or_merged_above_the_ply_too() {
    let circle = "--fen B:W14,15,22,23,29:BK10";
    assert_eq!(count(&format!("12 --ply 3 {circle}")), 11_072);
    assert_eq!(count(&format!("12 --ply 3 {circle} --merge-routes")), 11_072 / 2);
    // These routes share their ends, but not what they capture.
    assert_eq!(count("1 --ply 1 --fen B:W6,7,14,15:B2 --merge-routes"), 2);
}

#[test]
fn one_process_keeps_the_tables_of_different_splits_apart() {
    let splits = ["12 --ply 0", "12 --ply 0 --merge-routes", "1 --ply 0", "12 --ply 0"];
    let jobs = splits.map(|options| split(&format!("{options} --fen B:W14,15,22,23,29:BK10")));
    let counted = run("perft run --hash 1 --json", &jobs.concat()).json();
    assert_eq!(Vec::from_iter(counted.iter().map(|job| &job["nodes"])), [11_072, 5536, 2, 11_072]);
}

#[test]
fn games_may_end_before_the_ply() {
    for (fen, all_end) in [("B:W19:B10", false), ("B:W18:B14", true), ("B:W8,11:B4", true)] {
        let whole = run(&format!("perft 9 --json --fen {fen}"), "").value()["nodes"].take();
        assert_eq!(count(&format!("9 --ply 4 --fen {fen}")), whole);
        assert_eq!(whole == 0, all_end);
    }
}

#[test]
fn sums_are_exact_up_to_128_bits() {
    let kings = "--fen B:WK32:BK1";
    let whole = run(&format!("perft 50 --hash 8 --json {kings}"), "").value()["nodes"].take();
    assert!(whole.to_string().parse::<u128>().unwrap() > u64::MAX.into());
    for ply in [2, 49] {
        assert_eq!(count(&format!("50 --ply {ply} {kings}")), whole);
    }
    let jobs = split(&format!("80 --ply 72 {kings}"));
    sum(&results(&jobs)).assert_refused(1, "does not fit in 128 bits");
    run(&format!("perft split 128 --ply 128 {kings}"), "").assert_refused(1, "exceeds 128 bits");
}

/// Results that are stored today must be summed by every later release.
#[test]
fn version_1_keeps_its_text_and_its_numbering() {
    let jobs = split("12 --ply 4");
    let job = jobs.lines().nth(99).unwrap();
    let expected = "crownhead-perft-1/root=start/depth=12/ply=4/merge_routes=false/jobs=805/job=100\
        /fen=B:W17,19,21,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,7,8,9,10,11,12,13\
        /multiplicity=1/nodes=84508/crc=8f9c0a4e\n";
    assert_eq!(results(job), expected);
    assert_eq!(crc32fast::hash(jobs.as_bytes()), 0x6554_2f1a);
}

#[test]
fn results_come_from_arguments_files_and_json_in_any_order() {
    let jobs = split("6 --ply 1");
    let jobs: Vec<_> = jobs.lines().rev().collect();
    let folder = Folder::with(&[("some", &text(&jobs[2..5]))]);
    let given = Run::of(command("perft run").args([jobs[0], "", &format!("{}\r", jobs[1])])).text();
    let untidy = format!("\u{feff}# two\r\n\r\n  {}", given.replace('\n', " \r\n"));
    folder.write("a", untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("b", folder.run("perft run --file some --backend scalar", "").text());
    let last = run("perft run --json", &text(&jobs[5..]));
    assert_eq!([&last.json()[1]["job"], &last.json()[1]["multiplicity"]], [1, 1]);
    assert_eq!(
        folder.run("perft sum b - a", &last.text()).text(),
        "perft 6 = 36768\n7 jobs: perft 6 of the start, split at ply 1\n"
    );
    folder.run("perft run some", "").assert_refused(1, "give it with --file");
}

#[test]
fn a_set_that_is_not_exactly_right_is_refused_by_name() {
    let jobs = split("6 --ply 1");
    let all = results(&jobs);
    let lines: Vec<_> = all.lines().collect();
    let but_third = |other: &str| all.replace(lines[2], other);
    let third_of = |arguments| results(split(arguments).lines().nth(2).unwrap());
    // A machine with a fault would write a wrong count under a good checksum.
    let resealed = |old: &str, new: &str| {
        let body = lines[2].split_once("/crc=").unwrap().0.replace(old, new);
        format!("{body}/crc={:08x}", crc32fast::hash(body.as_bytes()))
    };
    for (input, cause) in [
        (but_third(""), "job 3 is missing"),
        (but_third(jobs.lines().nth(2).unwrap()), "job 3 has not been run"),
        (all.clone() + lines[2], "line 8: job 3 is doubled: standard input, line 3"),
        (but_third(lines[1]), "job 2 is doubled"),
        (all.clone() + &resealed("nodes=", "nodes=1"), "job 3 is doubled and in dispute"),
        (but_third(&resealed("multiplicity=1", "multiplicity=2")), "it is not job 3"),
        (but_third(&lines[2][..90]), "line 3: the line is cut short"),
        (but_third(&lines[2].replace("nodes=", "nodes=1")), "line 3: the line is altered"),
        (but_third(&[&lines[2][..90], lines[2]].concat()), "line 3: the line is altered"),
        (but_third(&lines[2].replace("perft-1", "perft-2")), "the version \"2\""),
        (but_third(&third_of("7 --ply 1")), "another split: perft 7"),
        (but_third(&third_of("6 --ply 2")), "another split: perft 6 of the start, split at ply 2"),
        (but_third(&third_of("6 --ply 1 --merge-routes")), "with routes merged"),
        (but_third(&third_of("6 --ply 1 --fen W:W21-32:B1-12")), "another split: perft 6 of W:"),
        (but_third("Welcome!"), "\"Welcome!\" is not a perft job"),
        ("text\n".repeat(1000), "and more"),
        ("x".repeat(1 << 20), "longer than 4096 bytes"),
        (String::new(), "no job and no result"),
    ] {
        sum(&input).assert_refused(1, cause);
    }
    run("perft run", &all).assert_refused(1, "line 1: it is the result of job 1");
}

#[test]
fn a_run_resumes_with_the_missing_jobs() {
    let jobs = split("7 --ply 2");
    let lines: Vec<_> = jobs.lines().collect();
    let folder = Folder::with(&[("jobs", &jobs), ("done", "")]);
    let missing = |files: &str| folder.run(&format!("perft missing {files}"), "").text();
    assert_eq!(missing("jobs done"), jobs);

    folder.write("done", results(&text(&lines[10..40])));
    assert_eq!(missing("done"), text(&[&lines[..10], &lines[40..]].concat()));
    folder.run("perft sum done", "").assert_refused(1, "no result for 19 of the 49 jobs");
    folder.write("rest", results(&missing("jobs done")));
    assert_eq!(results(&missing("done rest")), "");
    let report = folder.run("perft sum jobs done rest --json", "").value();
    assert_eq!(json!([report["nodes"], report["jobs"]]), json!([179_740, 49]));
}

#[test]
fn a_pipe_gets_each_result_at_once_and_a_file_is_checked_first() {
    let jobs = split("3 --ply 1");
    let mut worker =
        command("perft run").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(worker.stdout.take().unwrap()).lines();
    for job in jobs.lines() {
        writeln!(worker.stdin.as_ref().unwrap(), "{job}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains("/nodes="));
    }
    assert!(worker.wait().unwrap().success());

    let folder = Folder::with(&[("jobs", &jobs[..jobs.len() - 5])]);
    folder.run("perft run --file jobs", "").assert_refused(1, "jobs, line 7: the line is cut");
}

#[test]
fn a_split_of_too_many_jobs_is_refused() {
    run("perft split 128 --ply 128", "").assert_refused(1, "cannot split beyond ply 10");
}

#[test]
fn lines_may_end_in_any_way() {
    let jobs = run("perft split 4 --ply 1", "").text();
    let results = run("perft run", &jobs).text();
    for end in ["\r", "\r\n", "\r\r\n"] {
        let jobs = jobs.replace('\n', end);
        assert_eq!(run("perft run", &jobs).text(), results);
        assert_eq!(Run::of(command("perft run").arg(jobs)).text(), results);
        assert!(run("perft sum -", &results.replace('\n', end)).text().contains("= 1469"));
    }
}
