//! A board of any size, with a byte for each cell.

use wide::{CmpEq, i8x16};

use super::{Direction, Fours, Lines, Packed, ParseError, Size, Symmetry, Tile};
use crate::board::rules::MAX_RANK;

/// The tiles on a board. Rows and columns count from 0, at the top left.
///
/// `Display` writes the position notation, and `FromStr` reads it along with the other forms that
/// people type.
///
/// ```
/// use slide2048::{Direction, Grid};
///
/// let grid: Grid = "2 2 4 / 0 0 8".parse()?;
/// let slide = grid.slide(Direction::Left).unwrap();
/// assert_eq!((slide.after.to_string(), slide.gain), ("220/300".to_owned(), 4));
/// # Ok::<(), slide2048::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    ranks: Vec<u8>,
}

/// What a move does before the new tile appears.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The board after the slide.
    pub after: Grid,
    /// The points that the merges score.
    pub gain: u64,
}

impl Grid {
    /// A board with no tiles.
    pub fn empty(size: Size) -> Self {
        Self { size, ranks: vec![0; size.cells()] }
    }

    /// A board from the ranks of its cells, as [`Grid::ranks`] gives them.
    pub fn from_ranks(size: Size, ranks: &[u8]) -> Result<Self, ParseError> {
        if ranks.len() != size.cells() {
            let (wanted, found) = (size.cells(), ranks.len());
            return Err(ParseError::new(format!("a {size} board has {wanted} cells, not {found}")));
        }
        if let Some(cell) = ranks.iter().position(|&rank| rank > MAX_RANK) {
            let (row, column) = (cell / size.columns(), cell % size.columns());
            let found = format!("2^{}", ranks[cell]);
            return Err(ParseError::cell(row, column, &found, "larger than the largest tile, 2^35"));
        }
        Ok(Self { size, ranks: ranks.to_vec() })
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each cell's exponent, row by row from the top, with 0 for an empty cell.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    pub(crate) fn ranks_mut(&mut self) -> &mut [u8] {
        &mut self.ranks
    }

    /// The ranks, when the board is 4x4.
    #[inline]
    pub(crate) fn classic_ranks(&self) -> Option<&[u8; 16]> {
        self.ranks.first_chunk().filter(|_| self.size == Size::CLASSIC)
    }

