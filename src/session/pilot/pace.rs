//! How fast moves are shown, and how fast they really come.

use std::str::FromStr;
use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    PerSecond(u32),
    Unthrottled,
}

impl Speed {
    /// The speeds on offer below full speed, in moves a second.
    pub const STEPS: [u32; 8] = [1, 2, 5, 10, 30, 100, 300, 1000];

    pub fn faster(self) -> Self {
        Self::STEPS.map(Self::PerSecond).into_iter().find(|&step| step > self).unwrap_or(Self::Unthrottled)
    }

    pub fn slower(self) -> Self {
        Self::STEPS.map(Self::PerSecond).into_iter().rfind(|&step| step < self).unwrap_or(self)
    }

    /// Whether there is time to see the tiles slide.
    pub fn is_leisurely(self) -> bool {
        self <= Self::PerSecond(10)
    }

    fn interval(self) -> Duration {
        match self {
            Self::PerSecond(moves) => Duration::from_secs(1) / moves,
            Self::Unthrottled => Duration::ZERO,
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(10)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(moves @ 1..=1000) => Ok(Self::PerSecond(moves)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Unthrottled),
            _ => Err("expected 1 to 1000 moves a second, or max"),
        }
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::PerSecond(moves) => write!(f, "{moves} a second"),
            Self::Unthrottled => f.write_str("unthrottled"),
        }
    }
}

/// Says when the next move is due.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub speed: Speed,
    last: Instant,
}

impl Clock {
    /// A wake-up that comes this late is made up for. A long think is not followed by a rush.
    const SLACK: Duration = Duration::from_millis(10);

    pub fn new(speed: Speed, now: Instant) -> Self {
        Self { speed, last: now }
    }

    #[cfg(feature = "cli")]
    pub fn with_speed(self, speed: Speed) -> Self {
        Self { speed, ..self }
    }

    pub fn due(&self) -> Instant {
        self.last + self.speed.interval()
    }

    /// Uses up the next move's turn, if it has come.
    pub fn tick(&mut self, now: Instant) -> bool {
        let due = self.due();
        if due <= now {
            self.last = if now - due > Self::SLACK { now } else { due };
        }
        due <= now
    }
}

/// Moves, and the time that they took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub moves: u64,
    pub time: Duration,
}

impl Tally {
    pub fn rate(self) -> Option<f64> {
        (self.moves > 0 && !self.time.is_zero()).then(|| self.moves as f64 / self.time.as_secs_f64())
    }
}

/// Measures a bot's speed over the time that it plays.
#[derive(Debug, Default)]
pub struct Meter {
    pub total: Tally,
    recent: Tally,
    rate: Option<f64>,
    running_since: Option<Instant>,
}

impl Meter {
    /// Counts the time since the last call, if the bot was playing then.
    pub fn run(&mut self, playing: bool, now: Instant) {
        if let Some(since) = std::mem::replace(&mut self.running_since, playing.then_some(now)) {
            self.total.time += now - since;
            self.recent.time += now - since;
        }
    }

    /// When the total time will be this long, if the bot is playing.
    pub fn reaches(&self, time: Duration) -> Option<Instant> {
        self.running_since?.checked_add(time.saturating_sub(self.total.time))
    }

    pub fn count(&mut self, moves: u64) {
        // The first move did not wait for its turn, and would make a throttled bot look too fast.
        self.recent = match self.total.moves {
            0 => Tally::default(),
            _ => Tally { moves: self.recent.moves + moves, ..self.recent },
        };
        self.total.moves += moves;
        if self.recent.time >= Duration::from_millis(if self.rate.is_some() { 1000 } else { 250 }) {
            self.rate = std::mem::take(&mut self.recent).rate();
        }
    }

    /// Moves a second, of late.
    pub fn rate(&self) -> Option<f64> {
        self.rate.or(self.recent.rate()).or(self.total.rate())
    }
}
