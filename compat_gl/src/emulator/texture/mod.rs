//! Textures (section 3.8).

mod formats;
mod images;
mod object;
mod parameters;
mod units;

pub use images::is_proxy;
pub use object::Texture;

use super::Emulator;
use super::names::Names;
use crate::backend::Backend;
use crate::error::*;
use crate::slot::TEXTURE_UNITS;
use crate::state::{Change, TEXTURE_TARGETS, TextureParameters};
use crate::types::*;

/// The textures that contexts do not share, in the order of `TEXTURE_TARGETS`.
pub struct OwnTextures {
    /// Those with the name 0.
    defaults: [Texture; 4],
    proxies: [object::Levels; 4],
}

impl OwnTextures {
    pub fn new(backend: &mut Backend) -> Self {
        Self {
            defaults: TEXTURE_TARGETS.map(|target| Texture::new(backend, target)),
            proxies: Default::default(),
        }
    }

    /// Another context may have deleted a bound texture, which leaves the default one.
    fn find<'a>(
        &'a mut self,
        named: &'a mut Names<Texture>,
        kind: usize,
        name: GLuint,
    ) -> &'a mut Texture {
        let texture = if name == 0 { None } else { named.get(name) };
        texture
            .filter(|texture| texture.target == TEXTURE_TARGETS[kind])
            .unwrap_or(&mut self.defaults[kind])
    }
}

/// A target's place in `TEXTURE_TARGETS`.
fn kind_of(target: GLenum) -> Outcome<usize> {
    TEXTURE_TARGETS.iter().position(|known| *known == target).ok_or(UNKNOWN_TARGET)
}

impl Emulator {
    /// Acts on the texture of that kind that is bound to the active unit.
    fn with_texture<R>(
        &mut self,
        kind: usize,
        act: impl FnOnce(&mut Texture, &mut Backend) -> R,
    ) -> R {
        let name = self.state.texture.active().bindings[kind];
        act(self.own_textures.find(&mut self.shared.textures.lock(), kind, name), &mut self.backend)
    }

    pub fn generate_textures(&mut self, count: GLsizei, names: &mut [GLuint]) -> Outcome {
        self.shared.textures.lock().generate(count, names)
    }

    pub fn delete_textures(&mut self, count: GLsizei, names: &[GLuint]) -> Outcome {
        non_negative(count)?;
        self.announce(Change::Texture);
        for name in names {
            if let Some(texture) = self.shared.textures.lock().remove(*name) {
                self.backend.delete_texture(texture.in_driver);
            }
            let bindings = self.state.texture.units.iter_mut().flat_map(|unit| &mut unit.bindings);
            bindings.filter(|bound| *bound == name).for_each(|bound| *bound = 0);
        }
        Ok(())
    }

    pub fn is_texture(&self, name: GLuint) -> Outcome<bool> {
        Ok(self.shared.textures.lock().peek(name).is_some())
    }

    pub fn bind_texture(&mut self, target: GLenum, name: GLuint) -> Outcome {
        let kind = kind_of(target)?;
        let is_shared = self.shared.users.load(std::sync::atomic::Ordering::Relaxed) > 1;
        if self.state.texture.active().bindings[kind] == name && !is_shared {
            return Ok(());
        }
        if name != 0 {
            let mut textures = self.shared.textures.lock();
            let texture =
                textures.place(name).get_or_insert_with(|| Texture::new(&mut self.backend, target));
            require(
                texture.target == target,
                invalid_operation("the texture was first bound to another target"),
            )?;
        }
        if self.state.texture.active().enabled[kind] {
            self.announce_look(Change::Texture);
        }
        if is_shared {
            // Binding is how a context takes in what another has done to a texture.
            self.backend.forget_texture_bindings();
        }
        self.state.texture.active().bindings[kind] = name;
        Ok(())
    }

    pub fn prioritize_textures(
        &mut self,
        count: GLsizei,
        names: &[GLuint],
        priorities: &[f32],
    ) -> Outcome {
        non_negative(count)?;
        for (name, priority) in names.iter().zip(priorities) {
            if let Some(texture) = self.shared.textures.lock().get(*name) {
                texture.parameters.priority = priority.clamp(0.0, 1.0);
            }
        }
        Ok(())
    }

    /// All textures count as resident, in which case the flags are left as they are.
    pub fn are_textures_resident<T>(
        &self,
        count: GLsizei,
        names: &[GLuint],
        _flags: &mut [T],
    ) -> Outcome<bool> {
        non_negative(count)?;
        let textures = self.shared.textures.lock();
        require(
            names.iter().all(|name| textures.is_reserved(*name)),
            invalid_value("a name is not a texture's"),
        )?;
        Ok(true)
    }

    /// Binds the texture in effect on each unit, and tells whether any is now sampled differently.
    pub(super) fn bind_enabled_textures(&mut self) -> bool {
        let (mut named, mut has_changed) = (self.shared.textures.lock(), false);
        let units = self.state.texture.units.iter().zip(&mut self.derived.samplings);
        for (number, (unit, known)) in units.enumerate() {
            if unit.enabled == [false; 4] && known.is_none() {
                continue;
            }
            // As in Mesa, an incomplete texture gives way to the next target that is enabled.
            let sampling = (0..4).rev().filter(|kind| unit.enabled[*kind]).find_map(|kind| {
                let texture = self.own_textures.find(&mut named, kind, unit.bindings[kind]);
                texture
                    .sampling(&mut self.backend)
                    .inspect(|_| self.backend.bind_texture(number, texture.in_driver))
            });
            has_changed |= std::mem::replace(known, sampling) != sampling;
        }
        has_changed
    }

    pub(super) fn uses_texture_without_mipmaps(&mut self) -> bool {
        let mut named = self.shared.textures.lock();
        self.state.texture.units.iter().any(|unit| {
            unit.enabled.iter().rposition(|is_on| *is_on).is_some_and(|kind| {
                self.own_textures.find(&mut named, kind, unit.bindings[kind]).lacks_mipmaps()
            })
        })
    }

    pub(super) fn bound_parameters(&mut self) -> [[TextureParameters; 4]; TEXTURE_UNITS] {
        let mut named = self.shared.textures.lock();
        let units = self.state.texture.units.each_ref();
        units.map(|unit| {
            std::array::from_fn(|kind| {
                self.own_textures.find(&mut named, kind, unit.bindings[kind]).parameters
            })
        })
    }

    /// After the bindings were popped. A texture that was deleted meanwhile stays unbound.
    pub(super) fn restore_bound_parameters(
        &mut self,
        saved: &[[TextureParameters; 4]; TEXTURE_UNITS],
    ) {
        if self.bound_parameters() != *saved {
            self.announce(Change::Texture);
        }
        let mut named = self.shared.textures.lock();
        for (unit, saved) in self.state.texture.units.iter_mut().zip(saved) {
            for (kind, name) in unit.bindings.iter_mut().enumerate() {
                if *name == 0
                    || named
                        .peek(*name)
                        .is_some_and(|texture| texture.target == TEXTURE_TARGETS[kind])
                {
                    self.own_textures.find(&mut named, kind, *name).set_parameters(saved[kind]);
                } else {
                    *name = 0;
                }
            }
        }
    }
}
