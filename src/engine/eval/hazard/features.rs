//! What the network sees of a board: its stage, and the tiles of small groups of cells.
//!
//! The large tiles are relabelled by their order, and the board is turned so that they lie toward the top left.
//! So one set of weights serves all eight images, and 8192-2048-512 is learned together with 16384-4096-512.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16};

use crate::board::{Packed, Size, Symmetry};
use crate::simd::{NO_BYTE as NONE, Simd, digits};

/// The rank of the smallest large tile, 512.
pub const LARGE: u8 = 9;
/// The stage in which the large tiles add up to 65536, and have only to be merged.
pub const LAST_STAGE: usize = 128;
/// How many stages there are.
pub const STAGES: usize = LAST_STAGE + 1;
/// The features of one board: one for each group, and its stage.
pub const ACTIVE: usize = GROUPS.len() + 1;
/// How many features there are in all.
pub const FEATURES: usize = FIRST_STAGE + STAGES;
/// The first feature that is of a pair of cells or a stage. These are few, and all of them are met often.
pub const FIRST_DENSE: usize = QUADS << 16;
const FIRST_STAGE: usize = FIRST_DENSE + ((GROUPS.len() - QUADS) << 8);
/// Boards with up to 3, with 4, with 5 and with more large tiles each have their own last layers.
pub const HEADS: usize = 4;

/// The groups of four cells, which come first.
pub const QUADS: usize = 17;
/// The features of a board, rounded up to a whole number of the widest vectors.
pub(super) const PADDED: usize = ACTIVE.next_multiple_of(16);

/// The rows, the columns, the squares, and pairs, which tell something even of a board never met.
#[rustfmt::skip]
const GROUPS: [[u8; 4]; 24] = [
    [0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15],
    [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
    [0, 1, 4, 5], [1, 2, 5, 6], [2, 3, 6, 7],
    [4, 5, 8, 9], [5, 6, 9, 10], [6, 7, 10, 11],
    [8, 9, 12, 13], [9, 10, 13, 14], [10, 11, 14, 15],
    [2, 3, NONE, NONE], [4, 5, NONE, NONE], [6, 7, NONE, NONE], [8, 9, NONE, NONE],
    [10, 11, NONE, NONE], [12, 13, NONE, NONE], [14, 15, NONE, NONE],
];

/// The cells of each group in the order of [`place`], and its first feature. The lanes after the groups get feature 0.
const GROUP_LANES: ([[u8; 4]; PADDED], [u32; PADDED]) = {
    let (mut cells, mut firsts, mut group, mut first) = ([[NONE; 4]; PADDED], [0; PADDED], 0, 0);
    while group < GROUPS.len() {
        let [a, b, c, d] = GROUPS[group];
        (cells[group], firsts[group]) = (if group < QUADS { [d, c, b, a] } else { [a, b, c, d] }, first);
        first += if group < QUADS { 1 << 16 } else { 1 << 8 };
        group += 1;
    }
    (cells, firsts)
};

/// Where a feature's slot is kept, and the other way round. A group's last cell changes most often in play, so
/// features that differ only in it are put in one cache line.
#[inline(always)]
pub fn place(feature: u32) -> u32 {
    let swapped = u32::from((feature as u16).swap_bytes());
    let reversed = feature & !0xffff | (swapped & 0x0f0f) << 4 | swapped >> 4 & 0x0f0f;
    if feature < FIRST_DENSE as u32 { reversed } else { feature }
}

/// Each rank's worth in 512s.
const UNITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64];
/// How hard each label pulls the top left corner to itself. Small tiles do not, so the image seldom changes.
const PULLS: [u8; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 3, 5, 8, 13, 21, 40, 90, 250];
/// How far each cell is left of the centre, and how far above it.
const ARMS: [[i16; 16]; 2] = [
    [3, 1, -1, -3, 3, 1, -1, -3, 3, 1, -1, -3, 3, 1, -1, -3],
    [3, 3, 3, 3, 1, 1, 1, 1, -1, -1, -1, -1, -3, -3, -3, -3],
];

/// For each stage, the label of each rank. The stage's own tiles from 2048 up count down from 15. Any other
/// such tile is one of a pair about to merge, and is labelled one below the tile that they will make.
static LABELS: [[u8; 16]; STAGES] = {
    let mut labels = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; STAGES];
    let mut stage = 0;
    while stage < LAST_STAGE {
        let (mut rank, mut next, mut above) = (15, 15, 16);
        while rank >= 11 {
            if stage & UNITS[rank] as usize != 0 {
                (above, next) = (next, next - 1);
            } else if above > 11 {
                above -= 1;
            }
            labels[stage][rank] = above;
            rank -= 1;
        }
        stage += 1;
    }
    labels
};

/// For each symmetry, the cell that each cell of the image is read from.
static SOURCES: [[u8; 16]; 8] = {
    let (mut sources, mut index) = ([[0; 16]; 8], 0);
    while index < 8 * 16 {
        sources[index / 16][index % 16] = Symmetry::ALL[index / 16].source(Size::CLASSIC, index % 16) as u8;
        index += 1;
    }
    sources
};

/// One board, as the network reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Their [places](place), each below [`FEATURES`].
    pub active: [u32; ACTIVE],
    /// See [`stage`].
    pub stage: u8,
    /// Below [`HEADS`].
    pub head: u8,
}

