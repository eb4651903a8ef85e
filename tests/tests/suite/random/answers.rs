//! Random selection, feedback and occlusion queries, whose outcome is numbers and not a picture.

use std::cell::RefCell;
use std::rc::Rc;

use compat_gl::*;
use engine::frame::Difference;

use super::call::{Dice, Step, call};
use super::{SIZE, drawing};

pub struct Answer {
    values: Vec<f64>,
    tolerance: f64,
}

thread_local!(static ANSWERS: RefCell<Vec<Answer>> = const { RefCell::new(vec![]) });

/// What the steps have been told since the last call.
pub fn take() -> Vec<Answer> {
    ANSWERS.take()
}

pub fn difference(core: &[Answer], native: &[Answer]) -> Option<String> {
    core.iter().zip(native).find_map(|(ours, theirs)| {
        let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= theirs.tolerance;
        let i = ours.values.iter().zip(&theirs.values).position(|pair| !is_near(pair))?;
        Some(format!("answer {i}: core {}, native {}", ours.values[i], theirs.values[i]))
    })
}

fn ask(text: String, tolerance: f64, query: impl Fn() -> Vec<f64> + 'static) -> Step {
    let record =
        move || ANSWERS.with_borrow_mut(|all| all.push(Answer { values: query(), tolerance }));
    Step(vec![(text, Box::new(record))])
}

/// Steps that start one of the three, draw, and ask for the outcome. Lists take in the drawing.
pub fn steps(dice: &mut Dice) -> Vec<Step> {
    dice.pick::<fn(&mut Dice) -> Vec<Step>>(&[selection, feedback, occlusion])(dice)
}

const ROOM: usize = 256;

/// A step that lends a buffer and enters the mode, and one that leaves it and reads the buffer.
fn in_mode<T: Copy + Default + 'static>(
    dice: &mut Dice,
    mode: GLenum,
    lend: impl Fn(GLsizei, &ResultBuffer<T>) + 'static,
    (tolerance, as_number): (f64, fn(T) -> f64),
) -> [Step; 2] {
    let size = if dice.one_in(8) { 3 } else { ROOM as GLsizei };
    // A refused buffer follows a good one, since Mesa enters a mode even if it has none.
    let sizes = if dice.one_in(8) { vec![size, -1] } else { vec![size] };
    let buffer = Rc::new(RefCell::new(ResultBuffer::new(ROOM)));
    let (text, lent) = (format!("glRenderMode buffers of {sizes:?}"), buffer.clone());
    let lend = move || sizes.iter().for_each(|size| lend(*size, &lent.borrow()));
    let leave = ask("glRenderMode(GL_RENDER)".into(), tolerance, move || {
        let count = glRenderMode(GL_RENDER);
        let written = buffer.replace(ResultBuffer::new(ROOM)).to_vec().into_iter().map(as_number);
        std::iter::once(count.into()).chain(written).collect()
    });
    let enter = call!(glRenderMode(dice.constant(&[mode])));
    [Step(vec![(text, Box::new(lend))]).then(enter), leave]
}

fn selection(dice: &mut Dice) -> Vec<Step> {
    const LARGEST_NAME: u32 = 99;
    let name_or_depth = |value: u32| match value {
        ..=LARGEST_NAME => f64::from(value),
        _ => f64::from(value) / f64::from(u32::MAX),
    };
    let [enter, leave] = in_mode(dice, GL_SELECT, glSelectBuffer, (1e-3, name_or_depth));
    // Mesa misses outlines, and adds the polygon offset to a hit's depths.
    let plain = call!(glPolygonMode(GL_FRONT_AND_BACK, GL_FILL))
        .then(call!(glDisable(GL_POLYGON_OFFSET_FILL)));
    let mut steps = vec![plain.then(enter)];
    for _ in 0..3 {
        let name = dice.0.u32(1..=LARGEST_NAME);
        steps.push(match dice.0.u32(..6) {
            0 => call!(glInitNames()),
            1 => call!(glPopName()),
            2 => call!(glLoadName(name)),
            _ => call!(glPushName(name)),
        });
        steps.push(drawing::geometry(dice));
    }
    steps.push(leave);
    steps
}

/// Only of points, since how polygons are cut up is the driver's choice. Without texture
/// coordinates, which Mesa generates only while texturing is on.
fn feedback(dice: &mut Dice) -> Vec<Step> {
    let type_ = dice.pick(&[GL_2D, GL_3D, GL_3D_COLOR, GL_3D_COLOR]);
    let lend = move |size, buffer: &_| glFeedbackBuffer(size, type_, buffer);
    let [enter, leave] = in_mode::<f32>(dice, GL_FEEDBACK, lend, (1.0 / 255.0, f64::from));
    vec![
        enter,
        drawing::primitive_of(GL_POINTS, dice),
        call!(glPassThrough(dice.number(1.0, 9.0))),
        drawing::primitive_of(GL_POINTS, dice),
        leave,
    ]
}

fn occlusion(dice: &mut Dice) -> Vec<Step> {
    let (name, pname) = (dice.pick(&[0, 1, 1, 2, 2, 3, 3]), dice.constant(&[GL_QUERY_RESULT]));
    // As many samples may differ as pixels of a picture.
    let tolerance = f64::from(SIZE.width * SIZE.height) * Difference::SHARE_TOLERANCE;
    vec![
        call!(glBeginQuery(dice.constant(&[GL_SAMPLES_PASSED]), name)),
        drawing::step(dice),
        call!(glEndQuery(dice.constant(&[GL_SAMPLES_PASSED]))),
        ask(format!("glGetQueryObjectuiv({name}, {pname:x})"), tolerance, move || {
            let mut samples = [0];
            glGetQueryObjectuiv(name, pname, &mut samples);
            vec![samples[0].into()]
        }),
        call!(glDeleteQueries(dice.size(1.0, 1.0) as i32, &[dice.0.u32(..4)])),
    ]
}
