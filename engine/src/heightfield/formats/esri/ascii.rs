//! Reads an ASCII grid word by word, so its rows may be wrapped in any way.

use std::io::{BufReader, Read};

use super::{header::Header, words};
use crate::heightfield::formats::{Input, text};
use crate::heightfield::grid::{Grid, Kind};
use crate::heightfield::{error::Problem, samples::Samples};
use crate::image::HEAD_LENGTH;

/// The header must start within this many bytes, which leaves room for a title.
const START_LENGTH: usize = 1 << 14;

pub fn has_signature(head: &[u8]) -> bool {
    let start = text::decode(&head[..head.len().min(START_LENGTH)]);
    // R's headers have the same keys, in sections.
    !start.starts_with("[general]") && Header::parse(&start).0.is_of_a_grid()
}

pub fn read(input: &mut Input) -> Result<Grid, Problem> {
    let (mut file, mut head) = (text::reader(&mut *input.file), Vec::new());
    file.by_ref().take(HEAD_LENGTH).read_to_end(&mut head)?;
    let start = String::from_utf8_lossy(&head);
    let (header, body) = Header::parse(&start);
    let above = &start[..start.len() - body.len()];
    // By lines, since a title in another encoding has changed its length.
    let lines = head.split_inclusive(|byte| b"\n\r".contains(byte));
    let body_start = lines.take(above.split_inclusive(['\n', '\r']).count()).map(<[_]>::len).sum();
    let first_line = 1 + above.replace("\r\n", "\n").matches(['\n', '\r']).count();

    let (columns, rows) = header.size()?;
    let wrong_count = |found: &dyn ToString| {
        let (found, count) = (found.to_string(), columns * rows);
        Problem::Grid(format!(
            "the header's {columns} columns and {rows} rows need {count} samples, \
             and the file has {found}"
        ))
    };
    if 2 * (columns * rows) as u64 > input.length {
        return Err(wrong_count(&"fewer: it may be cut off"));
    }
    let mut grid = Grid::new(columns, rows, Kind::F32)?;
    (grid.transform, grid.no_data) = (header.transform(rows)?, header.no_data()?);
    let (Samples::Floats(samples), false) = (&mut grid.samples, input.is_outline) else {
        return Ok(grid);
    };

    let (mut count, mut commas) = (0, Commas::default());
    let body_file = BufReader::new(head[body_start..].chain(file));
    words::for_each(body_file, commas_part(body, columns), |word, line| {
        let line = first_line + line;
        match (words::sample(word), samples.get_mut(count)) {
            (Some(height), Some(sample)) => *sample = height,
            (Some(_), None) => return Err(wrong_count(&format!("more, from line {line} on"))),
            (None, Some(_)) => {
                let word = String::from_utf8_lossy(&word[..word.len().min(40)]);
                return Err(Problem::Grid(format!("line {line}: {word:?} is not a number")));
            }
            // A remark at the end.
            (None, None) => return Ok(()),
        }
        commas.see(word, line);
        count += 1;
        Ok(())
    })?;
    if count < columns * rows {
        return Err(wrong_count(&format!("{count}: it may be cut off")));
    }
    match commas.first {
        Some((word, line)) if !commas.are_decimal && !header.has_decimal_commas() => {
            Err(Problem::Grid(format!(
                "line {line}: the comma in {word:?} is ambiguous; \
                 save the grid with decimal points, and no separator of thousands"
            )))
        }
        _ => Ok(grid),
    }
}

/// Whether commas stand between the samples, rather than within them.
fn commas_part(body: &str, columns: usize) -> bool {
    let row = body.split(['\n', '\r']).next().unwrap_or_default();
    let mut words = row.split([' ', '\t', ';']).filter(|word| !word.is_empty());
    match (words.next(), words.next()) {
        (Some(first), Some(_)) => first.ends_with(','),
        (Some(row), None) => row.matches(',').count() > usize::from(columns > 2),
        _ => false,
    }
}

/// Whether the commas within samples might group thousands.
#[derive(Default)]
struct Commas {
    /// The first sample that has one, and its line.
    first: Option<(String, usize)>,
    are_decimal: bool,
}

impl Commas {
    fn see(&mut self, word: &[u8], line: usize) {
        if !self.are_decimal && word.contains(&b',') {
            self.first.get_or_insert_with(|| (String::from_utf8_lossy(word).into_owned(), line));
            self.are_decimal = !matches!(
                word.strip_prefix(b"-").unwrap_or(word),
                [b'1'..=b'9', b',', _, _, _] | [b'1'..=b'9', _, b',', _, _, _]
            );
        }
    }
}
