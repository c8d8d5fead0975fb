//! Results to standard output or a file, messages to standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use barrow_engine::disk;
use barrow_engine::jobs::Progress;
pub use barrow_engine::wording::counted;
use barrow_project::Located;
use barrow_session::Run;
use indicatif::ProgressBar;
use serde::Serialize;

/// The answer of a command that did its job.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Yes,
    No,
}

impl From<bool> for Verdict {
    fn from(all_is_well: bool) -> Self {
        if all_is_well { Self::Yes } else { Self::No }
    }
}

/// Why a command ended early.
pub enum Stop {
    /// Nobody reads the output any more.
    PipeClosed,
    /// It could not do its job.
    Failed(String),
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

fn unwritten(error: io::Error) -> Stop {
    if error.kind() == io::ErrorKind::BrokenPipe {
        Stop::PipeClosed
    } else {
        Stop::Failed(format!("cannot write the output: {error}"))
    }
}

/// Writes a message for whoever is at the terminal. If nobody is, there is nobody to tell.
pub fn message(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Does slow work, with a bar on standard error if that is a terminal.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: f32 = 100.0;
    let (progress, bar) = (Progress::default(), ProgressBar::new(STEPS as u64));
    if bar.is_hidden() {
        return work(&progress);
    }
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * STEPS) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work(progress)
    })
}

/// Writes a file that the user has named. A link, a pipe or a device, such as `/dev/stdout`, is written to and not replaced.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Ok(std::fs::write(path, bytes).map_err(disk::failed("write", path))?);
    }
    Ok(disk::write(path, bytes)?)
}

/// Writes the recording of a run, by [`write_file`].
pub fn write_run(run: &Run, path: &Path) -> Result<(), Stop> {
    write_file(path, &run.recording()?.to_bytes()?)
}

/// Whether a stream shows colours. This heeds `NO_COLOR`, and turns them on in the console of Windows.
pub fn has_colour(stream: impl RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}

/// A finding with the line that it points at.
pub fn render(located: &Located, colour: bool) -> String {
    let (finding, text) = (located.finding, located.places.text());
    let span = finding.span(&located.places);
    // Only the first line is shown, so that a finding about a long list is short, and quick.
    let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[span.start..].find('\n').map_or(text.len(), |length| span.start + length);
    let marked = span.start - line_start..span.end.min(line_end) - line_start;
    let snippet =
        Snippet::source(&text[line_start..line_end]).line_start(located.line_and_column().0).path(&located.file);
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let group = level
        .primary_title(&finding.message)
        .id(finding.code)
        .element(snippet.annotation(AnnotationKind::Primary.span(marked)));
    let group = group.elements(finding.help.iter().map(|help| Level::HELP.message(help)));
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}

/// Shows findings as messages.
pub fn report(findings: &[Located]) {
    let colour = has_colour(io::stderr());
    findings.iter().for_each(|located| message(render(located, colour)));
}

/// Standard output, for people or for programs.
pub struct Output {
    pub json: bool,
    writer: BufWriter<Stdout>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, writer: BufWriter::new(io::stdout()) }
    }

    pub fn is_terminal(&self) -> bool {
        self.writer.get_ref().is_terminal()
    }

    /// A bar that draws only on a terminal, and not where it would garble lines of JSON that go to the same one.
    pub fn progress_bar(&self, length: u64) -> ProgressBar {
        if self.json && self.is_terminal() { ProgressBar::hidden() } else { ProgressBar::new(length) }
    }

    /// Prints a line for people. With `--json` it prints nothing.
    pub fn line(&mut self, text: impl Display) -> Result<(), Stop> {
        if self.json { Ok(()) } else { writeln!(self.writer, "{text}").map_err(unwritten) }
    }

    /// Prints an object for programs. Without `--json` it prints nothing.
    pub fn object(&mut self, value: &impl Serialize) -> Result<(), Stop> {
        if !self.json {
            return Ok(());
        }
        serde_json::to_writer(&mut self.writer, value)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(self.writer))
            .map_err(unwritten)
    }

    /// Shows what has been printed, before more slow work.
    pub fn flush(&mut self) -> Result<(), Stop> {
        self.writer.flush().map_err(unwritten)
    }

    pub fn finish(mut self, result: Result<Verdict, Stop>) -> ExitCode {
        let flushed = self.flush();
        match (result, flushed) {
            (Err(Stop::Failed(why)), _) | (_, Err(Stop::Failed(why))) => {
                message(format_args!("error: {why}"));
                ExitCode::from(2)
            }
            (Ok(Verdict::No), _) => ExitCode::from(1),
            _ => ExitCode::SUCCESS,
        }
    }
}
