//! The cells of a grid of numbers, and the board that rows of them make.

use super::error::{CellFault, ParseError, assemble};
use super::pattern::pattern;
use crate::board::rules::MAX_RANK;
use crate::board::{Grid, Tile};
use crate::text::excerpt;

/// What the numbers in a grid stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// 2048 is the tile 2048.
    Values,
    /// 11 is.
    Exponents,
}

const EMPTY_MARKS: [&str; 9] = [".", "-", "_", "·", "null", "none", "nan", "na", "empty"];

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// An empty cell is 0, however it is written. `None` is for text that is no cell.
    pub number: Option<u64>,
}

pub type Rows<'a> = Vec<Vec<Cell<'a>>>;

impl<'a> Cell<'a> {
    /// The cell in a field, without its quotes, its Markdown emphasis or its padding.
    pub fn new(field: &'a str) -> Self {
        let field = field.trim().trim_matches(['"', '\'']).trim();
        let text = match field.trim_matches(['_', '*', '`', ' ']) {
            "" if field.starts_with('_') => "_",
            "" => field,
            inside => inside,
        };
        let is_empty = text.is_empty() || EMPTY_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text));
        Self { text, number: if is_empty { Some(0) } else { number(text) } }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_wall(&self) -> bool {
        self.text.eq_ignore_ascii_case("x")
    }

    fn rank(&self, numbers: Numbers) -> Result<u8, CellFault> {
        let fault = match (self.number, numbers) {
            (Some(0), _) => return Ok(0),
            (Some(value), Numbers::Values) => match Tile::checked(value) {
                Ok(tile) => return Ok(tile.rank()),
                Err(fault) => fault,
            },
            (Some(exponent), _) if exponent <= MAX_RANK.into() => return Ok(exponent as u8),
            (Some(_), _) => "over 35, the largest exponent",
            (None, _) if self.is_wall() => {
                "a wall or an empty cell; write 0 for an empty cell, and for each wall another large tile, \
                 such as 32768, 16384 and 8192"
            }
            (None, _) => "not a number",
        };
        let exact = self.number.filter(|&number| number < 1 << f64::MANTISSA_DIGITS);
        Err((exact.map_or_else(|| excerpt(self.text), |number| number.to_string()), fault))
    }
}

/// The value of `1024`, `1,024`, `1024.0`, `1.024e+03` or `1K`.
fn number(text: &str) -> Option<u64> {
    if !text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    if let Ok(whole) = text.parse() {
        return Some(whole);
    }
    if let Some(parts) = pattern!(r"^([1-9]\d{0,2}(?:[,.' ]\d{3})+|\d+)(?:[.,]0*)?$").captures(text) {
        return Some(parts[1].replace([',', '.', '\'', ' '], "").parse().unwrap_or(u64::MAX));
    }
    if let Some(parts) = pattern!(r"^([1-9]\d{0,2})([kKMG])$").captures(text) {
        let (count, power) = (parts[1].parse::<u64>().ok()?, "KMG".find(&parts[2]).unwrap_or(0) as u32 + 1);
        // Players call 65536 `65k`, and the screen calls it `64K`.
        let spoken = (count * 1000u64.pow(power)).next_power_of_two();
        return Some(if spoken / 1000u64.pow(power) == count { spoken } else { count * 1024u64.pow(power) });
    }
    text.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as u64)
}

/// Whether so many cells in one row are a square board. Four are more likely one row of a board.
pub fn is_flat_square(cells: usize) -> bool {
    cells >= 9 && cells.isqrt().pow(2) == cells
}

pub fn grid(mut rows: Rows, numbers: Numbers) -> Result<Grid, ParseError> {
    if let [flat] = &rows[..]
        && is_flat_square(flat.len())
    {
        rows = flat.chunks(flat.len().isqrt()).map(<[_]>::to_vec).collect();
    }
    let read = |numbers| assemble(&rows, |cell| cell.rank(numbers));
    let grid = read(numbers).map_err(|error| match read(Numbers::Exponents) {
        Ok(grid) => ParseError::new(format!("{error}; if the numbers are exponents, give {grid}")),
        Err(_) => error,
    })?;
    let (height, width) = (grid.size().rows(), grid.size().columns());
    let divides = |start| {
        rows.iter().flat_map(|row| row[start..].iter().step_by(2)).all(|c| ["", "-"].contains(&c.text))
    };
    if width > height.max(4) && (divides(0) || divides(1)) {
        return Err(ParseError::new(
            "every second column may only divide the cells; write 0 in every empty cell",
        ));
    }
    check_empty_cells_agree(&rows).map(|()| grid)
}

/// Among zeros, a dash or a blank may be a bullet, a rule, a margin or a tile that was left out.
fn check_empty_cells_agree(rows: &Rows) -> Result<(), ParseError> {
    let mut marks = rows.iter().flatten().filter(|cell| cell.number == Some(0)).map(|cell| match cell.text {
        "" => "blanks".to_owned(),
        zero if zero.starts_with('0') => "0".to_owned(),
        mark => excerpt(&mark.to_lowercase()),
    });
    let Some(first) = marks.next() else { return Ok(()) };
    let Some(other) = marks.find(|mark| *mark != first) else { return Ok(()) };
    Err(ParseError::new(format!(
        "the position has both {first} and {other}, which may not both be empty cells; write 0 in every \
         empty cell, and nothing around the board"
    )))
}
