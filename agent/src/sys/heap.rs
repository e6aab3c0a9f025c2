//! The allocator of the static agent.
//!
//! musl's hands pages back at once, and mapping them again took a sixth of the agent's time. So it
//! gets only large blocks: those should go back, and it leaves zeroed ones untouched until used.
//! QUIC's 3 MB for receiving are such a block.

use std::alloc::{GlobalAlloc, Layout, System};

use dlmalloc::GlobalDlmalloc;

const LARGE_BYTES: usize = 128 << 10;

pub struct Heap;

fn owner(bytes: usize) -> &'static dyn GlobalAlloc {
    if bytes >= LARGE_BYTES { &System } else { &GlobalDlmalloc }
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
