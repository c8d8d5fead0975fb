//! The seen map: black where the party has never looked, and dim where it is not looking now.

use std::sync::Arc;

use barrow_crawl::{PlayerView, SIGHT};
use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect};
use barrow_session::Hud;
use barrow_tiles::{Grid, Mesh, Projection, Vertex};
use bevy::prelude::{Commands, Entity, Local, Res};

use crate::Shown;
use crate::assets::Painter;
use crate::camera::Sight;
use crate::level::Level;

/// Over every layer that a level can have.
const DEPTH: f32 = 500.0;
const REMEMBERED: u8 = 200;

fn darkness(view: &PlayerView, cell: Cell) -> u8 {
    let away = cell - view.at;
    match &view.sight {
        Some((now, _)) if now.contains(cell) => {
            (130 * (away.x * away.x + away.y * away.y) / (SIGHT * (SIGHT + 1))) as u8
        }
        Some((_, before)) => {
            if before.contains(cell) {
                REMEMBERED
            } else {
                u8::MAX
            }
        }
        None => 0,
    }
}

fn mesh(view: &PlayerView, grid: &Grid, cells: Rect) -> Mesh {
    let mut mesh = Mesh::default();
    for cell in cells.cells() {
        let (outline, first, own) = (grid.outline(cell), mesh.vertices.len() as u32, darkness(view, cell));
        let middle = grid.cell_rect(cell).centre();
        for at in &outline {
            // On square cells a corner blends the four cells around it, which softens the edge. An
            // unseen cell stays wholly black, so that nothing of it shows.
            let towards = Cell::new(if at[0] < middle[0] { -1 } else { 1 }, if at[1] < middle[1] { -1 } else { 1 });
            let around =
                Rect::spanning(cell, cell + towards).cells().map(|other| u32::from(darkness(view, other))).sum::<u32>()
                    / 4;
            let alpha = if grid.projection == Projection::Orthogonal && own < u8::MAX { around as u8 } else { own };
            mesh.vertices.push(Vertex { at: *at, uv: [0.0; 2], color: Color([6, 5, 12, alpha]) });
        }
        mesh.indices.extend((2..outline.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }
    mesh
}

/// The view and the cells that the fog was made for, and its entity.
type Drawn = Option<(Arc<Hud>, Rect, Entity)>;

pub(crate) fn draw(
    mut commands: Commands,
    (shown, level, sight): (Res<Shown>, Res<Level>, Res<Sight>),
    mut drawn: Local<Drawn>,
    mut painter: Painter,
) {
    let (grid, hud) =
        (level.list().grid(), shown.stage.as_ref().map(|stage| &stage.hud).filter(|hud| hud.view.sight.is_some()));
    let cells = grid.cells_over(sight.pixels).grown(1).intersection(level.list().cells().grown(2));
    let is_stale = |(made_for, made_over, _): &mut (Arc<Hud>, Rect, Entity)| {
        hud.is_none_or(|hud| !Arc::ptr_eq(hud, made_for)) || *made_over != cells
    };
    drawn.take_if(is_stale).into_iter().for_each(|(.., entity)| commands.entity(entity).despawn());
    if let Some(hud) = hud.filter(|_| drawn.is_none() && !cells.is_empty()) {
        *drawn = Some((hud.clone(), cells, commands.spawn(painter.bundle(&mesh(&hud.view, grid, cells), DEPTH)).id()));
    }
}
