//! Playing from a stretch: by its stored moves, or by a short solve that leads back to them.

use super::classic::{BATCH, Classic, estimate_rest};
use super::codes::Spot;
use super::stretch::{Index, Stretch, placement};
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::Watch;
use crate::engine::solve::likely::{Entry, Estimate, Problem, Settings, Solver};
use crate::{Fours, Stop};

/// The network errs by more than a taught guide does, so a bridge's temperature is this many times that of the solve.
const BRIDGE_HEAT: f32 = 4.0;
/// A bridge's layers, over the fourth root of its boards.
const BRIDGE_LENGTH: f32 = 2.3;

/// The chance after each move that has one, by direction number.
type Chances = [Option<f32>; 4];

/// A position in one of a stretch's layers.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    known: Known<'a>,
    position: Packed,
    sum: u32,
    layer: usize,
    /// By direction number. A move that changes nothing has `position`.
    afters: [Packed; 4],
}

impl<'a> Reader<'a> {
    /// `None` if the stretch has no boards with the position's tile sum.
    #[inline]
    pub fn new(stretch: &'a Stretch, network: &'a Network, position: Packed) -> Option<Self> {
        let sum = position.tile_sum();
        let (layer, index) = (stretch.layer(sum)?, stretch.index(network)?);
        let known = Known { stretch, index, network };
        Some(Self { known, position, sum, layer, afters: known.game().slides(position) })
    }

    /// The stored moves. `None` if there are none, or if the network thinks another move clearly better.
    #[inline]
    pub fn look_up(&self) -> Option<Chances> {
        let Known { stretch, index, .. } = self.known;
        let mut spots = [Spot::default(); 4];
        for (spot, after) in spots.iter_mut().zip(self.afters) {
            *spot = index.codes.fetch(after.canonical());
        }
        let (mut values, mut best) = ([None; 4], 0.0_f32);
        for way in self.legal_ways() {
            values[way] = index.codes.get(spots[way]).map(|code| stretch.decoded(self.layer, code));
            best = best.max(values[way].unwrap_or(0.0));
        }
        // From the goal's sum on, a move may meet the goal, and such boards are not stored.
        if self.sum < stretch.task.goal_sum {
            if best == 0.0 {
                return None;
            }
            // No guess is over the layer's top, so near that the network need not be asked.
            if best >= stretch.tops[self.layer] * (1.0 - stretch.precision.doubt) {
                return Some(self.shown(values));
            }
        }
        let estimates = self.estimates();
        let best = estimates.into_iter().flatten().max_by(|a, b| a.chance().total_cmp(&b.chance()))?;
        let settled = |estimate: Option<Estimate>| Some(estimate.filter(|own| own.is_settled())?.chance());
        (best.is_settled() && best.chance() > 0.0).then(|| self.shown(estimates.map(settled)))
    }

    /// How many stored boards have their large tiles as one of the moves leaves them.
    pub fn boards_alike(&self) -> u32 {
        let count = |&after: &Packed| self.known.index.placements.get(&placement(after)).copied();
        self.afters.iter().filter_map(count).max().unwrap_or(0)
    }

    /// Values every move by a short solve of about `boards` boards, which ends wherever it meets a stored one.
    /// `None` once `is_late`.
    pub fn bridge(&self, boards: usize, is_late: &dyn Fn() -> bool) -> Option<Chances> {
        let (stretch, sum) = (self.known.stretch, self.sum);
        let chances = self.estimates().map(|estimate| estimate.map(Estimate::chance));
        if chances.iter().flatten().filter(|&&chance| chance > 0.0).count() < 2 {
            return Some(self.shown(chances));
        }
        let best = chances.into_iter().flatten().fold(1e-9, f32::max);
        let temperature = BRIDGE_HEAT * stretch.precision.temperature;
        let entry = |(after, chance): (Packed, Option<f32>)| {
            Some(Entry { after, mass: 1.0 / (1.0 + ((1.0 - chance? / best) / temperature).powi(2)) })
        };
        let entries: Vec<_> = self.afters.into_iter().zip(chances).filter_map(entry).collect();
        // Most ways back are a few moves long, so width gains more than length does.
        let layers = ((BRIDGE_LENGTH * (boards as f32).sqrt().sqrt()) as usize).max(1);
        let settings = Settings { suspicion: 0.0, trust: 1.0, ..Settings::at(temperature) };
        let last_sum = sum + 2 * layers.min(stretch.tops.len() - 1 - self.layer) as u32;
        let mut solver = Solver::new(self.known, &entries, sum, last_sum, settings).on_one_thread();
        let stop = Stop::new();
        let progress = |_| {
            if is_late() {
                stop.request();
            }
        };
        solver.pass(boards.div_ceil(layers), Watch { stop: &stop, progress: &progress }).ok()?;
        let value = |after: Packed| (after != self.position).then(|| solver.value(after, sum).safe);
        Some(self.shown(self.afters.map(value)))
    }

    #[inline]
    fn legal_ways(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&way| self.afters[way] != self.position)
    }

    #[inline]
    fn shown(&self, values: Chances) -> Chances {
        values.map(|value| Some((value? / self.known.stretch.ceiling).min(1.0)))
    }

    /// By direction number, for each legal move.
    fn estimates(&self) -> [Option<Estimate>; 4] {
        let (mut boards, mut found) = ([self.position; 4], [Estimate::default(); 4]);
        let count = self.legal_ways().count();
        self.legal_ways().zip(&mut boards).for_each(|(way, board)| *board = self.afters[way].canonical());
        self.known.estimate(&boards[..count], self.sum, &mut found[..count]);
        let mut estimates = [None; 4];
        self.legal_ways().zip(found).for_each(|(way, estimate)| estimates[way] = Some(estimate));
        estimates
    }
}

/// The game, with the stored boards settled and the guesses for the others on their scale.
#[derive(Clone, Copy)]
struct Known<'a> {
    stretch: &'a Stretch,
    index: &'a Index,
    network: &'a Network,
}

impl<'a> Known<'a> {
    #[inline(always)]
    fn game(&self) -> Classic<'a> {
        Classic::new(&self.stretch.task, self.network)
    }
}

impl Problem for Known<'_> {
    fn fours(&self) -> Fours {
        self.stretch.task.fours
    }

    #[inline(always)]
    fn slides(&self, position: Packed) -> [Packed; 4] {
        self.game().slides(position)
    }

    fn estimate(&self, afters: &[Packed], sum: u32, estimates: &mut [Estimate]) {
        let (stretch, layer) = (self.stretch, self.stretch.layer(sum));
        let nearest = layer.unwrap_or(stretch.tops.len() - 1);
        let (fit, top, trust) =
            (self.index.fit(nearest), stretch.tops[nearest], 1.0 - stretch.precision.doubt);
        let codes = &self.index.codes;
        let stored = |spot: Spot| Some(stretch.decoded(layer?, codes.get(spot)?));
        let fetch = |after: Packed| codes.fetch(after);
        estimate_rest(afters, estimates, fetch, stored, |missing, found| {
            let guesses = &mut [Estimate::default(); BATCH][..missing.len()];
            self.game().estimate(missing, sum, guesses);
            for (found, &guess) in found.iter_mut().zip(&*guesses) {
                let fitted = Estimate::guess(fit.fit(guess).min(top) * trust, false);
                *found = if guess.is_settled() { guess } else { fitted };
            }
        });
    }
}
