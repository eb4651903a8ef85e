//! Buffer objects (section 2.9). The bytes live here, where lists and the software path can read
//! them, and go to the driver when a draw needs them.

use std::ffi::c_void;
use std::ops::Range;

use super::Emulator;
use crate::backend::{Backend, Buffer};
use crate::client::Indices;
use crate::error::*;
use crate::numbers::Answer;
use crate::types::*;

pub const MAPPED: Error = invalid_operation("the buffer is mapped");

pub struct BufferObject {
    pub bytes: Vec<u8>,
    usage: GLenum,
    access: GLenum,
    pub is_mapped: bool,
    in_driver: Buffer,
    /// The bytes that the driver lacks.
    changed: Range<usize>,
}

impl BufferObject {
    pub fn upload(&mut self, backend: &mut Backend) -> Buffer {
        match std::mem::take(&mut self.changed) {
            range if range.is_empty() => {}
            range if range.len() == self.bytes.len() => {
                backend.fill_buffer(self.in_driver, &[&self.bytes])
            }
            range => backend.update_buffer(self.in_driver, range.start, &self.bytes[range]),
        }
        self.in_driver
    }

    fn range(&self, offset: GLintptr, size: GLsizeiptr) -> Outcome<Range<usize>> {
        let range = non_negative(offset)?..non_negative(offset)? + non_negative(size)?;
        require(range.end <= self.bytes.len(), invalid_value("the range ends past the buffer"))?;
        require(!self.is_mapped, MAPPED)?;
        Ok(range)
    }

    fn mark_changed(&mut self, range: Range<usize>) {
        let old = if self.changed.is_empty() { &range } else { &self.changed };
        self.changed = old.start.min(range.start)..old.end.max(range.end);
    }
}

impl Emulator {
    pub fn generate_buffers(&mut self, count: GLsizei, names: &mut [GLuint]) -> Outcome {
        self.shared.buffers.lock().generate(count, names)
    }

    pub fn delete_buffers(&mut self, count: GLsizei, names: &[GLuint]) -> Outcome {
        non_negative(count)?;
        for name in names {
            if let Some(buffer) = self.shared.buffers.lock().remove(*name) {
                self.backend.delete_buffer(buffer.in_driver);
            }
        }
        self.unbind_deleted_buffers();
        Ok(())
    }

    /// An array that loses its buffer loses its offset too, which would otherwise be a pointer.
    pub(super) fn unbind_deleted_buffers(&mut self) {
        let (buffers, arrays) = (self.shared.buffers.lock(), &mut self.client.arrays);
        let is_deleted = |name: GLuint| name != 0 && buffers.peek(name).is_none();
        for binding in [&mut arrays.array_buffer, &mut arrays.element_buffer]
            .into_iter()
            .filter(|name| is_deleted(**name))
        {
            *binding = 0;
        }
        for array in arrays.slots.iter_mut().filter(|array| is_deleted(array.buffer)) {
            (array.buffer, array.pointer) = (0, crate::api::memory::Address::NULL);
        }
    }

    pub fn is_buffer(&self, name: GLuint) -> Outcome<bool> {
        Ok(self.shared.buffers.lock().peek(name).is_some())
    }

    fn buffer_binding(&mut self, target: GLenum) -> Outcome<&mut GLuint> {
        match target {
            GL_ARRAY_BUFFER => Ok(&mut self.client.arrays.array_buffer),
            GL_ELEMENT_ARRAY_BUFFER => Ok(&mut self.client.arrays.element_buffer),
            _ => Err(UNKNOWN_TARGET),
        }
    }

    pub fn bind_buffer(&mut self, target: GLenum, name: GLuint) -> Outcome {
        *self.buffer_binding(target)? = name;
        if name != 0 {
            self.shared.buffers.lock().place(name).get_or_insert_with(|| BufferObject {
                bytes: vec![],
                usage: GL_STATIC_DRAW,
                access: GL_READ_WRITE,
                is_mapped: false,
                in_driver: self.backend.create_buffer(),
                changed: 0..0,
            });
        }
        Ok(())
    }

    fn with_buffer<R>(
        &mut self,
        target: GLenum,
        act: impl FnOnce(&mut BufferObject) -> Outcome<R>,
    ) -> Outcome<R> {
        let name = *self.buffer_binding(target)?;
        act(self.shared.buffers.lock().get(name).ok_or(invalid_operation("no buffer is bound"))?)
    }

