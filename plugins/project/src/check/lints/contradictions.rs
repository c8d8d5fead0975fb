//! Conditions that can never all be true.

use std::collections::BTreeMap;

use barrow_engine::path::Path;
use barrow_engine::{Id, path};
use barrow_triggers::{Condition, DoorIs, FlagValue, Pattern};

use super::Lint;
use crate::wiring::{Site, Subject, Wiring};
use crate::{Change, Compiled, DocId};

/// Each pair is compared, so only the first so many of one list are.
const MOST: usize = 100;

/// Whether the second holds wherever the first does.
fn implies(first: &Condition, second: &Condition) -> bool {
    use Condition as C;
    match (first, second) {
        (
            C::FlagAtLeast { key, value } | C::FlagEquals { key, value: FlagValue::Int(value) },
            C::FlagAtLeast { key: other, value: least },
        ) => key == other && value >= least,
        (C::CoinsAtLeast { amount }, C::CoinsAtLeast { amount: least }) => amount >= least,
        (C::HasItem { item, .. }, C::HasItem { item: other, .. }) => item == other,
        (C::InArea { level, .. }, C::OnLevel { level: other }) => level == other,
        (_, C::Any(parts)) if parts.iter().any(|part| implies(first, part)) => true,
        _ => first == second,
    }
}

/// Whether the second fails wherever the first holds.
fn excludes(first: &Condition, second: &Condition) -> bool {
    use Condition as C;
    match (first, second) {
        (_, C::Not(inner)) => implies(first, inner),
        (_, C::Any(parts)) => parts.iter().all(|part| excludes(first, part) || excludes(part, first)),
        (C::FlagEquals { key, value }, C::FlagEquals { key: other, value: wanted }) => key == other && value != wanted,
        (C::FlagEquals { key, .. }, C::FlagAtLeast { key: other, .. }) => key == other && !implies(first, second),
        (
            C::OnLevel { level } | C::InArea { level, .. },
            C::OnLevel { level: other } | C::InArea { level: other, .. },
        ) => level != other,
        (
            C::DoorIs { level, door, state: DoorIs::Open },
            C::DoorIs { level: on, door: other, state: DoorIs::Closed },
        ) => (level, door) == (on, other),
        _ => false,
    }
}

/// Collects the conditions that must all hold for this one to, each with its path.
fn required<'a>(condition: &'a Condition, path: Path, all: &mut Vec<(Path, &'a Condition)>) {
    match condition {
        Condition::All(parts) => parts
            .iter()
            .enumerate()
            .for_each(|(index, part)| required(part, [path.clone(), path![0, index]].concat(), all)),
        _ if all.len() < MOST => all.push((path, condition)),
        _ => {}
    }
}

fn listed<'a>(site: &Site, conditions: &'a [Condition]) -> Vec<(Path, &'a Condition)> {
    let mut all = Vec::new();
    for (index, condition) in conditions.iter().enumerate() {
        required(condition, [site.path.clone(), path!["conditions", index]].concat(), &mut all);
    }
    all
}

/// `given` is what the event itself has just made true.
fn clash(site: &Site, given: Option<&Condition>, all: &[(Path, &Condition)]) -> Option<Lint> {
    all.iter().enumerate().find_map(|(index, (path, second))| {
        let mut before = given.into_iter().chain(all[..index].iter().map(|(_, first)| *first));
        let first = before.find(|first| excludes(first, second) || excludes(second, first))?;
        let message = format!("\"{first}\" and \"{second}\" are never both true, in {}", site.owner);
        let lint = Lint::new(
            "contradiction",
            Site { path: path.clone(), ..site.clone() },
            message,
            "remove one, or put them under Any",
        );
        Some(lint.fix(format!("Remove \"{second}\""), Change::Remove(path.clone())))
    })
}

pub(super) fn check(compiled: &Compiled, wiring: &Wiring) -> Vec<Lint> {
    let (mut lints, mut watchers) = (Vec::new(), BTreeMap::<&Id, usize>::new());
    for signal in &wiring.signals {
        if let Pattern::FlagSet { key, .. } = signal.pattern {
            *watchers.entry(key).or_default() += signal.watchers.len();
        }
    }
    for wired in &wiring.triggers {
        // Another watcher may have rewritten the flag before this trigger is asked.
        let given = match &wired.trigger.when {
            Pattern::FlagSet { key, value: Some(value) } if watchers.get(key) == Some(&1) => {
                Some(Condition::FlagEquals { key: key.clone(), value: value.clone() })
            }
            _ => None,
        };
        lints.extend(clash(&wired.site, given.as_ref(), &listed(&wired.site, &wired.trigger.conditions)));
    }
    for (level, doc) in &compiled.levels {
        for (id, gate) in doc.entities.iter().filter_map(|(id, entity)| Some((id, entity.kind.gate()?))) {
            let mut all = Vec::new();
            required(gate, path!["entities", id, "kind", 0, "gate"], &mut all);
            lints.extend(clash(&Site::of_entity(level, id), None, &all));
        }
    }
    for (id, quest) in &compiled.project.manifest.quests {
        for (index, objective) in quest.objectives.iter().enumerate() {
            let site = Site {
                doc: DocId::manifest(),
                path: path!["quests", id, "objectives", index],
                owner: Subject::Quest(id.clone()),
            };
            lints.extend(clash(&site, None, &listed(&site, &objective.conditions)));
        }
    }
    lints
}
