//! Display lists (section 5.4): recording, naming and calling.

use std::sync::Arc;

use super::Emulator;
use crate::backend::Backend;
use crate::error::*;
use crate::geometry::Mesh;
use crate::layout::type_size;
use crate::types::*;

pub const MAX_LIST_NESTING: usize = 64;

type Call = Box<dyn Fn(&mut Emulator) -> Outcome + Send + Sync>;

/// One step of a list. Geometry has its own kinds, so that the compiler can merge it.
pub enum Node {
    Begin(GLenum),
    End,
    Attribute {
        slot: u8,
        size: u8,
        value: [f32; 4],
    },
    Mesh(Box<Mesh>),
    /// The elements of an array draw, which leaves the current values as they were.
    Draw(Box<[Node]>),
    Call(Call),
}

#[derive(Default)]
pub struct Lists {
    /// The list being recorded, or 0.
    pub name: GLuint,
    pub mode: GLenum,
    nodes: Vec<Node>,
    nesting: usize,
}

impl Emulator {
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.lists.name != 0
    }

    #[inline(always)]
    pub fn perform(&mut self, node: Node) -> Outcome {
        if self.is_recording() { self.record(node) } else { self.run(&node) }
    }

    pub fn record(&mut self, node: Node) -> Outcome {
        let outcome =
            if self.lists.mode == GL_COMPILE_AND_EXECUTE { self.run(&node) } else { Ok(()) };
        self.lists.nodes.push(node);
        outcome
    }

    #[inline(always)]
    fn run(&mut self, node: &Node) -> Outcome {
        match node {
            Node::Begin(mode) => return self.begin(*mode),
            Node::End => return self.end(),
            Node::Call(call) => return call(self),
            Node::Attribute { slot, size, value } => {
                self.batch.attribute((*slot).into(), (*size).into(), *value)
            }
            Node::Mesh(mesh) => {
                self.require_outside()?;
                self.draw_mesh(mesh);
            }
            Node::Draw(nodes) => {
                self.require_outside()?;
                let current = self.batch.all_current();
                self.run_all(nodes);
                self.restore_current(&current, u16::MAX);
            }
        }
        Ok(())
    }

    fn run_all(&mut self, nodes: &[Node]) {
        for node in nodes {
            let outcome = self.run(node);
            self.settle(outcome);
        }
    }

    pub fn new_list(&mut self, name: GLuint, mode: GLenum) -> Outcome {
        require(name != 0, invalid_value("a list cannot have the name 0"))?;
        one_of(mode, &[GL_COMPILE, GL_COMPILE_AND_EXECUTE])?;
        require(!self.is_recording(), invalid_operation("another list is still open"))?;
        (self.lists.name, self.lists.mode) = (name, mode);
        Ok(())
    }

    pub fn end_list(&mut self) -> Outcome {
        require(self.is_recording(), invalid_operation("there was no glNewList"))?;
        let Lists { name, nodes, .. } = std::mem::take(&mut self.lists);
        let compiled = Arc::from(super::list_compiler::compile(&mut self.backend, nodes));
        if let Some(old) = self.shared.lists.lock().place(name).replace(compiled) {
            release(&mut self.backend, &old);
        }
        Ok(())
    }

    pub fn generate_lists(&mut self, range: GLsizei) -> Outcome<GLuint> {
        match non_negative(range)? {
            0 => Ok(0),
            count => self.shared.lists.lock().reserve(count),
        }
    }

    pub fn delete_lists(&mut self, first: GLuint, range: GLsizei) -> Outcome {
        for list in self.shared.lists.lock().remove_range(first, non_negative(range)?) {
            release(&mut self.backend, &list);
        }
        Ok(())
    }

    pub fn is_list(&self, name: GLuint) -> Outcome<bool> {
        Ok(self.shared.lists.lock().is_reserved(name))
    }

    pub fn set_list_base(&mut self, base: GLuint) -> Outcome {
        self.state.list_base = base;
        Ok(())
    }

    /// An unknown list, or one nested too deeply, is skipped without an error.
    pub fn call_list(&mut self, name: GLuint) -> Outcome {
        let list = self.shared.lists.lock().peek(name).cloned();
        if let Some(list) = list.filter(|_| self.lists.nesting < MAX_LIST_NESTING) {
            self.lists.nesting += 1;
            self.run_all(&list);
            self.lists.nesting -= 1;
        }
        Ok(())
    }

    pub fn call_lists(&mut self, count: GLsizei, type_: GLenum, names: &[u8]) -> Outcome {
        let (size, base) = (list_name_size(type_)?, self.state.list_base);
        non_negative(count)?;
        names.chunks_exact(size).try_for_each(|bytes| {
            let offset = match type_ {
                GL_2_BYTES..=GL_4_BYTES => {
                    bytes.iter().fold(0, |name, byte| name << 8 | GLuint::from(*byte))
                }
                _ => super::arrays::read_number(type_, bytes) as i64 as GLuint,
            };
            self.call_list(base.wrapping_add(offset))
        })
    }
}

pub fn list_name_size(type_: GLenum) -> Outcome<usize> {
    match type_ {
        GL_2_BYTES..=GL_4_BYTES => Ok((type_ - GL_2_BYTES) as usize + 2),
        _ => type_size(type_)
            .filter(|size| *size <= 4)
            .ok_or(invalid_enum("unknown type of list names")),
    }
}

fn release(backend: &mut Backend, nodes: &[Node]) {
    for node in nodes {
        match node {
            Node::Mesh(mesh) => backend.delete_buffer(mesh.buffer),
            Node::Draw(nodes) => release(backend, nodes),
            _ => {}
        }
    }
}
