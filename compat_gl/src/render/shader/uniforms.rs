//! The uniforms, as a few arrays of vectors that are sent only when they change.
//!
//! The macros at the top of the GLSL files name the places that are filled here.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Mat4, Vec3, Vec4};

use super::Key;
use crate::state::*;
use crate::types::GL_CCW;

#[derive(Clone, Copy)]
pub enum Block {
    Transforms,
    Materials,
    Raster,
    Lighting,
    Coordinates,
    Geometry,
    Fragment,
    Stipple,
    Samplers,
    /// What the program's own stages read of the state.
    VertexState,
    FragmentState,
}

pub const BLOCK_NAMES: [&str; 11] = [
    "u_transforms",
    "u_materials",
    "u_raster",
    "u_lighting",
    "u_coordinates",
    "u_geometry",
    "u_fragment",
    "u_stipple",
    "u_samplers",
    "u_vertex_state",
    "u_fragment_state",
];
pub const TRANSFORM_VECTORS: usize = size_of::<Transform>() / size_of::<Vec4>();
pub const MATERIAL_VECTORS: usize = size_of::<[Material; 2]>() / size_of::<Vec4>();

/// What a vertex needs of one modelview matrix.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Transform {
    pub to_clip: Mat4,
    /// By rows, since fog needs only one.
    eye_rows: Mat4,
    pub normals: Mat3A,
}

impl Transform {
    #[inline]
    pub fn new(state @ State { matrices, .. }: &State) -> Self {
        let generates = || state.texture.units.iter().any(|unit| unit.generates != [false; 4]);
        let needs_normals = state.enabled.lighting || generates();
        let to_eye = matrices.modelview;
        let mut normals = if needs_normals { matrices.normal_matrix() } else { Mat3A::IDENTITY };
        if state.enabled.rescale_normal {
            normals *=
                Some(normals.z_axis.length_recip()).filter(|factor| *factor < 1e6).unwrap_or(1.0);
        }
        Self { to_clip: matrices.projection * to_eye, eye_rows: to_eye.transpose(), normals }
    }

    #[inline]
    pub fn to_eye(self) -> Mat4 {
        self.eye_rows.transpose()
    }
}

#[derive(Default)]
pub struct Uniforms {
    /// The palette: the last one is current, and queued vertices may use the others.
    pub transforms: Vec<Transform>,
    /// The same for the materials of both sides.
    pub materials: Vec<[Material; 2]>,
    /// Whether any of those has a specular colour.
    pub is_shiny: bool,
    others: [Vec<Vec4>; BLOCK_NAMES.len()],
    /// Counts each block's changes, so that a program can tell if it has the latest.
    pub versions: [u64; BLOCK_NAMES.len()],
    /// Their sum.
    pub changes: u64,
}

impl Uniforms {
    pub fn floats(&self, block: usize) -> &[f32] {
        match block {
            0 => bytemuck::cast_slice(&self.transforms),
            1 => self.materials.last().map_or(&[], |last| bytemuck::cast_slice(last)),
            _ => bytemuck::cast_slice(&self.others[block]),
        }
    }

    /// `is_alone` tells that no queued vertex needs the earlier ones.
    #[inline]
    pub fn add_transform(&mut self, transform: Transform, is_alone: bool) {
        if is_alone {
            self.transforms.clear();
        }
        self.transforms.push(transform);
        self.touch(Block::Transforms);
    }

    /// Keeps so many of the earlier ones. There must be room.
    #[inline]
    pub fn add_materials(&mut self, materials: &[Material; 2], kept: usize) {
        let shines = |material: &Material| material.colors[SPECULAR].truncate() != Vec3::ZERO;
        self.is_shiny = (self.is_shiny && kept > 0) || materials.iter().any(shines);
        self.materials.truncate(kept);
        self.materials.push(*materials);
        self.touch(Block::Materials);
    }

    /// Once a batch is drawn, only the last entry of each palette is still of use.
    #[inline]
    pub fn shrink_palettes(&mut self) {
        if let [_, .., last] = self.transforms[..] {
            self.add_transform(last, true);
        }
        if let [_, .., last] = self.materials[..] {
            self.add_materials(&last, 0);
        }
    }

    #[inline]
    fn touch(&mut self, block: Block) {
        self.versions[block as usize] += 1;
        self.changes += 1;
    }

    fn rewrite(&mut self, block: Block) -> &mut Vec<Vec4> {
        self.touch(block);
        let vectors = &mut self.others[block as usize];
        vectors.clear();
        vectors
    }

