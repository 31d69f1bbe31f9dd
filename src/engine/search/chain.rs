//! The chain network as a model: along which edge of the board its chain lies, and what plays in its place.

use std::sync::Arc;

use super::deepening::Scale;
use super::facing::{Merit, best_evaluation, most_suited, turned_back, upright};
use super::models::Model;
use super::root::{Found, Root};
use crate::board::{Grid, Symmetry, Words};
use crate::engine::eval::chain::{CELL, Chain, Muddle, Network, Outlook, Prices};
use crate::engine::eval::heuristic::{Rows, RowsWeights};
use crate::engine::eval::{highest, ntuple};

/// A chain network, with its prices.
pub struct ChainModel {
    pub network: Arc<Network>,
    /// The network for rows as long as the board's long side, along which people often lay their chain.
    pub lengthwise: Option<Arc<Network>>,
    /// An n-tuple network that plays for survival alone, whenever the chain has a fault.
    pub rescuer: Option<Arc<ntuple::Network>>,
    /// The heuristic that clears a [`Muddle`].
    pub rows: Rows,
    pub prices: Prices,
}

/// A board that has been turned, and what a network makes of it.
struct View<'a, const N: usize> {
    way: Symmetry,
    board: Words<N>,
    outlook: Outlook<'a>,
}

impl ChainModel {
    /// The network, with no others beside it.
    pub fn new(network: Arc<Network>, prices: Prices) -> Self {
        Self { network, lengthwise: None, rescuer: None, rows: Rows::new(RowsWeights::STOCK), prices }
    }

    /// Turns a board in the one of these ways that wastes least. After a fault, the largest tile may lie anywhere.
    fn face<'a, const N: usize>(
        &'a self,
        network: &'a Network,
        board: &Words<N>,
        ways: &[Symmetry],
    ) -> Option<View<'a, N>> {
        let outlook = |board: &Words<N>| Outlook::new(network, &self.prices, board);
        // From the cheapest test to the dearest. The third wants a large tile in the first row, and at its start.
        let merits: [Merit<Words<N>>; 4] = [
            &|board| Some(f32::from(Chain::of(board).waste == 0)),
            &|board| Some(-(outlook(board).waste as f32)),
            &|board| {
                let ranks = board.rows()[0].to_le_bytes();
                Some(f32::from(u16::from_be_bytes([ranks.into_iter().max()?, ranks[0]])))
            },
            &|board| Some(best_evaluation(&outlook(board), board)),
        ];
        let views = most_suited(ways.iter().map(|&way| (way, board.turned(way))), &merits);
        let (way, board) = views.max_by_key(|(_, board)| board.rows().map(u64::swap_bytes))?;
        Some(View { way, board, outlook: outlook(&board) })
    }

    /// Searches a position upright, or lengthwise if the chain plainly runs that way.
    fn follow<const N: usize>(&self, grid: &Grid, root: &Root) -> Option<Found> {
        let board = Words::<N>::new(grid)?;
        let mut view = self.face(&self.network, &board, upright(grid.size()))?;
        let with_care =
            |times: f32| Root { allowance: root.allowance + times * self.prices.care as f32, ..*root };
        if let Some(rescuer) = self.rescuer.as_ref().filter(|_| view.outlook.waste >= CELL) {
            return Some(turned_back(rescuer.search(&view.board.to_grid(), &with_care(2.0)).ok()?, view.way));
        }
        if let Some(network) = self.lengthwise.as_ref().filter(|_| view.outlook.waste >= CELL) {
            let other = self.face(network, &board, upright(grid.size().transposed()))?;
            if 2 * other.outlook.waste + CELL <= view.outlook.waste {
                view = other;
            }
        }
        let root = with_care(view.outlook.is_delicate.into());
        let mut found = root.search(&view.outlook, &view.board);
        if -highest(found.values) > self.prices.muddle as f32 && Muddle::has_room(&view.board) {
            found = self.clear(&Words::new(&view.board.to_grid())?, view.outlook.waste, &root, found.nodes);
        }
        Some(turned_back(found, view.way))
    }

    /// Searches a muddle, after the network has spent so many nodes on it.
    #[inline(never)]
    fn clear(&self, board: &Words<8>, waste: u32, root: &Root, nodes: u64) -> Found {
        let found = root.search(&Muddle::new(&self.rows, &self.prices, board, waste), board);
        Found { nodes: nodes + found.nodes, ..found }
    }
}

impl Model for ChainModel {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        self.network.check(grid.size())?;
        let found = match grid.size().rows().max(grid.size().columns()) {
            ..=5 => self.follow::<5>(grid, root),
            6 => self.follow::<6>(grid, root),
            _ => self.follow::<8>(grid, root),
        };
        found.ok_or_else(|| "the board is too large".to_owned())
    }
}
