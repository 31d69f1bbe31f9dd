//! What a formation is: where its walls may stand, what is to be built, and which boards are left out.

use std::fmt;

use rand::{Rng, RngExt};

use super::masked::{LARGE, WALL, cells_from, tiles_from};
use crate::board::{Packed, Symmetry};

/// What a tablebase's chances are chances of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// The count of large tiles that are walls.
    pub walls: u8,
    /// The rank of the tile to build.
    pub goal: u8,
    /// The count of walls that it must then merge with, from the smallest up.
    pub merges: u8,
    /// Whether the walls must keep to a drawing.
    pub is_drawn: bool,
}

impl Aim {
    /// Making a tile of this rank, in any way.
    pub fn tile(goal: u8) -> Self {
        Self { walls: 0, goal, merges: 0, is_drawn: false }
    }

    /// Building one more tile of this rank beside some walls, in any way.
    pub fn next(goal: u8, walls: u8) -> Self {
        Self { walls, ..Self::tile(goal) }
    }

    /// The rank of the tile that the last merge makes.
    pub fn last_rank(self) -> u8 {
        self.goal + self.merges
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (goal, walls) = (1_u64 << self.goal, self.walls);
        if walls == 0 {
            return write!(f, "making {goal}");
        }
        write!(f, "building the next {goal}")?;
        if self.is_drawn {
            write!(f, " while the {walls} largest tiles keep their formation")?;
        }
        match self.merges {
            0 => Ok(()),
            _ => write!(f, ", and merging it up to {}", 1_u32 << self.last_rank()),
        }
    }
}

/// One drawing of a formation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// A masked board. The walls that merge have their true ranks.
    pub walls: u64,
    /// The largest rank that each cell may hold, until the aim is met.
    pub caps: [u8; 16],
}

/// A placement, turned or mirrored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Image {
    /// The lowest bit of each wall's cell.
    pub cells: u64,
    pub walls: u64,
    caps: [u8; 16],
}

/// Which orders of the real walls a probe takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The letters are the smallest, in their order.
    Drawn,
    Any,
    /// As drawn, and the others get smaller with each step away from a corner.
    Falling,
}

/// The boards that play may use. Any other counts as lost.
#[derive(Clone, Debug)]
pub struct Formation {
    /// The description, as it was written.
    pub(super) text: String,
    pub(super) aim: Aim,
    pub(super) placements: Vec<Placement>,
    /// How many of the first placements a phase may start in.
    pub(super) entries: usize,
    /// The most that the small tiles may add up to.
    pub(super) small_sum: u32,
    /// The most large tiles that may repeat another.
    pub(super) repeats: u32,
    /// The most that all tiles but the walls may add up to, beyond the goal.
    pub(super) spare: u32,
    /// Whether the last merge must leave its tile where a placement has the last letter.
    pub(super) ends_as_drawn: bool,
    pub(super) order: Order,
    /// The least rank that a probe takes for a wall.
    pub(super) least_wall: u8,
    /// Every image of every placement, in the order of their cells.
    pub(super) images: Vec<Image>,
}

impl Formation {
    /// What its chances are chances of.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    pub(super) fn images_of(placements: &[Placement]) -> Vec<Image> {
        let image = |symmetry: Symmetry| {
            placements.iter().map(move |own| {
                let Packed(walls) = symmetry.packed(Packed(own.walls));
                Image { cells: cells_from(walls, 1), walls, caps: symmetry.image(&own.caps) }
            })
        };
        let mut images: Vec<_> = Symmetry::ALL.into_iter().flat_map(image).collect();
        images.sort_by_key(|image| image.cells);
        images
    }

    /// Whether the last merge is made, with the walls that are left in one of their placements.
    pub(super) fn is_won(&self, board: u64) -> bool {
        let (walls, last) = (tiles_from(board, WALL), self.aim.last_rank());
        let made = cells_from(board ^ walls, last);
        let ends_well = |image: u64| !self.ends_as_drawn || cells_from(image ^ walls, last - 1) == made;
        made != 0
            && self
                .images
                .iter()
                .any(|image| tiles_from(image.walls, WALL) == walls && ends_well(image.walls))
    }

    /// Whether a masked board is won, or has its walls in a placement. The pruning does not count.
    #[inline]
    pub(super) fn holds(&self, board: u64) -> bool {
        self.is_won(board) || self.images_under(board).next().is_some()
    }

    /// 1 if the aim is met on a masked afterstate, and 0 if that has left the formation or is pruned.
    #[inline]
    pub(super) fn outcome(&self, board: u64) -> Option<f32> {
        if cells_from(board, self.aim.last_rank()) != cells_from(board, WALL) {
            return Some(self.is_won(board).into());
        }
        let ranks = Packed(board).ranks();
        let is_capped = |image: &Image| ranks.iter().zip(image.caps).all(|(&rank, cap)| rank <= cap);
        let small: u32 = ranks.iter().filter(|rank| (1..LARGE).contains(rank)).map(|rank| 1 << rank).sum();
        let large = ranks.iter().filter(|rank| (LARGE..self.aim.goal).contains(rank));
        let repeats =
            large.clone().count() as u32 - large.fold(0_u32, |kinds, rank| kinds | 1 << rank).count_ones();
        let is_kept = small <= self.small_sum && repeats <= self.repeats;
        (!is_kept || !self.images_under(board).any(is_capped)).then_some(0.0)
    }

    /// The images in which the walls of a masked board stand, as far as they have not begun to merge.
    #[inline]
    fn images_under(&self, board: u64) -> impl Iterator<Item = &Image> {
        let Aim { walls, goal, merges, .. } = self.aim;
        let cells = cells_from(board, goal);
        let is_building =
            cells.count_ones() == u32::from(walls) && (merges == 0 || cells != cells_from(board, goal + 1));
        // Each merge of the chain takes one tile away.
        let least =
            if is_building { goal } else { (goal + walls + 2).saturating_sub(cells.count_ones() as u8) };
        let standing = (least <= self.aim.last_rank()).then(|| tiles_from(board, least));
        self.images
            .iter()
            .filter(move |image| standing.is_some_and(|own| tiles_from(image.walls, least) == own))
    }

    /// A masked afterstate with which a phase may start: the walls of an entry's drawing, and a few small tiles.
    pub fn entry(&self, random: &mut impl Rng) -> Packed {
        filled(Packed(self.placements[random.random_range(..self.entries)].walls), random)
    }
}

/// Some walls with small tiles around them, as the merges that end a phase leave them.
pub fn filled(mut board: Packed, random: &mut impl Rng) -> Packed {
    for _ in 0..random.random_range(3..=5) {
        if board.empty_bits().count_ones() > 2 {
            // A slide leaves them beside the walls, and drawings have those at the top.
            let [a, b] = [(); 2].map(|()| board.pick_empty(random.next_u32()));
            board.0 |= a.min(b) * random.random_range(1..=3);
        }
    }
    board
}
