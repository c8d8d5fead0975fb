//! Walking, stairs and teleports, and the events of arriving.

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_triggers::Happening;

use super::{Rules, Ruling, require};
use crate::{EntityKind, Event, Floor, Rejection, Stairs, State, Status};

impl<'a> Rules<'a> {
    pub(super) fn begin(&mut self) -> Ruling {
        require(!self.state.begun, Rejection::AlreadyBegun)?;
        let floor = self.floor()?;
        self.state.begun = true;
        self.arrive(&self.state.level.clone(), self.state.at);
        if floor.dungeon.is_some() {
            self.enter_dungeon_or_town(floor);
            self.enter_areas(floor, None);
        }
        Ok(())
    }

    pub(super) fn can_enter(&self, floor: &Floor, cell: Cell) -> bool {
        self.facts().is_open(floor, cell)
    }

    /// Moves to a neighbouring cell and enters its areas, with nothing picked up or met.
    pub(super) fn step(&mut self, floor: &Floor, to: Cell) {
        let from = std::mem::replace(&mut self.state.at, to);
        self.state.came_from = Some(from);
        self.events.push(Event::Moved { from, to });
        self.leave_areas(floor, from, Some(to));
        self.enter_areas(floor, Some(from));
    }

    pub(super) fn walk(&mut self, floor: &'a Floor, dir: Dir) -> Ruling {
        let to = self.state.at.step(dir);
        require(self.can_enter(floor, to), Rejection::Blocked)?;
        self.step(floor, to);
        let first = self.state.living().next();
        for (id, entity) in floor.on(to) {
            if let (EntityKind::Item { item, quantity }, Some(member)) = (&entity.kind, first)
                && self.state.is_in_play(id, entity)
            {
                self.state.here_mut().gone.insert(id.clone());
                self.give(member, item, *quantity);
            }
        }
        self.meet_monsters(floor);
        if floor.on(to).any(|(id, entity)| entity.kind == EntityKind::Goal && self.state.is_in_play(id, entity)) {
            self.win();
        }
        Ok(())
    }

    fn destination(&self, level: &str, entity: &str) -> Result<(&'a Floor, Cell), Rejection> {
        let floor = self.content.levels.get(level).ok_or(Rejection::UnknownLocation)?;
        Ok((floor, floor.entities().get(entity).ok_or(Rejection::UnknownLocation)?.at))
    }

    pub(super) fn take_stairs(&mut self, floor: &Floor, stairs: &Stairs) -> Ruling {
        let (onto, at) = self.destination(&stairs.level, &stairs.to)?;
        self.ask_gate(stairs.gate.as_ref(), stairs.refusal.as_ref())?;
        self.pass_gate(stairs.gate.as_ref(), stairs.success.as_ref());
        let from = (self.state.level == stairs.level).then_some(self.state.at);
        self.leave_areas(floor, self.state.at, from.map(|_| at));
        self.arrive(&stairs.level, at);
        if floor.dungeon != onto.dungeon {
            self.enter_dungeon_or_town(onto);
        } else if from.is_none() {
            self.happened(Happening::LevelEntered { level: stairs.level.clone() });
        }
        self.enter_areas(onto, from);
        Ok(())
    }

    pub(super) fn place_party(&mut self, level: &Id, entity: &Id) -> Ruling {
        self.teleport(level, self.destination(level, entity))
    }

    pub(super) fn place_party_on(&mut self, level: &Id, at: Cell) -> Ruling {
        let stands = |floor: &'a Floor| {
            let there = State { level: level.clone(), ..self.state.clone() };
            let is_open = self.content.terrain_kinds().walkable(there.terrain(floor, at)) && !there.is_shut(floor, at);
            is_open.then_some((floor, at)).ok_or(Rejection::Blocked)
        };
        let to = self.content.levels.get(level).ok_or(Rejection::UnknownLocation).and_then(stands);
        self.teleport(level, to)
    }

    fn teleport(&mut self, level: &Id, to: Result<(&Floor, Cell), Rejection>) -> Ruling {
        require(self.state.status != Status::Victory, Rejection::GameOver)?;
        require(self.state.encounter.is_none(), Rejection::EncounterInProgress)?;
        let (onto, at) = to?;
        self.arrive(level, at);
        self.enter_dungeon_or_town(onto);
        Ok(())
    }

    fn arrive(&mut self, level: &Id, at: Cell) {
        (self.state.level, self.state.at, self.state.came_from) = (level.clone(), at, None);
        self.events.push(Event::Arrived { level: level.clone(), at });
    }

    fn enter_dungeon_or_town(&mut self, floor: &Floor) {
        let level = self.state.level.clone();
        self.happened(match floor.dungeon.clone() {
            Some(dungeon) => Happening::DungeonEntered { dungeon, level },
            None => Happening::TownEntered { level },
        });
    }

    /// `to` is the cell that the party goes to, if that is on this level.
    fn leave_areas(&mut self, floor: &Floor, from: Cell, to: Option<Cell>) {
        for id in floor.areas_with(from, to) {
            self.happened(Happening::AreaLeft { level: self.state.level.clone(), area: id.clone() });
        }
    }

    /// `from` is the cell that the party came from, if that was on this level.
    fn enter_areas(&mut self, floor: &Floor, from: Option<Cell>) {
        for id in floor.areas_with(self.state.at, from) {
            self.happened(Happening::AreaEntered { level: self.state.level.clone(), area: id.clone() });
        }
    }
}
