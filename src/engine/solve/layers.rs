//! The two passes over the layers.

use rayon::prelude::*;

use super::SolveError;
use super::frame::{Frame, LayerKey};
use crate::board::Packed;
use crate::{Fours, Size, Stop, Tile};

/// Listing the layers takes about this share of the time.
const FORWARD_SHARE: f32 = 0.5;
/// Fewer positions than this are not worth a task of their own.
const LEAST_PER_TASK: usize = 1024;

/// What best play achieves from the start of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    /// The positions that a game can reach, counting mirror images once.
    pub states: u64,
    /// The best mean score.
    pub mean_score: f64,
    /// The best chance of the goal, if one was given. It takes other moves than the best score does.
    pub win_probability: Option<f64>,
}

/// How the caller follows the work.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Ends it early.
    pub stop: &'a Stop,
    /// Hears about how much is done, from 0 to 1.
    pub progress: &'a dyn Fn(f32),
}

impl Watch<'_> {
    pub(crate) fn report(self, done: f32) -> Result<(), SolveError> {
        (self.progress)(done);
        if self.stop.is_requested() { Err(SolveError::Stopped) } else { Ok(()) }
    }
}

/// Solves a board on all threads of the rayon pool.
pub fn solve(size: Size, fours: Fours, goal: Option<Tile>, watch: Watch) -> Result<Solution, SolveError> {
    solve_and_visit(Frame::new(size, fours)?, &Vec::from_iter(fours.possible_tiles()), goal, watch, |_, _| ())
}

/// The points still to come, and the chance of the goal.
pub(super) type Value = [f64; 2];

/// The boards whose tile sum is twice the layer's number, in the order of their keys.
#[derive(Default)]
struct Layer {
    /// With the player to move.
    positions: Vec<LayerKey>,
    /// After a slide, before the new tile.
    afters: Vec<LayerKey>,
}

/// The positions of one layer, with their values.
#[derive(Default)]
struct Valued {
    keys: Vec<LayerKey>,
    values: Vec<Value>,
}

impl Valued {
    /// The forward pass listed every key that the backward pass asks for.
    #[inline]
    fn get(&self, key: LayerKey) -> Value {
        self.values[self.keys.partition_point(|&other| other < key)]
    }
}

/// `visit` is given the boards after a slide and their values, layer by layer from the last to 0. Only the
/// new `tiles` are followed, each with its rank and its chance.
pub(super) fn solve_and_visit(
    frame: Frame,
    tiles: &[(u8, f64)],
    goal: Option<Tile>,
    watch: Watch,
    mut visit: impl FnMut(Vec<LayerKey>, Vec<Value>),
) -> Result<Solution, SolveError> {
    let layers = list_layers(frame, tiles, watch)?;
    let states: usize = layers.iter().map(|layer| layer.positions.len()).sum();
    let (mut valued, mut start) = (0, [0.0; 2]);
    // The next layer, and the one after it.
    let mut ahead: [Valued; 2] = Default::default();
    for (number, Layer { positions, afters }) in layers.into_iter().enumerate().rev() {
        let boards = |key| frame.board(key, 2 * number as u32);
        let afters = value_each(afters, |key| after_new_tile(frame, tiles, boards(key), goal, &ahead));
        let positions = value_each(positions, |key| best_move(frame, boards(key), &afters));
        for (board, chance) in starts(frame, tiles).filter(|&(board, _)| layer_of(board) == number) {
            start = add(start, chance, positions.get(frame.key(board)));
        }
        valued += positions.keys.len();
        visit(afters.keys, afters.values);
        ahead.swap(0, 1);
        ahead[0] = positions;
        watch.report(FORWARD_SHARE + (1.0 - FORWARD_SHARE) * valued as f32 / states as f32)?;
    }
    Ok(Solution { states: states as u64, mean_score: start[0], win_probability: goal.map(|_| start[1]) })
}

