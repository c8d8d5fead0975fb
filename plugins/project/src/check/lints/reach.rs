//! Where the party can never get to, and where it cannot get back from.
//!
//! Every door is taken to open and every trigger to fire, so what is found here is so in any game.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Consequence, EntityKind};
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_triggers::Pattern;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};
use rayon::prelude::*;

use super::Lint;
use super::regions::Regions;
use crate::wiring::{Site, Subject, Wiring};
use crate::{Compiled, DocKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place<'a> {
    /// A connected part of a level.
    Part(&'a Id, usize),
    /// Anywhere on a level, where its triggers fire.
    Level(&'a Id),
    /// Anywhere at all, where the other triggers fire.
    Anywhere,
    /// The end of a game that is won.
    Won,
}

#[derive(Default)]
struct Ways<'a> {
    graph: DiGraph<(), ()>,
    nodes: BTreeMap<Place<'a>, NodeIndex>,
}

impl<'a> Ways<'a> {
    fn node(&mut self, place: Place<'a>) -> NodeIndex {
        if let Some(node) = self.nodes.get(&place) {
            return *node;
        }
        let node = self.graph.add_node(());
        self.nodes.insert(place, node);
        match place {
            Place::Part(level, _) => _ = self.link(place, Place::Level(level)),
            Place::Level(_) => _ = self.link(place, Place::Anywhere),
            Place::Anywhere | Place::Won => {}
        }
        node
    }

    fn link(&mut self, from: Place<'a>, to: Place<'a>) -> (NodeIndex, NodeIndex) {
        let (from, to) = (self.node(from), self.node(to));
        self.graph.add_edge(from, to, ());
        (from, to)
    }
}

fn fires_in(pattern: &Pattern) -> Place<'_> {
    match pattern {
        Pattern::AreaEntered { level, .. }
        | Pattern::AreaLeft { level, .. }
        | Pattern::LevelEntered { level }
        | Pattern::EntityUsed { level, .. } => Place::Level(level),
        _ => Place::Anywhere,
    }
}

