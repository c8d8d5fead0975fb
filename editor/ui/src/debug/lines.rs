//! Draws a tree of sentences. Branches fold, each name is a link, and so is each line that leads somewhere.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use barrow_crawl::Source;
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{Compiled, DocId, Name};
use barrow_session::Session;
use barrow_session::why::{Line, Link, Question, Topic};
use egui::text::{CCursor, LayoutJob};
use egui::{
    Align2, Color32, CursorIcon, FontId, Label, Rect, Sense, Stroke, TextFormat, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{ASK_WHY, Request, name_link};
use crate::Cx;
use crate::theme::{Colors, Part, colors, icons};
use crate::widgets::named;

/// A branch with more lines than this starts folded.
const LARGEST_OPEN: usize = 60;
const ROW: f32 = 17.0;

/// The names that a played project's sentences can have in them.
#[derive(Default)]
pub(super) struct Lexicon(HashMap<Id, Name>);

impl Lexicon {
    pub fn of(played: &Compiled) -> Self {
        // Of two things with one id, the later kind is the likelier to be meant.
        let kinds = [Names::Level, Names::Entity, Names::Area, Names::Monster, Names::Item, Names::Flag];
        let used = |kind| played.uses.iter().map(|used| &used.name).filter(move |name| name.kind == kind);
        let placed = played.levels.iter().flat_map(|(level, on)| {
            on.entities.keys().map(move |id| Name::new(Names::Entity, Some(level), id.clone()))
        });
        let asked = super::questions(played).map(|question| super::subject_of(&question));
        let names = placed.chain(kinds.into_iter().flat_map(used).cloned()).chain(asked);
        Self(names.map(|name| (name.id.clone(), name)).collect())
    }

    /// The names in a text, by their bytes.
    fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, &'a Name)> {
        let words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_' && symbol != '-');
        words.filter(|word| !word.is_empty()).filter_map(move |word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            Some((start..start + word.len(), self.0.get(word)?))
        })
    }
}

/// The lines that are not folded as they were at first, each by its tree and its way down from the root.
pub(super) type Folds = BTreeSet<(usize, Vec<usize>)>;

/// A line that is in view.
pub(super) struct Row<'a> {
    line: &'a Line,
    key: (usize, Vec<usize>),
    is_open: bool,
}

fn size(line: &Line) -> usize {
    line.children
        .iter()
        .try_fold(1, |sum, child| Some(sum + size(child)).filter(|sum| *sum <= LARGEST_OPEN))
        .unwrap_or(LARGEST_OPEN + 1)
}

/// The lines of a tree that no folded one hides. `tree` tells it from others with the same folds.
pub(super) fn unfolded<'a>(root: &'a Line, tree: usize, folds: &Folds) -> Vec<Row<'a>> {
    let (mut rows, mut waiting) = (Vec::new(), vec![(root, Vec::new())]);
    while let Some((line, way)) = waiting.pop() {
        let key = (tree, way);
        let is_open = (key.1.is_empty() || size(line) <= LARGEST_OPEN) != folds.contains(&key);
        let children = line.children.iter().enumerate().rev().take_while(|_| is_open);
        waiting.extend(children.map(|(index, child)| (child, [&key.1[..], &[index]].concat())));
        rows.push(Row { line, key, is_open });
    }
    rows
}

fn look(topic: Topic, colors: &Colors) -> (&'static str, Color32) {
    match topic {
        Topic::Remark => (icons::DOT_OUTLINE, colors.weak),
        Topic::Action => (icons::FOOTPRINTS, colors.text),
        Topic::Event => Part::Event.look(colors),
        Topic::Trigger => Part::Trigger.look(colors),
        Topic::Consequence => Part::Consequence.look(colors),
        Topic::Holds => (icons::CHECK, colors.consequence),
        Topic::Fails => (icons::X, colors.error),
        Topic::Dropped => (icons::WARNING, colors.warning),
        Topic::Suppressed => (icons::PROHIBIT, colors.warning),
    }
}

/// Draws the lines that are about one game.
pub(super) struct Page<'a, 'cx> {
    pub cx: &'a mut Cx<'cx>,
    pub played: &'a Compiled,
    pub session: &'a Session,
    pub names: &'a Lexicon,
    pub folds: &'a mut Folds,
}

impl Page<'_, '_> {
    /// Goes to a place of the project that is played, in the project as it is now.
    fn reveal(&mut self, doc: &DocId, path: &[barrow_engine::path::Step]) {
        let owner = self.played.project.name_at(doc, path).filter(|name| name.kind == Names::Trigger);
        match (owner.as_ref().map(|name| self.cx.project.definition(name)), owner) {
            (Some(Some((doc, now))), _) => self.cx.reveal(doc, [&now[..], path.get(2..).unwrap_or_default()].concat()),
            (_, Some(gone)) => self.cx.notify(Err(format!("the project no longer has the trigger {}", gone.id))),
            _ => self.cx.reveal(doc.clone(), path.to_vec()),
        }
    }

    fn follow(&mut self, response: egui::Response, link: &Link) {
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        match link {
            Link::Name(name) => name_link(&response, self.cx, name),
            Link::Place(doc, path) if response.clicked() => self.reveal(doc, path),
            Link::Place(..) => {}
            Link::Moment { frame, .. } => {
                if response.on_hover_text(format!("Go to frame {frame}")).clicked() {
                    self.cx.request(Request::Moment(*frame, None));
                }
            }
        }
    }

