//! The functions that a program hands to the loop.

use std::any::{Any, type_name};
use std::rc::Rc;

use compat_gl::Offset;

use super::session;

mod sealed {
    use super::*;

    /// Takes the state and C's arguments. Fails with the name of the state's type that it wanted.
    pub type Handler<A> = Option<Rc<dyn Fn(&mut dyn Any, A) -> Result<(), &'static str>>>;

    pub trait IntoHandler<Arguments, Form> {
        fn into_handler(self) -> Handler<Arguments>;
    }

    pub struct Absent;
    pub struct Plain;
    pub struct WithState<S>(S);
}
pub(super) use sealed::Handler;
use sealed::{Absent, IntoHandler, Plain, WithState};

/// A function of C's `Arguments`, or of `&mut State` and then those, or [`NULL`](super::NULL).
///
/// `State` is the type that the closure of [`glutMainLoop`](super::glutMainLoop) returns; any other
/// ends the run with an error. A closure must name the types of its parameters. The compiler works
/// out `Form`.
#[diagnostic::on_unimplemented(
    message = "this callback must take the arguments `{Arguments}`",
    note = "it may take `&mut State` before them, and must return nothing"
)]
pub trait Callback<Arguments, Form>: IntoHandler<Arguments, Form> {}

impl<A> Callback<A, Absent> for Offset {}
impl<A> IntoHandler<A, Absent> for Offset {
    fn into_handler(self) -> Handler<A> {
        None
    }
}

macro_rules! callbacks {
    ($(($($name:ident: $type:ty),*);)*) => {$(
        impl<F: Fn($($type),*) + 'static> Callback<($($type,)*), Plain> for F {}
        impl<F: Fn($($type),*) + 'static> IntoHandler<($($type,)*), Plain> for F {
            fn into_handler(self) -> Handler<($($type,)*)> {
                Some(Rc::new(move |_, ($($name,)*)| {
                    self($($name),*);
                    Ok(())
                }))
            }
        }

        impl<S: Any, F: Fn(&mut S, $($type),*) + 'static> Callback<($($type,)*), WithState<S>>
            for F {}
        impl<S: Any, F: Fn(&mut S, $($type),*) + 'static> IntoHandler<($($type,)*), WithState<S>>
            for F
        {
            fn into_handler(self) -> Handler<($($type,)*)> {
                Some(Rc::new(move |state, ($($name,)*)| {
                    self(state.downcast_mut().ok_or(type_name::<S>())?, $($name),*);
                    Ok(())
                }))
            }
        }
    )*};
}

callbacks! {
    ();
    (value: i32);
    (x: i32, y: i32);
    (key: u8, x: i32, y: i32);
    (key: i32, x: i32, y: i32);
    (button: i32, action: i32, x: i32, y: i32);
}

macro_rules! registry {
    ($($(#[$doc:meta])* $function:ident => $field:ident: $arguments:ty;)*) => {
        #[derive(Clone, Default)]
        pub(super) struct Handlers {
            $(pub $field: Handler<$arguments>,)*
        }

        $($(#[$doc])*
        pub fn $function<Form>(callback: impl Callback<$arguments, Form>) {
            let handler = callback.into_handler();
            // The old one is dropped outside the session, which its captures may want to use.
            session::with(|session| std::mem::replace(&mut session.handlers.$field, handler));
        })*
    };
}

registry! {
    /// Sets what draws the window: at the start, after a reshape, and when a redisplay is posted.
    glutDisplayFunc => display: ();
    /// Sets what gets the width and height: at the start, and when they change. The default sets
    /// the viewport.
    glutReshapeFunc => reshape: (i32, i32);
    /// Sets what runs at the end of every pass of the loop, which then never sleeps.
    glutIdleFunc => idle: ();
    /// Sets what gets each typed Latin-1 character, and the mouse's position. Escape is 27.
    glutKeyboardFunc => keyboard: (u8, i32, i32);
    /// Sets what gets the character of a key that came up, and the mouse's position.
    glutKeyboardUpFunc => keyboard_up: (u8, i32, i32);
    /// Sets what gets each pressed `GLUT_KEY_*`, and the mouse's position.
    glutSpecialFunc => special: (i32, i32, i32);
    /// Sets what gets each released `GLUT_KEY_*`, and the mouse's position.
    glutSpecialUpFunc => special_up: (i32, i32, i32);
    /// Sets what gets a button, `GLUT_DOWN` or `GLUT_UP`, and the position from the top left corner.
    /// A notch of the wheel is a click of button 3 (away from the user) or 4.
    glutMouseFunc => mouse: (i32, i32, i32, i32);
    /// Sets what gets the mouse's position as it moves with a button down.
    glutMotionFunc => motion: (i32, i32);
    /// Sets what gets the mouse's position as it moves with no button down.
    glutPassiveMotionFunc => passive_motion: (i32, i32);
}

/// Calls `callback` with `value` once, no sooner than `milliseconds` from now.
pub fn glutTimerFunc<Form>(milliseconds: u32, callback: impl Callback<(i32,), Form>, value: i32) {
    let handler = callback.into_handler();
    session::with(|session| {
        let due = session.clock.read() + u64::from(milliseconds);
        session.timers.entry(due).or_default().push_back((handler, value));
    });
}
