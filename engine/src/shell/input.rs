//! The keyboard and the mouse, as one step of a demo sees them.

use std::{collections::HashSet, time::Duration};

use glam::{IVec2, Vec2};

use super::{Button, Key};

/// Something that the user did. Positions are in pixels from the picture's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or is repeating.
    KeyDown {
        /// Which key.
        key: Key,
        /// Whether it was down already.
        repeat: bool,
    },
    /// A key came up.
    KeyUp(Key),
    /// A character was typed, with Shift and the keyboard's layout applied.
    Text(char),
    /// A mouse button went down at a position.
    ButtonDown(Button, IVec2),
    /// A mouse button came up at a position.
    ButtonUp(Button, IVec2),
    /// The mouse moved.
    Motion {
        /// Where it is now.
        position: IVec2,
        /// How far it came.
        delta: IVec2,
    },
    /// The wheel turned by so many notches, positive away from the user.
    Wheel(i32),
}

/// What is held now, and what has happened since the previous step.
#[derive(Debug)]
pub struct Input {
    events: Vec<Event>,
    keys: HashSet<Key>,
    buttons: HashSet<Button>,
    drags: Vec<(Button, IVec2)>,
    step: Duration,
    time: Duration,
}

impl Input {
    pub(super) fn new(step: Duration) -> Self {
        let (events, keys, buttons, drags) = Default::default();
        Self { events, keys, buttons, drags, step, time: step }
    }

    /// The demo's clock at the end of this step. It advances by the same amount at every step.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Everything that happened since the previous step, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether `key` is down. A tap too short to span a step still counts for one.
    pub fn held(&self, key: Key) -> bool {
        self.keys.contains(&key) || self.pressed(key)
    }

    /// Whether `key` went down since the previous step. Repeats do not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.events.contains(&Event::KeyDown { key, repeat: false })
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// How far the mouse moved with `button` down, in pixels to the right and downwards.
    pub fn drag(&self, button: Button) -> Vec2 {
        self.drags.iter().filter(|drag| drag.0 == button).map(|drag| drag.1.as_vec2()).sum()
    }

    pub(super) fn record(&mut self, event: Event) {
        match event {
            Event::KeyDown { key, .. } => _ = self.keys.insert(key),
            Event::KeyUp(key) => _ = self.keys.remove(&key),
            Event::ButtonDown(button, _) => _ = self.buttons.insert(button),
            Event::ButtonUp(button, _) => _ = self.buttons.remove(&button),
            Event::Motion { delta, .. } => {
                self.drags.extend(self.buttons.iter().map(|&button| (button, delta)));
            }
            Event::Text(_) | Event::Wheel(_) => {}
        }
        self.events.push(event);
    }

    pub(super) fn end_step(&mut self) {
        self.events.clear();
        self.drags.clear();
        self.time += self.step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_tap_is_held_for_one_step() {
        let mut input = Input::new(Duration::from_millis(20));
        input.record(Event::KeyDown { key: Key::LEFT, repeat: false });
        input.record(Event::KeyUp(Key::LEFT));
        assert_eq!(input.axis(Key::LEFT, Key::RIGHT), -1.0);
        input.end_step();
        assert_eq!(input.axis(Key::LEFT, Key::RIGHT), 0.0);
    }

    #[test]
    fn only_motion_with_the_button_down_is_a_drag() {
        let mut input = Input::new(Duration::from_millis(20));
        let motion = Event::Motion { position: IVec2::ZERO, delta: IVec2::new(3, -1) };
        let down = Event::ButtonDown(Button::Left, IVec2::ZERO);
        let up = Event::ButtonUp(Button::Left, IVec2::ZERO);
        for event in [motion, down, motion, motion, up, motion] {
            input.record(event);
        }
        assert_eq!(input.drag(Button::Left), Vec2::new(6.0, -2.0));
        assert_eq!(input.drag(Button::Right), Vec2::ZERO);
    }
}
