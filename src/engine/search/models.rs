//! Each evaluator's view of a position: the board type that is quickest for it, and how it is turned.

use std::sync::Arc;

use super::deepening::Scale;
use super::facing::{Merit, best_evaluation, facing, fall, turned_back, upright};
use super::horizon::Horizon;
use super::root::{Found, Root};
use crate::board::{Cells, Grid, Packed, RankCompression, Size, Symmetry, Words};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::chain::{self, CELL, Chain, Prices};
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
        facing(grid, &Symmetry::CORNERS, &[&|grid| Some(fall(grid))], &search)
    }
}

impl Model for Rows {
    fn scale(&self) -> Scale {
        Scale::Points { loss: self.loss() }
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let merit = |grid: &Grid| Words::<8>::new(grid).map(|board| best_evaluation(self, &board));
        let search = |grid: &Grid| Words::<8>::new(grid).map(|board| root.search(self, &board));
        facing(grid, upright(grid.size()), &[&merit], &search)
            .ok_or_else(|| format!("it plays boards of up to 8x8, not {}", grid.size()))
    }
}

/// A chain network, with its prices.
pub struct ChainModel {
    pub network: Arc<chain::Network>,
    /// The network for rows as long as the board's long side, along which people often lay their chain.
    pub lengthwise: Option<Arc<chain::Network>>,
    /// An n-tuple network that plays for survival alone, whenever the chain has a fault.
    pub rescuer: Option<Arc<Network>>,
    pub prices: Prices,
}

impl ChainModel {
    fn outlook<const N: usize>(&self, board: &Words<N>) -> chain::Outlook<'_> {
        chain::Outlook::new(&self.network, &self.prices, board)
    }

    /// Searches an upright position, or its transpose if the chain plainly runs that way.
    fn follow<const N: usize>(&self, grid: &Grid, root: &Root) -> Option<Found> {
        let mut board = Words::<N>::new(grid)?;
        let (mut outlook, mut way) = (self.outlook(&board), Symmetry::ALL[0]);
        let careful = Root { allowance: root.allowance + self.prices.care as f32, ..*root };
        if let Some(rescuer) = self.rescuer.as_ref().filter(|_| outlook.waste >= CELL) {
            return rescuer.search(grid, &careful).ok();
        }
        if let Some(network) = self.lengthwise.as_ref().filter(|_| outlook.waste >= CELL) {
            let transposed = Words::new(&grid.transposed())?;
            let other = chain::Outlook::new(network, &self.prices, &transposed);
            if 2 * other.waste + CELL <= outlook.waste {
                (board, outlook, way) = (transposed, other, Symmetry::ALL[4]);
            }
        }
        let root = if outlook.is_delicate { &careful } else { root };
        Some(turned_back(root.search(&outlook, &board), way))
    }
}

impl Model for ChainModel {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        self.network.check(grid.size())?;
        // From the cheapest test to the dearest: a whole chain, the least waste after a move, and the best move.
        let merits: [Merit; 3] = [
            &|grid| Words::<8>::new(grid).map(|board| f32::from(Chain::of(&board).waste == 0)),
            &|grid| Words::<8>::new(grid).map(|board| -(self.outlook(&board).waste as f32)),
            &|grid| Words::<8>::new(grid).map(|board| best_evaluation(&self.outlook(&board), &board)),
        ];
        let search = |grid: &Grid| match grid.size().rows() {
            ..=5 => self.follow::<5>(grid, root),
            6 => self.follow::<6>(grid, root),
            _ => self.follow::<8>(grid, root),
        };
        facing(grid, upright(grid.size()), &merits, &search)
            .ok_or_else(|| "the board is too large".to_owned())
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
