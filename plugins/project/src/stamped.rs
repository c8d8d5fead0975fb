//! The names that stamps make of a prefab's, such as `vault_lever`, and how they follow a rename of one of their parts.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_procgen::passes::Stamp;
use barrow_procgen::{Painted, within};

use crate::rename::rekey;
use crate::{Name, Project};

/// A prefab's own names.
fn names_in(prefab: &Painted) -> impl Iterator<Item = (Names, &Id)> {
    let on_it =
        prefab.entities.keys().map(|id| (Names::Entity, id)).chain(prefab.areas.keys().map(|id| (Names::Area, id)));
    let triggers = prefab.wiring.triggers.iter().map(|trigger| (Names::Trigger, &trigger.id));
    on_it.chain(triggers).chain(prefab.wiring.flags.keys().map(|id| (Names::Flag, id)))
}

/// What one of those is called in a stamp on a level.
fn stamped(kind: Names, [level, stamp, own]: [&Id; 3]) -> Name {
    let id = within(stamp, own);
    Name::new(kind, Some(level), if kind.is_in_level() { id } else { within(level, &id) })
}

impl Project {
    /// Each stamped name that changes when a level, a role, or something of a prefab is renamed, with its new id.
    fn restamped(&self, name: &Name, new: &Id) -> BTreeMap<Name, Id> {
        let mut changes = BTreeMap::new();
        for (level, pipeline) in self.levels.iter().filter_map(|(id, level)| Some((id, self.pipeline_of(level)?))) {
            let sources = self.sources_for(pipeline);
            let passes = [pipeline].into_iter().chain(sources.pipelines.values()).flat_map(|it| &it.passes);
            for pass in passes.filter_map(|entry| entry.pass.downcast_ref::<Stamp>()) {
                let prefabs = || pass.prefabs.iter().filter_map(|row| sources.levels.get_key_value(&row.level));
                // Another prefab of the table may go on giving out the old name.
                let is_shared = |(id, prefab): (&Id, &Painted)| {
                    name.level.as_ref().is_some_and(|own| own != id)
                        && names_in(prefab).any(|it| it == (name.kind, &name.id))
                };
                let is_role = name.kind.is_in_level() && name.level.as_ref() == Some(level) && pass.role == name.id;
                let renamed = Stamp { role: if is_role { new.clone() } else { pass.role.clone() }, ..pass.clone() };
                let level_now = if name.kind == Names::Level && name.id == *level { new } else { level };
                for (prefab, (kind, own)) in prefabs().flat_map(|(id, it)| names_in(it).map(move |own| (id, own))) {
                    let is_it = Name::new(kind, Some(prefab), own.clone()) == *name && !prefabs().any(is_shared);
                    let is_global = !kind.is_in_level();
                    if is_it || (is_global && (is_role || level_now != level)) {
                        let own_now = if is_it { new } else { own };
                        changes.extend(pass.names().zip(renamed.names()).map(|(stamp, stamp_now)| {
                            (stamped(kind, [level, &stamp, own]), stamped(kind, [level_now, &stamp_now, own_now]).id)
                        }));
                    }
                }
            }
        }
        changes
    }

    /// Has the stamped names follow a rename that is about to be made, and returns how many uses did. An error changes nothing.
    pub(crate) fn follow_in_stamps(&mut self, name: &Name, new: &Id) -> Result<usize, String> {
        let changes = self.restamped(name, new);
        let mut now = changes.iter().map(|(old, id)| Name { id: id.clone(), ..old.clone() });
        if let Some(taken) = now.find(|name| self.definition(name).is_some()) {
            return Err(format!(
                "a stamp would give out {}, and another {} has that name",
                taken.id,
                taken.kind.noun()
            ));
        }
        for (old, new) in &changes {
            match old.level.as_ref() {
                Some(level) => self.move_hand_edits(level, (old.kind, &old.id), new),
                None if self.manifest.flags.contains_key(&old.id) && old.kind == Names::Flag => {
                    rekey(&mut self.manifest.flags, &old.id, new)
                }
                None => {}
            }
        }
        Ok(self.repoint_all(&changes))
    }
}
