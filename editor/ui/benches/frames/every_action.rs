//! Every action of every kind of document, from the table, so that a new one is timed without being listed here.

use std::time::Duration;

use barrow_bench::Spent;
use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_project::{DocId, DocKind, Document};
use barrow_ui::Tab;
use barrow_ui::actions::{self, Does};
use egui::Key;

use crate::documents::largest_of;
use crate::large::Outcome;
use crate::seat::Seat;

/// Undoes every step.
pub fn take_back(seat: &mut Seat) -> Outcome {
    let workspace = seat.workspace()?;
    while workspace.history().undo_labels().len() > 0 {
        workspace.undo();
    }
    Ok(())
}

/// Something in a document for actions to work on.
fn subject(document: Document) -> Option<Path> {
    match document {
        Document::Level(level) => level.entities.keys().next().map(|id| path!["entities", id]),
        Document::Pipeline(_) => Some(path!["passes", 1, "pass"]),
        Document::Triggers(_) => Some(path!["triggers", 1]),
        Document::Tileset(_) => Some(path!["groups", 0, "rules", 0]),
        Document::Animation(graph) => graph.states.keys().next().map(|id| path!["states", id]),
        Document::Clips(set) => set.clips.keys().next().map(|id| path!["clips", id]),
        _ => None,
    }
}

/// Prints each action that misses, and else the slowest.
fn on(seat: &mut Seat, doc: &DocId) -> Outcome {
    let here = actions::all().filter(|it| matches!(it.does, Does::Panel(kinds) if kinds.contains(&doc.kind)));
    let (here, subject) = (Vec::from_iter(here), seat.workspace()?.project().get(doc).and_then(subject));
    let mut slowest = ("", (Spent::default(), 0.0));
    for action in &here {
        seat.with(|workspace| match subject.clone() {
            Some(path) => workspace.reveal(doc.clone(), path),
            None => workspace.open(Tab::Document(doc.clone())),
        });
        let measured = seat.measure(|seat| {
            seat.run(action);
            seat.key(Key::Escape);
            Ok(())
        })?;
        take_back(seat)?;
        if Seat::is_missed(measured.0) {
            seat.print(&format!("{}: {}", doc.kind.noun(), action.title), measured);
        } else if measured.0.held > slowest.1.0.held {
            slowest = (action.title, measured);
        }
    }
    if !here.is_empty() {
        seat.print(&format!("{}, slowest of {}: {}", doc.kind.noun(), here.len(), slowest.0), slowest.1);
    }
    Ok(())
}

pub fn all(seat: &mut Seat) -> Outcome {
    seat.report.section("every action of each kind of document");
    // What follows an edit has been timed already, and waiting for it each time would take minutes.
    let patience = std::mem::replace(&mut seat.patience, Duration::from_millis(100));
    let outcome = DocKind::MANY.iter().try_for_each(|kind| largest_of(seat, *kind).and_then(|doc| on(seat, &doc)));
    seat.patience = patience;
    outcome
}
