//! The executable and the DLLs of the process, as Windows' loader lists them.

use std::ffi::c_void;
use std::path::PathBuf;

use object::LittleEndian as LE;
use object::pe::{self, ImageDosHeader, ImageNtHeaders64};
use object::read::pe::{ExportTable, ImageNtHeaders, Import as Imported, ImportTable};

use crate::callers::Import;

/// The start of the loader's `LDR_DATA_TABLE_ENTRY`.
#[repr(C)]
struct Entry {
    next: *const Entry,
    other_links: [usize; 5],
    base: *const u8,
    entry_point: usize,
    size: u32,
    _padding: u32,
    path_bytes: u16,
    path: *const u16,
}

pub struct Module {
    path: String,
    image: *const [u8],
}

/// The executable comes first. There are none before the loader has started.
pub fn loaded() -> Vec<Module> {
    const ARCH_GET_GS: i32 = 0x1004;
    // The thread's block names the process's, and that the loader's data, which heads a ring.
    const PROCESS_BLOCK: usize = 0x60;
    const LOADER_DATA: usize = 0x18;
    const MODULES: usize = 0x10;
    let mut modules = Vec::new();
    // SAFETY: under Wine, a thread's `gs` is zero or the address of its block.
    unsafe {
        let mut thread: *const c_void = std::ptr::null();
        libc::syscall(libc::SYS_arch_prctl, ARCH_GET_GS, &raw mut thread);
        let follow = |from: *const c_void, offset| match from.is_null() {
            true => from,
            false => from.byte_add(offset).cast::<*const c_void>().read(),
        };
        let loader = follow(follow(thread, PROCESS_BLOCK), LOADER_DATA);
        let head = loader.wrapping_byte_add(MODULES).cast::<Entry>();
        let mut next = follow(loader, MODULES).cast::<Entry>();
        while let Some(entry) = Some(next).filter(|next| *next != head).and_then(|it| it.as_ref()) {
            let path = std::slice::from_raw_parts(entry.path, usize::from(entry.path_bytes) / 2);
            let image = std::ptr::slice_from_raw_parts(entry.base, entry.size as usize);
            modules.push(Module { path: String::from_utf16_lossy(path), image });
            next = entry.next;
        }
    }
    modules
}

/// The address of a function of `user32.dll`.
pub fn user32(name: &str) -> Option<usize> {
    loaded().iter().find(|it| it.path.to_lowercase().ends_with(r"\user32.dll"))?.export(name)
}

impl Module {
    pub fn base(&self) -> usize {
        self.image.addr()
    }

    pub fn is_of_windows(&self) -> bool {
        self.path.to_lowercase().starts_with(r"c:\windows\")
    }

    /// By way of the links with which Wine defines its drives.
    pub fn unix_path(&self) -> PathBuf {
        let (drive, rest) = self.path.split_once('\\').unwrap_or_default();
        let prefix = PathBuf::from(std::env::var_os("WINEPREFIX").unwrap_or_default());
        prefix.join("dosdevices").join(drive.to_lowercase()).join(rest.replace('\\', "/"))
    }

    fn bytes(&self) -> &[u8] {
        // SAFETY: the module stays loaded meanwhile, and only its fixed tables are read.
        unsafe { &*self.image }
    }

    fn directory(&self, index: usize) -> Option<(u32, u32)> {
        let mut offset = ImageDosHeader::parse(self.bytes()).ok()?.nt_headers_offset().into();
        let (_, directories) = ImageNtHeaders64::parse(self.bytes(), &mut offset).ok()?;
        Some(directories.get(index)?.address_range())
    }

    /// Whether the loader has filled in every import, each of which held its name's offset.
    pub fn is_linked(&self) -> bool {
        let imports = self.imports();
        !imports.is_empty() && imports.iter().all(|import| import.function >= self.image.len())
    }

    /// Those that go by name.
    pub fn imports(&self) -> Vec<Import> {
        let mut imports = Vec::new();
        let Some((start, _)) = self.directory(pe::IMAGE_DIRECTORY_ENTRY_IMPORT) else {
            return imports;
        };
        let table = ImportTable::new(self.bytes(), 0, start);
        for library in table.descriptors().into_iter().flatten().map_while(Result::ok) {
            let names = Some(library.original_first_thunk.get(LE)).filter(|start| *start != 0);
            let Some(mut names) = names.and_then(|start| table.thunks(start).ok()) else {
                continue;
            };
            let mut slot = (self.base() + library.first_thunk.get(LE) as usize) as *mut usize;
            while let Ok(Some(thunk)) = names.next::<ImageNtHeaders64>() {
                if let Ok(Imported::Name(_, name)) = table.import::<ImageNtHeaders64>(thunk) {
                    // SAFETY: the loader fills in as many slots as there are names.
                    let function = unsafe { slot.read_unaligned() };
                    imports.push(Import {
                        name: String::from_utf8_lossy(name).into(),
                        slot,
                        function,
                    });
                }
                slot = slot.wrapping_add(1);
            }
        }
        imports
    }

    fn export(&self, name: &str) -> Option<usize> {
        let (start, len) = self.directory(pe::IMAGE_DIRECTORY_ENTRY_EXPORT)?;
        let table =
            ExportTable::parse(self.bytes().get(start as usize..)?.get(..len as usize)?, start)
                .ok()?;
        let has_name = |(at, _): &(u32, _)| table.name_from_pointer(*at) == Ok(name.as_bytes());
        let (_, index) = table.name_iter().find(has_name)?;
        Some(self.base() + table.address_by_index(index).ok()? as usize)
    }
}
