//! Files of text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte order mark, and turns UTF-16 into UTF-8. Other bytes pass as they are.
pub fn reader(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

pub fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    // Reading from memory cannot fail.
    let _ = reader(bytes).read_to_end(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Whether a file is text. A gentle map of bytes may be all letters too, but as it passes from one
/// height to the next it has no gaps among its values.
pub fn is_text(head: &[u8]) -> bool {
    let (text, mut has) = (decode(head), [false; 256]);
    text.bytes().for_each(|byte| has[usize::from(byte)] = true);
    let any = |bytes: &[u8]| bytes.iter().any(|&byte| has[usize::from(byte)]);
    let is_control = |letter: char| letter.is_ascii_control() && !letter.is_ascii_whitespace();
    let strays = text.matches(char::REPLACEMENT_CHARACTER).count();
    let has_plain_of_tens = text.contains("\n\n\n\n\n\n\n\n");
    if text.contains(is_control) || has_plain_of_tens || strays > text.len() / 16 {
        return false;
    }
    let has_lines = any(b"\n\r") && any(b" \t,;0123456789");
    let is_list = any(b" ,") && any(b"0123456789") && !any(b"!&*/");
    let values = has.iter().filter(|has| **has).count();
    (has_lines && values >= 4) || (is_list && values >= 10 && any(b"0") && any(b"1"))
}