pub(super) fn check(compiled: &Compiled, wiring: &Wiring) -> Vec<Lint> {
    let (manifest, levels) = (&compiled.project.manifest, &compiled.levels);
    let cell_of = |level: &Id, entity: &Id| Some(levels.get(level)?.entities.get(entity)?.at);
    let deeds = || {
        wiring
            .triggers
            .iter()
            .flat_map(|wired| wired.trigger.consequences.iter().map(|deed| (&wired.trigger.when, deed)))
    };
    let entities =
        || levels.iter().flat_map(|(level, doc)| doc.entities.iter().map(move |(id, entity)| (level, id, entity)));
    let start = entities().find(|(level, _, entity)| **level == manifest.start && entity.kind == EntityKind::Start);
    let Some((_, _, start)) = start else { return Vec::new() };

    // The party can walk out of a wall that it is put into, so each arrival counts as floor.
    let mut opened: BTreeMap<&Id, Vec<Rect>> =
        BTreeMap::from([(&manifest.start, vec![Rect::spanning(start.at, start.at)])]);
    let (mut reshaped, mut arrivals) = (BTreeSet::new(), Vec::new());
    for (_, deed) in deeds() {
        match deed {
            Consequence::PlaceParty { level, to } => arrivals.push((level, to)),
            Consequence::SetTerrain { level, area, terrain } => {
                reshaped.insert((level, area));
                let area = levels
                    .get(level)
                    .and_then(|doc| doc.areas.get(area))
                    .filter(|_| manifest.terrain_kinds().walkable(Some(*terrain)));
                opened.entry(level).or_default().extend(area.iter().flat_map(|area| &area.rects));
            }
            _ => {}
        }
    }
    let stairs = entities().filter_map(|(level, id, entity)| match &entity.kind {
        EntityKind::Stairs(stairs) => Some((level, id, entity.at, stairs)),
        _ => None,
    });
    let stairs: Vec<_> = stairs.collect();
    for (level, entity) in arrivals.into_iter().chain(stairs.iter().map(|(.., stairs)| (&stairs.level, &stairs.to))) {
        opened.entry(level).or_default().extend(cell_of(level, entity).map(|at| Rect::spanning(at, at)));
    }
    let regions: BTreeMap<&Id, Regions> = (levels.par_iter())
        .map(|(id, level)| match opened.get(id).filter(|_| !stairs.is_empty() || !level.areas.is_empty()) {
            Some(opened) => (id, Regions::of(&level.terrain, manifest.terrain_kinds(), opened)),
            None => (id, Regions::WHOLE),
        })
        .collect();
    let place = |level: &Id, at: Cell| {
        regions.get_key_value(level).and_then(|(level, parts)| Some(Place::Part(level, parts.at(at)?)))
    };

    let mut ways = Ways::default();
    let Some(start) = place(&manifest.start, start.at).map(|start| ways.node(start)) else { return Vec::new() };
    let link = |(level, id, at, stairs): (_, _, Cell, &barrow_crawl::Stairs)| {
        let (from, to) = ways.link(place(level, at)?, place(&stairs.level, cell_of(&stairs.level, &stairs.to)?)?);
        Some((Site::of_entity(level, id), from, to))
    };
    let stairs: Vec<_> = stairs.into_iter().filter_map(link).collect();
    for (when, deed) in deeds() {
        let to = match deed {
            Consequence::PlaceParty { level, to } => cell_of(level, to).and_then(|at| place(level, at)),
            _ => (*deed == Consequence::Win).then_some(Place::Won),
        };
        to.into_iter().for_each(|to| _ = ways.link(fires_in(when), to));
    }
    let goals = entities().filter(|(.., entity)| entity.kind == EntityKind::Goal);
    goals.filter_map(|(level, _, goal)| place(level, goal.at)).for_each(|goal| _ = ways.link(goal, Place::Won));

    let (won, graph) = (ways.node(Place::Won), &ways.graph);
    let reached: BTreeSet<NodeIndex> = Dfs::new(graph, start).iter(graph).collect();
    let can_win: BTreeSet<NodeIndex> = Dfs::new(Reversed(graph), won).iter(Reversed(graph)).collect();
    let rings = kosaraju_scc(graph).into_iter().enumerate();
    let ring_of: BTreeMap<NodeIndex, usize> =
        rings.flat_map(|(ring, nodes)| nodes.into_iter().map(move |node| (node, ring))).collect();
    let traps = stairs.into_iter().filter(|(_, from, to)| {
        reached.contains(from) && ring_of.get(from) != ring_of.get(to) && !can_win.contains(to)
    });
    let traps = traps.map(|(site, ..)| {
        let message = format!("beyond the stairs {} there is no way back, and no way to win", site.owner);
        Lint::new("no_way_back", site, message, "put stairs back at the other end")
    });
    let is_reached = |place: Place| ways.nodes.get(&place).is_some_and(|node| reached.contains(node));
    traps.chain(lost_areas(compiled, &regions, &reshaped, &is_reached)).collect()
}

fn lost_areas<'a>(
    compiled: &'a Compiled,
    regions: &BTreeMap<&Id, Regions>,
    reshaped: &BTreeSet<(&Id, &Id)>,
    is_reached: &dyn Fn(Place<'a>) -> bool,
) -> Vec<Lint> {
    let (mut watched, mut stamped, mut lints) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for used in compiled.uses.iter().filter(|used| used.is_live()) {
        match used.name.kind {
            Names::Area if used.owner != "SetTerrain" => _ = watched.insert((used.name.level.as_ref(), &used.name.id)),
            Names::Level if used.doc.kind == DocKind::Pipeline => _ = stamped.insert(&used.name.id),
            _ => {}
        }
    }
    // A level that a pipeline stamps is played through its copies.
    for (level, doc) in compiled.levels.iter().filter(|(level, _)| !stamped.contains(level)) {
        for (id, area) in doc.areas.iter() {
            let rects =
                || area.rects.iter().map(|rect| rect.intersection(doc.terrain.rect())).filter(|rect| !rect.is_empty());
            let parts =
                || rects().flat_map(|rect| regions.get(level).into_iter().flat_map(move |parts| parts.within(rect)));
            // An area that nothing asks about may be scenery, or on a level that is not linked in yet.
            let is_for_walking =
                is_reached(Place::Level(level)) && parts().next().is_some() && !reshaped.contains(&(level, id));
            let matters = is_for_walking || (watched.contains(&(Some(level), id)) && rects().next().is_some());
            if matters && !parts().any(|part| is_reached(Place::Part(level, part))) {
                let owner = Subject::Area { level: level.clone(), area: id.clone() };
                let message = format!("the party can never reach {owner}");
                let site = Site { doc: DocKind::Level.id(level.clone()), path: path!["areas", id], owner };
                lints.push(Lint::new(
                    "area_unreachable",
                    site,
                    message,
                    "join it to the rest with floor, stairs or a teleport",
                ));
            }
        }
    }
    lints
}
