//! Long runs, long sweeps and too many threads stay within the machine, and Ctrl-C ends any wait.

use super::run;
#[cfg(unix)]
use super::{Sandbox, words};

/// Runs the program with this many megabytes for its heap and its stacks.
#[cfg(target_os = "linux")]
fn capped(sandbox: &Sandbox, megabytes: u32, line: &str) -> super::Outcome {
    let script = format!("ulimit -d {}; exec \"$0\" {line}", megabytes << 10);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_slide2048")]).current_dir(sandbox.path("."));
    shell.env("SLIDE2048_HOME", sandbox.path(".")).output().unwrap().into()
}

/// The games alone would take over 20 MB.
#[cfg(target_os = "linux")]
#[test]
fn games_are_not_kept_in_memory() {
    let line = "autoplay --bot random --size 2x2 --max 8 --games 150000 --threads 1 --csv-games games";
    let sandbox = Sandbox::new();
    capped(&sandbox, 18, line).success();
    assert_eq!(std::fs::read_to_string(sandbox.path("games")).unwrap().lines().count(), 150_001);
}

/// Apart, the networks would take 1 GB and the row tables 200 MB.
#[cfg(target_os = "linux")]
#[test]
fn the_bots_of_a_sweep_share_their_memory() {
    for (sweep, bots, megabytes) in
        [("ntuple:depth=1..8", 8, 400), ("expectimax:depth=2,empty=1..100", 100, 160)]
    {
        let line =
            format!("compare --bot {sweep} --games 1 --move-limit 1 --time-limit 1ms --threads 1 --json");
        let report = capped(&Sandbox::new(), megabytes, &line).json();
        let played = report["bots"].as_array().unwrap().iter().filter(|bot| bot["summary"]["forfeits"] == 0);
        assert_eq!(played.count(), bots, "{sweep}");
    }
}

#[test]
fn there_are_never_more_threads_than_cores() {
    let threads = run("bench --positions 1 --bot greedy --threads 1024 --json").json()["threads"].clone();
    assert_eq!(threads, std::thread::available_parallelism().unwrap().get().min(1024));
}

#[cfg(unix)]
fn with_pipe() -> Sandbox {
    let sandbox = Sandbox::new();
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    sandbox
}

/// Nobody reads the pipe, so opening it waits for ever. Most kernels say where a process waits.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_the_wait_for_a_reader() {
    const PLAY: &str = "autoplay --bot random";
    const TRAIN: &str = "train ntuple --size 2x2 --games 1 --out weights";
    for (command, option) in
        [(PLAY, "--out"), (PLAY, "--csv"), (PLAY, "--record"), (TRAIN, "--csv"), (TRAIN, "--export")]
    {
        let sandbox = with_pipe();
        let child = sandbox.command(&words(&format!("{command} {option} pipe"))).spawn().unwrap();
        let (place, started) = (format!("/proc/{}/wchan", child.id()), std::time::Instant::now());
        super::wait_until(|| {
            std::fs::read_to_string(&place).is_ok_and(|place| place == "wait_for_partner")
                || started.elapsed().as_secs() > 3
        });
        assert_eq!(super::interrupt(child).status, Some(130), "{command} {option}");
    }
}

#[cfg(unix)]
#[test]
fn a_checkpoint_cannot_go_to_a_pipe() {
    let sandbox = with_pipe();
    for command in ["train dqn --games 1", "tune --bot expectimax:depth=1 --games 1"] {
        sandbox.run(&words(&format!("{command} --out pipe"))).assert_refused("needs a file");
    }
    sandbox.run(&words("train ntuple --size 2x2 --games 1 --out /dev/null")).success();
}
