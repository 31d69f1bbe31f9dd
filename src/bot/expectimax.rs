//! Expectimax with a row heuristic.

use super::rows::{Climb, DEPTH, EFFORT, RowSearch};
use super::searching::{CACHE, CUTOFF, LADDER, SearchingBot, TIME};
use super::{BotFactory, Key, Kind, Settings, Setup, SpecError};
use crate::Size;
use crate::eval::heuristic::{Heuristic, Shape};
use crate::rules::rating::Weights;

pub const KIND: Kind = Kind {
    name: "expectimax",
    summary: "search with a row heuristic, deepest where the board is crowded",
    keys: &[
        DEPTH,
        CUTOFF,
        TIME,
        EFFORT,
        CACHE,
        Key::new("heuristic", "monotonic", "monotonic, snake or corner; over 16 cells, corner"),
        Key::new("empty", "tuned", "reward for an empty cell"),
        Key::new("merge", "tuned", "reward for equal neighbours"),
        Key::new("order", "tuned", "price of a tile out of order"),
        Key::new("order_power", "tuned", "how that price grows with the tile"),
        Key::new("mass", "tuned", "price of a tile, which rewards merging"),
        Key::new("mass_power", "tuned", "how that price grows with the tile"),
        Key::new("rough", "tuned", "price of unlike neighbours"),
        Key::new("rough_power", "tuned", "how that price grows with the tiles"),
        Key::new("centre", "tuned", "price of a large tile away from the edge"),
        Key::new("loss", "tuned", "price of losing the game"),
    ],
    prepare,
};

pub const USUAL_EFFORT: u8 = 5;
const CLIMB: Climb =
    Climb { ladder: &LADDER, per_room: 10, per_empty: 6, margin: 0.2, gap_per_rung: 0.05, alarms: &[] };

const SHAPES: [(&str, Shape); 3] =
    [("monotonic", Shape::Monotonic), ("snake", Shape::Snake), ("corner", Shape::Corner)];

/// The heuristic that suits a board, and its name.
pub(super) fn usual_shape(size: Size) -> (&'static str, Shape) {
    if size.cells() <= 16 { SHAPES[0] } else { SHAPES[2] }
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    with_effort(settings, setup, USUAL_EFFORT)
}

/// The bot, with this effort unless the settings say otherwise.
pub(super) fn with_effort(settings: &Settings, setup: &Setup, usual: u8) -> Result<BotFactory, SpecError> {
    let shape = settings.choice("heuristic", &SHAPES)?.unwrap_or(usual_shape(setup.size).1);
    let heuristic = Heuristic::new(shape, weights(settings, shape.weights())?);
    let strategy = RowSearch::new(heuristic, CLIMB, usual, settings, setup.size)?;
    let options = strategy.options(settings, setup)?;
    Ok(settings.factory(move || SearchingBot::new(strategy.clone(), options.clone())))
}

fn weights(settings: &Settings, tuned: Weights) -> Result<Weights, SpecError> {
    let weight = |key, tuned| Ok::<_, SpecError>(settings.number(key, -1e9..=1e9)?.unwrap_or(tuned));
    let power = |key, tuned| match settings.number::<f64>(key, 0.25..=8.0)? {
        Some(power) if (4.0 * power).fract() != 0.0 => {
            Err(settings.error(format!("{key} counts in steps of 0.25")))
        }
        power => Ok(power.unwrap_or(tuned)),
    };
    Ok(Weights {
        empty: weight("empty", tuned.empty)?,
        merge: weight("merge", tuned.merge)?,
        order: weight("order", tuned.order)?,
        order_power: power("order_power", tuned.order_power)?,
        mass: weight("mass", tuned.mass)?,
        mass_power: power("mass_power", tuned.mass_power)?,
        rough: weight("rough", tuned.rough)?,
        rough_power: power("rough_power", tuned.rough_power)?,
        centre: weight("centre", tuned.centre)?,
        loss: weight("loss", tuned.loss)?,
    })
}
