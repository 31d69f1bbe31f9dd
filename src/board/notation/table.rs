//! Finds the rows among the lines: those that hold the same number of cells.
//!
//! A line is left out only if it cannot be a row with a slip in it. One that can is kept, so that
//! the slip becomes an error and not a smaller board.

use std::collections::{BTreeMap, BTreeSet};

use super::line::Line;
use super::token::{Kind, Token};
use crate::rules::MAX_RANK;

pub type Rows<'a> = Vec<Vec<Token<'a>>>;

pub struct Table<'a> {
    pub rows: Rows<'a>,
    /// The first row has a rule below it, as a header has, and no other row does.
    pub has_header: bool,
    /// It is written as a spreadsheet exports one, with no frame to say where it ends.
    pub is_sheet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Holds as many cells as most lines do.
    Row,
    /// Most likely a row, but not a sound one.
    Faulty,
    Prose,
    /// Blank, ruled, or off to the side.
    Gap,
}

/// The tables in the lines: one, unless the text holds several boards.
pub fn tables<'a>(lines: &[Line<'a>]) -> Vec<Table<'a>> {
    let Some(width) = commonest_width(lines) else { return column(lines).into_iter().collect() };
    let roles = roles(lines, width);
    let is_row = |at: &usize| matches!(roles[*at], Role::Row | Role::Faulty);
    // Prose divides the rows into blocks. Those with nothing in them are a spreadsheet's padding.
    let all: Vec<usize> = (0..lines.len()).collect();
    let blocks = all.split(|&at| roles[at] == Role::Prose);
    let mut blocks: Vec<Vec<usize>> =
        blocks.map(|block| block.iter().copied().filter(is_row).collect()).collect();
    let has_content = |block: &Vec<usize>| block.iter().any(|&at| !lines[at].is_blank());
    let any_content = blocks.iter().any(has_content);
    blocks.retain(|block| if any_content { has_content(block) } else { !block.is_empty() });
    // Column numbers, above lines that give the columns' types.
    if blocks.len() > 1 && matches!(blocks[0][..], [at] if is_numbering(lines[at].cells())) {
        let header = blocks.remove(0);
        blocks[0].splice(..0, header);
    } else if let [first, .., last] = &blocks[..]
        && blocks.iter().any(|block| block.len() < 2)
    {
        blocks = vec![(first[0]..=last[last.len() - 1]).filter(|&at| roles[at] != Role::Gap).collect()];
    }
    if let [block] = &blocks[..] {
        let squares: Vec<_> = block.chunk_by(|one, next| one + 1 == *next).map(<[_]>::to_vec).collect();
        if width > 2 && squares.iter().all(|square| square.len() == width) {
            blocks = squares;
        }
    }
    let table = |block: Vec<usize>| {
        let cells =
            |&at: &usize| if roles[at] == Role::Row { lines[at].cells() } else { &lines[at].items }.to_vec();
        let is_ruled = |pair: &[usize]| lines[pair[0]..pair[1]].iter().any(|line| line.is_rule);
        let mut ruled = block.windows(2).map(is_ruled);
        Table {
            rows: block.iter().map(cells).collect(),
            has_header: ruled.next() == Some(true) && block.len() > 2 && !ruled.any(|ruled| ruled),
            is_sheet: block.iter().all(|&at| matches!(lines[at].separator, "," | ";" | "\t")),
        }
    };
    blocks.into_iter().map(table).collect()
}

/// The length of row that accounts for the most cells.
fn commonest_width(lines: &[Line]) -> Option<usize> {
    let mut cells = BTreeMap::new();
    for line in lines.iter().filter(|line| !line.is_rule && line.run.len() > 1) {
        let is_border = line.cells().iter().all(|cell| cell.number().is_none());
        *cells.entry(line.run.len()).or_insert(0) += if is_border { 1 } else { line.run.len() };
    }
    cells.into_iter().max_by_key(|&(_, cells)| cells).map(|(width, _)| width)
}

/// One cell a line, for a square board.
fn column<'a>(lines: &[Line<'a>]) -> Option<Table<'a>> {
    let cells: Vec<Token> =
        lines.iter().filter(|line| !line.has_words()).flat_map(Line::cells).copied().collect();
    let is_square =
        matches!(cells.len(), 9 | 16 | 25) && cells.iter().any(|cell| cell.text.len() != cells[0].text.len());
    is_square.then(|| Table { rows: vec![cells], has_header: false, is_sheet: false })
}

