//! Assertions on pictures, which leave the evidence in `target/failures`.

use std::fs;
use std::path::PathBuf;

use engine::frame::{self, Difference};
use engine::image::Image;

/// Asserts that neither picture is blank, and that at most 0.1% of their pixels differ by more
/// than 2 of 255.
#[track_caller]
pub fn assert_match(name: &str, actual: &Image, reference: &Image) {
    assert_match_within(name, actual, reference, Difference::SHARE_TOLERANCE);
}

/// Like [`assert_match`], for where the specification allows each of several pictures.
#[track_caller]
pub fn assert_match_any(name: &str, actual: &Image, references: &[Image]) {
    let share = |reference: &Image| Difference::between(actual, reference).share();
    let nearest = references.iter().min_by(|a, b| share(a).total_cmp(&share(b)));
    assert_match(name, actual, nearest.expect("there is a reference"));
}

/// Like [`assert_match`], for where the specification lets a larger share of pixels differ.
#[track_caller]
pub fn assert_match_within(name: &str, actual: &Image, reference: &Image, tolerance: f64) {
    let difference = Difference::between(actual, reference);
    let fault = if is_blank(reference) {
        "the reference is blank".to_owned()
    } else if is_blank(actual) {
        "the picture is blank".to_owned()
    } else if difference.share() > tolerance {
        format!("{:.3}% of pixels differ", difference.share() * 100.0)
    } else {
        return;
    };

    let folder = failure_folder(name);
    fs::create_dir_all(&folder).unwrap();
    let evidence =
        [("actual", actual), ("reference", reference), ("difference", &difference.image())];
    for (role, image) in evidence {
        frame::opaque(image.clone()).save_png(&folder.join(format!("{role}.png"))).unwrap();
    }
    panic!("{name}: {fault}; see {}", folder.display());
}

/// Whether every pixel is the same.
pub fn is_blank(image: &Image) -> bool {
    image.rgba.chunks_exact(4).all(|pixel| *pixel == image.rgba[..4])
}

fn failure_folder(name: &str) -> PathBuf {
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    crate::demo::profile_folder().with_file_name("failures").join(name)
}
