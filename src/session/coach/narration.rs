//! The game in sentences, for a screen reader, to which a drawn board is a string of bars and dashes.

use super::cell::Cell;
use super::paths::{Path, Place, paths};
use crate::text::grouped;
use crate::{Grid, Turn};

/// No move on 4x4 has more merges, or more tiles that only move. Longer lists are counted instead.
const LONGEST_LIST: usize = 12;

fn cell((row, column): Place) -> Cell {
    Cell { row: row as u8, column: column as u8 }
}

/// What merged, what moved and what appeared.
pub fn turn(before: &Grid, turn: Turn) -> String {
    let (mut merges, mut moves) = (Vec::new(), Vec::new());
    for arrivals in paths(before, turn.direction).chunk_by(|one, next| one.to == next.to) {
        match *arrivals {
            [Path { tile, to, .. }, _] => {
                merges.push(format!("{tile} and {tile} merged into {} at {}.", 2 * tile.value(), cell(to)));
            }
            [Path { tile, from, to }] if from != to => {
                moves.push(format!("{tile} moved from {} to {}.", cell(from), cell(to)));
            }
            _ => {}
        }
    }
    let mut sentences = vec![format!("Moved {}.", turn.direction)];
    for (list, noun, verb) in [(merges, "pair", "merged"), (moves, "tile", "moved")] {
        match list.len() {
            ..=LONGEST_LIST => sentences.extend(list),
            many => sentences.push(format!("{} {noun}s {verb}.", grouped(many as u64))),
        }
    }
    let spawn = turn.spawn;
    sentences.push(format!(
        "A new {} appeared at {}.",
        spawn.tile,
        cell((spawn.row.into(), spawn.column.into()))
    ));
    sentences.join(" ")
}

/// One line for each row.
pub fn board(grid: &Grid) -> String {
    let row = |row| {
        let name =
            |column| grid.tile(row, column).map_or_else(|| "empty".to_owned(), |tile| tile.to_string());
        format!("Row {}: {}", row + 1, (0..grid.size().columns()).map(name).collect::<Vec<_>>().join(", "))
    };
    (0..grid.size().rows()).map(row).collect::<Vec<_>>().join("\n")
}
