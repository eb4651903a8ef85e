//! GLUT's bitmap fonts, as the rows of bits that `glBitmap` takes.

use std::sync::LazyLock;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};

/// One of the `GLUT_BITMAP_*` fonts. They cover Latin-1, and show any other character as `?`.
///
/// Their metrics are freeglut's. The shapes come from another edition of X11's fonts, in which `B`,
/// `D`, a few other characters and many accents differ. Control characters are blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitmapFont(Name);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Fixed8x13,
    Fixed9x15,
}

/// X11's fixed font of 8 by 13 pixels.
pub const GLUT_BITMAP_8_BY_13: BitmapFont = BitmapFont(Name::Fixed8x13);
/// X11's fixed font of 9 by 15 pixels.
pub const GLUT_BITMAP_9_BY_15: BitmapFont = BitmapFont(Name::Fixed9x15);

impl BitmapFont {
    pub(super) fn face(self) -> &'static Face {
        static FIXED_8X13: LazyLock<Face> = LazyLock::new(|| Face::fixed(&iso_8859_1::FONT_8X13));
        static FIXED_9X15: LazyLock<Face> = LazyLock::new(|| Face::fixed(&iso_8859_1::FONT_9X15));
        match self.0 {
            Name::Fixed8x13 => &FIXED_8X13,
            Name::Fixed9x15 => &FIXED_9X15,
        }
    }
}

pub(super) struct Face {
    /// The rows of every glyph, and the distance between lines.
    pub height: i32,
    /// How many of those rows lie below the baseline.
    pub descent: i32,
    /// By Latin-1 code.
    glyphs: Vec<Glyph>,
}

pub(super) struct Glyph {
    /// The width of the rows, and the advance.
    pub width: i32,
    /// From the bottom up, in whole bytes with the leftmost pixel in the highest bit.
    pub rows: Vec<u8>,
}

impl Face {
    pub fn glyph(&self, character: char) -> &Glyph {
        &self.glyphs[usize::from(u8::try_from(character).unwrap_or(b'?'))]
    }

    fn fixed(font: &MonoFont) -> Self {
        // freeglut has one blank row under each glyph.
        let height = font.character_size.height as i32 + 1;
        let glyphs = (0..=u8::MAX).map(|code| Glyph::fixed(font, code.into(), height)).collect();
        Self { height, descent: height - 1 - font.baseline as i32, glyphs }
    }
}

impl Glyph {
    /// Cuts a character out of the font's sheet, and pads it below to `height` rows.
    fn fixed(font: &MonoFont, character: char, height: i32) -> Self {
        let cell = Point::zero() + font.character_size;
        let shown = if character.is_control() { ' ' } else { character };
        let index = font.glyph_mapping.index(shown) as i32;
        let per_row = font.image.size().width as i32 / cell.x;
        let corner = Point::new(index % per_row, index / per_row).component_mul(cell);

        let is_ink = |x, y| {
            let pixel = font.image.pixel(corner + Point::new(x, y));
            x < cell.x && y < cell.y && pixel == Some(BinaryColor::On)
        };
        let byte = |x, y| (x..x + 8).fold(0, |bits, x| bits << 1 | u8::from(is_ink(x, y)));
        let row = |y| (0..cell.x).step_by(8).map(move |x| byte(x, y));
        Self { width: cell.x, rows: (0..height).rev().flat_map(row).collect() }
    }
}
