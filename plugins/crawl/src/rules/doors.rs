//! Opening, forcing and finding doors.

use barrow_engine::Id;
use barrow_engine::grid::Dir;
use barrow_triggers::Happening;

use super::{Rules, Ruling, require};
use crate::{Door, DoorState, Event, Floor, Refusal, Rejection};

/// The chance of one search finding a secret door, and of one try forcing a stuck one.
const LUCK: f32 = 0.5;

impl<'a> Rules<'a> {
    pub(super) fn set_door(&mut self, level: &Id, door: &Id, was: DoorState, state: DoorState) {
        self.state.level_mut(level).doors.insert(door.clone(), state);
        self.events.push(Event::DoorChanged { level: level.clone(), door: door.clone(), state });
        if state.open && !was.open {
            self.happened(Happening::DoorOpened { level: level.clone(), door: door.clone() });
        }
    }

    /// The known, closed and unlocked door in a direction.
    fn door_to_open(&self, floor: &'a Floor, dir: Dir) -> Result<(&'a Id, &'a Door, DoorState), Refusal> {
        let (id, door) = self.state.door_on(floor, self.state.at.step(dir)).ok_or(Rejection::NoDoor)?;
        let state = self.state.door(&self.state.level, id, door);
        require(state.discovered, Rejection::NoDoor)?;
        require(!state.open, Rejection::AlreadyOpen)?;
        require(!state.locked, Rejection::Locked)?;
        Ok((id, door, state))
    }

    fn swing_open(&mut self, id: &Id, door: &Door, state: DoorState) {
        self.pass_gate(door.gate.as_ref(), door.success.as_ref());
        self.set_door(&self.state.level.clone(), id, state, DoorState { open: true, stuck: false, ..state });
    }

    pub(super) fn open(&mut self, floor: &'a Floor, dir: Dir) -> Ruling {
        let (id, door, state) = self.door_to_open(floor, dir)?;
        require(!state.stuck, Rejection::Stuck)?;
        self.ask_gate(door.gate.as_ref(), door.refusal.as_ref())?;
        self.swing_open(id, door, state);
        Ok(())
    }

    pub(super) fn force(&mut self, floor: &'a Floor, dir: Dir) -> Ruling {
        let (id, door, state) = self.door_to_open(floor, dir)?;
        require(state.stuck, Rejection::NotStuck)?;
        self.ask_gate(door.gate.as_ref(), door.refusal.as_ref())?;
        let gave_way = self.state.rng.chance(LUCK);
        self.events.push(Event::Forced { gave_way });
        if gave_way {
            self.swing_open(id, door, state);
        }
        Ok(())
    }

    pub(super) fn search(&mut self, floor: &Floor) {
        let (level, mut found) = (self.state.level.clone(), 0);
        for (id, door) in self.state.at.neighbours().map(|cell| self.state.door_on(floor, cell)).into_iter().flatten() {
            let state = self.state.door(&level, id, door);
            if !state.discovered && self.state.rng.chance(LUCK) {
                self.set_door(&level, id, state, DoorState { discovered: true, ..state });
                found += 1;
            }
        }
        self.events.push(Event::Searched { found });
    }
}
