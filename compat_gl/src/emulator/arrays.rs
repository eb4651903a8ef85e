//! Describing vertex arrays, and reading single elements of them (section 2.8).

use std::ffi::c_void;

use bytemuck::pod_read_unaligned;

use super::buffers::BufferObject;
use super::names::Names;
use super::{Emulator, Node};
use crate::api::memory::Address;
use crate::client::{ARRAY_NAMES, Array, Arrays, INDEX_ARRAY};
use crate::error::*;
use crate::layout::type_size;
use crate::numbers::{Answer, padded};
use crate::slot::{self, TEXTURE_UNITS};
use crate::types::*;

impl Emulator {
    pub(super) fn array_slot(&self, array: GLenum) -> Outcome<usize> {
        let names = ARRAY_NAMES
            .iter()
            .find(|names| names.array == array)
            .ok_or(invalid_enum("unknown array"))?;
        Ok(names.slot(self.client.arrays.active_unit))
    }

    pub fn enable_array(&mut self, array: GLenum, is_enabled: bool) -> Outcome {
        self.client.arrays.slots[self.array_slot(array)?].is_enabled = is_enabled;
        Ok(())
    }

    pub fn set_client_active_texture(&mut self, texture: GLenum) -> Outcome {
        self.client.arrays.active_unit = numbered(texture, GL_TEXTURE0, TEXTURE_UNITS)?;
        Ok(())
    }

    pub fn set_array(
        &mut self,
        array: GLenum,
        size: i32,
        type_: GLenum,
        stride: GLsizei,
        pointer: Address,
    ) -> Outcome {
        let is_real = matches!(type_, GL_FLOAT | GL_DOUBLE);
        let is_wide = is_real || matches!(type_, GL_SHORT | GL_INT);
        let (sizes, takes_type) = match array {
            GL_VERTEX_ARRAY => (2..=4, is_wide),
            GL_NORMAL_ARRAY => (3..=3, is_wide || type_ == GL_BYTE),
            GL_COLOR_ARRAY | GL_SECONDARY_COLOR_ARRAY => (3..=4, type_size(type_).is_some()),
            GL_TEXTURE_COORD_ARRAY => (1..=4, is_wide),
            GL_FOG_COORD_ARRAY => (1..=1, is_real),
            _ => (1..=1, is_wide || type_ == GL_UNSIGNED_BYTE),
        };
        non_negative(stride)?;
        require(takes_type, invalid_enum("that array cannot have that type"))?;
        require(
            sizes.contains(&size),
            invalid_value("that array cannot have that many components"),
        )?;
        let buffer = self.client.arrays.array_buffer;
        let array = &mut self.client.arrays.slots[self.array_slot(array)?];
        *array = Array { size, type_, stride, pointer, buffer, ..*array };
        Ok(())
    }

    pub fn set_interleaved_arrays(
        &mut self,
        format: GLenum,
        stride: GLsizei,
        pointer: Address,
    ) -> Outcome {
        non_negative(stride)?;
        // The components of the texture coordinates, colour, normal and position (table 2.5).
        let sizes = match format {
            GL_V2F => [0, 0, 0, 2],
            GL_V3F => [0, 0, 0, 3],
            GL_C4UB_V2F => [0, 4, 0, 2],
            GL_C4UB_V3F => [0, 4, 0, 3],
            GL_C3F_V3F => [0, 3, 0, 3],
            GL_N3F_V3F => [0, 0, 3, 3],
            GL_C4F_N3F_V3F => [0, 4, 3, 3],
            GL_T2F_V3F => [2, 0, 0, 3],
            GL_T4F_V4F => [4, 0, 0, 4],
            GL_T2F_C4UB_V3F => [2, 4, 0, 3],
            GL_T2F_C3F_V3F => [2, 3, 0, 3],
            GL_T2F_N3F_V3F => [2, 0, 3, 3],
            GL_T2F_C4F_N3F_V3F => [2, 4, 3, 3],
            GL_T4F_C4F_N3F_V4F => [4, 4, 3, 4],
            _ => return Err(invalid_enum("unknown interleaved format")),
        };
        let has_byte_colors = matches!(format, GL_C4UB_V2F | GL_C4UB_V3F | GL_T2F_C4UB_V3F);
        let fields = [GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY, GL_NORMAL_ARRAY, GL_VERTEX_ARRAY]
            .into_iter()
            .zip(sizes);
        let fields = fields.map(|(array, size)| match array {
            GL_COLOR_ARRAY if has_byte_colors => (array, size, GL_UNSIGNED_BYTE, size),
            _ => (array, size, GL_FLOAT, 4 * size),
        });
        let stride =
            if stride == 0 { fields.clone().map(|(.., bytes)| bytes).sum() } else { stride };
        for array in
            [GL_EDGE_FLAG_ARRAY, GL_INDEX_ARRAY, GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY]
        {
            self.enable_array(array, false)?;
        }
        let mut pointer = pointer;
        for (array, size, type_, bytes) in fields {
            self.enable_array(array, size > 0)?;
            if size > 0 {
                self.set_array(array, size, type_, stride, pointer)?;
            }
            pointer = pointer.plus(bytes as usize);
        }
        Ok(())
    }

