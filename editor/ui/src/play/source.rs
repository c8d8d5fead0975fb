//! What the viewport can show, and getting each ready.

use std::path::PathBuf;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::diagnostic::Place;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Generator, PlayFrom, compile};
use barrow_session::{Replay, Run, Session, Stage, read_recording, run_scenario};

/// Something to show in the viewport.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// The project as it is now, with a play seed.
    Project(u64),
    /// The same from some cell, on the maps that the editor shows.
    From(PlayFrom),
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

fn errors(checked: Arc<Compiled>) -> Refused {
    match checked.blockers().next().filter(|_| checked.play_seed != 0) {
        // The problems list is of play seed 0, and would not have this.
        Some(error) => Refused::Other(format!(
            "play seed {} cannot be played: {}: {}",
            checked.play_seed, error.file, error.message
        )),
        None => Refused::Errors(checked.blockers().count()),
    }
}

/// Plays a replay through once, so that it knows whether it diverges and every seek is quick.
fn rehearsed(mut replay: Replay, progress: &Progress) -> Showing {
    replay.finish(progress);
    replay.seek(0);
    Showing::Replay(Box::new(replay))
}

impl Source {
    /// `now` gives the project as it is now, checked.
    pub(super) fn begin(
        self,
        now: impl FnOnce() -> Arc<Compiled>,
        generator: &Generator,
        progress: &Progress,
    ) -> Result<(Showing, Stage), Refused> {
        let showing = match self {
            Self::Project(seed) => Showing::Live(Box::new(Run::new(&now(), seed).map_err(errors)?)),
            Self::From(from) => {
                let now = now();
                let unread =
                    now.findings.iter().filter(|finding| matches!(finding.place, Place::Text(_))).cloned().collect();
                let compiled = Arc::new(compile(&from.project(&now), unread, generator, progress));
                Showing::Live(Box::new(Run::new(&compiled, 0).map_err(errors)?))
            }
            Self::Recording(path, true) => {
                rehearsed(Replay::new(Arc::new(read_recording(&path)?), &now()).map_err(errors)?, progress)
            }
            Self::Recording(path, false) => {
                rehearsed(Replay::on_its_own(Arc::new(read_recording(&path)?), progress)?, progress)
            }
            Self::Scenario(id) => {
                let compiled = now();
                let scenario = compiled.project.scenarios.get(&id).ok_or_else(|| Refused::Other(crate::cx::gone()))?;
                let mut run = Run::new(&compiled, scenario.seed).map_err(errors)?;
                run_scenario(scenario, &mut run);
                rehearsed(Replay::new(Arc::new(run.recording()?), run.compiled()).map_err(errors)?, progress)
            }
        };
        let compiled = match &showing {
            Showing::Live(run) => run.compiled(),
            Showing::Replay(replay) => replay.compiled(),
        };
        let stage = Stage::new(compiled.clone(), showing.session());
        Ok((showing, stage))
    }

    /// Whether it is a game to play, and not something to watch.
    pub(super) fn is_live(&self) -> bool {
        matches!(self, Self::Project(_) | Self::From(_))
    }
}
