//! GLUT's stroke fonts, as line strips.

use std::fmt;
use std::sync::LazyLock;

/// One of the `GLUT_STROKE_*` fonts. It prints as the name of its constant.
///
/// They have freeglut's glyphs for ASCII, with capitals 100 units high, and skip other characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StrokeFont {
    is_monospaced: bool,
}

/// X11's Roman simplex font, with proportional spacing.
pub const GLUT_STROKE_ROMAN: StrokeFont = StrokeFont { is_monospaced: false };
/// X11's Roman simplex font, with every character 104.762 units wide.
pub const GLUT_STROKE_MONO_ROMAN: StrokeFont = StrokeFont { is_monospaced: true };

impl StrokeFont {
    pub(super) fn outline(self, character: char) -> Option<&'static Outline> {
        static ROMAN: LazyLock<Vec<Outline>> =
            LazyLock::new(|| parse(include_str!("data/roman.txt")));
        static MONO: LazyLock<Vec<Outline>> =
            LazyLock::new(|| parse(include_str!("data/mono_roman.txt")));
        let outlines = if self.is_monospaced { &MONO } else { &ROMAN };
        outlines.get((character as usize).checked_sub(' ' as usize)?)
    }
}

impl fmt::Display for StrokeFont {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(if self.is_monospaced {
            "GLUT_STROKE_MONO_ROMAN"
        } else {
            "GLUT_STROKE_ROMAN"
        })
    }
}

impl fmt::Debug for StrokeFont {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

pub(super) struct Outline {
    pub advance: f32,
    /// The x and y of each line strip's points, in turn.
    pub strips: Vec<Vec<f32>>,
}

fn parse(file: &str) -> Vec<Outline> {
    let number = |text: &str| text.parse().expect("a font's file holds numbers");
    let outline = |line: &str| {
        let mut fields = line.split(';');
        let advance = fields.next().map_or(0.0, number);
        Outline {
            advance,
            strips: fields.map(|strip| strip.split(' ').map(number).collect()).collect(),
        }
    };
    file.lines().map(outline).collect()
}
