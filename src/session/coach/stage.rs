//! The stages of a 4x4 game, each of which makes one 512, and how the large tiles lie in them.

use crate::board::Symmetry;
use crate::engine::eval::hazard::LARGE;
use crate::{Grid, Size, Tile};

/// No game gets through a stage with more large tiles.
pub const MOST_LARGE: u32 = 7;
/// The shape is that of at most this many of the largest tiles.
const SHAPED: usize = 4;

/// A board's stage: the sum of its large tiles, in 512s. Each bit of it is a tile, once they have merged.
pub fn of(grid: &Grid) -> u64 {
    large_tiles(grid).map(|rank| 1 << rank).sum()
}

/// The first stage whose large tiles add up to the target.
pub fn reaching(target: Tile) -> u64 {
    target.value().div_ceil(1 << LARGE)
}

/// Whether some large tiles have yet to merge.
pub fn has_twins(grid: &Grid) -> bool {
    large_tiles(grid).count() != of(grid).count_ones() as usize
}

/// Whether the small tiles are nearly enough for the next 512.
pub fn is_ending(grid: &Grid) -> bool {
    grid.tile_sum() - (of(grid) << LARGE) >= 448
}

fn large_tiles(grid: &Grid) -> impl Iterator<Item = u8> {
    grid.ranks().iter().filter_map(|rank| rank.checked_sub(LARGE))
}

/// The cells of the large tiles that are still on the board in a later stage, from the largest tile down.
pub fn lasting(grid: &Grid, later: u64) -> Vec<usize> {
    let merged_below = u64::BITS - (of(grid) ^ later).leading_zeros();
    let mut cells: Vec<usize> = (0..grid.ranks().len()).collect();
    cells.sort_unstable_by_key(|&cell| (std::cmp::Reverse(grid.ranks()[cell]), cell));
    cells.truncate((later >> merged_below).count_ones() as usize);
    cells
}

/// How many of these cells are not beside the one before.
pub fn gaps(cells: &[usize]) -> usize {
    let steps = |pair: &[usize]| (pair[0] / 4).abs_diff(pair[1] / 4) + (pair[0] % 4).abs_diff(pair[1] % 4);
    cells.windows(2).filter(|pair| steps(pair) > 1).count()
}

/// How the first of these cells lie. With under three there is time to build any shape, and so none is named.
pub fn shape(cells: &[usize]) -> Option<&'static str> {
    let cells = Some(&cells[..cells.len().min(SHAPED)]).filter(|cells| cells.len() >= 3)?;
    // Each drawing has the largest tile in the top left corner.
    let fills = |drawing: &[usize]| {
        Symmetry::ALL.iter().any(|way| {
            let source = |&cell: &usize| way.source(Size::CLASSIC, cell);
            source(&0) == cells[0] && drawing.iter().all(|cell| cells.contains(&source(cell)))
        })
    };
    Some(match cells.len() {
        _ if !fills(&[]) => "off the corner",
        SHAPED if fills(&[1, 2, 3]) => "four in a line",
        SHAPED if fills(&[1, 4, 5]) => "four in a square",
        SHAPED if fills(&[1, 2]) => "four in an L",
        SHAPED => "four astray",
        _ if fills(&[1, 2]) => "three in a line",
        _ if fills(&[1, 4]) || fills(&[1, 5]) => "three in a corner",
        _ => "three astray",
    })
}
