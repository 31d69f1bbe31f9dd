//! The program's own notation, with one base-36 digit for each cell, and the links that carry it.

use super::error::{ParseError, assemble, only};
use super::lines::has_word;
use super::pattern::pattern;
use crate::board::{Grid, Size};
use crate::text::excerpt;

/// The rank of 32768. Players' tools write it, as `f`, for a wall: a large tile that never merges.
const WALL: u8 = 15;
/// Other sites have a `from=` too, mostly for dates, which are shorter than this.
const FEWEST_CELLS_IN_A_LINK: usize = 9;

/// The notation after a label: in a link of 2048verse or of our page, or in our JSON.
pub fn labelled(text: &str) -> Option<Result<Grid, ParseError>> {
    let verse = pattern!(r"(?i)(?:^|[^\w-])2048verse\.com/p/(\w*)").captures_iter(text).map(|link| {
        let cause = "a 2048verse link is read only with the 16 digits of a 4x4 board or the 9 of a 3x3";
        bare(&link[1]).unwrap_or_else(|| Err(ParseError::new(cause)))
    });
    let in_link = pattern!(r"(?i)[?&]from=((?:[0-9a-z/]|%2f)+)").captures_iter(text).filter_map(|link| {
        let grid = code(&link[1].to_ascii_lowercase().replace("%2f", "/"))?.ok()?;
        (grid.size().cells() >= FEWEST_CELLS_IN_A_LINK).then_some(Ok(grid))
    });
    let printed = pattern!(r#""position": ?"(\w+/[\w/]+)"#).captures_iter(text);
    only(verse.chain(in_link).chain(printed.filter_map(|found| code(&found[1]))))
}

/// The text as the notation: a square of digits, or one word on a line, perhaps between captions.
pub fn read(text: &str) -> Option<Result<Grid, ParseError>> {
    let text = pattern!(" */ *").replace_all(text, "/");
    let lines = text.lines().map(|line| line.trim().trim_matches(['"', '\'', '`']));
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    if let [word] = lines[..]
        && pattern!(r"^(\S*://|[\w.-]+\.[A-Za-z]{2,}([/?#]|$))").is_match(word)
    {
        let cause = "is a web address or a file's name, and not a position";
        return Some(Err(ParseError::new(format!("{} {cause}", excerpt(word)))));
    }
    let is_code_or_caption = |line: &&str| code(line).is_some() || has_word(line) && !line.starts_with('|');
    square(&text).or_else(|| {
        lines.iter().all(is_code_or_caption).then(|| only(lines.iter().filter_map(|line| code(line))))?
    })
}

/// One word as the notation; `None` if it does not look like a try at that.
pub fn code(word: &str) -> Option<Result<Grid, ParseError>> {
    if word.contains(|letter: char| letter.is_whitespace() || ",;|.:[{".contains(letter)) {
        return None;
    }
    if !word.contains('/') {
        return packed(word).or_else(|| bare(word));
    }
    let read = from_rows(word.trim_matches('/').split('/'));
    // `left/down` spells a board, but with no digit, and with tiles that no game on it makes.
    (has_digit(word) || read.as_ref().is_ok_and(can_be_made)).then_some(read)
}

fn has_digit(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
}

fn can_be_made(grid: &Grid) -> bool {
    grid.max_tile() <= Some(grid.size().largest_tile())
}

/// A 4x4 or 3x3 board with nothing between its rows.
fn bare(word: &str) -> Option<Result<Grid, ParseError>> {
    let side = [3, 4].into_iter().find(|side| side * side == word.len() && word.is_ascii())?;
    without_slashes(&Vec::from_iter((0..side).map(|row| &word[row * side..][..side])))
}

/// A square board with spaces or line ends between its rows, unless those look like tiles: `128 256 512`.
fn square(text: &str) -> Option<Result<Grid, ParseError>> {
    let rows: Vec<&str> = text.split_whitespace().collect();
    let is_tile = |row: &&&str| !row.starts_with('0') && row.parse().is_ok_and(u64::is_power_of_two);
    let is_square = rows.len() > 2 && rows.iter().all(|row| row.len() == rows.len());
    (is_square && 2 * rows.iter().filter(is_tile).count() < rows.len()).then(|| without_slashes(&rows))?
}

/// With no slashes, any word could pass for the notation. So it needs a digit, and tiles that its board can make.
fn without_slashes(rows: &[&str]) -> Option<Result<Grid, ParseError>> {
    let grid = from_rows(rows.iter().copied()).ok().filter(can_be_made)?;
    rows.iter().any(|row| has_digit(row)).then(|| without_walls(grid))
}

/// A 4x4 board as one hexadecimal number is an error, since engines disagree on its order.
fn packed(word: &str) -> Option<Result<Grid, ParseError>> {
    let hex = word.strip_prefix("0x")?.trim_end_matches(['u', 'U', 'l', 'L']);
    let digits = format!("{:016x}", u64::from_str_radix(hex, 16).ok()?);
    let (forward, backward) = (bare(&digits)?, bare(&digits.chars().rev().collect::<String>())?);
    Some(forward.and_then(|forward| {
        Err(ParseError::ambiguous([
            (&forward, "if the first digit is the top left"),
            (&backward?, "if the last one is"),
        ]))
    }))
}

/// Refuses a code with walls, which would merge here, and says what to type in its place.
fn without_walls(grid: Grid) -> Result<Grid, ParseError> {
    let walls = grid.ranks().iter().filter(|&&rank| rank == WALL).count() as u8;
    if walls < 2 || grid.size() != Size::CLASSIC {
        return Ok(grid);
    }
    let largest = grid.ranks().iter().copied().filter(|&rank| rank != WALL).max().unwrap_or(0);
    // Each stands in for one wall. The smallest is too large for the other tiles to reach soon.
    let mut unlike = (0..=WALL.max(largest + walls + 2)).rev();
    let ranks = grid.ranks().iter().filter_map(|&rank| if rank == WALL { unlike.next() } else { Some(rank) });
    let unlike = Grid::from_ranks(grid.size(), &Vec::from_iter(ranks))?;
    // The same tools pad a smaller board out to 4x4 with walls.
    let open = grid.to_string().replace('f', "");
    let padded = from_rows(open.split('/').filter(|row| !row.is_empty())).ok();
    let padded = padded.map(|smaller| format!("{smaller} for the smaller board inside them, "));
    Err(ParseError::new(format!(
        "a repeated f in a players' code is a wall, and this game has none; give {}{unlike} for large tiles \
         that cannot merge, or {grid} for real 32768s",
        padded.unwrap_or_default()
    )))
}

pub fn from_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Grid, ParseError> {
    let rank = |digit: &char| match digit.to_digit(36) {
        Some(rank) => Ok(rank as u8),
        None => Err((excerpt(&digit.to_string()), "not a digit or a letter")),
    };
    assemble(&rows.map(|row| row.chars().collect()).collect::<Vec<_>>(), rank)
}
