//! A frame as the probe sends it, and the source lines of its calls.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, rc::Rc};

use addr2line::Loader;
use anyhow::{Context, Result};
use compat_gl::private::{Call, Command, Event};
use compat_gl_protocol as protocol;
use engine::image::Image;

/// Where a call was made.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// `file:line`, or nothing.
    pub text: Rc<str>,
    /// Tells places without a text apart.
    offset: u64,
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        Self { text: text.into(), offset: 0 }
    }
}

pub struct Frame {
    pub picture: Image,
    pub calls: Calls,
}

pub struct Calls {
    pub bytes: Vec<u8>,
    pub places: Rc<Vec<Place>>,
}

/// Reads a frame's events, each with the number of its place.
pub struct Reader<'a> {
    rest: &'a [u8],
    places: usize,
}

impl Calls {
    pub fn reader(&self) -> Reader<'_> {
        Reader { rest: &self.bytes, places: self.places.len() }
    }
}

impl Reader<'_> {
    /// Takes the next event if it is an `Event::Attribute`, without the cost of a whole event.
    #[inline]
    pub fn attribute<R>(&mut self, take: impl FnOnce(&Command<'static>, usize) -> R) -> Option<R> {
        let (place, [0, bytes @ ..]) = postcard::take_from_bytes::<u32>(self.rest).ok()? else {
            return None;
        };
        match &postcard::take_from_bytes(bytes) {
            Ok((command, rest)) if (place as usize) < self.places => {
                self.rest = rest;
                Some(take(command, place as usize))
            }
            _ => None,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<(Event<'static>, usize)>;

    /// An attribute comes as any other call.
    fn next(&mut self) -> Option<Self::Item> {
        let bytes = Some(std::mem::take(&mut self.rest)).filter(|rest| !rest.is_empty())?;
        let record = postcard::take_from_bytes::<(u32, Event)>(bytes).ok();
        let record = record.filter(|((place, _), _)| (*place as usize) < self.places);
        Some(record.context("the captured calls cannot be read").map(|((place, event), rest)| {
            self.rest = rest;
            match event {
                Event::Attribute(command) => {
                    (Event::Call(Call { command, suffix: "".into(), result: None }), place as usize)
                }
                other => (other, place as usize),
            }
        }))
    }
}

/// Finds source lines in executables' debug information.
#[derive(Default)]
pub struct Sources(HashMap<PathBuf, Option<Loader>>);

impl Sources {
    pub fn place(&mut self, place: protocol::Place) -> Place {
        match place {
            protocol::Place::Unknown => Place::default(),
            protocol::Place::Line(file, line) => format!("{file}:{line}").as_str().into(),
            protocol::Place::Code(program, offset) => match self.line(program, offset) {
                Some(text) => text.as_str().into(),
                None => Place { offset, ..Place::default() },
            },
        }
    }

    fn line(&mut self, program: PathBuf, return_offset: u64) -> Option<String> {
        let loader = self.0.entry(program).or_insert_with_key(|file| Loader::new(file).ok());
        let loader = loader.as_ref()?;
        let call = (loader.relative_address_base() + return_offset).checked_sub(1)?;
        let location = loader.find_location(call).ok()??;
        let file = Path::new(location.file?);
        let file = file.canonicalize().unwrap_or_else(|_| file.into());
        let file = file.strip_prefix(env::current_dir().ok()?).unwrap_or(&file);
        Some(format!("{}:{}", file.display(), location.line?))
    }
}
