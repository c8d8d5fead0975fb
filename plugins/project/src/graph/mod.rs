//! A file of triggers as nodes and wires, and the edits that a node editor makes to it.
//!
//! A trigger is a chain: its event, its conditions, then its consequences. [`Graph::of`] takes a
//! file apart and [`Graph::to_file`] puts it together again. In between a node keeps its number,
//! whatever is done to the wires, so a selection can follow an edit.

mod layout;
mod wiring;

use std::collections::BTreeSet;

use barrow_crawl::{Consequence, Trigger};
use barrow_engine::path::{Path, Step};
use barrow_engine::{Id, path};
use barrow_triggers::Condition;
pub use layout::{GRID, NODE_WIDTH};
pub use wiring::{Link, Refusal};

use crate::{Comment, Loose, Name, TriggerFile};

/// A point of the canvas.
pub type Point = (i32, i32);

/// The kinds of node, in the order in which a chain has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It starts a trigger.
    Event,
    /// It must hold.
    Condition,
    /// It follows.
    Consequence,
}

/// A part of a trigger that is a node of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// A trigger without its conditions and consequences.
    Event(Trigger),
    /// A condition.
    Condition(Condition),
    /// A consequence.
    Consequence(Consequence),
}

impl Piece {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Event(_) => Kind::Event,
            Self::Condition(_) => Kind::Condition,
            Self::Consequence(_) => Kind::Consequence,
        }
    }
}

/// A piece on the canvas.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it is.
    pub piece: Piece,
    /// Its top left corner.
    pub at: Point,
    /// The room that it needs below that.
    pub height: i32,
    /// Its chain and its position there, unless it was removed.
    seat: Option<(usize, usize)>,
}

/// The nodes of a file of triggers. Methods that take a node want a number that this graph gave.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The frames around them.
    pub comments: Vec<Comment>,
    nodes: Vec<Node>,
    /// The triggers in their order, then the loose chains. None is empty.
    chains: Vec<Vec<usize>>,
    triggers: usize,
    /// The index in the file of each loose chain. A hand-written file may have empty ones between.
    loose: Vec<usize>,
    measure: fn(&Piece) -> i32,
}

fn pieces(conditions: &[Condition], consequences: &[Consequence]) -> impl Iterator<Item = Piece> {
    conditions.iter().cloned().map(Piece::Condition).chain(consequences.iter().cloned().map(Piece::Consequence))
}

impl Graph {
    /// Has nodes that were copied follow a rename in the project.
    pub fn rename(&mut self, old: &Name, new: &Id) {
        for node in &mut self.nodes {
            match &mut node.piece {
                Piece::Event(trigger) => old.replace_in(trigger, new),
                Piece::Condition(condition) => old.replace_in(condition, new),
                Piece::Consequence(consequence) => old.replace_in(consequence, new),
            }
        }
    }

    /// The nodes of a file. Those that it gives no place are laid out, each as high as `measure` says.
    pub fn of(file: &TriggerFile, measure: fn(&Piece) -> i32) -> Self {
        let comments = file.comments.clone();
        let mut graph =
            Self { comments, nodes: Vec::new(), chains: Vec::new(), triggers: 0, loose: Vec::new(), measure };
        let (mut placed, mut seen) = (Vec::new(), BTreeSet::new());
        for trigger in &file.triggers {
            let event = Piece::Event(Trigger { conditions: Vec::new(), consequences: Vec::new(), ..trigger.clone() });
            // Two triggers with one id are an error, but they must not hide each other.
            let places = file.canvas.get(&trigger.id).filter(|_| seen.insert(&trigger.id));
            let chain = [event].into_iter().chain(pieces(&trigger.conditions, &trigger.consequences));
            placed.extend(graph.push_chain(chain, places.map_or(&[], Vec::as_slice)));
        }
        for loose in &file.loose {
            placed.extend(graph.push_chain(pieces(&loose.conditions, &loose.consequences), &loose.canvas));
        }
        graph.reseat();
        let has_nodes = |loose: &Loose| !loose.conditions.is_empty() || !loose.consequences.is_empty();
        graph.loose = (0..file.loose.len()).filter(|index| has_nodes(&file.loose[*index])).collect();
        graph.lay_out(&placed);
        graph
    }

    /// Returns how many of the chain's nodes have a place, unless it has none at all.
    fn push_chain(&mut self, pieces: impl Iterator<Item = Piece>, places: &[Point]) -> Option<usize> {
        let place = |position: usize| places.get(position).copied().unwrap_or_default();
        let chain: Vec<_> = pieces.enumerate().map(|(position, piece)| self.push(piece, place(position))).collect();
        let placed = chain.len().min(places.len());
        (!chain.is_empty()).then(|| self.chains.push(chain)).map(|()| placed)
    }

    fn push(&mut self, piece: Piece, at: Point) -> usize {
        self.nodes.push(Node { height: (self.measure)(&piece), piece, at: layout::offset(at, (0, 0)), seat: None });
        self.nodes.len() - 1
    }