    /// The tile in a cell; `None` when it is empty or off the board.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        Tile::from_rank(self.ranks[self.cell_at(row, column)?])
    }

    pub(crate) fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.size.rows() && column < self.size.columns()).then(|| row * self.size.columns() + column)
    }

    /// The largest tile; `None` on an empty board.
    pub fn max_tile(&self) -> Option<Tile> {
        Tile::from_rank(self.ranks.iter().fold(0, |top, &rank| rank.max(top)))
    }

    /// The number of empty cells.
    #[inline]
    pub fn empty_cells(&self) -> usize {
        let count = |ranks: &[u8]| ranks.iter().map(|&rank| u16::from(rank == 0)).sum::<u16>().into();
        // With a known length it is a few vector instructions.
        self.classic_ranks().map_or_else(|| count(&self.ranks), |ranks| count(ranks))
    }

    /// The empty cell that 32 random bits pick, or cell 0 of a full board.
    #[inline]
    pub(crate) fn pick_empty(&self, random: u32) -> usize {
        if let Some(packed) = self.packed_for_one_slide() {
            return packed.pick_empty(random).trailing_zeros() as usize / 4 % 16;
        }
        let skipped = (u64::from(random) * self.empty_cells() as u64) >> 32;
        let mut empty = (0..self.ranks.len()).filter(|&cell| self.ranks[cell] == 0);
        empty.nth(skipped as usize).unwrap_or_default()
    }

    /// The board as it looks this way.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let mut turned = self.clone();
        if symmetry.mirrors_rows() {
            turned.ranks.reverse();
        }
        // Reversing all the cells also reversed each row.
        if symmetry.mirrors_columns() != symmetry.mirrors_rows() {
            turned.ranks.chunks_mut(self.size.columns()).for_each(<[u8]>::reverse);
        }
        if symmetry.transposes() { turned.transposed() } else { turned }
    }

    /// Rows become columns.
    pub(crate) fn transposed(&self) -> Self {
        let columns = self.size.columns();
        let ranks = (0..columns).flat_map(|column| self.ranks[column..].iter().step_by(columns));
        Self { size: self.size.transposed(), ranks: ranks.copied().collect() }
    }

    /// The sum of the tiles' values.
    pub fn tile_sum(&self) -> u64 {
        tile_sum(&self.ranks)
    }

    /// The result of a move; `None` when it changes nothing.
    pub fn slide(&self, direction: Direction) -> Option<Slide> {
        let mut after = self.clone();
        after.slide_in_place(direction).map(|gain| Slide { after, gain })
    }

    /// Makes a move without allocating, and returns its points; `None` when it changes nothing.
    #[inline]
    pub fn slide_in_place(&mut self, direction: Direction) -> Option<u64> {
        let Some(before) = self.packed_for_one_slide() else {
            return Lines::toward(direction, self.size).slide(&mut self.ranks);
        };
        let after = before.slid(direction);
        self.set_packed(after);
        (after != before).then(|| before.gain_to(after).into())
    }

    /// Becomes this board. It must be 4x4 already.
    #[inline(always)]
    pub(super) fn set_packed(&mut self, board: Packed) {
        self.ranks.copy_from_slice(&board.ranks());
    }

    /// One slide makes no 65536 unless there are two 32768s.
    #[inline(always)]
    pub(super) fn packed_for_one_slide(&self) -> Option<Packed> {
        let board = Packed::holding(self.classic_ranks()?)?;
        let largest = board.cells_from(15);
        (largest & largest.wrapping_sub(1) == 0).then_some(board)
    }

    /// Every board that a new tile can make of this one, with its chance. A full board gives none.
    pub fn spawns(&self) -> impl Iterator<Item = (Self, f64)> + '_ {
        self.spawns_with(Fours::CLASSIC)
    }

    /// The same with any chance of a 4. A tile that cannot come is left out.
    pub fn spawns_with(&self, fours: Fours) -> impl Iterator<Item = (Self, f64)> + '_ {
        let cells = (0..self.ranks.len()).filter(|&cell| self.ranks[cell] == 0);
        let share = 1.0 / self.empty_cells() as f64;
        cells.flat_map(move |cell| {
            fours.possible_tiles().map(move |(rank, chance)| {
                let mut grid = self.clone();
                grid.ranks[cell] = rank;
                (grid, share * chance)
            })
        })
    }

    /// Whether a move changes anything.
    pub fn can_slide(&self, direction: Direction) -> bool {
        match self.classic_ranks() {
            Some(ranks) => classic_legal(ranks)[direction.index()],
            None => Lines::toward(direction, self.size).can_slide(&self.ranks),
        }
    }

    /// The moves that change something, in the order of their numbers.
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + use<> {
        let legal = self.legal();
        Direction::ALL.into_iter().filter(move |direction| legal[direction.index()])
    }

    /// Whether each move changes the board, by direction number.
    #[inline(always)]
    pub fn legal(&self) -> [bool; 4] {
        match self.classic_ranks() {
            Some(ranks) => classic_legal(ranks),
            None => Direction::ALL.map(|way| Lines::toward(way, self.size).can_slide(&self.ranks)),
        }
    }
}

/// Which moves change a 4x4 board, from sets of cells with a bit each. It needs no table and no branch.
#[inline(always)]
fn classic_legal(ranks: &[u8; 16]) -> [bool; 4] {
    let bytes = u128::from_le_bytes(*ranks);
    let vector = |bytes: u128| bytemuck::cast::<_, i8x16>(bytes.to_le_bytes());
    let alike = |other: u128| vector(bytes).cmp_eq(vector(other)).move_mask();
    let empty = alike(0);
    let can_merge = !empty & !alike(u128::from_le_bytes([MAX_RANK; 16]));
    // Toward the first cell of a line and toward its last, for the pairs of cells that are `step` apart.
    let both_ways = |step: u32, pairs: i32| {
        let merges = can_merge & alike(bytes >> (8 * step));
        [(merges | empty & !empty >> step) & pairs != 0, (merges | !empty & empty >> step) & pairs != 0]
    };
    let ([left, right], [up, down]) = (both_ways(1, 0x7777), both_ways(4, 0x0fff));
    [right, up, left, down]
}

/// The sum of the tiles with these ranks.
#[inline]
pub fn tile_sum(ranks: &[u8]) -> u64 {
    let packed = ranks.try_into().ok().and_then(Packed::holding);
    packed.map_or_else(|| ranks.iter().map(|&rank| (1 << rank) & !1).sum(), |board| board.tile_sum().into())
}

/// The number of different tiles on a board.
pub fn kinds_of_tile(grid: &Grid) -> u32 {
    (grid.ranks.iter().fold(0_u64, |kinds, &rank| kinds | 1 << rank) >> 1).count_ones()
}