    pub fn buffer_data(
        &mut self,
        target: GLenum,
        size: GLsizeiptr,
        data: &[u8],
        usage: GLenum,
    ) -> Outcome {
        self.with_buffer(target, |buffer| {
            let size = non_negative(size)?;
            let is_usage = matches!(usage, GL_STREAM_DRAW..=GL_STREAM_COPY | GL_STATIC_DRAW..=GL_STATIC_COPY | GL_DYNAMIC_DRAW..=GL_DYNAMIC_COPY);
            require(is_usage, invalid_enum("unknown usage"))?;
            require(size <= i32::MAX as usize, OUT_OF_MEMORY)?;
            if buffer.bytes.len() != size {
                buffer.bytes = allocate(size)?;
            }
            buffer.bytes[..data.len()].copy_from_slice(data);
            (buffer.usage, buffer.access, buffer.is_mapped, buffer.changed) = (usage, GL_READ_WRITE, false, 0..size);
            Ok(())
        })
    }

    pub fn buffer_sub_data(
        &mut self,
        target: GLenum,
        offset: GLintptr,
        size: GLsizeiptr,
        data: &[u8],
    ) -> Outcome {
        self.with_buffer(target, |buffer| {
            let range = buffer.range(offset, size)?;
            buffer.bytes[range.start..][..data.len()].copy_from_slice(data);
            buffer.mark_changed(range);
            Ok(())
        })
    }

    pub fn get_buffer_sub_data(
        &mut self,
        target: GLenum,
        offset: GLintptr,
        size: GLsizeiptr,
        data: &mut [u8],
    ) -> Outcome {
        self.with_buffer(target, |buffer| {
            data.copy_from_slice(&buffer.bytes[buffer.range(offset, size)?][..data.len()]);
            Ok(())
        })
    }

    pub fn map_buffer(&mut self, target: GLenum, access: GLenum) -> Outcome<*mut c_void> {
        one_of(access, &[GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE])?;
        self.with_buffer(target, |buffer| {
            require(!buffer.is_mapped, MAPPED)?;
            require(
                !buffer.bytes.is_empty(),
                Error { reason: "the buffer is empty", ..OUT_OF_MEMORY },
            )?;
            (buffer.is_mapped, buffer.access) = (true, access);
            Ok(buffer.bytes.as_mut_ptr().cast())
        })
    }

    pub fn unmap_buffer(&mut self, target: GLenum) -> Outcome<bool> {
        self.with_buffer(target, |buffer| {
            require(
                std::mem::take(&mut buffer.is_mapped),
                invalid_operation("the buffer is not mapped"),
            )?;
            if std::mem::replace(&mut buffer.access, GL_READ_WRITE) != GL_READ_ONLY {
                buffer.changed = 0..buffer.bytes.len();
            }
            Ok(true)
        })
    }

    pub fn get_buffer_parameter(&mut self, target: GLenum, pname: GLenum) -> Outcome<Answer> {
        self.with_buffer(target, |buffer| match pname {
            GL_BUFFER_SIZE => Ok((buffer.bytes.len() as i32).into()),
            GL_BUFFER_USAGE => Ok(buffer.usage.into()),
            GL_BUFFER_ACCESS => Ok(buffer.access.into()),
            GL_BUFFER_MAPPED => Ok(buffer.is_mapped.into()),
            _ => Err(UNKNOWN_PNAME),
        })
    }

    pub fn get_buffer_pointer(
        &mut self,
        target: GLenum,
        pname: GLenum,
        output: &mut [*mut c_void],
    ) -> Outcome {
        require(pname == GL_BUFFER_MAP_POINTER, UNKNOWN_PNAME)?;
        self.with_buffer(target, |buffer| {
            output.fill(if buffer.is_mapped {
                buffer.bytes.as_mut_ptr().cast()
            } else {
                std::ptr::null_mut()
            });
            Ok(())
        })
    }

    pub fn buffer_size(&self, name: GLuint) -> usize {
        self.shared.buffers.lock().peek(name).map_or(0, |buffer| buffer.bytes.len())
    }

    pub fn buffered_index_bounds(
        &self,
        offset: usize,
        len: usize,
        type_: GLenum,
    ) -> Option<[u32; 2]> {
        let buffers = self.shared.buffers.lock();
        Indices {
            bytes: buffers
                .peek(self.client.arrays.element_buffer)?
                .bytes
                .get(offset..offset + len)?,
            type_,
        }
        .bounds()
    }
}
