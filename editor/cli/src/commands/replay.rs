//! `barrow replay`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::jobs::Progress;
use barrow_session::{Difference, Divergence, Outcome, Replay, read_recording};
use serde::Serialize;

use crate::output::{Output, Stop, Verdict, counted, message};
use crate::reading::{load, unplayable};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rec file.
    recording: PathBuf,
    /// Replay on this project as it is now, and not on the content that the recording was made on.
    #[arg(long)]
    project: Option<PathBuf>,
}

#[derive(Serialize)]
struct Replayed<'a> {
    #[serde(flatten)]
    outcome: &'a Outcome,
    frames: u32,
    diverged_at: Option<u32>,
    first_difference: Option<FirstDifference<'a>>,
    cut_short: bool,
}

#[derive(Serialize)]
struct FirstDifference<'a> {
    frame: u32,
    fields: &'a [Difference],
    documents: Vec<String>,
}

fn describe(divergence: &Divergence, out: &mut Output) -> Result<(), Stop> {
    out.line(format_args!("The first difference is in frame {}.", divergence.frame))?;
    for Difference { title, was, now, .. } in &divergence.fields {
        out.line(format_args!("  {title}: {was} -> {now}"))?;
    }
    divergence.documents.iter().try_for_each(|doc| out.line(format_args!("Changed since: {}", doc.file())))
}

/// A replay at its start, on a project as it is now, or else on the content that it was made on.
pub(super) fn open(recording: &Path, project: Option<&Path>) -> Result<Replay, Stop> {
    let (path, recording) = (recording.display(), Arc::new(read_recording(recording)?));
    if recording.cut_short {
        let frames = recording.frames.count();
        message(format_args!("warning: {path} is cut short or damaged; its first {frames} frames were played"));
    }
    let Some(project) = project else { return Ok(Replay::on_its_own(recording, &Progress::default())?) };
    let (folder, compiled) = load(project)?;
    Replay::new(recording, &compiled).map_err(|checked| unplayable(&folder, &checked))
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let mut replay = open(&arguments.recording, arguments.project.as_deref())?;
    replay.finish(&Progress::default());
    let recording = replay.recording();
    let (outcome, frames, diverged_at) = (Outcome::of(replay.session().game()), replay.frames(), replay.diverged_at());
    let divergence = diverged_at.and_then(|_| Divergence::of_replay(&replay, &Progress::default()));
    let first_difference = divergence.as_ref().map(|Divergence { frame, fields, documents }| FirstDifference {
        frame: *frame,
        fields,
        documents: documents.iter().map(|doc| doc.file()).collect(),
    });
    out.object(&Replayed { outcome: &outcome, frames, diverged_at, first_difference, cut_short: recording.cut_short })?;
    super::play::describe(&outcome, out)?;
    match diverged_at {
        Some(frame) => {
            out.line(format_args!("Diverged: by frame {frame} of {frames}, the game is not as it was recorded."))?
        }
        None => out.line(format_args!("Verified {}.", counted(frames as usize, "frame")))?,
    }
    divergence.iter().try_for_each(|divergence| describe(divergence, out))?;
    Ok(diverged_at.is_none().into())
}
