//! The coach on the screen.

use crate::coaching::FATAL;
use crate::common::Sandbox;
use crate::pty::Pty;

#[test]
fn a_second_press_keeps_hints_on_and_a_third_ends_them() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--from", "110/000", "--seed", "1", "--no-animation"]);
    let hint_at = |moves: &'static str, is_shown| {
        move |pty: &Pty| pty.words().contains(moves) && pty.words().contains("Odds of") == is_shown
    };
    pty.press("i").wait_for("100%").press("a").wait_until("no hint", hint_at("Moves 1 ", false));
    pty.press("ii").wait_for("Hints stay on").press("d").wait_until("a hint", hint_at("Moves 2 ", true));
    pty.press("i").wait_for("Hints are off").wait_until("no hint", hint_at("Moves 2 ", false));
}

#[test]
fn a_mistake_in_a_hint_is_stepped_through() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--from", FATAL, "--no-animation"]);
    pty.press("i").wait_for("y shows how left goes wrong").press("yd").wait_for("d1. No move is left.");
    pty.press("\x1b").wait_for("You last 100 moves");
}

#[test]
fn a_review_leads_to_the_mistake_and_to_practice_and_back() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--from", FATAL, "--bot", "expectimax:depth=2", "--no-animation"]);
    pty.press("v").wait_for("no move to review").press("a").wait_for("v reviews");
    let save = std::fs::read(sandbox.path("saves/4x4.save")).unwrap();
    pty.press("v").wait_for("Accuracy").press("n").wait_for("Move 1: left").wait_for("A new tile in d1");
    pty.press("\r").wait_for("practice, try 1").press("a").wait_for("You 0 of 1 (0%)");
    pty.press("n").wait_for("practice, try 2").press("\x1b").wait_for("Move 1: left");
    pty.press("\x1b").wait_for("v reviews").press("v").wait_for("Accuracy");
    assert_eq!(pty.press("q").finish(), 0);
    assert!(pty.words().contains("0 points in 1 move"), "{}", pty.text());
    assert_eq!(std::fs::read(sandbox.path("saves/4x4.save")).unwrap(), save);
}

#[test]
fn a_mistake_is_stepped_through_another_move_is_tried_and_it_comes_back_as_a_puzzle() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--from", FATAL, "--no-animation"]);
    pty.press("av").wait_for("Accuracy").press("n").wait_for("y shows how");
    pty.press("y").wait_for("After left.").press("d").wait_for("A 2 comes in d1. No move is left.");
    pty.press("y").wait_for("Move 1: left").press("f").wait_for("Try any move");
    pty.press("w").wait_for("You played up best").press("u").wait_for("Try any move");
    assert_eq!(pty.press("\x1b").wait_for("Move 1: left").press("q").finish(), 0);

    let mut pty = Pty::play(&sandbox, &["practice", "--mistakes"]);
    pty.wait_for("Find the best move")
        .press("s")
        .wait_for("Nothing can move down")
        .press("a")
        .wait_for("Missed: left is a blunder, as in your game");
    pty.press("\r").wait_for("Find the best move").press("w").wait_for("Solved 1 of 2");
    assert_eq!(pty.press("\r").wait_for("No puzzle is waiting").press("q").finish(), 0);
}

#[test]
fn assist_takes_a_typed_board_and_then_only_cells() {
    let sandbox = Sandbox::new();
    let board_after = |keys: &str, words: &str| {
        let mut pty = Pty::play(&sandbox, &["assist", "--size", "2x3", "--bot", "greedy"]);
        assert_eq!(pty.press(keys).wait_for(words).press("q").finish(), 0);
        pty.words().split("slide2048 assist ").nth(1).unwrap().trim().to_owned()
    };
    let (left, right) = ("\x1b[D", "\x1b[C");
    assert_eq!(board_after(&format!("2 2 0 0 0 8\r{left}c14"), "New 4 in c1"), "202/300");
    assert_eq!(board_after(&format!("110/003\r{right}c1"), "c1 is not empty"), "110/003");
    assert_eq!(
        board_after(&format!("110/003\r{left}c1{right}a2\x7f\t{right}64\r\rz9"), "off the board"),
        "261/300"
    );
    assert_eq!(board_after("\x1b[200~[[2, 0],\r [0, 4],\r [8, 8]]\x1b[201~", "3x2"), "10/02/33");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn practice_offers_the_drills() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["practice", "--bot", "corner"]);
    pty.wait_for("of 100 (").press("2").wait_for("Goal 1024").press("99").wait_for("Goal another 256");
    pty.press("s").wait_for("You played down best");
    assert_eq!(pty.press("q").finish(), 0);
}
