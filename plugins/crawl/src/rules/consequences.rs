//! What each consequence does, and when it is rejected.

use barrow_engine::Id;
use barrow_triggers::{Consequence, Ending, FlagValue, ROUNDS_PER_TURN, TURNS_PER_DAY};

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
                self.set_door(level, door, was, state);
            }
            Consequence::PlaceParty { level, to } => self.place_party(level, to)?,
            Consequence::TakeItem { item, quantity } => {
                require(self.content.items.contains_key(item), Rejection::UnknownItem)?;
                require(self.state.count_of(item) >= (*quantity).into(), Rejection::NotCarried)?;
                self.take_item(item, (*quantity).into());
            }
            Consequence::TakeCoins { amount } => {
                require(self.state.coins() >= (*amount).into(), Rejection::NotEnoughCoins)?;
                self.take_coins((*amount).into());
            }
            Consequence::Hurt { amount, .. } => {
                self.still_playing()?;
                let (member, amount) = (member?, amount.roll(&mut self.state.rng));
                self.events.push(Event::Hurt { amount, member });
                self.wound(member, amount);
            }
            Consequence::Heal { amount, .. } => {
                let (member, amount) = (member?, amount.roll(&mut self.state.rng));
                self.heal(member, amount);
            }
            Consequence::ApplyEffect { kind, rounds, .. } => {
                let (member, until) = (member?, self.state.round.saturating_add((*rounds).into()));
                self.state.party[member].effects.insert(kind.clone(), until);
                self.events.push(Event::EffectBegan { kind: kind.clone(), member });
            }
            Consequence::ShowEntity { level, entity } => self.set_hidden(level, entity, false)?,
            Consequence::HideEntity { level, entity } => self.set_hidden(level, entity, true)?,
            Consequence::SetTerrain { level, area, terrain } => {
                let floor = self.content.levels.get(level);
                require(floor.is_some_and(|floor| floor.areas.contains_key(area)), Rejection::UnknownLocation)?;
                require(self.content.terrain_kinds().get(*terrain).is_some(), Rejection::UnknownTerrain)?;
                let changes = &mut self.state.level_mut(level).terrain;
                changes.retain(|(changed, _)| changed != area);
                changes.push((area.clone(), *terrain));
                self.events.push(Event::TerrainChanged { level: level.clone(), area: area.clone(), terrain: *terrain });
            }
            Consequence::ShowMessage { text } => self.events.push(Event::Said(text.clone())),
            Consequence::EndEncounter => {
                require(self.state.encounter.is_some(), Rejection::NoEncounter)?;
                self.end_encounter(Ending::CalledOff);
            }
            Consequence::Win => {
                self.still_playing()?;
                self.end_encounter(Ending::CalledOff);
                self.win();
            }
            Consequence::Lose => {
                self.still_playing()?;
                self.lose();
            }
        }
        Ok(())
    }

    fn set_hidden(&mut self, level: &Id, id: &Id, hidden: bool) -> Ruling {
        let entity = self.content.levels.get(level).and_then(|floor| floor.entities().get(id));
        let began_hidden = entity.ok_or(Rejection::UnknownLocation)?.hidden;
        let toggled = &mut self.state.level_mut(level).toggled;
        _ = if hidden == began_hidden { toggled.remove(id) } else { toggled.insert(id.clone()) };
        self.events.push(Event::EntityChanged { level: level.clone(), entity: id.clone(), hidden });
        Ok(())
    }

    pub(super) fn still_playing(&self) -> Ruling {
        require(self.state.status == Status::Playing, Rejection::GameOver)
    }

    fn may_spawn<K>(&self, kind: Option<K>) -> Result<K, crate::Refusal> {
        self.still_playing()?;
        let kind = kind.ok_or(Rejection::UnknownMonster)?;
        require(self.state.encounter.is_none(), Rejection::EncounterInProgress)?;
        require(self.floor()?.dungeon.is_some(), Rejection::NotInDungeon)?;
        Ok(kind)
    }
}
