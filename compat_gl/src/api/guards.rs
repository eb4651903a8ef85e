//! Makes calls safe that a length check cannot. Above all, it keeps a copy of each vertex array, and
//! refuses draws that would read past one.
//!
//! The checks ask the path what it would really read, so they hold whatever it accepted or refused.

use std::ffi::c_void;
use std::rc::Rc;

use super::arguments::{Source, TOO_SHORT};
use super::front::{Front, Path};
use crate::client::{ARRAY_NAMES, Array, Arrays, Indices};
use crate::error::*;
use crate::layout::{Direction, PixelStore};
use crate::types::*;

const PAST_THE_END: Error = invalid_operation("the draw reads past the end of an enabled array");

type Kept = Rc<Vec<u8>>;

#[derive(Default)]
pub struct KeptArrays {
    copies: Vec<Kept>,
    /// The copies on the client attribute stack, each with its level there.
    pinned: Vec<(usize, Kept)>,
    /// Copies that fell out of use, so that a steady frame allocates nothing.
    spare: Vec<Kept>,
    are_in_use: bool,
    /// A driver answers no queries after `glBegin`, so `glArrayElement` uses what held before it.
    limit_at_begin: Option<usize>,
}

/// The bytes of `copy` from the array's start, if it starts there.
fn room_in(copy: &Kept, array: &Array) -> Option<usize> {
    copy.len().checked_sub(array.pointer.offset().checked_sub(copy.as_ptr().addr())?)
}

impl KeptArrays {
    fn room(&self, array: &Array) -> usize {
        let all = self.copies.iter().chain(self.pinned.iter().map(|(_, copy)| copy));
        all.filter_map(|copy| room_in(copy, array)).max().unwrap_or(0)
    }

    fn drop_unused(&mut self, arrays: &Arrays, stack_depth: usize) {
        let is_used = |copy: &Kept| arrays.slots.iter().any(|array| room_in(copy, array).is_some());
        for (_, copy) in self.pinned.extract_if(.., |(level, _)| *level >= stack_depth) {
            if !self.copies.iter().any(|known| Rc::ptr_eq(known, &copy)) {
                self.copies.push(copy);
            }
        }
        self.spare.extend(self.copies.extract_if(.., |copy| !is_used(copy)));
        self.spare.retain(|copy| Rc::strong_count(copy) == 1);
        self.spare.drain(..self.spare.len().saturating_sub(ARRAY_NAMES.len()));
    }

    fn keep(&mut self, bytes: &[u8]) -> *const c_void {
        let mut copy = self.spare.pop().unwrap_or_default();
        bytes.clone_into(Rc::make_mut(&mut copy));
        let pointer = copy.as_ptr().cast();
        self.copies.push(copy);
        pointer
    }
}

impl Front {
    fn drop_unused_arrays(&mut self) -> Outcome {
        let depth = self.path.integer(GL_CLIENT_ATTRIB_STACK_DEPTH);
        self.kept_arrays.drop_unused(&*self.path.arrays()?, depth as usize);
        Ok(())
    }

    pub fn keep_array(&mut self, source: Source) -> Outcome<*const c_void> {
        self.drop_unused_arrays()?;
        self.kept_arrays.are_in_use = true;
        match source {
            Source::Offset(offset) => Ok(std::ptr::without_provenance(offset)),
            Source::Bytes(bytes) => {
                let is_bound = self.path.integer(GL_ARRAY_BUFFER_BINDING) != 0;
                require(!is_bound, invalid_operation("a buffer object is bound: pass an Offset"))?;
                Ok(self.kept_arrays.keep(bytes))
            }
        }
    }

    pub fn pin_arrays(&mut self) -> Outcome {
        self.drop_unused_arrays()?;
        let level = self.path.integer(GL_CLIENT_ATTRIB_STACK_DEPTH) as usize;
        let KeptArrays { copies, pinned, .. } = &mut self.kept_arrays;
        pinned.extend(copies.iter().map(|copy| (level, copy.clone())));
        Ok(())
    }

