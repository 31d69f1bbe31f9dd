//! The solved boards of one stretch of a 4x4 game, and how to play from them.

use std::collections::BTreeSet;

use super::masked::tiles_from;
use super::phases::WALL;
use super::probe::Probe;
use super::trie::Trie;
use crate::Stop;
use crate::board::Packed;
use crate::eval::hazard::{LARGE, LAST_STAGE, Network};
use crate::solve::Watch;
use crate::solve::classic::{Classic, End};
use crate::solve::likely::{Entry, Estimate, Fringe, Kept, Problem, Settings, Solver, Value};

/// The layers that share one fit of the network to the values.
const BAND: usize = 8;
/// The boards of a band that are fitted, on average.
const SAMPLES: usize = 150;
/// What a board loses by not being stored, in temperatures. The untaught network errs by about that much, and with
/// less it overrules good moves.
const DOUBT: f32 = 16.0;
/// For the same reason, a bridge's temperature is this many times that of the solve.
const BRIDGE_HEAT: f32 = 4.0;
/// A bridge's layers, over the fourth root of its boards.
const BRIDGE_LENGTH: f32 = 2.3;
/// The boards whose guesses are asked for together.
const BATCH: usize = 32;

/// Real boards from one tile sum to another, each with its value.
#[derive(Debug)]
pub struct Stretch {
    pub(super) first_sum: u32,
    pub(super) end: End,
    /// That of its solve, which says how fine the differences are that matter.
    pub(super) temperature: f32,
    /// The highest value in each layer.
    pub(super) tops: Vec<f32>,
    pub(super) trie: Trie,
    /// The value that is shown as certain.
    ceiling: f32,
    /// The ways in which the large tiles stand on its boards.
    placements: BTreeSet<Packed>,
    /// For each band, what the network's guesses are worth.
    fits: Vec<Fringe>,
}

impl Stretch {
    /// From boards in the order of their tile sums. `network` is the one that it will be played with.
    pub fn new(kept: &[Kept], end: End, temperature: f32, network: &Network) -> Self {
        let first_sum = kept.first().map_or(0, |kept| kept.board.tile_sum());
        let layer = |kept: &Kept| (kept.board.tile_sum() - first_sum) as usize / 2;
        let mut tops = vec![f32::MIN_POSITIVE; kept.last().map_or(0, layer) + 1];
        kept.iter().for_each(|kept| tops[layer(kept)] = tops[layer(kept)].max(kept.value.min(1.0)));
        let code = |kept: &Kept| {
            let shortfall = (1.0 - kept.value / tops[layer(kept)]).max(0.0);
            (shortfall / grain(temperature)).sqrt().round() as u16
        };
        let trie = Trie::new(kept.iter().map(|kept| (kept.board, code(kept))).collect());
        Self::fitted(first_sum, end, temperature, tops, trie, network)
    }

    /// From what is stored. The rest is worked out here, so that a file suits any later network.
    pub(super) fn fitted(
        first_sum: u32,
        end: End,
        temperature: f32,
        tops: Vec<f32>,
        trie: Trie,
        network: &Network,
    ) -> Self {
        // With no tile to make, a value counts the start of the next phase too, but a user asks about this one.
        let certain = end.tile.map_or(1.0 - network.baselines[end.stage().min(LAST_STAGE)], |_| 1.0);
        let ceiling = tops.iter().copied().fold(certain, f32::max);
        let placements = trie.patterns().map(placement).collect();
        let mut stretch =
            Self { first_sum, end, temperature, tops, trie, ceiling, placements, fits: Vec::new() };
        stretch.fits = stretch.fits(network);
        stretch
    }

