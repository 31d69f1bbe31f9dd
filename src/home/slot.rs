//! The saved game of a board size, and the replays that earlier games become.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use super::folder;
use crate::Size;
use crate::replay::{History, Marks, SaveFile};
use crate::store::{Lock, StoreError};

/// The right to one save file. A second game of the same size, running at once, gets a second file.
#[derive(Debug)]
pub struct Slot {
    size: Size,
    number: u32,
    path: PathBuf,
    file: Option<SaveFile>,
    _lock: Lock,
}

impl Slot {
    /// Takes the first save file of this size that no running game has.
    pub fn claim(size: Size) -> Result<Self, StoreError> {
        let folder = folder::named("saves")?;
        let mut number = 1;
        loop {
            let path = folder.join(format!("{size}{}.save", folder::suffix(number)));
            match Lock::on_path(&path.with_extension("lock"))? {
                Some(lock) => return Ok(Self { size, number, path, file: None, _lock: lock }),
                None => number += 1,
            }
        }
    }

    /// False when another game of this size was running.
    pub fn is_first(&self) -> bool {
        self.number == 1
    }

    /// The game that the slot holds. A file that cannot be used is set aside, with a notice.
    pub fn load(&self, notices: &mut Vec<String>) -> Result<Option<(History, Marks)>, StoreError> {
        let cause = match SaveFile::load(&self.path) {
            Ok(saved) if saved.0.game().grid().size() == self.size => return Ok(Some(saved)),
            Ok(_) => format!("the save is not of a {} game", self.size),
            Err(StoreError::Content { cause, .. }) => cause,
            Err(error) if folder::is_missing(&error) => return Ok(None),
            Err(error) => return Err(error),
        };
        notices.push(folder::set_aside(&self.path, &cause)?);
        Ok(None)
    }

    /// Saves a game whose first `unchanged` turns are as last saved. `None` is for another game.
    pub fn save(
        &mut self,
        history: &History,
        unchanged: Option<usize>,
        marks: Marks,
    ) -> Result<(), StoreError> {
        // A failure leaves no open file, so the next save writes the whole game.
        let open = self.file.take().zip(unchanged);
        self.file = Some(match open {
            Some((mut file, unchanged)) => file.update(history, unchanged, marks).map(|()| file)?,
            None => SaveFile::create(&self.path, history, marks)?,
        });
        Ok(())
    }
}

impl History {
    /// Writes the game under a new name in the folder of replays.
    pub fn keep_replay(&self, marks: Marks) -> Result<PathBuf, StoreError> {
        let (folder, size) = (folder::named("replays")?, self.game().grid().size());
        let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        let time = now.to_string().replace(['-', ':', 'Z'], "").replace('T', "-");
        let path = folder::reserve(|suffix| folder.join(format!("{size}-{time}{suffix}.replay")))?;
        self.write(&path, None, !marks.aided).inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(path)
    }

    /// Writes a bot's game in the place of the last one of its size, so that they do not pile up.
    pub fn keep_watched(&self, bot: &str) -> Result<PathBuf, StoreError> {
        let path = folder::named("replays")?.join(format!("{}-watched.replay", self.game().grid().size()));
        self.write(&path, Some(bot), false).map(|()| path)
    }
}
