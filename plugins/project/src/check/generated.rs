//! Names on generated levels, where what a pipeline promises and what one seed gives can differ.

use barrow_crawl::EntityKind;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::meta::Names;

use crate::{Compiled, Use};

/// Whether a generated level has what is named, on its current seed. `None` for any other name.
pub(super) fn is_on_map(compiled: &Compiled, used: &Use) -> Option<bool> {
    let level = compiled.levels.get(used.name.level.as_ref()?).filter(|level| level.generated.is_some())?;
    let entity = level.entities.get(&used.name.id);
    match used.wants {
        Names::Area => Some(level.areas.contains_key(&used.name.id)),
        Names::Entity => Some(entity.is_some()),
        Names::Door => Some(entity.is_some_and(|entity| matches!(entity.kind, EntityKind::Door(_)))),
        _ => None,
    }
}

/// The finding for a name that is on the map though nothing promises it, or the other way round.
pub(super) fn mismatch(used: &Use, on_map: bool, unknown: &'static str) -> Option<Diagnostic> {
    let (noun, id, level) = (used.wants.noun(), &used.name.id, used.name.level.as_ref()?);
    if !on_map {
        let message =
            format!("the pipeline of {level} gives out the {noun} {id}, but on this seed it was removed afterwards");
        return Some(
            super::finding(unknown, &used.doc, used.path.clone(), message)
                .help("look for a pass or an edit that walls it in"),
        );
    }
    // A scenario has a seed of its own, so it may rest on what that gives.
    used.is_live().then(|| {
        let message = format!("the level {level} has the {noun} {id} on this seed, but may not on another");
        Diagnostic::warning("only_on_this_seed", used.doc.file(), used.path.clone(), message)
            .help("name a role, or an entity that a pass gives out on every seed")
    })
}
