//! Large zeroed arrays on huge pages.
//!
//! Caches and weight tables are read at random, so with 4 KiB pages nearly every read also misses
//! the address-translation cache. Mapping the memory ourselves lets us ask for huge pages, and costs
//! nothing until a page is touched. WebAssembly has no memory maps, so there the arrays are on the heap.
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

#[cfg(target_family = "wasm")]
mod block {
    use std::sync::atomic::AtomicU64;

    /// Atomic, so that an array of atomics may be written through a shared reference.
    #[derive(Debug, Default)]
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "it is read as other types")] [AtomicU64; 8]);

    #[derive(Debug)]
    pub struct Block(Vec<CacheLine>);

    impl Block {
        pub fn zeroed(bytes: usize) -> std::io::Result<Self> {
            let (mut lines, count) = (Vec::new(), bytes.div_ceil(size_of::<CacheLine>()));
            lines.try_reserve_exact(count)?;
            lines.resize_with(count, CacheLine::default);
            Ok(Self(lines))
        }

        #[inline(always)]
        pub fn start(&self) -> *mut u8 {
            self.0.as_ptr().cast_mut().cast()
        }
    }
}

/// Starts to fetch an item that will be read soon, so that the waits for memory overlap.
#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that the program can see, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
