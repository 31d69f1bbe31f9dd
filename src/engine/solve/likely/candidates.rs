//! The afterstates of one tile sum that the forward half has reached, before it chooses which to keep.

use std::hint::select_unpredictable;

use super::problem::Estimate;
use crate::board::Packed;
use crate::memory::prefetch;

/// How many positions ahead their moves' slots are fetched.
const AHEAD: usize = 6;

/// What is known of a candidate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// Its hopeful value in the last pass, or else that of its estimate.
    pub hope: f32,
    /// The hopeful value of its estimate, which it has whenever it is not kept.
    pub looks: f32,
    /// The chance of being reached.
    pub mass: f32,
    pub estimate: Estimate,
}

/// Boards in the order in which they were first reached. Number 0 stands for every illegal move.
pub struct Candidates {
    pub boards: Vec<Packed>,
    pub known: Vec<Candidate>,
    /// For a new 2 and a new 4: each position that leads here, as the numbers of its four afterstates.
    pub positions: [Vec<[u32; 4]>; 2],
    /// A hash table of the boards' numbers, at most a third full.
    slots: Vec<u32>,
}

impl Candidates {
    /// With room for those of a narrow pass, which would otherwise spend much of its time on growing the lists.
    pub fn new() -> Self {
        const ROOM: usize = 256;
        let (boards, known) = (Vec::with_capacity(ROOM), Vec::with_capacity(ROOM));
        Self {
            boards,
            known,
            positions: [(); 2].map(|()| Vec::with_capacity(ROOM / 4)),
            slots: vec![0; 4 * ROOM],
        }
    }

    /// Forgets all boards, and keeps the memory.
    pub fn clear(&mut self) {
        if self.boards.len() > 1 {
            self.slots.fill(0);
        }
        self.boards.clear();
        self.boards.push(Packed(0));
        self.known.clear();
        self.known.push(Candidate { estimate: Estimate::settled(0.0), ..Candidate::default() });
        self.positions.iter_mut().for_each(Vec::clear);
    }

    /// Gives `found` the numbers of each row of boards. New ones are added to `boards`, but not to `known`.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, rows: &[[Packed; N]], mut found: impl FnMut([u32; N])) {
        let mut count = self.boards.len();
        self.make_room(count + N * rows.len());
        let (slots, boards) = (&mut self.slots[..], &mut self.boards[..]);
        let (mask, shift) = (slots.len() - 1, 64 - slots.len().ilog2());
        for (at, row) in rows.iter().enumerate() {
            for &board in rows.get(at + AHEAD).unwrap_or(row) {
                prefetch(slots.as_ptr().wrapping_add(home(board, shift)));
            }
            let mut numbers = [0; N];
            for (number, &board) in numbers.iter_mut().zip(row) {
                let mut slot = home(board, shift) & mask;
                while (slots[slot] != 0) & (boards[slots[slot] as usize] != board) {
                    slot = (slot + 1) & mask;
                }
                // Whether a board is new cannot be predicted, so both cases do the same stores.
                let is_new = (slots[slot] == 0) & (board.0 != 0);
                *number = select_unpredictable(is_new, count as u32, slots[slot]);
                (slots[slot], boards[count]) = (*number, board);
                count += usize::from(is_new);
            }
            found(numbers);
        }
        self.boards.truncate(count);
    }

    fn make_room(&mut self, boards: usize) {
        if 3 * boards > self.slots.len() {
            self.slots = vec![0; (3 * boards).next_power_of_two()];
            let (mask, shift) = (self.slots.len() - 1, 64 - self.slots.len().ilog2());
            for (number, &board) in self.boards.iter().enumerate().skip(1) {
                let mut slot = home(board, shift);
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & mask;
                }
                self.slots[slot] = number as u32;
            }
        }
        self.boards.resize(boards, Packed(0));
    }
}

/// The boards of a layer differ in few cells, and one multiply alone would leave them in clusters.
#[inline(always)]
fn home(Packed(board): Packed, shift: u32) -> usize {
    ((board ^ board >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift) as usize
}
