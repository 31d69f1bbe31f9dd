//! The theme, the animation and the keyboard, as the player last set them.

use serde::{Deserialize, Serialize};
use slide2048::formats::{Document, StoreError};

use super::keys::Keyboard;
use super::look::theme::ThemeName;

const FILE: Document = Document::new("preferences.json", "slide2048-preferences", 1);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Preferences {
    pub theme: Option<ThemeName>,
    pub animation: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<Keyboard>,
}

impl Preferences {
    pub fn load(notices: &mut Vec<String>) -> Result<Self, StoreError> {
        FILE.read(notices)
    }

    pub fn change(notices: &mut Vec<String>, change: impl FnOnce(&mut Self)) -> Result<(), StoreError> {
        let mut preferences = Self::load(notices)?;
        change(&mut preferences);
        FILE.write(&preferences)
    }
}
