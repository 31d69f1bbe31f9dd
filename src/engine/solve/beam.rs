//! Nearly exact play on a small board, from a small share of its positions.
//!
//! These are the solver's two passes, but each layer keeps only its most promising afterstates: those that many
//! lines of play lead to, and whose tiles are in order. A move to any other counts as the end of the game, so every
//! value is one that play can really reach.

use std::ops::Range;

use super::frame::{Frame, LayerKey};
use super::layers::{layer_of, starts};
use crate::board::Packed;

/// Good play keeps its large tiles in order.
const ORDERLY: Taste = Taste { growth: 1.6, per_halving: 3.5 };
/// A detour may have to live with a large tile out of place for a hundred moves.
const TOLERANT: Taste = Taste { growth: 1.15, per_halving: 1.0 };
/// A new largest tile clears the board, and within so many layers play is back in order.
const SPARE_LAYERS: usize = 40;
/// The layers in which a detour can be wider. Further on, what it misses costs every move about the same.
const NEAR_LAYERS: usize = 64;
/// Past the tile that good play seldom makes, an opening is this many times narrower.
const LATE_NARROWING: usize = 4;
/// The chance from which a position counts as one that the opening's own games meet.
const LEAST_MET: f32 = 1e-6;

/// The points to come after the slides that were kept.
pub struct Beam {
    frame: Frame,
    first_layer: usize,
    layers: Vec<Numbers>,
    /// The highest value in each layer.
    tops: Vec<f32>,
}

/// The positions that games meet when they follow an opening. Elsewhere it may well lack the best move.
pub struct Met {
    frame: Frame,
    chances: Vec<Numbers>,
}

impl Met {
    /// Whether this is one of them.
    pub fn has(&self, position: Packed) -> bool {
        let chance =
            self.chances.get(layer_of(position)).and_then(|layer| layer.get(self.frame.key(position)));
        chance.is_some_and(|chance| chance >= LEAST_MET)
    }
}

impl Beam {
    /// From the start of a game to its end, with at most `width` afterstates in a layer.
    pub fn opening(frame: Frame, width: usize) -> Self {
        let starts: Vec<_> =
            starts(frame, &frame.fours.tiles()).map(|(board, chance)| (board, chance as f32)).collect();
        let late = 1 << frame.size.cells();
        let width = |number| if number < late + SPARE_LAYERS { width } else { width / LATE_NARROWING };
        Self::valued(frame, 0, list_layers(frame, &starts, 0..2 * late, ORDERLY, width), None)
    }

    /// The ways back into this beam from any position, up to the next doubling of the tile sum and a little beyond.
    /// It has a width for its `near` layers and one for the `far` ones. Once `is_stopped`, it keeps no more afterstates.
    pub fn detour(&self, position: Packed, [near, far]: [usize; 2], is_stopped: impl Fn() -> bool) -> Self {
        let (frame, first) = (self.frame, layer_of(position));
        let doubling = (first + 1).next_power_of_two().min(first + (1 << frame.size.cells()) / 2);
        let width = |number| match number - first {
            _ if is_stopped() => 0,
            ..NEAR_LAYERS => near,
            _ => far,
        };
        let kept = list_layers(frame, &[(position, 1.0)], first..doubling + SPARE_LAYERS, TOLERANT, width);
        Self::valued(frame, first, kept, Some(self))
    }

    /// Follows an opening's best moves through every new tile.
    pub fn met(&self) -> Met {
        let (frame, mut chances) = (self.frame, vec![Numbers::with_room(0); self.layers.len() + 2]);
        for (board, chance) in starts(frame, &frame.fours.tiles()) {
            *chances[layer_of(board)].entry(frame.key(board)) += chance as f32;
        }
        for (number, layer) in self.layers.iter().enumerate() {
            let (earlier, later) = chances.split_at_mut(number + 1);
            for (key, chance) in earlier[number].iter().filter(|&(_, chance)| chance >= LEAST_MET / 16.0) {
                let moves = frame.moves(frame.board(key, 2 * number as u32));
                let valued = moves
                    .filter_map(|(after, gain)| Some((gain as f32 + layer.get(frame.key(after))?, after)));
                let Some((_, after)) = valued.max_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
                for (next, (rank, share)) in later.iter_mut().zip(frame.fours.tiles()) {
                    let chance = chance * share as f32 / frame.spawns(after, rank).count() as f32;
                    frame.spawns(after, rank).for_each(|position| *next.entry(frame.key(position)) += chance);
                }
            }
        }
        Met { frame, chances }
    }

