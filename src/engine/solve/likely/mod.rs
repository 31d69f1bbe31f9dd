//! Solving a whole phase ahead, over the likely boards only.
//!
//! A phase of 4x4 has trillions of boards, but merges funnel good play into a few thousand for each tile sum. A
//! *layer* is the afterstates of one sum. The forward half of a *pass* spreads the chance of being reached, the *mass*,
//! from the entries, and keeps the `width` boards of each layer that matter most. The backward half values each of them
//! from the two layers after it. The boards that are not kept, the *fringe*, are valued by an evaluator. Each pass is
//! guided by the values of the last, so passes start narrow and widen. `docs/solver.md` has more.

mod candidates;
mod cut;
mod forward;
mod fringe;
mod problem;
mod replies;
#[cfg(test)]
mod tests;

pub use cut::Kept;
pub use fringe::{Fringe, Value};
pub use problem::{Estimate, Problem};

use self::replies::Replies;
use super::{SolveError, Watch};
use crate::board::Packed;
use crate::cpu::{Cpu, compiled_for};

/// About what a pass takes for each board that it keeps.
pub const BYTES_PER_BOARD: usize = 100;
/// The most memory for a solve.
pub const MOST_GIGABYTES: u64 = 16;

/// Refuses a solve that would hold this many boards at once, if they are past the limit on memory.
pub fn check_boards(boards: usize) -> Result<(), SolveError> {
    let gigabytes = (boards as u64).saturating_mul(BYTES_PER_BOARD as u64).div_ceil(1_000_000_000);
    if gigabytes > MOST_GIGABYTES { Err(SolveError::TooWide { gigabytes }) } else { Ok(()) }
}

/// How a solve explores, and how far it believes the evaluator.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// A move that trails the best by this share of its value gets 1/e as much mass.
    pub temperature: f32,
    /// The mass that every move gets, beside 1 for the best.
    pub curiosity: f32,
    /// The mass of the move that the evaluator likes best.
    pub suspicion: f32,
    /// How much more a board counts if it is in danger.
    pub crisis: f32,
    /// The share of a guess that its safe value keeps.
    pub trust: f32,
}

impl Settings {
    /// For a problem whose hardest phase is lost about this often. The less that is, the finer the differences that
    /// matter, and the more of them lie in a few crises.
    pub fn for_risk(risk: f32) -> Self {
        Self::at(0.012 * risk.clamp(0.001, 1.0).sqrt())
    }

    /// The settings that go with this temperature.
    pub fn at(temperature: f32) -> Self {
        let (crisis, trust) = (0.03 / temperature, 1.0 - 3.0 * temperature);
        Self { temperature, curiosity: 0.002, suspicion: 0.05, crisis, trust }
    }
}

/// An afterstate from which the solve starts.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub after: Packed,
    pub mass: f32,
}

/// The kept afterstates of one tile sum, each in its canonical image.
#[derive(Clone, Debug)]
pub struct Layer {
    pub boards: Vec<Packed>,
    pub masses: Vec<f32>,
    pub estimates: Vec<Estimate>,
    pub values: Vec<Value>,
    /// Whether it had no room for some boards.
    is_full: bool,
    fringe: Fringe,
    /// After a new 2, and after a new 4.
    replies: [Replies; 2],
}

impl Layer {
    fn empty(fringe: Fringe) -> Self {
        let (boards, masses, estimates, values, replies) = Default::default();
        Self { boards, masses, estimates, values, is_full: false, fringe, replies }
    }
}

/// A problem, and the result of the last pass over it. That is the same on any number of threads.
pub struct Solver<P> {
    pub problem: P,
    pub settings: Settings,
    /// With their layers, in the order of those.
    entries: Vec<(usize, Entry)>,
    /// Of a new 2, and of a new 4.
    chances: [f32; 2],
    first_sum: u32,
    /// The last two keep no boards.
    layers: Vec<Layer>,
    is_parallel: bool,
    cpu: Cpu,
}

impl<P: Problem> Solver<P> {
    /// Boards are kept from a tile sum of `first_sum`, which no entry is under, up to one of `last_sum`.
    pub fn new(problem: P, entries: &[Entry], first_sum: u32, last_sum: u32, settings: Settings) -> Self {
        let placed = |&Entry { after, mass }: &Entry| {
            let layer = after.tile_sum().saturating_sub(first_sum) as usize / 2;
            (layer, Entry { after: problem.canonical(after), mass })
        };
        let mut entries: Vec<_> = entries.iter().map(placed).collect();
        entries.sort_by_key(|&(layer, _)| layer);
        let count = last_sum.saturating_sub(first_sum) as usize / 2 + 3;
        let layers = vec![Layer::empty(Fringe::new(settings.trust)); count];
        let chances = problem.fours().tiles().map(|(_, chance)| chance as f32);
        Self { problem, settings, entries, chances, first_sum, layers, is_parallel: true, cpu: Cpu::detect() }
    }

