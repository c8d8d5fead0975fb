//! Entities and the party as they look when play begins, for the editor's canvases, pictures of a level and the title screen.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_animation::{Animated, Animator, ClipSet, Machine, Still, signals};
use barrow_crawl::{Entity, EntityKind};
use barrow_engine::grid::Dir;
use barrow_tiles::{Art, DrawList, Paint, PixelRect, Quad};
use barrow_triggers::FlagValue;

use crate::{Project, still_quad};

/// A graph and its clips, whether the thing is open or on, and whether it is locked.
type Rest = (Animated, bool, bool);

/// Draws the entities of a project. Each graph is run once, however many entities have it.
pub struct Looks<'a> {
    project: &'a Project,
    stills: RefCell<BTreeMap<Rest, Option<Still>>>,
}

impl Project {
    /// How its entities look.
    pub fn looks(&self) -> Looks<'_> {
        Looks { project: self, stills: RefCell::default() }
    }

    /// Whether a door is open, or a lever pulled, when play begins.
    pub(crate) fn begins_active(&self, entity: &Entity) -> bool {
        match &entity.kind {
            EntityKind::Door(door) => door.open,
            EntityKind::Lever { flag } => self.manifest.flags.get(flag) == Some(&FlagValue::Bool(true)),
            _ => false,
        }
    }
}

/// One frame of a figure that stands on a cell, at the size that its clip set gives it.
pub fn still_on_cell(clips: &ClipSet, sheet: Paint, still: &Still, cell: PixelRect) -> Quad {
    let scale = clips.cell_pixels.map_or(1.0, |pixels| cell.w / pixels.max(1) as f32);
    still_quad(sheet, still, [cell.x + cell.w / 2.0, cell.bottom()], scale)
}

impl Looks<'_> {
    /// The frame that a graph comes to rest on.
    fn settle(&self, (animated, is_active, is_locked): &Rest) -> Option<Still> {
        let (graph, clips) =
            (self.project.animations.get(&animated.graph)?, self.project.clip_sets.get(&animated.clips)?);
        let mut animator = Animator::new(Arc::new(Machine::new(graph.clone(), clips.clone())), 60);
        let told = [
            (signals::OPEN, *is_active),
            (signals::ON, *is_active),
            (signals::LOCKED, *is_locked),
            (signals::HEALTH, true),
        ];
        told.into_iter().for_each(|(signal, is_on)| _ = animator.set(signal, is_on));
        animator.settle(0.0);
        clips.stills(&animator.pose(), Dir::South).into_iter().next()
    }

    fn resting(&self, rest: Rest, art: &Art, cell: PixelRect) -> Option<Quad> {
        let clips = self.project.clip_sets.get(&rest.0.clips)?;
        let sheet = art.image(clips.image()?)?;
        let still = (*self.stills.borrow_mut().entry(rest).or_insert_with_key(|rest| self.settle(rest)))?;
        Some(still_on_cell(clips, sheet, &still, cell))
    }

    fn figure(&self, list: &DrawList, entity: &Entity, cell: PixelRect) -> Option<Quad> {
        let manifest = &self.project.manifest;
        let animated = entity.animated(&manifest.animations, &manifest.monsters, &manifest.entity_types)?;
        let is_locked = matches!(&entity.kind, EntityKind::Door(door) if door.locked);
        self.resting((animated.clone(), self.project.begins_active(entity), is_locked), list.art(), cell)
    }

    /// The frame that the party's animation rests on, if it has one on a sheet.
    pub fn party(&self, art: &Art, cell: PixelRect) -> Option<Quad> {
        self.resting((self.project.manifest.animations.party.clone()?, false, false), art, cell)
    }

    /// An entity on a cell: the frame that its animation rests on, or else its sprite at a time in milliseconds.
    /// A model has no frames, so its entity has its sprite too.
    pub fn quad(&self, list: &DrawList, entity: &Entity, cell: PixelRect, millis: u64) -> Quad {
        let sprite = || list.sprite_at(&self.project.sprite_of(entity, list.art()), cell, millis);
        self.figure(list, entity, cell).unwrap_or_else(sprite)
    }
}
