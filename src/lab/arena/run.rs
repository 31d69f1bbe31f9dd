//! A run as the commands make it: it goes on from a result file, and may end once it is decided.

use std::ops::ControlFlow;
use std::path::Path;

use super::best::{BestReplay, Take, standing};
use super::findings::{Findings, GameList};
use super::journal::Journal;
use super::queue::Earlier;
use super::schedule::distinct_names;
use super::sequential::{SequentialTest, Verdict};
use super::{Ending, GameResult, Schedule, Tally};
use crate::formats::store::{StoreError, shown};
use crate::text::grouped;
use crate::{Bot, BotFactory, Game};

/// Bots and their schedule, from before the first game until the findings.
#[derive(Debug)]
pub struct Run {
    schedule: Schedule,
    bots: Vec<BotFactory>,
    names: Vec<String>,
    earlier: Earlier,
    journal: Option<Journal>,
    best: Option<BestReplay>,
    counts: Counts,
}

#[derive(Debug)]
struct Counts {
    tally: Tally,
    list: Option<GameList>,
    test: Option<SequentialTest>,
    finished: u64,
}

impl Counts {
    fn add(&mut self, bot: usize, game: &GameResult) -> ControlFlow<()> {
        self.tally.add(bot, game);
        self.list.iter_mut().for_each(|list| list.add(bot, game));
        self.finished += u64::from(game.ending != Ending::Interrupted);
        if self.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_decided(&self) -> bool {
        self.test.is_some_and(|test| test.verdict(&self.tally.pair(0, 1)).0 != Verdict::Undecided)
    }
}

impl Run {
    /// A run with no game played. `lists_games` keeps each game for the findings, besides counting it.
    pub fn new(schedule: Schedule, bots: Vec<BotFactory>, lists_games: bool) -> Self {
        let names = distinct_names(&bots);
        let tally = Tally::new(schedule.conditions(), &names);
        let counts = Counts { tally, list: lists_games.then(GameList::new), test: None, finished: 0 };
        Self { schedule, bots, names, earlier: Earlier::default(), journal: None, best: None, counts }
    }

    /// Appends each game to this file, and takes over those that it holds already. With `takes_seed`,
    /// the seed becomes that of the file's last game. It returns what the user should know of them.
    pub fn store_in(&mut self, path: &Path, takes_seed: bool) -> Result<Vec<String>, StoreError> {
        let (journal, earlier, mut notices) =
            Journal::open(path, &mut self.schedule, takes_seed, &self.bots, &self.names)?;
        if earlier.count() > 0 {
            notices.push(format!("{} already holds {} of the games", shown(path), grouped(earlier.count())));
        }
        (self.journal, self.earlier) = (Some(journal), earlier);
        Ok(notices)
    }

    /// Keeps the replay of the best game of a run of one bot. Call it once the seed is settled.
    pub fn record_best(&mut self, path: &Path) {
        self.best = self.bots.first().map(|bot| BestReplay::new(path, bot.name(), &self.schedule));
    }

    /// Whether that replay is of the run's best game.
    pub fn has_recorded_best(&self) -> bool {
        self.best.as_ref().is_some_and(BestReplay::has_best)
    }

    /// What the user should know about that replay, after the games.
    pub fn replay_notice(&self) -> Option<String> {
        self.best.as_ref()?.notice()
    }

    /// Ends a run of two bots once one is better, or they differ by less than `margin`.
    pub fn until_decided(&mut self, margin: f64) {
        let until = self.schedule.rule.until;
        self.counts.test = (self.bots.len() == 2).then_some(SequentialTest { until, margin });
    }

    /// The games of the run.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The games still to play, of all bots together.
    pub fn games_left(&self) -> u64 {
        let all = self.schedule.games_each().saturating_mul(self.bots.len() as u64);
        if self.counts.is_decided() {
            0
        } else {
            all.saturating_sub(self.earlier.count() + self.counts.finished)
        }
    }

    /// Whether a stop, other than that of a verdict, has ended the run.
    pub fn is_cut_short(&self) -> bool {
        self.games_left() > 0 || (self.schedule.stop.is_requested() && !self.counts.is_decided())
    }

    /// Plays the games side by side. `on_game` is called as each ends.
    pub fn play(&mut self, on_game: impl Fn() + Sync) -> Result<(), StoreError> {
        let store = |bot: usize, game: &GameResult| {
            on_game();
            self.journal.iter().try_for_each(|journal| journal.add(bot, game))
        };
        let mut earlier = std::mem::take(&mut self.earlier);
        let play = |number, bot: &mut dyn Bot| match &self.best {
            Some(best) => best.play(&self.schedule, number, bot),
            None => (self.schedule.play_unseen(number, bot), Ok(())),
        };
        if let Some(best) = &self.best
            && let Some(game) = earlier.best_by(standing)
        {
            rayon::scope(|_| best.play_again(&self.schedule, &game, self.bots[0].make().as_mut()))?;
        }
        self.schedule
            .play_all(&self.bots, &mut earlier, play, store, |bot, game| self.counts.add(bot, &game))?;
        self.best.iter().try_for_each(BestReplay::finish)?;
        if let Some(error) = earlier.failure {
            return Err(StoreError::reading(&std::env::temp_dir())(error));
        }
        self.journal.iter().try_for_each(Journal::close)
    }

    /// Opens the replay, if there is to be one, for [`play_alone`](Self::play_alone). A pipe makes it wait for a reader.
    pub fn begin_replay(&self) -> Result<Option<Take>, StoreError> {
        self.best.as_ref().map(|best| best.begin(&self.schedule)).transpose()
    }

    /// Plays the one game of a run that has no more, and shows it to `on_turn` after each move. If it is cut
    /// short, it is counted but not stored.
    pub fn play_alone(
        &mut self,
        take: Option<Take>,
        mut on_turn: impl FnMut(&Game) + Send,
    ) -> Result<(), StoreError> {
        let mut bot = self.bots[0].make();
        // From inside the pool, a search shares out its work without a change of thread at every move.
        let (game, recorded) = rayon::scope(|_| match self.best.as_ref().zip(take) {
            Some((best, take)) => best.play_alone(&self.schedule, bot.as_mut(), take, on_turn),
            None => {
                let show = |game: &Game, _| {
                    on_turn(game);
                    ControlFlow::Continue(())
                };
                (self.schedule.play(0, bot.as_mut(), show), Ok(()))
            }
        });
        let _ = self.counts.add(0, &game);
        let journal = self.journal.as_ref().filter(|_| game.ending != Ending::Interrupted);
        recorded.and(journal.map_or(Ok(()), |journal| journal.add(0, &game).and_then(|()| journal.close())))
    }

    /// Works out the statistics.
    pub fn finish(self) -> Findings {
        let Counts { tally, list, test, .. } = self.counts;
        let mut findings = Findings::new(&tally, list);
        if let Some(decision) = test.map(|test| test.decision(&tally.pair(0, 1), &self.names)) {
            // The pair's own interval holds for a number of games that was fixed beforehand.
            findings.report.pairs.iter_mut().for_each(|pair| pair.better.clone_from(&decision.better));
            findings.report.decision = Some(decision);
        }
        findings
    }
}
