//! The dispatch functions, which fork to the driver or the emulator and write the trace.

use crate::command::{Argument, Command, Role};

pub fn native_binding(commands: &[Command]) -> String {
    let (mut fields, mut loads) = (String::new(), String::new());
    for command in commands {
        let (name, parameters, result) = (command.name, command.c_parameters(), command.c_result());
        let function = format!("Option<unsafe extern \"system\" fn({parameters}) {result}>");
        fields += &format!("pub {name}: {function},\n");
        loads += &format!("{name}: transmute::<*const c_void, {function}>(loader(\"{name}\")),\n");
    }
    format!(
        "pub struct Functions {{ {fields} }}
        impl Functions {{
            pub unsafe fn load(loader: &mut dyn FnMut(&str) -> *const c_void) -> Self {{
                // SAFETY: the caller's loader gives null or the function of that name.
                unsafe {{ Self {{ {loads} }} }}
            }}
        }}"
    )
}

pub fn functions(commands: &[Command]) -> String {
    commands.iter().map(function).collect()
}

fn function(command: &Command) -> String {
    let (name, names) = (command.name, command.names());
    let (parameters, result) = (command.c_parameters(), command.c_result());
    let extents = command.lines(extent);
    let views = command.lines(view);
    let emulate = emulate(command);
    let shown = command.list(|argument| format!("&{}", show(argument)));
    let shown_result = match command.result.base.as_str() {
        _ if !command.has_result() || command.result.pointers > 0 => "None",
        "GLenum" => "Some(&show::Error(result))",
        "GLboolean" => "Some(&show::Plain(result != 0))",
        _ => "Some(&result)",
    };
    let row_checks = command.lines(|argument| match argument.role {
        Role::Image(_) if !argument.is_output() => {
            format!("front.check_rows_from_c({}_layout);", argument.name)
        }
        _ => String::new(),
    });
    let elements = command.row.draws.map(|draws| format!("front.observe_elements(mode, {draws});"));
    let elements = elements.unwrap_or_default();
    let convert = if command.result.is_boolean() { ".into()" } else { "" };
    let correct = if name == "glGetError" { "result = front.take_refusal(result);" } else { "" };
    format!(
        "pub unsafe fn {name}(front: &mut Front, {parameters}) {result} {{
            let mut result = Default::default();
            front.calls += 1;
            if let Path::Native(native) = &mut front.path {{
                match native.functions.{name} {{
                    // SAFETY: the caller passes what the C function requires.
                    Some(function) => result = unsafe {{ function({names}) }},
                    None => front.refuse(NOT_IN_DRIVER),
                }}
                {correct}
                if !front.is_tracing {{ return result; }}
            }}
            {extents}{views}
            if let Path::Emulated(gl) = &mut front.path {{
                {emulate}
                result = gl.settle(outcome){convert};
            }}
            if front.is_observed() {{
                {row_checks}
                front.observe(\"{name}\", &[{shown}], {shown_result});
                {elements}
            }}
            result
        }}\n"
    )
}

/// Extents come first, since they read parameters that the views then shadow.
fn extent(argument: &Argument) -> String {
    let name = &argument.name;
    match &argument.role {
        Role::Slice(count) => format!("let {name}_len = front.path.{count}.unwrap_or(0);"),
        Role::Image(layout) => format!("let {name}_layout = front.path.{layout};"),
        Role::Params => format!("let {name}_len = parameter_count(pname);"),
        _ => String::new(),
    }
}

