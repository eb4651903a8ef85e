//! Writes the user's input down as a script, and plays it from there, so that a replay is the same.

use std::fmt;

use anyhow::{Error, Result};
use engine::{Size, script::MAX_NOTCHES, script::Player};
use glam::IVec2;

use crate::input::{Action, Keysym};

/// A key or a button, by its name in a script.
struct Held {
    name: String,
    is_down: bool,
    is_played: bool,
    /// Whether the user's keyboard has repeated it since the last step.
    has_repeated: bool,
}

#[derive(Default)]
pub struct Recorder {
    held: Vec<Held>,
    /// Presses and releases that are left for later steps.
    waiting: Vec<(String, bool)>,
    pointer: Option<IVec2>,
    wheel: i32,
    size: Option<Size>,
    player: Player<Keysym>,
    /// Each with its number of steps.
    entries: Vec<(String, u32)>,
}

impl Recorder {
    pub fn switch(&mut self, name: String, is_down: bool) {
        // A step lets go before it presses, and presses each key once, so the order needs a queue.
        let is_out_of_order = self.held.iter().any(|held| match is_down {
            true => !held.is_down && (!held.is_played || held.name == name),
            false => !held.is_played && held.name != name,
        });
        match self.held.iter_mut().find(|held| held.name == name) {
            _ if is_out_of_order || !self.waiting.is_empty() => self.waiting.push((name, is_down)),
            Some(held) => (held.has_repeated, held.is_down) = (is_down, is_down),
            None if is_down => {
                self.held.push(Held { name, is_down, is_played: false, has_repeated: false })
            }
            None => {}
        }
    }

    pub fn release_all(&mut self) {
        self.waiting.clear();
        self.held.iter_mut().for_each(|held| held.is_down = false);
    }

    pub fn point_at(&mut self, position: IVec2) {
        self.pointer = Some(position);
    }

    pub fn turn_wheel(&mut self, notches: i32) {
        self.wheel = (self.wheel + notches).clamp(-MAX_NOTCHES, MAX_NOTCHES);
    }

    pub fn resize(&mut self, size: Size) {
        self.size = Some(size);
    }

    pub fn has_news(&self) -> bool {
        let has_switched =
            self.held.iter().any(|held| !held.is_played || !held.is_down || held.has_repeated);
        has_switched
            || !self.waiting.is_empty()
            || self.pointer.is_some()
            || self.wheel != 0
            || self.size.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The actions since the last step. A tap that fell between two steps lasts for one.
    pub fn step(&mut self) -> Result<Vec<Action>> {
        let mut parts =
            Vec::from_iter(self.size.take().map(|it| format!("Resize:{}:{}", it.width, it.height)));
        parts.extend(self.pointer.take().map(|it| format!("Move:{}:{}", it.x, it.y)));
        self.held.retain(|held| held.is_down || !held.is_played);
        for held in &mut self.held {
            let is_plain =
                std::mem::take(&mut held.has_repeated) || held.name.starts_with("Button");
            parts.push(format!("{}{}", if is_plain { "" } else { "Hold:" }, held.name));
            held.is_played = true;
        }
        parts.extend(
            Some(std::mem::take(&mut self.wheel))
                .filter(|it| *it != 0)
                .map(|it| format!("Wheel:{it}")),
        );
        std::mem::take(&mut self.waiting)
            .into_iter()
            .for_each(|(name, is_down)| self.switch(name, is_down));

        let text = if parts.is_empty() { "Wait".to_owned() } else { parts.join("&") };
        let entry = text.parse().map_err(Error::msg)?;
        match self.entries.last_mut() {
            Some((last, steps)) if *last == text => *steps += 1,
            _ => self.entries.push((text, 1)),
        }
        Ok(self.player.play(&entry, self.entries.last().map_or(0, |entry| entry.1 - 1)))
    }
}

impl fmt::Display for Recorder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let entries = self.entries.iter().map(|(text, steps)| {
            if *steps == 1 { text.clone() } else { format!("{text}*{steps}") }
        });
        out.write_str(&Vec::from_iter(entries).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Script;

    #[test]
    fn a_replay_of_the_script_has_the_same_actions() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut recorder, mut played) = (Recorder::default(), Vec::new());
        while played.len() < 500 {
            match random.u8(..9) {
                0..3 => recorder.switch(
                    random.choice(["A", "Keypad *", "Comma", "Button1"]).unwrap().into(),
                    random.bool(),
                ),
                3 => recorder.point_at(IVec2::new(random.i32(..3).clamp(-1, 2), 5)),
                4 => recorder.turn_wheel(1),
                _ => played.push(recorder.step().unwrap()),
            }
        }
        let script: Script = recorder.to_string().parse().unwrap();
        assert_eq!(Vec::from_iter(script.steps().take(played.len())), played);
    }

    #[test]
    fn quick_typing_keeps_its_order() {
        let mut recorder = Recorder::default();
        for (name, is_down) in [
            ("Left Shift", true),
            ("A", true),
            ("A", false),
            ("Left Shift", false),
            ("B", true),
            ("B", false),
        ] {
            recorder.switch(name.into(), is_down);
        }
        (0..3).for_each(|_| _ = recorder.step());
        assert_eq!(recorder.to_string(), "Hold:Left Shift&Hold:A,Hold:B,Wait");
    }

    #[test]
    fn two_quick_taps_stay_two() {
        let mut recorder = Recorder::default();
        [true, false, true, false]
            .into_iter()
            .for_each(|is_down| recorder.switch("L".into(), is_down));
        (0..4).for_each(|_| _ = recorder.step());
        assert_eq!(recorder.to_string(), "Hold:L,Wait,Hold:L,Wait");
    }
}
