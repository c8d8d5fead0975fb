//! The event log: each action as a tree of the events, triggers and consequences that followed from it.

use std::collections::BTreeMap;

use barrow_crawl::{Event, Rejection};
use barrow_session::Turn;
use barrow_session::why::Line;
use egui::Ui;

use super::lines::{Folds, Lexicon, Page, unfolded};
use crate::Cx;
use crate::actions::global::PLAY;
use crate::theme::icons;
use crate::widgets::{empty, toolbar};

/// The log shows this many of the latest lines, and this many more at each click.
const PAGE: usize = 150;

#[derive(Default)]
pub(super) struct State {
    /// The game that the rest is about.
    game: u64,
    /// The trees of the turns that are shown, by their indices.
    trees: BTreeMap<usize, Line>,
    folds: Folds,
    more_pages: usize,
    shows_steps: bool,
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    let Some((played, session)) = cx.play.latest() else {
        return empty(
            ui,
            icons::SCROLL,
            &format!("Press {} to play. Every action, event and trigger is listed here.", PLAY.hint(ui)),
        );
    };
    let (state, game) = (&mut all.cascades, session.game());
    if state.game != cx.play.game() {
        *state = State { game: cx.play.game(), shows_steps: state.shows_steps, ..State::default() };
    }
    all.names.follow(cx, played, Lexicon::of);
    toolbar(ui, |ui| {
        ui.checkbox(&mut state.shows_steps, "Plain steps too").on_hover_text("Moves after which nothing else happened")
    });
    let is_news = |(_, turn): &(usize, &Turn)| match &turn.result {
        _ if state.shows_steps => true,
        Ok(chain) => !game.events(chain.clone()).all(|event| matches!(event, Event::Moved { .. })),
        Err(refusal) => refusal.rejection != Rejection::Blocked,
    };
    let (most, mut before, mut count) = (PAGE * (1 + state.more_pages), std::mem::take(&mut state.trees), 0);
    for (index, turn) in session.turns().iter().enumerate().rev().take(most * 50).filter(is_news) {
        let tree = before.remove(&index).unwrap_or_else(|| session.cascade(turn));
        count += unfolded(&tree, index, &state.folds).len();
        state.trees.insert(index, tree);
        if count > most {
            break;
        }
    }
    let rows: Vec<_> = state.trees.iter().flat_map(|(index, tree)| unfolded(tree, *index, &state.folds)).collect();
    let has_more = count > most || session.turns().len() > most * 50;
    let mut page = Page { cx, played, session, names: &all.names.value, folds: &mut state.folds };
    let list = |ui: &mut Ui| {
        state.more_pages += usize::from(has_more && ui.button("Show earlier lines").clicked());
        rows.into_iter().for_each(|row| page.row(ui, row));
    };
    let scroll = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    scroll.show(ui, |ui| egui::Frame::new().inner_margin(egui::Margin { right: 12, ..4.into() }).show(ui, list));
}
