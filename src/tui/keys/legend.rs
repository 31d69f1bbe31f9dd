//! The list of keys that `?` shows.

use slide2048::session::Mode;

use super::keyboard::Keyboard;

/// A key and its job.
pub type Entry = (&'static str, String);

/// The title, the last line, and a margin for each.
pub const FRAME_ROWS: usize = 4;

type Keys = &'static [(&'static str, &'static str)];

const COACH: Keys = &[
    ("i", "hint; again keeps hints on, and again ends them"),
    ("v", "review: grade each move, and find the mistakes"),
];

const IN_GAME: Keys =
    &[("u", "undo; also Backspace"), ("r", "redo"), ("n", "new game; this one is kept as a replay")];

const IN_PRACTICE: Keys = &[
    ("n", "the next try; giving up counts as a miss"),
    ("1 to 9", "another drill, where they are listed"),
    ("y", "why: how the last move goes wrong, if a mistake"),
    ("u r", "undo, redo; a try with help is not counted"),
    ("Esc", "back to the review, if it came from one"),
];

const BOT: Keys = &[
    ("b", "hand the game to the bot, or take it back"),
    ("space", "pause the bot, or let it go on"),
    (". + -", "one move of the bot; faster; slower"),
];

const HANDED_OVER: Keys = &[("Home", "back to where you handed it over")];

const STEPS: Keys = &[
    ("← →", "one move back, or on"),
    ("↑ ↓", "10 moves"),
    ("PgUp PgDn", "100 moves"),
    ("Home End", "the start, the end"),
    ("g", "go to a move: type its number, then Enter"),
    ("space", "play, or pause"),
    ("+ -", "faster, slower"),
];

const IN_REPLAY: Keys = &[("Enter", "take over from here"), ("b", "let the bot take over from here")];

const IN_REVIEW: Keys = &[
    ("n e", "the next mistake, or an earlier one"),
    ("y", "why: step through the way that it goes wrong"),
    ("f", "what if: try other moves from this board"),
    ("Enter", "practice getting out of this position"),
    ("Esc", "back to the game, if it came from one"),
];

const IN_TRIAL: Keys = &[
    ("u r", "take the move back; make it again"),
    ("y", "why: how the last move goes wrong, if a mistake"),
    ("i", "hint for the board in view"),
    ("Esc", "back to the review"),
];

const IN_LINE: Keys =
    &[("← →", "one board back, or on"), ("y", "on, and back out at the end"), ("Esc", "back")];

const IN_PUZZLE: Keys = &[("y", "why: how the wrong move goes wrong"), ("Enter", "the next puzzle; also n")];

const IN_ASSIST: Keys = &[
    ("b3", "after the advised move: the new tile's cell"),
    ("4", "after the cell: that tile was a 4"),
    ("←↑↓→", "before the cell: you made this move instead"),
    ("Backspace", "take back a key, or the last move"),
    ("Tab", "edit the board"),
    ("paste", "replace the board with one in any form"),
];

const IN_EDITOR: Keys = &[
    ("2 4 8 16 …", "the tile in this cell; 0 is none"),
    ("space", "on to the next cell; also Tab"),
    ("←↑↓→", "to another cell"),
    ("Backspace", "empty the cell"),
    ("Enter", "the board is complete"),
    ("Esc", "leave the board as it was"),
    ("paste", "a whole board, in any form and of any size"),
];

const LOOK: Keys =
    &[("c", "change the bot"), ("m", "animation on or off"), ("o", "keyboard: QWERTY or AZERTY")];

const EVERYWHERE: Keys =
    &[("t", "theme: dark, light, mono"), ("Shift ←↑↓→", "scroll a board that does not fit")];

/// The list, in pages that fit a window of this many rows.
pub fn pages(mode: Mode, keyboard: Keyboard, rows: u16) -> Vec<Vec<Entry>> {
    let (arrows, lists): (_, &[Keys]) = match mode {
        Mode::Game => (Some("move"), &[IN_GAME, COACH, BOT, HANDED_OVER, LOOK]),
        Mode::Practice => (Some("move"), &[IN_PRACTICE, COACH, BOT, LOOK]),
        Mode::Replay => (Some("step"), &[STEPS, COACH, IN_REPLAY, LOOK]),
        Mode::Review => (Some("step"), &[IN_REVIEW, STEPS, LOOK]),
        Mode::Trial => (Some("try a move"), &[IN_TRIAL, LOOK]),
        Mode::Line => (None, &[IN_LINE]),
        Mode::Puzzle => (Some("answer"), &[IN_PUZZLE]),
        Mode::Assist => (None, &[IN_ASSIST]),
        Mode::Editor => (None, &[IN_EDITOR]),
    };
    let mut all =
        Vec::from_iter(arrows.map(|job| ("←↑↓→", format!("{job}; also {} and h j k l", keyboard.moves()))));
    all.extend(lists.iter().copied().flatten().chain(EVERYWHERE).map(|&(key, job)| (key, job.to_owned())));
    all.push((keyboard.quit(), "quit".to_owned()));
    all.chunks(usize::from(rows).saturating_sub(FRAME_ROWS).max(1)).map(<[_]>::to_vec).collect()
}
