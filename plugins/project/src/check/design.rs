//! Lints: things that are allowed, but are probably not what the designer meant.

use std::collections::BTreeSet;

use barrow_crawl::EntityKind;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::meta::Names;
use barrow_engine::text::nearest;
use barrow_engine::{Id, path};
use barrow_triggers::Consequence;

use crate::{Compiled, DocId, DocKind};

pub(super) fn check(compiled: &Compiled) -> Vec<Diagnostic> {
    let mut findings = unwritten_flags(compiled);
    findings.extend(doors_that_stay_locked(compiled));
    let (manifest, file) = (&compiled.project.manifest, DocId::manifest().file());
    let has_goal =
        compiled.levels.values().any(|level| level.entities.values().any(|entity| entity.kind == EntityKind::Goal));
    if !has_goal && !compiled.findings.iter().any(Diagnostic::is_error) {
        findings.push(
            Diagnostic::warning("no_goal", &file, path!["start"], "no level has a Goal, so the game cannot be won")
                .help("place one"),
        );
    }
    if manifest.party.iter().all(|member| member.hp == 0) {
        findings.push(Diagnostic::warning(
            "no_party",
            &file,
            path!["party"],
            "the party has no living member, so it can pick nothing up",
        ));
    }
    findings
}

fn unwritten_flags(compiled: &Compiled) -> Vec<Diagnostic> {
    let flags = || {
        compiled.uses.iter().filter(|used| used.name.kind == Names::Flag && used.is_live() && !used.name.id.is_empty())
    };
    let written: BTreeSet<&Id> = flags().filter(|used| used.writes_flag()).map(|used| &used.name.id).collect();
    // A starting value is a fine thing for a condition to read, but it emits no event for a pattern.
    let is_set =
        |used: &crate::Use| used.owner != "FlagSet" && compiled.project.manifest.flags.contains_key(&used.name.id);
    let unwritten = flags().filter(|used| !written.contains(&used.name.id) && !is_set(used));
    let finding = |(count, used): (usize, &crate::Use)| {
        let flag = &used.name.id;
        let near =
            (count < super::names::SUGGESTIONS).then(|| nearest(flag, written.iter().map(|id| id.as_str()))).flatten();
        let help =
            near.map_or("write it with a lever or a consequence".to_owned(), |near| format!("did you mean {near}?"));
        Diagnostic::warning(
            "flag_never_written",
            used.doc.file(),
            used.path.clone(),
            format!("nothing writes the flag {flag}"),
        )
        .help(help)
    };
    unwritten.enumerate().map(finding).collect()
}

fn doors_that_stay_locked(compiled: &Compiled) -> Vec<Diagnostic> {
    let consequences = compiled.project.all_triggers().flat_map(|(_, _, trigger)| &trigger.consequences);
    let freed: BTreeSet<(&Id, &Id)> = consequences
        .filter_map(|consequence| match consequence {
            Consequence::SetDoorState { level, door, open, locked, .. }
                if *open == Some(true) || *locked == Some(false) =>
            {
                Some((level, door))
            }
            _ => None,
        })
        .collect();
    let mut findings = Vec::new();
    for (level, id, entity) in
        compiled.levels.iter().flat_map(|(level, doc)| doc.entities.iter().map(move |(id, entity)| (level, id, entity)))
    {
        if matches!(&entity.kind, EntityKind::Door(door) if door.locked && !door.open) && !freed.contains(&(level, id))
        {
            let found = Diagnostic::warning(
                "door_never_opens",
                DocKind::Level.id(level.clone()).file(),
                path!["entities", id],
                format!("the door {id} is locked, and no trigger opens or unlocks it"),
            );
            findings.push(found.help("wire a trigger to it, or give it a gate in place of the lock"));
        }
    }
    findings
}
