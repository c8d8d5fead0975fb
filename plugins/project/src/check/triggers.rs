//! What can be wrong with triggers, apart from the names in them.

use std::collections::BTreeMap;

use barrow_crawl::Consequence;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::{limits, path};

use crate::fix::Fixes;
use crate::{Change, DocKind, Project};

pub(super) fn check(project: &Project, fixes: &mut Fixes) -> Vec<Diagnostic> {
    let (mut findings, mut first_in) = (Vec::new(), BTreeMap::new());
    for (count, (doc, index, trigger)) in project.all_triggers().enumerate() {
        let (id, file) = (&trigger.id, || DocKind::Triggers.id(doc.clone()).file());
        if count == limits::TRIGGERS {
            findings.push(Diagnostic::error(
                "limit",
                file(),
                path!["triggers", index],
                format!("the project is past the limit of {} triggers", limits::TRIGGERS),
            ));
        }
        if id.trim().is_empty() {
            findings.push(Diagnostic::error(
                "empty_id",
                file(),
                path!["triggers", index, "id"],
                "a trigger needs an id",
            ));
        } else if let Some(first) = first_in.insert(id, doc) {
            let message =
                format!("another trigger, in {}, is also named {id}", DocKind::Triggers.id(first.clone()).file());
            findings.push(
                Diagnostic::error("duplicate_id", file(), path!["triggers", index, "id"], message)
                    .help("rename one of the two"),
            );
        }
        for (position, consequence) in trigger.consequences.iter().enumerate() {
            if let Consequence::SetTerrain { terrain, .. } = consequence
                && project.manifest.terrain_kinds().get(*terrain).is_none()
            {
                let path = path!["triggers", index, "consequences", position, "terrain"];
                let found = Diagnostic::error(
                    "unknown_terrain",
                    file(),
                    path,
                    format!("the symbol `{terrain}` is no kind of terrain"),
                );
                findings.push(found.help("declare it under `terrain` in the project settings"));
            }
        }
        for (position, _) in trigger.conditions.iter().enumerate().filter(|(_, condition)| condition.consumes()) {
            let path = path!["triggers", index, "conditions", position];
            let message = format!("a condition of {id} uses up an item, which only a gate can do");
            findings.push(Diagnostic::error("consuming_condition", file(), path, message).help("remove `consumes`"));
        }
    }
    for (doc, file) in project.triggers.iter() {
        for index in 0..file.loose.len() {
            let found = Diagnostic::warning(
                "loose_node",
                DocKind::Triggers.id(doc.clone()).file(),
                path!["loose", index],
                "this node is wired to no event, so it does nothing",
            );
            let title = "Delete the nodes that are wired to nothing".to_owned();
            fixes.add(project, &found, title, DocKind::Triggers.id(doc.clone()), Change::Remove(path!["loose", index]));
            findings.push(found.help("wire it into a trigger, or delete it"));
        }
    }
    findings
}
