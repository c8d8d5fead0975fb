//! Keeps the title of the tab in front within view, in a row of tabs that is too long.

use egui::{Context, Id, Rect};
use egui_dock::DockState;

use super::Tab;

/// Of a neighbour, this much stays in view, to show that there is one.
const MARGIN: f32 = 24.0;

/// `titles` has the tabs in front, and where their titles were drawn. A row is scrolled only when its tab or its room has
/// changed, so that the designer can scroll it too.
pub(super) fn reveal(ctx: &Context, state: &mut DockState<Tab>, titles: &[(Tab, Rect)]) {
    let (id, mut now) = (Id::new("revealed tabs"), Vec::new());
    let before: Vec<(Tab, usize, f32)> = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    for (_, leaf) in state.iter_leaves_mut() {
        let Some((tab, title)) = titles.iter().find(|(tab, _)| leaf.tabs.get(leaf.active.0) == Some(tab)) else {
            continue;
        };
        let row = (tab.clone(), leaf.tabs.len(), leaf.rect.width());
        let (left, right) = (leaf.rect.left() - title.left(), leaf.rect.right() - title.right());
        if !before.contains(&row) && (left > 1.0 || right < -1.0) {
            leaf.scroll += if left > 1.0 { left + MARGIN } else { (right - MARGIN).max(left) };
            ctx.request_repaint();
        }
        now.push(row);
    }
    ctx.data_mut(|data| data.insert_temp(id, now));
}
