//! Saved games and best scores.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use slide2048::formats::{Marks, SaveFile};

use crate::common::Sandbox;
use crate::{circling, fixture, kept_replays, last_board, last_scores};

fn scores(sandbox: &Sandbox) -> serde_json::Value {
    serde_json::from_slice::<serde_json::Value>(&fs::read(sandbox.path("scores.json")).unwrap()).unwrap()["best"]
        .take()
}

/// A game that has printed a line with `mark`, and waits for more keys.
fn running(sandbox: &Sandbox, arguments: &[&str], keys: &str, mark: &str) -> Child {
    let mut child = sandbox.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(mark)));
    child
}

#[test]
fn a_plain_start_resumes_with_the_undo_history_and_the_same_tiles_to_come() {
    let (sandbox, unbroken) = (Sandbox::new(), Sandbox::new());
    sandbox.run_with_input(&["--seed", "5"], "wasdq").success();
    sandbox.run_with_input(&["--size", "3x5"], "wasd").success();
    let resumed = sandbox.run_with_input(&[], "uuwasd").success();
    assert!(resumed.starts_with("Resumed your game: 4 moves"), "{resumed}");
    let expected = unbroken.run_with_input(&["--seed", "5"], "wawasd").success();
    assert_eq!(last_board(&resumed), last_board(&expected));
}

#[test]
fn a_new_game_keeps_the_old_one_as_a_replay() {
    for (arguments, keys) in
        [(&["--seed", "6"][..], ""), (&["--from", "1100/0000/0000/0000"], ""), (&[], "n")]
    {
        let sandbox = Sandbox::new();
        let old = last_board(&sandbox.run_with_input(&["--seed", "5"], "wasd").success());
        let output = sandbox.run_with_input(arguments, keys).success();
        let [kept] = &kept_replays(&sandbox)[..] else { panic!("one replay") };
        assert!(output.contains(kept) && last_scores(&output).ends_with("Moves 0"), "{output}");
        assert_eq!(sandbox.run(&["replay", kept, "--json"]).json()["position"], old);
    }
}

#[test]
fn a_win_is_shown_once_and_the_best_score_stays() {
    let sandbox = Sandbox::new();
    let first = sandbox.run_with_input(&["--from", "aa00/0000/0000/0000"], "auas").success();
    assert_eq!(first.matches("You win").count(), 1);
    let second = sandbox.run_with_input(&[], "d").success();
    assert!(second.contains("Resumed") && !second.contains("You win"), "{second}");
    assert!(scores(&sandbox)["4x4"]["aided"].as_u64().unwrap() >= 2048);
}

#[test]
fn a_typed_goal_applies_to_the_resumed_game_and_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--from", "4400/0000/0000/0000"], "s").success();
    assert!(sandbox.run_with_input(&["-max", "32"], "a").success().contains("You win! 32"));
    assert!(sandbox.run(&[]).success().contains("goal 32"));
}

#[test]
fn games_with_undo_or_a_hint_have_their_own_best_score() {
    let keys = "wasd".repeat(10);
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--seed", "5"], &keys).success();
    assert!(scores(&sandbox)["4x4"]["unaided"].as_u64() > Some(100) && scores(&sandbox)["4x4"]["aided"] == 0);
    for aid in ["wu", "i"] {
        let sandbox = Sandbox::new();
        sandbox.run_with_input(&["--seed", "5", "--bot", "corner"], aid).success();
        // The mark outlasts the run.
        sandbox.run_with_input(&[], &keys).success();
        let best = &scores(&sandbox)["4x4"];
        assert!(best["aided"].as_u64() > Some(100) && best["unaided"].as_u64() <= Some(4), "{aid}: {best}");
    }
}

#[test]
fn a_tile_of_262144_survives_save_and_load() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--from", "hh000/00000/00000/00000/00000"], "a").success();
    assert!(last_board(&sandbox.run(&["--size", "5"]).success()).starts_with('i'));
}

#[test]
fn a_game_of_50000_moves_has_a_small_save_and_resumes() {
    let (sandbox, history) = (Sandbox::new(), circling("8x8", 50_000));
    fs::create_dir(sandbox.path("saves")).unwrap();
    SaveFile::create(&sandbox.path("saves/8x8.save"), &history, Marks::default()).unwrap();
    let output = sandbox.run_with_input(&["--size", "8x8"], "u".repeat(300)).success();
    assert_eq!(last_board(&output), circling("8x8", 49_700).game().grid().to_string());
    assert!(fs::metadata(sandbox.path("saves/8x8.save")).unwrap().len() < 101_000);
}

