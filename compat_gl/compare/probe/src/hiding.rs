//! Standing in for a function, for the program alone.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

const TOOLKITS: [&str; 4] = ["/libglut.", "/libSDL", "/libglfw.", "/libsfml"];
const GRAPHICS: [&str; 3] = ["/libGL.", "/libOpenGL.", "/libEGL."];

/// Calls the function of that name that this library hides.
macro_rules! hidden {
    ($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {{
        static ADDRESS: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let name = concat!(stringify!($name), "\0").as_ptr().cast();
        let address = *ADDRESS.get_or_init(|| libc::dlsym(libc::RTLD_NEXT, name) as usize);
        std::mem::transmute::<usize, Option<unsafe extern "C" fn($($type),*) $(-> $result)?>>(address)
            .expect(concat!("the program links to ", stringify!($name)))($($argument),*)
    }};
}

/// Exports functions of up to five words, whose bodies answer the program and its toolkit. Other
/// callers, and those for which a body gives `None`, reach the real function. So the driver keeps
/// the real clock, and nothing that it does can change what the program draws.
macro_rules! for_the_program {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            #[allow(unused_variables, unused_mut)]
            unsafe extern "C" fn answer(a: usize, b: usize, c: usize, d: usize, e: usize, caller: usize) -> $result {
                let mut words = [a, b, c, d, e].into_iter();
                $(let $argument = words.next().unwrap_or_default() as $type;)*
                // SAFETY: the caller passes what the real function requires.
                unsafe {
                    $crate::hiding::is_program(caller)
                        .then(|| $body)
                        .flatten()
                        .unwrap_or_else(|| $crate::hiding::hidden!($name($($argument: $type),*) -> $result))
                }
            }
            // Rust cannot ask for its return address, so that goes along as a sixth argument.
            #[cfg(target_arch = "x86_64")]
            std::arch::naked_asm!("mov r9, [rsp]", "jmp {}", sym answer);
            #[cfg(target_arch = "aarch64")]
            std::arch::naked_asm!("mov x5, x30", "b {}", sym answer);
        }
    )*};
}
pub(crate) use {for_the_program, hidden};

/// Whether the code is the executable's or its toolkit's, in a process that draws.
pub fn is_program(code: usize) -> bool {
    static DRAWS: AtomicBool = AtomicBool::new(false);
    let is_one_of = |file: &str, names: &[&str]| names.iter().any(|name| file.contains(name));
    let mut is_own = false;
    for_each_object(&mut |file, holds| {
        is_own |= holds(code) && (file.is_empty() || is_one_of(file, &TOOLKITS));
        // The shell, `make` and `cargo` of a command get the real clock.
        if is_one_of(file, &TOOLKITS) || is_one_of(file, &GRAPHICS) {
            DRAWS.store(true, Ordering::Relaxed);
        }
    });
    is_own && DRAWS.load(Ordering::Relaxed)
}

/// Takes an object's file, which is empty for the executable, and a test of whether it holds an address.
type Visit<'a> = &'a mut dyn FnMut(&str, &dyn Fn(usize) -> bool);

fn for_each_object(mut visit: Visit) {
    unsafe extern "C" fn each(
        info: *mut libc::dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes a loaded object, and passes our own pointer back.
        unsafe {
            let (info, visit) = (&*info, &mut *visit.cast::<Visit>());
            let segments = std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into());
            let file = CStr::from_ptr(info.dlpi_name.cast::<c_char>()).to_str().unwrap_or("?");
            visit(file, &|address| {
                let offset = (address as u64).wrapping_sub(info.dlpi_addr);
                segments.iter().any(|part| offset.wrapping_sub(part.p_vaddr) < part.p_memsz)
            });
        }
        0
    }
    // SAFETY: `each` takes the pointer for what it is, and only during the call.
    unsafe { libc::dl_iterate_phdr(Some(each), (&raw mut visit).cast()) };
}
