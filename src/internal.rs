//! What the program's own binary, its Python package and its web page need besides the library and its session. None of it is part of the
//! library's interface, and any release may change it.
//!
//! Each item is listed by name, so that the compiler still finds what nothing uses.

pub mod arena {
    pub use crate::bot::play::{StopRule, play_on, start_bot, take_turn};
    pub use crate::lab::arena::bench::Bench;
    pub use crate::lab::arena::file::merge;
    pub use crate::lab::arena::findings::Findings;
    pub use crate::lab::arena::lineup::lineup;
    pub use crate::lab::arena::run::Run;
    pub use crate::lab::arena::schedule::{Shard, moves_to_make};
    pub use crate::lab::arena::starts::Goal;
    pub use crate::lab::arena::table::figure;
}

pub mod board {
    pub use crate::board::MAX_POSITION_BYTES;
}

pub mod bot {
    pub use crate::bot::{KINDS, Listing, News, renamed, with_listener};
}

pub mod fork {
    pub use crate::fork::fill_statics;
}

#[cfg(feature = "cli")]
pub mod home {
    pub use crate::formats::home::Document;
}

pub mod job {
    #[cfg(feature = "cli")]
    pub use crate::lab::job::TrainJob;
    pub use crate::lab::job::{
        BookJob, Games, JobError, PhasesJob, PositionJob, Spellings, TuneJob, list_tables, solve_board,
    };
}

pub mod protocol {
    pub use crate::bot::protocol::Server;
}

pub mod replay {
    pub use crate::formats::replay::{History, Marks, Recorder, Replay, SaveFile, Saved};
}

pub mod store {
    #[cfg(target_family = "wasm")]
    pub use crate::formats::store::built_in::{supply, take_missing};
    pub use crate::formats::store::{FileKind, Gate, StoreError, read, shown};
}

pub mod text {
    pub use crate::text::{decode, decode_stream, excerpt, grouped, printable};
}

pub mod train {
    pub use crate::engine::eval::neural::Hidden;
    pub use crate::engine::eval::ntuple::Tuples;
    pub use crate::formats::store::weights::WeightFile;
    pub use crate::lab::train::hazard::{HazardSettings, HazardTrainer};
    pub use crate::lab::train::neural::{NeuralSettings, Rule};
    pub use crate::lab::train::ntuple::{TdSettings, prune};
    pub use crate::lab::train::snake::{SnakeSettings, SnakeTrainer};
    pub use crate::lab::train::{Learner, Settings};
}

pub mod coach {
    pub use crate::session::coach::adviser::has_odds;
    pub use crate::session::coach::calibration::Calibration;
}