#[test]
fn a_save_that_cannot_be_used_is_set_aside_untouched() {
    let good = fs::read(fixture("game.save")).unwrap();
    let later = [b"slide2048-save 3", &good[16..]].concat();
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("saves")).unwrap();
    let cases = [
        ("4x4", &good[..50], "cut short before its first move", "4x4.save.set-aside"),
        ("4x4", &later, "slide2048-save version 3", "4x4.save.set-aside-2"),
        ("3x3", &good, "not of a 3x3 game", "3x3.save.set-aside"),
    ];
    for (size, bytes, cause, aside) in cases {
        fs::write(sandbox.path(&format!("saves/{size}.save")), bytes).unwrap();
        let outcome = sandbox.run(&["--size", size]);
        assert!(outcome.stderr.contains(cause) && outcome.stderr.contains(aside), "{outcome:?}");
        assert!(last_scores(&outcome.success()).ends_with("Moves 0"));
        assert_eq!(fs::read(sandbox.path("saves").join(aside)).unwrap(), bytes);
    }
}

#[test]
fn scores_from_a_later_version_are_left_alone_and_damaged_ones_set_aside() {
    let (sandbox, later) = (Sandbox::new(), r#"{"format":"slide2048-scores","version":2,"best":[]}"#);
    fs::write(sandbox.path("scores.json"), later).unwrap();
    assert!(sandbox.run_with_input(&[], "wasd".repeat(9)).stderr.contains("version 2"));
    assert_eq!(fs::read_to_string(sandbox.path("scores.json")).unwrap(), later);
    fs::write(sandbox.path("scores.json"), "{").unwrap();
    assert!(sandbox.run(&[]).stderr.contains("scores.json.set-aside"));
    assert!(scores(&sandbox)["4x4"]["unaided"].as_u64() > Some(0));
}

#[test]
fn two_games_at_once_share_the_scores_and_both_survive() {
    let sandbox = Sandbox::new();
    let first = running(&sandbox, &["--from", "5500/0000/0000/0000"], "a", "Moves 1");
    let second = sandbox.run_with_input(&["--seed", "5"], "wasd".repeat(10)).success();
    assert!(second.contains("Another 4x4 game is running"), "{second}");
    assert!(first.wait_with_output().unwrap().status.success());
    let best = &scores(&sandbox)["4x4"];
    assert!(best["aided"] == 64 && best["unaided"].as_u64() > Some(100), "{best}");

    let first = running(&sandbox, &[], "", "Resumed your game: 1 move, 64 points");
    assert_eq!(last_board(&sandbox.run(&[]).success()), last_board(&second));
    first.wait_with_output().unwrap();
}

#[test]
fn a_kill_at_any_moment_of_saving_leaves_a_game_that_loads() {
    let sandbox = Sandbox::new();
    for round in 0..20 {
        // The game is still busy with these keys when its first boards have been read.
        let (keys, mark) = ("wasduuds".repeat(200), format!("Moves {}", 10 + round));
        let mut game = running(&sandbox, &["--size", "6x6", "--seed", "1"], &keys, &mark);
        game.kill().unwrap();
        game.wait().unwrap();
        let history = SaveFile::load(&sandbox.path("saves/6x6.save")).unwrap().history;
        assert!(history.place() >= 8 + round, "no move that was shown is lost");
    }
}

#[test]
fn with_nowhere_to_save_the_game_says_so_and_goes_on() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("saves"), "a file where the folder should be").unwrap();
    let outcome = sandbox.run_with_input(&["--seed", "5"], "wasd");
    assert_eq!(outcome.stderr.matches("not being saved").count(), 1, "{outcome:?}");
    assert!(last_scores(&outcome.success()).ends_with("Moves 4"));
}

