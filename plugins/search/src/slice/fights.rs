//! Which fights matter though no trigger waits for them.
//!
//! While an encounter is open a teleport or another spawn is dropped and a puzzle closes, and a party that flees
//! steps back without picking up or meeting anything. So a fight matters where it can share a move with one of those.

use std::collections::BTreeSet;

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::grid::Rect;

use super::relevance::{Relevance, Writer};
use crate::things::Thing;

/// A kind of move, with all that it can set off.
struct Occasion {
    /// Where it is made. With none, anywhere.
    rects: Vec<(Id, Rect)>,
    actor: Option<usize>,
    /// The deeds that open an encounter or move the party, as a rule and a position.
    deeds: Vec<(usize, usize)>,
    /// It matters whatever is done in it.
    is_touchy: bool,
}

impl Occasion {
    fn is_near(&self, other: &Self) -> bool {
        let touch = |(a, b): (&(Id, Rect), &(Id, Rect))| a.0 == b.0 && !a.1.grown(1).intersection(b.1).is_empty();
        self.rects.is_empty()
            || other.rects.is_empty()
            || self.rects.iter().any(|ours| other.rects.iter().any(|theirs| touch((ours, theirs))))
    }
}

pub struct Occasions {
    all: Vec<Occasion>,
    /// Spawns that can follow the end of a fight again and again.
    endless: Vec<(usize, usize)>,
    /// Whether a fight can begin between two moves.
    pub interrupts: bool,
}

impl Occasions {
    pub fn new(found: &Relevance) -> Self {
        let rules = found.all_rules;
        let deeds = |reached: BTreeSet<usize>| -> Vec<(usize, usize)> {
            let of_rule = |rule: usize| {
                let deeds = rules.all[rule].deeds.iter().enumerate();
                deeds.filter(|(_, (_, touch))| touch.fights || touch.carries).map(move |(position, _)| (rule, position))
            };
            reached.into_iter().flat_map(of_rule).collect()
        };
        let occasion = |rects, events: &[Thing]| Occasion {
            rects,
            actor: None,
            deeds: deeds(rules.cascade(events, true)),
            is_touchy: false,
        };
        let strange = || rules.all.iter().enumerate().filter(|(_, rule)| !rule.patterns_are_known);
        let follow = strange().flat_map(|(_, rule)| &rule.deeds).flat_map(|(_, touch)| &touch.writes);
        let timers = rules.heard().filter(|event| matches!(event, Thing::Timer(_)));
        let plates = found.actors.iter().filter(|actor| matches!(actor.entity.kind, EntityKind::Plate { .. }));
        let unprompted = follow.chain(timers).chain(plates.flat_map(|plate| &plate.touch.emits));
        let mut at_any_time = rules.cascade(unprompted, true);
        at_any_time.extend(strange().map(|(index, _)| index));
        let interrupts = !deeds(at_any_time.clone()).is_empty();
        at_any_time.extend(rules.cascade([&Thing::Clock], true));
        let mut all = vec![Occasion { deeds: deeds(at_any_time), ..occasion(Vec::new(), &[]) }];
        for (index, actor) in found.actors.iter().enumerate() {
            let mut events = if actor.touch.fights { actor.touch.writes.clone() } else { actor.touch.emits.clone() };
            events.push(actor.thing(Thing::Used));
            let grown = i32::from(matches!(actor.entity.kind, EntityKind::Door(_)));
            let rects = actor.rects().into_iter().map(|rect| (actor.level.clone(), rect.grown(grown))).collect();
            if let EntityKind::Stairs(stairs) = &actor.entity.kind
                && let Some(onto) = found.content.levels.get(&stairs.level)
                && let Some(to) = onto.entities().get(&stairs.to)
            {
                let areas = onto.areas.iter().filter(|(_, area)| area.contains(to.at));
                events.extend(areas.map(|(id, _)| Thing::Enters(stairs.level.clone(), id.clone())));
            }
            all.push(Occasion { actor: Some(index), ..occasion(rects, &events) });
        }
        for event in rules.heard() {
            if let Thing::Enters(level, area) | Thing::Leaves(level, area) = event
                && let Some(area) = found.content.levels.get(level).and_then(|floor| floor.areas.get(area))
                && found.levels.contains(level)
                && !area.rects.is_empty()
            {
                let grown = i32::from(matches!(event, Thing::Leaves(..)));
                let rects = area.rects.iter().map(|rect| (level.clone(), rect.grown(grown))).collect();
                all.push(occasion(rects, std::slice::from_ref(event)));
            }
        }
        let ends = rules.cascade([&Thing::Encounter], true);
        if found.start.encounter.is_some() {
            let here = vec![(found.start.level.clone(), Rect::spanning(found.start.at, found.start.at))];
            all.push(Occasion { is_touchy: true, ..occasion(here, &[Thing::Encounter]) });
        }
        Self { all, interrupts, endless: deeds(ends).into_iter().filter(|(rule, _)| !rules.all[*rule].once).collect() }
    }

    /// The groups and spawns that have come to matter.
    pub fn fights_that_matter(&self, found: &Relevance) -> Vec<Writer> {
        let actor = |occasion: &Occasion| occasion.actor.map(|actor| &found.actors[actor]);
        let is_touchy = |occasion: &&Occasion| {
            let by_actor = actor(occasion).filter(|actor| actor.matters).is_some_and(|actor| match actor.entity.kind {
                EntityKind::Monsters { .. } => true,
                // The party can stand on these without having met them, and so flee onto them.
                EntityKind::Item { .. } | EntityKind::Goal => {
                    found.landings.contains(&(actor.level.clone(), actor.entity.at))
                        || found.shown.contains(&actor.thing(Thing::Shown))
                }
                _ => false,
            });
            occasion.is_touchy || by_actor || occasion.deeds.iter().any(|deed| found.deeds.contains(deed))
        };
        let touchy: Vec<_> = self.all.iter().filter(is_touchy).collect();
        let is_puzzle = |occasion: &Occasion| {
            actor(occasion).is_some_and(|actor| actor.matters && matches!(actor.entity.kind, EntityKind::Puzzle { .. }))
        };
        let new = |deeds: &[(usize, usize)]| -> Vec<Writer> {
            let new = deeds.iter().filter(|deed| !found.deeds.contains(deed));
            new.map(|(rule, position)| Writer::Deed(*rule, *position)).collect()
        };
        let (mut writers, is_timed) = (new(&self.endless), found.things.contains(&Thing::Clock));
        for occasion in &self.all {
            let mut fights = new(&occasion.deeds);
            let is_group = actor(occasion).is_some_and(|actor| actor.touch.fights && !actor.matters);
            fights.extend(occasion.actor.filter(|_| is_group).map(Writer::Actor));
            // A puzzle is opened by one move, so only that move and the clock can close it.
            let closes_puzzle = || is_puzzle(occasion) || occasion.rects.is_empty() && self.all.iter().any(is_puzzle);
            if !fights.is_empty() && (is_timed || closes_puzzle() || touchy.iter().any(|other| occasion.is_near(other)))
            {
                writers.extend(fights);
            }
        }
        writers
    }
}
