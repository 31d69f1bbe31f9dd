//! How a player's commands, the bot and time change what is in view.

mod assist;
mod lesson;
mod options;
mod practice;
mod review;

use std::mem::swap;
use std::time::{Duration, Instant};

pub use lesson::LineView;
pub use options::{Opening, Options};
pub use review::Reviewing;

use super::assist::{Editor, Entry};
use super::coach::{Advice, Rate};
use super::pilot::{Control, Errand, Outcome, Pilot, Wake};
use super::viewer::Viewer;
use super::{Command, Keeper, NotebookFile, Quiz, Session, words};
use crate::formats::store::StoreError;
use crate::{BotSpec, Direction, Grid, Setup, Size, SpecError, Turn};

/// How long a message stays while a bot plays on and no command clears it.
const MESSAGE_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    News,
    Win,
    Warning,
}

#[derive(Debug)]
pub struct Message {
    pub text: String,
    pub tone: Tone,
    since: Instant,
}

/// What is in view, which decides what the commands do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Game,
    Replay,
    Review,
    /// Other moves are being tried from a board of a review.
    Trial,
    /// The line in which a mistake goes wrong.
    Line,
    Puzzle,
    Practice,
    Assist,
    Editor,
}

/// A move, for a front end to animate.
#[derive(Debug)]
pub struct LastMove {
    pub before: Grid,
    pub turn: Turn,
    pub at: Instant,
}

/// A session that waits while a review or a practice is open over it.
struct Parked {
    session: Session,
    viewer: Option<Viewer>,
    review: Option<Errand<Reviewing>>,
    bot_tries: Option<Errand<Rate>>,
    trial: Option<Advice>,
}

/// A session, with the bot and the coach at work on it. Its public fields are the view.
pub struct Controller {
    pub session: Session,
    pub pilot: Pilot,
    /// Present while a replay is being looked at.
    pub viewer: Option<Viewer>,
    /// Present while that replay is being reviewed.
    pub review: Option<Errand<Reviewing>>,
    /// Present in a practice.
    pub bot_tries: Option<Errand<Rate>>,
    /// Present while other moves are tried: the review's advice on the board that they start from.
    trial: Option<Advice>,
    /// Present while a line is stepped through, over whatever else is open.
    pub line: Option<LineView>,
    pub quiz: Option<Quiz>,
    tutor: Option<lesson::Tutor>,
    notes: NotebookFile,
    pub assist: Option<Entry>,
    parked: Vec<Parked>,
    wake: Wake,
    /// Stores the first session. A review or a practice that is opened over it is not stored.
    pub keeper: Keeper,
    /// The move that led to the board in view, if there is time to show it.
    pub last_move: Option<LastMove>,
    pub message: Option<Message>,
    /// Every warning so far.
    pub warned: Vec<String>,
    /// The bot was named for `watch`, so a fault in its spec is a fault in the command line.
    needs_bot: bool,
}

impl Controller {
    pub fn new(session: Session, keeper: Keeper, options: Options, wake: Wake) -> Self {
        let mut pilot = Pilot::new(options.bot, session.size(), options.speed, options.rule, wake.clone());
        if options.bot_plays {
            pilot.set_control(Control::Bot);
        }
        let mut ctrl = Self {
            session,
            pilot,
            viewer: options.replay_of.map(|player| Viewer::new(player, options.speed)),
            review: None,
            bot_tries: None,
            trial: None,
            line: None,
            quiz: None,
            tutor: None,
            notes: options.notes,
            assist: None,
            parked: Vec::new(),
            wake,
            keeper,
            last_move: None,
            message: None,
            warned: Vec::new(),
            needs_bot: options.bot_plays,
        };
        match options.opening {
            Opening::Nothing => {}
            Opening::Review => ctrl.start_review(),
            Opening::Puzzles => ctrl.next_puzzle(),
            Opening::Assist(boards) => ctrl.assist = Some(Entry::new(boards, ctrl.session.size())),
        }
        ctrl.start_bot_tries();
        ctrl.follow_assist();
        ctrl
    }

