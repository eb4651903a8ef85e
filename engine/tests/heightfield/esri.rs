//! ESRI's ASCII grids, and its binary ones with their headers.

use engine::heightfield::HeightField;

use crate::{Folder, assert_note, assert_refused, assert_spacing, heights};

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\n\
                    NODATA_value -9999\n1.5 -2.25 3\n4 5 -9999\n";

const UTM: &str = r#"PROJCS["UTM",GEOGCS["WGS 84",UNIT["Degree",0.01745]],
    PROJECTION["Transverse_Mercator"],PARAMETER["Central_Meridian",-87.0],UNIT["Meter",1.0]]"#;

#[test]
fn a_text_grid_is_the_same_in_every_spelling() {
    let expected = HeightField::decode("grid.asc", GRID.as_bytes()).unwrap();
    assert_eq!(heights(&expected)[..5], [1.5, -2.25, 3.0, 4.0, 5.0]);
    assert_eq!((expected.voids(), expected.notes()), (1, &[][..]));
    assert_spacing(&expected, [2.5; 2]);

    let void = |word: &str| GRID.replace("5 -9999", &format!("5 {word}"));
    let spellings = [
        format!("\u{FEFF}{GRID}"),
        format!("Höhen, 2024\n\n{GRID}\n\u{1A}"),
        format!("{GRID:400}"),
        GRID.replace('\n', "\r\n"),
        GRID.replace('\n', "\r"),
        GRID.replace('\n', " \n\n  "),
        GRID.replace(' ', "\t"),
        GRID.replace(' ', ","),
        GRID.replace(' ', ", "),
        GRID.replace('.', ","),
        GRID.replace('.', ",").replace(' ', ";"),
        GRID.replace('-', "−"),
        GRID.to_uppercase(),
        GRID.replace("llcorner", "llcenter"),
        GRID.replace("cellsize 2.5", "dx 2.5\ndy 2.5"),
        GRID.replace("ncols 3\nnrows 2", "nrows 2.0\nncols 3"),
        GRID.replace(" 3\n4 5 ", "\n3 4\n5\n"),
        GRID.replace("1.5 -2.25", "+15e-1 -0.225D+01"),
        GRID.replace("-9999", "nan"),
        GRID.replace("-9999", "-3.4028234663852886e+38"),
        GRID.trim_end().to_owned(),
        void("NA"),
        void("-9999.000"),
        void("-1.#IND00"),
    ];
    let utf16 = "\u{FEFF}".encode_utf16().chain(GRID.encode_utf16()).flat_map(u16::to_le_bytes);
    for file in spellings.map(String::into_bytes).into_iter().chain([utf16.collect()]) {
        for name in ["grid.asc", "grid.txt", "grid", "grid.raw"] {
            let field = HeightField::decode(name, &file).unwrap();
            assert!(field == expected, "{}", String::from_utf8_lossy(&file));
        }
    }
}

#[test]
fn a_faulty_text_grid_says_where() {
    for (text, causes) in [
        (GRID.replace("4 5", "4 five"), &["line 8", "\"five\""][..]),
        (GRID.replace("4 5 ", ""), &["6 samples", "has 4"]),
        (format!("{GRID}7\n"), &["6 samples", "line 9"]),
        (GRID.replace("ncols 3", "ncols many"), &["ncols", "many"]),
        (GRID.replace("ncols 3", "ncols 20000"), &["20000x2"]),
        (GRID.replace("3\nnrows 2", "16000\nnrows 16000"), &["cut off"]),
        (GRID.replace("1.5", "1,500"), &["line 7", "1,500", "ambiguous"]),
        (GRID.replace("1.5", "1,500.5"), &["line 7", "1,500.5"]),
    ] {
        assert_refused(HeightField::decode("grid.asc", text.as_bytes()), causes);
    }
}

