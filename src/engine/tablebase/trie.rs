//! A set of 4x4 boards with a number for each, small on disk and quick to look up.
//!
//! The tiles of 64 and up are a board's *pattern*, and change seldom. The patterns are stored as a tree with a level
//! for each cell, whose nodes say which ranks follow. So are the small tiles of each pattern, over its other cells.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::hint::select_unpredictable;
use std::ops::Range;

use super::masked::{pattern_of, set_bits};
use crate::board::Packed;

/// Boards and their codes.
#[derive(Debug)]
pub(super) struct Trie {
    /// The places of each pattern's boards.
    groups: HashMap<u64, Range<u32>, BuildHasherDefault<Fold>>,
    /// By pattern, and rising within one.
    boards: Vec<u64>,
    codes: Vec<u16>,
}

/// A [`Trie`] as it is stored.
#[derive(Debug, Default)]
pub(super) struct Packing {
    /// For each node of the patterns' tree, a bit for each rank that follows.
    pub patterns: Vec<u16>,
    /// The same for the trees of small tiles.
    pub branches: Vec<u8>,
    /// Each code as the step from the one before, with its sign in the lowest bit. 255 stands for more to come.
    pub steps: Vec<u8>,
}

impl Trie {
    fn grouped(boards: Vec<u64>, codes: Vec<u16>) -> Self {
        let mut end = 0;
        let group = |group: &[u64]| {
            let start = end;
            end += group.len() as u32;
            (pattern_of(group[0]), start..end)
        };
        let groups: Vec<_> = by_pattern(&boards).map(group).collect();
        Self { groups: groups.into_iter().collect(), boards, codes }
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// Each pattern and the count of its boards, in no order.
    pub fn patterns(&self) -> impl Iterator<Item = (Packed, u32)> {
        self.groups.iter().map(|(&pattern, places)| (Packed(pattern), places.end - places.start))
    }

    /// One board in `step`, with its code.
    pub fn every(&self, step: usize) -> impl Iterator<Item = (Packed, u16)> {
        (0..self.len()).step_by(step).map(|place| (Packed(self.boards[place]), self.codes[place]))
    }

    /// The codes of some boards. Their binary searches keep in step, so that the waits for memory overlap.
    #[inline(always)]
    pub fn get<const N: usize>(&self, wanted: [Packed; N]) -> [Option<u16>; N] {
        let (mut starts, mut lengths) = ([0; N], [0; N]);
        for at in 0..N {
            if let Some(places) = self.groups.get(&pattern_of(wanted[at].0)) {
                (starts[at], lengths[at]) = (places.start as usize, places.len());
            }
        }
        while lengths.iter().any(|&length| length > 1) {
            for at in 0..N {
                let half = lengths[at] / 2;
                starts[at] += select_unpredictable(self.boards[starts[at] + half] <= wanted[at].0, half, 0);
                lengths[at] -= half;
            }
        }
        let mut codes = [None; N];
        for at in (0..N).filter(|&at| self.boards.get(starts[at]) == Some(&wanted[at].0)) {
            codes[at] = Some(self.codes[starts[at]]);
        }
        codes
    }
}

impl Packing {
    /// From boards and their codes, in any order.
    pub fn new(mut entries: Vec<(Packed, u16)>) -> Self {
        entries.sort_unstable_by_key(|&(Packed(board), _)| (pattern_of(board), board));
        let (boards, codes): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(Packed(board), code)| (board, code)).unzip();
        let mut packing = Self::default();
        let patterns: Vec<u64> = by_pattern(&boards).map(|group| pattern_of(group[0])).collect();
        packing.patterns.extend(nodes(&patterns, 0));
        for group in by_pattern(&boards) {
            packing.branches.extend(nodes(group, pattern_of(group[0])).map(|ranks| ranks as u8));
        }
        let mut last = 0;
        for code in codes {
            let step = code.wrapping_sub(std::mem::replace(&mut last, code)).cast_signed();
            let step = (step << 1 ^ step >> 15).cast_unsigned();
            packing
                .steps
                .extend(std::iter::repeat_n(255, usize::from(step / 255)).chain([(step % 255) as u8]));
        }
        packing
    }

    /// The count of boards.
    pub fn boards(&self) -> usize {
        self.steps.iter().filter(|&&part| part < 255).count()
    }

