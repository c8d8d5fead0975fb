//! What is independent does not multiply the states.

use barrow_prove::{Limits, Verdict, prove_project};

use crate::support::{Gates, files, hall, level, project};

#[test]
fn independent_levers_and_gates_take_few_states() {
    for gates in [Gates::Ask, Gates::Latch, Gates::Follow] {
        for in_a_row in [true, false] {
            let proof = prove_project(&hall(32, 8, gates, in_a_row), &Limits::default());
            assert_eq!(proof.verdict, Verdict::Sound, "{gates:?} {in_a_row}: {}", proof.explanation);
            assert!(proof.states <= 4_096, "{gates:?} {in_a_row}: {}", proof.states);
        }
    }
}

#[test]
fn optional_loot_fights_and_vaults_add_no_state_even_before_one_way_stairs() {
    let states = |count: usize| {
        let (mut entities, mut triggers) = (String::new(), String::new());
        for x in (1..=count).map(|number| 2 * number) {
            entities += &format!(
                r#""lever{x}": (at: ({x}, 0), kind: Lever(flag: "f{x}")), "rat{x}": (at: ({x}, 0), kind: Monsters(monster: "rat")),
                   "door{x}": (at: ({}, 0), kind: Door(stuck: true)), "vault{x}": (at: ({x}, 2), kind: Door(locked: true)),
                   "gem{x}": (at: ({x}, 3), kind: Item(item: "gem")),"#,
                x + 1
            );
            triggers += &format!(
                r#"(id: "t{x}", when: FlagSet(key: "f{x}"), consequences: [SetDoorState(level: "a", door: "vault{x}", open: true)]),"#
            );
        }
        entities += r#""start": (at: (0, 0), kind: Start), "down": (at: (44, 0), kind: Stairs(level: "b", to: "in"))"#;
        let comb = "#".repeat(2) + &".#".repeat(20) + "###";
        let a = level(&[&".".repeat(45), &comb, &comb, &comb], &entities, "");
        let b = level(&["..."], r#""in": (at: (0, 0), kind: Marker), "goal": (at: (2, 0), kind: Goal)"#, "");
        let proof = prove_project(&project(&files(&[("a", a), ("b", b)], &triggers, "")), &Limits::default());
        assert_eq!(proof.verdict, Verdict::Sound, "{}", proof.explanation);
        proof.states
    };
    assert_eq!(states(20), states(0));
}
