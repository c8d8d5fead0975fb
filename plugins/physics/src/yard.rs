//! Where one level's props are, and how the party's steps set them moving.

use std::collections::BTreeMap;
use std::fmt;

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir, Rect};
use barrow_engine::meta::is_default;
use barrow_engine::shared::Shared;
use serde::{Deserialize, Serialize};

use crate::world::World;
use crate::{Body, Ground};

/// Parts of a cell. Places are whole numbers of these, so that they are written, compared and hashed exactly.
pub(crate) const UNIT: i32 = 1 << 16;
/// A prop whose middle is nearer than this to a cell's, both ways, is in the way of whoever steps there.
const REACH: u32 = UNIT as u32 * 3 / 4;
/// A prop that stops nearer than this to a cell's middle settles on it.
const SNAP: u32 = UNIT as u32 / 8;

/// Where a prop is and how fast it goes, in [`UNIT`]s from the middle of cell (0, 0), and those a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub at: (i32, i32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: (i32, i32),
}

impl Place {
    pub fn on(cell: Cell) -> Self {
        Self { at: (cell.x.saturating_mul(UNIT), cell.y.saturating_mul(UNIT)), speed: (0, 0) }
    }

    pub fn cell(self) -> Cell {
        let whole = |along: i32| along.saturating_add(UNIT / 2).div_euclid(UNIT);
        Cell::new(whole(self.at.0), whole(self.at.1))
    }

    pub fn is_moving(self) -> bool {
        self.speed != (0, 0)
    }

    pub fn settled(self) -> Self {
        let middle = Self::on(self.cell()).at;
        let settle = |along: i32, middle: i32| if along.abs_diff(middle) < SNAP { middle } else { along };
        Self { at: (settle(self.at.0, middle.0), settle(self.at.1, middle.1)), speed: (0, 0) }
    }
}

pub(crate) type Places = BTreeMap<Id, Place>;

/// The props within so many cells of one. It takes no longer for all the props that have never been moved.
pub(crate) fn near(places: &Places, ground: &impl Ground, cell: Cell, cells: i32) -> Vec<(Id, Place, Body)> {
    let around = Rect::spanning(cell, cell).grown(cells);
    let unmoved = ground.began_in(around).filter(|(id, _)| !places.contains_key(*id));
    let moved = places.iter().map(|(id, place)| (id, *place)).filter(|(_, place)| around.contains(place.cell()));
    let all = unmoved.map(|(id, home)| (id, Place::on(home))).chain(moved);
    all.filter_map(|(id, place)| Some((id.clone(), place, ground.body(id)?))).collect()
}

/// The props of one level that have been moved. The others are where they began.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Yard {
    places: Places,
    #[serde(skip)]
    world: Option<Shared<World>>,
}

impl PartialEq for Yard {
    fn eq(&self, other: &Self) -> bool {
        self.places == other.places
    }
}

impl Eq for Yard {}

impl fmt::Debug for Yard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places.fmt(f)
    }
}

impl Yard {
    /// Whether some prop moves, so that [`Self::step`] has work to do.
    pub fn is_rolling(&self) -> bool {
        self.world.is_some()
    }

    /// The cell that holds the middle of a prop, if it has been moved.
    pub fn cell_of(&self, id: &str) -> Option<Cell> {
        self.places.get(id).map(|place| place.cell())
    }

    /// Where a prop that has been moved was, in cells, a small part of a second ago.
    pub fn position_of(&self, id: &str, seconds_ago: f32) -> Option<[f32; 2]> {
        let Place { at, speed } = self.places.get(id)?;
        Some(
            [(at.0, speed.0), (at.1, speed.1)]
                .map(|(at, speed)| (at as f32 - speed as f32 * seconds_ago) / UNIT as f32),
        )
    }

    /// The props that have been moved, each with the cell that holds its middle.
    pub fn moved(&self) -> impl Iterator<Item = (&Id, Cell)> {
        self.places.iter().map(|(id, place)| (id, place.cell()))
    }

    fn in_the_way(&self, ground: &impl Ground, cell: Cell) -> Vec<(Id, Place, Body)> {
        let (middle, mut props) = (Place::on(cell).at, near(&self.places, ground, cell, 1));
        props.retain(|(_, Place { at, .. }, _)| at.0.abs_diff(middle.0) < REACH && at.1.abs_diff(middle.1) < REACH);
        props
    }

    /// Whether someone who steps onto a cell walks into a prop.
    pub fn has_prop_on(&self, ground: &impl Ground, cell: Cell) -> bool {
        !self.in_the_way(ground, cell).is_empty()
    }

    /// Shoves the props on a cell that someone has stepped onto. One that cannot go on gives way to a side, or else
    /// goes back past the shover, so none is ever wedged in a corner.
    pub fn shove(&mut self, ground: &impl Ground, cell: Cell, dir: Dir, steps_per_second: u16) {
        let ahead = dir.offset();
        let ways = [ahead, Cell::new(-ahead.y, ahead.x), Cell::new(ahead.y, -ahead.x)];
        let way = ways.into_iter().find(|way| ground.is_open(cell + *way)).unwrap_or(Cell::default() - ahead);
        for (id, place, body) in self.in_the_way(ground, cell) {
            let cells = if way == ahead { body.cells() } else { 1 };
            let world = self.world.get_or_insert_with(|| World::new(cell, steps_per_second).into());
            world.admit(&id, place, body);
            let sent = world.send(&id, cell + Cell::new(way.x * cells, way.y * cells));
            self.places.insert(id, sent.unwrap_or(place));
        }
    }

    /// Sets moving again the props of a yard that was saved while they moved.
    pub fn resume(&mut self, ground: &impl Ground, steps_per_second: u16) {
        for (id, place) in self.places.iter().filter(|(_, place)| place.is_moving()) {
            if let Some(body) = ground.body(id) {
                let world = self.world.get_or_insert_with(|| World::new(place.cell(), steps_per_second).into());
                world.admit(id, *place, body);
            }
        }
    }

    /// Gives the props of a yard that was saved other names.
    pub fn rename(&mut self, new_name: impl Fn(&mut Id)) {
        let renamed = |(mut id, place)| {
            new_name(&mut id);
            (id, place)
        };
        self.places = std::mem::take(&mut self.places).into_iter().map(renamed).collect();
    }

    /// The places and speeds alone, which is all that is written of it.
    pub fn to_save(&self) -> Self {
        Self { places: self.places.clone(), world: None }
    }

    /// Says that the ground may have changed: a door, the terrain, or which props there are.
    pub fn look_again(&mut self) {
        self.world.iter_mut().for_each(|world| world.look_again());
    }

    /// Runs one fixed step. Returns whether some prop has come onto another cell.
    pub fn step(&mut self, ground: &impl Ground) -> bool {
        let Some(world) = &mut self.world else { return false };
        let crossed = world.step(ground, &mut self.places);
        if !world.is_moving() {
            self.halt();
        }
        crossed
    }

    /// Stops every prop where it is.
    pub fn halt(&mut self) {
        for id in self.world.take().iter().flat_map(|world| world.ids()) {
            self.places.get_mut(id).into_iter().for_each(|place| *place = place.settled());
        }
    }
}
