//! The weights of an n-tuple network in a file.
//!
//! Most weights belong to arrangements that no game meets, so only the others are stored: a bit for
//! each weight says whether it is there. A stored weight is one byte when it is a small multiple of
//! [`COARSE_STEP`], and otherwise a marker and two bytes more.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};

/// Weights are whole multiples of one over this. Half the width of a float means half the misses.
pub const WEIGHT_SCALE: f32 = 2048.0;

const PRESENT: &str = "present";
const COARSE: &str = "coarse";
const FINE_LOW: &str = "fine.low";
const FINE_HIGH: &str = "fine.high";

const COARSE_STEP: i16 = 16;
const IS_FINE: i8 = i8::MIN;

/// One bit for each weight, the first in the lowest bit of the first byte.
#[derive(Debug)]
pub struct Presence(Vec<u8>);

impl Presence {
    /// Calls `visit` with the index of each weight that is there, in order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (word, &bytes) in self.0.as_chunks().0.iter().enumerate() {
            let mut bits = u64::from_le_bytes(bytes);
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|byte| byte.count_ones() as usize).sum()
    }
}

/// Weights in the form in which they are stored.
#[derive(Debug)]
pub struct Stored {
    pub present: Presence,
    coarse: Vec<i8>,
    /// Bytes of like significance compress better together.
    fine: [Vec<u8>; 2],
}

impl Stored {
    /// `weight` gives what to store at each index, if anything.
    pub fn new(length: usize, weight: impl Fn(usize) -> Option<i16>) -> Self {
        let mut stored =
            Self { present: Presence(vec![0; length / 8]), coarse: Vec::new(), fine: Default::default() };
        for (index, weight) in (0..length).filter_map(|index| Some((index, weight(index)?))) {
            stored.present.0[index / 8] |= 1 << (index % 8);
            let coarse = i8::try_from(weight / COARSE_STEP).ok().filter(|_| weight % COARSE_STEP == 0);
            stored.coarse.push(coarse.unwrap_or(IS_FINE));
            if coarse.is_none_or(|coarse| coarse == IS_FINE) {
                stored.fine.iter_mut().zip(weight.to_le_bytes()).for_each(|(bytes, byte)| bytes.push(byte));
            }
        }
        stored
    }

    pub fn add_to(self, contents: Contents<'_>) -> Contents<'_> {
        let Self { present: Presence(present), coarse, fine: [low, high] } = self;
        contents
            .tensor_from(PRESENT, &[present.len()], present)
            .tensor_from(COARSE, &[coarse.len()], coarse)
            .tensor_from(FINE_LOW, &[low.len()], low)
            .tensor_from(FINE_HIGH, &[high.len()], high)
    }
}

/// Whether play needs this tensor of a weight file.
pub fn needs(tensor: &str) -> bool {
    [PRESENT, COARSE, FINE_LOW, FINE_HIGH].contains(&tensor)
}

/// Fills in the weights that the file has, and says which those are. Their count is a multiple of 64.
pub fn read(file: &mut WeightFile, weights: &[AtomicI16]) -> Result<Presence, StoreError> {
    let present = Presence(file.take_shaped::<u8>(PRESENT, &[weights.len() / 8])?.to_vec());
    let coarse = file.take_shaped::<i8>(COARSE, &[present.count()])?;
    let fine_count = coarse.iter().filter(|&&code| code == IS_FINE).count();
    let low = file.take_shaped::<u8>(FINE_LOW, &[fine_count])?;
    let high = file.take_shaped::<u8>(FINE_HIGH, &[fine_count])?;

    let mut fine = low.iter().zip(&*high).map(|(&low, &high)| i16::from_le_bytes([low, high]));
    let decode = |&code: &i8| if code == IS_FINE { fine.next() } else { Some(i16::from(code) * COARSE_STEP) };
    let mut values = coarse.iter().map(decode);
    present.for_each(|index| weights[index].store(values.next().flatten().unwrap_or(0), Relaxed));
    Ok(present)
}
