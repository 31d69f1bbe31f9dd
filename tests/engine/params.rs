//! The bots' keys.

use slide2048::bot::KINDS;
use slide2048::session::Player;
use slide2048::{BotFactory, BotSpec, Setup, SpecError};

use crate::common::Sandbox;
use crate::{bot, grid, words};

fn prepared(spec: &str, size: &str) -> Result<BotFactory, SpecError> {
    spec.parse::<BotSpec>()?.prepare(&Setup::new(size.parse().unwrap()))
}

#[test]
fn a_preset_is_another_bot_and_takes_its_keys() {
    for (position, preset, named) in [
        ("edcba/56789/43212/12010/00001", "best:depth=2", "chain:depth=2"),
        ("ba98765/1234500/0100000/0000000/0000000/0000000/0000000", "fast:depth=2", "chain:depth=2"),
        ("87651/00012", "fast:empty=900", "expectimax:effort=2,empty=900"),
    ] {
        let values = |spec| bot(spec, grid(position).size()).analyze(&grid(position)).unwrap();
        assert_eq!(values(preset), values(named));
    }
}

#[test]
fn a_key_that_can_have_no_effect_is_refused() {
    for (spec, size, cause) in [
        ("strong:weights=file", "9x9", "on 9x9 it plays as expectimax, which has no setting weights"),
        ("best:effort=2", "3x3", "plays as perfect"),
        ("expectimax:depth=2,margin=0.1", "4x4", "margin has no effect"),
        ("strong:empty=400", "5x5", "on 5x5 it plays as chain, which has no setting empty"),
        ("strong:empty=400", "4x4", "on 4x4 it plays as hazard, which has no setting empty"),
        ("fast:heuristic=snake", "3x5", "plays as chain"),
        ("fast:empty=400", "7x7", "plays as chain"),
        ("strong:depth=2", "3x3", "plays as beam"),
        ("expectimax:per_danger=20", "4x4", "has no setting 'per_danger'"),
        ("rows:taper=0.5", "6x6", "has no setting 'taper'"),
        ("fast:per_danger=1", "9x9", "has no setting per_danger"),
        ("chain:fault=0.1", "4x3", "fault"),
        ("snake:book=none", "5x5", "has no setting 'book'"),
        ("snake:bridge=5", "5x5", "has no setting 'bridge'"),
        ("strong:book=none", "5x5", "has no setting book"),
        ("ntuple:book=none", "4x3", "book has no effect on 4x3"),
        ("expectimax:least_large=2", "5x5", "least_large has no effect on 5x5"),
        ("expectimax:trust_64=0.5", "4x4", "trust_64 has no effect"),
        ("hazard:book=none,trust=0.5", "4x4", "trust has no effect"),
        ("hazard:book=phases@0.1+none,trust=0.5", "4x4", "trust has no effect"),
        ("strong:book=phases+none,least_large=5", "4x4", "least_large has no effect"),
        ("expectimax:order_power=3.1", "4x4", "steps of 0.25"),
        ("expectimax:schedule=2/1@3", "4x4", "such as 2/3@4"),
        ("mcts:rollouts=2.5", "4x4", "a whole number from 1 to 1000000"),
    ] {
        let error = prepared(spec, size).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_kind_says_which_boards_it_plays_and_names_no_key_twice() {
    for size in ["2x3", "5x5"] {
        for kind in KINDS {
            assert_eq!(
                (kind.plays)(size.parse().unwrap()),
                prepared(kind.name, size).is_ok(),
                "{}",
                kind.name
            );
            let keys = Player::new(kind.spec(), size.parse().unwrap()).keys();
            let names: Vec<_> = keys.iter().map(|key| key.name).collect();
            assert!((1..names.len()).all(|at| !names[..at].contains(&names[at])), "{names:?}");
        }
    }
}

#[test]
fn the_listing_gives_the_defaults_of_the_board() {
    let listing = Sandbox::new().run(&words("bots --size 9x9 --json")).json();
    let best = listing["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == "best").unwrap();
    let default = |name| {
        &best["settings"].as_array().unwrap().iter().find(|key| key["name"] == name).unwrap()["default"]
    };
    assert_eq!([default("effort"), default("heuristic"), default("empty")], ["8", "corner", "400"]);
}

#[test]
fn quotes_keep_a_value_whole() {
    for (text, path) in [
        (r#"ntuple:weights="runs/a,depth=3.bin",depth=2"#, "runs/a,depth=3.bin"),
        (r#"ntuple:weights="""a"", b",depth=2"#, r#""a", b"#),
        ("ntuple:weights=a,b,depth=2", "a,b"),
    ] {
        let spec: BotSpec = text.parse().unwrap();
        assert_eq!(spec.settings().collect::<Vec<_>>(), [("weights", path), ("depth", "2")]);
        assert_eq!(spec.to_string(), text);
    }
}
