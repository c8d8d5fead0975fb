//! Which tabs are open, where a new one goes, and which document is the active one.

mod switching;

use std::collections::BTreeMap;

use barrow_project::DocId;
use egui_dock::{DockState, Node, NodeIndex, Split};
pub(crate) use switching::Layouts;

use super::{Tab, Work};

pub(crate) struct Dock {
    pub(super) state: DockState<Tab>,
    /// The main tab that was last opened or clicked.
    current: Option<Tab>,
    /// The tab of any kind that was last opened or clicked.
    focus: Option<Tab>,
    /// The document that was last current.
    active: Option<DocId>,
    newly_active: bool,
    layouts: Layouts,
    /// Whether the layout stays as it is when another kind of document comes to the front.
    pub is_held: bool,
    /// For each kind of work, the tab that was last current.
    last: BTreeMap<Work, Tab>,
    /// While a game is on, the layout that it began in.
    before_play: Option<Work>,
    /// The main tab that was last current, apart from those that show a game.
    desk: Option<Tab>,
}

impl Dock {
    /// The dock as it was left, with those of its documents that are to be kept.
    pub fn new(layouts: Layouts, is_held: bool, keep: impl Fn(&DocId) -> bool) -> Self {
        // These answer a question that was asked then.
        let is_stale = |tab: &Tab| matches!(tab, Tab::Why | Tab::Uses | Tab::Compare);
        let mut dock = Self {
            state: layouts.build(&|tab| !is_stale(tab) && tab.document().is_none_or(&keep)),
            current: None,
            focus: None,
            active: None,
            newly_active: false,
            layouts,
            is_held,
            last: BTreeMap::new(),
            before_play: None,
            desk: None,
        };
        dock.settle();
        dock
    }

