//! `barrow replay`.

use std::path::PathBuf;
use std::sync::Arc;

use barrow_engine::jobs::Progress;
use barrow_session::{Outcome, Replay, read_recording};
use serde::Serialize;

use super::{load, unplayable};
use crate::output::{Output, Stop, Verdict, counted, message};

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
    cut_short: bool,
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let (recording, progress) = (Arc::new(read_recording(&arguments.recording)?), Progress::default());
    let mut replay = match arguments.project {
        Some(project) => {
            let (folder, compiled) = load(&project)?;
            Replay::new(recording.clone(), &compiled).map_err(|checked| unplayable(&folder, &checked))?
        }
        None => Replay::on_its_own(recording.clone(), &progress)?,
    };
    replay.finish(&progress);
    let (outcome, frames, diverged_at) = (Outcome::of(replay.session().game()), replay.frames(), replay.diverged_at());
    if recording.cut_short {
        message(format_args!(
            "warning: {} is cut short or damaged; its first {frames} frames were played",
            arguments.recording.display()
        ));
    }
    out.object(&Replayed { outcome: &outcome, frames, diverged_at, cut_short: recording.cut_short })?;
    super::play::describe(&outcome, out)?;
    match diverged_at {
        Some(frame) => {
            out.line(format_args!("Diverged: by frame {frame} of {frames}, the game is not as it was recorded."))?
        }
        None => out.line(format_args!("Verified {}.", counted(frames as usize, "frame")))?,
    }
    Ok(diverged_at.is_none().into())
}
