//! The forward half of a pass: which boards to keep.

use rayon::prelude::*;
use wide::f32x4;

use super::candidates::{Candidate, Candidates};
use super::problem::{Estimate, Problem};
use super::replies::{NOT_KEPT, Replies};
use super::{Layer, Solver};
use crate::board::Packed;
use crate::cpu::compiled_for;
use crate::engine::solve::{SolveError, Watch};

/// The boards of one task.
const CHUNK: usize = 256;
/// The share of a board's mass that is remembered from the last pass. Without it, the kept set swings to and fro.
const MEMORY: f32 = 0.3;
/// The most mass that a kept board hands on, as a multiple of its own.
const MOST_BOOST: f32 = 4.0;
/// A board is never expanded with less mass, so that none is lost to underflow.
const LEAST_MASS: f32 = 1e-18;

impl<P: Problem> Solver<P> {
    /// The layers of the next pass, with their boards and replies, and no values yet.
    pub(super) fn forward(&self, width: usize, watch: Watch) -> Result<Vec<Layer>, SolveError> {
        let mut layers: Vec<Layer> = Vec::with_capacity(self.layers.len());
        // This layer's candidates, and those of the next two.
        let mut window = [(); 3].map(|()| Candidates::new());
        let (mut places, mut scratch) = (Vec::new(), Vec::new());
        self.seed(&mut window[0], 0);
        self.seed(&mut window[1], 1);
        for number in 0..self.layers.len() {
            self.seed(&mut window[2], number + 2);
            let [current, after_two, after_four] = &mut window;
            let is_open = number + 2 < self.layers.len();
            let width = if is_open { width } else { 0 };
            let (layer, flows) = compiled_for!(
                self.cpu,
                #[inline(always)]
                || self.choose(current, number, width, &mut places),
            );
            for rank in (1..=2).filter(|&rank| rank <= number) {
                layers[number - rank].replies[rank - 1] = Replies::new(current, rank, &places, &mut scratch);
            }
            if !layer.boards.is_empty() {
                self.both(
                    || self.expand(&layer.boards, &flows, number, 1, after_two),
                    || self.expand(&layer.boards, &flows, number, 2, after_four),
                );
            }
            layers.push(layer);
            window.rotate_left(1);
            watch.report(number as f32 / self.layers.len() as f32)?;
        }
        Ok(layers)
    }

    /// Starts a layer's candidates with the boards that the last pass kept, in their order, and with its entries.
    fn seed(&self, candidates: &mut Candidates, number: usize) {
        candidates.clear();
        let Some(old) = self.layers.get(number) else { return };
        candidates.add(old.boards.as_chunks::<1>().0, |_| ());
        candidates.known.extend(old.estimates.iter().zip(&old.values).map(|(&estimate, value)| Candidate {
            hope: value.hopeful,
            looks: old.fringe.hopeful(estimate),
            mass: 0.0,
            estimate,
        }));
        for entry in self.entries_of(number) {
            let mut place = 0;
            candidates.add(&[[entry.after]], |[found]| place = found as usize);
            self.judge_new(candidates, number);
            candidates.known[place].mass += entry.mass;
        }
    }

    /// Keeps the `width` candidates that matter most, and gives each candidate its place among them.
    /// Also returns the mass that flows on from each.
    #[inline(always)]
    fn choose(
        &self,
        candidates: &Candidates,
        number: usize,
        width: usize,
        places: &mut Vec<u32>,
    ) -> (Layer, Vec<f32>) {
        let (old, known) = (&self.layers[number], &candidates.known);
        let mass = |at: usize| {
            let remembered = old.masses.get(at.wrapping_sub(1)).unwrap_or(&0.0);
            (1.0 - MEMORY) * known[at].mass + MEMORY * remembered
        };
        let top = known.iter().fold(1e-9, |top: f32, known| top.max(known.hope));
        let crisis = self.settings.crisis;
        // The bits of the priority, with 0 for a board that cannot be kept.
        places.clear();
        places.extend(known.iter().enumerate().map(|(at, known)| {
            let worth = known.hope.max(known.looks) + 1e-9;
            let stake = 1.0 + crisis * (1.0 - known.hope / top).max(0.0).sqrt();
            (mass(at) * worth * stake).to_bits() * u32::from(!known.estimate.is_settled())
        }));
        let mut ranked: Vec<u32> = places.clone();
        let least = match ranked.len().checked_sub(width + 1) {
            Some(dropped) => *ranked.select_nth_unstable(dropped).1,
            None => 0,
        };
        let mut kept = ranked;
        let mut count = 0;
        for (at, place) in places.iter_mut().enumerate() {
            let is_kept = *place > least;
            (*place, kept[count]) = (if is_kept { count as u32 } else { NOT_KEPT }, at as u32);
            count += usize::from(is_kept);
        }
        let kept = kept[..count].iter().map(|&at| at as usize);
        // Roomy boards spread their mass thinly, and lose most of it to the fringe. The kept ones stand in for those
        // with as many empty cells, or a narrow pass would soon follow only the crowded lines of play.
        let room = |at: usize| self.problem.empty_bits(candidates.boards[at]).count_ones() as usize;
        let mut totals = [[LEAST_MASS; 2]; 17];
        for (at, (known, &place)) in known.iter().zip(&*places).enumerate() {
            let mass = known.mass * f32::from(!known.estimate.is_settled());
            totals[room(at)][usize::from(place != NOT_KEPT)] += mass;
        }
        let boosts = totals.map(|[dropped, kept]| (1.0 + dropped / kept).min(MOST_BOOST));
        // A board that only its memory keeps must hand some mass on too, or its moves would be dropped.
        let flow = |at: usize| (known[at].mass * boosts[room(at)]).max(0.1 * mass(at)).max(LEAST_MASS);
        let flows = kept.clone().map(flow).collect();
        let layer = Layer {
            boards: kept.clone().map(|at| candidates.boards[at]).collect(),
            masses: kept.clone().map(mass).collect(),
            estimates: kept.map(|at| known[at].estimate).collect(),
            is_full: least > 0,
            ..Layer::empty(old.fringe)
        };
        (layer, flows)
    }

