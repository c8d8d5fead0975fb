//! `barrow test`.

use std::path::PathBuf;

use barrow_engine::jobs::Progress;
use barrow_project::Located;
use barrow_session::{TestResult, run_tests, untested_triggers};
use serde_json::json;

use crate::output::{Output, Stop, Verdict, message, write_file};
use crate::reading::{load, unplayable};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
    /// Also write the results to this file as JUnit XML, for CI.
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// A failure's message, after its line if its file has lines.
fn placed(failure: &Located) -> String {
    let line = (!failure.places.text().is_empty()).then(|| format!("line {}: ", failure.line_and_column().0));
    format!("{}{}", line.unwrap_or_default(), failure.finding.message)
}

/// Text for an element or an attribute. XML has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    let symbol = |symbol: char| match symbol {
        '<' | '>' | '&' | '"' | '\n' | '\t' => format!("&#{};", u32::from(symbol)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => symbol.into(),
    };
    text.chars().map(symbol).collect()
}

fn junit(name: &str, results: &[(&TestResult, Vec<Located>)], remark: &str) -> String {
    let (name, failed) = (escaped(name), results.iter().filter(|(_, failures)| !failures.is_empty()).count());
    let counts = format!(r#"name="{name}" tests="{}" failures="{failed}" errors="0""#, results.len());
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n");
    for (result, failures) in results {
        let file = escaped(&result.file);
        xml += &format!(r#"    <testcase name="{file}" classname="{name}" file="{file}""#);
        xml += &failures.first().map_or("/>\n".into(), |first| {
            let all = failures.iter().map(|failure| escaped(&placed(failure))).collect::<Vec<_>>().join("\n");
            let (code, message) = (first.finding.code, escaped(&placed(first)));
            format!(">\n      <failure type=\"{code}\" message=\"{message}\">{all}</failure>\n    </testcase>\n")
        });
    }
    format!("{xml}    <system-out>{}</system-out>\n  </testsuite>\n</testsuites>\n", escaped(remark))
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let (folder, compiled) = load(&arguments.project)?;
    let results = run_tests(&folder, &compiled, &Progress::default()).ok_or_else(|| unplayable(&folder, &compiled))?;
    if results.is_empty() {
        message("warning: the project has no scenario and no recording in tests/");
    }
    let untested = untested_triggers(&compiled, &results);
    let remark = if untested.is_empty() { String::new() } else { format!("No test fires: {}", untested.join(", ")) };
    let results: Vec<_> = results.iter().map(|result| (result, folder.locate(&result.failures))).collect();
    let report =
        |path: &PathBuf| write_file(path, junit(&compiled.project.manifest.name, &results, &remark).as_bytes());
    arguments.junit.iter().try_for_each(report)?;
    for (result, failures) in &results {
        let listed = failures.iter().enumerate().map(|(index, failure)| {
            let (line, frame) = (failure.line_and_column().0, result.failed_at.get(index));
            json!({ "line": line, "frame": frame, "message": failure.finding.message })
        });
        let (passed, listed) = (failures.is_empty(), Vec::from_iter(listed));
        out.object(&json!({ "file": result.file, "passed": passed, "failures": listed, "fired": result.fired }))?;
        out.line(format_args!("{} {}", if passed { "ok    " } else { "FAILED" }, result.file))?;
        failures.iter().try_for_each(|failure| out.line(format_args!("       {}", placed(failure))))?;
    }
    if !remark.is_empty() {
        // With `--json`, every line of the output is one test.
        if out.json { message(&remark) } else { out.line(&remark)? }
    }
    let failed = results.iter().filter(|(_, failures)| !failures.is_empty()).count();
    out.line(format_args!("{} passed, {failed} failed", results.len() - failed))?;
    Ok((failed == 0).into())
}
