//! Weights and tablebases take up to hundreds of megabytes, so all the bots in use share one copy of each.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

use crate::fork::SkippableLock;
use crate::formats::store::weights::WeightFile;
use crate::formats::store::{StoreError, built_in};
use crate::{Fours, Size};

/// Where something was loaded from.
#[derive(PartialEq, Eq)]
pub enum Source {
    BuiltIn(String),
    /// Tables worked out from the numbers that this text spells out.
    Weights(String, Size),
    /// The exact values of a board, either way round.
    Solved(Size, Fours),
    /// Its length and its time tell a file from one that has replaced it. It was checked for this board.
    File(PathBuf, Option<(u64, SystemTime)>, Size),
}

impl Source {
    pub fn file(path: &str, size: Size) -> Self {
        let stamp =
            Path::new(path).metadata().ok().and_then(|facts| Some((facts.len(), facts.modified().ok()?)));
        Self::File(path.into(), stamp, size)
    }
}

/// The copy that is in use, or else the one that `load` gives.
pub fn shared<T: Any + Send + Sync, E>(
    source: Source,
    load: impl FnOnce() -> Result<T, E>,
) -> Result<Arc<T>, E> {
    type Loaded = ((TypeId, Source), Weak<dyn Any + Send + Sync>);
    static IN_USE: SkippableLock<Vec<Loaded>> = SkippableLock::new(Vec::new());
    // Held while loading, so that threads that want the same thing wait for one copy.
    let Some(mut in_use) = IN_USE.lock() else { return load().map(Arc::new) };
    in_use.retain(|(_, copy)| copy.strong_count() > 0);
    let key = (TypeId::of::<T>(), source);
    let mut copies = in_use.iter().filter(|(known, _)| *known == key);
    if let Some(copy) = copies.find_map(|(_, copy)| copy.upgrade()?.downcast().ok()) {
        return Ok(copy);
    }
    let copy = Arc::new(load()?);
    in_use.push((key, Arc::<T>::downgrade(&copy)));
    Ok(copy)
}

/// The copy of a learner's built-in file that is in use, or else what `read` makes of that file.
pub fn shared_built_in<T: Any + Send + Sync>(
    name: &str,
    learner: &str,
    read: impl FnOnce(&mut WeightFile) -> Result<T, StoreError>,
) -> Result<Arc<T>, StoreError> {
    shared(Source::BuiltIn(name.to_owned()), || {
        read(&mut WeightFile::built_in(built_in::bytes(name)?, learner)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_loaded_once_while_it_is_in_use_and_unchanged() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let path = file.path().to_str().unwrap();
        let load = |mark: u8| shared(Source::file(path, Size::CLASSIC), || Ok::<_, ()>(mark)).unwrap();
        let first = load(1);
        assert_eq!(*load(2), 1);
        std::fs::write(path, "longer").unwrap();
        assert_eq!(*load(3), 3);
        assert_eq!((*load(4), *first), (4, 1));
    }
}
