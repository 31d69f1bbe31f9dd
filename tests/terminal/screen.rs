//! What the screen shows to a person who plays.

use insta::assert_snapshot;
use slide2048::{Direction, Game, Seed, Size};
use vt100::Color;

use crate::common::Sandbox;
use crate::pty::{self, Pty};
use crate::{fixture, last_board};

const EVERY_TILE: &str = "123456/789abc/defghi/jklmno/pqrstu/vwxyz0";

fn still(arguments: &[&str]) -> (Pty, Sandbox) {
    let sandbox = Sandbox::new();
    (Pty::play(&sandbox, &[&["--seed", "5", "--no-animation"], arguments].concat()), sandbox)
}

#[test]
fn frames() {
    let position = ["--from", "1021/3210/4567/a988", "--bot", "greedy"];
    assert_snapshot!("classic", still(&position).0.text());
    let (mut mono, _sandbox) = still(&[&position[..], &["--theme", "mono"]].concat());
    assert_snapshot!("mono_with_hint", mono.press("i").wait_for("ranking").text());
    assert_snapshot!("narrow", mono.resize(32, 16).wait_for("q quit").text());
    assert_snapshot!(
        "help",
        mono.resize(80, 24).wait_for("q quit").press("?").wait_for("closes this").text()
    );
    assert_snapshot!("eight_by_eight", still(&["--size", "8x8"]).0.text());
    let (mut last, _sandbox) = still(&["--from", "aa34/3456/4567/5678", "--theme", "mono"]);
    assert_snapshot!("won_and_over", last.press("a").wait_for("You win").text());
}

#[test]
fn keys_faster_than_the_animation_are_all_applied_in_every_spelling() {
    let sandbox = Sandbox::new();
    let mut game = Game::new(Size::new(6, 6).unwrap(), Seed::new(5));
    for way in [Direction::Up, Direction::Left, Direction::Down, Direction::Right].repeat(100) {
        game.play(way);
    }
    let mut pty = Pty::play(&sandbox, &["--seed", "5", "--size", "6x6"]);
    pty.press(&"wasdWASDkhjlKHJL\x1b[A\x1b[D\x1b[B\x1b[C".repeat(20));
    pty.wait_for(&format!("Moves {} ", game.moves())).press("q").finish();
    assert_eq!(last_board(&sandbox.run(&["--size", "6x6"]).success()), game.grid().to_string());
}

#[test]
fn the_animation_ends_on_the_frame_that_no_animation_shows() {
    let (mut plain, _sandbox) = still(&[]);
    plain.press("wasd").wait_for("Moves 4 ");
    let sandbox = Sandbox::new();
    let mut animated = Pty::play(&sandbox, &["--seed", "5"]);
    animated.press("wasd").wait_until("the same frame", |pty| pty.text() == plain.text());
}

#[test]
fn a_press_and_its_release_are_one_move() {
    let (mut pty, _sandbox) = still(&["--from", "1111/0000/0000/0000"]);
    pty.press("\x1b[97;1:1u\x1b[97;1:3uq").finish();
    assert!(pty.words().contains("8 points in 1 move,"), "{}", pty.text());
}

#[test]
fn a_tiny_window_gets_a_notice_and_then_a_clean_redraw() {
    let (mut pty, _sandbox) = still(&[]);
    let before = pty.screen().contents_formatted();
    pty.resize(20, 8).wait_for("too small");
    pty.resize(80, 24).wait_for("q quit");
    assert_eq!(pty.screen().contents_formatted(), before);
}

#[test]
fn every_window_from_the_smallest_up_shows_the_whole_classic_board() {
    for theme in ["dark", "mono"] {
        let (mut pty, _sandbox) = still(&["--from", "4567/89ab/cd00/0000", "--theme", theme]);
        for (columns, rows) in
            [(24, 9), (25, 13), (40, 12), (44, 24), (63, 20), (79, 10), (100, 21), (200, 60)]
        {
            let words = pty.resize(columns, rows).wait_for("q quit").text().replace('│', " ");
            let shown: Vec<&str> = words.split_whitespace().collect();
            let has = |rank: u32| shown.contains(&&*(1u32 << rank).to_string());
            assert!((4..=13).all(has) && words.contains("Score") && !words.contains("scroll"), "{words}");
        }
    }
}

#[test]
fn boards_up_to_8x8_fit_80x24_and_larger_ones_scroll() {
    for size in ["4x4", "5x5", "6x6", "7x7", "8x8", "8x4", "2x8"] {
        let (mut pty, _sandbox) = still(&["--size", size]);
        assert!(!pty.words().contains("scroll"), "{size}");
        assert!(!pty.press("tt").wait_for("Theme: mono").words().contains("scroll"), "{size}");
    }
    let far_corner = format!("{}{}d", format!("{}/", "0".repeat(40)).repeat(29), "0".repeat(39));
    let (mut pty, _sandbox) = still(&["--from", &far_corner]);
    pty.wait_for("rows 12-30 of 30 columns 26-40 of 40").wait_for("8192");
    pty.press("\x1b[1;2A\x1b[1;2D").wait_for("rows 11-29 of 30 columns 25-39 of 40");
    pty.press("\x1b[5~\x1b[H").wait_for("rows 1-19 of 30 columns 10-24 of 40");
    assert!(pty.words().contains("Moves 0 ") && !pty.words().contains("8192"));
}

