//! How large a graph may be. Its checks and its blends take time by the square of its parts.

use std::collections::BTreeMap;

use barrow_engine::limits::{GRAPH_STATES, GRAPH_TRANSITIONS, STATE_PARTS};
use barrow_engine::path;
use barrow_engine::path::Path;

use crate::Graph;

impl Graph {
    /// The first part of it that is past a limit, and the limit in words.
    pub fn past_limit(&self) -> Option<(Path, String)> {
        let mut ways = BTreeMap::<_, usize>::new();
        self.transitions.iter().for_each(|way| *ways.entry(way.from.as_ref()).or_default() += 1);
        let ways_from = |state| ways.get(&state).copied().unwrap_or(0);
        let of_graph = [
            (path!["states"], self.states.len(), GRAPH_STATES, "states in a graph"),
            (path!["parameters"], self.parameters.len(), GRAPH_STATES, "parameters in a graph"),
            (path!["transitions"], self.transitions.len(), GRAPH_TRANSITIONS, "transitions in a graph"),
        ];
        let of_states = self.states.iter().flat_map(|(name, state)| {
            let parts = [
                (state.plays.clips().len(), "clips in a blend"),
                (state.events.len(), "events in a state"),
                (ways_from(Some(name)) + ways_from(None), "transitions out of a state"),
            ];
            parts.map(|(count, what)| (path!["states", name], count, STATE_PARTS, what))
        });
        let of_ways = (self.transitions.iter().enumerate())
            .map(|(index, way)| (path!["transitions", index], way.when.len(), STATE_PARTS, "tests of a transition"));
        let mut all = of_graph.into_iter().chain(of_states).chain(of_ways);
        let (path, count, most, what) = all.find(|(_, count, most, _)| count > most)?;
        Some((path, format!("{count} are past the limit of {most} {what}")))
    }
}
