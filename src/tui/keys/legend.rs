//! The list of keys that `?` shows.

use super::keyboard::Keyboard;

/// A key and its job.
pub type Entry = (&'static str, String);

/// The title, the last line, and a margin for each.
pub const FRAME_ROWS: usize = 4;

const IN_GAME: &[(&str, &str)] = &[
    ("u", "undo; also Backspace"),
    ("r", "redo"),
    ("n", "new game; this one is kept as a replay"),
    ("i", "hint: rank the four moves"),
    ("b", "hand the game to the bot, or take it back"),
    ("space", "pause the bot, or let it go on"),
    (".", "one move of the bot"),
    ("+ -", "faster, slower"),
];

const IN_REPLAY: &[(&str, &str)] = &[
    ("← →", "one move back, or on"),
    ("↑ ↓", "10 moves"),
    ("PgUp PgDn", "100 moves"),
    ("Home End", "the start, the end"),
    ("g", "go to a move: type its number, then Enter"),
    ("space", "play, or pause"),
    ("+ -", "faster, slower"),
    ("i", "hint: rank the four moves"),
    ("Enter", "take over from here"),
    ("b", "let the bot take over from here"),
];

const EVERYWHERE: &[(&str, &str)] = &[
    ("c", "change the bot"),
    ("t", "theme: dark, light, mono"),
    ("m", "animation on or off"),
    ("o", "keyboard: QWERTY or AZERTY"),
    ("Shift ←↑↓→", "scroll a board that does not fit"),
];

/// The list, in pages that fit a window of this many rows.
pub fn pages(in_replay: bool, keyboard: Keyboard, rows: u16) -> Vec<Vec<Entry>> {
    let (job, keys) = if in_replay { ("step", IN_REPLAY) } else { ("move", IN_GAME) };
    let mut all = vec![("←↑↓→", format!("{job}; also {} and h j k l", keyboard.moves()))];
    all.extend(keys.iter().chain(EVERYWHERE).map(|&(key, job)| (key, job.to_owned())));
    all.push((keyboard.quit(), "quit".to_owned()));
    all.chunks(usize::from(rows).saturating_sub(FRAME_ROWS).max(1)).map(<[_]>::to_vec).collect()
}
