//! Plays input to a program as a real keyboard and mouse would, so that any toolkit gets it.

mod hands;
mod keys;

pub use hands::Hands;
pub use keys::{Keymap, Keysym};

pub type Script = engine::script::Script<Keysym>;
pub type Action = engine::script::Action<Keysym>;
