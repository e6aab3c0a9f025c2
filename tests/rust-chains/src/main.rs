//! Known call chains, through what Rust adds to C: closures, trait objects, generics, destructors
//! and the standard library's own frames.
//!
//! usage: rust-chains MILLISECONDS   (in each of four phases)

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, thread};

// Every function ends in `black_box`, so that none is a tail call, and passes it a number of its
// own, so that no two are merged.

#[inline(never)]
fn spin() {
    (0..20_000).for_each(|step| _ = black_box(step));
}

trait Shape {
    fn area(&self);
}

struct Square;

impl Shape for Square {
    #[inline(never)]
    fn area(&self) {
        spin();
        black_box(1);
    }
}

#[inline(never)]
fn dynamic() {
    black_box::<&dyn Shape>(&Square).area();
    black_box(2);
}

#[inline(never)]
fn compare(a: &u32, b: &u32) -> std::cmp::Ordering {
    (0..200).for_each(|step| _ = black_box(step));
    a.cmp(b)
}

#[inline(never)]
fn library() {
    let mut numbers: Vec<u32> = (0..64).map(|index| index * 37 % 64).collect();
    numbers.sort_by(compare);
    black_box(numbers);
}

struct Guard;

impl Drop for Guard {
    #[inline(never)]
    fn drop(&mut self) {
        spin();
        black_box(3);
    }
}

#[inline(never)]
fn guarded() {
    let guard = black_box(Guard);
    black_box(format!("{:?}", black_box([1.5, 2.5])));
    drop(guard);
    black_box(5);
}

#[inline(never)]
fn in_thread() {
    spin();
    black_box(4);
}

#[inline(never)]
fn repeat(milliseconds: u64, phase: fn()) {
    // A virtual CPU that is kept waiting sees its clock leap, and gets no samples for that time.
    for _ in 0..milliseconds {
        let start = Instant::now();
        while start.elapsed() < Duration::from_millis(1) {
            (0..2).for_each(|_| phase());
        }
    }
}

fn main() {
    let milliseconds = env::args().nth(1).and_then(|it| it.parse().ok()).unwrap_or(100);
    for phase in [dynamic, library, guarded] {
        repeat(milliseconds, phase);
    }
    thread::spawn(move || repeat(milliseconds, in_thread)).join().expect("it does not panic");
}
