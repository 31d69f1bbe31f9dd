//! The part of a formation's solution that games need, and its probe.

use super::pattern_map::PatternMap;
use super::risk::Risk;
use crate::Grid;
use crate::engine::tablebase::masked::{Slides, pattern_of};
use crate::engine::tablebase::walls::Masked;
use crate::engine::tablebase::{Formation, Probe};

/// The masked afterstates of a formation, in groups of one pattern.
#[derive(Debug)]
pub struct Table {
    pub(super) formation: Formation,
    map: PatternMap,
    /// By the pattern's number, where its boards end. The first, 0, is where those of pattern 1 start.
    ends: Vec<u32>,
    /// Rising within a group.
    boards: Vec<u64>,
    risks: Vec<Risk>,
}

impl Table {
    /// No group may be empty.
    pub(super) fn from_groups(
        formation: Formation,
        ends: Vec<u32>,
        boards: Vec<u64>,
        risks: Vec<Risk>,
    ) -> Self {
        let mut map = PatternMap::new(ends.len());
        ends[1..].iter().for_each(|&end| _ = map.insert(pattern_of(boards[end as usize - 1])));
        Self { formation, map, ends, boards, risks }
    }

    #[inline]
    fn risk(&self, after: u64) -> Option<Risk> {
        let found = self.map.get(pattern_of(after));
        let number = (found.number as usize).checked_sub(1)?;
        let (start, end) = (self.ends[number] as usize, self.ends[number + 1] as usize);
        Some(self.risks[start + self.boards[start..end].binary_search(&found.turn(after)).ok()?])
    }

    /// The chance from a masked afterstate that is kept, or won.
    #[inline]
    pub fn kept_chance(&self, after: u64) -> Option<f32> {
        self.risk(after).map(Risk::chance).or_else(|| self.formation.is_won(after).then_some(1.0))
    }

    /// The kept moves of a position that is in the formation, in any corner.
    #[inline]
    pub fn look_up(&self, grid: &Grid) -> Option<Probe> {
        let Masked { board, is_exact, small_wall } = self.formation.find(grid.classic_ranks()?)?;
        let chances =
            Slides::get().of(board).map(|after| self.kept_chance((after != board).then_some(after)?));
        (chances != [None; 4]).then(|| Probe {
            chances,
            aim: is_exact.then(|| self.formation.aim()),
            small_wall,
        })
    }

    /// Values up to `nodes` afterstates to find the moves that lead back to the kept boards.
    pub fn bridge(&self, grid: &Grid, nodes: usize) -> Option<Probe> {
        let masked = self.formation.find(grid.classic_ranks()?)?;
        // Small walls are met in easy phases, where a search does well, and in less time.
        let is_wanted = nodes > 0 && masked.small_wall.is_none() && self.look_up(grid).is_none();
        is_wanted.then(|| Probe { chances: self.ways_back(masked.board, nodes), aim: None, small_wall: None })
    }
}
