//! Zip, tar and gzip files as they are downloaded.

use std::io::{Cursor, Write};

use engine::heightfield::HeightField;
use flate2::{Compression, GzBuilder};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::joins::grid;
use crate::{assert_note, assert_refused, assert_spacing, decode_raw, elevation, heights};

pub fn zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (name, bytes) in members {
        zip.start_file(*name, options.compression_level(Some(1))).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzip(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut file = GzBuilder::new().filename(name).write(Vec::new(), Compression::fast());
    file.write_all(bytes).unwrap();
    file.finish().unwrap()
}

fn tar(name: &str, bytes: &[u8]) -> Vec<u8> {
    let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
    header.set_size(bytes.len() as u64);
    tar.append_data(&mut header, name, bytes).unwrap();
    tar.into_inner().unwrap()
}

#[test]
fn a_packed_tile_is_the_tile_whatever_the_archive_is_called() {
    let tile = elevation::tile(1201);
    let expected = HeightField::decode("N36W085.hgt", &tile).unwrap();
    let zipped = zip(&[
        ("__MACOSX/srtm/._N36W085.hgt", &[0, 5, 22, 7][..]),
        ("srtm/N36W085.hgt", &tile),
        ("srtm/README", b"The grid has\nncols 1201\nnrows 1201\n"),
    ]);
    let gzipped = gzip("N36W085.hgt", &tile);
    for (name, file) in [
        ("N36W085.SRTMGL3.hgt.zip", &zipped),
        ("download", &zipped),
        ("N36W085.hgt.gz", &gzipped),
        ("N36W085.hgt (1).gz", &gzipped),
        ("N36W085.hgt", &gzipped),
        ("order.tgz", &gzip("order.tar", &tar("tiles/a.zip", &zipped))),
    ] {
        assert!(HeightField::decode(name, file).unwrap() == expected, "{name}");
    }
    let raw = decode_raw("3x2:u8", &zip(&[("export.dat", [1, 2, 3, 4, 5, 6])])).unwrap();
    assert_eq!(raw.get(2, 1), 6.0);
}

#[test]
fn a_zip_gives_its_maps_with_their_sidecars_and_nothing_else() {
    let header = b"NROWS 2\nNCOLS 2\nXDIM 100\nYDIM 100";
    let prj = b"Projection STATEPLANE\nUnits FEET\nZunits METERS";
    let file = zip(&[("a/b.bil", &[1, 2, 3, 4][..]), ("a/b.HDR", header), ("a/b.prj", prj)]);
    assert_spacing(&HeightField::decode("a.zip", &file).unwrap(), [30.48; 2]);

    let (west, east) = (grid(0, 0, "1 2 3 4"), grid(2, 0, "5 6 7 8"));
    let file = zip(&[
        ("a_dem.asc", west.as_str()),
        ("a_num.tif", "II*\0"),
        ("b.txt", &east),
        ("preview.jpg", "?"),
        ("readme.pdf", "?"),
    ]);
    let field = HeightField::decode("a.zip", &file).unwrap();
    assert_eq!(heights(&field), [1.0, 2.0, 5.0, 6.0, 3.0, 4.0, 7.0, 8.0]);
    assert_note(&field, Some("passed over a.zip/a_num.tif and 1 more"));
}

#[test]
fn a_bad_archive_is_refused() {
    let sound = zip(&[("a.asc", grid(0, 0, "1 2 3 4"))]);
    let gzipped = gzip("a.asc", grid(0, 0, "1 2 3 4").as_bytes());
    for (file, causes) in [
        (zip(&[("readme.txt", "No maps\nin here")]), &["a.zip: no height map"][..]),
        (zip(&[("n.dt1", "UHL1")]), &["a.zip/n.dt1", "DTED", "/vsizip/a.zip/n.dt1"]),
        (sound[..sound.len() / 2].to_vec(), &["cut off"]),
        (gzipped[..gzipped.len() / 2].to_vec(), &["cut off"]),
        ((0..4).fold(sound, |file, _| zip(&[("a.zip", file)])), &["archives within archives"]),
        (b"<html>\n<title>Log in</title>\n".to_vec(), &["this is text"]),
    ] {
        assert_refused(HeightField::decode("a.zip", &file), causes);
    }
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    // Gzip files may follow one another, so this one has 4 GB.
    let endless = gzip("N00E000.hgt", &[0; 1 << 20]).repeat(4000);
    assert_refused(HeightField::decode("a.gz", &endless), &["unpacks to more than 25934402"]);

    let mut file = zip(&[("N00E000.hgt", vec![0; 1 << 17])]);
    let directory = file.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    file[directory + 24..][..4].copy_from_slice(&4_000_000_000u32.to_le_bytes());
    assert_refused(HeightField::decode("a.zip", &file), &["unpacks to more than 25934402"]);
}
