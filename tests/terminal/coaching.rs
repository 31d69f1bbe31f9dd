//! Hints, reviews, `assist` and `practice` without a terminal.

use serde_json::{Value, json};

use crate::circling;
use crate::common::Sandbox;

/// Left ends the game, and up does not.
pub const FATAL: &str = "0345/4567/5678/6789";

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyze_gives_odds_for_the_target_and_a_reason() {
    let analyze = |more: &[&str]| {
        Sandbox::new().run(&[&["analyze", FATAL, "--json", "--precision", "5"], more].concat()).json()
    };
    let found = analyze(&[]);
    let (left, up) = (&found["moves"]["left"], &found["moves"]["up"]);
    assert_eq!(
        (&found["target"], &left["odds"], &left["grade"]),
        (&json!(2048), &json!(0.0), &json!("blunder"))
    );
    assert_eq!(left["reason"], "A new tile in d1 would end the game.");
    assert!(up["odds"].as_f64() > Some(0.1) && up["exact"] == false, "{up}");
    assert_eq!(left["line"], json!([{"tile": 2, "cell": "d1", "move": null}]));
    let [low, high] = [0, 1].map(|end| up["odds_ci95"][end].as_f64().unwrap());
    assert!((low..high).contains(&up["odds"].as_f64().unwrap()) && high - low < 0.101, "{up}");
    assert_eq!(found, analyze(&["--threads", "1"]));
    Sandbox::new().run(&["analyze", FATAL, "--precision", "0"]).assert_refused("from 0.05 to 100");
    let blind = analyze(&["--bot", "greedy", "--max", "4096"]);
    assert_eq!((&blind["target"], &blind["moves"]["up"]["odds"]), (&json!(4096), &Value::Null));
}

#[test]
fn assist_follows_lines_and_passes_over_impossible_ones() {
    let input = "\u{feff}left d4\r\nleft a1\nup a4 4\nundo\n\nRIGHT A1\n12/00\nup a2\n22/00/00\nquit\nb1\n";
    let outcome =
        Sandbox::new().run_with_input(&["assist", "1100/0000/0000/0003", "--bot", "corner", "--json"], input);
    let positions: Vec<_> =
        lines(&outcome.stdout).iter().map(|line| line["position"].as_str().unwrap().to_owned()).collect();
    let after_left = "2000/0000/0000/3001";
    assert_eq!(
        positions,
        [
            "1100/0000/0000/0003",
            after_left,
            "2001/3000/0000/2000",
            after_left,
            "1002/0000/0000/0031",
            "12/00",
            "22/00/00"
        ]
    );
    let faults: Vec<_> = outcome.stderr.lines().collect();
    assert!(faults.len() == 2 && faults[0].starts_with("error: line 2: a1 is not empty"), "{faults:?}");
    assert_eq!((faults[1], outcome.status), ("error: line 8: up changes nothing", Some(0)));
}

#[test]
fn assist_keeps_its_board_when_the_bot_cannot_play_a_new_one() {
    let outcome = Sandbox::new()
        .run_with_input(&["assist", "--bot", "perfect", "--json"], "11/00\n1100/0000/0000/0000\nleft b2\n");
    assert_eq!(lines(&outcome.stdout)[1]["position"], "20/01");
    assert!(outcome.stderr.starts_with("error: line 2: "), "{}", outcome.stderr);
}

#[test]
fn review_alone_takes_the_last_game_that_has_a_move() {
    let sandbox = Sandbox::new();
    sandbox.run(&["review"]).assert_refused("no game has been played yet");
    sandbox.run_with_input(&["--from", FATAL], "an").success();
    let save = std::fs::read(sandbox.path("saves/4x4.save")).unwrap();
    let review = sandbox.run(&["review", "--json"]).json();
    let worst = &review["worst"][0];
    assert_eq!((&review["accuracy"], &review["loss"]), (&json!(0.0), &json!({"cause": "error", "move": 1})));
    assert_eq!((&worst["grade"], &worst["played_odds"]), (&json!("blunder"), &json!(0.0)));
    assert!(
        worst["best_odds"].as_f64() > Some(0.1) && worst["reason"].as_str().unwrap().contains("end the game")
    );
    assert_eq!(std::fs::read(sandbox.path("saves/4x4.save")).unwrap(), save);

    sandbox.run_with_input(&["--from", "110/000"], "adu").success();
    assert!(sandbox.run(&["review"]).success().starts_with("2x3, 1 move, "));
    std::fs::write(sandbox.path("saves/2x3.save"), "slide2048-save 1\nxx").unwrap();
    sandbox.run(&["review"]).assert_refused("the save is cut short");
}

