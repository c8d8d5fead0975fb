//! What the viewport can show, and getting each ready.

use std::path::PathBuf;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, PlayFrom, Scenario};
use barrow_session::{Edition, Replay, Start, Timeline, begin_scenario, read_recording, watch_scenario};

use super::take::{Comparison, Marker, Take};

/// Steps to be watched that are no document, such as the witness of a proof.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// What the list of runs calls it.
    pub title: String,
    /// The seed and the steps.
    pub scenario: Scenario,
    /// Warnings for the timeline, each with the number of steps after which it stands.
    pub marks: Vec<(usize, String)>,
}

/// Something to show in the viewport.
#[derive(Clone)]
pub(crate) enum Source {
    /// The project as it is now, with a play seed.
    Project(u64),
    /// The same from some cell, on the maps that the editor shows.
    From(PlayFrom),
    /// A recording: on the project as it is now if `true`, else on what it was made on.
    Recording(PathBuf, bool),
    /// A scenario's steps, and a check of the project to compare with, on which it passed.
    Scenario(Id, Option<Arc<Compiled>>),
    /// Steps from elsewhere.
    Script(Arc<Script>),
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

/// A script's run, with a marker for each failed expectation and each of its own marks.
fn performed(script: &Script, on: &Arc<Compiled>, progress: &Progress) -> Result<(Timeline, Vec<Marker>), Refused> {
    let (mut run, mut frames) = (begin_scenario(on, &script.scenario).map_err(errors)?, vec![0]);
    let failures = watch_scenario(&script.scenario, &mut run, |session| {
        // An action is over some frames after the rules have had it, and it is that moment which matters.
        frames.push(session.turns().iter().next_back().map_or(0, |turn| turn.frame))
    });
    let failures = failures.into_iter().map(|it| (it.frame, format!("Step {}: {}", it.step + 1, it.message)));
    let marks = script.marks.iter().filter_map(|(steps, text)| Some((*frames.get(*steps)?, text.clone())));
    let markers = failures.chain(marks).map(|(frame, text)| Marker { frame, text }).collect();
    Ok((Timeline::of_run(&run, progress), markers))
}

impl Source {
    /// `now` gives the project as it is now, checked. The playhead is at the end.
    pub(super) fn begin(self, now: impl FnOnce() -> Arc<Compiled>, progress: &Progress) -> Result<Take, Refused> {
        let play = |now: &Arc<Compiled>, start| Edition::new(now, start).map(Timeline::new).map_err(errors);
        let (name, timeline, markers) = match &self {
            Self::Project(seed) => ("Run".into(), play(&now(), Start::new(*seed))?, Vec::new()),
            Self::From(from) => {
                ("Run".into(), play(&now(), Start { from: Some(from.clone()), ..Start::new(0) })?, Vec::new())
            }
            Self::Recording(path, on_project) => {
                let (recording, name) = (Arc::new(read_recording(path)?), path.file_stem().unwrap_or_default());
                let recorded = || Replay::on_its_own(recording.clone(), progress);
                let replay =
                    if *on_project { Replay::new(recording.clone(), &now()).map_err(errors)? } else { recorded()? };
                let mut take =
                    Take::new(name.to_string_lossy().into(), self.clone(), Timeline::of_replay(&replay, progress));
                if let Some(Ok(recorded)) = (*on_project && !take.timeline.mismatches().is_empty()).then(recorded) {
                    let recorded = Timeline::of_replay(&recorded, progress);
                    take.comparison = Some(Comparison::new("As recorded", recorded, &take.timeline, progress));
                }
                take.cut_short = recording.cut_short;
                return Ok(take);
            }
            Self::Scenario(id, passed_on) => {
                let now = now();
                let scenario = now.project.scenarios.get(id).ok_or_else(|| Refused::Other(crate::cx::gone()))?;
                let script = Script { scenario: Scenario::clone(scenario), ..Script::default() };
                let (timeline, markers) = performed(&script, &now, progress)?;
                let mut take = Take::new(id.to_string(), self.clone(), timeline);
                take.markers.insert(Take::OWN_MARKERS, markers);
                if let Some(Ok((passed, _))) = passed_on.as_ref().map(|then| performed(&script, then, progress)) {
                    take.comparison = Some(Comparison::new("When it last passed", passed, &take.timeline, progress));
                }
                return Ok(take);
            }
            Self::Script(script) => {
                let (timeline, markers) = performed(script, &now(), progress)?;
                (script.title.clone(), timeline, markers)
            }
        };
        let mut take = Take::new(name, self, timeline);
        take.markers.insert(Take::OWN_MARKERS, markers);
        Ok(take)
    }

    /// Whether it is a game to play, and not something to watch.
    pub(super) fn is_live(&self) -> bool {
        matches!(self, Self::Project(_) | Self::From(_))
    }
}
