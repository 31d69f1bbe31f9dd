//! The coach's advice, ready to draw. Both modules mount this file, since a puzzle is marked with no engine.

use serde::Serialize;
use slide2048::coach::{self, Basis, Grade};
use slide2048::{Grid, Tile};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Direction = 'right' | 'up' | 'left' | 'down';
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

/// One board of the line in which a move goes wrong.
#[derive(Serialize, Tsify)]
pub struct Frame {
    ranks: Vec<u8>,
    caption: String,
    /// The cell of the tile that has just come, counted row by row.
    cell: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Choice {
    #[tsify(type = "Direction")]
    direction: String,
    /// The chance that decides its place and its grade.
    figure: Option<Odds>,
    /// The bot's chance of making the target.
    odds: Option<Odds>,
    grade: Option<Grade>,
    reason: String,
    line: Option<Vec<Frame>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    /// The tile that the odds are for.
    target: u64,
    /// A heading for the figures, and what they are as the end of a sentence.
    title: String,
    meaning: String,
    /// The legal moves, best first.
    moves: Vec<Choice>,
    pub remark: Option<String>,
    pub is_settled: bool,
}

impl Advice {
    pub fn new(position: &Grid, target: Tile, basis: Basis, moves: &[coach::Choice]) -> Self {
        let index =
            |cell: coach::Cell| usize::from(cell.row) * position.size().columns() + usize::from(cell.column);
        let frame = |frame: coach::Frame| Frame {
            ranks: frame.grid.ranks().to_vec(),
            caption: frame.caption,
            cell: frame.cell.map(index),
        };
        let choice = |choice: &coach::Choice| Choice {
            direction: choice.direction.to_string(),
            figure: choice.figure.map(Odds::from),
            odds: choice.odds.map(Odds::from),
            grade: choice.grade,
            reason: choice.reason.clone(),
            line: choice
                .line
                .as_ref()
                .map(|line| line.frames(position, choice.direction).into_iter().map(frame).collect()),
        };
        Self {
            target: target.value(),
            title: basis.title(target),
            meaning: basis.meaning(target),
            moves: moves.iter().map(choice).collect(),
            remark: None,
            is_settled: true,
        }
    }
}

impl From<&coach::Advice> for Advice {
    fn from(advice: &coach::Advice) -> Self {
        let shown = Self::new(&advice.position, advice.target, advice.basis, &advice.moves);
        Self { remark: advice.remark(), is_settled: advice.is_settled, ..shown }
    }
}
