//! Which boards belong to a formation, and a gapless numbering of those with one tile sum.
//!
//! A board is a *head*, its first ten cells, and a *tail*, its last six. Within a layer, the boards
//! whose heads have one sum form a block: every such head with every tail that makes up the rest.

use std::hint::select_unpredictable;
use std::io;

use crate::board::Packed;
use crate::memory::LargeArray;
use crate::solve::layer_of;

/// The five walls that every formation has, as different ranks that never merge.
pub const WALLS: u64 = 0x00bc_0def;
const WALL_CELLS: u64 = 0x00ff_0fff;
/// Where the first of the two tiles is built.
const ANCHOR: usize = 6;
/// The cells from which the second can slide into it.
const BESIDE_ANCHOR: [usize; 2] = [7, 10];
const HEAD_CELLS: usize = 10;
/// A power of two, and more than the layers of any formation.
const MOST_LAYERS: usize = 1024;
/// The layers after the first one that can hold the two tiles. More gains under 0.0001.
const SPARE_LAYERS: usize = 32;

/// The boards that a solver may use. Any other counts as lost, so a tighter one is solved sooner, and its
/// chances are still those of a real way to play.
#[derive(Clone, Copy, Debug)]
pub struct Formation {
    /// The walls' ranks in their cells, and 0 elsewhere.
    pub(super) walls: u64,
    pub(super) wall_cells: u64,
    /// The largest rank in each cell.
    caps: [u8; 16],
}

impl Formation {
    /// Five walls, and two 512s to build.
    pub const FULL: Self =
        Self { walls: WALLS, wall_cells: WALL_CELLS, caps: [0, 0, 0, 7, 0, 0, 9, 7, 9, 9, 9, 9, 6, 6, 6, 6] };
    /// Eight walls, and two 16s to build: small enough to be checked by brute force.
    pub const SMALL: Self = Self {
        walls: WALLS | 0x0008_009a_0000_0000,
        wall_cells: WALL_CELLS | 0x000f_00ff_0000_0000,
        caps: [0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 4, 0, 4, 4, 4],
    };

    /// The layers are numbered by half the sum of the tiles that are not walls.
    pub(super) fn layer_count(self) -> usize {
        self.first_winning_layer() + SPARE_LAYERS
    }

    pub(super) fn first_winning_layer(self) -> usize {
        1 << self.caps[ANCHOR]
    }

    pub(super) fn layer_of(self, board: u64) -> usize {
        layer_of(Packed(board & !self.wall_cells))
    }

    #[inline(always)]
    pub(super) fn keeps_walls(self, board: u64) -> bool {
        board & self.wall_cells == self.walls
    }

    /// Whether the two tiles lie side by side. The walls must be in place.
    #[inline(always)]
    pub(super) fn is_won(self, board: u64) -> bool {
        let has_goal = |cell: usize| board >> (4 * cell) & 0xf == u64::from(self.caps[ANCHOR]);
        has_goal(ANCHOR) & (has_goal(BESIDE_ANCHOR[0]) | has_goal(BESIDE_ANCHOR[1]))
    }

    /// Every way to fill these cells with ranks up to `largest`.
    pub(super) fn fillings(self, cells: std::ops::Range<usize>, largest: u8) -> Vec<u64> {
        cells.rev().fold(vec![0], |boards, cell| {
            let ranks = 0..=u64::from(self.caps[cell].min(largest));
            boards
                .iter()
                .flat_map(|board| ranks.clone().map(move |rank| board | rank << (4 * cell)))
                .collect()
        })
    }
}

/// Best play keeps its largest tile at the anchor, once that is more than a 32.
fn is_sound_head(head: u64) -> bool {
    let ranks = Packed(head).ranks();
    let lag = match ranks.iter().fold(0, |top, &rank| rank.max(top)) {
        ..6 => 0,
        6 => 5_u8.saturating_sub(ranks[ANCHOR]),
        top => top - ranks[ANCHOR],
    };
    lag == 0 && unmerged(&ranks) <= 1
}

fn is_sound_tail(tail: u64) -> bool {
    let ranks = Packed(tail).ranks();
    let small_sum: u32 = ranks.iter().filter(|rank| (1..5).contains(*rank)).map(|&rank| 1 << rank).sum();
    small_sum <= 80 && unmerged(&ranks) <= 1 && ranks.iter().filter(|&&rank| rank >= 6).count() <= 3
}

