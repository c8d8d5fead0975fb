//! Looking into a game or a replay: its timeline, its state, its cascades, why something is so, and the referee's hand.
//! The project's tests and its play-test maps are here too.
//!
//! The answers are `barrow_session`'s. These panels only draw them.

mod actions;
mod cascades;
mod compare;
mod heat;
mod lines;
mod map;
mod referee;
mod state;
mod tests;
mod timeline;
mod why;

pub use actions::*;
use barrow_crawl::{Consequence, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::meta::Names;
use barrow_project::{Compiled, Name, Scenario};
use barrow_session::why::Question;
use barrow_session::{Breakpoint, Field, Timeline};
pub(crate) use cascades::show as event_log;
pub(crate) use compare::show as compare;
use egui::{RichText, Ui};
pub(crate) use heat::show as play_tests;
pub(crate) use referee::show as referee;
pub(crate) use state::show as state;
pub(crate) use tests::{State as Tests, show as tests};
pub(crate) use timeline::show as timeline;
pub(crate) use why::{questions, show as why};

use crate::Cx;
use crate::cx::Ask;
use crate::play::{Marker, Script, Source};
use crate::theme::{colors, icons};
use crate::widgets::{icon_button, named};

/// What these panels remember.
#[derive(Default)]
pub struct State {
    names: crate::derived::Derived<lines::Lexicon>,
    cascades: cascades::State,
    pub(crate) why: why::State,
    referee: referee::State,
    timeline: timeline::State,
    pub(crate) state: state::State,
    pub(crate) tests: Tests,
    compare: compare::State,
    heat: heat::State,
}

/// What a panel wants of the game.
pub(crate) enum Request {
    Why(Question),
    /// Go to the moment at which so many frames had run, or into that frame, by an index of the log.
    Moment(u32, Option<usize>),
    /// Show something, paused at a frame.
    Watch(Source, u32),
    Toggle(Breakpoint),
    Referee(Consequence),
    Teleport(Id, Cell),
    Inspect(Field),
    /// Compare the playhead with a frame.
    Pin(u32),
    /// Compare the run with another of those at hand.
    CompareWith(u64),
    /// Show another of them.
    Switch(u64),
    Markers(u64, &'static str, Vec<Marker>),
    Keep(String, Scenario),
}

impl<'a> Cx<'a> {
    /// Opens steps as a run in the debugger. After an edit they are run again.
    pub(crate) fn watch_script(&mut self, script: Script) {
        self.ask(Ask::Watch(Source::Script(script.into())));
    }

    /// Adds a scenario of these steps that expects what comes of them now, as one undo step. Its name begins with `stem`.
    pub fn keep_as_test(&mut self, stem: &str, steps: Scenario) {
        self.request(Request::Keep(stem.to_owned(), steps));
    }

    /// The run in the debugger, or else the last one, with a number that is another whenever its past is.
    pub fn timeline(&self) -> Option<(u64, &'a Timeline)> {
        self.play.timeline().map(|timeline| (self.play.game(), timeline))
    }

    /// Puts warnings on the timeline of the run with this number, in the place of the giver's earlier ones.
    /// It asks for another frame, so call it when they change.
    pub(crate) fn mark_timeline(&mut self, run: u64, giver: &'static str, markers: Vec<Marker>) {
        self.request(Request::Markers(run, giver, markers));
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.ask(Ask::Debug(request));
    }
}

/// What can be asked about a name, if anything. Of a lever it is its flag.
pub(crate) fn question_of(compiled: &Compiled, name: &Name) -> Option<Question> {
    match name.kind {
        Names::Trigger => Some(Question::Trigger(name.id.clone())),
        Names::Flag => Some(Question::Flag(name.id.clone())),
        Names::Entity => match &compiled.levels.get(name.level.as_ref()?)?.entities.get(&name.id)?.kind {
            EntityKind::Door(_) => Some(Question::Door { level: name.level.clone()?, door: name.id.clone() }),
            EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } | EntityKind::Puzzle { flag, .. } => {
                Some(Question::Flag(flag.clone()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// The name that a question is about.
pub(crate) fn subject_of(question: &Question) -> Name {
    match question {
        Question::Trigger(id) => Name::new(Names::Trigger, None, id.clone()),
        Question::Flag(key) => Name::new(Names::Flag, None, key.clone()),
        Question::Door { level, door } => Name::new(Names::Door, Some(level), door.clone()),
    }
}

/// A button that asks why.
pub(crate) fn why_button(ui: &mut Ui, cx: &mut Cx, question: Question) {
    if icon_button(ui, ASK_WHY.icon, &format!("Ask why of {}", subject_of(&question).id)).clicked() {
        cx.request(Request::Why(question));
    }
}

/// A dot that sets or clears a breakpoint, and is red while that is set.
pub(crate) fn breakpoint_button(ui: &mut Ui, cx: &mut Cx, breakpoint: Breakpoint) {
    let (is_set, name) = (cx.play.breakpoints.contains(&breakpoint), format!("Pause when {breakpoint}"));
    let color = if is_set { colors(ui).error } else { colors(ui).weak };
    let dot =
        egui::Button::new(RichText::new(icons::CIRCLE).color(color)).frame(false).min_size(egui::vec2(14.0, 20.0));
    let response = named(ui.add(dot), &name).on_hover_text(name);
    if is_set {
        ui.painter().circle_filled(response.rect.center(), 6.0, color);
    }
    if response.clicked() {
        cx.request(Request::Toggle(breakpoint));
    }
}

/// A name as a link to its definition, with its menu on the right button.
pub(crate) fn name_link(response: &egui::Response, cx: &mut Cx, name: &Name) {
    if response.clicked() {
        match cx.project.definition(name) {
            Some((doc, path)) => cx.reveal(doc, path),
            None => cx.find_uses(name.clone()),
        }
    }
    response.context_menu(|ui| crate::panels::name_menu(ui, cx, name));
}

/// A flag's name as such a link.
pub(crate) fn flag_link(ui: &mut egui::Ui, cx: &mut Cx, key: &Id) {
    let text = egui::RichText::new(key.as_str()).color(ui.visuals().hyperlink_color);
    let link = ui.add(egui::Label::new(text).truncate().sense(egui::Sense::click()));
    name_link(&link.on_hover_cursor(egui::CursorIcon::PointingHand), cx, &Name::new(Names::Flag, None, key.clone()));
}
