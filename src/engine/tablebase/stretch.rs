//! The solved boards of one stretch of a 4x4 game, and how to play from them.

use std::collections::BTreeMap;

use super::classic::{BATCH, Classic};
use super::masked::tiles_from;
use super::task::{Goal, Task};
use super::trie::Trie;
use crate::Stop;
use crate::board::Packed;
use crate::engine::eval::hazard::{LARGE, Network};
use crate::engine::solve::Watch;
use crate::engine::solve::likely::{Entry, Estimate, Fringe, Kept, Problem, Settings, Solver, Value};

/// The layers that share one fit of the network to the values.
const BAND: usize = 8;
/// The boards of a band that are fitted, on average.
const SAMPLES: usize = 150;
/// The network errs by more than a taught guide does, so a bridge's temperature is this many times that of the solve.
const BRIDGE_HEAT: f32 = 4.0;
/// A bridge's layers, over the fourth root of its boards.
const BRIDGE_LENGTH: f32 = 2.3;

/// The chance after each move that has one, by direction number.
type Chances = [Option<f32>; 4];

/// How finely a stretch is stored, and how far it is believed.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// That of its solve's last pass.
    pub width: usize,
    /// That of its solve, which says how fine the differences are that matter.
    pub temperature: f32,
    /// A code `c` stands for the layer's top, less `c`^2 times this share of it. So the best boards are told apart best.
    pub grain: f32,
    /// The share of its guess that a board loses by not being stored, so that play keeps to those that are.
    pub doubt: f32,
}

impl Finish {
    /// What suits a solve with these settings. With less doubt, the network's errors overrule good moves.
    pub fn of(Settings { temperature, .. }: Settings, width: usize) -> Self {
        Self { width, temperature, grain: temperature / 784.0, doubt: 16.0 * temperature }
    }
}

/// A task's boards from one tile sum to another, each with its value.
#[derive(Debug)]
pub struct Stretch {
    pub task: Task,
    pub(super) first_sum: u32,
    pub finish: Finish,
    /// The highest value in each layer.
    pub(super) tops: Vec<f32>,
    pub(super) trie: Trie,
    /// The value that is shown as certain.
    ceiling: f32,
    /// The ways in which the large tiles stand on its boards, and on how many.
    placements: BTreeMap<Packed, u32>,
    /// For each band, what the network's guesses are worth.
    fits: Vec<Fringe>,
}

impl Stretch {
    /// From boards in the order of their tile sums. `network` is the one that it will be played with.
    pub fn new(task: Task, kept: &[Kept], finish: Finish, network: &Network) -> Self {
        let first_sum = kept.first().map_or(task.last_sum, |kept| kept.board.tile_sum());
        let layer = |kept: &Kept| (kept.board.tile_sum() - first_sum) as usize / 2;
        let mut tops = vec![f32::MIN_POSITIVE; kept.last().map_or(0, layer) + 1];
        kept.iter().for_each(|kept| tops[layer(kept)] = tops[layer(kept)].max(kept.value.min(1.0)));
        let code = |kept: &Kept| {
            let shortfall = (1.0 - kept.value / tops[layer(kept)]).max(0.0);
            (shortfall / finish.grain).sqrt().round() as u16
        };
        let trie = Trie::new(kept.iter().map(|kept| (kept.board, code(kept))).collect());
        Self::fitted(task, first_sum, finish, tops, trie, network)
    }

