//! What holds of every graph, on graphs made at random.

use std::collections::BTreeMap;

use barrow_animation::{Animator, BlendPoint, Event, Graph, Plays, Repeat, State, Stop, Test, Transition};
use barrow_engine::rng::Rng;
use barrow_engine::{Id, hash};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

const STATES: [&str; 4] = ["a", "b", "c", "d"];

fn one_of<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    rng.pick(choices).unwrap().clone()
}

fn random_state(rng: &mut Rng) -> State {
    let clips: Vec<Id> =
        (0..3).map(|_| one_of(rng, &["0", "0.01", "0.1", "0.33", "0.5", "2", "missing"]).into()).collect();
    let stops = clips.iter().zip([0.0, 1.0, 2.0]).map(|(clip, at)| Stop { clip: clip.clone(), at });
    let points = clips.iter().zip([(0.0, 0.0), (2.0, 0.0), (0.0, 2.0)]);
    let plays = match rng.below(4) {
        0 => Plays::Blend { by: "x".into(), stops: stops.collect(), ease_ms: 1_000 },
        1 => {
            let points = points.map(|(clip, at)| BlendPoint { clip: clip.clone(), at }).collect();
            Plays::Blend2D { x: "x".into(), y: "y".into(), points, ease_ms: 1_000 }
        }
        _ => Plays::Clip(clips[0].clone()),
    };
    let event = |number| Event { name: format!("e{number}").into(), at: one_of(rng, &[0.0, 0.1, 0.5, 0.77, 1.0]) };
    State {
        plays,
        events: (0..3).map(event).collect(),
        repeat: one_of(rng, &[Repeat::Loop, Repeat::Once, Repeat::PingPong]),
        speed: one_of(rng, &[0.0, 0.3, 1.0, 1.0, 2.0, 37.0]),
        backwards: rng.chance(0.3),
    }
}

fn random_graph(rng: &mut Rng, fades: &[u32]) -> Graph {
    let tests = [
        Test::Is("on".into()),
        Test::Not("on".into()),
        Test::Is("go".into()),
        Test::Is("stop".into()),
        Test::Above { parameter: "x".into(), value: 1.0 },
        Test::Below { parameter: "y".into(), value: 0.5 },
        Test::Equals { parameter: "x".into(), value: 2.0 },
    ];
    let mut graph = graph("", "");
    graph.states = STATES.into_iter().map(|name| (name.into(), random_state(rng))).collect();
    for _ in 0..rng.below(9) {
        graph.transitions.push(Transition {
            from: rng.chance(0.8).then(|| one_of(rng, &STATES).into()),
            to: one_of(rng, &STATES).into(),
            when: (0..rng.below(3)).map(|_| one_of(rng, &tests)).collect(),
            exit_time: one_of(rng, &[None, None, None, Some(0.0), Some(0.4), Some(1.0), Some(2.5)]),
            fade_ms: one_of(rng, fades),
            priority: rng.between(0, 2),
        });
    }
    graph
}

fn meddle(rng: &mut Rng, animators: &mut [&mut Animator]) {
    let name = one_of(rng, &["on", "go", "stop", "x", "y"]);
    let value = rng.below(if name.len() == 1 { 4 } else { 2 }) as f32;
    animators.iter_mut().for_each(|animator| _ = animator.set(name, value));
}

