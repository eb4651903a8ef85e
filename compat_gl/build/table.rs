//! Reads `commands.txt`, whose header describes the format.

use std::collections::HashMap;

#[derive(Clone, Default)]
pub struct Row {
    /// What the names of its commands start with.
    pub family: &'static str,
    pub kind: &'static str,
    pub action: &'static str,
    pub output: Option<&'static str>,
    pub extents: Vec<Extent>,
    pub guards: String,
    pub draws: Option<&'static str>,
    /// What comes before and after the call to a native driver.
    pub before: &'static str,
    pub after: &'static str,
    /// What comes before the pointers are read.
    pub then: &'static str,
    pub fast: Option<&'static str>,
    pub is_by_hand: bool,
}

#[derive(Clone)]
pub struct Extent {
    pub parameter: &'static str,
    pub nullable: bool,
    pub expression: &'static str,
}

/// The rows by command name.
pub fn parse(table: &'static str) -> HashMap<String, Row> {
    let mut rows: Vec<(&str, Row)> = vec![];
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match rows.last_mut() {
            Some((_, row)) if line.starts_with(' ') => add_detail(row, line.trim()),
            _ => {
                let (names, rest) = first_word(line);
                let (kind, rest) = first_word(rest);
                let (action, output) = rest.split_once(" => ").unzip();
                let action = action.unwrap_or(rest);
                let family = names.split('{').next().unwrap_or(names).trim_end_matches('3');
                rows.push((names, Row { family, kind, action, output, ..Row::default() }));
            }
        }
    }
    rows.iter()
        .flat_map(|(names, row)| expand(names).into_iter().map(|name| (name, row.clone())))
        .collect()
}

fn add_detail(row: &mut Row, line: &'static str) {
    match line.split_once(" = ").filter(|(name, _)| !name.contains(' ')) {
        Some((name, expression)) => row.extents.push(Extent {
            parameter: name.trim_end_matches('?'),
            nullable: name.ends_with('?'),
            expression,
        }),
        None => match first_word(line) {
            ("guard", check) => row.guards += &format!("front.{check}?;"),
            ("driver", check) => row.guards += &format!("front.withhold_unless({check})?;"),
            ("draws", elements) => row.draws = Some(elements),
            ("before", statement) => row.before = statement,
            ("after", statement) => row.after = statement,
            ("then", statement) => row.then = statement,
            ("fast", attempt) => row.fast = Some(attempt),
            ("by", "hand") => row.is_by_hand = true,
            _ => panic!("{line} is none of the forms in the table's header"),
        },
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(' ').expect("NAMES KIND ACTION");
    (word, rest.trim())
}

fn expand(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (choices, tail) = rest.split_once('}').expect("a closing brace");
    choices.split(',').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}