    pub fn mode(&self) -> Mode {
        if self.line.is_some() { Mode::Line } else { self.mode_below_line() }
    }

    fn mode_below_line(&self) -> Mode {
        match &self.assist {
            Some(Entry { editor: Some(_), .. }) => Mode::Editor,
            Some(_) => Mode::Assist,
            None if self.quiz.is_some() => Mode::Puzzle,
            None if self.trial.is_some() => Mode::Trial,
            None if self.review.is_some() => Mode::Review,
            None if self.viewer.is_some() => Mode::Replay,
            None if self.session.practice().is_some() => Mode::Practice,
            None => Mode::Game,
        }
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.assist.as_ref()?.editor.as_ref()
    }

    /// The board in view.
    pub fn grid(&self) -> &Grid {
        let frame = self.line.as_ref().map(|line| &line.frames[line.at].grid);
        frame.or(self.editor().map(|editor| &editor.grid)).unwrap_or(self.session.game().grid())
    }

    fn bot_and_board(&self) -> (BotSpec, Setup) {
        (self.pilot.spec().clone(), Setup::new(self.session.size()).fours(self.session.game().fours()))
    }

    /// Shows another session, until [`go_back`](Self::go_back).
    fn open(&mut self, session: Session, viewer: Option<Viewer>) {
        let fresh = Parked { session, viewer, review: None, bot_tries: None, trial: None };
        let parked = self.exchange(fresh);
        self.parked.push(parked);
    }

    pub fn can_go_back(&self) -> bool {
        !self.parked.is_empty()
    }

    fn go_back(&mut self) -> bool {
        self.parked.pop().map(|parked| self.exchange(parked)).is_some()
    }

    fn exchange(&mut self, mut other: Parked) -> Parked {
        self.keep_rate();
        self.pilot.set_control(Control::Player);
        self.pilot.keep_hints(false);
        self.settle();
        swap(&mut self.session, &mut other.session);
        swap(&mut self.viewer, &mut other.viewer);
        swap(&mut self.review, &mut other.review);
        swap(&mut self.bot_tries, &mut other.bot_tries);
        swap(&mut self.trial, &mut other.trial);
        other
    }

    /// Does what the player asks, as far as the mode allows.
    pub fn take(&mut self, command: Command, now: Instant) {
        self.message = None;
        match command {
            _ if self.assist.is_some() => {}
            _ if self.line.is_some() => self.take_in_line(command),
            Command::Why => self.open_line(),
            _ if self.quiz.is_some() => self.take_in_quiz(command),
            // A review shows all four moves anyway.
            Command::Hint if self.review.is_some() => {}
            Command::Hint => self.take_hint(),
            Command::NextBot => {
                (self.needs_bot, self.tutor) = (false, None);
                self.pilot.next_bot(now);
                self.say(Tone::News, format!("Bot: {}", self.pilot.spec()));
                self.start_bot_tries();
                if self.review.is_some() {
                    self.start_review();
                }
            }
            Command::Escape if self.viewer.as_ref().is_none_or(|viewer| viewer.typed.is_none()) => {
                _ = self.go_back()
            }
            _ if self.trial.is_some() => self.take_in_trial(command, now),
            Command::Review if self.review.is_some() => _ = self.go_back(),
            Command::Review => self.open_review(),
            _ if self.review.is_some() => self.take_in_review(command, now),
            _ if self.viewer.is_some() => self.take_in_replay(command, now),
            _ => self.take_in_game(command, now),
        }
    }

