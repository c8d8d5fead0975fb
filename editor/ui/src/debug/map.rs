//! A level as the referee sees it, on a canvas: for teleporting, for comparing runs, and under a heat map.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_project::{Compiled, first_sprite};
use barrow_session::Session;
use barrow_tiles::Grid;
use egui::{Color32, Painter, Rect, Response, Stroke, StrokeKind, Ui};

use crate::Cx;
use crate::canvas::{Camera, ScenePainter, View, to_rect};
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, fuzzy, list_row, named, search_list};

/// No more things than this are drawn.
const MOST_THINGS: usize = 2_000;

#[derive(Default)]
pub(super) struct GameMap {
    pub camera: Camera,
    scene: ScenePainter,
    level: Id,
}

/// A map that has been painted, for painting over it.
pub(super) struct Drawn {
    pub response: Response,
    pub painter: Painter,
    pub view: View,
    /// The level on the screen.
    pub whole: Rect,
    grid: Grid,
}

impl Drawn {
    /// A cell on the screen.
    pub fn rect(&self, cell: Cell) -> Rect {
        self.view.transform * to_rect(self.grid.cell_rect(cell))
    }

    pub fn hovered(&self) -> Option<Cell> {
        self.response.hover_pos().map(|pointer| self.grid.cell_at(self.view.to_world(pointer).into()))
    }

    /// Outlines a cell, large enough to be seen from afar.
    pub fn ring(&self, cell: Cell, color: Color32) {
        let rect = self.rect(cell);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(egui::Vec2::splat(7.0)));
        self.painter.rect_stroke(rect, 2, Stroke::new(2.0, color), StrokeKind::Outside);
    }
}

impl GameMap {
    /// Takes the rest of `ui`. If `game` is on this level, the level is as it stands there, and else as it begins.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        name: &str,
        (played, id): (&Compiled, &Id),
        game: Option<&Session>,
    ) -> Option<Drawn> {
        let level = played.levels.get(id)?;
        if std::mem::replace(&mut self.level, id.clone()) != *id {
            self.camera.fit();
        }
        let game = game.filter(|game| game.game().state().level == *id);
        let (seen, mut scene) = (game.map(|game| game.game().referees_view()), played.project.scene(level, cx.art));
        scene.terrain = seen.as_ref().map_or(scene.terrain.clone(), |seen| seen.terrain_over(scene.terrain.clone()));
        self.scene.update(scene);
        let whole = to_rect(level.grid.bounds(level.terrain.rect()));
        let (response, view) = self.camera.show(ui, name, whole, 4.0);
        let painter = ui.painter_at(view.rect);
        self.scene.paint(&painter, &view, cx.textures, 0..usize::MAX, 0);
        if self.scene.is_busy() {
            cx.report_busy();
        }
        let is_in_view = |cell| view.visible().intersects(to_rect(level.grid.cell_rect(cell)));
        let mut things: Vec<(Id, Cell)> = match &seen {
            Some(seen) => (seen.things.iter().filter(|thing| is_in_view(thing.at)).take(MOST_THINGS))
                .map(|thing| (first_sprite(thing.sprites.iter().cloned(), cx.art), thing.at))
                .collect(),
            None => (level.entities.values().filter(|entity| is_in_view(entity.at)).take(MOST_THINGS))
                .map(|entity| (played.project.sprite_of(entity, cx.art), entity.at))
                .collect(),
        };
        things.extend(seen.map(|seen| ("party".into(), seen.at)));
        let quads = things.iter().map(|(sprite, cell)| self.scene.list().sprite(sprite, level.grid.cell_rect(*cell)));
        cx.textures.paint(&painter, cx.art, &Vec::from_iter(quads), view.transform);
        Some(Drawn { response, painter, view, whole: view.transform * whole, grid: level.grid })
    }
}

/// A menu of the levels that are played. Returns whether another was chosen.
pub(super) fn choose_level(ui: &mut Ui, played: &Compiled, level: &mut Id) -> bool {
    let button = ui.add(egui::Button::new(level.as_str()).right_text(icons::CARET_DOWN).truncate());
    let chosen = action_popup(&named(button, "The level on the map"), false, |ui| {
        ui.set_width(220.0);
        let rows = |query: &str| fuzzy(query, played.levels.keys(), ToString::to_string);
        let color = colors(ui).text;
        let row = |ui: &mut Ui, id: &&Id, lit| list_row(ui, lit, &format!("Map {id}"), &[(id, color)]);
        search_list(ui, "Find a level", rows, row).inspect(|_| ui.close())
    });
    chosen.flatten().map(|chosen| *level = chosen.clone()).is_some()
}
