//! What is known of the selected tiles: sprite names, data and collision shapes.

use std::collections::BTreeSet;

use barrow_engine::path::Path;
use barrow_engine::{Id, path};
use barrow_project::Project;
use barrow_tiles::{Grid, Paint, Shape, TileId};
use egui::{Pos2, Rect, Sense, Sides, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::board::Board;
use super::tiles::Tiles;
use super::{NAME_SPRITE, Open, animation};
use crate::Cx;
use crate::cx::Ask;
use crate::inspector::{Form, Layout};
use crate::theme::{colors, icons};
use crate::widgets::{
    action_popup, button, counted, empty, fuzzy, icon_button, list_row, named, scrolling, search_list, section,
};

pub(super) fn sprites_of(open: Open<'_>, tile: TileId) -> impl Iterator<Item = &Id> {
    open.tileset.sprites.iter().filter(move |(_, own)| **own == tile).map(|(name, _)| name)
}

pub(super) fn remove(cx: &mut Cx, open: Open, tiles: &[TileId]) {
    let tiles: BTreeSet<TileId> = tiles.iter().copied().collect();
    open.edit(cx, "Remove from the collection", move |tileset| tileset.remove_from_collection(&tiles));
}

/// The tile, large, with its collision shapes. A drag on it adds one.
fn portrait(ui: &mut Ui, cx: &mut Cx, open: Open, tile: TileId, shown: TileId) {
    let (colors, side) = (colors(ui), ui.available_width().min(112.0));
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::drag());
    let response = named(response, "Selected tile").on_hover_text("Drag to add a collision rectangle");
    let size = cx.art.still_tile(&open.doc.id, tile).and_then(Paint::size).map_or(vec2(16.0, 16.0), Vec2::from);
    let zoom = side / size.max_elem();
    let rect = Rect::from_center_size(room.center(), size * zoom);
    ui.painter().rect_filled(rect, 0.0, colors.base);
    open.paint_tile(ui, cx, shown, rect);
    let (stroke, painter) = (Stroke::new(1.5, colors.event), ui.painter_at(room));
    for shape in open.tileset.info(tile).iter().flat_map(|info| info.shapes.iter()) {
        painter.line(
            shape.outline(&Grid::default()).into_iter().map(|at| rect.min + Vec2::from(at) * zoom).collect(),
            stroke,
        );
    }
    let to_pixel = |at: Pos2| ((at - rect.min) / zoom).round().clamp(Vec2::ZERO, size).to_pos2();
    if let Some(origin) = ui.input(|input| input.pointer.press_origin()).filter(|_| response.dragged()) {
        ui.data_mut(|data| data.insert_temp(response.id, to_pixel(origin)));
    }
    let from =
        ui.data(|data| data.get_temp::<Pos2>(response.id)).filter(|_| response.dragged() || response.drag_stopped());
    let Some(drawn) =
        from.zip(response.interact_pointer_pos()).map(|(from, to)| Rect::from_two_pos(from, to_pixel(to)))
    else {
        return;
    };
    painter.rect_stroke((drawn * zoom).translate(rect.min.to_vec2()), 0.0, stroke, StrokeKind::Middle);
    if response.drag_stopped() && drawn.is_positive() {
        open.edit(cx, "Add a collision shape", move |tileset| {
            tileset.edit_info(tile, |info| {
                let number = info.shapes.iter().map(|shape| shape.number).max().unwrap_or(0).saturating_add(1);
                info.shapes.push(Shape { number, at: drawn.min.into(), size: drawn.size().into(), ..Shape::default() });
            });
        });
    }
}

fn shapes(ui: &mut Ui, cx: &mut Cx, open: Open, tile: TileId) {
    section(ui, "Collision shapes");
    let shapes = open.tileset.info(tile).map(|info| info.shapes.as_slice()).unwrap_or_default();
    if shapes.is_empty() {
        ui.weak("Drag on the picture above to add one. They have no effect on play.");
    }
    for (index, shape) in shapes.iter().enumerate() {
        let bounds = barrow_tiles::PixelRect::around(shape.outline(&Grid::default()));
        let text = format!("{:.0} × {:.0} at ({:.0}, {:.0})", bounds.w, bounds.h, bounds.x, bounds.y);
        if removable(ui, &text, &format!("Remove shape {}", index + 1)) {
            open.edit(cx, "Remove a collision shape", move |tileset| {
                tileset.edit_info(tile, |info| drop((index < info.shapes.len()).then(|| info.shapes.remove(index))));
            });
        }
    }
}

/// A line with a button that removes what it names. Returns whether that was pressed.
fn removable(ui: &mut Ui, text: &str, name: &str) -> bool {
    Sides::new()
        .height(22.0)
        .shrink_left()
        .truncate()
        .show(ui, |ui| ui.label(text), |ui| icon_button(ui, icons::X, name).clicked())
        .1
}

