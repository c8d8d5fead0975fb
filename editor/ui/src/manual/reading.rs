//! One page on the screen. Only the blocks in view are drawn, so a long page costs no more than a short one.

use egui::text_selection::LabelSelectionState;
use egui::{Color32, CursorIcon, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::book::{Book, Place};
use super::page::{Block, Kind};
use super::pictures::Pictures;
use super::setting::{self, Set};
use crate::theme::colors;

const MARGIN: f32 = 16.0;
/// Longer lines are hard to read.
const WIDEST: f32 = 820.0;

/// A visit to a page, which going back returns to as it was left.
pub(super) struct Reading {
    pub place: Place,
    /// The words that the search found it by.
    words: Vec<String>,
    /// The height of each block when it was last set. Those out of view keep theirs while the panel is resized.
    heights: Vec<f32>,
    offset: f32,
}

impl Reading {
    pub fn at(place: Place, words: Vec<String>) -> Self {
        Self { place, words, heights: Vec::new(), offset: 0.0 }
    }

    /// Returns the link that was clicked.
    pub fn show(&mut self, ui: &mut Ui, book: &Book, pictures: &mut Pictures) -> Option<String> {
        let blocks = &book.page(&self.place.page)?.blocks;
        let width = (ui.available_width() - 2.0 * MARGIN).clamp(60.0, WIDEST);
        let left = ((ui.available_width() - width) / 2.0).max(0.0).round();
        if self.heights.len() != blocks.len() {
            self.heights =
                blocks.iter().map(|block| setting::set(ui, book, block, width, &self.words).height).collect();
            // A row is shown with a little of what is above it.
            let is_heading = blocks.get(self.place.block).is_some_and(|block| matches!(block.kind, Kind::Heading(..)));
            let above: f32 = self.heights.iter().take(self.place.block).sum();
            self.offset = (above - if is_heading { 0.0 } else { 60.0 }).max(0.0);
        }
        let area = ScrollArea::vertical().id_salt("page").auto_shrink(false).vertical_scroll_offset(self.offset);
        let shown = area.show_viewport(ui, |ui, view| {
            let (corner, mut top, mut clicked) = (ui.max_rect().min + vec2(left, 0.0), MARGIN, None);
            for (index, block) in blocks.iter().enumerate() {
                if top < view.bottom() && top + self.heights[index] > view.top() {
                    let set = setting::set(ui, book, block, width, &self.words);
                    self.heights[index] = set.height;
                    let at = corner + vec2(0.0, top);
                    ground(ui, block, set.frame.translate(at.to_vec2()), index == self.place.block, (book, pictures));
                    clicked = self.texts(ui, book, (index, block), set, at).or(clicked);
                }
                top += self.heights[index];
            }
            // The last heading too can stand at the top.
            let to_target = self.heights.iter().take(self.place.block).sum::<f32>() + view.height();
            ui.set_min_height((top + MARGIN).max(to_target));
            clicked
        });
        self.offset = shown.state.offset.y;
        shown.inner
    }

    fn texts(&self, ui: &Ui, book: &Book, (index, block): (usize, &Block), set: Set, corner: Pos2) -> Option<String> {
        let mut clicked = None;
        for (column, ((at, galley), text)) in set.texts.into_iter().zip(&block.cells).enumerate() {
            let (at, id) = (corner + at, ui.id().with((&self.place.page, index, column)));
            if let Kind::Paragraph(Some(marker)) = &block.kind {
                let marker = setting::marker(ui, marker);
                ui.painter().galley(at - vec2(marker.size().x + 6.0, 0.0), marker, Color32::WHITE);
            }
            let label = ui.interact(Rect::from_min_size(at, galley.size()), id, Sense::CLICK | Sense::DRAG);
            label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &text.text));
            let links = setting::links(ui, text, &galley);
            LabelSelectionState::label_text_selection(ui, &label, at, galley, Color32::WHITE, Stroke::NONE);
            for (number, (words, link, lines)) in links.into_iter().enumerate() {
                for (line, rect) in lines.into_iter().enumerate() {
                    let rect = rect.translate(at.to_vec2());
                    let mut response = ui.interact(rect, id.with((number, line)), Sense::click());
                    response.widget_info(|| WidgetInfo::labeled(WidgetType::Link, true, words));
                    if response.has_focus() {
                        ui.painter().rect_stroke(rect, 2, ui.visuals().selection.stroke, StrokeKind::Outside);
                    }
                    if response.hovered() && book.resolve(&self.place.page, link).is_none() {
                        response = response.on_hover_text(format!("{link}\nA click copies this address."));
                    }
                    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                        clicked = Some(link.to_owned());
                    }
                }
            }
        }
        clicked
    }
}

/// Paints what lies under a block's texts. The one that a link has led to stands out.
fn ground(ui: &Ui, block: &Block, frame: Rect, is_target: bool, (book, pictures): (&Book, &mut Pictures)) {
    let (painter, colors) = (ui.painter(), colors(ui));
    let line = Stroke::new(1.0, colors.line);
    match &block.kind {
        Kind::Heading(2, _) => _ = painter.hline(frame.x_range(), frame.bottom() + 2.0, line),
        Kind::Code => _ = painter.rect_filled(frame, 5, colors.base),
        Kind::Row { is_head: true, .. } => _ = painter.rect_filled(frame, 3, colors.raised),
        Kind::Row { .. } => _ = painter.hline(frame.x_range(), frame.bottom(), line),
        Kind::Picture(file) => {
            let texture = book.file(file).and_then(|png| pictures.texture(ui.ctx(), file, png, frame.width()));
            let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
            texture.into_iter().for_each(|texture| _ = painter.image(texture, frame, whole, Color32::WHITE));
            painter.rect_stroke(frame, 0, line, StrokeKind::Outside);
            let picture = ui.interact(frame, ui.id().with((file, frame.top() as i32)), Sense::hover());
            picture.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, block.text()));
        }
        Kind::Heading(..) | Kind::Paragraph(_) => {}
    }
    if is_target && !matches!(block.kind, Kind::Heading(..)) {
        let bar = Rect::from_x_y_ranges(frame.left() - 8.0..=frame.left() - 5.0, frame.y_range());
        painter.rect_filled(bar.translate(vec2(-(block.depth as f32) * setting::INDENT, 0.0)), 1, colors.accent);
    }
}
