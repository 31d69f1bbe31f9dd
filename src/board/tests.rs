//! Each kind of board, against the oracle.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Direction::{self, Left, Right};
use super::{Board, Cells, Grid, Packed, Size, Symmetry, Words};
use crate::testing::oracle;

#[test]
fn every_packed_row_follows_the_oracle() {
    for row in 0..=u16::MAX {
        let ranks = &Packed(row.into()).ranks()[..4];
        let (left, gain) = oracle::slide_line(ranks);
        let (mut right, right_gain) = oracle::slide_line(&ranks.iter().rev().copied().collect::<Vec<_>>());
        right.reverse();
        for (direction, wanted, gain) in [(Left, left, gain), (Right, right, right_gain)] {
            // A 65536 does not fit, so those rows are slid on the grid alone.
            let board = Packed(row.into());
            let on_grid = board
                .to_grid()
                .slide(direction)
                .map_or((board.to_grid(), 0), |slide| (slide.after, slide.gain));
            assert_eq!((&on_grid.0.ranks()[..4], on_grid.1), (&wanted[..], gain), "{row:04x}");
            if !wanted.contains(&16) {
                assert_eq!(board.slid(direction).ranks()[..4], wanted, "{row:04x}");
                assert_eq!(u64::from(board.gain(direction)), gain, "{row:04x}");
            }
        }
    }
}

fn random_grid(size: Size, top_rank: u8, random: &mut Xoshiro256PlusPlus) -> Grid {
    // A narrow band of ranks makes merges common.
    let low = random.random_range(1..=top_rank);
    let rank =
        |_| if random.random_ratio(1, 4) { 0 } else { random.random_range(low..=top_rank.min(low + 3)) };
    Grid::from_ranks(size, &(0..size.cells()).map(rank).collect::<Vec<_>>()).unwrap()
}

fn by_oracle(grid: &Grid) -> [Grid; 4] {
    Direction::ALL.map(|direction| oracle::slide(grid, direction).map_or(grid.clone(), |(after, _)| after))
}

#[test]
fn the_packed_board_slides_as_the_grid_does() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..3000 {
        let grid = random_grid(Size::CLASSIC, 14, &mut random);
        let packed = Packed::from_ranks(grid.ranks().try_into().unwrap());
        assert_eq!(packed.slides().map(Packed::to_grid), by_oracle(&grid), "{grid}");
        assert_eq!(packed.empty_count() as usize, grid.empty_cells());
        for cell in packed.empty_cells() {
            assert_eq!(packed.slides_after_tile()(cell, 2), packed.with_tile(cell, 2).slides(), "{grid}");
        }
    }
}

#[test]
fn boards_of_every_shape_follow_the_oracle() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for round in 0..600 {
        let longest = if round % 20 == 0 { 64 } else { 9 };
        let size = Size::new(random.random_range(2..=longest), random.random_range(2..=longest)).unwrap();
        let grid = random_grid(size, 34, &mut random);
        for direction in Direction::ALL {
            let found = grid.slide(direction).map(|slide| (slide.after, slide.gain));
            assert_eq!(found, oracle::slide(&grid, direction), "{direction} in {grid}");
        }
        let searched = Cells::<4096>::new(&grid).unwrap().slides();
        assert_eq!(searched.map(|after| Grid::from_ranks(size, after.ranks()).unwrap()), by_oracle(&grid));
        check_words::<5>(&grid);
        check_words::<8>(&grid);
    }
    check_words::<5>(&crate::testing::grid("zz0/zyy"));
}

fn check_words<const N: usize>(grid: &Grid) {
    let Some(board) = Words::<N>::new(grid) else { return };
    for (found, wanted) in board.slides().into_iter().zip(by_oracle(grid)) {
        assert_eq!(&found.ranks()[..grid.size().cells()], wanted.ranks(), "{grid}");
        assert_eq!(found.columns(), Words::<N>::new(&wanted).unwrap().columns(), "{grid}");
        assert_eq!(found.empty_count() as usize, wanted.empty_cells(), "{grid}");
    }
    for way in Symmetry::ALL {
        let (found, wanted) = (board.turned(way), Words::<N>::new(&grid.turned(way)).unwrap());
        let parts = |board: &Words<N>| (board.size(), *board.rows(), *board.columns());
        assert_eq!(parts(&found), parts(&wanted), "{grid} {way:?}");
    }
}
