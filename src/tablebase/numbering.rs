//! A gapless numbering of a formation's boards, layer by layer.
//!
//! Within a layer, a pattern fixes the sum of the small tiles. Its boards form a block, in which a board's
//! place is the number of its filling. Layers are therefore plain arrays, with no keys.

use std::ops::Range;

use super::description::FormationError;
use super::fillings::Fillings;
use super::formation::Formation;
use super::masked::{pattern_of, wall_cells};
use super::pattern_map::{MOST_PATTERNS, PatternMap};
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::text::grouped;

/// The number of every board on which the aim is met. Every board outside the formation has 0.
pub const WON: usize = 1;
/// The least number of any other board.
pub const FIRST: usize = 2;

/// The boards of one pattern in one layer. With no `cells`, they all have the number `first`.
#[derive(Clone, Copy, Default)]
pub struct Block {
    /// The low three bits of each cell that is not part of the pattern.
    pub cells: u64,
    pub first: u32,
    /// Half the sum of the small tiles.
    pub sum: u32,
}

impl Block {
    #[inline(always)]
    pub fn cell_count(self) -> u32 {
        self.cells.count_ones() / 3
    }
}

pub struct Layer {
    /// By the pattern's number.
    pub blocks: Vec<Block>,
    /// The numbers of the patterns that have boards here.
    pub patterns: Range<usize>,
    /// One more than the last board's number.
    pub length: usize,
}

pub struct Numbering {
    pub formation: Formation,
    pub fillings: Fillings,
    /// By number: each pattern after the layer of its large tiles, rising. The won ones come last, and
    /// the first stands for those that are not listed.
    pub patterns: Vec<(usize, u64)>,
    first_won: usize,
    map: PatternMap,
    /// By [`wall_cells`]: whether some image of a placement has those.
    placed: Box<[bool; 1 << 16]>,
}

impl Numbering {
    pub fn new(formation: Formation) -> Result<Self, FormationError> {
        let mut patterns = Vec::new();
        formation
            .each_pattern(&mut |pattern| (patterns.len() < MOST_PATTERNS).then(|| patterns.push(pattern)))
            .ok_or_else(|| {
                FormationError(format!(
                    "its large tiles can stand in over {} ways",
                    grouped(MOST_PATTERNS as u64)
                ))
            })?;
        let mut patterns: Vec<_> = patterns
            .into_iter()
            .map(|own| (if formation.is_won(own) { usize::MAX } else { formation.layer_of(own) }, own))
            .collect();
        // Stable, so that of two mirror images the one that is drawn first is kept.
        patterns.sort_by_key(|&(layer, _)| layer);
        let mut map = PatternMap::new(patterns.len(), 8);
        patterns.retain(|&(_, pattern)| map.insert(pattern));
        patterns.insert(0, (0, 0));
        let first_won = patterns.partition_point(|&(layer, _)| layer < usize::MAX);
        let mut placed = Box::new([false; 1 << 16]);
        formation.images.iter().for_each(|&(_, walls)| placed[usize::from(wall_cells(walls))] = true);
        Ok(Self {
            placed,
            fillings: Fillings::up_to(formation.small_sum / 2),
            formation,
            patterns,
            first_won,
            map,
        })
    }

    fn patterns_in(&self, layer: usize) -> Range<usize> {
        if layer > self.formation.last_layer() {
            return 1..1;
        }
        let before = |end: usize| self.patterns.partition_point(|&(own, _)| own < end).max(1);
        before(layer.saturating_sub(self.formation.small_sum / 2))..before(layer + 1)
    }

    /// The count of boards in a layer, without the work of numbering them.
    pub fn count(&self, layer: usize) -> u64 {
        let count = |&(own, pattern): &(usize, u64)| {
            self.fillings.count(Packed(pattern).empty_bits().count_ones(), layer - own)
        };
        self.patterns[self.patterns_in(layer)].iter().map(|pattern| count(pattern) as u64).sum()
    }

    /// The layer must have under 2^32 boards.
    pub fn layer(&self, layer: usize) -> Layer {
        let (mut blocks, mut length) = (vec![Block::default(); self.patterns.len()], FIRST);
        blocks[self.first_won..].fill(Block { first: WON as u32, ..Block::default() });
        let patterns = self.patterns_in(layer);
        for number in patterns.clone() {
            let (own, pattern) = self.patterns[number];
            let block = Block {
                cells: Packed(pattern).empty_bits() * 7,
                first: length as u32,
                sum: (layer - own) as u32,
            };
            length += self.length(block);
            blocks[number] = block;
        }
        Layer { blocks, patterns, length }
    }

    /// The count of a block's boards.
    pub fn length(&self, block: Block) -> usize {
        self.fillings.count(block.cell_count(), block.sum as usize)
    }

    /// A quick test that most boards outside the formation fail.
    #[inline(always)]
    pub fn has_walls_in(&self, cells: u16) -> bool {
        self.placed[usize::from(cells)]
    }

    /// A listed pattern as the formation is turned, and its boards in a layer.
    pub fn block(&self, layer: &Layer, pattern: u64) -> (u64, Block) {
        let number = self.map.get(pattern).number as usize;
        (self.patterns[number].1, layer.blocks[number])
    }

    /// A board as the formation is turned, and its number in its own layer.
    #[inline(always)]
    pub fn find(&self, cpu: Cpu, layer: &Layer, board: u64) -> (u64, usize) {
        let found = self.map.get(pattern_of(board));
        let (board, block) = (found.turn(board), layer.blocks[found.number as usize]);
        let filling = cpu.extract_bits(board, block.cells);
        (board, block.first as usize + self.fillings.number(filling, block.sum as usize))
    }

    /// The boards of a pattern in the order of their numbers, in runs that share their high cells.
    #[inline(always)]
    pub fn runs(&self, block: Block) -> impl Iterator<Item = (u64, &[u32])> {
        self.fillings.runs(block.cell_count(), block.sum as usize)
    }
}
