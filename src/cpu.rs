//! Choosing the instruction set at run time.
//!
//! A program is built for the oldest CPU of its kind. So on x86-64 the hot code is compiled a second time for AVX2, and
//! the networks' kernels for each width of [vector](crate::simd). All copies give the same results to the bit.

use std::sync::LazyLock;

/// The instructions that this run uses. There is a value only for a level that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Level);

/// Each has all that those before it have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// The oldest x86-64, which cannot shuffle bytes.
    #[cfg(target_arch = "x86_64")]
    Sse2,
    /// 128-bit vectors: SSSE3, NEON or WebAssembly's.
    Baseline,
    /// With BMI and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// With VNNI.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    /// The best that this CPU has, or the lower level that `SLIDE2048_CPU` names.
    #[inline]
    pub fn detect() -> Self {
        static DETECTED: LazyLock<Cpu> = LazyLock::new(|| {
            let wanted = std::env::var_os("SLIDE2048_CPU").unwrap_or_default();
            let levels = Cpu::levels();
            *levels.iter().find(|cpu| wanted == cpu.name()).unwrap_or(&levels[levels.len() - 1])
        });
        *DETECTED
    }

    /// Every level that this CPU has, from the lowest.
    pub fn levels() -> Vec<Self> {
        cfg_select! {
            target_arch = "x86_64" => {
                use std::arch::is_x86_feature_detected as has;
                let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") && has!("lzcnt");
                let avx512 = has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512vnni");
                [(Level::Sse2, true), (Level::Baseline, has!("ssse3")), (Level::Avx2, avx2), (Level::Avx512, avx512)]
                    .into_iter()
                    .map_while(|(level, is_there)| is_there.then_some(Self(level)))
                    .collect()
            }
            _ => { vec![Self(Level::Baseline)] }
        }
    }

    #[inline(always)]
    pub fn level(self) -> Level {
        self.0
    }

    /// Whether AVX2 may be used.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.0 >= Level::Avx2
    }

    /// The level's name, for reports.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Sse2 => "sse2",
            Level::Baseline => "baseline",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }
}

/// `compiled_for!(cpu, work)` calls the closure as a function of its own, compiled for AVX2 if the CPU has it. Only what
/// is inlined into that function gains, so `work` and its callees are `#[inline(always)]`, and a recursion passes through
/// here at each step. It is a macro so that a profile names the function after its caller, as in `max_nodes::avx2`.
macro_rules! compiled_for {
    ($cpu:expr, $work:expr $(,)?) => {{
        #[inline(never)]
        fn baseline<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        #[inline(never)]
        fn avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[inline(always)]
        #[allow(unsafe_code, reason = "code built for AVX2 may be called only after a check")]
        fn choose<T>(_cpu: $crate::cpu::Cpu, work: impl FnOnce() -> T) -> T {
            #[cfg(target_arch = "x86_64")]
            if _cpu.has_avx2() {
                // SAFETY: that level exists only where all of the features above were found.
                return unsafe { avx2(work) };
            }
            baseline(work)
        }
        choose($cpu, $work)
    }};
}
pub(crate) use compiled_for;