/// The tiles from 32 to 256 that repeat an earlier one.
fn unmerged(ranks: &[u8; 16]) -> usize {
    (5..9).map(|rank| ranks.iter().filter(|&&own| own == rank).count().saturating_sub(1)).sum()
}

/// The boards of one layer.
pub(super) struct Layer {
    /// By the head's layer: the block's first number, and its count of tails.
    blocks: [[u32; 2]; MOST_LAYERS],
    /// The count of boards, which is also the number given to any board outside the formation.
    pub length: usize,
}

/// Numbers the boards of each layer.
pub(super) struct Numbering {
    pub formation: Formation,
    /// By layer. The heads include the walls.
    heads: Vec<Vec<u64>>,
    tails: Vec<Vec<u64>>,
    /// By [`head_key`]: the head's layer, above its place in that counted from 1. Otherwise 0.
    head_places: LargeArray<u32>,
    /// By the tail's bits: its place counted from 1, or 0.
    tail_places: LargeArray<u16>,
    pub layers: Vec<Layer>,
}

/// Cells 5 to 9, with cell 3 in the place of the wall in cell 5.
#[inline(always)]
fn head_key(board: u64) -> usize {
    ((board >> 20 & 0xf_fff0) | (board >> 12 & 0xf)) as usize
}

#[inline(always)]
fn tail_key(board: u64) -> usize {
    (board >> (4 * HEAD_CELLS)) as usize
}

impl Numbering {
    pub fn new(formation: Formation) -> io::Result<Self> {
        let count = formation.layer_count();
        let (mut heads, mut head_places) = (vec![Vec::new(); count], LargeArray::zeroed(1 << 20)?);
        let (mut tails, mut tail_places) = (vec![Vec::new(); count], LargeArray::zeroed(1 << 24)?);
        for head in formation.fillings(0..HEAD_CELLS, u8::MAX).into_iter().filter(|&head| is_sound_head(head))
        {
            let layer = formation.layer_of(head);
            let Some(heads) = heads.get_mut(layer) else { continue };
            heads.push(head | formation.walls);
            head_places[head_key(head | formation.walls)] = (layer << 16 | heads.len()) as u32;
        }
        for tail in
            formation.fillings(HEAD_CELLS..16, u8::MAX).into_iter().filter(|&tail| is_sound_tail(tail))
        {
            let Some(tails) = tails.get_mut(formation.layer_of(tail)) else { continue };
            tails.push(tail);
            tail_places[tail_key(tail | formation.walls)] = tails.len() as u16;
        }
        let layer = |number: usize| {
            let mut layer = Layer { blocks: [[0; 2]; MOST_LAYERS], length: 0 };
            for (of_head, heads) in heads.iter().enumerate().take(number + 1) {
                // The first 512 is built at the anchor, so a tail holds one only after the head does.
                let is_early = number - of_head >= 256 && of_head < 256;
                let tails = if is_early { 0 } else { tails[number - of_head].len() };
                layer.blocks[of_head] = [layer.length as u32, tails as u32];
                layer.length += heads.len() * tails;
            }
            layer
        };
        Ok(Self {
            layers: (0..count).map(layer).collect(),
            formation,
            heads,
            tails,
            head_places,
            tail_places,
        })
    }

    /// The heads and the tails of each block of a layer, in the order of their numbers.
    pub fn blocks(&self, layer: usize) -> impl Iterator<Item = (&[u64], &[u64])> {
        let used = (0..=layer).filter(move |&of_head| self.layers[layer].blocks[of_head][1] > 0);
        used.map(move |of_head| (&self.heads[of_head][..], &self.tails[layer - of_head][..]))
    }

    /// The number of a board in its own layer. The walls must be in place.
    #[inline(always)]
    pub fn number(&self, layer: &Layer, board: u64) -> usize {
        let (head, tail) = (self.head_places[head_key(board)], u32::from(self.tail_places[tail_key(board)]));
        let [first, tails] = layer.blocks[(head >> 16) as usize % MOST_LAYERS];
        let (head, tail) = ((head & 0xffff).wrapping_sub(1), tail.wrapping_sub(1));
        let number = first.wrapping_add(head.wrapping_mul(tails)).wrapping_add(tail);
        select_unpredictable((head != u32::MAX) & (tail < tails), number as usize, layer.length)
    }
}
