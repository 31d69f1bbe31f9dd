//! Ctrl-C for commands that do not take over the screen.

use std::sync::{Arc, atomic::AtomicBool};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use slide2048::Stop;

use super::Failure;

/// A flag that Ctrl-C or SIGTERM raises. A second one ends the program at once.
pub fn stop_on_interrupt() -> Result<Stop, Failure> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Handlers run in this order, so the first signal finds the flag still down.
        flag::register_conditional_shutdown(signal, 130, Arc::clone(&raised))?;
        flag::register(signal, Arc::clone(&raised))?;
    }
    Ok(raised.into())
}
