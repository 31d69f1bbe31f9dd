//! Training a learner, with its checkpoint, its export and its learning curve.

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fmt, io};

use serde::Serialize;

use super::{JobError, Sides, size_or};
use crate::engine::eval::ntuple::{LEARNER, Tuples};
use crate::formats::store::weights::{Contents, WeightFile};
use crate::formats::store::{FileKind, Gate, StoreError, Trainee, shown};
use crate::lab::train::neural::{NeuralLearner, NeuralSettings, Rule};
use crate::lab::train::ntuple::{TdSettings, Trainer};
use crate::lab::train::{History, Learner, Plan, Settings, TrainError, train};
use crate::text::grouped;
use crate::{Fours, Seed, Size, Stop};

const DEFAULT_TIME: Duration = Duration::from_secs(600);

/// A run of training, for any learner.
#[derive(Clone, Debug)]
pub struct TrainJob {
    /// The weight file, which is also the checkpoint.
    pub out: PathBuf,
    /// Weights that the learner starts from, which no output may replace.
    pub from: Option<PathBuf>,
    /// Whether to go on from the checkpoint.
    pub resume: bool,
    /// Whether to overwrite files that exist.
    pub force: bool,
    /// A small file that can play but not resume.
    pub export: Option<PathBuf>,
    /// The learning curve as CSV.
    pub csv: Option<PathBuf>,
    /// The learning curve as SVG.
    pub plot: Option<PathBuf>,
    /// The rows and the columns; by default those of the checkpoint, or 4.
    pub sides: Sides,
    /// The chance that a new tile is a 4; by default that of the checkpoint, or the classic one.
    pub fours: Option<Fours>,
    /// The most time. If nothing else ends the run, ten minutes do.
    pub time: Option<Duration>,
    /// The most games.
    pub games: Option<u64>,
    /// The time between checkpoints.
    pub checkpoint_gap: Option<Duration>,
    /// Decides every random choice; by default that of the checkpoint, or a fresh one.
    pub seed: Option<u64>,
    /// Whether the result goes to standard output as JSON.
    pub json: bool,
}

/// A [`TrainJob`] whose learner is ready.
pub struct OpenTraining<'a> {
    /// What the user should know about the checkpoint.
    pub notice: Option<String>,
    job: &'a TrainJob,
    name: &'static str,
    size: Size,
    learner: Box<dyn Learner>,
    history: History,
    plan: Plan,
    gate: Gate,
    moves_before: u64,
    seconds: f64,
    outcome: Result<(), TrainError>,
}

impl TrainJob {
    /// Checks the files, and has `make` build the learner of this name, from the checkpoint if there is one
    /// to resume. That is then known to be for the size. `change` is given the checkpoint's settings, or
    /// else the defaults, and adds those that the user typed.
    pub fn open<S: Settings, E: From<JobError>>(
        &self,
        name: &'static str,
        change: impl FnOnce(S) -> S,
        make: impl FnOnce(S, Size, Option<WeightFile>) -> Result<Box<dyn Learner>, E>,
    ) -> Result<OpenTraining<'_>, E> {
        let gate = self.claim()?;
        let (size, history, resumed) = self.starting_point(name)?;
        self.spare_other_weights(name, size).map_err(JobError::from)?;
        let stored = resumed.as_ref().map(|file| Ok((S::of(file)?, file.optional_note(Plan::SEED)?)));
        let (settings, seed) = stored.transpose().map_err(JobError::Store)?.unwrap_or_default();
        let notice = resumed
            .as_ref()
            .filter(|file| !file.has_notes_of(&settings.add_to(Contents::new(name, size))))
            .map(|_| {
                format!(
                    "{} is too old to hold its settings, so those that are not typed have their defaults",
                    shown(&self.out)
                )
            });
        let settings = change(settings);
        settings.check().map_err(JobError::Input)?;
        let trained_for = resumed.as_ref().map(WeightFile::fours).transpose().map_err(JobError::Store)?;
        let learner = make(settings, size, resumed)?;
        let mut plan = Plan::new(&self.out, self.seed.or(seed).unwrap_or_else(|| Seed::random().run()));
        let is_endless = self.games.is_none() && learner.moves_left().is_none();
        plan.time = self.time.or(is_endless.then_some(DEFAULT_TIME));
        plan.fours = self.fours.or(trained_for).unwrap_or_default();
        (plan.games, plan.checkpoint_gap) = (self.games, self.checkpoint_gap);
        let (job, moves_before, seconds, outcome) = (self, history.moves(), 0.0, Ok(()));
        Ok(OpenTraining {
            notice,
            job,
            name,
            size,
            learner,
            history,
            plan,
            gate,
            moves_before,
            seconds,
            outcome,
        })
    }

    fn claim(&self) -> Result<Gate, JobError> {
        let mut gate = Gate::reading(&self.from).overwriting(self.resume || self.force);
        if self.json {
            gate.reserve_standard_output("the JSON");
        }
        let files = [
            (Some(&self.out), FileKind::Checkpoint),
            (self.export.as_ref(), FileKind::Weights),
            (self.csv.as_ref(), FileKind::View),
            (self.plot.as_ref(), FileKind::View),
        ];
        for (path, kind) in files.into_iter().filter_map(|(path, kind)| Some((path?, kind))) {
            gate.admit(path, kind)?;
        }
        Ok(gate)
    }

    /// Refuses to replace another learner's weights, or without `force` those for another board.
    fn spare_other_weights(&self, name: &str, size: Size) -> Result<(), StoreError> {
        for path in self.export.iter().chain([&self.out]) {
            if let Some(held) = Trainee::of(path)
                && (held.learner != name || (held.size != size && !self.force))
            {
                let cause =
                    format!("it holds weights of {} on {}, which would be lost", held.learner, held.size);
                return Err(StoreError::Refused { path: path.clone(), cause: io::Error::other(cause) });
            }
        }
        Ok(())
    }

    fn starting_point(&self, name: &str) -> Result<(Size, History, Option<WeightFile>), JobError> {
        if !self.resume {
            return Ok((size_or(self.sides, Size::CLASSIC)?, History::default(), None));
        }
        let mut file = WeightFile::load(&self.out, name)?;
        let size = size_or(self.sides, file.size()?)?;
        file.check_size(size)?;
        Ok((size, History::take_from(&mut file)?, Some(file)))
    }
}

