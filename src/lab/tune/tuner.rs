//! The tuning loop: generations until the budget is spent, then a test on fresh seeds.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::axis::{self, Axis, spec_at};
use super::checkpoint::{Checkpoint, GAMES_EACH};
use super::outcome::{Change, Verdict};
use super::strategy::Strategy;
use super::{TuneError, Tuned, generation};
use crate::bot::params_in_effect;
use crate::formats::store::StoreError;
use crate::lab::arena::schedule::{Schedule, Shard};
use crate::seed::draw;
use crate::{BotFactory, BotSpec, Seed, Setup, SpecError, Stop};

/// Keeps the games of the search apart from those of `--seed S`, which the test plays.
const TUNING_STREAM: u64 = u64::from_le_bytes(*b"tuning  ");
/// The part of the time that is left for the test.
const TEST_SHARE: f64 = 0.125;
/// A test with fewer games than this goes on after the time is up, but not for longer than this.
const LEAST_TEST: (u64, Duration) = (2, Duration::from_secs(30));
const CHECKPOINT_GAP: Duration = Duration::from_secs(1);
/// The games for each candidate rise or fall to keep the contrast between these.
const CONTRAST: [f64; 2] = [1.5, 3.0];
/// The contrast of candidates that all play equally well, on average.
const LUCK: f64 = 1.0;

/// When a run ends. It needs a time or a number of games.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// For the search and the test together.
    pub time: Option<Duration>,
    /// The search ends with the generation that reaches this many games.
    pub games: Option<u64>,
    /// The games for each of the two bots in the test, however long they take.
    pub test_games: Option<u64>,
}

/// What a run is doing.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// A generation has ended.
    Search {
        /// The games of this run.
        games: u64,
        /// The candidates' mean score, or their win rate where games stop at the goal.
        mean: f64,
    },
    /// The test has begun.
    Test,
}

/// A bot, the games that it is tuned on, and how far that has got.
#[derive(Debug)]
pub struct Tuner {
    bot: BotSpec,
    /// While this lives, the candidates share its weights and tablebases.
    _prepared: BotFactory,
    axes: Vec<Axis>,
    setup: Setup,
    schedule: Schedule,
    state: Checkpoint,
    path: PathBuf,
}

impl Tuner {
    /// Begins at the bot's own values. The checkpoints go to `path`.
    pub fn new(
        bot: BotSpec,
        keys: &[String],
        setup: Setup,
        schedule: Schedule,
        path: &Path,
    ) -> Result<Self, TuneError> {
        let prepared = bot.prepare(&setup)?;
        let axes = axis::choose(&bot, params_in_effect(&prepared), keys)?;
        let start: Vec<f64> = axes.iter().map(|axis| axis.coordinate(axis.start)).collect();
        let state = Checkpoint {
            from: bot.to_string(),
            bot: bot.to_string(),
            keys: axes.iter().map(|axis| axis.key.to_owned()).collect(),
            conditions: schedule.conditions(),
            starts_file: None,
            seed: schedule.seed.run(),
            generations: 0,
            games: 0,
            next_index: 0,
            games_each: GAMES_EACH[0],
            average: start.clone(),
            strategy: Strategy::new(start),
        };
        Ok(Self { bot, _prepared: prepared, axes, setup, schedule, state, path: path.to_owned() })
    }

