//! The saved game of a board size, and the replays that earlier games become.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder;
use crate::formats::replay::{History, Marks, SaveFile, Saved};
use crate::formats::store::{Lock, StoreError};
use crate::text::grouped;
use crate::{Fours, Size};

/// The right to one save file. A second game of the same size, running at once, gets a second file.
#[derive(Debug)]
pub struct Slot {
    size: Size,
    fours: Fours,
    number: u32,
    path: PathBuf,
    file: Option<SaveFile>,
    _lock: Lock,
}

impl Slot {
    /// Takes the first save file of this size and chance of a 4 that no running game has.
    pub fn claim(size: Size, fours: Fours) -> Result<Self, StoreError> {
        let folder = folder::named("saves")?;
        let mut number = 1;
        loop {
            let path = folder.join(format!("{size}{}{}.save", fours.suffix(), folder::suffix(number)));
            match Lock::on_path(&path.with_extension("lock"))? {
                Some(lock) => return Ok(Self { size, fours, number, path, file: None, _lock: lock }),
                None => number += 1,
            }
        }
    }

    /// False when another game of this size was running.
    pub fn is_first(&self) -> bool {
        self.number == 1
    }

    /// The game that the slot holds. A file that is cut short gets a notice, and so does one that cannot be
    /// used, which is set aside.
    pub fn load(&self, notices: &mut Vec<String>) -> Result<Option<(History, Marks)>, StoreError> {
        let cause = match SaveFile::load(&self.path) {
            Ok(saved) if saved.history.game().fours() != self.fours => {
                "the save has another chance of a 4".to_owned()
            }
            Ok(Saved { history, marks, is_cut_short }) if history.game().grid().size() == self.size => {
                if is_cut_short {
                    let moves = grouped(history.game().moves());
                    notices.push(format!(
                        "the save was cut short, and is read up to its last whole move: move {moves}"
                    ));
                }
                return Ok(Some((history, marks)));
            }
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
    /// Writes the game under a new name in the folder of replays. `bot` is the last one that moved, if known.
    pub fn keep_replay(&self, marks: Marks, bot: Option<&str>) -> Result<PathBuf, StoreError> {
        let path = reserve_dated(&folder::named("replays")?, &self.game().grid().size().to_string())?;
        self.write(&path, marks.bot_name(bot), !marks.aided).inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(path)
    }

    /// Writes a bot's game as the last watched one of its size. The one before gets a name with the time.
    pub fn keep_watched(&self, bot: &str) -> Result<PathBuf, StoreError> {
        let (folder, name) = (folder::named("replays")?, format!("{}-watched", self.game().grid().size()));
        let (path, lock) = (folder.join(format!("{name}.replay")), folder.with_extension("lock"));
        // Two windows that close at once must not both find the name free.
        let _lock = Lock::wait(File::create(&lock).map_err(StoreError::writing(&lock))?);
        if path.exists() {
            let dated = reserve_dated(&folder, &name)?;
            fs::rename(&path, &dated).map_err(StoreError::writing(&dated))?;
        }
        self.write(&path, Some(bot), false).map(|()| path)
    }
}

/// Makes an empty replay file whose name has the present time.
fn reserve_dated(folder: &Path, name: &str) -> Result<PathBuf, StoreError> {
    let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    let time = now.to_string().replace(['-', ':', 'Z'], "").replace('T', "-");
    folder::reserve(|suffix| folder.join(format!("{name}-{time}{suffix}.replay")))
}
