//! The proof: a badge that follows every edit, and a tab with the witnesses, the order of things and sweeps.
//!
//! The answers are `barrow_prove`'s. These panels only ask and draw.

mod badge;
mod judge;
mod map;
mod no_return;
mod order;
mod sweep;
mod verdict;

pub(crate) use badge::{badge, look};
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_prove::{Budget, Ending, Subject};
use egui::{DragValue, Key, Ui};
use judge::{Asked, Judge};

use crate::actions::{Action, Does, Group, Menu, actions, ctrl, ctrl_shift, in_project};
use crate::derived::Checked;
use crate::theme::icons;
use crate::widgets::{combo_box, labelled, named, toolbar};
use crate::{Cx, Editor, Tab};

/// The budgets to choose from, each with its name. The first is quick enough to follow every edit.
const BUDGETS: [(Budget, &str); 3] = [
    (Budget(50_000), "50,000 states"),
    (Budget(1_000_000), "1 million states"),
    (Budget(5_000_000), "5 million states"),
];

fn open(editor: &mut Editor, page: Page, then: impl FnOnce(&mut State)) {
    let Some(workspace) = editor.workspace_mut() else { return };
    workspace.open(Tab::Proof);
    workspace.views.prove.page = page;
    then(&mut workspace.views.prove);
}

fn has_witness(editor: &Editor) -> bool {
    editor.workspace().is_some_and(|workspace| workspace.views.prove.witness().is_some())
}

actions! {
    Play {
        SHOW_PROOF: "Show the proof", SHIELD_CHECK, [ctrl(Key::J)], Does::Editor(in_project, |editor| open(editor, Page::Verdict, |_| {}));
        SHOW_ORDER: "Show what must be done to win", FLOW_ARROW, [], Does::Editor(in_project, |editor| open(editor, Page::Order, |_| {}));
        SWEEP: "Sweep seeds", BROOM, [ctrl_shift(Key::J)], Does::Editor(in_project, |editor| open(editor, Page::Sweep, |state| state.sweep.is_wanted = true));
        WATCH_WITNESS: "Watch the witness", MONITOR_PLAY, [], Does::Editor(has_witness, |editor| open(editor, Page::Verdict, |state| state.wish = Some(Wish::Watch)));
        KEEP_WITNESS: "Keep the witness as a test", FLASK, [], Does::Editor(has_witness, |editor| open(editor, Page::Verdict, |state| state.wish = Some(Wish::Keep)));
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Verdict,
    Order,
    Sweep,
}

/// What is to be done with the witness, once the verdict is of the project and the seed as they are.
#[derive(Clone, Copy)]
enum Wish {
    Watch,
    Keep,
}

/// What the badge and the tab remember.
#[derive(Default)]
pub struct State {
    page: Page,
    /// The play seed that the verdict is about.
    seed: u64,
    /// An index into [`BUDGETS`].
    budget: usize,
    judge: Option<Judge>,
    /// Whether the winning line is shown even where there is one that gets stuck.
    prefers_win: bool,
    wish: Option<Wish>,
    map: map::State,
    sweep: sweep::State,
    no_return: Option<no_return::Watch>,
}

impl State {
    /// The last verdict, which may be of an earlier state of the project.
    pub fn proof(&self) -> Option<&barrow_prove::Proof> {
        self.judge.as_ref()?.last().map(|judged| &judged.proof)
    }

    /// The witness that is shown.
    fn witness(&self) -> Option<(&barrow_prove::Line, Ending)> {
        let proof = self.proof()?;
        let stuck = proof.stuck.as_ref().filter(|line| !line.steps.is_empty()).map(|line| (line, Ending::Stuck));
        let win = proof.win.as_ref().map(|line| (line, Ending::Win));
        if self.prefers_win { win.or(stuck) } else { stuck.or(win) }
    }

    fn asked(&self, check: Checked) -> Asked {
        Asked { check, seed: self.seed, budget: BUDGETS[self.budget].0 }
    }

    /// Takes the answers that have come, before the badge is drawn.
    pub(crate) fn poll(&mut self) {
        self.judge.iter_mut().for_each(Judge::poll);
    }
}

/// Keeps the verdict, the sweep and the timeline's mark up to date, whether or not the tab is in view.
pub(crate) fn follow(cx: &mut Cx, state: &mut State) {
    let asked = state.asked(Checked::of(cx));
    let judge = state.judge.get_or_insert_with(|| Judge::new(cx.host));
    judge.follow(cx, &asked);
    if judge.is_current(&asked) && cx.compiled.project == *cx.project {
        state.wish.take().into_iter().for_each(|wish| verdict::grant(cx, state, wish));
    }
    state.sweep.follow(cx, asked.budget);
    state.no_return.get_or_insert_with(|| no_return::Watch::new(cx.host)).follow(cx);
}

fn tools(ui: &mut Ui, state: &mut State) {
    let pages = [
        (Page::Verdict, SHOW_PROOF.icon, "Verdict"),
        (Page::Order, SHOW_ORDER.icon, "Order"),
        (Page::Sweep, SWEEP.icon, "Sweep"),
    ];
    for (page, icon, title) in pages {
        if named(ui.selectable_label(state.page == page, format!("{icon}  {title}")), title).clicked() {
            state.page = page;
        }
    }
    ui.separator();
    if state.page != Page::Sweep {
        labelled(ui, "Play seed", |ui| {
            ui.add(DragValue::new(&mut state.seed).range(0..=u32::MAX).update_while_editing(false))
        });
    }
    labelled(ui, "Give up after", |ui| {
        combo_box("budget").show_index(ui, &mut state.budget, BUDGETS.len(), |index| BUDGETS[index].1)
    });
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    toolbar(ui, |ui| tools(ui, state));
    if state.page == Page::Sweep {
        if let Some((seed, watches)) = sweep::show(ui, cx, &mut state.sweep) {
            (state.seed, state.page, state.prefers_win) = (seed, Page::Verdict, false);
            state.wish = watches.then_some(Wish::Watch);
        }
        return;
    }
    let asked = state.asked(Checked::of(cx));
    let Some(judge) = &mut state.judge else { return };
    judge.want_review(cx, &asked);
    match judge.last() {
        None => crate::widgets::empty(ui, icons::HOURGLASS, "Searching…"),
        Some(_) if state.page == Page::Order => order::show(ui, cx, judge.review()),
        Some(_) => {
            let is_current = judge.is_current(&asked);
            verdict::show(ui, cx, state, is_current);
        }
    }
}

/// Makes a line a link to what it is about.
fn link(line: &egui::Response, cx: &mut Cx, subject: &Subject) {
    // Finding a copy's prefab is too slow to do for every line on every frame.
    if line.clicked() || line.secondary_clicked() || line.context_menu_opened() {
        crate::debug::name_link(line, cx, &name_of(cx, subject));
    }
}

/// A copy in a generated level is edited in its prefab.
fn name_of(cx: &Cx, subject: &Subject) -> Name {
    match subject {
        Subject::Trigger(id) => Name::new(Names::Trigger, None, id.clone()),
        Subject::Flag(id) => Name::new(Names::Flag, None, id.clone()),
        Subject::Item(id) => Name::new(Names::Item, None, id.clone()),
        Subject::Area { level, id } => Name::new(Names::Area, Some(level), id.clone()),
        Subject::Entity { level, id } => {
            let (level, id) = cx.project.stamped_from(level, id).unwrap_or((level.clone(), id.clone()));
            Name::new(Names::Entity, Some(&level), id)
        }
    }
}
