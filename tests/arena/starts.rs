//! Games from a list of positions, and the phases in which games are lost.

use std::fs;

use serde_json::{Value, json};
use slide2048::lab::job::{Games, Spellings};

use super::{RESULTS, Sandbox, all_games, games, is_safe_to_print, mutations, run, words};

/// Their tiles add up to 24, 64 and 100.
const STARTS: &str = "4300/0000/0000/0000\n5500/0000/0000/0000\n6520/0000/0000/0000\n";
const RUN: &str = "--bot sampled:depth=2 --starts starts --max next --until goal --seed 1 --json";

fn with_starts(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("starts"), text).unwrap();
    sandbox
}

#[test]
fn games_take_the_starts_in_turn_and_each_has_its_next_goal() {
    let report = with_starts(STARTS).run(&words(&format!("autoplay {RUN} --games 4"))).json();
    let column = |field: &str| Value::from_iter(games(&report).iter().map(|game| game[field].clone()));
    assert_eq!(column("start"), Value::from_iter(STARTS.lines().cycle().take(4)));
    assert_eq!(
        [column("next_goal"), column("max_tile")],
        [json!([32, 128, 128, 32]), json!([32, 128, 128, 32])]
    );
    assert_eq!(report["summary"]["win_rate"], 1.0);

    let alone = run(
        "autoplay --bot sampled:depth=2 --from 5500/0000/0000/0000 --max next --until goal --seed 1 --games 2 --json",
    );
    assert_eq!(games(&alone.json())[1]["position"], column("position")[1]);
}

#[test]
fn a_run_from_starts_resumes_and_is_reported_without_its_list() {
    let sandbox = with_starts(STARTS);
    let compare = |options: &str| sandbox.run(&words(&format!("compare {RUN} --bot random {options}")));
    let whole = compare("--games 7").json();
    // On one thread, the file names the bots in the order in which they were typed.
    compare("--games 7 --shard 2/2 --out a --threads 1").success();
    // The same positions, however they are typed, are the same list.
    fs::write(
        sandbox.path("starts"),
        format!("\u{feff}# late\r\n\r\n{}", STARTS.replace('\n', " # one\r\n")),
    )
    .unwrap();
    assert_eq!(all_games(&compare("--games 7 --out a").json()), all_games(&whole));
    assert_eq!(fs::read_to_string(sandbox.path("a")).unwrap().lines().count(), 14);

    fs::write(sandbox.path("starts"), STARTS.replace("4300", "3400")).unwrap();
    compare("--out a").assert_refused("different starting positions");
    let stored = sandbox.run(&words("report a --json")).json();
    assert_eq!(all_games(&stored), all_games(&whole));
    assert_eq!(stored["pairs"][0]["win_rate_difference"], whole["pairs"][0]["win_rate_difference"]);
}

#[test]
fn a_bad_list_of_starts_is_refused_with_its_line() {
    let refusal = |text: &str, options| with_starts(text).run(&words(&format!("autoplay {RUN} {options}")));
    refusal("", "").assert_refused("there is no position in it");
    refusal("11/00\n\n110/000\n", "").assert_refused("line 3: this position is 2x3, but the first is 2x2");
    refusal("11/00\n11/0\n", "").assert_refused("starts: line 2: ");
    refusal(STARTS, "--size 3x3").assert_refused("the position is 4x4, but the size is 3x3");
    run("autoplay --max next").assert_refused("needs --starts or --from");

    let sandbox = Sandbox::new();
    let spelled = Spellings { goal: "", next_goal: "", starts: "", from: "", until_end: "", limits: "" };
    for bytes in mutations(STARTS.as_bytes(), 200) {
        fs::write(sandbox.path("starts"), bytes).unwrap();
        let read = Games { starts: Some(sandbox.path("starts")), ..Games::default() }
            .schedule(Games::until_practical, &spelled);
        assert!(read.err().is_none_or(|error| is_safe_to_print(&error.to_string())));
    }
}

#[test]
fn a_start_that_has_the_goal_already_gets_a_notice() {
    let notice = run("autoplay --bot random --from b000/0000/0000/0001 --until goal --games 3").stderr;
    assert!(notice.contains("the goal 2048 is already made in the position"), "{notice}");
    let outcome =
        with_starts(STARTS).run(&words("compare --bot random --starts starts --max 32 --until goal"));
    assert!(outcome.stderr.contains("already made in 2 of the 3 starts"), "{outcome:?}");
}

/// The phases of one stored game, as `[large tiles, entered, passed]`.
fn phases(from: Option<&str>, position: &str, ending: &str) -> Value {
    let mut line: Value = serde_json::from_str(RESULTS.lines().next().unwrap()).unwrap();
    line["max_tile"] = position.parse::<slide2048::Grid>().unwrap().max_tile().unwrap().value().into();
    (line["from"], line["position"], line["ending"]) = (json!(from), json!(position), json!(ending));
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a"), line.to_string()).unwrap();
    let report = sandbox.run(&words("report a --json")).json();
    let phases = report["bots"][0]["summary"]["phases"].as_array().unwrap().iter();
    phases.map(|phase| json!([phase["large_tiles"], phase["entered"], phase["passed"]])).collect()
}

#[test]
fn phases_are_counted_from_a_games_start_to_its_end() {
    // 32768 takes ten phases with three large tiles, five with four, and one with five.
    let to_32768 = json!([[0, 1, 1], [1, 5, 5], [2, 10, 10], [3, 10, 10], [4, 5, 5], [5, 1, 1]]);
    assert_eq!(phases(None, "f000/0000/0000/0012", "goal"), to_32768);
    // From phase 5 it passes 5, 6 and 7, and dies in 8.
    let from_5 = phases(Some("ca00/0000/0000/0001"), "d121/1212/2121/1212", "over");
    assert_eq!(from_5, json!([[1, 1, 0], [2, 2, 2], [3, 1, 1]]));
}

#[test]
fn a_phase_is_lost_until_its_1024_is_made_and_merged() {
    let from = Some("edcb/000a/0000/0001");
    for position in ["edcb/989a/2121/1212", "edcb/a12a/2313/1232", "edc1/c123/2312/1231"] {
        assert_eq!(phases(from, position, "over"), json!([[5, 1, 0]]), "{position}");
    }
    assert_eq!(phases(from, "edcb/089a/0000/0001", "move_limit"), json!([]));
}

#[test]
fn a_spreadsheet_and_a_tuning_test_have_the_phases_too() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a"), RESULTS).unwrap();
    let sheet = sandbox.run(&words("report a --csv -")).success();
    let rows: Vec<Vec<&str>> = sheet.lines().map(|line| line.split(',').collect()).collect();
    let cell = |row: usize, name| rows[row][rows[0].iter().position(|title| *title == name).unwrap()];
    // All six games of `first` made 1024.
    assert_eq!([cell(1, "phase_0_entered"), cell(1, "phase_0_pass_rate")], ["6", "1"]);
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    let tuned = run("tune --bot expectimax:depth=1 --games 1 --out t").success();
    assert!(tuned.contains("phases, by large tiles"), "{tuned}");
}

#[test]
fn only_4x4_has_phases() {
    assert!(run("autoplay --bot random --games 3").success().contains("phases, by large tiles"));
    assert_eq!(run("autoplay --bot random --size 3x3 --json").json()["summary"]["phases"], json!([]));
}
