//! Turns the shell's events into GLUT's.

use std::collections::{HashMap, HashSet};

use glam::IVec2;

use super::constants::*;
use super::session;
use crate::shell::{Button, Event, Key};

const WHEEL_AWAY: i32 = 3;
const WHEEL_TOWARDS: i32 = 4;

/// Which input callback to call, and with what besides the mouse's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Keyboard(u8),
    KeyboardUp(u8),
    Special(i32),
    SpecialUp(i32),
    Mouse(i32, i32),
    Motion,
    PassiveMotion,
}

/// An action, and how things stood when it happened.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub action: Action,
    pub position: IVec2,
    pub modifiers: i32,
    pub is_repeat: bool,
}

#[derive(Default)]
pub(super) struct Devices {
    /// The keys that are down, with the character that each typed.
    keys: HashMap<Key, Option<u8>>,
    /// The key that the next text comes from, and whether it is repeating.
    latest_key: Option<(Key, bool)>,
    buttons: HashSet<Button>,
    position: IVec2,
}

impl Devices {
    pub fn translate(&mut self, event: Event) -> Vec<Report> {
        let actions = self.actions(event);
        let is_repeat = matches!(event, Event::KeyDown { .. } | Event::Text(_))
            && self.latest_key.is_some_and(|(_, repeat)| repeat);
        let (position, modifiers) = (self.position, self.modifiers());
        actions
            .into_iter()
            .map(|action| Report { action, position, modifiers, is_repeat })
            .collect()
    }

    fn actions(&mut self, event: Event) -> Vec<Action> {
        let action = match event {
            Event::KeyDown { key, repeat } => {
                self.latest_key = Some((key, repeat));
                self.keys.entry(key).or_default();
                let typed = self.control_character(key).map(|character| self.type_in(character));
                typed.or(special(key).map(Action::Special))
            }
            Event::Text(character) => u8::try_from(character).ok().map(|byte| self.type_in(byte)),
            Event::KeyUp(key) => {
                let typed = self.keys.remove(&key).flatten();
                typed.map(Action::KeyboardUp).or(special(key).map(Action::SpecialUp))
            }
            Event::ButtonDown(button, position) => {
                self.buttons.insert(button);
                self.click(button, GLUT_DOWN, position)
            }
            Event::ButtonUp(button, position) => {
                self.buttons.remove(&button);
                self.click(button, GLUT_UP, position)
            }
            Event::Motion { position, .. } => {
                self.position = position;
                Some(if self.buttons.is_empty() { Action::PassiveMotion } else { Action::Motion })
            }
            Event::Wheel(notches) => {
                let button = if notches > 0 { WHEEL_AWAY } else { WHEEL_TOWARDS };
                let click = [GLUT_DOWN, GLUT_UP].map(|state| Action::Mouse(button, state));
                return click.repeat(notches.unsigned_abs() as usize);
            }
        };
        action.into_iter().collect()
    }

    fn type_in(&mut self, character: u8) -> Action {
        if let Some(typed) = self.latest_key.and_then(|(key, _)| self.keys.get_mut(&key)) {
            typed.get_or_insert(character);
        }
        Action::Keyboard(character)
    }

    fn click(&mut self, button: Button, state: i32, position: IVec2) -> Option<Action> {
        self.position = position;
        let number = match button {
            Button::Left => GLUT_LEFT_BUTTON,
            Button::Middle => GLUT_MIDDLE_BUTTON,
            Button::Right => GLUT_RIGHT_BUTTON,
            _ => return None,
        };
        Some(Action::Mouse(number, state))
    }

    /// The characters for which SDL sends no text.
    fn control_character(&self, key: Key) -> Option<u8> {
        let code = u8::try_from(if key == Key::KP_ENTER { Key::RETURN } else { key }.into_i32());
        match code.ok()? {
            letter @ b'a'..=b'z' if self.modifiers() & GLUT_ACTIVE_CTRL != 0 => Some(letter & 0x1f),
            code => code.is_ascii_control().then_some(code),
        }
    }

    fn modifiers(&self) -> i32 {
        self.keys.keys().fold(0, |modifiers, &key| match key {
            Key::LSHIFT | Key::RSHIFT => modifiers | GLUT_ACTIVE_SHIFT,
            Key::LCTRL | Key::RCTRL => modifiers | GLUT_ACTIVE_CTRL,
            Key::LALT | Key::RALT => modifiers | GLUT_ACTIVE_ALT,
            _ => modifiers,
        })
    }
}

fn special(key: Key) -> Option<i32> {
    let function = GLUT_KEY_F1 + (key.into_i32() - Key::F1.into_i32());
    Some(match key {
        Key::LEFT => GLUT_KEY_LEFT,
        Key::UP => GLUT_KEY_UP,
        Key::RIGHT => GLUT_KEY_RIGHT,
        Key::DOWN => GLUT_KEY_DOWN,
        Key::PAGEUP => GLUT_KEY_PAGE_UP,
        Key::PAGEDOWN => GLUT_KEY_PAGE_DOWN,
        Key::HOME => GLUT_KEY_HOME,
        Key::END => GLUT_KEY_END,
        Key::INSERT => GLUT_KEY_INSERT,
        _ if (GLUT_KEY_F1..=GLUT_KEY_F12).contains(&function) => function,
        _ => return None,
    })
}

/// The `GLUT_ACTIVE_*` keys that were held at the latest input callback.
pub fn glutGetModifiers() -> i32 {
    session::with(|session| session.modifiers)
}

/// Sets whether a key that stays down is reported only once. By default it repeats.
pub fn glutIgnoreKeyRepeat(ignore: bool) {
    session::with(|session| session.ignores_key_repeat = ignore);
}

#[cfg(test)]
mod tests {
    use super::{Action::*, *};

    fn actions(events: &[Event]) -> Vec<(Action, i32)> {
        let mut devices = Devices::default();
        let reports = events.iter().flat_map(|&event| devices.translate(event));
        reports.map(|report| (report.action, report.modifiers)).collect()
    }

    #[test]
    fn a_key_comes_up_as_the_character_that_it_typed() {
        let down = |key| Event::KeyDown { key, repeat: false };
        let shifted =
            [down(Key::LSHIFT), down(Key::A), Event::Text('A'), Event::KeyUp(Key::LSHIFT)];
        let control = [Event::KeyUp(Key::A), down(Key::RCTRL), down(Key::C), down(Key::F12)];
        assert_eq!(
            actions(&[shifted, control].concat()),
            [
                (Keyboard(b'A'), GLUT_ACTIVE_SHIFT),
                (KeyboardUp(b'A'), 0),
                (Keyboard(3), GLUT_ACTIVE_CTRL),
                (Special(GLUT_KEY_F12), GLUT_ACTIVE_CTRL)
            ]
        );
    }

    #[test]
    fn the_wheel_clicks_and_only_a_button_makes_motion_active() {
        let motion = Event::Motion { position: IVec2::ONE, delta: IVec2::ONE };
        let press = Event::ButtonDown(Button::Right, IVec2::ONE);
        assert_eq!(
            actions(&[Event::Wheel(-1), motion, press, motion]),
            [Mouse(4, GLUT_DOWN), Mouse(4, GLUT_UP), PassiveMotion, Mouse(2, GLUT_DOWN), Motion]
                .map(|action| (action, 0))
        );
    }
}
