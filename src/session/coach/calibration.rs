//! Odds on 4x4: the product of the chances of passing each stage from here to the target.
//!
//! A stage's log-odds are a weighted sum of a few terms. The present stage has the hazard network's own log-odds among
//! them, and a later one only its class and the shape of the large tiles. `examples/calibrate` fits the weights to games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stage::{self, MOST_LARGE};
use crate::engine::eval::hazard::LARGE;
use crate::{Analysis, Direction, Grid, Tile};

/// Before this stage, at 4096, no tile is large enough to stay in the way for long.
const EARLY: u64 = 8;

/// The names of weights, each with what it is multiplied by.
pub type Terms = Vec<(String, f64)>;

/// The weights by name. One that is missing is 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Calibration(pub BTreeMap<String, f64>);

impl Calibration {
    pub(super) fn built_in() -> serde_json::Result<Self> {
        serde_json::from_str(include_str!("calibration.json"))
    }

    /// The terms of the present stage after a move; `None` if it changes nothing.
    pub fn present_terms(grid: &Grid, analysis: &Analysis, direction: Direction) -> Option<Terms> {
        let pass = analysis.searched(direction)?.clamp(1e-7, 1.0 - 1e-7);
        let (number, network) = (stage::of(grid), (pass / (1.0 - pass)).ln());
        let mut terms = Self::later_terms(number, Some(grid));
        terms.iter_mut().for_each(|(name, _)| name.insert_str(0, "now "));
        terms.push(("network".to_owned(), network));
        terms.push((format!("network, {}", hardness(number)), network));
        terms.push(("network, under even odds".to_owned(), network.min(0.0)));
        let shape = stage::shape(&stage::lasting(grid, number));
        terms.extend(shape.map(|shape| (format!("network, {shape}"), network)));
        let marks = [
            ("twins", stage::has_twins(grid)),
            ("ending", stage::is_ending(grid)),
            ("tablebase", analysis.is_probed()),
        ];
        for (mark, _) in marks.into_iter().filter(|(_, holds)| *holds) {
            terms.push((format!("now {}, {mark}", hardness(number)), 1.0));
            terms.push((format!("network, {mark}"), network));
        }
        Some(terms)
    }

    /// The terms of a later stage, as seen from a board, or else in the shape that the bot builds by itself.
    pub fn later_terms(number: u64, from: Option<&Grid>) -> Terms {
        // An odd stage ends in a merge of large tiles.
        let parity = ["even", "odd"][number as usize % 2];
        let class = format!("{} large, {parity}", number.count_ones().clamp(2, MOST_LARGE));
        let mut terms = vec![("stage".to_owned(), 1.0), (class, 1.0)];
        terms.extend((number < EARLY).then(|| ("early".to_owned(), 1.0)));
        // The tiles have had no time to settle.
        terms.extend(
            from.filter(|grid| stage::of(grid) + 1 == number)
                .map(|_| (format!("next, {}", hardness(number)), 1.0)),
        );
        let cells = from.map(|grid| stage::lasting(grid, number)).unwrap_or_default();
        if let Some(shape) = stage::shape(&cells) {
            terms
                .extend([shape.to_owned(), format!("{}, {shape}", hardness(number))].map(|name| (name, 1.0)));
            terms.push((format!("gaps, {shape}"), stage::gaps(&cells) as f64));
        }
        terms
    }

    /// The stages that a board has to pass to make the target. The last one includes the merges.
    pub fn stages(grid: &Grid, target: Tile) -> std::ops::Range<u64> {
        stage::of(grid)..stage::reaching(target).max(stage::of(grid) + 1)
    }

    /// The stage that a board has entered, unless its large tiles are still merging.
    pub fn entered(grid: &Grid) -> Option<u64> {
        (!stage::has_twins(grid)).then(|| stage::of(grid))
    }

    /// The chance of passing a stage.
    pub(super) fn pass(&self, terms: &Terms) -> f64 {
        let log_odds: f64 = terms.iter().map(|(name, term)| term * self.0.get(name).unwrap_or(&0.0)).sum();
        1.0 / (1.0 + (-log_odds).exp())
    }

    /// The odds by direction number, from each move's chance of passing the present stage.
    pub(super) fn odds(
        &self,
        grid: &Grid,
        target: Tile,
        analysis: &Analysis,
        passes: [Option<f64>; 4],
    ) -> [Option<f64>; 4] {
        let stages = Self::stages(grid, target);
        let from_tablebase = |direction| {
            let (next, chance) = by_tablebase(grid, analysis, direction)?;
            (next <= stages.end).then(|| chance * self.pass_all(grid, next..stages.end))
        };
        let Some((best, Some(best_pass))) = analysis.best().map(|best| (best, passes[best.index()])) else {
            return [None; 4];
        };
        // Where a tablebase chooses, it knows better than the network. So the bot's move sets the level,
        // and the network says only how far the others fall short of it.
        let level = from_tablebase(best)
            .unwrap_or_else(|| best_pass * self.pass_all(grid, stages.start + 1..stages.end));
        let share = |way: Direction| Some((passes[way.index()]? / best_pass.max(f64::MIN_POSITIVE)).min(1.0));
        Direction::ALL.map(|way| from_tablebase(way).or_else(|| Some(level * share(way)?)))
    }

    fn pass_all(&self, grid: &Grid, mut stages: std::ops::Range<u64>) -> f64 {
        let pass = |chance: f64, number: u64| {
            (number.count_ones() <= MOST_LARGE)
                .then(|| chance * self.pass(&Self::later_terms(number, Some(grid))))
        };
        stages.try_fold(1.0, pass).unwrap_or(0.0)
    }
}

fn hardness(number: u64) -> &'static str {
    match number.count_ones() {
        ..=4 => "easy",
        5 => "hard",
        _ => "hardest",
    }
}

/// The stage that begins once a tablebase's aim for this move is met, and the solved chance of that.
fn by_tablebase(grid: &Grid, analysis: &Analysis, direction: Direction) -> Option<(u64, f64)> {
    let aim = analysis.aim(direction)?;
    let stages = 1_u64 << aim.goal.checked_sub(LARGE)?;
    // With no walls, the aim is the tile itself, and not one more of them.
    let next = if aim.walls == 0 { stages } else { (stage::of(grid) / stages + 1) * stages };
    Some((next, analysis.chance(direction)?))
}
