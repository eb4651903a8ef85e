//! Generated artwork for the compat_gl demos, embedded in the formats that the tutorials load.
//!
//! The package in `generator/` makes every file but [`JACKSBORO`].
//! A binary holds only the assets that it names.

/// An embedded file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Asset {
    /// The file's name, whose extension gives its format.
    pub name: &'static str,
    /// The file's contents.
    pub bytes: &'static [u8],
}

macro_rules! embed {
    ($name:literal) => {
        Asset { name: $name, bytes: include_bytes!(concat!("../files/", $name)) }
    };
}

/// A meadow that tiles: 512x512 RGB TGA.
pub const GRASS: Asset = embed!("grass.tga");

/// Pale, uncoloured ground that tiles, for [`HEIGHT_RAMP`] to tint: 256x256 RGB TGA.
pub const GROUND: Asset = embed!("ground.tga");

/// A rippled sea that tiles: 256x256 RGB TGA.
pub const WATER: Asset = embed!("water.tga");

/// Sand, green, rock and snow, from the shore upwards: 256x1 RGB TGA.
pub const HEIGHT_RAMP: Asset = embed!("height.tga");

/// Islands, for a sea at about level 17 of 255: 260x260 raw bytes.
pub const TERRAIN_260: Asset = embed!("terrain_260.raw");

/// An island with a bay, for a sea at about level 20 of 255: 65x65 raw bytes.
pub const TERRAIN_65: Asset = embed!("terrain_65.raw");

/// An island to drive on, with the sea at index 0: 40x40 8-bit BMP.
pub const ISLAND_HEIGHTS: Asset = embed!("island_heights.bmp");

/// The sea, sand, grass and rock of [`ISLAND_HEIGHTS`]: 512x512 24-bit BMP.
pub const ISLAND_COLOURS: Asset = embed!("island_colours.bmp");

/// A buggy's bonnet, bumper and wheels from the driver's seat, on black: 1024x256 RGB PNG.
pub const BUGGY: Asset = embed!("buggy.png");

/// A winding valley between ridges: 256x256 grey JPEG.
pub const VALLEY: Asset = embed!("valley.jpg");

/// The top, bottom, front (-Z), back, right (+X) and left of a sky box: 512x512 RGB TGA.
///
/// The sides are upright from inside. The first rows of the top and bottom meet the front.
pub const SKY: [Asset; 6] = [
    embed!("sky_top.tga"),
    embed!("sky_bottom.tga"),
    embed!("sky_front.tga"),
    embed!("sky_back.tga"),
    embed!("sky_right.tga"),
    embed!("sky_left.tga"),
];

/// Peaks before a rising sun: 512x256 24-bit BMP.
pub const FLAG: Asset = embed!("flag.bmp");

/// Eight by eight squares: 256x256 24-bit BMP.
pub const CHEQUER: Asset = embed!("chequer.bmp");

/// A pool of warm light: 256x256 8-bit PCX.
pub const LIGHT_SPOT: Asset = embed!("light_spot.pcx");

/// Pictures that trip careless PCX loaders: 24-bit and 8-bit with padded rows, then 24-bit
/// with runs that cross rows.
pub const PCX_SAMPLES: [Asset; 3] =
    [embed!("sunset.pcx"), embed!("chart.pcx"), embed!("julia.pcx")];

/// A jet's paint from above, nose up: 256x256 24-bit BMP.
pub const LIVERY: Asset = embed!("livery.bmp");

/// A white spot that fades to black: 128x128 24-bit BMP.
pub const GLOW: Asset = embed!("glow.bmp");

/// Clouds on blue that tile: 512x512 24-bit BMP.
pub const CLOUDS: Asset = embed!("clouds.bmp");

/// Ridges either side of a sound, which tile, for water at level 154 of 255: 128x128 grey BMP.
pub const RIDGES: Asset = embed!("ridges.bmp");

/// The faces of [`SKY`] but the bottom, for a sky that ends in haze: 256x256 24-bit BMP.
pub const HAZY_SKY: [Asset; 5] = [
    embed!("haze_top.bmp"),
    embed!("haze_front.bmp"),
    embed!("haze_back.bmp"),
    embed!("haze_right.bmp"),
    embed!("haze_left.bmp"),
];

/// The Cumberland Mountains around Jacksboro, Tennessee, in metres: 403x344 GeoTIFF.
///
/// This one is not generated. It is public-domain data of the U.S. Geological Survey.
pub const JACKSBORO: Asset = embed!("jacksboro.tif");
