//! The triggers editor.

use egui::Ui;

use crate::Cx;

/// What its panels remember.
#[derive(Default)]
pub struct State {}

pub(crate) static GROUPS: &[crate::actions::Group] = &[];

pub(crate) fn show(_ui: &mut Ui, _cx: &mut Cx, _doc: &barrow_project::DocId, _state: &mut State) {}
