//! A way to another level.

use barrow_crawl::{Entity, EntityKind};

use super::StartAndGoal;
use super::prelude::*;

/// Puts stairs on the cell of an entity that an earlier pass gave out. If that is a goal, it becomes a
/// marker, so that reaching it does not end the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Stairs {
    /// The name of the stairs.
    #[reflect(@RoleName)]
    pub name: Id,
    /// Where they stand: `goal`, `start`, a role, or an entity of a prefab.
    #[reflect(@RoleName)]
    pub at: Id,
    /// The level that they lead to.
    #[reflect(@Names::Level)]
    pub level: Id,
    /// The entity or the role that the party arrives on.
    #[reflect(@Names::Entity)]
    pub to: Id,
    /// Whether they look as if they lead up.
    pub up: bool,
}

impl Default for Stairs {
    fn default() -> Self {
        Self {
            name: "stairs".into(),
            at: StartAndGoal::GOAL.into(),
            level: Id::default(),
            to: StartAndGoal::START.into(),
            up: false,
        }
    }
}

impl Pass for Stairs {
    fn name(&self) -> &str {
        "Stairs"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn wants(&self) -> Vec<Named> {
        vec![Named::Entity(self.at.clone())]
    }

    fn gives(&self, _: &Sources) -> Vec<Named> {
        vec![Named::Entity(self.name.clone())]
    }

    fn complaint(&self, _: &Sources) -> Option<(&'static str, String)> {
        self.name.is_empty().then(|| ("name", "the stairs need a name".into()))
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let Some(under) = ctx.entities().get(&self.at).cloned() else {
            return ctx.fail(format!("{} is no longer on the map", self.at));
        };
        let in_the_way =
            |(id, entity): &(&Id, &Entity)| **id == self.name || entity.at == under.at && entity.kind.is_usable();
        if let Some((other, _)) = ctx.entities().iter().find(in_the_way) {
            return ctx.fail(format!("{other} already has the name or the cell of these stairs"));
        }
        if under.kind == EntityKind::Goal {
            ctx.place(self.at.clone(), Entity::new(under.at, EntityKind::Marker));
        }
        let stairs = barrow_crawl::Stairs { level: self.level.clone(), to: self.to.clone(), ..Default::default() };
        let sprite = self.up.then(|| "stairs_up".into());
        ctx.place(self.name.clone(), Entity { sprite, ..Entity::new(under.at, EntityKind::Stairs(stairs)) });
    }
}
