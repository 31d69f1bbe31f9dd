//! Searching a bot's numeric keys for stronger play.

use std::path::PathBuf;
use std::time::Duration;

use super::{Games, JobError, Spellings};
use crate::formats::store::{FileKind, Gate};
use crate::lab::arena::Until;
use crate::lab::arena::table::figure;
use crate::lab::tune::{Budget, Checkpoint, Stage, Tuned, Tuner};
use crate::text::grouped;
use crate::{BotSpec, Setup, Size, Stop};

const DEFAULT_TIME: Duration = Duration::from_secs(600);

/// A bot to tune.
#[derive(Clone, Debug)]
pub struct TuneJob {
    /// The bot, with the values to start from. A resumed run needs none.
    pub bot: Option<BotSpec>,
    /// The keys to tune; with none, those that weigh boards.
    pub keys: Vec<String>,
    /// The games that it is tuned on.
    pub played: Games,
    /// How the front end writes the options of those.
    pub spelled: Spellings,
    /// The checkpoint.
    pub out: PathBuf,
    /// Whether to go on from the checkpoint.
    pub resume: bool,
    /// Whether to overwrite it.
    pub force: bool,
    /// For the search and the test together.
    pub time: Option<Duration>,
    /// The search ends with the generation that reaches this many games.
    pub games: Option<u64>,
    /// The games for each of the two bots in the test, however long they take.
    pub test_games: Option<u64>,
}

/// A [`TuneJob`] whose bot is ready.
pub struct OpenTuning {
    /// What the user should know about the games.
    pub notices: Vec<String>,
    tuner: Tuner,
    budget: Budget,
    until: Until,
    _gate: Gate,
}

impl TuneJob {
    /// The time that the run has. With no limit of any kind, that is ten minutes.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time.or(self.games.is_none().then_some(DEFAULT_TIME))
    }

    /// Checks the request, and prepares the bot. `stop` ends the run early, with what there is.
    pub fn open(&self, setup: fn(Size) -> Setup, stop: Stop) -> Result<OpenTuning, JobError> {
        let mut gate = Gate::reading(self.played.inputs(&self.bot)).overwriting(self.resume || self.force);
        gate.admit(&self.out, FileKind::Tuning)?;
        let resumed = self.resume.then(|| Checkpoint::load(&self.out)).transpose()?;
        let played = match &resumed {
            Some(state) => {
                self.played.or_as_in(&state.conditions, state.starts_file.as_ref().map(PathBuf::from))
            }
            None => self.played.clone(),
        };
        let (mut schedule, notices) = played.schedule(|_| Until::End, &self.spelled)?;
        schedule.stop = stop;
        let (setup, until) = (setup(schedule.starts.size()).fours(schedule.fours), schedule.rule.until);
        let tuner = match (resumed, self.bot.clone()) {
            (Some(state), bot) => Tuner::resume(state, bot, &self.keys, setup, schedule, &self.out)?,
            (None, Some(bot)) => Tuner::new(bot, &self.keys, setup, schedule, &self.out)?,
            (None, None) => return Err(JobError::input("name a bot to tune")),
        };
        let tuner = tuner.with_starts_file(played.starts.as_deref());
        let budget = Budget { time: self.time_limit(), games: self.games, test_games: self.test_games };
        Ok(OpenTuning { notices, tuner, budget, until, _gate: gate })
    }
}

impl OpenTuning {
    /// Searches, saves and tests. `tell` hears the games of the search so far, and what is going on.
    pub fn run(self, mut tell: impl FnMut(u64, String)) -> Result<Tuned, JobError> {
        let mut played = 0;
        Ok(self.tuner.run(self.budget, |stage| {
            let Stage::Search { games, mean } = stage else {
                return tell(played, "testing on fresh seeds".to_owned());
            };
            let mean = match self.until {
                Until::Goal => format!("win {:.1}%", 100.0 * mean),
                Until::End => format!("score {}", figure(mean)),
            };
            played = games;
            tell(games, format!("{} games, the candidates {mean}", grouped(games)));
        })?)
    }
}
