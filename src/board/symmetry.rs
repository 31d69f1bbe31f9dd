//! The eight ways to turn and mirror a board.

use super::{Direction, Packed, Size};

/// One way to look at a board. As a number, bit 0 mirrors left and right, and bit 1 top and bottom. Bit 2
/// then exchanges rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Each corner in turn at the top left, and then each again with rows and columns exchanged.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// The ways that only mirror.
    pub const CORNERS: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The ways that keep a board's size.
    pub const fn of(size: Size) -> &'static [Self] {
        if size.rows() == size.columns() { &Self::ALL } else { &Self::CORNERS }
    }

    /// Whether left and right trade places.
    pub const fn mirrors_columns(self) -> bool {
        self.0 & 1 != 0
    }

    /// Whether top and bottom do.
    pub const fn mirrors_rows(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether rows and columns do.
    pub const fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// The cell of the board that the image shows in `cell`. It must be one of the ways [`Symmetry::of`] the size.
    #[inline]
    pub const fn source(self, size: Size, cell: usize) -> usize {
        let (row, column) = (cell / size.columns(), cell % size.columns());
        let (row, column) = if self.transposes() { (column, row) } else { (row, column) };
        let row = if self.mirrors_rows() { size.rows() - 1 - row } else { row };
        row * size.columns() + if self.mirrors_columns() { size.columns() - 1 - column } else { column }
    }

    /// The ranks of a 4x4 board as they look this way.
    #[inline]
    pub fn image(self, ranks: &[u8; 16]) -> [u8; 16] {
        std::array::from_fn(|cell| ranks[self.source(Size::CLASSIC, cell)])
    }

    /// The same for a packed board.
    #[inline(always)]
    pub fn packed(self, Packed(mut board): Packed) -> Packed {
        let swap = |bits: u64, low: u64, width: u32| (bits & low) << width | bits >> width & low;
        if self.mirrors_columns() {
            board = swap(board, 0x0f0f_0f0f_0f0f_0f0f, 4);
        }
        if self.mirrors_rows() {
            board = board.swap_bytes();
        }
        // Reversing all the bytes also reversed the two of each row.
        if self.mirrors_columns() != self.mirrors_rows() {
            board = swap(board, 0x00ff_00ff_00ff_00ff, 8);
        }
        if self.transposes() { Packed(board).transposed() } else { Packed(board) }
    }

    /// The move on the board itself that looks like this one in the image.
    #[inline]
    pub fn original(self, way: Direction) -> Direction {
        // Transposing trades right with down, and up with left. Opposite directions are two apart.
        let way = if self.transposes() { 3 - way.index() } else { way.index() };
        let is_mirrored = if way % 2 == 0 { self.mirrors_columns() } else { self.mirrors_rows() };
        Direction::ALL[if is_mirrored { way ^ 2 } else { way }]
    }
}

impl Packed {
    /// The one board that stands for all eight images of this one: the greatest as a number. That puts the largest
    /// corner in the last cell, so the image seldom changes in play.
    #[inline(always)]
    pub fn canonical(self) -> Self {
        // Vector instructions compare only signed numbers.
        const SIGN: u64 = 1 << 63;
        let greatest = |board: Self| {
            let [a, b, c, d] = Symmetry::CORNERS;
            let image = |way: Symmetry| (way.packed(board).0 ^ SIGN).cast_signed();
            image(a).max(image(b)).max(image(c).max(image(d)))
        };
        Self(greatest(self).max(greatest(self.transposed())).cast_unsigned() ^ SIGN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_its_packed_form_and_its_moves_turn_alike() {
        let board = Packed(0x0123_4067_89a0_bcde);
        for symmetry in Symmetry::ALL {
            let image = symmetry.packed(board);
            assert_eq!(image.ranks(), symmetry.image(&board.ranks()));
            for way in Direction::ALL {
                assert_eq!(image.slid(way), symmetry.packed(board.slid(symmetry.original(way))));
            }
        }
    }
}
