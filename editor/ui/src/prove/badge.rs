//! The verdict in the status bar.

use barrow_prove::Verdict;
use egui::{Button, Color32, Ui};

use super::SHOW_PROOF;
use crate::Workspace;
use crate::cx::Ask;
use crate::derived::Checked;
use crate::theme::{Colors, colors, icons};
use crate::widgets::{colored, named};

/// The icon and the colour of a verdict, wherever it is shown.
pub fn look(verdict: Verdict, colors: Colors) -> (&'static str, Color32) {
    match verdict {
        Verdict::Sound => (icons::SHIELD_CHECK, colors.consequence),
        Verdict::SoftLock => (icons::SHIELD_WARNING, colors.warning),
        Verdict::Unwinnable => (icons::SHIELD_SLASH, colors.error),
        Verdict::Unknown => (icons::SHIELD, colors.weak),
    }
}

pub fn badge(ui: &mut Ui, workspace: &mut Workspace) {
    let (state, colors) = (&workspace.views.prove, colors(ui));
    let asked = state.asked(Checked(workspace.compiled().clone()));
    let is_current =
        workspace.checks.is_current() && state.judge.as_ref().is_some_and(|judge| judge.is_current(&asked));
    let word = state.proof().map_or("Searching…".to_owned(), |proof| proof.verdict.to_string());
    // The word stays while it is checked again, so that the bar does not jump at each stroke.
    let (icon, color, hint) = match state.proof().filter(|_| is_current) {
        Some(proof) => {
            let (icon, color) = look(proof.verdict, colors);
            (icon, color, &*proof.explanation)
        }
        None => (icons::HOURGLASS, colors.weak, "Searching for a win, and for a way to get stuck…"),
    };
    let seed = if state.seed == 0 { String::new() } else { format!("on seed {}", state.seed) };
    let button = ui.add(Button::selectable(false, colored(ui, &[(icon, color), (&word, color), (&seed, colors.weak)])));
    let name = if is_current { format!("Proof: {word}") } else { "Proof: searching".to_owned() };
    if named(button, &name).on_hover_text(hint).clicked() {
        workspace.out.asks.push(Ask::Run(&SHOW_PROOF));
    }
}
