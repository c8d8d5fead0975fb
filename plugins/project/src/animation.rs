//! Which graph plays which clips, and renaming a clip wherever that link reaches.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_animation::{Animated, ClipSet, Graph, Library, Machine};
use barrow_engine::Id;
use barrow_engine::grid::Dir;
use barrow_engine::meta::Names;

use crate::{Name, Project};

/// What a new graph can start as, each with its title.
pub fn starting_graphs() -> impl Iterator<Item = (&'static str, Graph)> {
    let texts = [
        (
            "A figure: idle, walk, attack, flinch and fall",
            include_str!("../../../projects/keep/animations/figure.animation.ron"),
        ),
        ("A door: closed, opening and open", include_str!("../../../projects/keep/animations/door.animation.ron")),
    ];
    let read = |(title, text)| Some((title, Graph { preview: None, ..barrow_engine::text::read(text).value.ok()? }));
    std::iter::once(("No states", Graph::default())).chain(texts.into_iter().filter_map(read))
}

impl Project {
    /// Each graph and clip set that something in the game names together.
    pub fn animated(&self) -> BTreeSet<&Animated> {
        let (manifest, cast) = (&self.manifest, &self.manifest.animations);
        let entities = self.levels.values().flat_map(|level| level.entities.values());
        ([&cast.party, &cast.rivals, &cast.doors, &cast.levers].into_iter())
            .chain(manifest.monsters.values().map(|kind| &kind.animation))
            .chain(manifest.entity_types.values().map(|kind| &kind.animation))
            .chain(entities.map(|entity| &entity.animation))
            .flatten()
            .collect()
    }

    /// Those, and each graph with the clips that it is previewed on.
    pub fn pairings(&self) -> BTreeSet<Animated> {
        let previewed = (self.animations.iter())
            .filter_map(|(id, graph)| Some(Animated { graph: id.clone(), clips: graph.preview.clone()? }));
        self.animated().into_iter().cloned().chain(previewed).collect()
    }

    /// The clip sets that a graph plays, the one of its preview first.
    pub fn clip_sets_of(&self, graph: &str) -> Vec<(&Id, &ClipSet)> {
        let preview = self.animations.get(graph).and_then(|graph| graph.preview.as_ref());
        let pairs = self.pairings().into_iter().filter(|pair| pair.graph == graph);
        let mut sets: Vec<_> =
            pairs.filter_map(|pair| self.clip_sets.get_key_value(&pair.clips)).map(|(id, set)| (id, &**set)).collect();
        sets.sort_by_key(|(id, _)| Some(*id) != preview);
        sets
    }

    pub(crate) fn animation_library(&self) -> Library {
        let machine = |pair: &Animated| {
            let (graph, clips) = (self.animations.get(&pair.graph)?, self.clip_sets.get(&pair.clips)?);
            Some((pair.clone(), Arc::new(Machine::new(graph.clone(), clips.clone()))))
        };
        Library {
            cast: self.manifest.animations.clone(),
            machines: self.animated().into_iter().filter_map(machine).collect(),
        }
    }

    /// The names by which graphs ask for a clip of a set.
    pub fn names_of_clip(&self, set: &str, clip: &Id) -> Vec<Name> {
        let pairs = self.pairings().into_iter().filter(|pair| pair.clips == set);
        let plays =
            |pair: &Animated| self.animations.get(&pair.graph).is_some_and(|graph| graph.clips().contains(clip));
        pairs.filter(plays).map(|pair| Name::new(Names::Clip, Some(&pair.graph), clip.clone())).collect()
    }

    /// Renames a clip of a set, and returns how many uses followed. The graphs that play it follow, and so
    /// does the clip of that name in their other sets, or those would lose it. An error changes nothing.
    pub fn rename_clip(&mut self, set: &Id, old: &Id, new: &str) -> Result<usize, String> {
        let new = Id::from(new.trim());
        if !self.clip_sets.get(set).is_some_and(|set| set.clips.contains_key(old)) {
            return Err(format!("the clip set {set} has no clip named {old}"));
        } else if new.is_empty() {
            return Err("a name cannot be empty".into());
        } else if new == *old {
            return Ok(0);
        }
        let (mut sets, mut names, mut frontier) = (BTreeSet::from([set.clone()]), BTreeSet::new(), vec![set.clone()]);
        while let Some(set) = frontier.pop() {
            for name in self.names_of_clip(&set, old) {
                let others = self.clip_sets_of(name.level.as_deref().unwrap_or_default());
                let others = others.into_iter().filter(|(_, set)| set.clips.contains_key(old));
                frontier.extend(others.map(|(id, _)| id.clone()).filter(|id| sets.insert(id.clone())));
                names.insert(name);
            }
        }
        let mut renamed = self.clone();
        let variants = Dir::ALL.map(|facing| (ClipSet::variant(old, facing), ClipSet::variant(&new, facing)));
        for (id, set) in renamed.clip_sets.iter_mut().filter(|(id, _)| sets.contains(*id)) {
            for (old, new) in std::iter::once((old.clone(), new.clone())).chain(variants.clone()) {
                if !set.rename(&old, &new) {
                    return Err(format!("the clip set {id} has a clip named {new} already"));
                }
            }
        }
        let uses = names.iter().map(|name| renamed.repoint(name, &new)).sum();
        *self = renamed;
        Ok(uses)
    }
}
