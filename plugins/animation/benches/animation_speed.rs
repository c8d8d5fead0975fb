//! How fast 10,000 animators step, and that they allocate nothing meanwhile.
#![expect(clippy::unwrap_used, reason = "a benchmark stops at a fault")]

use std::alloc::System;
use std::hint::black_box;
use std::process::ExitCode;
use std::sync::Arc;

use barrow_animation::{Animator, Machine};
use barrow_bench::{Report, Target, median, timed};
use barrow_engine::rng::Rng;
use barrow_engine::text;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const COUNT: usize = 10_000;
const STEPS: usize = 1_200;

const GRAPH: &str = r#"Animation(
    entry: "move",
    parameters: {"attack": Trigger, "dead": Bool, "hurt": Trigger, "speed": Number},
    states: {
        "attack": (plays: Clip("attack"), repeat: Once, events: [(name: "hit", at: 0.5)]),
        "fall": (plays: Clip("fall"), repeat: Once),
        "flinch": (plays: Clip("flinch"), repeat: Once),
        "move": (
            plays: Blend(by: "speed", stops: [(clip: "idle", at: 0), (clip: "walk", at: 1), (clip: "run", at: 2)]),
            events: [(name: "step", at: 0.25), (name: "step", at: 0.75)],
        ),
    },
    transitions: [
        (to: "fall", when: [Is("dead")], fade_ms: 100, priority: 2),
        (to: "flinch", when: [Is("hurt"), Not("dead")], fade_ms: 100, priority: 1),
        (from: "move", to: "attack", when: [Is("attack")], fade_ms: 150),
        (from: "attack", to: "move", exit_time: 1, fade_ms: 200),
        (from: "flinch", to: "move", exit_time: 1, fade_ms: 200),
    ],
)"#;
const CLIPS: &str = r#"Clips(art: Model(path: "a.glb"), clips: {"attack": (seconds: 0.5), "fall": (seconds: 1),
    "flinch": (seconds: 0.3), "idle": (seconds: 2), "run": (seconds: 0.5), "walk": (seconds: 0.8)})"#;

fn main() -> ExitCode {
    let machine = Arc::new(Machine::new(text::read(GRAPH).value.unwrap(), text::read(CLIPS).value.unwrap()));
    let parameters = ["attack", "hurt", "speed"].map(|name| machine.parameter(name).unwrap());
    let (mut animators, mut rng) = (vec![Animator::new(machine, 60); COUNT], Rng::fork(1, "bench"));
    let (mut times, mut events, mut fading) = (Vec::with_capacity(STEPS), 0, 0);
    let heap = Region::new(HEAP);
    for _ in 0..STEPS {
        // Each animator is told something about once a second.
        for _ in 0..COUNT / 60 {
            let (which, value) = (rng.below(3), rng.below(3) as f32);
            animators[rng.below(COUNT)].set_numbered(parameters[which], if which == 2 { value } else { 1.0 });
        }
        times.push(timed(|| black_box(&mut animators).iter_mut().for_each(|it| it.step(|_| events += 1))).0);
        fading += animators.iter().filter(|animator| animator.fade().is_some()).count();
    }
    let allocations = heap.change().allocations + heap.change().reallocations;
    let mut report = Report::new("Animation: 10,000 animators");
    let busy = format!("{}% in a crossfade, {} events a step", 100 * fading / (COUNT * STEPS), events / STEPS);
    report.figure_with("one step of all, the median", median(times) * 1e3, "ms", Target::AtMost(0.5), busy);
    report.figure("allocations", allocations as f64, "", Target::AtMost(0.0));
    report.finish()
}
