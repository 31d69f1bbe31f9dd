//! Damaged input.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Seeded copies of the input, each with a few bytes changed, dropped or repeated.
pub fn mutations(input: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count).map(move |_| {
        let mut bytes = input.to_vec();
        for _ in 0..random.random_range(1..4) {
            let (place, other) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
            match random.random_range(0..4) {
                0 => bytes[place] = random.random(),
                1 => bytes[place] = bytes[other],
                2 => bytes.insert(place, bytes[place]),
                _ => drop(bytes.remove(place)),
            }
        }
        bytes
    })
}
