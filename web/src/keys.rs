//! Reads the list of keys in a program's source: in its help text, or in a comment.
//!
//! ```text
//! Keys:
//!   Left, Right  Turn
//! In the air:
//!   1 to 9, A/D  Anything else
//! ```

use serde::Serialize;

#[rustfmt::skip]
const NAMES: [&str; 16] = [
    "Left", "Right", "Up", "Down", "PageUp", "PageDown", "Home", "End",
    "Insert", "Delete", "Backspace", "Tab", "Return", "Escape", "Space", "Pause",
];

/// A line of the list. A heading has no controls.
#[derive(Debug, PartialEq, Serialize)]
pub struct Line {
    pub controls: Vec<Control>,
    meaning: String,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Control {
    pub name: String,
    /// Otherwise it is a word such as "Drag".
    is_key: bool,
}

pub fn find(source: &str) -> Vec<Line> {
    let lines = source.lines().map(|line| line.strip_prefix("//! ").unwrap_or(line));
    lines.skip_while(|line| line.trim_end() != "Keys:").skip(1).map_while(line).collect()
}

fn line(text: &str) -> Option<Line> {
    let text = text.trim_end().trim_end_matches("\";");
    if !text.starts_with(' ') {
        return Some(Line { controls: Vec::new(), meaning: text.strip_suffix(':')?.into() });
    }
    let (controls, meaning) = text.trim_start().split_once("  ")?;
    let controls = controls.split(", ").flat_map(names).map(|name| {
        let is_function_key = name.strip_prefix('F').is_some_and(|n| n.parse::<u8>().is_ok());
        let is_key = name.chars().count() == 1 || is_function_key || NAMES.contains(&&*name);
        Control { name, is_key }
    });
    Some(Line { controls: controls.collect(), meaning: meaning.trim_start().into() })
}

/// Spells out "Arrows", "1 to 9" and "A/D".
fn names(text: &str) -> Vec<String> {
    let range = text.split_once(" to ").map(|(first, last)| (first.parse(), last.parse::<char>()));
    match (text, range) {
        ("Arrows", _) => NAMES[..4].iter().map(|&name| name.into()).collect(),
        ("/", _) => vec![text.into()],
        (_, Some((Ok(first), Ok(last)))) if last.is_ascii() => {
            (first..=last).map(String::from).collect()
        }
        _ => text.split('/').map(String::from).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn brief(source: &str) -> Vec<String> {
        let control =
            |it: &Control| if it.is_key { format!("[{}]", it.name) } else { it.name.clone() };
        let line = |it: Line| it.controls.iter().map(control).collect::<String>() + &it.meaning;
        find(source).into_iter().map(line).collect()
    }

    #[test]
    fn a_help_text_ends_with_its_string() {
        let source = "const KEYS: &str = \"\\\nKeys:\n  Arrows  Drive\nIn the air:\n  \
            1 to 3, +/-, /, F12  Fly\";\n\n  not  this";
        let flying = "[1][2][3][+][-][/][F12]Fly";
        assert_eq!(brief(source), ["[Left][Right][Up][Down]Drive", "In the air", flying]);
    }

    #[test]
    fn a_comment_may_have_windows_line_ends_and_other_controls() {
        let source =
            "//! A cube.\r\n//!\r\n//! ```text\r\n//! Keys:\r\n//!   Drag, L   Turn\r\n//! ```\r\n";
        assert_eq!(brief(source), ["Drag[L]Turn"]);
    }

    #[test]
    fn a_program_need_not_list_its_keys() {
        assert_eq!(find("fn main() {}"), []);
    }
}
