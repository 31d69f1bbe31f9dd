//! Looking ahead.

pub mod playout;
