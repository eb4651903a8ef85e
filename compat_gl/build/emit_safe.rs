//! The safe functions: they take slices, check their lengths, and call the dispatch functions.

use crate::command::{Argument, Command, Role};

pub fn functions(commands: &[Command]) -> String {
    let mut text: String = commands.iter().map(function).collect();
    let look_ups: String = commands.iter().filter_map(look_up).collect();
    text += &format!(
        "pub(crate) fn find(name: &str) -> Option<&'static dyn Any> {{
            match name {{ {look_ups} _ => None }}
        }}"
    );
    text
}

fn is_manual(command: &Command) -> bool {
    command.result.pointers > 0
        || command.row.is_by_hand
        || command
            .arguments
            .iter()
            .any(|argument| matches!(argument.role, Role::Manual(_) | Role::Room(_)))
}

fn function(command: &Command) -> String {
    let Command { name, core_name, origin, .. } = command;
    if is_manual(command) {
        return format!("pub use super::manual::{core_name} as {name};\n");
    }
    let parameters = command.list(parameter);
    let (result, convert) = match command.result.base.as_str() {
        "void" => (String::new(), ""),
        "GLboolean" => ("-> GLboolean".to_owned(), "!= 0"),
        base => (format!("-> {base}"), ""),
    };
    let conversions = literal_check(command).unwrap_or_default() + &command.lines(conversion);
    let forget = if command.is_allowed_inside() { "" } else { "front.forget_array_limit();" };
    let guard = command.row.guards.clone() + &driver_limit(command).unwrap_or_default();
    let call = if command.is_attribute() { "call" } else { "call_alone" };
    let (extents, checks) = (command.lines(extent), command.lines(check));
    let (arguments, write_backs) = (command.list(c_argument), command.lines(write_back));
    let mut body = format!(
        "{conversions}
        current::{call}(\"{name}\", |front| {{
            {forget}{guard}{extents}{checks}
            // SAFETY: every pointer comes from a slice that was checked to be long enough.
            let result = unsafe {{ dispatch::{name}(front, {arguments}) }};
            {write_backs}
            Ok(result {convert})
        }})"
    );
    if matches!(*name, "glFlush" | "glFinish") {
        body.insert_str(0, "super::FLUSHES.set(super::flushes() + 1);");
    }
    let mut inline = "";
    if let Some(attempt) = command.attempt() {
        inline = "#[inline]";
        body = format!(
            "#[cold] #[inline(never)] #[track_caller] fn slowly({parameters}) {{ {body} }}
            if !({}) {{ slowly({}) }}",
            fast_path(command, &attempt),
            command.names()
        );
    }
    let page = reference_page(command);
    format!(
        "/// From `{origin}`. See [the reference page]({page}).
        {inline} #[track_caller] pub fn {name}({parameters}) {result} {{ {body} }}\n"
    )
}

/// The condition of `api/driver_limits.rs` that holds for every command of this one's kind.
fn driver_limit(Command { name, arguments, .. }: &Command) -> Option<String> {
    let names = ["x", "y", "xoffset", "yoffset", "zoffset", "width", "height", "depth"];
    let has = |wanted: &&str| arguments.iter().any(|argument| argument.name == *wanted);
    let places = Vec::from_iter(names.into_iter().filter(has)).join(", ");
    let condition = if arguments.iter().any(|argument| matches!(argument.role, Role::Kept)) {
        format!("plain_array({}, stride)", if has(&"type_") { "type_" } else { "GL_FLOAT" })
    } else {
        let moves_pixels = has(&"width") && (name.contains("Image") || name.contains("Pixels"));
        moves_pixels.then(|| format!("up_to(1 << 20, &[{places}])"))?
    };
    Some(format!("front.withhold_unless({condition})?;"))
}

fn fast_path(command: &Command, attempt: &str) -> String {
    match command.arguments.last() {
        Some(Argument { name, role: Role::Array(count), .. }) => {
            format!("{name}.first_chunk::<{count}>().is_some_and(|&{name}| {{ {attempt} }})")
        }
        _ => format!("{{ {attempt} }}"),
    }
}

/// Variants share a page: `glColor3ubv` is described under `glColor`.
fn reference_page(command: &Command) -> String {
    let is_later = include_str!("../extensions-2.1.txt").lines().any(|it| it == command.origin);
    if let Some((maker, _)) = command.origin[3..].split_once('_').filter(|_| is_later) {
        let name = &command.origin[3..];
        return format!("https://registry.khronos.org/OpenGL/extensions/{maker}/{name}.txt");
    }
    let page = match command.row.family {
        family if family.starts_with("glUniform") => "Uniform",
        "glVertexAttrib4" | "glVertexAttrib4N" => "VertexAttrib",
        "glCompressedTex" => &command.core_name[2..],
        "glEnd" => "Begin",
        "glEndList" => "NewList",
        "glEndQuery" => "BeginQuery",
        "glUnmapBuffer" => "MapBuffer",
        "glMapGrid1" | "glMapGrid2" => "MapGrid",
        "glEvalMesh1" | "glEvalMesh2" => "EvalMesh",
        family => &family[2..],
    };
    let page = page.replace("Pop", "Push").replace("Disable", "Enable");
    format!("https://registry.khronos.org/OpenGL-Refpages/gl2.1/xhtml/gl{page}.xml")
}

