//! Words in the line-by-line game: those that the player types, and those of `--plain`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use slide2048::{Direction, Game, Seed};

use crate::common::Sandbox;
use crate::{last_board, last_scores};

#[test]
fn a_word_that_is_no_move_is_skipped_whole_with_a_notice() {
    let outcome = Sandbox::new().run_with_input(&["--seed", "5"], "dowm\nsouth\nlefty\n");
    assert_eq!(outcome.stderr.lines().count(), 3, "{outcome:?}");
    assert!(outcome.stderr.starts_with("note: 'dowm' is no move"), "{outcome:?}");
    assert_eq!(outcome.success().matches("Score").count(), 1);
}

#[test]
fn and_between_two_moves_is_no_run_of_keys() {
    let play = |input| Sandbox::new().run_with_input(&["--seed", "5"], input).success();
    assert_eq!(play("left and up\n"), play("aw"));
}

#[test]
fn words_are_whole_wherever_the_reads_divide_the_input() {
    let mut game = Game::new("6x6".parse().unwrap(), Seed::new(5));
    let mut words = String::new();
    // A read ends after the first letter of each word.
    for way in [Direction::Down, Direction::Right, Direction::Up, Direction::Left].repeat(5) {
        game.play(way);
        words += &way.to_string();
        words += &" ".repeat((words.len() + 2).next_multiple_of(8192) - 1 - words.len());
    }
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("words"), words).unwrap();
    let file = std::fs::File::open(sandbox.path("words")).unwrap();
    let output = sandbox.command(&["--size", "6x6", "--seed", "5"]).stdin(file).output().unwrap();
    assert_eq!(last_board(&String::from_utf8_lossy(&output.stdout)), game.grid().to_string());
}

#[test]
fn a_program_that_sends_one_key_with_no_line_end_gets_its_board() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.command(&["--from", "100/000"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    game.stdin.as_ref().unwrap().write_all(b"d").unwrap();
    assert!(lines.any(|line| line.unwrap().ends_with("Moves 1")));
    assert!(game.wait().unwrap().success());
}

#[test]
fn azerty_is_a_choice_that_is_remembered() {
    let sandbox = Sandbox::new();
    let expected = last_board(&Sandbox::new().run_with_input(&["--seed", "5"], "wasd").success());
    assert!(last_scores(&sandbox.run_with_input(&["--seed", "5"], "zqsd").success()).ends_with("Moves 1"));
    for arguments in [&["--seed", "5", "--keys", "azerty"][..], &["--seed", "5"]] {
        assert_eq!(last_board(&sandbox.run_with_input(arguments, "zqsdxzq").success()), expected);
    }
}

#[test]
fn plain_says_what_merged_moved_and_appeared() {
    let sandbox = Sandbox::new();
    let arguments = ["--plain", "--from", "1123/4567", "--max", "256", "--seed", "1", "--record", "game"];
    let output = sandbox.run_with_input(&arguments, "up undo left").success();
    let turn = "Moved left. 2 and 2 merged into 4 at a1. 4 moved from c1 to b1. 8 moved from d1 to c1. \
                A new 2 appeared at d1.";
    let (start, end) =
        ("Row 1: 2, 2, 4, 8\nRow 2: 16, 32, 64, 128", "Row 1: 4, 4, 8, 2\nRow 2: 16, 32, 64, 128");
    let expected = format!(
        "{start}\n\nNothing can move up.\nThere is no move to undo.\n\
         {turn}\nScore 4  Best 4 (aided)  Moves 1\n{end}\n\n"
    );
    assert!(output.ends_with(&expected), "{output}");
    let replay = sandbox.run(&["replay", "game", "--plain"]).success();
    assert_eq!(replay, format!("{start}\n1. {turn}\n2x4, 1 move, 4 points\n{end}\n"));
}

#[test]
fn plain_counts_a_long_list_and_names_columns_past_z() {
    let position = format!("{}/{}1", "1".repeat(28), "0".repeat(27));
    let output = Sandbox::new().run_with_input(&["--plain", "--from", &position], "left").success();
    assert!(output.contains("Moved left. 14 pairs merged. 2 moved from ab2 to a2. A new "), "{output}");
}
