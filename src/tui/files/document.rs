//! A small JSON file that names its format and version.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use slide2048::internal::store::{self, Format, StoreError, Survives};
use slide2048::internal::text;

use super::folder;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Document<T> {
    format: String,
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Anything {}

/// Reads the file. A missing one gives the default, and so does a damaged one, which is set aside with
/// a notice. One from a later version is an error, and stays where it is.
pub fn read<T: DeserializeOwned + Default>(
    path: &Path,
    format: Format,
    notices: &mut Vec<String>,
) -> Result<T, StoreError> {
    let bytes = match store::read(path, MAX_BYTES) {
        Err(error) if folder::is_missing(&error) => return Ok(T::default()),
        bytes => bytes?,
    };
    let text = text::decode(&bytes);
    if let Ok(named) = serde_json::from_str::<Document<Anything>>(&text) {
        format.check(&named.format, named.version).map_err(|cause| StoreError::content(path, cause))?;
    }
    serde_json::from_str::<Document<T>>(&text).map(|document| document.content).or_else(|error| {
        notices.push(folder::set_aside(path, &format!("the {} file is damaged ({error})", format.name))?);
        Ok(T::default())
    })
}

pub fn write(path: &Path, format: Format, content: &impl Serialize) -> Result<(), StoreError> {
    let document = Document { format: format.name.to_owned(), version: format.version.into(), content };
    store::write(path, Survives::Kill, |output| {
        serde_json::to_writer_pretty(&mut *output, &document)?;
        writeln!(output)
    })
}
