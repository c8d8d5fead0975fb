//! Looking into a game or a replay: its cascades, why something is so, breakpoints and the referee's hand.
//!
//! The answers are `barrow_session`'s. These panels only draw them.

mod cascades;
mod lines;
mod referee;
mod why;

use barrow_crawl::{Consequence, EntityKind};
use barrow_engine::meta::Names;
use barrow_project::{Compiled, DocKind, Name};
use barrow_session::Breakpoint;
use barrow_session::why::Question;
pub(crate) use cascades::show as event_log;
use egui::{Key, RichText, Ui};
pub(crate) use referee::show as referee;
pub(crate) use why::{questions, show as why};

use crate::actions::global::actions;
use crate::actions::{Action, Does, Group, Menu, key, shift};
use crate::theme::{colors, icons};
use crate::widgets::{icon_button, named};
use crate::{Cx, Editor, Tab, Workspace};

fn in_project(editor: &Editor) -> bool {
    editor.workspace().is_some()
}

fn is_playing(editor: &Editor) -> bool {
    editor.workspace().is_some_and(|workspace| workspace.play.is_on())
}

fn has_graph(editor: &Editor) -> bool {
    editor.workspace().is_some_and(|workspace| !workspace.project().triggers.is_empty())
}

fn with(editor: &mut Editor, deed: impl FnOnce(&mut Workspace)) {
    editor.workspace_mut().map(deed);
}

actions! {
    Play {
        WATCH_GRAPH: "Play beside the graph", SQUARE_SPLIT_VERTICAL, [key(Key::F4)], Does::Editor(has_graph, |editor| with(editor, Workspace::watch_graph));
        ASK_WHY: "Ask why", SEAL_QUESTION, [key(Key::F3)], Does::Editor(in_project, |editor| with(editor, Workspace::ask_of_selection));
        BREAK_HERE: "Set or clear a breakpoint", HAND_PALM, [key(Key::F9)], Does::Panel(&[DocKind::Triggers]);
        REFEREES_VIEW: "See as the referee", EYE, [key(Key::F10)], Does::Editor(is_playing, |editor| with(editor, |workspace| workspace.play.switch_view()));
        SHOW_REFEREE: "Show the referee's panel", GAVEL, [shift(Key::F10)], Does::Editor(in_project, |editor| with(editor, |workspace| workspace.open(Tab::Referee)));
    }
    View {
        SHOW_WIRING: "Show the wiring", GRAPH, [], Does::Editor(in_project, |editor| with(editor, |workspace| workspace.open(Tab::Wiring)));
        SHOW_FLAGS: "Show the table of flags", FLAG, [], Does::Editor(in_project, |editor| with(editor, |workspace| workspace.open(Tab::Flags)));
    }
}

/// What these panels remember.
#[derive(Default)]
pub struct State {
    names: lines::Lexicon,
    cascades: cascades::State,
    pub(crate) why: why::State,
    referee: referee::State,
}

/// What a panel wants of the game.
pub(crate) enum Request {
    Why(Question),
    /// Go to the moment at which so many frames had run.
    Moment(u32),
    Toggle(Breakpoint),
    Referee(Consequence),
}

impl Cx<'_> {
    pub(crate) fn request(&mut self, request: Request) {
        self.ask(crate::cx::Ask::Debug(request));
    }
}

/// What can be asked about a name, if anything. Of a lever it is its flag.
pub(crate) fn question_of(compiled: &Compiled, name: &Name) -> Option<Question> {
    match name.kind {
        Names::Trigger => Some(Question::Trigger(name.id.clone())),
        Names::Flag => Some(Question::Flag(name.id.clone())),
        Names::Entity => match &compiled.levels.get(name.level.as_ref()?)?.entities.get(&name.id)?.kind {
            EntityKind::Door(_) => Some(Question::Door { level: name.level.clone()?, door: name.id.clone() }),
            EntityKind::Lever { flag } | EntityKind::Puzzle { flag, .. } => Some(Question::Flag(flag.clone())),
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
