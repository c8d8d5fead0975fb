//! Locked doors, and their keys.

use barrow_crawl::{Door, Entity, EntityKind};
use barrow_engine::meta::Prose;
use barrow_triggers::Condition;
use bevy_reflect::std_traits::ReflectDefault;
use smol_str::format_smolstr;

use super::StartAndGoal;
use super::prelude::*;
use crate::zones::Plan;

/// Cuts the map into zones from the start to the goal, locks every way into each, and puts its key in the
/// zone before. Every key is needed and none is used up, so the goal can be reached in any order of opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Locks {
    /// The locks, from the start on. The key `brass` lies at the entity `brass`, and opens `brass_door`, and where
    /// there are loops `brass_door_2` and so on.
    pub locks: Vec<Lock>,
}

/// One lock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct Lock {
    /// The item that opens it. Keys are kept, so each level of a game needs its own.
    #[reflect(@Names::Item)]
    pub key: Id,
    /// What the player reads without the key.
    #[reflect(@Prose)]
    pub refusal: Id,
}

impl Default for Locks {
    fn default() -> Self {
        Self { locks: vec![Lock::default()] }
    }
}

impl Default for Lock {
    fn default() -> Self {
        Self { key: "key".into(), refusal: "It is locked.".into() }
    }
}

impl Pass for Locks {
    fn name(&self) -> &str {
        "Locks"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Floor]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn wants(&self) -> Vec<Named> {
        [StartAndGoal::START, StartAndGoal::GOAL].map(|id| Named::Entity(id.into())).into()
    }

    fn gives(&self, _: &Sources) -> Vec<Named> {
        let names =
            |lock: &Lock| [Named::Entity(lock.key.clone()), Named::Entity(lock.door(1)), Named::Door(lock.door(1))];
        self.locks.iter().flat_map(names).collect()
    }

    fn complaint(&self, _: &Sources) -> Option<(&'static str, String)> {
        let mut seen = std::collections::BTreeSet::new();
        let twice = self.locks.iter().find(|lock| !seen.insert(&lock.key))?;
        Some(("locks", format!("two locks have the key {}, so the second would stop nobody", twice.key)))
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let plan = match Plan::new(ctx, self.locks.len(), rng) {
            Ok(plan) => plan,
            Err(cause) => return ctx.fail(cause),
        };
        plan.replaced.iter().for_each(|plain| _ = ctx.remove_entity(plain));
        for (lock, zone) in self.locks.iter().zip(plan.zones) {
            let gate = Some(Condition::HasItem { item: lock.key.clone(), consumes: false });
            let refusal = Some(lock.refusal.clone()).filter(|text| !text.is_empty());
            let door = EntityKind::Door(Door { gate, refusal, ..Door::default() });
            let doors =
                zone.doors.iter().zip(1..).map(|(at, number)| (lock.door(number), Entity::new(*at, door.clone())));
            let key = Entity::new(zone.key, EntityKind::Item { item: lock.key.clone(), quantity: 1 });
            for (id, entity) in doors.chain([(lock.key.clone(), key)]) {
                if ctx.entities().contains_key(&id) {
                    return ctx.fail(format!("the name {id} is taken by another entity"));
                }
                ctx.place(id, entity);
            }
        }
    }
}

impl Lock {
    fn door(&self, number: usize) -> Id {
        if number == 1 { format_smolstr!("{}_door", self.key) } else { format_smolstr!("{}_door_{number}", self.key) }
    }
}
