//! The network's arithmetic. The matrix product is its only `unsafe` code.

use std::ops::{Deref, DerefMut};

/// A view of numbers as a matrix.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [isize; 2],
}

impl<'a> Matrix<'a> {
    /// As many whole rows of this width as `values` holds.
    pub fn new(values: &'a [f32], width: usize) -> Self {
        Self { values, shape: [values.len() / width, width], strides: [width as isize, 1] }
    }

    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    /// Sets `out` to `self * other + keep * out`.
    #[allow(unsafe_code, reason = "matrixmultiply has no safe interface")]
    pub fn times(self, other: Self, keep: f32, out: &mut [f32]) {
        let ([rows, inner], columns) = (self.shape, other.shape[1]);
        assert!(inner == other.shape[0] && out.len() == rows * columns);
        let (a, [a_row, a_column]) = (self.values.as_ptr(), self.strides);
        let (b, [b_row, b_column]) = (other.values.as_ptr(), other.strides);
        let (c, c_row) = (out.as_mut_ptr(), columns as isize);
        // SAFETY: a view's shape and strides stay within its slice, and `out` has just been measured.
        unsafe {
            matrixmultiply::sgemm(
                rows, inner, columns, 1.0, a, a_row, a_column, b, b_row, b_column, keep, c, c_row, 1,
            );
        }
    }
}

/// Numbers that start on a cache line, so that no vector load straddles two.
#[derive(Debug)]
pub struct Aligned {
    padded: Vec<f32>,
    start: usize,
}

impl Aligned {
    const LINE: usize = 64;

    pub fn zeros(length: usize) -> Self {
        let mut padded = vec![0.0; length + Self::LINE / size_of::<f32>()];
        let start = padded.as_ptr().addr().wrapping_neg() % Self::LINE / size_of::<f32>();
        padded.truncate(start + length);
        Self { padded, start }
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.padded[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..]
    }
}

/// Adds `factor * values` to `sums`.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], factor: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// The dot product of two slices whose length is a multiple of 8.
#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    // The compiler may not reorder one running sum into lanes.
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
}

/// `value` where `gate` is positive, and 0 elsewhere: a ReLU, or its derivative.
#[inline(always)]
pub fn gated(value: f32, gate: f32) -> f32 {
    if gate > 0.0 { value } else { 0.0 }
}
