//! Scaling, mipmaps and the image loader.

use compat_gl::*;
use engine::Size;
use engine::image::{Image, PcxFormat};
use tests::{assert_same_result, on};

mod libglu {
    #[link(name = "GLU")]
    #[rustfmt::skip]
    unsafe extern "C" {
        pub fn gluScaleImage(
            format: u32, w: i32, h: i32, from: u32, input: *const u8,
            new_w: i32, new_h: i32, to: u32, output: *mut u8,
        ) -> i32;
        pub fn gluBuild1DMipmaps(
            target: u32, inner: u32, w: i32, format: u32, type_: u32, data: *const u8,
        ) -> i32;
        pub fn gluBuild2DMipmaps(
            target: u32, inner: u32, w: i32, h: i32, format: u32, type_: u32, data: *const u8,
        ) -> i32;
        pub fn gluBuild3DMipmaps(
            target: u32, inner: u32, w: i32, h: i32, d: i32, format: u32, type_: u32, data: *const u8,
        ) -> i32;
        pub fn gluBuild2DMipmapLevels(
            target: u32, inner: u32, w: i32, h: i32, format: u32, type_: u32,
            level: i32, base: i32, max: i32, data: *const u8,
        ) -> i32;
    }
}

const BYTE: GLenum = GL_UNSIGNED_BYTE;

/// More bytes than any image here needs.
fn noise() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..1 << 14).map(|_| random.u8(..)).collect()
}

fn greatest_difference(ours: &[u8], theirs: &[u8]) -> u8 {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max().expect("some pixels")
}

#[test]
fn images_scale_as_in_libglu() {
    let (input, mut random) = (noise(), fastrand::Rng::with_seed(2));
    on(Mode::Native, Size::new(8, 8), || {
        for _ in 0..200 {
            let [w, h, new_w, new_h] = [(); 4].map(|()| random.i32(1..20));
            let format = random.choice([GL_RGB, GL_RGBA, GL_LUMINANCE]).unwrap();
            let from = random.choice([BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT]).unwrap();
            glPixelStorei(GL_UNPACK_ALIGNMENT, 1 << random.u32(..3));
            glPixelStorei(GL_UNPACK_SKIP_ROWS, random.i32(0..3));
            glPixelStorei(GL_PACK_ALIGNMENT, 1 << random.u32(..3));
            glPixelStorei(GL_PACK_SKIP_PIXELS, random.i32(0..3));
            glPixelStorei(GL_PACK_ROW_LENGTH, 23);
            let (mut ours, mut theirs) = ([7; 2048], [7; 2048]);
            assert_eq!(gluScaleImage(format, w, h, from, &input, new_w, new_h, BYTE, &mut ours), 0);
            let (input, output) = (input.as_ptr(), theirs.as_mut_ptr());
            // SAFETY: both buffers are longer than their images.
            unsafe { libglu::gluScaleImage(format, w, h, from, input, new_w, new_h, BYTE, output) };
            // libGLU sums in single precision.
            assert!(greatest_difference(&ours, &theirs) <= 1, "{w}x{h} to {new_w}x{new_h}");
        }
    });
}

#[test]
fn scaling_converts_types_and_refuses_bad_arguments() {
    let (mut floats, mut packed) = ([0.0f32; 3], [0u16]);
    let (rgb, short) = (&[255u8, 0, 51], GL_UNSIGNED_SHORT_5_6_5);
    assert_eq!(gluScaleImage(GL_RGB, 1, 1, BYTE, rgb, 1, 1, GL_FLOAT, &mut floats), 0);
    assert_eq!(floats, [1.0, 0.0, 0.2]);
    let wild = &[9.0f32, f32::NAN, 1.0];
    assert_eq!(gluScaleImage(GL_RGB, 1, 1, GL_FLOAT, wild, 1, 1, short, &mut packed), 0);
    assert_eq!(packed, [0xF81F]);

    let scale = |format, width, new_width, type_| {
        gluScaleImage(format, width, 1, type_, rgb, new_width, 1, type_, &mut [0u8; 3])
    };
    assert_eq!(scale(GL_RGB, 0, 1, BYTE), 0);
    for (width, new_width) in [(-1, 1), (1, -1), (2, 1), (1, 2), (1, GLsizei::MAX)] {
        assert_eq!(scale(GL_RGB, width, new_width, BYTE), GLU_INVALID_VALUE);
    }
    assert_eq!(scale(GL_FOG, 1, 1, BYTE), GLU_INVALID_ENUM);
    assert_eq!(scale(GL_COLOR_INDEX, 1, 1, GL_BITMAP), GLU_INVALID_ENUM);
    assert_eq!(scale(GL_RGBA, 1, 1, short), GLU_INVALID_OPERATION);
}

