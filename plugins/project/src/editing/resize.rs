//! Giving a level another size.

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::limits;
use barrow_tiles::{Axis, Projection, tree};

use super::{LevelEdit, Mark, Target, Things};
use crate::Level;

impl Things {
    /// What a level would lose if only some of its cells were kept.
    pub fn outside(level: &Level, kept: Rect) -> Self {
        let entities = level.entities.iter().filter(|(_, entity)| !kept.contains(entity.at));
        let areas = level.areas.iter().filter(|(_, area)| !area.rects.is_empty() && !area.touches(kept));
        Self {
            entities: entities.map(|(id, _)| id.clone()).collect(),
            areas: areas.map(|(id, _)| id.clone()).collect(),
        }
    }
}

impl LevelEdit<'_> {
    /// Makes a rectangle of the level's cells the whole level. New cells get the kind that is most
    /// common along the old edge, and [`Things::outside`] are deleted.
    pub fn resize(&mut self, to: Rect) -> Result<(), String> {
        if to.is_empty() || to.w.max(to.h) > limits::SIDE {
            return Err(format!("a level is limited to between 1 and {} cells a side", limits::SIDE));
        } else if self.played.generated.is_some() {
            return Err("a generated level has the size of its pipeline".into());
        }
        self.remove(&Things::outside(self.played, to))?;
        let level = self.level()?;
        let inner = level.terrain.rect().grown(-1).into();
        let beyond =
            if let Mark::Symbol(symbol) = Target::Ground.blank(level, &inner) { symbol } else { Terrain::WALL };
        level.terrain = level.terrain.cut_out(to, beyond);
        tree::resize(&mut level.layers, &level.grid, to, true);
        level.shift_kept(to.min());
        let by = Cell::default() - to.min();
        if level.uses_parallax() {
            let [x, y] = level.grid.pixel_step(by);
            level.parallax_origin = (level.parallax_origin.0 + x, level.parallax_origin.1 + y);
        }
        for entity in level.entities.values_mut() {
            entity.at = entity.at + by;
            entity.move_points(&|cell| cell + by);
        }
        for area in level.areas.values_mut() {
            area.rects.iter_mut().for_each(|rect| *rect = rect.intersection(to).moved(by));
            area.rects.retain(|rect| !rect.is_empty());
        }
        // The lines that were shifted must stay so, or the picture would shear.
        if let Projection::Staggered { axis, even } | Projection::Hexagonal { axis, even, .. } =
            &mut level.grid.projection
        {
            *even ^= (if *axis == Axis::X { by.x } else { by.y }) & 1 == 1;
        }
        Ok(())
    }
}
