//! The native half of the Python package. It converts values, and leaves rules and search to the library.

mod arena;
mod boards;
mod bot;
mod command;
mod convert;
mod dataset;
mod game;
mod games;
mod lessons;
mod policy;
mod pool;
mod statics;
mod supervisor;
mod turns;

/// The parts of slide2048 that are written in Rust. Import them from the package itself.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arena::{Schedule, autoplay, compare};
    #[pymodule_export]
    use crate::boards::{action_mask, afterstates, checked, largest_exponent, one_hot, spawns};
    #[pymodule_export]
    use crate::bot::Bot;
    #[pymodule_export]
    use crate::command::run_program;
    #[pymodule_export]
    use crate::dataset::dataset;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::games::Games;
    #[pymodule_export]
    use crate::lessons::{drill, drills};

    #[pymodule_export]
    const MOST_ILLEGAL: u64 = crate::games::MOST_ILLEGAL;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::statics::fill(module)
    }
}
