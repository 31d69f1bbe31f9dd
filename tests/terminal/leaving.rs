//! Every way out of the screen leaves a usable terminal and a saved game.

use rustix::process::Signal;

use crate::common::Sandbox;
use crate::pty::{self, Pty};

#[allow(dead_code, reason = "only the guard is under test")]
#[path = "../../src/tui/terminal.rs"]
mod terminal;

#[test]
fn keys_and_signals_that_end_the_game_restore_the_terminal_and_lose_nothing() {
    let signals =
        [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT].map(|signal| ("", Some(signal), 130));
    for (keys, signal, status) in [("q", None, 0), ("\x03", None, 130)].into_iter().chain(signals) {
        let sandbox = Sandbox::new();
        let mut pty = Pty::play(&sandbox, &["--seed", "5", "--record", "game"]);
        pty.press("wasd").wait_for("Moves 4 ").press(keys);
        signal.into_iter().for_each(|signal| _ = pty.signal(signal));
        assert_eq!(pty.finish(), status, "{keys:?} {signal:?}");
        assert!(pty.words().contains("The game is saved."));
        assert!(sandbox.run(&[]).success().contains("Resumed your game: 4 moves"));
        let replay = sandbox.run(&["replay", "game", "--json"]).json();
        assert!(replay["moves"] == 4 && replay["cut_short"] == false, "{replay}");
    }
}

#[test]
fn a_kill_loses_no_move_that_was_shown() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::play(&sandbox, &["--seed", "5", "--record", "game"]);
    pty.press("wasd").wait_for("Moves 4 ").signal(Signal::KILL);
    drop(pty);
    Pty::play(&sandbox, &[]).wait_for("Resumed your game: 4 moves");
    let replay = sandbox.run(&["replay", "game", "--json"]).json();
    assert!(replay["moves"] == 4 && replay["cut_short"] == true, "{replay}");
}

#[test]
fn closing_the_terminal_ends_the_program_with_or_without_a_signal() {
    for sends_signal in [true, false] {
        let sandbox = Sandbox::new();
        let mut command = pty::game(&sandbox, &["--record", "game"]);
        command.set_controlling_tty(sends_signal);
        let mut pty = Pty::spawn(command);
        pty.wait_for("q quit");
        assert_eq!(pty.hang_up(), 130);
        assert_eq!(sandbox.run(&["replay", "game", "--json"]).json()["cut_short"], false);
    }
}

#[test]
fn ctrl_z_gives_a_usable_shell_and_fg_the_game() {
    let sandbox = Sandbox::new();
    let mut shell = pty::command(&sandbox, "sh", &["-i"]);
    shell.env("GAME", env!("CARGO_BIN_EXE_slide2048"));
    let mut pty = Pty::spawn(shell);
    pty.press("PS1=rea''dy; \"$GAME\" --seed 5\n").wait_for("q quit").press("wa").wait_for("Moves 2 ");
    pty.press("\x1a").wait_for("ready");
    assert!(!pty.screen().alternate_screen() && !pty.screen().hide_cursor());
    pty.press("echo $((6 * 7))\r").wait_for("echo $((6 * 7)) 42");
    pty.press("fg\r").wait_for("Moves 2 ").press("sd").wait_for("Moves 4 ");
    pty.press("q").wait_for("The game is saved. ready").press("exit\r");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_before_its_message() {
    const ROLE: &str = "SLIDE2048_TEST_PANICS";
    if std::env::var_os(ROLE).is_some() {
        let terminal = terminal::Terminal::new(true);
        terminal.take().unwrap();
        std::thread::spawn(|| panic!("on purpose")).join().unwrap();
    }
    let (sandbox, program) = (Sandbox::new(), std::env::current_exe().unwrap());
    let mut command = pty::command(&sandbox, program.to_str().unwrap(), &["a_panic_on_any", "--nocapture"]);
    command.env(ROLE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut pty = Pty::spawn(command);
    assert_eq!(pty.finish(), 101);
    assert!(pty.bytes.windows(6).any(|bytes| bytes == b"?1049h") && pty.words().contains("on purpose"));
}
