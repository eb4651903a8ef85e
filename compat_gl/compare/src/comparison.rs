//! The verdict on two recordings.

use std::fmt;

use anyhow::{Context, Result, ensure};
use engine::{Size, frame::Difference, image::Image};

use crate::calls::{self, CallDiff};
use crate::run::{Recording, indented};

/// One thing that was compared.
pub struct Finding {
    pub agrees: bool,
    pub text: String,
}

pub struct Comparison {
    pub original: Recording,
    pub port: Recording,
    pub findings: Vec<Finding>,
    pub calls: CallDiff,
}

impl Comparison {
    pub fn between(mut original: Recording, mut port: Recording) -> Result<Self> {
        ensure!(
            !(is_blank(&original.picture) && is_blank(&port.picture)),
            "the original and the port drew nothing: each picture is one flat colour. \
             If they start blank, try more --frames.{}{}",
            indented(&original.output),
            indented(&port.output),
        );
        let frames = original.frames.min(port.frames);
        let calls = calls::compare(&mut original.calls, &mut port.calls, frames)
            .context("cannot read the captured calls")?;
        let mut findings = vec![compare_pictures(&original, &port)];
        if original.frames != port.frames {
            let text = format!(
                "The numbers of frames differ: the original drew {} and the port {}.",
                original.frames, port.frames
            );
            findings.push(Finding { agrees: false, text });
        }
        findings.push(Finding { agrees: calls.hunks.is_empty(), text: calls.summary() });
        Ok(Self { original, port, findings, calls })
    }

    pub fn agrees(&self) -> bool {
        self.findings.iter().all(|finding| finding.agrees)
    }

    pub fn notes(&self) -> impl Iterator<Item = &String> {
        self.original.note.iter().chain(&self.port.note)
    }

    /// The differing pixels, unless the sizes differ.
    pub fn difference(&self) -> Option<Difference<'_>> {
        difference(&self.original.picture, &self.port.picture)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let findings = self.findings.iter().map(|finding| &finding.text);
        self.notes().chain(findings).try_for_each(|line| writeln!(out, "{line}"))?;
        write!(out, "{}", self.calls)?;
        if !self.agrees() && !self.port.output.is_empty() {
            writeln!(out, "The port printed:{}", indented(&self.port.output))?;
        }
        Ok(())
    }
}

fn compare_pictures(original: &Recording, port: &Recording) -> Finding {
    let (original, port) = (&original.picture, &port.picture);
    let Some(share) = difference(original, port).map(Difference::share) else {
        let (original, port) = (size(original), size(port));
        let text = format!("The sizes differ: the original is {original} and the port {port}.");
        return Finding { agrees: false, text };
    };
    let (agrees, verdict) = match (is_blank(original), is_blank(port)) {
        (true, _) => (false, "The original's picture is blank"),
        (_, true) => (false, "The port's picture is blank"),
        _ if share > Difference::SHARE_TOLERANCE => (false, "The pictures differ"),
        _ => (true, "The pictures agree"),
    };
    Finding { agrees, text: format!("{verdict}: {:.3}% of pixels differ.", share * 100.0) }
}

fn difference<'a>(original: &'a Image, port: &'a Image) -> Option<Difference<'a>> {
    (size(original) == size(port)).then(|| Difference::between(port, original))
}

pub fn size(picture: &Image) -> Size {
    Size::new(picture.width, picture.height)
}

fn is_blank(picture: &Image) -> bool {
    picture.rgba.chunks_exact(4).all(|pixel| *pixel == picture.rgba[..4])
}
