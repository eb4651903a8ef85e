//! The page's events.

use std::iter;
use std::time::Duration;

use anyhow::{Result, ensure};
use glam::IVec2;

use super::{Button, Key};
use crate::shell::platform::News;
use crate::shell::{Event, Options};
use crate::{Size, page};

const BUTTONS: [Button; 5] = [Button::Left, Button::Middle, Button::Right, Button::X1, Button::X2];

pub struct Screen {
    /// Whether the canvas keeps the size that is asked for.
    pub(super) is_fixed: bool,
    is_watched: bool,
    pointer: IVec2,
}

impl Screen {
    pub fn open(options: &Options) -> Result<Self> {
        ensure!(!options.compare, "a browser has no legacy OpenGL to compare with");
        ensure!(options.screenshot.is_none(), "a page cannot write a screenshot");
        let is_fixed = options.size.is_some() || options.headless;
        Ok(Self { is_fixed, is_watched: options.is_watched(), pointer: IVec2::ZERO })
    }

    /// Puts the next turn off until there is news, or for at most `limit`, which counts as passed.
    pub fn wait(&mut self, limit: Option<Duration>) -> bool {
        page::wait(limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64() * 1000.0));
        false
    }

    /// Takes the waiting events. A run that nobody watches gets none.
    pub fn poll(&mut self, _pane: Size, _panes: u32) -> News {
        let mut news = News::default();
        iter::from_fn(page::next_event).for_each(|event| self.translate(&event, &mut news.events));
        news.events.retain(|_| self.is_watched);
        news
    }

    fn translate(&mut self, event: &page::Event, events: &mut Vec<Event>) {
        let (number, position) = (event.number(), IVec2::new(event.x(), event.y()));
        let key = || Key::from_name(&event.text());
        let button = BUTTONS.get(number as usize).copied().unwrap_or(Button::Unknown);
        match event.kind().as_str() {
            "keydown" => {
                events.extend(key().map(|key| Event::KeyDown { key, repeat: number != 0 }))
            }
            "keyup" => events.extend(key().map(Event::KeyUp)),
            "text" => events.extend(event.text().chars().map(Event::Text)),
            "buttondown" => {
                // A finger comes down anywhere, without having moved there.
                self.pointer = position;
                events.push(Event::ButtonDown(button, position));
            }
            "buttonup" => events.push(Event::ButtonUp(button, position)),
            "motion" => {
                events.push(Event::Motion { position, delta: position - self.pointer });
                self.pointer = position;
            }
            "wheel" => events.push(Event::Wheel(number)),
            _ => {}
        }
    }
}