#[test]
fn a_projection_file_gives_the_units_and_degrees_are_guessed_without_one() {
    let in_degrees = GRID.replace("500000", "-84").replace("4000000", "36.589");
    let in_degrees = in_degrees.replace("cellsize 2.5", "cellsize 0.00083333333");
    let in_feet = UTM.replace(r#""Meter",1.0"#, r#""Foot_US",0.3048006"#);
    let all_in_feet = format!(r#"{in_feet},VERTCS["NAVD88",UNIT["Foot_US",0.3048006]]"#);
    let mercator = UTM.replace("Transverse_", "");
    for (grid, prj, spacing, note) in [
        (in_degrees.as_str(), "", [74.57, 92.47], Some("degrees")),
        (&in_degrees, r#"GEOGCS["WGS 84",UNIT["Degree",0.01745]]"#, [74.57, 92.47], None),
        (&in_degrees, "Projection GEOGRAPHIC\r\nUnits DD\r\nZunits NO", [74.57, 92.47], None),
        (
            &GRID.replace("500000", "0").replace("4000000", "0").replace("2.5", "0.5"),
            "",
            [0.5; 2],
            None,
        ),
        (GRID, UTM, [2.5; 2], None),
        (GRID, &in_feet, [0.762; 2], Some("feet")),
        (GRID, &all_in_feet, [2.5; 2], None),
        (GRID, "Projection UTM\nZone 16\nZunits FEET\nUnits METERS", [8.2; 2], None),
        (&GRID.replace("4000000", "8362699"), &mercator, [1.253; 2], None),
    ] {
        let field = Folder::with(&[("a.asc", grid), ("a.PRJ", prj)]).open(&["a.asc"]).unwrap();
        assert_spacing(&field, spacing);
        assert_note(&field, note);
    }
}

fn binary(name: &str, keys: &str, samples: &[u8]) -> Folder {
    let header = format!("NROWS 2\nNCOLS 2\nULXMAP 500015\nULYMAP 4e6\nXDIM 30\nYDIM 20\n{keys}");
    Folder::with(&[(name, samples), ("a.hdr", header.as_bytes())])
}

#[test]
fn a_header_describes_binary_samples_and_stands_for_them() {
    let (signed, plain) = ([-5i16, 300, 7, 8], [1.0, 2.0, 3.0, 4.0]);
    let (expected, tall) = (signed.map(f32::from), [1u16, 40_000, 3, 4]);
    for (name, keys, samples, expected) in [
        ("a.bil", "NBITS 16\nBYTEORDER I", signed.map(i16::to_le_bytes).concat(), expected),
        ("a.DEM", "nbits 16\r\nbyteorder M\r\n", signed.map(i16::to_be_bytes).concat(), expected),
        ("a.bil", "NBITS 16", tall.map(u16::to_le_bytes).concat(), tall.map(f32::from)),
        ("a.flt", "byteorder MSBFIRST", expected.map(f32::to_be_bytes).concat(), expected),
        ("a.bil", "NBITS 32\nPIXELTYPE FLOAT", expected.map(f32::to_le_bytes).concat(), expected),
        ("a.bil", "NBITS 8\nSKIPBYTES 1\nTOTALROWBYTES 3", vec![9, 1, 2, 9, 3, 4], plain),
        ("a.bil", "NBANDS 2\nLAYOUT BIL", vec![1, 2, 9, 9, 3, 4, 9, 9], plain),
        ("a.bip", "NBANDS 2\nLAYOUT BIP", vec![1, 9, 2, 9, 3, 9, 4, 9], plain),
        ("a.bsq", "NBANDS 2\nLAYOUT BSQ", vec![1, 2, 3, 4, 9, 9, 9, 9], plain),
    ] {
        let folder = binary(name, keys, &samples);
        for names in [&[name][..], &["a.hdr"], &["a.hdr", name], &[""]] {
            let field = folder.open(names).unwrap();
            assert_eq!(heights(&field), expected, "{keys}");
            assert_spacing(&field, [30.0, 20.0]);
        }
    }
    let field = binary("a.bil", "NODATA 9", &[1, 1, 9, 1]).open(&["a.bil"]).unwrap();
    assert_eq!((heights(&field), field.voids()), (vec![1.0; 4], 1));
}

#[test]
fn binary_samples_and_their_header_need_each_other() {
    assert_refused(HeightField::decode("a.bil", &[0; 16]), &["a.bil", ".hdr", "--raw"]);
    assert_refused(binary("b.bil", "", &[0; 4]).open(&["a.hdr"]), &["a.hdr", "not beside it"]);
    for (keys, cause) in
        [("NBITS 16", "calls for 8 bytes"), ("NBITS 4", "4-bit"), ("NBANDS 0", "nbands")]
    {
        assert_refused(binary("a.bil", keys, &[0; 4]).open(&["a.bil"]), &[cause]);
    }
}