    /// The most points to come after any slide that was kept with this board's tile sum.
    pub fn most_points(&self, board: Packed) -> f32 {
        layer_of(board)
            .checked_sub(self.first_layer)
            .and_then(|index| self.tops.get(index))
            .map_or(0.0, |&top| top)
    }

    /// The mean of the points still to come, if this afterstate was kept.
    pub fn points_after(&self, after: Packed) -> Option<f32> {
        self.layer(layer_of(after))?.get(self.frame.key(after))
    }

    fn layer(&self, number: usize) -> Option<&Numbers> {
        self.layers.get(number.checked_sub(self.first_layer)?)
    }

    /// The backward pass. A move is worth the more of what this beam and the `known` one give it.
    fn valued(frame: Frame, first_layer: usize, kept: Vec<Vec<(Packed, f32)>>, known: Option<&Self>) -> Self {
        let mut beam = Self {
            frame,
            first_layer,
            layers: vec![Numbers::with_room(0); kept.len()],
            tops: vec![0.0; kept.len()],
        };
        for (index, afters) in kept.into_iter().enumerate().rev() {
            let mut values = Numbers::with_room(afters.len());
            for (after, _) in afters {
                *values.entry(frame.key(after)) = beam.after_new_tile(after, first_layer + index, known);
            }
            beam.tops[index] = values.iter().map(|(_, points)| points).fold(0.0, f32::max);
            beam.layers[index] = values;
        }
        beam
    }

    fn after_new_tile(&self, after: Packed, number: usize, known: Option<&Self>) -> f32 {
        let (frame, mut sum) = (self.frame, 0.0);
        for (rank, chance) in frame.fours.possible_tiles() {
            let layers = [Some(self), known].map(|beam| beam?.layer(number + usize::from(rank)));
            let value = |(next, gain): (Packed, u32)| {
                let key = frame.key(next);
                gain as f32 + layers.iter().filter_map(|layer| (*layer)?.get(key)).fold(0.0, f32::max)
            };
            for position in frame.spawns(after, rank) {
                sum += chance as f32 * frame.moves(position).map(value).fold(0.0, f32::max);
            }
        }
        sum / frame.spawns(after, 1).count() as f32
    }
}