/// Whether it would pass for a cell, as a tile or as an exponent.
fn is_plausible(token: &Token) -> bool {
    token.kind == Kind::Empty
        || token.number().is_some_and(|number| number.is_power_of_two() || number <= MAX_RANK.into())
}

/// Whether the cells count the columns, from 0 or 1.
pub fn is_numbering(cells: &[Token]) -> bool {
    let numbers: Option<Vec<u64>> =
        cells.iter().filter(|cell| !cell.is_blank() && !cell.is_word()).map(Token::number).collect();
    numbers.is_some_and(|numbers| matches!(numbers[..], [first @ (0 | 1), _, ..] if (first..).zip(&numbers).all(|(count, number)| count == *number)))
}

fn roles(lines: &[Line], width: usize) -> Vec<Role> {
    // A line with words in it is a row only if it is punctuated like those without.
    let wordless = lines
        .iter()
        .filter(|line| line.run.len() == width && !line.has_words() && !is_numbering(line.cells()));
    let separators: BTreeSet<&str> = wordless.map(|line| line.separator).collect();
    let is_unlike =
        |line: &Line| line.has_lead_in() && !separators.is_empty() && !separators.contains(line.separator);
    let is_row = |line: &Line| {
        let plausible = line.cells().iter().filter(|cell| is_plausible(cell) || cell.is_blank()).count();
        !line.is_rule
            && !is_unlike(line)
            && line.run.len() == width
            && (!line.has_words() || 2 * plausible >= width)
    };
    let rows: Vec<&Line> = lines.iter().filter(|line| is_row(line)).collect();
    let bare = rows.iter().filter(|row| !row.has_lead_in()).count();
    let are_labelled =
        rows.iter().filter(|row| !row.has_lead_in() && !row.is_blank() && !is_numbering(row.cells())).count()
            == 0;
    let side = rows.iter().map(|row| row.indent).max().unwrap_or(0) + 2 * width;
    let mut seen = 0;
    let role = |line: &Line| {
        let filled: Vec<&Token> = line.items.iter().filter(|item| !item.is_blank()).collect();
        let numbers: Vec<u64> = filled.iter().filter_map(|item| item.number()).collect();
        let plausible = filled.iter().filter(|item| is_plausible(item)).count();
        let is_out_of_line = line.has_lead_in() && !are_labelled;
        let height = rows.len() - usize::from(is_row(line));
        let is_size = (is_out_of_line || line.run.len() != width) && numbers == [height as u64, width as u64];
        let has_label = line.items[..line.run.start].last().is_some_and(|word| word.kind == Kind::Label);
        // Words that lead in to cells make a line prose, unless it may be a row with a slip at its start.
        let is_caption = is_out_of_line && (has_label || height == width && line.items.len() != width);
        let is_first = seen == 0;
        seen += usize::from(is_row(line));
        match filled[..] {
            _ if line.is_rule || line.items.is_empty() || line.has_words() && line.indent >= side => {
                Role::Gap
            }
            _ if is_size || is_out_of_line && is_unlike(line) => Role::Prose,
            _ if is_row(line) && is_out_of_line => match numbers.len() {
                ..2 => Role::Prose,
                _ if is_first && bare != width && has_label => Role::Row,
                _ => Role::Faulty,
            },
            // Two boards side by side.
            _ if is_row(line) && width > 2 && line.runs().filter(|run| run.len() == width).count() > 1 => {
                Role::Faulty
            }
            _ if is_row(line) => Role::Row,
            [] => Role::Faulty,
            _ if numbers.is_empty() && line.run.len() > width => Role::Gap,
            // A title or a score.
            [only] if line.items.len() == 1 && (rows.len() == width || is_first && only.text == "2048") => {
                Role::Prose
            }
            _ if is_caption => Role::Prose,
            _ if 2 * plausible > filled.len() => Role::Faulty,
            // The row that a square lacks.
            _ if line.fields == width && height + 1 == width && plausible > 0 => Role::Faulty,
            _ if line.items.len() == width
                && plausible > 0
                && filled.iter().all(|item| item.is_cell() || item.text.len() < 2) =>
            {
                Role::Faulty
            }
            _ => Role::Prose,
        }
    };
    lines.iter().map(role).collect()
}
