//! Recording, reading and reviewing games.

use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::json;
use slide2048::formats::{History, Recorder, Replay, StoreError};
use slide2048::{Direction, Game, Seed, Size};

use crate::common::Sandbox;
use crate::{circling, fixture, last_board, mutated};

/// A top row of `2 2 0 0`, moved left, and a 4 in its last cell.
const VERSE: &str = "4x4-1_00000g00S";

fn read(path: &Path, bytes: &[u8]) -> Result<(History, bool), StoreError> {
    fs::write(path, bytes).unwrap();
    let mut replay = Replay::open(path)?;
    Ok((History::read(&mut replay)?, replay.is_cut_short()))
}

fn bytes_of(history: &History, path: &Path) -> Vec<u8> {
    history.write(path, None, false).unwrap();
    fs::read(path).unwrap()
}

#[test]
fn a_recorded_game_reads_back_on_any_board() {
    let sandbox = Sandbox::new();
    for size in ["2x2", "4x4", "4x8", "3x11", "64x2", "64x64"] {
        let (path, mut history) = (sandbox.path(size), circling(size, 300));
        history.jump(0);
        let mut recorder = Recorder::create(&path, history.game(), Some("a\x1b[2J bot")).unwrap();
        while let Some(turn) = history.redo() {
            recorder.record(turn).unwrap();
        }
        recorder.finish().unwrap();
        let mut replay = Replay::open(&path).unwrap();
        assert_eq!(History::read(&mut replay).unwrap().game(), history.game());
        assert_eq!((replay.bot(), replay.is_cut_short()), (Some("a\\u{1b}[2J bot"), false));
    }
}

#[test]
fn a_replay_holds_the_real_tiles_and_not_the_seed_alone() {
    let sandbox = Sandbox::new();
    let (path, start) = (sandbox.path("game"), Game::new(Size::CLASSIC, Seed::new(1)));
    let mut other = Game::from_position(start.grid().clone(), Seed::new(2));
    let mut recorder = Recorder::create(&path, &start, None).unwrap();
    Direction::ALL
        .repeat(5)
        .into_iter()
        .filter_map(|way| other.play(way))
        .for_each(|turn| recorder.record(turn).unwrap());
    recorder.finish().unwrap();
    assert_eq!(sandbox.run(&["replay", "game", "--json"]).json()["position"], other.grid().to_string());
}

#[test]
fn record_writes_the_game_as_it_finally_went() {
    let sandbox = Sandbox::new();
    let output = sandbox.run_with_input(&["--seed", "5", "--record", "game"], "wasduuudswan").success();
    let before_new_game = output.split("The last game").next().unwrap();
    let summary = sandbox.run(&["replay", "game", "--json"]).json();
    assert_eq!(
        (&summary["position"], &summary["cut_short"]),
        (&json!(last_board(before_new_game)), &json!(false))
    );
    assert_eq!(
        last_board(&sandbox.run(&["replay", "game", "--at", "1"]).success().replace("4x4", "Score ")),
        { last_board(&Sandbox::new().run_with_input(&["--seed", "5"], "w").success()) }
    );
    sandbox.run(&["replay", "game", "--at", "99"]).assert_refused("outside the game");
}

#[test]
fn a_record_file_that_cannot_be_written_is_refused_before_the_saved_game_is_touched() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--seed", "5"], "wasd").success();
    let outcome = sandbox.run(&["--seed", "6", "--record", "no/folder"]);
    assert!(outcome.status == Some(1) && outcome.stderr.contains("cannot write no/folder"), "{outcome:?}");
    assert!(sandbox.run(&[]).success().contains("Resumed your game: 4 moves"));
}

