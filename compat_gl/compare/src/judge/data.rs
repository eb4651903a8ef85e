//! Compares the vertices, the arguments and the pixels of two draws.

use std::rc::Rc;

use compat_gl::private::slot;
use compat_gl::*;

use super::{Both, Difference};
use crate::model::vertices::{self, Change, SLOTS, Slots};
use crate::model::{Call, Draw, Form};
use crate::rounding::{are_numbers_close, are_vectors_close};

/// Walks through a draw's vertices.
pub struct Cursor<'a> {
    pub draw: &'a Draw,
    changes: Box<dyn Iterator<Item = Change<'a>> + 'a>,
    current: [([f32; 4], Option<&'a Rc<Call>>); SLOTS],
    passed: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(draw: &'a Draw) -> Self {
        Self {
            draw,
            changes: Box::new(draw.vertices.changes()),
            current: [([0.0; 4], None); SLOTS],
            passed: 0,
        }
    }

    pub fn left(&self) -> usize {
        self.draw.vertices.count.saturating_sub(self.passed)
    }

    /// Goes to the next vertex, and tells which slots have changed.
    #[inline]
    fn advance(&mut self) -> Slots {
        let mut changed = 0;
        self.passed += 1;
        for (slot, value, call) in &mut self.changes {
            self.current[slot] = (value, call);
            changed |= 1 << slot;
            if slot == slot::POSITION {
                break;
            }
        }
        changed
    }

    /// The calls behind a slot's value.
    fn calls(&self, slot: usize, other: &Self) -> Vec<Rc<Call>> {
        let (value, call) = self.current[slot];
        let mut calls = Vec::from_iter(call.map(|call| match call.is_pattern {
            true => Rc::new(call.giving(value)),
            false => call.clone(),
        }));
        if let [Some(own), Some(others)] =
            [self, other].map(|cursor| cursor.draw.vertices.arrays.as_ref())
        {
            if own.has(slot) != others.has(slot) {
                calls = Vec::from_iter(own.calls.switches.get(slot).cloned().flatten());
            } else if own.has(slot) && !self.draw.call.means_the_same(&other.draw.call) {
                calls.insert(0, self.draw.call.clone());
            }
        }
        calls
    }

    fn array(&self, slot: usize) -> bool {
        self.draw.vertices.arrays.as_ref().is_some_and(|arrays| arrays.has(slot))
    }
}

/// The first difference of each attribute in the next `count` vertices. With a count of 0, it is
/// that of the current values.
pub fn vertices(mut cursors: Both<&mut Cursor>, count: usize) -> Vec<Difference> {
    let settings = cursors.each_ref().map(|cursor| &cursor.draw.state.settings);
    let is_lit = settings.iter().any(|settings| settings.is_on(GL_LIGHTING));
    let uses_alpha = settings.iter().all(|settings| settings.uses_alpha());
    let mut slots = cursors[0].draw.state.slots & cursors[1].draw.state.slots;
    let (mut found, mut unseen) = (Vec::new(), slots);
    for _ in 0..count.max(1) {
        let changed = cursors[0].advance() | cursors[1].advance() | std::mem::take(&mut unseen);
        for slot in slot::members(changed & slots) {
            let values = cursors.each_mut().map(|cursor| cursor.current[slot].0);
            if values[0] == values[1] {
                continue;
            }
            let [old, new] =
                values.map(|it| vertices::effective(slot, it, is_lit, uses_alpha).map(f64::from));
            if !are_vectors_close(&old, &new) {
                found.push(attribute(slot, values, [cursors[0], cursors[1]], count > 0));
                slots &= !(1 << slot);
            }
        }
    }
    found
}

fn attribute(
    slot: usize,
    [old, new]: Both<[f32; 4]>,
    [a, b]: Both<&Cursor>,
    has_vertices: bool,
) -> Difference {
    let vertex = if has_vertices { format!(" of vertex {}", b.passed) } else { String::new() };
    let mut text = format!("The {}{vertex} differs", vertices::slot_name(slot));
    if a.array(slot) || b.array(slot) {
        text += &format!(": {old:?} against {new:?}");
    }
    Difference::of_data(text, [a.calls(slot, b), b.calls(slot, a)])
}

/// For draws of one form that have other numbers of vertices.
pub fn count(draws: Both<&Draw>) -> Difference {
    let [old, new] = draws.map(|draw| draw.vertices.count);
    let text = format!("The original draws {old} vertices, and the port {new}");
    let (mut cursors, longer) = (draws.map(Cursor::new), usize::from(new > old));
    let mut calls = draws.map(|draw| vec![draw.call.clone()]);
    if draws.iter().all(|draw| draw.vertices.arrays.is_none()) {
        let agrees = |cursors: &mut Both<Cursor>| {
            let [old, new] = cursors
                .each_mut()
                .map(|it| (it.advance(), it.current[slot::POSITION].0.map(f64::from)));
            old.0 & new.0 & 1 << slot::POSITION != 0 && are_vectors_close(&old.1, &new.1)
        };
        while agrees(&mut cursors) {}
        calls = Both::default();
        calls[longer] = cursors[longer].calls(slot::POSITION, &cursors[1 - longer]);
    }
    Difference::of_data(text, calls)
}

/// What a draw's own call says, beyond its vertices.
pub fn call(draws: Both<&Draw>) -> Option<Difference> {
    let [old, new] = draws.map(|draw| &draw.call);
    let calls = || [vec![old.clone()], vec![new.clone()]];
    if draws.iter().all(|draw| draw.call.family == "glBegin")
        && draws[0].end.is_some() != draws[1].end.is_some()
    {
        let ends = draws.map(|draw| Vec::from_iter(draw.end.clone()));
        return Some(Difference::of_data("One of the programs lacks a glEnd".into(), ends));
    }
    match draws.map(|draw| draw.form) {
        [Form::Call, Form::Call] => {}
        [a, b] => {
            return (a != b)
                .then(|| Difference::of_data("The kind of draw differs".into(), calls()));
        }
    }
    let arguments = |call: &Call| match &*call.family {
        "glRasterPos" | "glWindowPos" => call.vector(0).to_vec(),
        // Neither the format nor the type changes which pixels these are.
        "glDrawPixels" => call.numbers[..2].to_vec(),
        "glReadPixels" => call.numbers[..4].to_vec(),
        _ => call.numbers.clone(),
    };
    if old.family != new.family
        || !old.words().eq(new.words())
        || !are_numbers_close(&arguments(old), &arguments(new))
    {
        return Some(Difference::of_data("The draw's call differs".into(), calls()));
    }
    let (a, b) = old.image.as_ref().zip(new.image.as_ref()).filter(|(a, b)| !a.are_like(b))?;
    let images = a.picture().zip(b.picture()).map(Both::from);
    Some(Difference { images, ..Difference::of_data("The pixels differ".into(), calls()) })
}