    fn tabs(&self) -> impl Iterator<Item = &Tab> {
        self.state.iter_all_tabs().map(|(_, tab)| tab)
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = &Tab> {
        self.state.iter_leaves().filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0))
    }

    fn node_of(&self, tab: &Tab) -> Option<NodeIndex> {
        self.state.main_surface().find_tab(tab).map(|(node, _)| node)
    }

    /// The place where documents open: the one that has most of them.
    fn home(&self) -> NodeIndex {
        let weight = |tabs: &[Tab]| (tabs.iter().filter(|tab| tab.is_main()).count(), tabs.contains(&Tab::Play));
        let home = self.state.iter_leaves().max_by_key(|(_, leaf)| weight(&leaf.tabs));
        home.map_or(NodeIndex::root(), |(path, _)| path.node)
    }

    /// Where a main tab is or would open: with the active document if that is of the same work, and else at home.
    fn place_for(&self, tab: &Tab) -> NodeIndex {
        let akin = self.active.clone().map(Tab::Document).filter(|active| active.work() == tab.work());
        self.node_of(tab).or_else(|| self.node_of(&akin?)).unwrap_or_else(|| self.home())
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

    /// The tab that the designer last worked in, of those in view and apart from the manual.
    pub fn in_use(&self) -> &Tab {
        let focus = self.focus.as_ref().filter(|tab| self.shows(tab) && **tab != Tab::Manual);
        focus.or(self.current.as_ref()).unwrap_or(&Tab::Play)
    }

    pub fn active(&self) -> Option<&DocId> {
        self.active.as_ref()
    }

    /// Where to go when a game stops.
    pub fn desk(&self) -> Option<Tab> {
        self.desk.clone().filter(|tab| self.node_of(tab).is_some()).or_else(|| self.active.clone().map(Tab::Document))
    }

    pub fn front(&self) -> Option<&DocId> {
        self.current.as_ref()?.document()
    }

    /// The active document, once after each time that it has become so.
    pub fn take_newly_active(&mut self) -> Option<DocId> {
        self.active.clone().filter(|_| std::mem::take(&mut self.newly_active))
    }

    /// Notes that the designer works in a tab that is shown.
    pub(super) fn touch(&mut self, tab: Tab) {
        if let Some(doc) = tab.document() {
            (self.active, self.newly_active) = (Some(doc.clone()), true);
        }
        if let Some(work) = tab.work() {
            self.last.insert(work, tab.clone());
            self.current = Some(tab.clone());
            if work != Work::Debugging {
                self.desk = Some(tab.clone());
            }
        }
        self.focus = Some(tab);
    }

    /// After tabs have moved or closed, makes sure that the current one is on screen.
    pub(super) fn settle(&mut self) {
        if self.active.as_ref().is_some_and(|doc| self.node_of(&Tab::Document(doc.clone())).is_none()) {
            self.active = None;
        }
        if self.current.as_ref().is_none_or(|current| !self.shows(current)) {
            self.current = None;
            let shown = self.shown().filter(|tab| tab.is_main()).max().cloned();
            if let Some(tab) = shown {
                self.touch(tab.clone());
                self.follow(&tab);
            }
        }
    }

    fn uncover(&mut self, tab: &Tab) {
        self.state.find_tab(tab).into_iter().for_each(|path| _ = self.state.set_active_tab(path));
    }

    fn remove(&mut self, tab: &Tab) {
        self.state.find_tab(tab).into_iter().for_each(|path| _ = self.state.remove_tab(path));
    }

    /// Brings a tab to the front if it is open, unless it would cover the current one.
    pub fn bring_up(&mut self, tab: &Tab) {
        if self.node_of(tab) != self.current.as_ref().and_then(|current| self.node_of(current)) {
            self.uncover(tab);
        }
    }

    /// Brings a tab to the front, in the layout of its work, and opens it first if need be.
    pub fn open(&mut self, tab: Tab) {
        self.follow(&tab);
        self.add(tab.clone());
        self.uncover(&tab);
        // An answer may lie over the palette. It stays in front only while its links are followed.
        if tab.work() == Some(Work::Levels) && self.focus != Some(Tab::Why) {
            self.bring_up(&Tab::Palette);
        }
        self.touch(tab);
        self.settle();
    }

    /// Puts a tab that is not open where it usually is: among its kin, or else at their side.
    fn add(&mut self, tab: Tab) {
        if self.node_of(&tab).is_some() {
            return;
        }
        let (home, root) = (Some(self.home()), Some(NodeIndex::root()));
        let (tree, inspector) = (self.node_of(&Tab::Project), self.node_of(&Tab::Inspector));
        let (kin, beside, side, share): (&[Tab], _, _, _) = match tab {
            Tab::Project => (&[], root, Split::Left, 0.16),
            Tab::Inspector | Tab::Events => (&[Tab::Inspector, Tab::Events], None, Split::Right, 0.0),
            Tab::Layers => (&[], tree, Split::Below, 0.6),
            Tab::Palette => (&[], inspector, Split::Below, 0.55),
            Tab::Why | Tab::State => (&[Tab::Why, Tab::State, Tab::Palette], inspector, Split::Below, 0.42),
            Tab::Referee | Tab::Tests => (&[Tab::Layers, Tab::Tests], tree, Split::Below, 0.5),
            Tab::Problems | Tab::Uses | Tab::History | Tab::Timeline => {
                (&[Tab::Problems, Tab::Uses, Tab::History, Tab::Timeline], home, Split::Below, 0.8)
            }
            _ => (&[], home, Split::Right, 0.6),
        };
        let among =
            if tab.is_main() { Some(self.place_for(&tab)) } else { kin.iter().find_map(|kin| self.node_of(kin)) };
        // A new column at the right takes its room from the documents, and not from the project tree.
        let is_tree_apart = matches!(self.state.main_surface().root_node(), Some(Node::Horizontal(_)))
            && tree.is_some_and(|tree| is_within(tree, NodeIndex::root().left()));
        let column = if is_tree_apart { NodeIndex::root().right() } else { NodeIndex::root() };
        let surface = self.state.main_surface_mut();
        match (among, beside) {
            (Some(node), _) => surface[node].append_tab(tab),
            (None, Some(node)) => _ = surface.split_tabs(node, side, share, vec![tab]),
            (None, None) => _ = surface.split_tabs(column, Split::Right, 0.75, vec![tab]),
        }
    }

    /// Moves a tab, and those that it shares its place with, behind the viewport.
    pub fn join_viewport(&mut self, tab: Tab) {
        let leaf =
            self.state.iter_leaves().find(|(_, leaf)| leaf.tabs.contains(&tab) && !leaf.tabs.contains(&Tab::Play));
        for tab in leaf.map(|(_, leaf)| leaf.tabs.clone()).unwrap_or_default() {
            self.remove(&tab);
            self.node_of(&Tab::Play)
                .into_iter()
                .for_each(|node| self.state.main_surface_mut()[node].append_tab(tab.clone()));
        }
        self.open(Tab::Play);
    }

    /// Shows a tab and the viewport at once: one over the other, since both are wider than high.
    pub fn put_under_viewport(&mut self, tab: Tab) {
        if self.node_of(&tab).is_none_or(|node| Some(node) == self.node_of(&Tab::Play)) {
            self.remove(&tab);
            if let Some(viewport) = self.node_of(&Tab::Play) {
                self.state.main_surface_mut().split_tabs(viewport, Split::Below, 0.5, vec![tab.clone()]);
            }
        }
        self.open(tab);
        self.open(Tab::Play);
    }

    pub fn close(&mut self, tab: &Tab) {
        self.remove(tab);
        self.settle();
    }

    pub fn retain_documents(&mut self, keep: impl Fn(&DocId) -> bool) {
        let gone: Vec<Tab> = self.tabs().filter(|tab| tab.document().is_some_and(|doc| !keep(doc))).cloned().collect();
        gone.iter().for_each(|tab| self.remove(tab));
        self.settle();
    }

    /// Makes the tab of a document that has been renamed that of its new name.
    pub fn rename(&mut self, old: &DocId, new: &DocId) {
        let (was, now) = (Tab::Document(old.clone()), Tab::Document(new.clone()));
        let tabs = self.state.iter_all_tabs_mut().map(|(_, tab)| tab);
        let tabs = tabs.chain(&mut self.current).chain(&mut self.focus).chain(self.last.values_mut());
        tabs.filter(|tab| **tab == was).for_each(|tab| *tab = now.clone());
        if self.active.as_ref() == Some(old) {
            (self.active, self.newly_active) = (Some(new.clone()), true);
        }
    }
}

fn is_within(node: NodeIndex, part: NodeIndex) -> bool {
    std::iter::successors(Some(node), |node| node.parent()).any(|node| node == part)
}
