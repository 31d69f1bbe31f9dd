//! The eight ways to turn and mirror a 4x4 board.

use super::Direction;

/// One way to look at a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// The corner that comes to the top left. A cell's number, exclusive-or this, is its mirror image.
    corner: usize,
    transposed: bool,
}

impl Symmetry {
    /// Each corner in turn, and then each again with rows and columns exchanged.
    pub const ALL: [Self; 8] = {
        let (mut all, mut at) = ([Self { corner: 0, transposed: false }; 8], 0);
        while at < all.len() {
            all[at] = Self { corner: [0, 3, 12, 15][at % 4], transposed: at >= 4 };
            at += 1;
        }
        all
    };

    /// The ways that only mirror.
    pub const CORNERS: [Self; 4] = [Self::ALL[0], Self::ALL[1], Self::ALL[2], Self::ALL[3]];

    /// The ranks as they look this way.
    #[inline]
    pub fn image(self, ranks: &[u8; 16]) -> [u8; 16] {
        std::array::from_fn(|cell| {
            ranks[if self.transposed { cell % 4 * 4 + cell / 4 } else { cell } ^ self.corner]
        })
    }

    /// The move on the board itself that looks like this one in the image.
    #[inline]
    pub fn original(self, way: Direction) -> Direction {
        // Transposing trades right with down, and up with left. Opposite directions are two apart.
        let way = if self.transposed { 3 - way.index() } else { way.index() };
        let is_mirrored = self.corner & if way % 2 == 0 { 3 } else { 12 } != 0;
        Direction::ALL[if is_mirrored { way ^ 2 } else { way }]
    }
}
