//! A stretch's boards in memory, each with its code. Finding one takes a single wait for memory, as a rule.
//!
//! Each [pattern](super::masked) has a hash table of its own. A bucket is a cache line, and a full one spills into the next.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::masked::pattern_of;
use crate::board::Packed;
use crate::memory::{LargeArray, prefetch};

/// Each entry is a [`key`] above a code. The unused ones come last, and are 0.
type Bucket = [u64; 8];
/// The mean count of entries in a bucket, with which one in seven is full.
const LOAD: usize = 5;

/// Boards and their codes.
#[derive(Debug)]
pub(super) struct Codes {
    tables: HashMap<u64, Table, BuildHasherDefault<Fold>>,
    /// The first belongs to no pattern, and stays empty.
    buckets: LargeArray<Bucket>,
    used: u32,
}

/// One pattern's buckets.
#[derive(Clone, Copy, Debug, Default)]
struct Table {
    first: u32,
    buckets: u32,
    boards: u32,
}

/// Where a board is, if it is there.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    table: Table,
    bucket: u32,
    key: u64,
}

impl Codes {
    /// `None` if there is no memory for so many.
    pub fn with_room(patterns: usize, boards: usize) -> Option<Self> {
        u32::try_from(1 + patterns + boards).ok()?;
        let tables = HashMap::with_capacity_and_hasher(patterns, Default::default());
        Some(Self { tables, buckets: LargeArray::zeroed(1 + patterns + boards / LOAD).ok()?, used: 1 })
    }

    /// Adds all the boards of one pattern.
    pub fn add(&mut self, pattern: u64, boards: &[u64], codes: &[u16]) {
        let table = Table {
            first: self.used,
            buckets: (1 + boards.len() / LOAD) as u32,
            boards: boards.len() as u32,
        };
        self.used += table.buckets;
        self.tables.insert(pattern, table);
        let mut counts = vec![0_u8; table.buckets as usize];
        let buckets = &mut self.buckets[table.first as usize..];
        for (&board, &code) in boards.iter().zip(codes) {
            let Spot { mut bucket, key, .. } = table.spot(board ^ pattern);
            while usize::from(counts[bucket as usize]) == buckets[0].len() {
                bucket = (bucket + 1) % table.buckets;
            }
            let count = &mut counts[bucket as usize];
            buckets[bucket as usize][usize::from(*count)] = key << 16 | u64::from(code);
            *count += 1;
        }
    }

    /// Each pattern and the count of its boards, in no order.
    pub fn patterns(&self) -> impl Iterator<Item = (Packed, u32)> {
        self.tables.iter().map(|(&pattern, table)| (Packed(pattern), table.boards))
    }

    /// Finds a board's spot, and starts to fetch it from memory. The waits for several boards then overlap.
    #[inline(always)]
    pub fn fetch(&self, Packed(board): Packed) -> Spot {
        let pattern = pattern_of(board);
        let spot = self.tables.get(&pattern).copied().unwrap_or_default().spot(board ^ pattern);
        prefetch(self.buckets.as_ptr().wrapping_add((spot.table.first + spot.bucket) as usize));
        spot
    }

    /// The code of the board with this spot, if it is stored.
    #[inline(always)]
    pub fn get(&self, Spot { table, mut bucket, key }: Spot) -> Option<u16> {
        loop {
            let entries = &self.buckets[(table.first + bucket) as usize];
            // Only the board's own entry is left with nothing but its code.
            let least = entries.iter().fold(u64::MAX, |least, entry| least.min(entry ^ key << 16));
            if (least >> 16 == 0) | (entries[entries.len() - 1] == 0) {
                return u16::try_from(least).ok();
            }
            bucket = (bucket + 1) % table.buckets;
        }
    }
}

impl Table {
    #[inline(always)]
    fn spot(self, filling: u64) -> Spot {
        let key = key(filling);
        // The fillings of a pattern differ in few cells, and one multiply alone would leave them in clusters.
        let hash = (key ^ key >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Spot { table: self, bucket: ((hash * u64::from(self.buckets)) >> 32) as u32, key }
    }
}

/// A board's small tiles in 48 bits, and never 0. Their ranks need three bits, so the last row fits into the fourth bits
/// of the others.
#[inline(always)]
fn key(filling: u64) -> u64 {
    let last = filling >> 48;
    !(filling | (last & 0x1111) << 3 | (last & 0x2222) << 18 | (last & 0x4444) << 33) & 0xffff_ffff_ffff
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
