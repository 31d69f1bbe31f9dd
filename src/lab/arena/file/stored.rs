//! The games of result files: in a spool, with 32 bytes of index for each in memory.

use std::io;

use super::line::Line;
use crate::lab::arena::origin::Origin;
use crate::lab::arena::spool::{Spool, SpoolWriter};
use crate::lab::arena::{Conditions, GameResult};
use crate::text::{grouped, printable};

/// Every pair is compared, so the work grows with the square of this.
pub const MAX_BOTS: usize = 1024;
const MAX_ORIGINS: usize = 64;
const WITNESSES: usize = 8;
/// A game that took longer is a witness only if there is no other.
const QUICK_SECONDS: f64 = 10.0;

/// Where one game is. The order of the fields is the order in which games are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::lab::arena) struct Entry {
    pub seed: u64,
    pub index: u64,
    pub bot: usize,
    pub offset: u64,
}

#[derive(Debug)]
pub(in crate::lab::arena) struct StoredBot {
    pub name: String,
    /// Each with the games that would best show, if played again, that the bot has changed.
    pub origins: Vec<(Origin, Vec<GameResult>)>,
}

/// Takes the lines of result files.
#[derive(Debug)]
pub(super) struct Collector {
    conditions: Option<Conditions>,
    bots: Vec<StoredBot>,
    entries: Vec<Entry>,
    spool: SpoolWriter,
    pub cut_lines: u64,
}

/// The stored games of several bots under the same conditions. It holds each game once.
#[derive(Debug)]
pub(in crate::lab::arena) struct Stored {
    /// `None` without a game.
    pub conditions: Option<Conditions>,
    /// In the order in which they were first named. A bot's number is its place here.
    pub bots: Vec<StoredBot>,
    /// Sorted.
    pub entries: Vec<Entry>,
    pub spool: Spool,
    /// The seed of the last game read.
    pub last_seed: Option<u64>,
    /// What else was found.
    pub notices: Vec<String>,
}

impl Collector {
    /// With no `conditions`, the first game gives them.
    pub fn new(conditions: Option<Conditions>) -> Self {
        Self { conditions, bots: Vec::new(), entries: Vec::new(), spool: SpoolWriter::new(), cut_lines: 0 }
    }

    pub fn add(&mut self, line: Line) -> Result<(), String> {
        line.conditions.check(self.conditions.get_or_insert_with(|| line.conditions.as_ref().clone()))?;
        let bot = self.bots.iter().position(|known| known.name == line.bot).unwrap_or(self.bots.len());
        if bot == MAX_BOTS {
            return Err(format!("there are over {MAX_BOTS} bots"));
        } else if bot == self.bots.len() {
            self.bots.push(StoredBot { name: line.bot.into_owned(), origins: Vec::new() });
        }
        self.bots[bot].note(&line.origin, &line.game)?;
        let too_many = |_| "there is no memory for more games; split them into several runs";
        self.entries.try_reserve(1).map_err(too_many)?;
        let offset = self.spool.add(bot, &line.game).map_err(|error| error.to_string())?;
        self.entries.push(Entry { seed: line.game.seed, index: line.game.index, bot, offset });
        Ok(())
    }

    /// Of a game that is there more than once, the first result counts.
    pub fn finish(self) -> io::Result<Stored> {
        let Self { conditions, bots, mut entries, spool, cut_lines } = self;
        let (mut spool, last_seed) = (spool.finish()?, entries.last().map(|entry| entry.seed));
        let is_same_game = |a: &Entry, b: &Entry| (a.seed, a.index, a.bot) == (b.seed, b.index, b.bot);
        let mut outcome =
            |entry: &Entry| spool.game_at(entry.offset).map(|game| (game.score, game.moves, game.max_tile));
        let (mut repeats, mut conflicts) = (0, 0);
        entries.sort_unstable();
        for same in entries.chunk_by(is_same_game) {
            for repeat in &same[1..] {
                repeats += 1;
                conflicts += u64::from(outcome(&same[0])? != outcome(repeat)?);
            }
        }
        entries.dedup_by(|a, b| is_same_game(a, b));
        let counts = [
            (cut_lines, "lines that were cut short, and are left out"),
            (repeats, "repeated games, which count once"),
            (conflicts, "repeats with another result than the first, which is the one that counts"),
        ];
        let found = counts.into_iter().filter(|(count, _)| *count > 0);
        let mixed = bots.iter().filter(|bot| bot.origins.len() > 1).map(|bot| {
            format!(
                "the games of {} come from more than one release or program, which may play differently",
                printable(&bot.name)
            )
        });
        let notices = found.map(|(count, what)| format!("{what}: {}", grouped(count))).chain(mixed).collect();
        Ok(Stored { conditions, bots, entries, spool, last_seed, notices })
    }
}

impl StoredBot {
    fn note(&mut self, origin: &Origin, game: &GameResult) -> Result<(), String> {
        let place = self.origins.iter().position(|(known, _)| known == origin).unwrap_or(self.origins.len());
        if place == MAX_ORIGINS {
            return Err(format!("one bot has over {MAX_ORIGINS} origins"));
        } else if place == self.origins.len() {
            self.origins.iter().try_for_each(|(known, _)| known.check_files(origin, &self.name))?;
            self.origins.push((origin.clone(), Vec::new()));
        }
        // The longest games have met the most of what a bot knows.
        let merit =
            |game: &GameResult| if game.seconds < QUICK_SECONDS { game.moves as f64 } else { -game.seconds };
        let witnesses = &mut self.origins[place].1;
        let rank = witnesses.partition_point(|other| merit(other) >= merit(game));
        if rank < WITNESSES && game.forfeit().is_none() {
            witnesses.insert(rank, game.clone());
            witnesses.truncate(WITNESSES);
        }
        Ok(())
    }
}
