//! A tablebase on disk. `docs/formats/weights.md` gives the layout.

use std::path::Path;

use super::fixed::{FixedBook, LEARNER, MOST_BOARDS};
use super::formation::Formation;
use super::masked::{LARGE, pattern_of, set_bits};
use super::pattern_map::MOST_PATTERNS;
use super::risk::Risk;
use super::table::{Kind, Table, Tablebase};
use crate::Size;
use crate::board::Packed;
use crate::store::weights::{Contents, Packing, WeightFile};
use crate::store::{StoreError, built_in};
use crate::text::grouped;

impl Tablebase {
    /// The name of each formation whose file is part of the program, and the file's.
    pub const BUILT_IN: &[(&str, &str)] =
        &[("l-1024", "endgame-4x4"), ("l-512", "l-512"), ("l-1024-six", "l-1024-six")];

    /// Reads a file that is part of the program.
    pub fn built_in(file: &str) -> Result<Self, StoreError> {
        Self::read(WeightFile::built_in(built_in::bytes(file)?, LEARNER)?)
    }

    /// Reads a tablebase, and checks it.
    pub fn load(path: &Path) -> Result<Self, StoreError> {
        Self::read(WeightFile::load(path, LEARNER)?)
    }

    fn read(file: WeightFile) -> Result<Self, StoreError> {
        file.check_size(Size::CLASSIC)?;
        Ok(Self(if file.has("fresh") {
            Kind::Fixed(FixedBook::read(file)?)
        } else {
            Kind::Described(read(file)?)
        }))
    }

    /// Writes the tablebase in one step.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        match &self.0 {
            Kind::Described(table) => save(table, path),
            Kind::Fixed(book) => book.save(path),
        }
    }
}

/// The places of the cells that are not part of a pattern, from the highest.
fn free_places(pattern: u64) -> impl Iterator<Item = u32> {
    set_bits(Packed(pattern).empty_bits().reverse_bits()).map(|place| 63 - place)
}

/// The boards of a pattern are a tree with a level for each free cell, and a byte for each node that says
/// which ranks follow. Each risk is stored as the step from the one before.
fn save(table: &Table, path: &Path) -> Result<(), StoreError> {
    let (mut patterns, mut branches) = (Vec::new(), Vec::new());
    for ends in table.ends.windows(2) {
        let boards = &table.boards[ends[0] as usize..ends[1] as usize];
        patterns.push(pattern_of(boards[0]));
        for place in free_places(pattern_of(boards[0])) {
            let nodes = boards.chunk_by(|a, b| (a ^ b) >> place >> 4 == 0);
            branches.extend(
                nodes.map(|node| node.iter().fold(0_u8, |ranks, board| ranks | 1 << (board >> place & 7))),
            );
        }
    }
    let unused_bits = table.risks.iter().fold(1 << 15, |bits, risk| bits | risk.0).trailing_zeros();
    let (mut low, mut high, mut last) = (Vec::new(), Vec::new(), 0);
    for risk in table.risks.iter().map(|risk| risk.0 >> unused_bits) {
        let step = risk.wrapping_sub(std::mem::replace(&mut last, risk)).cast_signed();
        let [low_byte, high_byte] = (step << 1 ^ step >> 15).to_le_bytes();
        low.push(low_byte);
        high.push(high_byte);
    }
    Contents::new(LEARNER, Size::CLASSIC)
        .note("formation", &table.formation.text)
        .note("bits", 16 - unused_bits)
        .tensor("patterns", &[patterns.len()], &patterns)
        .tensor("branches", &[branches.len()], &branches)
        .tensor("steps.low", &[low.len()], &low)
        .tensor("steps.high", &[high.len()], &high)
        .save(path, Packing::Zstd)
}

fn read(mut file: WeightFile) -> Result<Table, StoreError> {
    let formation: Formation = file
        .note::<String>("formation")?
        .parse()
        .map_err(|cause| file.error(format!("its formation is not valid: {cause}")))?;
    let bits = file.note::<u32>("bits")?;
    let (patterns, branches, low) =
        (file.take::<u64>("patterns")?, file.take::<u8>("branches")?, file.take::<u8>("steps.low")?);
    let high = file.take_shaped::<u8>("steps.high", &[low.len()])?;
    if low.len() > MOST_BOARDS || patterns.len() >= MOST_PATTERNS || !(1..=16).contains(&bits) {
        let [boards, patterns] = [MOST_BOARDS, MOST_PATTERNS].map(|most| grouped(most as u64));
        return Err(
            file.error(format!("a tablebase has at most {boards} boards, {patterns} patterns and 16 bits"))
        );
    }
    let (ends, boards) =
        grow_trees(&patterns, &branches, low.len()).ok_or_else(|| file.error("the boards are damaged"))?;
    let mut last = 0_u16;
    let risk = |(&low, &high): (&u8, &u8)| {
        let step = u16::from_le_bytes([low, high]);
        last = last.wrapping_add(step >> 1 ^ (step & 1).wrapping_neg());
        Risk(last << (16 - bits))
    };
    Ok(Table::from_groups(formation, ends, boards, low.iter().zip(high.iter()).map(risk).collect()))
}

/// Where each pattern's boards end, and the boards; `None` unless they come to `count`.
fn grow_trees(patterns: &[u64], mut branches: &[u8], count: usize) -> Option<(Vec<u32>, Vec<u64>)> {
    let (mut ends, mut boards) = (vec![0], Vec::with_capacity(count));
    let (mut level, mut next) = (Vec::new(), Vec::new());
    for &pattern in patterns {
        level.clear();
        level.push(pattern_of(pattern));
        for place in free_places(level[0]) {
            next.clear();
            for (&node, &ranks) in level.iter().zip(branches.split_off(..level.len())?) {
                (1..1 << LARGE).contains(&ranks).then_some(())?;
                next.extend(set_bits(ranks.into()).map(|rank| node | u64::from(rank) << place));
            }
            (boards.len() + next.len() <= count).then_some(())?;
            std::mem::swap(&mut level, &mut next);
        }
        boards.extend(&level);
        ends.push(boards.len() as u32);
    }
    (boards.len() == count && branches.is_empty()).then_some((ends, boards))
}
