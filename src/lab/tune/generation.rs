//! One generation's games: every candidate plays the same ones.

use crate::BotFactory;
use crate::lab::arena::Until;
use crate::lab::arena::schedule::Schedule;
use crate::lab::arena::stats::{Moments, ranking};

/// What the games say about the candidates.
pub struct Standings {
    /// The candidates' numbers, best first; `None` when all did equally well.
    pub ranking: Option<Vec<usize>>,
    /// The variance between the candidates, over what luck alone would give: the F of an analysis of variance.
    pub contrast: f64,
    /// The mean score of all, or their win rate where games stop at the goal.
    pub mean: f64,
}

/// `None` when the schedule was stopped.
pub fn play(schedule: &Schedule, candidates: &[BotFactory]) -> Option<Standings> {
    let (mut scores, mut wins) = (Table::new(candidates.len()), Table::new(candidates.len()));
    let goal = schedule.conditions().goal;
    schedule.play_each(candidates, |candidate, game| {
        scores.add(candidate, game.score as f64);
        wins.add(candidate, f64::from(game.is_win(goal)));
    });
    if schedule.stop.is_requested() {
        return None;
    }
    let aim = if schedule.rule.until == Until::Goal { &wins } else { &scores };
    // Among equals in wins, and while nobody wins, the higher score got further.
    let merit = |candidate: usize| (aim.candidates[candidate].sum, scores.candidates[candidate].sum);
    let ranking = ranking(&Vec::from_iter((0..candidates.len()).map(merit)));
    let all_won = schedule.rule.until == Until::Goal && wins.all.mean() == 1.0;
    let is_tie = all_won || (1..candidates.len()).all(|candidate| merit(candidate) == merit(0));
    let contrast = if aim.all.sum > 0.0 { aim.contrast() } else { scores.contrast() };
    Some(Standings { ranking: (!is_tie).then_some(ranking), contrast, mean: aim.all.mean() })
}

/// The sums of a table with a row for each game and a column for each candidate. It is filled row by row.
struct Table {
    all: Moments,
    candidates: Vec<Moments>,
    row: Moments,
    /// The squared distances of the cells from their rows' means.
    within_rows: f64,
}

impl Table {
    fn new(candidates: usize) -> Self {
        let none = Moments::default();
        Self { all: none, candidates: vec![none; candidates], row: none, within_rows: 0.0 }
    }

    fn add(&mut self, candidate: usize, value: f64) {
        for sums in [&mut self.all, &mut self.candidates[candidate], &mut self.row] {
            sums.add(value);
        }
        if candidate + 1 == self.candidates.len() {
            self.within_rows += std::mem::take(&mut self.row).squares;
        }
    }

    /// What a start or a seed does to every candidate counts as neither signal nor noise.
    fn contrast(&self) -> f64 {
        let games = (self.all.count / self.candidates.len().max(1) as u64) as f64;
        let squared_lead = |candidate: &Moments| (candidate.mean() - self.all.mean()).powi(2);
        let between = games * self.candidates.iter().map(squared_lead).sum::<f64>();
        if between > 0.0 { between * (games - 1.0) / (self.within_rows - between).max(1e-9) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The columns' means are 12, 14 and 19, so their squares sum to 2 * 26. The residuals are 1, -1 and 0
    /// and their opposites, whose squares sum to 4. Each has two degrees of freedom.
    #[test]
    fn the_contrast_is_the_f_of_a_two_way_analysis_of_variance() {
        let mut table = Table::new(3);
        for row in [[3.0, 3.0, 9.0], [21.0, 25.0, 29.0]] {
            row.into_iter().enumerate().for_each(|(candidate, value)| table.add(candidate, value));
        }
        assert!((table.contrast() - 13.0).abs() < 1e-9);
    }
}
