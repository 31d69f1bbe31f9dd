//! Reading a replay one turn at a time.

use std::fmt::Debug;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::format::{self, Next, REPLAY, Start, TurnCode, fill};
use super::marks::Marks;
use super::verse::{self, Verse};
use crate::formats::store::StoreError;
use crate::text::printable;
use crate::{Game, Turn};

/// A replay being read: one of this program's, in constant memory, or one of 2048verse's.
/// Every turn is checked against the rules.
#[derive(Debug)]
pub struct Replay {
    path: PathBuf,
    game: Game,
    bot: Option<String>,
    unaided: bool,
    source: Source,
}

trait Input: Read + Debug + Send + Sync {}
impl<T: Read + Debug + Send + Sync> Input for T {}

#[derive(Debug)]
enum Source {
    Own(BlockReader),
    Verse(Verse),
    Ended { whole: bool },
}

impl Replay {
    /// Opens a replay at its start. The content tells the format, whatever the file is called.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::begin(Box::new(File::open(path).map_err(StoreError::reading(path))?), path)
    }

    /// The same for a file's content. Errors give it this name.
    pub fn from_bytes(bytes: Vec<u8>, name: &Path) -> Result<Self, StoreError> {
        Self::begin(Box::new(Cursor::new(bytes)), name)
    }

    fn begin(input: Box<dyn Input>, path: &Path) -> Result<Self, StoreError> {
        const OWN: &[u8] = b"slide2048-";
        let mut input = BufReader::new(input);
        let first = input.fill_buf().map_err(StoreError::reading(path))?;
        if verse::begins(first) {
            let (game, verse) = Verse::read(input, path)?;
            let source = Source::Verse(verse);
            return Ok(Self { path: path.to_owned(), game, bot: None, unaided: false, source });
        }
        if !first.starts_with(OWN) && !OWN.starts_with(first) {
            return Err(StoreError::content(path, "this is not a slide2048 replay or a 2048verse replay"));
        }
        let name = format::read_name_line(&mut input, REPLAY, path)?;
        let line = format::read_start_line(&mut input).map_err(StoreError::reading(path))?;
        let checksum = format::checksum(format::checksum(0, &name), &line);
        let mut stored = [0; 4];
        let whole = fill(&mut input, &mut stored).map_err(StoreError::reading(path))?;
        if !whole || stored != checksum.to_le_bytes() {
            return Err(StoreError::content(path, "the replay is damaged before move 1"));
        }
        let start = Start::parse(&line, path)?;
        let game = start.game();
        let code = TurnCode::of(game.grid().size());
        Ok(Self {
            path: path.to_owned(),
            game,
            bot: start.bot.as_deref().map(printable),
            unaided: start.unaided,
            source: Source::Own(BlockReader { input, code, checksum, block: Vec::new(), taken: 0 }),
        })
    }

    /// The game after the turns read so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The bot that played, safe to print, when the replay names one.
    pub fn bot(&self) -> Option<&str> {
        self.bot.as_deref()
    }

    /// Whether the replay says that a person played it from the start with no undo, hint or bot.
    pub fn is_unaided(&self) -> bool {
        self.unaided
    }

    /// What a save of the game, as far as it has been read, would remember.
    pub fn marks(&self) -> Marks {
        Marks { aided: !self.unaided, bot: self.bot.is_some(), win_shown: self.game.has_won() }
    }

    /// Whether reading has met the end of a file that stops early, as that of a killed run does.
    pub fn is_cut_short(&self) -> bool {
        matches!(self.source, Source::Ended { whole: false })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Plays the next turn; `None` at the end. An error names the move at fault, and ends the reading.
    pub fn next_turn(&mut self) -> Result<Option<Turn>, StoreError> {
        let number = self.game.moves() + 1;
        let next = match &mut self.source {
            Source::Own(blocks) => blocks.next(number),
            Source::Verse(verse) => Ok(verse.next(number)),
            Source::Ended { .. } => return Ok(None),
        };
        let error = match next {
            Ok(Next::Turn(direction, spawn)) => match self.game.apply(direction, spawn) {
                Ok(turn) => return Ok(Some(turn)),
                // A space is a letter of the older format, but one that is no move came with the paste.
                Err(_) if matches!(&self.source, Source::Verse(verse) if verse.is_in_trailing_spaces()) => {
                    self.source = Source::Ended { whole: true };
                    return Ok(None);
                }
                Err(cause) => {
                    StoreError::content(&self.path, format!("move {number} is impossible: {cause}"))
                }
            },
            Ok(Next::End { whole }) => {
                self.source = Source::Ended { whole };
                return Ok(None);
            }
            Ok(Next::Damage(cause)) => StoreError::content(&self.path, cause),
            Err(error) => StoreError::reading(&self.path)(error),
        };
        self.source = Source::Ended { whole: false };
        Err(error)
    }
}

#[derive(Debug)]
struct BlockReader {
    input: BufReader<Box<dyn Input>>,
    code: TurnCode,
    checksum: u32,
    block: Vec<u8>,
    taken: usize,
}

impl BlockReader {
    fn next(&mut self, number: u64) -> io::Result<Next> {
        if self.taken == self.block.len()
            && let Some(end) = self.read_block(number)?
        {
            return Ok(end);
        }
        let (direction, spawn) = self.code.read(&self.block[self.taken..][..self.code.width()]);
        self.taken += self.code.width();
        Ok(Next::Turn(direction, spawn))
    }

    /// Reads the block that starts with move `number`, or says why there is none.
    fn read_block(&mut self, number: u64) -> io::Result<Option<Next>> {
        let damage = |place: String| Ok(Some(Next::Damage(format!("the replay is damaged {place}"))));
        let (mut head, mut stored) = ([0; 2], [0; 4]);
        if !fill(&mut self.input, &mut head)? {
            return Ok(Some(Next::End { whole: false }));
        }
        let [count, inverted] = head;
        if count != !inverted {
            return damage(format!("at move {number}"));
        }
        self.taken = 0;
        self.block.resize(usize::from(count) * self.code.width(), 0);
        if !fill(&mut self.input, &mut self.block)? || !fill(&mut self.input, &mut stored)? {
            return Ok(Some(Next::End { whole: false }));
        }
        self.checksum = format::checksum(format::checksum(self.checksum, &head), &self.block);
        match (count, stored == self.checksum.to_le_bytes()) {
            (0, true) if self.input.fill_buf()?.is_empty() => Ok(Some(Next::End { whole: true })),
            (0, _) => damage(format!("after its last move, move {}", number - 1)),
            (_, true) => Ok(None),
            (1, false) => damage(format!("at move {number}")),
            (_, false) => damage(format!("between move {number} and move {}", number + u64::from(count) - 1)),
        }
    }
}