#[test]
fn a_replay_cut_anywhere_is_read_as_far_as_it_goes_and_says_so() {
    let sandbox = Sandbox::new();
    let (path, whole) = (sandbox.path("game"), circling("5x5", 600));
    let bytes = bytes_of(&whole, &path);
    let header = bytes.len() - 600 - 4 * 6;
    for end in (header..bytes.len()).step_by(7) {
        let (history, cut_short) = read(&path, &bytes[..end]).unwrap();
        assert!(cut_short && history.len() + 255 + 3 * 6 >= end - header);
        assert_eq!(history.game(), &whole.game_at(history.len()));
    }
    fs::write(&path, &bytes[..header + 600]).unwrap();
    let outcome = sandbox.run(&["replay", "game", "--json"]);
    assert!(outcome.stderr.contains("cut short, and is read as far as it goes: move 510"), "{outcome:?}");
    assert_eq!(outcome.json()["moves"], 510);
}

#[test]
fn damage_and_impossible_moves_are_named_by_move() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("game");
    let mut bytes = bytes_of(&circling("5x5", 600), &path);
    let in_second_block = bytes.len() - 200;
    bytes[in_second_block] ^= 1;
    fs::write(&path, &bytes).unwrap();
    for command in ["replay", "review"] {
        sandbox.run(&[command, "game"]).assert_refused("damaged between move 256 and move 510");
    }

    let game = Game::from_position("01/00".parse().unwrap(), Seed::new(1));
    let turn = game.clone().play(Direction::Left).unwrap();
    let mut recorder =
        Recorder::create(&path, &Game::from_position("10/00".parse().unwrap(), game.seed()), None).unwrap();
    recorder.record(turn).unwrap();
    recorder.finish().unwrap();
    sandbox.run(&["replay", "game"]).assert_refused("move 1 is impossible: left changes nothing");
}

#[test]
fn other_files_are_refused_by_cause() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("", "empty"),
        ("hello", "not a slide2048 replay or a 2048verse"),
        ("slide2048-replay 3\n", "version 3"),
        ("slide2048-save 1\n", "'slide2048-save'"),
        ("4x99-1_000", "2 to 64 columns"),
        ("4x4-1_000", "starting tile 2 is missing"),
        ("4x4-1_000000", "starting tile 2 is not on an empty cell"),
        ("4x4-1_00000g00S0", "move 2 is cut short"),
        ("4x4-1_00000g0\x1bS", "move 1 has '\\u{1b}'"),
        ("4x4-1_00000g00a", "move 1 has a new tile that is not a 2 or a 4"),
        ("4x4-1_00000g00S000", "move 2 is impossible: up changes nothing"),
        ("4x4-1_00000g002", "move 1 is impossible: row 1, cell 1 is not an empty cell"),
    ] {
        fs::write(sandbox.path("game"), text).unwrap();
        sandbox.run(&["replay", "game", "--json"]).assert_refused(cause);
    }
    sandbox.run(&["replay", "missing"]).assert_refused("cannot read missing");
}

#[test]
fn a_vrs_file_reads_in_any_encoding() {
    // The last three letters of the alphabet, in the bits for timing, and then a move down.
    let text = "4x4-1_ÿ00¤0g¾0S001\r\n";
    let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sandbox = Sandbox::new();
    for bytes in [latin1, text.into(), format!("\u{feff}{text}").into(), utf16] {
        let (history, _) = read(&sandbox.path("game.vrs"), &bytes).unwrap();
        assert_eq!(history.game_at(1).grid().to_string(), "2002/0000/0000/0000");
        assert_eq!(
            (history.game().grid().to_string(), history.game().score()),
            ("1000/0000/0000/2002".into(), 4)
        );
    }
}

