//! What the coach says of one position.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::grade::Grade;
use super::line::Line;
use super::odds::Odds;
use super::playout::HORIZON;
use crate::{Analysis, Direction, Fours, Grid, Tile};

/// What the figure is that orders and grades the moves of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The bot's odds of making the target.
    Odds,
    /// A person's chance of lasting 100 more moves, on a 4x4 board that is easy for the bot.
    Person,
    /// The bot's chance of lasting 100 more moves, where the target is too far to tell moves apart.
    Bot,
    /// There is no figure, and the order is the bot's.
    Ranking,
}

impl Basis {
    /// A heading for the figures.
    pub fn title(self, target: Tile) -> String {
        match self {
            Self::Odds => format!("Odds of {target}"),
            Self::Person => format!("You last {HORIZON} moves"),
            Self::Bot => format!("Bot lasts {HORIZON} moves"),
            Self::Ranking => "Ranking".to_owned(),
        }
    }

    /// What the figures are, as the end of a sentence.
    pub fn meaning(self, target: Tile) -> String {
        match self {
            Self::Odds => format!("the chance of making {target} if the bot plays on"),
            Self::Person => {
                format!("the chance that a player who usually ends on 2048 lasts {HORIZON} more moves")
            }
            Self::Bot => format!("the chance that the bot lasts {HORIZON} more moves"),
            Self::Ranking => "only the bot's order".to_owned(),
        }
    }

    /// From this figure up, a move is safe.
    pub(super) fn safe(self) -> f64 {
        if self == Self::Person { 0.95 } else { 0.995 }
    }
}

/// One legal move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub direction: Direction,
    /// The chance that decides its place and its grade. The advice's [`Basis`] says what it is a chance of.
    pub figure: Option<Odds>,
    /// The chance of making the target if the bot plays on; `None` where the coach cannot tell.
    pub odds: Option<Odds>,
    /// How bad it is. With no figure, only the best moves have a grade.
    pub grade: Option<Grade>,
    /// A sentence on why it is worse than the best move, or that it is not.
    pub reason: String,
    /// For a mistake or a blunder, the likeliest short way in which it goes wrong.
    pub line: Option<Line>,
}

impl Choice {
    /// Whether it is worse than good, or has no grade and is not the best. Only then does its reason name a fault.
    pub fn is_doubtful(&self) -> bool {
        self.grade.is_none_or(|grade| grade > Grade::Good)
    }

    pub(super) fn chance(&self) -> f64 {
        self.figure.map_or(0.0, |figure| figure.chance)
    }
}

/// The coach's view of a position. It serializes as `analyze --json` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The board.
    pub position: Grid,
    /// The chance that a new tile is a 4.
    pub fours: Fours,
    /// The tile that the odds are for.
    pub target: Tile,
    /// What the moves' figures are.
    pub basis: Basis,
    /// The legal moves, from the highest figure down.
    pub moves: Vec<Choice>,
    /// Whether every move is at least good, and has next to no risk.
    pub is_safe: bool,
    /// Whether the figures are final.
    pub is_settled: bool,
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

    /// A heading for the figures, such as `Odds of 4096`.
    pub fn title(&self) -> String {
        self.basis.title(self.target)
    }

    /// A sentence on what the figures are.
    pub fn legend(&self) -> String {
        format!("This is {}.", self.basis.meaning(self.target))
    }

    /// The widest margin of any move's figure, if one is an estimate.
    pub fn margin(&self) -> Option<f64> {
        let figures = self.moves.iter().filter_map(|choice| choice.figure);
        figures.filter(|figure| !figure.is_exact).map(Odds::margin).reduce(f64::max)
    }

    /// A sentence for when the figures need one: no move is left, there are none, or every move is safe.
    pub fn remark(&self) -> Option<String> {
        if self.moves.is_empty() {
            Some("No move is left.".to_owned())
        } else if self.basis == Basis::Ranking {
            self.is_settled.then(|| "This bot gives no odds here: this is only a ranking.".to_owned())
        } else {
            (self.is_safe && self.moves.len() > 1).then(|| "Every move is safe for now.".to_owned())
        }
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { position, target, basis, analysis, is_safe, .. } = self;
        let entry = |direction: Direction| {
            let choice = self.choice(direction);
            let (odds, figure) = (choice.and_then(|own| own.odds), choice.and_then(|own| own.figure));
            let outcome = position.slide(direction).map(|slide| {
                json!({
                    "after": slide.after,
                    "gain": slide.gain,
                    "value": analysis.value(direction),
                    "chance": analysis.chance(direction),
                    "odds": odds.map(|odds| odds.chance),
                    "odds_ci95": odds.map(|odds| odds.ci95),
                    "exact": odds.is_some_and(|odds| odds.is_exact),
                    "figure": figure.map(|figure| figure.chance),
                    "figure_ci95": figure.map(|figure| figure.ci95),
                    "grade": choice.and_then(|choice| choice.grade),
                    "reason": choice.map(|choice| &choice.reason),
                    "line": choice.and_then(|choice| Some(&choice.line.as_ref()?.steps)),
                })
            });
            (direction.to_string(), json!(outcome))
        };
        let moves: serde_json::Map<_, _> = Direction::ALL.into_iter().map(entry).collect();
        let (best, note) = (self.best(), analysis.chance_note());
        json!({
            "position": position, "target": target, "best": best, "safe": is_safe, "basis": basis, "moves": moves,
            "chance_note": note,
        })
        .serialize(serializer)
    }
}