    /// From what is stored. The rest is worked out here, so that a file suits any later network.
    pub(super) fn fitted(
        task: Task,
        first_sum: u32,
        finish: Finish,
        tops: Vec<f32>,
        trie: Trie,
        network: &Network,
    ) -> Self {
        // A phase's values count the start of the next one too, but a user asks about this one.
        let is_phase = matches!(task.goal, Goal::Phase(_) | Goal::Ordered(_));
        let ceiling = tops.iter().copied().fold(if is_phase { 0.0 } else { 1.0 }, f32::max);
        let mut placements = BTreeMap::new();
        trie.patterns()
            .for_each(|(pattern, count)| *placements.entry(placement(pattern)).or_default() += count);
        let mut stretch = Self { task, first_sum, finish, tops, trie, ceiling, placements, fits: Vec::new() };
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
        let (game, mut fit, mut fits) = (Classic::new(&self.task, network), Fringe::new(0.0), Vec::new());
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

    fn layer(&self, sum: u32) -> Option<usize> {
        Some(sum.checked_sub(self.first_sum)? as usize / 2).filter(|&layer| layer < self.tops.len())
    }

    #[inline]
    fn decoded(&self, layer: usize, code: u16) -> f32 {
        self.tops[layer] * (1.0 - f32::from(code).powi(2) * self.finish.grain).max(0.0)
    }

    /// The stored moves. `None` if there are none, or if the network thinks another move clearly better.
    #[inline]
    pub(super) fn look_up(&self, position: Packed, network: &Network) -> Option<Chances> {
        let (sum, afters) = (position.tile_sum(), self.slides(position));
        let layer = self.layer(sum)?;
        let stored = |after: Packed| Some(self.decoded(layer, self.trie.get(after.canonical())?));
        let mut values = afters.map(|after| stored(Some(after).filter(|&after| after != position)?));
        // No guess is over the layer's top, so near that the network need not be asked.
        let best = values.into_iter().flatten().fold(0.0, f32::max);
        (best > 0.0 || sum >= self.task.goal_sum).then_some(())?;
        if best < self.tops[layer] * (1.0 - self.finish.doubt) || sum >= self.task.goal_sum {
            let estimates = self.estimates(position, network);
            let best = estimates.into_iter().flatten().max_by(|a, b| a.chance().total_cmp(&b.chance()))?;
            (best.is_settled() && best.chance() > 0.0).then_some(())?;
            values =
                estimates.map(|estimate| Some(estimate.filter(|estimate| estimate.is_settled())?.chance()));
        }
        Some(self.shown(values))
    }

    /// How many of its boards have their large tiles as one of a position's moves leaves them.
    pub(super) fn familiarity(&self, position: Packed) -> u32 {
        let count = |after: Packed| self.placements.get(&placement(after)).copied();
        let counts = self.layer(position.tile_sum()).map(|_| self.slides(position).map(count));
        counts.into_iter().flatten().flatten().max().unwrap_or(0)
    }

    /// Values every move by a short solve of about `boards` boards, which ends wherever it meets a stored one.
    /// `None` once `is_late`.
    pub(super) fn bridge(
        &self,
        position: Packed,
        network: &Network,
        boards: usize,
        is_late: &dyn Fn() -> bool,
    ) -> Option<Chances> {
        let (sum, afters) = (position.tile_sum(), self.slides(position));
        let reach = self.tops.len() - 1 - self.layer(sum)?;
        let chances = self.estimates(position, network).map(|estimate| estimate.map(Estimate::chance));
        if chances.iter().flatten().filter(|&&chance| chance > 0.0).count() < 2 {
            return Some(self.shown(chances));
        }
        let (best, temperature) =
            (chances.into_iter().flatten().fold(1e-9, f32::max), BRIDGE_HEAT * self.finish.temperature);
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
        Some(self.shown(afters.map(|after| (after != position).then(|| solver.value(after, sum).safe))))
    }

    #[inline]
    fn slides(&self, position: Packed) -> [Packed; 4] {
        self.task
            .masked_slides()
            .map_or_else(|| position.slides(), |slides| slides.of(position.0).map(Packed))
    }

    #[inline]
    fn shown(&self, values: Chances) -> Chances {
        values.map(|value| Some((value? / self.ceiling).min(1.0)))
    }

    fn problem<'a>(&'a self, network: &'a Network) -> Known<'a> {
        Known { stretch: self, game: Classic::new(&self.task, network) }
    }

    /// By direction number, for each legal move.
    fn estimates(&self, position: Packed, network: &Network) -> [Option<Estimate>; 4] {
        let afters = self.slides(position);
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

/// The game, with the stored boards settled and the guesses for the others on their scale.
struct Known<'a> {
    stretch: &'a Stretch,
    game: Classic<'a>,
}

impl Problem for Known<'_> {
    #[inline(always)]
    fn slides(&self, position: Packed) -> [Packed; 4] {
        self.game.slides(position)
    }

    fn estimate(&self, afters: &[Packed], sum: u32, estimates: &mut [Estimate]) {
        let (stretch, layer) = (self.stretch, self.stretch.layer(sum));
        let nearest = layer.unwrap_or(stretch.tops.len() - 1);
        let (fit, top, trust) =
            (&stretch.fits[nearest / BAND], stretch.tops[nearest], 1.0 - stretch.finish.doubt);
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
