//! Lines of a key and a value, as both kinds of grid have.

use glam::dvec2;

use crate::heightfield::grid::check_size;
use crate::heightfield::{error::Problem, ground::Transform};

use super::words;

/// The keys are in lower case, without underscores.
pub struct Header(Vec<(String, String)>);

/// What may stand around a key and its value, also once a spreadsheet has saved them.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || ",;:=\"".contains(letter)
}

impl Header {
    /// Also gives the text from the first row of samples on.
    pub fn parse(text: &str) -> (Self, &str) {
        let (mut header, mut rest) = (Self(Vec::new()), text);
        let mut has_begun = false;
        for line in text.split_inclusive(['\n', '\r']) {
            let trimmed = line.trim_matches(is_padding);
            let (key, value) = trimmed.split_once(is_padding).unwrap_or((trimmed, ""));
            let starts_as_number = key.starts_with(|first: char| first.is_ascii_digit());
            if has_begun && (starts_as_number || words::sample(key.as_bytes()).is_some()) {
                break;
            }
            let key = key.to_ascii_lowercase().replace('_', "");
            has_begun |= key == "ncols" || key == "nrows";
            let value = value.trim_start_matches(is_padding).split([' ', '\t', ';', '"']).next();
            header.0.push((key, value.unwrap_or_default().to_ascii_lowercase()));
            rest = &rest[line.len()..];
        }
        (header, rest)
    }

    pub fn is_of_a_grid(&self) -> bool {
        self.text(&["ncols"]).is_some() && self.text(&["nrows"]).is_some()
    }

    pub fn has_decimal_commas(&self) -> bool {
        let is_one = |value: &str| value.contains(',') && words::number(value).is_some();
        self.0.iter().any(|(_, value)| is_one(value))
    }

    /// The value of the first of these keys that has one.
    pub fn text(&self, keys: &[&str]) -> Option<&str> {
        let find = |wanted| self.0.iter().find(|(key, value)| key == wanted && !value.is_empty());
        keys.iter().find_map(find).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, keys: &[&str]) -> Result<Option<f64>, Problem> {
        let parse = |text| words::number(text).ok_or_else(|| self.invalid(keys, "a number"));
        self.text(keys).map(parse).transpose()
    }

    pub fn count(&self, key: &str) -> Result<Option<u64>, Problem> {
        let whole = |number: f64| {
            let count = Some(number as u32).filter(|count| f64::from(*count) == number);
            count.map(u64::from).ok_or_else(|| self.invalid(&[key], "a whole number"))
        };
        self.number(&[key])?.map(whole).transpose()
    }

    pub fn invalid(&self, keys: &[&str], wanted: &str) -> Problem {
        let value = self.text(keys).unwrap_or_default();
        Problem::Grid(format!("the header's {} is {value:?}, and not {wanted}", keys[0]))
    }

    /// The columns and rows.
    pub fn size(&self) -> Result<(usize, usize), Problem> {
        let side = |key| self.count(key).map(|count| count.unwrap_or(0) as usize);
        let (columns, rows) = (side("ncols")?, side("nrows")?);
        check_size(columns, rows).map(|()| (columns, rows))
    }

    pub fn no_data(&self) -> Result<Option<f64>, Problem> {
        self.number(&["nodatavalue", "nodata"])
    }

    pub fn transform(&self, rows: usize) -> Result<Option<Transform>, Problem> {
        let across = self.number(&["cellsize", "dx", "xdim", "xcellsize"])?;
        let down = self.number(&["dy", "ydim", "ycellsize", "cellsize"])?;
        let Some(cell) = across.zip(down).map(|(x, y)| dvec2(x, y).abs()) else { return Ok(None) };
        let edge = |spellings: [(&[&str], f64); 3]| -> Result<_, Problem> {
            let given = spellings.into_iter().find(|(keys, _)| self.text(keys).is_some());
            let Some((keys, to_edge)) = given else { return Ok(None) };
            Ok(self.number(keys)?.map(|number| number + to_edge))
        };
        let (half, height) = (cell / 2.0, cell.y * rows as f64);
        let west = edge([
            (&["xllcorner"], 0.0),
            (&["xllcenter", "xllcentre"], -half.x),
            (&["ulxmap"], -half.x),
        ])?;
        let north = edge([
            (&["yllcorner"], height),
            (&["yllcenter", "yllcentre"], height - half.y),
            (&["ulymap"], half.y),
        ])?;
        Ok(Some(Transform::upright(cell, west.zip(north).map(Into::into))))
    }
}
