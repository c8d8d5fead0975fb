//! The State panel: every value of the game at the playhead, where each came from, and how two frames differ.

use std::collections::BTreeSet;

use barrow_engine::jobs::Job;
use barrow_session::{Breakpoint, Change, Difference, Field, Session, Timeline, differences};
use egui::{Align, Button, Color32, DragValue, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::{PIN_FRAME, Request, breakpoint_button, name_link};
use crate::Cx;
use crate::actions::global::PLAY;
use crate::theme::{colors, icons};
use crate::widgets::{colored, counted, empty, filter_field, icon_toggle, named, toolbar};

const ROW: f32 = 20.0;

enum Row {
    Heading(String, usize),
    Field(Field),
}

/// A run, a frame of it, and a place within that.
type Moment = (u64, u32, Option<usize>);

#[derive(Default)]
pub(crate) struct State {
    filter: String,
    /// The headings that are not folded as they are at first.
    toggled: BTreeSet<String>,
    rows: Vec<Row>,
    /// The run, the number of turns, the length of the log and the number of moving things that the rows are of.
    rows_of: Option<(u64, usize, usize, usize)>,
    /// The game as it was shown before the last thing happened, and as it has been since.
    recent: [Option<Session>; 2],
    selected: Option<Field>,
    wants_to_scroll: bool,
    /// The frame to compare with, and the game there, by its run.
    pinned: Option<(u32, Option<(u64, Session)>)>,
    compared: Option<(Moment, Vec<Difference>)>,
    blame: Option<Job<(Field, Moment), Option<Change>>>,
    /// What became of the last click on a value, and the moment at which that is worth saying.
    answer: Option<(String, Moment)>,
}

impl State {
    /// Selects a field and brings it into view.
    pub fn inspect(&mut self, field: Field) {
        (self.selected, self.wants_to_scroll, self.rows_of, self.pinned) = (Some(field), true, None, None);
        self.filter.clear();
    }

    /// Compares the playhead with a frame from now on, or with none.
    pub fn pin(&mut self, frame: Option<u32>) {
        (self.pinned, self.compared) = (frame.map(|frame| (frame, None)), None);
    }

    fn is_folded(&self, heading: &str) -> bool {
        self.filter.is_empty() && self.toggled.contains(heading) != matches!(heading, "Triggers" | "Maps")
    }

    fn follow(&mut self, game: u64, session: &Session) {
        let of = (game, session.turns().len(), session.game().log().len(), Field::moving(session).count());
        let before = self.rows_of.replace(of);
        if before == Some(of) {
            return;
        } else if before.is_some_and(|before| (before.1, before.2) != (of.1, of.2)) || self.recent[1].is_none() {
            self.recent =
                [self.recent[1].take().filter(|_| before.is_some_and(|it| it.0 == game)), Some(session.clone())];
        }
        let (content, here, filter) =
            (session.game().content(), &session.game().state().level, self.filter.to_lowercase());
        if let Some(heading) = self.selected.as_ref().filter(|_| self.wants_to_scroll).map(|field| field.group(content))
            && self.is_folded(&heading)
            && !self.toggled.remove(&heading)
        {
            self.toggled.insert(heading);
        }
        let fields = Field::all(session, |level| level == here || !filter.is_empty()).into_iter();
        let fields = fields.filter(|field| filter.is_empty() || field.title(content).to_lowercase().contains(&filter));
        let fields = Vec::from_iter(fields);
        let mut rest = fields.as_slice();
        self.rows.clear();
        // The fields of a heading stand together, and asking thousands for theirs is slow.
        while let Some(heading) = rest.first().map(|first| first.group(content)) {
            // Two members may have one name.
            let member = |field: &Field| if let Field::Member(place, _) = field { Some(*place) } else { None };
            let (first, is_folded) = (rest.first().and_then(member), self.is_folded(&heading));
            let (group, others) =
                rest.split_at(rest.partition_point(|it| member(it) == first && it.group(content) == heading));
            rest = others;
            self.rows.push(Row::Heading(heading, group.len()));
            self.rows.extend(group.iter().take_while(|_| !is_folded).cloned().map(Row::Field));
        }
    }

    /// Goes to the command that last changed a field, once that has been found.
    fn blame(&mut self, cx: &mut Cx, timeline: &Timeline, now: Moment, clicked: Option<Field>) {
        let job = self.blame.get_or_insert_with(|| Job::new(cx.host.waker.clone()));
        if let Some(field) = clicked {
            let (timeline, asked) = (timeline.clone(), field.clone());
            job.ask((field.clone(), now), move |progress| timeline.last_change(&asked, progress));
            self.selected = Some(field);
        }
        job.poll();
        if job.progress().is_some() {
            cx.report_busy();
        }
        let Some(((field, (game, ..)), Ok(change))) = job.take() else { return };
        let title = field.title(timeline.session().game().content());
        self.answer = match change.filter(|_| game == now.0) {
            None => Some((format!("{title} has not changed since play began."), now)),
            Some(Change { frame, entry, by }) => {
                cx.request(Request::Moment(frame, entry));
                Some((format!("{title} was changed in frame {frame} by {by}."), (game, frame, entry)))
            }
        };
    }
}

fn part(ui: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

/// A value that leads to its last change. Returns whether it was clicked.
fn value(ui: &mut Ui, rect: Rect, title: &str, text: &str, color: Color32) -> bool {
    let button = Button::new(RichText::new(text).size(13.0).color(color)).frame_when_inactive(false).truncate();
    let mut ui = part(ui, rect, Layout::right_to_left(Align::Center));
    (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size) = (vec2(4.0, 1.0), vec2(8.0, ROW - 2.0));
    let hint = format!("{title}: {text}\nClick to go to the command that last changed it.");
    named(ui.add(button), &format!("{title}: {text}")).on_hover_text(hint).clicked()
}

/// Returns whether its value was clicked.
fn field_row(ui: &mut Ui, cx: &mut Cx, rect: Rect, field: &Field, session: &Session, state: &State) -> bool {
    let (colors, content, text) = (colors(ui), session.game().content(), field.read(session));
    if state.selected.as_ref() == Some(field) {
        ui.painter().rect_filled(rect, 3, colors.selected);
    }
    let breakpoint = match field {
        Field::Flag(key) => Some(Breakpoint::Written(key.clone())),
        Field::Trigger(id) => Some(Breakpoint::Fires(id.clone())),
        _ => None,
    };
    if let Some(breakpoint) = breakpoint {
        breakpoint_button(
            &mut part(ui, rect.with_max_x(rect.left() + 16.0), Layout::left_to_right(Align::Center)),
            cx,
            breakpoint,
        );
    }
    let wanted =
        ui.painter().layout_no_wrap(text.clone(), egui::FontId::proportional(13.0), colors.text).size().x + 10.0;
    let left = rect.with_min_x(rect.left() + 18.0).with_max_x(rect.right() - wanted.min(rect.width() * 0.5));
    let (subject, name) = (field.subject(), RichText::new(field.name(content)).size(13.0).color(colors.weak));
    let label = Label::new(name).truncate().sense(if subject.is_some() { Sense::click() } else { Sense::hover() });
    let label = part(ui, left, Layout::left_to_right(Align::Center)).add(label);
    subject.iter().for_each(|name| name_link(&label.clone().on_hover_cursor(egui::CursorIcon::PointingHand), cx, name));
    let has_changed = state.recent[0].as_ref().is_some_and(|before| field.read(before) != text);
    let color = if has_changed { colors.accent } else { colors.text };
    value(ui, rect.with_min_x(label.rect.right() + 4.0), &field.title(content), &text, color)
}

fn list(ui: &mut Ui, cx: &mut Cx, state: &mut State, session: &Session) -> Option<Field> {
    let (mut area, mut clicked, mut toggled) = (egui::ScrollArea::vertical().auto_shrink(false), None, None);
    let is_selected = |row: &Row| matches!(row, Row::Field(field) if Some(field) == state.selected.as_ref());
    if let Some(index) =
        std::mem::take(&mut state.wants_to_scroll).then(|| state.rows.iter().position(is_selected)).flatten()
    {
        area = area.vertical_scroll_offset((index as f32 * ROW - ui.available_height() / 2.0).max(0.0));
    }
    area.show_rows(ui, ROW, state.rows.len(), |ui, shown| {
        for row in state.rows.iter().skip(shown.start).take(shown.len()) {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            let rect = rect.with_min_x(rect.left() + 4.0).with_max_x(rect.right() - 8.0);
            match row {
                Row::Field(field) => {
                    let ui = &mut ui.new_child(UiBuilder::new().id(ui.id().with(field)).max_rect(rect));
                    clicked = field_row(ui, cx, rect, field, session, state).then(|| field.clone()).or(clicked.take());
                }
                Row::Heading(heading, count) => {
                    let (caret, count) = if state.is_folded(heading) {
                        (icons::CARET_RIGHT, format!("  {count}"))
                    } else {
                        (icons::CARET_DOWN, String::new())
                    };
                    let text = RichText::new(format!("{caret} {}{count}", heading.to_uppercase()))
                        .small()
                        .extra_letter_spacing(0.6);
                    let button = Button::new(text.color(colors(ui).text)).frame(false).truncate();
                    let button = part(ui, rect, Layout::left_to_right(Align::Max)).add(button);
                    toggled = named(button, &format!("{heading} of the state"))
                        .clicked()
                        .then(|| heading.clone())
                        .or(toggled.take());
                }
            }
        }
    });
    if let Some(heading) = toggled {
        _ = state.toggled.remove(&heading) || state.toggled.insert(heading);
        state.rows_of = None;
    }
    clicked
}

/// The fields in which two games differ, each on two lines. Returns the one whose new value was clicked.
pub(super) fn differences_list(ui: &mut Ui, differences: &[&Difference], leads_back: bool) -> Option<Field> {
    let (colors, mut clicked) = (colors(ui), None);
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 2.0 * ROW, differences.len(), |ui, shown| {
        for Difference { field, title, was, now } in differences.iter().skip(shown.start).take(shown.len()) {
            let sense = if leads_back { Sense::click() } else { Sense::hover() };
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * ROW), sense);
            let (told, inside) = (format!("{title}: {was}, then {now}"), rect.shrink2(vec2(8.0, 2.0)));
            if response.hovered() && leads_back {
                ui.painter().rect_filled(rect, 3, colors.raised);
            }
            let mut lines = part(ui, inside, Layout::top_down(Align::Min));
            lines.add(
                Label::new(RichText::new(title).size(12.5).color(colors.weak))
                    .truncate()
                    .show_tooltip_when_elided(false),
            );
            // A long old value must leave room for the new one.
            let most = (inside.width() / 16.0) as usize;
            let cut = was.char_indices().nth(most).map(|(end, _)| format!("{}…", &was[..end]));
            let was = cut.as_deref().unwrap_or(was);
            let values =
                colored(ui, &[(was, colors.condition), (icons::ARROW_RIGHT, colors.weak), (now, colors.accent)]);
            lines.add(Label::new(values).truncate().show_tooltip_when_elided(false));
            let hint = if leads_back {
                format!("{told}\nClick to go to the command that last changed it.")
            } else {
                told.clone()
            };
            clicked = named(response, &told).on_hover_text(hint).clicked().then(|| field.clone()).or(clicked.take());
        }
    });
    clicked
}

