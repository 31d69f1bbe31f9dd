//! The progress line, which shows only on a terminal.

use indicatif::ProgressBar;
use slide2048::internal::text::grouped;
use slide2048::internal::train::{History, Plan};

use crate::cli::output;

const STEPS: u64 = 1000;

pub struct Progress<'a> {
    bar: ProgressBar,
    plan: &'a Plan,
    games_before: u64,
}

impl<'a> Progress<'a> {
    pub fn new(plan: &'a Plan, history: &History) -> Self {
        let style = output::bar_style("{elapsed_precise} {percent:>3}% {wide_msg}");
        let bar = ProgressBar::new(STEPS).with_style(style);
        Self { bar, plan, games_before: history.games() }
    }

    pub fn show(&self, history: &History) {
        let games = (history.games() - self.games_before) as f64;
        let by_games = self.plan.games.map_or(0.0, |limit| games / limit as f64);
        let by_time = self.plan.time.map_or(0.0, |limit| self.bar.elapsed().div_duration_f64(limit));
        self.bar.set_position((by_games.max(by_time) * STEPS as f64) as u64);
        self.bar.set_message(format!(
            "recent mean {}, {} games, {} moves",
            score(history.recent_mean()),
            grouped(history.games()),
            grouped(history.moves())
        ));
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A mean score, or a dash before the first game has ended.
pub fn score(mean: Option<f64>) -> String {
    mean.map_or_else(|| "-".to_owned(), |mean| grouped(mean.round() as u64))
}
