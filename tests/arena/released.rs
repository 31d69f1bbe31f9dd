//! The files in `tests/data/v2` were written by the second release, and must always load.
//! The expected figures are those that it gave for them.

use std::fs;

use serde_json::{Value, json};

use super::{Sandbox, words};

fn with_files() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/v2")).unwrap().flatten() {
        fs::copy(file.path(), sandbox.path("").join(file.file_name())).unwrap();
    }
    sandbox
}

fn json(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.run(&words(&format!("{line} --json"))).json()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!(found.as_f64().is_some_and(|found| (found - expected).abs() < 1e-4), "{found} is not {expected}");
}

#[test]
fn results_from_a_list_of_starts_are_reported_and_added_to() {
    let sandbox = with_files();
    let report = json(&sandbox, "report results.jsonl");
    let bot = &report["bots"][1];
    assert_eq!(
        json!([bot["bot"], bot["games"][1]["start"], bot["games"][1]["next_goal"]]),
        json!(["corner", "765/234/100", 256])
    );
    assert_near(&bot["summary"]["mean_score"], 28.0 / 3.0);
    let run = "compare --bot greedy --bot corner --starts starts.txt --max next --until goal --games 4";
    json(&sandbox, &format!("{run} --out results.jsonl"));
    assert_eq!(fs::read_to_string(sandbox.path("results.jsonl")).unwrap().lines().count(), 8);
}

#[test]
fn a_tuning_checkpoint_resumes() {
    let sandbox = with_files();
    let tune = |games| {
        json(&sandbox, &format!("tune --resume --out tuning.json --size 3x3 --max 64 --games {games}"))
    };
    let tuned = tune(0);
    assert_eq!(
        json!([tuned["bot"], tuned["games"]]),
        json!(["expectimax:depth=1,order=16800,empty=2690", 120])
    );
    assert_eq!(tune(1)["generations"], 6);
}

#[test]
fn hazard_weights_give_their_values() {
    let line = "analyze 7654/1232/2100/1000 --bot hazard:depth=1,weights=hazard-4x4.safetensors.zst";
    let moves = &json(&with_files(), line)["moves"];
    assert_near(&moves["down"]["value"], 0.966_554);
    assert_near(&moves["right"]["value"], 0.959_099);
}

#[test]
fn snake_weights_tell_apart_moves_that_an_untrained_network_cannot() {
    let sandbox = with_files();
    let lead = |file| {
        let line = format!("analyze 9876/1232/2100/1000/0000 --bot snake:depth=1,weights={file}");
        let moves = &json(&sandbox, &line)["moves"];
        moves["right"]["value"].as_f64().unwrap() - moves["down"]["value"].as_f64().unwrap()
    };
    assert!(lead("snake.safetensors.zst") > lead("snake-checkpoint.zst") + 0.01);
}

#[test]
fn checkpoints_without_their_settings_resume() {
    let sandbox = with_files();
    for learner in ["snake", "hazard"] {
        let line = format!("train {learner} --resume --out {learner}-checkpoint.zst --moves 1 --threads 1");
        assert!(json(&sandbox, &line)["moves"].as_u64() > Some(0));
    }
}

#[test]
fn books_give_their_chances() {
    let sandbox = with_files();
    for (book, position, left, right) in [
        ("chain", "fedc/ba91/7612/1120", 0.206_763, 0.361_464),
        ("fixed", "fedc/ba98/1201/2010", 0.991_663, 0.991_928),
    ] {
        let found = json(&sandbox, &format!("analyze {position} --bot hazard:depth=1,book={book}.book"));
        assert_near(&found["moves"]["left"]["chance"], left);
        assert_near(&found["moves"]["right"]["chance"], right);
    }
}

#[test]
fn descriptions_of_formations_are_solved() {
    let sandbox = with_files();
    for (name, position) in [("chain", "fedc/ba91/7612/1120"), ("fixed", "fedc/ba98/1201/2010")] {
        sandbox.run(&words(&format!("book {name}.txt --out new.book --scale 0.1 --tries 100"))).success();
        let chance = |book: &str| {
            let found = json(&sandbox, &format!("analyze {position} --bot hazard:depth=1,book={book}.book"));
            found["moves"]["right"]["chance"].as_f64().unwrap()
        };
        // A better solver may find more, but not less.
        assert!(chance("new") > chance(name) - 0.005, "{name}");
    }
}
