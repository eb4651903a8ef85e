//! Writing through links, to pipes and over other files.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use engine::file::{check_writable, is_same, write};

fn descriptor(file: &impl AsRawFd) -> PathBuf {
    format!("/dev/fd/{}", file.as_raw_fd()).into()
}

#[test]
fn every_link_sees_the_new_contents() {
    let folder = tempfile::tempdir().unwrap();
    let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
    symlink("file", &soft).unwrap();
    for contents in ["through a dangling link", "through a link"] {
        write(&soft, contents.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
        assert!(soft.is_symlink());
    }
    fs::hard_link(&file, &hard).unwrap();
    for contents in ["short", "longer than it ever was before"] {
        write(&hard, contents.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn permissions_are_those_of_a_plain_write() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, plain] = ["ours", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    write(&ours, b"new").unwrap();
    fs::write(&plain, b"new").unwrap();
    assert_eq!(mode(&ours), mode(&plain));
    for wanted in [0o600, 0o666, 0o750] {
        fs::set_permissions(&ours, Permissions::from_mode(wanted)).unwrap();
        write(&ours, b"again").unwrap();
        assert_eq!(mode(&ours), wanted);
    }
}

#[test]
fn whoever_holds_a_descriptor_gets_the_contents() {
    let (reader, writer) = io::pipe().unwrap();
    check_writable(&descriptor(&writer)).unwrap();
    write(&descriptor(&writer), b"piped").unwrap();
    drop(writer);
    assert_eq!(io::read_to_string(reader).unwrap(), "piped");

    let named = tempfile::NamedTempFile::new().unwrap();
    for mut file in [File::open(&named).unwrap(), tempfile::tempfile().unwrap()] {
        write(&descriptor(&file), b"redirected").unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        assert_eq!(text, "redirected");
    }
}

#[test]
fn the_check_foresees_a_failure_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("old"), "old").unwrap();
    symlink("loop", at("loop")).unwrap();
    symlink("missing/new", at("astray")).unwrap();
    for name in [".", "missing/new", "new/", "new/.", "old/new", "loop", "astray", &"n".repeat(300)]
    {
        assert!(check_writable(&at(name)).is_err() && write(&at(name), b"new").is_err(), "{name}");
    }
    for name in ["old", "new", "/dev/null"] {
        check_writable(&at(name)).unwrap();
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    assert_eq!(fs::read(at("old")).unwrap(), b"old");
}

#[test]
fn paths_are_the_same_before_and_after_their_file_exists() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    symlink("a", at("link")).unwrap();
    symlink(".", at("here")).unwrap();
    for _ in 0..2 {
        for (name, same) in [("a", true), ("link", true), ("here/link", true), ("b", false)] {
            assert_eq!(is_same(&at("a"), &at(name)), same, "{name}");
        }
        for name in ["a", "b"] {
            fs::write(at(name), "alike").unwrap();
        }
    }
    assert!(!is_same(Path::new("/dev/null"), Path::new("/dev/null")));
}