fn comparison(ui: &mut Ui, state: &mut State, timeline: &Timeline, now: Moment) -> Option<Field> {
    let mut frame = state.pinned.as_ref()?.0.min(timeline.frames());
    let heading = |ui: &mut Ui| {
        let label = ui.colored_label(colors(ui).condition, "Frame");
        let field = DragValue::new(&mut frame).range(0..=timeline.frames()).update_while_editing(false);
        let field = ui.add(field).labelled_by(label.id);
        let field = named(field, "The frame to compare with");
        ui.weak(icons::ARROW_RIGHT);
        ui.colored_label(colors(ui).accent, now.1.to_string()).on_hover_text("The playhead");
        field.changed()
    };
    if egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 4)).show(ui, |ui| ui.horizontal(heading).inner).inner
    {
        state.pin(Some(frame));
    }
    let pinned = &mut state.pinned.as_mut()?.1;
    pinned.take_if(|(game, _)| *game != now.0);
    let (_, then) = pinned.get_or_insert_with(|| (now.0, timeline.at(frame)));
    state.compared.take_if(|(of, _)| *of != now);
    let (_, all) = state.compared.get_or_insert_with(|| (now, differences(then, timeline.session())));
    let filter = state.filter.to_lowercase();
    let shown: Vec<_> = all.iter().filter(|difference| difference.title.to_lowercase().contains(&filter)).collect();
    if all.is_empty() {
        empty(ui, icons::EQUALS, "Nothing differs. Move the playhead to compare another frame with this one.");
        return None;
    }
    egui::Panel::bottom("count").show(ui, |ui| ui.weak(counted(all.len(), "difference")));
    differences_list(ui, &shown, true)
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    let (state, Some(timeline)) = (&mut all.state, cx.play.timeline()) else {
        return empty(
            ui,
            icons::TABLE,
            &format!("Press {} to play, or open a recording. Every value of the game is listed here.", PLAY.hint(ui)),
        );
    };
    let now = (cx.play.game(), timeline.frame(), timeline.entry());
    toolbar(ui, |ui| {
        let pin = icon_toggle(ui, PIN_FRAME.icon, "Pin this frame", state.pinned.is_some());
        if pin.on_hover_text("Pin this frame, then move the playhead to see what differs").clicked() {
            state.pin(state.pinned.is_none().then_some(now.1));
        }
        let width = (ui.available_size_before_wrap().x - 10.0).max(20.0);
        let field = filter_field(ui, &mut state.filter, "Filter the state", width);
        state.rows_of.take_if(|_| field.changed());
    });
    if let Some((answer, _)) = state.answer.as_ref().filter(|(_, moment)| *moment == now) {
        let frame = egui::Frame::new().fill(colors(ui).selected).inner_margin(8);
        egui::Panel::bottom("answer")
            .frame(frame)
            .show(ui, |ui| ui.add(Label::new(RichText::new(answer).size(13.0)).wrap()));
    }
    state.follow(now.0, timeline.session());
    ui.spacing_mut().item_spacing.y = 0.0;
    let clicked = if state.pinned.is_some() {
        comparison(ui, state, timeline, now)
    } else {
        list(ui, cx, state, timeline.session())
    };
    state.blame(cx, timeline, now, clicked);
}
