//! The list of passes: adding, selecting, reordering, disabling and removing them.

use std::time::Duration;

use barrow_procgen::{Kind, Pipeline, catalogue};
use barrow_project::DocId;
use barrow_project::survey::Survey;
use egui::{Sense, Stroke, Ui};

use super::{
    ADD_PASS, Editor, MOVE_DOWN, MOVE_UP, NEXT_PASS, PREVIOUS_PASS, REROLL_PASS, TOGGLE_PASS, edit, index_of, path_of,
};
use crate::Cx;
use crate::actions::global::{DELETE, DUPLICATE};
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, button, enabled, fuzzy, list_row, search_list};

/// The pass that is being dragged to another place.
struct Dragged(usize, DocId);

fn move_pass(cx: &mut Cx, doc: &DocId, from: usize, to: usize) {
    edit(cx, doc, "Move a pass", move |pipeline| pipeline.move_pass(from, to));
    cx.select(doc, vec![path_of(to)]);
}

fn toggle(cx: &mut Cx, doc: &DocId, index: usize, enabled: bool) {
    edit(cx, doc, if enabled { "Enable a pass" } else { "Disable a pass" }, move |pipeline| {
        pipeline.passes.get_mut(index).into_iter().for_each(|entry| entry.enabled = enabled)
    });
}

fn take_actions(cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor, selected: Option<usize>) {
    let Some(last) = pipeline.passes.len().checked_sub(1) else { return };
    let shown = selected.or(editor.scrubbed).unwrap_or(last);
    for (action, index) in [(&PREVIOUS_PASS, shown.saturating_sub(1)), (&NEXT_PASS, last.min(shown + 1))] {
        if cx.take(doc, action) {
            editor.scrubbed = Some(index);
            cx.select(doc, vec![path_of(index)]);
        }
    }
    let Some((index, entry)) = selected.and_then(|index| Some((index, pipeline.passes.get(index)?.clone()))) else {
        return;
    };
    if cx.take(doc, &TOGGLE_PASS) {
        toggle(cx, doc, index, !entry.enabled);
    } else if cx.take(doc, &REROLL_PASS) {
        edit(cx, doc, "Reroll a pass", move |pipeline| pipeline.reroll(index));
    } else if cx.take(doc, &MOVE_UP) {
        move_pass(cx, doc, index, index.saturating_sub(1));
    } else if cx.take(doc, &MOVE_DOWN) {
        move_pass(cx, doc, index, last.min(index + 1));
    } else if cx.take(doc, &DUPLICATE) {
        edit(cx, doc, "Duplicate a pass", move |pipeline| pipeline.insert(index + 1, entry));
        cx.select(doc, vec![path_of(index + 1)]);
    } else if cx.take(doc, &DELETE) {
        edit(cx, doc, "Delete a pass", move |pipeline| _ = pipeline.remove(index));
        cx.select(doc, vec![path_of(index.min(last.saturating_sub(1)))]);
    }
}

/// The button that offers every kind of pass. The new one goes in at `index`.
fn adder(ui: &mut Ui, cx: &mut Cx, doc: &DocId, index: usize) -> bool {
    let (add, colors) = (
        ADD_PASS.explained_as(button(ui, ADD_PASS.icon, ADD_PASS.title), "Adds it after the selected pass"),
        colors(ui),
    );
    let list = |ui: &mut Ui| {
        ui.set_width(260.0);
        let mut kinds = catalogue().to_vec();
        kinds.sort_by_key(|kind| kind.category);
        let row = |ui: &mut Ui, kind: &&Kind, lit| {
            list_row(ui, lit, kind.title, &[(kind.title, colors.text), (kind.category.title(), colors.weak)])
                .on_hover_text(kind.doc.replace('`', ""))
        };
        search_list(ui, "Find a pass", |query| fuzzy(query, kinds, |kind| kind.title.to_owned()), row)
            .inspect(|_| ui.close())
    };
    let chosen = action_popup(&add, cx.take(doc, &ADD_PASS), list).flatten();
    if let Some(kind) = chosen {
        edit(cx, doc, format!("Add {}", kind.title), move |pipeline| pipeline.insert(index, kind.create()));
        cx.select(doc, vec![path_of(index)]);
    }
    chosen.is_some()
}

