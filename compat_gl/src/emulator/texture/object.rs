//! A texture object: its images' shapes, its completeness, and its twin in the driver.

use super::formats::{InternalFormat, swizzle};
use crate::backend::{self, Backend};
use crate::shader::Sampling;
use crate::state::TextureParameters;
use crate::types::*;

const FACES: usize = 6;

/// Without the border, which is dropped on the way in, as Mesa drops it.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Level {
    pub size: [usize; 3],
    pub format: InternalFormat,
}

impl Level {
    fn halved(self) -> Option<Self> {
        (self.size != [1; 3])
            .then(|| Self { size: self.size.map(|side| (side / 2).max(1)), ..self })
    }
}

#[derive(Default)]
pub struct Levels(Vec<[Option<Level>; FACES]>);

impl Levels {
    pub fn get(&self, level: usize, face: usize) -> Option<Level> {
        self.0.get(level)?[face]
    }

    pub fn set(&mut self, level: usize, face: usize, shape: Option<Level>) {
        self.0.resize(self.0.len().max(level + 1), [None; FACES]);
        self.0[level][face] = shape;
    }
}

pub struct Texture {
    pub target: GLenum,
    pub parameters: TextureParameters,
    pub levels: Levels,
    pub in_driver: backend::Texture,
    /// `None` while the driver's parameters are out of date, and `Some(None)` if incomplete.
    sampling: Option<Option<Sampling>>,
}

impl Texture {
    pub fn new(backend: &mut Backend, target: GLenum) -> Self {
        let in_driver = backend.create_texture(target);
        Self {
            target,
            parameters: TextureParameters::default(),
            levels: Levels::default(),
            in_driver,
            sampling: None,
        }
    }

    pub fn set_parameters(&mut self, parameters: TextureParameters) {
        if std::mem::replace(&mut self.parameters, parameters) != parameters {
            self.sampling = None;
        }
    }

    pub fn set_level(&mut self, level: usize, face: usize, shape: Level) {
        self.levels.set(level, face, Some(shape));
        self.sampling = None;
    }

    fn faces(&self) -> std::ops::Range<usize> {
        0..if self.target == GL_TEXTURE_CUBE_MAP { FACES } else { 1 }
    }

    fn has_level(&self, level: usize, shape: Level) -> bool {
        self.faces().all(|face| self.levels.get(level, face) == Some(shape))
    }

    fn base(&self) -> Option<Level> {
        let level = self.parameters.base_level as usize;
        self.levels
            .get(level, 0)
            .filter(|base| !base.size.contains(&0) && self.has_level(level, *base))
    }

    /// The levels that a full set of mipmaps has.
    fn chain(&self) -> impl Iterator<Item = (usize, Level)> + use<> {
        let levels = self.parameters.base_level as usize..=self.parameters.max_level as usize;
        levels.zip(std::iter::successors(self.base(), |level| level.halved()))
    }

    /// Whether it can be used (section 3.8.10).
    pub fn is_complete(&self) -> bool {
        let has_mipmaps = || {
            self.chain().next().is_some()
                && self.chain().all(|(level, shape)| self.has_level(level, shape))
        };
        self.base().is_some() && (!self.parameters.uses_mipmaps() || has_mipmaps())
    }

    pub fn lacks_mipmaps(&self) -> bool {
        self.base().is_some() && !self.is_complete()
    }

    /// To be called when a level's texels have changed.
    pub fn update_mipmaps(&mut self, backend: &mut Backend, changed: usize) {
        if self.parameters.generate_mipmap
            && changed == self.parameters.base_level as usize
            && self.base().is_some()
        {
            for (level, shape) in self.chain() {
                self.faces().for_each(|face| self.set_level(level, face, shape));
            }
            self.sampling(backend);
            backend.generate_mipmaps(self.in_driver);
        }
    }

    #[inline]
    pub fn sampling(&mut self, backend: &mut Backend) -> Option<Sampling> {
        if self.sampling.is_none() {
            self.sampling = Some(self.send_parameters(backend).filter(|_| self.is_complete()));
        }
        self.sampling.flatten()
    }

    fn send_parameters(&self, backend: &mut Backend) -> Option<Sampling> {
        let (format, parameters) = (self.base()?.format, self.parameters);
        let compares_depth = format.is_depth() && parameters.compare_mode != GL_NONE;
        let base_format = if format.is_depth() { parameters.depth_mode } else { format.base };
        // GL_CLAMP holds the coordinate within 0 to 1, where a linear filter takes in half a border.
        let clamp = if parameters.blends_texels() { GL_CLAMP_TO_BORDER } else { GL_CLAMP_TO_EDGE };
        let dimensions = match self.target {
            GL_TEXTURE_1D => 1,
            GL_TEXTURE_2D => 2,
            GL_TEXTURE_3D => 3,
            _ => 0,
        };
        let clamps = [0, 1, 2].map(|axis| {
            axis < dimensions && parameters.wrap[axis] == GL_CLAMP && parameters.blends_texels()
        });
        let wrap = parameters.wrap.map(|mode| if mode == GL_CLAMP { clamp } else { mode });
        let compare_mode = if compares_depth { parameters.compare_mode } else { GL_NONE };
        let shown = swizzle(
            if compares_depth { GL_RGBA } else { base_format },
            if format.is_depth() { GL_RED } else { GL_ALPHA },
        );
        backend.set_texture_parameters(
            self.in_driver,
            &TextureParameters { wrap, compare_mode, ..parameters },
            shown,
        );
        let needs_gradients =
            clamps.contains(&true) && parameters.min_filter != parameters.mag_filter;
        Some(Sampling { target: self.target, base_format, compares_depth, clamps, needs_gradients })
    }
}
