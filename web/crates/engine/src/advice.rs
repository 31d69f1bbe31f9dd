//! The coach's advice, ready to draw.

use serde::Serialize;
use slide2048::coach::{self, Grade};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
import type { Direction } from './page.js';
export type Grade = 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';";

#[derive(Serialize, Tsify)]
pub struct Odds {
    /// From 0 to 1.
    chance: f64,
    /// Such as `~80.3%`.
    text: String,
}

impl From<coach::Odds> for Odds {
    fn from(odds: coach::Odds) -> Self {
        Self { chance: odds.chance, text: odds.to_string() }
    }
}

#[derive(Serialize, Tsify)]
pub struct Choice {
    #[tsify(type = "Direction")]
    direction: String,
    odds: Option<Odds>,
    grade: Option<Grade>,
    reason: String,
}

#[derive(Serialize, Tsify)]
pub struct Advice {
    position: String,
    /// The tile that the odds are for.
    target: u64,
    /// The legal moves, best first.
    moves: Vec<Choice>,
    remark: Option<String>,
}

impl From<coach::Advice> for Advice {
    fn from(advice: coach::Advice) -> Self {
        let choice = |choice: coach::Choice| Choice {
            direction: choice.direction.to_string(),
            odds: choice.odds.map(Odds::from),
            grade: choice.grade,
            reason: choice.reason,
        };
        Self {
            position: advice.position.to_string(),
            target: advice.target.value(),
            remark: advice.remark(),
            moves: advice.moves.into_iter().map(choice).collect(),
        }
    }
}
