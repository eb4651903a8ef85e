//! Takes a file into memory, but never more of it than its picture can need.

use std::io::{self, Read, Seek, SeekFrom};

use super::{Cause, Format, format::check_size};
use crate::file::inputs::read_within;

/// The room for all that is not pixels: profiles, thumbnails, or a video after the picture.
const EXTRAS_LENGTH: u64 = 64 << 20;

/// Four 16-bit channels take eight bytes. The rest is for compression that backfires.
const BYTES_PER_PIXEL: u64 = 10;

/// Three numbers of five digits, each with a line's end.
const BYTES_PER_TEXT_PIXEL: u64 = 21;

/// Enough of a file's end to hold TGA's footer.
const TAIL_LENGTH: u64 = 32;

/// The last few bytes that are still to be read. The file's position stays.
pub(crate) fn tail(mut file: impl Read + Seek, length: u64) -> io::Result<Vec<u8>> {
    let (position, mut tail) = (file.stream_position()?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL_LENGTH).max(position)))?;
    file.by_ref().take(TAIL_LENGTH).read_to_end(&mut tail)?;
    file.seek(SeekFrom::Start(position))?;
    Ok(tail)
}

impl Format {
    /// The greatest length of a file that starts with `head`.
    pub(crate) fn longest(self, head: &[u8], max_side: u32) -> Result<u64, Cause> {
        // Long metadata may come before the size.
        let size @ (width, height) = self.size(head).unwrap_or_default();
        check_size(size, max_side)?;
        let is_text = matches!(head, [b'P', b'1'..=b'3', ..]);
        let per_pixel = if is_text { BYTES_PER_TEXT_PIXEL } else { BYTES_PER_PIXEL };
        Ok(EXTRAS_LENGTH + per_pixel * u64::from(width) * u64::from(height))
    }

    /// Adds the rest of `file` to the `bytes` read so far. A pipe has no `length`.
    pub(crate) fn read_rest(
        self,
        mut file: impl Read,
        length: Option<u64>,
        mut bytes: Vec<u8>,
        max_side: u32,
    ) -> Result<Vec<u8>, Cause> {
        if self.size(&bytes).is_err() {
            read_within(&mut file, &mut bytes, EXTRAS_LENGTH)?;
        }
        let limit = self.longest(&bytes, max_side)?;
        let fits = length.unwrap_or(0) <= limit && read_within(file, &mut bytes, limit)?;
        if fits { Ok(bytes) } else { Err(Cause::TooLong { limit }) }
    }
}
