//! Checks the committed files.

use assets::*;
use engine::heightfield::HeightField;
use engine::image::Image;
use glam::{IVec2, IVec3, ivec2, ivec3};

fn decode(asset: Asset) -> Image {
    Image::decode(asset.name, asset.bytes).unwrap()
}

fn pixel(image: &Image, at: IVec2) -> IVec3 {
    let start = (at.y * image.width as i32 + at.x) as usize * 4;
    IVec3::from_array([0, 1, 2].map(|channel| image.rgba[start + channel].into()))
}

#[test]
fn embedded_files_are_the_generators_output() {
    let single = [GRASS, GROUND, WATER, HEIGHT_RAMP, TERRAIN_260, TERRAIN_65, FLAG, CHEQUER];
    let embedded = [
        &single[..],
        &[ISLAND_HEIGHTS, ISLAND_COLOURS, BUGGY, VALLEY, LIGHT_SPOT],
        &PCX_SAMPLES,
        &SKY,
        &[LIVERY, GLOW, CLOUDS, RIDGES],
        &HAZY_SKY,
    ]
    .concat();
    let generated = super::files().unwrap();
    assert_eq!(generated.len(), embedded.len());
    for (name, bytes) in generated {
        let is_current = embedded.contains(&Asset { name, bytes: bytes.leak() });
        assert!(is_current, "{name} is stale: run `cargo run --release -p asset_generator`");
    }
}

#[test]
fn textures_change_no_more_across_their_edges_than_inside() {
    for asset in [GRASS, GROUND, WATER] {
        let image = decode(asset);
        let side = image.width as i32;
        for (across, along) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            let step_after = |line: i32| -> i32 {
                let at = |line, i| pixel(&image, across * (line % side) + along * i);
                (0..side).map(|i| (at(line, i) - at(line + 1, i)).abs().element_sum()).sum()
            };
            let inside = (0..side - 1).map(step_after).max().unwrap();
            assert!(step_after(side - 1) <= inside, "{} has a seam", asset.name);
        }
    }
}

#[test]
fn sky_faces_agree_along_all_twelve_edges() {
    // The published sky box's corners at texture coordinates (0, 0), (1, 0) and (0, 1).
    const CORNERS: [[IVec3; 3]; 6] = [
        [ivec3(1, 1, 1), ivec3(-1, 1, 1), ivec3(1, 1, -1)],
        [ivec3(-1, -1, 1), ivec3(1, -1, 1), ivec3(-1, -1, -1)],
        [ivec3(-1, -1, -1), ivec3(1, -1, -1), ivec3(-1, 1, -1)],
        [ivec3(1, -1, 1), ivec3(-1, -1, 1), ivec3(1, 1, 1)],
        [ivec3(1, -1, -1), ivec3(1, -1, 1), ivec3(1, 1, -1)],
        [ivec3(-1, -1, 1), ivec3(-1, -1, -1), ivec3(-1, 1, 1)],
    ];
    let mut seen = std::collections::HashMap::new();
    let mut shared = 0;
    for (asset, [origin, s_end, t_end]) in SKY.into_iter().zip(CORNERS) {
        let texture = decode(asset).flipped();
        assert_eq!((texture.width, texture.height), (512, 512));
        let rim = (1..511).flat_map(|i| [ivec2(i, 0), ivec2(i, 511), ivec2(0, i), ivec2(511, i)]);
        for texel in rim {
            let place = origin * 511 + (s_end - origin) * texel.x + (t_end - origin) * texel.y;
            let colour = pixel(&texture, texel);
            if let Some(neighbour) = seen.insert(place, colour) {
                assert_eq!(colour, neighbour, "{} at {texel}", asset.name);
                shared += 1;
            }
        }
    }
    assert_eq!(shared, 12 * 510);
}

#[test]
fn terrains_rise_from_a_surrounding_sea_to_full_height() {
    for (asset, side) in [(TERRAIN_260, 260), (TERRAIN_65, 65)] {
        let field = HeightField::decode(asset.name, asset.bytes).unwrap();
        assert_eq!((field.columns(), field.rows()), (side, side));
        assert!(asset.bytes.contains(&255));
        let mut rim = (0..side).flat_map(|i| [(i, 0), (0, i), (i, side - 1), (side - 1, i)]);
        assert!(rim.all(|(column, row)| field.get(column, row) == 0.0));
    }
}

#[test]
fn the_published_loader_spoils_every_pcx_sample() {
    for asset in PCX_SAMPLES {
        let right = decode(asset);
        let wrong = Image::decode_as_published(asset.name, asset.bytes).unwrap();
        let spoilt = right.rgba.chunks(4).zip(wrong.rgba.chunks(4)).filter(|(a, b)| a != b).count();
        assert!(spoilt as u32 > right.width * right.height / 10, "{}: {spoilt}", asset.name);
    }
}
