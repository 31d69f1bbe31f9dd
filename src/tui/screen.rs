//! The loop that waits for events, and draws.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use slide2048::session::words::{self, printable};
use slide2048::session::{Controller, Keeper, Options, Session};

use super::app::App;
use super::events::{self, Event};
use super::keys::Key;
use super::look::LookOptions;
use super::look::canvas::Canvas;
use super::terminal::Terminal;
use super::view;
use crate::tui::console::{Failure, output};

/// The least time between two frames that no key has asked for.
const FRAME: Duration = Duration::from_millis(16);
/// How often a game in the background looks whether it has the terminal again.
const BACKGROUND_WAIT: Duration = Duration::from_millis(200);
const TIME_TO_DISMISS_BOT: Duration = Duration::from_millis(500);

pub fn run(session: Session, keeper: Keeper, look: LookOptions, options: Options) -> Result<(), Failure> {
    let (sender, events) = mpsc::channel();
    let waker = sender.clone();
    // Nobody listens while the program ends.
    let wake = Arc::new(move || _ = waker.send(Event::Bot));
    let mut app = App::new(Controller::new(session, keeper, options, wake), look);
    let mut screen =
        Screen { terminal: Terminal::new(app.ctrl.assist.is_some()), shown: None, suspended: false };
    let played = events::listen(&sender).map_err(Failure::from).and_then(|()| screen.play(&mut app, &events));
    let closed = app.ctrl.close();
    drop(screen);
    app.ctrl.pilot.dismiss(TIME_TO_DISMISS_BOT);
    // Notices may have been cut short on the screen, or gone by too quickly.
    app.ctrl.warned.iter().chain(&app.ctrl.keeper.warnings).for_each(output::notice);
    let told = if matches!(played, Err(Failure::Input(_))) { Ok(()) } else { sum_up(&app) };
    closed.map_err(Failure::from).and(played).and(told)
}

struct Screen {
    terminal: Terminal,
    /// What the terminal shows, unless that is unknown.
    shown: Option<Canvas>,
    /// The game stopped itself, and takes the terminal back without being told to.
    suspended: bool,
}

impl Screen {
    fn play(&mut self, app: &mut App, events: &Receiver<Event>) -> Result<(), Failure> {
        let mut next_frame = Instant::now();
        loop {
            if !self.terminal.is_taken() {
                self.take_terminal(app)?;
            }
            let now = Instant::now();
            app.ctrl.work(now)?;
            let wake = if !self.terminal.is_taken() {
                Some(now + BACKGROUND_WAIT)
            } else if next_frame <= now {
                app.ctrl.store();
                self.draw(app, now)?;
                next_frame = now + FRAME;
                if app.motion(now).is_some() { Some(next_frame) } else { app.ctrl.keeper.store_due() }
            } else {
                Some(next_frame)
            };
            let first = match wake.into_iter().chain(app.ctrl.due()).min() {
                Some(wake) => events.recv_timeout(wake.saturating_duration_since(Instant::now())).ok(),
                None => events.recv().ok(),
            };
            // Keys that have piled up are all applied before the next frame, so that none lags behind.
            let woken = Instant::now();
            let mut next = first;
            while let Some(event) = next {
                if !matches!(event, Event::Bot) {
                    next_frame = woken;
                }
                if self.handle(app, event)?.is_break() {
                    return Ok(());
                }
                next = (woken.elapsed() < FRAME).then(|| events.try_recv().ok()).flatten();
            }
        }
    }

    fn handle(&mut self, app: &mut App, event: Event) -> Result<ControlFlow<()>, Failure> {
        match event {
            Event::Key(pressed) if app.type_key(pressed) => {}
            Event::Paste(text) => app.paste(text),
            Event::Key(pressed) => match Key::of_event(pressed, app.keyboard) {
                Some(Key::Quit) => return Ok(ControlFlow::Break(())),
                Some(Key::Interrupt) => return Err(Failure::Interrupted),
                Some(Key::Suspend) => self.suspend(app, true),
                Some(Key::Redraw) => self.measure(app),
                Some(key) => {
                    app.press(key, Instant::now());
                    if pressed.code.is_char('z') {
                        app.offer_azerty();
                    }
                }
                None => {}
            },
            Event::End => return Err(Failure::Interrupted),
            Event::Pause => self.suspend(app, false),
            Event::Continued if self.suspended => self.suspended = false,
            // A hang-up sends this signal too, and it may be the first to arrive.
            Event::Continued => self.take_terminal(app).map_err(|_| Failure::Interrupted)?,
            Event::Resized => self.measure(app),
            Event::Bot => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn suspend(&mut self, app: &mut App, whole_job: bool) {
        app.ctrl.store();
        app.ctrl.keeper.store_scores();
        self.terminal.suspend(whole_job);
        self.suspended = !self.terminal.is_taken();
    }

    /// Has the next frame drawn whole, at the window's present size.
    fn measure(&mut self, app: &mut App) {
        (app.window, self.shown) = (self.terminal.size(), None);
    }

    fn take_terminal(&mut self, app: &mut App) -> Result<(), Failure> {
        self.measure(app);
        Ok(self.terminal.take()?)
    }

    fn draw(&mut self, app: &App, now: Instant) -> Result<(), Failure> {
        let frame = view::draw(app, now);
        let changes = frame.changes_since(self.shown.as_ref());
        self.shown = Some(frame);
        // A terminal that takes no more output has been closed.
        self.terminal.write(&changes).map_err(|_| Failure::Interrupted)
    }
}

/// What stays in the terminal after the screen is gone.
fn sum_up(app: &App) -> Result<(), Failure> {
    if let Some(entry) = &app.ctrl.assist {
        let board = entry.boards.position();
        return board
            .iter()
            .try_for_each(|board| output::line(format!("To go on: slide2048 assist {board}")));
    } else if let Some(quiz) = &app.ctrl.quiz {
        return output::line(quiz.summary());
    } else if let Some(practice) = app.ctrl.session.practice() {
        let bot = app.ctrl.bot_tries.as_ref().map(|tries| tries.state);
        return output::line(format!(
            "Tries that made {}. You: {}. The bot: {}.",
            practice.goal_name(),
            practice.rate(),
            bot.unwrap_or_default()
        ));
    } else if app.ctrl.viewer.is_some() {
        return Ok(());
    }
    let (session, game, bot) = (&app.ctrl.session, app.ctrl.session.game(), app.ctrl.pilot.total());
    let (score, moves) = (words::count(game.score(), "point"), words::count(game.moves(), "move"));
    let saved = app.ctrl.keeper.is_saved() && !game.is_over() && !session.history().is_empty();
    let saved = if saved { " The game is saved." } else { "" };
    let (tile, seed) = (game.max_tile(), game.seed().run());
    output::line(format!("{score} in {moves}, largest tile {tile}, seed {seed}.{saved}"))?;
    if let Some(rate) = bot.rate() {
        let (name, moves) = (printable(&app.ctrl.pilot.spec().to_string()), words::count(bot.moves, "move"));
        output::line(format!("{name} made {moves} at {}.", words::rate(rate)))?;
    }
    app.ctrl.keeper.news.iter().try_for_each(output::line)
}
