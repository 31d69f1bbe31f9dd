//! `slide2048 train`, as its users run it.
#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{Outcome, Sandbox};

const SMALL: &str = "--size 2x3 --hidden 32 --batch 16 --parallel-games 16 --threads 1";

fn run(sandbox: &Sandbox, line: &str) -> Outcome {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

fn with_checkpoint() -> (Sandbox, Vec<u8>) {
    let sandbox = Sandbox::new();
    run(&sandbox, &format!("train dqn --out w --games 40 --seed 1 {SMALL}")).success();
    let bytes = fs::read(sandbox.path("w")).unwrap();
    (sandbox, bytes)
}

#[test]
fn a_seed_repeats_to_the_byte_with_or_without_avx2() {
    let (sandbox, first) = with_checkpoint();
    for (seed, same) in [(1, true), (2, false)] {
        let line = format!("train dqn --out w --force --games 40 --seed {seed} {SMALL}");
        let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
        Outcome::from(command.env("SLIDE2048_CPU", "baseline").output().unwrap()).success();
        assert_eq!(fs::read(sandbox.path("w")).unwrap() == first, same);
    }
}

#[test]
fn a_resume_carries_on_the_totals_the_curve_and_the_settings() {
    let (sandbox, _) = with_checkpoint();
    let result =
        run(&sandbox, "train dqn --out w --resume --games 25 --csv c.csv --plot c.svg --json").json();
    assert_eq!((result["games"].as_u64(), result["size"].as_str()), (Some(65), Some("2x3")));
    let csv = fs::read_to_string(sandbox.path("c.csv")).unwrap();
    let games: Vec<_> = csv.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(games, ["games", "10", "20", "30", "40", "50", "60", "65"]);
    assert!(fs::read_to_string(sandbox.path("c.svg")).unwrap().contains("dqn on 2x3"));
    assert!(String::from_utf8_lossy(&fs::read(sandbox.path("w")).unwrap()).contains(r#""batch":"16""#));
}

#[test]
fn mistakes_are_refused_and_touch_nothing() {
    let (sandbox, before) = with_checkpoint();
    run(&sandbox, "train dqn --out w --resume --games 0 --export small").success();
    fs::write(sandbox.path("cut"), &before[..before.len() / 2]).unwrap();
    for (line, cause) in [
        ("train", "chain, ntuple, snake, dqn, sarsa"),
        ("train dqn --out w", "--resume to go on from it, or --force"),
        ("train dqn --out new --export small", "small: it exists already"),
        ("train dqn --out w --resume --export ./w", "uses that file for something else"),
        ("train dqn --out no/such/folder", "cannot write no/such/folder"),
        ("train dqn --out .", "is a folder"),
        ("train dqn --out new --resume", "cannot read new"),
        ("train dqn --out cut --resume", "cut short"),
        ("train dqn --out small --resume", "exported for play"),
        ("train sarsa --out w --resume", "for 'dqn', not sarsa"),
        ("train dqn --out w --resume --size 3x2", "for a 2x3 board, not 3x2"),
        ("train dqn --out w --resume --hidden 64", "are 32, not 64"),
        ("train dqn --out new --hidden 100", "multiple of 32"),
        ("train dqn --out new --epsilon NaN", "epsilon must be from 0 to 1"),
        ("train ntuple --out new --horizon 1", "horizon must be from 2"),
        ("train chain --out new", "--size 4x5"),
        ("train chain --out new --size 4", "not 4x4"),
        ("train chain --out new --size 4x5 --games 3", "no whole games"),
        ("train snake --out new --csv c", "no curve"),
        ("train snake --out new --plot c.svg", "no curve"),
        ("train dqn --out new --replay 10", "replay must be from 256"),
        ("train dqn --out new --size 64 --hidden 2048", "the most is"),
        ("autoplay --bot sarsa --size 5x5", "slide2048 train sarsa --size 5x5 --out FILE"),
        ("autoplay --bot dqn:weights=w", "for a 2x3 board, not 4x4"),
    ] {
        run(&sandbox, line).assert_refused(cause);
    }
    assert_eq!(fs::read(sandbox.path("w")).unwrap(), before);
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 3);
}

#[test]
fn a_diverging_run_fails_and_keeps_its_checkpoint() {
    let (sandbox, before) = with_checkpoint();
    let outcome = run(&sandbox, "train dqn --out w --resume --games 5000 --seed 1 --learning-rate 10");
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    assert!(
        outcome.stderr.contains("diverged") && outcome.stderr.contains("w keeps the last good checkpoint")
    );
    assert_eq!(fs::read(sandbox.path("w")).unwrap(), before);
}

#[cfg(unix)]
#[test]
fn a_run_keeps_a_second_one_out_and_saves_on_ctrl_c() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let line = format!("train sarsa --out w --time 2m --checkpoint 20ms {SMALL}");
    let mut child = sandbox.command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    while !sandbox.path("w").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let second = run(&sandbox, "train sarsa --out w --resume --games 1");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let first = Outcome::from(child.wait_with_output().unwrap());
    second.assert_refused("being written by another run");
    assert_eq!(first.status, Some(130), "{first:?}");
    let saved = run(&sandbox, "train sarsa --out w --resume --games 0").success();
    let totals = |text: &str| text.lines().find(|line| line.starts_with("in all")).unwrap().to_owned();
    assert_eq!(totals(&saved), totals(&first.stdout));
}

#[test]
fn a_hazard_network_trains_on_from_given_weights_and_never_replaces_them() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("given"), include_bytes!("../weights/hazard-4x4.safetensors.zst")).unwrap();
    let refused = run(&sandbox, "train hazard --from given --out w --export given --force --moves 1");
    refused.assert_refused("uses that file for something else");
    run(&sandbox, "train hazard --from given --out w --styles 1 --moves 1 --seed 1").success();
    // From nothing, so few moves would not reach 2048.
    let line = "autoplay --bot hazard:depth=1,weights=w --games 3 --seed 1 --until goal --json";
    assert_eq!(run(&sandbox, line).json()["summary"]["win_rate"], 1.0);
}

