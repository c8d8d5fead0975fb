//! A level of the project as the rules draw it, with the cells lit in which the selected rule applies.

use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect as Cells, Terrain};
use barrow_engine::shared::Shared;
use barrow_project::Level;
use barrow_tiles::{Art, AutoTiler, Grid, Layer, LayerKind, Scene, Show, TerrainLayer, Tileset, tree};
use egui::{Button, Color32, Painter, Pos2, RichText, Shape, Stroke, Ui};

use super::super::{Open, usage};
use super::Place;
use super::kinds::Kinds;
use crate::Cx;
use crate::canvas::{Camera, ScenePainter, View, to_pixels, to_rect};
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{action_popup, counted, empty, fuzzy, icon_toggle, list_row, named, search_list, toolbar};

/// With more cells than this in view, none is lit: each would be a dot, and finding them takes a frame's time.
const MOST_LIT: i64 = 160 * 160;
/// The first view of a large level shows this many cells a side, so that each edit redraws little.
const FIRST_VIEW: i32 = 96;

/// The terrain that is previewed.
pub(super) struct Subject {
    level: Option<(Id, Shared<Level>)>,
    /// One of its terrain layers, with its cells and kinds followed, drawn by this tileset.
    pub layer: TerrainLayer,
    selected: Option<Place>,
}

/// The rules, ready to run, and the cells last found with them.
struct Tiling {
    of: (Arc<Tileset>, TerrainLayer, Grid),
    tiler: AutoTiler,
    lit_of: Option<(Terrain, Cells, Option<Place>)>,
    lit: Vec<Cell>,
}

#[derive(Default)]
pub(in super::super) struct Preview {
    pub camera: Camera,
    level: Option<Id>,
    scene: ScenePainter,
    tiling: Option<Tiling>,
    unlit: bool,
}

fn outline(painter: &Painter, view: &View, grid: &Grid, cell: Cell, fill: Color32, stroke: Stroke) {
    let corners = grid.outline(cell).into_iter().map(|corner| view.transform * Pos2::from(corner));
    painter.add(Shape::convex_polygon(corners.collect(), fill, stroke));
}

impl Tiling {
    fn light(&mut self, terrain: &Terrain, cells: Cells, selected: Option<Place>) {
        let question = (terrain.clone(), cells, selected);
        if self.lit_of.as_ref() != Some(&question) {
            self.lit = selected.map_or_else(Vec::new, |place| {
                self.tiler.touched_by(terrain, cells, |(group, rule)| {
                    group == place.group && place.rule.is_none_or(|own| own == rule)
                })
            });
            self.lit_of = Some(question);
        }
    }

    /// The rules that apply in a cell, the one on top first.
    fn rules_in(&self, terrain: &Terrain, cell: Cell) -> Vec<Place> {
        self.tiler.rules_in(terrain, cell).into_iter().map(|(group, rule)| Place::rule(group, rule)).collect()
    }
}

impl Preview {
    pub fn lit(&self) -> &[Cell] {
        self.tiling.as_ref().map_or(&[], |tiling| &tiling.lit)
    }

    /// The chosen level, or at first one that the tileset draws, and its layer that best shows the selected group.
    pub(super) fn subject(&mut self, cx: &Cx, open: Open, selected: Option<Place>) -> Subject {
        let (levels, id) = (&cx.project.levels, &open.doc.id);
        if self.level.as_ref().is_none_or(|level| !levels.contains_key(level)) {
            let rank = |(id, level): &(&Id, &Shared<Level>)| {
                (!usage::draws(open, level, cx.art), **id != cx.project.manifest.start)
            };
            self.level = levels.iter().min_by_key(rank).map(|(id, _)| id.clone());
        }
        let level = self.level.as_ref().and_then(|id| Some((id.clone(), cx.played_level(id)?)));
        let group = selected.and_then(|place| open.tileset.groups.get(place.group));
        let rank = |layer: &&TerrainLayer| {
            (
                layer.tileset.as_ref().unwrap_or(cx.art.main_tileset()) != id,
                group.is_some_and(|group| group.set != layer.set),
            )
        };
        let own = level.iter().flat_map(|(_, level)| level.terrain_layers()).map(|(_, layer)| layer).min_by_key(rank);
        let mut layer = TerrainLayer { tileset: Some(id.clone()), frozen: None, ..own.cloned().unwrap_or_default() };
        let source =
            layer.source.take().zip(level.as_ref()).and_then(|(source, (_, level))| tree::find(&level.layers, &source));
        if let Some(LayerKind::Terrain(source)) = source.map(|source| &source.kind) {
            layer.cells = layer.cells.or_else(|| source.cells.clone());
            layer.kinds.extend(source.kinds.iter().cloned());
        }
        if layer.show == Show::Colors {
            layer.show = Show::Both;
        }
        if let Some(group) = group {
            layer.set = group.set.clone();
            layer.options.extend(group.optional.then(|| group.name.clone()));
        }
        Subject { level, layer, selected }
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut Cx, open: Open, id: &Id, level: &Level) {
        let (project, colors) = (cx.project, colors(ui));
        ui.weak("Preview on");
        let opener = named(ui.add(Button::new(id.as_str()).right_text(icons::CARET_DOWN)), "Level of the preview");
        let chosen = action_popup(&opener, false, |ui| {
            ui.set_width(240.0);
            let row = |ui: &mut Ui, id: &&Id, lit| list_row(ui, lit, &format!("Preview on {id}"), &[(id, colors.text)]);
            search_list(ui, "Find a level", |query| fuzzy(query, project.levels.keys(), |id| id.to_string()), row)
                .inspect(|_| ui.close())
        });
        if let Some(chosen) = chosen.flatten() {
            self.level = Some(chosen.clone());
            self.camera.fit();
        }
        let toggle = icon_toggle(ui, icons::LIGHTBULB, "Light the rule's cells", !self.unlit);
        self.unlit ^= toggle.on_hover_text("Light up the cells in which the selected rule applies").clicked();
        if !usage::draws(open, level, cx.art) {
            ui.separator();
            let by = usage::drawn_by(level, cx.art);
            let is_next = open.tileset.groups.is_empty() && cx.art.main_tileset() == Art::BUILT_IN;
            let until = if is_next { ", until this tileset has rules" } else { "" };
            ui.weak(if by.starts_with("has") { format!("It {by}.") } else { format!("It is {by}{until}.") });
            if ui.button(RichText::new("Use this tileset for it").color(colors.accent)).clicked() {
                usage::use_for(cx, open, vec![id.clone()]);
            }
        }
    }