    /// One hint, then one at every move, then none.
    fn take_hint(&mut self) {
        if self.pilot.keeps_hints() {
            self.pilot.keep_hints(false);
            self.say(Tone::News, "Hints are off.");
        } else if self.pilot.hint().is_some() {
            self.pilot.keep_hints(true);
            self.say(Tone::News, "Hints stay on. i turns them off.");
        } else if !self.session.is_finished() {
            self.viewer.iter_mut().for_each(|viewer| viewer.running = false);
            self.pilot.ask_for_hint();
        }
    }

    fn take_in_game(&mut self, command: Command, now: Instant) {
        let control = self.pilot.control();
        match command {
            Command::Move(_) if control == Control::Bot && !self.session.is_finished() => {
                self.say(Tone::News, "The bot is playing. b takes the game back.");
            }
            Command::Move(direction) => self.slide(direction, now),
            Command::Undo | Command::Backspace => {
                self.pilot.interrupt();
                self.settle();
                if !self.session.undo() {
                    self.say(Tone::News, "There is no move to undo.");
                }
            }
            Command::Redo => {
                self.pilot.interrupt();
                if !self.redo(now) {
                    self.say(Tone::News, "There is no move to redo.");
                }
            }
            Command::NewGame => {
                // A hint would make the new game an aided one before its first move.
                self.pilot.keep_hints(false);
                self.pilot.begin_game();
                if self.session.practice().is_some() {
                    self.pilot.set_control(Control::Player);
                }
                self.settle();
                self.keeper.new_game(&mut self.session);
            }
            Command::Page(Direction::Left) if self.session.handed_over_at().is_some() => {
                self.pilot.set_control(Control::Player);
                self.settle();
                self.keeper.take_back(&mut self.session);
                self.say(Tone::News, "Back where you handed the game over.");
            }
            Command::Bot if control == Control::Player => self.pilot.set_control(Control::Bot),
            Command::Bot => self.pilot.set_control(Control::Player),
            Command::Pause if control == Control::Bot => self.pilot.set_control(Control::Paused),
            Command::Pause if control == Control::Paused => self.pilot.set_control(Control::Bot),
            Command::Step if control != Control::Player => self.pilot.step(),
            Command::Digit(digit) => self.choose_drill(digit),
            Command::Faster => self.pilot.set_speed(self.pilot.speed().faster()),
            Command::Slower => self.pilot.set_speed(self.pilot.speed().slower()),
            _ => {}
        }
        // Now rather than at the next frame, since an undo may be waiting behind this command.
        self.announce_win();
    }

    fn take_in_replay(&mut self, command: Command, now: Instant) {
        let Some(viewer) = &mut self.viewer else { return };
        if command == Command::Bot || (command == Command::Enter && viewer.typed.is_none()) {
            self.viewer = None;
            self.session.take_over();
            if command == Command::Bot {
                self.pilot.set_control(Control::Bot);
            } else if !self.session.game().is_over() {
                self.say(Tone::News, "The game is yours from here.");
            }
        } else if let Some(place) = viewer.take(command, self.session.history()) {
            self.go_to(place, now);
        }
    }

    fn slide(&mut self, direction: Direction, now: Instant) {
        let before = self.session.game().grid().clone();
        if let Some(turn) = self.session.slide(direction) {
            self.pilot.set_control(Control::Player);
            self.show_move(&before, turn, now);
        }
    }

    fn redo(&mut self, now: Instant) -> bool {
        let before = self.session.game().grid().clone();
        self.session.redo().map(|turn| self.show_move(&before, turn, now)).is_some()
    }

    fn go_to(&mut self, place: usize, now: Instant) {
        self.pilot.interrupt();
        if place == self.session.history().place() + 1 {
            self.redo(now);
        } else {
            self.settle();
            self.session.jump(place);
        }
    }

    fn show_move(&mut self, before: &Grid, turn: Turn, now: Instant) {
        let hurried = match &self.viewer {
            Some(viewer) => viewer.running && !viewer.clock.speed.is_leisurely(),
            None => self.pilot.control() == Control::Bot && !self.pilot.speed().is_leisurely(),
        };
        self.last_move = (!hurried).then(|| LastMove { before: before.clone(), turn, at: now });
    }