/// What `build` returns, and the size and pixels of each level of a new texture after it.
fn levels(target: GLenum, build: impl FnOnce() -> GLint) -> (GLint, Vec<[GLint; 3]>, Vec<u8>) {
    let mut texture = [0];
    glGenTextures(1, &mut texture);
    glBindTexture(target, texture[0]);
    let (status, mut sizes, mut pixels) = (build(), Vec::new(), Vec::new());
    for level in 0..8 {
        let size = [GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH].map(|name| {
            let mut side = [0];
            glGetTexLevelParameteriv(target, level, name, &mut side);
            side[0]
        });
        if size[0] > 0 {
            let mut image = vec![0u8; 4 * size.iter().product::<GLint>() as usize];
            glGetTexImage(target, level, GL_RGBA, BYTE, &mut image);
            sizes.push([level, size[0] * size[1], size[2]]);
            pixels.extend(image);
        }
    }
    assert_eq!(glGetError(), GL_NO_ERROR);
    (status, sizes, pixels)
}

#[test]
fn mipmaps_of_every_dimension_are_libglus() {
    let data = noise();
    macro_rules! compare {
        ($function:ident($target:expr, [$($side:expr),*] $(, $level:expr)*), $tolerance:expr) => {{
            let ours = levels($target, || {
                $function($target, GL_RGBA8, $($side,)* GL_RGBA, BYTE, $($level,)* &data)
            });
            // SAFETY: the data is longer than the image.
            let theirs = levels($target, || unsafe {
                libglu::$function($target, GL_RGBA8, $($side,)* GL_RGBA, BYTE, $($level,)* data.as_ptr())
            });
            let case = (stringify!($function), [$($side,)* $($level),*]);
            assert_eq!((ours.0, &ours.1), (theirs.0, &theirs.1), "{case:?}");
            if theirs.0 == 0 {
                let difference = greatest_difference(&ours.2, &theirs.2);
                assert!(difference <= $tolerance, "{case:?}: {difference}");
            }
        }};
    }
    on(Mode::Native, Size::new(8, 8), || {
        // Where a side is scaled, libGLU sums in single precision.
        for width in [1, 5, 7, 64, 100] {
            compare!(gluBuild1DMipmaps(GL_TEXTURE_1D, [width]), 1);
        }
        compare!(gluBuild2DMipmaps(GL_TEXTURE_2D, [32, 8]), 0);
        compare!(gluBuild3DMipmaps(GL_TEXTURE_3D, [8, 8, 8]), 0);
        for [level, base, max] in [[0, 0, 4], [1, 2, 4], [2, 2, 2], [1, 0, 2], [0, 3, 2], [0, 0, 5]]
        {
            compare!(gluBuild2DMipmapLevels(GL_TEXTURE_2D, [16, 8], level, base, max), 0);
        }
    });
}

#[test]
fn a_scaled_volume_is_read_under_the_unpack_state_on_both_paths() {
    // The first of four images is skipped, and so is each one's last row.
    let data: Vec<u8> =
        (0..4 * 3 * 4).map(|i| if i < 12 || i % 12 >= 8 { 0 } else { 90 }).collect();
    for depth in [2, 3] {
        let (status, sizes, pixels) = assert_same_result(|| {
            glPixelStorei(GL_UNPACK_SKIP_IMAGES, 1);
            glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 3);
            let (target, grey) = (GL_TEXTURE_3D, GL_LUMINANCE);
            levels(target, || gluBuild3DMipmaps(target, GL_RGB8, 4, 2, depth, grey, BYTE, &data))
        });
        assert_eq!((status, sizes.len()), (0, 3));
        assert!(pixels.chunks(4).all(|pixel| pixel == [90, 90, 90, 255]));
    }
}

#[test]
fn loaded_images_upload_upright_at_odd_widths() {
    let (top, bottom) = ([1, 2, 3, 255], [4, 5, 6, 255]);
    let image = Image { width: 1, height: 2, rgba: [top, bottom].concat() };
    let folder = tempfile::tempdir().unwrap();
    let (png, pcx) = (folder.path().join("a.png"), folder.path().join("a.pcx"));
    image.save_png(&png).unwrap();
    std::fs::write(&pcx, image.encode_pcx(PcxFormat::RGB).unwrap()).unwrap();

    for (path, format) in [(&png, GL_RGBA), (&pcx, GL_RGB)] {
        let loaded = engine::texture::load(path).unwrap();
        assert_eq!(loaded.format, format);
        for (alignment, data) in [(4, loaded.pixels.clone()), (1, loaded.unpadded())] {
            let (_, _, pixels) = assert_same_result(|| {
                glPixelStorei(GL_UNPACK_ALIGNMENT, alignment);
                let (target, width, height) = (GL_TEXTURE_2D, loaded.width, loaded.height);
                levels(target, || {
                    glTexImage2D(target, 0, format, width, height, 0, format, BYTE, &data);
                    0
                })
            });
            assert_eq!(pixels, [bottom, top].concat());
        }
    }
    let error = engine::texture::load("missing.bmp").unwrap_err();
    assert!(error.to_string().contains("missing.bmp"));
}
