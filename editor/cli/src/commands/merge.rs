//! `barrow merge`.

use std::path::PathBuf;

use serde_json::json;

use crate::output::{Output, Stop, Verdict};
use crate::reading;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let folder = reading::open(&arguments.project)?;
    let (marked, mut verdict) = (folder.marked(), Verdict::Yes);
    for doc in &marked {
        let refusal = folder.merge_marked(doc).err();
        out.object(&json!({"file": doc.file(), "merged": refusal.is_none(), "message": refusal}))?;
        verdict = if refusal.is_some() { Verdict::No } else { verdict };
        out.line(refusal.unwrap_or_else(|| format!("Merged {}.", doc.file())))?;
    }
    if marked.is_empty() {
        out.line("No file has conflict markers.")?;
    }
    Ok(verdict)
}