fn sprites(ui: &mut Ui, cx: &mut Cx, open: Open, tile: TileId) {
    section(ui, "Sprite names");
    for name in sprites_of(open, tile) {
        if removable(ui, name, &format!("Remove the name {name}")) {
            let name = name.clone();
            open.edit(cx, format!("Remove the sprite {name}"), move |tileset| _ = tileset.sprites.remove(&name));
        }
    }
    let (opener, colors) = (button(ui, NAME_SPRITE.icon, NAME_SPRITE.title), colors(ui));
    let asked = cx.take(open.doc, &NAME_SPRITE);
    let (art, manifest) = (cx.art, &cx.project.manifest);
    let chosen = action_popup(&opener, asked, |ui| {
        ui.set_width(260.0);
        ui.weak("A known name, such as party or door, gives that thing this look.");
        let names = |query: &str| {
            let own = manifest.items.keys().chain(manifest.monsters.keys()).chain(manifest.entity_types.keys());
            let known: BTreeSet<Id> =
                art.tilesets().flat_map(|(_, tileset)| tileset.sprites.keys()).chain(own).cloned().collect();
            let typed = Some(Id::from(query.trim())).filter(|typed| !typed.is_empty());
            let others = fuzzy(query, known, Id::to_string).into_iter().filter(|name| Some(name) != typed.as_ref());
            typed.clone().into_iter().chain(others).collect()
        };
        let row = |ui: &mut Ui, name: &Id, lit| {
            let is_known = art.find_sprite(name).is_some();
            let row = list_row(ui, lit, name, &[(name, colors.text), (if is_known { "" } else { "new" }, colors.weak)]);
            if is_known {
                let rect = Rect::from_center_size(row.rect.right_center() - vec2(22.0, 0.0), Vec2::splat(20.0));
                cx.textures.paint_in(ui, art, art.sprite(name, 0), rect);
            }
            row
        };
        search_list(ui, "Name of the sprite", names, row).inspect(|_| ui.close())
    });
    if let Some(name) = chosen.flatten() {
        open.edit(cx, format!("Name the sprite {name}"), move |tileset| _ = tileset.sprites.insert(name, tile));
    }
}

/// The inspector's rows for the tiles' data. A tile of which nothing is known has no entry for
/// the rows to show or change, so they get a project in which each has one, and blanks are dropped after.
fn data(ui: &mut Ui, cx: &mut Cx, open: Open, tiles: &[TileId]) {
    section(ui, "Data");
    let (id, tiles) = (open.doc.id.clone(), tiles.to_vec());
    let pad = move |project: &mut Project| {
        project.tilesets.get_mut(&id).map(|tileset| tileset.make_infos(&tiles)).unwrap_or_default()
    };
    let mut padded = cx.project.clone();
    let paths: Vec<Path> = pad(&mut padded).into_iter().map(|index| path!["tiles", index]).collect();
    let earlier = cx.out.asks.len();
    let mut inner = Cx { project: &padded, ids: &mut *cx.ids, out: &mut *cx.out, ..*cx };
    ui.push_id("data", |ui| {
        Form::new(&mut inner, open.doc, &paths, Layout::Panel).only(&["class", "weight", "properties"]).show(ui)
    });
    for ask in cx.out.asks.split_off(earlier) {
        let Ask::Edit(label, change) = ask else {
            cx.ask(ask);
            continue;
        };
        let (pad, id) = (pad.clone(), open.doc.id.clone());
        cx.edit(label, move |project| {
            pad(project);
            change(project)?;
            project.tilesets.get_mut(&id).map(|tileset| tileset.drop_blank_infos()).ok_or_else(crate::cx::gone)
        });
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, open: Open, board: &Board, page: &mut Tiles) {
    let Some(&tile) = page.selected.first() else {
        let count = match (board.picture.and_then(Paint::size), board.cells) {
            (Some([w, h]), cells) if cells.is_empty() => {
                format!("No tile of this size fits in the sheet of {w} × {h} pixels.")
            }
            (Some([w, h]), cells) => format!("{} × {} tiles in {w} × {h} pixels.", cells.w, cells.h),
            (None, _) if open.tileset.image.is_some() => {
                "Until the sheet is back, placeholders stand for its tiles.".to_owned()
            }
            (None, _) => format!("{}.", counted(board.loose.len(), "tile")),
        };
        let hint = "Click a tile to name it as a sprite or give it data. Drag over several to animate them.";
        return empty(ui, icons::CURSOR_CLICK, &format!("{count}\n\n{hint}"));
    };
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width());
        let (tiles, picture) = (page.selected.clone(), open.tileset.collection.iter().find(|image| image.tile == tile));
        let title = match picture {
            _ if tiles.len() > 1 => counted(tiles.len(), "tile"),
            Some(picture) => picture.image.trim_start_matches("art/").to_owned(),
            None => format!("Tile {tile}"),
        };
        let removes =
            |ui: &mut Ui| picture.is_some() && icon_button(ui, icons::TRASH, "Remove from the collection").clicked();
        let title = |ui: &mut Ui| ui.label(egui::RichText::new(title).size(16.0));
        if Sides::new().height(22.0).shrink_left().truncate().show(ui, title, removes).1 {
            remove(cx, open, &tiles);
        }
        portrait(ui, cx, open, tile, page.animation.shown(ui, open, tile));
        if tiles.len() == 1 {
            sprites(ui, cx, open, tile);
        }
        animation::show(ui, cx, open, page);
        data(ui, cx, open, &tiles);
        if tiles.len() == 1 {
            shapes(ui, cx, open, tile);
        }
    });
}
