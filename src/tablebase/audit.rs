//! How well a tablebase plays, beside the whole solution that it was cut from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;

use super::formation::Aim;
use super::masked::cells_from;
use super::risk::Risk;
use super::solver::Solution;
use super::table::{ENTRY_LAYERS, Tablebase};
use super::visits::{Flows, Moves, best_of};
use crate::board::Packed;
use crate::rules::NEW_TILES;

/// What becomes of the tries that start from the entry boards.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The chance from the best of them, with the whole solution.
    pub best_entry: f64,
    /// The chance with the whole solution.
    pub best: f64,
    /// What the tablebase's moves give away, where the best one is missing or rounding hides it.
    pub given_away: f64,
    /// The share of tries that come to a position with a chance, for which the tablebase has no move.
    pub unanswered: f64,
    /// The chance with the tablebase alone, which counts those as lost.
    pub alone: f64,
    /// The same, found by playing [`Audit::GAMES`] real games.
    pub played: f64,
    /// The share of its afterstates that have the walls in each placement.
    pub placements: Vec<f64>,
}

impl Audit {
    /// Enough for a standard error of at most 0.35%.
    pub const GAMES: u32 = 20_000;
}

impl Solution {
    /// Plays a tablebase of this formation against the whole solution, with every new tile at once.
    pub fn audit(&self, tablebase: &Tablebase) -> Audit {
        let (mut audit, mut placements) = (Audit::default(), vec![0.0; self.formation().placements.len()]);
        let stored = |(after, risk)| {
            Some((after, if risk == Risk::NONE { risk } else { tablebase.masked_risk(after)? }))
        };
        let play = |moves: Moves, flow: f32, next: &mut Flows| {
            let Some((_, least)) = best_of(moves) else { return };
            let chosen = best_of(moves.map(|found| stored(found?)));
            match moves
                .into_iter()
                .flatten()
                .find(|&(after, _)| chosen.is_some_and(|chosen| chosen.0 == after))
            {
                Some((after, risk)) => {
                    audit.given_away += f64::from(flow * (least.chance() - risk.chance()));
                    audit.alone += if risk == Risk::NONE { flow.into() } else { 0.0 };
                    next.push((after, flow));
                }
                None => audit.unanswered += f64::from(flow),
            }
        };
        let visit = |after, _, flow: f32| {
            self.formation().placement_of(after).into_iter().for_each(|at| placements[at] += f64::from(flow));
        };
        self.follow(0.0, visit, play);
        let entries: Vec<_> =
            ENTRY_LAYERS.flat_map(|number| self.entries(number, &self.numbering.layer(number))).collect();
        let all = placements.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Audit {
            best_entry: entries.iter().map(|&(_, risk, _)| f64::from(risk.chance())).fold(0.0, f64::max),
            best: entries.iter().map(|&(_, risk, flow)| f64::from(risk.chance() * flow)).sum(),
            played: self.play(tablebase, &entries),
            placements: placements.iter().map(|flow| flow / all).collect(),
            ..audit
        }
    }

    /// The share of games that meet the aim. Their starts are evenly spaced along the entries' flows.
    fn play(&self, tablebase: &Tablebase, entries: &[(u64, Risk, f32)]) -> f64 {
        let (mut starts, mut due) = (Vec::new(), 0.5);
        for &(after, _, flow) in entries {
            due += f64::from(flow) * f64::from(Audit::GAMES);
            starts.resize(due as usize, self.formation().unmask(after));
        }
        let wins = |&(index, &after): &(usize, &Packed)| {
            meets_aim(
                tablebase,
                self.formation().aim(),
                after,
                Xoshiro256PlusPlus::seed_from_u64(index as u64),
            )
        };
        starts.par_iter().enumerate().filter(wins).count() as f64 / f64::from(Audit::GAMES)
    }
}

/// One game with real walls, by the game's own rules, which ends where the tablebase has no move.
fn meets_aim(tablebase: &Tablebase, aim: Aim, mut after: Packed, mut random: impl Rng) -> bool {
    let count_from = |board: Packed, rank: u8| cells_from(board.0, rank).count_ones();
    let walls_that_stay = count_from(after, aim.last_rank());
    while count_from(after, aim.last_rank()) == walls_that_stay {
        let [(two, _), (four, chance_of_four)] = NEW_TILES;
        let rank = if random.random_bool(chance_of_four) { four } else { two };
        let position = Packed(after.0 | (after.pick_empty(random.next_u32()) * u64::from(rank)));
        let Some(probe) = tablebase.probe_packed(position) else { return false };
        let moves = position.slides().into_iter().zip(probe.chances);
        let known = moves.filter_map(|(after, chance)| Some((after, chance?)));
        let Some(best) = known.reduce(|best, next| if next.1 > best.1 { next } else { best }) else {
            return false;
        };
        after = best.0;
    }
    true
}