#[test]
fn the_older_2048verse_format_has_one_letter_a_tile() {
    let sandbox = Sandbox::new();
    // The last has a 4 at row 1, column 2, a move right, and then the alphabet's last letter.
    for (text, end, score) in [
        ("replay_ $ì", "2001/0000/0000/0000", 4),
        ("replay_4x4 $ì\r\n", "2001/0000/0000/0000", 4),
        ("replay_ $ì \n  ", "2001/0000/0000/0000", 4),
        // A space that is a move: up, and then a 2 at the top left.
        ("replay_%) ", "1110/0000/0000/0000", 0),
        ("replay_2x4 $ì", "2001/0000", 4),
        ("replay_ 9@á", "2000/2000/0000/0002", 4),
        ("replay: $ì", "2001/0000/0000/0000", 4),
        ("replay $ì", "2001/0000/0000/0000", 4),
        ("replay:3x3%) ", "111/000/000", 0),
        ("replay3x3%) ", "111/000/000", 0),
        // This colon is a 4 at row 2, column 2. Without it, both starting tiles would be on one cell.
        ("replay:!!", "1020/1000/0000/0000", 0),
    ] {
        let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
        for bytes in [latin1, text.into()] {
            let (history, _) = read(&sandbox.path("game.txt"), &bytes).unwrap();
            assert_eq!((&*history.game().grid().to_string(), history.game().score()), (end, score), "{text}");
        }
    }
    let error = read(&sandbox.path("game.txt"), "replay_3x3 $ì".as_bytes()).unwrap_err();
    assert!(error.to_string().contains("move 1 is impossible"), "{error}");
}

#[test]
fn mutated_replays_never_panic_and_ours_never_read_as_another_game() {
    let sandbox = Sandbox::new();
    let (path, whole) = (sandbox.path("game"), circling("4x4", 60));
    let (bytes, mut random) = (bytes_of(&whole, &path), Xoshiro256PlusPlus::seed_from_u64(3));
    for _ in 0..1000 {
        if let Ok((history, cut_short)) = read(&path, &mutated(&bytes, &mut random)) {
            assert!(cut_short || history.len() == 60);
            assert_eq!(history.game(), &whole.game_at(history.len()));
        }
        if let Err(error) = read(&path, &mutated(VERSE.as_bytes(), &mut random)) {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    }
}

#[test]
fn a_version_1_replay_loads() {
    let summary = Sandbox::new().run(&["replay", &fixture("game.replay"), "--json"]).json();
    assert_eq!(summary["position"], circling("4x4", 20).game().grid().to_string());
    assert_eq!((&summary["size"], &summary["moves"]), (&json!("4x4"), &json!(20)));
}

#[test]
fn review_puts_a_fatal_move_first_with_the_move_that_survives() {
    // Left fills the board with nothing to merge. Up puts two 32s side by side.
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--from", "0345/4567/5678/6789", "--record", "empty"], "").success();
    sandbox.run_with_input(&["--from", "0345/4567/5678/6789", "--record", "game"], "a").success();
    let review = sandbox.run(&["review", "game", "--bot", "expectimax:depth=2", "--json"]).json();
    let worst = &review["worst"][0];
    assert_eq!((&worst["move"], &worst["played"], &worst["best"]), (&json!(1), &json!("left"), &json!("up")));
    assert!(worst["cost"].as_f64() > Some(0.0));
    assert_eq!(sandbox.run(&["review", "empty", "--bot", "greedy", "--json"]).json()["worst"], json!([]));
}

#[test]
fn review_is_sorted_the_same_on_any_threads_and_finds_no_fault_in_the_bots_own_game() {
    let (sandbox, bot) = (Sandbox::new(), "expectimax:depth=2");
    circling("4x4", 100).write(&sandbox.path("game"), None, false).unwrap();
    let review = |file, bot, threads| {
        sandbox.run(&["review", file, "--bot", bot, "--top", "5", "--threads", threads, "--json"]).json()
    };
    let verdict = review("game", "montecarlo:rollouts=3", "1");
    assert_eq!(verdict, review("game", "montecarlo:rollouts=3", "3"));
    let costs: Vec<f64> =
        verdict["worst"].as_array().unwrap().iter().map(|one| one["cost"].as_f64().unwrap()).collect();
    assert!(costs.len() == 5 && costs.is_sorted_by(|a, b| a >= b), "{costs:?}");

    sandbox.run(&["watch", "--bot", bot, "--seed", "1", "--move-limit", "80", "--record", "own"]).success();
    assert_eq!(review("own", bot, "2")["best_moves"], 80);
    assert!(sandbox.run(&["review", "game", "--bot", bot]).success().contains("played  better"));
}
