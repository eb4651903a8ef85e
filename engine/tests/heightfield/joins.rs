//! Several tiles as one map.

use engine::heightfield::{HeightField, Options, Progress};
use tiff::tags::Tag;

use crate::archives::zip;
use crate::geotiffs::keyed;
use crate::tiff_file::{SIGNED, TiffFile};
use crate::{Folder, assert_note, assert_refused, assert_spacing, heights};

/// A text grid of 2x2 cells of 10 m, this many cells east and north of a common corner.
pub fn grid(east: i32, north: i32, samples: &str) -> String {
    let (x, y) = (500_000 + 10 * east, 4_000_000 + 10 * north);
    format!("ncols 2\nnrows 2\nxllcorner {x}\nyllcorner {y}\ncellsize 10\n{samples}\n")
}

/// The same as a GeoTIFF of whole numbers, with these keys.
fn tiff(east: f64, keys: &[[u16; 2]], samples: [i16; 4]) -> Vec<u8> {
    keyed(TiffFile::new([2, 2], SIGNED, 16, false), keys)
        .doubles(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0])
        .doubles(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 5e5 + 10.0 * east, 4_000_020.0, 0.0])
        .one_strip(samples.map(i16::to_le_bytes))
}

/// An SRTM tile of a slope that goes on through its neighbours.
fn tile(east: i16, south: i16) -> Vec<u8> {
    let row = |row| (0..1201).map(move |column| 1200 * (east - south) + column - row);
    (0..1201).flat_map(row).flat_map(i16::to_be_bytes).collect()
}

#[test]
fn srtm_tiles_share_their_borders_even_across_the_date_line() {
    for [first, east, south] in
        [["N00W001", "N00E000", "S01W001"], ["N00E179", "N00W180", "S01E179"]]
    {
        let [first, east, south] = [first, east, south].map(|name| format!("{name}.hgt"));
        let folder = Folder::with(&[
            (&first, tile(0, 0)),
            (&east, tile(1, 0)),
            (&south, tile(0, 1)),
            ("again.zip", zip(&[(&first, tile(0, 0))])),
            ("readme.txt", b"Three tiles\n".to_vec()),
        ]);
        let field = folder.open(&[""]).unwrap();
        assert_eq!((field.columns(), field.rows(), field.voids()), (2401, 2401, 1200 * 1200));
        for (column, row) in [(0, 0), (1200, 1200), (2400, 1200), (1201, 7), (1200, 2400)] {
            assert_eq!(field.get(column, row), column as f32 - row as f32);
            assert!(!field.is_outside(column, row));
        }
        assert!(field.is_outside(1201, 1201));
        assert_spacing(&field, [92.77, 92.15]);
        assert_note(&field, None);
    }
}

#[test]
fn tiles_of_different_kinds_abut_in_any_order() {
    let folder = Folder::with(&[
        ("a.tif", tiff(0.0, &[[1024, 1]], [1, 2, 3, 4])),
        ("b.asc", grid(2, 0, "5.5 6 7 8").into()),
        // Its tie point is the middle of a cell, which puts it half a cell further north.
        ("c.tif", tiff(2.5, &[[1024, 1], [1025, 2]], [9, 9, 9, 9])),
        ("b.asc.aux.xml", b"<PAMDataset/>".to_vec()),
        ("LICENSE", b"CC BY 4.0\n".to_vec()),
    ]);
    let moved = Some("moved by part of a cell");
    assert_note(&folder.open(&["a.tif", "c.tif"]).unwrap(), moved);
    for names in [&["a.tif", "b.asc"][..], &["LICENSE", "b.asc", "b.asc.aux.xml", "a.tif", "a.tif"]]
    {
        let field = folder.open(names).unwrap();
        assert_eq!(heights(&field), [1.0, 2.0, 5.5, 6.0, 3.0, 4.0, 7.0, 8.0]);
        assert_spacing(&field, [10.0; 2]);
        assert_note(&field, None);
    }
}

#[test]
fn a_missing_tile_is_outside_though_a_hole_is_not() {
    let ring = [(0, 0), (2, 0), (4, 0), (0, 2), (4, 2), (0, 4), (2, 4)];
    let mut files =
        Vec::from_iter(ring.map(|(x, y)| (format!("{x}{y}.asc"), grid(x, y, "1 1 1 1"))));
    files.push(("holed.asc".into(), grid(4, 4, "1 1 nan 1")));
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text)));
    let folder = Folder::with(&files);

    let (mut shares, mut options) = (Vec::new(), Options::default());
    let mut note = |progress| {
        if let Progress::Reading(share) = progress {
            shares.push(share);
        }
    };
    options.progress = Some(&mut note);
    let field = HeightField::open_with(folder.0.path(), options).unwrap();
    assert_eq!((field.voids(), field.is_outside(2, 3), field.is_outside(4, 1)), (5, true, false));
    assert!(shares.is_sorted() && shares.ends_with(&[1.0]));
}

#[test]
fn tiles_that_do_not_fit_are_named() {
    let utm = |zone: u16| tiff(2.0, &[[1024, 1], [3072, 32_600 + zone]], [1; 4]);
    for (name, other, causes) in [
        ("b.raw", vec![0; 4], &["b.raw", "no coordinates"][..]),
        (
            "b.asc",
            grid(0, 0, "1 1 1 1").replace("size 10", "size 30").into(),
            &["cell size", "a.tif"],
        ),
        ("b.tif", utm(17), &["b.tif", "reference system", "a.tif"]),
        ("b.tif", tiff(0.0, &[[1024, 2]], [1; 4]), &["reference system"]),
        // Its samples are not even looked at.
        ("b.asc", grid(20_000, 0, "no numbers").into(), &["20000x2", "16385"]),
        ("b.asc", grid(2, 0, "9 9 9 9").into(), &["b.asc", "other heights"]),
    ] {
        let folder = Folder::with(&[("a.tif", utm(16)), (name, other)]);
        assert_refused(folder.open(&["a.tif", name]), causes);
        assert_refused(folder.open(&["a.tif", "absent.hgt"]), &["absent.hgt", "cannot read"]);
    }
    assert_refused(Folder::with(&[("a.prj", "")]).open(&[""]), &["no height map"]);
}
