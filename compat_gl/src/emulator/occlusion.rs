//! Occlusion queries (section 4.1.7).

use super::Emulator;
use super::names::Names;
use crate::backend::Query;
use crate::error::*;
use crate::numbers::Answer;
use crate::types::*;

#[derive(Default)]
pub struct Queries {
    names: Names<Query>,
    /// The running query, or 0.
    current: GLuint,
}

impl Emulator {
    pub fn generate_queries(&mut self, count: GLsizei, names: &mut [GLuint]) -> Outcome {
        self.queries.names.generate(count, names)
    }

    pub fn delete_queries(&mut self, count: GLsizei, names: &[GLuint]) -> Outcome {
        non_negative(count)?;
        for &name in names.iter().filter(|name| **name != 0) {
            if name == self.queries.current {
                self.end_query(GL_SAMPLES_PASSED)?;
            }
            if let Some(query) = self.queries.names.remove(name) {
                self.backend.delete_query(query);
            }
        }
        Ok(())
    }

    pub fn is_query(&self, name: GLuint) -> Outcome<bool> {
        Ok(self.queries.names.peek(name).is_some())
    }

    pub fn begin_query(&mut self, target: GLenum, name: GLuint) -> Outcome {
        require(target == GL_SAMPLES_PASSED, UNKNOWN_TARGET)?;
        require(
            name != 0 && self.queries.current == 0,
            invalid_operation("the name is 0, or a query is running"),
        )?;
        self.submit();
        let query =
            *self.queries.names.place(name).get_or_insert_with(|| self.backend.create_query());
        self.backend.begin_query(query);
        self.queries.current = name;
        Ok(())
    }

    pub fn end_query(&mut self, target: GLenum) -> Outcome {
        require(target == GL_SAMPLES_PASSED, UNKNOWN_TARGET)?;
        require(
            std::mem::take(&mut self.queries.current) != 0,
            invalid_operation("no query is running"),
        )?;
        self.submit();
        self.backend.end_query();
        Ok(())
    }

    pub fn get_query(&self, target: GLenum, pname: GLenum) -> Outcome<Answer> {
        require(target == GL_SAMPLES_PASSED, UNKNOWN_TARGET)?;
        match pname {
            GL_CURRENT_QUERY => Ok(self.queries.current.into()),
            GL_QUERY_COUNTER_BITS => Ok(u32::BITS.into()),
            _ => Err(UNKNOWN_PNAME),
        }
    }

    pub fn get_query_object(&mut self, name: GLuint, pname: GLenum) -> Outcome<Answer> {
        let finished = self.queries.names.peek(name).filter(|_| name != self.queries.current);
        let query = *finished.ok_or(invalid_operation("the query has not been run to its end"))?;
        Ok(self
            .backend
            .query_parameter(query, one_of(pname, &[GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE])?)
            .into())
    }
}
