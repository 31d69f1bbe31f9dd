//! A bot at the keys. It thinks on a thread of its own, so that no key waits for it.

mod errand;
mod pace;
mod pilot;
mod worker;

pub use errand::Errand;
pub use pace::{Clock, Speed};
pub use pilot::{Control, Hint, Outcome, Pilot};
