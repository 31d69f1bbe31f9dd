//! A bot at the keys. The rules are the crate's; the page only takes each order to its worker.

use serde::Serialize;
use slide2048::session::{self, Control, History, Outcome, Speed, StopRule};
use slide2048::{Direction, Game};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::Result;
use crate::board::Motion;
use crate::record::Record;
use crate::session::Session;

/// A throttled bot is asked for moves at most this often in a second, since each message takes time.
const ORDERS_A_SECOND: u32 = 20;

/// The game for the bot to play on, and the most moves that it may make.
#[derive(Serialize, Tsify)]
pub struct Order {
    record: String,
    most: u64,
}

/// What a round of work has brought.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    has_moved: bool,
    /// The last move, if there is time to show it.
    motion: Option<Motion>,
    is_at_limit: bool,
    is_playing: bool,
    /// Moves a second.
    rate: Option<f64>,
    order: Option<Order>,
    /// The milliseconds until the next round is due.
    wait: Option<f64>,
}

#[wasm_bindgen]
pub struct Driver {
    inner: session::Driver,
    /// The game after the moves that have come so far, and whether any have come since the bot was chosen.
    ordered: Option<Game>,
    is_ready: bool,
    has_raced: bool,
}

/// The speeds on offer below full speed, in moves a second.
#[wasm_bindgen]
pub fn speeds() -> Vec<u32> {
    Speed::STEPS.into()
}

#[wasm_bindgen]
impl Driver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let inner = session::Driver::new(String::new(), Speed::default(), StopRule::default());
        Self { inner, ordered: None, is_ready: false, has_raced: false }
    }

    pub fn resume(&mut self) {
        self.inner.set_control(Control::Bot);
    }

    pub fn pause(&mut self) {
        self.inner.set_control(Control::Paused);
    }

    pub fn step(&mut self) {
        self.inner.step();
    }

    /// The player has the keys again.
    pub fn stop(&mut self) {
        self.inner.set_control(Control::Player);
    }

    /// For another game or another bot.
    #[wasm_bindgen(js_name = beginGame)]
    pub fn begin_game(&mut self) {
        self.inner.begin_game();
        self.is_ready = false;
    }

    /// In moves a second; infinity is full speed.
    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, moves: f64) {
        let throttled = Speed::PerSecond((moves as u32).max(1));
        self.inner.set_speed(if moves.is_finite() { throttled } else { Speed::Unthrottled });
    }

    #[wasm_bindgen(js_name = isRacing)]
    pub fn is_racing(&self) -> bool {
        self.inner.is_racing()
    }

    /// Whether the last order is still wanted.
    #[wasm_bindgen(js_name = isWaiting)]
    pub fn is_waiting(&self) -> bool {
        self.inner.is_waiting()
    }

    /// Takes some moves of the order, by their numbers, and the name of the bot that made them.
    pub fn accept(&mut self, session: &mut Session, directions: &[u8], bot: String, is_last: bool) {
        let Some(mut moves) = self.ordered.take().map(History::new) else { return };
        for direction in directions.iter().filter_map(|&number| Direction::from_index(number.into())) {
            moves.play(direction);
        }
        (self.ordered, self.inner.bot, self.is_ready) = (Some(moves.game().clone()), bot, true);
        self.has_raced |= self.inner.accept(moves, is_last, &mut session.inner).is_some();
    }

    /// Makes the moves that are due.
    pub fn work(&mut self, session: &mut Session) -> Result<Ts<Round>> {
        let (driver, session, now) = (&mut self.inner, &mut session.inner, Instant::now());
        driver.keep_time(self.is_ready, session, now);
        let shown = driver.show_moves(session, now);
        let has_moved = std::mem::take(&mut self.has_raced) || shown.is_some();
        if has_moved {
            // A bot does not stop to be congratulated.
            session.take_win();
        }
        let is_at_limit = driver.stop_at_limit(session);
        let order = driver.order(session).map(|rule| {
            let left = rule.move_limit.map_or(u64::MAX, |limit| limit - session.game().moves());
            let batch = match driver.speed() {
                Speed::PerSecond(moves) => moves.div_ceil(ORDERS_A_SECOND).into(),
                Speed::Unthrottled if driver.is_racing() => left,
                Speed::Unthrottled => 1,
            };
            self.ordered = Some(session.game().clone());
            Record::of(session.game(), []).to_json().map(|record| Order { record, most: left.min(batch) })
        });
        driver.keep_time(self.is_ready, session, now);
        let is_playing = driver.control() == Control::Bot && !session.is_finished();
        let round = Round {
            has_moved,
            motion: match shown.filter(|_| !is_playing || driver.speed().is_leisurely()) {
                Some(Outcome::Moved(before, turn)) => Some(Motion::of_turn(&before, turn)),
                _ => None,
            },
            is_at_limit,
            is_playing,
            rate: driver.rate(),
            order: order.transpose()?,
            wait: driver.due(session).map(|due| 1000.0 * due.saturating_duration_since(now).as_secs_f64()),
        };
        Ok(round.into_ts()?)
    }
}
