//! The verdict for a terminal.

use std::fmt::{self, Display, Formatter};

use super::{Verdict, rows};
use crate::calls::Row;
use crate::comparison::Comparison;
use crate::judge::Finding;
use crate::programs::indented;

impl Display for Verdict {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Some(exploration) = &self.exploration else { return self.comparison.fmt(out) };
        writeln!(out, "{}", rows::answered(exploration))?;
        if exploration.first_fault().is_none() {
            return write!(out, "Without input:\n{}", self.comparison);
        }
        writeln!(out, "{}\n", rows::LEGEND)?;
        for answer in &exploration.answers {
            if let Some(fault) = rows::of_fault(answer) {
                writeln!(out, "{fault}")?;
                write_findings(out, &answer.findings)?;
            }
        }
        Ok(())
    }
}

impl Display for Comparison {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.checks.iter().try_for_each(|check| writeln!(out, "{}", check.text))?;
        if !self.draws_agree() {
            writeln!(out, "{}\n", rows::LEGEND)?;
        }
        self.calls.hunks.iter().try_for_each(|rows| write_rows(out, rows))?;
        write_findings(out, &self.judge.findings)?;
        let output = &self.shown[1].output;
        if !self.agrees() && !output.is_empty() {
            writeln!(out, "The port printed:{}", indented(output))?;
        }
        Ok(())
    }
}

fn write_findings(out: &mut Formatter, findings: &[Finding]) -> fmt::Result {
    (1..).zip(findings).try_for_each(|(number, finding)| {
        let images = if finding.images.is_some() { " The report shows both images." } else { "" };
        writeln!(out, "{number}. {}{images}", rows::heading(finding))?;
        write_rows(out, &rows::of_finding(finding))
    })
}

fn write_rows(out: &mut Formatter, rows: &[Row]) -> fmt::Result {
    for Row { change, text, place } in rows {
        writeln!(out, "{}", format!("{} {text:<56}  {place}", change.sign()).trim_end())?;
    }
    writeln!(out)
}