/// The metadata of a checkpoint.
fn notes(sandbox: &Sandbox, name: &str) -> std::collections::HashMap<String, String> {
    let bytes = fs::read(sandbox.path(name)).unwrap();
    safetensors::SafeTensors::read_metadata(&bytes).unwrap().1.metadata().clone().unwrap()
}

#[test]
fn a_resume_keeps_every_setting_that_is_not_typed_again() {
    for (learner, start, settings) in [
        (
            "ntuple",
            "--size 2x2 --games 5",
            "--rate 0.5 --lambda 0.25 --horizon 90 --damping 0.1 --practice 2",
        ),
        ("snake", "--time 1ns", "--moves 7 --horizon 90 --disorder 0.25"),
        ("chain", "--size 4x5 --time 1ns", "--moves 7 --horizon 90 --disorder 0.25"),
        ("hazard", "--games 0", "--moves 7 --rate 0.5 --focus 2 --styles 0.25"),
    ] {
        let (sandbox, settings) = (Sandbox::new(), format!("{settings} --seed 9"));
        run(&sandbox, &format!("train {learner} --out w --threads 1 {start} {settings} --detail 2"))
            .success();
        let limit = if learner == "ntuple" { " --games 5" } else { "" };
        let resumed =
            run(&sandbox, &format!("train {learner} --out w --threads 1 --resume --detail 3{limit}"));
        assert_eq!((resumed.status, &*resumed.stderr), (Some(0), ""));
        let (notes, typed) = (notes(&sandbox, "w"), format!("{settings} --detail 3"));
        for flag in typed.split("--").skip(1) {
            let (key, value) = flag.trim().split_once(' ').unwrap();
            assert_eq!(notes[key], value, "{learner} --{key}");
        }
    }
}

#[test]
fn a_checkpoint_without_its_settings_resumes_and_says_so() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("w"), include_bytes!("data/v1/ntuple-2x2.safetensors")).unwrap();
    let outcome = run(&sandbox, "train ntuple --out w --resume --games 5 --horizon 90");
    assert!(
        outcome.status == Some(0) && outcome.stderr.contains("too old to hold its settings"),
        "{outcome:?}"
    );
    let notes = notes(&sandbox, "w");
    assert_eq!([&notes["horizon"], &notes["damping"]], ["90", "0.02"]);
}

#[test]
fn weights_of_another_learner_or_board_are_not_replaced() {
    let (sandbox, _) = with_checkpoint();
    let hazard = include_bytes!("data/v2/hazard-4x4.safetensors.zst");
    fs::write(sandbox.path("hazard"), hazard).unwrap();
    run(&sandbox, "train dqn --out other --size 2x2 --hidden 32 --games 1 --export small").success();
    for (line, held) in [
        ("train dqn --out w --resume --export hazard", "hazard on 4x4"),
        ("train snake --out new --force --export hazard", "hazard on 4x4"),
        ("train sarsa --out w --force", "dqn on 2x3"),
        ("train dqn --out w --resume --export small", "dqn on 2x2"),
    ] {
        run(&sandbox, line).assert_refused(&format!("it holds weights of {held}"));
    }
    assert_eq!(fs::read(sandbox.path("hazard")).unwrap(), hazard);
    run(&sandbox, "train dqn --out other --resume --games 0 --export small").success();
}
