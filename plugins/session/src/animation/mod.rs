//! The game's animators: part of its snapshots and its hash, and not of its saves.

mod actor;
mod fight;
mod performer;
mod things;
mod troupe;

pub use actor::{Actor, Who};
use barrow_animation::{Animated, Animator};
use barrow_crawl::{Action, Status, Thing};
use barrow_engine::Id;
use barrow_engine::grid::Dir;

use performer::Performer;
pub use troupe::Cue;
pub(crate) use troupe::{Bearing, Troupe};

use crate::Session;

/// One animator of a game, as it is now.
#[derive(Clone, Debug)]
pub struct Performance {
    /// Whose it is.
    pub who: Who,
    /// Its graph and its clip set.
    pub animated: Animated,
    /// The way that the figure faces.
    pub facing: Dir,
    /// Its state, parameters and weights.
    pub animator: Animator,
}

impl Troupe {
    fn performer(&self, who: &Who) -> Option<(&Performer, Dir)> {
        match who {
            Who::Party => self.party.as_ref().zip(Some(self.bearing.facing)),
            Who::Foe(index) => {
                let foe = self.fight.as_ref()?.foes.iter().find(|foe| foe.index == *index)?;
                Some((&foe.performer, foe.facing))
            }
            Who::Entity(id) => self.things.get(id).zip(Some(Dir::South)),
        }
    }
}

impl Session {
    /// Makes the animators anew, each at rest, from the game as it stands: at the start, after a load,
    /// and on other content. `keeps_blow` begins a blow again that had yet to land.
    pub(crate) fn rebuild_animators(&mut self, keeps_blow: bool) {
        let new = Troupe::new(self.game(), self.steps(), self.clock().rate(), self.bearing());
        if let Some((old, new)) = std::mem::replace(&mut self.troupe, new).zip(self.troupe.as_mut()) {
            new.succeed(old, keeps_blow);
        }
    }

    /// Whether an action is a blow that has begun, and is to reach the rules on its `hit`.
    pub(crate) fn winds_up(&mut self, action: Action) -> bool {
        let state = self.game.state();
        let is_blow = action == Action::Attack && state.encounter.is_some() && state.status == Status::Playing;
        is_blow && self.troupe.as_mut().is_some_and(Troupe::begin_blow)
    }

    /// Whether the party is in the middle of a blow that has not landed. Inputs wait meanwhile.
    pub fn is_striking(&self) -> bool {
        self.troupe.as_ref().is_some_and(Troupe::is_striking)
    }

    /// Runs the animators' step.
    pub(crate) fn animate(&mut self) {
        let bearing = self.bearing();
        if let Some(steps) = self.troupe.as_mut().and_then(|troupe| troupe.step(&self.game, bearing)) {
            self.land_blow(steps);
            self.troupe.iter_mut().for_each(|troupe| troupe.follow(&self.game));
        }
    }

    /// Whoever has an animator, with its graph and clips: the party, the foes, and the entities in play on its level.
    pub fn performers(&self) -> impl Iterator<Item = (Who, &Animated)> {
        let is_in_play = |id: &Id| {
            let entity = self.game.floor().and_then(|floor| floor.entities().get(id));
            entity.is_some_and(|entity| self.game.state().is_in_play(id, entity)) && self.group_in_fight() != Some(id)
        };
        self.troupe.iter().flat_map(move |troupe| {
            let party = troupe.party.iter().map(|party| (Who::Party, &party.animated));
            let foes = troupe.fight.iter().flat_map(|fight| &fight.foes);
            let things = troupe.things.performers.iter().filter(move |(id, _)| is_in_play(id));
            (party.chain(foes.map(|foe| (Who::Foe(foe.index), &foe.performer.animated))))
                .chain(things.map(|(id, thing)| (Who::Entity(id.clone()), &thing.animated)))
        })
    }

    /// The state of each animator that [`Self::performers`] has, the entities' only if they are asked for.
    pub(crate) fn animator_states(&self, of_entities: bool) -> impl Iterator<Item = (Who, &Id)> {
        let everyone = self.performers().map(|(who, _)| who);
        let asked = everyone.take_while(move |who| of_entities || !matches!(who, Who::Entity(_)));
        asked.filter_map(|who| self.troupe.as_ref()?.performer(&who).map(|(performer, _)| (who, performer.state())))
    }

    /// A number that is another whenever the animator of an entity has run a step.
    pub(crate) fn entity_animators_digest(&self) -> u64 {
        self.troupe.as_ref().map_or(0, |troupe| troupe.things.digest)
    }

    /// Someone's animator as it is now.
    pub fn performance(&self, who: &Who) -> Option<Performance> {
        let troupe = self.troupe.as_ref()?;
        let (performer, facing) = troupe.performer(who)?;
        let (animated, animator) = (performer.animated.clone(), performer.awake(troupe.beat));
        Some(Performance { who: who.clone(), animated, facing, animator })
    }

    /// How many seconds [`Self::lately`] and [`Self::cues`] reach back at most.
    pub const LATELY: u64 = 4;

    /// Someone's animator after each of the last steps, with their numbers, however the game came to this one.
    pub fn lately(&self, who: &Who) -> Vec<(u64, Animator)> {
        let Some((performer, _)) = self.troupe.as_ref().and_then(|troupe| troupe.performer(who)) else {
            return Vec::new();
        };
        let first = self.steps().saturating_sub(Self::LATELY * u64::from(self.clock().rate()));
        (first..=self.steps()).filter_map(|step| Some((step, performer.after(step)?))).collect()
    }

    /// Every animator as it is now.
    pub fn performances(&self) -> impl Iterator<Item = Performance> {
        self.performers().filter_map(|(who, _)| self.performance(&who))
    }

    /// The events that the graphs have fired in the last [`Self::LATELY`] seconds, oldest first, each at most once a
    /// step. A reader that keeps [`Self::steps`] and takes those after it gets each once, however long a frame was.
    pub fn cues(&self) -> impl DoubleEndedIterator<Item = &Cue> {
        self.troupe.iter().flat_map(|troupe| troupe.cues.iter())
    }

    /// The monster group whose foes stand around the party, and so are not on its own cell.
    pub fn group_in_fight(&self) -> Option<&Id> {
        self.troupe.as_ref()?.fight.as_ref()?.group.as_ref()
    }

    /// The animated among some things in view, then the foes, then the party.
    pub(crate) fn actors(&self, things: &[Thing]) -> Vec<Actor> {
        let (Some(troupe), between) = (&self.troupe, self.clock().between()) else { return Vec::new() };
        let things = things
            .iter()
            .filter(|thing| self.group_in_fight() != Some(&thing.id))
            .map(|thing| (Who::Entity(thing.id.clone()), [thing.at.x as f32, thing.at.y as f32], thing.layer.clone()));
        let foes = troupe.fight.iter().flat_map(|fight| &fight.foes);
        let foes = foes.map(|foe| (Who::Foe(foe.index), foe.position(troupe.beat, between), None));
        let actor = |(who, position, layer): (Who, _, _)| {
            let (performer, facing) = troupe.performer(&who)?;
            let animator = performer.awake(troupe.beat);
            let (clips, pose) = (animator.machine().clips().clone(), animator.pose_between(between));
            Some(Actor { who, clips, position, facing, layer, pose })
        };
        things.chain(foes).chain([(Who::Party, self.position(), None)]).filter_map(actor).collect()
    }
}
