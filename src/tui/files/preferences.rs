//! The theme, the animation and the keyboard, as the player last set them.

use serde::{Deserialize, Serialize};
use slide2048::internal::store::{self, Format, StoreError};

use super::{document, folder};
use crate::tui::keys::Keyboard;
use crate::tui::look::theme::ThemeName;

const FORMAT: Format = Format { name: "slide2048-preferences", version: 1 };
const FILE: &str = "preferences.json";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Preferences {
    pub theme: Option<ThemeName>,
    pub animation: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<Keyboard>,
}

impl Preferences {
    pub fn load(notices: &mut Vec<String>) -> Result<Self, StoreError> {
        document::read(&store::data_folder()?.join(FILE), FORMAT, notices)
    }

    pub fn change(notices: &mut Vec<String>, change: impl FnOnce(&mut Self)) -> Result<(), StoreError> {
        let mut preferences = Self::load(notices)?;
        change(&mut preferences);
        document::write(&folder::named("")?.join(FILE), FORMAT, &preferences)
    }
}
