//! What a solve has found, as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::text::grouped;
use crate::{Direction, Grid, Tile};

/// What the passes so far have found.
#[derive(Clone, Debug)]
pub struct Chances {
    pub(super) position: Grid,
    pub(super) target: Tile,
    /// By direction number; `None` for a move that changes nothing.
    pub(super) chances: [Option<f32>; 4],
    pub(super) boards: usize,
    /// Whether every board that can follow was valued.
    pub(super) is_exact: bool,
}

impl Chances {
    /// The legal moves, best first.
    fn ranked(&self) -> Vec<(Direction, f32)> {
        let mut moves: Vec<_> =
            Direction::ALL.into_iter().filter_map(|way| Some((way, self.chances[way.index()]?))).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// All on one line, to show how a solve is going.
    pub fn line(&self) -> String {
        let moves = self.ranked().into_iter().map(|(way, chance)| format!("{way} {:.2}%", 100.0 * chance));
        format!("{:>11} boards: {}", grouped(self.boards as u64), moves.collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "move    chance of {}", self.target)?;
        for (way, chance) in self.ranked() {
            writeln!(f, "{way:<6}{:>8.2}%", 100.0 * chance)?;
        }
        let boards = grouped(self.boards as u64);
        match self.is_exact {
            true => write!(f, "\nThese are exact: all {boards} boards that can follow were solved."),
            false => {
                write!(f, "\nThe {boards} likeliest boards were solved. A longer solve may find better play.")
            }
        }
    }
}

impl Serialize for Chances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // More digits would be those of the float, not of the chance.
        let shown = |chance: f32| json!({"chance": (f64::from(chance) * 1e6).round() / 1e6});
        let moves =
            Direction::ALL.map(|way| (way.to_string(), self.chances[way.index()].map_or(Value::Null, shown)));
        let best = self.ranked().first().map(|&(way, _)| way);
        json!({
            "position": self.position, "target": self.target.value(), "best": best, "boards": self.boards,
            "exact": self.is_exact, "moves": Map::from_iter(moves),
        })
        .serialize(serializer)
    }
}