    fn fits(&self, network: &Network) -> Vec<Fringe> {
        let mut samples = vec![(Vec::new(), Vec::new()); self.tops.len()];
        let step = self.trie.len() * BAND / (SAMPLES * self.tops.len()) + 1;
        for (board, code) in self.trie.every(step) {
            if let Some(layer) = self.layer(board.tile_sum()) {
                let value = self.decoded(layer, code);
                samples[layer].0.push(board);
                samples[layer].1.push(Value { hopeful: value, safe: value });
            }
        }
        let (game, mut fit, mut fits) = (Classic::new(network, self.end), Fringe::new(0.0), Vec::new());
        for (band, layers) in samples.chunks(BAND).enumerate().rev() {
            let (mut estimates, mut values) = (Vec::new(), Vec::new());
            for (layer, (boards, own)) in (band * BAND..).zip(layers) {
                estimates.resize(values.len() + boards.len(), Estimate::default());
                game.estimate(boards, self.first_sum + 2 * layer as u32, &mut estimates[values.len()..]);
                values.extend(own);
            }
            fit = fit.fitted(&estimates, &values);
            fits.push(fit);
        }
        fits.reverse();
        fits
    }

    /// The count of its boards.
    pub fn boards(&self) -> usize {
        self.trie.len()
    }

    /// The rank of the tile that its values are the chances of making, if they are.
    pub(super) fn tile(&self) -> Option<u8> {
        // All that is left of such a phase's walls is one tile, so the stage after it is as good as safe.
        let leaves_one_wall = (self.end.last_sum >> WALL).is_power_of_two();
        self.end.tile.or(leaves_one_wall.then(|| self.end.last_sum.ilog2() as u8))
    }

    fn layer(&self, sum: u32) -> Option<usize> {
        Some(sum.checked_sub(self.first_sum)? as usize / 2).filter(|&layer| layer < self.tops.len())
    }

    #[inline]
    fn decoded(&self, layer: usize, code: u16) -> f32 {
        self.tops[layer] * (1.0 - f32::from(code).powi(2) * grain(self.temperature)).max(0.0)
    }

    /// The share of its guess that a board is worth if it is not stored, so that play keeps to those that are.
    fn trust(&self) -> f32 {
        1.0 - DOUBT * self.temperature
    }

    /// The stored moves. `None` if there are none, or if the network thinks another move clearly better.
    #[inline]
    pub(super) fn look_up(&self, position: Packed, network: &Network) -> Option<Probe> {
        let (sum, afters) = (position.tile_sum(), position.slides());
        let layer = self.layer(sum)?;
        let stored = |after: Packed| Some(self.decoded(layer, self.trie.get(after.canonical())?));
        let mut values = afters.map(|after| stored(Some(after).filter(|&after| after != position)?));
        // No guess is over the layer's top, so near that the network need not be asked.
        let best = values.into_iter().flatten().fold(0.0, f32::max);
        if best < self.tops[layer] * self.trust() || self.end.tile.is_some_and(|rank| sum >= 1 << rank) {
            let estimates = self.estimates(position, network);
            let best = estimates.into_iter().flatten().max_by(|a, b| a.chance().total_cmp(&b.chance()))?;
            best.is_settled().then_some(())?;
            values =
                estimates.map(|estimate| Some(estimate.filter(|estimate| estimate.is_settled())?.chance()));
        }
        Some(self.probe(values, false))
    }

