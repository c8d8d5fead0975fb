//! The page of the verdict: what it says, its witnesses and what else was found, beside the map.

use barrow_project::{DocKind, Document, Scenario};
use barrow_prove::{Barrier, Ending, Review, Spot, Subject, Verdict, scenario_of, steps_of};
use egui::{Color32, CursorIcon, Label, Panel, Response, RichText, Sense, Ui};

use super::judge::Judged;
use super::{KEEP_WITNESS, State, WATCH_WITNESS, Wish, link, look, map, name_of};
use crate::play::Script;
use crate::theme::{colors, icons};
use crate::widgets::{Pane, button, capitalized, counted, list_row, named, scrolling, section};
use crate::{Cx, Tab};

/// No list is longer than this.
const MOST_LINES: usize = 200;

/// Watches the witness that is shown, or keeps it as a test.
pub(super) fn grant(cx: &mut Cx, state: &State, wish: Wish) {
    let Some((line, ending)) = state.witness() else {
        return cx.notify(Err("This verdict has no line to follow.".to_owned()));
    };
    let (seed, steps) = (state.seed, steps_of(line));
    match (wish, ending) {
        (Wish::Watch, _) => {
            let title = format!("{}, seed {seed}", title_of(ending));
            cx.watch_script(Script { title, scenario: Scenario { seed, steps }, marks: Vec::new() });
        }
        (Wish::Keep, Ending::Win) => cx.keep_as_test("win", Scenario { seed, steps }),
        (Wish::Keep, Ending::Stuck) => {
            let (id, test) =
                (cx.folder.free_id(cx.project, DocKind::Scenario, "no_soft_lock"), scenario_of(line, ending, seed));
            cx.notify(Ok(format!("Kept as the scenario {id}. It fails until the soft-lock is mended.")));
            cx.edit("Keep as a test", move |project| project.create(&id, Document::Scenario(test.into())));
            cx.open(Tab::Tests);
        }
    }
}

fn title_of(ending: Ending) -> &'static str {
    if ending == Ending::Win { "The line that wins" } else { "The line that gets stuck" }
}

/// A sentence with an icon before it, which wraps.
fn sentence(ui: &mut Ui, (icon, color): (&str, Color32), text: &str, is_link: bool) -> Response {
    let label = |ui: &mut Ui| {
        ui.label(RichText::new(icon).color(color));
        let response = ui.add(Label::new(text).wrap().sense(if is_link { Sense::click() } else { Sense::hover() }));
        if is_link { named(response, text).on_hover_cursor(CursorIcon::PointingHand) } else { response }
    };
    ui.horizontal_top(label).inner
}

/// A line about a spot. A click shows the spot on the map, and the button beside it goes to where it is made.
fn place(ui: &mut Ui, cx: &mut Cx, state: &mut map::State, look: (&str, Color32), text: &str, spot: &Spot) {
    if sentence(ui, look, text, true).on_hover_text("Show it on the map").clicked() {
        state.level = Some(spot.level.clone());
    }
    let Some(subject) = spot.entity.clone().map(|id| Subject::Entity { level: spot.level.clone(), id }) else { return };
    let name = name_of(cx, &subject);
    ui.horizontal(|ui| {
        ui.add_space(20.0);
        link(&ui.link(format!("Edit {} in {}", name.id, name.level.unwrap_or_default())), cx, &subject);
    });
}

fn witnesses(ui: &mut Ui, cx: &mut Cx, state: &mut State, judged: &Judged) {
    let Some(shown) = state.witness().map(|(_, ending)| ending) else { return };
    let colors = colors(ui);
    section(ui, "Witnesses");
    for (line, ending) in [(&judged.proof.stuck, Ending::Stuck), (&judged.proof.win, Ending::Win)] {
        let Some(line) = line else { continue };
        let (title, steps) = (title_of(ending), counted(line.steps.len(), "step"));
        let parts = [(icons::PATH, map::color_of(ending, colors)), (title, colors.text), (&steps, colors.weak)];
        if list_row(ui, shown == ending, title, &parts).clicked() {
            (state.prefers_win, state.map.level) = (ending == Ending::Win, None);
        }
    }
    ui.horizontal_wrapped(|ui| {
        for (action, text) in [(&WATCH_WITNESS, "Watch"), (&KEEP_WITNESS, "Keep as a test")] {
            if named(button(ui, action.icon, text), action.title).on_hover_text(action.title).clicked() {
                cx.run(action);
            }
        }
    });
}

