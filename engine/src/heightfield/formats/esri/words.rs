//! Numbers as programs and spreadsheets spell them.

use std::io::{self, BufRead};

/// No number is longer. The rest of such a word is dropped.
const LONGEST: usize = 400;

/// What R, GRASS, Excel and Microsoft's C library write for a missing value, besides `nan`.
const VOIDS: [&str; 8] = ["na", "n/a", "#n/a", "null", "*", "nan(ind)", "1.#qnan", "1.#ind"];

/// Takes a decimal comma, Fortran's exponent and a typographic minus too. A void is NaN.
pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let word = word.to_ascii_lowercase().replace('−', "-");
        let is_void = VOIDS.contains(&word.trim_start_matches('-').trim_end_matches('0'));
        if is_void { Some(f64::NAN) } else { word.replace(',', ".").replace('d', "e").parse().ok() }
    })
}

pub fn sample(word: &[u8]) -> Option<f32> {
    number(str::from_utf8(word).ok().filter(|word| word.len() <= LONGEST)?).map(|it| it as f32)
}

/// Calls `visit` with each word, and the number of line ends before it. A line may have any length.
pub fn for_each<E: From<io::Error>>(
    mut text: impl BufRead,
    commas_part: bool,
    mut visit: impl FnMut(&[u8], usize) -> Result<(), E>,
) -> Result<(), E> {
    let (mut word, mut line, mut previous) = (Vec::new(), 0, 0);
    loop {
        let block = text.fill_buf()?;
        let length = block.len();
        for &byte in if length == 0 { b" " } else { block } {
            if byte > b' ' && byte != b';' && byte != b'"' && !(commas_part && byte == b',') {
                if word.len() <= LONGEST {
                    word.push(byte);
                }
            } else {
                if !word.is_empty() {
                    visit(&word, line)?;
                    word.clear();
                }
                line += usize::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            }
            previous = byte;
        }
        if length == 0 {
            return Ok(());
        }
        text.consume(length);
    }
}
