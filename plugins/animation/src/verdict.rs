//! What holds a transition back. The answers come from the very questions that a step asks.

use std::fmt;

use barrow_engine::Id;

use crate::playhead::PASS;
use crate::{Animator, Parameter, Test};

/// One reason why a transition is not taken.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// It leaves another state than the current one, which is this.
    Elsewhere(Id),
    /// It leads from any state to the current one, and has no trigger.
    AlreadyThere(Id),
    /// It names a state or a parameter that the graph lacks.
    Broken,
    /// A test fails.
    Test {
        /// The test.
        test: Test,
        /// Its parameter's value.
        value: f32,
        /// Whether that is a trigger.
        is_trigger: bool,
    },
    /// Its exit time is not now.
    Early {
        /// The passes that the state has played.
        played: f32,
        /// How many it will have played at the next chance.
        until: f32,
    },
    /// Another transition, by index and in words, is asked first and can be taken.
    Beaten(usize, String),
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Elsewhere(state) => write!(f, "the current state is {state}"),
            Self::AlreadyThere(state) => write!(f, "{state} is playing already"),
            Self::Broken => f.write_str("it names a state or a parameter that is missing"),
            Self::Test { test, value, is_trigger } => match (test, is_trigger) {
                (Test::Is(name), true) => write!(f, "{name} has not been fired"),
                (Test::Not(name), true) => write!(f, "{name} has been fired, and not used up"),
                (Test::Is(name), false) => write!(f, "{name} is off"),
                (Test::Not(name), false) => write!(f, "{name} is on"),
                (Test::Above { parameter: name, value: least }, _) => {
                    write!(f, "{name} is {value}, and must be above {least}")
                }
                (Test::Below { parameter: name, value: most }, _) => {
                    write!(f, "{name} is {value}, and must be below {most}")
                }
                (Test::Equals { parameter: name, value: number }, _) => {
                    write!(f, "{name} is {value}, and must be {number}")
                }
            },
            Self::Early { played, until } => {
                let start = played.floor().min(until.ceil() - 1.0).max(0.0);
                let [played, until] = [played, until].map(|passes| (passes - start) * 100.0);
                write!(f, "the clip is at {played:.0}%, and its exit time is at {until:.0}%")
            }
            Self::Beaten(_, other) => write!(f, "the transition from {other} goes first"),
        }
    }
}

impl Animator {
    /// All that would keep a transition, by index, from being taken by the next step. With nothing, it is taken.
    pub fn holds(&self, transition: usize) -> Vec<Hold> {
        let graph = self.machine().graph();
        let Some(written) = graph.transitions.get(transition) else { return vec![Hold::Broken] };
        let next = self.moved_on();
        let Some(way) = next.node().ways.iter().find(|way| way.index == transition) else {
            return vec![match &written.from {
                _ if graph.ways_out(self.state()).contains(&transition) => Hold::Broken,
                Some(_) => Hold::Elsewhere(self.state().clone()),
                None => Hold::AlreadyThere(self.state().clone()),
            }];
        };
        let failure = |place: usize| {
            let (parameter, test, _) = &way.tests[place];
            let is_trigger = graph.parameters.get(test.parameter()) == Some(&Parameter::Trigger);
            Hold::Test { test: test.clone(), value: next.values[*parameter], is_trigger }
        };
        let mut holds: Vec<Hold> = next.failing(way).map(failure).collect();
        holds.extend(way.exit.filter(|_| !next.is_due(way)).map(|exit| Hold::Early {
            played: self.passes(),
            until: (next.node().course.next_exit(exit, self.now.time) as f64 / PASS as f64) as f32,
        }));
        let winner = next.chosen().map(|place| next.node().ways[place].index);
        let winner = winner.filter(|winner| *winner != transition && holds.is_empty());
        holds.extend(winner.and_then(|winner| Some(Hold::Beaten(winner, graph.transitions.get(winner)?.to_string()))));
        holds
    }

    /// A copy at the moment of the next step at which that chooses a transition.
    fn moved_on(&self) -> Self {
        let mut next = self.clone();
        next.advance(&mut |_| {});
        next
    }
}
