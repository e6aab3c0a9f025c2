//! The ring through which the kernel hands over an event's records.
//!
//! ```text
//! | control page | data, a power of two in size                  |
//!   head, tail     ...free...[tail  whole records  head]...free...
//! ```
//! The mapping is writable, so the kernel never overwrites what lies between tail and head.

use std::arch::asm;
use std::io;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use rustix::param::page_size;

use super::Event;

const HEAD_OFFSET: usize = 1024;
const TAIL_OFFSET: usize = 1032;
const HEADER_BYTES: usize = 8;
const CACHE_LINE: usize = 64;
const PREFETCH_BYTES: usize = 2048;

pub struct Ring {
    owner: Event,
    mapping: NonNull<u8>,
    size: usize,
    head: u64,
    tail: u64,
    /// The most that has waited since the last refresh.
    most_bytes: u64,
    /// Holds a record that wraps round the end.
    joined: Vec<u8>,
    joined_at: Option<u64>,
}

// SAFETY: the ring owns its mapping, and only the kernel shares it.
unsafe impl Send for Ring {}

impl Ring {
    /// `size` is a power of two and at least a page, or the kernel refuses it.
    pub fn map(owner: Event, size: usize) -> io::Result<Self> {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the kernel picks the address, so no existing memory is affected.
        let mapping = unsafe {
            mmap(ptr::null_mut(), page_size() + size, access, MapFlags::SHARED, &owner, 0)
        }?;
        let mapping = NonNull::new(mapping.cast()).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self {
            owner,
            mapping,
            size,
            head: 0,
            tail: 0,
            most_bytes: 0,
            joined: Vec::new(),
            joined_at: None,
        })
    }

    pub fn owner(&self) -> &Event {
        &self.owner
    }

    /// Of the whole mapping.
    pub fn mapped_bytes(&self) -> usize {
        page_size() + self.size
    }

    /// Makes visible the records written by now, and gives the least room that there has been
    /// since the last call.
    pub fn refresh(&mut self) -> usize {
        let waiting = distance(self.tail, self.control(HEAD_OFFSET).load(Ordering::Acquire));
        self.head = self.tail + waiting;
        self.size.saturating_sub(std::mem::take(&mut self.most_bytes).max(waiting) as usize)
    }

    /// The oldest record, with its header. It is read in place unless it wraps.
    pub fn front(&mut self) -> Option<&[u8]> {
        let length = self.front_length()?;
        let before_end = self.size - self.position();
        if length <= before_end {
            return Some(self.data(self.position(), length));
        }
        if self.joined_at != Some(self.tail) {
            let mut joined = std::mem::take(&mut self.joined);
            joined.clear();
            joined.extend_from_slice(self.data(self.position(), before_end));
            joined.extend_from_slice(self.data(0, length - before_end));
            (self.joined, self.joined_at) = (joined, Some(self.tail));
        }
        Some(&self.joined)
    }

    /// Gives the oldest record's room back to the kernel.
    pub fn pop(&mut self) {
        let waiting = distance(self.tail, self.control(HEAD_OFFSET).load(Ordering::Relaxed));
        self.most_bytes = self.most_bytes.max(waiting);
        self.tail = self.front_length().map_or(self.head, |length| self.tail + length as u64);
        self.control(TAIL_OFFSET).store(self.tail, Ordering::Release);
        self.prefetch_second();
    }

    /// Records have long left the cache, and each field and frame is found through the one before.
    /// So the parts of a sample that get read are asked for together, one record ahead.
    fn prefetch_second(&self) {
        let Some(length) = self.front_length() else { return };
        if self.head.wrapping_sub(self.tail) <= length as u64 {
            return;
        }
        let second = self.position() + length;
        // A sample ends with the size of its stack, and is about as long as the one before.
        let end = [length.saturating_sub(CACHE_LINE), length];
        for offset in (0..length.min(PREFETCH_BYTES)).step_by(CACHE_LINE).chain(end) {
            let position = (second + offset) & (self.size - 1);
            prefetch(self.mapping.as_ptr().wrapping_add(page_size() + position));
        }
    }

    fn front_length(&self) -> Option<usize> {
        let waiting = self.head.wrapping_sub(self.tail).min(self.size as u64) as usize;
        if waiting < HEADER_BYTES {
            return None;
        }
        // Even a header may wrap. The kernel ends a stack copy at the top of the address space, so
        // a 32-bit task's sample need not be a multiple of 8 bytes.
        let byte = |offset| self.data((self.position() + offset) & (self.size - 1), 1)[0];
        let length = usize::from(u16::from_ne_bytes([byte(6), byte(7)]));
        (HEADER_BYTES..=waiting).contains(&length).then_some(length)
    }

    fn position(&self) -> usize {
        self.tail as usize & (self.size - 1)
    }

    fn data(&self, position: usize, length: usize) -> &[u8] {
        let length = length.min(self.size - position);
        // SAFETY: the range lies inside the data pages, and callers keep it between tail and head,
        // where the kernel does not write until `pop`, which the borrow rules out.
        unsafe {
            std::slice::from_raw_parts(self.mapping.as_ptr().add(page_size() + position), length)
        }
    }

    fn control(&self, offset: usize) -> &AtomicU64 {
        // SAFETY: head and tail are aligned words of the control page, which lives as long as self.
        unsafe { AtomicU64::from_ptr(self.mapping.as_ptr().add(offset).cast()) }
    }
}