    /// A web page has no threads. The compiler can see that here, and leaves rayon's code out of the download.
    fn uses_pool(&self) -> bool {
        !cfg!(target_family = "wasm") && self.is_parallel
    }

    /// Keeps off the rayon pool, as a bot must whose game is one of many.
    pub fn on_one_thread(self) -> Self {
        Self { is_parallel: false, ..self }
    }

    /// Starts from the layers of an earlier solve, whose evaluator may have been another.
    pub fn resume(&mut self, earlier: Vec<Layer>) {
        for mut layer in earlier {
            let Some(sum) = layer.boards.first().map(|board| board.tile_sum()) else { continue };
            let number = sum.wrapping_sub(self.first_sum) as usize / 2;
            if number + 2 < self.layers.len() {
                self.problem.estimate(&layer.boards, sum, &mut layer.estimates);
                layer.fringe = Fringe::new(self.settings.trust).fitted(&layer.estimates, &layer.values);
                self.layers[number] = layer;
            }
        }
    }

    /// What [`Solver::resume`] needs.
    pub fn into_layers(self) -> Vec<Layer> {
        self.layers
    }

    /// Frees three quarters of the last pass's memory for the next. It can then no longer be cut.
    pub fn forget_moves(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.replies = Default::default());
    }

    /// Makes one pass. If it is stopped, the last one stands.
    pub fn pass(&mut self, width: usize, watch: Watch) -> Result<(), SolveError> {
        self.layers = self.forward(width, watch)?;
        self.backward();
        Ok(())
    }

    /// From the first tile sum to the last.
    #[cfg(test)]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The count of boards that the last pass kept.
    pub fn boards(&self) -> usize {
        self.layers.iter().map(|layer| layer.boards.len()).sum()
    }

    /// Whether those are all that can follow.
    pub fn is_exact(&self) -> bool {
        self.layers[..self.layers.len() - 2].iter().all(|layer| !layer.is_full)
    }

    /// The tile sum of a layer.
    pub fn sum_of(&self, number: usize) -> u32 {
        self.first_sum + 2 * number as u32
    }

    /// The value of an afterstate with this tile sum, kept or not.
    pub fn value(&self, after: Packed, sum: u32) -> Value {
        let Some(layer) = self.layers.get(sum.wrapping_sub(self.first_sum) as usize / 2) else {
            return Value::default();
        };
        let after = self.problem.canonical(after);
        if let Some(place) = layer.boards.iter().position(|&board| board == after) {
            return layer.values[place];
        }
        let mut estimate = [Estimate::default()];
        self.problem.estimate(&[after], sum, &mut estimate);
        layer.fringe.value(estimate[0])
    }

    fn entries_of(&self, number: usize) -> impl Iterator<Item = &Entry> {
        let first = self.entries.partition_point(|&(layer, _)| layer < number);
        self.entries[first..].iter().take_while(move |&&(layer, _)| layer == number).map(|(_, entry)| entry)
    }

    fn both<A: Send, B: Send>(&self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        if self.uses_pool() { rayon::join(a, b) } else { (a(), b()) }
    }

    fn backward(&mut self) {
        for number in (0..self.layers.len() - 2).rev() {
            let (mut values, fours) = self.both(|| self.after_tile(number, 1), || self.after_tile(number, 2));
            for (value, four) in values.iter_mut().zip(fours) {
                *value = Value { hopeful: value.hopeful + four.hopeful, safe: value.safe + four.safe };
            }
            let next = self.layers[number + 1].fringe;
            let layer = &mut self.layers[number];
            layer.fringe = next.fitted(&layer.estimates, &values);
            layer.values = values;
        }
    }

    /// The part of each board's value that comes of a new tile of this rank.
    fn after_tile(&self, number: usize, rank: usize) -> Vec<Value> {
        let (layer, next) = (&self.layers[number], &self.layers[number + rank]);
        let higher = |a: f32, b: f32| if a > b { a } else { b };
        let mut replies = layer.replies[rank - 1].iter();
        let mut values = vec![Value::default(); layer.boards.len()];
        compiled_for!(
            self.cpu,
            #[inline(always)]
            || {
                for (value, &board) in values.iter_mut().zip(&layer.boards) {
                    let (cells, mut hopefuls, mut safes) =
                        (self.problem.empty_bits(board).count_ones(), 0.0, 0.0);
                    for (fringe, places) in replies.by_ref().take(cells as usize) {
                        let Value { mut hopeful, mut safe } = next.fringe.value(fringe);
                        for &place in places {
                            let kept = next.values[place as usize];
                            (hopeful, safe) = (higher(hopeful, kept.hopeful), higher(safe, kept.safe));
                        }
                        (hopefuls, safes) = (hopefuls + hopeful, safes + safe);
                    }
                    let share = self.chances[rank - 1] / cells as f32;
                    *value = Value { hopeful: share * hopefuls, safe: share * safes };
                }
            },
        );
        values
    }
}
