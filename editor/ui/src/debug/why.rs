//! The Why panel: one question, answered again whenever the game moves on.

use barrow_crawl::EntityKind;
use barrow_engine::jobs::Job;
use barrow_project::Compiled;
use barrow_session::why::{Answer, Question, why};
use egui::{Popup, PopupCloseBehavior, Ui};

use super::lines::{Folds, Lexicon, Page, unfolded};
use super::{ASK_WHY, subject_of};
use crate::Cx;
use crate::actions::global::PLAY;
use crate::theme::{Part, colors, icons};
use crate::widgets::{capitalized, empty, fuzzy, list_row, named, search_list, toolbar};

/// A question, the game that it is about, and how many turns that has had.
type Asked = (Question, u64, usize);

#[derive(Default)]
pub(crate) struct State {
    question: Option<Question>,
    wants_to_choose: bool,
    job: Option<Job<Asked, Result<Answer, String>>>,
    folds: Folds,
}

impl State {
    /// Shows the answer to a question, or else the list of all that can be asked.
    pub fn ask(&mut self, question: Option<Question>) {
        self.wants_to_choose = question.is_none();
        self.question = question.or(self.question.take());
    }
}

/// All that can be asked of a project: its doors, its flags and its triggers.
pub(crate) fn questions(compiled: &Compiled) -> impl Iterator<Item = Question> {
    let doors = compiled.levels.iter().flat_map(|(level, on)| {
        let doors = on.entities.iter().filter(|(_, entity)| matches!(entity.kind, EntityKind::Door(_)));
        doors.map(|(door, _)| Question::Door { level: level.clone(), door: door.clone() })
    });
    let flags = compiled.project.known(barrow_engine::meta::Names::Flag, None, Some(compiled));
    let triggers = compiled.project.all_triggers().map(|(.., trigger)| Question::Trigger(trigger.id.clone()));
    triggers.chain(flags.into_iter().map(Question::Flag)).chain(doors)
}

fn title(question: &Question) -> String {
    match question {
        Question::Trigger(id) => format!("the trigger {id}"),
        Question::Flag(key) => format!("the flag {key}"),
        Question::Door { level, door } => format!("the door {door} in {level}"),
    }
}

fn choose(ui: &mut Ui, compiled: &Compiled, state: &mut State) {
    let text = state.question.as_ref().map_or("Choose…".to_owned(), |question| capitalized(&title(question)));
    let button = egui::Button::new(text).right_text(icons::CARET_DOWN).truncate();
    let button = named(ui.add(button.min_size(egui::vec2(ui.available_width(), 22.0))), "What to ask about");
    if std::mem::take(&mut state.wants_to_choose) {
        Popup::open_id(ui.ctx(), Popup::default_response_id(&button));
    }
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(280.0);
        let row = |ui: &mut Ui, question: &Question, lit| {
            let (colors, title) = (colors(ui), capitalized(&title(question)));
            let part = match question {
                Question::Trigger(_) => Part::Trigger,
                Question::Flag(_) => Part::Flag,
                Question::Door { .. } => Part::Door,
            };
            list_row(ui, lit, &title, &[part.look(&colors), (&title, colors.text)])
        };
        let text = |question: &Question| format!("{} {}", subject_of(question).id, title(question));
        let rows = |query: &str| fuzzy(query, questions(compiled), text);
        if let Some(question) = search_list(ui, "Find a trigger, a flag or a door", rows, row) {
            state.question = Some(question);
            ui.close();
        }
    });
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    let (state, latest) = (&mut all.why, cx.play.latest());
    toolbar(ui, |ui| choose(ui, latest.map_or(cx.compiled, |(played, _)| played), state));
    let Some((played, session)) = latest else {
        return empty(
            ui,
            ASK_WHY.icon,
            &format!("Press {} to play, or open a recording. The answer is about that game.", PLAY.hint(ui)),
        );
    };
    let Some(question) = state.question.clone() else {
        return empty(
            ui,
            ASK_WHY.icon,
            &format!("Click a door in the viewport, or select a trigger or a door and press {}.", ASK_WHY.hint(ui)),
        );
    };
    let job = state.job.get_or_insert_with(|| Job::new(cx.host.waker.clone()));
    let (asked, before) =
        ((question, cx.play.game(), session.turns().len()), job.last().map(|(asked, _)| asked.0.clone()));
    job.poll();
    // One at a time, so that a long game that moves on quickly still gets answers.
    if job.answer_to(&asked).is_none() && job.progress().is_none() {
        let (played, session, question) = (played.clone(), session.clone(), asked.0.clone());
        job.ask(asked.clone(), move |_| why(&played, &session, &question));
    }
    if job.progress().is_some() {
        cx.report_busy();
    }
    let Some((answered, answer)) = job.last().filter(|(answered, _)| (&answered.0, answered.1) == (&asked.0, asked.1))
    else {
        return empty(ui, ASK_WHY.icon, "Finding out…");
    };
    if before.as_ref() != Some(&answered.0) {
        state.folds.clear();
    }
    let answer = match answer {
        Ok(Ok(answer)) => answer,
        Ok(Err(why)) | Err(why) => return empty(ui, icons::WARNING, &format!("In the game that is shown, {why}")),
    };
    all.names.follow(cx, played, Lexicon::of);
    let rows = unfolded(&answer.explanation, 0, &state.folds);
    let is_over = cx.session.is_none();
    let mut page = Page { cx, played, session, names: &all.names.value, folds: &mut state.folds };
    let list = |ui: &mut Ui| {
        if is_over {
            ui.weak("At the end of the last run:");
        }
        rows.into_iter().for_each(|row| page.row(ui, row));
    };
    let scroll = egui::ScrollArea::vertical().id_salt(subject_of(&asked.0)).auto_shrink(false);
    scroll.show(ui, |ui| egui::Frame::new().inner_margin(egui::Margin { right: 12, ..4.into() }).show(ui, list));
}
