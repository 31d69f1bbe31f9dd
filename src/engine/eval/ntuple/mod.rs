//! An n-tuple network: a sum of weights, each chosen by the tiles in a few cells.
//!
//! The sum is the log-odds of surviving the next several hundred moves. Unlike the expected score,
//! that has the same scale in every phase of the game, and it tells a search where the danger is.

mod file;
mod fold;
mod kernel;
mod tuples;

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

pub use file::LEARNER;
use kernel::{BOARDS, Kernel, Symbols};
pub use tuples::Tuples;
pub(crate) use tuples::{IMAGES, MAX_SIDE, MAX_TUPLES};

use super::Evaluator;
use super::sparse::WEIGHT_SCALE;
use crate::Size;
use crate::board::{Board, Packed, Words};
use crate::cpu::Cpu;
use crate::memory::LargeArray;
use crate::simd::digits;

/// Each tile's value in units of 256. Their sum picks one more weight, for the phase of the game.
const LARGE_UNITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
const PHASES: usize = (128 * MAX_SIDE * MAX_SIDE + 1).next_multiple_of(64);

/// Where in the weights one tuple looks, for each mirror image.
pub(crate) type Indices = [u32; IMAGES];

/// One tuple's cells in each mirror image, and where its weights start.
#[derive(Debug)]
struct TupleImages {
    cells: [Vec<u8>; IMAGES],
    start: u32,
}

/// The weights, and how a board selects among them.
#[derive(Debug)]
pub struct Network {
    size: Size,
    tuples: Tuples,
    tables: Vec<TupleImages>,
    /// Each tuple's table, and then one weight for each phase. Atomic so that threads can learn at once.
    weights: LargeArray<AtomicI16>,
    first_phase: usize,
    /// Only for boards of up to 16 cells.
    kernel: Option<Kernel>,
}

impl Network {
    /// A network that knows nothing, or why there can be none.
    pub fn new(size: Size, tuples: Tuples, cpu: Cpu) -> Result<Self, String> {
        tuples.check(size)?;
        let (mut tables, mut length) = (Vec::new(), 0);
        for tuple in tuples.iter() {
            tables.push(TupleImages { cells: tuples::images(tuple, size), start: length as u32 });
            length += tuples::table_length(tuple);
        }
        let network = Self {
            kernel: None,
            weights: LargeArray::zeroed(length + PHASES)
                .map_err(|error| format!("no room for the weights: {error}"))?,
            first_phase: length,
            size,
            tuples,
            tables,
        };
        Ok(network.with_kernel(cpu))
    }

