//! The canvas's context menu, and where a double click leads.

use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_project::editing::{End, Link, Things, Tie};
use barrow_project::{DocKind, Name};
use barrow_tiles::LayerKind;
use egui::{Pos2, Response, Ui};

use super::stage::Stage;
use super::{Editor, Tool, Tools, actions, arrows, deed, press, shapes};
use crate::Cx;
use crate::actions::{Action, global};
use crate::theme::icons;
use crate::widgets::named;

/// The most links that one menu lists.
const MOST_LINKS: usize = 6;

/// A row of a menu.
pub(super) fn item(ui: &mut Ui, icon: &str, text: &str) -> bool {
    named(ui.button(format!("{icon}  {text}")), text).clicked()
}

/// A row of a menu that runs an action.
pub(super) fn action(ui: &mut Ui, cx: &mut Cx, action: &'static Action) {
    if action.menu_row(ui, action.title, true).clicked() {
        cx.run(action);
    }
}

fn called(end: &End) -> String {
    match end {
        End::Entity(id) | End::Area(id) => id.to_string(),
        End::Cell(cell) => cell.to_string(),
        End::Elsewhere(level, entity) => format!("{entity} in {level}"),
    }
}

/// The links of the entity under a point, or else the one whose arrow passes there.
fn links_at(stage: &Stage, editor: &Editor, point: Pos2) -> Vec<Link> {
    let Some(item) = editor.index.entities_at(&stage.list, point).into_iter().next() else {
        return Vec::from_iter(arrows::under(stage, &editor.index, point).cloned());
    };
    let (end, all) = (End::Entity(item.id.clone()), editor.index.arrows.iter().map(|arrow| &arrow.link));
    all.filter(|link| link.from == end || link.to == end).take(MOST_LINKS).cloned().collect()
}

/// Goes to what makes a link, or to its far end.
fn follow(cx: &mut Cx, stage: &Stage, link: &Link) {
    let place = match (&link.tie, &link.to) {
        (Tie::Trigger(id), _) => cx.project.definition(&Name::new(Names::Trigger, None, id.clone())),
        (_, End::Elsewhere(level, entity)) => Some((DocKind::Level.id(level.clone()), path!["entities", entity])),
        (_, End::Entity(entity)) => Some((stage.doc.clone(), path!["entities", entity])),
        (_, End::Area(area)) => Some((stage.doc.clone(), path!["areas", area])),
        (_, End::Cell(_)) => None,
    };
    place.into_iter().for_each(|(doc, path)| cx.reveal(doc, path));
}

fn links(ui: &mut Ui, cx: &mut Cx, stage: &Stage, links: &[Link]) {
    for link in links {
        let Tie::Trigger(trigger) = &link.tie else {
            if matches!(link.to, End::Elsewhere(..))
                && item(ui, icons::ARROW_RIGHT, &format!("Go to {}", called(&link.to)))
            {
                follow(cx, stage, link);
            }
            continue;
        };
        if item(ui, icons::LIGHTNING, &format!("Open the trigger {trigger}")) {
            follow(cx, stage, link);
        }
        if item(ui, icons::LINK_BREAK, &format!("Unlink {} from {}", called(&link.from), called(&link.to))) {
            let (trigger, to) = (trigger.clone(), link.to.clone());
            deed::attempt(cx, stage, "Remove a link", move |edit| {
                edit.unlink(&trigger, &to);
                Ok(())
            });
        }
    }
}

/// Moves the selected entities to a layer.
pub(super) fn move_to_layer(cx: &mut Cx, doc: &barrow_project::DocId, layer: &Id) {
    let (things, layer) = (Things::at(cx.selected(doc)), layer.clone());
    let (level, base) = (doc.id.clone(), cx.compiled.bases.get(&doc.id).cloned());
    cx.edit("Move to a layer", move |project| {
        project.edit_as_played(&level, base.as_ref(), |project| {
            let level = project.levels.get_mut(&level).ok_or_else(crate::cx::gone)?;
            things.entities.iter().for_each(|id| level.move_to_layer(id, Some(layer.clone())));
            Ok(())
        })
    });
}

