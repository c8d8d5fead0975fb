//! The palette's page of tiles: a tileset's sheet or collection, over which a drag takes a stamp.

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect as Cells};
use barrow_project::editing::{Mark, Stamp};
use barrow_project::{DocKind, Level};
use barrow_tiles::{Art, LayerKind, Paint, Quad, TileId, tree};
use egui::{Frame, PointerButton, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::{Panel, mix, swatch};
use crate::canvas::{Camera, to_pixels};
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{combo_box, empty, icon_button, scrolling};
use crate::{Cx, Tab};

/// What the page remembers.
#[derive(Default)]
pub(in crate::level) struct Sheet {
    /// The tileset that the designer chose.
    tileset: Option<Id>,
    pub camera: Camera,
    /// The tile on which a drag began.
    from: Option<Cell>,
}

fn title(id: &Id) -> &str {
    if id == Art::BUILT_IN { "Built-in tiles" } else { id }
}

/// The tileset to show: the chosen one, the layer's, the project's first, or the built-in one.
fn shown<'a>(art: &'a Art, level: &'a Level, layer: &Id, chosen: Option<&'a Id>) -> &'a Id {
    let of_layer = match tree::find(&level.layers, layer).map(|layer| &layer.kind) {
        Some(LayerKind::Tiles(tiles)) => tiles.tilesets.first(),
        _ => None,
    };
    let own = art.tilesets().map(|(id, _)| id).find(|id| *id != Art::BUILT_IN);
    [chosen, of_layer, own].into_iter().flatten().find(|id| art.tileset(id).is_some()).unwrap_or(art.main_tileset())
}

fn held<'a>(panel: &'a Panel, tileset: &'a Id) -> impl Iterator<Item = TileId> + 'a {
    let marks = panel.tools.brush.tiles.iter().flat_map(Stamp::marks);
    let tiles = marks.flat_map(|mark| if let Mark::Tiles(tiles) = mark { tiles.as_slice() } else { &[] });
    tiles.filter(move |(set, _)| set == tileset).map(|(_, placed)| placed.tile)
}

fn sheet(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel, id: &Id) {
    let Some(((image, (columns, rows)), tileset)) = cx.art.sheet(id).zip(cx.art.tileset(id)) else { return };
    let pixels = |tile: TileId| {
        let part = tileset.sheet_rect(tile);
        Rect::from_min_size(Pos2::new(part.x as f32, part.y as f32), vec2(part.w as f32, part.h as f32))
    };
    let source = cx.art.picture(image).map(|picture| picture.rect()).unwrap_or_default();
    let whole = Rect::from_min_size(Pos2::ZERO, vec2(source.w as f32, source.h as f32));
    let page = &mut panel.tools.sheet;
    // The camera leaves a margin, for which this small panel has no room.
    let content = whole.shrink2(whole.size() * 0.04);
    let (response, view) = page.camera.show(ui, "Tile sheet", content, 4.0);
    let painter = ui.painter_at(view.rect);
    painter.rect_filled(view.transform * whole, 0.0, colors(ui).raised);
    cx.textures.paint(&painter, cx.art, &[Quad::new(Paint::Image { image, source }, to_pixels(whole))], view.transform);
    let (first, last) = (pixels(TileId::default()), vec2(columns.into(), rows.into()) - Vec2::splat(1.0));
    let cell_at = |pos: Pos2| {
        let at =
            ((view.to_world(pos) - first.min) / (pixels(TileId::new(1, 1)).min - first.min)).min(last).max(Vec2::ZERO);
        Cell::new(at.x as i32, at.y as i32)
    };
    let tile = |cell: Cell| TileId::new(cell.x as u16, cell.y as u16);
    let pointer =
        response.interact_pointer_pos().or(response.hover_pos()).map(cell_at).filter(|_| columns.min(rows) > 0);
    let is_down = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
    if is_down && !Camera::is_panning(ui, &response) {
        page.from = page.from.or(ui.input(|input| input.pointer.press_origin()).map(cell_at));
    }
    let span = pointer.map(|to| Cells::spanning(page.from.unwrap_or(to), to));
    let is_done = response.clicked() || (response.drag_stopped_by(PointerButton::Primary) && page.from.is_some());
    page.from.take_if(|_| !is_down);
    for held in held(panel, id).take(1024) {
        let (rect, accent) = (view.transform * pixels(held), OVER_ART.accent);
        painter.rect(rect, 0.0, accent.gamma_multiply(0.2), Stroke::new(1.5, accent), StrokeKind::Inside);
    }
    let Some(span) = span else { return };
    let [from, to] = [span.min(), Cell::new(span.right() - 1, span.bottom() - 1)].map(|corner| pixels(tile(corner)));
    painter.rect_stroke(view.transform * from.union(to), 0.0, Stroke::new(1.0, OVER_ART.text), StrokeKind::Outside);
    cx.status(format!(
        "Tile {}   ·   Drag for a stamp. Shift-click mixes tiles at random. The wheel zooms.",
        tile(span.min())
    ));
    if is_done {
        let marks = span.cells().map(|cell| Mark::tile(id, tile(cell))).collect();
        mix::choose(ui, &mut panel.tools.brush, Stamp::rows(span.w, marks));
        panel.ready(cx, panel.editor.page);
    }
}

