//! Adds to a capture what an array draw reads, one element a line, so that it can be compared.

use std::fmt::Write;

use super::{capture, library, trace};
use crate::api::front::Front;
use crate::api::memory::Address;
use crate::client::{Array, Indices};
use crate::emulator::read_number;
use crate::geometry::Class;
use crate::layout::type_size;
use crate::types::*;

pub enum Elements<'a> {
    /// The first element of each draw.
    From(&'a [i32]),
    Indexed(GLenum, &'a [Address]),
}

impl Front {
    /// After a draw that the path has carried out, and so read the same memory for.
    #[cold]
    pub fn observe_elements(&mut self, mode: GLenum, counts: &[i32], elements: Elements) {
        let is_valid = Class::of(mode).is_ok() && counts.iter().all(|count| *count >= 0);
        if !self.is_tracing || capture::folder().is_none() || library::is_inside() || !is_valid {
            return;
        }
        let Ok(arrays) = self.path.arrays() else { return };
        let enabled = || arrays.slots.iter().filter(|array| array.is_enabled);
        let show = |index| {
            let lists: Vec<_> = enabled().map(|array| numbers(array, index)).collect();
            trace::write(&format_args!("  element({})", lists.join(", ")));
        };
        for (draw, count) in counts.iter().map(|count| *count as usize).enumerate() {
            match elements {
                Elements::From(firsts) => {
                    let first = firsts.get(draw).and_then(|first| usize::try_from(*first).ok());
                    first.into_iter().flat_map(|first| first..first + count).for_each(show);
                }
                Elements::Indexed(type_, starts) => match (starts.get(draw), Indices::width(type_))
                {
                    (Some(start), _) if arrays.element_buffer != 0 => {
                        trace::write(&format_args!("  element([{}])", start.offset()));
                    }
                    (Some(start), Some(width)) => {
                        let Some(bytes) = start.read(0, count * width) else { continue };
                        (0..count).for_each(|i| show(Indices { bytes, type_ }.get(i) as usize));
                    }
                    _ => {}
                },
            }
        }
    }
}

/// A buffer's contents were compared when it was filled, so the place in it stands for them.
fn numbers(array: &Array, index: usize) -> String {
    let start = index * array.step();
    if array.buffer != 0 {
        return format!("[{}]", array.pointer.offset().wrapping_add(start));
    }
    let mut text = String::new();
    if let Some((bytes, width)) =
        array.pointer.read(start, array.element_size()).zip(type_size(array.type_))
    {
        for number in bytes.chunks_exact(width) {
            _ = write!(text, "{}, ", read_number(array.type_, number) as f32);
        }
    }
    format!("[{}]", text.trim_end_matches(", "))
}
