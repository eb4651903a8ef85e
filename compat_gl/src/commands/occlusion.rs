//! Occlusion queries (section 4.1.7).

use super::vocabulary::*;
use crate::render::Query;

#[derive(Default)]
pub struct Queries {
    pub names: Names<Query>,
    /// The running query, or 0.
    current: GLuint,
}

impl Queries {
    pub fn delete(&mut self, gl: &mut Pipeline, count: GLsizei, names: &[GLuint]) -> Outcome {
        non_negative(count)?;
        for &name in names.iter().filter(|name| **name != 0) {
            if name == self.current {
                self.end(gl, GL_SAMPLES_PASSED)?;
            }
            if let Some(query) = self.names.remove(name) {
                gl.render.counter().delete(query);
            }
        }
        Ok(())
    }

    pub fn exists(&self, name: GLuint) -> Outcome<bool> {
        Ok(self.names.peek(name).is_some())
    }

    pub fn begin(&mut self, gl: &mut Pipeline, target: GLenum, name: GLuint) -> Outcome {
        require(target == GL_SAMPLES_PASSED, UNKNOWN_TARGET)?;
        let is_free = name != 0 && self.current == 0;
        require(is_free, invalid_operation("the name is 0, or a query is running"))?;
        gl.submit();
        gl.render.counter().begin(self.names.place(name)?).map(|()| self.current = name)
    }

    pub fn end(&mut self, gl: &mut Pipeline, target: GLenum) -> Outcome {
        require(target == GL_SAMPLES_PASSED, UNKNOWN_TARGET)?;
        require(std::mem::take(&mut self.current) != 0, invalid_operation("no query is running"))?;
        gl.submit();
        gl.render.counter().end();
        Ok(())
    }

    pub fn parameter(&self, gl: &Pipeline, target: GLenum, pname: GLenum) -> Outcome<Answer> {
        require(target == GL_SAMPLES_PASSED, UNKNOWN_TARGET)?;
        match pname {
            GL_CURRENT_QUERY => Ok(self.current.into()),
            GL_QUERY_COUNTER_BITS if gl.render.capabilities().sample_counts => Ok(u32::BITS.into()),
            GL_QUERY_COUNTER_BITS => Ok(1.into()),
            _ => Err(UNKNOWN_PNAME),
        }
    }

    pub fn result(&self, gl: &mut Pipeline, name: GLuint, pname: GLenum) -> Outcome<Answer> {
        let finished = self.names.peek(name).filter(|_| name != self.current);
        let query = *finished.ok_or(invalid_operation("the query has not been run to its end"))?;
        let pname = one_of(pname, &[GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE])?;
        let is_webgl = gl.render.capabilities().is_webgl;
        if is_webgl && gl.render.counter().parameter(query, GL_QUERY_RESULT_AVAILABLE) == 0 {
            // A loop that waits for it would never end, and an object is better drawn than lost.
            gl.errors
                .raise(mistake("WebGL answers a query only in a later frame, so this gives 1"));
            return Ok(1.into());
        }
        Ok(gl.render.counter().parameter(query, pname).into())
    }
}