/// The bytes from `tail` to the kernel's `head`. A 32-bit kernel counts in 32 bits, and starts
/// again at 0 after 4 GiB. No ring is that large.
fn distance(tail: u64, head: u64) -> u64 {
    head.wrapping_sub(tail) & u64::from(u32::MAX)
}

fn prefetch(address: *const u8) {
    // SAFETY: a hint, which changes nothing and cannot fault, whatever the address.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("prefetcht0 [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        #[cfg(target_arch = "arm")]
        asm!("pld [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}

impl Drop for Ring {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `map` made, and no borrow of it is left.
        let _ = unsafe { munmap(self.mapping.as_ptr().cast(), self.mapped_bytes()) };
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use std::mem::offset_of;

    use perf_event_open_sys::bindings::perf_event_mmap_page;
    use rustix::mm::mmap_anonymous;

    use super::*;

    /// A ring of one page in plain memory, for a test to fill as the kernel would.
    fn without_kernel(tail: u64) -> Ring {
        let (size, access) = (page_size(), ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the kernel picks the address, so no existing memory is affected.
        let mapping =
            unsafe { mmap_anonymous(ptr::null_mut(), 2 * size, access, MapFlags::PRIVATE) };
        let mapping = NonNull::new(mapping.unwrap().cast()).unwrap();
        let owner = Event(std::fs::File::open("/dev/null").unwrap());
        Ring {
            owner,
            mapping,
            size,
            head: tail,
            tail,
            most_bytes: 0,
            joined: Vec::new(),
            joined_at: None,
        }
    }

    #[test]
    fn records_of_odd_sizes_are_read_once_each_while_a_32_bit_head_starts_again() {
        let mut head = (1 << 32) - 12 * 1000;
        let mut ring = without_kernel(head);
        for number in 0..3000_u32 {
            let record = [9, 12 << 16, number].map(u32::to_ne_bytes).concat();
            for &byte in &record {
                // SAFETY: the position lies inside the data page, of which no borrow is left.
                unsafe { ring.mapping.add(page_size() + head as usize % ring.size).write(byte) };
                head += 1;
            }
            ring.control(HEAD_OFFSET).store(head % (1 << 32), Ordering::Release);
            assert_eq!(ring.refresh(), ring.size - 12);
            assert_eq!(ring.front(), Some(&record[..]));
            ring.pop();
            assert_eq!(ring.front(), None);
        }
    }

    #[test]
    fn head_and_tail_lie_where_the_kernel_has_them() {
        assert_eq!(HEAD_OFFSET, offset_of!(perf_event_mmap_page, data_head));
        assert_eq!(TAIL_OFFSET, offset_of!(perf_event_mmap_page, data_tail));
    }
}
