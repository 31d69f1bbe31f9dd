//! Tries at one position, beside the bot's.

use std::time::Duration;

use crate::session::coach::{Drill, Practice, Rate};
use crate::{Grid, Seed};

use super::{Controller, Tone};
use crate::session::Session;
use crate::session::pilot::{Control, Errand};
use crate::session::words;

/// The bot's rate is from this many tries, or from those that fit in this time.
const BOT_TRIES: (u64, Duration) = (100, Duration::from_secs(20));

impl Controller {
    /// Sets the bot to its own tries, if the session is a practice.
    pub(super) fn start_bot_tries(&mut self) {
        self.bot_tries = self.session.practice().cloned().map(|practice| {
            Errand::start(Rate::default(), self.bot_and_board(), self.wake.clone(), move |coach, tell| {
                practice.bot_rate(coach, BOT_TRIES.0, BOT_TRIES.1, tell)
            })
        });
    }

    /// Practices the position in view, and keeps what is open now to come back to.
    pub(super) fn practice_here(&mut self) {
        if let Some(session) = self.practice_of(self.session.game().grid().clone()) {
            self.open(session, None);
            self.start_bot_tries();
        }
    }

    pub(super) fn choose_drill(&mut self, digit: char) {
        let drill = digit.to_digit(10).and_then(|number| Drill::ALL.get((number as usize).checked_sub(1)?));
        if let Some(session) = drill.and_then(|drill| self.practice_of(drill.position.parse().ok()?)) {
            (self.session, self.drill) = (session, drill.copied());
            self.pilot.set_control(Control::Player);
            self.pilot.keep_hints(false);
            self.settle();
            self.start_bot_tries();
        }
    }

    fn practice_of(&mut self, grid: Grid) -> Option<Session> {
        let practice = Practice::new(grid, None, Seed::random());
        practice.map(Session::practicing).map_err(|error| self.say(Tone::News, words::sentence(error))).ok()
    }
}
