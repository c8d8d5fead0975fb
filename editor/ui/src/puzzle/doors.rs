//! Putting the puzzle on a door, and the places where it is.

use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_project::editing::LevelEdit;
use barrow_project::{DocId, DocKind, Name};
use egui::{Popup, PopupCloseBehavior, SetOpenCommand, Ui};

use super::action_button;
use super::actions::PUT_ON_DOOR;
use crate::Cx;
use crate::panels::place_in_words;
use crate::theme::{Part, colors};
use crate::widgets::{fuzzy, list_row, search_list, section};

fn put(cx: &mut Cx, puzzle: &Id, level: Id, door: &Id) {
    let Some(played) = cx.played_level(&level) else { return };
    let mut after = cx.project.clone();
    match (LevelEdit { project: &mut after, id: &level, played: &played, ids: cx.ids }).put_puzzle_on(door, puzzle) {
        Ok(entity) => {
            cx.edit("Put a puzzle on a door", crate::workspace::replacing(cx.project.clone(), after));
            cx.notify(Ok(format!("{door} is locked until the puzzle before it is solved.")));
            cx.reveal(DocKind::Level.id(level), path!["entities", &entity]);
        }
        Err(why) => cx.notify(Err(why)),
    }
}

/// The toolbar's button, with its list of doors.
pub(super) fn button(ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
    let button = crate::widgets::together(ui, |ui| action_button(ui, cx, &PUT_ON_DOOR, "Put on a door", None)).response;
    let popup = Popup::from_response(&button)
        .open_memory(cx.take(doc, &PUT_ON_DOOR).then_some(SetOpenCommand::Bool(true)))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_width(260.0);
        let project = cx.project;
        let of_level = |level: &Id| {
            project.known(Names::Door, Some(level), None).into_iter().zip(std::iter::repeat(level.clone()))
        };
        let name = |(door, level): &(Id, Id)| format!("{door} in {level}");
        let rows = |query: &str| fuzzy(query, project.levels.keys().flat_map(of_level), name);
        let row = |ui: &mut Ui, choice: &(Id, Id), lit| {
            list_row(
                ui,
                lit,
                &name(choice),
                &[(&choice.0, colors(ui).text), (&format!("in {}", choice.1), colors(ui).weak)],
            )
        };
        if let Some((door, level)) = search_list(ui, "Find a door", rows, row) {
            put(cx, &doc.id, level, &door);
            ui.close();
        }
    });
}

/// Links to the entities that open this puzzle.
pub(super) fn uses(ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
    let (name, compiled) = (Name::new(Names::Puzzle, None, doc.id.clone()), cx.compiled);
    section(ui, "In the game");
    let uses: Vec<_> = compiled.uses.iter().filter(|used| used.name == name).take(20).collect();
    for used in &uses {
        let place = place_in_words(cx.project, &used.doc, &used.path[..used.path.len().min(2)]);
        if list_row(ui, false, &place, &[Part::Door.look(&colors(ui)), (&place, colors(ui).text)]).clicked() {
            cx.reveal(used.doc.clone(), used.path.clone());
        }
    }
    if uses.is_empty() {
        ui.weak("Nowhere yet. Put it on a door, or place it from a level's palette.");
    }
}
