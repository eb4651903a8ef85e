//! One copy of a program, and one pass of the loop over it.

use std::any::{Any, type_name};

use anyhow::{Result, anyhow};
use compat_gl::{glViewport, private};

use super::GLUT_DOUBLE;
use super::callback::{Handler, Handlers};
use super::input::{Action, Report};
use super::session::{self, Session};
use crate::Size;

pub(super) struct Program<S> {
    pub session: Session,
    state: S,
    /// The size that the reshape callback was last told.
    told_size: Option<Size>,
}

impl<S: Any> Program<S> {
    pub fn start(mut session: Session, set_up: impl FnOnce() -> Result<S>) -> Result<Self> {
        let state = session.enter(|| noticing_flushes(set_up))?;
        Ok(Self { session, state, told_size: None })
    }

    /// Calls whatever is due, in freeglut's order.
    pub fn pass(&mut self, input: &[Report]) -> Result<()> {
        let Self { session, state, told_size } = self;
        session.enter(|| {
            input.iter().try_for_each(|report| deliver(state, report))?;

            if let Some(time) = session::with(|s| s.next_timer().map(|_| s.clock.read())) {
                while let Some((handler, value)) = session::with(|s| s.take_timer(time)) {
                    run(state, handler, (value,))?;
                }
            }

            let size = session::with(|session| session.size());
            if told_size.replace(size) != Some(size) {
                let (width, height) = (size.width as i32, size.height as i32);
                if session::with(|session| session.handlers.reshape.is_none()) {
                    glViewport(0, 0, width, height);
                }
                call(state, |handlers| &handlers.reshape, (width, height))?;
                super::glutPostRedisplay();
            }
            if session::with(|session| std::mem::take(&mut session.needs_redisplay)) {
                call(state, |handlers| &handlers.display, ())?;
            }

            call(state, |handlers| &handlers.idle, ())
        })
    }
}

fn deliver<S: Any>(state: &mut S, report: &Report) -> Result<()> {
    let ignores_repeat = session::with(|session| {
        session.modifiers = report.modifiers;
        session.ignores_key_repeat
    });
    let (x, y) = report.position.into();
    match report.action {
        _ if report.is_repeat && ignores_repeat => Ok(()),
        Action::Keyboard(key) => call(state, |on| &on.keyboard, (key, x, y)),
        Action::KeyboardUp(key) => call(state, |on| &on.keyboard_up, (key, x, y)),
        Action::Special(key) => call(state, |on| &on.special, (key, x, y)),
        Action::SpecialUp(key) => call(state, |on| &on.special_up, (key, x, y)),
        Action::Mouse(button, action) => call(state, |on| &on.mouse, (button, action, x, y)),
        Action::Motion => call(state, |on| &on.motion, (x, y)),
        Action::PassiveMotion => call(state, |on| &on.passive_motion, (x, y)),
    }
}

fn call<S: Any, A>(
    state: &mut S,
    choose: impl FnOnce(&Handlers) -> &Handler<A>,
    arguments: A,
) -> Result<()> {
    run(state, session::with(|session| choose(&session.handlers).clone()), arguments)
}

fn run<S: Any, A>(state: &mut S, handler: Handler<A>, arguments: A) -> Result<()> {
    let Some(handler) = handler.filter(|_| !session::with(|session| session.is_over())) else {
        return Ok(());
    };
    noticing_flushes(|| handler(state, arguments)).map_err(|wanted| {
        anyhow!("a callback takes `&mut {wanted}`, but the state is `{}`", type_name::<S>())
    })
}

/// Ends the frame of a single-buffered window if `act` flushes. A capture does so by itself.
fn noticing_flushes<R>(act: impl FnOnce() -> R) -> R {
    let before = private::flushes();
    let result = act();
    session::with(|session| {
        let has_flushed = private::flushes() != before;
        if has_flushed && !session.has_mode(GLUT_DOUBLE) && !private::is_capturing() {
            session.finish_frame();
        }
    });
    result
}
