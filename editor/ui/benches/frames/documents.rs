//! Opening every panel, work on documents that are not levels, and what touches the disk.

use std::time::Duration;

use barrow_engine::path;
use barrow_project::{DocId, DocKind};
use barrow_ui::Tab;
use barrow_ui::actions::global;
use egui::accesskit::Role;
use egui::{Key, Pos2, pos2, vec2};

use crate::large::{Outcome, largest};
use crate::levels::{an_entity, level, rename};
use crate::seat::Seat;

/// A point that lies within the main tab in every layout.
pub const MIDDLE: Pos2 = pos2(1_000.0, 400.0);

pub fn largest_of(seat: &mut Seat, kind: DocKind) -> Outcome<DocId> {
    largest(seat.workspace()?.folder(), kind, |_| true)
}

pub fn open(seat: &mut Seat, name: &str, tab: Tab) -> Outcome {
    seat.step(&format!("open {name}"), |seat| {
        seat.with(|workspace| workspace.open(tab));
        Ok(())
    })
}

pub fn panels(seat: &mut Seat) -> Outcome {
    seat.report.section("every panel");
    let kinds = DocKind::MANY.iter().map(|kind| largest_of(seat, *kind)).collect::<Outcome<Vec<_>>>()?;
    let documents = kinds.into_iter().chain([level(seat, true)?, DocId::manifest()]);
    let documents = documents.map(|doc| (doc.to_string(), Tab::Document(doc)));
    for (name, tab) in documents.chain(Tab::PANELS.iter().map(|tab| (format!("the tab {}", tab.title()), tab.clone())))
    {
        let has_canvas = match &tab {
            Tab::Document(doc) => ![DocKind::Manifest, DocKind::Scenario, DocKind::Level].contains(&doc.kind),
            tab => [Tab::World, Tab::Wiring].contains(tab),
        };
        open(seat, &name, tab)?;
        if has_canvas {
            seat.step("  zoom and pan", |seat| {
                seat.look_around(MIDDLE);
                Ok(())
            })?;
        }
    }
    seat.step("show what must be done to win", |seat| seat.act("Show what must be done"))?;
    seat.step("search the palette", |seat| {
        seat.run(&global::PALETTE);
        seat.type_text("level 12");
        Ok(())
    })?;
    seat.key(Key::Escape);
    for action in [&global::EARLIER_VERSIONS, &global::EXPORT, &global::IMPORT, &global::NEW_LEVEL] {
        seat.step(action.title, |seat| seat.act(action.title))?;
        seat.key(Key::Escape);
    }
    seat.step("switch the theme, and back", |seat| {
        (0..2).for_each(|_| seat.run(&global::SWITCH_THEME));
        Ok(())
    })
}

pub fn editing(seat: &mut Seat) -> Outcome {
    seat.report.section("other documents");
    let pipeline = largest_of(seat, DocKind::Pipeline)?;
    seat.with(|workspace| workspace.reveal(pipeline, path!["passes", 1, "pass"]));
    seat.settle();
    seat.edit("drag a pass's parameter", |seat| {
        let slider = seat.in_inspector(Role::Slider)?;
        seat.drag(slider.left_center() + vec2(4.0, 0.0), vec2(12.0, 0.0));
        Ok(())
    })?;
    seat.step("scrub through the passes", |seat| {
        let first = seat.rect("After pass 1,")?;
        seat.drag(first.center(), vec2(first.width() * 7.0, 0.0));
        Ok(())
    })?;
    seat.act("Undo")?;

    let triggers = largest_of(seat, DocKind::Triggers)?;
    seat.step("go to a trigger", |seat| {
        seat.with(|workspace| workspace.reveal(triggers, path!["triggers", 1]));
        Ok(())
    })?;
    seat.edit("rename a trigger", |seat| rename(seat, &global::RENAME))?;
    seat.step("select all nodes", |seat| seat.act("Select all"))?;
    seat.edit("move all nodes", |seat| seat.act("Move the nodes down"))?;
    seat.edit("copy and paste all nodes", |seat| seat.act("Copy").and_then(|()| seat.act("Paste")))?;
    seat.edit("undo that", |seat| seat.act("Undo"))
}

pub fn files(seat: &mut Seat) -> Outcome {
    seat.report.section("files");
    let doc = level(seat, false)?;
    an_entity(seat, &doc)?;
    seat.edit("edit, until the draft for a crash is written", |seat| {
        seat.act("Move the selection left")?;
        for _ in 0..90 {
            seat.frame([]);
            std::thread::sleep(Duration::from_millis(16));
        }
        Ok(())
    })?;
    seat.step("save", |seat| seat.act("Save"))?;
    seat.step("list the earlier versions", |seat| seat.act("Earlier versions"))?;
    seat.key(Key::Escape);
    seat.step("look for changed files, and find none", |seat| {
        seat.with_editor(barrow_ui::Editor::files_changed);
        Ok(())
    })?;
    let file = seat.workspace()?.folder().root().join(doc.file());
    let change = |from: &str, to: &str| std::fs::write(&file, std::fs::read_to_string(&file)?.replacen(from, to, 1));
    change("quantity: 1", "quantity: 2")?;
    seat.edit("reload the level, which has changed on disk", |seat| {
        seat.with_editor(barrow_ui::Editor::files_changed);
        Ok(())
    })?;
    seat.act("Move the selection right")?;
    change("quantity: 2", "quantity: 1")?;
    seat.step("the same while it has unsaved edits", |seat| {
        seat.with_editor(barrow_ui::Editor::files_changed);
        Ok(())
    })?;
    seat.step("settle that conflict", |seat| {
        seat.key(Key::Enter);
        Ok(())
    })?;
    Ok(())
}