    /// Makes every move after each new tile of this rank, and spreads the layer's mass over the afterstates.
    fn expand(&self, boards: &[Packed], flows: &[f32], number: usize, rank: usize, next: &mut Candidates) {
        let mut positions = std::mem::take(&mut next.positions[rank - 1]);
        let mut add = |afters: &[[Packed; 4]]| {
            compiled_for!(
                self.cpu,
                #[inline(always)]
                || next.add(afters, |numbers| positions.push(numbers)),
            );
        };
        let moves = |boards: &[Packed]| self.moves(boards, rank as u64);
        if self.uses_pool() {
            for boards in boards.chunks(32 * CHUNK) {
                boards.par_chunks(CHUNK).map(moves).collect::<Vec<_>>().iter().for_each(|afters| add(afters));
            }
        } else {
            boards.chunks(CHUNK).for_each(|boards| add(&moves(boards)));
        }
        self.judge_new(next, number + rank);
        compiled_for!(
            self.cpu,
            #[inline(always)]
            || {
                let mut positions = &positions[..];
                for (&board, &mass) in boards.iter().zip(flows) {
                    let cells = self.problem.empty_bits(board).count_ones();
                    let mass = mass * self.chances[rank - 1] / cells as f32;
                    for numbers in positions.split_off(..cells as usize).unwrap_or_default() {
                        self.spread(mass, numbers, &mut next.known);
                    }
                }
            },
        );
        next.positions[rank - 1] = positions;
    }

    /// The canonical images of the four afterstates of each position, with 0 for an illegal move.
    fn moves(&self, boards: &[Packed], rank: u64) -> Vec<[Packed; 4]> {
        compiled_for!(
            self.cpu,
            #[inline(always)]
            || {
                let mut afters = Vec::with_capacity(6 * boards.len());
                for &board in boards {
                    let mut cells = self.problem.empty_bits(board);
                    while cells != 0 {
                        let position = Packed(board.0 | rank << cells.trailing_zeros());
                        cells &= cells - 1;
                        let [a, b, c, d] = self.problem.slides(position);
                        let legal = |after: Packed| Packed(after.0 * u64::from(after != position));
                        afters.push([legal(a), legal(b), legal(c), legal(d)]);
                    }
                }
                // A loop of its own, which the compiler turns into vector instructions.
                for after in afters.as_flattened_mut() {
                    *after = self.problem.canonical(*after);
                }
                afters
            },
        )
    }

    /// Gives an estimate to each candidate that has none yet.
    fn judge_new(&self, candidates: &mut Candidates, number: usize) {
        let (old, fringe) = (candidates.known.len(), self.layers[number].fringe);
        candidates.known.resize(candidates.boards.len(), Candidate::default());
        let (boards, known) = (&candidates.boards[old..], &mut candidates.known[old..]);
        let judge = |(boards, known): (&[Packed], &mut [Candidate])| {
            let estimates = &mut [Estimate::default(); CHUNK][..boards.len()];
            self.problem.estimate(boards, self.sum_of(number), estimates);
            for (known, &estimate) in known.iter_mut().zip(&*estimates) {
                let hopeful = fringe.hopeful(estimate);
                *known = Candidate { hope: hopeful, looks: hopeful, mass: 0.0, estimate };
            }
        };
        if self.uses_pool() {
            boards.par_chunks(CHUNK).zip(known.par_chunks_mut(CHUNK)).for_each(judge);
        } else {
            boards.chunks(CHUNK).zip(known.chunks_mut(CHUNK)).for_each(judge);
        }
    }

    /// Shares a position's mass among its moves.
    #[inline(always)]
    fn spread(&self, mass: f32, numbers: &[u32; 4], known: &mut [Candidate]) {
        let [a, b, c, d] = *numbers;
        let [a, b, c, d] = [known[a as usize], known[b as usize], known[c as usize], known[d as usize]];
        let (hopes, looks) = ([a.hope, b.hope, c.hope, d.hope], [a.looks, b.looks, c.looks, d.looks]);
        let settings = &self.settings;
        // A move that only looks good gets a little too. If it were dropped, its guess would win again.
        let weights = softmax(hopes, settings.temperature, settings.curiosity)
            + softmax(looks, settings.temperature, 1e-9) * settings.suspicion;
        let [a, b, c, d] = weights.to_array();
        let shares = weights * (mass / ((a + b) + (c + d)));
        for (&number, share) in numbers.iter().zip(shares.to_array()) {
            known[number as usize].mass += share;
        }
    }
}

/// Weights of about e^-x for moves that trail the best by x temperatures, plus `least` times their share of its value.
#[inline(always)]
fn softmax(values: [f32; 4], temperature: f32, least: f32) -> f32x4 {
    let shares = (f32x4::new(values) + 1e-12) / (crate::engine::eval::highest(values) + 1e-12);
    let x = (1.0 - shares) * (1.0 / temperature);
    1.0 / (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0)))) + shares * least
}
