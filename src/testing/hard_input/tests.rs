//! Every parser, on its samples and on seeded damage to them. `fuzz/` runs the same checks for longer.

use super::{Check, PARSERS};
use crate::testing::mutations;

fn survives_damage(parser: &str, samples: &[&str], rounds: usize) {
    let (_, check): &(_, Check) = PARSERS.iter().find(|(name, _)| *name == parser).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for sample in samples {
        let (bytes, file) =
            (std::fs::read(format!("tests/data/{sample}")).unwrap(), folder.path().join("input"));
        assert!(check(&bytes, &file), "{sample} was refused");
        let accepted = mutations(&bytes, rounds).filter(|damaged| check(damaged, &file)).count();
        assert!((1..rounds).contains(&accepted), "{accepted} of {rounds} copies of {sample} were accepted");
    }
}

#[test]
fn positions() {
    survives_damage(
        "position",
        &["typed/position.txt", "typed/position.csv", "typed/position.json", "typed/position.md"],
        2000,
    );
}

#[test]
fn specs() {
    survives_damage("spec", &["typed/spec.txt"], 3000);
}

#[test]
fn replays() {
    survives_damage("replay", &["v1/game.replay"], 2000);
}

#[test]
fn verse_replays() {
    survives_damage("vrs", &["typed/game.vrs", "typed/older.vrs"], 2000);
}

#[test]
fn saves() {
    survives_damage("save", &["v1/game.save"], 2000);
}

#[test]
fn results() {
    survives_damage("results", &["v1/results.jsonl"], 500);
}

#[test]
fn the_protocol() {
    survives_damage("protocol", &["typed/requests.txt"], 2000);
}

#[test]
fn weights() {
    survives_damage("weights", &["v1/ntuple-2x2.safetensors", "v1/dqn-2x2.safetensors"], 300);
}

#[test]
fn tables() {
    survives_damage("table", &["v1/perfect-2x2.safetensors", "v1/endgame-4x4.safetensors"], 1000);
}
