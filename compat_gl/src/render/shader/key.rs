//! All that decides a shader's text, with the state that cannot matter left out.

use compat_gl_shaders::{self as shaders, Input, Stage};
use glam::{Mat4, Vec3, Vec4Swizzles};

use super::{Stages, environment, varyings};
use crate::render::geometry::Class;
use crate::render::logic_ops::Paint;
use crate::render::user::{FRAGMENT, UserShaders, VERTEX};
use crate::slot::{self, Slots, TEXTURE_UNITS};
use crate::state::*;
use crate::types::*;

/// Where a draw's vertices come from. All but the first two are already in window coordinates.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Source {
    #[default]
    Objects,
    /// The same, but the vertex stage's results go to the software path.
    Captured,
    /// Primitives from the software path.
    Window,
    SmoothPoints,
    SmoothLines,
    Bitmap,
    ColorPixels,
    DepthPixels,
    StencilBit,
    /// Small images, which wait with the bitmaps.
    QueuedPixels,
    /// A rectangle that no fragment stage touches.
    Plain,
    /// The same, with the colours of the accumulation buffer.
    Sums,
    /// The same, from one in main memory.
    SummedPixels,
}

impl Source {
    pub fn is_tested(self) -> bool {
        !matches!(self, Self::Plain | Self::Sums | Self::SummedPixels)
    }
}

/// What the vertex shader makes of an edge.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pen {
    /// A point at its start.
    Corner,
    Thin,
    Wide,
    /// With several samples a pixel.
    Rectangle,
    Smooth,
}

impl Pen {
    pub fn corners(self) -> u32 {
        match self {
            Self::Corner => 1,
            Self::Thin => 2,
            _ => 4,
        }
    }
}

/// Edges that the vertex shader fetches from a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stroke {
    pub pen: Pen,
    pub is_stippled: bool,
    /// Whether the triangle that an edge belongs to matters.
    pub has_faces: bool,
    /// The slots that the table has of each vertex.
    pub stored: Slots,
}

/// What the shaders do for the device's own points.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Points {
    pub are_smooth: bool,
    pub are_attenuated: bool,
    pub are_scissored: bool,
}

/// What a draw adds to the state.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Shape {
    pub source: Source,
    /// What the caller drew, whatever stands in for it: wide lines are still `Lines`.
    pub class: Class,
    pub has_palette: bool,
    pub has_materials: bool,
    /// Whether any of its materials may have a highlight.
    pub is_shiny: bool,
    pub points: Points,
    pub stroke: Option<Stroke>,
    /// The units whose given q may differ from 1, as bits.
    pub given_q: u8,
    /// Whether these points or lines show the back of a polygon.
    pub is_back: bool,
    pub outputs: Outputs,
    pub paint: Paint,
}

impl Shape {
    /// Whether the device itself clips the vertices and puts them in the viewport.
    pub fn is_raw(&self) -> bool {
        self.source == Source::Objects && self.stroke.is_none_or(|it| it.pen == Pen::Corner)
    }
}

/// For each location of a shader's outputs, four bits: 1 more than its place among the draw buffers,
/// or 0 if nothing is drawn there.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Outputs(u32);

impl Outputs {
    /// An attachment has the location of its number, since OpenGL ES allows no other.
    pub fn new(draw_buffers: &[GLenum; DRAW_BUFFERS]) -> Self {
        Self((1..).zip(draw_buffers).fold(0, |all, (place, buffer)| match *buffer {
            GL_NONE => all,
            // Mesa wants an output for each of the window's buffers.
            GL_FRONT_AND_BACK | GL_LEFT | GL_RIGHT => 0x1111,
            GL_COLOR_ATTACHMENT0.. => all | place << (4 * (buffer - GL_COLOR_ATTACHMENT0)),
            _ => all | place << (4 * (place - 1)),
        }))
    }

