//! The picture that the user drapes over the map.

use std::path::Path;

use anyhow::{Result, anyhow};
use engine::image::{Cause, Image};
use engine::shell;
use glam::{U8Vec4, Vec4};

const MAX_SIDE: u32 = 4096;

/// Opaque, white where it was clear, and no larger than a texture can be.
pub fn open(path: &Path) -> Result<Image> {
    let image = Image::open(path).map_err(|error| match error.cause {
        Cause::UnknownFormat => anyhow!("{error}; `gdal_translate -of PNG` converts a GeoTIFF"),
        _ => error.into(),
    })?;
    let factor = image.width.max(image.height).div_ceil(MAX_SIDE);
    let [width, height] = [image.width, image.height].map(|side| side.div_ceil(factor));
    if factor > 1 {
        shell::note(&format!("the picture is shrunk to {width}x{height}"));
    }
    let (pixels, row) = (image.rgba.as_chunks::<4>().0, image.width as usize);
    let on_white = |&pixel: &[u8; 4]| {
        let color = U8Vec4::from(pixel).as_vec4();
        Vec4::splat(255.0).lerp(color.with_w(255.0), color.w / 255.0)
    };
    let (mut rgba, mut sums) = (vec![], vec![Vec4::ZERO; width as usize]);
    for band in pixels.chunks(row * factor as usize) {
        for blocks in band.chunks(row).map(|row| row.chunks(factor as usize)) {
            sums.iter_mut()
                .zip(blocks)
                .for_each(|(sum, block)| *sum += block.iter().map(on_white).sum::<Vec4>());
        }
        let means = sums.iter_mut().map(std::mem::take).map(|sum| sum * 255.0 / sum.w + 0.5);
        rgba.extend(means.flat_map(|mean| mean.as_u8vec4().to_array()));
    }
    Ok(Image { width, height, rgba })
}