fn collection(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel, id: &Id) {
    let art = cx.art;
    ui.horizontal_wrapped(|ui| {
        for image in art.tileset(id).into_iter().flat_map(|tileset| &tileset.collection) {
            let paint = art.tile(id, image.tile, 0).unwrap_or_else(|| art.placeholder());
            let (name, lit) =
                (image.image.rsplit('/').next().unwrap_or_default(), held(panel, id).any(|it| it == image.tile));
            if swatch(ui, name, lit, |ui, rect| cx.textures.paint_in(ui, art, paint, rect)).clicked() {
                mix::choose(ui, &mut panel.tools.brush, Mark::tile(id, image.tile).into());
                panel.ready(cx, panel.editor.page);
            }
        }
    });
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel) {
    let (art, page) = (cx.art, &mut panel.tools.sheet);
    let id = shown(art, panel.level, &panel.editor.layer, page.tileset.as_ref()).clone();
    Frame::new().inner_margin(egui::Margin::symmetric(8, 3)).show(ui, |ui| {
        ui.horizontal(|ui| {
            let choices = combo_box("tileset").selected_text(title(&id)).width(ui.available_width() - 58.0);
            let choices = choices.truncate().show_ui(ui, |ui| {
                for (other, _) in art.tilesets() {
                    if ui.selectable_label(*other == id, title(other)).clicked() {
                        *page = Sheet { tileset: Some(other.clone()), ..Sheet::default() };
                    }
                }
            });
            choices.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Tileset of the palette"));
            if icon_button(ui, icons::CORNERS_OUT, "Fit the sheet").clicked() {
                page.camera.fit();
            }
            if id == Art::BUILT_IN {
                crate::actions::global::NEW_TILESET.button(ui, cx, false);
            } else if icon_button(ui, icons::PENCIL_SIMPLE, "Edit the tileset").clicked() {
                cx.open(Tab::Document(DocKind::Tileset.id(id.clone())));
            }
        });
    });
    let has_collection = art.tileset(&id).is_some_and(|tileset| !tileset.collection.is_empty());
    match (art.sheet(&id).is_some(), has_collection) {
        (false, false) => empty(ui, icons::IMAGE_BROKEN, "This tileset has no picture yet. Edit it to choose one."),
        (false, true) => scrolling(ui, |ui| collection(ui, cx, panel, &id)),
        (true, _) => {
            if has_collection {
                let strip = egui::Panel::bottom(ui.id().with("collection")).exact_size(60.0);
                strip.show(ui, |ui| scrolling(ui, |ui| collection(ui, cx, panel, &id)));
            }
            sheet(ui, cx, panel, &id);
        }
    }
}
