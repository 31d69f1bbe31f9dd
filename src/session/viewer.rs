//! Stepping through a replay.

use std::time::Instant;

use crate::Direction;
use crate::formats::replay::History;

use super::pilot::{Clock, Speed};
use crate::session::Command;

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

    /// Takes a command, and returns the place that it leads to, which may lie beyond the end.
    pub fn take(&mut self, command: Command, history: &History) -> Option<usize> {
        let place = history.place();
        let target = match (command, self.typed.take()) {
            (Command::Digit(digit), typed) => {
                let typed = typed.unwrap_or_default();
                self.typed = Some(typed.chars().chain([digit]).take(LONGEST_NUMBER).collect());
                None
            }
            (Command::Backspace, Some(mut typed)) => {
                self.typed = typed.pop().map(|_| typed);
                None
            }
            (Command::GoTo, _) => {
                self.typed = Some(String::new());
                None
            }
            (Command::Enter, Some(typed)) => typed.parse().ok().map(|number| place_of_move(number, history)),
            (Command::Move(Direction::Right) | Command::Redo | Command::Step, _) => Some(place + 1),
            (Command::Move(Direction::Left) | Command::Undo, _) => Some(place.saturating_sub(1)),
            (Command::Move(Direction::Down), _) => Some(place + 10),
            (Command::Move(Direction::Up), _) => Some(place.saturating_sub(10)),
            (Command::Page(Direction::Down), _) => Some(place + 100),
            (Command::Page(Direction::Up), _) => Some(place.saturating_sub(100)),
            (Command::Page(Direction::Right), _) => Some(history.len()),
            (Command::Page(Direction::Left), _) => Some(0),
            (Command::Pause, _) => {
                self.running = !self.running;
                return (self.running && place == history.len()).then_some(0);
            }
            (Command::Faster, _) => {
                self.clock.speed = self.clock.speed.faster();
                return None;
            }
            (Command::Slower, _) => {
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
