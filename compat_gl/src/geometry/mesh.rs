//! The geometry of a display list: welded, indexed, and kept in a static buffer.

use rustc_hash::FxHashMap;

use super::{Class, Format, Geometry, Primitive, Topology};
use crate::backend::{Backend, Buffer};

pub struct Mesh {
    pub class: Class,
    pub format: Format,
    /// The vertices, then the indices.
    pub buffer: Buffer,
    pub index_count: usize,
    // Kept for the states in which the driver cannot draw it.
    vertices: Vec<f32>,
    order: Vec<u32>,
    primitives: Vec<Primitive>,
}

impl Mesh {
    pub fn new(backend: &mut Backend, class: Class, geometry: Geometry) -> Self {
        let stride = geometry.format.stride;
        let (mut vertices, mut numbers) = (vec![], FxHashMap::default());
        let weld = |vertex| {
            *numbers.entry(bytemuck::cast_slice::<f32, u8>(vertex)).or_insert_with(|| {
                vertices.extend_from_slice(vertex);
                (vertices.len() / stride - 1) as u32
            })
        };
        let order: Vec<u32> = geometry.vertices.chunks_exact(stride).map(weld).collect();

        let mut indices = vec![];
        for primitive in geometry.primitives {
            primitive.append_indices(Topology::FromLastCorner, &mut indices);
        }
        indices.iter_mut().for_each(|index| *index = order[*index as usize]);
        let buffer = backend.create_buffer();
        backend.fill_buffer(
            buffer,
            &[bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices)],
        );

        let (format, primitives) = (*geometry.format, geometry.primitives.to_vec());
        Self { class, format, buffer, index_count: indices.len(), vertices, order, primitives }
    }

    pub fn index_offset(&self) -> usize {
        size_of_val(&self.vertices[..])
    }

    pub fn geometry(&self) -> Geometry<'_> {
        let Self { format, vertices, order, primitives, .. } = self;
        Geometry { format, vertices, order: Some(order), primitives }
    }
}
