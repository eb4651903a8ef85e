//! Files that do not say all that there is to know of them.

use engine::heightfield::HeightField;

use crate::{Folder, assert_note, assert_refused, decode_raw};

/// 65x65 heights from 0 to 1.
fn hills() -> impl Iterator<Item = f32> {
    (0..65 * 65)
        .map(|at| 0.5 + ((at % 65) as f32 / 9.0).sin() * ((at / 65) as f32 / 7.0).cos() / 2.0)
}

fn words(low: f32, high: f32, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    hills().flat_map(|height| bytes((low + height * (high - low)) as u16)).collect()
}

#[test]
fn big_endian_samples_are_told_by_their_noise() {
    for (low, high) in [(1000.0, 60_000.0), (30_000.0, 30_900.0), (0.0, 700.0)] {
        let swapped = HeightField::decode("a.r16", &words(low, high, u16::to_be_bytes));
        assert_refused(swapped, &["ambiguous", "--raw 65x65:u16be", "--raw 65x65:u16le"]);
        assert_note(
            &HeightField::decode("a.r16", &words(low, high, u16::to_le_bytes)).unwrap(),
            None,
        );
    }
    for round in [f32::round, f32::abs] {
        let floats = |bytes: fn(f32) -> [u8; 4]| {
            Vec::from_iter(hills().flat_map(|height| bytes(round(900.0 * height))))
        };
        assert_refused(HeightField::decode("a.r32", &floats(f32::to_be_bytes)), &["65x65:f32be"]);
        assert_note(&HeightField::decode("a.r32", &floats(f32::to_le_bytes)).unwrap(), None);
    }
    // Bytes that were shifted up look the same, and their shape is right in either order.
    let shifted = HeightField::decode("a.r16", &words(0.0, 255.0, u16::to_be_bytes)).unwrap();
    assert_note(&shifted, Some("--raw 65x65:u16be"));
    let centred = words(0.0, 255.0, |byte| (byte << 8 | 128).to_le_bytes());
    assert_note(&HeightField::decode("a.r16", &centred).unwrap(), Some("--raw 65x65:u16be"));

    let header = b"NROWS 65\nNCOLS 65\nNBITS 16".to_vec();
    let folder = Folder::with(&[("a.bil", words(0.0, 700.0, u16::to_be_bytes)), ("a.hdr", header)]);
    let field = folder.open(&["a.bil"]).unwrap();
    assert!(field.range()[1] <= 700.0);
    assert_note(&field, Some("big-endian"));
}

#[test]
fn text_of_a_square_length_is_no_map_but_gentle_bytes_are() {
    for text in ["12,15,19,30\r\n", "Höhe in Metern\n", "[10, 23.5, 46, 78, 91], "] {
        let file = &text.repeat(4225).into_bytes()[..4225];
        for name in ["a.csv", "a.raw"] {
            assert_refused(HeightField::decode(name, file), &["text", "--raw 65x65:u8"]);
        }
    }
    let bytes = |low: f32, high: f32| hills().map(move |it| (low + it * (high - low)) as u8);
    let terraces = hills().map(|it| [10, 50, 90, 120][(it * 3.9) as usize]).collect();
    for file in [bytes(32.0, 126.0).collect(), bytes(44.0, 58.0).collect(), terraces, vec![10; 9]] {
        HeightField::decode("a.raw", &file).unwrap();
    }
}

#[test]
fn the_usual_markers_are_voids_unless_other_heights_come_near() {
    for marker in [-32_768i16, -32_767, -9999] {
        let samples = [marker, -400, 5, 5];
        for field in [
            decode_raw("2x2:i16le", &samples.map(i16::to_le_bytes).concat()).unwrap(),
            decode_raw("2x2:f32le", &samples.map(|it| f32::from(it).to_le_bytes()).concat())
                .unwrap(),
        ] {
            assert_eq!((field.range(), field.voids()), ([-400.0, 5.0], 1));
            assert_note(&field, Some(&marker.to_string()));
        }
    }
    for samples in [[-32_767i16, -30_000, 0, 32_767], [-9999, -9000, -8000, 0]] {
        let field = decode_raw("2x2:i16le", &samples.map(i16::to_le_bytes).concat()).unwrap();
        assert_eq!(field.voids(), 0);
    }
    assert_eq!(HeightField::from_fn(2, 2, |column, _| -9999.0 * column as f32).voids(), 0);
}
