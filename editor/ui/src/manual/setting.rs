//! Sets a block in type: where each of its texts stands, and how high it is.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob};
use egui::{Color32, FontId, Galley, Rect, Stroke, TextFormat, Ui, Vec2, vec2};

use super::book::Book;
use super::page::{Block, Kind, Span, Text};
use crate::theme::colors;

const BODY: f32 = 14.5;
pub(super) const INDENT: f32 = 22.0;
const PADDING: Vec2 = vec2(8.0, 5.0);
/// About as wide as a letter of code.
const LETTER: f32 = 7.9;

/// A block in type. Places are from its corner.
pub(super) struct Set {
    /// What is filled, if the block has a ground, or else what its picture takes.
    pub frame: Rect,
    pub texts: Vec<(Vec2, Arc<Galley>)>,
    pub height: f32,
}

/// A text cut where the words that were searched for begin and end, with whether each part is one of them.
fn parts(text: &str, words: &[String]) -> Vec<(Range<usize>, bool)> {
    let lower = text.to_ascii_lowercase();
    let mut found: Vec<_> = words.iter().flat_map(|word| lower.match_indices(word.as_str())).collect();
    found.sort_unstable();
    let (mut parts, mut done) = (Vec::new(), 0);
    for (start, word) in found {
        if start >= done {
            parts.extend([(done..start, false), (start..start + word.len(), true)]);
            done = start + word.len();
        }
    }
    parts.push((done..text.len(), false));
    parts
}

/// A text in one size and colour, but for its styles, with some words marked.
pub(super) fn galley(ui: &Ui, text: &Text, (size, color): (f32, Color32), width: f32, words: &[String]) -> Arc<Galley> {
    let (mut job, colors, is_mac) = (LayoutJob::default(), colors(ui), ui.ctx().os().is_mac());
    job.wrap.max_width = width.max(20.0);
    for Span { range, is_code, is_strong, is_italic, link } in &text.spans {
        let whole = &text.text[range.clone()];
        let format = TextFormat {
            font_id: if *is_code { FontId::monospace(size - 1.5) } else { FontId::proportional(size) },
            color: match (link, is_strong, is_code) {
                (Some(_), ..) => colors.condition,
                (_, true, _) => colors.accent,
                (_, _, true) if text.spans.len() > 1 || !whole.contains(' ') => colors.consequence,
                _ => color,
            },
            underline: if link.is_some() {
                Stroke::new(1.0, colors.condition.gamma_multiply(0.4))
            } else {
                Stroke::NONE
            },
            italics: *is_italic,
            line_height: Some((size * 1.4).round()),
            valign: egui::Align::Center,
            ..TextFormat::default()
        };
        for (part, is_found) in parts(whole, words) {
            let background = if is_found { colors.selected } else { Color32::TRANSPARENT };
            job.append(&as_shown(&whole[part], is_mac), 0.0, TextFormat { background, ..format.clone() });
        }
    }
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}

fn as_shown(text: &str, is_mac: bool) -> String {
    if is_mac { text.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+") } else { text.to_owned() }
}

/// Each link of a text: its words, where it leads, and its rectangle on each line that it runs over.
pub(super) fn links<'a>(ui: &Ui, text: &'a Text, galley: &Galley) -> Vec<(&'a str, &'a str, Vec<Rect>)> {
    let letters = |end: usize| as_shown(&text.text[..end], ui.ctx().os().is_mac()).chars().count();
    let link = |spans: &'a [Span]| {
        let (link, range) = (spans.first()?.link.as_deref()?, spans.first()?.range.start..spans.last()?.range.end);
        let edges = (letters(range.start)..=letters(range.end)).map(|at| galley.pos_from_cursor(CCursor::new(at)));
        let edges: Vec<Rect> = edges.collect();
        let lines =
            edges.chunk_by(|a, b| a.top() == b.top()).filter_map(|line| line.iter().copied().reduce(Rect::union));
        Some((&text.text[range], link, lines.filter(|line| line.width() > 0.0).collect()))
    };
    text.spans.chunk_by(|a, b| a.link == b.link).filter_map(link).collect()
}

/// Every column has room for its longest word if there is that much, and the rest goes to those with long cells.
fn widths(columns: &[[usize; 2]], room: f32) -> Vec<f32> {
    let wide = |letters: usize| letters as f32 * LETTER + 2.0 * PADDING.x;
    let least: f32 = columns.iter().map(|[word, _]| wide(*word)).sum();
    let wish = |[word, whole]: &[usize; 2]| (whole - word) as f32 + 1.0;
    let (wishes, spare): (f32, f32) = (columns.iter().map(wish).sum(), (room - least).max(0.0));
    columns.iter().map(|column| wide(column[0]) * (room / least).min(1.0) + spare * wish(column) / wishes).collect()
}

pub(super) fn set(ui: &Ui, book: &Book, block: &Block, width: f32, words: &[String]) -> Set {
    let (colors, left) = (colors(ui), block.depth as f32 * INDENT);
    let room = width - left;
    let (above, below, padding, face) = match block.kind {
        Kind::Heading(1, _) => (0.0, 10.0, Vec2::ZERO, (25.0, colors.accent)),
        Kind::Heading(2, _) => (14.0, 6.0, Vec2::ZERO, (19.5, colors.text)),
        Kind::Heading(..) => (10.0, 4.0, Vec2::ZERO, (16.0, colors.accent)),
        Kind::Paragraph(_) if block.depth > 0 => (0.0, 5.0, Vec2::ZERO, (BODY, colors.text)),
        Kind::Paragraph(_) => (6.0, 6.0, Vec2::ZERO, (BODY, colors.text)),
        Kind::Code => (4.0, 6.0, PADDING * 1.4, (BODY, colors.text)),
        Kind::Row { is_head: true, .. } => (4.0, 0.0, PADDING, (BODY - 1.0, colors.weak)),
        Kind::Row { .. } => (0.0, 0.0, PADDING, (BODY - 0.5, colors.text)),
        Kind::Picture(_) => (6.0, 8.0, Vec2::ZERO, (BODY, colors.weak)),
    };
    let picture =
        if let Kind::Picture(file) = &block.kind { book.file(file).and_then(super::pictures::size_of) } else { None };
    let columns = if let Kind::Row { columns, .. } = &block.kind { widths(columns, room) } else { vec![room] };
    let (mut texts, mut at) = (Vec::new(), vec2(left, above) + padding);
    for (cell, wide) in block.cells.iter().zip(columns).filter(|_| picture.is_none()) {
        texts.push((at, galley(ui, cell, face, wide - 2.0 * padding.x, words)));
        at.x += wide;
    }
    let tallest = texts.iter().map(|(_, galley)| galley.size().y).fold(0.0, f32::max);
    let size = picture.map_or(vec2(room, tallest + 2.0 * padding.y), |size| size * (room / size.x).min(1.0));
    Set { frame: Rect::from_min_size(egui::pos2(left, above), size), texts, height: (above + size.y + below).round() }
}

/// A text with no styles.
pub(super) fn plain(text: &str) -> Text {
    Text { text: text.to_owned(), spans: vec![Span { range: 0..text.len(), ..Span::default() }] }
}

/// The bullet or number before an item of a list.
pub(super) fn marker(ui: &Ui, marker: &str) -> Arc<Galley> {
    galley(ui, &plain(marker), (BODY, colors(ui).weak), f32::INFINITY, &[])
}
