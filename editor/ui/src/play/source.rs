//! What the viewport can show, and getting each ready.

use std::path::PathBuf;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Generator, PlayFrom, compile};
use barrow_session::{Recording, Replay, Run, Session, Stage, read_recording, run_scenario};

/// Something to show in the viewport.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// The project as it is now, from its start or from somewhere else.
    Project(Option<PlayFrom>),
    /// A recording: on the project as it is now if `true`, else on what it was made on.
    Recording(PathBuf, bool),
    /// A scenario's steps.
    Scenario(Id),
}

pub(super) enum Showing {
    Live(Box<Run>),
    Replay(Box<Replay>),
}

impl Showing {
    pub fn session(&self) -> &Session {
        match self {
            Self::Live(run) => run.session(),
            Self::Replay(replay) => replay.session(),
        }
    }
}

pub(super) enum Refused {
    /// The project has this many errors.
    Errors(usize),
    Other(String),
}

impl<E: std::error::Error> From<E> for Refused {
    fn from(error: E) -> Self {
        Self::Other(error.to_string())
    }
}

fn errors(compiled: &Compiled) -> Refused {
    Refused::Errors(compiled.blockers().count())
}

fn begin_run(compiled: &Arc<Compiled>, seed: u64) -> Result<Run, Refused> {
    Run::new(compiled, seed).ok_or_else(|| errors(compiled))
}

/// A replay at its start that has been played through once, so that it knows whether it diverges
/// and every seek is quick.
fn replay(
    recording: Recording,
    compiled: Arc<Compiled>,
    progress: &Progress,
) -> Result<(Showing, Arc<Compiled>), Refused> {
    let mut replay = Replay::new(Arc::new(recording), compiled.content().cloned().ok_or_else(|| errors(&compiled))?);
    replay.finish(progress);
    replay.seek(0);
    Ok((Showing::Replay(Box::new(replay)), compiled))
}

impl Source {
    /// `now` gives the project as it is now, checked.
    pub(super) fn begin(
        self,
        now: impl FnOnce() -> Arc<Compiled>,
        generator: &Generator,
        progress: &Progress,
    ) -> Result<(Showing, Stage), Refused> {
        let (showing, compiled) = match self {
            Self::Project(from) => {
                let now = now();
                let unread = now
                    .findings
                    .iter()
                    .filter(|finding| matches!(finding.place, barrow_engine::diagnostic::Place::Text(_)))
                    .cloned()
                    .collect();
                let compiled = from
                    .map_or(now.clone(), |from| Arc::new(compile(&from.project(&now), unread, generator, progress)));
                (Showing::Live(Box::new(begin_run(&compiled, 0)?)), compiled)
            }
            Self::Recording(path, on_project) => {
                let recording = read_recording(&path)?;
                let compiled = if on_project { now() } else { Arc::new(recording.header.content(progress)?.0) };
                replay(recording, compiled, progress)?
            }
            Self::Scenario(id) => {
                let compiled = now();
                let scenario = compiled.project.scenarios.get(&id).ok_or_else(|| Refused::Other(crate::cx::gone()))?;
                let mut run = begin_run(&compiled, scenario.seed)?;
                run_scenario(scenario, &mut run);
                replay(run.recording()?, compiled, progress)?
            }
        };
        let stage = Stage::new(compiled, showing.session());
        Ok((showing, stage))
    }
}
