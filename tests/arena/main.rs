//! The classic bots, `autoplay`, comparisons, result files and the line protocol.

#[path = "../common/mod.rs"]
mod common;

mod autoplay;
mod bots;
mod compare;
mod engine;
#[cfg(unix)]
mod exec;
mod files;
mod limits;
mod origins;
mod outputs;
mod records;
mod released;
mod starts;
mod statistics;
mod tune;

use common::{Outcome, Sandbox, is_safe_to_print, mutations};
use serde_json::Value;

/// Two bots with six made-up games each. `second` forfeits a game in which it had made 2048.
const RESULTS: &str = include_str!("../data/v1/results.jsonl");

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn run(line: &str) -> Outcome {
    Sandbox::new().run(&words(line))
}

/// A bot's games without their times, which alone differ from run to run.
fn games(bot: &Value) -> Vec<Value> {
    let mut games = bot["games"].as_array().unwrap().clone();
    games.iter_mut().for_each(|game| game["seconds"] = Value::Null);
    games
}

fn all_games(report: &Value) -> Vec<Vec<Value>> {
    report["bots"].as_array().unwrap().iter().map(games).collect()
}

#[cfg(unix)]
fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("waited in vain");
}

#[cfg(unix)]
fn interrupt(child: std::process::Child) -> Outcome {
    use rustix::process::{Pid, Signal, kill_process};
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait_with_output().unwrap().into()
}
