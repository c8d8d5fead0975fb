//! Starting and stopping the viewport, and bringing up the panels that go with it.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, DocKind, Document, PlayFrom, Scenario};
use barrow_tiles::Art;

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
        self.leave_play();
        // For the list of recent runs.
        self.reload();
    }

    fn leave_play(&mut self) {
        self.dock.leave_play();
        self.dock.desk().into_iter().for_each(|tab| self.open(tab));
    }

    pub(crate) fn play_another_seed(&mut self) {
        self.play.seed = self.ids.seed();
        self.watch(Source::Project(self.play.seed));
    }

    /// What gives a job the project as it is now, checked.
    pub(super) fn checked_now(&self) -> impl FnOnce(&Progress) -> Arc<Compiled> + Send + use<> {
        self.checks.checking(self.project(), &self.files)
    }

    /// Starts something in the viewport, on the project as it is now.
    pub(crate) fn watch(&mut self, source: Source) {
        self.watch_from(source, None);
    }

    /// The same, paused at a frame if one is given.
    pub(super) fn watch_from(&mut self, source: Source, at: Option<u32>) {
        self.play.start(source, at, self.checked_now());
        self.dock.enter_play();
    }

    /// The art that the viewport draws with. It lacks the pictures that its run had yet to get at the playhead.
    pub fn stage_art(&mut self) -> Art {
        let late: BTreeSet<Id> = self.play.timeline().iter().flat_map(|it| it.held_back()).cloned().collect();
        let checks = &mut self.checks;
        checks.held_back.take_if(|(whole, lacked, _)| !whole.is_same(&checks.art) || *lacked != late);
        if late.is_empty() {
            return checks.art.clone();
        }
        let lacking =
            || (checks.art.clone(), late.clone(), self.history.present().art(&checks.pictures.without(&late)));
        checks.held_back.get_or_insert_with(lacking).2.clone()
    }

    pub(super) fn offer_to_play_from(&mut self, level: Id, at: Cell) {
        self.out.asks.push(Ask::Dialog(Dialog::PlayFrom(PlayFrom { level, at, ..self.play.last_from.clone() })));
    }

    fn add_test(&mut self, stem: &str, scenario: Scenario, is_faithful: bool) -> Result<String, String> {
        let id = self.folder().free_id(self.project(), DocKind::Scenario, stem);
        self.edit("Keep as a test", |project| project.create(&id, Document::Scenario(scenario.into())))?;
        self.open(Tab::Tests);
        let kept = format!("Kept as the scenario {id}");
        let unlike = "but its steps end otherwise on the project as it is now than they did in the run";
        if is_faithful { Ok(format!("{kept}.")) } else { Err(format!("{kept}, {unlike}.")) }
    }

    pub(super) fn poll_play(&mut self) {
        if let Some(seed) = self.play.player.wants_game.take() {
            self.play.seed = seed.unwrap_or(self.play.seed);
            self.watch(Source::Project(self.play.seed));
        }
        let news = match self.play.poll() {
            Some(News::Written(told)) => {
                self.reload();
                told.map(Ok)
            }
            Some(News::Kept(stem, scenario, is_faithful)) => Some(self.add_test(&stem, scenario, is_faithful)),
            Some(News::Failed(why)) => Some(Err(why)),
            Some(News::Unplayable(why)) => {
                self.leave_play();
                self.open(Tab::Problems);
                Some(Err(why))
            }
            None => None,
        };
        self.out.asks.extend(news.map(Ask::Notify));
        if self.dock.is_in_play() && !self.play.is_on() {
            self.leave_play();
        }
        if self.checks.is_current() {
            self.play.follow_edits(&self.checks.compiled);
        }
        self.play.follow_assets(&self.checks.pictures);
    }
}
