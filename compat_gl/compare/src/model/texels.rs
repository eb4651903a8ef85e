//! Images in one form, whatever their format, type and packing were.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use compat_gl::private::{Pixels, decode};
use compat_gl::*;
use engine::image::Image;

#[derive(Clone, Default)]
pub struct Texels {
    pub size: [usize; 3],
    /// The bottom row comes first. It is empty if the image was given no data.
    pub rgba: Vec<[u8; 4]>,
    pub digest: u64,
}

pub fn digest(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

impl Texels {
    pub fn new(size: [usize; 3], rgba: Vec<[u8; 4]>) -> Self {
        Self { size, digest: digest(rgba.as_flattened()), rgba }
    }

    pub fn decode(Pixels { layout, bytes }: &Pixels) -> Option<Self> {
        let layout = layout.ok()?;
        let [width, height, depth] = layout.size;
        let is_index =
            layout.type_ != GL_BITMAP && matches!(layout.format, GL_COLOR_INDEX | GL_STENCIL_INDEX);
        let scale = if is_index { 1.0 } else { 255.0 };
        let mut rgba = Vec::new();
        if !layout.is_empty() && bytes.len() >= layout.len() {
            rgba.reserve_exact(width * height * depth);
            for row in 0..height * depth {
                let row = layout.cropped([0, row % height, row / height], [width, 1, 1]);
                let pixels = decode(&row, bytes).ok()?.into_iter();
                rgba.extend(pixels.map(|pixel| pixel.map(|value| (value * scale + 0.5) as u8)));
            }
        }
        Some(Self::new(layout.size, rgba))
    }

    pub fn map(&self, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        Self::new(self.size, self.rgba.iter().copied().map(change).collect())
    }

    pub fn are_like(&self, other: &Self) -> bool {
        (self.size, self.digest) == (other.size, other.digest)
    }

    /// Writes a part that lies within the image.
    pub fn paste(&mut self, part: &Self, [left, bottom, front]: [usize; 3]) {
        let ([width, height, _], [part_width, part_height, _]) = (self.size, part.size);
        let mut rgba = std::mem::take(&mut self.rgba);
        rgba.resize(self.size.iter().product(), [0; 4]);
        for (y, row) in part.rgba.chunks(part_width.max(1)).enumerate() {
            let start =
                ((front + y / part_height) * height + bottom + y % part_height) * width + left;
            if let Some(room) = rgba.get_mut(start..start + row.len()) {
                room.copy_from_slice(row);
            }
        }
        *self = Self::new(self.size, rgba);
    }

    /// With the layers above each other, unless there is no data.
    pub fn picture(&self) -> Option<Image> {
        let [width, height, depth] = self.size.map(|side| side as u32);
        let rgba = self.rgba.as_flattened().to_vec();
        (!rgba.is_empty()).then(|| Image { width, height: height * depth, rgba }.flipped())
    }
}
