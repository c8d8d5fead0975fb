//! Starting and stopping the viewport, and bringing up the panels that go with it.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_project::PlayFrom;

use super::Workspace;
use crate::Tab;
use crate::cx::Ask;
use crate::play::{News, Source};
use crate::shell::Dialog;

impl Workspace {
    pub(crate) fn play_or_stop(&mut self) {
        if !self.play.is_on() {
            return self.watch(Source::Project(self.play.seed));
        }
        self.play.stop();
        self.dock.active().cloned().into_iter().for_each(|doc| self.open(Tab::Document(doc)));
    }

    pub(crate) fn play_another_seed(&mut self) {
        self.play.seed = self.ids.seed();
        self.watch(Source::Project(self.play.seed));
    }

    /// Starts something in the viewport, on the project as it is now.
    pub(crate) fn watch(&mut self, source: Source) {
        let known = self
            .checks
            .is_current()
            .then(|| self.checks.compiled.clone())
            .filter(|compiled| compiled.project == *self.project());
        self.play.start(source, self.history.present(), known, self.files.folder.findings(), &self.checks.generator);
        self.open(Tab::Events);
        self.open(Tab::Play);
    }

    pub(super) fn offer_to_play_from(&mut self, level: Id, at: Cell) {
        self.out.asks.push(Ask::Dialog(Dialog::PlayFrom(PlayFrom { level, at, ..self.play.last_from.clone() })));
    }

    pub(crate) fn save_recording(&mut self) {
        self.play.save_recording(self.files.folder.root());
    }

    pub(super) fn poll_play(&mut self) {
        match self.play.poll() {
            Some(News::Saved(file)) => {
                self.out.asks.push(Ask::Notify(Ok(format!("Saved the recording as recordings/{file}."))));
                self.reload();
            }
            Some(News::Failed(why)) => self.out.asks.push(Ask::Notify(Err(why))),
            Some(News::Unplayable(why)) => {
                self.out.asks.push(Ask::Notify(Err(why)));
                self.dock.active().cloned().into_iter().for_each(|doc| self.open(Tab::Document(doc)));
                self.open(Tab::Problems);
            }
            None => {}
        }
    }
}
