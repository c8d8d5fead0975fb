//! What is asked for and never supplied: items, and the opening of locked doors.

use std::collections::BTreeSet;

use barrow_crawl::{Consequence, EntityKind};
use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_triggers::{Condition, Pattern};

use super::Lint;
use crate::wiring::{Part, Subject};
use crate::{Change, Compiled, DocKind};

pub(super) fn check(compiled: &Compiled) -> Vec<Lint> {
    let manifest = &compiled.project.manifest;
    // A pass may place an item on another seed than this one.
    let scattered =
        compiled.uses.iter().filter(|used| used.doc.kind == DocKind::Pipeline && used.name.kind == Names::Item);
    let mut supplied: BTreeSet<&Id> = scattered.map(|used| &used.name.id).collect();
    let carried: BTreeSet<&Id> =
        manifest.party.iter().flat_map(|member| &member.items).map(|carried| &carried.item).collect();
    let (mut opened, mut unlocked, mut needs, mut locked) = (BTreeSet::new(), BTreeSet::new(), Vec::new(), Vec::new());
    let entity = |level: &Id, entity: &Id| Subject::Entity { level: level.clone(), entity: entity.clone() };
    compiled.each_part(&mut |site, part| match part {
        Part::Consequence(Consequence::GrantItem { item, .. }) => _ = supplied.insert(item),
        Part::Consequence(
            Consequence::SetDoorState { level, door, open: Some(true), .. }
            | Consequence::HideEntity { level, entity: door },
        ) => {
            opened.insert(entity(level, door));
        }
        Part::Consequence(Consequence::SetDoorState { level, door, locked: Some(false), .. }) => {
            _ = unlocked.insert(entity(level, door))
        }
        // What is carried from the start emits no event, so it serves all but a pattern.
        Part::Pattern(Pattern::ItemAcquired { item }) => needs.push((site.clone(), item)),
        Part::Condition(Condition::HasItem { item, .. }, false)
        | Part::Consequence(Consequence::TakeItem { item, .. })
            if !carried.contains(item) =>
        {
            needs.push((site.clone(), item))
        }
        Part::Entity(placed) => match &placed.kind {
            EntityKind::Item { item, .. } => _ = supplied.insert(item),
            EntityKind::Door(door) if door.locked && !door.open => locked.push(site.clone()),
            _ => {}
        },
        _ => {}
    });

    // A door that a trigger opens ignores its gate, so that gate needs no item.
    needs.retain(|(site, item)| {
        manifest.items.contains_key(*item) && !supplied.contains(item) && !opened.contains(&site.owner)
    });
    let items = needs.into_iter().map(|(site, item)| {
        let message = format!("{} needs {item}, which no level has and no trigger grants", site.owner);
        Lint::new("item_never_placed", site, message, "place it on a level, or grant it from a trigger")
            .about(Subject::Item(item.clone()))
    });
    locked.retain(|site| !opened.contains(&site.owner) && !unlocked.contains(&site.owner));
    let doors = locked.into_iter().map(|site| {
        let message = format!("the door {} is locked, and no trigger opens or unlocks it", site.owner);
        let unlock = Change::TurnOff([site.path.clone(), path!["kind", 0, "locked"]].concat());
        Lint::new("door_never_opens", site, message, "wire a trigger to it, or give it a gate in place of the lock")
            .fix("Unlock the door", unlock)
    });
    items.chain(doors).collect()
}
