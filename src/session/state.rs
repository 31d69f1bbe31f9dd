//! One game with its history, and the rules for whose game it is.

use serde::{Deserialize, Serialize};

use super::coach::Practice;
use super::words;
use crate::bot::play::{StopRule, Until};
use crate::formats::replay::{BestScores, History, Marks};
use crate::{Direction, Game, Grid, Seed, Size, Spawn, Turn};

/// A bot stops after this many turns of one game, so that all of it can be kept. With 32-bit addresses, as in a
/// browser, there is far less memory.
const MOST_TURNS: usize = if usize::BITS < 64 { 5_000_000 } else { History::MAX_TURNS };

/// Who has moved in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Movers {
    Nobody,
    /// A person moved last, or it is not known who did.
    Person,
    BotAlone,
    BotAfterPerson,
}

/// What the game is there for.
#[derive(Clone, Debug)]
enum Role {
    /// It competes for a best score.
    Played,
    /// A replay, which is only looked at.
    Viewed,
    /// A game that is played elsewhere.
    Followed,
    /// A try at a position, which counts only toward its rate.
    Practiced(Practice),
}

/// A game as a front end holds it. It touches no file and starts no thread.
#[derive(Clone, Debug)]
pub struct Session {
    history: History,
    marks: Marks,
    role: Role,
    /// The last bot that moved in this game, if its name is known.
    pub(super) bot: Option<String>,
    pub(super) movers: Movers,
    /// The game as it was when a bot last took it over, with its undone moves.
    pub(super) handed: Option<(History, Marks)>,
    /// Whether the games that follow repeat too, as they do after a typed seed.
    is_seeded: bool,
    /// Those of its board.
    pub best_scores: BestScores,
    pub(super) changes: Changes,
}

/// What has happened since a front end last stored the game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Changes {
    /// The turns that are as they were; `None` when this game was never stored.
    pub unchanged: Option<usize>,
    /// Whether the player has ever moved, and whether a bot has moved in this game.
    pub by_player: bool,
    pub by_bot: bool,
}

impl Session {
    /// A game that goes on from where its history stands.
    pub fn resumed(history: History, marks: Marks) -> Self {
        let (best_scores, changes) = Default::default();
        let movers = if history.is_empty() { Movers::Nobody } else { Movers::Person };
        let (role, bot, handed) = (Role::Played, None, None);
        Self { history, marks, role, bot, movers, handed, is_seeded: false, best_scores, changes }
    }

    /// A new game. One from a position that was given counts as aided.
    pub fn new(game: Game, is_given: bool) -> Self {
        let marks = Marks { aided: is_given, bot: false, win_shown: game.has_won() };
        Self::resumed(History::new(game), marks)
    }

    /// With `true`, each new game has the seed after that of the last.
    pub fn seeded(self, is_seeded: bool) -> Self {
        Self { is_seeded, ..self }
    }

    /// A replay, and the bot that it names.
    pub fn viewing(history: History, marks: Marks, bot: Option<&str>) -> Self {
        Self { role: Role::Viewed, bot: bot.map(str::to_owned), ..Self::resumed(history, marks) }
    }

    pub fn following(game: Game) -> Self {
        Self { role: Role::Followed, ..Self::new(game, true) }
    }

    pub fn practicing(mut practice: Practice) -> Self {
        let first = Self::new(practice.next_try(), false);
        Self { role: Role::Practiced(practice), ..first }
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

    /// The bot for a replay of the game to name.
    pub fn bot_name(&self) -> Option<&str> {
        self.marks.bot_name(self.bot.as_deref())
    }

    pub fn practice(&self) -> Option<&Practice> {
        if let Role::Practiced(practice) = &self.role { Some(practice) } else { None }
    }

    /// Whether it is a game of its own, and no replay, practice or copy of one that is played elsewhere.
    pub fn is_played(&self) -> bool {
        matches!(self.role, Role::Played)
    }

    /// Whether it has a best score to show.
    pub fn has_best(&self) -> bool {
        matches!(self.role, Role::Played | Role::Viewed)
    }

    /// The best score of this board, among games of the same kind as this one.
    pub fn best(&self) -> u64 {
        self.best_scores.of(self.marks.kind())
    }

    /// Whether the game takes no more moves. A try ends at its goal.
    pub fn is_finished(&self) -> bool {
        self.game().is_over() || self.practice().is_some_and(|practice| practice.is_made(self.game()))
    }

    /// Whether the next start on its board goes on with it. A position that was given is worth that with no move.
    pub fn is_under_way(&self) -> bool {
        !self.game().is_over() && (self.marks.aided || !self.history.is_empty())
    }

    /// Whether a bot has made all its moves.
    pub fn is_bots_alone(&self) -> bool {
        self.movers == Movers::BotAlone
    }

    /// Whether it may be deleted without the player's say: it has no move, or a bot played it from start to end.
    pub fn is_disposable(&self) -> bool {
        self.history.is_empty() || (self.is_bots_alone() && self.game().is_over())
    }

    /// Why it is finished, if it is.
    pub fn ending(&self) -> Option<String> {
        let made = self.practice().filter(|practice| practice.is_made(self.game()));
        made.map(Practice::success).or_else(|| words::ending(self.game()))
    }

    /// A bot's rule, tightened so that the game's history stays within what can be held and loaded again.
    pub fn within_memory(&self, rule: StopRule) -> StopRule {
        let most = self.history.start().moves() + MOST_TURNS as u64;
        let until = if self.practice().is_some() { Until::Goal } else { rule.until };
        StopRule { until, move_limit: Some(rule.move_limit.map_or(most, |typed| typed.min(most))), ..rule }
    }

    /// The player's move.
    pub fn slide(&mut self, direction: Direction) -> Option<Turn> {
        let is_finished = self.is_finished();
        let turn = self.change(|history| if is_finished { None } else { history.play(direction) })?;
        (self.changes.by_player, self.movers) = (true, Movers::Person);
        Some(turn)
    }

    /// One move of a bot, with the new tile that it saw, or else the game's own.
    pub fn follow(&mut self, bot: &str, direction: Direction, spawn: Option<Spawn>) -> Option<Turn> {
        self.credit(bot);
        self.change(|history| match spawn {
            Some(spawn) => history.apply(direction, spawn).ok(),
            None => history.play(direction),
        })
    }

    /// Many moves of a bot.
    pub fn follow_all(&mut self, bot: &str, moves: History) {
        self.credit(bot);
        self.change(|history| history.append(moves).then_some(()));
    }

    /// The moves that the game had when a bot last took it over, if one has.
    pub fn handed_over_at(&self) -> Option<u64> {
        self.handed.as_ref().map(|(history, _)| history.game().moves())
    }

    /// Goes back to there, and returns the session as it was. The player has seen what may come, which is aid.
    pub fn take_back(&mut self) -> Option<Self> {
        let (history, marks) = self.handed.take()?;
        let left = self.replace(history, marks);
        self.mark_aided();
        Some(left)
    }

    /// Takes back a move, which is aid; `false` at the start.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.history.undo();
        self.marks.aided |= is_undone;
        self.note_score();
        is_undone
    }