    /// How many elements all enabled arrays have.
    fn array_limit(&self) -> Outcome<usize> {
        let arrays = self.path.arrays()?;
        let lengths = arrays.slots.iter().filter(|array| array.is_enabled).map(|array| {
            array.elements_in(match array.buffer {
                0 => self.kept_arrays.room(array),
                name => self.path.buffer_size(name).saturating_sub(array.pointer.offset()),
            })
        });
        Ok(lengths.min().unwrap_or(usize::MAX))
    }

    #[inline]
    pub fn remember_array_limit(&mut self) -> Outcome {
        let kept = &self.kept_arrays;
        if kept.are_in_use && kept.limit_at_begin.is_none() && matches!(self.path, Path::Native(_))
        {
            self.kept_arrays.limit_at_begin = self.array_limit().ok();
        }
        Ok(())
    }

    #[inline]
    pub fn forget_array_limit(&mut self) {
        self.kept_arrays.limit_at_begin = None;
    }

    /// Some drivers let `glEnable` switch arrays on, even from a list, where no check would see it.
    #[inline]
    pub fn refuse_client_state(&self, cap: GLenum) -> Outcome {
        let is_array = ARRAY_NAMES.iter().any(|names| names.array == cap);
        require(!is_array, invalid_enum("arrays are enabled with glEnableClientState"))
    }

    /// A driver's own storage modes could move pixels outside the slice that was checked.
    pub fn refuse_unknown_store(&self, pname: GLenum) -> Outcome {
        let has_it = |direction| {
            PixelStore::default().fields(direction).iter().any(|field| field.0 == pname)
        };
        require(has_it(Direction::Pack) || has_it(Direction::Unpack), UNKNOWN_PNAME)
    }

    pub fn check_element(&self, i: i32) -> Outcome {
        let limit = self.kept_arrays.limit_at_begin.map_or_else(|| self.array_limit(), Ok)?;
        require(non_negative(i)? < limit, PAST_THE_END)
    }

    pub fn check_ranges(&self, firsts: &[i32], counts: &[i32], draws: i32) -> Outcome {
        let limit = self.array_limit()?;
        for (&first, &count) in firsts.iter().zip(counts).take(draws.try_into().unwrap_or(0)) {
            if count > 0 {
                require(non_negative(first)? + count as usize <= limit, PAST_THE_END)?;
            }
        }
        Ok(())
    }

    /// A driver may copy the whole declared range, whichever indices follow.
    pub fn check_declared_range(&self, start: u32, end: u32) -> Outcome {
        require(end < start || (end as usize) < self.array_limit()?, PAST_THE_END)
    }

    pub fn check_indices(
        &mut self,
        source: Source,
        count: i32,
        type_: GLenum,
    ) -> Outcome<*const c_void> {
        let (Ok(count @ 1..), Ok(width)) = (usize::try_from(count), Indices::width(type_)) else {
            // Either path reports these without reading anything.
            return Ok(std::ptr::null());
        };
        let (len, limit) = (count * width, self.array_limit()?);
        let (pointer, greatest) = match (source, self.path.integer(GL_ELEMENT_ARRAY_BUFFER_BINDING))
        {
            (Source::Bytes(bytes), 0) => {
                let indices = Indices { bytes: bytes.get(..len).ok_or(TOO_SHORT)?, type_ };
                (bytes.as_ptr().cast(), indices.bounds().map(|[_, greatest]| greatest))
            }
            (Source::Offset(offset), 1..) => {
                let size = self.path.bound_buffer_size(GL_ELEMENT_ARRAY_BUFFER);
                require(offset.saturating_add(len) <= size, PAST_THE_END)?;
                let greatest = self.path.greatest_buffered_index(offset, len, type_)?;
                (std::ptr::without_provenance(offset), greatest)
            }
            _ => {
                return Err(invalid_operation(
                    "pass an Offset if an element buffer is bound, else data",
                ));
            }
        };
        require(greatest.is_none_or(|index| (index as usize) < limit), PAST_THE_END)?;
        Ok(pointer)
    }
}