    fn settle(&mut self) {
        self.last_move = None;
    }

    /// Does what time and the bot have brought. It fails only if a bot that had to play cannot be set up.
    pub fn work(&mut self, now: Instant) -> Result<(), SpecError> {
        if let Some(place) = self.viewer.as_mut().and_then(|viewer| viewer.run(self.session.history(), now)) {
            self.go_to(place, now);
        }
        for outcome in self.pilot.work(&mut self.session, now) {
            match outcome {
                Outcome::Moved(before, turn) => self.show_move(&before, turn, now),
                Outcome::Raced => self.settle(),
                Outcome::AtLimit => {
                    self.announce_win();
                    self.say(Tone::News, "The bot has reached its limit.");
                }
                Outcome::Refused(error) if self.needs_bot => return Err(error),
                Outcome::Refused(error) if self.assist.is_some() => {
                    self.say(Tone::Warning, words::sentence(error))
                }
                Outcome::Refused(error) => self.say(Tone::Warning, format!("{error}. c changes the bot.")),
                Outcome::Failed(cause) => self.keeper.warnings.push(format!("the bot failed: {cause}")),
            }
        }
        self.take_strokes();
        self.follow_mark();
        // The 4x4 bot takes much memory, so it waits until the game is really played.
        if self.mode() == Mode::Game && (self.session.size() != Size::CLASSIC || self.last_move.is_some()) {
            self.pilot.warm_up(&self.session);
        }
        let failures = [self.review.as_mut().map(Errand::poll), self.bot_tries.as_mut().map(Errand::poll)];
        self.keeper.warnings.extend(failures.into_iter().flatten().filter_map(Result::err));
        let stale = |message: &mut Message| now.saturating_duration_since(message.since) > MESSAGE_TIME;
        if self.pilot.control() == Control::Bot && !self.pilot.has_failed() {
            self.message.take_if(stale);
        }
        self.announce_win();
        Ok(())
    }

    /// Saves the game, and turns what the keeper has to say into messages. Call it before showing a change.
    pub fn store(&mut self) {
        self.keeper.store(self.parked.first_mut().map_or(&mut self.session, |first| &mut first.session));
        self.keep_rate();
        for news in std::mem::take(&mut self.keeper.news) {
            self.say(Tone::News, news);
        }
        for warning in std::mem::take(&mut self.keeper.warnings) {
            self.say(Tone::Warning, format!("Note: {warning}."));
            self.warned.push(warning);
        }
    }

    /// Goes back to the first session, and stores everything.
    pub fn close(&mut self) -> Result<(), StoreError> {
        while self.go_back() {}
        self.keep_rate();
        self.keeper.close(&mut self.session)
    }

    /// When there is work to do even if nothing happens before.
    pub fn due(&self) -> Option<Instant> {
        let replay = self.viewer.as_ref().and_then(|viewer| viewer.due(self.session.history()));
        [replay, self.pilot.due(&self.session)].into_iter().flatten().min()
    }

    fn announce_win(&mut self) {
        if self.mode() == Mode::Game && self.session.take_win() {
            let game = self.session.game();
            let goes_on = !game.is_over() && self.pilot.control() == Control::Player;
            let advice = if goes_on { " Play on, or n for a new game." } else { "" };
            self.say(Tone::Win, words::win(self.session.history()) + advice);
        }
    }

    /// Adds to what has been said since the last command.
    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        let (text, since) = (text.into(), Instant::now());
        self.message = Some(match self.message.take() {
            Some(old) if tone == Tone::Win && old.tone == Tone::News => Message { text, tone, since },
            Some(old) => Message { text: format!("{} {text}", old.text), tone: tone.max(old.tone), since },
            None => Message { text, tone, since },
        });
    }
}
