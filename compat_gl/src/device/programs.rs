//! Shader programs and their uniforms.

use glow::HasContext;

use super::Device;

#[derive(Clone, Copy, PartialEq)]
pub struct Program(pub(super) glow::Program);

pub type Location = glow::UniformLocation;

const CORE_HEAD: &str = "#version 330 core\n";
const ES_HEAD: &str = "#version 300 es
precision highp float; precision highp int;
precision highp sampler2D; precision highp sampler3D; precision highp samplerCube;
precision highp sampler2DShadow; precision highp samplerCubeShadow; precision highp usampler2D;
";

impl Device {
    /// Makes a program and uses it, or gives the driver's log. The sources name no version.
    pub fn link(&mut self, vertex: &str, fragment: &str) -> Result<Program, String> {
        let (gl, head) = (&self.gl, if self.capabilities.is_es { ES_HEAD } else { CORE_HEAD });
        // SAFETY: the context is current, and glow passes each string's own length.
        let program = unsafe {
            let raw = gl.create_program()?;
            let shaders = [
                (gl.create_shader(glow::VERTEX_SHADER)?, vertex),
                (gl.create_shader(glow::FRAGMENT_SHADER)?, fragment),
            ];
            for (shader, source) in shaders {
                gl.shader_source(shader, &format!("{head}{source}"));
                gl.compile_shader(shader);
                gl.attach_shader(raw, shader);
            }
            gl.link_program(raw);
            let log = (!gl.get_program_link_status(raw)).then(|| {
                shaders.map(|(shader, _)| gl.get_shader_info_log(shader)).concat()
                    + &gl.get_program_info_log(raw)
            });
            // They live on with the program.
            shaders.into_iter().for_each(|(shader, _)| gl.delete_shader(shader));
            if let Some(log) = log {
                gl.delete_program(raw);
                return Err(log);
            }
            Program(raw)
        };
        self.known.program = None;
        self.use_program(program);
        Ok(program)
    }

    #[inline]
    pub fn use_program(&mut self, program: Program) {
        if self.known.program.replace(program) != Some(program) {
            // SAFETY: the context is current.
            unsafe { self.gl.use_program(Some(program.0)) }
        }
    }

    pub fn locate(&self, program: Program, uniform: &str) -> Option<Location> {
        // SAFETY: the context is current.
        unsafe { self.gl.get_uniform_location(program.0, uniform) }
    }

    /// Of the program in use, as are the vectors below.
    pub fn set_texture_unit(&mut self, sampler: Option<Location>, unit: usize) {
        // SAFETY: the context is current.
        unsafe { self.gl.uniform_1_i32(sampler.as_ref(), unit as i32) }
    }

    #[inline]
    pub fn set_vectors(&mut self, uniform: &Location, floats: &[f32]) {
        // WebGL takes an empty array for an error.
        if !floats.is_empty() {
            // SAFETY: the context is current, and glow passes the slice's own length.
            unsafe { self.gl.uniform_4_f32_slice(Some(uniform), floats) }
        }
    }
}
