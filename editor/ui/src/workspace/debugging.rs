//! Carries out what the debugger's panels ask, and brings up the panels that answer.

use barrow_project::DocKind;

use super::Workspace;
use crate::Tab;
use crate::cx::Ask;
use crate::debug::{Request, question_of};
use crate::play::Source;

impl Workspace {
    pub(super) fn debug(&mut self, request: Request) {
        let outcome = match request {
            Request::Why(question) => return self.ask_why(Some(question)),
            Request::Toggle(breakpoint) => return self.play.toggle_breakpoint(breakpoint),
            Request::Referee(consequence) => self.play.referee(consequence),
            Request::Moment(frame) => self.play.go_to(frame).inspect(|()| self.dock.bring_up(&Tab::Play)),
        };
        self.out.asks.extend(outcome.err().map(|why| Ask::Notify(Err(why))));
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

    /// Shows a trigger graph and the viewport at once, and plays if nothing is shown yet. If both
    /// are in view of a running game already, they share one place again.
    pub(crate) fn watch_graph(&mut self) {
        let active = self.dock.active().filter(|doc| doc.kind == DocKind::Triggers).cloned();
        let all = self.project().triggers.keys().map(|id| DocKind::Triggers.id(id.clone()));
        let Some(graph) = active.or(all.rev().max_by_key(|doc| self.shows(&Tab::Document(doc.clone())))) else {
            return;
        };
        let graph = Tab::Document(graph);
        if self.play.is_on() && self.shows(&graph) && self.shows(&Tab::Play) {
            return self.dock.join_viewport(graph);
        }
        self.dock.put_under_viewport(graph);
        if !self.play.is_on() {
            self.watch(Source::Project(self.play.seed));
        }
    }
}
