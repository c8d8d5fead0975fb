//! Making a pipeline from a recipe.

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_procgen::Recipe;

use crate::names::uses_in;
use crate::{DocKind, Document, Level, Project};

impl Project {
    /// Adds a recipe's pipeline under an id, with what it needs: levels named `ID_vault` and the like,
    /// and the items and kinds of terrain that the project lacks. An error changes nothing.
    pub fn create_from_recipe(&mut self, id: &str, recipe: &Recipe) -> Result<(), String> {
        self.check_new_id(DocKind::Pipeline, id)?;
        let (mut made, mut pipeline) = (self.clone(), Document::Pipeline(recipe.pipeline.clone().into()));
        let uses = uses_in(&DocKind::Pipeline.id(id), &pipeline);
        for (old, painted) in recipe.sources.levels.iter() {
            let numbered = (2..100).map(|number| format!("{id}_{old}_{number}"));
            let mut ids = std::iter::once(format!("{id}_{old}")).chain(numbered);
            let new = ids.find(|new| made.check_new_id(DocKind::Level, new).is_ok());
            let new = Id::from(new.unwrap_or_else(|| format!("{id}_{old}")));
            let (terrain, areas, entities) = (painted.terrain.clone(), painted.areas.clone(), painted.entities.clone());
            made.create(&new, Document::Level(Level { terrain, areas, entities, ..Level::default() }.into()))?;
            let naming = uses.iter().filter(|used| used.name.kind == Names::Level && used.name.id == *old);
            naming.for_each(|used| used.rewrite(&mut pipeline, &new));
        }
        for (symbol, kind) in recipe.sources.terrain.iter() {
            let own = made.manifest.terrain.entry(*symbol).or_insert_with(|| kind.clone());
            if own.walkable != kind.walkable {
                let (needed, name) = (if kind.walkable { "can" } else { "cannot" }, kind.name.to_lowercase());
                return Err(format!(
                    "the recipe paints `{symbol}` as {name}, which {needed} be walked on, unlike the project's {}",
                    own.name
                ));
            }
        }
        for (item, kind) in &recipe.items {
            made.manifest.items.entry(item.clone()).or_insert_with(|| kind.clone());
        }
        made.create(id, pipeline)?;
        *self = made;
        Ok(())
    }
}
