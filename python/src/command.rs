//! The `slide2048` program, for the command that the wheel installs.

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the program with these arguments, and gives its exit status. It takes over the terminal and the signals.
#[pyfunction]
pub fn run_program(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| {
        let status = slide2048::run_program(std::iter::once("slide2048".into()).chain(arguments));
        // Python's exit knows nothing of Rust's buffer. If this fails, there is no one left to tell.
        let _ = std::io::stdout().flush();
        status
    })
}