/// The sum of the large tiles, in 512s. It rises by one each time that two 256s merge.
#[inline(always)]
pub fn stage(board: Packed) -> usize {
    (Packed(board.0 & (board.cells_from(LARGE) * 0xf)).tile_sum() as usize >> LARGE).min(LAST_STAGE)
}

/// A board with these ranks. Tiles past 32768 move down into the highest gaps, so that play after 65536 is like
/// play after 32768. `None` if there is no gap: the tiles are then all different, and no move is left.
#[inline(always)]
pub fn packed(ranks: &[u8; 16]) -> Option<Packed> {
    Packed::holding(ranks).or_else(|| closed_up(*ranks))
}

#[cold]
fn closed_up(mut ranks: [u8; 16]) -> Option<Packed> {
    while let Some(top) = ranks.into_iter().max().filter(|&top| top > 15) {
        let sum = ranks.iter().fold(0u128, |sum, &rank| sum.wrapping_add(1u128.wrapping_shl(rank.into())));
        let gaps = || (1..top).rev().filter(|gap| !ranks.contains(gap));
        // A gap that the tiles below are about to fill is a last resort.
        let gap =
            gaps().find(|&gap| gap >= LARGE && sum.wrapping_shr(gap.into()) & 1 == 0).or(gaps().next())?;
        ranks = ranks.map(|rank| rank - u8::from(rank > gap));
    }
    Some(Packed::from_ranks(&ranks))
}

/// The place in [`Symmetry::ALL`] of the image whose weight is furthest left, and then furthest up.
#[inline(always)]
fn upright(left: i32, up: i32) -> usize {
    usize::from(left < 0) | usize::from(up < 0) << 1 | usize::from(left.abs() > up.abs()) << 2
}

#[inline(always)]
fn head(large_tiles: u32) -> u8 {
    (large_tiles.clamp(3, 2 + HEADS as u32) - 3) as u8
}

/// The [places](place) of a board's active features, in the first lanes, and then its stage and its head.
#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, board: Packed) -> ([u32; PADDED], u8, u8) {
    // One sum has the units in its low eleven bits, and the count of large tiles above them.
    const COUNTS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8];
    let ranks = digits(board.0);
    let (units, counts) = (simd.look_up(cast(UNITS), ranks), simd.look_up(cast(COUNTS), ranks));
    let [low, high]: [i16x8; 2] = cast([u8x16::unpack_low(units, counts), u8x16::unpack_high(units, counts)]);
    let sum = (low + high).reduce_add().cast_unsigned();
    let stage = usize::from(sum & 0x7ff).min(LAST_STAGE);

    let labels = simd.look_up(cast(LABELS[stage]), ranks);
    let pulls = simd.look_up(cast(PULLS), labels);
    let (low, high) = (i16x8::from_u8x16_low(pulls), i16x8::from_u8x16_high(pulls));
    let [[left_arms, _], [upper_arms, lower_arms]]: [[i16x8; 2]; 2] = cast(ARMS);
    // Both moments fit in 16 bits, so they too share a sum.
    let moments: i32x4 = (low + high).dot(left_arms) + ((low.dot(upper_arms) + high.dot(lower_arms)) << 16);
    let moments = moments.reduce_add();
    let left = i32::from(moments as i16);
    let image = simd.look_up(labels, cast(SOURCES[upright(left, (moments - left) >> 16)]));

    let mut active = [0; PADDED];
    for part in 0..size_of_val(&GROUPS).div_ceil(size_of::<S::Vector>()) {
        let indices = simd.join_digits(simd.look_up_all(image, simd.load(&GROUP_LANES.0, part)));
        simd.store(&mut active, part, simd.add_i32(indices, simd.load(&GROUP_LANES.1, part)));
    }
    active[GROUPS.len()] = (FIRST_STAGE + stage) as u32;
    (active, stage as u8, head(u32::from(sum >> 11)))
}

#[cfg(test)]
impl Features {
    /// Cell by cell, for the vector code to be held against.
    pub(super) fn plain(board: Packed) -> Self {
        let (ranks, stage) = (board.ranks(), stage(board));
        let labels = ranks.map(|rank| LABELS[stage][usize::from(rank)]);
        let [left, up] = ARMS.map(|arms| {
            let pulls = labels.iter().map(|&label| i32::from(PULLS[usize::from(label)]));
            pulls.zip(arms).map(|(pull, arm)| pull * i32::from(arm)).sum()
        });
        let image = SOURCES[upright(left, up)].map(|cell| labels[usize::from(cell)]);
        let mut active = [(FIRST_STAGE + stage) as u32; ACTIVE];
        for ((feature, cells), first) in active.iter_mut().zip(GROUPS).zip(GROUP_LANES.1) {
            let label = |cell: &u8| image.get(usize::from(*cell)).map_or(0, |&label| u32::from(label));
            *feature = first + cells.iter().rev().fold(0, |index, cell| index << 4 | label(cell));
        }
        let large_tiles = ranks.iter().filter(|&&rank| rank >= LARGE).count();
        Self { active: active.map(place), stage: stage as u8, head: head(large_tiles as u32) }
    }
}
