//! Going from the layout of one kind of work to that of another, with the same documents open.

use std::collections::BTreeMap;

use egui_dock::{DockState, NodeIndex, TabIndex};
use serde::{Deserialize, Serialize};

use super::Dock;
use crate::shell::{Layout, Tab, Work};

/// The designer's own arrangement for each kind of work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Layouts {
    /// The one in use. Its documents are those that are open.
    work: Work,
    kept: Vec<(Work, Layout)>,
}

impl Layouts {
    /// The dock of the layout in use, or the ready one if that makes none.
    pub(super) fn build(&self, keep: &dyn Fn(&Tab) -> bool) -> DockState<Tab> {
        let built = self.of(self.work).build(keep).or_else(|| self.work.ready().build(keep));
        built.unwrap_or_else(|| DockState::new(vec![Tab::Play]))
    }

    fn of(&self, work: Work) -> Layout {
        self.kept.iter().find(|(of, _)| *of == work).map_or_else(|| work.ready(), |(_, layout)| layout.clone())
    }

    fn keep(&mut self, layout: Layout) {
        match self.kept.iter_mut().find(|(of, _)| *of == self.work) {
            Some((_, kept)) => *kept = layout,
            None => self.kept.push((self.work, layout)),
        }
    }
}

impl Dock {
    pub fn work(&self) -> Work {
        self.layouts.work
    }

    fn layout(&self) -> Layout {
        Layout::of(self.state.main_surface(), NodeIndex::root()).unwrap_or_else(|| self.work().ready())
    }

    /// Every layout as it stands now.
    pub fn layouts(&mut self) -> &Layouts {
        self.layouts.keep(self.layout());
        &self.layouts
    }

    /// The open tab that this work was last done in, or else any in which it is done.
    pub fn tab_for(&self, work: Work) -> Option<Tab> {
        let last = self.last.get(&work).filter(|tab| self.node_of(tab).is_some());
        last.or_else(|| self.tabs().find(|tab| tab.work() == Some(work))).cloned()
    }

    /// Changes to the layout that a tab needs, which is about to be in front.
    pub(super) fn follow(&mut self, tab: &Tab) {
        // One that the designer has put beside the others is meant to be seen with them.
        let is_apart = self.place_for(tab) != self.home();
        let is_playing = self.before_play.is_some();
        match tab.work() {
            _ if self.is_held || is_apart || (*tab == Tab::Play && !is_playing) => {}
            // Graphs light up with the game, and follow the timeline.
            Some(Work::Logic | Work::Animation) if is_playing && self.work() == Work::Debugging => {}
            Some(work) => self.switch(work),
            None => {}
        }
    }

    pub fn switch(&mut self, work: Work) {
        if work != self.work() {
            let (before, mut next) = (self.layout(), self.layouts.of(work));
            next.take_tree_width(&before);
            self.layouts.keep(before);
            self.layouts.work = work;
            self.arrange(next);
        }
    }

    /// Goes back to the ready layout.
    pub fn reset(&mut self) {
        self.arrange(self.work().ready());
    }

    pub fn reset_all(&mut self) {
        self.layouts.kept.clear();
        self.reset();
    }

    /// Takes on a layout. The tabs that travel stay open and in their order, and the one that was clicked in stays in view.
    fn arrange(&mut self, layout: Layout) {
        let open: Vec<Tab> = self.tabs().filter(|tab| tab.travels()).cloned().collect();
        let in_use = [&Tab::Manual].into_iter().chain(&self.focus).filter(|tab| self.shows(tab)).chain(&self.current);
        let in_use: Vec<Tab> = in_use.cloned().collect();
        self.layouts.keep(layout);
        self.state = self.layouts.build(&|tab| !tab.travels() || open.contains(tab));
        let in_front: Vec<Tab> = self.shown().cloned().collect();
        open.iter().for_each(|tab| self.add(tab.clone()));
        let (home, places) = (self.home(), BTreeMap::from_iter(open.iter().zip(0..)));
        if let Ok(leaf) = self.state.main_surface_mut().leaf_mut(home) {
            leaf.tabs.sort_by_key(|tab| places.get(tab).copied());
            leaf.active = TabIndex(0);
        }
        in_front.iter().chain(&in_use).for_each(|tab| self.uncover(tab));
    }

    /// Brings up the viewport in the layout for debugging, until [`Self::leave_play`].
    pub fn enter_play(&mut self) {
        if self.before_play.is_none() {
            self.before_play = Some(self.work());
            self.switch(Work::Debugging);
            [Tab::Timeline, Tab::State].iter().for_each(|tab| self.bring_up(tab));
        }
        self.open(Tab::Play);
        self.bring_up(&Tab::Events);
    }

    pub fn is_in_play(&self) -> bool {
        self.before_play.is_some()
    }

    /// Goes back to the layout that play began in, unless the designer has gone on to another.
    pub fn leave_play(&mut self) {
        if let Some(before) = self.before_play.take().filter(|_| self.work() == Work::Debugging) {
            self.switch(before);
        }
    }
}
