use std::fs;

use serde_json::Value;

use super::{Sandbox, is_safe_to_print, mutations, words};

/// Short games, in which `order` is far too low.
const SMALL: &str =
    "tune --bot expectimax:depth=1,order=1000 --keys order,empty --size 3x3 --max 64 --seed 1";

fn checkpoint(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&fs::read(sandbox.path(name)).unwrap()).unwrap()
}

#[test]
fn two_spoilt_weights_are_mended_and_the_test_can_be_repeated() {
    let sandbox = Sandbox::new();
    let games = "--seed 1 --json";
    let line = format!(
        "tune --bot expectimax:depth=1,order=500,mass=2800000 --keys order,mass --games 3000 --test-games 200 --out t {games}"
    );
    let tuned = sandbox.run(&words(&line)).json();
    let mean = |bot: &str| {
        let report = sandbox.run(&words(&format!("autoplay --bot {bot} --games 200 {games}"))).json();
        report["summary"]["mean_score"].as_f64().unwrap()
    };
    let floor = 0.9 * mean("expectimax:depth=1");
    let [before, after] = ["before", "after"].map(|when| tuned[when]["mean_score"].as_f64().unwrap());
    assert!(before < floor && floor < after && tuned["verdict"] == "better", "{floor} {tuned}");
    assert_eq!(mean(tuned["bot"].as_str().unwrap()), after);
    assert!(tuned["games"].as_u64() >= Some(3000) && tuned["bot"] == checkpoint(&sandbox, "t")["bot"]);
}

#[test]
fn a_resumed_search_goes_the_same_way_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let tune = |options: &str| sandbox.run(&words(&format!("{SMALL} --json {options}"))).json();
    let first = tune("--out parts --games 100 --threads 1")["games"].as_u64().unwrap();
    tune(&format!("--out parts --games {} --resume", 400 - first));
    tune("--out whole --games 400");
    assert_eq!(checkpoint(&sandbox, "parts"), checkpoint(&sandbox, "whole"));
}

#[cfg(unix)]
#[test]
fn it_goes_on_after_a_kill_and_ends_with_its_spec_on_ctrl_c() {
    let sandbox = Sandbox::new();
    let games =
        || if sandbox.path("t").exists() { checkpoint(&sandbox, "t")["games"].as_u64().unwrap() } else { 0 };
    let start = |more: &str| {
        let before = games();
        let child = sandbox.command(&words(&format!("{SMALL} --out t --threads 1 {more}"))).spawn().unwrap();
        super::wait_until(|| games() > before);
        child
    };
    let mut first = start("");
    first.kill().unwrap();
    first.wait().unwrap();
    let second = super::interrupt(start("--resume"));
    assert_eq!(
        (second.status, second.stdout.lines().last()),
        (Some(130), checkpoint(&sandbox, "t")["bot"].as_str())
    );
}

#[test]
fn it_tunes_the_win_rate_from_starts_within_a_time() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("starts"), "654/123/000\n765/234/100\n").unwrap();
    let line = "tune --bot expectimax:depth=1 --starts starts --max next --until goal --time 300ms --out t";
    let text = sandbox.run(&words(line)).success();
    assert!(text.contains("from 2 starts") && text.contains("\nafter "), "{text}");
    assert!(text.lines().rev().skip(1).all(|line| line.len() <= 80), "{text}");
}

#[test]
fn mistakes_are_refused_and_the_checkpoint_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.run(&words(&format!("{SMALL} --out t --games 1"))).success();
    let before = checkpoint(&sandbox, "t");
    for (options, cause) in [
        ("--bot expectimax --keys nonsense --out new", "the keys that can be tuned are empty, merge, order"),
        ("--bot expectimax --keys heuristic --out new", "'heuristic' is not a number"),
        ("--bot greedy --out new", "no numeric key"),
        ("--bot expectimax --out t", "add --resume"),
        ("--out new --resume", "cannot read new"),
        ("--out t --resume --size 4x4", "different boards"),
        ("--out t --resume --size 3x3 --max 64 --bot fast", "not fast"),
        ("--out t --resume --size 3x3 --max 64 --keys mass", "it tunes order,empty, not mass"),
    ] {
        sandbox.run(&words(&format!("tune {options}"))).assert_refused(cause);
    }
    assert!(checkpoint(&sandbox, "t") == before && !sandbox.path("new").exists());
}

#[test]
fn a_damaged_checkpoint_is_used_or_refused_but_never_crashes() {
    let sandbox = Sandbox::new();
    sandbox.run(&words(&format!("{SMALL} --out t --games 1"))).success();
    for bytes in mutations(&fs::read(sandbox.path("t")).unwrap(), 40) {
        fs::write(sandbox.path("t"), bytes).unwrap();
        let outcome = sandbox.run(&words(&format!("{SMALL} --out t --resume --games 1")));
        assert!(matches!(outcome.status, Some(0 | 2)) && is_safe_to_print(&outcome.stderr), "{outcome:?}");
    }
}

#[test]
fn a_resume_keeps_the_board_the_starts_and_the_limits() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("starts"), "654/123/000\n765/234/100\n").unwrap();
    for games in [
        "--size 3x3 --move-limit 30 --time-limit 1.1h",
        "--from 110/002 --max 32 --until goal",
        "--starts starts --max next",
    ] {
        sandbox
            .run(&words(&format!(
                "tune --bot expectimax:depth=1 --keys empty --out t --force --games 1 {games}"
            )))
            .success();
        let before = checkpoint(&sandbox, "t");
        sandbox.run(&words("tune --out t --resume --games 1")).success();
        let after = checkpoint(&sandbox, "t");
        assert!(after["generations"] == 2 && after["conditions"] == before["conditions"], "{after}");
    }
}