    /// `draft` is the art to draw with while a template is being placed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        open: Open,
        kinds: &Kinds,
        subject: Subject,
        draft: Option<Art>,
    ) {
        let Subject { level: Some((id, level)), layer, selected } = subject else {
            return empty(ui, icons::MAP_TRIFOLD, "Make a level, and it shows here as these rules draw it.");
        };
        toolbar(ui, |ui| self.tools(ui, cx, open, &id, &level));
        let (art, colors) = (draft.as_ref().unwrap_or(cx.art), colors(ui));
        let (terrain, grid) =
            (layer.cells.clone().unwrap_or_else(|| level.terrain.clone()), level.grid.with_cell(layer.cell));
        let Some(tileset) = art.tileset(&open.doc.id).filter(|_| !terrain.rect().is_empty()) else {
            return empty(ui, icons::MAP_TRIFOLD, "This level has no terrain. Choose another above.");
        };
        let layers = vec![Layer::new("preview", LayerKind::Terrain(layer.clone()))];
        self.scene.update(Scene { layers, ..cx.project.scene(&level, art) });
        let first = Cells::spanning(terrain.rect().centre(), terrain.rect().centre())
            .grown(FIRST_VIEW / 2)
            .intersection(terrain.rect());
        let (response, view) = self.camera.show(ui, "Preview", to_rect(grid.bounds(first)), 4.0);
        let painter = ui.painter_at(view.rect);
        self.scene.paint(&painter, &view, cx.textures, 0..1, 0);
        if draft.is_some() {
            return self.tiling = None;
        }

        self.tiling
            .take_if(|tiling| !(Arc::ptr_eq(&tiling.of.0, tileset) && tiling.of.1 == layer && tiling.of.2 == grid));
        let tiling = self.tiling.get_or_insert_with(|| Tiling {
            tiler: AutoTiler::new(&layer, tileset, grid.cell_size()),
            of: (tileset.clone(), layer, grid),
            lit_of: None,
            lit: Vec::new(),
        });
        let cells = grid.cells_over(to_pixels(view.visible())).intersection(terrain.rect());
        let is_near = i64::from(cells.w) * i64::from(cells.h) <= MOST_LIT;
        tiling.light(&terrain, cells, selected.filter(|_| is_near && !self.unlit));
        for cell in &tiling.lit {
            outline(
                &painter,
                &view,
                &grid,
                *cell,
                OVER_ART.accent.gamma_multiply(0.25),
                Stroke::new(1.0, OVER_ART.accent),
            );
        }
        if selected.is_some() && !self.unlit {
            let note = if is_near {
                format!("Applies in {} in view", counted(tiling.lit.len(), "cell"))
            } else {
                "Zoom in to see where it applies".to_owned()
            };
            let galley = painter.layout_no_wrap(note, egui::FontId::proportional(12.0), colors.text);
            let corner = view.rect.left_bottom() + egui::vec2(10.0, -8.0 - galley.size().y);
            painter.rect_filled(egui::Rect::from_min_size(corner, galley.size()).expand(4.0), 4.0, colors.panel);
            painter.galley(corner, galley, colors.text);
        }

        let cell = response.hover_pos().map(|at| grid.cell_at(view.to_world(at).into()));
        let Some((cell, symbol)) = cell.and_then(|cell| Some((cell, terrain.get(cell)?))) else { return };
        let rules = tiling.rules_in(&terrain, cell);
        outline(&painter, &view, &grid, cell, Color32::TRANSPARENT, Stroke::new(1.5, OVER_ART.text));
        let titles: Vec<_> = rules.iter().map(|place| place.title(open.tileset)).collect();
        cx.status(format!(
            "{} at {cell}   {}",
            kinds.name(symbol),
            if rules.is_empty() { "no rule applies".to_owned() } else { titles.join(", over ") }
        ));
        if response.clicked() && !Camera::is_panning(ui, &response) {
            // Each further click goes to the next rule of a stack.
            let next = rules.iter().position(|place| Some(*place) == selected).and_then(|index| rules.get(index + 1));
            next.or(rules.first()).into_iter().for_each(|place| place.select(cx, open));
        }
    }
}