/// How xterm shows a colour.
fn rgb(color: Color) -> [u8; 3] {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Idx(4) => [0, 0, 238],
        Color::Idx(7) => [229; 3],
        Color::Idx(index @ ..7) => [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 205 }),
        Color::Idx(15) => [255; 3],
        Color::Idx(index @ 16..232) => {
            [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / unit % 6)])
        }
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        _ => panic!("a tile must not depend on {color:?}"),
    }
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
fn contrast(colors: [Color; 2]) -> f64 {
    let [first, second] = colors.map(|color| {
        let linear = rgb(color).map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    });
    first.max(second) / first.min(second)
}

/// The numbers in the left `columns` of the screen, each with its row and its first column.
fn numbers(pty: &Pty, columns: u16) -> Vec<(String, u16, u16)> {
    let mut found: Vec<(String, u16, u16)> = Vec::new();
    for (row, line) in (0..).zip(pty.screen().rows(0, columns)) {
        for (column, letter) in (0..).zip(line.chars()).filter(|(_, letter)| letter.is_ascii_alphanumeric()) {
            match found.last_mut().filter(|last| (last.1, last.2 + last.0.len() as u16) == (row, column)) {
                Some(last) => last.0.push(letter),
                None => found.push((letter.to_string(), row, column)),
            }
        }
    }
    found
}

#[test]
fn every_tile_is_aligned_and_readable_in_every_theme_and_colour_depth() {
    for (term, colorterm) in [("xterm", "truecolor"), ("xterm-256color", ""), ("xterm", "")] {
        for theme in ["dark", "light", "mono"] {
            let sandbox = Sandbox::new();
            let mut command = pty::game(&sandbox, &["--from", EVERY_TILE, "--theme", theme]);
            command.env("TERM", term);
            command.env("COLORTERM", colorterm);
            let mut pty = Pty::spawn(command);
            let mut tiles = numbers(pty.wait_for("q quit"), 45);
            // The words after the tiles say that the game is over.
            assert_eq!(tiles.split_off(35)[0].0, "Game", "{}", pty.text());
            let mut papers = Vec::new();
            for (index, (label, row, column)) in tiles.iter().enumerate() {
                let unit = label.chars().last().and_then(|last| "KMG".find(last)).map_or(0, |unit| unit + 1);
                let number: u64 = label.trim_end_matches(char::is_alphabetic).parse().unwrap();
                assert_eq!(number << (10 * unit), 2 << index);
                let middle = |(label, _, column): &(String, u16, u16)| 2 * column + label.len() as u16;
                assert!(
                    *row == tiles[index / 6 * 6].1
                        && middle(&tiles[index]).abs_diff(middle(&tiles[index % 6])) <= 1
                );
                let cell = pty.screen().cell(*row, *column).unwrap();
                let colors = [cell.fgcolor(), cell.bgcolor()];
                if theme == "mono" {
                    assert_eq!(colors, [Color::Default; 2]);
                } else {
                    assert!(contrast(colors) >= 4.5, "{label} in {theme} on {term} {colorterm}");
                    assert_ne!(papers.last(), Some(&cell.bgcolor()), "{label} looks like its half");
                    papers.push(cell.bgcolor());
                }
            }
            let beyond_sixteen = String::from_utf8_lossy(&pty.bytes).contains(";38;");
            assert_eq!(beyond_sixteen, theme != "mono" && (term, colorterm) != ("xterm", ""));
        }
    }
}

#[test]
fn no_color_is_monochrome_and_the_keys_for_looks_are_remembered() {
    let sandbox = Sandbox::new();
    let paper = |pty: &Pty| pty.screen().cell(0, 0).unwrap().bgcolor();
    let mut first = Pty::play(&sandbox, &[]);
    let dark = paper(&first);
    let light = paper(first.press("tm").wait_for("Animation off"));
    assert!(rgb(dark) < [50; 3] && rgb(light) > [200; 3]);
    let stored = std::fs::read_to_string(sandbox.path("preferences.json")).unwrap();
    assert_eq!(stored, std::fs::read_to_string(fixture("preferences.json")).unwrap());
    assert_eq!(paper(Pty::play(&sandbox, &[]).press("m").wait_for("Animation on")), light);
    let mut command = pty::game(&sandbox, &[]);
    command.env("NO_COLOR", "1");
    assert_eq!(paper(Pty::spawn(command).wait_for("┼")), Color::Default);
}

#[test]
fn a_win_shows_once_and_play_goes_on() {
    let (mut pty, sandbox) = still(&["--from", "aa00/0000/0000/0000"]);
    pty.press("a").wait_for("You win!");
    assert!(!pty.press("uas").wait_for("Moves 2 ").words().contains("You win!"));
    pty.press("q").finish();
    let resumed = Pty::play(&sandbox, &[]).words();
    assert!(
        resumed.contains("Resumed") && resumed.contains("Best (aided) 2,0") && !resumed.contains("You win!")
    );
}
