//! Threads for the library's work.
//!
//! Rayon's global pool would not do. Its threads are gone in a forked process, and a Python bot that asks a
//! `Bot` for advice would wait for the very threads that wait for it. So each call borrows a whole pool.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const MOST_IDLE: usize = 8;

/// Each with the process that has its threads. It is locked only under the GIL, and so never during a fork.
static IDLE: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Lends `work` a pool that nothing else is using.
pub fn with_pool<T>(_: Python, threads: usize, work: impl FnOnce(&ThreadPool) -> T) -> PyResult<T> {
    let process = std::process::id();
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    // To drop a parent's pool would signal threads that are not there.
    idle().extract_if(.., |(owner, _)| *owner != process).for_each(std::mem::forget);
    let found = idle().extract_if(.., |(_, pool)| pool.current_num_threads() == threads).next();
    let pool = found
        .map_or_else(|| ThreadPoolBuilder::new().num_threads(threads).build(), |(_, pool)| Ok(pool))
        .map_err(|error| PyRuntimeError::new_err(format!("cannot start the threads: {error}")))?;
    let result = work(&pool);
    let mut idle = idle();
    idle.insert(0, (process, pool));
    // `work` runs Python code, which may have forked.
    if process == std::process::id() {
        idle.truncate(MOST_IDLE);
    }
    Ok(result)
}
