use std::fs;

use slide2048::lab::merge;

use super::{RESULTS, Sandbox, all_games, is_safe_to_print, mutations, run, words};

const RUN: &str = "compare --bot random --bot sampled:depth=1 --games 7 --json";

fn holding(bytes: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a"), bytes).unwrap();
    sandbox
}

fn read(sandbox: &Sandbox, bytes: &[u8]) -> Result<(String, serde_json::Value), String> {
    fs::write(sandbox.path("a"), bytes).unwrap();
    let (findings, _) = merge(&[sandbox.path("a")], true).map_err(|error| error.to_string())?;
    Ok((findings.report.to_string(), serde_json::json!(findings)))
}

#[test]
fn shards_equal_the_whole_run_and_a_repeated_game_counts_once() {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        sandbox.run(&words(&format!("{RUN} --seed 5 --shard {shard}/3 --out {shard} --threads 1"))).success();
    }
    let merged = sandbox.run(&words("report 3 1 2 1 --json"));
    assert!(merged.stderr.contains("repeated games, which count once: 6"), "{merged:?}");
    assert_eq!(all_games(&merged.json()), all_games(&run(&format!("{RUN} --seed 5")).json()));
    for shard in ["0/3", "4/3", "1/0", "2"] {
        run(&format!("{RUN} --shard {shard}")).assert_refused("K from 1 to N");
    }
}

#[test]
fn the_same_command_finishes_a_run_whose_last_line_was_cut() {
    let sandbox = Sandbox::new();
    // It names no seed, so the file must supply it.
    let command = format!("{RUN} --out a");
    let whole = all_games(&sandbox.run(&words(&command)).json());
    let written = fs::read_to_string(sandbox.path("a")).unwrap();
    let kept: usize = written.split_inclusive('\n').take(5).map(str::len).sum();
    for cut in [kept - 1, kept, kept + 1, kept + 100, written.len()] {
        fs::write(sandbox.path("a"), &written[..cut]).unwrap();
        assert_eq!(all_games(&sandbox.run(&words(&command)).json()), whole);
        let resumed = fs::read_to_string(sandbox.path("a")).unwrap();
        assert!(resumed.starts_with(&written[..kept]) && resumed.lines().count() == 14, "{resumed}");
        assert!(resumed.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
    }
}

#[test]
fn a_line_cut_anywhere_is_left_out_even_in_joined_files() {
    let (sandbox, named) = (Sandbox::new(), RESULTS.replace("second", "zwëi"));
    let clean = read(&sandbox, named.as_bytes());
    let line = named.lines().nth(9).unwrap().as_bytes();
    for cut in 0..=line.len() {
        assert_eq!(
            read(&sandbox, &[named.as_bytes(), &line[..cut], named.as_bytes()].concat()),
            clean,
            "{cut}"
        );
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let sandbox = Sandbox::new();
    let clean = read(&sandbox, RESULTS.as_bytes());
    assert!(clean.is_ok());
    let utf16 = format!("\u{feff}{RESULTS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        ["\r\n", "\r", " \n\n"].map(|end| format!("\u{feff}{}\0\0", RESULTS.replace('\n', end)).into_bytes());
    for bytes in texts.into_iter().chain([utf16]) {
        assert_eq!(read(&sandbox, &bytes), clean);
    }
}

#[test]
fn games_under_different_conditions_do_not_mix() {
    for (options, cause) in [
        ("--size 3x4", "different boards"),
        ("-max 64", "different goals"),
        ("--until goal", "different stop rules"),
        ("--move-limit 9", "different stop rules"),
        ("--time-limit 1h", "different stop rules"),
        ("--from 1100/0000/0000/0000", "different starting positions"),
    ] {
        let sandbox = holding(RESULTS);
        sandbox.run(&words(&format!("{RUN} {options} --out b"))).success();
        sandbox.run(&words("report a b")).assert_refused(cause);
        sandbox.run(&words(&format!("{RUN} {options} --out a"))).assert_refused(cause);
        assert_eq!(fs::read_to_string(sandbox.path("a")).unwrap(), RESULTS);
    }
}

#[test]
fn a_file_of_another_kind_or_a_later_version_is_refused_untouched() {
    for (text, cause) in [
        ("my notes".to_owned(), "line 1: 'my notes' is not a line of a slide2048-results file"),
        (r#"{"unfinished": ["#.to_owned(), "is not a line of"),
        (r#"{"format":"slide2048-results","version":4}"#.to_owned(), "version 4"),
        (RESULTS.replace(r#""score":31000,"#, ""), "line 4: missing field `score`"),
        (RESULTS.replace("0.25", "-1"), "line 2: a time is negative"),
        ("x".repeat(70_000), "at most 64 KiB"),
    ] {
        let sandbox = holding(&text);
        sandbox.run(&["report", "a"]).assert_refused(cause);
        sandbox.run(&words(&format!("{RUN} --out a"))).assert_refused(cause);
        assert_eq!(fs::read_to_string(sandbox.path("a")).unwrap(), text);
    }
    holding("").run(&["report", "a"]).assert_refused("holds no finished game");
}

#[test]
fn a_line_that_another_program_rewrote_is_refused_with_the_cause() {
    for (field, cause) in [(r#""version":1.0"#, "floating point"), (r#""version":NaN"#, "at column 41")] {
        holding(RESULTS.replace(r#""version":1"#, field)).run(&words("report a")).assert_refused(cause);
    }
}

#[test]
fn two_programs_can_add_to_one_file() {
    let sandbox = Sandbox::new();
    let start = |shard| {
        let line = format!("autoplay --bot random --games 400 --seed 1 --shard {shard}/2 --out a");
        sandbox.command(&words(&line)).spawn().unwrap()
    };
    for child in [1, 2].map(start) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    assert_eq!(sandbox.run(&words("report a --json")).json()["bots"][0]["summary"]["games"], 400);
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_the_finished_games_are_still_shown() {
    let outcome = run("autoplay --bot random --games 50 --out /dev/full");
    assert_eq!(outcome.status, Some(1));
    assert!(
        outcome.stderr.contains("cannot write /dev/full") && outcome.stdout.contains("mean score"),
        "{outcome:?}"
    );
}

#[test]
fn a_damaged_file_gives_a_tidy_report_or_a_safe_message() {
    let sandbox = Sandbox::new();
    for bytes in mutations(RESULTS.as_bytes(), 400) {
        match read(&sandbox, &bytes) {
            Ok((text, _)) => {
                assert!(is_safe_to_print(&text) && text.lines().all(|line| line.chars().count() <= 80))
            }
            Err(message) => assert!(is_safe_to_print(&message) && message.contains(": line "), "{message}"),
        }
    }
}

#[test]
fn the_games_of_a_bot_that_no_longer_exists_still_open() {
    let sandbox = holding(RESULTS.replace("\"second\"", "\"formation:book=none,effort=3\""));
    assert!(sandbox.run(&words("report a")).success().contains("formation:book=none,effort=3"));
}
