//! The game with keys from a pipe.

use std::collections::HashSet;
use std::io::Write;
use std::process::Stdio;

use slide2048::{Direction, Game, Seed, Size};

use crate::common::{Outcome, Sandbox};
use crate::{last_board, last_scores};

fn play(arguments: &[&str], keys: impl AsRef<[u8]>) -> String {
    Sandbox::new().run_with_input(arguments, keys).success()
}

#[test]
fn every_spelling_of_the_keys_plays_the_same_game() {
    let mut game = Game::new(Size::CLASSIC, Seed::new(5));
    for direction in [Direction::Up, Direction::Left, Direction::Down, Direction::Right] {
        game.play(direction).unwrap();
    }
    let utf16: Vec<u8> = "\u{feff}wasd\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "wasd",
        "WASD",
        "khjl",
        "KHJL",
        "\u{feff}w\r\na\n\ns d",
        "\x1b[A\x1bOD\x1b[1;2B\x1b[H\x1b[C",
        "up\nleft\ndown\nright\n",
        "1. Up, 2. LEFT; down undo redo, then right.",
        "[\"up\", \"left\", \"down\", \"right\"] quit left",
        "↑←↓→",
        "цфыв",
        "ЦФІВ",
        "ςασδ",
        "zasd",
    ];
    for keys in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        assert_eq!(last_board(&play(&["--seed", "5"], keys)), game.grid().to_string(), "{keys:?}");
    }
}

#[test]
fn empty_input_prints_one_plain_board_and_every_run_is_another_game() {
    let sandbox = Sandbox::new();
    let outputs: HashSet<String> = (0..4).map(|_| sandbox.run(&[]).success()).collect();
    assert_eq!(outputs.len(), 4);
    assert!(outputs.iter().all(|output| output.matches("Score").count() == 1 && !output.contains('\x1b')));
}

#[test]
fn undo_does_not_reroll_and_redo_returns() {
    let plain = last_board(&play(&["--seed", "5"], "wasd"));
    assert_eq!(last_board(&play(&["--seed", "5"], "wasduuuuuuwasd")), plain);
    assert_eq!(last_board(&play(&["--seed", "5"], "wasduuurrrr")), plain);
    assert_eq!(last_board(&play(&["--seed", "5"], "wasduuuu")), last_board(&play(&["--seed", "5"], "")));
}

#[test]
fn a_move_that_changes_nothing_is_no_move() {
    let output = play(&["--from", "1000/2000/0000/0000"], "awa");
    assert_eq!((last_board(&output), output.matches("Score").count()), ("1000/2000/0000/0000".into(), 1));
}

#[test]
fn the_last_board_shows_the_tile_that_ended_the_game() {
    let output = play(&["--from", "0123/3123/1234/4321", "--seed", "1"], "a");
    assert!(["1231/3123/1234/4321", "1232/3123/1234/4321"].contains(&&*last_board(&output)), "{output}");
}

#[test]
fn endless_keys_that_change_nothing_end_the_run() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.command(&["--size", "2x2"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut keys = game.stdin.take().unwrap();
    let refused = (0..1000).any(|_| keys.write_all(&b"wasd".repeat(1000)).is_err());
    drop(keys);
    let outcome = Outcome::from(game.wait_with_output().unwrap());
    assert!(refused && outcome.stderr.contains("changed nothing"), "{outcome:?}");
    assert!(outcome.success().contains("Game over"));
}

#[test]
fn one_move_can_both_win_and_end_the_game() {
    let output = play(&["--from", "aa34/3456/4567/5678"], "a");
    assert!(output.contains("You win! 2048 in 1 move.\nGame over: no move is left."), "{output}");
}

#[test]
fn the_largest_tile_ends_the_game_with_a_message() {
    let output = play(&["--from", "yy0/000"], "ad");
    assert!(output.contains("2^35 is the largest tile") && last_scores(&output).ends_with("Moves 1"));
}

#[test]
fn a_hint_ranks_the_legal_moves() {
    let output = play(&["--from", "0345/4567/5678/6789", "--bot", "expectimax:depth=2"], "i");
    let hint = output.lines().find(|line| line.starts_with("Hint: ")).unwrap();
    assert!(hint.contains("up (") && hint.contains("left (") && hint.contains("(best)"), "{hint}");
    assert!(!hint.contains("down") && !hint.contains("right"), "{hint}");
}

#[test]
fn watch_plays_the_game_that_autoplay_does() {
    let options = ["--bot", "random", "--seed", "3", "--move-limit", "40"];
    let expected = Sandbox::new().run(&[&["autoplay", "--json"], &options[..]].concat()).json();
    assert_eq!(last_board(&play(&[&["watch"], &options[..]].concat(), "")), expected["games"][0]["position"]);
}

#[test]
fn a_win_names_its_own_move_though_the_bot_has_played_on() {
    let options = ["watch", "--bot", "corner", "--seed", "3", "--max", "32", "--until"];
    let stopped = play(&[&options[..], &["goal"]].concat(), "");
    let moves = last_scores(&stopped).rsplit(' ').next().unwrap();
    let whole = play(&[&options[..], &["end"]].concat(), "b");
    assert!(whole.contains(&format!("You win! 32 in {moves} moves.\nGame over")), "{whole}");
}

#[test]
fn a_goal_out_of_reach_is_a_notice_by_default_and_an_error_when_typed() {
    assert!(play(&["--size", "2x2"], "").contains("a 2x2 board cannot make 2048"));
    Sandbox::new().run(&["--size", "2x2", "-max", "64"]).assert_refused("cannot make 64");
}

#[test]
fn a_bot_that_starts_at_its_goal_gets_a_notice() {
    let outcome =
        Sandbox::new().run(&["watch", "--bot", "corner", "--from", "b000/0000/0000/0000", "--until", "goal"]);
    assert!(outcome.stderr.contains("at its limit already"), "{outcome:?}");
}

#[test]
fn bad_options_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run(&["watch", "--speed", "0"]).assert_refused("1 to 1000");
    sandbox.run(&["watch", "--bot", "expectimax:depth=x"]).assert_refused("depth");
    sandbox.run(&["--theme", "pink"]).assert_refused("dark, light, mono");
}
