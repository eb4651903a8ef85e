//! Captures for tests, written as lists of commands.

use std::rc::Rc;

use compat_gl::private::{Call, Command, Event};

use crate::capture::{Calls, Place};

pub struct EndOfFrame;

/// An event and its line, which is 0 if there is none. Nothing stands for the end of a frame.
pub type Record = Option<(Event<'static>, u32)>;
pub type Steps = Vec<Record>;

/// What can stand in a capture.
pub trait Step {
    fn record(self) -> Record;
}

impl Step for EndOfFrame {
    fn record(self) -> Record {
        None
    }
}

impl Step for Event<'static> {
    fn record(self) -> Record {
        Some((self, 0))
    }
}

impl Step for Command<'static> {
    fn record(self) -> Record {
        Event::Call(Call { command: self, suffix: "".into(), result: None }).record()
    }
}

/// On that line of `m.rs`.
impl<T: Step> Step for (T, u32) {
    fn record(self) -> Record {
        self.0.record().map(|(event, _)| (event, self.1))
    }
}

macro_rules! steps {
    ($($step:expr),* $(,)?) => { vec![$($step.record()),*] };
}
pub(crate) use steps;

/// The last frame ends after the last step.
pub fn frames(steps: &Steps) -> impl Iterator<Item = Calls> {
    let place =
        |line| if line == 0 { Place::default() } else { format!("m.rs:{line}").as_str().into() };
    let places = Rc::new(Vec::from_iter((0..100).map(place)));
    steps.split(Option::is_none).map(move |frame| {
        let encode = |(event, line): &(Event, u32)| postcard::to_stdvec(&(line, event)).unwrap();
        Calls { bytes: frame.iter().flatten().flat_map(encode).collect(), places: places.clone() }
    })
}
