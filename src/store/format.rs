//! How a stored file says what it is.

use crate::text::excerpt;

/// The name and version that every stored file carries.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Such as `slide2048-replay`.
    pub name: &'static str,
    /// The version that this release writes, and the latest that it reads.
    pub version: u32,
}

impl Format {
    /// Accepts a file's own name and version, or says why not.
    pub fn check(self, name: &str, version: u64) -> Result<(), String> {
        let Self { name: wanted, version: latest } = self;
        if name != wanted {
            Err(format!("this is not a {wanted} file: its format is {}", excerpt(name)))
        } else if version == 0 || version > latest.into() {
            Err(format!("this is {wanted} version {version}, and this program reads up to version {latest}"))
        } else {
            Ok(())
        }
    }
}