    pub fn pointer(&self, pname: GLenum) -> Outcome<*mut c_void> {
        let arrays = &self.client.arrays;
        let names = ARRAY_NAMES.iter().find(|names| names.pointer == pname);
        let address = names.map(|names| arrays.slots[names.slot(arrays.active_unit)].pointer);
        address.or(self.feedback.address(pname)).map(Address::pointer).ok_or(UNKNOWN_PNAME)
    }

    pub fn get_pointer(&self, pname: GLenum, output: &mut [*mut c_void]) -> Outcome {
        output.fill(self.pointer(pname)?);
        Ok(())
    }

    pub(super) fn array_parameter(&self, pname: GLenum) -> Option<Answer> {
        ARRAY_NAMES.iter().find_map(|names| {
            let array = &self.client.arrays.slots[names.slot(self.client.arrays.active_unit)];
            match Some(pname) {
                name if name == names.size => Some(array.size.into()),
                name if name == names.type_ => Some(array.type_.into()),
                _ if pname == names.stride => Some(array.stride.into()),
                _ => (pname == names.buffer).then(|| array.buffer.into()),
            }
        })
    }

    pub fn array_element(&mut self, index: i32) -> Outcome {
        let (shared, index) = (self.shared.clone(), non_negative(index)?);
        let buffers = shared.buffers.lock();
        for slot in slots_in_order(self.client.arrays.enabled_slots()) {
            if let Some(node) = read_element(&self.client.arrays, &buffers, slot, index) {
                self.perform(node)?;
            }
        }
        let array = &self.client.arrays.slots[INDEX_ARRAY];
        match element_bytes(array, &buffers, index).map(|bytes| read_number(array.type_, bytes)) {
            Some(value) if self.is_recording() => {
                self.record(Node::Call(Box::new(move |gl| gl.set_color_index([value as f32]))))
            }
            Some(value) => self.set_color_index([value as f32]),
            None => Ok(()),
        }
    }
}

impl Arrays {
    /// The slots with an enabled array that drawing reads, as bits.
    pub fn enabled_slots(&self) -> u16 {
        let all = self
            .slots
            .iter()
            .rev()
            .fold(0, |slots, array| slots << 1 | u16::from(array.is_enabled));
        all & !(1 << INDEX_ARRAY)
    }
}

/// With the position last, since it completes the vertex.
pub fn slots_in_order(slots: u16) -> impl Iterator<Item = usize> + Clone {
    slot::members(slots & !1).chain(slot::members(slots & 1))
}

pub fn is_normalized(slot: usize) -> bool {
    matches!(slot, slot::NORMAL | slot::COLOR | slot::SECONDARY_COLOR)
}

fn element_bytes<'a>(
    array: &Array,
    buffers: &'a Names<BufferObject>,
    index: usize,
) -> Option<&'a [u8]> {
    let (start, len) = (index * array.step(), array.element_size());
    match array.buffer {
        _ if !array.is_enabled => None,
        0 => array.pointer.read(start, len),
        name => {
            buffers.peek(name)?.bytes.get(array.pointer.offset().wrapping_add(start)..)?.get(..len)
        }
    }
}

/// The call that one array makes for an element, unless it lies outside the array's buffer.
pub fn read_element(
    arrays: &Arrays,
    buffers: &Names<BufferObject>,
    slot: usize,
    index: usize,
) -> Option<Node> {
    let array = &arrays.slots[slot];
    let (bytes, width) = (element_bytes(array, buffers, index)?, type_size(array.type_)?);
    // The rule of the driver's own vertex fetch, so that large and small draws agree.
    let unit = match array.type_ {
        GL_BYTE | GL_SHORT | GL_INT if is_normalized(slot) => {
            f64::from(i32::MAX >> (32 - 8 * width))
        }
        GL_UNSIGNED_BYTE | GL_UNSIGNED_SHORT | GL_UNSIGNED_INT if is_normalized(slot) => {
            f64::from(u32::MAX >> (32 - 8 * width))
        }
        _ => 1.0,
    };
    let mut value = padded([]);
    for (component, bytes) in value.iter_mut().zip(bytes.chunks_exact(width)) {
        *component = (read_number(array.type_, bytes) / unit) as f32;
    }
    Some(Node::Attribute { slot: slot as u8, size: array.size as u8, value })
}

/// `bytes` holds exactly one number of the type.
#[inline]
pub fn read_number(type_: GLenum, bytes: &[u8]) -> f64 {
    match type_ {
        GL_FLOAT => pod_read_unaligned::<f32>(bytes).into(),
        GL_BYTE => bytes[0].cast_signed().into(),
        GL_UNSIGNED_BYTE => bytes[0].into(),
        GL_SHORT => pod_read_unaligned::<i16>(bytes).into(),
        GL_UNSIGNED_SHORT => pod_read_unaligned::<u16>(bytes).into(),
        GL_INT => pod_read_unaligned::<i32>(bytes).into(),
        GL_UNSIGNED_INT => pod_read_unaligned::<u32>(bytes).into(),
        _ => pod_read_unaligned(bytes),
    }
}
