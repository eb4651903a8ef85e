//! SDL's names for keys, as X knows them.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, Keycode};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keysym(u32);

const F1: u32 = 0xFFBE;
const KEYPAD_0: u32 = 0xFFB0;
#[rustfmt::skip]
const NAMED: [(&str, u32); 37] = [
    ("Space", 0x20), ("Comma", 0x2C), ("Backspace", 0xFF08), ("Tab", 0xFF09), ("Return", 0xFF0D),
    ("Pause", 0xFF13), ("ScrollLock", 0xFF14), ("Escape", 0xFF1B), ("Home", 0xFF50),
    ("Left", 0xFF51), ("Up", 0xFF52), ("Right", 0xFF53), ("Down", 0xFF54), ("PageUp", 0xFF55),
    ("PageDown", 0xFF56), ("End", 0xFF57), ("PrintScreen", 0xFF61), ("Insert", 0xFF63),
    ("Application", 0xFF67), ("Numlock", 0xFF7F), ("Keypad Enter", 0xFF8D), ("Keypad *", 0xFFAA),
    ("Keypad +", 0xFFAB), ("Keypad -", 0xFFAD), ("Keypad .", 0xFFAE), ("Keypad /", 0xFFAF),
    ("Keypad =", 0xFFBD), ("Left Shift", 0xFFE1), ("Right Shift", 0xFFE2), ("Left Ctrl", 0xFFE3),
    ("Right Ctrl", 0xFFE4), ("CapsLock", 0xFFE5), ("Left Alt", 0xFFE9), ("Right Alt", 0xFFEA),
    ("Left GUI", 0xFFEB), ("Right GUI", 0xFFEC), ("Delete", 0xFFFF),
];

/// The keys of an American keyboard.
fn all() -> impl Iterator<Item = (String, Keysym)> {
    let named = NAMED.into_iter().map(|(name, sym)| (name.to_owned(), sym));
    let typing = (b'!'..=b'~').filter(|it| !it.is_ascii_uppercase());
    let typing = typing.map(|it| (char::from(it).to_ascii_uppercase().into(), it.into()));
    let function = (0..12).map(|i| (format!("F{}", i + 1), F1 + i));
    let keypad = (0..10).map(|i| (format!("Keypad {i}"), KEYPAD_0 + i));
    named.chain(typing).chain(function).chain(keypad).map(|(name, sym)| (name, Keysym(sym)))
}

impl engine::script::Key for Keysym {
    fn named(name: &str) -> Option<Self> {
        all().find(|key| key.0.eq_ignore_ascii_case(name)).map(|key| key.1)
    }
}

impl Keysym {
    pub const SHIFT: Self = Self(0xFFE1);

    pub fn name(self) -> Option<String> {
        all().find(|key| key.1 == self).map(|key| key.0)
    }

    pub fn is_modifier(self) -> bool {
        (0xFFE1..=0xFFEE).contains(&self.0)
    }
}

/// What each key of a display gives, without Shift and with it.
pub struct Keymap(Vec<(Keycode, [Keysym; 2])>);

impl Keymap {
    pub fn read(connection: &impl Connection) -> Result<Self> {
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let map = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let rows = map.keysyms.chunks(map.keysyms_per_keycode.max(1).into());
        let levels =
            rows.map(|row| [0, 1].map(|level| Keysym(row.get(level).copied().unwrap_or(0))));
        Ok(Self((first..=last).zip(levels).collect()))
    }

    /// The key, and whether it takes Shift.
    pub fn find(&self, sym: Keysym) -> Option<(Keycode, bool)> {
        let on = |level: usize| {
            self.0.iter().find(|key| key.1[level] == sym).map(|key| (key.0, level == 1))
        };
        on(0).or_else(|| on(1))
    }

    /// What a key gives: with Shift if asked, and if that is no mere capital.
    pub fn sym(&self, code: Keycode, is_shifted: bool) -> Option<Keysym> {
        let levels = self.0.iter().find(|key| key.0 == code)?.1;
        Some(levels[usize::from(is_shifted && levels[1].name().is_some() && levels[1].0 < 0x80)])
    }
}
