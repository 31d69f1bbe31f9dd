//! The book of a described formation on disk. `docs/formats/weights.md` gives the layout.

use super::pattern_map::MOST_PATTERNS;
use super::risk::Risk;
use super::table::Table;
use crate::engine::tablebase::masked::pattern_of;
use crate::engine::tablebase::trie::grow;
use crate::engine::tablebase::{Formation, MOST_BOARDS};
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::text::grouped;

/// The boards of a pattern are a tree with a level for each free cell, and a byte for each node that says
/// which ranks follow. Each risk is stored as the step from the one before.
pub fn read(mut file: WeightFile) -> Result<Table, StoreError> {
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
    let mut levels = Default::default();
    for pattern in patterns.iter().map(|&pattern| pattern_of(pattern)) {
        grow(pattern, &mut branches, count - boards.len(), &mut levels, &mut boards)?;
        boards[ends[ends.len() - 1] as usize..]
            .iter()
            .all(|&board| pattern_of(board) == pattern)
            .then_some(())?;
        ends.push(boards.len() as u32);
    }
    (boards.len() == count && branches.is_empty()).then_some((ends, boards))
}
