//! A level as the canvas has it in one frame, and where its cells lie.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::shared::Shared;
use barrow_project::editing::Target;
use barrow_project::hand::Base;
use barrow_project::{DocId, Level};
use barrow_tiles::{DrawLayer, DrawList, Grid, Layer, LayerKind, tree};
use egui::{Pos2, Rect, Vec2};

use crate::canvas::{View, to_pixels, to_rect};

fn locked(drawn: &DrawLayer) -> String {
    format!("the layer {} is locked: unlock it in the Layers panel", drawn.layer.label())
}

/// Where the cells of one layer lie among the level's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lattice {
    pub grid: Grid,
    pub offset: Vec2,
}

impl Lattice {
    /// That of a layer, or else of the level.
    pub fn of(list: &DrawList, layer: Option<&DrawLayer>) -> Self {
        let level = Self { grid: *list.grid(), offset: Vec2::ZERO };
        layer.map_or(level, |drawn| Self { grid: drawn.grid, offset: drawn.offset.into() })
    }

    pub fn cell_at(&self, point: Pos2) -> Cell {
        self.grid.cell_at((point - self.offset).into())
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        to_rect(self.grid.cell_rect(cell)).translate(self.offset)
    }

    pub fn outline(&self, cell: Cell) -> Vec<Pos2> {
        self.grid.outline(cell).into_iter().map(|corner| Pos2::from(corner) + self.offset).collect()
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        let corners = self.outline(cell);
        Rect::from_points(&corners).center()
    }

    pub fn cells_over(&self, pixels: Rect) -> barrow_engine::grid::Rect {
        self.grid.cells_over(to_pixels(pixels.translate(-self.offset)))
    }

    /// The shorter side of a cell on screen.
    pub fn points(&self, view: &View) -> f32 {
        Vec2::from(self.grid.cell_size()).min_elem() * view.zoom()
    }
}

/// What tools and drawing need to know in one frame.
#[derive(Clone)]
pub(super) struct Stage<'a> {
    pub doc: &'a DocId,
    /// The level as it is played, without any preview.
    pub level: Shared<Level>,
    /// The map under its hand edits, if it is a generated one.
    pub base: Option<&'a Base>,
    pub list: DrawList,
    pub view: View,
    /// The active layer.
    pub layer: Id,
}

impl Stage<'_> {
    /// The active layer.
    pub fn active(&self) -> Option<&Layer> {
        tree::find(&self.level.layers, &self.layer)
    }

    /// What it holds.
    pub fn kind(&self) -> Option<&LayerKind> {
        self.active().map(|layer| &layer.kind)
    }

    /// The active layer's cells.
    pub fn lattice(&self) -> Lattice {
        Lattice::of(&self.list, self.list.layer(&self.layer))
    }

    /// The level's own cells.
    pub fn ground(&self) -> Lattice {
        Lattice::of(&self.list, None)
    }

    /// What the active layer paints, if it holds terrain or tiles.
    pub fn target(&self) -> Option<Target> {
        Target::of(&self.level, &self.layer)
    }

    /// Why tools leave the active layer alone, if they do.
    pub fn check_open(&self) -> Result<(), String> {
        let drawn = self.list.layer(&self.layer).ok_or("a group holds only layers: choose one of them")?;
        let name = drawn.layer.label();
        match (drawn.locked, drawn.hidden) {
            (true, _) => Err(locked(drawn)),
            (_, true) => Err(format!("the layer {name} is hidden: show it in the Layers panel")),
            _ => Ok(()),
        }
    }

    /// What the active layer paints, or why it cannot be painted.
    pub fn paintable(&self) -> Result<Target, String> {
        self.check_open()?;
        let target = self.target().ok_or("this layer has no cells: choose a terrain or a tile layer")?;
        self.check_target(&target).map(|()| target)
    }

    /// Why some cells cannot be changed, if they cannot.
    pub fn check_target(&self, target: &Target) -> Result<(), String> {
        let shows = |drawn: &&DrawLayer| Target::of(&self.level, &drawn.layer.id).as_ref() == Some(target);
        match self.list.layers().iter().filter(shows).min_by_key(|drawn| drawn.locked) {
            Some(drawn) if drawn.locked => Err(locked(drawn)),
            _ => Ok(()),
        }
    }

    /// The cell of play under a point, whichever layer is active.
    pub fn cell_of_play(&self, point: Pos2) -> Cell {
        let entities = self.list.entities_layer(None).and_then(|layer| self.list.layers().get(layer));
        Lattice::of(&self.list, entities).cell_at(point)
    }
}
