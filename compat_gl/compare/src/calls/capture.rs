//! Reads a program's captured calls, one at a time.

use std::fmt;
use std::io::{self, Read};

use compat_gl::private::{Event, Joined, Record};

use super::{meaning::Meaning, objects::Objects, spelling};

pub struct Call {
    record: Record<'static>,
    meaning: Meaning,
}

impl Call {
    pub fn ends_frame(&self) -> bool {
        matches!(self.record.0, Event::EndOfFrame)
    }

    /// The caller's `file:line`, or nothing.
    pub fn place(&self) -> String {
        self.record.1.as_ref().map(|(file, line)| format!("{file}:{line}")).unwrap_or_default()
    }
}

/// As the program spelt it.
impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.record.0 {
            Event::Call(call) => call.fmt(out),
            Event::Library(call) => call.fmt(out),
            Event::Element(arrays) => write!(out, "  element({})", Joined(", ", arrays)),
            Event::EndOfFrame => out.write_str("SwapBuffers()"),
        }
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        self.meaning == other.meaning
    }
}

pub struct Capture<R> {
    reader: R,
    objects: Objects,
}

impl<R: Read> Capture<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, objects: Objects::default() }
    }

    /// The next call that matters. The capture must not end before its frame does.
    pub fn next_call(&mut self) -> io::Result<Call> {
        loop {
            let record: Record =
                rmp_serde::from_read(&mut self.reader).map_err(io::Error::other)?;
            let meaning = spelling::read(&record.0).and_then(|call| self.objects.renumber(call));
            if let Some(meaning) = meaning {
                return Ok(Call { record, meaning });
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
