//! The allocator of the static agent.
//!
//! A C library's allocator either hands pages back at once, and mapping them again took a sixth of
//! the agent's time, or touches all of a zeroed block. So small blocks come from dlmalloc, and each
//! large one has pages of its own: those should go back, and cost nothing until they are used.
//! QUIC's 3 MB for receiving are such a block.

use std::alloc::{GlobalAlloc, Layout};
use std::ptr::null_mut;

use dlmalloc::GlobalDlmalloc;
use rustix::mm::{MapFlags, MremapFlags, ProtFlags, mmap_anonymous, mremap, munmap};

const LARGE_BYTES: usize = 128 << 10;
const SMALLEST_PAGE: usize = 4096;

pub struct Heap;

struct Pages;

// SAFETY: each block is a mapping of its own, which begins on a page and is zeroed.
unsafe impl GlobalAlloc for Pages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > SMALLEST_PAGE {
            return null_mut();
        }
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the kernel picks the address, so no existing memory is affected.
        unsafe { mmap_anonymous(null_mut(), layout.size(), access, MapFlags::PRIVATE) }
            .map_or(null_mut(), <*mut _>::cast)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises pass on.
        unsafe { self.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is a whole mapping of this size, and the caller is done with it.
        let _ = unsafe { munmap(block.cast(), layout.size()) };
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the block is a whole mapping of this size, and the caller lets it move.
        unsafe { mremap(block.cast(), layout.size(), size, MremapFlags::MAYMOVE) }
            .map_or(null_mut(), <*mut _>::cast)
    }
}

fn owner(bytes: usize) -> &'static dyn GlobalAlloc {
    if bytes >= LARGE_BYTES { &Pages } else { &GlobalDlmalloc }
}

// SAFETY: each block goes back to the allocator that made it, since its size picks that one.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises pass on.
        unsafe { owner(layout.size()).alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { owner(layout.size()).alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { owner(layout.size()).dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if (layout.size() >= LARGE_BYTES) == (size >= LARGE_BYTES) {
            // SAFETY: as above.
            return unsafe { owner(size).realloc(block, layout, size) };
        }
        // SAFETY: the caller vouches for the new layout, and both blocks hold what is copied.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_bytes_as_it_grows_and_shrinks_through_both_allocators() {
        let layout = |size| Layout::from_size_align(size, 8).unwrap();
        let mut size = 3 * LARGE_BYTES + 1;
        // SAFETY: each call has the block's present size, and every access lies within that.
        unsafe {
            let mut block = Heap.alloc_zeroed(layout(size));
            assert_eq!(*block.add(size - 1), 0);
            block.write_bytes(7, 100);
            for next in [40 * LARGE_BYTES, LARGE_BYTES, 100, 200, LARGE_BYTES + 5] {
                (block, size) = (Heap.realloc(block, layout(size), next), next);
                *block.add(size - 1) = 7;
                assert_eq!(std::slice::from_raw_parts(block, 100), [7; 100]);
            }
            Heap.dealloc(block, layout(size));
        }
    }
}
