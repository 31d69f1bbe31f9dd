use std::fs;
use std::process::Command;

use slide2048::{BotSpec, Direction, Grid, Setup};

use super::{Outcome, Sandbox, all_games, interrupt, is_safe_to_print, run, wait_until};

/// A sandbox with a shell script `bot`, which greets properly and does `on_move` when asked to move.
fn with_script(on_move: &str) -> Sandbox {
    let script = format!(
        "while read verb rest; do case $verb in hello) echo hello 1;; new) echo ok;; move) {on_move};; \
         *) echo error;; esac; done"
    );
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("bot"), script).unwrap();
    sandbox
}

fn against_corner(sandbox: &Sandbox, command: &str, timeout: &str) -> Command {
    let spec = format!("exec:{command}");
    let options = ["--games", "2", "--threads", "1", "--seed", "1", "--json"];
    let mut command = sandbox.command(&["compare", "--bot", &spec, "--bot", "corner"]);
    command.args(options).env("SLIDE2048_EXEC_TIMEOUT", timeout);
    command
}

fn report(mut command: Command) -> serde_json::Value {
    Outcome::from(command.output().unwrap()).json()
}

#[track_caller]
fn assert_forfeits(sandbox: &Sandbox, timeout: &str, cause: &str) {
    let bots = all_games(&report(against_corner(sandbox, "sh bot", timeout)));
    assert_eq!((bots[0].len(), bots[1].len()), (2, 2));
    for game in &bots[0] {
        let reason = game["reason"].as_str().unwrap();
        assert!(game["ending"] == "forfeit" && reason.contains(cause) && is_safe_to_print(reason), "{game}");
    }
    assert!(bots[1].iter().all(|game| game["ending"] == "over"));
}

fn noted_processes(sandbox: &Sandbox) -> Vec<String> {
    fs::read_to_string(sandbox.path("pids"))
        .unwrap_or_default()
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

/// A dead process that nobody has collected yet counts as gone.
fn wait_until_gone(sandbox: &Sandbox) {
    assert!(!noted_processes(sandbox).is_empty());
    for pid in noted_processes(sandbox) {
        wait_until(|| match fs::read_to_string(format!("/proc/{pid}/stat")) {
            Ok(about) => about.contains(") Z "),
            Err(_) => rustix::process::test_kill_process(
                rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap(),
            )
            .is_err(),
        });
    }
}

#[test]
fn a_served_bot_plays_the_same_games_as_the_built_in_one() {
    let served = format!("exec:'{}' engine --bot random", env!("CARGO_BIN_EXE_slide2048"));
    let arguments =
        ["compare", "--bot", &served, "--bot", "random", "--size", "3x4", "--games", "4", "--json"];
    let bots = all_games(&Sandbox::new().run(&arguments).json());
    assert_eq!(bots[0], bots[1]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs python3")]
fn the_python_example_plays_as_corner_does() {
    let command = format!("python3 '{}/examples/bot.py'", env!("CARGO_MANIFEST_DIR"));
    let bots = all_games(&report(against_corner(&Sandbox::new(), &command, "1m")));
    assert_eq!(bots[0], bots[1]);
}

#[test]
fn a_program_that_breaks_the_rules_forfeits_with_the_reason() {
    for (on_move, cause) in [
        (
            r"printf 'out of \033[31mideas\n' >&2; exit 3",
            r"ended (exit status: 3); its last error line: out of \u{1b}",
        ),
        ("kill -9 $$", "signal: 9"),
        ("echo left", "played left, which changes nothing"),
        ("echo none", "gave no move"),
        ("echo sideways", "answered 'sideways' to 'move'"),
        ("printf 'left\\nleft\\n'", "wrote more lines after 'left'"),
        ("yes '# thinking'", "over 1000 lines"),
        ("cat /dev/zero", "over 64 KiB"),
    ] {
        assert_forfeits(&with_script(on_move), "1m", cause);
    }
}

#[test]
fn a_later_protocol_version_is_refused() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("bot"), "read line; echo hello 2; read line").unwrap();
    assert_forfeits(&sandbox, "1m", "answered 'hello 2' to 'hello'");
}

#[test]
fn a_program_that_hangs_forfeits_and_leaves_no_process_behind() {
    let sandbox = with_script("sleep 600 & echo $$ $! >> pids; wait");
    assert_forfeits(&sandbox, "1s", "gave no answer in 1s");
    wait_until_gone(&sandbox);
}

#[test]
fn a_time_limit_ends_the_wait_for_a_move_and_is_no_forfeit() {
    let sandbox = with_script("sleep 1000");
    let mut command = against_corner(&sandbox, "sh bot", "1m");
    command.args(["--time-limit", "50ms"]);
    let games = all_games(&report(command)).remove(0);
    assert!(games.len() == 2 && games.iter().all(|game| game["ending"] == "time_limit"), "{games:?}");
}

#[test]
fn the_game_after_a_crash_gets_a_fresh_program() {
    let sandbox = with_script("if [ -e crashed ]; then echo none; else touch crashed; exit 1; fi");
    let games = &all_games(&report(against_corner(&sandbox, "sh bot", "1m")))[0];
    assert_eq!(
        [&games[0]["reason"], &games[1]["reason"]],
        ["ended (exit status: 1)", "gave no move, though one was left"]
    );
}

#[test]
fn ctrl_c_ends_a_waiting_program_and_its_children() {
    let sandbox = with_script("sleep 600 & echo $$ $! >> pids; wait");
    let child = against_corner(&sandbox, "sh bot", "1h").spawn().unwrap();
    wait_until(|| !noted_processes(&sandbox).is_empty());
    assert_eq!(interrupt(child).status, Some(130));
    wait_until_gone(&sandbox);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hung_program_dies_with_a_run_that_is_killed() {
    let sandbox = with_script("echo $$ >> pids; exec sleep 600");
    let mut child = against_corner(&sandbox, "sh bot", "1h").spawn().unwrap();
    wait_until(|| !noted_processes(&sandbox).is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until_gone(&sandbox);
}

#[test]
fn no_shell_reads_the_command() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("bot"), r#"printf '%s|' "$@" > words"#).unwrap();
    report(against_corner(&sandbox, "sh bot $HOME * ; 'a b' > c", "1m"));
    assert_eq!(fs::read_to_string(sandbox.path("words")).unwrap(), "$HOME|*|;|a b|>|c|");
}

#[test]
fn a_command_that_cannot_run_is_refused_at_once() {
    run("compare --bot exec:./no-such-program").assert_refused("cannot run './no-such-program'");
    run("compare --bot exec:").assert_refused("needs a command");
    run("compare --bot exec:'open").assert_refused("quote");
}

#[test]
fn values_come_from_the_program_or_else_from_its_move() {
    let grid: Grid = "0000/0000/0000/1100".parse().unwrap();
    let values = |command: String| {
        let spec: BotSpec = format!("exec:{command}").parse().unwrap();
        let analysis = spec.prepare(&Setup::new(grid.size())).unwrap().make().analyze(&grid).unwrap();
        Direction::ALL.map(|way| analysis.value(way))
    };
    let engine = format!("'{}' engine --bot greedy", env!("CARGO_BIN_EXE_slide2048"));
    assert_eq!(values(engine), [Some(4.1), Some(0.0), Some(4.2), None]);
    let sandbox = with_script("echo UP");
    assert_eq!(
        values(format!("sh '{}'", sandbox.path("bot").display())),
        [Some(0.0), Some(1.0), Some(0.0), None]
    );
}
