//! Choosing the instruction set at run time.
//!
//! `cargo install` builds for the oldest CPU of its kind, so the hot code is compiled twice. Both
//! copies do the same arithmetic in the same order, and give the same results to the bit.
#![allow(unsafe_code, reason = "calling code built for AVX2 is sound only after the check made here")]

use std::sync::LazyLock;

/// The instructions that this run uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    has_avx2: bool,
}

impl Cpu {
    /// What every CPU of this kind has.
    pub const BASELINE: Self = Self { has_avx2: false };

    /// The best that this CPU has, or the baseline when `SLIDE2048_CPU` is `baseline`.
    #[inline]
    pub fn detect() -> Self {
        static DETECTED: LazyLock<bool> = LazyLock::new(|| {
            std::env::var_os("SLIDE2048_CPU").is_none_or(|level| level != "baseline") && has_avx2_and_bmi()
        });
        Self { has_avx2: *DETECTED }
    }

    /// Whether AVX2 may be used.
    pub fn has_avx2(self) -> bool {
        self.has_avx2
    }

    /// The level's name, for reports.
    pub fn name(self) -> &'static str {
        if self.has_avx2 { "avx2" } else { "baseline" }
    }

    /// Calls `work` as a function of its own, compiled for this level. Only what is inlined into
    /// that function gains, so `work` and its callees are `#[inline(always)]`, and a recursion passes
    /// through here at each step.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: only `detect` sets the flag, after finding every feature named below.
            return unsafe { with_avx2(work) };
        }
        with_baseline(work)
    }
}

#[inline(never)]
fn with_baseline<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
#[inline(never)]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
fn has_avx2_and_bmi() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") && has!("lzcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2_and_bmi() -> bool {
    false
}
