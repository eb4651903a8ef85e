//! One context's state, and the commands that change it.

use std::collections::HashMap;
use std::rc::Rc;

use compat_gl::private::slot::{self, TEXTURE_UNITS};
use compat_gl::*;

use super::draw::{Draw, State, Unit};
use super::kind::*;
use super::settings::{Key, Settings, TARGETS, UNSAVED, attribute_bits};
use super::vertices::{self, Attribute, SLOTS};
use super::{Call, Matrix, Texture, setters, textures};

/// By target and name.
pub type Textures = HashMap<(GLenum, GLuint), Rc<Texture>>;

/// Those of the texture units follow.
const MODELVIEW: usize = 0;
const PROJECTION: usize = 1;
/// Deeper than a driver's stacks, so that only a list that failed unseen gets there.
const MAX_DEPTH: usize = 1024;

pub struct Context {
    pub settings: Rc<Settings>,
    pub current: [Attribute; SLOTS],
    pub raster: Raster,
    matrices: [(Matrix, Vec<Matrix>); 2 + TEXTURE_UNITS],
    saved: Vec<Saved>,
    /// The state of the last draw, while it is still right for draws of those kinds.
    prepared: Option<(Kinds, Rc<State>)>,
}

/// The raster position, which counts as a draw once an image or a bitmap uses it.
#[derive(Clone, Default)]
pub struct Raster {
    pub position: Option<Draw>,
    pub is_counted: bool,
    /// Grows whenever it is set or moved.
    pub changes: usize,
}

/// What `glPushAttrib` keeps.
struct Saved {
    mask: GLbitfield,
    settings: Rc<Settings>,
    current: [Attribute; SLOTS],
    raster: Raster,
    /// The parameters of the bound textures.
    textures: Vec<((GLenum, GLuint), Settings)>,
}

impl Default for Context {
    fn default() -> Self {
        let (settings, raster, matrices, saved, prepared) = Default::default();
        Self {
            settings,
            current: std::array::from_fn(Attribute::initial),
            raster,
            matrices,
            saved,
            prepared,
        }
    }
}

impl Context {
    pub fn modelview(&self) -> &Matrix {
        &self.matrices[MODELVIEW].0
    }

    fn active_unit(&self) -> usize {
        slot::tex_coord_of(self.settings.constant(GL_ACTIVE_TEXTURE)) - slot::TEX_COORD
    }

    fn binding(unit: usize, target: GLenum) -> Key {
        Key { name: GL_TEXTURE_BINDING_2D, owner: target, unit }
    }

    /// Carries out a call that draws nothing, and tells whether it may have changed anything.
    pub fn change(&mut self, call: &Rc<Call>, textures: &mut Textures) -> bool {
        if self.change_matrix(call) {
            return true;
        }
        self.prepared = None;
        match &*call.family {
            "glPushAttrib" if self.saved.len() < MAX_DEPTH => {
                self.push_attributes(call.constant(0), textures)
            }
            "glPopAttrib" => self.pop_attributes(textures),
            "glDeleteTextures" => self.delete_textures(&call.numbers[1..], textures),
            family if textures::is_changed_by(family) => {
                let target = textures::binding_target(call.constant(0));
                let name = self.settings.constant(Self::binding(self.active_unit(), target));
                Rc::make_mut(textures.entry((target, name)).or_default())
                    .change(call, &self.settings);
            }
            _ => return self.change_settings(call),
        }
        true
    }

    fn change_matrix(&mut self, call: &Rc<Call>) -> bool {
        let index = match self.settings.constant(GL_MATRIX_MODE) {
            GL_MODELVIEW => MODELVIEW,
            GL_PROJECTION => PROJECTION,
            _ => 2 + self.active_unit(),
        };
        let (matrix, stack) = &mut self.matrices[index];
        match &*call.family {
            "glPushMatrix" => stack.extend((stack.len() < MAX_DEPTH).then(|| matrix.clone())),
            "glPopMatrix" => *matrix = stack.pop().unwrap_or_else(|| matrix.clone()),
            _ => match matrix.after(call) {
                Some(new) => *matrix = new,
                None => return false,
            },
        }
        self.prepared.take_if(|_| index != MODELVIEW);
        true
    }

    fn change_settings(&mut self, call: &Rc<Call>) -> bool {
        let changes = setters::changes(call, &self.settings, self.modelview());
        let mut has_changed = changes.is_empty();
        for (key, setting) in changes {
            if matches!(key.name, GL_COLOR_MATERIAL | GL_COLOR_MATERIAL_PARAMETER) {
                self.settle_tracking();
            }
            has_changed |= self.settings.value(key) != setting.value;
            Rc::make_mut(&mut self.settings).set(key, setting);
        }
        has_changed
    }

