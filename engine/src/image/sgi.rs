//! SGI's images, which the oldest tutorials ship as `.rgb`, `.rgba` and `.bw`.

use std::io::Read;

use image::{ImageDecoder, ImageResult};
use image_extras::sgi::SgiDecoder;

/// Where the header has the picture's name.
const NAME: std::ops::Range<usize> = 24..104;

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [0x01, 0xDA, 0 | 1, 1 | 2, 0, 1..=3, ..])
}

/// Old programs left junk for a name, which the decoder would refuse.
pub(super) fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let [before, after] =
        [bytes.get(..NAME.start), bytes.get(NAME.end..)].map(Option::unwrap_or_default);
    SgiDecoder::new(before.chain(&[0; NAME.end - NAME.start][..]).chain(after))
}
