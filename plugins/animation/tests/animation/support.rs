//! Graphs from text, on clips whose names say their lengths.

use std::sync::Arc;

use barrow_animation::{Animator, Clip, ClipSet, Graph, Machine};
use barrow_engine::text;

pub fn read<T: serde::de::DeserializeOwned>(source: &str) -> T {
    let reading = text::read(source);
    assert!(reading.unknown.is_empty(), "{:?}", reading.unknown);
    reading.value.unwrap()
}

/// A graph that enters `a`, with the switch `on`, the numbers `x` and `y`, and the triggers `go` and `stop`.
pub fn graph(states: &str, transitions: &str) -> Graph {
    read(&format!(
        r#"Animation(entry: "a", states: {{{states}}}, transitions: [{transitions}],
        parameters: {{"on": Bool, "x": Number, "y": Number, "go": Trigger, "stop": Trigger}})"#
    ))
}

/// Three states that loop a second's clip each.
pub const ABC: &str = r#""a": (plays: Clip("1")), "b": (plays: Clip("1.0")), "c": (plays: Clip("1.00"))"#;

/// An animator at 60 steps a second, on clips that each last as many seconds as their names say.
pub fn animator(graph: &Graph) -> Animator {
    let clip = |name: &barrow_engine::Id| Some((name.clone(), Clip { seconds: name.parse().ok()?, ..Clip::default() }));
    let clips = ClipSet { clips: graph.clips().into_iter().filter_map(clip).collect(), ..ClipSet::default() };
    Animator::new(Arc::new(Machine::new(graph.clone().into(), clips.into())), 60)
}

/// Runs some steps, and gives each event after the number of its step, from 1.
pub fn run(animator: &mut Animator, steps: u32) -> String {
    let mut heard = Vec::new();
    (1..=steps).for_each(|step| animator.step(|name| heard.push(format!("{step}:{name}"))));
    heard.join(" ")
}

/// The steps until it is in a state.
pub fn steps_to(animator: &mut Animator, state: &str) -> Option<u32> {
    (1..=1_000).find(|_| {
        animator.step(|_| {});
        animator.state() == state
    })
}

pub fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() < 1e-4
}
