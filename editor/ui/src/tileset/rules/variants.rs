//! The tiles that the selected rule draws, which are chosen on the sheet.

use barrow_tiles::{Rule, TileId};
use egui::{Button, Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::super::Open;
use super::super::sheet::{Picked, SheetView};
use super::Place;
use crate::Cx;
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{named, toolbar};

/// The strip shows this many variants; the sheet marks them all.
const MOST_SHOWN: usize = 24;

/// Paints a variant, which is one tile or a stamp of several, as large as fits.
pub(super) fn paint(ui: &Ui, cx: &Cx, open: Open, variant: &[TileId], rect: Rect) {
    let cell = |tile: &TileId| Rect::from_min_size(Pos2::new(tile.x.into(), tile.y.into()), Vec2::splat(1.0));
    let all = variant.iter().map(cell).fold(Rect::NOTHING, Rect::union);
    let side = (rect.size() / all.size()).min_elem();
    for tile in variant.iter().take(64) {
        open.paint_tile(
            ui,
            cx,
            *tile,
            Rect::from_center_size(rect.center() + (cell(tile).center() - all.center()) * side, Vec2::splat(side)),
        );
    }
}

/// Adds the picked tiles, or takes them out if the rule has them all. With Shift they are added again,
/// which makes them more likely.
fn take(rule: &mut Rule, Picked { tiles, modifiers }: Picked, as_stamp: bool) {
    if as_stamp && tiles.len() > 1 {
        let had = rule.stamps.len();
        rule.stamps.retain(|stamp| modifiers.shift || *stamp != tiles);
        rule.stamps.extend((rule.stamps.len() == had).then_some(tiles));
    } else if modifiers.shift {
        rule.tiles.extend(tiles);
    } else if tiles.iter().all(|tile| rule.tiles.contains(tile)) {
        rule.tiles.retain(|tile| !tiles.contains(tile));
    } else {
        let new: Vec<_> = tiles.into_iter().filter(|tile| !rule.tiles.contains(tile)).collect();
        rule.tiles.extend(new);
    }
}

fn strip(ui: &mut Ui, cx: &mut Cx, open: Open, place: Place, rule: &Rule) {
    let (colors, count) = (colors(ui), rule.variants().count());
    if count == 0 {
        ui.colored_label(colors.warning, "Click the tiles that it draws.");
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    // One line, so that the sheet does not move under the pointer as tiles are added.
    let fitting = (((ui.available_width() - 36.0) / 30.0).max(1.0) as usize).min(MOST_SHOWN);
    for (index, variant) in rule.variants().enumerate().take(fitting) {
        let (rect, response) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::click());
        let response =
            named(response, &format!("Remove variant {}", index + 1)).on_hover_text("Click to remove this variant");
        ui.painter().rect_filled(
            rect,
            2.0,
            if response.hovered() || response.has_focus() { colors.error } else { colors.hover },
        );
        paint(ui, cx, open, variant, rect.shrink(2.0));
        if response.clicked() {
            place.edit_rule(cx, open, "Remove a variant", move |rule| match index.checked_sub(rule.tiles.len()) {
                None => _ = rule.tiles.remove(index),
                Some(stamp) => drop((stamp < rule.stamps.len()).then(|| rule.stamps.remove(stamp))),
            });
        }
    }
    if count > fitting {
        ui.weak(format!("+{}", count - fitting));
    }
}

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    open: Open,
    (place, rule): (Place, &Rule),
    view: &mut SheetView,
    stamps: &mut bool,
) {
    toolbar(ui, |ui| {
        ui.set_min_height(28.0);
        let toggle = named(ui.add(Button::new(format!("{}  Stamp", icons::STAMP)).selected(*stamps)), "Pick stamps");
        *stamps ^= toggle
            .on_hover_text("A drag over the sheet makes one variant of several tiles, drawn side by side")
            .clicked();
        ui.horizontal(|ui| strip(ui, cx, open, place, rule));
    });
    let sheet = view.show(ui, cx, open);
    sheet.mark(&rule.tiles, OVER_ART.accent, true);
    sheet.mark(&rule.stamps.concat(), OVER_ART.area, true);
    if sheet.hovered().is_some() {
        cx.status(
            "Click or drag to add tiles or to take them out. Shift adds a tile again, so that it shows more often.",
        );
    }
    if let Some(picked) = view.pick(ui, cx, &sheet).filter(|picked| !picked.tiles.is_empty()) {
        let as_stamp = *stamps;
        place.edit_rule(cx, open, "Choose a rule's tiles", move |rule| take(rule, picked, as_stamp));
    }
}

/// The sheet while no rule is selected: it marks the selected group's tiles, and a click goes to a rule that draws one.
pub(super) fn of_group(ui: &mut Ui, cx: &mut Cx, open: Open, selected: Option<Place>, view: &mut SheetView) {
    let sheet = view.show(ui, cx, open);
    let group = selected.and_then(|place| open.tileset.groups.get(place.group));
    let tiles: Vec<_> = group.iter().flat_map(|group| &group.rules).flat_map(Rule::all_tiles).collect();
    sheet.mark(&tiles, OVER_ART.accent, false);
    let rule_of = |tile: TileId| {
        let mut groups = open.tileset.groups.iter().enumerate();
        groups.find_map(|(index, group)| {
            Some(Place::rule(index, group.rules.iter().position(|rule| rule.all_tiles().any(|own| own == tile))?))
        })
    };
    if let Some(tile) = sheet.hovered() {
        cx.status(format!(
            "Tile {tile}   {}",
            rule_of(tile).map_or("in no rule".to_owned(), |place| place.title(open.tileset))
        ));
    }
    let picked = view.pick(ui, cx, &sheet).and_then(|picked| rule_of(*picked.tiles.first()?));
    picked.into_iter().for_each(|place| place.select(cx, open));
}