impl OpenTraining<'_> {
    /// Whether one of the files is standard output, so that text for people would spoil it.
    pub fn takes_standard_output(&self) -> bool {
        self.gate.takes_standard_output()
    }

    /// Trains until a limit or the stop, and saves. `tell` hears how much is done, from 0 to 1, and how it goes.
    pub fn run(&mut self, stop: Stop, mut tell: impl FnMut(f64, String)) {
        self.plan.stop = stop;
        let (plan, started, games_before) = (&self.plan, Instant::now(), self.history.games());
        self.outcome = train(&mut *self.learner, &mut self.history, plan, |history| {
            self.seconds = started.elapsed().as_secs_f64();
            let by_games =
                plan.games.map_or(0.0, |most| (history.games() - games_before) as f64 / most as f64);
            let by_time = plan.time.map_or(0.0, |most| started.elapsed().div_duration_f64(most));
            let (mean, games, moves) =
                (score(history.recent_mean()), grouped(history.games()), grouped(history.moves()));
            tell(by_games.max(by_time), format!("recent mean {mean}, {games} games, {moves} moves"));
        });
    }

    /// Writes the other files, and says how the run went.
    pub fn finish(self) -> Result<Trained, JobError> {
        let (job, history, title) = (self.job, &self.history, format!("{} on {}", self.name, self.size));
        // The curve of a run that diverged shows where it went wrong.
        let sheet = job.csv.iter().try_for_each(|path| history.write_sheet(path));
        let curve = sheet.and_then(|()| job.plot.iter().try_for_each(|path| history.draw(path, &title)));
        self.outcome?;
        job.export.iter().try_for_each(|path| self.learner.export_to(path))?;
        curve?;
        Ok(Trained {
            learner: self.name,
            size: self.size,
            seed: self.plan.seed,
            games: history.games(),
            moves: history.moves(),
            recent_mean_score: history.recent_mean(),
            seconds: self.seconds,
            moves_per_second: (history.moves() - self.moves_before) as f64
                / self.seconds.max(f64::MIN_POSITIVE),
            out: shown(&job.out),
        })
    }
}

impl TdSettings {
    /// The name in an n-tuple network's files.
    pub const LEARNER: &str = LEARNER;

    /// An n-tuple learner, with the board's usual tuples unless others are given.
    pub fn learner(
        self,
        tuples: Option<Tuples>,
        size: Size,
        resumed: Option<WeightFile>,
    ) -> Result<Box<dyn Learner>, JobError> {
        let Some(mut file) = resumed else {
            let tuples = tuples.unwrap_or_else(|| Tuples::usual(size));
            return Ok(Box::new(Trainer::new(size, tuples, self).map_err(JobError::Input)?));
        };
        let trainer = Trainer::resume(&mut file, self)?;
        match tuples.filter(|typed| typed != trainer.tuples()) {
            Some(typed) => {
                Err(file.error(format!("its tuples are {}, not {typed}", trainer.tuples())).into())
            }
            None => Ok(Box::new(trainer)),
        }
    }
}

impl Rule {
    /// A neural learner.
    pub fn learner(
        self,
        settings: NeuralSettings,
        size: Size,
        resumed: Option<WeightFile>,
    ) -> Result<Box<dyn Learner>, JobError> {
        Ok(Box::new(NeuralLearner::new(self, size, settings, resumed).map_err(JobError::input)?))
    }
}

/// The games and the moves are those of all runs; the time and the speed are this run's.
#[derive(Debug, Serialize)]
pub struct Trained {
    learner: &'static str,
    size: Size,
    seed: u64,
    games: u64,
    moves: u64,
    recent_mean_score: Option<f64>,
    seconds: f64,
    moves_per_second: f64,
    out: String,
}

impl fmt::Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}, seed {}", self.learner, self.size, self.seed)?;
        writeln!(f, "this run     {:.1} s, {} moves/s", self.seconds, grouped(self.moves_per_second as u64))?;
        writeln!(f, "in all       {} games, {} moves", grouped(self.games), grouped(self.moves))?;
        writeln!(f, "recent mean  {}", score(self.recent_mean_score))?;
        write!(f, "saved to     {}", self.out)
    }
}

/// A mean score, or a dash before the first game has ended.
fn score(mean: Option<f64>) -> String {
    mean.map_or_else(|| "-".to_owned(), |mean| grouped(mean.round() as u64))
}
