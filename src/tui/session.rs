//! The game being played and everything that is kept of it, for the screen and for a pipe alike.

use std::path::{Path, PathBuf};
use std::time::Instant;

use slide2048::arena::Until;
use slide2048::coach::Practice;
use slide2048::internal::arena::StopRule;
use slide2048::internal::home::{Scores, Slot};
use slide2048::internal::replay::{History, Marks, Recording};
use slide2048::internal::store::{StoreError, shown};
use slide2048::internal::text::grouped;
use slide2048::{Direction, Game, Seed, Size, Spawn, Turn};

use super::words::{self, count};
use crate::console::options::{GameOptions, Start};

#[derive(Debug)]
enum Keeping {
    /// A replay, which is only looked at.
    Viewed,
    /// A game in which the player has not moved yet. It leaves the saved game alone.
    Watched,
    /// A game that is played elsewhere.
    Followed,
    /// A try at a position, which counts only toward its rate.
    Practiced(Practice),
    Saved(Slot),
    /// There is nowhere to save.
    Unsaved,
}

#[derive(Debug)]
pub struct Session {
    history: History,
    marks: Marks,
    keeping: Keeping,
    scores: Scores,
    recording: Option<Recording>,
    /// The turns that are as they were last stored; `None` when this game never was.
    unchanged: Option<usize>,
    save_failed: bool,
    /// The last bot that moved in this game.
    bot: Option<String>,
    /// With a typed seed, the games that follow repeat too.
    seeded: bool,
    /// What happened, for the player to read once.
    pub news: Vec<String>,
    /// What went wrong.
    pub warnings: Vec<String>,
}

impl Session {
    fn new(history: History, aided: bool, keeping: Keeping) -> Self {
        let mut warnings = Vec::new();
        let has_scores = !matches!(keeping, Keeping::Followed | Keeping::Practiced(_));
        Self {
            marks: Marks { aided, bot: false, win_shown: history.game().has_won() },
            history,
            keeping,
            scores: if has_scores { Scores::load(&mut warnings) } else { Scores::default() },
            recording: None,
            unchanged: None,
            save_failed: false,
            bot: None,
            seeded: false,
            news: Vec::new(),
            warnings,
        }
    }

    /// A new game that is not saved until the player moves in it.
    pub fn watch(
        options: &GameOptions,
        start: &Start,
        index: u64,
        record: Option<&Path>,
    ) -> Result<Self, StoreError> {
        let recording = record.map(Recording::to).transpose()?;
        let mut session =
            Self::new(History::new(start.game(index)), options.from.is_some(), Keeping::Watched);
        (session.recording, session.seeded) = (recording, options.seed.is_some());
        session.news.extend(start.goal_notice.iter().map(|notice| format!("Note: {notice}.")));
        Ok(session)
    }

    /// The saved game of this size, or a new one when the options ask for that or there is none.
    pub fn play(options: &GameOptions, start: &Start, record: Option<&Path>) -> Result<Self, StoreError> {
        let mut session = Self::watch(options, start, 0, record)?;
        let Some((history, marks)) = session.claim_slot() else { return Ok(session) };
        let game = history.game();
        let under_way = !game.is_over() && (marks.aided || !history.is_empty());
        if under_way && options.seed.is_none() && options.from.is_none() {
            let (moves, score) = (count(game.moves(), "move"), count(game.score(), "point"));
            let goal = options.goal.unwrap_or(game.goal());
            if goal != start.goal && start.goal_notice.is_some() {
                session.news.remove(0);
            }
            session.news.insert(0, format!("Resumed your game: {moves}, {score}. n starts a new one."));
            let win_shown = if goal == game.goal() { marks.win_shown } else { game.max_tile() >= goal };
            (session.history, session.marks) = (history.with_goal(goal), Marks { win_shown, ..marks });
        } else {
            session.keep_replay(&history, marks, None);
        }
        Ok(session)
    }

    /// A replay. It stays unaided only if the player takes it over at its end.
    pub fn view(history: History, marks: Marks) -> Self {
        let mut session = Self::new(history, marks.aided, Keeping::Viewed);
        session.marks.bot = marks.bot;
        session
    }

    pub fn following(game: Game) -> Self {
        Self::new(History::new(game), true, Keeping::Followed)
    }

    pub fn practicing(mut practice: Practice) -> Self {
        Self::new(History::new(practice.next_try()), false, Keeping::Practiced(practice))
    }

