//! A tablebase of any kind, as a bot uses it.

use std::path::Path;
use std::sync::Arc;

use super::LEARNER;
use super::dense::{self, FixedBook, Table};
use super::file::Check;
use super::probe::Probe;
use super::solved::Solved;
use crate::engine::eval::hazard::Network;
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::{Fours, Grid, Size};

/// The chances of the afterstates that good play meets in some part of a 4x4 game.
#[derive(Debug)]
pub enum Tablebase {
    /// The built-in phases, a formation, or what follows a user's position.
    Solved(Solved),
    /// A formation, as the second release stored it.
    Described(Table),
    /// The one formation of the first release.
    Fixed(FixedBook),
}

impl Tablebase {
    /// The usual count of boards for a bridge.
    pub const BRIDGE: usize = 1000;

    /// Reads a file that is part of the program. `network` will value the boards that it lacks.
    pub fn built_in(bytes: &[u8], network: Arc<Network>) -> Result<Self, StoreError> {
        Solved::read(WeightFile::built_in(bytes, LEARNER)?, network, Check::Quick).map(Self::Solved)
    }

    /// Reads a user's file, and checks it.
    pub fn load(path: &Path, network: Arc<Network>) -> Result<Self, StoreError> {
        let file = WeightFile::load(path, LEARNER)?;
        file.check_size(Size::CLASSIC)?;
        Ok(if file.has("fresh") {
            Self::Fixed(FixedBook::read(file)?)
        } else if file.has("branches") {
            Self::Described(dense::read(file)?)
        } else {
            Self::Solved(Solved::read(file, network, Check::Whole)?)
        })
    }

    /// The chance of a 4 that it was solved for.
    pub fn fours(&self) -> Fours {
        if let Self::Solved(solved) = self { solved.fours() } else { Fours::CLASSIC }
    }

    /// Whether it is the book of a formation, which forbids the rescues that leave it.
    pub fn is_formation(&self) -> bool {
        if let Self::Solved(solved) = self { solved.is_formation() } else { true }
    }

    /// The stored moves of a position, in any corner.
    #[inline]
    pub fn look_up(&self, grid: &Grid) -> Option<Probe> {
        match self {
            Self::Solved(solved) => solved.look_up(grid),
            Self::Described(table) => table.look_up(grid),
            Self::Fixed(book) => book.probe(grid),
        }
    }

    /// For a position with no stored move, searches about this many boards for the ways back to those that have.
    pub fn bridge(&self, grid: &Grid, boards: usize, is_late: &dyn Fn() -> bool) -> Option<Probe> {
        match self {
            Self::Solved(solved) => solved.bridge(grid, boards, is_late),
            Self::Described(table) => table.bridge(grid, boards),
            Self::Fixed(_) => None,
        }
    }
}
