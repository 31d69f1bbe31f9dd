//! The screen with a bot at the keys, and with a replay.

use insta::assert_snapshot;

use crate::common::Sandbox;
use crate::pty::{self, Pty};
use crate::{circling, last_board};

/// It would think for years.
const ENDLESS: &str = "expectimax:depth=16,cutoff=0";

fn moves(pty: &Pty) -> u64 {
    let words = pty.words();
    words.split("Moves ").nth(1).unwrap().split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn pauses_steps_and_changes_of_speed_leave_the_game_that_autoplay_plays() {
    let (sandbox, options) = (Sandbox::new(), ["--bot", "random", "--seed", "3", "--size", "6x6"]);
    let options = [&options[..], &["--move-limit", "3000"]].concat();
    let expected = sandbox.run(&[&["autoplay", "--json"], &options[..]].concat()).json();
    let mut pty = Pty::play(&sandbox, &[&["watch", "--record", "game"], &options[..]].concat());
    pty.wait_until("a move", |pty| moves(pty) > 0).press(" ").wait_for("paused");
    let paused_at = moves(&pty);
    pty.press("...").wait_for(&format!("Moves {} ", paused_at + 3));
    assert_eq!(moves(pty.press("+++++").wait_for("unthrottled")), paused_at + 3);
    pty.press(" ").wait_for("reached its limit").press("q");
    assert_eq!(pty.finish(), 0);
    let replay = sandbox.run(&["replay", "game", "--json"]).json();
    assert_eq!((&replay["position"], &replay["bot"]), (&expected["games"][0]["position"], &"random".into()));
}

#[test]
fn keys_answer_while_the_bot_thinks_without_end() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["watch", "--bot", ENDLESS, "--seed", "5", "--threads", "1"]);
    pty.wait_for("playing").wait_for("heuristic monotonic").wait_for("depth=16");
    pty.press("a").wait_for("The bot is playing").press("-").wait_for("5 a second");
    pty.press("bwa").wait_for("Moves 2 ").press("i").wait_for("thinking");
    pty.press("sd").wait_for("Moves 4 ").press("bq");
    assert_eq!(pty.finish(), 0);
    assert!(sandbox.run(&[]).success().contains("Resumed your game: 4 moves"));
}

#[test]
fn the_bot_takes_a_game_gives_it_back_and_can_be_changed() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--bot", "expectimax:depth=2", "--seed", "5"]);
    pty.press("w")
        .wait_for("Best 0")
        .press("b")
        .wait_for("Best (bot)")
        .wait_for("depth 2")
        .wait_for("moves/s");
    let taken_at = moves(pty.press("b").wait_for("u undo"));
    pty.press("u").wait_for(&format!("Moves {} ", taken_at - 1));
    let [first, second] = [0, 1].map(|index| format!("Bot: {}", slide2048::bot::KINDS[index].name));
    pty.press("c").wait_for(&first).press("c").wait_for(&second);
}

#[test]
fn a_bot_that_cannot_be_set_up_ends_watch_but_not_a_game_by_hand() {
    let (sandbox, bot) = (Sandbox::new(), "expectimax:depth=x");
    let mut watch = Pty::spawn(pty::game(&sandbox, &["watch", "--bot", bot]));
    assert_eq!(watch.finish(), 2);
    assert!(watch.words().starts_with("error: bot expectimax: depth must be"), "{}", watch.text());
    let mut game = Pty::play(&sandbox, &["--bot", bot, "--seed", "5"]);
    game.press("i").wait_for("depth must be").press("w").wait_for("Best 0").wait_for("Moves 1 ");
}

#[test]
fn a_replay_steps_both_ways_jumps_and_can_be_taken_over() {
    let (sandbox, history) = (Sandbox::new(), circling("5x5", 400));
    history.write(&sandbox.path("game"), None, true).unwrap();
    let mut pty = Pty::play(&sandbox, &["replay", "game", "--theme", "mono", "--no-animation"]);
    let steps = [("ddda", 2), ("s", 12), ("\x1b[6~", 112), ("\x1b[F", 400), ("w", 390), ("\x1b[H", 0)];
    for (keys, place) in steps.into_iter().chain([("g99999\r", 400), ("2509\x7f\r", 250)]) {
        pty.press(keys).wait_for(&format!("move {place} of 400"));
    }
    assert_snapshot!("replay", pty.text());
    assert!(!sandbox.path("saves").exists() && !sandbox.path("scores.json").exists());
    pty.press("+++++ ").wait_for("move 400 of 400");

    let mut expected = history.game_at(7);
    let way = expected.grid().legal_moves().next().unwrap();
    expected.play(way);
    pty.press("7\r\r").wait_for("The game is yours").press(["d", "w", "a", "s"][way.index()]);
    pty.wait_for("Best (aided)").press("q").finish();
    assert_eq!(last_board(&sandbox.run(&["--size", "5"]).success()), expected.grid().to_string());
}

#[test]
fn review_shows_its_progress_on_a_terminal_and_stops_at_ctrl_c() {
    let sandbox = Sandbox::new();
    circling("4x4", 50).write(&sandbox.path("game"), None, false).unwrap();
    let mut pty = Pty::spawn(pty::game(&sandbox, &["review", "game", "--bot", ENDLESS, "--threads", "1"]));
    pty.wait_for("0/50 moves").press("\x03");
    assert_eq!(pty.finish(), 130);
    assert!(pty.words().contains("Interrupted after 0 moves"), "{}", pty.text());
}

#[test]
fn the_key_that_changes_the_bot_offers_only_those_that_play_the_board() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--size", "5x5", "--bot", "random"]);
    for bot in [
        "fast",
        "strong",
        "best",
        "expectimax",
        "rows",
        "chain",
        "snake",
        "montecarlo",
        "mcts",
        "sampled",
        "greedy",
        "corner",
        "random",
    ] {
        pty.press("c").wait_for(&format!("Bot: {bot} "));
    }
}

#[test]
fn a_time_limit_pauses_a_bot_in_the_middle_of_a_move() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["watch", "--bot", ENDLESS, "--time-limit", "50ms", "--threads", "1"]);
    assert_eq!(moves(pty.wait_for("reached its limit")), 0);
}