/// Shadows a C argument with its Rust form.
pub fn view(argument: &Argument) -> String {
    let (name, element) = (&argument.name, argument.ctype.element());
    let value = match (&argument.role, argument.is_output()) {
        (Role::Scalar, _) if argument.ctype.is_boolean() => {
            return format!("let {name} = {name} != 0;");
        }
        (Role::Scalar, _) => return String::new(),
        (Role::Param, _) => return format!("let params = Parameters::new(&[{name}]);"),
        (Role::Params, false) => format!("Parameters::new(input::<{element}>({name}, {name}_len))"),
        (Role::Array(count), _) => format!("array::<{element}, {count}>({name})"),
        (Role::Slice(_), false) => format!("input::<{element}>({name}, {name}_len)"),
        (Role::Slice(_) | Role::Params, true) => format!("output::<{element}>({name}, {name}_len)"),
        (Role::Image(_), false) => format!("&image({name}, {name}_layout)"),
        (Role::Image(_), true) => format!("image_output({name}, {name}_layout)"),
        (Role::Manual(Some(count)), _) => format!("addresses({name}, {count})"),
        (Role::Kept | Role::Indices(_) | Role::Manual(None), _) => format!("Address::new({name})"),
    };
    format!(
        "// SAFETY: the caller's pointer covers what the command uses.\nlet {name} = unsafe {{ {value} }};\n"
    )
}

/// Binds `outcome` to the result of running or recording the command.
fn emulate(command: &Command) -> String {
    let row = command.row;
    let values = command.bind_values();
    let check = if command.is_allowed_inside() { "" } else { "gl.require_outside()?;" };
    let call = match row.output {
        _ if command.is_attribute() => format!("gl.perform_attribute({})", row.action),
        Some(output) => format!("gl.{}.map(|answer| answer.write({output}))", row.action),
        None => format!("gl.{}", row.action),
    };
    let is_recorded = match row.kind {
        "listed" | "listed*" => "gl.is_recording()",
        "image" => "gl.is_recording() && !is_proxy(target)",
        _ => return format!("{values} let outcome = (|| {{ {check} {call} }})();"),
    };
    let (mut parameters, mut borrowed, mut copies, mut owned) =
        <(String, String, String, String)>::default();
    for argument in &command.arguments {
        let name = &argument.name;
        let (borrow, copy) = match argument.role {
            Role::Slice(_) => (format!("&[{}]", argument.ctype.element()), "to_vec"),
            Role::Image(_) => ("&Pixels".to_owned(), "to_static"),
            _ => continue,
        };
        parameters += &format!("{name}: {borrow},");
        borrowed += &format!("{name},");
        copies += &format!("let {name} = {name}.{copy}();");
        owned += &format!("&{name},");
    }
    format!(
        "{values}
        let act = move |gl: &mut Emulator, {parameters}| {{ {check} {call} }};
        let outcome = if {is_recorded} {{
            {copies} gl.record(Node::Call(Box::new(move |gl| act(gl, {owned}))))
        }} else {{
            act(gl, {borrowed})
        }};"
    )
}

/// An expression that displays the argument in the trace.
fn show(argument: &Argument) -> String {
    let Argument { name, ctype, group, .. } = argument;
    match (&argument.role, argument.is_output()) {
        (Role::Param, _) => "show::Param(pname, params)".to_owned(),
        (Role::Params, false) => format!("show::Params(pname, {name})"),
        (Role::Slice(count), true) if count == "count(n)" => format!("show::List(&*{name})"),
        (Role::Kept | Role::Indices(_) | Role::Manual(_), _) | (_, true) => "\"_\"".to_owned(),
        (Role::Image(_), _) => format!("show::Image({name})"),
        (Role::Slice(_), _) if ctype.base == "void" => format!("show::Bytes({name})"),
        (Role::Slice(_) | Role::Array(_), _) => format!("show::List(&{name}[..])"),
        _ if group == "PrimitiveType" => format!("show::Primitive({name})"),
        _ if name == "internalformat" => format!("show::InternalFormat({name} as u32)"),
        _ if group == "ClientAttribMask" => format!("show::ClientMask({name})"),
        _ if ctype.base == "GLbitfield" => format!("show::Mask({name})"),
        _ if group == "DrawBufferMode" => format!("show::Buffer({name})"),
        _ if ctype.base == "GLenum" => format!("show::Enum({name})"),
        _ => format!("show::Plain({name})"),
    }
}