/// How long a pass took, in the unit that suits.
fn in_words(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..1_000 => format!("{micros} µs"),
        micros @ ..10_000 => format!("{:.1} ms", micros as f32 / 1e3),
        micros => format!("{} ms", micros / 1_000),
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, Survey { pipeline, sources }: &Survey, editor: &mut Editor) {
    let (selected, colors) = (cx.selected(doc).first().and_then(|path| index_of(path)), colors(ui));
    take_actions(cx, doc, pipeline, editor, selected);
    ui.add_space(6.0);
    if adder(ui, cx, doc, selected.map_or(pipeline.passes.len(), |index| index + 1)) {
        editor.scrubbed = None;
    }
    enabled(ui, selected.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            [&MOVE_UP, &MOVE_DOWN, &REROLL_PASS, &DUPLICATE, &DELETE].map(|action| action.button(ui, cx, false))
        });
    });
    ui.separator();
    let (faults, generated) = (pipeline.check_with(sources), editor.side.preview.last().cloned());
    let failure = generated.as_ref().and_then(|generated| generated.failure.as_ref());
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(0.0, 2.0);
        for (index, entry) in pipeline.passes.iter().enumerate() {
            let fault = faults.iter().find(|fault| fault.entry == Some(index)).map(|fault| &fault.message);
            let trouble =
                fault.or(failure.filter(|failure| failure.entry == Some(index)).map(|failure| &failure.cause));
            let (title, name) = (entry.pass.title(), format!("{}. {}", index + 1, entry.pass.title()));
            let row = ui.horizontal(|ui| {
                let mut enabled = entry.enabled;
                let checkbox =
                    TOGGLE_PASS.explained_as(ui.add(egui::Checkbox::without_text(&mut enabled)), "Whether it runs");
                checkbox.widget_info(|| {
                    egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, enabled, format!("Run {name}"))
                });
                if checkbox.changed() {
                    toggle(cx, doc, index, enabled);
                }
                ui.add_space(4.0);
                let color = if entry.enabled { colors.text } else { colors.weak };
                let parts = [
                    (&*(index + 1).to_string(), colors.weak),
                    (title, color),
                    (if trouble.is_some() { icons::X_CIRCLE } else { "" }, colors.error),
                ];
                let row = list_row(ui, selected == Some(index), &name, &parts).interact(Sense::drag());
                let time = generated
                    .as_ref()
                    .and_then(|generated| generated.trace.times.get(index))
                    .filter(|_| entry.enabled && row.rect.width() > 170.0);
                let place = row.rect.right_center() - egui::vec2(4.0, 0.0);
                time.map(|time| {
                    ui.painter().text(
                        place,
                        egui::Align2::RIGHT_CENTER,
                        in_words(*time),
                        egui::FontId::proportional(11.0),
                        colors.weak,
                    )
                });
                row
            });
            let row = trouble.into_iter().fold(row.inner, |row, why| row.on_hover_text(why));
            if row.clicked() {
                cx.select(doc, vec![path_of(index)]);
            }
            row.dnd_set_drag_payload(Dragged(index, doc.clone()));
            if let Some(Dragged(from, _)) =
                row.dnd_hover_payload::<Dragged>().as_deref().filter(|dragged| dragged.0 != index && dragged.1 == *doc)
            {
                ui.painter().hline(
                    row.rect.x_range(),
                    if *from < index { row.rect.bottom() } else { row.rect.top() },
                    Stroke::new(2.0, colors.accent),
                );
                row.dnd_release_payload::<Dragged>().into_iter().for_each(|_| move_pass(cx, doc, *from, index));
            }
        }
        super::findings::show(ui, cx, doc, editor);
    });
}
