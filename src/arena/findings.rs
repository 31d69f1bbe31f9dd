//! A report together with its games, however many they are.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use tempfile::SpooledTempFile;

use super::sequential::Decision;
use super::{BotReport, Conditions, GameResult, Pair, Report, Results, Summary, Tally};

/// A longer list of games moves from memory to a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 16 << 20;

/// Games in the order in which they were counted, one a line, each after its bot's number.
#[derive(Debug)]
pub(super) struct GameList(io::Result<BufWriter<SpooledTempFile>>);

impl GameList {
    pub fn new() -> Self {
        Self(Ok(BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY))))
    }

    /// A failure is kept for when the list is read, since the statistics are still good.
    pub fn add(&mut self, bot: usize, game: &GameResult) {
        let write = |out: &mut BufWriter<_>| {
            write!(out, "{bot} ")?;
            serde_json::to_writer(&mut *out, game)?;
            writeln!(out)
        };
        if let Ok(Err(error)) = self.0.as_mut().map(write) {
            self.0 = Err(error);
        }
    }

    fn read(&mut self, bot: usize, mut visit: impl FnMut(GameResult) -> io::Result<()>) -> io::Result<()> {
        let lost = |error: &mut io::Error| {
            io::Error::other(format!("cannot keep the games in the temporary folder: {error}"))
        };
        let out = self.0.as_mut().map_err(lost)?;
        out.rewind()?;
        let label = format!("{bot} ");
        for line in BufReader::new(out.get_mut()).lines() {
            if let Some(game) = line?.strip_prefix(&label) {
                visit(serde_json::from_str(game)?)?;
            }
        }
        Ok(())
    }
}

/// What a run found. It serializes as a [`Report`] with all of its games would.
#[derive(Debug)]
pub struct Findings {
    /// The statistics. Its bots' `games` are empty.
    pub report: Report,
    numbers: Vec<usize>,
    games: Option<RefCell<GameList>>,
}

impl Findings {
    pub(super) fn new(tally: &Tally, games: Option<GameList>) -> Self {
        let (report, numbers) = tally.report();
        Self { report, numbers, games: games.map(RefCell::new) }
    }

    pub(super) fn of_stored(results: Results, lists_games: bool) -> Self {
        let mut tally = Tally::new(results.conditions, &results.bots);
        let mut list = lists_games.then(GameList::new);
        for ((.., bot), game) in results.games {
            tally.add(bot, &game);
            list.iter_mut().for_each(|list| list.add(bot, &game));
        }
        Self::new(&tally, list)
    }

    /// Visits the games of the bot at this place in the report, if they were listed.
    pub fn games(&self, place: usize, visit: impl FnMut(GameResult) -> io::Result<()>) -> io::Result<()> {
        self.games.as_ref().map_or(Ok(()), |list| list.borrow_mut().read(self.numbers[place], visit))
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
