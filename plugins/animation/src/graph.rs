//! `animations/ID.animation.ron`: states that play clips, and the transitions between them.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::comment::Comment;
use barrow_engine::meta::{Bounds, Declares, Hidden, Initial, Names, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Test, Transition};

pub(crate) fn one() -> f32 {
    1.0
}

pub(crate) fn is_one(value: &f32) -> bool {
    *value == 1.0
}

fn usual_ease() -> u32 {
    150
}

/// An animation graph. It names its clips, and any clip set that has them can play it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, rename = "Animation")]
pub struct Graph {
    /// The state that it starts in.
    #[reflect(@Names::State)]
    pub entry: Id,
    /// The clips that the editor shows it on, unless you choose others.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Clips)]
    pub preview: Option<Id>,
    /// What its transitions and blends ask about.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Declares(Names::Parameter), @Hidden)]
    pub parameters: BTreeMap<Id, Parameter>,
    /// The states by name.
    #[reflect(@Declares(Names::State), @Hidden)]
    pub states: BTreeMap<Id, State>,
    /// The transitions. Of those with one priority, the earlier is asked first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(@Hidden)]
    pub transitions: Vec<Transition>,
    /// Where each state stands on the canvas. Those without a place are laid out by the editor.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(ignore)]
    pub canvas: BTreeMap<Id, (i32, i32)>,
    /// The frames on the canvas, the topmost last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(@Hidden)]
    pub comments: Vec<Comment>,
}

/// Something that the game tells a graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub enum Parameter {
    /// Yes or no.
    Bool {
        /// Its value until it is set.
        #[serde(default, skip_serializing_if = "is_default")]
        start: bool,
        /// A flag that it follows: it is on while the flag is true, or a number other than 0.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Flag)]
        flag: Option<Id>,
    },
    /// A number.
    Number {
        /// Its value until it is set.
        #[serde(default, skip_serializing_if = "is_default")]
        #[reflect(@Bounds(-1e6, 1e6))]
        start: f32,
        /// A flag whose number it follows.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Flag)]
        flag: Option<Id>,
    },
    /// Fired once, and on until a transition uses it up.
    #[default]
    Trigger,
}

impl Parameter {
    /// A yes or no that starts as no.
    pub const BOOL: Self = Self::Bool { start: false, flag: None };
    /// A number that starts as 0.
    pub const NUMBER: Self = Self::Number { start: 0.0, flag: None };

    /// Its first value, as a number: on is 1 and off is 0.
    pub fn start(&self) -> f32 {
        match self {
            Self::Bool { start, .. } => f32::from(*start),
            Self::Number { start, .. } => *start,
            Self::Trigger => 0.0,
        }
    }

    /// The flag that it follows.
    pub fn flag(&self) -> Option<&Id> {
        match self {
            Self::Bool { flag, .. } | Self::Number { flag, .. } => flag.as_ref(),
            Self::Trigger => None,
        }
    }

    /// The designer's word for its kind.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Bool { .. } => "switch",
            Self::Number { .. } => "number",
            Self::Trigger => "trigger",
        }
    }
}

/// What a figure does for a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct State {
    /// One clip, or several that are blended.
    pub plays: Plays,
    /// What happens at the clip's end.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Repeat,
    /// How fast it plays: 2 is twice as fast, and 0 holds its first frame.
    #[serde(skip_serializing_if = "is_one")]
    #[reflect(@Bounds(0.0, 100.0))]
    pub speed: f32,
    /// Whether it plays from the clip's end to its start.
    #[serde(skip_serializing_if = "is_default")]
    pub backwards: bool,
    /// What it tells the game, once in each pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
}

impl Default for State {
    fn default() -> Self {
        Self::playing("", Repeat::Loop)
    }
}

impl State {
    /// A state that plays one clip at its own speed.
    pub fn playing(clip: impl Into<Id>, repeat: Repeat) -> Self {
        Self { plays: Plays::Clip(clip.into()), repeat, speed: 1.0, backwards: false, events: Vec::new() }
    }
}

