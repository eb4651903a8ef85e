//! Transforms and lights one vertex (sections 2.11 and 2.14). `shader/lighting.glsl` is its twin.

use glam::{Vec3, Vec4};

use super::{Clipper, Vertex};
use crate::render::shader::Transform;
use crate::slot;
use crate::state::*;
use crate::types::*;

pub struct Shader<'a> {
    state: &'a State,
    /// The units whose coordinates are wanted, as bits.
    units: u8,
    is_lit: bool,
    tracked: [[bool; 4]; 2],
    clipper: Clipper<'a>,
}

impl<'a> Shader<'a> {
    pub fn new(state: &'a State, units: u8) -> Self {
        let (is_lit, tracked) = (state.enabled.lighting, state.tracked_colors());
        Self { state, units, is_lit, tracked, clipper: Clipper::new(state) }
    }

    /// One for where only the positions count.
    pub fn for_selection(state: &'a State) -> Self {
        Self { is_lit: false, ..Self::new(state, 0) }
    }

    #[inline]
    pub fn shade(
        &self,
        transform: &Transform,
        materials: Option<&[Material; 2]>,
        given: impl Fn(usize) -> Vec4,
    ) -> Vertex {
        let State { enabled, lighting, fog, matrices, texture, .. } = self.state;
        let (object, color) = (given(slot::POSITION), given(slot::COLOR));
        let materials = materials.unwrap_or(&lighting.materials);
        let eye = transform.to_eye() * object;
        let mut normal = transform.normals * given(slot::NORMAL).truncate();
        if enabled.normalize {
            normal = normal.normalize_or_zero();
        }
        let lit = |side: usize, normal| {
            self.light(&materials[side].tracking(self.tracked[side], color), eye, normal)
        };
        let front =
            if self.is_lit { lit(0, normal) } else { [color, given(slot::SECONDARY_COLOR)] };
        let back = if self.is_lit && lighting.two_side { lit(1, -normal) } else { front };

        let mut coordinates = [Vec4::W; slot::TEXTURE_UNITS];
        for unit in slot::members(self.units) {
            let (given, matrix) = (given(slot::TEX_COORD + unit), matrices.texture[unit]);
            coordinates[unit] = matrix * generate(&texture.units[unit], given, object, eye, normal);
        }
        let clip = transform.to_clip * object;
        Vertex {
            clip,
            position: self.state.viewport.project(clip),
            outside: self.clipper.outside(clip, eye),
            eye,
            colors: [front, back]
                .map(|pair| pair.map(|color| color.min(Vec4::ONE).max(Vec4::ZERO))),
            coordinates,
            fog: if fog.source == GL_FOG_COORD { given(slot::FOG_COORD).x } else { eye.z }.abs(),
            size: None,
            starts_edge: given(slot::EDGE_FLAG).x != 0.0,
        }
    }

    /// The primary and the secondary colour.
    fn light(&self, material: &Material, eye: Vec4, normal: Vec3) -> [Vec4; 2] {
        let (lighting, eye) = (&self.state.lighting, eye.truncate());
        let viewer = if lighting.local_viewer { -eye.normalize_or_zero() } else { Vec3::Z };
        let [mut ambient, mut diffuse, mut specular] = [lighting.ambient, Vec4::ZERO, Vec4::ZERO];
        for light in flagged(&self.state.enabled.lights, &lighting.lights) {
            let (towards, strength) = reach(light, eye);
            ambient += strength * light.colors[AMBIENT];
            let incidence = normal.dot(towards);
            if incidence > 0.0 {
                diffuse += strength * incidence * light.colors[DIFFUSE];
            }
            if incidence > 0.0
                && (light.colors[SPECULAR] * material.colors[SPECULAR]).truncate() != Vec3::ZERO
            {
                let highlight = normal.dot((towards + viewer).normalize_or_zero()).max(0.0);
                specular += strength * highlight.powf(material.shininess) * light.colors[SPECULAR];
            }
        }
        let colors = &material.colors;
        let primary = colors[EMISSION] + ambient * colors[AMBIENT] + diffuse * colors[DIFFUSE];
        let specular = specular * colors[SPECULAR];
        let is_apart = self.state.separates_specular();
        let pair = if is_apart { [primary, specular] } else { [primary + specular, Vec4::ZERO] };
        pair.map(|color| color.with_w(colors[DIFFUSE].w))
    }
}

/// The unit vector towards a light, and how much of it arrives.
fn reach(light: &Light, eye: Vec3) -> (Vec3, f32) {
    let (mut towards, mut strength) = (light.place(), 1.0);
    if light.is_positional() {
        let distance = towards.distance(eye);
        towards = (towards - eye) / distance;
        strength /=
            Vec3::from(light.attenuation).dot(Vec3::new(1.0, distance, distance * distance));
    }
    if light.is_spot() {
        let cone = light.cone();
        let cosine = -towards.dot(cone.truncate());
        strength *= if cosine > cone.w { cosine.powf(light.spot_exponent) } else { 0.0 };
    }
    (towards, strength)
}

fn generate(unit: &Unit, given: Vec4, object: Vec4, eye: Vec4, normal: Vec3) -> Vec4 {
    let reflection = || eye.truncate().normalize_or_zero().reflect(normal);
    let modes = unit.generation_modes();
    Vec4::from_array(std::array::from_fn(|i| match modes[i] {
        GL_OBJECT_LINEAR => object.dot(unit.generators[i].object_plane),
        GL_EYE_LINEAR => eye.dot(unit.generators[i].eye_plane),
        GL_SPHERE_MAP => reflection()[i] * 0.5 / (reflection() + Vec3::Z).length() + 0.5,
        GL_REFLECTION_MAP => reflection()[i],
        GL_NORMAL_MAP => normal[i],
        _ => given[i],
    }))
}
