//! The one statement of how tiles slide and merge.

/// The largest rank, `z` in the notation. Two such tiles do not merge.
pub const MAX_RANK: u8 = 35;

/// Slides a line toward its first cell, and returns the points that its merges score.
#[inline]
pub fn slide_line(line: &mut [u8]) -> u64 {
    let mut gain = 0;
    let mut placed = 0;
    // The last tile placed, while it may still merge. A merged tile does not merge again.
    let mut open = 0;
    for index in 0..line.len() {
        let rank = std::mem::take(&mut line[index]);
        if rank == 0 {
            continue;
        }
        if rank == open && rank < MAX_RANK {
            line[placed - 1] = rank + 1;
            gain += 2 << rank;
            open = 0;
        } else {
            line[placed] = rank;
            placed += 1;
            open = rank;
        }
    }
    gain
}
