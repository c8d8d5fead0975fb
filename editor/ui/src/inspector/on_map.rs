//! Choosing a door, an area or an entity by clicking it on a map, beside the picker's list.

use std::sync::{Arc, Mutex, PoisonError};

use barrow_engine::Id;
use barrow_project::Name;
use egui::{Ui, UiBuilder, vec2};

use super::picker::{Choice, Offer};
use crate::Cx;
use crate::canvas::LevelMap;
use crate::theme::OVER_ART;

/// The map, the level that it has been turned to, and the pass on which it was last shown.
type Kept = Arc<Mutex<(LevelMap, Option<Id>, u64)>>;

pub(super) fn pick(ui: &mut Ui, cx: &mut Cx, held: &Name, offer: Offer) -> Option<Choice> {
    const MOST_TABS: usize = 12;
    let kept = ui.data_mut(|data| data.get_temp_mut_or_default::<Kept>(egui::Id::new("picker's map")).clone());
    let (mut kept, pass) = (kept.lock().unwrap_or_else(PoisonError::into_inner), ui.ctx().cumulative_pass_nr());
    let (map, turned, seen) = &mut *kept;
    if std::mem::replace(seen, pass) + 1 < pass {
        (*map, *turned) = Default::default();
    }
    let levels = &cx.project.levels;
    let with_some = || levels.keys().find(|level| !cx.project.known(offer.kind, Some(level), None).is_empty());
    let own = offer.level.filter(|level| levels.contains_key(*level));
    let level = turned.get_or_insert(turned.as_ref().or(own).or_else(with_some).or(levels.keys().next())?.clone());
    ui.set_width(400.0);
    let mut tabs = |ui: &mut Ui| {
        for id in levels.keys() {
            ui.selectable_value(level, id.clone(), id.as_str());
        }
    };
    match levels.len() {
        _ if !offer.any_level => {}
        ..=MOST_TABS => _ = ui.horizontal_wrapped(tabs),
        _ => _ = egui::ScrollArea::horizontal().show(ui, |ui| ui.horizontal(&mut tabs)),
    }
    let (rect, _) = ui.allocate_exact_size(vec2(400.0, 290.0), egui::Sense::hover());
    let lit = [(held.clone(), OVER_ART.accent)];
    let picked = map.show(&mut ui.new_child(UiBuilder::new().max_rect(rect)), cx, level, &lit, &[offer.kind]);
    ui.weak(format!("Or click the {} on the map. The wheel zooms.", offer.kind.noun()));
    picked.map(|name| Choice { id: name.id, level: name.level.filter(|_| offer.any_level), is_new: false })
}