#[test]
fn a_saved_game_that_cannot_be_kept_as_a_replay_is_not_replaced() {
    let sandbox = Sandbox::new();
    let old = last_board(&sandbox.run_with_input(&["--seed", "5"], "wasd").success());
    fs::write(sandbox.path("replays"), "a file where the folder should be").unwrap();
    assert!(sandbox.run_with_input(&["--seed", "6"], "dsaw").stderr.contains("not being saved"));
    assert_eq!(last_board(&sandbox.run(&[]).success()), old);
}

#[test]
fn watching_leaves_the_saved_game_alone() {
    let sandbox = Sandbox::new();
    let old = last_board(&sandbox.run_with_input(&["--seed", "5"], "wasd").success());
    let watched = last_board(&sandbox.run_with_input(&["watch", "--bot", "corner"], "b").success());
    assert_eq!(last_board(&sandbox.run(&[]).success()), old);
    assert_eq!(sandbox.run(&["replay", "replays/4x4-watched.replay", "--json"]).json()["position"], watched);
}

#[test]
fn version_1_saves_and_scores_load() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("saves")).unwrap();
    fs::copy(fixture("game.save"), sandbox.path("saves/4x4.save")).unwrap();
    fs::copy(fixture("scores.json"), sandbox.path("scores.json")).unwrap();
    let output = sandbox.run(&[]).success();
    assert_eq!(last_board(&output), circling("4x4", 20).game().grid().to_string());
    assert!(last_scores(&output).contains("Best 20480 "), "{output}");
}

#[test]
fn a_save_that_lacks_its_last_byte_resumes_from_the_move_before_and_is_whole_again() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--seed", "5"], "wasd").success();
    let bytes = fs::read(sandbox.path("saves/4x4.save")).unwrap();
    fs::write(sandbox.path("saves/4x4.save"), &bytes[..bytes.len() - 1]).unwrap();
    let outcome = sandbox.run_with_input(&[], "d");
    assert!(
        outcome.stderr.contains("cut short") && outcome.stdout.contains("Resumed your game: 3 moves"),
        "{outcome:?}"
    );
    assert_eq!(fs::read(sandbox.path("saves/4x4.save")).unwrap(), bytes);
}

#[test]
fn a_bots_score_never_replaces_a_persons_best() {
    let sandbox = Sandbox::new();
    let old = r#"{"format":"slide2048-scores","version":1,"best":{"4x4":{"unaided":8,"aided":12}}}"#;
    fs::write(sandbox.path("scores.json"), old).unwrap();
    sandbox.run_with_input(&["--seed", "5", "--bot", "corner"], ".".repeat(30)).success();
    // The game is still the bot's after a restart, and so is the replay that it becomes.
    let output = sandbox.run_with_input(&[], "wasd").success();
    let score: u64 = last_scores(&output).split(' ').nth(1).unwrap().parse().unwrap();
    assert!(score > 12 && last_scores(&output).contains(&format!("Best {score} (bot)")), "{output}");
    assert_eq!(scores(&sandbox)["4x4"], serde_json::json!({"unaided": 8, "aided": 12, "bot": score}));
    sandbox.run_with_input(&[], "n").success();
    assert_eq!(sandbox.run(&["replay", &kept_replays(&sandbox)[0], "--json"]).json()["bot"], "a bot");
}

#[test]
fn every_watched_game_is_kept() {
    let sandbox = Sandbox::new();
    for moves in ["40", "5", "7"] {
        sandbox.run(&["watch", "--bot", "corner", "--seed", "1", "--move-limit", moves]).success();
    }
    let moves = |path: &str| sandbox.run(&["replay", path, "--json"]).json()["moves"].as_u64().unwrap();
    let mut kept: Vec<u64> = kept_replays(&sandbox).iter().map(|path| moves(path)).collect();
    kept.sort_unstable();
    assert_eq!((kept, moves("replays/4x4-watched.replay")), (vec![5, 7, 40], 7));
}

#[test]
fn watching_a_recorded_game_again_replaces_its_replay_only_by_going_further() {
    let sandbox = Sandbox::new();
    for (limit, held) in [("40", 40), ("5", 40), ("50", 50)] {
        let outcome =
            sandbox.run(&["watch", "--bot", "corner", "--seed", "1", "--move-limit", limit, "--record", "a"]);
        assert_eq!(outcome.stderr.contains("a stays as it is"), limit == "5", "{outcome:?}");
        assert_eq!(sandbox.run(&["replay", "a", "--json"]).json()["moves"], held);
    }
}
