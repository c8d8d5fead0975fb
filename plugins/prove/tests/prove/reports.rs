//! What can never happen, bypassed gates, and the order of things.

use std::sync::Arc;

use barrow_project::Compiled;
use barrow_prove::{Limits, Question, Review};

use crate::support::{files, level, project};
use crate::verdicts::{KEY, VAULT, corridor};

pub fn review(adventure: &Arc<Compiled>) -> Review {
    Question::default().ask(adventure).ok().unwrap().review(&Limits::default())
}

fn texts(review: &Review) -> Vec<&str> {
    review.findings.iter().map(|finding| &*finding.text).collect()
}

#[test]
fn what_lies_behind_a_door_that_nothing_opens_is_reported() {
    let things = r#""cell": (at: (3, 1), kind: Door(gate: HasItem(item: "gem"))), "loot": (at: (3, 2), kind: Item(item: "gem")),"#;
    let triggers = r#"(id: "inside", when: AreaEntered(level: "a", area: "nook")), (id: "outside", when: AreaEntered(level: "a", area: "far")),
        (id: "rich", when: AreaEntered(level: "a", area: "far"), conditions: [HasItem(item: "gem")]),
        (id: "back", when: AreaEntered(level: "a", area: "near"), conditions: [DoorIs(level: "a", door: "vault")])"#;
    let review = review(&corridor(&[things, KEY, VAULT].concat(), triggers));
    assert_eq!(
        texts(&review),
        [
            "The trigger inside can never fire.",
            "The trigger rich can never fire.",
            "The area nook in a can never be reached.",
            "The door cell in a can never be opened.",
            "The Gem (loot) in a can never be picked up.",
        ]
    );
    assert_eq!(review.undecided, 0);
}

#[test]
fn a_gate_with_a_way_around_it_is_reported() {
    let entities = [KEY, VAULT, r#""start": (at: (0, 0), kind: Start), "goal": (at: (7, 0), kind: Goal)"#].concat();
    let with =
        |below| review(&project(&files(&[("a", level(&["........", "####.#.#", below], &entities, ""))], "", "")));
    assert_eq!(texts(&with("####.#.#")), [""; 0]);
    assert_eq!(
        texts(&with("####...#")),
        ["The door vault in a can be bypassed: both its sides can be reached while it is shut."]
    );
}

#[test]
fn gated_stairs_beside_free_ones_are_reported_and_gated_stairs_back_are_not() {
    let with = |more: &str| {
        let a = [
            KEY,
            more,
            r#""start": (at: (0, 0), kind: Start), "down": (at: (2, 0), kind: Stairs(level: "b", to: "up", gate: HasItem(item: "key")))"#,
        ];
        let b = r#""up": (at: (0, 0), kind: Stairs(level: "a", to: "down", gate: HasItem(item: "key"))), "goal": (at: (2, 0), kind: Goal)"#;
        review(&project(&files(&[("a", level(&["...."], &a.concat(), "")), ("b", level(&["..."], b, ""))], "", "")))
    };
    assert_eq!(texts(&with("")), [""; 0]);
    assert_eq!(
        texts(&with(r#""chute": (at: (3, 0), kind: Stairs(level: "b", to: "up")),"#)),
        ["The gate of the stairs down in a can be bypassed: another way leads where they do."]
    );
}

#[test]
fn the_order_has_only_what_every_win_needs_and_keeps_independent_things_apart() {
    let things = r#""lever": (at: (3, 2), kind: Lever(flag: "up")), "gate": (at: (7, 0), kind: Door(locked: true)),
        "loot": (at: (2, 0), kind: Item(item: "gem")),"#;
    let raise = r#"(id: "raise", when: FlagSet(key: "up"), consequences: [SetDoorState(level: "a", door: "gate", open: true)])"#;
    let key = r#""key": (at: (4, 0), kind: Item(item: "key")),"#;
    let order = review(&corridor(&[things, key, VAULT].concat(), raise)).order;
    let mut told: Vec<_> = (order.iter())
        .map(|it| {
            let mut after: Vec<_> = it.after.iter().map(|index| &*order[*index].text).collect();
            after.sort_unstable();
            format!("{} < {}", it.text, after.join(", "))
        })
        .collect();
    told.sort();
    assert_eq!(
        told,
        [
            "Fire raise < Set up to true",
            "Get Key < ",
            "Open gate < Fire raise",
            "Open vault < Get Key",
            "Set up to true < ",
            "Win < Open gate, Open vault",
        ]
    );
}
