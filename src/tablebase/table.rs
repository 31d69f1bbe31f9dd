//! The part of a formation's solution that games need, and its probe.

use std::ops::RangeInclusive;
use std::path::Path;

use super::formation::{Formation, Order};
use super::masked::{Slides, pattern_of};
use super::pattern_map::PatternMap;
use super::probe::Probe;
use super::risk::Risk;
use super::walls::Masked;
use crate::Grid;
use crate::board::Packed;
use crate::store::StoreError;

/// The merges that end a phase leave tiles that add up to about 8 to 24, so the next one starts there.
pub(super) const ENTRY_LAYERS: RangeInclusive<usize> = 4..=12;

/// The masked afterstates of a formation, in groups of one pattern.
#[derive(Debug)]
pub struct Table {
    pub(super) formation: Formation,
    map: PatternMap,
    /// By the pattern's number, where its boards end. The first, 0, is where those of pattern 1 start.
    pub(super) ends: Vec<u32>,
    /// Rising within a group.
    pub(super) boards: Vec<u64>,
    pub(super) risks: Vec<Risk>,
}

impl Table {
    pub(super) fn new(formation: Formation, mut kept: Vec<(u64, Risk)>) -> Self {
        kept.sort_unstable_by_key(|&(board, _)| (pattern_of(board), board));
        let (boards, risks): (Vec<_>, _) = kept.into_iter().unzip();
        let mut ends = vec![0];
        for group in boards.chunk_by(|&a, &b| pattern_of(a) == pattern_of(b)) {
            ends.push(ends[ends.len() - 1] + group.len() as u32);
        }
        Self::from_groups(formation, ends, boards, risks)
    }

    /// No group may be empty.
    pub(super) fn from_groups(
        formation: Formation,
        ends: Vec<u32>,
        boards: Vec<u64>,
        risks: Vec<Risk>,
    ) -> Self {
        let mut map = PatternMap::new(ends.len(), 2);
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

    /// The count of its boards.
    pub fn boards(&self) -> usize {
        self.boards.len()
    }

    /// Writes it in one step.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        super::file::save(self, path)
    }

    /// The chance from an afterstate on which the aim is still to be met.
    #[cfg(test)]
    pub fn chance(&self, after: Packed) -> Option<f32> {
        self.risk(self.formation.mask(after)?.board).map(Risk::chance)
    }

    /// Its afterstates at the start of a phase, with the smallest walls that fit.
    #[cfg(test)]
    pub fn entries(&self) -> Vec<Packed> {
        let early =
            self.boards.iter().filter(|&&board| ENTRY_LAYERS.contains(&self.formation.layer_of(board)));
        early.map(|&board| self.formation.unmask(board)).collect()
    }

    /// `None` unless the position is in the formation, in any corner, and there is a move. Where none is kept, it may
    /// value `bridge` afterstates to find one that leads back to the kept boards.
    #[inline]
    pub fn probe(&self, grid: &Grid, bridge: usize) -> Option<Probe> {
        let (position, small_wall) = self.formation.pack(grid.classic_ranks()?)?;
        self.probe_packed(position, small_wall, bridge)
    }

    #[inline]
    pub(super) fn probe_packed(
        &self,
        position: Packed,
        small_wall: Option<u8>,
        bridge: usize,
    ) -> Option<Probe> {
        let formation = &self.formation;
        let Masked { board, is_exact } = formation.mask(position)?;
        if formation.order == Order::Falling && !formation.walls_fall(position) {
            return None;
        }
        let mut chances =
            Slides::get().of(board).map(|after| self.kept_chance((after != board).then_some(after)?));
        let is_bridged = chances == [None; 4];
        // Small walls are met in easy phases, where a search does well, and in less time.
        if is_bridged && bridge > 0 && small_wall.is_none() {
            chances = self.bridge(board, bridge);
        }
        let aim = (is_exact && !is_bridged && small_wall.is_none()).then_some(formation.aim());
        (chances != [None; 4]).then_some(Probe { chances, aim, small_wall, is_bridged })
    }
}
