//! The emulator's outline. It has no values yet, so only the native path can be started.
#![allow(dead_code, unused_variables)]
use crate::{client::Client, context::ContextError, error::*, numbers::Answer, types::*};
use std::ffi::c_void;
pub enum Never {}
pub struct Emulator {
    pub client: Client,
    never: Never,
}
pub enum Batch {}
pub enum Axis {}
pub enum Grid {}
pub enum NameEdit {}
pub enum Node {}
pub const MAX_EVAL_ORDER: i32 = 30;
pub fn is_proxy() {}
pub fn list_name_size(type_: GLenum) -> Outcome<usize> {
    crate::layout::type_size(type_).ok_or(UNKNOWN_TARGET)
}
pub fn map_shape(target: GLenum) -> Outcome<(usize, usize)> {
    Err(UNKNOWN_TARGET)
}
impl Batch {
    pub fn try_attribute<const N: usize>(&mut self, slot: usize, value: [f32; N]) -> bool {
        match *self {}
    }
}
impl Emulator {
    pub unsafe fn new(
        _: &mut dyn FnMut(&str) -> *const c_void,
        _: Option<()>,
    ) -> Result<Self, ContextError> {
        Err(ContextError::NoContext)
    }
    pub fn raise(&mut self, error: Error) {
        match self.never {}
    }
    pub fn submit(&mut self) {
        match self.never {}
    }
    pub fn open_batch(&mut self) -> Option<&mut Batch> {
        match self.never {}
    }
    pub fn get(&mut self, pname: GLenum) -> Outcome<Answer> {
        match self.never {}
    }
    pub fn pointer(&mut self, pname: GLenum) -> Outcome<*mut c_void> {
        match self.never {}
    }
    pub fn get_tex_level_parameter(
        &mut self,
        target: GLenum,
        level: i32,
        pname: GLenum,
    ) -> Outcome<Answer> {
        match self.never {}
    }
    pub fn get_buffer_parameter(&mut self, target: GLenum, pname: GLenum) -> Outcome<Answer> {
        match self.never {}
    }
    pub fn map_orders(&self, target: GLenum) -> [i32; 2] {
        match self.never {}
    }
    pub fn buffer_size(&self, name: GLuint) -> usize {
        match self.never {}
    }
    pub fn buffered_index_bounds(
        &self,
        offset: usize,
        len: usize,
        type_: GLenum,
    ) -> Option<[u32; 2]> {
        match self.never {}
    }
}
