//! All that decides a shader's text, with the state that cannot matter left out.

use glam::{Mat4, Vec3, Vec4Swizzles};

use super::environment;
use crate::render::geometry::Class;
use crate::render::logic_ops::Paint;
use crate::slot::{self, TEXTURE_UNITS};
use crate::state::*;
use crate::types::*;

/// Where a draw's vertices come from. All but the first are already in window coordinates.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Source {
    #[default]
    Objects,
    /// Primitives from the software path.
    Window,
    SmoothPoints,
    SmoothLines,
    Bitmap,
    ColorPixels,
    DepthPixels,
    StencilBit,
    /// Colours that no fragment stage touches.
    Copy,
}

/// What a draw adds to the state.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Shape {
    pub source: Source,
    /// What the caller drew, whatever stands in for it: wide lines are still `Lines`.
    pub class: Class,
    pub has_palette: bool,
    /// The units whose given q may differ from 1, as bits.
    pub given_q: u8,
    /// Whether several colour buffers are drawn to, for each of which Mesa wants an output.
    pub is_broadcast: bool,
    pub paint: Paint,
}

/// How the texture in effect on a unit is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub target: GLenum,
    pub base_format: GLenum,
    pub compares_depth: bool,
    /// The coordinates that the shader clamps, for `GL_CLAMP`.
    pub clamps: [bool; 3],
    /// Whether the clamp would upset the choice of level or filter.
    pub needs_gradients: bool,
    pub by_hand: ByHand,
}

/// What a shader does for a device without `full_samplers`, apart from the swizzle.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct ByHand {
    /// The axes that have a border, as bits.
    pub borders: u8,
    pub has_bias: bool,
    pub blends_depths: bool,
    /// Whether alpha is stored in red.
    pub is_depth: bool,
}

