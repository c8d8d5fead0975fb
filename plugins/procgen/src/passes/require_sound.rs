//! Turning down maps that cannot be won, or on which a player can get stuck.

use std::sync::Arc;

use barrow_crawl::{Content, Entity, EntityKind, Floor, Game, Interpreter};
use barrow_engine::shared::Shared;
use barrow_search::{Budget, Limits, Verdict, prove};

use super::prelude::*;
use crate::naming::THIS_LEVEL;
use crate::{MOST_RETRIES, Map, goal_of, start_of};

/// Requires that the map so far is sound: the party can get from its start to its goal, and cannot get stuck on the
/// way. If it is not, or if a pass before this one fails, the pipeline begins again with other draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct RequireSound {
    /// The level that the map is played as, so that the triggers which name it count. Without one, only those of
    /// stamped prefabs and those that name no level do.
    #[reflect(@Names::Level)]
    pub level: Option<Id>,
    /// How many states the search may visit. A map that takes more is turned down.
    #[reflect(@Bounds(1.0, 1_000_000.0))]
    pub budget: u32,
    /// How many times to begin again before the run fails.
    #[reflect(@Bounds(0.0, MOST_RETRIES as f64))]
    pub retries: u32,
}

impl Default for RequireSound {
    fn default() -> Self {
        Self { level: None, budget: 10_000, retries: 20 }
    }
}

impl RequireSound {
    /// The map as a game of its own. Stairs to other levels lead nowhere in it.
    fn alone(&self, ctx: &GenContext) -> Option<Content> {
        let (level, story) = (self.level.clone().unwrap_or(THIS_LEVEL.into()), &ctx.sources().story);
        let mut map: Map = ctx.clone().into_map(0, None);
        map.settle_in(&level);
        let ends = [(start_of(&map.entities)?, EntityKind::Start), (goal_of(&map.entities)?, EntityKind::Goal)];
        // Where the map has a goal of its own, a trigger may be hiding it.
        for (at, kind) in ends {
            if !map.entities.values().any(|entity| entity.kind == kind && entity.at == at) {
                map.entities.insert(format!("@{}", map.entities.len()).into(), Entity::new(at, kind));
            }
        }
        let dungeon = story.dungeons.get(&level).cloned().unwrap_or(Some(level.clone()));
        let entities = map.entities.iter().map(|(id, entity)| (id.clone(), entity.clone().into())).collect();
        let floor = Floor::new(level.clone(), dungeon, map.terrain(), map.areas.into(), Shared::new(entities));

        Some(Content {
            start: level.clone(),
            party: if story.party.is_empty() { vec![Default::default()] } else { story.party.clone() },
            flags: map.wiring.starting_flags().chain(story.flags.clone()).collect(),
            items: story.items.clone(),
            monsters: story.monsters.clone(),
            terrain: (*ctx.sources().terrain).clone(),
            puzzles: story.puzzles.clone(),
            levels: [(level, floor)].into(),
            triggers: Interpreter::new(story.triggers.iter().cloned().chain(map.wiring.triggers).collect()),
            quests: story.quests.clone(),
            ..Content::default()
        })
    }
}

impl Pass for RequireSound {
    fn name(&self) -> &str {
        "RequireSound"
    }

    fn needs(&self) -> Vec<Need> {
        vec![Need::Story]
    }

    fn wants(&self) -> Vec<Named> {
        [super::StartAndGoal::START, super::StartAndGoal::GOAL].map(|id| Named::Entity(id.into())).into()
    }

    fn retries(&self) -> u32 {
        self.retries
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let Some(content) = self.alone(ctx) else { return ctx.fail("the map has lost its start or its goal") };
        let game = Game::new(Arc::new(content), 0);
        let limits = Limits { budget: Budget(self.budget as usize), progress: ctx.progress().clone() };
        let proof = prove(game.content(), game.state(), &limits);
        if proof.verdict != Verdict::Sound {
            ctx.fail(format!("the map is not sound ({})", proof.explanation.trim_end_matches('.')));
        }
    }
}
