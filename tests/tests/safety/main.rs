//! The safe functions must stay within their memory, whatever the arguments and on both paths.
//!
//! A fault ends the process, so all calls are made in children: see `child`.

#![cfg(target_os = "linux")]

mod cases;
mod child;
mod fuzz;
mod guard_pages;
mod mesa_faults;

#[global_allocator]
static ALLOCATOR: guard_pages::Allocator = guard_pages::Allocator;
