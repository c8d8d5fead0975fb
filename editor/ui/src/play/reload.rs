//! Edits reaching the run that is shown: at once where its state can stay, and else by simulating it again.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::jobs::{Job, Progress};
use barrow_project::{Compiled, Pictures};
use barrow_session::{Edit, Edition, RecordingError, Timeline, changed_documents};

use super::source::Refused;
use super::take::Comparison;
use super::{Play, Source, Take};
use crate::Host;
use crate::widgets::{capitalized, counted};

/// The title of a run as it was until it was simulated again.
const BEFORE: &str = "Before your edits";

enum Done {
    /// For the game to take as it goes.
    Edit(Edit),
    /// The run on the edited project, with what there is to say of that.
    Take(Box<Take>, Option<String>),
    /// A run to hold this one against.
    Comparison(Box<Comparison>),
}

pub(super) struct Reload {
    job: Job<u64, Result<Done, String>>,
    /// Whether the run must not grow until the job is done.
    holds: bool,
    /// The check of the project that was last seen.
    checked: Option<Arc<Compiled>>,
    /// The pictures that could be drawn then.
    pictures: Option<BTreeSet<Id>>,
    /// What the last edit did to the run, or why it could do nothing.
    pub notice: Option<Result<String, String>>,
}

impl Reload {
    pub fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), holds: false, checked: None, pictures: None, notice: None }
    }

    pub fn is_busy(&self) -> bool {
        self.job.progress().is_some()
    }

    /// Whether the run is being simulated again, so that a frame which was played now would be lost.
    pub fn holds_the_game(&self) -> bool {
        self.holds && self.is_busy()
    }

    pub fn forget(&mut self) {
        self.job.cancel();
        self.job.take();
        self.notice = None;
    }
}

fn scenario_differs(source: &Source, a: &Compiled, b: &Compiled) -> bool {
    matches!(source, Source::Scenario(id, _) if a.project.scenarios.get(id) != b.project.scenarios.get(id))
}

impl Play {
    fn ask(&mut self, holds: bool, work: impl FnOnce(&Progress) -> Result<Done, String> + Send + 'static) {
        let question = self.next_number();
        self.reload.holds = holds;
        self.reload.job.ask(question, work);
    }

    /// Takes the check of the project as it is now. An edit reaches whatever is shown, and a game that is
    /// being played also catches up with earlier ones.
    pub(crate) fn follow_edits(&mut self, now: &Arc<Compiled>) {
        let (is_live, before) = (self.is_live(), self.reload.checked.replace(now.clone()));
        let Some(take) = self.shown_mut() else { return };
        let differs = |from: &Compiled| {
            !changed_documents(&from.project, &now.project).is_empty() || scenario_differs(&take.source, from, now)
        };
        let is_edited = before.is_some_and(|before| !Arc::ptr_eq(&before, now) && differs(&before));
        let is_behind = is_live && take.offered.as_ref().is_none_or(|offered| !Arc::ptr_eq(offered, now));
        if !(is_edited || is_behind) || matches!(take.source, Source::Recording(_, false)) {
            return;
        }
        let (edition, now) = (take.timeline.run().edition().clone(), now.clone());
        let is_up_to_date = !differs(edition.source());
        take.offered = Some(now.clone());
        if is_up_to_date {
            // An edit that could not reach it has been undone.
            self.reload.job.cancel();
            self.reload.job.take();
            self.reload.notice.take_if(|notice| notice.is_err());
        } else if is_live && self.timeline().is_some_and(|timeline| timeline.entry().is_none()) {
            self.ask(false, move |_| edition.edit_to(&now).map(Done::Edit).map_err(|error| error.to_string()));
        } else {
            self.simulate_again(now, None);
        }
    }

