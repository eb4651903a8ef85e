//! Heights that web map tiles spread over red, green and blue.

/// How the three bytes of a colour give a height in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColourEncoding {
    /// Mapbox's: tenths of a metre from -10,000.
    TerrainRgb,
    /// Mapzen's: 256ths of a metre from -32,768.
    Terrarium,
}

impl ColourEncoding {
    /// The height of an RGB or RGBA pixel. One that is transparent is a void.
    pub(super) fn height(self, pixel: &[u8]) -> f32 {
        let code = f64::from(u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]));
        match self {
            _ if pixel.get(3) == Some(&0) => f32::NAN,
            Self::TerrainRgb => (code / 10.0 - 10_000.0) as f32,
            Self::Terrarium => (code / 256.0 - 32_768.0) as f32,
        }
    }
}
