//! What the program's own binary, its Python package and its web page need besides the library. None of it is part of the
//! library's interface, and any release may change it.
//!
//! Each item is listed by name, so that the compiler still finds what nothing uses.

pub mod arena {
    pub use crate::arena::bench::Bench;
    pub use crate::arena::file::merge;
    pub use crate::arena::findings::Findings;
    pub use crate::arena::lineup::lineup;
    pub use crate::arena::play::{StopRule, play_on, start_bot, take_turn};
    pub use crate::arena::run::Run;
    pub use crate::arena::schedule::{Shard, moves_to_make};
    pub use crate::arena::starts::Goal;
    pub use crate::arena::table::figure;
}

pub mod board {
    pub use crate::board::MAX_POSITION_BYTES;
}

pub mod bot {
    pub use crate::bot::{KINDS, Listing, News, judge, plays_as, renamed, with_listener};
}

pub mod fork {
    pub use crate::fork::fill_statics;
}

#[cfg(feature = "cli")]
pub mod home {
    pub use crate::home::{Document, Scores, Slot};
}

pub mod job {
    #[cfg(feature = "cli")]
    pub use crate::job::TrainJob;
    pub use crate::job::{
        BookJob, Games, JobError, PhasesJob, PositionJob, TuneJob, list_tables, solve_board,
    };
}

pub mod protocol {
    pub use crate::bot::protocol::Server;
}

pub mod replay {
    pub use crate::replay::{History, Marks, Recorder, Recording, Replay, SaveFile, Saved};
}

pub mod store {
    #[cfg(target_family = "wasm")]
    pub use crate::store::built_in::{supply, take_missing};
    pub use crate::store::{FileKind, Gate, StoreError, read, shown};
}

pub mod text {
    pub use crate::text::{decode, decode_stream, excerpt, grouped, printable};
}

pub mod train {
    pub use crate::eval::neural::Hidden;
    pub use crate::eval::ntuple::Tuples;
    pub use crate::store::weights::WeightFile;
    pub use crate::train::hazard::{HazardSettings, HazardTrainer};
    pub use crate::train::neural::{NeuralSettings, Rule};
    pub use crate::train::ntuple::{TdSettings, prune};
    pub use crate::train::snake::{SnakeSettings, SnakeTrainer};
    pub use crate::train::{Learner, Settings};
}

pub mod coach {
    pub use crate::coach::adviser::has_odds;
    pub use crate::coach::calibration::Calibration;
    pub use crate::coach::paths::{Path, Place, paths};
}

pub mod narration {
    pub use crate::coach::narration::{board, turn};
}
