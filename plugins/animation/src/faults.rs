//! What is wrong with a graph by itself, whatever clips it plays.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_engine::path;
use barrow_engine::path::Path;

use crate::{Graph, Parameter, Repeat, Test, Transition};

/// A kind of fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// No transition that can be taken leads to this state from the entry.
    Unreachable(Id),
    /// No transition that can be taken leaves this state, which has not earned that by being final.
    DeadEnd(Id),
    /// The transition with this index can never be taken.
    NeverTaken(usize),
    /// This state is on a ring of transitions that wait for nothing.
    InstantCycle(Id),
    /// This blend has no clip.
    EmptyBlend(Id),
}

/// One fault of a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What it is.
    pub flaw: Flaw,
    /// Where it is in the document.
    pub path: Path,
    /// Its cause, for people.
    pub message: String,
}

impl Graph {
    /// A parameter's values on each side of every threshold that some tests have.
    fn samples(&self, parameter: &Id, tests: &[&Test]) -> Vec<f32> {
        if !matches!(self.parameters.get(parameter), Some(Parameter::Number { .. })) {
            return vec![0.0, 1.0];
        }
        let thresholds = tests.iter().filter_map(|test| test.threshold()).chain([0.0]);
        thresholds.flat_map(|at| [at.next_down(), at, at.next_up()]).collect()
    }

    /// Whether some value of a parameter passes all of `tests` that ask about it, and fails `unless`.
    fn can_pass(&self, parameter: &Id, tests: &[Test], unless: Option<&Test>) -> bool {
        let own: Vec<&Test> = tests.iter().filter(|test| test.parameter() == parameter).collect();
        let samples = self.samples(parameter, &own.iter().copied().chain(unless).collect::<Vec<_>>());
        let passes = |value: f32| own.iter().all(|test| test.holds(value)) && !unless.is_some_and(|it| it.holds(value));
        samples.into_iter().any(passes)
    }

    /// Whether `first`, which is asked before `way`, can be taken whenever `way` can, or sooner.
    fn shadows(&self, first: &Transition, way: &Transition, repeat: Repeat) -> bool {
        let is_in_time = match (first.exit_time, way.exit_time) {
            (None, _) => true,
            // A loop's exit time of a pass or less is a moment, which only stays ahead if nothing else is waited for.
            (Some(early), Some(late)) => {
                early == late || (early < late && (repeat == Repeat::Once || early > 1.0 || first.when.is_empty()))
            }
            (Some(_), None) => false,
        };
        is_in_time && first.when.iter().all(|test| !self.can_pass(test.parameter(), &way.when, Some(test)))
    }

    /// Why a transition cannot be taken out of a state, given those that are asked before it.
    fn obstacle(&self, state: &Id, way: &Transition, before: &[usize]) -> Option<String> {
        let (own, repeat) = self.states.get(state).map(|own| (own, own.repeat))?;
        if let Some(test) = way.when.iter().find(|test| !self.can_pass(test.parameter(), &way.when, None)) {
            return Some(format!("no value of {} passes its tests", test.parameter()));
        } else if own.speed == 0.0 && way.exit_time.is_some_and(|time| time > 0.0) {
            return Some(format!("{state} has a speed of 0, and so never comes to its exit time"));
        }
        let mut before = before.iter().filter_map(|index| self.transitions.get(*index));
        before
            .find(|first| self.shadows(first, way, repeat))
            .map(|first| format!("the one from {first} always goes first"))
    }

    /// Whether a state is where a figure is meant to end: it plays once, and a switch or a trigger led there from anywhere.
    fn is_final(&self, state: &Id) -> bool {
        let plays_once = self.states.get(state).is_some_and(|state| state.repeat == Repeat::Once);
        plays_once
            && self.transitions.iter().any(|way| way.from.is_none() && way.to == *state && !self.uses_trigger(way))
    }

    /// Whether a transition is a way on from a state. One from any state to a flinch or a fall only interrupts it.
    fn frees(&self, way: &Transition, state: &Id) -> bool {
        let is_a_rest = way.to == self.entry || self.states.get(&way.to).is_some_and(|to| to.repeat != Repeat::Once);
        way.to != *state && (way.from.is_some() || is_a_rest || *state == self.entry)
    }

    /// Its faults. Names that are missing are not among them: a project checks those with all its names. One that is
    /// [past a limit](Self::past_limit) is not looked into.
    pub fn faults(&self) -> Vec<Fault> {
        if self.past_limit().is_some() {
            return Vec::new();
        }
        let (mut faults, mut why_not) = (Vec::new(), vec![None; self.transitions.len()]);
        let mut usable: Vec<(&Id, Vec<usize>)> = Vec::new();
        for state in self.states.keys() {
            let (ways, mut open) = (self.ways_out(state), Vec::new());
            for (place, &index) in ways.iter().enumerate() {
                match self.obstacle(state, &self.transitions[index], &ways[..place]) {
                    Some(why) => why_not[index] = Some(why),
                    None => open.push(index),
                }
            }
            usable.push((state, open));
        }
        let ways_of = |state: &Id| {
            let found = usable.binary_search_by_key(&state, |(name, _)| name).ok();
            found.into_iter().flat_map(|at| &usable[at].1).map(|index| &self.transitions[*index])
        };
        let (mut reached, mut frontier) = (BTreeSet::from([&self.entry]), vec![&self.entry]);
        while let Some(state) = frontier.pop() {
            frontier.extend(ways_of(state).map(|way| &way.to).filter(|to| reached.insert(to)));
        }
        let instant = |state: &Id| {
            let first = ways_of(state).find(|way| way.when.is_empty() && way.exit_time.is_none_or(|time| time == 0.0));
            first.map(|way| &way.to)
        };
        for (name, state) in &self.states {
            let mut add = |flaw: fn(Id) -> Flaw, message: String| {
                faults.push(Fault { flaw: flaw(name.clone()), path: path!["states", name], message })
            };
            let ring = std::iter::successors(instant(name), |state| instant(state)).take(self.states.len());
            if !reached.contains(name) && self.states.contains_key(&self.entry) {
                add(Flaw::Unreachable, format!("no transition leads to the state {name} from the entry"));
            } else if self.states.len() > 1 && !ways_of(name).any(|way| self.frees(way, name)) && !self.is_final(name) {
                add(Flaw::DeadEnd, format!("the state {name} is a dead end: no transition leads on from it"));
            } else if ring.clone().any(|state| state == name) && ring.min() == Some(name) {
                add(Flaw::InstantCycle, format!("transitions that wait for nothing lead from {name} round to itself"));
            }
            if state.plays.clips().is_empty() {
                add(Flaw::EmptyBlend, format!("the state {name} blends no clips, so nothing shows while it plays"));
            }
        }
        let taken: BTreeSet<usize> = usable.iter().flat_map(|(_, ways)| ways).copied().collect();
        for (index, why) in why_not.into_iter().enumerate().filter(|(index, _)| !taken.contains(index)) {
            faults.extend(why.map(|why| Fault {
                flaw: Flaw::NeverTaken(index),
                path: path!["transitions", index],
                message: format!("the transition from {} can never be taken: {why}", self.transitions[index]),
            }));
        }
        faults
    }
}
