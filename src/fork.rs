//! Staying usable in a forked process, as Python programs make them.
//!
//! Such a process has only the thread that forked it, so a lock that another thread held stays locked for ever.
//! A static that holds a lock must therefore be a [`SkippableLock`], or be filled by [`fill_statics`].
//! The position reader's patterns are exempt: Python reads positions under its own lock, which a fork holds too.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Makes the statics that are otherwise made at their first use, under a lock.
pub fn fill_statics() {
    crate::cpu::Cpu::detect();
    crate::engine::tablebase::Slides::get();
}

/// A lock for something that its users can do without, such as a cache.
pub struct SkippableLock<T> {
    value: Mutex<T>,
    /// The last process whose threads were free to take the lock; 0 before the first.
    process: AtomicU32,
}

impl<T> SkippableLock<T> {
    pub const fn new(value: T) -> Self {
        Self { value: Mutex::new(value), process: AtomicU32::new(0) }
    }

    /// Waits for the lock. It is `None` in a process that was forked while the lock was held.
    pub fn lock(&self) -> Option<MutexGuard<'_, T>> {
        // WebAssembly has no processes.
        self.lock_in(if cfg!(target_family = "wasm") { 1 } else { std::process::id() })
    }

    fn lock_in(&self, process: u32) -> Option<MutexGuard<'_, T>> {
        if self.process.compare_exchange(0, process, SeqCst, SeqCst).is_err_and(|last| last != process) {
            let value = self.value.try_lock().ok()?;
            self.process.store(process, SeqCst);
            return Some(value);
        }
        Some(self.value.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forked_process_gets_the_value_unless_its_parent_held_it() {
        let (lock, parent, child) = (SkippableLock::new(7), 1, 2);
        let held = lock.lock_in(parent);
        assert!(lock.lock_in(child).is_none());
        drop(held);
        assert_eq!(lock.lock_in(child).as_deref(), Some(&7));
    }
}
