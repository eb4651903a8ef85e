//! The safe functions whose shape differs from C's, because they return or share memory.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::rc::Rc;

use super::arguments::{Data, require_length};
use super::front::Front;
use super::{current, dispatch};
use crate::error::non_negative;
use crate::types::*;

/// Memory that OpenGL fills over many calls, for [`glSelectBuffer`] and [`glFeedbackBuffer`].
///
/// Clones share it. Read it after `glRenderMode(GL_RENDER)`.
#[derive(Clone, Debug)]
pub struct ResultBuffer<T: Copy>(Rc<[Cell<T>]>);

impl<T: Copy + Default> ResultBuffer<T> {
    /// Room for `len` values, all zero.
    pub fn new(len: usize) -> Self {
        Self(vec![Cell::default(); len].into())
    }

    /// The values as they stand.
    pub fn to_vec(&self) -> Vec<T> {
        self.0.iter().map(Cell::get).collect()
    }
}

/// The result buffers that the path may still write to, by address.
#[derive(Default)]
pub struct KeptResults(Vec<(*mut c_void, Box<dyn Any>)>);

impl Front {
    fn keep_results<T: Copy + 'static>(&mut self, buffer: &ResultBuffer<T>) -> *mut c_void {
        // Between glBegin and glEnd a driver gives no answer, so nothing may be dropped.
        if self.path.integer(GL_RENDER_MODE) > 0 {
            let used = [GL_SELECTION_BUFFER_POINTER, GL_FEEDBACK_BUFFER_POINTER]
                .map(|name| self.path.pointer(name));
            self.kept_results.0.retain(|(pointer, _)| used.contains(pointer));
        }
        let pointer = buffer.0.as_ptr().cast_mut().cast();
        self.kept_results.0.retain(|(known, _)| *known != pointer);
        self.kept_results.0.push((pointer, Box::new(buffer.clone())));
        pointer
    }
}

/// Sets where selection writes its hit records.
#[track_caller]
pub fn glSelectBuffer(size: GLsizei, buffer: &ResultBuffer<GLuint>) {
    current::call("glSelectBuffer", |front| {
        require_length(buffer.0.len(), non_negative(size)?)?;
        let pointer = front.keep_results(buffer);
        // SAFETY: the cells are long enough, and live for as long as the path points at them.
        unsafe { dispatch::glSelectBuffer(front, size, pointer) };
        Ok(())
    })
}

/// Sets where feedback writes its tokens and vertices.
#[track_caller]
pub fn glFeedbackBuffer(size: GLsizei, type_: GLenum, buffer: &ResultBuffer<GLfloat>) {
    current::call("glFeedbackBuffer", |front| {
        require_length(buffer.0.len(), non_negative(size)?)?;
        let pointer = front.keep_results(buffer);
        // SAFETY: as in `glSelectBuffer`.
        unsafe { dispatch::glFeedbackBuffer(front, size, type_, pointer) };
        Ok(())
    })
}

/// The vendor, renderer, version or extensions. `None` stands for C's null pointer.
#[track_caller]
pub fn glGetString(name: GLenum) -> Option<String> {
    current::call("glGetString", |front| {
        // SAFETY: the command takes no pointer, and gives null or a C string.
        let text = unsafe {
            let text = dispatch::glGetString(front, name);
            (!text.is_null()).then(|| CStr::from_ptr(text.cast()))
        };
        Ok(text.map(|text| text.to_string_lossy().into_owned()))
    })
}

/// Maps the bound buffer and lends its bytes to `use_bytes`, whose result it returns.
///
/// Call `glUnmapBuffer` afterwards, as in C. Commands do nothing inside the closure. Changes are
/// dropped under `GL_READ_ONLY`.
#[track_caller]
pub fn glMapBuffer<R>(
    target: GLenum,
    access: GLenum,
    use_bytes: impl FnOnce(&mut [u8]) -> R,
) -> Option<R> {
    current::call("glMapBuffer", |front| {
        // SAFETY: the command takes no pointer.
        let mapping = unsafe { dispatch::glMapBuffer(front, target, access) }.cast::<u8>();
        if mapping.is_null() {
            return Ok(None);
        }
        // The closure gets a copy: a driver's mapping may be read-only, and is gone with its context.
        let len = front.path.bound_buffer_size(target);
        // SAFETY: the mapping covers the whole buffer.
        let bytes = unsafe { std::slice::from_raw_parts(mapping, len) }.to_vec();
        Ok(Some((mapping, bytes)))
    })
    .map(|(mapping, mut bytes)| {
        let (result, is_unchanged) = current::suspended(|| use_bytes(&mut bytes));
        if is_unchanged && access != GL_READ_ONLY {
            // SAFETY: no command has run and the context is still there, so the mapping is too.
            unsafe { mapping.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        }
        result
    })
}

/// Draws several sets of elements, as a `glDrawElements` for each would.
#[track_caller]
pub fn glMultiDrawElements(
    mode: GLenum,
    count: &[GLsizei],
    type_: GLenum,
    indices: &[impl Data],
    drawcount: GLsizei,
) {
    let sources: Vec<_> = indices.iter().map(Data::source).collect();
    current::call("glMultiDrawElements", |front| {
        let draws = non_negative(drawcount)?;
        require_length(count.len().min(sources.len()), draws)?;
        let pointers = (0..draws).map(|i| front.check_indices(sources[i], count[i], type_));
        let pointers = pointers.collect::<Result<Vec<_>, _>>()?;
        let (count, pointers) = (count.as_ptr().cast(), pointers.as_ptr().cast());
        // SAFETY: both slices have `drawcount` entries, and every set of indices was checked.
        unsafe { dispatch::glMultiDrawElements(front, mode, count, type_, pointers, drawcount) };
        Ok(())
    })
}
