//! Reads a captured trace, one call at a time.

use std::io::{self, BufRead, Lines};

use super::{meaning::Meaning, objects::Objects, spelling};

const END_OF_FRAME: &str = "SwapBuffers()";

/// How many whole frames a trace holds.
pub fn count_frames(trace: impl BufRead) -> io::Result<u64> {
    let ends_frame = |line: Vec<u8>| u64::from(line.starts_with(END_OF_FRAME.as_bytes()));
    trace.split(b'\n').map(|line| line.map(ends_frame)).sum()
}

pub struct Call {
    /// As the program spelt it.
    pub text: String,
    pub place: String,
    meaning: Meaning,
}

impl Call {
    pub fn ends_frame(&self) -> bool {
        self.text == END_OF_FRAME
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        self.meaning == other.meaning
    }
}

pub struct Trace<R> {
    lines: Lines<R>,
    objects: Objects,
}

impl<R: BufRead> Trace<R> {
    pub fn new(reader: R) -> Self {
        Self { lines: reader.lines(), objects: Objects::default() }
    }

    /// The next call that matters. The trace must not end before its frame does.
    pub fn next_call(&mut self) -> io::Result<Call> {
        loop {
            let mut text = self.lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
            let mut place = String::new();
            if let Some(tab) = text.find('\t') {
                place += &text[tab + 1..];
                text.truncate(tab);
            }
            let meaning = spelling::read(&text).and_then(|call| self.objects.renumber(call));
            if let Some(meaning) = meaning {
                return Ok(Call { text, place, meaning });
            }
        }
    }

    /// `first` and the calls after it, up to the end of its frame or `limit` in all.
    pub fn rest_of_frame(&mut self, first: Call, limit: usize) -> io::Result<Vec<Call>> {
        let mut calls = vec![first];
        while calls.len() < limit && !calls.last().is_some_and(Call::ends_frame) {
            calls.push(self.next_call()?);
        }
        Ok(calls)
    }
}
