//! The large project's settings, triggers and scenarios: thousands of each, and of problems too.

use barrow_project::{DocKind, Project};

use super::levels::AREAS;
use super::{Outcome, each, put};

const FLAGS: usize = 4_000;
const ITEMS: usize = 300;

pub fn manifest() -> String {
    let flags = each(FLAGS, |number| format!(r#""f{number}": false,"#));
    let items = each(ITEMS, |number| format!(r#""item{number}": (name: "Item {number}"),"#));
    format!(
        r#"Project(format: 1, name: "Large", start: "wide", party: [(name: "Ada", hp: 10000, damage: "1d8")],
        flags: {{{flags}}}, items: {{"potion": (name: "Potion"), {items}}},
        monsters: {{"rat": (name: "Rat", hp: 2, damage: "1d2")}})"#
    )
}

/// One of a chain of four that starts in an area. Nothing reads the last one's flag, which is a problem.
fn trigger(number: usize) -> String {
    let when = match number % 4 {
        0 => format!(r#"AreaEntered(level: "wide", area: "a{}")"#, number / 4 % AREAS),
        _ => format!(r#"FlagSet(key: "f{}")"#, number - 1),
    };
    let condition = if number.is_multiple_of(3) { r#"HasItem(item: "potion")"# } else { "" };
    format!(
        r#"(id: "t{number}", when: {when}, conditions: [{condition}], journal: "Line {number}.",
        consequences: [SetFlag(key: "f{number}", value: true), GrantCoins(amount: 1)]),"#
    )
}

pub fn add(project: &mut Project) -> Outcome {
    let file = |first: usize, count| format!("Triggers(triggers: [{}])", each(count, |at| trigger(first + at)));
    put(project, DocKind::Triggers, "many", &file(0, FLAGS / 2))?;
    for number in 0..20 {
        put(project, DocKind::Triggers, &format!("part{number}"), &file(FLAGS / 2 + number * 100, 100))?;
    }
    for number in 0..20 {
        let steps = "Move(East), Move(West),".repeat(if number == 0 { 1_000 } else { 20 });
        put(project, DocKind::Scenario, &format!("walk{number}"), &format!("Scenario(seed: 1, steps: [{steps}])"))?;
    }
    Ok(())
}
