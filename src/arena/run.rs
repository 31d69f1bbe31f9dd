//! A run as the commands make it: it goes on from a result file, and may end once it is decided.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use super::file::ResultFile;
use super::findings::{Findings, GameList};
use super::queue::Task;
use super::schedule::distinct_names;
use super::sequential::{SequentialTest, Verdict};
use super::{Ending, GameResult, Schedule, Tally};
use crate::store::StoreError;
use crate::{BotFactory, Game, Seed, Turn};

/// Bots and their schedule, from before the first game until the findings.
#[derive(Debug)]
pub struct Run {
    schedule: Schedule,
    bots: Vec<BotFactory>,
    names: Vec<String>,
    earlier: BTreeMap<Task, GameResult>,
    file: Option<ResultFile>,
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
        Self { schedule, bots, names, earlier: BTreeMap::new(), file: None, counts }
    }

    /// Appends each game to this file, and takes over those that it holds already. With `takes_seed`,
    /// the seed becomes that of the file's last game.
    pub fn store_in(&mut self, path: &Path, takes_seed: bool) -> Result<(), StoreError> {
        let (file, stored) = ResultFile::open(path, self.schedule.conditions())?;
        if let Some(seed) = stored.last_seed.filter(|_| takes_seed) {
            self.schedule.seed = Seed::new(seed);
        }
        if let Some(results) = stored.results {
            let number_of = |name| self.names.iter().position(|own| own == name);
            let numbers: Vec<Option<usize>> = results.bots.iter().map(number_of).collect();
            let own = |((.., bot), game): ((_, _, usize), _)| {
                Some(((self.schedule.number_of(&game)?, numbers[bot]?), game))
            };
            self.earlier = results.games.into_iter().filter_map(own).collect();
        }
        self.file = Some(file);
        Ok(())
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

    /// The games that the result file held already, of all bots together.
    pub fn games_stored(&self) -> u64 {
        self.earlier.len() as u64
    }

    /// The games still to play, of all bots together.
    pub fn games_left(&self) -> u64 {
        let all = self.schedule.games_each().saturating_mul(self.bots.len() as u64);
        if self.counts.is_decided() { 0 } else { all - self.games_stored() - self.counts.finished }
    }

    /// Plays the games side by side. `on_game` is called as each ends.
    pub fn play(&mut self, on_game: impl Fn() + Sync) -> Result<(), StoreError> {
        let store = |bot: usize, game: &GameResult| {
            on_game();
            self.file.iter().try_for_each(|file| file.append(&self.names[bot], game))
        };
        let earlier = std::mem::take(&mut self.earlier);
        self.schedule.play_all(&self.bots, earlier, store, |bot, game| self.counts.add(bot, &game))
    }

    /// Plays the one game of a run that has no more, and shows `on_turn` each move. If it is cut short,
    /// it is counted but not stored.
    pub fn play_alone(
        &mut self,
        on_turn: impl FnMut(&Game, Turn) -> ControlFlow<()> + Send,
    ) -> Result<(), StoreError> {
        let mut bot = self.bots[0].make();
        // From inside the pool, a search shares out its work without a change of thread at every move.
        let game = rayon::scope(|_| self.schedule.play(0, bot.as_mut(), on_turn));
        let earlier = self.earlier.remove(&(0, 0));
        let _ = self.counts.add(0, earlier.as_ref().unwrap_or(&game));
        let is_new = earlier.is_none() && game.ending != Ending::Interrupted;
        self.file.iter().filter(|_| is_new).try_for_each(|file| file.append(&self.names[0], &game))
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
