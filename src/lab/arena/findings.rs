//! A report together with its games, however many they are.

use std::cell::RefCell;
use std::io;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::file::Stored;
use super::sequential::Decision;
use super::spool::{Spool, SpoolWriter};
use super::{BotReport, Conditions, GameResult, Pair, Report, Summary, Tally};

/// Games in the order in which they were counted.
#[derive(Debug)]
pub(super) struct GameList(io::Result<SpoolWriter>);

impl GameList {
    pub fn new() -> Self {
        Self(Ok(SpoolWriter::new()))
    }

    /// A failure is kept for when the list is read, since the statistics are still good.
    pub fn add(&mut self, bot: usize, game: &GameResult) {
        if let Ok(Err(error)) = self.0.as_mut().map(|spool| spool.add(bot, game)) {
            self.0 = Err(error);
        }
    }
}

/// What a run found. It serializes as a [`Report`] with all of its games would.
#[derive(Debug)]
pub struct Findings {
    /// The statistics. Its bots' `games` are empty.
    pub report: Report,
    numbers: Vec<usize>,
    games: Option<io::Result<RefCell<Spool>>>,
}

impl Findings {
    pub(super) fn new(tally: &Tally, games: Option<GameList>) -> Self {
        let (report, numbers) = tally.report();
        Self { report, numbers, games: games.map(|list| list.0?.finish().map(RefCell::new)) }
    }

    /// `None` without a game.
    pub(super) fn of_stored(mut stored: Stored, lists_games: bool) -> io::Result<Option<Self>> {
        let Some(conditions) = stored.conditions else { return Ok(None) };
        let names: Vec<String> = stored.bots.into_iter().map(|bot| bot.name).collect();
        let (mut tally, mut list) = (Tally::new(conditions, &names), lists_games.then(GameList::new));
        for entry in stored.entries {
            let game = stored.spool.game_at(entry.offset)?;
            tally.add(entry.bot, &game);
            list.iter_mut().for_each(|list| list.add(entry.bot, &game));
        }
        Ok(Some(Self::new(&tally, list)))
    }

    /// Visits the games of the bot at this place in the report, if they were listed.
    pub fn games(&self, place: usize, visit: impl FnMut(GameResult) -> io::Result<()>) -> io::Result<()> {
        match &self.games {
            Some(Ok(spool)) => spool.borrow_mut().games_of(self.numbers[place], visit),
            Some(Err(error)) => Err(io::Error::other(error.to_string())),
            None => Ok(()),
        }
    }

    /// The bot at this place in the report, with its games.
    pub fn bot(&self, place: usize) -> impl Serialize {
        #[derive(Serialize)]
        struct Bot<'a> {
            bot: &'a str,
            #[serde(flatten)]
            conditions: &'a Conditions,
            seed: Option<u64>,
            games: Games<'a>,
            summary: &'a Summary,
        }
        let BotReport { bot, conditions, seed, games: _, summary } = &self.report.bots[place];
        Bot { bot, conditions, seed: *seed, games: Games(self, place), summary }
    }
}

struct Games<'a>(&'a Findings, usize);

impl Serialize for Games<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut sequence, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        let read = self.0.games(self.1, |game| {
            written = sequence.serialize_element(&game);
            if written.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        });
        written.and(read.map_err(S::Error::custom))?;
        sequence.end()
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a, B> {
            bots: Vec<B>,
            pairs: &'a [Pair],
            #[serde(skip_serializing_if = "Option::is_none")]
            decision: &'a Option<Decision>,
        }
        let Report { bots, pairs, decision } = &self.report;
        let bots = (0..bots.len()).map(|place| self.bot(place)).collect();
        Whole { bots, pairs, decision }.serialize(serializer)
    }
}
