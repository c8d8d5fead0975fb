//! Cascades that will not run as they are written: loops, chains that are too long, and spawns into a fight.

use std::collections::{BTreeMap, VecDeque};

use barrow_crawl::{Area, Consequence, EntityKind, Trigger};
use barrow_engine::grid::Rect;
use barrow_engine::wording::first_of;
use barrow_engine::{Id, path};
use barrow_triggers::{Condition, DEPTH_LIMIT, Ending, Pattern};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Lint;
use crate::wiring::{Site, Wired, Wiring};
use crate::{Change, Compiled};

pub(super) fn check(compiled: &Compiled, wiring: &Wiring) -> Vec<Lint> {
    [loops(wiring), long_chains(wiring), spawns(compiled, wiring)].into_iter().flatten().collect()
}

/// The triggers, then the quests and then the signals, with the links out of the chosen triggers.
fn graph(wiring: &Wiring, chosen: impl Fn(&Trigger) -> bool, with_quests: bool) -> DiGraph<(), (), usize> {
    let (first_quest, first_signal) = (wiring.triggers.len(), wiring.triggers.len() + wiring.quests.len());
    let senders = wiring.triggers.iter().enumerate().filter(|(_, wired)| chosen(wired.trigger));
    let sends = senders.flat_map(|(number, wired)| {
        // A timer's end begins a cascade of its own.
        let is_later =
            |position| matches!(wired.trigger.consequences.get(position), Some(Consequence::StartTimer { .. }));
        let at_once = wired.sends.iter().filter(move |(position, _)| !is_later(*position));
        at_once.map(move |(_, signal)| (number, first_signal + signal))
    });
    let quests = (first_quest..).zip(&wiring.quests).filter(|_| with_quests);
    let rewards =
        quests.flat_map(|(number, wired)| wired.sends.iter().map(move |signal| (number, first_signal + signal)));
    let heard = (first_signal..).zip(&wiring.signals).flat_map(|(number, signal)| {
        let completed = signal.quests.iter().filter(|(_, completes)| *completes).map(|(quest, _)| first_quest + quest);
        signal.watchers.iter().copied().chain(completed).map(move |to| (number, to))
    });
    DiGraph::from_edges(sends.chain(rewards).chain(heard))
}

/// A quest or a trigger that fires once ends any ring that it is in, so only repeatable triggers make a loop.
fn loops(wiring: &Wiring) -> Vec<Lint> {
    const NAMED: usize = 6;
    let lint = |mut ring: Vec<NodeIndex<usize>>| {
        ring.sort_unstable();
        let members: Vec<&Wired> = ring.iter().filter_map(|node| wiring.triggers.get(node.index())).collect();
        let names: Vec<&str> = members.iter().map(|wired| wired.trigger.id.as_str()).collect();
        let message = match members.len() {
            1 => format!("{} can set itself off, until the depth limit stops it", names.concat()),
            _ => {
                format!("{} can set each other off in a loop, until the depth limit stops it", first_of(&names, NAMED))
            }
        };
        let first = members.first()?;
        let lint = Lint::new(
            "trigger_loop",
            first.site.clone(),
            message,
            "add a condition that ends it, or let one of them fire only once",
        );
        let repeatable = [first.site.path.clone(), path!["repeatable"]].concat();
        Some(lint.fix(format!("Let {} fire only once", first.trigger.id), Change::TurnOff(repeatable)))
    };
    kosaraju_scc(&graph(wiring, |trigger| trigger.repeatable, false))
        .into_iter()
        .filter(|ring| ring.len() > 1)
        .filter_map(lint)
        .collect()
}