    /// The trigger whose firing, drop or suppression a line of a cascade is.
    fn trigger_of(&self, line: &Line) -> Option<Id> {
        let Some(Link::Moment { entry: Some(entry), .. }) = line.link else { return None };
        let Source::Trigger(id) = &self.session.game().log().get(entry)?.source else { return None };
        (line.depth.is_some() && matches!(line.topic, Topic::Trigger | Topic::Dropped | Topic::Suppressed))
            .then(|| id.clone())
    }

    fn sentence(&mut self, ui: &mut Ui, id: egui::Id, line: &Line, place: Rect) -> Rect {
        let (colors, text) = (colors(ui), line.text.replace('\n', " "));
        let format = |color| TextFormat::simple(FontId::proportional(13.5), color);
        let (color, names) = (look(line.topic, &colors).1, self.names);
        // The journal is prose, whose words are no names.
        let found: Vec<_> = names.find(&text).take_while(|_| !text.starts_with("Journal")).collect();
        let (mut job, mut done) = (LayoutJob::default(), 0);
        for (bytes, _) in &found {
            job.append(&text[done..bytes.start], 0.0, format(color));
            job.append(&text[bytes.clone()], 0.0, format(colors.condition));
            done = bytes.end;
        }
        job.append(&text[done..], 0.0, format(color));
        if let Some(depth) = line.depth.filter(|depth| *depth > 0 && line.topic == Topic::Trigger) {
            job.append(&format!(" depth\u{a0}{depth}"), 2.0, format(colors.weak));
        }
        job.wrap.max_width = place.width().max(40.0).round();
        let galley = ui.painter().layout_job(job);
        let rect = Rect::from_min_size(place.min, galley.size());
        let sense = if line.link.is_some() { Sense::click() } else { Sense::hover() };
        let response =
            ui.new_child(egui::UiBuilder::new().id(id).max_rect(rect)).add(Label::new(galley.clone()).sense(sense));
        line.link.iter().for_each(|link| self.follow(response.clone(), link));
        for (bytes, name) in found.into_iter().take_while(|_| ui.is_rect_visible(rect)) {
            let at = |byte: usize, prefer_next_row| {
                galley.pos_from_cursor(CCursor { prefer_next_row, ..CCursor::new(text[..byte].chars().count()) })
            };
            let word = at(bytes.start, true).union(at(bytes.end, false)).translate(rect.min.to_vec2());
            let link = ui.interact(word, id.with(bytes.start), Sense::click());
            link.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Link, true, format!("{} {}", name.kind.noun(), name.id))
            });
            if link.hovered() || link.has_focus() {
                ui.painter().hline(word.x_range(), word.bottom(), Stroke::new(1.0, colors.condition));
            }
            let hint = format!("Go to the {} {}. Right-click for more.", name.kind.noun(), name.id);
            name_link(&link.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(hint), self.cx, name);
        }
        rect
    }

    pub fn row(&mut self, ui: &mut Ui, Row { line, key, is_open }: Row) {
        let (colors, id, room) = (colors(ui), ui.id().with(&key), ui.available_rect_before_wrap());
        let step = (room.width() / 32.0).clamp(7.0, 14.0);
        let indent = (key.1.len() as f32 * step).min(room.width() * 0.45);
        let corner = room.min + vec2(indent, if key.1.is_empty() { 5.0 } else { 0.0 });
        let cell = |column: f32| Rect::from_min_size(corner + vec2(column, 0.0), vec2(14.0, ROW));
        let glyph = |ui: &Ui, rect: Rect, icon: &str, color| {
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(13.0), color);
        };
        let (icon, color) = look(line.topic, &colors);
        glyph(ui, cell(13.0), icon, color);
        if !line.children.is_empty() {
            let fold = ui.interact(cell(0.0).union(cell(13.0)), id.with("fold"), Sense::click());
            let caret = if is_open { icons::CARET_DOWN } else { icons::CARET_RIGHT };
            glyph(
                ui,
                cell(0.0),
                caret,
                if fold.hovered() || fold.has_focus() || !is_open { colors.accent } else { colors.weak },
            );
            let name = format!("{} the lines under: {}", if is_open { "Fold" } else { "Unfold" }, line.text);
            if named(fold, &name).clicked() && !self.folds.remove(&key) {
                self.folds.insert(key.clone());
            }
        }
        let asked = self.trigger_of(line);
        let right = room.right() - if asked.is_some() { 18.0 } else { 0.0 };
        let text = self.sentence(ui, id, line, Rect::from_min_max(cell(31.0).min, egui::pos2(right, room.bottom())));
        if let Some(trigger) = asked {
            let ask = ui.interact(cell(room.width() - indent - 14.0), id.with("why"), Sense::click());
            glyph(
                ui,
                ask.rect,
                ASK_WHY.icon,
                if ask.hovered() || ask.has_focus() { colors.accent } else { colors.weak },
            );
            let name = format!("Ask why of {trigger}");
            if named(ask, &name).on_hover_text(name).clicked() {
                self.cx.request(Request::Why(Question::Trigger(trigger)));
            }
        }
        let whole = room.with_max_y(text.bottom().max(corner.y + ROW) + 2.0);
        for guide in (0..key.1.len()).map(|level| level as f32 * step).take_while(|guide| *guide < indent) {
            ui.painter().vline(room.left() + guide + 6.0, whole.y_range(), Stroke::new(1.0, colors.line));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.advance_cursor_after_rect(whole);
    }
}