fn is_any_number(argument: &Argument) -> bool {
    matches!(argument.role, Role::Param) || argument.name == "internalformat"
}

/// Whether it is passed as untyped bytes.
fn is_data(argument: &Argument) -> bool {
    (argument.ctype.base == "void" && argument.ctype.pointers == 1)
        || matches!(argument.role, Role::Image(_) | Role::Kept)
}

fn parameter(argument: &Argument) -> String {
    let base = match argument.ctype.base.as_str() {
        "void" => "*mut c_void",
        base => base,
    };
    let rust = match (is_data(argument), argument.is_output()) {
        _ if is_any_number(argument) => "impl Number".to_owned(),
        _ if argument.ctype.pointers == 0 => base.to_owned(),
        _ if matches!(argument.role, Role::Text) => "&str".to_owned(),
        (true, false) => "impl Data".to_owned(),
        (true, true) => "&mut [impl Pod]".to_owned(),
        (false, false) => format!("&[{base}]"),
        (false, true) => format!("&mut [{base}]"),
    };
    format!("{}: {rust}", argument.name)
}

/// For data whose type the command knows. Bitmaps and stipples have no argument that names it.
fn literal_check(command: &Command) -> Option<String> {
    let Command { name, arguments, .. } = command;
    let data = arguments.iter().find(|argument| is_data(argument) && !argument.is_output())?;
    let type_ = match data.role {
        _ if arguments.iter().any(|argument| argument.name == "type_") => "type_",
        Role::Image(_) => "GL_BITMAP",
        _ => return None,
    };
    Some(format!("super::arguments::check_literals(\"{name}\", &{}, {type_});", data.name))
}

fn conversion(argument: &Argument) -> String {
    let value = match (is_data(argument), argument.is_output()) {
        _ if is_any_number(argument) => format!("Number::value(NAME) as {}", argument.ctype.base),
        _ if matches!(argument.role, Role::Text) => "c_string(NAME)".to_owned(),
        (true, false) => "NAME.source()".to_owned(),
        (true, true) => "bytemuck::cast_slice_mut::<_, u8>(NAME)".to_owned(),
        _ => return String::new(),
    };
    format!("let NAME = {value};").replace("NAME", &argument.name)
}

fn extent(argument: &Argument) -> String {
    let count = match &argument.role {
        Role::Array(count) => format!("Ok({count})"),
        Role::Params => "Ok(parameter_count(pname))".to_owned(),
        Role::Slice(count) => format!("front.path.{count}"),
        Role::Image(layout) => format!(
            "match front.path.{layout} {{
                Ok(layout) => {{
                    let given = front.{}({})?;
                    Ok(front.check_image(&layout, given, {}, {})?)
                }}
                Err(error) => Err(error),
            }}",
            if argument.is_output() { "measure_pixel_room" } else { "measure_pixels" },
            argument.name,
            argument.is_output(),
            layout.contains("GL_BITMAP")
        ),
        _ => return String::new(),
    };
    format!("let {0}_len = {count}; let {0}_len = front.known({0}_len)?;", argument.name)
}

fn check(argument: &Argument) -> String {
    let nullable = argument.nullable;
    let text = match &argument.role {
        Role::Scalar | Role::Param | Role::Text => String::new(),
        Role::Sources(_) | Role::Manual(_) | Role::Room(_) => String::new(),
        Role::Kept => "let NAME = front.keep_array(NAME)?;".to_owned(),
        Role::Indices(shape) => format!("let NAME = front.check_indices(NAME, {shape})?;"),
        Role::Params => "let mut NAME_copy = Scratch::new(NAME, NAME_len)?;".to_owned(),
        Role::Image(_) if !argument.is_output() => {
            format!("let NAME = front.check_pixels(NAME, NAME_len, {nullable})?;")
        }
        _ if is_data(argument) && !argument.is_output() => {
            format!("let NAME = NAME.covering(NAME_len, {nullable})?;")
        }
        _ => "require_length(NAME.len(), NAME_len)?;".to_owned(),
    };
    text.replace("NAME", &argument.name)
}

fn c_argument(argument: &Argument) -> String {
    let text = match argument.role {
        Role::Scalar if argument.ctype.is_boolean() => "NAME.into()",
        Role::Scalar | Role::Param => "NAME",
        Role::Params => "NAME_copy.pointer()",
        _ if argument.is_output() => "NAME.as_mut_ptr().cast()",
        _ if is_data(argument) => "NAME",
        _ => "NAME.as_ptr().cast()",
    };
    text.replace("NAME", &argument.name)
}

fn write_back(argument: &Argument) -> String {
    match argument.role {
        Role::Params if argument.is_output() => format!("{0}_copy.copy_to({0});", argument.name),
        _ => String::new(),
    }
}

/// A match arm that yields the command as a plain function pointer.
fn look_up(command: &Command) -> Option<String> {
    if is_manual(command) || command.arguments.iter().any(is_data) {
        return None;
    }
    let parameters = command.list(|argument| match is_any_number(argument) {
        true => format!("{}: {}", argument.name, argument.ctype.base),
        false => parameter(argument),
    });
    let result = if command.has_result() { &command.result.base } else { "()" };
    let (name, names) = (command.name, command.names());
    Some(format!(
        "\"{name}\" => {{
            const FUNCTION: fn({parameters}) -> {result} = |{names}| {name}({names});
            Some(&FUNCTION)
        }}\n"
    ))
}
