//! Reading a drawn frame back, and comparing two of them.

use crate::{Size, image::Image};

/// Reads the lower left `size` pixels of the current context, alpha included.
///
/// Nothing is traced, and the program's pixel packing is left as it was.
pub fn read(size: Size) -> Image {
    let Size { width, height } = size;
    Image { width, height, rgba: compat_gl::read_frame(width, height) }.flipped()
}

/// The frame as a screen shows it, where alpha means nothing.
pub fn opaque(mut frame: Image) -> Image {
    frame.rgba.chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
    frame
}

/// How a frame differs from its reference.
#[derive(Clone, Copy)]
pub struct Difference<'a> {
    actual: &'a Image,
    reference: &'a Image,
}

impl<'a> Difference<'a> {
    /// A pixel differs when one of its channels is off by more than this, of 255.
    pub const CHANNEL_TOLERANCE: u8 = 2;
    /// Two frames match when no more than this share of their pixels differ.
    pub const SHARE_TOLERANCE: f64 = 0.001;

    /// Compares two frames.
    ///
    /// # Panics
    /// If their sizes differ.
    pub fn between(actual: &'a Image, reference: &'a Image) -> Self {
        assert_eq!((actual.width, actual.height), (reference.width, reference.height));
        Self { actual, reference }
    }

    /// The share of pixels that differ, from 0 to 1.
    pub fn share(self) -> f64 {
        let differing = self.errors().filter(|&error| error > Self::CHANNEL_TOLERANCE).count();
        differing as f64 / self.errors().len() as f64
    }

    /// The reference in dim grey with the differing pixels in red, brighter for larger errors.
    pub fn image(self) -> Image {
        let mut image = self.reference.clone();
        for (pixel, error) in image.rgba.chunks_exact_mut(4).zip(self.errors()) {
            let dim = pixel[0] / 16 + pixel[1] / 8 + pixel[2] / 16;
            pixel.copy_from_slice(&if error > Self::CHANNEL_TOLERANCE {
                [error.saturating_add(160), 0, 0, u8::MAX]
            } else {
                [dim, dim, dim, u8::MAX]
            });
        }
        image
    }

    /// Each pixel's largest error in any channel.
    fn errors(self) -> impl ExactSizeIterator<Item = u8> {
        let pixels = |image: &'a Image| image.rgba.chunks_exact(4);
        pixels(self.actual)
            .zip(pixels(self.reference))
            .map(|(a, b)| a.iter().zip(b).fold(0, |worst, (a, b)| a.abs_diff(*b).max(worst)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_differs_from_three_levels_up() {
        let row = |reds: [u8; 4]| Image {
            width: 4,
            height: 1,
            rgba: reds.into_iter().flat_map(|red| [red, 0, 0, 255]).collect(),
        };
        let (actual, reference) = (row([100, 102, 98, 97]), row([100; 4]));
        let difference = Difference::between(&actual, &reference);
        assert_eq!(difference.share(), 0.25);
        assert_eq!(difference.image().rgba[8..], [6, 6, 6, 255, 163, 0, 0, 255]);
    }
}
