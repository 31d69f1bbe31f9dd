//! What a solve of 4x4 is for, and how its boards stand for real ones.
//!
//! Where the walls merge, a solve needs their real tiles. Elsewhere it is made on *masked* boards, whose walls are all
//! alike. One solution then serves walls of any sizes, in any order.

use std::sync::Arc;

use super::formation::{Aim, Formation};
use super::masked::{self, Slides, WALL};
use super::phases::LEAST_WALL;
use crate::board::{Fours, Packed};

/// How far past the goal's own sum the tiles may go before the last merges are made.
pub(super) const GRACE: u32 = 160;

/// A solve on real tiles goes this far into the next phase, where the network values what it has left behind.
const OVERRUN: u32 = 128;

/// What counts as success.
#[derive(Clone, Debug)]
pub enum Goal {
    /// Making a tile of this rank, which is at most 16.
    Tile(u8),
    /// Building the next 1024 in any [phase](super::phases) with as many walls as this one.
    Phase(u32),
    /// Passing this phase on its real tiles, with its merges, and entering the next one well.
    Ordered(u32),
    /// Meeting its aim without leaving it.
    Formation(Arc<Formation>),
}

/// A goal, and the tile sums in which it is met.
#[derive(Clone, Debug)]
pub struct Task {
    pub goal: Goal,
    pub fours: Fours,
    /// The least tile sum at which the goal can be met.
    pub goal_sum: u32,
    /// No board with a greater tile sum is kept.
    pub last_sum: u32,
    /// The real ranks that the walls stand for, from the largest. Empty if the boards are real.
    walls: Vec<u8>,
}

impl Task {
    /// Making a tile, from boards with this tile sum.
    pub fn tile(rank: u8, sum: u32) -> Self {
        let goal_sum = 1 << rank;
        Self {
            goal: Goal::Tile(rank),
            fours: Fours::CLASSIC,
            goal_sum,
            last_sum: sum.max(goal_sum) + GRACE,
            walls: Vec::new(),
        }
    }

    /// Passing a phase under 64.
    pub fn phase(number: u32) -> Self {
        let walls: Vec<u8> =
            (LEAST_WALL..16).rev().filter(|rank| number >> (rank - LEAST_WALL) & 1 == 1).collect();
        let goal_sum = ((walls.len() as u32) << WALL) + (1 << LEAST_WALL);
        Self { goal: Goal::Phase(number), fours: Fours::CLASSIC, goal_sum, last_sum: goal_sum + GRACE, walls }
    }

    /// Passing a phase under 64 on its real tiles.
    pub fn ordered(number: u32) -> Self {
        let last_sum = ((number + 1) << LEAST_WALL) + OVERRUN;
        Self {
            goal: Goal::Ordered(number),
            fours: Fours::CLASSIC,
            goal_sum: last_sum,
            last_sum,
            walls: Vec::new(),
        }
    }

    /// Meeting a formation's aim.
    pub fn formation(formation: Formation) -> Self {
        let aim = formation.aim();
        let walls: Vec<u8> = (aim.last_rank()..aim.goal + aim.walls).rev().collect();
        let goal_sum = ((walls.len() as u32) << WALL) + (1 << aim.last_rank());
        let last_sum = goal_sum + formation.spare;
        Self { goal: Goal::Formation(Arc::new(formation)), fours: Fours::CLASSIC, goal_sum, last_sum, walls }
    }

    /// The same with this chance of a 4, in place of the classic one.
    pub fn with_fours(self, fours: Fours) -> Self {
        Self { fours, ..self }
    }

    /// What its values are chances of.
    pub fn aim(&self) -> Aim {
        match &self.goal {
            Goal::Tile(rank) => Aim::tile(*rank),
            Goal::Phase(number) | Goal::Ordered(number) => Aim::next(LEAST_WALL, number.count_ones() as u8),
            Goal::Formation(formation) => formation.aim(),
        }
    }

    /// The count of tile sums from that of a board to the last.
    pub fn layers_from(&self, board: Packed) -> usize {
        self.last_sum.saturating_sub(board.tile_sum()) as usize / 2 + 1
    }

    /// The slides of its boards, if they are masked.
    pub(super) fn masked_slides(&self) -> Option<&'static Slides> {
        (!self.walls.is_empty()).then(Slides::get)
    }

    /// The real board that one of its own stands for.
    #[inline]
    pub fn real(&self, board: Packed) -> Packed {
        if self.walls.is_empty() { board } else { masked::unmasked(board, &self.walls) }
    }

    /// The tile sum of that board.
    #[inline]
    pub fn real_sum(&self, sum: u32) -> u32 {
        self.walls.iter().fold(sum, |sum, rank| sum.wrapping_add(1 << rank).wrapping_sub(1 << WALL))
    }

    /// The last of the network's stages that has to be passed.
    pub fn last_stage(&self) -> usize {
        (self.real_sum(self.goal_sum) - 1) as usize / 512
    }
}
