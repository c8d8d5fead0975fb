//! Carries out what the debugger's panels ask, and brings up the panels that answer.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_engine::meta::Names;
use barrow_project::{DocKind, Name};
use barrow_session::Breakpoint;

use super::Workspace;
use crate::cx::Ask;
use crate::debug::{Request, question_of};
use crate::play::{Play, Source};
use crate::{Tab, Work};

impl Workspace {
    pub(crate) fn debug(&mut self, request: Request) {
        let mut outcome = Ok(());
        match request {
            Request::Why(question) => self.ask_why(Some(question)),
            Request::Toggle(breakpoint) => self.play.toggle_breakpoint(breakpoint),
            Request::Referee(consequence) => outcome = self.play.referee(consequence),
            Request::Teleport(level, at) => outcome = self.play.teleport(level, at),
            Request::Moment(frame, entry) => self.move_playhead(|play| play.go_to(frame, entry)),
            Request::Watch(source, frame) => self.watch_from(source, Some(frame)),
            Request::Markers(game, giver, markers) => self.play.set_markers(game, giver, markers),
            Request::Keep(stem, steps) => {
                let now = self.checked_now();
                self.play.keep_steps(stem, steps, || now(&Progress::default()));
            }
            Request::CompareWith(run) => self.play.compare_with(run),
            Request::Switch(run) => self.play_on(|play| play.switch_to(run)),
            Request::Inspect(field) => {
                self.views.debug.state.inspect(field);
                self.open(Tab::State);
            }
            Request::Pin(frame) => {
                self.views.debug.state.pin(Some(frame));
                self.open(Tab::State);
            }
        }
        self.out.asks.extend(outcome.err().map(|why| Ask::Notify(Err(why))));
    }

    /// Moves the playhead, and brings up the viewport unless the run is in view already.
    pub(crate) fn move_playhead<R>(&mut self, go: impl FnOnce(&mut Play) -> R) -> R {
        let (was_on, result) = (self.play.is_on(), go(&mut self.play));
        if !was_on && self.play.is_on() {
            self.dock.enter_play();
        } else if !self.shows(&Tab::Compare) {
            self.dock.bring_up(&Tab::Play);
        }
        result
    }

    /// Goes on playing, in the viewport.
    pub(crate) fn play_on(&mut self, go: impl FnOnce(&mut Play)) {
        self.move_playhead(go);
        self.open(Tab::Play);
    }

    pub(crate) fn keep_run(&mut self) {
        let now = self.checked_now();
        self.play.keep_run(|| now(&Progress::default()));
    }

    /// Shows the run beside the one that it is compared with, at the frame where they part.
    pub(crate) fn show_difference(&mut self) {
        let frame = self.play.take().and_then(|take| take.divergence()).map(|divergence| divergence.frame);
        frame.into_iter().for_each(|frame| self.move_playhead(|play| play.go_to(frame, None)));
        self.open(Tab::Compare);
    }

    pub(super) fn set_breakpoints(&mut self, breakpoints: impl IntoIterator<Item = Breakpoint>) {
        self.play.breakpoints = BTreeSet::from_iter(breakpoints).into_iter().collect();
    }

    pub(super) fn rename_in_breakpoints(&mut self, old: &Name, new: &Id) {
        let mut breakpoints = self.play.breakpoints.clone();
        for breakpoint in &mut breakpoints {
            match (breakpoint, old.kind) {
                (Breakpoint::Fires(id) | Breakpoint::Dropped(Some(id)), Names::Trigger)
                | (Breakpoint::Written(id), Names::Flag)
                    if *id == old.id =>
                {
                    *id = new.clone()
                }
                _ => {}
            }
        }
        self.set_breakpoints(breakpoints);
    }

    fn ask_why(&mut self, question: Option<barrow_session::why::Question>) {
        self.views.debug.why.ask(question);
        self.open(Tab::Why);
    }

    /// Asks about the selected trigger, door, lever or flag, or else offers all that can be asked.
    pub(crate) fn ask_of_selection(&mut self) {
        let is_in_view = self.shows(&Tab::Document(self.selection.doc.clone()));
        let name = self.selection.paths.first().and_then(|path| self.project().name_at(&self.selection.doc, path));
        self.ask_why(name.filter(|_| is_in_view).and_then(|name| question_of(self.compiled(), &name)));
    }

    /// Shows a trigger or animation graph and the viewport at once, and plays if nothing is shown yet. If both
    /// are in view of a running game already, they share one place again.
    pub(crate) fn watch_graph(&mut self) {
        let active =
            self.dock.active().filter(|doc| matches!(doc.kind, DocKind::Triggers | DocKind::Animation)).cloned();
        let all = self.project().triggers.keys().map(|id| DocKind::Triggers.id(id.clone()));
        let Some(graph) = active.or(all.rev().max_by_key(|doc| self.shows(&Tab::Document(doc.clone())))) else {
            return;
        };
        let graph = Tab::Document(graph);
        if self.play.is_on() && self.shows(&graph) && self.shows(&Tab::Play) {
            return self.dock.join_viewport(graph);
        }
        if !self.play.is_on() {
            self.watch(Source::Project(self.play.seed));
        }
        self.dock.switch(Work::Debugging);
        self.dock.put_under_viewport(graph);
    }
}
