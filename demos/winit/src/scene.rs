//! One frame of legacy calls, then glow's, then legacy calls again.

use std::time::Instant;

use compat_gl::*;
use glow::HasContext;

const VERTEX_SHADER: &str = "#version 330 core
    uniform mat4 projection, modelview;
    out vec2 place;
    void main() {
        place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
        gl_Position = projection * modelview * vec4(2.4 * place.x, -0.2, 2.4 * place.y, 1.0);
    }";
const FRAGMENT_SHADER: &str = "#version 330 core
    uniform float time;
    in vec2 place;
    out vec4 color;
    void main() {
        if (length(place) > 1.0) discard;
        float wave = 0.5 + 0.5 * sin(30.0 * length(place) - 4.0 * time);
        color = vec4(mix(vec3(0.0, 0.2, 0.6), vec3(0.2, 0.6, 1.0), wave), 1.0);
    }";

pub struct Scene {
    gl: glow::Context,
    program: glow::Program,
    no_vertices: glow::VertexArray,
    start: Instant,
}

impl Scene {
    /// # Safety
    /// `gl` must be the current context, for as long as the scene lives.
    pub unsafe fn new(gl: glow::Context) -> Result<Self, String> {
        for capability in [GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL] {
            glEnable(capability);
        }
        // SAFETY: the caller's promise.
        with_core(|| unsafe {
            let program = gl.create_program()?;
            for (stage, source) in
                [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)]
            {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            Ok(Self { no_vertices: gl.create_vertex_array()?, gl, program, start: Instant::now() })
        })
    }

    pub fn draw(&self, (width, height): (i32, i32)) {
        let time = self.start.elapsed().as_secs_f32();
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glMatrixMode(GL_PROJECTION);
        glLoadIdentity();
        gluPerspective(45.0, f64::from(width) / f64::from(height), 1.0, 20.0);
        glMatrixMode(GL_MODELVIEW);
        glLoadIdentity();
        gluLookAt(0.0, 2.5, 5.5, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
        glRotatef(30.0 * time, 0.0, 1.0, 0.0);

        glColor3f(1.0, 0.0, 0.0);
        glutSolidTeapot(1.0);
        self.draw_pond(time);
        glColor3f(0.0, 1.0, 0.0);
        glRotatef(70.0, 1.0, 0.0, 0.0);
        glutSolidTorus(0.08, 2.0, 12, 64);
    }

    /// The shader takes the legacy matrices as uniforms, and inherits the viewport and depth test.
    fn draw_pond(&self, time: f32) {
        let Self { gl, program, no_vertices, .. } = self;
        let matrices = [("projection", GL_PROJECTION_MATRIX), ("modelview", GL_MODELVIEW_MATRIX)]
            .map(|(uniform, name)| {
                let mut matrix = [0.0; 16];
                glGetFloatv(name, &mut matrix);
                (uniform, matrix)
            });
        // SAFETY: the promise of `new`, and the draw reads no vertex data.
        with_core(|| unsafe {
            let find = |uniform| gl.get_uniform_location(*program, uniform);
            gl.use_program(Some(*program));
            for (uniform, matrix) in matrices {
                gl.uniform_matrix_4_f32_slice(find(uniform).as_ref(), false, &matrix);
            }
            gl.uniform_1_f32(find("time").as_ref(), time);
            gl.bind_vertex_array(Some(*no_vertices));
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        });
    }
}
