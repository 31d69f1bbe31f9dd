//! What a formation is: where its walls may stand, what is to be built, and which boards are left out.

use std::fmt;

use super::masked::{CELL_BITS, LARGE, WALL, cells_from, set_bits, tiles_from};
use crate::board::{Packed, Symmetry};
use crate::solve::layer_of;

/// What a tablebase's chances are chances of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// The count of large tiles that are walls.
    pub walls: u8,
    /// The rank of the tile to build.
    pub goal: u8,
    /// The count of walls that it must then merge with, from the smallest up.
    pub merges: u8,
}

impl Aim {
    /// Making a tile of this rank, in any way.
    pub fn tile(goal: u8) -> Self {
        Self { walls: 0, goal, merges: 0 }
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
        write!(f, "building the next {goal} while the {walls} largest tiles keep their formation")?;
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

/// Which orders of the real walls a probe takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The letters are the smallest, in their order.
    Drawn,
    Any,
    /// As drawn, and the others get smaller with each step away from a corner.
    Falling,
}

/// The boards that a solver may use. Any other counts as lost, so a tighter formation is solved sooner,
/// and its chances are still those of a real way to play.
#[derive(Clone, Debug)]
pub struct Formation {
    /// The description, as it was written.
    pub(super) text: String,
    pub(super) aim: Aim,
    pub(super) placements: Vec<Placement>,
    /// How many of the first placements a phase may start in.
    pub(super) entries: usize,
    /// The most that the small tiles may add up to.
    pub(super) small_sum: usize,
    /// The most large tiles that may repeat another.
    pub(super) repeats: usize,
    /// The most that all tiles but the walls may add up to, beyond the goal.
    pub(super) spare: usize,
    /// Whether the last merge must leave its tile where a placement has the last letter.
    pub(super) ends_as_drawn: bool,
    pub(super) order: Order,
    /// The least rank that a probe takes for a wall.
    pub(super) least_wall: u8,
    /// Every image of every placement's walls, after the lowest bits of their cells. Sorted by those.
    pub(super) images: Vec<(u64, u64)>,
}

impl Formation {
    /// What its chances are chances of.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    pub(super) fn images_of(placements: &[Placement]) -> Vec<(u64, u64)> {
        let image =
            |symmetry: Symmetry| placements.iter().map(move |own| symmetry.packed(Packed(own.walls)).0);
        let mut images: Vec<_> =
            Symmetry::ALL.into_iter().flat_map(image).map(|walls| (cells_from(walls, 1), walls)).collect();
        images.sort_by_key(|&(cells, _)| cells);
        images
    }

    /// The layers are numbered by half the sum of the tiles, less what the walls had at the start.
    pub(super) fn layer_of(&self, board: u64) -> usize {
        let merging_walls = ((1 << self.aim.last_rank()) - (1 << self.aim.goal)) / 2;
        layer_of(Packed(board ^ tiles_from(board, WALL))).saturating_sub(merging_walls)
    }

    pub(super) fn goal_layer(&self) -> usize {
        (1 << self.aim.goal) / 2
    }

    pub(super) fn last_layer(&self) -> usize {
        self.goal_layer() + self.spare / 2
    }

    /// Whether the last merge is made, with the walls that are left in one of their placements.
    pub(super) fn is_won(&self, board: u64) -> bool {
        let (walls, last) = (tiles_from(board, WALL), self.aim.last_rank());
        let made = cells_from(board ^ walls, last);
        let ends_well = |image: u64| !self.ends_as_drawn || cells_from(image ^ walls, last - 1) == made;
        made != 0
            && self.images.iter().any(|&(_, image)| tiles_from(image, WALL) == walls && ends_well(image))
    }

    /// Whether a masked board is won, or has its walls in a placement. The pruning does not count.
    #[inline]
    pub(super) fn holds(&self, board: u64) -> bool {
        let Aim { walls, goal, merges } = self.aim;
        let cells = cells_from(board, goal);
        let is_building =
            cells.count_ones() == u32::from(walls) && (merges == 0 || cells != cells_from(board, goal + 1));
        // Each merge of the chain takes one tile away.
        let least = match is_building {
            true => goal,
            false => goal + walls + 2 - cells.count_ones() as u8,
        };
        if least > self.aim.last_rank() {
            return self.is_won(board);
        }
        let standing = tiles_from(board, least);
        self.images
            .iter()
            .any(|&(_, image)| image & standing == standing && tiles_from(image, least) == standing)
    }

    /// Calls `visit` with each pattern of the formation, the won ones too, until it returns `None`.
    /// Some come more than once.
    pub(super) fn each_pattern(&self, visit: &mut dyn FnMut(u64) -> Option<()>) -> Option<()> {
        let Aim { goal, merges, .. } = self.aim;
        let mut extend =
            |pattern, caps: &[u8; 16]| self.add_large_tiles(pattern, caps, 0, 0, self.repeats, visit);
        self.placements.iter().try_for_each(|own| extend(own.walls, &own.caps))?;
        // In the chain, the larger walls keep their places, and the two tiles that merge next are loose.
        for rank in goal..goal + merges {
            for own in &self.placements {
                let walls = tiles_from(own.walls, rank + 1);
                let fits = |place: &u32| own.caps[*place as usize / 4] >= rank;
                let places = set_bits(Packed(walls).empty_bits()).filter(fits);
                let tiles: Vec<_> = places.map(|place| u64::from(rank) << place).collect();
                for (at, tile) in tiles.iter().enumerate() {
                    tiles[..at].iter().try_for_each(|partner| extend(walls | tile | partner, &own.caps))?;
                }
            }
        }
        let mut standing: Vec<_> = self.placements.iter().map(|own| tiles_from(own.walls, WALL)).collect();
        standing.sort_unstable();
        standing.dedup();
        for walls in standing {
            let made = set_bits(Packed(walls).empty_bits()).map(|at| walls | u64::from(goal + merges) << at);
            made.filter(|&won| self.is_won(won)).try_for_each(|won| extend(won, &[WALL; 16]))?;
        }
        Some(())
    }

    /// Visits the pattern, and all that add large tiles to it from bit `start` on. `used` has a bit for
    /// each rank that was added before.
    fn add_large_tiles(
        &self,
        pattern: u64,
        caps: &[u8; 16],
        start: u32,
        used: u16,
        repeats: usize,
        visit: &mut dyn FnMut(u64) -> Option<()>,
    ) -> Option<()> {
        visit(pattern)?;
        let room = self.last_layer().saturating_sub(self.layer_of(pattern));
        for place in set_bits(Packed(pattern).empty_bits() & CELL_BITS << start) {
            let ranks = LARGE..=caps[place as usize / 4].min(self.aim.goal - 1);
            for rank in ranks.take_while(|rank| (1 << rank) / 2 <= room) {
                if let Some(repeats) = repeats.checked_sub(usize::from(used >> rank & 1)) {
                    let pattern = pattern | u64::from(rank) << place;
                    self.add_large_tiles(pattern, caps, place, used | 1 << rank, repeats, visit)?;
                }
            }
        }
        Some(())
    }
}
