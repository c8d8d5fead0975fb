//! What a graph is found to have wrong with it.

use crate::support::*;

fn faults(states: &str, transitions: &str) -> Vec<String> {
    graph(states, transitions).faults().into_iter().map(|fault| fault.message).collect()
}

const RING: &str = r#"(from: "a", to: "b", when: [Is("go")]), (from: "b", to: "c", exit_time: 1), (from: "c", to: "a", when: [Above(parameter: "x", value: 1)])"#;

#[test]
fn a_sound_graph_has_no_faults() {
    assert_eq!(faults(ABC, RING), [""; 0]);
    assert_eq!(faults(r#""a": (plays: Clip("1"))"#, ""), [""; 0]);
}

#[test]
fn a_state_must_be_reached_and_left_unless_it_is_where_any_state_ends() {
    let wanted = [
        "the state b is a dead end: no transition leads on from it",
        "no transition leads to the state c from the entry",
    ];
    assert_eq!(faults(ABC, r#"(from: "a", to: "b", when: [Is("go")])"#), wanted);
    let falling = r#""a": (plays: Clip("1")), "b": (plays: Clip("1"), repeat: Once)"#;
    assert_eq!(faults(falling, r#"(to: "b", when: [Is("on")])"#), [""; 0]);
    assert_eq!(faults(falling, r#"(to: "b", when: [Is("go")])"#), [wanted[0]]);
}

#[test]
fn a_transition_that_can_never_be_taken_says_why() {
    let why = |way: &str| {
        faults(ABC, &format!("{RING}, {way}")).join("\n").split_once("taken: ").map(|(_, why)| why.to_owned())
    };
    for (way, wanted) in [
        (r#"(from: "a", to: "c", when: [Is("on"), Not("on")])"#, Some("no value of on passes its tests")),
        (
            r#"(from: "a", to: "c", when: [Above(parameter: "x", value: 2), Below(parameter: "x", value: 2)])"#,
            Some("no value of x passes its tests"),
        ),
        (r#"(from: "a", to: "c", when: [Above(parameter: "on", value: 1)])"#, Some("no value of on passes its tests")),
        (r#"(from: "a", to: "c", when: [Above(parameter: "x", value: 2), Below(parameter: "x", value: 2.001)])"#, None),
        (r#"(from: "a", to: "c", when: [Is("go"), Is("on")])"#, Some("the one from a to b always goes first")),
        (r#"(from: "a", to: "c", when: [Is("go"), Is("on")], priority: 1)"#, None),
        (
            r#"(from: "c", to: "b", when: [Equals(parameter: "x", value: 3)])"#,
            Some("the one from c to a always goes first"),
        ),
        (r#"(from: "c", to: "b", when: [Above(parameter: "x", value: 0)])"#, None),
        (r#"(from: "b", to: "a", exit_time: 1)"#, Some("the one from b to c always goes first")),
        (r#"(from: "b", to: "a", exit_time: 1.5)"#, Some("the one from b to c always goes first")),
        (r#"(from: "b", to: "a", when: [Is("stop")])"#, None),
    ] {
        assert_eq!(why(way).as_deref(), wanted, "{way}");
    }
    let frozen = faults(r#""a": (plays: Clip("1"), speed: 0)"#, r#"(from: "a", to: "a", exit_time: 1)"#);
    assert!(frozen[0].ends_with("a has a speed of 0, and so never comes to its exit time"), "{frozen:?}");
}

#[test]
fn a_ring_that_waits_for_nothing_is_found_once() {
    let found = faults(ABC, r#"(from: "a", to: "b"), (from: "b", to: "c"), (from: "c", to: "b")"#);
    assert_eq!(found, ["transitions that wait for nothing lead from b round to itself"]);
}
