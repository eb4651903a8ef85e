//! The system's own libraries, which this one hides.

use std::ffi::{CStr, CString, OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Library {
    Glx,
    Egl,
}

impl Library {
    /// A function of the window system or of OpenGL, or null.
    pub fn find(self, name: &CStr) -> *const c_void {
        static HANDLES: [OnceLock<usize>; 2] = [const { OnceLock::new() }; 2];
        let (file, finder) = match self {
            Self::Glx => ("libGLX.so.0", c"glXGetProcAddressARB"),
            Self::Egl => ("libEGL.so.1", c"eglGetProcAddress"),
        };
        let handle = *HANDLES[self as usize].get_or_init(|| open(file) as usize) as *mut c_void;
        // SAFETY: the handle is an open library, and both finders take a name and give an address.
        unsafe {
            let finder = std::mem::transmute::<
                *mut c_void,
                Option<unsafe extern "C" fn(*const c_char) -> *const c_void>,
            >(libc::dlsym(handle, finder.as_ptr()));
            match libc::dlsym(handle, name.as_ptr()) {
                exported if !exported.is_null() => exported,
                _ => finder.map_or(std::ptr::null(), |finder| finder(name.as_ptr())),
            }
        }
    }

    /// Like `find`, for a function that the program cannot do without.
    pub fn require(self, name: &CStr) -> *const c_void {
        let address = self.find(name);
        if address.is_null() {
            give_up(&format!("the system's OpenGL has no {}", name.to_string_lossy()));
        }
        address
    }
}

/// Opening it by name would find us again. It lies beside libGLdispatch, which we do not hide.
fn open(file: &str) -> *mut c_void {
    // SAFETY: all names are C strings, and `dladdr` fills `info` with one if it succeeds.
    unsafe {
        let dispatch = libc::dlopen(c"libGLdispatch.so.0".as_ptr(), libc::RTLD_LAZY);
        let mut info: libc::Dl_info = std::mem::zeroed();
        if dispatch.is_null()
            || libc::dladdr(libc::dlsym(dispatch, c"__glDispatchInit".as_ptr()), &mut info) == 0
        {
            give_up("the system has no libGLdispatch.so.0: install libglvnd");
        }
        // This makes the name ours, or else the program's later `dlopen` would get the system's.
        libc::dlopen(CString::new(file).unwrap_or_default().as_ptr(), libc::RTLD_LAZY);
        let path = Path::new(OsStr::from_bytes(CStr::from_ptr(info.dli_fname).to_bytes()))
            .with_file_name(file);
        let handle = libc::dlopen(
            CString::new(path.as_os_str().as_bytes()).unwrap_or_default().as_ptr(),
            libc::RTLD_LAZY,
        );
        if handle.is_null() {
            give_up(&format!("cannot open {}", path.display()));
        }
        handle
    }
}

/// Ends the program, as the dynamic loader does for a library that is missing.
pub fn give_up(reason: &str) -> ! {
    eprintln!("compat_gl: {reason}");
    std::process::exit(127)
}

/// Calls the system's function of that name, with the signature of the arguments given.
macro_rules! system {
    ($library:ident::$name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        static ADDRESS: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let name = $crate::system::c_name!($name);
        let address = *ADDRESS.get_or_init(|| $crate::system::Library::$library.require(name) as usize);
        std::mem::transmute::<usize, unsafe extern "C" fn($($type),*) $(-> $result)?>(address)($($argument),*)
    }};
}

macro_rules! c_name {
    ($name:ident) => {
        const {
            match std::ffi::CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()) {
                Ok(name) => name,
                Err(_) => panic!("an identifier holds no NUL"),
            }
        }
    };
}
pub(crate) use {c_name, system};
