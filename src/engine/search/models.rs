//! Each evaluator's view of a position: the board type that is quickest for it, and how it is turned.

use super::deepening::Scale;
use super::facing::{best_evaluation, facing, fall, turned_back, upright};
use super::horizon::Horizon;
use super::root::{Found, Root};
use crate::board::{Cells, Grid, Packed, RankCompression, Size, Symmetry, Words};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::hazard::{self, Outlook};
use crate::engine::eval::heuristic::{Heuristic, Pattern, RowTables, Rows};
use crate::engine::eval::ntuple::{MAX_SIDE, Network};

/// An evaluator as an engine uses it.
pub trait Model: Send + Sync + 'static {
    /// What its values are.
    fn scale(&self) -> Scale;

    /// Hands the position to [`Root::search`], or says why it cannot play this board.
    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String>;
}

/// A row heuristic, on any board.
pub struct RowModel {
    heuristic: Heuristic,
    /// Only for 4x4.
    tables: Option<RowTables>,
}

impl RowModel {
    /// For games on a board of this size.
    pub fn new(heuristic: Heuristic, size: Size) -> Result<Self, &'static str> {
        let tables =
            || RowTables::new(&heuristic, Cpu::detect()).ok_or("the weights are too large to add up");
        Ok(Self { tables: (size == Size::CLASSIC).then(tables).transpose()?, heuristic })
    }
}

impl Model for RowModel {
    fn scale(&self) -> Scale {
        Scale::Points { loss: self.heuristic.loss() }
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        if let Some((tables, board)) = self.tables.as_ref().zip(Packed::exact(grid, root.deepest().into())) {
            Ok(root.search(tables, &board))
        } else {
            self.search_any_size(grid, root).ok_or_else(|| "the board is too large".to_owned())
        }
    }
}

impl RowModel {
    fn search_any_size(&self, grid: &Grid, root: &Root) -> Option<Found> {
        let heuristic = &self.heuristic;
        let search = |grid: &Grid| {
            if let Some(board) = Words::<5>::new(grid) {
                Some(root.search(heuristic, &board))
            } else if let Some(board) = Words::<8>::new(grid) {
                Some(root.search(heuristic, &board))
            } else if let Some(board) = Cells::<256>::new(grid) {
                Some(root.search(heuristic, &board))
            } else {
                Cells::<4096>::new(grid).map(|board| root.search(heuristic, &board))
            }
        };
        // Only `corner` plays for a preset, and never on 4x4. Rows and columns are alike to it.
        if heuristic.pattern() != Pattern::Corner || self.tables.is_some() {
            return search(grid);
        }
        facing(grid, &Symmetry::CORNERS, &|grid| Some(fall(grid)), &search)
    }
}

impl Model for Rows {
    fn scale(&self) -> Scale {
        Scale::Points { loss: self.loss() }
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let merit = |grid: &Grid| Words::<8>::new(grid).map(|board| best_evaluation(&self.whole(), &board));
        let search =
            |grid: &Grid| Words::<8>::new(grid).map(|board| root.search(&self.seen_from(&board), &board));
        facing(grid, upright(grid.size()), &merit, &search)
            .ok_or_else(|| format!("it plays boards of up to 8x8, not {}", grid.size()))
    }
}

impl Model for Network {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let wrong_size = || format!("its weights are for {}, not {}", self.size(), grid.size());
        if grid.size() != self.size() {
            if grid.size().transposed() != self.size() {
                return Err(wrong_size());
            }
            return Ok(turned_back(self.search(&grid.transposed(), root)?, Symmetry::ALL[4]));
        }
        let packed = compiled_for!(
            root.cpu,
            #[inline(always)]
            || Packed::compressed(grid, Horizon::MAX_DEPTH),
        );
        if let Some(board) = packed {
            return Ok(root.search(self, &board));
        }
        let grid = RankCompression::of(grid.ranks()).applied(grid);
        Ok(match Words::<5>::new(&grid) {
            Some(board) => root.search(self, &board),
            None => root.search(self, &Words::<MAX_SIDE>::new(&grid).ok_or_else(wrong_size)?),
        })
    }
}

impl Model for hazard::Network {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let ranks = grid.classic_ranks().ok_or_else(|| format!("it plays only 4x4, not {}", grid.size()))?;
        Ok(match hazard::packed(ranks) {
            Some(board) => root.search(
                &Outlook { network: self, stage: hazard::stage(board), is_late: hazard::is_late(board) },
                &board,
            ),
            None => Found { values: [f32::NEG_INFINITY; 4], depth: 1, nodes: 1 },
        })
    }
}
