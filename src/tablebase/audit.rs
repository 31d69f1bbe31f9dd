//! How well a tablebase plays real games, beside the whole solution that it was cut from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;

use super::masked::cells_from;
use super::numbering::Layer;
use super::risk::Risk;
use super::solver::Solution;
use super::table::{ENTRY_LAYERS, Table};
use super::visits::best_of;
use crate::board::Packed;
use crate::rules::NEW_TILES;

/// What becomes of tries from the entry boards. A try is lost where the tablebase has no move.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// For each placement, the chance from its best early board, with the whole solution.
    pub placements: Vec<f64>,
    /// The mean chance from the entry boards, with the whole solution.
    pub best: f64,
    /// That, less what the whole solution says the tablebase's moves gave away.
    pub predicted: f64,
    /// The share of the tries that met the aim.
    pub played: f64,
    /// The share of the moves that were found by a bridge.
    pub bridged: f64,
}

/// One try.
#[derive(Default)]
struct Try {
    is_won: bool,
    given_away: f64,
    moves: u32,
    bridged: u32,
}

impl Solution {
    /// Plays `tries` games with a tablebase of this formation, which may use `bridge` nodes for a move.
    pub fn audit(&self, tablebase: &Table, tries: u32, bridge: usize) -> Audit {
        let layers: Vec<_> = (0..=self.formation().last_layer()).map(|at| self.numbering.layer(at)).collect();
        let entries: Vec<_> = ENTRY_LAYERS.flat_map(|number| self.entries(number, &layers[number])).collect();
        // The starts are evenly spaced along the entries' shares.
        let (mut starts, mut due) = (Vec::new(), 0.5);
        for &(after, risk, share) in &entries {
            due += f64::from(share) * f64::from(tries);
            starts.resize(due as usize, (self.formation().unmask(after), f64::from(risk.chance())));
        }
        let play = |(index, &(after, _)): (usize, &(Packed, f64))| {
            self.play(tablebase, &layers, bridge, after, Xoshiro256PlusPlus::seed_from_u64(index as u64))
        };
        let tries: Vec<_> = starts.par_iter().enumerate().map(play).collect();
        let mean = |of: &dyn Fn(&Try) -> f64| tries.iter().map(of).sum::<f64>() / tries.len().max(1) as f64;
        let best = starts.iter().map(|&(_, chance)| chance).sum::<f64>() / starts.len().max(1) as f64;
        let best_in = |placement| {
            let boards =
                ENTRY_LAYERS.flat_map(|number| self.early_boards(number, &layers[number], placement));
            boards.map(|(_, risk)| f64::from(risk.chance())).fold(0.0, f64::max)
        };
        Audit {
            placements: self.formation().placements.iter().map(best_in).collect(),
            best,
            predicted: (best - mean(&|own| own.given_away)).max(0.0),
            played: mean(&|own| u8::from(own.is_won).into()),
            bridged: mean(&|own| own.bridged.into()) / mean(&|own| own.moves.into()).max(f64::MIN_POSITIVE),
        }
    }

    /// One game with real walls, by the game's own rules.
    fn play(
        &self,
        tablebase: &Table,
        layers: &[Layer],
        bridge: usize,
        mut after: Packed,
        mut random: impl Rng,
    ) -> Try {
        let made = |board: Packed| cells_from(board.0, self.formation().aim().last_rank()).count_ones();
        let (walls_that_stay, mut own) = (made(after), Try::default());
        while made(after) == walls_that_stay {
            let [(two, _), (four, chance_of_four)] = NEW_TILES;
            let rank = if random.random_bool(chance_of_four) { four } else { two };
            let position = Packed(after.0 | (after.pick_empty(random.next_u32()) * u64::from(rank)));
            let Some(masked) = self.formation().mask(position) else { return own };
            let number = self.formation().layer_of(masked.board);
            let moves = layers.get(number).map_or([None; 4], |layer| self.moves(number, layer, masked.board));
            let chance = |found: Option<(u64, _)>| found.map_or(0.0, |(_, risk)| Risk::chance(risk));
            let probe = tablebase.probe_packed(position, None, bridge);
            let way = probe.and_then(|probe| probe.best());
            own.given_away += f64::from(chance(best_of(moves)) - way.map_or(0.0, |way| chance(moves[way])));
            let Some(way) = way else { return own };
            own.moves += 1;
            own.bridged += u32::from(probe.is_some_and(|probe| probe.is_bridged));
            after = position.slides()[way];
        }
        Try { is_won: true, ..own }
    }
}
