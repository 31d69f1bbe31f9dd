//! All that the screen shows, and how keys and time change it.

mod assist;
mod practice;
mod review;

use std::mem::swap;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

pub use review::Reviewing;
use slide2048::coach::{Drill, Rate};
use slide2048::{BotSpec, Direction, Grid, Size, Turn};

use super::assist::{Editor, Entry};
use super::bot::{Control, Errand, Outcome, Pilot};
use super::events::Event;
use super::keys::legend::{self, Mode};
use super::keys::{Key, Keyboard};
use super::look::layout::Layout;
use super::look::theme::Theme;
use super::motion::Motion;
use super::options::{Opening, Options};
use super::preferences::Preferences;
use super::session::Session;
use super::viewer::Viewer;
use super::words;
use crate::console::Failure;

/// How long a message stays while a bot plays on and no key clears it.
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

/// A session that waits while a review or a practice is open over it.
struct Parked {
    session: Session,
    viewer: Option<Viewer>,
    review: Option<Errand<Reviewing>>,
    bot_tries: Option<Errand<Rate>>,
    drill: Option<Drill>,
}

pub struct App {
    pub session: Session,
    pub pilot: Pilot,
    /// Present while a replay is being looked at.
    pub viewer: Option<Viewer>,
    /// Present while that replay is being reviewed.
    pub review: Option<Errand<Reviewing>>,
    /// Present in a practice.
    pub bot_tries: Option<Errand<Rate>>,
    /// Present while the drills are on offer.
    pub drill: Option<Drill>,
    pub assist: Option<Entry>,
    parked: Vec<Parked>,
    wake: Sender<Event>,
    pub theme: Theme,
    pub keyboard: Keyboard,
    pub motion: Option<Motion>,
    /// The points of the last move.
    pub gain: u64,
    pub message: Option<Message>,
    /// The page of the list of keys, while that is open.
    pub help: Option<usize>,
    /// Columns and rows.
    pub window: (u16, u16),
    /// The first row and column in view, once the player has scrolled a board that does not fit.
    pub scroll: Option<(usize, usize)>,
    /// Every warning so far.
    pub warned: Vec<String>,
    animated: bool,
    /// The player has chosen a keyboard, or been told how to.
    knows_keyboards: bool,
    /// The bot was named for `watch`, so a fault in its spec is a fault in the command line.
    needs_bot: bool,
}

impl App {
    pub fn new(mut session: Session, options: Options, wake: Sender<Event>) -> Self {
        let preferences = options.look.preferences(&mut session.warnings);
        let mut pilot = Pilot::new(options.bot, session.size(), options.speed, options.rule, wake.clone());
        if options.bot_plays {
            pilot.set_control(Control::Bot);
        }
        let mut app = Self {
            session,
            pilot,
            viewer: options.replay_of.map(|player| Viewer::new(player, options.speed)),
            review: None,
            bot_tries: None,
            drill: None,
            assist: None,
            parked: Vec::new(),
            wake,
            theme: Theme::for_terminal(options.look.theme, preferences.theme),
            keyboard: preferences.keys.unwrap_or_default(),
            knows_keyboards: preferences.keys.is_some(),
            motion: None,
            gain: 0,
            message: None,
            help: None,
            window: (0, 0),
            scroll: None,
            warned: Vec::new(),
            animated: !options.look.no_animation && preferences.animation.unwrap_or(true),
            needs_bot: options.bot_plays,
        };
        match options.opening {
            Opening::Nothing => {}
            Opening::Review => app.start_review(),
            Opening::Drill(drill) => app.drill = Some(drill),
            Opening::Assist(boards) => app.assist = Some(Entry::new(boards, app.session.size())),
        }
        app.start_bot_tries();
        app.follow_assist();
        app
    }

