//! State of the per-fragment operations and of pixel transfer (tables 6.20 to 6.27).

use super::group;
use crate::types::*;

group! {
    ColorBuffer {
        alpha_func: GLenum = GL_ALWAYS,
        alpha_reference: f32 = 0.0,
        /// Source and destination for RGB, then for alpha.
        blend_factors: [GLenum; 4] = [GL_ONE, GL_ZERO, GL_ONE, GL_ZERO],
        blend_equation: GLenum = GL_FUNC_ADD,
        blend_color: [f32; 4] = [0.0; 4],
        logic_op: GLenum = GL_COPY,
        mask: [bool; 4] = [true; 4],
        index_mask: GLuint = GLuint::MAX,
        clear: [f32; 4] = [0.0; 4],
        clear_index: f32 = 0.0,
        draw_buffer: GLenum = GL_BACK,
    }
}

group! {
    Depth {
        func: GLenum = GL_LESS,
        mask: bool = true,
        clear: f64 = 1.0,
    }
}

group! {
    Stencil {
        func: GLenum = GL_ALWAYS,
        reference: i32 = 0,
        value_mask: GLuint = GLuint::MAX,
        /// On stencil failure, on depth failure, and on a pass.
        operations: [GLenum; 3] = [GL_KEEP; 3],
        write_mask: GLuint = GLuint::MAX,
        clear: i32 = 0,
    }
}

group! {
    Transfer {
        map_color: bool = false,
        map_stencil: bool = false,
        index_shift: i32 = 0,
        index_offset: i32 = 0,
        scale: [f32; 4] = [1.0; 4],
        bias: [f32; 4] = [0.0; 4],
        depth_scale: f32 = 1.0,
        depth_bias: f32 = 0.0,
    }
}

group! {
    PixelMode {
        transfer: Transfer = Transfer::default(),
        zoom: [f32; 2] = [1.0; 2],
        read_buffer: GLenum = GL_BACK,
    }
}
