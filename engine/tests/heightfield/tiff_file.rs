//! Writes the TIFF files that the `tiff` crate cannot: big-endian, tiled, sparse or untruthful.

use std::collections::BTreeMap;

use tiff::tags::Tag;

pub const UNSIGNED: u16 = 1;
pub const SIGNED: u16 = 2;
pub const FLOAT: u16 = 3;

#[derive(Clone)]
pub struct TiffFile {
    big_endian: bool,
    /// The type, count and bytes of each tag.
    tags: BTreeMap<u16, (u16, usize, Vec<u8>)>,
}

impl TiffFile {
    pub fn new([width, height]: [u32; 2], format: u16, bits: u16, big_endian: bool) -> Self {
        Self { big_endian, tags: BTreeMap::new() }
            .longs(Tag::ImageWidth, &[width])
            .longs(Tag::ImageLength, &[height])
            .shorts(Tag::BitsPerSample, &[bits])
            .shorts(Tag::SampleFormat, &[format])
            .shorts(Tag::PhotometricInterpretation, &[1])
    }

    pub fn shorts(self, tag: Tag, values: &[u16]) -> Self {
        self.tag(tag, 3, values.iter().map(|value| value.to_le_bytes()))
    }

    pub fn longs(self, tag: Tag, values: &[u32]) -> Self {
        self.tag(tag, 4, values.iter().map(|value| value.to_le_bytes()))
    }

    pub fn doubles(self, tag: Tag, values: &[f64]) -> Self {
        self.tag(tag, 12, values.iter().map(|value| value.to_le_bytes()))
    }

    pub fn no_data(self, text: &str) -> Self {
        self.text(Tag::GdalNodata, text)
    }

    pub fn text(self, tag: Tag, text: &str) -> Self {
        self.tag(tag, 2, text.bytes().chain([0]).map(|byte| [byte]))
    }

    /// Puts little-endian numbers in the file's byte order.
    pub fn ordered<const N: usize>(&self, numbers: impl IntoIterator<Item = [u8; N]>) -> Vec<u8> {
        let order = |mut number: [u8; N]| {
            if self.big_endian {
                number.reverse();
            }
            number
        };
        numbers.into_iter().flat_map(order).collect()
    }

    pub fn one_strip<const N: usize>(self, numbers: impl IntoIterator<Item = [u8; N]>) -> Vec<u8> {
        let strip = self.ordered(numbers);
        self.finish([Tag::StripOffsets, Tag::StripByteCounts], &[strip])
    }

    /// Adds this image, in one strip, to a file of one image in the same byte order.
    pub fn after(self, file: Vec<u8>, strip: Vec<u8>) -> Vec<u8> {
        let link = file.len() - 4;
        self.append(file, link, [Tag::StripOffsets, Tag::StripByteCounts], &[strip])
    }

    /// An empty tile is left out, as in a sparse file.
    pub fn tiles(self, side: u32, tiles: &[Vec<u8>]) -> Vec<u8> {
        let file = self.longs(Tag::TileWidth, &[side]).longs(Tag::TileLength, &[side]);
        file.finish([Tag::TileOffsets, Tag::TileByteCounts], tiles)
    }

    fn tag<const N: usize>(
        mut self,
        tag: Tag,
        kind: u16,
        numbers: impl Iterator<Item = [u8; N]>,
    ) -> Self {
        let bytes = self.ordered(numbers);
        self.tags.insert(tag.to_u16(), (kind, bytes.len() / N, bytes));
        self
    }

    fn finish(self, tags: [Tag; 2], chunks: &[Vec<u8>]) -> Vec<u8> {
        let header = if self.big_endian { b"MM\0*...." } else { b"II*\0...." };
        self.append(header.to_vec(), 4, tags, chunks)
    }

    /// The chunks, the long values, and last the directory, whose offset goes at `link`.
    fn append(
        self,
        mut file: Vec<u8>,
        link: usize,
        [offsets, counts]: [Tag; 2],
        chunks: &[Vec<u8>],
    ) -> Vec<u8> {
        let mut append = |bytes: &[u8]| {
            file.extend(bytes);
            if bytes.is_empty() { 0 } else { (file.len() - bytes.len()) as u32 }
        };
        let (starts, lengths): (Vec<_>, Vec<_>) =
            chunks.iter().map(|chunk| (append(chunk), chunk.len() as u32)).unzip();
        let this = self.longs(offsets, &starts).longs(counts, &lengths);
        let short = |value: u16| this.ordered([value.to_le_bytes()]);
        let long = |value: u32| this.ordered([value.to_le_bytes()]);
        let mut directory = short(this.tags.len() as u16);
        for (&tag, (kind, count, bytes)) in &this.tags {
            let mut value = if bytes.len() > 4 { long(append(bytes)) } else { bytes.clone() };
            value.resize(4, 0);
            directory.extend([short(tag), short(*kind), long(*count as u32), value].concat());
        }
        let start = append(&[directory, long(0)].concat());
        file[link..link + 4].copy_from_slice(&long(start));
        file
    }
}