/// The clips of a state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Clone)]
pub enum Plays {
    /// One clip.
    Clip(#[reflect(@Names::Clip)] Id),
    /// Clips on a line, mixed by where a number lies between them. They keep in step with each other.
    Blend {
        /// The number.
        #[reflect(@Names::Parameter)]
        by: Id,
        /// Each clip, with the value at which it plays alone.
        stops: Vec<Stop>,
        /// The milliseconds that the mix takes to cross the whole line, when the number jumps.
        #[serde(default = "usual_ease")]
        #[reflect(@Initial(150.0), @Bounds(0.0, 60_000.0))]
        ease_ms: u32,
    },
    /// Clips on a plane, mixed by where two numbers lie among them. They keep in step with each other.
    Blend2D {
        /// The number that goes across.
        #[reflect(@Names::Parameter)]
        x: Id,
        /// The number that goes down.
        #[reflect(@Names::Parameter)]
        y: Id,
        /// Each clip, with the values at which it plays alone.
        points: Vec<BlendPoint>,
        /// The milliseconds that the mix takes to cross the whole plane, when the numbers jump.
        #[serde(default = "usual_ease")]
        #[reflect(@Initial(150.0), @Bounds(0.0, 60_000.0))]
        ease_ms: u32,
    },
}

/// A clip on a blend's line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Stop {
    /// The clip.
    #[reflect(@Names::Clip)]
    pub clip: Id,
    /// The value at which it plays alone.
    #[reflect(@Bounds(-1e6, 1e6))]
    pub at: f32,
}

/// A clip on a blend's plane.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct BlendPoint {
    /// The clip.
    #[reflect(@Names::Clip)]
    pub clip: Id,
    /// The values at which it plays alone.
    #[reflect(@Bounds(-1e6, 1e6))]
    pub at: (f32, f32),
}

impl Plays {
    /// A blend along a number.
    pub fn blend(by: impl Into<Id>, stops: Vec<Stop>) -> Self {
        Self::Blend { by: by.into(), stops, ease_ms: usual_ease() }
    }

    /// A blend over two numbers.
    pub fn blend_2d(x: impl Into<Id>, y: impl Into<Id>, points: Vec<BlendPoint>) -> Self {
        Self::Blend2D { x: x.into(), y: y.into(), points, ease_ms: usual_ease() }
    }

    /// Each clip, with its place in the blend.
    pub fn clips(&self) -> Vec<(&Id, [f32; 2])> {
        match self {
            Self::Clip(clip) => vec![(clip, [0.0; 2])],
            Self::Blend { stops, .. } => stops.iter().map(|stop| (&stop.clip, [stop.at, 0.0])).collect(),
            Self::Blend2D { points, .. } => points.iter().map(|point| (&point.clip, point.at.into())).collect(),
        }
    }

    /// The parameters that go across and down.
    pub fn axes(&self) -> [Option<&Id>; 2] {
        match self {
            Self::Clip(_) => [None, None],
            Self::Blend { by, .. } => [Some(by), None],
            Self::Blend2D { x, y, .. } => [Some(x), Some(y)],
        }
    }
}

/// What a state does at its clip's end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Repeat {
    /// It starts again.
    #[default]
    Loop,
    /// It holds the last frame.
    Once,
    /// It turns round. Each way is a pass.
    PingPong,
}

/// A moment of a state that the game hears of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Event {
    /// Its name. A blow lands on `hit`.
    pub name: Id,
    /// Its time as a part of the clip, from 0 to 1, so that it suits clips of any length.
    #[reflect(@Bounds(0.0, 1.0))]
    pub at: f32,
}

impl Event {
    /// The event on which a blow lands.
    pub const HIT: &str = "hit";
}

impl Default for Event {
    fn default() -> Self {
        Self { name: Self::HIT.into(), at: 0.5 }
    }
}

impl Graph {
    /// The clips that it names.
    pub fn clips(&self) -> BTreeSet<&Id> {
        self.states.values().flat_map(|state| state.plays.clips()).map(|(clip, _)| clip).collect()
    }

    /// Whether a transition waits for a trigger, which it would use up.
    pub(crate) fn uses_trigger(&self, transition: &Transition) -> bool {
        let is_trigger = |name| self.parameters.get(name) == Some(&Parameter::Trigger);
        transition.when.iter().any(|test| matches!(test, Test::Is(name) if is_trigger(name)))
    }

    /// The transitions that can leave a state, by index, in the order in which they are asked. One from
    /// any state leads back into the same state only on a trigger, or it would restart it on every step.
    pub(crate) fn ways_out(&self, state: &str) -> Vec<usize> {
        let leaves = |way: &Transition| match &way.from {
            Some(from) => from == state,
            None => way.to != state || self.uses_trigger(way),
        };
        let mut ways: Vec<_> = self.transitions.iter().enumerate().filter(|(_, way)| leaves(way)).collect();
        ways.sort_by_key(|(_, way)| std::cmp::Reverse(way.priority));
        ways.into_iter().map(|(index, _)| index).collect()
    }

    /// Takes a state out, with its transitions. If it was the entry, the first that is left becomes that.
    pub fn remove_state(&mut self, state: &str) {
        self.states.remove(state);
        self.canvas.remove(state);
        self.transitions.retain(|way| way.to != state && way.from.as_deref() != Some(state));
        if self.entry == state {
            self.entry = self.states.keys().next().cloned().unwrap_or_default();
        }
    }
}
