//! The report's page. All text that is not written here passes through `escape`.

use anyhow::Result;
use html_escape::encode_quoted_attribute as escape;

use crate::Options;
use crate::calls::{CallDiff, Change, Row};
use crate::comparison::{Comparison, size};
use crate::run::{Recording, Side};

/// Marks a page that a later run may replace.
pub const SIGNATURE: &str = r#"<meta name="generator" content="glcompare">"#;
const STYLE: &str = include_str!("page.css");

pub fn render(options: &Options, outcome: &Result<Comparison>) -> String {
    let (class, verdict) = match outcome {
        Ok(comparison) if comparison.agrees() => ("good", "The port agrees with the original"),
        Ok(_) => ("bad", "The port differs from the original"),
        Err(_) => ("bad", "The programs could not be compared"),
    };
    let body = match outcome {
        Ok(comparison) => [findings, pictures, calls, output].map(|part| part(comparison)).concat(),
        Err(error) => format!("<pre>{}</pre>", escape(&format!("{error:#}"))),
    };
    let (original, port) = (escape(&options.original), escape(&options.port));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{SIGNATURE}
<title>glcompare: {verdict}</title>
<style>{STYLE}</style>
<h1 class="{class}">{verdict}</h1>
<dl><dt>Original<dd><code>{original}</code><dt>Port<dd><code>{port}</code></dl>
{body}
</html>
"#
    )
}

fn findings(comparison: &Comparison) -> String {
    let findings = comparison.findings.iter();
    let findings = findings.map(|each| (if each.agrees { "good" } else { "bad" }, &each.text));
    let items: String = findings
        .chain(comparison.notes().map(|note| ("note", note)))
        .map(|(class, text)| format!("<li class=\"{class}\">{}\n", escape(text)))
        .collect();
    format!("<ul>{items}</ul>\n")
}

fn pictures(comparison: &Comparison) -> String {
    let figure = |name: &str, caption: &str| {
        format!(
            r#"<figure><a href="{name}.png"><img src="{name}.png" alt="The {name}"></a>
<figcaption>{caption}</figcaption></figure>"#
        )
    };
    let drawn = |name: &str, Recording { picture, frames, .. }: &Recording| {
        figure(name, &format!("The {name}: frame {frames}, {}", size(picture)))
    };
    let mut figures = drawn("original", &comparison.original) + &drawn("port", &comparison.port);
    if comparison.difference().is_some() {
        figures += WIPE;
        figures += &figure("difference", "The difference: pixels that differ are red");
    }
    let width = comparison.original.picture.width.max(comparison.port.picture.width);
    format!(
        "<h2>Pictures</h2>\n<div class=\"pictures\" style=\"--width: {width}px\">{figures}</div>\n"
    )
}

const WIPE: &str = r#"<figure><div class="wipe">
<img src="port.png" alt="The port"><img src="original.png" alt="The original">
<input type="range" min="0" max="100" step="0.5" value="50" autocomplete="off" aria-label="Wipe"
 oninput="this.parentNode.style.setProperty('--wipe', this.value + '%')"></div>
<figcaption>Drag to wipe: the original is on the left, the port on the right</figcaption></figure>"#;

fn calls(comparison: &Comparison) -> String {
    let diff = &comparison.calls;
    let hunks: String = diff
        .hunks
        .iter()
        .map(|rows| format!("<tbody>{}</tbody>", rows.iter().map(row).collect::<String>()))
        .collect();
    let legend = if hunks.is_empty() { "" } else { CallDiff::LEGEND };
    format!("<h2>Calls</h2>\n<p>{} {legend}</p>\n<table>{hunks}</table>\n", escape(&diff.summary()))
}

fn row(Row { change, text, place }: &Row) -> String {
    let class = match change {
        Change::Same | Change::Omitted => "same",
        Change::Removed => "removed",
        Change::Added => "added",
    };
    let (sign, text, place) = (change.sign(), escape(text), escape(place));
    format!("<tr class=\"{class}\"><td>{sign}<td>{text}<td>{place}\n")
}

fn output(comparison: &Comparison) -> String {
    [(Side::Original, &comparison.original.output), (Side::Port, &comparison.port.output)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(side, text)| {
            format!("<h2>What the {} printed</h2>\n<pre>{}</pre>\n", side.name(), escape(text))
        })
        .collect()
}
