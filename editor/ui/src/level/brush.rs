//! The tools, and what they paint and place.

use barrow_crawl::{Door, Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_project::editing::{Ink, Mark, Stamp, Target};
use barrow_tiles::{Art, Figure, TerrainLayer};

use super::actions;
use crate::actions::Action;

/// What the pointer does on the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Selects, moves and links entities, areas and shapes.
    #[default]
    Select,
    /// Paints, places entities and draws areas.
    Brush,
    /// Paints a straight line.
    Line,
    /// Paints a rectangle.
    Rectangle,
    /// Paints an ellipse.
    Ellipse,
    /// Paints all that is alike and joined.
    Fill,
    /// Takes away.
    Eraser,
    /// Takes up what is there as the brush.
    Picker,
    /// Selects a rectangle of cells, and moves the selection.
    Marquee,
    /// Selects cells that are alike.
    Wand,
}

impl Tool {
    /// Each with the action that takes it in hand.
    pub(super) const ALL: &[(Self, &Action)] = &[
        (Self::Select, &actions::SELECT),
        (Self::Marquee, &actions::MARQUEE),
        (Self::Wand, &actions::WAND),
        (Self::Brush, &actions::BRUSH),
        (Self::Line, &actions::LINE),
        (Self::Rectangle, &actions::RECTANGLE),
        (Self::Ellipse, &actions::ELLIPSE),
        (Self::Fill, &actions::FILL),
        (Self::Eraser, &actions::ERASER),
        (Self::Picker, &actions::PICKER),
    ];

    /// Whether it puts down what the palette has chosen.
    pub(super) fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }
}

pub(super) struct Brush {
    pub terrain: Stamp,
    pub tiles: Option<Stamp>,
    pub entity: Entity,
    /// The side of the square that a brush of one mark covers.
    pub size: i32,
    pub hollow: bool,
    pub random: bool,
    pub stacks: bool,
    /// Changes with each stroke, so that painting again draws again.
    pub seed: u64,
    /// What it draws on a layer of shapes.
    pub figure: Figure,
    /// The weights that the designer has set for the random brush.
    weights: Vec<(Mark, f32)>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            terrain: Mark::Symbol(Terrain::WALL).into(),
            tiles: None,
            entity: Entity::new(Cell::default(), EntityKind::Door(Door::default())),
            size: 1,
            hollow: false,
            random: false,
            stacks: false,
            seed: 0,
            figure: Figure::Rectangle,
            weights: Vec::new(),
        }
    }
}

impl Brush {
    pub const LARGEST: i32 = 64;

    pub fn stamp(&self, is_terrain: bool) -> Option<&Stamp> {
        if is_terrain { Some(&self.terrain) } else { self.tiles.as_ref() }
    }

    pub fn take_up(&mut self, stamp: Stamp) {
        if stamp.is_terrain() {
            self.terrain = stamp;
        } else {
            self.tiles = Some(stamp);
        }
    }

    /// How often the random brush draws a mark: as set here, or else as its tileset says.
    pub fn weight(&self, mark: &Mark, art: &Art) -> f32 {
        let of_tile = || {
            let Mark::Tiles(tiles) = mark else { return None };
            let (tileset, placed) = tiles.last()?;
            Some(art.tileset(tileset)?.info(placed.tile)?.weight)
        };
        self.weights.iter().find(|(own, _)| own == mark).map(|(_, weight)| *weight).or_else(of_tile).unwrap_or(1.0)
    }

    pub fn set_weight(&mut self, mark: &Mark, weight: f32) {
        self.weights.retain(|(own, _)| own != mark);
        self.weights.push((mark.clone(), weight));
    }

    /// The cells that it covers when it is over (0, 0).
    pub fn footprint(&self, target: &Target, erases: bool) -> Rect {
        let block = self.stamp(target.is_terrain()).map(Stamp::size).filter(|size| *size != Cell::new(1, 1));
        let size = block.filter(|_| !erases && !self.random).unwrap_or(Cell::new(self.size, self.size));
        Rect::new(-(size.x - 1) / 2, -(size.y - 1) / 2, size.x, size.y)
    }

    /// What it paints, with a stamp's corner at `origin`.
    pub fn ink(&self, target: &Target, origin: Cell, erases: bool, art: &Art) -> Result<Ink, String> {
        let stamp = match target {
            _ if !erases => self.stamp(target.is_terrain()).ok_or("choose a tile in the palette first")?.clone(),
            Target::Tiles(_) => Mark::Tiles(Vec::new()).into(),
            Target::Cells(_) => Mark::Symbol(TerrainLayer::EMPTY).into(),
            // The level's terrain has no empty cell, and erasing must undo whatever the brush does.
            Target::Ground if self.terrain.marks() == [Mark::Symbol(Terrain::FLOOR)] => {
                Mark::Symbol(Terrain::WALL).into()
            }
            Target::Ground => Mark::Symbol(Terrain::FLOOR).into(),
        };
        let weights = || stamp.marks().iter().map(|mark| self.weight(mark, art)).collect();
        Ok(Ink { random: (self.random && !erases).then(|| (self.seed, weights())), stamp, origin, stacks: self.stacks })
    }
}