fn contents(ui: &mut Ui, cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &Tools) {
    let things = Things::at(cx.selected(stage.doc));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    if item(ui, icons::PLAY, "Play from here") {
        cx.play_from(&stage.doc.id, stage.cell_of_play(editor.menu_at));
    }
    links(ui, cx, stage, &links_at(stage, editor, editor.menu_at));
    let under = editor.index.entities_at(&stage.list, editor.menu_at).into_iter().next();
    let under = under.map(|item| Name::new(Names::Entity, Some(&stage.doc.id), item.id.clone()));
    if under.is_some_and(|name| crate::debug::question_of(cx.compiled, &name).is_some()) {
        action(ui, cx, &crate::debug::ASK_WHY);
    }
    let shapes = shapes::selected(cx, stage).len();
    let has_shapes = shapes > 0;
    let has_selection = editor.marked.is_some() || !things.is_empty() || has_shapes;
    let groups: [(bool, &[&'static Action]); 7] = [
        (has_selection, &[&global::CUT, &global::COPY, &global::DUPLICATE, &global::DELETE]),
        (tools.clipboard.is_some() || tools.copied_shapes.is_some(), &[&global::PASTE]),
        (has_shapes, &[&actions::TO_FRONT, &actions::TO_BACK]),
        (shapes == 1, &[&global::RENAME]),
        (things.entities.len() + things.areas.len() == 1, &[&global::RENAME, &global::FIND_USES]),
        (super::commands::links_of(stage, &things).is_some(), &[&actions::LINK]),
        (editor.marked.is_some(), &[&actions::KEEP_STAMP, &actions::MAKE_AREA, &actions::CROP]),
    ];
    for (_, actions) in groups.into_iter().filter(|(applies, _)| *applies) {
        ui.separator();
        actions.iter().for_each(|it| action(ui, cx, it));
    }
    for layer in shapes::other_layers(stage).filter(|_| has_shapes) {
        if item(ui, icons::STACK_SIMPLE, &format!("Move to the layer {}", layer.label())) {
            shapes::move_to(cx, stage, editor, &layer.id);
        }
    }
    let layers: Vec<_> =
        stage.list.layers().iter().filter(|drawn| matches!(drawn.layer.kind, LayerKind::Entities)).collect();
    if layers.len() > 1 && !things.entities.is_empty() {
        ui.separator();
        for layer in layers.into_iter().rev().map(|drawn| &drawn.layer) {
            if item(ui, icons::STACK_SIMPLE, &format!("Move to the layer {}", layer.label())) {
                move_to_layer(cx, stage.doc, &layer.id);
            }
        }
    }
}

pub(super) fn show(response: &Response, cx: &mut Cx, stage: &Stage, editor: &mut Editor, tools: &Tools) {
    let point = response.interact_pointer_pos().map(|pos| stage.view.to_world(pos));
    if let Some(point) = point.filter(|_| response.double_clicked() && tools.tool == Tool::Select) {
        let is_start = |link: &&Link| matches!(&link.from, End::Entity(id) if stage.level.entities.get(id).is_some_and(|it| it.at == stage.cell_of_play(point)));
        let links = links_at(stage, editor, point);
        links.iter().find(is_start).or(links.first()).into_iter().for_each(|link| follow(cx, stage, link));
    }
    if press::right_button_erases(stage, tools) {
        return;
    }
    if let Some(point) = point.filter(|_| response.secondary_clicked()) {
        editor.menu_at = point;
        let (selected, under) = (Things::at(cx.selected(stage.doc)), editor.index.entities_at(&stage.list, point));
        let is_marked = editor.marked.as_ref().is_some_and(|it| it.region.contains(it.lattice.cell_at(point)));
        if let Some(item) = under.first().filter(|item| !is_marked && !selected.entities.contains(&item.id)) {
            cx.select(stage.doc, Things::entity(&item.id).paths());
        }
        if !is_marked && editor.pen.is_none() {
            shapes::Hold::at(cx, stage, point, false);
        }
    }
    response.context_menu(|ui| contents(ui, cx, stage, editor, tools));
}
