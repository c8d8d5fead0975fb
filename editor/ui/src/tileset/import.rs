//! The ways to give a tileset its pictures: the page of a new one, the toolbar's menu, and relinking.

use std::path::PathBuf;

use barrow_project::DocId;
use egui::{Frame, Key, Margin, Panel, TextEdit, Ui, WidgetInfo, WidgetType, vec2};

use super::importer::{Importer, Purpose};
use super::{IMPORT, Open};
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, browse, button, card, counted, first_page, section};
use crate::{Cx, Pick};

/// A typed path with its button, and the file dialog. Returns the files that were chosen.
pub(crate) fn choose_files(ui: &mut Ui, cx: &Cx, doc: &DocId, name: &str, verb: &str) -> Vec<PathBuf> {
    let row = |ui: &mut Ui| {
        let id = ui.id().with("path");
        let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
        let width = (ui.available_width() - 190.0).clamp(60.0, 420.0);
        let field =
            ui.add(TextEdit::singleline(&mut text).id(id).hint_text(name).desired_width(width).margin(vec2(6.0, 3.0)));
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
        // The action that opens a path field also gives it the keyboard.
        if cx.is_asked(doc, &IMPORT) && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let typed = text.trim();
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let asked = ui.add_enabled(!typed.is_empty(), egui::Button::new(verb)).clicked() || entered;
        let typed = (asked && !typed.is_empty()).then(|| crate::widgets::typed_path(typed, cx.folder.root()));
        ui.data_mut(|data| data.insert_temp(id, text));
        browse(ui, cx.host, Pick::Images).into_iter().chain(typed).collect()
    };
    ui.push_id(name, |ui| ui.horizontal(row).inner).inner
}

fn offer(ui: &mut Ui, cx: &Cx, open: Open, importer: &mut Importer, purpose: Purpose) -> bool {
    let (name, verb) = match purpose {
        Purpose::Collection => ("Path of a picture to add", "Add"),
        Purpose::Relink(_) => ("Path of the picture to use", "Relink"),
        Purpose::Sheet | Purpose::BuiltIn => ("Path of a PNG sheet", "Import"),
    };
    let files = choose_files(ui, cx, open.doc, name, verb);
    let any = !files.is_empty();
    if any {
        let purpose = if purpose == Purpose::Sheet && open.is_blank() { Purpose::of_first(&files) } else { purpose };
        importer.import(&open.doc.id, purpose, files);
        ui.ctx().request_repaint();
    }
    any
}

/// The page of a tileset that has no picture.
pub(super) fn first_steps(ui: &mut Ui, cx: &mut Cx, open: Open, importer: &mut Importer) {
    let page = |ui: &mut Ui| {
        ui.heading("Give this tileset its tiles");
        ui.weak("Choose or drop PNG files. They are copied into the project's art folder.");
        let about = "One PNG with tiles in rows and columns. You set the tile size, margin and spacing next.";
        card(ui, icons::GRID_FOUR, "A sheet", about, |ui| _ = offer(ui, cx, open, importer, Purpose::Sheet));
        let about = "Several PNG files of any size, each of which is one tile.";
        card(ui, icons::IMAGES, "A collection", about, |ui| _ = offer(ui, cx, open, importer, Purpose::Collection));
        // The copy replaces the whole tileset.
        if **open.tileset == barrow_tiles::Tileset::default() {
            let about = "Its sheet, sprites and rules become your own, to paint over and to change.";
            card(ui, icons::CASTLE_TURRET, "The built-in set", about, |ui| {
                if button(ui, icons::COPY, "Copy the built-in set").clicked() {
                    importer.import(&open.doc.id, Purpose::BuiltIn, Vec::new());
                    ui.ctx().request_repaint();
                }
            });
        }
        if importer.is_busy() {
            ui.add_space(8.0);
            ui.weak("Copying…");
        }
    };
    first_page(ui, page);
}

/// The toolbar's button, which replaces the sheet or adds to the collection.
pub(super) fn menu(ui: &mut Ui, cx: &mut Cx, open: Open, importer: &mut Importer) {
    let is_sheet = open.tileset.image.is_some();
    let opener = button(ui, IMPORT.icon, if is_sheet { "Replace…" } else { "Add pictures…" });
    action_popup(&opener, cx.is_asked(open.doc, &IMPORT), |ui| {
        ui.set_width(440.0);
        section(ui, if is_sheet { "Another sheet" } else { "More tiles" });
        ui.weak(if is_sheet {
            "Each tile keeps its column and row, its rules and its data."
        } else {
            "Each PNG file becomes one tile. You can also drop them on the window."
        });
        if offer(ui, cx, open, importer, if is_sheet { Purpose::Sheet } else { Purpose::Collection }) {
            ui.close();
        }
    });
}

/// The bar that offers to relink the first picture that is missing.
pub(super) fn relinking(ui: &mut Ui, cx: &mut Cx, open: Open, importer: &mut Importer) {
    let (missing, colors) = (importer.missing(open.tileset, cx.art), colors(ui));
    let frame =
        Frame::new().fill(colors.panel.lerp_to_gamma(colors.warning, 0.14)).inner_margin(Margin::symmetric(10, 8));
    let Some(&path) = missing.first() else { return };
    Panel::top(ui.id().with("relink")).frame(frame).show(ui, |ui| {
        let fault = if cx.folder.images().iter().any(|image| image == path) { "cannot be read" } else { "is missing" };
        let others =
            if missing.len() > 1 { format!(" ({} in all)", counted(missing.len(), "picture")) } else { String::new() };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(colors.warning, format!("{}  {path} {fault}{others}.", icons::WARNING));
            ui.label("No tile or rule is lost. Put the file back, or choose where it is now.");
        });
        offer(ui, cx, open, importer, Purpose::Relink(path.to_owned()));
    });
}