fn list_layers(frame: Frame, tiles: &[(u8, f64)], watch: Watch) -> Result<Vec<Layer>, SolveError> {
    // One tile of each value, from 4 up, is the most that a board can hold.
    let count = frame.size.largest_tile().value() as usize;
    let mut layers: Vec<Layer> = Vec::with_capacity(count);
    for number in 0..count {
        let first = starts(frame, tiles).filter(|&(board, _)| layer_of(board) == number);
        let mut positions: Vec<LayerKey> = first.map(|(board, _)| frame.key(board)).collect();
        for &(rank, _) in tiles {
            let Some(earlier) = number.checked_sub(rank.into()) else { continue };
            let spawns = |&key| frame.spawns(frame.board(key, 2 * earlier as u32), rank);
            let boards = layers[earlier].afters.par_iter().with_min_len(LEAST_PER_TASK).flat_map_iter(spawns);
            positions.par_extend(boards.map(|board| frame.key(board)));
        }
        let positions = distinct(positions);
        let moves = |&key| frame.moves(frame.board(key, 2 * number as u32));
        let afters = positions.par_iter().with_min_len(LEAST_PER_TASK).flat_map_iter(moves);
        let afters = distinct(afters.map(|(after, _)| frame.key(after)).collect());
        layers.push(Layer { positions, afters });
        watch.report(FORWARD_SHARE * number as f32 / count as f32)?;
    }
    Ok(layers)
}

fn distinct(mut keys: Vec<LayerKey>) -> Vec<LayerKey> {
    keys.par_sort_unstable();
    keys.dedup();
    keys.shrink_to_fit();
    keys
}

/// Every way for a game to start with these new tiles, with its chance.
pub(super) fn starts(frame: Frame, tiles: &[(u8, f64)]) -> impl Iterator<Item = (Packed, f64)> {
    let cells = frame.size.cells() as f64;
    let with_new_tile = move |board: Packed, chance: f64| {
        let of_rank =
            move |(rank, share): (u8, f64)| frame.spawns(board, rank).map(move |new| (new, chance * share));
        tiles.iter().copied().flat_map(of_rank)
    };
    with_new_tile(Packed(0), 1.0 / cells)
        .flat_map(move |(one, chance)| with_new_tile(one, chance / (cells - 1.0)))
}

/// Half the tile sum.
pub fn layer_of(board: Packed) -> usize {
    board.tile_sum() as usize / 2
}

fn value_each(keys: Vec<LayerKey>, value: impl Fn(LayerKey) -> Value + Sync) -> Valued {
    Valued { values: keys.par_iter().with_min_len(LEAST_PER_TASK).map(|&key| value(key)).collect(), keys }
}

#[inline]
fn after_new_tile(
    frame: Frame,
    tiles: &[(u8, f64)],
    after: Packed,
    goal: Option<Tile>,
    ahead: &[Valued; 2],
) -> Value {
    let (mut sum, empty) = ([0.0; 2], frame.spawns(after, 1).count() as f64);
    for &(rank, chance) in tiles {
        let layer = &ahead[usize::from(rank) - 1];
        for board in frame.spawns(after, rank) {
            sum = add(sum, chance / empty, layer.get(frame.key(board)));
        }
    }
    let has_won = goal.is_some_and(|goal| after.ranks().iter().any(|&rank| rank >= goal.rank()));
    [sum[0], if has_won { 1.0 } else { sum[1] }]
}

#[inline]
fn best_move(frame: Frame, board: Packed, afters: &Valued) -> Value {
    frame.moves(board).fold([0.0; 2], |[score, win], (after, gain)| {
        let value = afters.get(frame.key(after));
        [score.max(f64::from(gain) + value[0]), win.max(value[1])]
    })
}

#[inline]
fn add(sum: Value, chance: f64, value: Value) -> Value {
    [sum[0] + chance * value[0], sum[1] + chance * value[1]]
}