fn long_chains(wiring: &Wiring) -> Vec<Lint> {
    let graph = graph(wiring, |_| true, true);
    let (rings, mut ring_of) = (kosaraju_scc(&graph), vec![0; graph.node_count()]);
    for (ring, nodes) in rings.iter().enumerate() {
        nodes.iter().for_each(|node| ring_of[node.index()] = ring);
    }
    // For each node, how many triggers and quests can come before it, and the last of them.
    let mut deepest: Vec<(u32, Option<usize>)> = vec![(0, None); graph.node_count()];
    let (steps, mut is_reached) = (wiring.triggers.len() + wiring.quests.len(), vec![false; graph.node_count()]);
    for ring in rings.iter().rev() {
        // A ring is entered at its deepest, and gone through by the shortest ways, so that no chain has a step twice.
        let entry = ring.iter().map(|node| node.index()).min_by_key(|node| (u32::MAX - deepest[*node].0, *node));
        let mut waiting = VecDeque::from_iter(entry.inspect(|entry| is_reached[*entry] = true));
        while let Some(from) = waiting.pop_front() {
            let (depth, last) = deepest[from];
            let onward = if from < steps { (depth + 1, Some(from)) } else { (depth, last) };
            for to in graph.neighbors(NodeIndex::new(from)).map(NodeIndex::index) {
                if ring_of[to] == ring_of[from] {
                    if std::mem::replace(&mut is_reached[to], true) {
                        continue;
                    }
                    waiting.push_back(to);
                }
                deepest[to] = deepest[to].max(onward);
            }
        }
    }
    let name = |step: usize| match wiring.triggers.get(step) {
        Some(wired) => wired.trigger.id.to_string(),
        None => format!("the quest {}", wiring.quests[step - wiring.triggers.len()].id),
    };
    // A quest is never suppressed, so what waits for its flag can be the first that is, and deeper.
    let is_first_cut = |(depth, last): (u32, Option<usize>)| {
        depth == DEPTH_LIMIT || depth == DEPTH_LIMIT + 1 && last.is_some_and(|last| last >= wiring.triggers.len())
    };
    let cut = wiring.triggers.iter().enumerate().filter(|(number, _)| is_first_cut(deepest[*number]));
    let lint = |(number, wired): (usize, &Wired)| {
        let back = std::iter::successors(Some(number), |later| deepest[*later].1);
        let mut chain: Vec<String> = back.map(name).collect();
        chain.reverse();
        let message =
            format!("{} is suppressed at depth {DEPTH_LIMIT} in the chain {}", wired.trigger.id, chain.join(" > "));
        Lint::new(
            "chain_too_deep",
            wired.site.clone(),
            message,
            "let it wait for an earlier event of the chain, or join two of its triggers",
        )
    };
    cut.map(lint).collect()
}

fn spawns(compiled: &Compiled, wiring: &Wiring) -> Vec<Lint> {
    // For each level that is asked about, its groups with their monsters and the ground on which they are met.
    let mut groups: BTreeMap<&Id, Vec<(&Id, &Id, Area)>> = BTreeMap::new();
    let mut lints = Vec::new();
    for Wired { trigger, site, .. } in &wiring.triggers {
        let Pattern::AreaEntered { level, area } = &trigger.when else { continue };
        let spawn =
            trigger.consequences.iter().take_while(|deed| **deed != Consequence::EndEncounter).position(is_spawn);
        let Some((position, doc)) = spawn.zip(compiled.levels.get(level)) else { continue };
        let Some(room) = doc.areas.get(area).filter(|room| !room.rects.is_empty()) else { continue };
        let groups = groups.entry(level).or_insert_with(|| {
            let shown = doc.entities.iter().filter(|(_, entity)| !entity.hidden);
            let groups = shown.filter_map(|(id, entity)| {
                let EntityKind::Monsters { monster, guards, .. } = &entity.kind else { return None };
                let mut ground =
                    guards.as_ref().and_then(|guarded| doc.areas.get(guarded)).cloned().unwrap_or_default();
                ground.rects.push(Rect::spanning(entity.at, entity.at));
                Some((id, monster, ground))
            });
            groups.collect()
        });
        let covers = |ground: &Area| {
            room.rects.iter().all(|rect| ground.rects.iter().any(|held| held.intersection(*rect) == *rect))
        };
        let Some((group, monster, _)) = groups.iter().find(|(.., ground)| covers(ground)) else { continue };

        let mut afterwards = Trigger::clone(trigger);
        afterwards.when = Pattern::EncounterEnded { monster: Some(Id::clone(monster)), ending: Some(Ending::Won) };
        afterwards.conditions.push(Condition::InArea { level: level.clone(), area: area.clone() });
        // Its own spawn ends in the same event.
        afterwards.repeatable = false;
        let place = Site { path: [site.path.clone(), path!["consequences", position]].concat(), ..site.clone() };
        let message = format!("entering {area} opens the encounter with {group} first, so this spawn will be dropped");
        let lint = Lint::new(
            "spawn_meets_encounter",
            place,
            message,
            "spawn when that encounter ends, or add the monsters to the group",
        );
        lints.push(lint.fix(
            format!(
                "Fire once the fight with {group} is won{}",
                if trigger.repeatable { ", and never again" } else { "" }
            ),
            Change::Trigger(site.path.clone(), Box::new(afterwards)),
        ));
    }
    lints
}

pub(super) fn is_spawn(deed: &Consequence) -> bool {
    matches!(deed, Consequence::SpawnMonsters { .. } | Consequence::SpawnNpcParty { .. })
}
