//! What each consequence does, and when it is rejected.

use barrow_triggers::{Consequence, FlagValue, ROUNDS_PER_TURN, TURNS_PER_DAY};

use super::{Rules, Ruling, require};
use crate::{DoorState, EntityKind, Event, Member, MonsterKind, Rejection, Status};

impl Rules<'_> {
    pub(super) fn consequence(&mut self, consequence: &Consequence, member: Option<usize>) -> Ruling {
        let member = member
            .filter(|member| self.state.party.get(*member).is_some_and(|hero| hero.hp > 0))
            .ok_or(Rejection::NoLivingMember);
        match consequence {
            Consequence::SetFlag { key, value } => self.set_flag(key, value.clone()),
            Consequence::AddToFlag { key, amount } => match self.state.flags.get(key).unwrap_or(&FlagValue::Int(0)) {
                FlagValue::Int(held) => self.set_flag(key, FlagValue::Int(held.saturating_add(*amount))),
                _ => return Err(Rejection::NotAnInteger.into()),
            },
            Consequence::GrantItem { item, quantity, .. } => {
                let member = member?;
                require(self.content.items.contains_key(item), Rejection::UnknownItem)?;
                self.give(member, item, *quantity);
            }
            Consequence::GrantCoins { amount, .. } => {
                let member = member?;
                self.state.party[member].coins = self.state.party[member].coins.saturating_add((*amount).into());
                self.events.push(Event::CoinsGained { amount: *amount, member });
            }
            Consequence::AwardXp { amount, .. } => self.award_xp(member?, *amount),
            Consequence::AdvanceTime { rounds, turns, days } => {
                let rounds =
                    u64::from(*rounds) + (u64::from(*turns) + u64::from(*days) * TURNS_PER_DAY) * ROUNDS_PER_TURN;
                self.events.push(Event::TimePassed { rounds });
                self.pass_time(rounds);
            }
            Consequence::SpawnMonsters { monster, count } => {
                let kind = self.may_spawn(self.content.monsters.get(monster))?;
                let count = count.roll(&mut self.state.rng);
                self.open_encounter(self.content.monster_name(monster), kind, count, Some(monster), None);
            }
            Consequence::SpawnNpcParty { name, count } => {
                let usual = Member::default();
                let kind =
                    self.may_spawn(Some(MonsterKind { hp: usual.hp, damage: usual.damage, ..MonsterKind::default() }))?;
                let count = count.roll(&mut self.state.rng);
                self.open_encounter(if name.is_empty() { &usual.name } else { name }, &kind, count, None, None);
            }
            Consequence::SetDoorState { level, door, open, locked, stuck, discovered } => {
                let floor = self.content.levels.get(level).ok_or(Rejection::UnknownLocation)?;
                let Some(EntityKind::Door(authored)) = floor.entities().get(door).map(|entity| &entity.kind) else {
                    return Err(Rejection::NoDoor.into());
                };
                let was = self.state.door(level, door, authored);
                let state = DoorState {
                    open: open.unwrap_or(was.open),
                    locked: locked.unwrap_or(was.locked),
                    stuck: stuck.unwrap_or(was.stuck),
                    discovered: discovered.unwrap_or(was.discovered),
                };
                self.set_door(level, door, state);
            }
            Consequence::PlaceParty { level, to } => self.place_party(level, to)?,
        }
        Ok(())
    }

    fn may_spawn<K>(&self, kind: Option<K>) -> Result<K, crate::Refusal> {
        require(self.state.status == Status::Playing, Rejection::GameOver)?;
        let kind = kind.ok_or(Rejection::UnknownMonster)?;
        require(self.state.encounter.is_none(), Rejection::EncounterInProgress)?;
        require(self.floor()?.dungeon.is_some(), Rejection::NotInDungeon)?;
        Ok(kind)
    }
}
