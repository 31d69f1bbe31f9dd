//! The one training loop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{Diverged, History, Learner};
use crate::formats::store::weights::Packing;
use crate::formats::store::{StoreError, shown};
use crate::text::grouped;
use crate::{Fours, Stop, seed};

const USUAL_CHECKPOINT_GAP: Duration = Duration::from_secs(60);
/// By default, training goes on for at least this many times as long as the last checkpoint took.
const WORK_PER_CHECKPOINT: u32 = 40;
/// Keeps the games of `train --seed S` apart from those of `autoplay --seed S`.
const TRAINING_STREAM: u64 = u64::from_le_bytes(*b"training");

/// One run of training. With no limit, it goes on until it is stopped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Where the checkpoints go.
    pub out: PathBuf,
    /// Decides every random choice.
    pub seed: u64,
    /// The chance that a new tile is a 4.
    pub fours: Fours,
    /// The most time for this run.
    pub time: Option<Duration>,
    /// The most games for this run.
    pub games: Option<u64>,
    /// The time between checkpoints. By default a minute, or more if they are slow to write.
    pub checkpoint_gap: Option<Duration>,
    /// Ends the run early, with a last checkpoint.
    pub stop: Stop,
}

impl Plan {
    /// The seed's key in a checkpoint.
    pub const SEED: &str = "seed";

    /// A run with no limit.
    pub fn new(out: impl Into<PathBuf>, seed: u64) -> Self {
        Self {
            out: out.into(),
            seed,
            fours: Fours::CLASSIC,
            time: None,
            games: None,
            checkpoint_gap: None,
            stop: Stop::new(),
        }
    }
}

/// Why training failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// A checkpoint could not be written.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The weights blew up, and were not saved.
    #[error("training diverged after {} moves; try a lower learning rate; {}", grouped(*moves), match kept {
        Some(path) => format!("{} keeps the last good checkpoint", shown(path)),
        None => "nothing was saved".to_owned(),
    })]
    Diverged {
        /// The moves made until then.
        moves: u64,
        /// The last good checkpoint, if there is one.
        kept: Option<PathBuf>,
    },
}

/// Trains until a limit or a stop, and saves. `on_round` sees the history after every round.
pub fn train(
    learner: &mut dyn Learner,
    history: &mut History,
    plan: &Plan,
    mut on_round: impl FnMut(&History),
) -> Result<(), TrainError> {
    let started = Instant::now();
    let save = |learner: &dyn Learner, history: &History| {
        history
            .add_to(learner.checkpoint().note(Plan::SEED, plan.seed).with_fours(plan.fours))
            .save(&plan.out, Packing::Plain)
    };
    let mut games_left = plan.games.unwrap_or(u64::MAX);
    let mut next_checkpoint = plan.checkpoint_gap.unwrap_or(USUAL_CHECKPOINT_GAP);
    let mut saved_moves = (history.moves() > 0).then_some(history.moves());
    while games_left > 0
        && learner.moves_left() != Some(0)
        && !plan.stop.is_requested()
        && plan.time.is_none_or(|time| started.elapsed() < time)
    {
        let now = started.elapsed();
        if now >= next_checkpoint {
            save(learner, history)?;
            saved_moves = Some(history.moves());
            let usual = USUAL_CHECKPOINT_GAP.max((started.elapsed() - now) * WORK_PER_CHECKPOINT);
            next_checkpoint = started.elapsed().saturating_add(plan.checkpoint_gap.unwrap_or(usual));
        }
        let seed = seed::draw(seed::draw(TRAINING_STREAM, plan.seed), history.moves());
        let mut round = learner.round(seed, plan.fours, games_left).map_err(|Diverged| {
            TrainError::Diverged { moves: history.moves(), kept: saved_moves.map(|_| plan.out.clone()) }
        })?;
        round.scores.truncate(games_left.try_into().unwrap_or(usize::MAX));
        games_left -= round.scores.len() as u64;
        history.add(&round);
        on_round(history);
    }
    if saved_moves != Some(history.moves()) {
        save(learner, history)?;
    }
    Ok(())
}
