//! The verdict for scripts. `docs/glcompare.md` gives the fields, which later versions only add to.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::Verdict;
use crate::explore::Answer;
use crate::judge::Finding;
use crate::model::Call;

pub fn render(outcome: &Result<Verdict>, page: Option<&Path>) -> Value {
    let report = page.map(Path::to_string_lossy);
    let verdict = match outcome {
        Ok(verdict) => verdict,
        Err(error) => {
            return json!({ "verdict": "error", "error": format!("{error:#}"), "report": report });
        }
    };
    let Verdict { comparison, exploration } = verdict;
    let fault = match verdict.agrees() {
        true => comparison.is_emulation_at_fault.then_some("emulation"),
        false => Some("port"),
    };
    let frames = comparison
        .frames
        .iter()
        .map(|it| json!({ "pictures_agree": it.agree(), "differing_share": it.share }));
    json!({
        "verdict": if verdict.agrees() { "agrees" } else { "differs" },
        "fault": fault,
        "summary": Vec::from_iter(comparison.checks.iter().map(|check| &check.text)),
        "frames": Vec::from_iter(frames),
        "findings": Vec::from_iter(comparison.judge.findings.iter().map(finding)),
        "inputs": exploration.as_ref().map(|it| Vec::from_iter(it.answers.iter().map(answer))),
        "report": report,
    })
}

fn call(call: &Call) -> Value {
    json!({ "call": call.to_string(), "place": Some(&*call.place.text).filter(|it| !it.is_empty()) })
}

fn finding(Finding { text, calls, draw: (number, draw), frames, .. }: &Finding) -> Value {
    let [original, port] =
        calls.each_ref().map(|calls| Vec::from_iter(calls.iter().map(|it| call(it))));
    let mut draw = call(draw);
    draw["number"] = json!(number);
    json!({ "text": text, "frames": frames, "draw": draw, "original": original, "port": port })
}

fn answer(Answer { name, script, answers, fault, findings }: &Answer) -> Value {
    json!({
        "name": name,
        "script": script,
        "original_answers": answers[0],
        "port_answers": answers[1],
        "fault": fault,
        "findings": Vec::from_iter(findings.iter().map(finding)),
    })
}
