//! `barrow check`.

use std::path::PathBuf;

use barrow_interop::clips::{self, Models, Reload};
use barrow_project::Pictures;
use serde_json::json;

use crate::output::{Output, Stop, Verdict, counted, has_colour, render};
use crate::reading;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let (folder, compiled) = reading::load(&arguments.project)?;
    let (project, files) = (&compiled.project, clips::files_in(folder.root()));
    let pictures = Pictures::default().read_again(folder.root(), &Pictures::wanted(&compiled.uses));
    let of_clips =
        clips::findings(project, &Models::default().read_again(project, &files), &Reload::find(project, &files));
    let of_art = [pictures.findings(&compiled.uses), of_clips].concat();
    let mut findings = folder.locate(compiled.findings.iter().chain(&of_art));
    findings.sort_by_cached_key(|located| (located.finding.severity, located.file.clone(), located.line_and_column()));
    let colour = has_colour(std::io::stdout());
    for located in &findings {
        let (finding, (line, column)) = (located.finding, located.line_and_column());
        let fixes: Vec<&str> = compiled.fixes(finding).iter().map(|fix| fix.title.as_str()).collect();
        if out.json {
            out.object(&json!({
                "severity": finding.severity, "code": finding.code, "file": located.file, "line": line, "column": column,
                "message": finding.message, "help": finding.help, "fixes": fixes,
            }))?;
        } else {
            out.line(render(located, colour).trim_end())?;
            fixes.iter().try_for_each(|title| out.line(format_args!("  = fix: {title}")))?;
            out.line("")?;
        }
    }
    let errors = compiled.findings.iter().filter(|finding| finding.is_error()).count();
    out.line(format_args!("{}, {}", counted(errors, "error"), counted(findings.len() - errors, "warning")))?;
    Ok((errors == 0).into())
}
