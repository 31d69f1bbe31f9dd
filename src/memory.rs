//! Large zeroed arrays on huge pages.
//!
//! Caches and weight tables are read at random, so with 4 KiB pages nearly every read also misses
//! the address-translation cache. Mapping the memory ourselves lets us ask for huge pages, and costs
//! nothing until a page is touched. WebAssembly has no memory maps, so there the arrays grow its one memory.
#![allow(unsafe_code, reason = "the standard library cannot view mapped memory as a typed slice")]

use std::io::{self, ErrorKind::OutOfMemory};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicI16, AtomicU32, AtomicU64};

use block::Block;

/// In bytes.
pub const HUGE_PAGE: usize = 2 << 20;

/// A type of which all-zero bytes are a value.
///
/// # Safety
/// Zeroed memory must be a valid `Self`, `Self` must need no drop, and it must be aligned to no more
/// than 64 bytes.
pub unsafe trait Zeroed: Send + Sync {}
// SAFETY: these are plain numbers, and arrays of them.
unsafe impl Zeroed for u8 {}
unsafe impl Zeroed for i16 {}
unsafe impl Zeroed for u16 {}
unsafe impl Zeroed for i32 {}
unsafe impl Zeroed for u32 {}
unsafe impl Zeroed for u64 {}
unsafe impl Zeroed for f32 {}
unsafe impl Zeroed for AtomicI16 {}
unsafe impl Zeroed for AtomicU32 {}
unsafe impl Zeroed for AtomicU64 {}
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

/// A fixed number of `T`, all zero at first.
#[derive(Debug)]
pub struct LargeArray<T: Zeroed> {
    block: Block,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Zeroed> LargeArray<T> {
    /// Fails when the system has no room for it.
    pub fn zeroed(length: usize) -> io::Result<Self> {
        let bytes = length.checked_mul(size_of::<T>()).filter(|&bytes| bytes < isize::MAX as usize / 2);
        Ok(Self { block: Block::zeroed(bytes.ok_or(OutOfMemory)?)?, length, items: PhantomData })
    }
}

impl<T: Zeroed> Deref for LargeArray<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the block holds `length` aligned items, valid from the start because
        // they are zeroed, and it lives as long as `self`.
        unsafe { std::slice::from_raw_parts(self.block.start().cast(), self.length) }
    }
}

impl<T: Zeroed> DerefMut for LargeArray<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` rules out any other view.
        unsafe { std::slice::from_raw_parts_mut(self.block.start().cast(), self.length) }
    }
}

#[cfg(not(target_family = "wasm"))]
mod block {
    use memmap2::{MmapMut, MmapRaw};

    use super::HUGE_PAGE;

    #[derive(Debug)]
    pub struct Block {
        map: MmapRaw,
        offset: usize,
    }

    impl Block {
        pub fn zeroed(bytes: usize) -> std::io::Result<Self> {
            // A small array would waste most of a huge page.
            if bytes < HUGE_PAGE / 8 {
                return Ok(Self { map: MmapMut::map_anon(bytes.max(1))?.into(), offset: 0 });
            }
            // A huge page starts on a multiple of its size, so there must be room to start there.
            let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
            // Only a hint: without it the array is slower, and no less right.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            Ok(Self { offset: map.as_ptr().addr().wrapping_neg() % HUGE_PAGE, map: map.into() })
        }

        #[inline(always)]
        pub fn start(&self) -> *mut u8 {
            self.map.as_mut_ptr().wrapping_add(self.offset)
        }
    }
}

/// The allocator would write every zero, and so claim hundreds of megabytes that a bot never touches. New pages
/// of the module's memory are zero already. They cannot be given back, so they are kept for the next array.
#[cfg(target_family = "wasm")]
mod block {
    use std::io::ErrorKind::OutOfMemory;
    use std::ops::Range;
    use std::sync::{Mutex, PoisonError};

    const PAGE: usize = 1 << 16;

    static SPARE: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());

    /// The numbers of its pages.
    #[derive(Debug)]
    pub struct Block(Range<usize>);

    impl Block {
        pub fn zeroed(bytes: usize) -> std::io::Result<Self> {
            let (count, mut spare) =
                (bytes.div_ceil(PAGE).max(1), SPARE.lock().unwrap_or_else(PoisonError::into_inner));
            let fitting = (0..spare.len()).filter(|&at| (count..=2 * count).contains(&spare[at].len()));
            let Some(at) = fitting.min_by_key(|&at| spare[at].len()) else {
                // It gives `usize::MAX` when there is no room.
                let first = std::arch::wasm32::memory_grow::<0>(count);
                return Ok(Self(first..first.checked_add(count).ok_or(OutOfMemory)?));
            };
            let block = Self(spare.swap_remove(at));
            // SAFETY: the pages are this block's alone, and every byte of the module's memory has a value.
            let words =
                unsafe { std::slice::from_raw_parts_mut(block.start().cast::<u64>(), count * PAGE / 8) };
            // Reading claims no memory.
            words.iter_mut().filter(|word| **word != 0).for_each(|word| *word = 0);
            Ok(block)
        }

        #[inline(always)]
        pub fn start(&self) -> *mut u8 {
            std::ptr::with_exposed_provenance_mut(self.0.start * PAGE)
        }
    }

    impl Drop for Block {
        fn drop(&mut self) {
            SPARE.lock().unwrap_or_else(PoisonError::into_inner).push(self.0.clone());
        }
    }
}

/// Starts to fetch an item that will be read soon, so that the waits for memory overlap.
#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    // SAFETY: a prefetch has no effect that the program can see, and every CPU of both kinds has it.
    cfg_select! {
        target_arch = "x86_64" => { unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
        } }
        target_arch = "aarch64" => { unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
        } }
        _ => { _ = item; }
    }
}
