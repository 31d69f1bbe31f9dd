//! The rules again, written another way, so that the tests do not share the engine's faults.

use crate::{Direction, Grid};

/// Drops the gaps, then pairs equal tiles from the front.
pub fn slide_line(line: &[u8]) -> (Vec<u8>, u64) {
    let tiles: Vec<u8> = line.iter().copied().filter(|&rank| rank != 0).collect();
    let (mut slid, mut gain) = (Vec::new(), 0);
    for run in tiles.chunk_by(|a, b| a == b) {
        // The largest tiles there are, 2^35, stay apart.
        for pair in run.chunks(if run[0] == 35 { 1 } else { 2 }) {
            slid.push(pair[0] + pair.len() as u8 - 1);
            gain += if pair.len() == 2 { 2_u64.pow(u32::from(pair[0]) + 1) } else { 0 };
        }
    }
    slid.resize(line.len(), 0);
    (slid, gain)
}

/// Turns the board clockwise until the move is to the left, slides the rows, and turns it the rest of
/// the way round.
pub fn slide(grid: &Grid, direction: Direction) -> Option<(Grid, u64)> {
    let turn = |rows: Vec<Vec<u8>>, _| {
        (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect()
    };
    let turns = match direction {
        Direction::Left => 0,
        Direction::Down => 1,
        Direction::Right => 2,
        Direction::Up => 3,
    };
    let rows = grid.ranks().chunks(grid.size().columns()).map(<[u8]>::to_vec).collect();
    let (slid, gains): (Vec<_>, Vec<_>) =
        (0..turns).fold(rows, turn).iter().map(|row| slide_line(row)).unzip();
    let after = Grid::from_ranks(grid.size(), &(turns..4).fold(slid, turn).concat()).unwrap();
    (after != *grid).then(|| (after, gains.iter().sum()))
}

/// Every board with one more tile, and its chance.
pub fn spawns(grid: &Grid) -> Vec<(Grid, f64)> {
    let empty: Vec<usize> = (0..grid.ranks().len()).filter(|&cell| grid.ranks()[cell] == 0).collect();
    let spawn = |cell: usize, rank: u8, chance: f64| {
        let mut ranks = grid.ranks().to_vec();
        ranks[cell] = rank;
        (Grid::from_ranks(grid.size(), &ranks).unwrap(), chance / empty.len() as f64)
    };
    empty.iter().flat_map(|&cell| [spawn(cell, 1, 0.9), spawn(cell, 2, 0.1)]).collect()
}