    pub fn mode(&self) -> Mode {
        match &self.assist {
            Some(Entry { editor: Some(_), .. }) => Mode::Editor,
            Some(_) => Mode::Assist,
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
        self.editor().map_or(self.session.game().grid(), |editor| &editor.grid)
    }

    fn bot_and_board(&self) -> (BotSpec, Size) {
        (self.pilot.spec().clone(), self.session.size())
    }

    /// Shows another session, until [`go_back`](Self::go_back).
    fn open(&mut self, session: Session, viewer: Option<Viewer>) {
        self.store();
        self.session.store_scores();
        let fresh = Parked { session, viewer, review: None, bot_tries: None, drill: None };
        let parked = self.exchange(fresh);
        self.parked.push(parked);
    }

    pub fn can_go_back(&self) -> bool {
        !self.parked.is_empty()
    }

    pub fn go_back(&mut self) -> bool {
        self.parked.pop().map(|parked| self.exchange(parked)).is_some()
    }

    fn exchange(&mut self, mut other: Parked) -> Parked {
        self.pilot.set_control(Control::Player);
        self.pilot.keep_hints(false);
        self.settle();
        swap(&mut self.session, &mut other.session);
        swap(&mut self.viewer, &mut other.viewer);
        swap(&mut self.review, &mut other.review);
        swap(&mut self.bot_tries, &mut other.bot_tries);
        swap(&mut self.drill, &mut other.drill);
        other
    }

    /// `None` when the window is too small for any game.
    pub fn layout(&self) -> Option<Layout> {
        Layout::of(
            self.grid(),
            self.window,
            self.theme.is_ruled(),
            self.editor().map(Editor::place).or(self.scroll),
        )
    }

    pub fn help_pages(&self) -> Vec<Vec<legend::Entry>> {
        legend::pages(self.mode(), self.keyboard, self.window.1)
    }

    /// Warns a player who moves up with `z` that the key for left would quit.
    pub fn offer_azerty(&mut self) {
        if !std::mem::replace(&mut self.knows_keyboards, true) {
            self.say(Tone::News, "On AZERTY, press o, so that q moves left and does not quit.");
        }
    }

    pub fn press(&mut self, key: Key, now: Instant) {
        self.message = None;
        let help = self.help.take();
        match key {
            Key::Help => {
                self.help =
                    Some(help.map_or(0, |page| page + 1)).filter(|&page| page < self.help_pages().len());
            }
            Key::Enter | Key::Escape | Key::Pause if help.is_some() => {}
            Key::Theme => {
                self.theme = self.theme.next();
                let name = self.theme.name;
                self.say(Tone::News, format!("Theme: {name}"));
                self.remember(|preferences| preferences.theme = Some(name));
            }
            Key::Animation => {
                let animated = !self.animated;
                (self.animated, self.motion) = (animated, None);
                self.say(Tone::News, if animated { "Animation on" } else { "Animation off" });
                self.remember(|preferences| preferences.animation = Some(animated));
            }
            Key::Keyboard => {
                let keyboard = self.keyboard.other();
                (self.keyboard, self.knows_keyboards) = (keyboard, true);
                self.say(Tone::News, format!("{} move, and {} quits.", keyboard.moves(), keyboard.quit()));
                self.remember(|preferences| preferences.keys = Some(keyboard));
            }
            Key::Scroll(direction) => match self.layout().filter(Layout::scrolls) {
                Some(layout) => self.scroll = Some(layout.scrolled(direction, false)),
                None => self.press(Key::Move(direction), now),
            },
            _ if self.assist.is_some() => {}
            Key::Hint => self.press_hint(),
            Key::NextBot => {
                self.needs_bot = false;
                self.pilot.next_bot(now);
                self.say(Tone::News, format!("Bot: {}", self.pilot.spec()));
                self.start_bot_tries();
                if self.review.is_some() {
                    self.start_review();
                }
            }
            Key::Escape if self.viewer.as_ref().is_none_or(|viewer| viewer.typed.is_none()) => {
                _ = self.go_back()
            }
            Key::Review if self.review.is_some() => _ = self.go_back(),
            Key::Review => self.open_review(),
            _ if self.review.is_some() => self.press_in_review(key, now),
            _ if self.viewer.is_some() => self.press_in_replay(key, now),
            _ => self.press_in_game(key, now),
        }
    }

    /// One hint, then one at every move, then none.
    fn press_hint(&mut self) {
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

    fn press_in_game(&mut self, key: Key, now: Instant) {
        let control = self.pilot.control();
        match key {
            Key::Move(_) if control == Control::Bot && !self.session.is_finished() => {
                self.say(Tone::News, "The bot is playing. b takes the game back.");
            }
            Key::Move(direction) => self.slide(direction, now),
            Key::Page(direction) => {
                self.scroll =
                    self.layout().filter(Layout::scrolls).map(|layout| layout.scrolled(direction, true));
            }
            Key::Undo | Key::Backspace => {
                self.pilot.interrupt();
                self.settle();
                if !self.session.undo() {
                    self.say(Tone::News, "There is no move to undo.");
                }
            }
            Key::Redo => {
                self.pilot.interrupt();
                if !self.redo(now) {
                    self.say(Tone::News, "There is no move to redo.");
                }
            }
            Key::NewGame => {
                // A hint would make the new game an aided one before its first move.
                self.pilot.keep_hints(false);
                self.pilot.begin_game();
                if self.session.practice().is_some() {
                    self.pilot.set_control(Control::Player);
                }
                self.settle();
                self.session.new_game();
                self.scroll = None;
            }
            Key::Bot if control == Control::Player => self.pilot.set_control(Control::Bot),
            Key::Bot => self.pilot.set_control(Control::Player),
            Key::Pause if control == Control::Bot => self.pilot.set_control(Control::Paused),
            Key::Pause if control == Control::Paused => self.pilot.set_control(Control::Bot),
            Key::Step if control != Control::Player => self.pilot.step(),
            Key::Digit(digit) if self.drill.is_some() => self.choose_drill(digit),
            Key::Faster => self.pilot.set_speed(self.pilot.speed().faster()),
            Key::Slower => self.pilot.set_speed(self.pilot.speed().slower()),
            _ => {}
        }
        // Now rather than at the next frame, since an undo may be waiting behind this key.
        self.announce_win();
    }

    fn press_in_replay(&mut self, key: Key, now: Instant) {
        let Some(viewer) = &mut self.viewer else { return };
        if key == Key::Bot || (key == Key::Enter && viewer.typed.is_none()) {
            self.viewer = None;
            self.session.take_over();
            if key == Key::Bot {
                self.pilot.set_control(Control::Bot);
            } else if !self.session.game().is_over() {
                self.say(Tone::News, "The game is yours from here.");
            }
        } else if let Some(place) = viewer.press(key, self.session.history()) {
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
        self.settle();
        if !hurried {
            self.gain = turn.gain;
            self.motion = self.animated.then(|| Motion::new(before, turn, now));
        }
    }

    fn settle(&mut self) {
        (self.motion, self.gain) = (None, 0);
    }

    /// Does what time and the bot have brought.
    pub fn work(&mut self, now: Instant) -> Result<(), Failure> {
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
                Outcome::Refused(error) if self.needs_bot => return Err(error.into()),
                Outcome::Refused(error) if self.assist.is_some() => {
                    self.say(Tone::Warning, words::sentence(error))
                }
                Outcome::Refused(error) => self.say(Tone::Warning, format!("{error}. c changes the bot.")),
                Outcome::Failed(cause) => self.session.warnings.push(format!("the bot failed: {cause}")),
            }
        }
        self.take_strokes();
        let failures = [self.review.as_mut().map(Errand::poll), self.bot_tries.as_mut().map(Errand::poll)];
        self.session.warnings.extend(failures.into_iter().flatten().filter_map(Result::err));
        let stale = |message: &mut Message| now.saturating_duration_since(message.since) > MESSAGE_TIME;
        if self.pilot.control() == Control::Bot && !self.pilot.has_failed() {
            self.message.take_if(stale);
        }
        self.announce_win();
        Ok(())
    }

    /// Saves the game, and puts what the session has to say on the screen.
    pub fn store(&mut self) {
        self.session.store();
        for news in std::mem::take(&mut self.session.news) {
            self.say(Tone::News, news);
        }
        for warning in std::mem::take(&mut self.session.warnings) {
            self.say(Tone::Warning, format!("Note: {warning}."));
            self.warned.push(warning);
        }
    }

    /// When there is work to do even if nothing happens before.
    pub fn due(&self) -> Option<Instant> {
        let replay = self.viewer.as_ref().and_then(|viewer| viewer.due(self.session.history()));
        [replay, self.pilot.due(&self.session)].into_iter().flatten().min()
    }

    pub fn is_moving(&self, now: Instant) -> bool {
        self.motion.as_ref().is_some_and(|motion| motion.phase(now).is_some())
    }

    fn announce_win(&mut self) {
        if self.mode() == Mode::Game && self.session.take_win() {
            let game = self.session.game();
            let goes_on = !game.is_over() && self.pilot.control() == Control::Player;
            let advice = if goes_on { " Play on, or n for a new game." } else { "" };
            self.say(Tone::Win, words::win(self.session.history()) + advice);
        }
    }

    /// Adds to what has been said since the last key.
    fn say(&mut self, tone: Tone, text: impl Into<String>) {
        let (text, since) = (text.into(), Instant::now());
        self.message = Some(match self.message.take() {
            Some(old) if tone == Tone::Win && old.tone == Tone::News => Message { text, tone, since },
            Some(old) => Message { text: format!("{} {text}", old.text), tone: tone.max(old.tone), since },
            None => Message { text, tone, since },
        });
    }

    fn remember(&mut self, change: impl FnOnce(&mut Preferences)) {
        if let Err(error) = Preferences::change(&mut self.session.warnings, change) {
            self.say(Tone::Warning, format!("(not remembered: {error})"));
        }
    }
}
