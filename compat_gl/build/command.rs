//! Joins a signature with its table row, and works out the role of each parameter.

use std::collections::HashMap;

use crate::registry::{CType, Parameter, Signature};
use crate::table::Row;

pub struct Command<'a> {
    pub name: &'a str,
    /// The name without its extension suffix, unless it has a row of its own.
    pub core_name: &'a str,
    pub origin: &'a str,
    pub result: &'a CType,
    pub row: &'a Row,
    pub arguments: Vec<Argument>,
}

pub struct Argument {
    pub name: String,
    pub ctype: CType,
    pub group: String,
    pub role: Role,
    pub nullable: bool,
}

pub enum Role {
    Scalar,
    /// The single value of a `pname`.
    Param,
    /// The values of a `pname`, as many as that name has.
    Params,
    Array(usize),
    /// As many elements as the expression gives.
    Slice(String),
    /// Pixels in the layout that the expression gives.
    Image(String),
    /// A vertex array, which OpenGL reads after the call.
    Kept,
    /// Element indices or an offset to them, with the count and type.
    Indices(String),
    /// A C string.
    Text,
    /// Strings, by their count and their lengths. They are joined.
    Sources(String),
    /// So many addresses. Here and below, the safe function is written by hand.
    Manual(String),
    /// So many words, which OpenGL writes after the call.
    Room(String),
}

impl<'a> Command<'a> {
    pub fn new(
        signature: &'a Signature,
        all: &[Signature],
        rows: &'a HashMap<String, Row>,
    ) -> Self {
        let name = signature.name.as_str();
        let bare = ["ARB", "EXT"].iter().find_map(|tag| name.strip_suffix(tag));
        let core_name = bare.filter(|_| !rows.contains_key(name)).unwrap_or(name);
        let row = rows.get(core_name).unwrap_or_else(|| panic!("commands.txt lacks {name}"));
        let mut parameters = signature.parameters.clone();
        // Extensions name some parameters differently from their core commands.
        let core = all.iter().find(|it| it.name == core_name).map(|it| &it.parameters);
        if let Some(core) = core.filter(|core| core.len() == parameters.len()) {
            for (own, core) in parameters.iter_mut().zip(core) {
                (own.name, own.len) = (core.name.clone(), core.len.clone());
            }
        }
        let has_pname = parameters.iter().any(|parameter| parameter.name == "pname");
        let arguments = parameters.iter().map(|it| Argument::new(it, row, has_pname));
        let (origin, result) = (&signature.origin, &signature.result);
        Self { name, core_name, origin, result, row, arguments: arguments.collect() }
    }

    pub fn list(&self, each: impl Fn(&Argument) -> String) -> String {
        self.arguments.iter().map(each).collect::<Vec<_>>().join(", ")
    }

    pub fn lines(&self, each: impl Fn(&Argument) -> String) -> String {
        self.arguments.iter().map(each).collect()
    }

    pub fn names(&self) -> String {
        self.list(|argument| argument.name.clone())
    }

    pub fn c_parameters(&self) -> String {
        self.list(|argument| format!("{}: {}", argument.name, argument.ctype.raw()))
    }

    pub fn has_result(&self) -> bool {
        self.result.base != "void" || self.result.pointers > 0
    }

    pub fn c_result(&self) -> String {
        if self.has_result() { format!("-> {}", self.result.raw()) } else { String::new() }
    }

    /// What is inlined before the full path, and tells whether it did the command.
    pub fn attempt(&self) -> Option<String> {
        let (values, method) = match self.is_attribute() {
            true => (self.bind_values(), format!("try_attribute({})", self.row.action)),
            false => (String::new(), self.row.fast?.to_owned()),
        };
        Some(format!("{values} current::attempt(|batch| batch.{method})"))
    }

    pub fn is_attribute(&self) -> bool {
        self.row.kind == "attribute"
    }

    pub fn is_allowed_inside(&self) -> bool {
        self.is_attribute() || self.row.kind.ends_with('*')
    }

    pub fn is_listed(&self) -> bool {
        matches!(self.row.kind, "listed" | "listed*" | "image")
    }

