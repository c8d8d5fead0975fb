//! The dock's arrangement as plain data. Any value of it makes a sound dock, so a bad saved one
//! cannot do harm.

use std::collections::BTreeSet;

use egui_dock::{DockState, Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};

use super::Tab;

/// The dock's tree is an array that doubles with each level.
const DEEPEST: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Layout {
    Tabs {
        tabs: Vec<Tab>,
        front: usize,
    },
    /// Two parts side by side or one over the other, with the first one's share.
    Split {
        stacked: bool,
        share: f32,
        first: Box<Layout>,
        second: Box<Layout>,
    },
}

impl Layout {
    pub fn split(stacked: bool, share: f32, first: Self, second: Self) -> Self {
        Self::Split { stacked, share, first: Box::new(first), second: Box::new(second) }
    }

    fn holds(&self, tab: &Tab) -> bool {
        match self {
            Self::Tabs { tabs, .. } => tabs.contains(tab),
            Self::Split { first, second, .. } => first.holds(tab) || second.holds(tab),
        }
    }

    /// The share of the column at the left, if that has the project tree and not the documents.
    fn tree_width(&self) -> Option<f32> {
        let Self::Split { stacked: false, share, first, .. } = self else { return None };
        (first.holds(&Tab::Project) && !first.holds(&Tab::Play)).then_some(*share)
    }

    /// Makes the project tree as wide as it is in another layout.
    pub fn take_tree_width(&mut self, other: &Self) {
        if let (Some(width), Self::Split { share, .. }) = (self.tree_width().and(other.tree_width()), self) {
            *share = width;
        }
    }

    pub fn of(tree: &Tree<Tab>, node: NodeIndex) -> Option<Self> {
        let (stacked, split) = match tree.iter().nth(node.0)? {
            Node::Empty => return None,
            Node::Leaf(leaf) => return Some(Self::Tabs { tabs: leaf.tabs.clone(), front: leaf.active.0 }),
            Node::Vertical(split) => (true, split),
            Node::Horizontal(split) => (false, split),
        };
        Self::joined(stacked, split.fraction, Self::of(tree, node.left()), Self::of(tree, node.right()))
    }

    fn joined(stacked: bool, share: f32, first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(first), Some(second)) => Some(Self::split(stacked, share, first, second)),
            (first, second) => first.or(second),
        }
    }

    /// Without the tabs that `keep` refuses, tabs that stand twice, and empty parts.
    fn pruned(&self, depth: usize, seen: &mut BTreeSet<Tab>, keep: &dyn Fn(&Tab) -> bool) -> Option<Self> {
        match self {
            Self::Tabs { tabs, front } => {
                let kept: Vec<Tab> =
                    tabs.iter().filter(|tab| keep(tab) && seen.insert((*tab).clone())).cloned().collect();
                let front = kept.iter().position(|tab| Some(tab) == tabs.get(*front)).unwrap_or(0);
                (!kept.is_empty()).then_some(Self::Tabs { tabs: kept, front })
            }
            Self::Split { .. } if depth >= DEEPEST => None,
            Self::Split { stacked, share, first, second } => Self::joined(
                *stacked,
                if share.is_nan() { 0.5 } else { share.clamp(0.05, 0.95) },
                first.pruned(depth + 1, seen, keep),
                second.pruned(depth + 1, seen, keep),
            ),
        }
    }

    /// The dock, unless it would lack the viewport, beside which documents open.
    pub fn build(&self, keep: &dyn Fn(&Tab) -> bool) -> Option<DockState<Tab>> {
        let mut seen = BTreeSet::new();
        let layout = self.pruned(0, &mut seen, keep).filter(|_| seen.contains(&Tab::Play))?;
        let mut dock = DockState::new(vec![Tab::Play]);
        layout.fill(dock.main_surface_mut(), NodeIndex::root());
        Some(dock)
    }

    fn fill(&self, tree: &mut Tree<Tab>, node: NodeIndex) {
        match self {
            Self::Tabs { tabs, front } => {
                tree[node] = Node::leaf_with(tabs.clone());
                let _ = tree.set_active_tab(node, *front);
            }
            Self::Split { stacked, share, first, second } => {
                let [old, new] =
                    tree.split_tabs(node, if *stacked { Split::Below } else { Split::Right }, *share, vec![Tab::Play]);
                first.fill(tree, old);
                second.fill(tree, new);
            }
        }
    }
}