fn findings(ui: &mut Ui, cx: &mut Cx, review: Option<&Review>) {
    section(ui, "Also found");
    let Some(review) = review else { return drop(ui.weak("Looking…")) };
    for finding in review.findings.iter().take(MOST_LINES) {
        let icon = if finding.code == "bypassed" { icons::ARROW_BEND_UP_RIGHT } else { icons::PROHIBIT };
        let line = sentence(ui, (icon, colors(ui).warning), &finding.text, true);
        link(&line, cx, &finding.subject);
    }
    match (review.findings.len(), review.undecided) {
        (0, 0) => drop(ui.weak("On the levels that stairs lead to, every trigger can fire, everything can be reached, and no gate can be bypassed.")),
        (count, 0) if count <= MOST_LINES => {}
        (count, 0) => drop(ui.weak(format!("and {} more", count - MOST_LINES))),
        (_, open) => drop(ui.weak(format!("{} on what can fire, be reached or be bypassed could not be decided.", counted(open, "question")))),
    }
}

fn side(ui: &mut Ui, cx: &mut Cx, state: &mut State, judged: &Judged, is_current: bool) {
    let (proof, colors) = (&judged.proof, colors(ui));
    let (icon, color) = if is_current { look(proof.verdict, colors) } else { (icons::HOURGLASS, colors.weak) };
    ui.label(RichText::new(format!("{icon}  {}", proof.verdict)).size(22.0).color(color));
    ui.add(Label::new(&proof.explanation).wrap());
    if !judged.is_playable() {
        if button(ui, icons::WARNING, "Show the problems").clicked() {
            cx.open(Tab::Problems);
        }
        return;
    }
    ui.weak(format!("On play seed {}, from {}.", judged.seed, counted(proof.states, "state")));
    if judged.played.varies() && proof.verdict == Verdict::Sound {
        ui.weak("Other seeds have other maps: sweep them too.");
    }
    witnesses(ui, cx, state, judged);
    if let Some(trap) = &proof.trap {
        section(ui, "The point of no return");
        let text = format!("At {} in {}", trap.at, trap.level);
        place(ui, cx, &mut state.map, (icons::WARNING_OCTAGON, colors.warning), &text, trap);
    }
    proof.barriers.first().into_iter().for_each(|_| section(ui, "In the way"));
    for Barrier { spot, what, why } in proof.barriers.iter().take(MOST_LINES) {
        let text = format!("{}{}{why}.", capitalized(what), if why.is_empty() { "" } else { ": " });
        place(ui, cx, &mut state.map, (icons::LOCK, colors.error), &text, spot);
    }
    findings(ui, cx, state.judge.as_ref().and_then(|judge| judge.review()));
    proof.assumptions.first().into_iter().for_each(|_| section(ui, "Assumed"));
    for assumption in &proof.assumptions {
        sentence(ui, (icons::DICE_FIVE, colors.weak), &format!("{}.", capitalized(&assumption.to_string())), false);
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State, is_current: bool) {
    let Some(judged) = state.judge.as_ref().and_then(|judge| judge.last().cloned()) else { return };
    let pane = Pane::new(ui, Panel::left, "the verdict", 300.0, 200.0..=520.0).bare(ui);
    pane.show(ui, |ui| scrolling(ui, |ui| side(ui, cx, state, &judged, is_current)));
    let ending = state.witness().map_or(Ending::Stuck, |(_, ending)| ending);
    ui.push_id("map", |ui| map::show(ui, cx, &mut state.map, &judged, ending));
}