    /// `None` if the three lists do not fit each other.
    pub fn unpack(&self) -> Option<Trie> {
        let (mut patterns, mut branches, steps) = (&self.patterns[..], &self.branches[..], &self.steps);
        let (mut codes, mut code, mut step) = (Vec::with_capacity(steps.len()), 0_u16, 0_u16);
        for &part in steps {
            step = step.checked_add(part.into())?;
            if part < 255 {
                code = code.wrapping_add(step >> 1 ^ (step & 1).wrapping_neg());
                codes.push(code);
                step = 0;
            }
        }
        let (mut boards, mut roots, mut levels) =
            (Vec::with_capacity(codes.len()), Vec::new(), Default::default());
        if !codes.is_empty() {
            grow(0, &mut patterns, codes.len(), &mut levels, &mut roots)?;
        }
        for root in roots {
            let start = boards.len();
            grow(root, &mut branches, codes.len() - start, &mut levels, &mut boards)?;
            boards[start..].iter().all(|&board| pattern_of(board) == root).then_some(())?;
        }
        let is_whole = boards.len() == codes.len() && patterns.is_empty() && branches.is_empty();
        (is_whole && u32::try_from(boards.len()).is_ok()).then(|| Trie::grouped(boards, codes))
    }
}

fn by_pattern(boards: &[u64]) -> impl Iterator<Item = &[u64]> {
    boards.chunk_by(|&a, &b| pattern_of(a) == pattern_of(b))
}

/// The places of a board's empty cells, from the highest.
fn free_places(root: u64) -> impl Iterator<Item = u32> {
    set_bits(Packed(root).empty_bits().reverse_bits()).map(|place| 63 - place)
}

/// The tree of some rising boards that all have the tiles of `root`, level by level.
fn nodes(boards: &[u64], root: u64) -> impl Iterator<Item = u16> {
    free_places(root).flat_map(move |place| {
        let nodes = boards.chunk_by(move |a, b| (a ^ b) >> place >> 4 == 0);
        nodes.map(move |node| node.iter().fold(0, |ranks, board| ranks | 1 << (board >> place & 15)))
    })
}

/// Takes one tree from `nodes`, and adds its boards to `boards`. `None` if it is damaged, or has over `most`.
pub(super) fn grow<T: Copy + Into<u64>>(
    root: u64,
    nodes: &mut &[T],
    most: usize,
    [level, next]: &mut [Vec<u64>; 2],
    boards: &mut Vec<u64>,
) -> Option<()> {
    level.clear();
    level.push(root);
    for place in free_places(root) {
        next.clear();
        for (&board, &ranks) in level.iter().zip(nodes.split_off(..level.len())?) {
            (ranks.into() != 0).then_some(())?;
            set_bits(ranks.into()).for_each(|rank| next.push(board | u64::from(rank) << place));
        }
        std::mem::swap(level, next);
        (level.len() <= most).then_some(())?;
    }
    (level.len() <= most).then(|| boards.extend(&*level))
}

/// One multiply. A map takes its slot from the low bits, which the walls would leave all alike.
#[derive(Default)]
pub(super) struct Fold(u64);

impl Hasher for Fold {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, board: u64) {
        let product = u128::from(self.0 ^ board) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::draw;

    #[test]
    fn boards_and_codes_come_back_from_their_packing() {
        // Few patterns with many boards each, and then boards that share nothing.
        let board = |at: u64| {
            if at < 3000 { 0xedc0 << 48 | draw(1, at) & 0x0009_0553_1155_1313 } else { draw(2, at) }
        };
        let wanted: HashMap<_, _> =
            (0..4000).map(|at| (Packed(board(at)), draw(3, at) as u16 >> (at % 16))).collect();
        let packed = || Packing::new(wanted.clone().into_iter().collect());
        let trie = packed().unpack().unwrap();
        assert_eq!((trie.len(), packed().boards()), (wanted.len(), wanted.len()));
        let (absent, unlike) = (Packed(0xedc0 << 48 | 4), Packed(0xf));
        for (&board, &code) in &wanted {
            assert_eq!(trie.get([absent, board, unlike]), [None, Some(code), None]);
        }
        let (mut short_tree, mut short_codes) = (packed(), packed());
        short_tree.branches.remove(0);
        short_codes.steps.truncate(300);
        assert!(short_tree.unpack().is_none() && short_codes.unpack().is_none());
    }
}
