//! What the coach says of one position.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::grade::Grade;
use super::odds::Odds;
use crate::{Analysis, Direction, Grid, Tile};

/// One legal move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub direction: Direction,
    /// The odds after it; `None` where the coach cannot tell.
    pub odds: Option<Odds>,
    /// How bad it is. With no odds, only the best moves have a grade.
    pub grade: Option<Grade>,
    /// A sentence on why it is worse than the best move, or that it is not.
    pub reason: String,
}

/// The coach's view of a position. It serializes as `analyze --json` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The board.
    pub position: Grid,
    /// The tile that the odds are for.
    pub target: Tile,
    /// The legal moves, best first. The bot plays for the score, so a lower one may have better exact odds.
    pub moves: Vec<Choice>,
    /// Whether no move risks more than 1 in 200 in the near future.
    pub is_safe: bool,
    /// The bot's own values.
    pub analysis: Analysis,
}

impl Advice {
    /// The advised move; `None` when the game is over.
    pub fn best(&self) -> Option<Direction> {
        self.moves.first().map(|choice| choice.direction)
    }

    /// What is said of this move; `None` when it changes nothing.
    pub fn choice(&self, direction: Direction) -> Option<&Choice> {
        self.moves.iter().find(|choice| choice.direction == direction)
    }

    /// A sentence for when the figures need one: no move is left, there are no odds, or every move is safe.
    pub fn remark(&self) -> Option<String> {
        if self.moves.is_empty() {
            Some("No move is left.".to_owned())
        } else if self.moves.iter().all(|choice| choice.odds.is_none()) {
            Some(format!(
                "No odds are calibrated for this bot on {}: this is only a ranking.",
                self.position.size()
            ))
        } else {
            (self.is_safe && self.moves.len() > 1).then(|| "Every move is safe for now.".to_owned())
        }
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { position, target, analysis, is_safe, .. } = self;
        let entry = |direction: Direction| {
            let choice = self.choice(direction);
            let odds = choice.and_then(|choice| choice.odds);
            let outcome = position.slide(direction).map(|slide| {
                json!({
                    "after": slide.after,
                    "gain": slide.gain,
                    "value": analysis.value(direction),
                    "chance": analysis.chance(direction),
                    "odds": odds.map(|odds| odds.chance),
                    "exact": odds.is_some_and(|odds| odds.is_exact),
                    "grade": choice.and_then(|choice| choice.grade),
                    "reason": choice.map(|choice| &choice.reason),
                })
            });
            (direction.to_string(), json!(outcome))
        };
        let moves: serde_json::Map<_, _> = Direction::ALL.into_iter().map(entry).collect();
        let (best, note) = (self.best(), analysis.chance_note());
        json!({
            "position": position, "target": target, "best": best, "safe": is_safe, "moves": moves, "chance_note": note,
        })
        .serialize(serializer)
    }
}