    /// Goes on from the checkpoint that was at `path`, with its seed. The bot and the keys, if given, must be its own.
    pub fn resume(
        state: Checkpoint,
        bot: Option<BotSpec>,
        keys: &[String],
        setup: Setup,
        schedule: Schedule,
        path: &Path,
    ) -> Result<Self, TuneError> {
        let refuse = |cause: String| TuneError::from(StoreError::content(path, cause));
        state.conditions.check(&schedule.conditions()).map_err(refuse)?;
        let own: BotSpec = state.from.parse().map_err(|error: SpecError| refuse(error.to_string()))?;
        if let Some(bot) = bot.filter(|bot| bot.to_string() != state.from) {
            return Err(refuse(format!("it tunes {own}, not {bot}")));
        }
        let schedule = Schedule { seed: Seed::new(state.seed), ..schedule };
        let fresh = Self::new(own, if keys.is_empty() { &state.keys } else { keys }, setup, schedule, path)?;
        if fresh.state.keys != state.keys {
            return Err(refuse(format!(
                "it tunes {}, not {}",
                state.keys.join(","),
                fresh.state.keys.join(",")
            )));
        }
        Ok(Self { state, ..fresh })
    }

    /// Has the checkpoint name the file that the starts came from.
    pub fn with_starts_file(mut self, path: Option<&Path>) -> Self {
        self.state.starts_file = path.map(|path| path.to_string_lossy().into_owned());
        self
    }

    /// Searches, saves and tests. A stop of the schedule ends it early, with what there is.
    pub fn run(mut self, budget: Budget, mut tell: impl FnMut(Stage)) -> Result<Tuned, TuneError> {
        let (started, games_before, user) = (Instant::now(), self.state.games, self.schedule.stop.clone());
        let is_past =
            |share: f64| budget.time.is_some_and(|time| started.elapsed().div_duration_f64(time) >= share);
        let search_share = if budget.test_games.is_some() { 1.0 } else { 1.0 - TEST_SHARE };
        self.state.save(&self.path)?;
        let search = |stop: &Stop| {
            let mut saved = Instant::now();
            while budget.games.is_none_or(|games| self.state.games - games_before < games)
                && let Some(mean) = self.generation(stop)?
            {
                tell(Stage::Search { games: self.state.games - games_before, mean });
                if saved.elapsed() >= CHECKPOINT_GAP {
                    self.state.save(&self.path)?;
                    saved = Instant::now();
                }
            }
            Ok::<(), TuneError>(())
        };
        let searched = stopped_when(|| user.is_requested() || is_past(search_share), search);
        self.state.save(&self.path)?;
        searched?;

        tell(Stage::Test);
        let by_share = |games: u64| ((games as f64 * TEST_SHARE / 2.0) as u64).max(LEAST_TEST.0);
        let games = budget.test_games.or(budget.games.map(by_share)).unwrap_or(u64::MAX / 4);
        let testing = Instant::now();
        self.test(games, |played| {
            let has_least = played >= LEAST_TEST.0 || testing.elapsed() >= LEAST_TEST.1;
            user.is_requested() || (budget.test_games.is_none() && is_past(1.0) && has_least)
        })
    }

    /// Plays one generation and learns from it. `None` when it was stopped, which changes nothing.
    fn generation(&mut self, stop: &Stop) -> Result<Option<f64>, TuneError> {
        let (state, setup) = (&mut self.state, self.setup.clone().stopped_by(stop.clone()));
        let seed = draw(TUNING_STREAM, state.seed);
        let samples = state.strategy.samples(draw(seed, state.generations));
        let prepare = |point: &[f64]| spec_at(&self.bot, &self.axes, point)?.prepare(&setup);
        let prepared: Vec<_> =
            samples.par_iter().map(|sample| prepare(&state.strategy.candidate(sample))).collect();
        // Values that the bot refuses together, such as weights too large to add up, rank last.
        let (able, unable): (Vec<usize>, Vec<usize>) =
            (0..samples.len()).partition(|&at| prepared[at].is_ok());
        if let Some(Err(error)) = prepared.first().filter(|_| able.is_empty()) {
            return Err(error.clone().into());
        }
        let candidates: Vec<BotFactory> = prepared.into_iter().flatten().collect();
        let schedule = Schedule {
            seed: Seed::new(seed),
            games: state.next_index + state.games_each,
            shard: Shard::from_index(state.next_index),
            stop: stop.clone(),
            ..self.schedule.clone()
        };
        let Some(standings) = generation::play(&schedule, &candidates) else { return Ok(None) };

        state.generations += 1;
        state.games += state.games_each * candidates.len() as u64;
        state.next_index += state.games_each;
        state.games_each = next_games_each(state, standings.contrast);
        // A weight that is far off lies on a plateau, where the step would only drift.
        if standings.contrast < LUCK {
            state.strategy.widen();
        }
        if let Some(ranking) = standings.ranking {
            let ranked = ranking.into_iter().map(|place| able[place]).chain(unable);
            state.strategy.update(&ranked.map(|at| &samples[at][..]).collect::<Vec<_>>());
            // The average spans about the last eighth of the generations.
            let weight = (8.0 / state.generations as f64).min(1.0);
            for ((axis, mean), average) in
                self.axes.iter().zip(&mut state.strategy.mean).zip(&mut state.average)
            {
                *mean = axis.clamp(*mean);
                *average += weight * (*mean - *average);
            }
            if let Ok(tuned) = prepare(&state.average) {
                tuned.name().clone_into(&mut state.bot);
            }
        }
        Ok(Some(standings.mean))
    }

