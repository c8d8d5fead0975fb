//! The level editor: its tools, its selections, its layers and its palette.

mod heavy;
mod layers;
mod painting;
mod random;
mod selecting;
mod shapes;
mod things;

use barrow_crawl::Entity;
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_project::editing::{End, links};
use barrow_project::{DocKind, Level};
use barrow_tiles::{LayerKind, TileGrid, tree};
use egui::Pos2;

use crate::driver::Driver;

type At = (i32, i32);

/// The keep with two more levels, "vault" in front and "annex": rooms of 20 × 14, after `change`.
fn vault_with(scale: f32, change: impl FnOnce(&mut Level)) -> Driver {
    let mut driver = Driver::prepared("keep", scale, |_| {});
    let mut level = Level::room(20, 14);
    change(&mut level);
    driver.arrange(|project| {
        project.levels.extend([("vault".into(), level.into()), ("annex".into(), Level::room(20, 14).into())])
    });
    driver.open(DocKind::Level.id("vault"));
    driver
}

fn vault() -> Driver {
    vault_with(1.0, |_| {})
}

impl Driver {
    fn level_id(&self) -> &Id {
        &self.workspace().front().unwrap().id
    }

    pub fn level(&self) -> &Level {
        &self.project().levels[self.level_id()]
    }

    fn canvas(&self) -> &barrow_ui::level::Editor {
        &self.workspace().views.level.editors[self.level_id()]
    }

    pub fn cell(&self, at: At) -> Pos2 {
        self.canvas().on_screen(at.into()).unwrap()
    }

    pub fn tap(&mut self, at: At) {
        self.click_at(self.cell(at));
    }

    pub fn stroke(&mut self, from: At, to: At) {
        self.drag(self.cell(from), self.cell(to));
    }

    /// The terrain of a rectangle, with a `|` between rows.
    pub fn rows(&self, from: At, to: At) -> String {
        let (rect, terrain) = (Rect::spanning(from.into(), to.into()), &self.level().terrain);
        let row = |y| (rect.x..rect.right()).map(|x| terrain.get(Cell::new(x, y)).unwrap()).collect::<String>();
        (rect.y..rect.bottom()).map(row).collect::<Vec<_>>().join("|")
    }

    fn count(&self, symbol: char) -> usize {
        self.level().terrain.rows().map(|row| row.matches(symbol).count()).sum()
    }

    fn tiles(&self, layer: &str) -> &TileGrid {
        let LayerKind::Tiles(tiles) = &tree::find(&self.level().layers, layer).unwrap().kind else {
            panic!("no tiles")
        };
        &tiles.rows
    }

    /// The middle of a tile of the palette's sheet.
    fn tile(&self, (x, y): At) -> Pos2 {
        self.workspace().views.level.sheet().unwrap().transform
            * Pos2::new(x as f32 * 16.0 + 8.0, y as f32 * 16.0 + 8.0)
    }

    /// Clicks a row of the palette that the keep's kinds of terrain push out of view.
    fn click_low_in_palette(&mut self, name: &str) {
        self.move_to(self.rect("Floor").center());
        self.wheel(-2_000.0);
        self.click(name);
        self.wheel(2_000.0);
    }

    /// Chooses an entity in the palette, and clicks on a cell.
    pub fn place(&mut self, name: &str, at: At) {
        self.click("Entities palette");
        // An imported type may have the name of a built-in kind, which stands first.
        let first = self.controls(name).first().map(|button| button.rect());
        self.click_at(first.unwrap_or_else(|| self.rect(name)).center());
        self.tap(at);
    }

    pub fn on_cell(&self, at: At) -> (Id, Entity) {
        let found = self.level().entities.iter().find(|(_, entity)| entity.at == at.into());
        found.map(|(id, entity)| (id.clone(), (**entity).clone())).unwrap_or_else(|| panic!("nothing is on {at:?}"))
    }

    /// The cells that each link between two entities of the level in front joins.
    pub fn linked(&self) -> Vec<(At, At)> {
        let at = |end: &End| if let End::Entity(id) = end { Some(self.level().entities[id].at.into()) } else { None };
        let all = links(self.project(), self.level_id(), self.level());
        let mut cells: Vec<_> = all.iter().filter_map(|link| at(&link.from).zip(at(&link.to))).collect();
        cells.sort_unstable();
        cells
    }

    fn was_told(&self, words: &str) -> bool {
        matches!(self.editor().news(), Some(Err(why)) if why.contains(words))
    }
}
