//! The theme and the animation, as the player last set them with their keys.

use serde::{Deserialize, Serialize};
use slide2048::internal::store::{self, Format, StoreError};

use super::document;
use crate::tui::ThemeName;

const FORMAT: Format = Format { name: "slide2048-preferences", version: 1 };
const FILE: &str = "preferences.json";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Preferences {
    pub theme: Option<ThemeName>,
    pub animation: Option<bool>,
}

impl Preferences {
    pub fn load(notices: &mut Vec<String>) -> Result<Self, StoreError> {
        document::read(&store::data_folder()?.join(FILE), FORMAT, notices)
    }

    pub fn change(notices: &mut Vec<String>, change: impl FnOnce(&mut Self)) -> Result<(), StoreError> {
        let mut preferences = Self::load(notices)?;
        change(&mut preferences);
        document::write(&super::folder("")?.join(FILE), FORMAT, &preferences)
    }
}