    pub fn practice(&self) -> Option<&Practice> {
        if let Keeping::Practiced(practice) = &self.keeping { Some(practice) } else { None }
    }

    /// Whether the game takes no more moves. A try ends at its goal.
    pub fn is_finished(&self) -> bool {
        self.game().is_over() || (self.practice().is_some() && self.game().has_won())
    }

    /// Why it is finished, if it is.
    pub fn ending(&self) -> Option<String> {
        let is_made = self.practice().is_some() && self.game().has_won();
        if is_made { Some(format!("You made {}.", self.game().goal())) } else { words::ending(self.game()) }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn game(&self) -> &Game {
        self.history.game()
    }

    pub fn size(&self) -> Size {
        self.game().grid().size()
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// The name of the best score that this game competes for.
    pub fn best_name(&self) -> &'static str {
        match self.marks {
            Marks { bot: true, .. } => "Best (bot)",
            Marks { aided: true, .. } => "Best (aided)",
            _ => "Best",
        }
    }

    pub fn is_saved(&self) -> bool {
        matches!(self.keeping, Keeping::Saved(_)) && !self.save_failed
    }

    /// The best score of this size, among games of the same kind as this one.
    pub fn best(&self) -> u64 {
        self.scores.best(self.size(), self.marks)
    }

    /// The rule, tightened so that the game's history stays within what can be held and loaded again.
    pub fn within_memory(&self, rule: StopRule) -> StopRule {
        let most = self.history.start().moves() + History::MAX_TURNS as u64;
        let until = if self.practice().is_some() { Until::Goal } else { rule.until };
        StopRule { until, move_limit: Some(rule.move_limit.map_or(most, |typed| typed.min(most))), ..rule }
    }

    /// The player's move.
    pub fn slide(&mut self, direction: Direction) -> Option<Turn> {
        let is_finished = self.is_finished();
        let turn = self.change(|history| if is_finished { None } else { history.play(direction) })?;
        if matches!(self.keeping, Keeping::Watched)
            && let Some((history, marks)) = self.claim_slot()
        {
            self.keep_replay(&history, marks, None);
        }
        Some(turn)
    }

    /// One move of a bot.
    pub fn follow(&mut self, bot: &str, direction: Direction, spawn: Spawn) -> Option<Turn> {
        self.credit(bot);
        self.change(|history| history.apply(direction, spawn).ok())
    }

    /// Many moves of a bot.
    pub fn follow_all(&mut self, bot: &str, moves: History) {
        self.credit(bot);
        self.change(|history| history.append(moves).then_some(()));
    }

    pub fn undo(&mut self) -> bool {
        let undone = self.history.undo();
        self.marks.aided |= undone;
        self.note_score();
        undone
    }

    pub fn redo(&mut self) -> Option<Turn> {
        self.history.redo().inspect(|_| self.note_score())
    }

    /// Goes to a place in a replay.
    pub fn jump(&mut self, place: usize) {
        self.history.jump(place);
    }

    pub fn mark_aided(&mut self) {
        self.marks.aided = true;
        self.note_score();
    }

    /// Turns a replay into a game that goes on from the present place.
    pub fn take_over(&mut self) {
        self.marks.aided |= self.history.place() < self.history.len();
        self.marks.win_shown = self.game().has_won();
        self.keeping = Keeping::Watched;
    }

    /// Whether the goal has just been reached. It says so once in a game.
    pub fn take_win(&mut self) -> bool {
        let fresh = self.game().has_won() && !self.marks.win_shown && self.practice().is_none();
        self.marks.win_shown |= fresh;
        fresh
    }

    /// A new game, or the next try.
    pub fn new_game(&mut self) {
        if let Keeping::Practiced(practice) = &mut self.keeping {
            (self.history, self.marks) = (History::new(practice.next_try()), Marks::default());
            return;
        }
        if let Err(error) = self.end_game() {
            self.warnings.push(error.to_string());
        }
        let run = self.game().seed().run();
        let seed = if self.seeded { Seed::new(run.wrapping_add(1)) } else { Seed::random() };
        let next = History::new(Game::new(self.size(), seed).with_goal(self.game().goal()));
        let (history, marks) = (std::mem::replace(&mut self.history, next), std::mem::take(&mut self.marks));
        let bot = self.bot.take();
        if matches!(self.keeping, Keeping::Saved(_)) {
            self.keep_replay(&history, marks, bot.as_deref());
        }
        self.unchanged = None;
    }

    /// Stores what has changed. Call it before showing the change.
    pub fn store(&mut self) {
        let unchanged = self.unchanged.replace(self.history.len());
        if let Keeping::Saved(slot) = &mut self.keeping {
            let failure = slot.save(&self.history, unchanged, self.marks).err();
            let failed_before = std::mem::replace(&mut self.save_failed, failure.is_some());
            self.warnings.extend(failure.filter(|_| !failed_before).map(not_saved));
        }
        if let Some(recording) = &mut self.recording
            && let Err(error) = recording.update(
                &self.history,
                unchanged.unwrap_or(0),
                self.marks.bot_name(self.bot.as_deref()),
            )
        {
            self.warnings.push(error.to_string());
        }
        if self.store_due().is_some_and(|due| due <= Instant::now()) {
            self.store_scores();
        }
    }

    /// When [`store`](Self::store) has work to do even if nothing changes.
    pub fn store_due(&self) -> Option<Instant> {
        self.scores.due()
    }

    pub fn store_scores(&mut self) {
        self.scores.write(&mut self.warnings);
    }

    /// Stores everything. It fails only when the replay that was asked for cannot be written.
    pub fn close(&mut self) -> Result<(), StoreError> {
        let ended = self.end_game();
        self.scores.close(&mut self.warnings);
        ended
    }

    fn end_game(&mut self) -> Result<(), StoreError> {
        self.store();
        if let (Keeping::Watched, Some(bot)) = (&self.keeping, &self.bot) {
            match self.history.keep_watched(bot) {
                Ok(path) => self.news.push(format!("The bot's game is kept as {}", shown(&path))),
                Err(error) => self.warnings.push(format!("the bot's game was not kept: {error}")),
            }
        }
        if let Some(recording) = &mut self.recording {
            let bot = self.marks.bot_name(self.bot.as_deref());
            self.warnings.extend(recording.finish(&self.history, bot, !self.marks.aided)?);
        }
        Ok(())
    }

    /// Adds turns at the present place, in the stead of any undone ones.
    fn change<T>(&mut self, add: impl FnOnce(&mut History) -> Option<T>) -> Option<T> {
        let place = self.history.place();
        let added = add(&mut self.history)?;
        self.unchanged = self.unchanged.map(|unchanged| unchanged.min(place));
        self.note_score();
        Some(added)
    }

    fn credit(&mut self, bot: &str) {
        (self.marks.aided, self.marks.bot) = (true, true);
        if self.bot.as_deref() != Some(bot) {
            self.bot = Some(bot.to_owned());
        }
    }

    fn note_score(&mut self) {
        match &mut self.keeping {
            Keeping::Viewed | Keeping::Followed => {}
            Keeping::Practiced(practice) if self.marks.aided => practice.excuse(),
            Keeping::Practiced(practice) => practice.follow(self.history.game()),
            _ => self.scores.note(self.size(), self.marks, self.game().score()),
        }
    }

    /// Takes the save file for this game, and returns the game that it held.
    fn claim_slot(&mut self) -> Option<(History, Marks)> {
        let size = self.size();
        match Slot::claim(size).and_then(|slot| Ok((slot.load(&mut self.warnings)?, slot))) {
            Ok((saved, slot)) => {
                if !slot.is_first() {
                    self.news.push(format!("Another {size} game is running, so this one is saved apart."));
                }
                self.keeping = Keeping::Saved(slot);
                // A kill may have come between the save and the scores.
                saved.inspect(|(history, marks)| self.scores.note(size, *marks, history.game().score()))
            }
            Err(error) => {
                self.stop_saving(error);
                None
            }
        }
    }

    /// Keeps the game that the save file is about to lose. Failing that, the file is left to it.
    fn keep_replay(&mut self, history: &History, marks: Marks, bot: Option<&str>) {
        if history.place() == 0 {
            return;
        }
        let kept = |path: PathBuf| {
            format!("The last game ({} points) is kept as {}", grouped(history.game().score()), shown(&path))
        };
        match history.keep_replay(marks, bot) {
            Ok(path) => self.news.push(kept(path)),
            Err(error) => self.stop_saving(error),
        }
    }

    fn stop_saving(&mut self, error: StoreError) {
        self.keeping = Keeping::Unsaved;
        self.warnings.push(not_saved(error));
    }
}

fn not_saved(error: StoreError) -> String {
    format!("this game is not being saved: {error}")
}