    /// Runs what is shown again from its start on a check of the project. The playhead stays on its frame.
    pub(crate) fn simulate_again(&mut self, now: Arc<Compiled>, because: Option<String>) {
        let Some(take) = self.shown() else { return };
        let (name, source) = (take.name.clone(), take.source.clone());
        if !take.is_playable {
            let source = if let Source::Recording(path, _) = source { Source::Recording(path, true) } else { source };
            return self.ask(true, move |progress| match source.begin(|| now, progress) {
                Ok(take) => Ok(Done::Take(Box::new(take), None)),
                Err(Refused::Errors(count)) => Err(format!("the project has {}", counted(count, "error"))),
                Err(Refused::Other(why)) => Err(why),
            });
        }
        // Through a series of edits, it is compared with the run as it was played.
        let earlier =
            take.comparison.as_ref().filter(|it| it.title == BEFORE && it.timeline.frames() == take.timeline.frames());
        let (run, before) = (take.timeline.run().clone(), earlier.map_or(&take.timeline, |it| &it.timeline).clone());
        self.ask(true, move |progress| {
            let edition = Edition::new(&now, run.edition().start().clone());
            let edition = edition.map_err(|checked| RecordingError::unplayable(&checked).to_string())?;
            let mut take = Take::new(name, source, Timeline::simulated(&run, edition, progress));
            take.comparison = Some(Comparison::new(BEFORE, before, &take.timeline, progress));
            take.offered = Some(now);
            let told = match because {
                Some(why) => format!("{}, so the input was simulated again from the start.", capitalized(&why)),
                None => "The input was simulated again from the start, with your edits.".into(),
            };
            Ok(Done::Take(Box::new(take), Some(told)))
        });
    }

    /// Holds the run that is shown against another of those at hand.
    pub(crate) fn compare_with(&mut self, id: u64) {
        let Some((other, take)) = self.takes.iter().find(|take| take.id == id).zip(self.shown()) else { return };
        let (title, other, ours) = (other.name.clone(), other.timeline.clone(), take.timeline.clone());
        self.ask(false, move |progress| Ok(Done::Comparison(Box::new(Comparison::new(title, other, &ours, progress)))));
    }

    /// The run that the shown one is compared with, brought to the same moment.
    pub(crate) fn follow_comparison(&mut self) {
        let Some(Take { timeline, comparison: Some(other), .. }) = self.takes.last_mut() else { return };
        // Two branches have frames of other lengths.
        let (other, time) = (&mut other.timeline, timeline.ticks_at(timeline.frame()));
        let frame = if other.ticks_at(timeline.frame()) == time { timeline.frame() } else { other.frame_at(time) };
        if other.frame() != frame.min(other.frames()) {
            other.seek(frame);
        }
    }

    pub(super) fn poll_reload(&mut self) {
        self.reload.job.poll();
        let Some((_, done)) = self.reload.job.take() else { return };
        let id = self.next_number();
        let Some(take) = self.shown_mut() else { return };
        match done.flatten() {
            Err(why) => self.reload.notice = Some(Err(format!("Your edit has not reached this run: {why}"))),
            Ok(Done::Comparison(comparison)) => take.comparison = Some(*comparison),
            Ok(Done::Edit(edit)) => match take.timeline.with_run(|run| run.edit(&edit)) {
                Ok(()) => self.reload.notice = None,
                Err(why) => self.simulate_again(edit.edition().source().clone(), Some(why)),
            },
            Ok(Done::Take(mut new, told)) => {
                let bookmarks = take.timeline.run().bookmarks().clone();
                new.timeline.with_run(|run| run.set_bookmarks(bookmarks));
                new.timeline.seek(take.timeline.frame());
                *take = Take { id, ..*new };
                (self.hit, self.time, self.reload.notice) = (None, None, told.map(Ok));
            }
        }
        self.follow();
    }

    /// Takes the pictures as they are now. One that has become ready during a game is recorded.
    pub(crate) fn follow_assets(&mut self, pictures: &Pictures) {
        if self.reload.pictures.as_ref().is_some_and(|before| before.iter().eq(pictures.ready()))
            || self.reload.holds_the_game()
        {
            return;
        }
        let before = self.reload.pictures.replace(pictures.ready().cloned().collect());
        let Some((before, take)) = before.zip(self.shown_mut().filter(|take| take.is_playable)) else { return };
        for path in pictures.ready().filter(|path| !before.contains(*path)) {
            take.timeline.with_run(|run| run.asset_ready(path.clone()));
        }
    }
}
