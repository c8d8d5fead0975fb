//! Which levels' terrain a tileset draws, and making it draw another's.

use barrow_engine::Id;
use barrow_project::Level;
use barrow_tiles::Art;
use egui::{Button, RichText, Ui};

use super::{Open, USE_FOR_LEVELS};
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, button, counted, fuzzy, list_row, named, search_list};

pub(super) fn draws(open: Open, level: &Level, art: &Art) -> bool {
    level.terrain_tilesets(art).any(|id| *id == open.doc.id)
}

/// What draws a level's terrain, in words.
pub(super) fn drawn_by(level: &Level, art: &Art) -> String {
    match level.terrain_tilesets(art).next() {
        Some(id) if id == Art::BUILT_IN => "drawn by the built-in set".to_owned(),
        Some(id) => format!("drawn by {id}"),
        None => "has no terrain layer".to_owned(),
    }
}

pub(super) fn use_for(cx: &mut Cx, open: Open, levels: Vec<Id>) {
    let (id, tileset) = (open.doc.id.clone(), open.tileset.clone());
    let label = if let [level] = &levels[..] { level.to_string() } else { counted(levels.len(), "level") };
    cx.edit(format!("Use {id} for {label}"), move |project| {
        for level in &levels {
            project.levels.get_mut(level).ok_or_else(crate::cx::gone)?.draw_terrain_with(&id, &tileset);
        }
        Ok(())
    });
}

/// The toolbar's button, which says how many levels the tileset draws and lists them all.
pub(super) fn menu(ui: &mut Ui, cx: &mut Cx, open: Open) {
    let (project, art, colors) = (cx.project, cx.art, colors(ui));
    let others: Vec<&Id> =
        project.levels.iter().filter(|(_, level)| !draws(open, level, art)).map(|(id, _)| id).collect();
    let (text, color) = match project.levels.len() - others.len() {
        0 => ("Draws no level".to_owned(), colors.weak),
        drawn if others.is_empty() && drawn > 1 => (format!("Draws all {drawn} levels"), colors.consequence),
        drawn => (format!("Draws {drawn} of {}", counted(project.levels.len(), "level")), colors.consequence),
    };
    let opener = Button::new(RichText::new(format!("{}  {text}", USE_FOR_LEVELS.icon)).color(color))
        .right_text(icons::CARET_DOWN);
    let opener = USE_FOR_LEVELS.explained_as(named(ui.add(opener), &text), "Whose terrain its rules draw");
    action_popup(&opener, cx.take(open.doc, &USE_FOR_LEVELS), |ui| {
        ui.set_width(320.0);
        ui.weak(if open.tileset.groups.is_empty() {
            "It has no rules yet, so the terrain that it draws shows as plain colours."
        } else if *art.main_tileset() == open.doc.id {
            "As the project's first tileset with rules, it draws every level that names no other."
        } else {
            "Choose a level for its rules to draw."
        });
        let row = |ui: &mut Ui, id: &&Id, lit| {
            let level = project.levels.get(*id);
            let is_ours = level.is_some_and(|level| draws(open, level, art));
            let by = level.filter(|_| !is_ours).map(|level| drawn_by(level, art)).unwrap_or_default();
            let mark = if is_ours { (icons::CHECK, colors.consequence) } else { (icons::CIRCLE, colors.weak) };
            list_row(ui, lit, &format!("Use for {id}"), &[mark, (id, colors.text), (&by, colors.weak)])
        };
        let chosen =
            search_list(ui, "Find a level", |query| fuzzy(query, project.levels.keys(), |id| id.to_string()), row);
        let all = others.len() > 1 && button(ui, icons::CHECKS, "Use for every level").clicked();
        let levels: Vec<Id> = others.into_iter().filter(|id| all || chosen == Some(*id)).cloned().collect();
        if !levels.is_empty() {
            use_for(cx, open, levels);
        }
    });
}