    /// Each location, with its place among the draw buffers.
    pub fn each(self) -> impl Iterator<Item = (usize, u32)> {
        (0..DRAW_BUFFERS)
            .filter_map(move |at| Some((at, (self.0 >> (4 * at) & 15).checked_sub(1)?)))
    }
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

impl Sampling {
    /// What a vertex shader can do of it.
    pub fn without_derivatives(self) -> Self {
        let by_hand = ByHand { is_depth: self.by_hand.is_depth, ..ByHand::default() };
        Self { needs_gradients: false, by_hand, ..self }
    }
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
    /// The serial numbers of the program's own stages.
    pub user: [Option<u64>; 2],
    /// For the samplers of the vertex stage and then of the fragment stage. `None` is incomplete.
    pub user_samplings: Vec<Option<Sampling>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub struct VertexKey {
    pub normalizes: bool,
    pub is_lit: bool,
    pub is_two_sided: bool,
    pub has_local_viewer: bool,
    pub tracked: [[bool; 4]; 2],
    pub lights: Vec<LightKey>,
    /// For each of the fragment key's coordinates.
    pub coordinates: Vec<CoordinateKey>,
    pub uses_fog_coord: bool,
    pub clip_planes: usize,
    pub is_flat: bool,
    pub draws_sprites: bool,
    /// Whether the program's stage sets the size of points.
    pub sizes_points: bool,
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
    /// The units whose coordinates it reads, as bits.
    pub coordinates: u8,
    /// Other units, whose coordinates carry the program's varyings through the software path.
    pub carriers: u8,
    /// The units whose coordinates a sprite replaces.
    pub replaced: u8,
    pub has_sprites_from_below: bool,
    pub reads_fog: bool,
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
    pub fn update(&mut self, state: &State, user: &UserShaders) {
        let Self { vertex, fragment, .. } = self;
        let (enabled, stages) =
            (&state.enabled, [VERTEX, FRAGMENT].map(|it| user.stage(state, it)));
        self.user = stages.map(|stage| stage.map(|(executable, _)| executable.serial));
        let [own_vertex, own_fragment] = stages.map(|stage| stage.map(|(_, stage)| stage));

        let separates = enabled.lighting && state.separates_specular();
        vertex.update_lighting(state, enabled.lighting && own_vertex.is_none());
        vertex.is_two_sided |= own_vertex.is_some() && enabled.program_two_side;
        vertex.sizes_points =
            enabled.program_point_size && own_vertex.is_some_and(|it| it.built_ins.point_size);
        vertex.clip_planes = enabled.clip_planes.iter().filter(|is_on| **is_on).count();
        vertex.is_flat = state.is_flat();
        vertex.draws_sprites = enabled.point_sprite;

        fragment.adds_secondary = match own_fragment {
            _ if vertex.is_lit => separates,
            Some(own) => own.built_ins.secondary,
            None => separates || enabled.color_sum,
        };
        fragment.fog_mode = match own_fragment {
            Some(own) => own.fog.map(|fog| match fog {
                shaders::Fog::Linear => GL_LINEAR,
                shaders::Fog::Exp => GL_EXP,
                shaders::Fog::Exp2 => GL_EXP2,
            }),
            None => enabled.fog.then_some(state.fog.mode),
        };
        fragment.reads_fog =
            fragment.fog_mode.is_some() || own_fragment.is_some_and(|it| it.built_ins.fog);
        vertex.uses_fog_coord = fragment.reads_fog && state.fog.source == GL_FOG_COORD;
        fragment.alpha_func =
            Some(state.color.alpha_func).filter(|func| enabled.alpha_test && *func != GL_ALWAYS);
        fragment.stipples_polygons =
            enabled.polygon_stipple && state.common_face_mode() != Some(GL_LINE);
        fragment.replaced = if enabled.point_sprite { state.point.replaced } else { 0 };
        fragment.has_sprites_from_below = state.point.sprite_origin == GL_LOWER_LEFT;
        fragment.coordinates = own_fragment.map_or(0, |it| it.built_ins.coordinates);
        fragment.carriers = own_fragment.map_or(0, carriers);
    }

    pub fn update_units(&mut self, state: &State, samplings: &[Option<Sampling>; TEXTURE_UNITS]) {
        let Self { vertex, fragment, user, .. } = self;
        fragment.units.clear();
        for (number, sampling) in samplings.iter().enumerate() {
            let Some(sampling) = *sampling else { continue };
            let (unit, matrix) = (&state.texture.units[number], &state.matrices.texture[number]);
            fragment.units.push(UnitKey {
                unit: number,
                sampling,
                has_lod_bias: unit.lod_bias != 0.0,
                changes_q: unit.generates[3]
                    || matrix.row(3) != glam::Vec4::W
                    || user[VERTEX].is_some(),
                combiners: environment::combiners(unit, sampling.base_format),
            });
        }
        if user[FRAGMENT].is_none() {
            fragment.coordinates = fragment.units.iter().fold(0, |all, key| all | 1 << key.unit);
        }
        vertex.coordinates.clear();
        for unit in slot::members(fragment.coordinates).filter(|_| user[VERTEX].is_none()) {
            let modes = state.texture.units[unit].generation_modes();
            let has_matrix = state.matrices.texture[unit] != Mat4::IDENTITY;
            vertex.coordinates.push(CoordinateKey { modes, has_matrix });
        }
        vertex.normalizes = state.enabled.normalize && vertex.uses_normals();
    }

    /// The units whose coordinates the fragment stage reads, as bits.
    #[inline]
    pub fn units(&self) -> u8 {
        self.fragment.coordinates
    }

    /// Whether the vertices have yet to be transformed.
    pub fn has_vertex_stage(&self) -> bool {
        matches!(self.shape.source, Source::Objects | Source::Captured)
    }

    /// The slots that the shader reads.
    pub fn inputs(&self, [own, _]: Stages) -> Slots {
        let Self { shape, vertex, fragment, .. } = self;
        if let Some(own) = own.filter(|_| self.has_vertex_stage()) {
            return own.attributes.iter().fold(0, |slots, input| slots | 1 << slot_of(*input));
        }
        let is_projected = !self.has_vertex_stage();
        let has_place =
            is_projected && (shape.source, shape.class) != (Source::Window, Class::Polygons);
        let optional = [
            (slot::NORMAL, vertex.uses_normals() || has_place),
            (slot::COLOR, !vertex.is_lit || vertex.tracked != [[false; 4]; 2]),
            (slot::SECONDARY_COLOR, fragment.adds_secondary && !vertex.is_lit),
            (slot::FOG_COORD, vertex.uses_fog_coord || (is_projected && fragment.reads_fog)),
            (slot::MATRIX, shape.has_palette),
            (slot::MATERIAL, shape.has_materials),
        ];
        let units = self.units() | if is_projected { fragment.carriers } else { 0 };
        let always = 1 << slot::POSITION | Slots::from(units) << slot::TEX_COORD;
        optional.iter().fold(always, |slots, &(slot, is_read)| slots | Slots::from(is_read) << slot)
    }
}

fn slot_of(input: Input) -> usize {
    match input {
        Input::Position => slot::POSITION,
        Input::Normal => slot::NORMAL,
        Input::Color => slot::COLOR,
        Input::Secondary => slot::SECONDARY_COLOR,
        Input::Fog => slot::FOG_COORD,
        Input::Coordinates(unit) => slot::TEX_COORD + unit,
        Input::Generic(index) => slot::generic(index as u32),
    }
}

/// There may be too few. Unit 0 comes last, since feedback reports it.
fn carriers(stage: &Stage) -> u8 {
    let free = (0..TEXTURE_UNITS).rev().filter(|unit| stage.built_ins.coordinates >> unit & 1 == 0);
    free.take(varyings::carried_vectors(stage)).fold(0, |units, unit| units | 1 << unit)
}

impl VertexKey {
    fn update_lighting(&mut self, state: &State, is_lit: bool) {
        let lighting = &state.lighting;
        self.is_lit = is_lit;
        self.is_two_sided = self.is_lit && lighting.two_side;
        self.has_local_viewer = self.is_lit && lighting.local_viewer;
        self.tracked = [[false; 4]; 2];
        self.lights.clear();
        if !self.is_lit {
            return;
        }
        let sides = if self.is_two_sided { 2 } else { 1 };
        self.tracked[..sides].copy_from_slice(&state.tracked_colors()[..sides]);
        self.lights.extend(flagged(&state.enabled.lights, &lighting.lights).map(|light| {
            LightKey {
                is_positional: light.is_positional(),
                is_attenuated: light.is_positional() && light.attenuation != [1.0, 0.0, 0.0],
                is_spot: light.is_spot(),
                is_specular: light.colors[SPECULAR].xyz() != Vec3::ZERO,
            }
        }));
    }

    pub fn uses_normals(&self) -> bool {
        let needs_normal =
            |mode: &GLenum| matches!(*mode, GL_SPHERE_MAP | GL_NORMAL_MAP | GL_REFLECTION_MAP);
        self.is_lit || self.coordinates.iter().any(|key| key.modes.iter().any(needs_normal))
    }
}
