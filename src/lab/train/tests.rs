//! The training loop, with a learner whose every round is known.

use std::time::Duration;

use super::{Diverged, History, Learner, Plan, Round, TrainError, train};
use crate::Fours;
use crate::Size;
use crate::formats::store::weights::{Contents, WeightFile};

/// Each round is 100 moves and 3 games. The nth game scores n.
#[derive(Default)]
struct Counter {
    seeds: Vec<u64>,
    diverges_in: Option<usize>,
}

impl Learner for Counter {
    fn round(&mut self, seed: u64, _: Fours, _: u64) -> Result<Round, Diverged> {
        let games = 3 * self.seeds.len() as u64;
        self.seeds.push(seed);
        if self.diverges_in == Some(self.seeds.len()) {
            return Err(Diverged);
        }
        Ok(Round { moves: 100, scores: (games + 1..=games + 3).collect() })
    }

    fn checkpoint(&self) -> Contents<'_> {
        self.export().note("rounds", self.seeds.len())
    }

    fn export(&self) -> Contents<'_> {
        Contents::new("counter", Size::CLASSIC)
    }
}

fn plan(folder: &tempfile::TempDir, games: u64) -> Plan {
    let mut plan = Plan::new(folder.path().join("out"), 1);
    plan.games = Some(games);
    plan
}

fn saved_history(plan: &Plan) -> History {
    History::take_from(&mut WeightFile::load(&plan.out, "counter").unwrap()).unwrap()
}

#[test]
fn the_curve_is_the_mean_of_each_stretch_of_games() {
    let folder = tempfile::tempdir().unwrap();
    let plan = plan(&folder, 25);
    train(&mut Counter::default(), &mut History::default(), &plan, |_| {}).unwrap();
    let history = saved_history(&plan);
    let curve: Vec<_> = history.curve().iter().map(|at| (at.games, at.moves, at.mean_score)).collect();
    assert_eq!(curve, [(10, 400, 5.5), (20, 700, 15.5), (25, 900, 23.0)]);
    assert_eq!(history.recent_mean(), Some(13.0));
}

#[test]
fn a_long_curve_is_thinned_evenly() {
    let (folder, mut history) = (tempfile::tempdir().unwrap(), History::default());
    train(&mut Counter::default(), &mut history, &plan(&folder, 10_000), |_| {}).unwrap();
    let curve: Vec<_> = history.curve().iter().map(|at| (at.games, at.mean_score)).collect();
    let wanted: Vec<_> = (1..=250).map(|point| (40 * point, 40.0 * point as f64 - 19.5)).collect();
    assert_eq!(curve, wanted);
    assert_eq!(history.recent_mean(), Some(9750.5));
}

#[test]
fn a_resumed_run_goes_on_as_one_run_would() {
    let folder = tempfile::tempdir().unwrap();
    let (mut whole, mut halves, mut history) = (Counter::default(), Counter::default(), History::default());
    train(&mut whole, &mut history, &plan(&folder, 30), |_| {}).unwrap();
    let half = plan(&folder, 15);
    train(&mut halves, &mut History::default(), &half, |_| {}).unwrap();
    train(&mut halves, &mut saved_history(&half), &half, |_| {}).unwrap();
    assert_eq!((saved_history(&half).curve(), &halves.seeds), (history.curve(), &whole.seeds));
    assert_eq!(whole.seeds.iter().collect::<std::collections::BTreeSet<_>>().len(), 10);
}

#[test]
fn a_stop_saves_what_was_learned() {
    let folder = tempfile::tempdir().unwrap();
    let plan = plan(&folder, 1000);
    let stop_at_twelve = |history: &History| {
        if history.games() == 12 {
            plan.stop.request()
        }
    };
    train(&mut Counter::default(), &mut History::default(), &plan, stop_at_twelve).unwrap();
    assert_eq!(saved_history(&plan).games(), 12);
}

#[test]
fn divergence_keeps_the_last_good_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan(&folder, 1000);
    plan.checkpoint_gap = Some(Duration::ZERO);
    let mut learner = Counter { diverges_in: Some(4), ..Counter::default() };
    let error = train(&mut learner, &mut History::default(), &plan, |_| {}).unwrap_err();
    assert!(matches!(error, TrainError::Diverged { moves: 300, kept: Some(_) }), "{error:?}");
    assert_eq!(WeightFile::load(&plan.out, "counter").unwrap().note::<u32>("rounds").unwrap(), 3);
}
