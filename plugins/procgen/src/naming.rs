//! The names inside entities and triggers, which follow when a prefab is stamped and when a map becomes a level.

use barrow_engine::meta::Names;
use barrow_engine::walk::{Around, walk};
use barrow_engine::{Id, path};
use bevy_reflect::PartialReflect;
use smol_str::format_smolstr;

use crate::Map;

/// What a map calls its own level, until [`Map::settle_in`] says which that is.
pub(crate) const THIS_LEVEL: &str = "@this";

/// A name in a value: its kind, the level that it belongs to if it needs one, and its id.
pub type Mention<'a> = (Names, Option<&'a Id>, &'a Id);

/// Visits every name in a value that lies in `level`.
pub(crate) fn mentions<'a>(
    value: &'a dyn PartialReflect,
    level: Option<&'a Id>,
    mut visit: impl FnMut(&[path::Step], Mention<'a>),
) {
    walk(value, &mut Vec::new(), Around { level, ..Around::default() }, &mut |path, value, around| {
        if let Some((&kind, id)) = around.declared::<Names>().zip(value.try_downcast_ref()) {
            visit(path, (kind, around.level.filter(|_| kind.is_in_level()), id));
        }
    });
}

/// Replaces each name in a value for which `new` has another.
pub fn rename(value: &mut dyn PartialReflect, level: Option<&Id>, new: impl Fn(Mention) -> Option<Id>) {
    let mut changes = Vec::new();
    mentions(value, level, |path, mention| changes.extend(new(mention).map(|id| (path.to_vec(), id))));
    for (path, id) in changes {
        let field = path.iter().try_fold(&mut *value, path::child_mut).and_then(path::without_option);
        if let Some(field) = field.and_then(|field| field.try_downcast_mut()) {
            *field = id;
        }
    }
}

/// A name within another, such as `vault_lever`.
pub fn within(outer: &str, name: &str) -> Id {
    format_smolstr!("{outer}_{name}")
}

impl Map {
    /// Makes it the map of a level: stamped prefabs then name that level, and their triggers and
    /// flags begin with its id, so that no other level shares them.
    pub fn settle_in(&mut self, level: &Id) {
        let flags = std::mem::take(&mut self.wiring.flags);
        let new = |(kind, _, id): Mention| match kind {
            Names::Level if id == THIS_LEVEL => Some(level.clone()),
            Names::Flag if flags.contains_key(id) => Some(within(level, id)),
            _ => None,
        };
        self.entities.values_mut().for_each(|entity| rename(&mut entity.kind, None, new));
        for trigger in &mut self.wiring.triggers {
            rename(trigger, None, new);
            trigger.id = within(level, &trigger.id);
        }
        self.wiring.flags = flags.into_iter().map(|(flag, value)| (within(level, &flag), value)).collect();
    }
}
