//! What tuning found, for people and for programs.

use std::fmt;

use serde::Serialize;

use crate::lab::arena::table::{Table, figure, paragraph, percent, percent_range};
use crate::lab::arena::text::phases;
use crate::lab::arena::{Conditions, Summary, Until};
use crate::text::{grouped, printable};

/// A tuned bot, and its test against the bot that tuning began with.
#[derive(Debug, Serialize)]
pub struct Tuned {
    pub(super) bot: String,
    pub(super) from: String,
    #[serde(skip)]
    pub(super) conditions: Conditions,
    pub(super) seed: u64,
    /// The generations so far, in this run and those that it resumed.
    pub generations: u64,
    pub(super) games: u64,
    pub(super) keys: Vec<Change>,
    /// `None` when the test was stopped before it had a game.
    pub(super) before: Option<Summary>,
    pub(super) after: Option<Summary>,
    pub(super) verdict: Verdict,
}

#[derive(Debug, Serialize)]
pub(super) struct Change {
    pub key: &'static str,
    pub before: f64,
    pub after: f64,
}

/// How the tuned bot did in the test, by the paired test of a comparison.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Better,
    Worse,
    CannotTell,
}

/// The spec comes last and on one line, ready to be copied.
impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        paragraph(f, &format!("{}, seed {}", self.conditions, self.seed))?;
        writeln!(f, "games: {}, generations: {}\n", grouped(self.games), grouped(self.generations))?;
        let mut keys = Table::default();
        keys.row("key", ["before", "after"]);
        for change in &self.keys {
            keys.row(change.key, [change.before, change.after].map(|value| value.to_string()));
        }
        writeln!(f, "{keys}")?;
        if let (Some(before), Some(after)) = (&self.before, &self.after) {
            phases([("before", before), ("after", after)])
                .iter()
                .try_for_each(|table| writeln!(f, "{table}"))?;
            let mut test = Table::default();
            test.row(
                "fresh seeds",
                ["games", "mean score", "95% +/-", "win rate", "95% interval", "moves/s"],
            );
            test.row("before", cells(before));
            test.row("after", cells(after));
            let measure = if self.conditions.until == Until::Goal { "win rate" } else { "mean score" };
            match self.verdict {
                Verdict::Better => writeln!(f, "{test}\nThe tuned bot has the higher {measure}.\n"),
                Verdict::Worse => {
                    writeln!(f, "{test}\nThe tuned bot has the lower {measure}: do not use it.\n")
                }
                Verdict::CannotTell => writeln!(f, "{test}\nThese games cannot tell the two apart.\n"),
            }?;
        }
        write!(f, "{}", printable(&self.bot))
    }
}

fn cells(summary: &Summary) -> [String; 6] {
    [
        grouped(summary.games),
        figure(summary.mean_score),
        summary.margin(),
        percent(summary.win_rate),
        percent_range(summary.win_rate_ci95),
        figure(summary.moves_per_second),
    ]
}
