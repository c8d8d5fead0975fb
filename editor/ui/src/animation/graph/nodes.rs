//! A graph as nodes: the entry, "any state", and each state with a row for every transition that leaves it.

use std::collections::{BTreeMap, VecDeque};

use barrow_animation::{Graph, Plays};
use barrow_engine::path::{Path, Step};
use barrow_engine::{Id, path};
use egui::{Pos2, Rect, pos2, vec2};

use crate::nodes::{Frame, HEADER, PIN_PITCH, Scene, Wire};

/// The node that points at the first state.
pub(super) const ENTRY: usize = 0;
/// The node of the transitions that leave any state.
pub(super) const ANY: usize = 1;
/// The keys under which the document keeps the places of those two.
const KEYS: [&str; 2] = ["@entry", "@any"];

const GRID: f32 = 8.0;
/// Between the columns and the rows of a tidy graph.
const GAP: egui::Vec2 = vec2(88.0, 40.0);
/// No node stands further from the origin, whatever its file says.
const FARTHEST: i32 = 4_000_000;

/// One node.
pub(super) struct Node {
    /// A state's name, or one of [`KEYS`].
    pub key: Id,
    /// The transitions that leave it, by index, in the order in which they are asked.
    pub ways: Vec<usize>,
}

/// The nodes of a graph, and where they are.
pub(super) struct Nodes {
    pub all: Vec<Node>,
    pub scene: Scene,
}

/// The output of a node's first transition. Before it come the title's, which makes a new one, and a state's clip.
pub(super) fn first_way(node: usize) -> usize {
    if node == ANY { 1 } else { 2 }
}

/// The height of the picture of a state's blend.
pub(super) fn blend_height(plays: &Plays) -> f32 {
    match plays {
        Plays::Clip(_) => 0.0,
        Plays::Blend { .. } => 44.0,
        Plays::Blend2D { .. } => 124.0,
    }
}

pub(super) fn on_grid(at: Pos2) -> (i32, i32) {
    let at = (at.to_vec2() / GRID).round() * GRID;
    (at.x as i32, at.y as i32)
}

impl Nodes {
    pub fn of(graph: &Graph) -> Self {
        let keys = KEYS.into_iter().map(Id::from).chain(graph.states.keys().cloned());
        let mut nodes = Self { all: keys.map(|key| Node { key, ways: Vec::new() }).collect(), scene: Scene::default() };
        let mut order: Vec<_> = graph.transitions.iter().enumerate().collect();
        order.sort_by_key(|(_, way)| std::cmp::Reverse(way.priority));
        for (index, way) in order {
            // One that leaves a missing state must still be somewhere, to be seen and mended.
            let from = way.from.as_ref().and_then(|from| nodes.of_state(from)).unwrap_or(ANY);
            nodes.all[from].ways.push(index);
        }
        let wire = |node: usize, output: usize, to: &Id| Some(((node, output), (nodes.of_state(to)?, 0)));
        let ways = nodes.all.iter().enumerate().flat_map(|(node, own)| {
            (first_way(node)..).zip(&own.ways).map(move |(output, way)| (node, output, &graph.transitions[*way].to))
        });
        let wires = std::iter::once((ENTRY, 0, &graph.entry)).chain(ways);
        nodes.scene = Scene {
            wires: wires.filter_map(|(node, output, to)| wire(node, output, to)).collect(),
            rects: (0..nodes.all.len()).map(|node| Rect::from_min_size(Pos2::ZERO, nodes.size(graph, node))).collect(),
            frames: graph.comments.iter().map(Frame::of).collect(),
            captions: Vec::new(),
            grid: GRID,
        };
        nodes.place(graph);
        nodes
    }

    /// Wide enough for its longest condition, within reason.
    fn size(&self, graph: &Graph, node: usize) -> egui::Vec2 {
        let Node { key, ways } = &self.all[node];
        if node == ENTRY {
            return vec2(104.0, HEADER);
        }
        let letters =
            |way: &usize| graph.transitions[*way].reason().chars().count() + graph.transitions[*way].to.chars().count();
        let longest = ways.iter().map(letters).fold(key.chars().count() + 4, usize::max);
        let blend =
            self.state(node).and_then(|name| graph.states.get(name)).map_or(0.0, |state| blend_height(&state.plays));
        let width =
            ((longest as f32 * 6.6 + 72.0).clamp(if blend > 0.0 { 208.0 } else { 168.0 }, 440.0) / GRID).ceil() * GRID;
        vec2(width, HEADER + (first_way(node) - 1 + ways.len()) as f32 * PIN_PITCH + blend + 4.0)
    }

