//! What GLUT keeps in globals. Each copy of a program has one, which is current while it runs.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::callback::{Handler, Handlers};
use super::{GLUT_DEPTH, clock::Clock, random::Random, window::Request};
use crate::Size;
use crate::shell::{Outlet, platform};

/// A callback and its value.
type Timer = (Handler<(i32,)>, i32);

#[derive(Clone, Default)]
pub(super) struct Session {
    pub takes_arguments: bool,
    pub display_mode: u32,
    pub initial_size: Option<Size>,
    pub handlers: Handlers,
    /// The timers, by the time when they are due.
    pub timers: BTreeMap<u64, VecDeque<Timer>>,
    pub clock: Clock,
    pub random: Random,
    pub modifiers: i32,
    pub ignores_key_repeat: bool,
    pub needs_redisplay: bool,
    pub requests: Vec<Request>,
    /// There is none until the window is open.
    pub outlet: Option<Rc<RefCell<Outlet>>>,
    pub frame_limit: Option<u64>,
    pub has_left: bool,
}

thread_local! {
    static CURRENT: RefCell<Session> = RefCell::new(Session::new());
}

/// Lends the current session to `act`, which must not call the program.
pub(super) fn with<R>(act: impl FnOnce(&mut Session) -> R) -> R {
    CURRENT.with_borrow_mut(act)
}

impl Session {
    pub fn new() -> Self {
        let mut session =
            Self { display_mode: GLUT_DEPTH, needs_redisplay: true, ..Self::default() };
        session.clock.start = Some(platform::now());
        session
    }

    /// Runs `act` with this session as the current one.
    pub fn enter<R>(&mut self, act: impl FnOnce() -> R) -> R {
        with(|current| std::mem::swap(current, self));
        let result = act();
        with(|current| std::mem::swap(current, self));
        result
    }

    /// The size of the picture, or before there is one, the size to ask for.
    pub fn size(&self) -> Size {
        let initial = self.initial_size.unwrap_or(Size::new(300, 300));
        self.outlet.as_ref().map_or(initial, |outlet| outlet.borrow().size)
    }

    pub fn has_mode(&self, flag: u32) -> bool {
        self.display_mode & flag != 0
    }

    pub fn is_over(&self) -> bool {
        self.has_left || self.has_all_frames()
    }

    fn has_all_frames(&self) -> bool {
        self.frame_limit == Some(self.clock.frames)
    }

    pub fn finish_frame(&mut self) {
        if let Some(outlet) = self.outlet.as_ref().filter(|_| !self.has_all_frames()) {
            outlet.borrow_mut().finish_frame();
            self.clock.frames += 1;
        }
    }

    /// When the next timer is due.
    pub fn next_timer(&self) -> Option<u64> {
        self.timers.keys().next().copied()
    }

    /// Removes the next timer, if it is due at `time`.
    pub fn take_timer(&mut self, time: u64) -> Option<Timer> {
        let mut next = self.timers.first_entry().filter(|next| *next.key() <= time)?;
        let timer = next.get_mut().pop_front();
        if next.get().is_empty() {
            next.remove();
        }
        timer
    }
}
