//! Which events a part of the project can bring about, whatever the state of the game.

use std::ops::RangeInclusive;

use barrow_crawl::Upshot;
use barrow_triggers::{FlagValue, Pattern};

use super::{Part, Site};
use crate::Compiled;

fn only(pattern: Pattern) -> RangeInclusive<Pattern> {
    pattern.clone()..=pattern
}

impl Compiled {
    /// The patterns that a part's own events can match, as ranges in the order of patterns.
    pub(crate) fn may_cause(&self, part: Part) -> Vec<RangeInclusive<Pattern>> {
        part.upshots().into_iter().flat_map(|upshot| self.patterns_of(upshot)).collect()
    }

    fn patterns_of(&self, upshot: Upshot) -> Vec<RangeInclusive<Pattern>> {
        match upshot {
            Upshot::Writes(key, written) => {
                let set = |value: Option<FlagValue>| Pattern::FlagSet { key: key.clone(), value };
                let (least, most) = written.values().into_inner();
                vec![only(set(None)), set(Some(least))..=set(Some(most))]
            }
            Upshot::Arrives(level) => {
                let dungeon = self.levels.get(level).and_then(|level| level.dungeon.clone());
                let region = dungeon.map_or(Pattern::TownEntered, |dungeon| Pattern::DungeonEntered { dungeon });
                vec![only(Pattern::LevelEntered { level: level.clone() }), only(region)]
            }
            Upshot::Begins(monster) => {
                let kinds = [None].into_iter().chain(monster.map(|monster| Some(monster.clone())));
                kinds.map(|monster| only(Pattern::EncounterBegan { monster })).collect()
            }
            // Which monsters are met just then is not known here.
            Upshot::Ends(ending) => {
                let monsters = || self.project.manifest.monsters.keys().cloned();
                let ends = monsters().map(Some).chain([None]).flat_map(move |monster| {
                    [None, Some(ending)].map(|ending| Pattern::EncounterEnded { monster: monster.clone(), ending })
                });
                ends.chain(monsters().map(|monster| Pattern::MonsterDefeated { monster })).map(only).collect()
            }
            Upshot::TimePasses => vec![Pattern::TimePassed { rounds: 0 }..=Pattern::TimePassed { rounds: u32::MAX }],
            Upshot::Event(pattern) => vec![only(pattern)],
        }
    }

    /// Every consequence and entity that can bring about an event that a pattern matches.
    pub fn causes_of(&self, pattern: &Pattern) -> Vec<Site> {
        let mut sites = Vec::new();
        self.each_part(&mut |site, part| {
            // A spawn only opens the fight, so it is no link of a cascade, but its monsters can be beaten.
            let spawns_it = matches!(pattern, Pattern::MonsterDefeated { monster }
                if part.upshots().contains(&Upshot::Begins(Some(monster))));
            // Ending a fight tells only of monsters that something else has brought.
            let only_ends = matches!((part, pattern), (Part::Consequence(_), Pattern::MonsterDefeated { .. }));
            if spawns_it || !only_ends && self.may_cause(part).iter().any(|range| range.contains(pattern)) {
                sites.push(site.clone());
            }
        });
        sites
    }
}
