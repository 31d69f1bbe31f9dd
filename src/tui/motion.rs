//! The animation of one move. The game has moved on already: this only says where to draw the tiles.

use std::time::{Duration, Instant};

use slide2048::{Direction, Grid, Tile, Turn};

const SLIDE: Duration = Duration::from_millis(85);
const POP: Duration = Duration::from_millis(60);

/// A row and a column.
pub type Place = (usize, usize);

#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub tile: Tile,
    pub from: Place,
    pub to: Place,
}

#[derive(Debug)]
pub struct Motion {
    pub paths: Vec<Path>,
    pub merged: Vec<Place>,
    pub spawned: Place,
    started: Instant,
}

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    /// How far the tiles have come, from 0 to 1.
    Sliding(f32),
    /// Merged tiles swell, and the new one appears.
    Popping,
}

impl Motion {
    pub fn new(before: &Grid, turn: Turn, started: Instant) -> Self {
        let paths = paths(before, turn.direction);
        let merged =
            paths.windows(2).filter(|pair| pair[0].to == pair[1].to).map(|pair| pair[0].to).collect();
        Self { paths, merged, spawned: (turn.spawn.row.into(), turn.spawn.column.into()), started }
    }

    /// `None` once it is over.
    pub fn phase(&self, now: Instant) -> Option<Phase> {
        let time = now.saturating_duration_since(self.started);
        if time < SLIDE {
            // The first frame has moved already, so that the key is seen to work at once.
            let left = 0.9 * (1.0 - time.div_duration_f32(SLIDE));
            Some(Phase::Sliding(1.0 - left * left))
        } else {
            (time < SLIDE + POP).then_some(Phase::Popping)
        }
    }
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
