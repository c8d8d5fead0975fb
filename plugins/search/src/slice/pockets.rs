//! Which locked doors matter: those that do not merely lead into a dead end with nothing in it.

use barrow_engine::Id;
use barrow_engine::grid::Rect;

use super::relevance::{Relevance, Writer};
use crate::patches::{Cuts, Patches};
use crate::things::Thing;

/// A level as rooms and the hard doors between them.
struct Plan<'a> {
    level: &'a Id,
    patches: Patches,
    /// Each door as an actor, and its patch unless it stands in a wall.
    doors: Vec<(usize, Option<usize>)>,
    /// A patch's neighbours, once for each cell by which they touch a door, so that a door beside a trap is a loop.
    links: Vec<Vec<usize>>,
}

pub struct Pockets<'a>(Vec<Plan<'a>>);

impl<'a> Pockets<'a> {
    pub fn new(found: &Relevance<'a>) -> Self {
        let doors: Vec<_> = found.hard_doors().collect();
        let plans = doors.chunk_by(|(_, a), (_, b)| a.level == b.level).filter_map(|doors| {
            let (level, floor) = doors.first().map(|(_, door)| (door.level, door.floor))?;
            let changing = floor.areas.iter();
            let changing =
                changing.filter(|(id, _)| found.things.contains(&Thing::Terrain(level.clone(), (*id).clone())));
            let cuts = Cuts {
                floors: changing.flat_map(|(_, area)| area.rects.clone()).collect(),
                singles: doors.iter().flat_map(|(_, door)| door.rects()).collect(),
                ..Cuts::default()
            };
            let patches = Patches::new(&floor.terrain, found.content.terrain_kinds(), &cuts, usize::MAX)?;
            let (mut links, mut is_linked) =
                (vec![Vec::new(); patches.firsts.len()], vec![false; patches.firsts.len()]);
            for (at, door) in doors.iter().filter_map(|(_, door)| Some((door.entity.at, patches.at(door.entity.at)?))) {
                for other in at.neighbours().into_iter().filter_map(|cell| patches.at(cell)) {
                    if !is_linked[other] {
                        links[door].push(other);
                        links[other].push(door);
                    }
                }
                is_linked[door] = true;
            }
            let doors = doors.iter().map(|(index, door)| (*index, patches.at(door.entity.at))).collect();
            Some(Plan { level, patches, doors, links })
        });
        Self(plans.collect())
    }

    /// The doors that have come to matter.
    pub fn doors_that_matter(&self, found: &Relevance) -> Vec<Writer> {
        let open = self.0.iter().filter(|plan| plan.doors.iter().any(|(door, _)| !found.actors[*door].matters));
        open.flat_map(|plan| {
            let is_needed = plan.needed(found);
            let doors = plan.doors.iter();
            doors.filter(move |(door, patch)| !found.actors[*door].matters && patch.is_some_and(|at| is_needed[at]))
        })
        .map(|(door, _)| Writer::Actor(*door))
        .collect()
    }
}

impl Plan<'_> {
    /// Strips dead ends until only patches remain that touch something which matters, or lie between such.
    fn needed(&self, found: &Relevance) -> Vec<bool> {
        let level = self.level;
        let actors = found.actors.iter().filter(|actor| actor.matters && actor.level == level);
        let areas = found.content.levels.get(level).into_iter().flat_map(|floor| floor.areas.iter());
        let landings = found.landings.iter().filter(|(on, _)| on == level);
        let rects = (actors.flat_map(|actor| actor.rects()))
            .chain(areas.filter(|(id, _)| found.area_matters(level, id)).flat_map(|(_, area)| area.rects.clone()))
            .chain(landings.map(|(_, cell)| Rect::spanning(*cell, *cell)));
        // Where the rounds are counted, even a walk into a dead end is something.
        let mut is_live = vec![found.things.contains(&Thing::Clock); self.links.len()];
        // A step aside and back can pick up or fire again, so neighbours count too.
        rects.flat_map(|rect| self.patches.within(rect.grown(1))).for_each(|(patch, _)| is_live[patch] = true);

        let mut degrees: Vec<usize> = self.links.iter().map(Vec::len).collect();
        let (mut is_needed, mut waiting) = (vec![true; degrees.len()], Vec::from_iter(0..degrees.len()));
        while let Some(patch) = waiting.pop() {
            if is_needed[patch] && !is_live[patch] && degrees[patch] <= 1 {
                is_needed[patch] = false;
                self.links[patch].iter().for_each(|other| degrees[*other] -= 1);
                waiting.extend(&self.links[patch]);
            }
        }
        is_needed
    }
}
