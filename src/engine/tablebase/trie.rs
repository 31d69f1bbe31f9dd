//! A set of 4x4 boards with a number for each, as it is kept on disk.
//!
//! The tiles of 64 and up are a board's *pattern*, and change seldom. The patterns are stored as a tree with a level
//! for each cell, whose nodes say which ranks follow. So are the small tiles of each pattern, over its other cells.

use super::codes::Codes;
use super::masked::{pattern_of, set_bits};
use crate::board::Packed;

/// Boards and their codes, as they are stored.
#[derive(Debug, Default)]
pub(super) struct Packing {
    /// For each node of the patterns' tree, a bit for each rank that follows.
    pub patterns: Vec<u16>,
    /// The same for the trees of small tiles.
    pub branches: Vec<u8>,
    /// Each code as the step from the one before, with its sign in the lowest bit. 255 stands for more to come.
    pub steps: Vec<u8>,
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

    /// The boards, ready to look up, and one in `every` of them with its code. `None` if the three lists do not fit each other.
    pub fn unpack(&self, every: usize) -> Option<(Codes, Vec<(Packed, u16)>)> {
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
        let (mut boards, mut roots, mut levels) = (Vec::new(), Vec::new(), Default::default());
        if !codes.is_empty() {
            grow(0, &mut patterns, codes.len(), &mut levels, &mut roots)?;
        }
        let (mut unpacked, mut samples, mut done) =
            (Codes::with_room(roots.len(), codes.len())?, Vec::new(), 0);
        for root in roots {
            boards.clear();
            grow(root, &mut branches, codes.len() - done, &mut levels, &mut boards)?;
            boards.iter().all(|&board| pattern_of(board) == root).then_some(())?;
            unpacked.add(root, &boards, &codes[done..]);
            let sampled = (done.next_multiple_of(every)..done + boards.len()).step_by(every);
            samples.extend(sampled.map(|at| (Packed(boards[at - done]), codes[at])));
            done += boards.len();
        }
        (done == codes.len() && patterns.is_empty() && branches.is_empty()).then_some((unpacked, samples))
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
        let level_nodes = nodes.split_off(..level.len())?;
        level_nodes.iter().all(|&ranks| ranks.into() != 0).then_some(())?;
        let count: usize = level_nodes.iter().map(|&ranks| ranks.into().count_ones() as usize).sum();
        (count <= most).then_some(())?;
        next.resize(count + 1, 0);
        let mut length = 0;
        for (&board, &ranks) in level.iter().zip(level_nodes) {
            // Most nodes have one child or two. Writing two in any case spares a branch that could not be predicted.
            let (ranks, child) =
                (ranks.into(), |ranks: u64| board | u64::from(ranks.trailing_zeros()) << place);
            let others = ranks & (ranks - 1);
            next[length..length + 2].copy_from_slice(&[child(ranks), child(others)]);
            length += 1 + usize::from(others != 0);
            for rank in set_bits(others & others.wrapping_sub(1)) {
                next[length] = board | u64::from(rank) << place;
                length += 1;
            }
        }
        next.truncate(count);
        std::mem::swap(level, next);
    }
    (level.len() <= most).then(|| boards.extend(&*level))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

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
        let (codes, samples) = packed().unpack(7).unwrap();
        assert_eq!((samples.len(), packed().boards()), (wanted.len().div_ceil(7), wanted.len()));
        assert!(samples.iter().all(|(board, code)| wanted[board] == *code));
        let (absent, unlike) = (Packed(0xedc0 << 48 | 4), Packed(0xf));
        for (&board, &code) in &wanted {
            assert_eq!(
                [absent, board, unlike].map(|board| codes.get(codes.fetch(board))),
                [None, Some(code), None]
            );
        }
        let (mut short_tree, mut short_codes) = (packed(), packed());
        short_tree.branches.remove(0);
        short_codes.steps.truncate(300);
        assert!(short_tree.unpack(1).is_none() && short_codes.unpack(1).is_none());
    }
}
