//! The verdict beside the board, with two solutions side by side and the repairs.

use barrow_hexweb::{Layout, Means, Nearness, Problem, Reasoning, Verdict, View, Why};
use barrow_project::DocId;
use egui::{Color32, Frame, RichText, Sense, Stroke, Ui, vec2};

use super::actions::{MAKE_UNIQUE, SCRAMBLE};
use super::study::Study;
use super::{action_button, edit, paint, replace};
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, counted, named, primary_button, section};

/// A headline with its icon, and a sentence under it.
pub(super) fn banner(ui: &mut Ui, icon: &str, color: Color32, headline: &str, detail: &str) {
    let frame = Frame::new().fill(color.gamma_multiply(0.1)).stroke(Stroke::new(1.0, color.gamma_multiply(0.5)));
    frame.corner_radius(6).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(icon).size(20.0).color(color));
            ui.label(RichText::new(headline).size(17.0).color(color));
        });
        ui.label(detail);
    });
}

fn headline(ui: &mut Ui, study: &Study) {
    let colors = colors(ui);
    let (icon, color, headline, detail) = match &study.verdict {
        Err(fault) => {
            let detail = format!("{}: {}.", capitalized(&fault.to_string()), fault.help());
            (icons::PENCIL_SIMPLE, colors.error, "Not a puzzle yet".to_owned(), detail)
        }
        Ok(Verdict::Unsolvable(cause)) => {
            (icons::X_CIRCLE, colors.error, "No solution".to_owned(), capitalized(&format!("{cause}.")))
        }
        Ok(Verdict::Unique(_)) => {
            let detail = "No other layout answers every arrow.".to_owned();
            (icons::CHECK_CIRCLE, colors.consequence, "Exactly one solution".to_owned(), detail)
        }
        Ok(Verdict::Ambiguous(..)) => {
            let (count, detail) = match study.count {
                Some(count) => (count.to_string(), "Any of them wins."),
                None if study.is_searching() => ("Several".to_owned(), "Still counting them…"),
                None => ("Several".to_owned(), "There are too many to count."),
            };
            (icons::COPY, colors.warning, format!("{count} solutions"), detail.to_owned())
        }
        Ok(Verdict::Unknown(found)) => {
            let detail =
                if found.is_some() { "It has one solution, and may have more." } else { "None has been found." };
            let headline = if study.is_searching() { "Still searching…" } else { "Too large to decide" };
            (icons::HOURGLASS, colors.condition, headline.to_owned(), format!("{detail} Pins shorten the search."))
        }
    };
    banner(ui, icon, color, &headline, &detail);
}

/// Solutions in a row. A click makes one the solved layout.
fn solutions(ui: &mut Ui, cx: &mut Cx, doc: &DocId, study: &Study, problem: &Problem, layouts: &[(&str, &Layout)]) {
    let lit = if let [(_, a), (_, b)] = layouts { problem.board().differences(a, b) } else { Vec::new() };
    ui.columns(layouts.len(), |columns| {
        for (ui, (name, layout)) in columns.iter_mut().zip(layouts) {
            let places = problem.places(&study.puzzle, layout);
            let width = ui.available_width();
            let (rect, response) = ui.allocate_exact_size(vec2(width, width.min(280.0)), Sense::click());
            paint::card(ui, rect, &study.puzzle, &places, &lit, response.hovered() || response.has_focus());
            if named(response, name).on_hover_text("Make this the solved layout").clicked() {
                edit(cx, doc, "Choose the solved layout", &study.puzzle, |puzzle| {
                    puzzle.set_homes(&places);
                    Ok(())
                });
            }
        }
    });
    if !lit.is_empty() {
        ui.weak(format!(
            "They differ on the {} lit nodes. A repair keeps the first; click the second to keep that.",
            lit.len()
        ));
    }
}