    /// Brings all that follows from the chains up to date.
    fn reseat(&mut self) {
        let nodes = &mut self.nodes;
        self.chains.retain(|chain| !chain.is_empty());
        let is_loose = |chain: &Vec<usize>| nodes[chain[0]].piece.kind() != Kind::Event;
        self.chains.sort_by_key(is_loose);
        self.triggers = self.chains.partition_point(|chain| !is_loose(chain));
        self.loose = (0..self.chains.len() - self.triggers).collect();
        nodes.iter_mut().for_each(|node| node.seat = None);
        for (index, chain) in self.chains.iter().enumerate() {
            chain.iter().enumerate().for_each(|(position, node)| nodes[*node].seat = Some((index, position)));
        }
    }

    /// The file that these nodes make, with a place for each.
    pub fn to_file(&self) -> TriggerFile {
        let mut file = TriggerFile { comments: self.comments.clone(), ..TriggerFile::default() };
        for chain in &self.chains {
            let (mut event, mut parts) = (None, Loose::default());
            for node in chain.iter().map(|node| &self.nodes[*node]) {
                parts.canvas.push(node.at);
                match node.piece.clone() {
                    Piece::Event(trigger) => event = Some(trigger),
                    Piece::Condition(condition) => parts.conditions.push(condition),
                    Piece::Consequence(consequence) => parts.consequences.push(consequence),
                }
            }
            match event {
                Some(event) => {
                    file.canvas.entry(event.id.clone()).or_insert(parts.canvas);
                    file.triggers.push(Trigger {
                        conditions: parts.conditions,
                        consequences: parts.consequences,
                        ..event
                    });
                }
                None => file.loose.push(parts),
            }
        }
        file
    }

    /// Whether it would make another file than a graph that it was cloned from.
    pub fn differs_from(&self, before: &Self) -> bool {
        let differs = |(a, b): (&usize, &usize)| {
            let (a, b) = (&self.nodes[*a], &before.nodes[*b]);
            a.at != b.at || a.piece != b.piece
        };
        self.comments != before.comments
            || !self.chains.iter().map(Vec::len).eq(before.chains.iter().map(Vec::len))
            || self.chains.iter().flatten().zip(before.chains.iter().flatten()).any(differs)
    }

    /// Every node by its number, those that were removed too.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The triggers in the order in which they are asked, then the loose chains.
    pub fn chains(&self) -> &[Vec<usize>] {
        &self.chains
    }

    /// How many of the chains are triggers.
    pub fn trigger_count(&self) -> usize {
        self.triggers
    }

    /// A node's kind.
    pub fn kind(&self, node: usize) -> Kind {
        self.nodes[node].piece.kind()
    }

    /// A node's chain, and its position there.
    pub fn seat(&self, node: usize) -> Option<(usize, usize)> {
        self.nodes.get(node)?.seat
    }

    /// All the nodes of a node's chain.
    pub fn chain_of(&self, node: usize) -> &[usize] {
        self.seat(node).map_or(&[], |(chain, _)| &self.chains[chain])
    }

    /// The node so many wires after this one, or before it.
    pub fn along(&self, node: usize, wires: isize) -> Option<usize> {
        self.chain_of(node).get(self.seat(node)?.1.checked_add_signed(wires)?).copied()
    }

    /// Whether a node is wired to no event.
    pub fn is_loose(&self, node: usize) -> bool {
        self.seat(node).is_some_and(|(chain, _)| chain >= self.triggers)
    }

    /// The positions in a chain that hold a kind of node.
    fn span(&self, chain: &[usize], kind: Kind) -> std::ops::Range<usize> {
        chain.partition_point(|node| self.kind(*node) < kind)..chain.partition_point(|node| self.kind(*node) <= kind)
    }

    /// From 0: an event's turn among the triggers, or another node's among its kind in its chain.
    pub fn turn(&self, node: usize) -> Option<usize> {
        let ((chain, position), kind) = (self.seat(node)?, self.kind(node));
        Some(if kind == Kind::Event { chain } else { position - self.span(&self.chains[chain], kind).start })
    }

    /// Where the file has a node.
    pub fn path(&self, node: usize) -> Option<Path> {
        let (chain, turn) = (self.seat(node)?.0, self.turn(node)?);
        let (list, index) =
            chain.checked_sub(self.triggers).map_or(("triggers", chain), |index| ("loose", self.loose[index]));
        Some(match self.kind(node) {
            Kind::Event => path![list, index],
            Kind::Condition => path![list, index, "conditions", turn],
            Kind::Consequence => path![list, index, "consequences", turn],
        })
    }

    /// The node that holds the value at a path of the file, however deep that lies.
    pub fn node_at(&self, path: &[Step]) -> Option<usize> {
        let [Step::Name(list), Step::Index(index), rest @ ..] = path else { return None };
        let (triggers, loose) = self.chains.split_at(self.triggers);
        let chain = match list.as_str() {
            "loose" => loose.get(self.loose.binary_search(index).ok()?)?,
            "triggers" => triggers.get(*index)?,
            _ => return None,
        };
        let (kind, turn) = match rest {
            [Step::Name(field), Step::Index(turn), ..] if field == "conditions" => (Kind::Condition, *turn),
            [Step::Name(field), Step::Index(turn), ..] if field == "consequences" => (Kind::Consequence, *turn),
            _ => return chain.first().copied(),
        };
        chain[self.span(chain, kind)].get(turn).copied()
    }
}