    fn with_kernel(self, cpu: Cpu) -> Self {
        let kernel = (self.size.cells() <= 16).then(|| Kernel::new(&self.tables, self.first_phase, cpu));
        Self { kernel, ..self }
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells that it looks at.
    pub fn tuples(&self) -> &Tuples {
        &self.tuples
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> &[AtomicI16] {
        &self.weights
    }

    /// Writes the indices that a board selects, one group for each tuple, and returns that of its phase.
    #[inline(always)]
    pub(crate) fn select(&self, board: &impl Readable, indices: &mut [Indices]) -> usize {
        if let Some(kernel) = &self.kernel {
            return kernel.select(board.symbols(), indices);
        }
        let ranks = board.ranks();
        let ranks = ranks.as_ref();
        for (table, indices) in self.tables.iter().zip(indices) {
            *indices = table.indices(ranks);
        }
        self.phase(ranks)
    }

    /// The evaluation of the board that selected these weights.
    #[inline(always)]
    pub(crate) fn evaluate_selected(&self, indices: &[Indices], phase: usize) -> f32 {
        let sum: i32 = indices.as_flattened().iter().map(|&index| self.weight(index as usize)).sum();
        (sum + self.weight(phase)) as f32 / WEIGHT_SCALE
    }

    #[inline(always)]
    fn phase(&self, ranks: &[u8]) -> usize {
        self.first_phase
            + ranks.iter().map(|&rank| usize::from(LARGE_UNITS[usize::from(symbol(rank))])).sum::<usize>()
    }

    #[inline(always)]
    pub(crate) fn weight(&self, index: usize) -> i32 {
        self.weights[index].load(Relaxed).into()
    }

    /// Boards that are evaluated together wait for memory together.
    #[inline(always)]
    fn evaluate_each<B: Readable, const N: usize>(&self, boards: [&B; N]) -> [f32; N] {
        let mut sums = [0; N];
        if let Some(kernel) = &self.kernel {
            let mut symbols = [boards[0].symbols(); N];
            for (symbols, board) in symbols.iter_mut().zip(boards) {
                *symbols = board.symbols();
            }
            kernel.sums(&self.weights, &symbols, &mut sums);
        } else {
            for (sum, board) in sums.iter_mut().zip(boards) {
                *sum = self.sum_plainly(board.ranks().as_ref());
            }
        }
        sums.map(|sum| sum as f32 / WEIGHT_SCALE)
    }

    fn sum_plainly(&self, ranks: &[u8]) -> i32 {
        let indices = self.tables.iter().flat_map(|table| table.indices(ranks));
        indices.map(|index| self.weight(index as usize)).sum::<i32>() + self.weight(self.phase(ranks))
    }
}

impl TupleImages {
    /// An index is the low two bits of every symbol, and above them the high two. Similar boards differ
    /// mostly in the low bits, so their weights share pages and cache lines.
    #[inline]
    fn indices(&self, ranks: &[u8]) -> Indices {
        self.cells.each_ref().map(|cells| {
            let symbols = cells.iter().rev().map(|&cell| u32::from(symbol(ranks[usize::from(cell)])));
            let (low, high) =
                symbols.fold((0, 0), |(low, high), symbol| (low << 2 | symbol & 3, high << 2 | symbol >> 2));
            self.start + (high << (2 * cells.len()) | low)
        })
    }
}

/// Tiles past 32768 that rank compression could not bring down all look like a 32768.
#[inline(always)]
fn symbol(rank: u8) -> u8 {
    rank.min(15)
}

/// A board whose ranks a network can read.
pub trait Readable: Board {
    /// Row by row, and then perhaps zeros.
    fn ranks(&self) -> impl AsRef<[u8]>;

    /// The first 16 ranks in one register.
    fn symbols(&self) -> Symbols;
}

impl Readable for Packed {
    #[inline(always)]
    fn ranks(&self) -> impl AsRef<[u8]> {
        Packed::ranks(*self)
    }

    #[inline(always)]
    fn symbols(&self) -> Symbols {
        Symbols::new(digits(self.0))
    }
}

impl<const N: usize> Readable for Words<N> {
    #[inline(always)]
    fn ranks(&self) -> impl AsRef<[u8]> {
        Words::ranks(self)
    }

    #[inline(always)]
    fn symbols(&self) -> Symbols {
        Symbols::new(Words::ranks(self).as_chunks::<16>().0[0].into())
    }
}

/// Values are the chance of dying, negated: floats are finest near zero, where most positions are.
impl<B: Readable> Evaluator<B> for Network {
    const IS_COSTLY: bool = true;
    const SEES_LOSS: bool = true;

    #[inline(always)]
    fn evaluate(&self, afterstate: &B) -> f32 {
        self.evaluate_each([afterstate])[0]
    }

    #[inline(always)]
    fn evaluate_batch(&self, afterstates: &[B], evals: &mut [f32]) {
        for (afterstates, evals) in afterstates.chunks(BOARDS).zip(evals.chunks_mut(BOARDS)) {
            let afterstate = |at: usize| &afterstates[at.min(afterstates.len() - 1)];
            let four = self.evaluate_each([afterstate(0), afterstate(1), afterstate(2), afterstate(3)]);
            evals.iter_mut().zip(four).for_each(|(eval, found)| *eval = found);
        }
    }

    /// A mispredicted branch would stop the four boards' reads from overlapping. So a move that changes
    /// nothing evaluates its opposite instead, whose weights are being fetched anyway.
    #[inline(always)]
    fn evaluate_moves(&self, board: &B, afterstates: &[B; 4]) -> [f32; 4] {
        let legal = [
            afterstates[0] != *board,
            afterstates[1] != *board,
            afterstates[2] != *board,
            afterstates[3] != *board,
        ];
        let stand_in = |way: usize| &afterstates[select_unpredictable(legal[way], way, way ^ 2)];
        let mut evals = self.evaluate_each([stand_in(0), stand_in(1), stand_in(2), stand_in(3)]);
        for (eval, is_legal) in evals.iter_mut().zip(legal) {
            *eval += select_unpredictable(is_legal, 0.0, f32::NEG_INFINITY);
        }
        evals
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -danger(eval)
    }

    #[inline(always)]
    fn lost(&self, _: &B) -> f32 {
        -1.0
    }
}

/// The chance of dying for an evaluation: `1 / (1 + e^eval)`, to four digits. It is spelled out because
/// the platforms' own `exp` is slower, and differs between them.
#[inline(always)]
pub fn danger(eval: f32) -> f32 {
    const BIAS: f32 = 127.0;
    let power = (eval * std::f32::consts::LOG2_E).clamp(-60.0, 60.0) + BIAS;
    let whole = power as u32;
    let part = power - whole as f32;
    // A cubic through 2^0 and 2^1, so that the pieces join.
    let fraction = 1.0 + part * (0.695_4 + part * (0.226_4 + part * 0.078_2));
    1.0 / (1.0 + f32::from_bits(whole << 23) * fraction)
}