fn repairs(ui: &mut Ui, cx: &mut Cx, doc: &DocId, study: &mut Study) {
    section(ui, "Repair");
    let mut previewed = study.previewed;
    match study.proposals().map(Vec::as_slice) {
        None if study.is_repairing() => _ = ui.weak("Looking for the fewest additions…"),
        None => action_button(ui, cx, &MAKE_UNIQUE, MAKE_UNIQUE.title, None),
        Some([]) => _ = ui.label("No repair was found in time. Pin a few pieces, and try again."),
        Some(proposals) => {
            for (index, (means, proposal)) in proposals.iter().enumerate() {
                let noun = if *means == Means::Pins { "pin" } else { "arrow pair" };
                ui.radio_value(&mut previewed, index, format!("Add {}", counted(proposal.fixes.len(), noun)));
            }
            if proposals.iter().all(|(means, _)| *means == Means::Pins) {
                ui.weak("No arrows were found that would do.");
            }
            ui.weak("The solved layout shows where.");
            let is_accepted = ui
                .horizontal(|ui| ui.add_sized([72.0, 24.0], |ui: &mut Ui| primary_button(ui, "Apply")))
                .inner
                .clicked();
            if let Some((_, proposal)) = proposals.get(previewed).filter(|_| is_accepted) {
                replace(cx, doc.id.clone(), MAKE_UNIQUE.title, proposal.puzzle.clone());
            }
        }
    }
    study.previewed = previewed;
}

fn difficulty(ui: &mut Ui, reasoning: &Reasoning) {
    let colors = colors(ui);
    section(ui, "Difficulty");
    ui.label(RichText::new(capitalized(reasoning.difficulty().name())).size(17.0));
    let color = |why| match why {
        Why::OnlyPiece | Why::OnlyPlace => colors.consequence,
        Why::LookAhead => colors.warning,
        Why::Guess => colors.error,
    };
    // A bar for each placement in the order of reasoning, taller where it is harder.
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let width = rect.width() / reasoning.0.len().max(1) as f32;
    for (index, placement) in reasoning.0.iter().enumerate() {
        let height = match placement.why {
            Why::Guess => 24.0,
            Why::LookAhead => 15.0,
            Why::OnlyPiece | Why::OnlyPlace => 7.0,
        };
        let corner = rect.left_bottom() + vec2(index as f32 * width, -height);
        ui.painter().rect_filled(
            egui::Rect::from_min_size(corner, vec2((width - 2.0).max(1.0), height)),
            2.0,
            color(placement.why),
        );
    }
    let (ahead, guesses) = (reasoning.count(Why::LookAhead), reasoning.count(Why::Guess));
    let forced = reasoning.0.len() - ahead - guesses;
    ui.weak(format!("Of its nodes, {forced} forced, {ahead} found by looking ahead and {guesses} guessed."));
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, study: &mut Study) {
    headline(ui, study);
    if let Some(problem) = &study.problem {
        let laid_out = study.shown(View::Solved);
        match &study.verdict {
            Ok(Verdict::Ambiguous(a, b)) => {
                section(ui, "Two of them");
                solutions(ui, cx, doc, study, problem, &[("First solution", a), ("Second solution", b)]);
            }
            Ok(Verdict::Unique(only)) if !laid_out.is_solved(&laid_out.places(View::Solved)) => {
                section(ui, "It is not your solved layout");
                solutions(ui, cx, doc, study, problem, &[("The solution", only)]);
            }
            _ => {}
        }
    }
    match &study.reasoning {
        Some(reasoning) => difficulty(ui, reasoning),
        None if study.solved.is_some() => repairs(ui, cx, doc, study),
        None => {}
    }
    if study.start != Nearness::Far {
        section(ui, "Start");
        let text = if study.start == Nearness::Solved {
            "The start is already solved."
        } else {
            "The start is one move from solved."
        };
        ui.colored_label(colors(ui).warning, format!("{}  {text}", icons::WARNING));
        action_button(ui, cx, &SCRAMBLE, SCRAMBLE.title, None);
    }
}
