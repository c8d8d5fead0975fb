//! Which events a part of the project can bring about, whatever the state of the game.

use std::ops::RangeInclusive;

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_triggers::{Consequence, Ending, FlagValue, Pattern};

use super::{Part, Site, Written};
use crate::Compiled;

fn only(pattern: Pattern) -> RangeInclusive<Pattern> {
    pattern.clone()..=pattern
}

impl Compiled {
    /// The patterns that a part's own events can match, as ranges in the order of patterns.
    pub(crate) fn may_cause(&self, part: Part) -> Vec<RangeInclusive<Pattern>> {
        if let Some((key, written)) = Written::by(part) {
            let set = |value: Option<FlagValue>| Pattern::FlagSet { key: key.clone(), value };
            let (least, most) = written.values().into_inner();
            return vec![only(set(None)), set(Some(least))..=set(Some(most))];
        }
        let arrival = |level: &Id| {
            let dungeon = self.levels.get(level).and_then(|level| level.dungeon.clone());
            let region = dungeon.map_or(Pattern::TownEntered, |dungeon| Pattern::DungeonEntered { dungeon });
            vec![only(Pattern::LevelEntered { level: level.clone() }), only(region)]
        };
        let item = |item: &Id| vec![only(Pattern::ItemAcquired { item: item.clone() })];
        let began = |monster: Option<&Id>| {
            let kinds = [None].into_iter().chain(monster.map(|monster| Some(monster.clone())));
            kinds.map(|monster| only(Pattern::EncounterBegan { monster })).collect::<Vec<_>>()
        };
        // Which monsters are met just then is not known here.
        let ended = |ending: Ending| {
            let monsters = || self.project.manifest.monsters.keys().cloned();
            let ends = monsters().map(Some).chain([None]).flat_map(move |monster| {
                [None, Some(ending)].map(|ending| Pattern::EncounterEnded { monster: monster.clone(), ending })
            });
            ends.chain(monsters().map(|monster| Pattern::MonsterDefeated { monster })).map(only)
        };
        match part {
            Part::Consequence(consequence) => match consequence {
                Consequence::GrantItem { item: granted, .. } => item(granted),
                Consequence::PlaceParty { level, .. } => arrival(level),
                Consequence::SetDoorState { level, door, open: Some(true), .. } => {
                    vec![only(Pattern::DoorOpened { level: level.clone(), door: door.clone() })]
                }
                Consequence::SpawnMonsters { monster, .. } => began(Some(monster)),
                Consequence::SpawnNpcParty { .. } => began(None),
                Consequence::EndEncounter | Consequence::Win => ended(Ending::CalledOff).collect(),
                Consequence::Lose => ended(Ending::Lost).collect(),
                Consequence::Hurt { .. } => ended(Ending::Lost).chain([only(Pattern::MemberFell)]).collect(),
                Consequence::AdvanceTime { .. } => {
                    vec![Pattern::TimePassed { rounds: 0 }..=Pattern::TimePassed { rounds: u32::MAX }]
                }
                _ => Vec::new(),
            },
            Part::Entity(entity) => match &entity.kind {
                EntityKind::Item { item: lying, .. } => item(lying),
                EntityKind::Stairs(stairs) => arrival(&stairs.level),
                EntityKind::Monsters { monster, .. } => {
                    [began(Some(monster)), vec![only(Pattern::MonsterDefeated { monster: monster.clone() })]].concat()
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Every consequence and entity that can bring about an event that a pattern matches.
    pub fn causes_of(&self, pattern: &Pattern) -> Vec<Site> {
        let mut sites = Vec::new();
        self.each_part(&mut |site, part| {
            // A spawn only opens the fight, so it is no link of a cascade, but its monsters can be beaten.
            let spawns_it = matches!((part, pattern), (
                Part::Consequence(Consequence::SpawnMonsters { monster: spawned, .. }),
                Pattern::MonsterDefeated { monster },
            ) if spawned == monster);
            // Ending a fight tells only of monsters that something else has brought.
            let only_ends = matches!((part, pattern), (Part::Consequence(_), Pattern::MonsterDefeated { .. }));
            if spawns_it || !only_ends && self.may_cause(part).iter().any(|range| range.contains(pattern)) {
                sites.push(site.clone());
            }
        });
        sites
    }
}
