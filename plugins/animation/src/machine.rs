//! A graph joined with the lengths of its clips, and with its names turned into numbers.

use barrow_engine::Id;
use barrow_engine::shared::Shared;

use crate::blend::Point;
use crate::playhead::{Course, PASS, units};
use crate::{Clip, ClipSet, Graph, Parameter, Plays, State, Test};

/// What animators of one graph on one clip set share. Any graph makes one: a missing clip has no
/// length, a transition that names something missing is never taken, and a missing entry is the first state.
#[derive(Debug)]
pub struct Machine {
    graph: Shared<Graph>,
    clips: Shared<ClipSet>,
    parameters: Vec<Id>,
    /// In the order of their names, and never none.
    pub(crate) nodes: Vec<Node>,
    pub(crate) entry: usize,
}

/// A state.
#[derive(Debug)]
pub(crate) struct Node {
    pub course: Course,
    pub ways: Vec<Way>,
    /// Sorted by their times in the clip.
    pub events: Vec<(u64, Id)>,
    pub axes: [Option<usize>; 2],
    /// The least and the greatest value that matters on each axis.
    pub reach: [[f32; 2]; 2],
    pub ease_ms: u32,
    pub speed: f32,
    pub points: Vec<Point>,
    /// In seconds.
    pub lengths: Vec<f32>,
    pub clips: Vec<Id>,
    pub name: Id,
}

/// A transition out of one state.
#[derive(Debug)]
pub(crate) struct Way {
    pub index: usize,
    pub to: usize,
    /// Each with its parameter, and whether that is a trigger which it uses up.
    pub tests: Vec<(usize, Test, bool)>,
    pub exit: Option<u64>,
    pub fade_ms: u32,
}

/// A number from a file or a game, made fit for arithmetic.
pub(crate) fn tame(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-1e9, 1e9) }
}

impl Machine {
    /// Joins a graph with the clips that it is to play. One that is past a limit counts as empty.
    pub fn new(graph: Shared<Graph>, clips: Shared<ClipSet>) -> Self {
        let graph = if graph.past_limit().is_some() { Shared::default() } else { graph };
        let parameters = graph.parameters.keys().cloned().collect();
        let mut machine = Self { graph, clips, parameters, nodes: Vec::new(), entry: 0 };
        let names: Vec<&Id> = machine.graph.states.keys().collect();
        let mut nodes: Vec<_> =
            machine.graph.states.iter().map(|(name, state)| machine.node(name, state, &names)).collect();
        if nodes.is_empty() {
            let nothing = State { plays: Plays::blend("", Vec::new()), ..State::default() };
            nodes.push(machine.node(&Id::default(), &nothing, &names));
        }
        machine.entry = names.binary_search(&&machine.graph.entry).unwrap_or(0);
        machine.nodes = nodes;
        machine
    }

    fn way(&self, index: usize, states: &[&Id]) -> Option<Way> {
        let transition = self.graph.transitions.get(index)?;
        let test = |test: &Test| {
            let is_trigger = *self.graph.parameters.get(test.parameter())? == Parameter::Trigger;
            Some((self.parameter(test.parameter())?, test.clone(), is_trigger && matches!(test, Test::Is(_))))
        };
        Some(Way {
            index,
            to: states.binary_search(&&transition.to).ok()?,
            tests: transition.when.iter().map(test).collect::<Option<_>>()?,
            exit: transition.exit_time.map(|time| units(tame(time))),
            fade_ms: transition.fade_ms,
        })
    }

    fn node(&self, name: &Id, state: &State, states: &[&Id]) -> Node {
        let (clips, points): (Vec<Id>, Vec<Point>) =
            state.plays.clips().into_iter().map(|(clip, at)| (clip.clone(), at.map(tame))).unzip();
        let reach = [0, 1].map(|axis| {
            let along = points.iter().map(|point| point[axis]);
            [along.clone().reduce(f32::min).unwrap_or(0.0), along.reduce(f32::max).unwrap_or(0.0)]
        });
        let mut events: Vec<_> =
            state.events.iter().map(|event| (units(tame(event.at)).min(PASS), event.name.clone())).collect();
        events.sort_by_key(|(at, _)| *at);
        Node {
            course: Course { repeat: state.repeat, backwards: state.backwards },
            ways: self.graph.ways_out(name).into_iter().filter_map(|index| self.way(index, states)).collect(),
            events,
            axes: state.plays.axes().map(|axis| self.parameter(axis?)),
            reach,
            ease_ms: match state.plays {
                Plays::Clip(_) => 0,
                Plays::Blend { ease_ms, .. } | Plays::Blend2D { ease_ms, .. } => ease_ms,
            },
            speed: tame(state.speed).clamp(0.0, 100.0),
            points,
            lengths: clips.iter().map(|clip| self.clips.clips.get(clip).map_or(0.0, Clip::length)).collect(),
            clips,
            name: name.clone(),
        }
    }

    /// Its graph.
    pub fn graph(&self) -> &Shared<Graph> {
        &self.graph
    }

    /// Its clips.
    pub fn clips(&self) -> &Shared<ClipSet> {
        &self.clips
    }

    /// A parameter's number, by which an animator sets it without looking for its name.
    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.parameters.binary_search_by(|other| other.as_str().cmp(name)).ok()
    }

    /// The most seconds that one pass of a state with this event can take, if any such state moves.
    pub fn longest_pass_with(&self, event: &str) -> Option<f32> {
        let nodes = self.nodes.iter().filter(|node| node.events.iter().any(|(_, name)| name == event));
        let pass = |node: &Node| node.lengths.iter().copied().fold(0.0, f32::max) / node.speed;
        nodes.filter(|node| node.speed > 0.0).map(pass).reduce(f32::max)
    }
}