/// The afterstates that each layer keeps, with each one's share of the lines of play that lead to the layer.
fn list_layers(
    frame: Frame,
    starts: &[(Packed, f32)],
    numbers: Range<usize>,
    taste: Taste,
    width: impl Fn(usize) -> usize,
) -> Vec<Vec<(Packed, f32)>> {
    let (mut layers, disorder) = (Vec::<Vec<(Packed, f32)>>::new(), Disorder::new(frame, taste.growth));
    for number in numbers {
        let (width, mut shares) = (width(number), Numbers::with_room(4 * layers.last().map_or(0, Vec::len)));
        let mut reach = |position: Packed, share: f32| {
            frame.moves(position).for_each(|(after, _)| *shares.entry(frame.key(after)) += share);
        };
        for &(position, chance) in
            starts.iter().filter(|&&(board, _)| layers.len() < 5 && layer_of(board) == number)
        {
            reach(position, chance);
        }
        for (earlier, (rank, chance)) in layers.iter().rev().zip(frame.fours.tiles()) {
            for &(after, share) in earlier {
                let share = share * chance as f32 / frame.spawns(after, rank).count() as f32;
                frame.spawns(after, rank).for_each(|position| reach(position, share));
            }
        }
        let total: f32 = shares.iter().map(|(_, share)| share).sum();
        let rated = shares.iter().map(|(key, share)| {
            let after = frame.board(key, 2 * number as u32);
            // A float's bits are its logarithm, in units of 2^-23, and are the same on every platform.
            let promise = share.to_bits() as f32 / (1 << 23) as f32 - disorder.of(after) / taste.per_halving;
            (promise, after, (share / total).max(f32::EPSILON * f32::EPSILON))
        });
        let mut rated: Vec<_> = rated.collect();
        if rated.len() > width {
            rated.select_nth_unstable_by(width, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            rated.truncate(width);
        }
        // The order of the next layers' sums must not depend on how the selection left them.
        rated.sort_unstable_by_key(|&(_, after, _)| after);
        layers.push(rated.into_iter().map(|(_, after, share)| (after, share)).collect());
    }
    layers
}

/// How much a beam minds disorder.
#[derive(Clone, Copy)]
struct Taste {
    /// A tile's weight in the disorder grows by this for each rank.
    growth: f32,
    /// The disorder that makes an afterstate half as promising.
    per_halving: f32,
}

/// How far the lines of a board are from rising or falling all the way.
struct Disorder {
    frame: Frame,
    weights: [f32; 16],
}

impl Disorder {
    fn new(frame: Frame, growth: f32) -> Self {
        Self { frame, weights: std::array::from_fn(|rank| (0..rank).map(|_| growth).product()) }
    }

    fn of(&self, board: Packed) -> f32 {
        let weights = board.ranks().map(|rank| self.weights[usize::from(rank)]);
        let line = |first: usize, step: usize, length: usize| {
            let steps = (1..length).map(|at| weights[first + at * step] - weights[first + (at - 1) * step]);
            let (rises, falls) =
                steps.fold((0.0, 0.0), |(up, down), step| (up + step.max(0.0), down - step.min(0.0)));
            f32::min(rises, falls)
        };
        let (rows, columns) = (self.frame.size.rows(), self.frame.size.columns());
        let across = (0..rows).map(|row| line(4 * row, 1, columns));
        across.chain((0..columns).map(|column| line(column, 4, rows))).sum()
    }
}

/// A number for each key, by open addressing. No afterstate has the key 0, which marks a free slot.
#[derive(Clone)]
struct Numbers {
    slots: Vec<(LayerKey, f32)>,
    count: usize,
}

impl Numbers {
    fn with_room(count: usize) -> Self {
        Self { slots: vec![(0, 0.0); (2 * count + 1).next_power_of_two()], count: 0 }
    }

    /// The key's slot, or the free one where it belongs.
    #[inline]
    fn find(&self, key: LayerKey) -> usize {
        let (mut slot, mask) = ((fxhash::hash64(&key) >> 40) as usize, self.slots.len() - 1);
        while ![key, 0].contains(&self.slots[slot & mask].0) {
            slot += 1;
        }
        slot & mask
    }

    #[inline]
    fn get(&self, key: LayerKey) -> Option<f32> {
        let (found, number) = self.slots[self.find(key)];
        (found != 0).then_some(number)
    }

    /// The key's number, which is 0 if it is new.
    #[inline]
    fn entry(&mut self, key: LayerKey) -> &mut f32 {
        if 2 * self.count >= self.slots.len() {
            self.grow();
        }
        let slot = self.find(key);
        self.count += usize::from(std::mem::replace(&mut self.slots[slot].0, key) == 0);
        &mut self.slots[slot].1
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_room(self.count));
        old.iter().for_each(|(key, number)| *self.entry(key) = number);
    }

    fn iter(&self) -> impl Iterator<Item = (LayerKey, f32)> {
        self.slots.iter().copied().filter(|&(key, _)| key != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_score(size: &str, width: usize) -> f32 {
        let frame = Frame::new(size.parse().unwrap(), crate::Fours::CLASSIC).unwrap();
        let beam = Beam::opening(frame, width);
        let value = |(after, gain)| gain as f32 + beam.points_after(after).unwrap_or(0.0);
        starts(frame, &frame.fours.tiles())
            .map(|(board, chance)| chance as f32 * frame.moves(board).map(value).fold(0.0, f32::max))
            .sum()
    }

    #[test]
    fn a_beam_that_keeps_everything_is_exact_and_a_narrow_one_scores_less() {
        assert!((mean_score("2x2", 1000) - 66.96415).abs() < 0.001);
        let (wide, narrow) = (mean_score("2x3", 1000), mean_score("2x3", 30));
        assert!((wide - 480.258).abs() < 0.01 && narrow < wide - 1.0, "{wide} and {narrow}");
    }
}
