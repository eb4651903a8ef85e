//! A file that reports how much of it has been read.

use std::io::{self, Read, Seek, SeekFrom};

/// The most bytes that are read between two reports.
const REPORT_EVERY: usize = 1 << 20;

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A file with a buffer, so that decoders may take a few bytes at a time.
pub trait Source: io::BufRead + Seek {}

impl<T: io::BufRead + Seek> Source for T {}

struct Metered<R, F> {
    file: R,
    length: u64,
    read: u64,
    report: F,
}

/// `report` gets the share that has been read, from 0 to 1.
pub fn metered(file: impl Read + Seek, length: u64, report: impl FnMut(f32)) -> impl Source {
    io::BufReader::new(Metered { file, length, read: 0, report })
}

impl<R: Read, F: FnMut(f32)> Read for Metered<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = buffer.len().min(REPORT_EVERY);
        let count = self.file.read(&mut buffer[..wanted])?;
        self.read += count as u64;
        (self.report)((self.read as f32 / self.length as f32).min(1.0));
        Ok(count)
    }
}

impl<R: Seek, F> Seek for Metered<R, F> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let (from, to) = (self.file.stream_position()?, self.file.seek(position)?);
        // What a short step back reads again was counted already. A long one is a jump from a
        // directory at the end of the file.
        if let Some(back) = from.checked_sub(to).filter(|&back| back <= REPORT_EVERY as u64) {
            self.read = self.read.saturating_sub(back);
        }
        Ok(to)
    }
}
