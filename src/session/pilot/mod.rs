//! A bot at the keys. The [`Driver`] has the rules, for every front end. The `Pilot` gives it a thread to think on.

mod driver;
#[cfg(feature = "cli")]
mod errand;
mod pace;
#[cfg(feature = "cli")]
mod threaded;
#[cfg(feature = "cli")]
mod worker;

pub use self::driver::{Control, Driver, Outcome};
pub use self::pace::Speed;
#[cfg(feature = "cli")]
pub use self::{
    errand::Errand,
    pace::Clock,
    threaded::{Hint, Pilot, Wake},
};
