//! The report's page. All text that is not written here passes through `escape`.

use anyhow::Result;
use html_escape::encode_quoted_attribute as escape;

use super::{PICTURES, Verdict, rows};
use crate::album::FOLDER;
use crate::calls::{Change, Row};
use crate::comparison::{Comparison, Method, Pictures};
use crate::explore::Exploration;
use crate::judge::{Both, Finding};
use crate::programs::SIDES;

/// Marks a page that a later run may replace.
pub const SIGNATURE: &str = r#"<meta name="generator" content="glcompare">"#;
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

pub fn render(commands: Both<&str>, outcome: &Result<Verdict>) -> String {
    let (class, verdict) = match outcome {
        Ok(verdict) if !verdict.agrees() => ("bad", "The port differs from the original"),
        Ok(verdict) if verdict.comparison.is_emulation_at_fault => {
            ("good", "The port is right, and the emulation differs")
        }
        Ok(_) => ("good", "The port agrees with the original"),
        Err(_) => ("bad", "The programs could not be compared"),
    };
    let body = match outcome {
        Ok(Verdict { comparison, exploration }) => {
            let parts = [checks, frames, differences, output].map(|part| part(comparison));
            exploration.iter().map(inputs).chain(parts).collect()
        }
        Err(error) => format!("<pre>{}</pre>", escape(&format!("{error:#}"))),
    };
    let [original, port] = commands.map(escape);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{SIGNATURE}
<title>glcompare: {verdict}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<h1 class="{class}">{verdict}</h1>
<dl><dt>Original<dd><code>{original}</code><dt>Port<dd><code>{port}</code></dl>
{body}
</html>
"#
    )
}

fn item(agrees: Option<bool>, text: &str) -> String {
    let class = agrees.map_or("note", |agrees| if agrees { "good" } else { "bad" });
    format!("<li class=\"{class}\">{}\n", escape(text))
}

fn inputs(exploration: &Exploration) -> String {
    let fault = exploration.first_fault();
    let faults =
        exploration.answers.iter().filter_map(rows::of_fault).map(|it| item(Some(false), &it));
    let items =
        item(Some(fault.is_none()), &rows::answered(exploration)) + &faults.collect::<String>();
    let run = fault.map_or("without input".into(), |fault| format!("with {}", escape(&fault.name)));
    format!("<ul>{items}</ul>\n<h2>The run {run}</h2>\n")
}

fn checks(comparison: &Comparison) -> String {
    let items: String =
        comparison.checks.iter().map(|check| item(check.agrees, &check.text)).collect();
    format!("<ul>{items}</ul>\n")
}

/// A strip with a cell for each frame that has pictures, which the script then shows.
fn frames(comparison: &Comparison) -> String {
    let Comparison { frames, album, judge, .. } = comparison;
    let mut cells = String::new();
    for ((number, pictures), files) in (1..).zip(frames).zip(album.iter().flat_map(|it| &it.frames))
    {
        let Pictures { sizes: [old, new], share } = pictures;
        let kept = files.each_ref().map(|file| file.as_deref().unwrap_or_default());
        let [original, port, difference] = if number == frames.len() { PICTURES } else { kept };
        if original.is_empty() {
            continue;
        }
        let has = |finding: &&Finding| finding.frames.binary_search(&number).is_ok();
        let findings = Vec::from_iter(
            (1..).zip(&judge.findings).filter(|(_, it)| has(it)).map(|(n, _)| format!("{n}")),
        );
        let class = if findings.is_empty() && pictures.agree() { "good" } else { "bad" };
        let (text, difference) = match old == new {
            true => (format!("{old}, {:.3}% of pixels differ", 100.0 * share), difference),
            false => (format!("{old} against {new}"), ""),
        };
        let findings = findings.join(" ");
        cells += &format!(
            r#"<i class="{class}" data-frame="{number}" data-text="Frame {number} of {}: {text}" data-findings="{findings}"
 data-original="{original}" data-port="{port}" data-difference="{difference}"></i>"#,
            frames.len(),
        );
    }
    // A later run may remove only the files that the page names.
    let last_files = album.iter().flat_map(|album| album.frames.last()).flatten().flatten();
    cells.extend(last_files.map(|file| format!(r#"<b hidden data-file="{file}"></b>"#)));
    let width = frames
        .iter()
        .flat_map(|frame| frame.sizes)
        .map(|size| size.width)
        .max()
        .unwrap_or_default();
    format!(
        "<section id=\"frames\" style=\"--width: {width}px\">\n{}</section>\n",
        VIEWER.replace("CELLS", &cells)
    )
}

const VIEWER: &str = r#"<div class="stepper">
<button id="back" aria-label="Previous frame">◂</button><button id="play">Play</button><button id="on" aria-label="Next frame">▸</button>
<div class="strip">CELLS<input id="frame" type="range" min="0" autocomplete="off" aria-label="Frame"></div></div>
<p id="caption" aria-live="polite"></p>
<div class="pictures">
<figure><div class="wipe"><img data-shows="port" alt="The port"><img data-shows="original" alt="The original">
<input id="wipe" type="range" min="0" max="100" step="0.5" value="50" autocomplete="off" aria-label="Wipe"></div>
<figcaption>Drag to wipe: the <a data-shows="original">original</a> is on the left, the <a data-shows="port">port</a> on the right</figcaption></figure>
<figure><img data-shows="difference" alt="The difference"><figcaption id="legend"></figcaption></figure>
</div>
<noscript><img src="original.png" alt="The original's last frame"><img src="port.png" alt="The port's last frame"></noscript>
"#;

pub fn image_name(finding: usize, side: usize) -> String {
    format!("{FOLDER}/image-{finding}-{}.png", SIDES[side])
}

fn differences(comparison: &Comparison) -> String {
    let title = if comparison.method == Method::Calls { "Calls" } else { "Findings" };
    let hunks = comparison.calls.hunks.iter().map(|rows| table(rows));
    let all: String = hunks.chain((1..).zip(&comparison.judge.findings).map(finding)).collect();
    let section = if all.is_empty() {
        all
    } else {
        format!("<h2>{title}</h2>\n<p>{}</p>\n{all}", rows::LEGEND)
    };
    format!("{section}<script type=\"module\">{SCRIPT}</script>\n")
}

fn finding((number, finding): (usize, &Finding)) -> String {
    let figure = |(side, image): (usize, &engine::image::Image)| {
        let (file, name, (width, height)) =
            (image_name(number, side), SIDES[side], (image.width, image.height));
        format!(
            r#"<figure><a href="{file}"><img src="{file}" alt="The {name}'s image"></a>
<figcaption>The {name}'s, {width}x{height}</figcaption></figure>"#
        )
    };
    let images: String = finding.images.iter().flatten().enumerate().map(figure).collect();
    format!(
        r#"<article data-finding="{number}" data-frame="{}"><h3>{number}. {} <button>Show</button></h3>
{}<div class="texels">{images}</div></article>
"#,
        finding.frames.first().copied().unwrap_or_default(),
        escape(&rows::heading(finding)),
        table(&rows::of_finding(finding)),
    )
}

fn table(rows: &[Row]) -> String {
    format!("<table>{}</table>\n", rows.iter().map(row).collect::<String>())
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
    let printed = SIDES.iter().zip(&comparison.shown).filter(|(_, shown)| !shown.output.is_empty());
    printed
        .map(|(name, it)| {
            format!("<h2>What the {name} printed</h2>\n<pre>{}</pre>\n", escape(&it.output))
        })
        .collect()
}