#[test]
fn practice_counts_tries_and_keeps_only_the_rate() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.run_with_input(&["practice", "33/00", "--max", "16", "--seed", "1"], "adnsnia").success();
    assert!(output.contains("The bot: ") && output.contains("You made 16."), "{output}");
    assert!(crate::last_scores(&output).contains("You: 1 of 2 (50%) (aided)"), "{output}");
    assert!(!sandbox.path("saves").exists() && !sandbox.path("scores.json").exists());
    assert!(sandbox.run(&["practice", "33/00", "--max", "16"]).success().contains("You: 1 of 2"));
    assert!(sandbox.run(&["practice", "33/00", "--max", "32"]).success().contains("You: no try yet"));
    assert!(sandbox.run(&["practice"]).success().contains("endgame"));
    sandbox.run(&["practice", "12/21"]).assert_refused("the position has no move");
}

#[test]
fn mistakes_of_games_that_were_never_reviewed_become_puzzles_and_a_damaged_notebook_costs_no_game() {
    let sandbox = Sandbox::new();
    let quiz = |answers: &str| sandbox.run_with_input(&["practice", "--mistakes"], answers);
    assert!(quiz("").success().starts_with("No puzzle is waiting"));
    // Left leaves 4 . / 2 8, which a new 2 ends. Down changes nothing, and up is best.
    sandbox.run_with_input(&["--from", "02/13", "--seed", "1"], "a").success();
    let save = std::fs::read(sandbox.path("saves/2x2.save")).unwrap();
    let output = quiz("down\nleft\n").success();
    assert!(output.contains("Nothing can move down.\nMissed: left is a"), "{output}");
    assert_eq!(output.matches("Puzzle 02/13").count(), 2);
    assert!(quiz("up\n").success().contains("Solved: up is the best move"));
    assert!(quiz("").success().contains("comes back in 20 hours"));

    std::fs::write(sandbox.path("notebook.json"), "{\"format\":\"slide2048-notebook\",\"vers").unwrap();
    let outcome = quiz("");
    assert!(
        outcome.stderr.contains("set aside") && outcome.stdout.contains("Puzzle 02/13"),
        "{}",
        outcome.stderr
    );
    assert_eq!(std::fs::read(sandbox.path("saves/2x2.save")).unwrap(), save);
}

#[test]
fn a_review_is_set_beside_earlier_games_that_were_never_reviewed() {
    let sandbox = Sandbox::new();
    for seed in ["1", "2", "3"] {
        sandbox.run_with_input(&["--seed", seed], "wasd".repeat(8)).success();
    }
    let output = sandbox.run(&["review", "--top", "1"]).success();
    assert!(output.contains("your last 2 games"), "{output}");
}

#[test]
fn practice_starts_from_a_move_of_a_replay() {
    let (sandbox, history) = (Sandbox::new(), circling("2x3", 10));
    history.write(&sandbox.path("game"), None, false).unwrap();
    let output = sandbox.run(&["practice", "game", "--at", "4"]).success();
    assert_eq!(crate::last_board(&output), history.game_at(4).grid().to_string());
    sandbox.run(&["practice", "game", "--at", "11"]).assert_refused("outside the game");
    sandbox.run(&["practice", "game"]).assert_refused("--at says");
}

#[test]
fn replay_exports_each_move() {
    let (sandbox, history) = (Sandbox::new(), circling("3x5", 40));
    history.write(&sandbox.path("game"), None, false).unwrap();
    let objects = lines(&sandbox.run(&["replay", "game", "--moves", "--json"]).success());
    let sheet = sandbox.run(&["replay", "game", "--moves"]).success();
    let rows: Vec<_> = sheet.lines().collect();
    assert_eq!((objects.len(), rows.len()), (40, 41));
    for (place, object) in objects.iter().enumerate() {
        let ((direction, spawn), game) = (history.turn(place).unwrap(), history.game_at(place));
        let (number, position, gain) =
            (place + 1, game.grid(), history.game_at(place + 1).score() - game.score());
        let (row, column, tile) = (spawn.row, spawn.column, spawn.tile);
        let spawn = json!({"row": row, "column": column, "tile": tile});
        assert_eq!(
            *object,
            json!({"move": number, "position": position, "direction": direction, "gain": gain, "spawn": spawn})
        );
        assert_eq!(rows[number], format!("{number},{position},{direction},{gain},{row},{column},{tile}"));
    }
    assert_eq!(sandbox.run(&["replay", "game", "--moves", "--at", "3"]).success().lines().count(), 4);
}
