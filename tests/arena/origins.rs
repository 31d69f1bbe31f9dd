//! `--out` goes on only from games that the same bot played.

use std::fs;

use serde_json::{Value, json};

use super::{Sandbox, words};

/// Rewrites each line of the file `a`.
fn edit(sandbox: &Sandbox, change: impl Fn(&mut Value)) -> String {
    let edited = |line: &str| {
        let mut line = line.parse().unwrap();
        change(&mut line);
        format!("{line}\n")
    };
    let text: String = fs::read_to_string(sandbox.path("a")).unwrap().lines().map(edited).collect();
    fs::write(sandbox.path("a"), &text).unwrap();
    text
}

fn as_first_release(line: &mut Value) {
    line.as_object_mut().unwrap().remove("origin").unwrap();
}

#[test]
fn games_of_other_weights_do_not_mix() {
    let sandbox = Sandbox::new();
    let train = |seed| {
        sandbox
            .run(&words(&format!(
                "train ntuple --size 2x2 --games 9 --threads 1 --out w --force --seed {seed}"
            )))
            .success()
    };
    let play = |options| {
        sandbox.run(&words(&format!("autoplay --bot ntuple:weights=w --size 2x2 --max 8 --seed 1 {options}")))
    };
    train(1);
    play("--games 2 --out a").success();
    let before = fs::read(sandbox.path("a")).unwrap();
    train(2);
    play("--games 4 --out a").assert_refused("the weights file of ntuple:weights=w has changed");
    assert_eq!(fs::read(sandbox.path("a")).unwrap(), before);
    play("--games 4 --out b").success();
    sandbox.run(&words("report a b")).assert_refused("b: line 1: the weights file");
    train(1);
    assert!(play("--games 4 --out a").stderr.contains("already holds 2 of the games"));
}

#[test]
fn games_of_the_first_release_are_taken_over_if_the_bot_still_plays_them() {
    let sandbox = Sandbox::new();
    let play =
        |games| sandbox.run(&words(&format!("autoplay --bot sampled:depth=1 --out a --games {games}")));
    play(2).success();
    edit(&sandbox, as_first_release);
    assert!(play(4).stderr.contains("already holds 2 of the games"));
    let report = sandbox.run(&words("report a --json"));
    assert!(report.stderr.contains("more than one release"), "{report:?}");
    assert_eq!(report.json()["bots"][0]["summary"]["games"], 4);
}

#[test]
fn games_of_an_older_preset_are_refused_untouched_and_can_still_be_reported() {
    let sandbox = Sandbox::new();
    let play = |bot| {
        sandbox.run(&words(&format!("autoplay --bot {bot} --size 5x5 --move-limit 40 --games 2 --out a")))
    };
    play("greedy").success();
    edit(&sandbox, |line| (line["bot"], line["origin"]["plays_as"]) = (json!("fast"), json!("greedy")));
    play("fast")
        .assert_refused("played when it stood for 'greedy', and the bot now plays differently: game ");
    let cut_short = edit(&sandbox, as_first_release) + "{\"form";
    fs::write(sandbox.path("a"), &cut_short).unwrap();
    play("fast").assert_refused("played by an earlier release");
    assert_eq!(fs::read_to_string(sandbox.path("a")).unwrap(), cut_short);
    sandbox.run(&words("report a")).success();
}

#[test]
fn a_bot_that_cannot_repeat_its_games_gets_a_notice() {
    let sandbox = Sandbox::new();
    let play = || sandbox.run(&words("autoplay --bot expectimax:time=1ms --move-limit 3 --out a"));
    play().success();
    edit(&sandbox, as_first_release);
    let again = play();
    assert!(again.status == Some(0) && again.stderr.contains("it may have changed since"), "{again:?}");
}

#[cfg(unix)]
#[test]
fn a_changed_program_gets_a_notice() {
    let sandbox = Sandbox::new();
    let notices = |bot: &str| {
        let script = format!("exec '{}' engine --bot {bot}", env!("CARGO_BIN_EXE_slide2048"));
        fs::write(sandbox.path("bot"), script).unwrap();
        sandbox.run(&["autoplay", "--bot", "exec:sh bot", "--move-limit", "3", "--out", "a"]).stderr
    };
    assert_eq!(notices("sampled:depth=1"), "");
    assert!(!notices("sampled:depth=1").contains("changed"));
    assert!(notices("sampled:depth=2").contains("before a file that its command names was changed"));
}

#[cfg(unix)]
#[test]
fn only_a_forfeit_that_is_the_bots_own_is_stored() {
    let sandbox = Sandbox::new();
    let start = |script: &str| {
        fs::write(sandbox.path("bot"), format!("read request; echo $$ >id; {script}")).unwrap();
        sandbox.command(&["autoplay", "--bot", "exec:sh bot", "--out", "a"]).spawn().unwrap()
    };
    let stored = || fs::read_to_string(sandbox.path("a")).unwrap().lines().count();

    // The bot has been seen to die before the signal reaches the program.
    let child = start("exit 1");
    super::wait_until(|| {
        let id = fs::read_to_string(sandbox.path("id")).ok().and_then(|id| id.trim().parse().ok());
        id.and_then(rustix::process::Pid::from_raw)
            .is_some_and(|id| rustix::process::test_kill_process(id).is_err())
    });
    assert_eq!((super::interrupt(child).status, stored()), (Some(130), 0));
    assert!(start("kill -TERM $$").wait().unwrap().success() && stored() == 0);
    assert!(start("exit 1").wait().unwrap().success() && stored() == 1);
}
