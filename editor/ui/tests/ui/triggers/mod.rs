//! The trigger graph.

mod arranging;
mod editing;
mod viewing;
mod wiring;

use barrow_project::{DocId, DocKind, TriggerFile};
use barrow_ui::triggers::Editor;
use egui::{Key, Pos2, Rect, vec2};

use crate::driver::Driver;

const EVENT: &str = "trigger gate";
const HAS_CRANK: &str = "condition: the party has crank";
const COINS: &str = "consequence: give 5 coins to @first";
const XP: &str = "consequence: award 7 XP to @party";
const LOOSE_TIME: &str = "consequence: let 0 days, 0 turns and 3 rounds pass";
const LOOSE_TORCH: &str = "condition: torchlight is active";

/// One trigger and two loose nodes, with no places, as a person would write them.
const SMALL: &str = r#"Triggers(
    triggers: [
        // The way in.
        (
            id: "gate",
            when: TownEntered,
            conditions: [HasItem(item: "crank")],
            consequences: [GrantCoins(to: First, amount: 5), AwardXp(to: Party, amount: 7)],
        ),
    ],
    loose: [(consequences: [AdvanceTime(rounds: 3)]), (conditions: [EffectActive(kind: "torchlight")])],
)
"#;

fn doc() -> DocId {
    DocKind::Triggers.id("keep")
}

/// The keep, with this as its only triggers, open in the graph.
fn on_text(text: &str, scale: f32) -> Driver {
    let mut driver = Driver::prepared("keep", scale, |root| {
        std::fs::write(root.join(doc().file()), text).unwrap();
        std::fs::remove_dir_all(root.join("tests")).unwrap();
    });
    driver.open(doc());
    driver
}

fn small() -> Driver {
    let mut driver = on_text(SMALL, 1.0);
    driver.key(Key::Home);
    driver
}

fn file(driver: &Driver) -> TriggerFile {
    (*driver.project().triggers["keep"]).clone()
}

fn editor(driver: &Driver) -> &Editor {
    &driver.workspace().views.triggers.editors["keep"]
}

/// The first letter of each node's kind, chain by chain: "THGA" is a town event, has item, grant coins, award XP.
fn shape(driver: &Driver) -> String {
    let file = file(driver);
    let initials = |kinds: Vec<String>| {
        kinds.iter().map(|kind| &kind[..if kind.starts_with("Adv") { 3 } else { 1 }]).collect::<String>()
    };
    let parts = |conditions: &[_], consequences: &[_]| {
        let conditions = conditions.iter().map(|part: &barrow_triggers::Condition| format!("{part:?}"));
        initials(
            conditions.chain(consequences.iter().map(|part: &barrow_crawl::Consequence| format!("{part:?}"))).collect(),
        )
    };
    let triggers = file
        .triggers
        .iter()
        .map(|it| initials(vec![format!("{:?}", it.when)]) + &parts(&it.conditions, &it.consequences));
    triggers.chain(file.loose.iter().map(|it| parts(&it.conditions, &it.consequences))).collect::<Vec<_>>().join(" ")
}

fn output(driver: &Driver, node: &str) -> Pos2 {
    driver.rect(&format!("Output of {node}")).center()
}

fn input(driver: &Driver, node: &str) -> Pos2 {
    driver.rect(&format!("Input of {node}")).center()
}

fn wire(driver: &mut Driver, from: &str, to: &str) {
    driver.drag(output(driver, from), input(driver, to));
}

fn canvas(driver: &Driver) -> Rect {
    editor(driver).canvas.view().unwrap().rect
}

/// A point of the canvas with no node of [`SMALL`] near.
fn nowhere(driver: &Driver) -> Pos2 {
    canvas(driver).right_bottom() - vec2(330.0, 160.0)
}

/// Checks that `edit` is one undo step that is saved as it is, and undone and redone exactly.
fn one_step(driver: &mut Driver, edit: impl FnOnce(&mut Driver)) {
    let (before, steps) = (driver.project().clone(), driver.undo_steps());
    edit(driver);
    let after = driver.project().clone();
    assert_eq!(driver.undo_steps(), steps + 1);
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk().triggers, after.triggers);
    driver.ctrl(Key::Z);
    assert_eq!(driver.project().triggers, before.triggers);
    driver.ctrl(Key::Y);
    assert_eq!(driver.project().triggers, after.triggers);
}

fn assert_no_overlap(driver: &Driver) {
    let drawn = editor(driver).canvas.drawn();
    for (index, (node, rect)) in drawn.iter().enumerate() {
        assert!(drawn[..index].iter().all(|(_, other)| !other.intersects(*rect)), "node {node} covers another");
    }
}
