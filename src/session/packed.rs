//! A session as one string of bytes, for a front end that has no files.
//!
//! It is a save file, then a line of JSON that says who has moved, and then the save of the game as it was handed
//! over, if it was. A save alone reads too.

use std::io::{self, BufRead};
use std::path::Path;

use super::Session;
use crate::formats::replay::{SaveFile, Saved};
use crate::formats::store::StoreError;

impl Session {
    /// The whole game, however long.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        let mut bytes = SaveFile::to_bytes(self.history(), self.marks())?;
        serde_json::to_writer(&mut bytes, &(self.movers, &self.bot))?;
        bytes.push(b'\n');
        if let Some((history, marks)) = &self.handed {
            bytes.extend(SaveFile::to_bytes(history, *marks)?);
        }
        Ok(bytes)
    }

    /// Reads what [`pack`](Self::pack) gave, as far as it goes, and says whether the game itself was cut short.
    /// Errors call it `name`.
    pub fn unpack(mut bytes: &[u8], name: &str) -> Result<(Self, bool), StoreError> {
        let Saved { history, marks, is_cut_short } = SaveFile::read(&mut bytes, Path::new(name))?;
        let (mut session, mut line) = (Self::resumed(history, marks), String::new());
        // Without the rest it counts as a person's game, which is the kind that is never dropped.
        if let Some(known) = bytes.read_line(&mut line).ok().and_then(|_| serde_json::from_str(&line).ok()) {
            (session.movers, session.bot) = known;
            let handed = SaveFile::read(bytes, Path::new(name)).ok();
            let handed = handed.filter(|saved| saved.history.start() == session.history().start());
            session.handed = handed.map(|saved| (saved.history, saved.marks));
        }
        Ok((session, is_cut_short))
    }
}
