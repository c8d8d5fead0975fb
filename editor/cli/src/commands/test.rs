//! `barrow test`.

use std::path::PathBuf;

use barrow_engine::jobs::Progress;
use barrow_session::run_tests;
use serde_json::json;

use super::{load, unplayable};
use crate::output::{Output, Stop, Verdict, message};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let (folder, compiled) = load(&arguments.project)?;
    let results = run_tests(&folder, &compiled, &Progress::default()).ok_or_else(|| unplayable(&folder, &compiled))?;
    if results.is_empty() {
        message("warning: the project has no scenario and no recording in tests/");
    }
    for result in &results {
        let (passed, failures) = (result.failures.is_empty(), folder.locate(&result.failures));
        let listed: Vec<_> = failures
            .iter()
            .map(|failure| json!({ "line": failure.line_and_column().0, "message": failure.finding.message }))
            .collect();
        out.object(&json!({ "file": result.file, "passed": passed, "failures": listed }))?;
        out.line(format_args!("{} {}", if passed { "ok    " } else { "FAILED" }, result.file))?;
        for failure in &failures {
            let line = if failure.places.text().is_empty() {
                String::new()
            } else {
                format!("line {}: ", failure.line_and_column().0)
            };
            out.line(format_args!("       {line}{}", failure.finding.message))?;
        }
    }
    let failed = results.iter().filter(|result| !result.failures.is_empty()).count();
    out.line(format_args!("{} passed, {failed} failed", results.len() - failed))?;
    Ok((failed == 0).into())
}
