//! The small panels, and the ways in which they speak of names and places.

mod controls;
pub mod history;
pub mod problems;
pub mod scenario;
pub mod settings;
pub mod tree;
pub mod uses;

use barrow_engine::path::Step;
use barrow_project::{DocId, DocKind, Document, Name, Project};
use egui::Ui;

use crate::Cx;
use crate::actions::global;
use crate::theme::icons;
use crate::widgets::{button, words};

/// A place in a document, as a designer would say it: "gatehouse › portcullis › gate".
pub fn place_in_words(project: &Project, doc: &DocId, path: &[Step]) -> String {
    let mut parts =
        vec![if doc.kind == DocKind::Manifest { "Project settings".to_owned() } else { doc.id.to_string() }];
    let singular = |list: &str| {
        let hisses = |stem: &&str| stem.ends_with("ss") || stem.ends_with("ch");
        words(list.strip_suffix("es").filter(hisses).or(list.strip_suffix('s')).unwrap_or(list)).to_lowercase()
    };
    let document = project.get(doc);
    let mut rest = path;
    while let Some((step, after)) = rest.split_first() {
        let is_top = rest.len() == path.len();
        rest = after;
        match (step, after.first(), &document) {
            (Step::Name(list), Some(Step::Index(index)), Some(Document::Triggers(file)))
                if is_top && list == "triggers" =>
            {
                parts.extend(file.triggers.get(*index).map(|trigger| trigger.id.to_string()));
            }
            (Step::Name(_), Some(Step::Index(index)), Some(Document::Pipeline(pipeline))) if is_top => {
                parts.extend(pipeline.passes.get(*index).map(|entry| entry.pass.title().to_owned()));
            }
            (Step::Name(list), Some(Step::Index(index)), _) if list.ends_with('s') => {
                parts.push(format!("{} {}", singular(list), index + 1))
            }
            (Step::Name(map), Some(Step::Name(id)), _) if is_top && map.ends_with('s') => {
                parts.push(id.to_string());
                rest = &after[1..];
            }
            (Step::Name(field), ..) if !matches!(field.as_str(), "kind" | "pass") => {
                parts.push(words(field).to_lowercase())
            }
            _ => {}
        }
    }
    parts.join(" › ")
}

/// The items of a menu about a name: its definition, its uses, and renaming it.
pub fn name_menu(ui: &mut Ui, cx: &mut Cx, name: &Name) {
    if let Some((doc, path)) = cx.project.definition(name)
        && button(ui, icons::ARROW_SQUARE_OUT, "Go to its definition").clicked()
    {
        cx.reveal(doc, path);
    }
    if let Some(question) = crate::debug::question_of(cx.compiled, name)
        && button(ui, crate::debug::ASK_WHY.icon, crate::debug::ASK_WHY.title).clicked()
    {
        cx.request(crate::debug::Request::Why(question));
    }
    if button(ui, global::FIND_USES.icon, global::FIND_USES.title).clicked() {
        cx.find_uses(name.clone());
    }
    if button(ui, global::RENAME.icon, global::RENAME.title).clicked() {
        cx.rename(name.clone());
    }
}

/// A list of one-line rows, of which only those in view are made.
pub(crate) fn rows(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    egui::Frame::new().inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // When a click changes the layout and the list grows, blank rows keep the others from sliding under the pointer.
        let (id, height) = (ui.id().with("blank rows"), ui.available_height());
        let (before, offset, held): (f32, f32, usize) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let to_fill = ((offset + height - 0.5) / 22.0).ceil() as usize;
        let held = match offset > 0.0 && ui.rect_contains_pointer(ui.max_rect()) {
            true if height > before => to_fill,
            true => held.min(to_fill),
            false => 0,
        };
        let shown = |ui: &mut Ui, range: std::ops::Range<usize>| {
            range.for_each(|index| if index < count { row(ui, index) } else { ui.add_space(22.0) });
        };
        let list = egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 22.0, count.max(held), shown);
        ui.data_mut(|data| data.insert_temp(id, (height, list.state.offset.y, held)));
    });
}
