//! Positions as text: writing the program's notation, and reading a short list of forms.
//!
//! | form | example | file |
//! |---|---|---|
//! | the notation, also in a link | `110/00b` | `digits` |
//! | the original web game's storage | `{"grid":{"cells":…}}` | `web` |
//! | a list | `[[2, 2, 0], [0, 0, 2048]]` | `list` |
//! | a frame or a Markdown table | `\| 2 \| 2 \| . \|` | `frame` |
//! | rows of numbers, or a spreadsheet | `2,2,0` | `sheet` |
//! | this program's screen, and its narration | `Row 1: 2, 2, empty` | `screen` |
//!
//! Anything else is refused. `lines` tells a grid's rows from the text around them, and `cell` turns
//! the rows into a board.

mod cell;
mod digits;
mod error;
mod frame;
mod lines;
mod list;
mod pattern;
mod screen;
mod sheet;
mod web;

use std::{fmt, fmt::Write, str::FromStr};

use cell::Numbers;
pub use error::ParseError;
use error::only;
use pattern::pattern;

use super::Grid;
use crate::text::{self, excerpt};

/// The longest text that is read as a position.
pub const MAX_POSITION_BYTES: usize = 1 << 20;

/// Rows from the top, joined by `/`, with each cell's exponent as one base-36 digit.
/// The alternate form, `{:#}`, draws the tiles' values in a frame.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return draw(self, f);
        }
        for (cell, &rank) in self.ranks().iter().enumerate() {
            if cell > 0 && cell % self.size().columns() == 0 {
                f.write_char('/')?;
            }
            f.write_char(char::from_digit(rank.into(), 36).ok_or(fmt::Error)?)?;
        }
        Ok(())
    }
}

fn draw(grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let width = grid.max_tile().map_or(0, |tile| tile.to_string().len()).max(4);
    let rule = format!("+{}", "-".repeat(width + 2)).repeat(grid.size().columns());
    writeln!(f, "{rule}+")?;
    for row in 0..grid.size().rows() {
        for column in 0..grid.size().columns() {
            match grid.tile(row, column) {
                Some(tile) => write!(f, "| {tile:>width$} ")?,
                None => write!(f, "| {:>width$} ", '.')?,
            }
        }
        writeln!(f, "|")?;
    }
    write!(f, "{rule}+")
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text, Numbers::Values)
    }
}

impl Grid {
    /// Reads a position from a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        text::decode(bytes).parse()
    }

    /// Reads a position as `parse` does, but takes the numbers of a grid as exponents: 11 is 2048.
    pub fn from_exponents(text: &str) -> Result<Self, ParseError> {
        read(text, Numbers::Exponents)
    }
}

/// A position in a stored file. There even `left/down` is a board, which `parse` would take for words.
pub(super) fn stored(text: &str) -> Result<Grid, ParseError> {
    digits::from_rows(text.split('/')).or_else(|_| text.parse())
}

fn read(text: &str, numbers: Numbers) -> Result<Grid, ParseError> {
    // Nearly all input is the bare notation, and an engine reads it at every move.
    if text.len() <= MAX_POSITION_BYTES
        && let Some(Ok(grid)) = digits::code(text)
    {
        return Ok(grid);
    }
    check_is_text(text)?;
    let text = screen::without_row_numbers(plain(text));
    screen::check_is_whole(&text)?;
    let board = digits::read(&text)
        .or_else(|| web::read(&text))
        .or_else(|| list::read(&text, numbers))
        .or_else(|| screen::narrated(&text, numbers))
        .or_else(|| frame::read(&text, numbers))
        .or_else(|| screen::painted(&text, numbers))
        .or_else(|| sheet::read(&text, numbers));
    // Any text may stand around a link, but not another board.
    let link = digits::labelled(&text);
    let board = board.filter(|board| board.is_ok() || link.is_none());
    only(link.into_iter().chain(board)).unwrap_or_else(|| Err(no_position(text.trim())))
}

fn check_is_text(text: &str) -> Result<(), ParseError> {
    // How PNG, JPEG, GIF, WebP, HEIC, AVIF, TIFF, BMP and SVG files start, once they are decoded as text.
    let picture = pattern!(
        r"(?s)^(\x{fffd}PNG|\x{fffd}{3,4}[\x00-\x1f]|\x{fffd}{4}.{1,2}Exif|GIF8[79]a|RIFF.{1,4}WEBP|.{4}ftyp(hei|mif|avi)|II\*\x00|MM\x00\*|BM.{1,4}\x00{4}|(<\?xml.{1,300})?<svg)"
    );
    let cause = match text {
        _ if picture.is_match(&text[..text.floor_char_boundary(400)]) => {
            "this is a picture, and only text is read; type its tiles, such as 2 2 0 / 0 4 8"
        }
        _ if text.len() > MAX_POSITION_BYTES => "the position is over 1 MiB long",
        _ if text.contains('\0') => "this is not text in UTF-8; copy the cells, or save them as CSV",
        _ => return Ok(()),
    };
    Err(ParseError::new(cause))
}

/// The text without colours or code fences, with `\n` for each line end, and `|` and `-` for drawn lines.
fn plain(text: &str) -> String {
    let letter = |letter: char| match letter {
        '\u{feff}' | '\u{200b}' => None,
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '│' | '┃' | '║' | '┆' => Some('|'),
        '─'..='╿' | '–' | '—' => Some('-'),
        // Chinese and Japanese keyboards type these wide copies of ASCII.
        '！'..='～' => char::from_u32(letter as u32 - '！' as u32 + '!' as u32),
        _ => Some(letter),
    };
    let text: String = text.replace("\r\n", "\n").chars().filter_map(letter).collect();
    let text = pattern!(r"(?m)\x1b\[[0-9;]*m|^```\w* *$").replace_all(&text, "");
    // Some games point at the new tile, as in `> 2 <`.
    pattern!(r"> *(\d+) *<").replace_all(&text, " $1 ").into()
}

fn no_position(text: &str) -> ParseError {
    ParseError::new(match text {
        "" => "the position is empty".to_owned(),
        _ => format!("{} is not a position, such as 1100/0000/0020/000b or 2 2 0 / 0 4 8", excerpt(text)),
    })
}
