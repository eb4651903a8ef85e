//! The `terrain` workload of `legacy_bench.c`, call for call, through the safe functions.
//!
//! `bench.py` has callgrind count [`counted_frame`], and checks the grid that this prints.

use std::array;

use compat_gl::*;
use engine::{Size, frame, image::Image};

const SIZE: Size = Size::new(800, 600);
const CELLS: usize = 256;
const SIDE: usize = CELLS + 1;
const WARM_UP: u32 = 3;
const CHECK_FRAME: u32 = 7;
const GRID: usize = 8;

struct Vertex {
    position: [f32; 3],
    color: [f32; 3],
    uv: [f32; 2],
}

fn build_field() -> Vec<Vertex> {
    let vertex = |i: usize| {
        let [x, z, cells] = [i % SIDE, i / SIDE, CELLS].map(|number| number as f32);
        let y = 14.0 * (x * 0.043).sin() * (z * 0.037).cos() + 4.0 * (x * 0.13 + z * 0.11).sin();
        Vertex {
            position: [x - cells / 2.0, y, z - cells / 2.0],
            color: [0.6 + y / 45.0; 3],
            uv: [x * 8.0 / cells, z * 8.0 / cells],
        }
    };
    (0..SIDE * SIDE).map(vertex).collect()
}

fn set_up() {
    let texels: [[u8; 4]; 64 * 64] =
        array::from_fn(|i| [[75, 120, 55, 110], [150, 240, 110, 220]][(i / 16 + i / 1024) % 2]);
    let mut texture = [0];
    glGenTextures(1, &mut texture);
    glBindTexture(GL_TEXTURE_2D, texture[0]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 64, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texels);
    glViewport(0, 0, SIZE.width as _, SIZE.height as _);
    glClearColor(0.1, 0.15, 0.25, 1.0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_2D);
}

fn orbit_camera(frame: u32) {
    let half_width = 5.0 * f64::from(SIZE.width) / f64::from(SIZE.height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-half_width, half_width, -5.0, 5.0, 10.0, 1000.0);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(0.0, 15.0, -260.0);
    glRotatef(45.0, 1.0, 0.0, 0.0);
    glRotatef(20.0 + 0.25 * (frame % 32) as f32, 0.0, 1.0, 0.0);
}

fn render(field: &[Vertex], frame: u32) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    orbit_camera(frame);
    for z in 0..CELLS {
        glBegin(GL_TRIANGLE_STRIP);
        for x in 0..SIDE {
            for row in z..z + 2 {
                let v = &field[row * SIDE + x];
                glColor3f(v.color[0], v.color[1], v.color[2]);
                glTexCoord2f(v.uv[0], v.uv[1]);
                glVertex3f(v.position[0], v.position[1], v.position[2]);
            }
        }
        glEnd();
    }
    glFinish();
}

// SAFETY: nothing else has this name, by which callgrind finds it.
#[unsafe(no_mangle)]
#[inline(never)]
fn counted_frame(field: &[Vertex]) {
    render(field, WARM_UP);
    // A tail call would look to callgrind as if the function had not ended.
    std::hint::black_box(());
}

/// The mean colour of one cell of the grid, in hexadecimal.
fn mean_color(picture: &Image, cell: usize) -> String {
    let (width, height) = (picture.width as usize, picture.height as usize);
    let span = |place: usize, side: usize| place * side / GRID..(place + 1) * side / GRID;
    let (columns, rows) = (span(cell % GRID, width), span(cell / GRID, height));
    let count = columns.len() * rows.len();
    let mean = |channel: usize| {
        let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| y * width + x));
        let sum: usize = pixels.map(|pixel| usize::from(picture.rgba[4 * pixel + channel])).sum();
        format!("{:02x}", (sum + count / 2) / count)
    };
    [0, 1, 2].map(mean).concat()
}

fn main() {
    let field = build_field();
    let picture = tests::on(Mode::Core, SIZE, || {
        set_up();
        for frame in 0..WARM_UP {
            render(&field, frame);
            end_frame();
        }
        counted_frame(&field);
        end_frame();
        render(&field, CHECK_FRAME);
        assert_eq!(glGetError(), GL_NO_ERROR);
        frame::read(SIZE)
    });
    let grid: Vec<_> = (0..GRID * GRID).map(|cell| mean_color(&picture, cell)).collect();
    println!("terrain grid={}", grid.join(","));
}
