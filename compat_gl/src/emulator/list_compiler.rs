//! Merges the primitives of a display list into static meshes.
//!
//! A mesh takes what it does not store from the current values at the time of the call. So all its
//! vertices must agree on which attributes the list has set: a new one ends the mesh, and a primitive
//! that first sets one after a vertex stays as single calls.

use super::Node;
use crate::backend::Backend;
use crate::geometry::{Batch, Class, Mesh};
use crate::slot::{self, POSITION};

pub fn compile(backend: &mut Backend, nodes: Vec<Node>) -> Vec<Node> {
    let mut compiler = Compiler {
        backend,
        output: vec![],
        batch: Batch::default(),
        class: Class::default(),
        known: 0,
        pending: 0,
        is_in_primitive: false,
    };
    let mut rest = nodes.into_iter();
    while !rest.as_slice().is_empty() {
        match compiler.take_primitive(rest.as_slice()) {
            Some(len) => drop(rest.nth(len - 1)),
            None => rest.next().into_iter().for_each(|node| compiler.take_single(node)),
        }
    }
    compiler.finish_mesh();
    compiler.output
}

struct Compiler<'a> {
    backend: &'a mut Backend,
    output: Vec<Node>,
    batch: Batch,
    class: Class,
    /// The slots whose value the list has set, as bits.
    known: u16,
    /// The slots set since the last node was written.
    pending: u16,
    /// Whether a `glBegin` went by as a single call, and no `glEnd` since.
    is_in_primitive: bool,
}

impl Compiler<'_> {
    /// Adds a whole primitive from the front of `nodes` to the mesh, and gives its number of nodes.
    fn take_primitive(&mut self, nodes: &[Node]) -> Option<usize> {
        let [Node::Begin(mode), rest @ ..] = nodes else { return None };
        let class = Class::of(*mode).ok().filter(|_| !self.is_in_primitive)?;
        let (mut known, mut has_vertex) = (self.known, false);
        let len = rest.iter().position(|node| match node {
            Node::Attribute { slot, .. } => {
                has_vertex |= usize::from(*slot) == POSITION;
                known |= u16::from(!has_vertex) << slot;
                usize::from(*slot) != POSITION && known >> slot & 1 == 0
            }
            _ => true,
        })?;
        if !has_vertex || !matches!(rest[len], Node::End) {
            return None;
        }

        if known != self.known || class != self.class {
            self.finish_mesh();
        }
        self.class = class;
        self.batch.begin(*mode);
        for node in &rest[..len] {
            if let Node::Attribute { slot, size, value } = *node {
                self.set(slot.into(), size.into(), value);
            }
        }
        self.batch.end();
        Some(len + 2)
    }

    fn take_single(&mut self, node: Node) {
        match node {
            Node::Attribute { slot, size, value } if usize::from(slot) != POSITION => {
                if self.known >> slot & 1 == 0 {
                    self.finish_mesh();
                }
                self.set(slot.into(), size.into(), value);
            }
            Node::Draw(nodes) => {
                self.finish_mesh();
                self.output.push(Node::Draw(compile(self.backend, nodes.into()).into()));
            }
            _ => {
                self.finish_mesh();
                match node {
                    // A call may run another list, or pop the current values.
                    Node::Call(_) => self.known = 0,
                    Node::Begin(_) | Node::End => {
                        self.is_in_primitive = matches!(node, Node::Begin(_))
                    }
                    _ => {}
                }
                self.output.push(node);
            }
        }
    }

    fn set(&mut self, slot: usize, size: usize, value: [f32; 4]) {
        self.batch.attribute(slot, size, value);
        if slot != POSITION {
            self.known |= 1 << slot;
            self.pending |= 1 << slot;
        }
    }

    /// The last values go before the mesh: it stores those that vary, and inherits the others.
    fn finish_mesh(&mut self) {
        for slot in slot::members(std::mem::take(&mut self.pending)) {
            self.output.push(Node::attribute(slot, self.batch.current(slot)));
        }
        if !self.batch.is_empty() {
            self.output.push(Node::Mesh(Box::new(Mesh::new(
                self.backend,
                self.class,
                self.batch.geometry(),
            ))));
        }
        self.batch.clear();
    }
}

impl Node {
    fn attribute(slot: usize, value: [f32; 4]) -> Self {
        Self::Attribute {
            slot: slot as u8,
            size: crate::geometry::significant_size(value) as u8,
            value,
        }
    }
}