    /// The body of a block that carries the command out on `all`, with its arguments in scope.
    pub fn action(&self) -> String {
        const PARTS: &str = "gl client shared recorder matrix_stacks attribute_stacks raster \
            proxies maps queries accumulator strings vertex_arrays assemblies";
        let call = match (self.row.action, self.row.output) {
            (action, _) if self.is_attribute() => {
                format!("recorder.perform(gl, lists::attribute({action})?)")
            }
            (action, Some(output)) => format!("{action}.map(|answer| answer.write({output}))"),
            (action, None) => action.to_owned(),
        };
        let words = Vec::from_iter(call.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let parts = PARTS.split(' ').map(|part| (part, part)).chain([("state", "gl.state")]);
        let parts = parts.filter(|(part, _)| words.contains(part));
        let borrows = String::from_iter(parts.map(|(it, at)| format!("let {it} = &mut all.{at};")));
        let check = if self.is_allowed_inside() { "" } else { "all.gl.require_outside()?;" };
        format!("{check} {borrows} {} {call}", self.bind_values())
    }

    /// Binds `values` to the trailing numbers, for an action that uses them.
    pub fn bind_values(&self) -> String {
        let is_bound = self.arguments.iter().any(|argument| argument.name == "values");
        let Some(last) = self.arguments.last() else { return String::new() };
        if is_bound || !self.row.action.contains("values") {
            return String::new();
        }
        if last.ctype.pointers > 0 {
            return format!("let values = {};", last.name);
        }
        let numbers = self.arguments.iter().filter(|other| other.ctype.base == last.ctype.base);
        let names: Vec<&str> = numbers.map(|argument| argument.name.as_str()).collect();
        format!("let values = [{}];", names.join(", "))
    }
}

impl Argument {
    fn new(parameter: &Parameter, row: &Row, has_pname: bool) -> Self {
        let Parameter { name, ctype, group, len } = parameter.clone();
        let extent = row.extents.iter().find(|extent| extent.parameter == name);
        let role = match extent.map(|extent| extent.expression) {
            Some(expression) => Role::from_extent(expression),
            None if ctype.pointers == 0 && name == "param" => Role::Param,
            None if ctype.pointers == 0 => Role::Scalar,
            None if ctype.base == "GLchar" && ctype.is_const => Role::Text,
            None if has_pname && ctype.pointers == 1 => Role::Params,
            None => match len.parse() {
                Ok(count) if ctype.is_const => Role::Array(count),
                _ => Role::Slice(match len.split_once('*') {
                    Some((count, size)) => format!("items({count}, {size})"),
                    None => format!("count({len})"),
                }),
            },
        };
        Self { name, ctype, group, role, nullable: extent.is_some_and(|extent| extent.nullable) }
    }

    pub fn is_output(&self) -> bool {
        self.ctype.pointers > 0 && !self.ctype.is_const
    }
}

impl Role {
    fn from_extent(expression: &str) -> Self {
        let (function, arguments) = match expression.split_once('(') {
            Some((function, rest)) => (function, rest.strip_suffix(')').map(str::to_owned)),
            None => (expression, None),
        };
        match function {
            "kept" => Self::Kept,
            "manual" => Self::Manual(arguments.expect("a count")),
            "room" => Self::Room(arguments.expect("a size")),
            "indices" => Self::Indices(arguments.expect("a count and a type")),
            "sources" => Self::Sources(arguments.expect("a count and lengths")),
            _ if function.contains("pack") => Self::Image(expression.to_owned()),
            _ => Self::Slice(expression.to_owned()),
        }
    }
}

impl CType {
    pub fn is_boolean(&self) -> bool {
        self.base == "GLboolean"
    }

    /// The type at the C boundary.
    pub fn raw(&self) -> String {
        match (self.pointers, self.is_const) {
            (0, _) if self.is_boolean() => "u8".to_owned(),
            (0, _) => self.base.clone(),
            (_, true) => "*const c_void".to_owned(),
            (_, false) => "*mut c_void".to_owned(),
        }
    }

    /// What a pointer of this type points at in C memory.
    pub fn element(&self) -> &str {
        match self.base.as_str() {
            "void" if self.pointers == 2 => "*mut c_void",
            "void" => "u8",
            "GLboolean" => "Boolean",
            base => base,
        }
    }
}
