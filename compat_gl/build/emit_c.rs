//! The functions with the C ABI, and the lists from which a C library exports them.

use crate::command::Command;
use crate::emit_dispatch::view;

pub fn functions(commands: &[Command], other_commands: &[String]) -> String {
    let mut text: String = commands.iter().enumerate().map(function).collect();
    let (mut addresses, mut signatures, mut origins) = <(String, String, String)>::default();
    for command in commands {
        let (name, origin) = (command.name, command.origin);
        addresses += &format!("\"{name}\" => {name} as *const c_void,\n");
        signatures += &format!("{name}({}) {};\n", command.c_parameters(), command.c_result());
        origins += &format!("(\"{name}\", \"{origin}\"),\n");
    }
    text += &format!(
        "pub(super) fn address(name: &str) -> *const c_void {{
            match name {{ {addresses} _ => std::ptr::null() }}
        }}
        /// Every command, with the version or extension that it comes from.
        pub const COMMANDS: &[(&str, &str)] = &[{origins}];
        /// Calls `$ours!` with our signatures and `$others!` with all other desktop commands.
        #[doc(hidden)] #[macro_export]
        macro_rules! for_each_c_command {{
            ($ours:ident, $others:ident) => {{ $ours! {{ {signatures} }} $others! {{ {} }} }};
        }}",
        other_commands.join(" ")
    );
    text
}

fn function((index, command): (usize, &Command)) -> String {
    let (name, names) = (command.name, command.names());
    let (parameters, result) = (command.c_parameters(), command.c_result());
    let signature = |name| format!("unsafe extern \"system\" fn {name}({parameters}) {result}");
    let safety = "// SAFETY: the C caller passes what the command requires.\n";
    let dispatch = format!(
        "#[cold] #[inline(never)] {} {{
            type Function = unsafe extern \"system\" fn({parameters}) {result};
            let address = FALL_THROUGH.get().map_or(std::ptr::null(), |find| find({index}));
            {safety} unsafe {{
                let function = std::mem::transmute::<*const c_void, Option<Function>>(address);
                function.map(|function| function({names})).unwrap_or_default()
            }}
        }}
        {safety} if current::is_none() {{ return unsafe {{ fall_through({names}) }}; }}
        {safety} current::call_from_c(|front| unsafe {{ dispatch::{name}(front, {names}) }})",
        signature("fall_through"),
    );
    let Some(attempt) = command.attempt() else {
        return format!("#[inline] pub {} {{ {dispatch} }}\n", signature(name));
    };
    format!(
        "#[inline] pub {} {{
            #[cold] #[inline(never)] {} {{ {dispatch} }}
            let is_done = {{ {} {attempt} }};
            {safety} if !is_done {{ unsafe {{ slowly({names}) }} }}
        }}\n",
        signature(name),
        signature("slowly"),
        command.lines(view),
    )
}
