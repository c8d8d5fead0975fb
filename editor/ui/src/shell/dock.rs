//! Which tabs are open, where a new one goes, and which document is the active one.

use barrow_project::{DocId, DocKind};
use egui_dock::{DockState, NodeIndex, Split};
use serde::{Deserialize, Serialize};

use super::Layout;

/// A tab of the dock.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Tab {
    /// The project tree.
    Project,
    /// The inspector.
    Inspector,
    /// The active level's layers.
    Layers,
    /// What there is to paint with.
    Palette,
    /// Errors and warnings.
    Problems,
    /// The uses of a name.
    Uses,
    /// The undo history.
    History,
    /// The event log of the game in the viewport.
    Events,
    /// Why something is so in that game.
    Why,
    /// That game's flags, the referee's hand, and the breakpoints.
    Referee,
    /// What happened when in that game.
    Timeline,
    /// That game's state at the playhead.
    State,
    /// The project's tests.
    Tests,
    /// The viewport. It is always open, and documents open beside it.
    Play,
    /// All levels, with the stairs between them.
    World,
    /// Which trigger can set off which.
    Wiring,
    /// Whether the game can be won, and whether a player can get stuck.
    Proof,
    /// Every flag with its writers and readers.
    Flags,
    /// Two runs side by side.
    Compare,
    /// Where the recordings went, on each level.
    PlayTests,
    /// A document's editor.
    Document(DocId),
}

impl Tab {
    fn document(&self) -> Option<&DocId> {
        if let Self::Document(doc) = self { Some(doc) } else { None }
    }

    /// Whether it is a place to work in, and not a panel at the side of one.
    pub(super) fn is_main(&self) -> bool {
        matches!(
            self,
            Self::Play
                | Self::Compare
                | Self::PlayTests
                | Self::World
                | Self::Proof
                | Self::Wiring
                | Self::Flags
                | Self::Document(_)
        )
    }
}

pub(crate) struct Dock {
    pub(super) state: DockState<Tab>,
    /// The main tab that was last opened or clicked.
    current: Option<Tab>,
    /// The document that was last current.
    active: Option<DocId>,
    newly_active: bool,
    /// For each panel that play has brought up, the tab that it covered and the share that its place had.
    before_play: Vec<(Tab, Option<Tab>, Option<f32>)>,
}

impl Dock {
    pub fn new(layout: Option<&Layout>, keep: impl Fn(&DocId) -> bool) -> Self {
        let keep = |tab: &Tab| tab.document().is_none_or(&keep);
        let state = layout.and_then(|layout| layout.build(&keep)).or_else(|| Layout::usual().build(&keep));
        let mut dock = Self {
            state: state.unwrap_or_else(|| DockState::new(vec![Tab::Play])),
            current: None,
            active: None,
            newly_active: false,
            before_play: Vec::new(),
        };
        dock.settle();
        dock
    }

    pub fn layout(&self) -> Layout {
        Layout::of(self.state.main_surface(), NodeIndex::root()).unwrap_or_else(Layout::usual)
    }

    /// Goes back to the usual layout, with the same documents open.
    pub fn reset(&mut self) {
        let open: Vec<Tab> = self.tabs().filter(|tab| tab.is_main()).chain(&self.current).cloned().collect();
        *self = Self::new(None, |_| true);
        open.into_iter().for_each(|tab| self.open(tab));
    }

    fn tabs(&self) -> impl Iterator<Item = &Tab> {
        self.state.iter_all_tabs().map(|(_, tab)| tab)
    }