    pub fn update_lighting(&mut self, State { lighting, enabled, .. }: &State) {
        let vectors = self.rewrite(Block::Lighting);
        vectors.push(lighting.ambient);
        for light in flagged(&enabled.lights, &lighting.lights) {
            let halfway = (light.place() + Vec3::Z).normalize_or_zero();
            let falloff = Vec3::from(light.attenuation).extend(light.spot_exponent);
            let cone = if light.is_spot() { light.cone() } else { Vec4::ZERO };
            vectors.extend([light.place().extend(0.0), halfway.extend(0.0), cone, falloff]);
            vectors.extend(light.colors);
        }
    }

    /// `window_side` is that of the viewport for window coordinates.
    pub fn update_raster(
        &mut self,
        state @ State { point, line, polygon, .. }: &State,
        window_side: i32,
    ) {
        let [left, bottom, width, height] = state.scissor.map(|value| value as f32);
        let [centre, half] = state.viewport.centre_and_half();
        let drawn = state.common_face_mode().filter(|mode| state.offsets(*mode));
        let [factor, units] = drawn.map_or([0.0; 2], |_| polygon.offset);
        let [front, back] = state.face_modes().map(|mode| f32::from(mode.is_some()));
        self.update_state(
            Block::Raster,
            [
                Vec4::new(left, bottom, left + width, bottom + height),
                half.with_w(2.0 / window_side as f32),
                centre.with_w(whole_width(line.width)),
                Vec4::new(
                    line.stipple_factor as f32,
                    line.stipple_pattern.into(),
                    factor,
                    units * DEPTH_UNIT,
                ),
                Vec3::from(point.attenuation).extend(point.size),
                Vec4::new(
                    point.min,
                    point.max.min(MAX_WIDTH),
                    line.width.clamp(1.0, MAX_WIDTH),
                    0.0,
                ),
                Vec4::new(front, back, f32::from(polygon.front_face == GL_CCW), 0.0),
            ]
            .into_iter(),
        );
    }

    pub fn update_coordinates(&mut self, state: &State, key: &Key) {
        let vectors = self.rewrite(Block::Coordinates);
        for unit in crate::slot::members(key.units()) {
            vectors.extend([0, 1, 2, 3].map(|column| state.matrices.texture[unit].col(column)));
            vectors.extend(state.texture.units[unit].generators.map(|generator| generator.plane()));
        }
    }

    pub fn update_geometry(&mut self, state: &State, key: &Key) {
        let [_, _, width, height] = state.viewport.rectangle.map(|value| value as f32);
        let size = if key.user[0].is_some() { state.point.size } else { state.point.size_at(0.0) };
        let vectors = self.rewrite(Block::Geometry);
        let [near, far] = state.viewport.depth_range;
        vectors.push(Vec4::new(
            width / 2.0,
            height / 2.0,
            size,
            if near > far { -1.0 } else { 1.0 },
        ));
        vectors.extend(flagged(&state.enabled.clip_planes, &state.transform.clip_planes));
    }

    pub fn update_fragment(&mut self, state: &State) {
        let fog = &state.fog;
        let alpha_reference = (state.color.alpha_reference * 255.0).round_ties_even();
        let vectors = self.rewrite(Block::Fragment);
        vectors.push(fog.color.into());
        vectors.push(Vec4::new(fog.density, fog.end, fog.scale(), alpha_reference));
        for unit in &state.texture.units {
            vectors.extend([unit.color.into(), Vec4::splat(unit.lod_bias)]);
        }
    }

    pub fn update_sampler(&mut self, unit: usize, new: [Vec4; 3]) {
        let vectors = &mut self.others[Block::Samplers as usize];
        vectors.resize(vectors.len().max(3 * (unit + 1)), Vec4::ZERO);
        if vectors[3 * unit..][..3] != new {
            vectors[3 * unit..][..3].copy_from_slice(&new);
            self.touch(Block::Samplers);
        }
    }

    /// Most changes of state leave these as they are.
    pub fn update_state(&mut self, block: Block, new: impl ExactSizeIterator<Item = Vec4>) {
        let vectors = &mut self.others[block as usize];
        let mut has_changed = vectors.len() != new.len();
        vectors.resize(new.len(), Vec4::ZERO);
        vectors
            .iter_mut()
            .zip(new)
            .for_each(|(old, new)| has_changed |= std::mem::replace(old, new) != new);
        if has_changed {
            self.touch(block);
        }
    }

    /// A float holds 16 bits exactly, so each row takes two.
    pub fn update_stipple(&mut self, state: &State) {
        let halves = |row: &u32| Vec4::new((row & 0xFFFF) as f32, (row >> 16) as f32, 0.0, 0.0);
        self.rewrite(Block::Stipple).extend(state.stipple.rows.iter().map(halves));
    }
}