fn weights(animator: &Animator) -> BTreeMap<Id, f32> {
    let (graph, pose) = (animator.machine().graph(), animator.pose());
    graph.clips().into_iter().map(|clip| (clip.clone(), pose.weight(clip))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn weights_sum_to_1_and_never_jump_however_often_fades_are_interrupted(seed: u64) {
        let mut rng = Rng::fork(seed, "weights");
        let mut animator = animator(&random_graph(&mut rng, &[500, 1_000]));
        let mut before = weights(&animator);
        for _ in 0..200 {
            if rng.chance(0.3) {
                meddle(&mut rng, &mut [&mut animator]);
            }
            animator.step(|_| {});
            let (now, between) = (weights(&animator), animator.pose_between(0.6));
            prop_assert!(is_near(now.values().sum(), 1.0), "{now:?}");
            prop_assert!(is_near(between.samples.iter().map(|sample| sample.weight).sum(), 1.0));
            prop_assert!(between.samples.iter().all(|sample| (0.0..=1.0).contains(&sample.part) && sample.playhead <= 2.0));
            // A fade moves a thirtieth in a step at most, and so does a blend, on each of two axes.
            prop_assert!(now.iter().all(|(clip, weight)| (weight - before[clip]).abs() <= 0.1), "{before:?} to {now:?}");
            before = now;
        }
    }

    #[test]
    fn each_event_fires_exactly_once_a_pass_at_any_speed(seed: u64) {
        let mut rng = Rng::fork(seed, "events");
        let (mut graph, state) = (graph("", ""), random_state(&mut rng));
        graph.states.insert("a".into(), state.clone());
        let (mut animator, mut counts) = (animator(&graph), BTreeMap::<Id, u32>::new());
        for _ in 0..rng.between(1, 150) {
            meddle(&mut rng, &mut [&mut animator]);
            animator.step(|name| *counts.entry(name.clone()).or_default() += 1);
        }
        let played = f64::from(animator.passes());
        for event in &state.events {
            let fired_by = |time: f64| {
                let passes = 0..if state.repeat == Repeat::Once { 1 } else { time as u32 + 1 };
                let runs_back = |pass: u32| state.backwards != (state.repeat == Repeat::PingPong && pass % 2 == 1);
                passes.filter(|pass| f64::from(*pass) + f64::from(if runs_back(*pass) { 1.0 - event.at } else { event.at }) <= time).count() as u32
            };
            let (count, slack) = (counts.get(&event.name).copied().unwrap_or(0), 1e-5 + played * 1e-6);
            prop_assert!((fired_by(played - slack)..=fired_by(played + slack)).contains(&count), "{count} of {event:?} in {played}");
        }
    }

    #[test]
    fn sleeping_gives_just_what_stepping_does(seed: u64) {
        let mut rng = Rng::fork(seed, "sleep");
        let mut stepped = animator(&random_graph(&mut rng, &[0, 100, 700]));
        let mut slept = stepped.clone();
        for _ in 0..30 {
            meddle(&mut rng, &mut [&mut stepped, &mut slept]);
            let (steps, mut heard, mut at) = (rng.below(90) as u32, Vec::new(), 0);
            while at < steps {
                let rest = slept.rest().min((steps - at).into());
                slept.skip(rest);
                at += rest as u32;
                if at < steps {
                    at += 1;
                    slept.step(|name| heard.push(format!("{at}:{name}")));
                }
            }
            prop_assert_eq!(run(&mut stepped, steps), heard.join(" "));
            prop_assert_eq!(hash::of(&stepped), hash::of(&slept));
        }
    }

    #[test]
    fn a_transition_is_taken_just_when_nothing_holds_it_back(seed: u64) {
        let mut rng = Rng::fork(seed, "holds");
        let graph = random_graph(&mut rng, &[0, 200]);
        let mut animator = animator(&graph);
        for _ in 0..120 {
            meddle(&mut rng, &mut [&mut animator]);
            let free: Vec<usize> = (0..graph.transitions.len()).filter(|way| animator.holds(*way).is_empty()).collect();
            let (state, taken, played) = (animator.state().clone(), animator.taken(), animator.passes());
            animator.step(|_| {});
            match free[..] {
                [] => prop_assert!(*animator.state() == state && animator.taken() == taken && animator.passes() >= played),
                [way] => prop_assert!(animator.taken() == Some(way) && animator.passes() == 0.0),
                _ => prop_assert!(false, "{free:?} are all free"),
            }
        }
    }

    #[test]
    fn what_is_said_never_to_be_taken_or_reached_never_is(seed: u64) {
        use barrow_animation::Flaw;
        let mut rng = Rng::fork(seed, "faults");
        let graph = random_graph(&mut rng, &[0]);
        let (mut animator, faults) = (animator(&graph), graph.faults());
        for _ in 0..400 {
            meddle(&mut rng, &mut [&mut animator]);
            animator.step(|_| {});
            let now = [Some(Flaw::Unreachable(animator.state().clone())), animator.taken().map(Flaw::NeverTaken)];
            prop_assert!(faults.iter().all(|fault| !now.contains(&Some(fault.flaw.clone()))), "{now:?}");
        }
    }

    #[test]
    fn any_graph_survives_its_text(seed: u64) {
        let graph = random_graph(&mut Rng::fork(seed, "text"), &[0, 150]);
        prop_assert_eq!(&read::<Graph>(&barrow_engine::text::write(&graph).unwrap()), &graph);
    }
}