    fn shown(&self) -> impl Iterator<Item = &Tab> {
        self.state.iter_leaves().filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0))
    }

    /// Where a tab is on the screen, while it is shown.
    pub fn rect_of(&self, tab: &Tab) -> Option<egui::Rect> {
        let mut leaves = self.state.iter_leaves().map(|(_, leaf)| leaf);
        leaves.find(|leaf| leaf.tabs.get(leaf.active.0) == Some(tab)).map(|leaf| leaf.rect)
    }

    pub fn shows(&self, tab: &Tab) -> bool {
        self.shown().any(|shown| shown == tab)
    }

    /// Whether this is the main tab that was last opened or clicked.
    pub fn is_current(&self, tab: &Tab) -> bool {
        self.current.as_ref() == Some(tab)
    }

    pub fn active(&self) -> Option<&DocId> {
        self.active.as_ref()
    }

    pub fn front(&self) -> Option<&DocId> {
        self.current.as_ref()?.document()
    }

    /// The active document, once after each time that it has become so.
    pub fn take_newly_active(&mut self) -> Option<DocId> {
        self.active.clone().filter(|_| std::mem::take(&mut self.newly_active))
    }

    pub(super) fn make_current(&mut self, tab: Tab) {
        if let Some(doc) = tab.document() {
            (self.active, self.newly_active) = (Some(doc.clone()), true);
        }
        self.current = Some(tab);
    }

    /// After tabs have moved or closed, makes sure that the current one is on screen.
    pub(super) fn settle(&mut self) {
        if self.active.as_ref().is_some_and(|doc| self.state.find_tab(&Tab::Document(doc.clone())).is_none()) {
            self.active = None;
        }
        if self.current.as_ref().is_none_or(|current| !self.shows(current)) {
            self.current = None;
            let shown = self.shown().filter(|tab| tab.is_main()).max().cloned();
            shown.into_iter().for_each(|tab| self.make_current(tab));
        }
    }

    /// Brings a tab to the front if it is open, and does not make it current.
    pub fn bring_up(&mut self, tab: &Tab) {
        let covers_current = |path: egui_dock::TabPath| {
            self.current
                .as_ref()
                .and_then(|current| self.state.find_tab(current))
                .is_some_and(|current| current.node == path.node)
        };
        if let Some(path) = self.state.find_tab(tab).filter(|path| !covers_current(*path)) {
            let _ = self.state.set_active_tab(path);
        }
    }

    pub fn open(&mut self, tab: Tab) {
        if tab.document().is_some_and(|doc| doc.kind == DocKind::Level) {
            [Tab::Layers, Tab::Palette].into_iter().for_each(|needed| self.add(needed));
        }
        if tab.document().is_some() {
            self.add(Tab::Inspector);
        }
        let needs_room = matches!(tab, Tab::Why | Tab::Referee) && self.state.find_tab(&tab).is_none();
        self.add(tab.clone());
        if let Some((node, _)) =
            self.state.main_surface().find_tab(&tab).filter(|(node, _)| needs_room && node.is_right())
            && let Some(egui_dock::Node::Vertical(split)) =
                node.parent().map(|it| &mut self.state.main_surface_mut()[it])
        {
            split.fraction = split.fraction.min(0.42);
        }
        self.state.find_tab(&tab).into_iter().for_each(|path| _ = self.state.set_active_tab(path));
        if tab.is_main() {
            self.make_current(tab);
        }
        self.settle();
    }

    /// Puts a tab that is not open where it usually is: among its kin, or else at their side.
    fn add(&mut self, tab: Tab) {
        if self.state.find_tab(&tab).is_some() {
            return;
        }
        let active = self.active.clone().map_or(Tab::Play, Tab::Document);
        let (kin, beside, side, share) = match tab {
            Tab::Project => (vec![], None, Split::Left, 0.16),
            Tab::Inspector | Tab::Events => (vec![Tab::Inspector, Tab::Events], None, Split::Right, 0.8),
            Tab::Layers => (vec![], Some(Tab::Project), Split::Below, 0.6),
            Tab::Palette => (vec![], Some(Tab::Inspector), Split::Below, 0.6),
            Tab::Why | Tab::State => {
                (vec![Tab::Why, Tab::State, Tab::Palette], Some(Tab::Inspector), Split::Below, 0.5)
            }
            Tab::Referee => (vec![Tab::Layers], Some(Tab::Project), Split::Below, 0.5),
            Tab::Tests => (vec![Tab::Project], None, Split::Left, 0.16),
            Tab::Problems | Tab::Uses | Tab::History | Tab::Timeline => {
                (vec![Tab::Problems, Tab::Uses, Tab::History, Tab::Timeline], Some(Tab::Play), Split::Below, 0.8)
            }
            Tab::Play
            | Tab::Compare
            | Tab::PlayTests
            | Tab::World
            | Tab::Proof
            | Tab::Wiring
            | Tab::Flags
            | Tab::Document(_) => (vec![active, Tab::Play], None, Split::Right, 0.5),
        };
        let tree = self.state.main_surface_mut();
        let leaf_of = |tab: &Tab| tree.find_tab(tab).map(|(node, _)| node);
        match (kin.iter().find_map(leaf_of), beside.map(|beside| leaf_of(&beside))) {
            (Some(node), _) => tree[node].append_tab(tab),
            (None, Some(None)) => _ = tree.split_tabs(NodeIndex::root(), Split::Right, 0.82, vec![tab]),
            (None, node) => _ = tree.split_tabs(node.flatten().unwrap_or(NodeIndex::root()), side, share, vec![tab]),
        }
    }

    /// The share of what lies over a tab, if the tab is the lower of two.
    fn share_over(&mut self, tab: &Tab) -> Option<&mut f32> {
        let tree = self.state.main_surface_mut();
        let parent = tree.find_tab(tab).filter(|(node, _)| node.is_right())?.0.parent()?;
        if let egui_dock::Node::Vertical(split) = &mut tree[parent] { Some(&mut split.fraction) } else { None }
    }

    /// Brings up the panels of play, with room enough, until [`Self::leave_play`].
    pub fn enter_play(&mut self) {
        let panels = [(Tab::Timeline, 0.69), (Tab::State, 0.42)];
        for (tab, most) in panels.into_iter().filter(|_| self.before_play.is_empty()).collect::<Vec<_>>() {
            let shown: Vec<Tab> = self.shown().cloned().collect();
            self.open(tab.clone());
            let covered = shown.into_iter().find(|tab| !self.shows(tab) && !tab.is_main());
            let share = self.share_over(&tab).map(|share| std::mem::replace(share, share.min(most)));
            self.before_play.push((tab, covered, share));
        }
    }

    /// Gives back to the panels of editing what [`Self::enter_play`] took.
    pub fn leave_play(&mut self) {
        for (tab, covered, share) in std::mem::take(&mut self.before_play) {
            self.share_over(&tab).zip(share).into_iter().for_each(|(now, before)| *now = before);
            covered.iter().for_each(|covered| self.bring_up(covered));
        }
    }

    /// Moves a tab, and those that it shares its place with, behind the viewport.
    pub fn join_viewport(&mut self, tab: Tab) {
        let leaf =
            self.state.iter_leaves().find(|(_, leaf)| leaf.tabs.contains(&tab) && !leaf.tabs.contains(&Tab::Play));
        for tab in leaf.map(|(_, leaf)| leaf.tabs.clone()).unwrap_or_default() {
            self.state.find_tab(&tab).into_iter().for_each(|path| _ = self.state.remove_tab(path));
            let tree = self.state.main_surface_mut();
            tree.find_tab(&Tab::Play).into_iter().for_each(|(node, _)| tree[node].append_tab(tab.clone()));
        }
        self.open(Tab::Play);
    }

    /// Shows a tab and the viewport at once: one over the other, since both are wider than high.
    pub fn put_under_viewport(&mut self, tab: Tab) {
        let node_of = |dock: &Self, tab: &Tab| dock.state.main_surface().find_tab(tab).map(|(node, _)| node);
        if node_of(self, &tab).is_none_or(|node| Some(node) == node_of(self, &Tab::Play)) {
            self.state.find_tab(&tab).into_iter().for_each(|path| _ = self.state.remove_tab(path));
            if let Some(viewport) = node_of(self, &Tab::Play) {
                self.state.main_surface_mut().split_tabs(viewport, Split::Below, 0.5, vec![tab.clone()]);
            }
        }
        self.open(tab);
        self.open(Tab::Play);
    }

    pub fn close(&mut self, tab: &Tab) {
        self.state.find_tab(tab).into_iter().for_each(|path| _ = self.state.remove_tab(path));
        self.settle();
    }

    pub fn retain_documents(&mut self, keep: impl Fn(&DocId) -> bool) {
        let gone: Vec<Tab> = self.tabs().filter(|tab| tab.document().is_some_and(|doc| !keep(doc))).cloned().collect();
        gone.iter().for_each(|tab| self.close(tab));
    }

    /// Makes the tab of a document that has been renamed that of its new name.
    pub fn rename(&mut self, old: &DocId, new: &DocId) {
        let (was, now) = (Tab::Document(old.clone()), Tab::Document(new.clone()));
        let tabs = self.state.iter_all_tabs_mut().map(|(_, tab)| tab).chain(&mut self.current);
        tabs.filter(|tab| **tab == was).for_each(|tab| *tab = now.clone());
        if self.active.as_ref() == Some(old) {
            (self.active, self.newly_active) = (Some(new.clone()), true);
        }
    }
}
