//! A value that Python threads take turns with, and that is usable after a fork.

use std::mem;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;

/// The value's lock, with the process that it belongs to. The outer lock is held only under the GIL, and so never
/// during a fork.
#[derive(Default)]
pub struct Turns<T>(Mutex<(u32, Arc<Mutex<T>>)>);

impl<T: Default> Turns<T> {
    /// Waits for this thread's turn, and lends `work` the value.
    ///
    /// A forked process inherits a value that was idle. One that was in use is half changed, by a thread that the
    /// process does not have, so it starts again from the default.
    pub fn take<R>(&self, py: Python, work: impl FnOnce(&mut T) -> R) -> R {
        let process = std::process::id();
        let lock = {
            let (owner, lock) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if mem::replace(owner, process) != process {
                let idle = lock.try_lock().map(|mut value| mem::take(&mut *value)).unwrap_or_default();
                *lock = Arc::new(Mutex::new(idle));
            }
            Arc::clone(lock)
        };
        let mut value = lock.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut value);
        // If `work` itself forked, the value was in use, and must stay so in the child.
        if process != std::process::id() {
            mem::forget(value);
        }
        result
    }
}
