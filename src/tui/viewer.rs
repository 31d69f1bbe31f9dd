//! Stepping through a replay.

use std::time::Instant;

use slide2048::Direction;
use slide2048::internal::replay::History;

use super::bot::{Clock, Speed};
use super::keys::Key;

const LONGEST_NUMBER: usize = 12;
/// Unthrottled, a replay goes by in about this many frames.
const FRAMES_AT_FULL_SPEED: usize = 300;

#[derive(Debug)]
pub struct Viewer {
    pub player: String,
    /// The move number being typed.
    pub typed: Option<String>,
    pub running: bool,
    pub clock: Clock,
}

impl Viewer {
    pub fn new(player: String, speed: Speed) -> Self {
        Self { player, typed: None, running: false, clock: Clock::new(speed, Instant::now()) }
    }

    /// Takes a key, and returns the place that it leads to, which may lie beyond the end.
    pub fn press(&mut self, key: Key, history: &History) -> Option<usize> {
        let place = history.place();
        let target = match (key, self.typed.take()) {
            (Key::Digit(digit), typed) => {
                let typed = typed.unwrap_or_default();
                self.typed = Some(typed.chars().chain([digit]).take(LONGEST_NUMBER).collect());
                None
            }
            (Key::Backspace, Some(mut typed)) => {
                self.typed = typed.pop().map(|_| typed);
                None
            }
            (Key::GoTo, _) => {
                self.typed = Some(String::new());
                None
            }
            (Key::Enter, Some(typed)) => typed.parse().ok().map(|number| place_of_move(number, history)),
            (Key::Move(Direction::Right) | Key::Redo | Key::Step, _) => Some(place + 1),
            (Key::Move(Direction::Left) | Key::Undo, _) => Some(place.saturating_sub(1)),
            (Key::Move(Direction::Down), _) => Some(place + 10),
            (Key::Move(Direction::Up), _) => Some(place.saturating_sub(10)),
            (Key::Page(Direction::Down), _) => Some(place + 100),
            (Key::Page(Direction::Up), _) => Some(place.saturating_sub(100)),
            (Key::Page(Direction::Right), _) => Some(history.len()),
            (Key::Page(Direction::Left), _) => Some(0),
            (Key::Pause, _) => {
                self.running = !self.running;
                return (self.running && place == history.len()).then_some(0);
            }
            (Key::Faster, _) => {
                self.clock.speed = self.clock.speed.faster();
                return None;
            }
            (Key::Slower, _) => {
                self.clock.speed = self.clock.speed.slower();
                return None;
            }
            _ => return None,
        };
        self.running = false;
        target
    }

    /// The place that a running replay has come to.
    pub fn run(&mut self, history: &History, now: Instant) -> Option<usize> {
        self.running &= history.place() < history.len();
        let (mut clock, stride) = self.pace(history);
        let due = self.running && clock.tick(now);
        self.clock = clock.with_speed(self.clock.speed);
        due.then(|| history.place() + stride)
    }

    pub fn due(&self, history: &History) -> Option<Instant> {
        self.running.then(|| self.pace(history).0.due())
    }

    /// There is no point in steps that come faster than frames, so high speeds take longer ones.
    fn pace(&self, history: &History) -> (Clock, usize) {
        const STEPS_A_SECOND: u32 = 50;
        let stride = match self.clock.speed {
            Speed::PerSecond(..=STEPS_A_SECOND) => return (self.clock, 1),
            Speed::PerSecond(moves) => (moves / STEPS_A_SECOND) as usize,
            Speed::Unthrottled => (history.len() / FRAMES_AT_FULL_SPEED).max(50),
        };
        (self.clock.with_speed(Speed::PerSecond(STEPS_A_SECOND)), stride)
    }
}

fn place_of_move(number: u64, history: &History) -> usize {
    usize::try_from(number.saturating_sub(history.start().moves())).unwrap_or(usize::MAX)
}
