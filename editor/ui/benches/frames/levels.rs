//! Work on the largest painted level, and on the largest generated one.

use barrow_engine::grid::Cell;
use barrow_engine::path;
use barrow_project::{DocId, DocKind, Document};
use barrow_ui::Tab;
use barrow_ui::actions::global;
use egui::accesskit::Role;
use egui::{Key, Modifiers, Pos2, vec2};

use crate::large::{Outcome, largest};
use crate::seat::Seat;

/// The largest level that is generated, or that is not.
pub fn level(seat: &mut Seat, is_generated: bool) -> Outcome<DocId> {
    let fits = |it: &Document| matches!(it, Document::Level(level) if level.generated.is_some() == is_generated);
    largest(seat.workspace()?.folder(), DocKind::Level, fits)
}

fn on_screen(seat: &mut Seat, doc: &DocId, cell: Cell) -> Outcome<Pos2> {
    let editor = seat.workspace()?.views.level.editors.get(&doc.id);
    Ok(editor.and_then(|editor| editor.on_screen(cell)).ok_or("the level is not shown")?)
}

/// Selects the marker or the item that is nearest to the middle, brings it into view, and says where it is on screen.
pub fn an_entity(seat: &mut Seat, doc: &DocId) -> Outcome<Pos2> {
    let level = seat.workspace()?.compiled().levels.get(&doc.id).cloned().ok_or("the level is gone")?;
    let middle = level.terrain.rect().centre();
    let items = level.entities.iter().filter(|(_, it)| matches!(it.kind, barrow_crawl::EntityKind::Item { .. }));
    let nearest = items.min_by_key(|(_, it)| (it.at.x - middle.x).abs() + (it.at.y - middle.y).abs());
    let (id, entity) = nearest.ok_or("the level has no item")?;
    seat.with(|workspace| workspace.reveal(doc.clone(), path!["entities", id]));
    seat.act("Select and move")?;
    on_screen(seat, doc, entity.at)
}

fn undo(seat: &mut Seat, what: &str) -> Outcome {
    seat.edit(&format!("undo {what}"), |seat| seat.act("Undo"))
}

/// Answers the question that a deletion may bring up.
fn confirm(seat: &mut Seat) {
    seat.settle();
    seat.key(Key::Enter);
}

fn tools(seat: &mut Seat, doc: &DocId) -> Outcome {
    seat.with(|workspace| workspace.open(Tab::Document(doc.clone())));
    seat.run(&global::ZOOM_TO_FIT);
    let middle = seat.rect("Level canvas")?.center();
    seat.step("zoom and pan", |seat| {
        seat.look_around(middle);
        Ok(())
    })?;
    let mut at = middle;
    seat.step("go to an entity", |seat| an_entity(seat, doc).map(|found| at = found))?;
    let cell = on_screen(seat, doc, Cell::new(1, 0))?.x - on_screen(seat, doc, Cell::new(0, 0))?.x;
    seat.edit("drag an entity", |seat| {
        seat.drag(at, vec2(-2.0 * cell, cell));
        Ok(())
    })?;
    seat.key(Key::Escape);
    for tool in ["Brush", "Rectangle", "Eraser"] {
        seat.edit(&format!("drag the {}", tool.to_lowercase()), |seat| {
            seat.act(tool)?;
            seat.drag(middle - vec2(250.0, 150.0), vec2(500.0, 300.0));
            Ok(())
        })?;
        undo(seat, "it")?;
    }
    seat.edit("fill", |seat| {
        seat.act("Fill")?;
        seat.click(at);
        Ok(())
    })?;
    undo(seat, "the fill")?;
    seat.edit("redo the fill", |seat| seat.act("Redo"))?;
    seat.act("Undo")?;
    seat.step("select the same kind", |seat| {
        seat.act("Select the same kind")?;
        seat.click(at);
        Ok(())
    })?;
    seat.key(Key::Escape);
    seat.edit("select some cells, copy and paste", |seat| {
        seat.act("Select cells")?;
        seat.drag(middle - vec2(200.0, 150.0), vec2(200.0, 150.0));
        [&global::COPY, &global::PASTE].into_iter().for_each(|action| seat.run(action));
        (0..10).for_each(|step| seat.frame([egui::Event::PointerMoved(middle + vec2(12.0, 6.0) * step as f32)]));
        // Where a door would land on a door it is refused, and goes on following the pointer.
        let before = seat.workspace()?.history().revision();
        for aside in 0..4 {
            if seat.workspace()?.history().revision() == before && !seat.workspace()?.holds_input() {
                seat.click(middle + vec2(120.0 + 30.0 * aside as f32, 60.0));
            }
        }
        Ok(())
    })?;
    undo(seat, "the paste")?;
    seat.key(Key::Escape);
    Ok(())
}

