//! A popup at a point of a diagram, and a menu of actions to put in one.

use egui::{Popup, PopupCloseBehavior, PopupKind, Pos2, Ui};

use crate::actions::Action;
use crate::canvas::View;

/// The height of a popup at most.
const TALLEST: f32 = 400.0;

fn id(ui: &Ui) -> egui::Id {
    ui.id().with("offer")
}

/// An open popup. `W` says what it is for.
pub struct Offer<W> {
    /// Its corner, in the diagram.
    pub at: Pos2,
    /// What it is for.
    pub wanted: W,
}

impl<W> Offer<W> {
    /// Opens this panel's popup.
    pub fn open(ui: &Ui, at: Pos2, wanted: W) -> Self {
        Popup::open_id(ui.ctx(), id(ui));
        ui.ctx().request_repaint();
        Self { at, wanted }
    }

    /// Draws the one that is open, if any, until `add` has a result or the designer dismisses it. Returns it while it
    /// is still open.
    pub fn show(
        offer: Option<(Self, View)>,
        ui: &Ui,
        width: f32,
        add: impl FnOnce(&mut Ui, Pos2, &mut W) -> Option<()>,
    ) -> Option<Self> {
        let Some((mut offer, view)) = offer else {
            close(ui);
            return None;
        };
        show(ui, view, offer.at, width, |ui| add(ui, offer.at, &mut offer.wanted)).then_some(offer)
    }
}

fn close(ui: &Ui) {
    Popup::close_id(ui.ctx(), id(ui));
}

fn show(ui: &Ui, view: View, at: Pos2, width: f32, add: impl FnOnce(&mut Ui) -> Option<()>) -> bool {
    let (id, ctx) = (id(ui), ui.ctx());
    // A list that had to open upwards would jump as typing shortens it.
    let mut corner = view.rect.clamp(view.transform * at);
    corner.y = corner.y.min(ctx.content_rect().bottom() - TALLEST).max(0.0);
    let popup = Popup::new(id, ctx.clone(), corner, ui.layer_id())
        .kind(PopupKind::Menu)
        .style(egui::containers::menu::menu_style)
        .layout(egui::Layout::top_down_justified(egui::Align::Min))
        .open_memory(None)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let done = popup.show(|ui| {
        ui.set_width(width);
        add(ui)
    });
    let is_open = done.is_some_and(|done| done.inner.is_none()) && Popup::is_id_open(ctx, id);
    if !is_open {
        close(ui);
        ctx.request_repaint();
    }
    is_open
}

/// Some fixes and some groups of actions as a menu. The result is there once one has been chosen.
pub fn menu(
    ui: &mut Ui,
    cx: &mut crate::Cx,
    fixes: &[barrow_project::Fix],
    groups: &[Vec<(&'static Action, bool)>],
) -> Option<()> {
    ui.spacing_mut().item_spacing.y = 1.0;
    if let Some(fix) = crate::panels::problems::fix_buttons(ui, fixes) {
        cx.ask(fix);
        return Some(());
    }
    let mut chosen = None;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 || !fixes.is_empty() {
            ui.separator();
        }
        for &(action, is_enabled) in group {
            chosen = chosen.or(action.menu_row(ui, action.title, is_enabled).clicked().then_some(action));
        }
    }
    chosen.map(|action| cx.run(action))
}
