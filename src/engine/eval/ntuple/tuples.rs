//! Which cells a network looks at together.

use std::{fmt, str::FromStr};

use crate::board::Symmetry;
use crate::text::excerpt;
use crate::{ParseError, Size};

/// Each tuple is read in the board's eight mirror images, which share its weights. A board that is
/// not square has only four, and reads each twice.
pub const IMAGES: usize = 8;
/// The most rows and columns of a board that a network can be made for.
pub const MAX_SIDE: usize = 8;
pub const MAX_TUPLES: usize = 32;
const MAX_TUPLE_CELLS: usize = 7;
const MAX_WEIGHTS: usize = 1 << 29;

/// Groups of cells, numbered row by row from 0.
///
/// Written as `012345 456789` with a base-36 digit for each cell, or as `0-1-8-9 40-41-48-49`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuples(Vec<Vec<u8>>);

impl Tuples {
    /// On 4x4, the four 6-tuples of Yeh and others. Elsewhere, the blocks of 2x3 cells (2x2 on a large
    /// board, to save memory). With them come the runs of up to four cells and the squares, which meet
    /// each arrangement far more often, and so give the large tuples a good first guess.
    pub fn usual(size: Size) -> Self {
        if size == Size::CLASSIC {
            let large = [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 2, 4, 5, 6], [4, 5, 6, 8, 9, 10]];
            let small = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6]];
            return Self(large.map(Vec::from).into_iter().chain(small.map(Vec::from)).collect());
        }
        let (rows, columns) = (size.rows(), size.columns());
        let long = if size.cells() <= 25 { 3 } else { 2 };
        let mut tuples: Vec<Vec<u8>> = Vec::new();
        let blocks = [(2, long.min(columns)), (long.min(rows), 2)];
        for (height, width) in blocks.into_iter().chain([(1, columns.min(4)), (rows.min(4), 1), (2, 2)]) {
            for (top, left) in
                (0..=rows - height).flat_map(|top| (0..=columns - width).map(move |left| (top, left)))
            {
                let cell = |at: usize| ((top + at / width) * columns + left + at % width) as u8;
                let tuple: Vec<u8> = (0..height * width).map(cell).collect();
                let mirrors = |known: &Vec<u8>| {
                    let is_same = |image: &Vec<u8>| tuple.iter().all(|cell| image.contains(cell));
                    known.len() == tuple.len() && images(known, size).iter().any(is_same)
                };
                if tuples.len() < MAX_TUPLES && !tuples.iter().any(mirrors) {
                    tuples.push(tuple);
                }
            }
        }
        Self(tuples)
    }

    /// Says what keeps these tuples off this board.
    pub fn check(&self, size: Size) -> Result<(), String> {
        if size.rows().max(size.columns()) > MAX_SIDE {
            return Err(format!(
                "an n-tuple network needs a board of at most {MAX_SIDE}x{MAX_SIDE}, not {size}"
            ));
        }
        match self.iter().flatten().find(|&&cell| usize::from(cell) >= size.cells()) {
            Some(cell) => {
                Err(format!("a tuple has cell {cell}, but the cells of {size} are 0 to {}", size.cells() - 1))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.0.iter().map(Vec::as_slice)
    }
}

/// The number of weights of one tuple: one for each way to fill its cells with 16 symbols.
pub fn table_length(tuple: &[u8]) -> usize {
    1 << (4 * tuple.len())
}

/// A tuple's cells in each mirror image of the board.
pub fn images(tuple: &[u8], size: Size) -> [Vec<u8>; IMAGES] {
    let ways = Symmetry::of(size);
    std::array::from_fn(|image| {
        tuple.iter().map(|&cell| ways[image % ways.len()].source(size, cell.into()) as u8).collect()
    })
}

impl FromStr for Tuples {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let tuples = words.take(MAX_TUPLES + 1).map(parse_tuple).collect::<Result<Vec<_>, _>>()?;
        if !(1..=MAX_TUPLES).contains(&tuples.len()) {
            return Err(ParseError::new(format!("a network has 1 to {MAX_TUPLES} tuples")));
        }
        if tuples.iter().map(|tuple| table_length(tuple) as u64).sum::<u64>() > MAX_WEIGHTS as u64 {
            return Err(ParseError::new("these tuples need over 2^29 weights; use fewer or shorter ones"));
        }
        Ok(Self(tuples))
    }
}

fn parse_tuple(word: &str) -> Result<Vec<u8>, ParseError> {
    let refuse = |cause: &str| ParseError::new(format!("the tuple {} {cause}", excerpt(word)));
    let cells: Option<Vec<u8>> = if word.contains('-') {
        word.split('-').map(|number| number.parse::<u8>().ok()).collect()
    } else {
        word.chars().map(|digit| Some(digit.to_digit(36)? as u8)).collect()
    };
    let cells = cells.ok_or_else(|| refuse("is not cells written like 45689a or 4-5-6-8-9-10"))?;
    if !(2..=MAX_TUPLE_CELLS).contains(&cells.len()) {
        return Err(refuse(&format!("must have 2 to {MAX_TUPLE_CELLS} cells")));
    }
    if (1..cells.len()).any(|at| cells[..at].contains(&cells[at])) {
        return Err(refuse("has a cell twice"));
    }
    Ok(cells)
}

impl fmt::Display for Tuples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |tuple: &[u8]| {
            let digits: Option<String> =
                tuple.iter().map(|&cell| char::from_digit(cell.into(), 36)).collect();
            digits.unwrap_or_else(|| tuple.iter().map(u8::to_string).collect::<Vec<_>>().join("-"))
        };
        f.write_str(&self.iter().map(written).collect::<Vec<_>>().join(" "))
    }
}
