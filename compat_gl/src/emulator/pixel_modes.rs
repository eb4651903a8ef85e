//! Pixel storage and transfer modes (sections 3.6.1 and 3.6.3).

use super::Emulator;
use crate::error::*;
use crate::layout::Direction;
use crate::numbers::{Answer, Parameters, Scalar};
use crate::pixels::{Converter, MAX_PIXEL_MAP};
use crate::state::Transfer;
use crate::types::*;

const STORE_FLAGS: [GLenum; 4] =
    [GL_PACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST];

fn scale_or_bias(transfer: &mut Transfer, pname: GLenum) -> Option<&mut f32> {
    let place = |names: [GLenum; 4]| names.iter().position(|name| *name == pname);
    let scale = place([GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE]);
    match (pname, scale, place([GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS])) {
        (GL_DEPTH_SCALE, ..) => Some(&mut transfer.depth_scale),
        (GL_DEPTH_BIAS, ..) => Some(&mut transfer.depth_bias),
        (_, Some(i), _) => Some(&mut transfer.scale[i]),
        (.., bias) => bias.map(|i| &mut transfer.bias[i]),
    }
}

impl Emulator {
    fn store_field(&mut self, pname: GLenum) -> Option<&mut i32> {
        let fields = self
            .client
            .pack
            .fields(Direction::Pack)
            .into_iter()
            .chain(self.client.unpack.fields(Direction::Unpack));
        fields.into_iter().find_map(|(name, field)| (name == pname).then_some(field))
    }

    pub fn set_pixel_store(&mut self, pname: GLenum, params: Parameters) -> Outcome {
        let field = self.store_field(pname).ok_or(UNKNOWN_PNAME)?;
        let value =
            if STORE_FLAGS.contains(&pname) { params.flag().into() } else { params.integer() };
        non_negative(value)?;
        let is_alignment = matches!(pname, GL_PACK_ALIGNMENT | GL_UNPACK_ALIGNMENT);
        require(
            !is_alignment || matches!(value, 1 | 2 | 4 | 8),
            invalid_value("the alignment must be 1, 2, 4 or 8"),
        )?;
        *field = value;
        Ok(())
    }

    pub fn set_pixel_transfer(&mut self, pname: GLenum, params: Parameters) -> Outcome {
        let transfer = &mut self.state.pixel.transfer;
        match pname {
            GL_MAP_COLOR => transfer.map_color = params.flag(),
            GL_MAP_STENCIL => transfer.map_stencil = params.flag(),
            GL_INDEX_SHIFT => transfer.index_shift = params.integer(),
            GL_INDEX_OFFSET => transfer.index_offset = params.integer(),
            _ => *scale_or_bias(transfer, pname).ok_or(UNKNOWN_PNAME)? = params.float(),
        }
        Ok(())
    }

    pub fn set_pixel_zoom(&mut self, zoom: [f32; 2]) -> Outcome {
        self.state.pixel.zoom = zoom;
        Ok(())
    }

    pub fn set_pixel_map<T: Scalar>(
        &mut self,
        map: GLenum,
        size: GLsizei,
        values: &[T],
    ) -> Outcome {
        require(
            (1..=MAX_PIXEL_MAP as i32).contains(&size),
            invalid_value("the table's size is out of range"),
        )?;
        let table = self.pixel_maps.table(map)?;
        let is_indexed = map <= GL_PIXEL_MAP_I_TO_A;
        require(
            !is_indexed || size.count_ones() == 1,
            invalid_value("a table of indices needs a power of two as its size"),
        )?;
        if !values.is_empty() {
            let entry = |value: &T| {
                if holds_indices(map) { value.to_f32() } else { value.normalized().clamp(0.0, 1.0) }
            };
            *table = values.iter().map(entry).collect();
        }
        Ok(())
    }

    pub fn get_pixel_map<T: Scalar>(&mut self, map: GLenum, output: &mut [T]) -> Outcome {
        let convert = if holds_indices(map) { T::from_f64 } else { T::from_normalized };
        output
            .iter_mut()
            .zip(self.pixel_maps.table(map)?)
            .for_each(|(slot, value)| *slot = convert((*value).into()));
        Ok(())
    }

    pub(super) fn pixel_parameter(&mut self, pname: GLenum) -> Option<Answer> {
        let transfer = &mut self.state.pixel.transfer;
        Some(match pname {
            GL_MAP_COLOR => transfer.map_color.into(),
            GL_MAP_STENCIL => transfer.map_stencil.into(),
            GL_INDEX_SHIFT => transfer.index_shift.into(),
            GL_INDEX_OFFSET => transfer.index_offset.into(),
            GL_PIXEL_MAP_I_TO_I_SIZE..=GL_PIXEL_MAP_A_TO_A_SIZE => (self
                .pixel_maps
                .table(pname - GL_PIXEL_MAP_I_TO_I_SIZE + GL_PIXEL_MAP_I_TO_I)
                .ok()?
                .len() as u32)
                .into(),
            _ => match scale_or_bias(transfer, pname) {
                Some(value) => (*value).into(),
                None => (*self.store_field(pname)?).into(),
            },
        })
    }

    pub(super) fn converter(&self) -> Converter<'_> {
        Converter { transfer: &self.state.pixel.transfer, maps: &self.pixel_maps }
    }
}

fn holds_indices(map: GLenum) -> bool {
    matches!(map, GL_PIXEL_MAP_I_TO_I | GL_PIXEL_MAP_S_TO_S)
}
