//! What the program's own binary, tests and benchmarks need besides the library. None of it is part of the
//! library's interface, and any release may change it.
//!
//! Each item is listed by name, so that the compiler still finds what nothing uses.

pub mod arena {
    pub use crate::arena::bench::Bench;
    pub use crate::arena::file::merge;
    pub use crate::arena::findings::Findings;
    pub use crate::arena::lineup::lineup;
    pub use crate::arena::origin::files_of;
    pub use crate::arena::play::{StopRule, play_on, start_bot, take_turn};
    pub use crate::arena::review::{Review, review};
    pub use crate::arena::run::Run;
    pub use crate::arena::schedule::{Schedule, Shard};
    pub use crate::arena::starts::{Goal, Starts};
    pub use crate::arena::sweep::sweep;
    pub use crate::arena::table::figure;
}

pub mod board {
    pub use crate::board::{Board, Cells, MAX_POSITION_BYTES, Packed, RankCompression, Symmetry, Words};
}

pub mod bot {
    pub use crate::bot::{KINDS, Listing, News, judge, params_in_effect, plays_as, with_listener};
    pub use crate::params::Role;
}

pub mod cpu {
    pub use crate::cpu::Cpu;
}

pub mod eval {
    pub use crate::eval::Evaluator;
    pub use crate::eval::heuristic::{Heuristic, LineEvaluator, Order, Pattern, RowTables, Weights};
    pub use crate::eval::neural::Hidden;
    pub use crate::eval::ntuple::{LEARNER, Network, Tuples};
    pub use crate::store::weights::{Contents, Packing, WeightFile};
}

pub mod home {
    pub use crate::home::{Document, Scores, Slot};
}

pub mod protocol {
    pub use crate::bot::protocol::{Answer, Server};
}

pub mod replay {
    pub use crate::replay::{History, Marks, Recorder, Recording, Replay, SaveFile};
}

pub mod solve {
    pub use crate::solve::{Solution, SolveError, ValueTable, Watch, solve, stored_tables};
}

pub mod store {
    pub use crate::store::{FileKind, Gate, StoreError, cache_folder, read, shown};
}

pub mod tablebase {
    pub use crate::tablebase::{Formation, Keep, Solver, Tablebase};
}

pub mod text {
    pub use crate::text::{decode, decode_stream, excerpt, grouped, printable};
}

pub mod train {
    pub use crate::train::hazard::{HazardSettings, HazardTrainer};
    pub use crate::train::neural::{NeuralLearner, NeuralSettings, Rule};
    pub use crate::train::ntuple::{TdSettings, Trainer, prune};
    pub use crate::train::{Diverged, History, Learner, Plan, Round, TrainError, train};
}

pub mod tune {
    pub use crate::tune::{Budget, Stage, TuneError, Tuner};
}
