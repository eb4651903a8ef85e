//! What GeoTIFF's tags and sidecars say of a map.

use std::io::Write;

use engine::heightfield::HeightField;
use flate2::write::ZlibEncoder;
use tiff::tags::Tag;

use crate::tiff_file::{TiffFile, UNSIGNED};
use crate::{Folder, assert_spacing, heights};

fn decode(file: &[u8]) -> HeightField {
    HeightField::decode("map.tif", file).unwrap()
}

/// Adds keys whose values are all short.
pub fn keyed(file: TiffFile, keys: &[[u16; 2]]) -> TiffFile {
    let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
    let directory: Vec<_> = [1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect();
    file.shorts(Tag::GeoKeyDirectoryTag, &directory)
}

/// A map of 2x2 bytes.
fn geotiff(keys: &[[u16; 2]]) -> TiffFile {
    keyed(TiffFile::new([2, 2], UNSIGNED, 8, false), keys)
}

#[test]
fn spacing_is_in_the_unit_of_the_heights() {
    const PROJECTED: [u16; 2] = [1024, 1];
    const DEGREES: [u16; 2] = [1024, 2];
    for (keys, step, north, spacing) in [
        (&[DEGREES][..], 1.0 / 1200.0, 36.59, [74.57, 92.47]),
        (&[], 1.0 / 1200.0, -36.59, [74.57, 92.47]),
        (&[DEGREES, [2054, 9104]], 3.0, 36.59 * 3600.0, [74.57, 92.47]),
        (&[PROJECTED, [3076, 9001]], 30.0, 4e6, [30.0; 2]),
        (&[PROJECTED, [3076, 9002]], 100.0, 4e5, [30.48; 2]),
        (&[PROJECTED, [3076, 9003], [4099, 9003]], 100.0, 4e5, [100.0; 2]),
        (&[PROJECTED, [3072, 2274], [4096, 6360]], 100.0, 4e5, [100.0; 2]),
        (&[PROJECTED, [3072, 26916], [4096, 6360]], 30.48, 4e6, [100.0; 2]),
        (&[PROJECTED, [3072, 6529], [4096, 5703]], 100.0, 4e5, [30.48; 2]),
        (&[PROJECTED, [3072, 6528], [4096, 8228]], 30.48, 4e5, [100.0; 2]),
        (&[PROJECTED, [3072, 3395]], 100.0, 8_362_799.0, [50.126; 2]),
        (&[PROJECTED, [3072, 4087]], 100.0, 6_679_269.0, [50.126, 100.083]),
        // Web Mercator, at 60 degrees north.
        (&[PROJECTED, [3072, 3857]], 10.0, 8_399_738.0, [5.0; 2]),
    ] {
        let file = geotiff(keys)
            .doubles(Tag::ModelPixelScaleTag, &[step, step, 0.0])
            .doubles(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, -84.0, north, 0.0]);
        let field = decode(&file.one_strip([[1], [2], [3], [4]]));
        assert_spacing(&field, spacing);
        assert_eq!(heights(&field), [1.0, 2.0, 3.0, 4.0]);
    }
}

#[test]
fn a_transformation_gives_the_spacing_and_where_north_is() {
    let mut matrix = [0.0; 16];
    [matrix[0], matrix[5], matrix[15]] = [30.0, 20.0, 1.0];
    let file = geotiff(&[[1024, 1]]).doubles(Tag::ModelTransformationTag, &matrix);
    let field = decode(&file.one_strip([[1], [2], [3], [4]]));
    assert_spacing(&field, [30.0, 20.0]);
    assert_eq!(heights(&field), [3.0, 4.0, 1.0, 2.0]);
}