    pub fn redo(&mut self) -> Option<Turn> {
        self.history.redo().inspect(|_| self.note_score())
    }

    /// Goes to a place in a replay.
    pub fn jump(&mut self, place: usize) {
        self.history.jump(place);
    }

    /// The player has been shown advice.
    pub fn mark_aided(&mut self) {
        self.marks.aided = true;
        self.note_score();
    }

    /// A copy to review: all of a replay, or a game up to here. `None` if that has no move.
    /// Advice can be had in a review, so the rest of an unfinished game is no longer the player's alone.
    pub fn review(&mut self) -> Option<Self> {
        let (mut history, is_replay) = (self.history.clone(), matches!(self.role, Role::Viewed));
        if !is_replay {
            history.forget_undone();
        }
        (!history.is_empty()).then_some(())?;
        if !is_replay && !self.is_finished() {
            self.mark_aided();
        }
        Some(Self {
            best_scores: self.best_scores,
            ..Self::viewing(history, self.marks, self.bot.as_deref())
        })
    }

    /// Turns a replay into a game that goes on from the present place. It stays unaided only if that is its end.
    pub fn take_over(&mut self) {
        self.marks.aided |= self.history.place() < self.history.len();
        self.marks.win_shown = self.game().has_won();
        self.role = Role::Played;
    }

    /// Whether the goal has just been reached. It says so once in a game.
    pub fn take_win(&mut self) -> bool {
        let is_fresh = self.game().has_won() && !self.marks.win_shown && self.practice().is_none();
        self.marks.win_shown |= is_fresh;
        is_fresh
    }

    /// Starts a new game, or the next try, and returns the session as it was.
    pub fn new_game(&mut self) -> Self {
        let game = match &mut self.role {
            Role::Practiced(practice) => practice.next_try(),
            _ => {
                let run = self.game().seed().run();
                let seed = if self.is_seeded { Seed::new(run.wrapping_add(1)) } else { Seed::random() };
                Game::from_position_with(Grid::empty(self.size()), seed, self.game().fours())
                    .with_goal(self.game().goal())
            }
        };
        self.replace(History::new(game), Marks::default())
    }

    /// Goes on with another game of the same board, and returns the session as it was.
    pub fn replace(&mut self, history: History, marks: Marks) -> Self {
        let changes = Changes { by_player: self.changes.by_player, ..Changes::default() };
        let (role, is_seeded, best_scores) = (self.role.clone(), self.is_seeded, self.best_scores);
        let next = Self { role, is_seeded, best_scores, changes, ..Self::resumed(history, marks) };
        std::mem::replace(self, next)
    }

    /// A copy with about this many turns before the present one, and as many after it.
    pub fn around(&self, turns: usize) -> Self {
        let (history, role, bot) = (self.history.around(turns), self.role.clone(), self.bot.clone());
        Self { history, role, bot, handed: None, ..*self }
    }

    /// Adds turns at the present place, in the stead of any undone ones.
    fn change<T>(&mut self, add: impl FnOnce(&mut History) -> Option<T>) -> Option<T> {
        let place = self.history.place();
        let added = add(&mut self.history)?;
        self.changes.unchanged = self.changes.unchanged.map(|unchanged| unchanged.min(place));
        self.note_score();
        Some(added)
    }

    fn credit(&mut self, bot: &str) {
        if matches!(self.movers, Movers::Nobody | Movers::Person) {
            self.handed = self.is_played().then(|| (self.history.clone(), self.marks));
            self.movers =
                if self.movers == Movers::Nobody { Movers::BotAlone } else { Movers::BotAfterPerson };
        }
        (self.marks.aided, self.marks.bot, self.changes.by_bot) = (true, true, true);
        if self.bot.as_deref() != Some(bot) {
            self.bot = Some(bot.to_owned());
        }
    }

    fn note_score(&mut self) {
        match &mut self.role {
            Role::Played => self.best_scores.note(self.marks.kind(), self.history.game().score()),
            Role::Viewed | Role::Followed => {}
            Role::Practiced(practice) if self.marks.aided => practice.excuse(),
            Role::Practiced(practice) => practice.follow(self.history.game()),
        }
    }
}
