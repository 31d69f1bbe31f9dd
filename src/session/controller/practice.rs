//! Tries at one position, beside the bot's.

use std::time::Duration;

use crate::Seed;
use crate::session::coach::{Drill, Practice, Rate};

use super::{Controller, Reviewing, Tone};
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

    /// Practices the way out of the position in view, and keeps what is open now to come back to.
    pub(super) fn practice_here(&mut self) {
        match Practice::escape(self.session.game().grid().clone(), Seed::random()) {
            Ok(practice) => {
                let session =
                    Session::practicing(self.notes.resume(practice.with_fours(self.session.game().fours())));
                self.open(session, None);
                self.start_bot_tries();
            }
            Err(error) => self.say(Tone::News, words::sentence(error)),
        }
    }

    /// The name of the drill in view. The others are then on offer.
    pub fn drill(&self) -> Option<&str> {
        self.session.practice()?.name()
    }

    /// The last digit goes through all the drills from there on.
    pub(super) fn choose_drill(&mut self, digit: char) {
        let (Some(name), Some(number @ 1..)) = (self.drill(), digit.to_digit(10)) else { return };
        let drills = &Drill::ALL[number as usize - 1..];
        let present = drills.iter().position(|drill| drill.name == name).filter(|_| digit == '9');
        let drill = drills[present.map_or(0, |at| (at + 1) % drills.len())];
        if let Some(practice) = Practice::drill(drill.name, Seed::random()) {
            self.keep_rate();
            self.session =
                Session::practicing(self.notes.resume(practice.with_fours(self.session.game().fours())));
            self.pilot.set_control(Control::Player);
            self.pilot.keep_hints(false);
            self.settle();
            self.start_bot_tries();
        }
    }

    /// Stores the rate of the practice in view, and passes on what went wrong with the notebook.
    pub(super) fn keep_rate(&mut self) {
        self.session.practice().into_iter().for_each(|practice| self.notes.keep_rate(practice));
        self.keeper.warnings.append(&mut self.notes.warnings);
        if let Some(Reviewing::Done { warnings, .. }) = self.review.as_mut().map(|errand| &mut errand.state) {
            self.keeper.warnings.append(warnings);
        }
    }
}