#[test]
fn scale_offset_and_unit_come_from_the_tags_or_a_sidecar() {
    let file = |keys, scale, offset| {
        geotiff(keys)
            .no_data("4")
            .doubles(Tag::ModelPixelScaleTag, &[30.48, 30.48, scale])
            .doubles(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 5e5, 4e6, offset])
    };
    let finish = |file: TiffFile| file.one_strip([[1], [2], [3], [4]]);
    let utm = &[[1024, 1], [3072, 32616]][..];
    let tag = r#"<GDALMetadata>
        <Item name="OFFSET" sample="0" role="offset">100</Item>
        <Item name="SCALE" sample="0" role="scale">0.5</Item>
        <Item name="SCALE" sample="1" role="scale">7</Item>
        <Item name="UNITTYPE" sample="0" role="unittype">ft</Item></GDALMetadata>"#;
    let sidecar = r#"<PAMDataset><PAMRasterBand band="1"><Offset>100</Offset><Scale>0.5</Scale>
        <UnitType>US survey foot</UnitType></PAMRasterBand></PAMDataset>"#;
    let folder = Folder::with(&[
        ("tag.tif", finish(file(utm, 9.0, 9.0).text(Tag::Unknown(42112), tag))),
        ("axis.tif", finish(file(&[[1024, 1], [3072, 32616], [4096, 6360]], 0.5, 100.0))),
        ("plain.tif", finish(file(utm, 0.0, 0.0))),
        ("plain.tif.aux.xml", sidecar.into()),
    ]);
    for name in ["tag.tif", "axis.tif", "plain.tif"] {
        let field = folder.open(&[name]).unwrap();
        assert_eq!((field.range(), field.voids()), ([100.5, 101.5], 1), "{name}");
        assert_spacing(&field, [100.0; 2]);
    }
}

#[test]
fn a_world_file_places_a_plain_tiff() {
    let map = geotiff(&[]).one_strip([[1], [2], [3], [4]]);
    let folder = Folder::with(&[("a.tif", &map[..]), ("a.tfw", b"5\n0\n0\n-4\n500000\n4000000\n")]);
    assert_spacing(&folder.open(&["a.tif"]).unwrap(), [5.0, 4.0]);
}

#[test]
fn a_mask_band_or_alpha_marks_voids() {
    let map = || geotiff(&[[1024, 1]]).doubles(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0]);
    let mask = |bits| TiffFile::new([2, 2], UNSIGNED, bits, false);
    let mut deflated = ZlibEncoder::new(Vec::new(), Default::default());
    deflated.write_all(&[0b1100_0000, 0b0100_0000]).unwrap();
    let inner = mask(1)
        .longs(Tag::NewSubfileType, &[4])
        .shorts(Tag::PhotometricInterpretation, &[4])
        .shorts(Tag::Compression, &[8]);
    let samples = map().one_strip([[5], [5], [0], [5]]);
    let alpha = map().shorts(Tag::SamplesPerPixel, &[2]).shorts(Tag::ExtraSamples, &[2]);
    let bands = map().shorts(Tag::SamplesPerPixel, &[3]).shorts(Tag::ExtraSamples, &[0, 2]);
    let planes = [vec![5, 5, 0, 5], vec![255, 255, 0, 9]];
    let folder = Folder::with(&[
        ("inner.tif", inner.after(samples, deflated.finish().unwrap())),
        ("outer.pgm", b"P2 2 2 255 5 5 0 5\n".to_vec()),
        ("outer.pgm.msk", mask(8).one_strip([[255], [255], [0], [255]])),
        ("planes.tif", alpha.clone().shorts(Tag::PlanarConfiguration, &[2]).tiles(2, &planes)),
        ("bands.tif", bands.one_strip([5, 0, 9, 5, 0, 9, 0, 7, 0, 5, 0, 9].map(|byte| [byte]))),
        ("alpha.tif", alpha.one_strip([5, 255, 5, 255, 0, 0, 5, 9].map(|byte| [byte]))),
    ]);
    for name in ["inner.tif", "outer.pgm", "alpha.tif", "planes.tif", "bands.tif"] {
        let field = folder.open(&[name]).unwrap();
        assert_eq!((heights(&field), field.voids()), (vec![5.0; 4], 1), "{name}");
        assert!(field.is_outside(0, 1));
    }
}