    /// Materials keep the colour that they last followed.
    fn settle_tracking(&mut self) {
        for slot in slot::members(vertices::tracking_slots(&self.settings)) {
            self.current[slot] = Attribute { slot, ..self.current[slot::COLOR].clone() };
        }
    }

    fn push_attributes(&mut self, mask: GLbitfield, textures: &Textures) {
        let units = (0..TEXTURE_UNITS).filter(|_| mask & GL_TEXTURE_BIT != 0);
        let bound = units.flat_map(|unit| {
            TARGETS.map(|target| (target, self.settings.constant(Self::binding(unit, target))))
        });
        let parameters =
            |key| textures.get(&key).map(|it| it.parameters.clone()).unwrap_or_default();
        let textures = bound.map(|key| (key, parameters(key))).collect();
        let (settings, current, raster) =
            (self.settings.clone(), self.current.clone(), self.raster.clone());
        self.saved.push(Saved { mask, settings, current, raster, textures });
    }

    fn pop_attributes(&mut self, textures: &mut Textures) {
        let Some(Saved { mask, settings: saved, current: attributes, raster, textures: bound }) =
            self.saved.pop()
        else {
            return;
        };
        for (key, parameters) in bound {
            textures.entry(key).and_modify(|texture| Rc::make_mut(texture).parameters = parameters);
        }
        if mask & GL_CURRENT_BIT != 0 && raster.changes != self.raster.changes {
            self.raster = Raster { is_counted: false, changes: self.raster.changes + 1, ..raster };
        }
        self.settle_tracking();
        let is_restored = |key: &Key| attribute_bits(*key) & mask & !UNSAVED != 0;
        let settings = &mut Rc::make_mut(&mut self.settings).0;
        settings.retain(|key, _| !is_restored(key));
        settings.extend(
            saved.0.iter().filter(|(key, _)| is_restored(key)).map(|(key, it)| (*key, it.clone())),
        );
        for (now, before) in self.current.iter_mut().zip(attributes) {
            if mask & if now.slot < slot::COUNT { GL_CURRENT_BIT } else { GL_LIGHTING_BIT } != 0 {
                *now = before;
            }
        }
    }

    fn delete_textures(&mut self, names: &[f64], textures: &mut Textures) {
        let is_deleted = |name: f64| name != 0.0 && names.contains(&name);
        textures.retain(|(_, name), _| !is_deleted((*name).into()));
        let settings = &mut Rc::make_mut(&mut self.settings).0;
        settings.retain(|key, it| key.name != GL_TEXTURE_BINDING_2D || !is_deleted(it.value[0]));
    }

    /// A draw's kinds once the render mode and the polygon modes have had their say.
    pub fn final_kinds(&self, kinds: Kinds) -> Kinds {
        if kinds & GEOMETRY != 0 && self.settings.constant(GL_RENDER_MODE) == GL_SELECT {
            return kinds & !GEOMETRY | SELECTION;
        }
        let faces = [GL_FRONT, GL_BACK].into_iter().filter(|_| kinds & POLYGONS != 0);
        let modes = faces
            .map(|owner| self.settings.constant(Key { name: GL_POLYGON_MODE, owner, unit: 0 }));
        modes.fold(kinds, |kinds, mode| kinds | of_mode(mode))
    }

    pub fn state(&mut self, kinds: Kinds, textures: &Textures) -> Rc<State> {
        if let Some((_, state)) = self.prepared.as_ref().filter(|prepared| prepared.0 == kinds) {
            return state.clone();
        }
        let unit = |number| {
            let target = self.settings.target(number).filter(|_| kinds & FRAGMENTS != 0)?;
            let binding = Self::binding(number, target);
            let texture = textures.get(&(target, self.settings.constant(binding))).cloned();
            let (bind, matrix) =
                (self.settings.call(binding).cloned(), self.matrices[2 + number].0.clone());
            Some(Unit { number, target, texture: texture.unwrap_or_default(), bind, matrix })
        };
        let state = Rc::new(State {
            settings: self.settings.clone(),
            projection: self.matrices[PROJECTION].0.clone(),
            units: (0..TEXTURE_UNITS).filter_map(unit).collect(),
            slots: vertices::used_slots(&self.settings, kinds),
        });
        self.prepared = Some((kinds, state.clone()));
        state
    }
}