    /// Values every move by a short solve of about `boards` boards, which ends wherever it meets a stored one.
    /// `None` if the large tiles stand as on none of those, if there is no choice of moves, or once `is_late`.
    pub(super) fn bridge(
        &self,
        position: Packed,
        network: &Network,
        boards: usize,
        is_late: &dyn Fn() -> bool,
    ) -> Option<Probe> {
        let (sum, afters) = (position.tile_sum(), position.slides());
        let reach = self.tops.len() - 1 - self.layer(sum)?;
        (boards > 0 && afters.into_iter().any(|after| self.placements.contains(&placement(after))))
            .then_some(())?;
        let chances = self.estimates(position, network).map(|estimate| estimate.map(Estimate::chance));
        if chances.iter().flatten().count() < 2 {
            return None;
        }
        let (best, temperature) =
            (chances.into_iter().flatten().fold(1e-9, f32::max), BRIDGE_HEAT * self.temperature);
        let entry = |(after, chance): (Packed, Option<f32>)| {
            Some(Entry { after, mass: 1.0 / (1.0 + ((1.0 - chance? / best) / temperature).powi(2)) })
        };
        let entries: Vec<_> = afters.into_iter().zip(chances).filter_map(entry).collect();
        // Most ways back are a few moves long, so width gains more than length does.
        let layers = ((BRIDGE_LENGTH * (boards as f32).sqrt().sqrt()) as usize).max(1);
        let settings = Settings { suspicion: 0.0, trust: 1.0, ..Settings::at(temperature) };
        let last_sum = sum + 2 * layers.min(reach) as u32;
        let mut solver =
            Solver::new(self.problem(network), &entries, sum, last_sum, settings).on_one_thread();
        let stop = Stop::new();
        let progress = |_| {
            if is_late() {
                stop.request();
            }
        };
        solver.pass(boards.div_ceil(layers), Watch { stop: &stop, progress: &progress }).ok()?;
        Some(self.probe(afters.map(|after| (after != position).then(|| solver.value(after, sum).safe)), true))
    }

    fn probe(&self, values: [Option<f32>; 4], is_bridged: bool) -> Probe {
        let chances = values.map(|value| Some((value? / self.ceiling).min(1.0)));
        Probe { chances, aim: None, small_wall: None, is_bridged }
    }

    fn problem<'a>(&'a self, network: &'a Network) -> Known<'a> {
        Known { stretch: self, game: Classic::new(network, self.end) }
    }

    /// By direction number, for each legal move.
    fn estimates(&self, position: Packed, network: &Network) -> [Option<Estimate>; 4] {
        let afters = position.slides();
        let ways = || (0..4).filter(|&way| afters[way] != position);
        let (mut boards, mut found, count) = ([position; 4], [Estimate::default(); 4], ways().count());
        ways().zip(&mut boards).for_each(|(way, board)| *board = afters[way].canonical());
        self.problem(network).estimate(&boards[..count], position.tile_sum(), &mut found[..count]);
        let mut estimates = [None; 4];
        ways().zip(found).for_each(|(way, estimate)| estimates[way] = Some(estimate));
        estimates
    }
}

/// A board's tiles of 512 and up alone, the same for all its images.
fn placement(board: Packed) -> Packed {
    Packed(tiles_from(board.0, LARGE)).canonical()
}

/// A code `c` stands for the layer's top, less `c`^2 times this share of it. So the best boards are told apart best.
#[inline]
fn grain(temperature: f32) -> f32 {
    temperature / 784.0
}

/// The game, with the stored boards settled and the guesses for the others on their scale.
struct Known<'a> {
    stretch: &'a Stretch,
    game: Classic<'a>,
}

impl Problem for Known<'_> {
    fn estimate(&self, afters: &[Packed], sum: u32, estimates: &mut [Estimate]) {
        let (stretch, layer) = (self.stretch, self.stretch.layer(sum));
        let nearest = layer.unwrap_or(stretch.tops.len() - 1);
        let (fit, top, trust) = (&stretch.fits[nearest / BAND], stretch.tops[nearest], stretch.trust());
        for (afters, estimates) in afters.chunks(BATCH).zip(estimates.chunks_mut(BATCH)) {
            let (mut missing, mut places, mut count) = ([Packed(0); BATCH], [0; BATCH], 0);
            for (place, &after) in afters.iter().enumerate() {
                match layer.and_then(|layer| Some(stretch.decoded(layer, stretch.trie.get(after)?))) {
                    Some(value) => estimates[place] = Estimate::settled(value),
                    None => (missing[count], places[count], count) = (after, place, count + 1),
                }
            }
            let guesses = &mut [Estimate::default(); BATCH][..count];
            self.game.estimate(&missing[..count], sum, guesses);
            for (&place, &guess) in places.iter().zip(&*guesses) {
                let fitted = Estimate::guess(fit.fit(guess).min(top) * trust, false);
                estimates[place] = if guess.is_settled() { guess } else { fitted };
            }
        }
    }
}
