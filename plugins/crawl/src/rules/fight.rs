//! Encounters: a simple fight on the game's own dice.

use barrow_engine::Id;
use barrow_engine::dice::Dice;
use barrow_triggers::{Ending, Happening};

use super::Rules;
use crate::{Encounter, EntityKind, Event, Floor, Foe, MonsterKind, Status};

const MEMBER_HITS: f32 = 0.75;
const FOE_HITS: f32 = 0.4;

impl Rules<'_> {
    pub(super) fn meet_monsters(&mut self, floor: &Floor) {
        let met = floor
            .groups_met_on(self.state.at)
            .filter(|(id, group)| self.state.is_in_play(id, group))
            .min_by_key(|(id, _)| *id);
        if let Some((id, entity)) = met
            && let EntityKind::Monsters { monster, count, .. } = &entity.kind
            && let Some(kind) = self.content.monsters.get(monster)
        {
            let left = self.state.here_mut().survivors.remove(id);
            let count = left.unwrap_or_else(|| count.roll(&mut self.state.rng));
            self.open_encounter(self.content.monster_name(monster), kind, count, Some(monster), Some(id));
        }
    }

    pub(super) fn open_encounter(
        &mut self,
        name: &Id,
        kind: &MonsterKind,
        count: u32,
        monster: Option<&Id>,
        group: Option<&Id>,
    ) {
        let foes = vec![Foe { hp: kind.hp.max(1) }; count.max(1) as usize];
        self.happened(Happening::EncounterBegan { monster: monster.cloned(), foe: name.clone(), count: foes.len() });
        self.state.encounter = Some(Encounter {
            name: name.clone(),
            monster: monster.cloned(),
            group: group.cloned(),
            damage: kind.damage,
            foes,
        });
    }

    /// Rolls one blow at a fighter, and returns its damage.
    fn strike(&mut self, attacker: &Id, chance: f32, dice: Dice, target: &Id) -> u32 {
        let damage = self.state.rng.chance(chance).then(|| dice.roll(&mut self.state.rng));
        self.events.push(Event::Struck { attacker: attacker.clone(), target: target.clone(), damage });
        damage.unwrap_or(0)
    }

    pub(super) fn attack(&mut self) {
        let Some(mut encounter) = self.state.encounter.take() else { return };
        let (content, living): (_, Vec<usize>) = (self.content, self.state.living().collect());
        for member in living.into_iter().filter_map(|member| content.party.get(member)) {
            if let Some(foe) = encounter.foes.iter_mut().find(|foe| foe.hp > 0) {
                foe.hp = foe.hp.saturating_sub(self.strike(&member.name, MEMBER_HITS, member.damage, &encounter.name));
                self.events.extend((foe.hp == 0).then(|| Event::Fell(encounter.name.clone())));
            }
        }
        let won = encounter.foes.iter().all(|foe| foe.hp == 0);
        self.state.encounter = Some(encounter);
        if won { self.end_encounter(Ending::Won) } else { self.foes_strike() }
    }

    pub(super) fn foes_strike(&mut self) {
        let Some(encounter) = &self.state.encounter else { return };
        let (name, damage, standing) =
            (encounter.name.clone(), encounter.damage, encounter.foes.iter().filter(|foe| foe.hp > 0).count());
        for _ in 0..standing {
            let living: Vec<usize> = self.state.living().collect();
            let Some(&member) = self.state.rng.pick(&living) else { break };
            let target = self.content.member_name(member).into();
            let amount = self.strike(&name, FOE_HITS, damage, &target);
            self.wound(member, amount);
        }
        // A party that began with nobody alive has no member left to fall.
        if self.state.status == Status::Playing && self.state.living().next().is_none() {
            self.lose();
        }
    }

    /// The foes strike once more, and the party falls back to the cell that it came from, if it can.
    pub(super) fn flee(&mut self, floor: &Floor) {
        self.foes_strike();
        if self.state.status == Status::Playing {
            self.fall_back(floor);
        }
    }

    pub(super) fn fall_back(&mut self, floor: &Floor) {
        self.end_encounter(Ending::Fled);
        if let Some(back) = self.state.came_from.filter(|back| self.can_enter(floor, *back)) {
            self.step(floor, back);
            self.state.came_from = None;
        }
    }

    pub(super) fn end_encounter(&mut self, ending: Ending) {
        let Some(encounter) = self.state.encounter.take() else { return };
        self.happened(Happening::EncounterEnded { monster: encounter.monster.clone(), ending });
        let fallen = encounter.foes.iter().filter(|foe| foe.hp == 0).count();
        let left = if ending == Ending::CalledOff { 0 } else { encounter.foes.len() - fallen };
        match (encounter.group, left) {
            (Some(group), 0) => drop(self.state.here_mut().gone.insert(group)),
            (Some(group), left) => drop(self.state.here_mut().survivors.insert(group, left as u32)),
            (None, _) => {}
        }
        let Some(monster) = encounter.monster else { return };
        for _ in 0..fallen {
            self.happened(Happening::MonsterDefeated { monster: monster.clone() });
        }
        let amount = self.content.monsters.get(&monster).map_or(0, |kind| kind.xp.saturating_mul(fallen as u32));
        for member in self.state.living().filter(|_| amount > 0).collect::<Vec<_>>() {
            self.award_xp(member, amount);
        }
    }

    pub(super) fn award_xp(&mut self, member: usize, amount: u32) {
        self.state.party[member].xp = self.state.party[member].xp.saturating_add(amount.into());
        self.events.push(Event::XpGained { amount, member });
    }
}
