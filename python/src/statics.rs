//! Whatever is made at its first use is made at import instead.
//!
//! The thread that makes such a static holds a lock meanwhile, and PyO3 even gives up the GIL while it does. A
//! process that was forked just then would wait for that thread for ever.

use pyo3::prelude::*;

pub fn fill(module: &Bound<PyModule>) -> PyResult<()> {
    slide2048::fill_statics();
    // Rayon's queues share one garbage collector.
    drop(crossbeam_epoch::pin());
    // The statics of PyO3 and rust-numpy are private, so these calls reach them: an object, arrays in and out,
    // and the two ways in which an argument is refused.
    let board = module.call_method1("Game", (2,))?.getattr("board")?;
    module.call_method1("afterstates", (&board,))?;
    module.call_method1("one_hot", (&board, 3))?;
    _ = module.call_method1("Game", (0.5,));
    _ = module.call_method1("Bot", (0.5,));
    Ok(())
}