    /// Has the bot play before and after, until `is_done` with the number of games that each has played.
    fn test(self, games: u64, is_done: impl Fn(u64) -> bool + Sync) -> Result<Tuned, TuneError> {
        let (specs, played) = ([self.bot, self.state.bot.parse()?], AtomicU64::new(0));
        let play = |stop: &Stop| {
            let setup = self.setup.stopped_by(stop.clone());
            let bots = [specs[0].prepare(&setup)?, specs[1].prepare(&setup)?];
            let schedule = Schedule { games, stop: stop.clone(), ..self.schedule.clone() };
            let report = schedule.compare_in_pairs(&bots, |games| played.store(games, Relaxed));
            Ok::<_, TuneError>((report, bots))
        };
        let (report, [_, tuned]) = stopped_when(|| is_done(played.load(Relaxed)), play)?;
        if report.bots.is_empty() && !self.schedule.stop.is_requested() {
            return Err(TuneError::TooSlow);
        }
        let verdict = match report.pairs.first().and_then(|pair| pair.better.as_ref()) {
            Some(better) if *better == self.state.from => Verdict::Worse,
            Some(_) => Verdict::Better,
            None => Verdict::CannotTell,
        };
        let change = |axis: &Axis| {
            let after = params_in_effect(&tuned).iter().find(|param| param.name == axis.key);
            Change { key: axis.key, before: axis.start, after: after.map_or(axis.start, |param| param.value) }
        };
        let mut summaries = report.bots.into_iter().map(|bot| bot.summary);
        let Checkpoint { bot, from, conditions, seed, generations, games, .. } = self.state;
        let (keys, before, after) =
            (self.axes.iter().map(change).collect(), summaries.next(), summaries.next());
        Ok(Tuned { bot, from, conditions, seed, generations, games, keys, before, after, verdict })
    }
}

/// More games when luck hides the differences, and fewer when they are plain. A generation stays a small part
/// of the whole search, so that a flat stretch cannot stall it.
fn next_games_each(state: &Checkpoint, contrast: f64) -> u64 {
    let wanted = match state.games_each {
        games if contrast < CONTRAST[0] => games + games.div_ceil(4),
        games if contrast > CONTRAST[1] => games - games.div_ceil(5),
        games => games,
    };
    wanted.min(state.next_index / 16).clamp(GAMES_EACH[0], GAMES_EACH[1])
}

/// Does the work, with a flag that is raised soon after the condition holds.
fn stopped_when<T>(condition: impl Fn() -> bool + Send, work: impl FnOnce(&Stop) -> T) -> T {
    let (stop, (working, has_ended)) = (&Stop::new(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while !condition()
                && has_ended.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout)
            {
            }
            stop.request();
        });
        let _working = working;
        work(stop)
    })
}
