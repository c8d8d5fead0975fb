//! The world editor.

use egui::Ui;

use crate::Cx;

/// What its panels remember.
#[derive(Default)]
pub struct State {}

pub(crate) fn show(_ui: &mut Ui, _cx: &mut Cx, _state: &mut State) {}
