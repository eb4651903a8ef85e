//! What the keys turn on and off.

use compat_gl::{GLenum, glDisable, glEnable};
use engine::shell::{Input, Key};

use crate::island::Shading;

pub struct Switches {
    pub shading: Shading,
    pub texture: bool,
    pub wireframe: bool,
    pub culling: bool,
    pub lighting: bool,
    pub ambient: bool,
    pub directional: bool,
    pub point: bool,
    pub spot: bool,
    /// On X, Y and Z.
    pub clipping: [bool; 3],
    pub help: bool,
}

impl Switches {
    pub const AT_START: Self = Self {
        shading: Shading::Flat,
        texture: true,
        wireframe: false,
        culling: true,
        lighting: true,
        ambient: true,
        directional: true,
        point: true,
        spot: true,
        clipping: [true; 3],
        help: true,
    };

    pub fn press(&mut self, input: &Input) {
        for (key, shading) in [
            (Key::NUM_1, Shading::Emissive),
            (Key::NUM_2, Shading::Flat),
            (Key::NUM_3, Shading::Gouraud),
        ] {
            if input.pressed(key) {
                self.shading = shading;
            }
        }
        self.texture ^= input.pressed(Key::T);
        self.wireframe ^= input.pressed(Key::W);
        self.culling ^= input.pressed(Key::B);
        self.lighting ^= input.pressed(Key::L);
        self.ambient ^= input.pressed(Key::A);
        self.directional ^= input.pressed(Key::I);
        self.point ^= input.pressed(Key::P);
        self.spot ^= input.pressed(Key::S);
        for (axis, key) in self.clipping.iter_mut().zip([Key::X, Key::Y, Key::Z]) {
            *axis ^= input.pressed(key);
        }
        self.help ^= input.pressed(Key::H);
    }

    pub fn is_lit(&self) -> bool {
        self.lighting && self.shading != Shading::Emissive
    }

    /// Two lines that name what is on, with dashes for what is off.
    pub fn describe(&self) -> String {
        let names = |switches: &[(bool, &str)]| {
            let show = |&(on, name): &(bool, &str)| {
                if on { name.to_owned() } else { "-".repeat(name.len()) }
            };
            switches.iter().map(show).collect::<Vec<_>>().join(" ")
        };
        let [x, y, z] = self.clipping;
        format!(
            "{:?} {}, clipping {}\nLighting {}: {}",
            self.shading,
            names(&[
                (self.texture, "texture"),
                (self.wireframe, "wireframe"),
                (self.culling, "culling")
            ]),
            names(&[(x, "X"), (y, "Y"), (z, "Z")]),
            if self.lighting { "on" } else { "off" },
            names(&[
                (self.ambient, "ambient"),
                (self.directional, "directional"),
                (self.point, "point"),
                (self.spot, "spot")
            ]),
        )
    }
}

pub fn enable(capability: GLenum, on: bool) {
    if on { glEnable(capability) } else { glDisable(capability) }
}
