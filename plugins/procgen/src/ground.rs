//! Where a pass may build.

use crate::cells::CellSet;
use crate::prefab::clearance;
use crate::{GenContext, RegionKind, Shape, Stamped};

impl GenContext {
    /// The cells off the border, within the mask if there is one.
    pub fn writable(&self) -> CellSet {
        let mut cells = self.tiles.floor().emptied();
        cells.fill(cells.interior(), true);
        self.mask().into_iter().for_each(|mask| cells.intersect(mask));
        cells
    }

    /// The writable cells on which a new room would touch no room, corridor or prefab.
    pub fn open_ground(&self) -> CellSet {
        let (mut open, mut taken) = (self.writable(), self.cells_of(RegionKind::Room));
        taken.unite(&self.cells_of(RegionKind::Corridor));
        self.stamps().iter().for_each(|stamp| taken.fill(clearance(stamp.rect), true));
        open.subtract(&taken.grown(true));
        open
    }

    /// Makes cells floor, and a room.
    pub fn carve_room(&mut self, cells: Shape) {
        let floor = self.tiles.floor_mut();
        cells.rects().iter().for_each(|rect| floor.fill(*rect, true));
        self.add_region(RegionKind::Room, cells.bounds(), cells);
    }

    /// The prefabs that have been stamped.
    pub fn stamps(&self) -> &[Stamped] {
        self.blackboard.get::<Vec<Stamped>>(Stamped::SLOT).map_or(&[], Vec::as_slice)
    }

    /// The cells of those prefabs, walls included.
    pub fn stamped_cells(&self) -> CellSet {
        let mut cells = self.tiles.floor().emptied();
        self.stamps().iter().for_each(|stamp| cells.fill(stamp.rect, true));
        cells
    }

    /// Whether a mask or a prefab keeps the current pass from some of the map.
    pub(crate) fn is_hemmed_in(&self) -> bool {
        self.mask().is_some() || !self.stamps().is_empty()
    }
}
