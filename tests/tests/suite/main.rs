//! All tests that span crates, in one binary because linking is slow. Add a module per topic.

mod demos;
mod harness;
mod quadrics;
mod text;
