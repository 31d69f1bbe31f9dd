//! `autoplay --record`, when the file holds a replay already.

use std::fs;

use serde_json::Value;

use super::{Outcome, Sandbox, words};

const RUN: &str = "autoplay --bot random --size 3x3 --seed 1 --record a --json";

fn run(sandbox: &Sandbox, more: &str) -> Outcome {
    sandbox.run(&words(&format!("{RUN} {more}")))
}

fn replay(sandbox: &Sandbox, name: &str) -> Value {
    sandbox.run(&["replay", name, "--json"]).json()
}

#[test]
fn a_better_game_of_the_same_bot_and_seed_stays() {
    let sandbox = Sandbox::new();
    let best = run(&sandbox, "--games 40").json()["summary"]["best_score"].take();
    for worse in ["--games 40 --move-limit 9", "--move-limit 9"] {
        let outcome = run(&sandbox, worse);
        assert!(outcome.stderr.contains("a stays as it is"), "{outcome:?}");
        assert_eq!(replay(&sandbox, "a")["score"], best);
    }
    let longer = run(&sandbox, "--games 4000").json()["summary"]["best_score"].take();
    assert!(longer.as_u64() > best.as_u64() && replay(&sandbox, "a")["score"] == longer);
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 1);
}

#[test]
fn a_game_that_is_in_no_result_line_is_never_recorded() {
    for games in ["--games 1 --out r", "--games 2 --out r"] {
        let sandbox = Sandbox::new();
        run(&sandbox, games).success();
        // As if the bot went by the clock, it no longer plays the games that the results have.
        let lines = fs::read_to_string(sandbox.path("r")).unwrap();
        fs::write(sandbox.path("r"), lines.replace(r#""score":"#, r#""score":9"#)).unwrap();
        fs::remove_file(sandbox.path("a")).unwrap();
        let outcome = run(&sandbox, games);
        assert!(
            outcome.stderr.contains("did not repeat its moves") && !sandbox.path("a").exists(),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_bot_that_thinks_by_the_clock_keeps_its_best_game_when_the_run_is_repeated() {
    for games in [1, 4] {
        let sandbox = Sandbox::new();
        let line = format!(
            "autoplay --bot expectimax:time=1ms --size 3x3 --move-limit 60 --games {games} --seed 1 --out r --record a"
        );
        sandbox.run(&words(&line)).success();
        let first = fs::read(sandbox.path("a")).unwrap();
        sandbox.run(&words(&line)).success();
        assert_eq!(fs::read(sandbox.path("a")).unwrap(), first);
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_ctrl_c_stops_says_so_and_leaves_a_whole_replay_alone() {
    let sandbox = Sandbox::new();
    let written = || {
        let files = fs::read_dir(sandbox.path(".")).unwrap().flatten();
        let names = files.filter(|file| file.metadata().is_ok_and(|about| about.len() > 1000));
        names.map(|file| file.file_name().into_string().unwrap()).next()
    };
    let stopped = || {
        let child = sandbox
            .command(&words("autoplay --bot corner --size 20x20 --seed 1 --record a"))
            .spawn()
            .unwrap();
        super::wait_until(|| written().is_some());
        assert_eq!(super::interrupt(child).status, Some(130));
        written().unwrap()
    };
    assert_eq!(stopped(), "a");
    assert_eq!(replay(&sandbox, "a")["cut_short"], true);

    sandbox.run(&words("autoplay --bot corner --size 20x20 --seed 1 --record a --move-limit 9")).success();
    let beside = stopped();
    assert!(beside.ends_with(".unfinished") && replay(&sandbox, &beside)["cut_short"] == true);
    let whole = replay(&sandbox, "a");
    assert!(whole["moves"] == 9 && whole["cut_short"] == false, "{whole}");
}
