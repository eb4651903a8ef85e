//! A sky that ends in haze, for scenes with fog.

use anyhow::Result;
use engine::{image::Image, skybox::SkyBox};

use crate::artwork;

/// The colour of the fog, and of the sky below the horizon.
pub const HAZE: [u8; 4] = [211, 237, 254, 255];

/// Uploads the box, whose faces are 10 units from the eye.
pub fn sky_box() -> Result<SkyBox> {
    let [top, front, back, right, left] = assets::HAZY_SKY.map(|face| artwork::image(None, face));
    let no_floor = Image { width: 1, height: 1, rgba: HAZE.to_vec() };
    Ok(SkyBox::new(&[top?, no_floor, front?, back?, right?, left?], 10.0))
}
