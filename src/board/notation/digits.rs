//! The program's own notation, with one base-36 digit for each cell.

use super::error::{ParseError, assemble, only};
use crate::board::Grid;
use crate::text::excerpt;

/// In prose, a shorter word with slashes is more likely a date.
const FEWEST_CELLS_IN_PROSE: usize = 9;

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'', '`']).trim()
}

fn is_word(text: &str) -> bool {
    !text.contains(|letter: char| letter.is_whitespace() || "|;,[{".contains(letter))
}

/// The text as nothing but the notation, with its rows joined by `/` or on lines of their own.
pub fn whole(text: &str) -> Option<Result<Grid, ParseError>> {
    let rows: Vec<&str> = text.split(['/', '\n']).map(unquoted).filter(|row| !row.is_empty()).collect();
    match rows[..] {
        [] => Some(Err(ParseError::new("the position is empty"))),
        _ if !rows.iter().all(|row| is_word(row)) => None,
        [word] => Some(bare(word)),
        _ if text.lines().filter(|line| line.trim().trim_matches('/').contains('/')).count() > 1 => {
            only(text.lines().filter_map(|line| whole(line)?.ok())).filter(Result::is_err)
        }
        _ => Some(from_rows(&rows)),
    }
}

/// The notation on a line of its own. With slashes it is surer than as bare digits.
fn on_own_line(text: &str) -> Option<Result<Grid, ParseError>> {
    let lines = || text.lines().filter(|line| line.contains(char::is_numeric));
    let read = |line| whole(line)?.ok();
    only(lines().filter(|line| line.contains('/')).filter_map(read))
        .or_else(|| only(lines().filter_map(read)))
}

/// The notation with other text around it.
pub fn within(text: &str) -> Option<Result<Grid, ParseError>> {
    let words = || text.split(|letter: char| !letter.is_alphanumeric() && !"/_".contains(letter));
    if let Some(error) = words().find_map(packed) {
        return Some(Err(error));
    }
    // Nine bare digits are more likely a score or a seed.
    let is_notation = |word: &&str| word.contains('/') || word.len() == 16 && word.contains('0');
    let in_prose =
        words().filter(|word| word.contains(char::is_numeric) && is_row_or_rows(word)).filter(is_notation);
    let in_prose = in_prose.filter_map(|word| whole(word)?.ok());
    on_own_line(text)
        .or_else(|| only(in_prose.filter(|grid| grid.size().cells() >= FEWEST_CELLS_IN_PROSE)))
        .or_else(|| only(spaced(&words().filter(|word| !word.is_empty()).collect::<Vec<_>>())))
}

/// Whether it has slashes, or only digits that stand for tiles of a 4x4 game.
fn is_row_or_rows(word: &str) -> bool {
    word.chars().all(|letter| letter == '/' || letter.is_digit(18)) || word.contains('/')
}

/// Words of one length in a row, such as `6420 3100 0000 0001`, unless they are a row of tiles.
fn spaced(words: &[&str]) -> Vec<Grid> {
    let is_row = |word: &str| !word.contains('/') && is_row_or_rows(word);
    let is_tile = |word: &&str| word.parse::<u64>().is_ok_and(u64::is_power_of_two) && !word.starts_with('0');
    let runs = words.chunk_by(|one, next| one.len() == next.len() && is_row(one) && is_row(next));
    let runs = runs.filter(|rows| {
        rows.len() == words.len() && rows.len() < 9 || rows.len() > 2 && rows.len() == rows[0].len()
    });
    let runs = runs.filter(|rows| !rows.iter().all(is_tile) && rows.concat().contains(char::is_numeric));
    runs.filter_map(|rows| from_rows(rows).ok()).collect()
}

/// The error for a 4x4 board as one hexadecimal number, since engines disagree on its order.
fn packed(word: &str) -> Option<ParseError> {
    let hex = word.strip_prefix("0x").or(word.strip_prefix("0X"))?.trim_end_matches(['u', 'U', 'l', 'L']);
    let digits = format!("{:016x}", u64::from_str_radix(&hex.replace('_', ""), 16).ok()?);
    let (forward, backward) = (bare(&digits).ok()?, bare(&digits.chars().rev().collect::<String>()).ok()?);
    Some(ParseError::ambiguous([
        (&forward, "if the first digit is the top left"),
        (&backward, "if the last one is"),
    ]))
}

fn bare(word: &str) -> Result<Grid, ParseError> {
    match (packed(word), word.len()) {
        (Some(error), _) => Err(error),
        (_, 16) if word.is_ascii() => from_rows(&[0, 4, 8, 12].map(|start| &word[start..start + 4])),
        (_, 9) if word.is_ascii() => from_rows(&[0, 3, 6].map(|start| &word[start..start + 3])),
        _ => Err(ParseError::new(format!(
            "the position {} is not rows joined by /, nor 16 or 9 digits",
            excerpt(word)
        ))),
    }
}

fn from_rows(rows: &[&str]) -> Result<Grid, ParseError> {
    let rank = |digit: &char| match digit.to_digit(36) {
        Some(rank) => Ok(rank as u8),
        None => Err((excerpt(&digit.to_string()), "not a digit or a letter")),
    };
    assemble(&rows.iter().map(|row| row.chars().collect()).collect::<Vec<_>>(), rank)
}
