//! Where the user's files live.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::StoreError;

/// The folder for what cannot be made again: saves, scores and replays. It may not exist yet.
pub fn data_folder() -> Result<PathBuf, StoreError> {
    folder(|system| system.data_dir(), "")
}

/// The folder for what can be computed again, such as tables. It may not exist yet.
pub fn cache_folder() -> Result<PathBuf, StoreError> {
    folder(|system| system.cache_dir(), "cache")
}

fn folder(of_system: fn(&dyn BaseStrategy) -> PathBuf, under_home: &str) -> Result<PathBuf, StoreError> {
    if let Some(home) = std::env::var_os("SLIDE2048_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(under_home));
    }
    let system = etcetera::base_strategy::choose_native_strategy().map_err(|_| StoreError::NoHome)?;
    Ok(of_system(&system).join("slide2048"))
}
