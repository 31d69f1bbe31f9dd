//! Where the tiles go in a move, for drawing it and for telling it.

use crate::{Direction, Grid, Tile};

/// A row and a column.
pub type Place = (usize, usize);

/// One tile's part in a move.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    /// The tile before the move.
    pub tile: Tile,
    /// Where it starts.
    pub from: Place,
    /// Where it stops, or merges.
    pub to: Place,
}

/// Where each tile goes in a move. Two that merge follow each other, with the same end.
pub fn paths(before: &Grid, direction: Direction) -> Vec<Path> {
    let Some(slide) = before.slide(direction) else { return Vec::new() };
    let mut paths = Vec::new();
    for line in lines(before, direction) {
        // Tiles keep their order, so each takes the next tile from before, or two if it has grown.
        let mut sources = tiles(before, &line).peekable();
        for (to, result) in tiles(&slide.after, &line) {
            let count = if sources.peek().is_some_and(|&(_, tile)| tile == result) { 1 } else { 2 };
            paths.extend(sources.by_ref().take(count).map(|(from, tile)| Path { tile, from, to }));
        }
    }
    paths
}

fn tiles(grid: &Grid, line: &[Place]) -> impl Iterator<Item = (Place, Tile)> {
    line.iter().filter_map(|&(row, column)| Some(((row, column), grid.tile(row, column)?)))
}

/// The rows or the columns, each from the wall that the tiles slide toward.
fn lines(grid: &Grid, direction: Direction) -> Vec<Vec<Place>> {
    let (rows, columns) = (0..grid.size().rows(), 0..grid.size().columns());
    let mut lines: Vec<Vec<Place>> = match direction {
        Direction::Left | Direction::Right => {
            rows.map(|row| columns.clone().map(|column| (row, column)).collect()).collect()
        }
        Direction::Up | Direction::Down => {
            columns.map(|column| rows.clone().map(|row| (row, column)).collect()).collect()
        }
    };
    if matches!(direction, Direction::Right | Direction::Down) {
        lines.iter_mut().for_each(|line| line.reverse());
    }
    lines
}
