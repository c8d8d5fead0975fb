//! The rules of a step, one by one.

use barrow_animation::{Animator, Graph};

use crate::support::*;

fn holds(animator: &Animator, transition: usize) -> String {
    animator.holds(transition).iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_clip_loops_holds_or_turns_round_at_its_speed() {
    let parts = |state: &str| {
        let mut animator = animator(&graph(&format!(r#""a": (plays: Clip("1"), {state})"#), ""));
        [15, 30, 30, 60].map(|steps| {
            run(&mut animator, steps);
            (animator.pose().samples[0].playhead * 100.0).round() as u32
        })
    };
    assert_eq!(parts(""), [25, 75, 25, 25]);
    assert_eq!(parts("repeat: Once"), [25, 75, 100, 100]);
    assert_eq!(parts("repeat: PingPong"), [25, 75, 75, 25]);
    assert_eq!(parts("repeat: Once, backwards: true"), [75, 25, 0, 0]);
    assert_eq!(parts("speed: 0.4"), [10, 30, 50, 90]);
    assert_eq!(parts("speed: 0"), [0; 4]);
}

#[test]
fn an_exit_time_falls_on_its_very_step() {
    for (seconds, exit, step) in
        [("0.3", 1.0, 18), ("0.5", 0.6, 18), ("0.1", 1.0, 6), ("1", 2.5, 150), ("0.7", 1.0, 42)]
    {
        let states = format!(r#""a": (plays: Clip("{seconds}")), "b": (plays: Clip("1"))"#);
        let mut animator = animator(&graph(&states, &format!(r#"(from: "a", to: "b", exit_time: {exit})"#)));
        assert_eq!(steps_to(&mut animator, "b"), Some(step), "{exit} of {seconds} s");
    }
}

#[test]
fn a_loop_is_left_only_at_its_exit_time_but_a_held_frame_at_any_time_after() {
    for (repeat, steps) in [("Loop", 50), ("PingPong", 50), ("Once", 1)] {
        let states = format!(r#""a": (plays: Clip("1"), repeat: {repeat}), "b": (plays: Clip("1"))"#);
        let mut animator = animator(&graph(&states, r#"(from: "a", to: "b", when: [Is("on")], exit_time: 1)"#));
        run(&mut animator, 70);
        animator.set("on", true);
        assert_eq!(steps_to(&mut animator, "b"), Some(steps), "{repeat}");
    }
}

#[test]
fn the_highest_priority_wins_and_then_the_earlier() {
    for (priority, winner) in [(0, "b"), (1, "c"), (-1, "b")] {
        let ways =
            format!(r#"(from: "a", to: "b", when: [Is("on")]), (to: "c", when: [Is("on")], priority: {priority})"#);
        let mut animator = animator(&graph(ABC, &ways));
        animator.set("on", true);
        run(&mut animator, 1);
        assert_eq!(animator.state(), winner);
    }
}

#[test]
fn a_trigger_waits_until_the_transition_that_takes_it_uses_it_up() {
    let ways = r#"(from: "a", to: "b", when: [Is("go"), Is("on")]), (from: "b", to: "c", when: [Is("go")]),
        (from: "a", to: "c", when: [Is("stop"), Is("on")])"#;
    let mut animator = animator(&graph(ABC, ways));
    animator.set("go", true);
    animator.set("stop", true);
    run(&mut animator, 100);
    assert_eq!((animator.state().as_str(), animator.value("go")), ("a", Some(1.0)));
    animator.set("on", true);
    run(&mut animator, 100);
    assert_eq!(animator.state(), "b", "one firing must not take two transitions");
    assert_eq!(["go", "stop", "on"].map(|name| animator.value(name).unwrap()), [0.0, 1.0, 1.0]);
}

#[test]
fn any_state_restarts_the_current_state_only_on_a_trigger() {
    let mut animator = animator(&graph(ABC, r#"(to: "b", when: [Is("on")]), (to: "b", when: [Is("go")])"#));
    animator.set("on", true);
    run(&mut animator, 31);
    assert!(is_near(animator.part(), 0.5));
    animator.set("go", true);
    run(&mut animator, 1);
    assert_eq!((animator.part(), animator.taken()), (0.0, Some(1)));
}

#[test]
fn an_interrupted_crossfade_goes_on_from_the_weights_that_it_had() {
    let ways = r#"(from: "a", to: "b", when: [Is("go")], fade_ms: 1000), (to: "c", when: [Is("stop")], fade_ms: 500)"#;
    let mut animator = animator(&graph(ABC, ways));
    let mut after = |trigger: &str, steps| {
        animator.set(trigger, true);
        run(&mut animator, steps);
        ["a", "b", "c"].map(|state| (animator.weight_of(state) * 100.0).round() as u32)
    };
    assert_eq!(after("go", 1), [100, 0, 0]);
    assert_eq!(after("", 23), [62, 38, 0]);
    assert_eq!(after("stop", 1), [60, 40, 0]);
    assert_eq!(after("", 15), [30, 20, 50]);
    assert_eq!(after("", 15), [0, 0, 100]);
    assert_eq!((animator.fade(), animator.pose().samples.len()), (None, 1));
}

#[test]
fn events_fire_in_the_order_of_the_playhead_and_at_both_ends() {
    let events = r#"events: [(name: "end", at: 1), (name: "start", at: 0), (name: "mid", at: 0.25)]"#;
    let heard = |state: &str, steps| {
        run(&mut animator(&graph(&format!(r#""a": (plays: Clip("0.2"), {events}, {state})"#), "")), steps)
    };
    assert_eq!(heard("", 15), "1:start 3:mid 12:end 12:start 15:mid");
    assert_eq!(heard("repeat: Once", 99), "1:start 3:mid 12:end");
    assert_eq!(heard("repeat: Once, backwards: true", 99), "1:end 9:mid 12:start");
    assert_eq!(heard("repeat: PingPong", 23), "1:start 3:mid 12:end 12:end 21:mid");
    assert_eq!(heard("speed: 27", 1), "1:start 1:mid 1:end 1:start 1:mid 1:end 1:start 1:mid");
}

#[test]
fn a_state_s_last_event_fires_before_it_is_left_and_the_next_one_s_first_as_it_is_entered() {
    let states = r#""a": (plays: Clip("0.1"), repeat: Once, events: [(name: "last", at: 1)]),
        "b": (plays: Clip("1"), events: [(name: "first", at: 0)])"#;
    let mut animator = animator(&graph(states, r#"(from: "a", to: "b", exit_time: 1, fade_ms: 300)"#));
    assert_eq!(run(&mut animator, 60), "6:last 6:first");
}

#[test]
fn a_line_mixes_the_two_neighbours_and_keeps_them_in_step() {
    let stops = r#"[(clip: "1", at: 0), (clip: "3", at: 4), (clip: "2", at: 2)]"#;
    let mut animator = animator(&graph(&format!(r#""a": (plays: Blend(by: "x", stops: {stops}, ease_ms: 0))"#), ""));
    for (x, wanted) in
        [(-5.0, [1.0, 0.0, 0.0]), (0.5, [0.75, 0.25, 0.0]), (3.0, [0.0, 0.5, 0.5]), (9.0, [0.0, 0.0, 1.0])]
    {
        animator.set("x", x as f32);
        run(&mut animator, 1);
        assert_eq!(["1", "2", "3"].map(|clip| animator.pose().weight(clip)), wanted, "at {x}");
    }
    animator.set("x", 1.0_f32);
    let before = animator.part();
    run(&mut animator, 45);
    let pose = animator.pose();
    assert!(is_near(animator.part() - before, 0.5), "a pass takes the mean of 1 s and 2 s");
    assert!(is_near(pose.samples[0].playhead * 2.0, pose.samples[1].playhead));
}

#[test]
fn a_plane_plays_each_clip_alone_on_its_own_point() {
    let points =
        r#"[(clip: "1", at: (0, 0)), (clip: "2", at: (1, 0)), (clip: "3", at: (0, 1)), (clip: "4", at: (-1, 0))]"#;
    let mut animator = animator(&graph(&format!(r#""a": (plays: Blend2D(x: "x", y: "y", points: {points}))"#), ""));
    let mut at = |x: f32, y: f32| {
        animator.set("x", x);
        animator.set("y", y);
        run(&mut animator, 10);
        ["1", "2", "3", "4"].map(|clip| animator.pose().weight(clip))
    };
    assert_eq!([at(0.0, 0.0)[0], at(1.0, 0.0)[1], at(0.0, 1.0)[2], at(-1.0, 0.0)[3]], [1.0; 4]);
    let [_, right, down, left] = at(0.5, 0.5);
    assert!(is_near(right, down) && right > 0.3 && left == 0.0);
}

#[test]
fn clips_of_no_length_and_instant_cycles_take_a_step_each() {
    let states = r#""a": (plays: Clip("0"), events: [(name: "a", at: 0.5)]), "b": (plays: Clip("missing"), events: [(name: "b", at: 0)])"#;
    for more in ["", "exit_time: 1", "exit_time: 0", "fade_ms: 5000"] {
        let ways = format!(r#"(from: "a", to: "b", {more}), (from: "b", to: "a", {more})"#);
        let mut animator = animator(&graph(states, &ways));
        for step in 1..=2_000 {
            run(&mut animator, 1);
            let pose = animator.pose();
            assert_eq!(animator.state(), ["a", "b"][step % 2], "{more}");
            assert!(is_near(pose.samples.iter().map(|sample| sample.weight).sum(), 1.0));
            assert!(pose.samples.iter().all(|sample| sample.playhead == 0.0 && sample.part.is_finite()));
        }
    }
}

#[test]
fn a_broken_graph_and_wild_numbers_still_run() {
    let mut empty = animator(&Graph::default());
    assert_eq!((run(&mut empty, 3), empty.pose().samples.len()), (String::new(), 0));
    let states = r#""b": (plays: Blend(by: "x", stops: [(clip: "inf", at: 1e30), (clip: "NaN", at: 1e30), (clip: "-1", at: -1e30)]), speed: 1e30)"#;
    let mut animator = animator(&graph(states, r#"(to: "nowhere"), (from: "b", to: "b", when: [Not("nothing")])"#));
    for x in [f32::NAN, f32::INFINITY, f32::MIN] {
        animator.set("x", x);
        run(&mut animator, 20);
        assert!(is_near(animator.pose().samples.iter().map(|sample| sample.weight + 0.0 * sample.playhead).sum(), 1.0));
    }
    assert_eq!([0, 1, 9].map(|way| holds(&animator, way)), ["it names a state or a parameter that is missing"; 3]);
}

#[test]
fn a_transition_says_all_that_holds_it_back() {
    let ways = r#"(from: "a", to: "b", when: [Is("go"), Above(parameter: "x", value: 2), Not("on")], exit_time: 0.75),
        (from: "b", to: "c"), (to: "a", when: [Is("on")]), (from: "a", to: "b", when: [Is("stop")]), (to: "c", when: [Is("stop")], priority: 1)"#;
    let mut animator = animator(&graph(ABC, ways));
    run(&mut animator, 90);
    animator.set("on", true);
    animator.set("stop", true);
    let wanted = [
        "go has not been fired; x is 0, and must be above 2; on is on; the clip is at 50%, and its exit time is at 75%",
        "the current state is a",
        "a is playing already",
        "the transition from any state to c goes first",
        "",
    ];
    assert_eq!([0, 1, 2, 3, 4].map(|way| holds(&animator, way)), wanted);
}

#[test]
fn settling_skips_what_only_leads_somewhere() {
    let states = r#""a": (plays: Clip("1")), "b": (plays: Clip("1"), repeat: Once, events: [(name: "creak", at: 0.5)]), "c": (plays: Clip("1"), repeat: Once)"#;
    let mut animator = animator(&graph(
        states,
        r#"(from: "a", to: "b", when: [Is("on")], fade_ms: 200), (from: "b", to: "c", exit_time: 1)"#,
    ));
    animator.set("on", true);
    animator.settle(0.3);
    assert_eq!((animator.state().as_str(), animator.part(), animator.is_still()), ("c", 1.0, true));
    assert_eq!(run(&mut animator, 100), "");
}
