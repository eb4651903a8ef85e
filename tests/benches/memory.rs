//! Resident memory over many frames that each create, draw and delete a list, a texture and a buffer.

use compat_gl::*;
use tests::measure::memory_kib;

const FRAMES: u32 = 10_000;
/// By now the shaders are compiled and the stream buffer has been gone through.
const EARLY: u32 = 1_000;

/// Names are never used twice, so that whatever is kept for a dead one adds up.
fn frame(name: GLuint) {
    let corners: Vec<[f32; 2]> = (0..300).map(|i| (i as f32).sin_cos().into()).collect();
    glClear(GL_COLOR_BUFFER_BIT);

    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, &[name; 32 * 32]);
    glEnable(GL_TEXTURE_2D);

    glNewList(name, GL_COMPILE);
    glBegin(GL_LINE_STRIP);
    corners.iter().for_each(|corner| glVertex2fv(corner));
    glEnd();
    glEndList();
    glCallList(name);

    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, size_of_val(&corners[..]) as isize, &corners, GL_STATIC_DRAW);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDrawArrays(GL_POINTS, 0, corners.len() as i32);

    glDeleteLists(name, 1);
    glDeleteTextures(1, &[name]);
    glDeleteBuffers(1, &[name]);
    glFinish();
    end_frame();
    assert_eq!(glGetError(), GL_NO_ERROR);
}

fn main() {
    println!("| Path | KiB at frame {EARLY} | KiB at frame {FRAMES} | Ratio |\n|---|---|---|---|");
    for mode in [Mode::Core, Mode::Native] {
        let [early, late] = tests::on(mode, (32, 32), || {
            [1..=EARLY, EARLY + 1..=FRAMES].map(|names| {
                names.for_each(frame);
                memory_kib("VmRSS")
            })
        });
        println!("| {mode:?} | {early} | {late} | {:.3} |", late / early);
    }
}