impl ByHand {
    pub fn reads_sampler(self) -> bool {
        self.borders != 0 || self.has_bias || self.blends_depths
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub struct Key {
    pub shape: Shape,
    pub vertex: VertexKey,
    pub fragment: FragmentKey,
}

#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub struct VertexKey {
    pub normalizes: bool,
    pub is_lit: bool,
    pub is_two_sided: bool,
    pub has_local_viewer: bool,
    pub tracked: [[bool; 4]; 2],
    pub lights: Vec<LightKey>,
    /// For each of the fragment key's units.
    pub coordinates: Vec<CoordinateKey>,
    pub uses_fog_coord: bool,
    pub clip_planes: usize,
    pub is_flat: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LightKey {
    pub is_positional: bool,
    pub is_attenuated: bool,
    pub is_spot: bool,
    pub is_specular: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CoordinateKey {
    pub modes: [GLenum; 4],
    pub has_matrix: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub struct FragmentKey {
    pub units: Vec<UnitKey>,
    pub adds_secondary: bool,
    pub fog_mode: Option<GLenum>,
    pub alpha_func: Option<GLenum>,
    pub stipples_polygons: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnitKey {
    pub unit: usize,
    pub sampling: Sampling,
    pub has_lod_bias: bool,
    /// Whether generation or the matrix may move q away from 1.
    pub changes_q: bool,
    pub combiners: [Combiner; 2],
}

impl Key {
    /// All but the units, which must follow.
    pub fn update(&mut self, state: &State) {
        let Self { vertex, fragment, .. } = self;
        let enabled = &state.enabled;
        vertex.update_lighting(state);
        vertex.uses_fog_coord = enabled.fog && state.fog.source == GL_FOG_COORD;
        vertex.clip_planes = enabled.clip_planes.iter().filter(|is_on| **is_on).count();
        vertex.is_flat = state.is_flat();

        fragment.adds_secondary =
            if enabled.lighting { state.separates_specular() } else { enabled.color_sum };
        fragment.fog_mode = enabled.fog.then_some(state.fog.mode);
        fragment.alpha_func =
            Some(state.color.alpha_func).filter(|func| enabled.alpha_test && *func != GL_ALWAYS);
        fragment.stipples_polygons =
            enabled.polygon_stipple && state.common_face_mode() != Some(GL_LINE);
    }

    pub fn update_units(&mut self, state: &State, samplings: &[Option<Sampling>; TEXTURE_UNITS]) {
        let Self { vertex, fragment, .. } = self;
        vertex.coordinates.clear();
        fragment.units.clear();
        for (number, sampling) in samplings.iter().enumerate() {
            let Some(sampling) = *sampling else { continue };
            let (unit, matrix) = (&state.texture.units[number], state.matrices.texture[number]);
            let has_matrix = matrix != Mat4::IDENTITY;
            vertex.coordinates.push(CoordinateKey { modes: unit.generation_modes(), has_matrix });
            fragment.units.push(UnitKey {
                unit: number,
                sampling,
                has_lod_bias: unit.lod_bias != 0.0,
                changes_q: unit.generates[3] || (has_matrix && matrix.row(3) != glam::Vec4::W),
                combiners: environment::combiners(unit, sampling.base_format),
            });
        }
        vertex.normalizes = state.enabled.normalize && vertex.uses_normals();
    }

    pub fn units(&self) -> u8 {
        self.fragment.units.iter().fold(0, |units, key| units | 1 << key.unit)
    }

    /// The slots that the shader reads, as bits.
    pub fn inputs(&self) -> u16 {
        let Self { shape, vertex, fragment } = self;
        let is_projected = shape.source != Source::Objects;
        let has_place = !matches!(shape.source, Source::Objects | Source::Window);
        let has_fog = vertex.uses_fog_coord || (is_projected && fragment.fog_mode.is_some());
        let optional = [
            (slot::NORMAL, vertex.uses_normals() || has_place),
            (slot::COLOR, !vertex.is_lit || vertex.tracked != [[false; 4]; 2]),
            (slot::SECONDARY_COLOR, fragment.adds_secondary && !vertex.is_lit),
            (slot::FOG_COORD, has_fog),
            (slot::MATRIX, shape.has_palette),
        ];
        let always = 1 << slot::POSITION | u16::from(self.units()) << slot::TEX_COORD;
        optional.iter().fold(always, |slots, &(slot, is_read)| slots | u16::from(is_read) << slot)
    }
}

impl VertexKey {
    fn update_lighting(&mut self, state: &State) {
        let lighting = &state.lighting;
        self.is_lit = state.enabled.lighting;
        self.is_two_sided = self.is_lit && lighting.two_side;
        self.has_local_viewer = self.is_lit && lighting.local_viewer;
        self.tracked = [[false; 4]; 2];
        self.lights.clear();
        if !self.is_lit {
            return;
        }
        let sides = if self.is_two_sided { 2 } else { 1 };
        self.tracked[..sides].copy_from_slice(&state.tracked_colors()[..sides]);
        let shines = |color: glam::Vec4| color.xyz() != Vec3::ZERO;
        let is_shiny = |side: usize| {
            self.tracked[side][SPECULAR] || shines(lighting.materials[side].colors[SPECULAR])
        };
        let is_shiny = (0..sides).any(is_shiny);
        self.lights.extend(flagged(&state.enabled.lights, &lighting.lights).map(|light| {
            LightKey {
                is_positional: light.is_positional(),
                is_attenuated: light.is_positional() && light.attenuation != [1.0, 0.0, 0.0],
                is_spot: light.is_spot(),
                is_specular: is_shiny && shines(light.colors[SPECULAR]),
            }
        }));
    }

    pub fn uses_normals(&self) -> bool {
        let needs_normal =
            |mode: &GLenum| matches!(*mode, GL_SPHERE_MAP | GL_NORMAL_MAP | GL_REFLECTION_MAP);
        self.is_lit || self.coordinates.iter().any(|key| key.modes.iter().any(needs_normal))
    }
}
