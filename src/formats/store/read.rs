//! Reading a whole file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::StoreError;

/// Reads a whole file, and refuses one over `limit` bytes without reading it all.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, StoreError> {
    let file = File::open(path).map_err(StoreError::reading(path))?;
    let too_large =
        || StoreError::content(path, format!("the file is over {} MiB long", limit.div_ceil(1 << 20)));
    // A pipe or a device states no length, so the read is bounded too.
    let length = file.metadata().map_or(0, |about| about.len());
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize + 1).map_err(|error| StoreError::reading(path)(error.into()))?;
    file.take(limit + 1).read_to_end(&mut bytes).map_err(StoreError::reading(path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}
