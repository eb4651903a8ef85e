//! The key presses that `--input` plays.

use std::{iter, num::NonZeroU32, str::FromStr};

use super::{Event, Key};

/// Keys to hold one after another, written `Left*20,Up*10,P`.
#[derive(Clone, Debug)]
pub(crate) struct Script(Vec<Press>);

#[derive(Clone, Copy, Debug)]
struct Press {
    key: Key,
    character: Option<char>,
    steps: u32,
}

impl Script {
    /// The number of steps during which a key is held.
    pub fn length(&self) -> u64 {
        self.0.iter().map(|press| u64::from(press.steps)).sum()
    }

    /// The events of each step. A held key repeats on every step, and rises as the next one falls.
    pub fn steps(&self) -> impl Iterator<Item = Vec<Event>> {
        let held = self.0.iter().flat_map(|press| (0..press.steps).map(move |n| (press, n > 0)));
        let mut down = None;
        held.map(Some).chain(iter::once(None)).map(move |held| {
            let mut events = Vec::new();
            if !matches!(held, Some((_, true))) {
                events.extend(down.map(Event::KeyUp));
            }
            if let Some((press, repeat)) = held {
                down = Some(press.key);
                events.push(Event::KeyDown { key: press.key, repeat });
                events.extend(press.character.map(Event::Text));
            }
            events
        })
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split(',').map(|press| press.trim().parse()).collect::<Result<_, _>>().map(Self)
    }
}

impl FromStr for Press {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A star with nothing after it belongs to the key's name, as in "Keypad *".
        let (name, count) =
            text.rsplit_once('*').filter(|(_, count)| !count.is_empty()).unwrap_or((text, "1"));
        let name = name.trim();
        let key = Key::from_name(name).ok_or_else(|| {
            format!("no key is called '{name}': use SDL's names, such as Left, Space, F1 or P")
        })?;
        let steps: NonZeroU32 =
            count.trim().parse().map_err(|_| format!("'{count}' is not a number of frames"))?;
        let character = match key {
            Key::SPACE => Some(' '),
            _ => name.trim_start_matches("Keypad ").parse().ok(),
        };
        Ok(Self { key, character, steps: steps.get() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_held_in_turn_and_then_released() {
        let script: Script = "Left*2, P,P".parse().unwrap();
        let down = |key, repeat| Event::KeyDown { key, repeat };
        assert_eq!(script.length(), 4);
        assert_eq!(
            script.steps().collect::<Vec<_>>(),
            [
                vec![down(Key::LEFT, false)],
                vec![down(Key::LEFT, true)],
                vec![Event::KeyUp(Key::LEFT), down(Key::P, false), Event::Text('P')],
                vec![Event::KeyUp(Key::P), down(Key::P, false), Event::Text('P')],
                vec![Event::KeyUp(Key::P)],
            ]
        );
    }

    #[test]
    fn a_star_can_be_a_key() {
        for (text, length) in [("*", 1), ("**3", 3), ("Keypad *", 1), ("Keypad **2", 2)] {
            assert_eq!(text.parse::<Script>().unwrap().length(), length, "{text}");
        }
    }
}
