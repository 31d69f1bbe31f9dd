//! Keyboards, locales and terminals other than the usual ones.

use insta::assert_snapshot;
use slide2048::Grid;

use crate::common::Sandbox;
use crate::last_board;
use crate::pty::{self, Pty};

const POSITION: &str = "1021/0000/45e7/a988";

fn with_variables(variables: &[(&str, &str)], arguments: &[&str]) -> (Pty, Sandbox) {
    let sandbox = Sandbox::new();
    let mut command = pty::game(&sandbox, &[&["--seed", "5", "--no-animation"], arguments].concat());
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let mut pty = Pty::spawn(command);
    pty.wait_for("q quit");
    (pty, sandbox)
}

#[test]
fn a_russian_layout_plays_as_it_is_and_azerty_after_one_key() {
    let expected = last_board(&Sandbox::new().run_with_input(&["--seed", "5"], "wasd").success());
    let (mut russian, sandbox) = with_variables(&[], &[]);
    assert_eq!(russian.press("цфЫВ").wait_for("Moves 4 ").press("й").finish(), 0);
    assert_eq!(last_board(&sandbox.run(&[]).success()), expected);

    let (mut french, sandbox) = with_variables(&[], &[]);
    french.press("z").wait_for("On AZERTY, press o").press("oqsd").wait_for("Moves 4 ").press("x").finish();
    assert_eq!(last_board(&sandbox.run(&[]).success()), expected);
    Pty::spawn(pty::game(&sandbox, &[])).wait_for("x quit").press("?").wait_for("also z q s d");
}

#[test]
fn the_mouse_wheel_is_not_sent_as_arrows() {
    let (mut xterm, _sandbox) = with_variables(&[], &[]);
    xterm.press("q").finish();
    let sent = String::from_utf8_lossy(&xterm.bytes);
    let places = ["[?1007l", "Score", "[?1007h"].map(|mark| sent.find(mark).unwrap());
    assert!(places.is_sorted(), "{places:?}");

    let (mut tmux, _sandbox) = with_variables(&[("TERM", "tmux-256color")], &[]);
    assert_eq!(tmux.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::PressRelease);
    tmux.press("\x1b[<64;9;9M\x1b[<65;9;9M\x1b[M`waq").finish();
    assert!(tmux.words().contains("in 0 moves"), "{}", tmux.text());
}

#[test]
fn a_long_paste_is_read_to_its_end_with_no_further_key() {
    let (mut pty, _sandbox) = with_variables(&[], &[]);
    pty.press(&("0".repeat(3000) + "wasd")).wait_for("Moves 4 ");
}

#[test]
fn a_locale_that_is_not_utf8_gets_an_ascii_screen() {
    let arguments = ["--from", POSITION, "--bot", "greedy"];
    for locale in [("LANG", "C"), ("LC_ALL", "POSIX"), ("LC_CTYPE", "de_DE.ISO-8859-1")] {
        let (mut pty, _sandbox) = with_variables(&[locale], &arguments);
        assert_snapshot!("ascii", pty.press("i").wait_for("ranking").text());
        pty.press("?").wait_for("closes this").press("tb").wait_for("moves/s").press("q").finish();
        assert!(pty.bytes.is_ascii(), "{locale:?}");
    }
    for locale in ["ru_RU.utf8", ""] {
        assert!(with_variables(&[("LANG", locale)], &arguments).0.text().contains('▄'));
    }
}

#[test]
fn the_screen_reads_back_as_its_position_when_it_is_copied() {
    let looks = [("dark", "C.UTF-8"), ("light", "C.UTF-8"), ("mono", "C.UTF-8"), ("dark", "C")];
    let large = "123456/000000/defghi/0k0m0o/000000/100001";
    let mut wrong = Vec::new();
    for (position, (theme, locale)) in [POSITION, "0000/0000/0010/0000", "1123/4567/89ab/cdef", large]
        .into_iter()
        .flat_map(|p| looks.map(|look| (p, look)))
    {
        for (term, colorterm) in [("xterm", "truecolor"), ("xterm", "")] {
            let variables = [("LANG", locale), ("TERM", term), ("COLORTERM", colorterm)];
            let (mut pty, _sandbox) =
                with_variables(&variables, &["--from", position, "--theme", theme, "--bot", "greedy"]);
            let mut copies = vec![pty.text(), pty.press("i").wait_for("ranking").text()];
            for (columns, rows) in [(120, 40), (100, 30), (60, 20), (44, 24), (36, 14)] {
                copies.push(pty.resize(columns, rows).wait_for("q quit").text());
            }
            for copy in copies {
                let read = copy.parse::<Grid>().map(|grid| grid.to_string());
                if read.as_deref() != Ok(position) {
                    wrong.push(format!("{theme} {variables:?} {read:?}\n{copy}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{} copies were misread:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn plain_leaves_a_terminal_as_it_is() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::spawn(pty::game(&sandbox, &["--plain", "--from", POSITION]));
    pty.wait_for("Row 4: 1024, 512, 256, 256").press("right\r").wait_for("256 and 256 merged into 512 at d4");
    assert_eq!(pty.press("quit\r").finish(), 0);
    assert!(!pty.bytes.contains(&0x1b));
}