fn everything(seat: &mut Seat) -> Outcome {
    seat.run(&global::ZOOM_TO_FIT);
    seat.settle();
    seat.step("select all entities", |seat| seat.act("Select and move").and_then(|()| seat.act("Select all")))?;
    seat.step("copy all entities", |seat| seat.act("Copy"))?;
    seat.edit("delete all entities", |seat| {
        seat.run(&global::DELETE);
        confirm(seat);
        Ok(())
    })?;
    undo(seat, "that")?;
    seat.key(Key::Escape);
    seat.step("select all cells", |seat| seat.act("Select cells").and_then(|()| seat.act("Select all")))?;
    seat.step("copy all cells", |seat| seat.act("Copy"))?;
    seat.edit("flip all cells", |seat| seat.act("Flip left to right"))?;
    undo(seat, "that")?;
    seat.key(Key::Escape);
    Ok(())
}

pub fn painted(seat: &mut Seat) -> Outcome {
    let doc = level(seat, false)?;
    seat.report.section("a painted level");
    tools(seat, &doc)?;
    an_entity(seat, &doc)?;
    seat.edit("drag a number in the inspector", |seat| {
        let field = seat.in_inspector(Role::SpinButton)?.center();
        seat.drag(field, vec2(-12.0, 0.0));
        Ok(())
    })?;
    seat.step("find an entity's uses", |seat| seat.act("Find uses"))?;
    seat.edit("rename an entity", |seat| rename(seat, &global::RENAME))?;
    seat.edit("delete an entity", |seat| {
        seat.run(&global::DELETE);
        confirm(seat);
        Ok(())
    })?;
    everything(seat)?;
    seat.edit("resize the level about its middle", |seat| {
        seat.act("Resize the level")?;
        let anchor = seat.rect("Keep the middle")?;
        seat.click(anchor.center());
        let width = seat.beside_label("Width")?;
        seat.drag(width, vec2(40.0, 0.0));
        seat.key(Key::Enter);
        Ok(())
    })?;
    undo(seat, "that")?;
    seat.edit("rename the level", |seat| rename(seat, &global::RENAME_DOCUMENT))?;
    undo(seat, "that")?;
    seat.with(|workspace| workspace.open(Tab::Document(doc.clone())));
    seat.edit("delete the level", |seat| {
        seat.run(&global::DELETE_DOCUMENT);
        confirm(seat);
        Ok(())
    })?;
    undo(seat, "that")
}

pub fn rename(seat: &mut Seat, action: &'static barrow_ui::actions::Action) -> Outcome {
    seat.run(action);
    seat.key_with(Key::A, Modifiers::COMMAND);
    seat.type_text("renamed");
    seat.key(Key::Enter);
    Ok(())
}

pub fn generated(seat: &mut Seat) -> Outcome {
    let doc = level(seat, true)?;
    seat.report.section("a generated level");
    tools(seat, &doc)?;
    seat.step("list the hand edits", |seat| {
        let button = seat.rect("Hand edits")?;
        seat.click(button.center());
        Ok(())
    })?;
    seat.key(Key::Escape);
    seat.edit("lock a region", |seat| {
        let middle = seat.rect("Level canvas")?.center();
        seat.act("Select cells")?;
        seat.drag(middle, vec2(200.0, 150.0));
        seat.act("Lock the selection")
    })?;
    seat.edit("generate from another seed", |seat| seat.act("Generate from another seed"))?;
    seat.edit("paint on that", |seat| {
        let middle = seat.rect("Level canvas")?.center();
        // The map is a random one, and may be all wall there.
        for (tool, down) in [("Brush", 0.0), ("Eraser", 60.0)] {
            seat.act(tool)?;
            seat.drag(middle - vec2(250.0, 150.0 - down), vec2(200.0, 100.0));
        }
        Ok(())
    })?;
    seat.edit("bake", |seat| seat.act("Bake"))
}
