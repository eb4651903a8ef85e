//! Compiles shaders on demand, and keeps the ones used last.

use glow::HasContext;
use rustc_hash::FxHashMap;

use super::Backend;
use super::textures::{BITMAP_UNIT, PALETTE_UNIT, PIXELS_UNIT};
use crate::shader::{BLOCK_NAMES, Block, Key, Uniforms, fragment_shader, vertex_shader};
use crate::slot;

const MAX_PROGRAMS: usize = 512;

#[derive(Default)]
pub struct Programs {
    places: FxHashMap<Key, usize>,
    all: Vec<Program>,
    current: usize,
    clock: u64,
}

struct Program {
    raw: glow::Program,
    inputs: u16,
    /// The blocks that it reads, each with its place and the version that it holds.
    blocks: Vec<(usize, glow::UniformLocation, u64)>,
    last_use: u64,
}

impl Backend {
    pub fn select_program(&mut self, key: &Key) {
        let place = self.programs.places.get(key).copied().unwrap_or_else(|| self.add_program(key));
        let programs = &mut self.programs;
        programs.clock += 1;
        programs.all[place].last_use = programs.clock;
        programs.current = place;
    }

    pub fn program_reads(&self, block: Block) -> bool {
        self.programs.all[self.programs.current].blocks.iter().any(|read| read.0 == block as usize)
    }

    /// Binds the selected program with up-to-date uniforms, and gives the slots that it reads.
    pub fn use_program(&mut self, uniforms: &Uniforms) -> u16 {
        let program = &mut self.programs.all[self.programs.current];
        // SAFETY: the context is current, and glow passes each slice's own length.
        unsafe {
            if self.known.program.replace(program.raw) != Some(program.raw) {
                self.gl.use_program(Some(program.raw));
            }
            for (block, location, version) in &mut program.blocks {
                if std::mem::replace(version, uniforms.versions[*block]) != *version {
                    self.gl.uniform_4_f32_slice(Some(location), uniforms.floats(*block));
                }
            }
        }
        let inputs = program.inputs;
        if inputs >> slot::MATRIX & 1 != 0 {
            self.use_palette(uniforms);
        }
        inputs
    }

    #[cold]
    fn add_program(&mut self, key: &Key) -> usize {
        let program = self.compile(key);
        let Programs { places, all, .. } = &mut self.programs;
        let place = match (0..all.len()).min_by_key(|place| all[*place].last_use) {
            Some(oldest) if all.len() == MAX_PROGRAMS => {
                places.retain(|_, place| *place != oldest);
                // SAFETY: the context is current.
                unsafe { self.gl.delete_program(std::mem::replace(&mut all[oldest], program).raw) };
                oldest
            }
            _ => {
                all.push(program);
                all.len() - 1
            }
        };
        places.insert(key.clone(), place);
        place
    }

    fn compile(&mut self, key: &Key) -> Program {
        let gl = &self.gl;
        let stages = [
            (glow::VERTEX_SHADER, vertex_shader(key)),
            (glow::FRAGMENT_SHADER, fragment_shader(key)),
        ];
        // SAFETY: the context is current, and glow passes each string's own length.
        unsafe {
            let raw = gl.create_program().expect("a current context has program names to give");
            let shaders = stages.each_ref().map(|(stage, source)| {
                let shader =
                    gl.create_shader(*stage).expect("a current context has shader names to give");
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(raw, shader);
                shader
            });
            gl.link_program(raw);
            if !gl.get_program_link_status(raw) {
                let logs = shaders.map(|shader| gl.get_shader_info_log(shader)).concat();
                eprintln!(
                    "compat_gl: the driver refused a shader: {logs}{}",
                    gl.get_program_info_log(raw)
                );
            }
            shaders.into_iter().for_each(|shader| gl.delete_shader(shader));

            gl.use_program(Some(raw));
            self.known.program = Some(raw);
            let textures =
                key.fragment.units.iter().map(|key| (format!("u_texture{}", key.unit), key.unit));
            let own =
                [("u_pixels", PIXELS_UNIT), ("u_bitmap", BITMAP_UNIT), ("u_palette", PALETTE_UNIT)];
            for (name, unit) in textures.chain(own.map(|(name, unit)| (name.to_owned(), unit))) {
                gl.uniform_1_i32(gl.get_uniform_location(raw, &name).as_ref(), unit as i32);
            }
            let locate = |(block, name): (usize, &&str)| {
                Some((block, gl.get_uniform_location(raw, name)?, 0))
            };
            let blocks = BLOCK_NAMES.iter().enumerate().filter_map(locate).collect();
            Program { raw, inputs: key.inputs(), blocks, last_use: 0 }
        }
    }
}
