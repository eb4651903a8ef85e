//! Makes the files that the `assets` crate embeds. Every run gives the same bytes.

mod buggy;
mod dunes;
mod emblems;
mod flight;
mod fractal;
mod islands;
mod paint;
mod pictures;
mod sky;
mod surfaces;
#[cfg(test)]
mod tests;
mod valley;

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use engine::image::{Image, PcxCompression, PcxFormat};
use image::codecs::jpeg::JpegEncoder;
use image::{ColorType, GrayImage, ImageFormat};

/// Writes the demos' artwork.
#[derive(Parser)]
struct Arguments {
    /// Where to write the files
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../files"))]
    folder: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { folder } = Arguments::parse();
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (name, bytes) in files()? {
        let path = folder.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let tga = |image| encode(&image, ImageFormat::Tga);
    let bmp = |image| encode(&image, ImageFormat::Bmp);
    let crossing_rows = PcxFormat::RGB.with_compression(PcxCompression::RunsAcrossRows);
    let island = dunes::Island::new();
    let mut island_heights = Cursor::new(Vec::new());
    island.heights().write_to(&mut island_heights, ImageFormat::Bmp)?;
    let mut files = vec![
        ("grass.tga", tga(surfaces::grass())?),
        ("ground.tga", tga(surfaces::ground())?),
        ("water.tga", tga(surfaces::water())?),
        ("height.tga", tga(surfaces::height_ramp())?),
        ("terrain_260.raw", islands::archipelago().bytes(260)),
        ("terrain_65.raw", islands::bay().bytes(65)),
        ("island_heights.bmp", island_heights.into_inner()),
        ("island_colours.bmp", bmp(island.colours())?),
        ("buggy.png", encode(&buggy::bodywork(), ImageFormat::Png)?),
        ("valley.jpg", jpeg(&valley::valley())?),
        ("flag.bmp", bmp(emblems::flag())?),
        ("chequer.bmp", bmp(emblems::chequer())?),
        ("light_spot.pcx", emblems::light_spot().encode_pcx(PcxFormat::INDEXED)?),
        ("sunset.pcx", pictures::sunset().encode_pcx(PcxFormat::RGB)?),
        ("chart.pcx", pictures::chart().encode_pcx(PcxFormat::INDEXED)?),
        ("julia.pcx", pictures::julia().encode_pcx(crossing_rows)?),
    ];
    for face in sky::FACES {
        files.push((face.file, tga(face.paint())?));
    }
    for (name, picture) in flight::pictures() {
        files.push((name, bmp(picture)?));
    }
    Ok(files)
}

fn encode(image: &Image, format: ImageFormat) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let (width, height) = (image.width, image.height);
    image::write_buffer_with_format(
        &mut file,
        &image.rgb(),
        width,
        height,
        ColorType::Rgb8,
        format,
    )?;
    Ok(file.into_inner())
}

/// At the highest quality, since lighting would show the blocks of a lower one.
fn jpeg(image: &GrayImage) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 100).encode_image(image)?;
    Ok(file)
}