    /// Puts each node where the document has it. Those that it has no place for go under the others.
    fn place(&mut self, graph: &Graph) {
        let within =
            |(x, y): &(i32, i32)| pos2(*x.clamp(&-FARTHEST, &FARTHEST) as f32, *y.clamp(&-FARTHEST, &FARTHEST) as f32);
        let given: Vec<_> = self.all.iter().map(|node| graph.canvas.get(&node.key).map(within)).collect();
        let placed =
            given.iter().zip(&self.scene.rects).filter_map(|(at, rect)| Some(rect.translate((*at)?.to_vec2())));
        let Some(all) = placed.reduce(Rect::union) else { return self.scene.rects = self.tidied() };
        let mut free = all.left_bottom() + vec2(0.0, GAP.y);
        for (at, rect) in given.into_iter().zip(&mut self.scene.rects) {
            *rect = Rect::from_min_size(at.unwrap_or(free), rect.size());
            free.x += if at.is_none() { rect.width() + GAP.x } else { 0.0 };
        }
    }

    /// A column for each step from the entry.
    pub fn tidied(&self) -> Vec<Rect> {
        let mut columns = BTreeMap::from([(ENTRY, 0), (ANY, 0)]);
        let mut order = vec![ENTRY, ANY];
        for start in 0..self.all.len() {
            if let std::collections::btree_map::Entry::Vacant(column) = columns.entry(start) {
                column.insert(1);
                order.push(start);
            }
            let mut frontier = VecDeque::from([start]);
            while let Some(node) = frontier.pop_front() {
                for (_, (to, _)) in self.scene.wires.iter().filter(|((from, _), _)| *from == node) {
                    if !columns.contains_key(to) {
                        columns.insert(*to, columns[&node] + 1);
                        order.push(*to);
                        frontier.push_back(*to);
                    }
                }
            }
        }
        order.sort_by_key(|node| columns[node]);
        let (mut rects, mut left) = (self.scene.rects.clone(), 0.0);
        for column in order.chunk_by(|a, b| columns[a] == columns[b]) {
            let mut top = 0.0;
            for node in column {
                rects[*node] = Rect::from_min_size(pos2(left, top), rects[*node].size());
                top = ((rects[*node].bottom() + GAP.y) / GRID).ceil() * GRID;
            }
            left += column.iter().map(|node| rects[*node].width()).fold(0.0, f32::max) + GAP.x;
        }
        rects
    }

    /// The document's places for nodes that stand in these rectangles.
    pub fn places(&self, rects: &[Rect]) -> BTreeMap<Id, (i32, i32)> {
        self.all
            .iter()
            .zip(rects)
            .map(|(node, rect)| (node.key.clone(), (rect.left() as i32, rect.top() as i32)))
            .collect()
    }

    pub fn of_state(&self, name: &Id) -> Option<usize> {
        self.all[KEYS.len()..].binary_search_by_key(&name, |node| &node.key).ok().map(|place| place + KEYS.len())
    }

    /// The state that a node is.
    pub fn state(&self, node: usize) -> Option<&Id> {
        self.all.get(node).filter(|_| node >= KEYS.len()).map(|node| &node.key)
    }

    pub fn path(&self, node: usize) -> Option<Path> {
        self.state(node).map(|name| path!["states", name])
    }

    /// The node that has the row of a transition.
    pub fn of_way(&self, way: usize) -> Option<usize> {
        self.all.iter().position(|node| node.ways.contains(&way))
    }

    /// The transition that leaves by an output.
    pub fn way_at(&self, (node, output): (usize, usize)) -> Option<usize> {
        self.all.get(node)?.ways.get(output.checked_sub(first_way(node))?).copied()
    }

    pub fn ways_of(&self, wires: &[Wire]) -> Vec<usize> {
        wires.iter().filter_map(|(from, _)| self.way_at(*from)).collect()
    }

    /// The node that a path lies in, and the transition if it lies in one.
    pub fn at(&self, path: &[Step]) -> Option<(usize, Option<usize>)> {
        match path {
            [Step::Name(map), Step::Name(name), ..] if map == "states" => Some((self.of_state(name)?, None)),
            [Step::Name(list), Step::Index(way), ..] if list == "transitions" => Some((self.of_way(*way)?, Some(*way))),
            [Step::Name(field)] if field == "entry" => Some((ENTRY, None)),
            _ => None,
        }
    }
}
