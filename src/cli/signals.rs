//! Ctrl-C for commands that do not take over the screen.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use slide2048::Stop;

use super::Failure;

static IS_UNGUARDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that Ctrl-C or SIGTERM raises. A second one ends the program at once.
pub fn stop_on_interrupt() -> Result<Stop, Failure> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 130, Arc::clone(&IS_UNGUARDED))?;
        // Handlers run in this order, so the first signal finds the flag still down.
        flag::register_conditional_shutdown(signal, 130, Arc::clone(&raised))?;
        flag::register(signal, Arc::clone(&raised))?;
    }
    Ok(raised.into())
}

/// Does work that has nothing to lose and may not look at the flag for long, such as loading weights or opening a
/// named pipe. Meanwhile the first signal ends the program.
pub fn unguarded<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_UNGUARDED.swap(true, SeqCst);
    let result = work();
    IS_UNGUARDED.store(before, SeqCst);
    result
}
