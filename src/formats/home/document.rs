//! A small JSON file in the data folder.

use std::fs::File;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::folder;
use crate::formats::store::{self, Format, Lock, StoreError, Survives};
use crate::text;

const MAX_BYTES: u64 = 1 << 20;

/// A small JSON file in the data folder, which names its format and version.
#[derive(Clone, Copy, Debug)]
pub struct Document {
    file: &'static str,
    format: Format,
}

impl Document {
    /// The file of this name. `version` is the one to write, and the latest to read.
    pub const fn new(file: &'static str, format: &'static str, version: u32) -> Self {
        Self { file, format: Format { name: format, version } }
    }

    /// Reads the file. A missing one gives the default, and so does a damaged one, which is set aside with
    /// a notice. One from a later version is an error, and stays where it is.
    pub fn read<T: DeserializeOwned + Default>(self, notices: &mut Vec<String>) -> Result<T, StoreError> {
        let path = store::data_folder()?.join(self.file);
        let bytes = match store::read(&path, MAX_BYTES) {
            Err(error) if folder::is_missing(&error) => return Ok(T::default()),
            bytes => bytes?,
        };
        let content = self.format.parse_json(&text::decode(&bytes));
        content.map_err(|cause| StoreError::content(&path, cause))?.or_else(|error| {
            notices.push(folder::set_aside(
                &path,
                &format!("the {} file is damaged ({error})", self.format.name),
            )?);
            Ok(T::default())
        })
    }

    /// Waits until no other program is changing the file.
    pub(crate) fn lock(self) -> Result<Lock, StoreError> {
        let path = folder::named("")?.join(self.file).with_extension("lock");
        Ok(Lock::wait(File::create(&path).map_err(StoreError::writing(&path))?))
    }

    /// Replaces the file.
    pub fn write(self, content: &impl Serialize) -> Result<(), StoreError> {
        store::write(&folder::named("")?.join(self.file), Survives::Kill, |output| {
            serde_json::to_writer_pretty(&mut *output, &self.format.around(content))?;
            writeln!(output)
        })
    }
}
