//! How a stored file says what it is.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::excerpt;

/// The name and version that every stored file carries.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Such as `slide2048-replay`.
    pub name: &'static str,
    /// The version that this release writes, and the latest that it reads.
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Named<T> {
    format: String,
    version: u64,
    #[serde(flatten)]
    content: T,
}

impl Format {
    /// The content's JSON object, with the format's name and version in front.
    pub fn around(self, content: impl Serialize) -> impl Serialize {
        Named { format: self.name.to_owned(), version: self.version.into(), content }
    }

    /// Reads what [`around`](Self::around) gave. The outer error is for another format or a later version,
    /// and the inner one for damage.
    pub fn parse_json<T: DeserializeOwned>(self, text: &str) -> Result<serde_json::Result<T>, String> {
        #[derive(Deserialize)]
        struct Anything {}

        // The name comes first, since a later version may have other fields.
        if let Ok(named) = serde_json::from_str::<Named<Anything>>(text) {
            self.check(&named.format, named.version)?;
        }
        Ok(serde_json::from_str::<Named<T>>(text).map(|named| named.content))
    }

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
