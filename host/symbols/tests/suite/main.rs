#![cfg(target_os = "linux")]

mod agreement;
mod cache;
mod damage;
mod debuginfod;
mod kernel;
mod layouts;
mod names;
mod program;
