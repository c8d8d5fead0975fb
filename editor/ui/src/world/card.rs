//! One level in the world view: its thumbnail, its name, and its menu.

use barrow_project::DocKind;
use egui::text::TextWrapping;
use egui::{Color32, PointerButton, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::layout::Card;
use super::{EXPORT_PICTURE, MAKE_START, State, export, make_start};
use crate::actions::global::{DELETE_DOCUMENT, DUPLICATE_DOCUMENT, FIND_USES, RENAME_DOCUMENT};
use crate::canvas::View;
use crate::shell::Dialog;
use crate::theme::{colors, icons};
use crate::widgets::{button, colored, enabled};
use crate::{Cx, Tab};

fn menu(ui: &mut Ui, cx: &mut Cx, card: &Card, state: &mut State) {
    let (doc, project) = (DocKind::Level.id(card.id.clone()), cx.project);
    if button(ui, icons::ARROW_SQUARE_OUT, "Open").clicked() {
        cx.open(Tab::Document(doc.clone()));
    }
    if enabled(ui, project.manifest.start != card.id, |ui| button(ui, MAKE_START.icon, "Make it the start"))
        .inner
        .clicked()
    {
        cx.ask(make_start(card.id.clone()));
    }
    ui.separator();
    let deeds = [
        (&RENAME_DOCUMENT, "Rename…", Dialog::rename_document as fn(_, _) -> _),
        (&DUPLICATE_DOCUMENT, "Duplicate…", Dialog::duplicate_document),
        (&DELETE_DOCUMENT, "Delete…", Dialog::delete_document),
    ];
    for (action, title, ask) in deeds {
        if button(ui, action.icon, title).clicked() {
            cx.ask(ask(project, doc.clone()));
        }
    }
    ui.separator();
    if button(ui, FIND_USES.icon, FIND_USES.title).clicked() {
        project.name_at(&doc, &[]).into_iter().for_each(|name| cx.find_uses(name));
    }
    if button(ui, EXPORT_PICTURE.icon, "Export as a picture").clicked() {
        export::start(cx, state, card.id.clone());
    }
}

/// Its name, on a ground of its own, since it is painted over the stairs' arrows.
pub(super) fn title(ui: &Ui, cx: &Cx, view: &View, card: &Card, is_hovered: bool) {
    let (colors, head, is_start) = (colors(ui), view.transform * card.head(), cx.project.manifest.start == card.id);
    if head.height() < 9.0 {
        return;
    }
    let start = if is_start { format!("{} start", icons::FLAG) } else { String::new() };
    let generated = if card.level.generated.is_some() { icons::DICE_FIVE } else { "" };
    let name = if card.level.name == card.id { "" } else { &card.level.name };
    let mut text = colored(
        ui,
        &[(&card.id, colors.text), (&start, colors.consequence), (generated, colors.area), (name, colors.weak)],
    );
    if head.height() < 18.0 {
        text.sections.iter_mut().for_each(|section| section.format.font_id.size = 10.0);
    }
    let inset = (head.height() / 3.0).min(10.0);
    text.wrap = TextWrapping::truncate_at_width(head.width() - 2.0 * inset);
    let galley = ui.painter().layout_job(text);
    let words = Rect::from_min_size(head.left_center() + vec2(inset, -galley.size().y / 2.0), galley.size());
    let ground = if is_hovered { colors.hover } else { colors.raised };
    ui.painter().rect_filled(words.intersect(head), 0.0, ground.gamma_multiply(0.85));
    ui.painter().galley(words.min, galley, colors.text);
}

/// Returns whether the pointer is on it.
pub(super) fn show(ui: &Ui, cx: &mut Cx, view: &View, card: &Card, state: &mut State) -> bool {
    let (colors, painter, rect) = (colors(ui), ui.painter(), view.transform * card.rect);
    let (doc, is_start) = (DocKind::Level.id(card.id.clone()), cx.project.manifest.start == card.id);
    let response = ui.interact(rect, egui::Id::new(("world", &card.id)), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            true,
            format!("Level {}{}", card.id, if is_start { ", the start" } else { "" }),
        )
    });
    let rounding = (6.0 * view.zoom()).min(6.0).floor();
    painter.rect_filled(rect, rounding, if response.hovered() { colors.hover } else { colors.raised });
    if let Some((texture, place)) = state.thumbnails.picture(card) {
        painter.image(
            texture.id(),
            view.transform * place,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    let edge = (cx.selection.doc == doc).then_some(colors.accent).or(is_start.then_some(colors.consequence));
    if let Some(color) = edge {
        painter.rect_stroke(rect, rounding, (2.0, color), StrokeKind::Outside);
    }
    if state.found.take_if(|found| *found == card.id).is_some() {
        response.request_focus();
    }
    if response.double_clicked() || (response.clicked() && !response.clicked_by(PointerButton::Primary)) {
        cx.open(Tab::Document(doc));
    } else if response.clicked() || response.secondary_clicked() || response.gained_focus() {
        // With the keyboard on it, the arrow keys go on to its neighbours, and Enter opens it.
        response.request_focus();
        cx.select(&doc, Vec::new());
    }
    if response.hovered() {
        let cells = card.level.terrain.rect();
        cx.status(format!("{}   {} × {} cells   Double-click to open it", card.id, cells.w, cells.h));
    }
    response.context_menu(|ui| menu(ui, cx, card, state));
    response.hovered()
}
