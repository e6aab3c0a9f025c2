//! End-to-end tests: the real `boardperf`, on this machine and on the virtual board.
//! One binary with a module per area, so that they all share one boot. See `docs/testing.md`.

mod alone;
mod calls;
mod ddr;
mod faults;
mod list;
mod names;
mod prometheus;
mod reading;
mod record;
mod stat;
mod unwinding;
mod views;
mod virtual_board;
mod waiting;
