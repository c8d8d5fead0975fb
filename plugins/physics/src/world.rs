//! Rapier's world, for as long as some prop moves: the props and the walls near those that do.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector,
};

use crate::yard::{Place, Places, UNIT, near};
use crate::{Body, Ground};

/// In cells. It is under a half, so that a prop goes down a corridor without touching its sides.
const RADIUS: f32 = 0.47;
/// Cells a second with which a shove starts a prop, which is a little faster than the party walks.
const SHOVE: f32 = 9.0;
/// Nothing goes faster, so nothing goes through a wall at the usual rate of steps.
const FASTEST: f32 = 24.0;
/// Walls and props this many cells from a moving prop are in the world.
const NEAR: i32 = 2;

impl Body {
    pub(crate) fn cells(self) -> i32 {
        self.travel.clamp(1, 1_024) as i32
    }

    /// The speed that the floor takes from it in a second.
    fn drag(self) -> f32 {
        SHOVE * SHOVE / (2.0 * self.cells() as f32)
    }
}

#[derive(Clone, Copy)]
struct Piece {
    handle: RigidBodyHandle,
    drag: f32,
    place: Place,
}

pub(crate) struct World {
    rapier: PhysicsWorld,
    /// The cell at Rapier's origin. Far from the origin, floats are too coarse for slow things.
    origin: Cell,
    pieces: BTreeMap<Id, Piece>,
    walls: BTreeMap<Cell, ColliderHandle>,
    /// The cells of the moving props when the surroundings were last taken from the ground.
    surveyed: Vec<Cell>,
}

/// Rapier's pipelines are only room to work in, so a copy starts with new ones.
impl Clone for World {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        let rapier = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            ccd_solver: from.ccd_solver.clone(),
            ..PhysicsWorld::default()
        };
        let (pieces, walls, surveyed) = (self.pieces.clone(), self.walls.clone(), self.surveyed.clone());
        Self { rapier, origin: self.origin, pieces, walls, surveyed }
    }
}

fn in_cells((x, y): (i32, i32)) -> Vector {
    Vector::new(x as f32, y as f32) / UNIT as f32
}

fn in_units(vector: Vector) -> (i32, i32) {
    ((vector.x * UNIT as f32).round() as i32, (vector.y * UNIT as f32).round() as i32)
}

impl World {
    pub fn new(origin: Cell, steps_per_second: u16) -> Self {
        let mut rapier = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
        rapier.integration_parameters.dt = 1.0 / f32::from(steps_per_second.max(1));
        Self { rapier, origin, pieces: BTreeMap::new(), walls: BTreeMap::new(), surveyed: Vec::new() }
    }

    fn local(&self, place: Place) -> Vector {
        let origin = Place::on(self.origin).at;
        in_cells((place.at.0.saturating_sub(origin.0), place.at.1.saturating_sub(origin.1)))
    }

    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.pieces.keys()
    }

    pub fn is_moving(&self) -> bool {
        self.pieces.values().any(|piece| piece.place.is_moving())
    }

    pub fn look_again(&mut self) {
        self.surveyed.clear();
    }

    /// Takes a prop in, unless it is in already.
    pub fn admit(&mut self, id: &Id, place: Place, body: Body) {
        if self.pieces.contains_key(id) {
            return;
        }
        let within = |value: f32, least: f32, most: f32| if value.is_nan() { least } else { value.clamp(least, most) };
        let rigid = RigidBodyBuilder::dynamic().translation(self.local(place)).linvel(in_cells(place.speed));
        let shape = ColliderBuilder::ball(RADIUS)
            .mass(within(body.weight, 0.1, 100.0))
            .friction(0.0)
            .restitution(within(body.bounce, 0.0, 1.0))
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let (handle, _) = self.rapier.insert(rigid.lock_rotations().can_sleep(false), shape);
        self.pieces.insert(id.clone(), Piece { handle, drag: body.drag(), place });
    }

    /// Gives a prop the speed with which it would stop on the middle of a cell, and returns how it then is.
    pub fn send(&mut self, id: &Id, to: Cell) -> Option<Place> {
        let (target, dt) = (self.local(Place::on(to)), self.rapier.integration_parameters.dt);
        let piece = self.pieces.get_mut(id)?;
        let body = self.rapier.bodies.get_mut(piece.handle)?;
        let way = target - body.translation();
        // Each step drags before it moves, which costs half a step's drag.
        let speed = way.normalize_or_zero() * ((2.0 * piece.drag * way.length()).sqrt() + piece.drag * dt / 2.0);
        body.set_linvel(speed, true);
        piece.place.speed = in_units(speed);
        Some(piece.place)
    }

    /// Makes the walls and the props near the moving ones those that the ground has.
    fn survey(&mut self, ground: &impl Ground, places: &mut Places) {
        let moving = || self.pieces.values().filter(|piece| piece.place.is_moving()).map(|piece| piece.place.cell());
        if moving().eq(self.surveyed.iter().copied()) {
            return;
        }
        self.surveyed = moving().collect();
        let around: BTreeSet<Cell> =
            self.surveyed.iter().flat_map(|cell| Rect::spanning(*cell, *cell).grown(NEAR).cells()).collect();
        let props: Vec<_> = self.surveyed.iter().flat_map(|cell| near(places, ground, *cell, NEAR)).collect();
        let mut gone: BTreeSet<Id> = self.pieces.keys().cloned().collect();
        for (id, place, body) in props {
            gone.remove(&id);
            self.admit(&id, place, body);
        }
        for (id, piece) in self.pieces.extract_if(.., |id, _| gone.contains(id)) {
            self.rapier.remove_body(piece.handle);
            places.get_mut(&id).into_iter().for_each(|place| *place = place.settled());
        }
        // A door that shuts on a prop lets it roll out, as it lets the party walk out.
        let taken: BTreeSet<Cell> = self.pieces.values().map(|piece| piece.place.cell()).collect();
        let solid: BTreeSet<Cell> =
            around.into_iter().filter(|at| !taken.contains(at) && !ground.is_open(*at)).collect();
        for (_, wall) in self.walls.extract_if(.., |cell, _| !solid.contains(cell)) {
            self.rapier.remove_collider(wall);
        }
        for cell in solid {
            if !self.walls.contains_key(&cell) {
                let wall = ColliderBuilder::cuboid(0.5, 0.5).translation(self.local(Place::on(cell))).friction(0.0);
                self.walls.insert(cell, self.rapier.insert_collider(wall, None));
            }
        }
    }

    /// Runs one step and writes down what has moved. Returns whether some prop has come onto another cell.
    pub fn step(&mut self, ground: &impl Ground, places: &mut Places) -> bool {
        self.survey(ground, places);
        let (dt, origin) = (self.rapier.integration_parameters.dt, Place::on(self.origin).at);
        for piece in self.pieces.values() {
            let Some(body) = self.rapier.bodies.get_mut(piece.handle) else { continue };
            let speed = (body.linvel().length() - piece.drag * dt).clamp(0.0, FASTEST);
            body.set_linvel(body.linvel().normalize_or_zero() * speed, true);
        }
        self.rapier.step();
        let mut crossed = false;
        for (id, piece) in &mut self.pieces {
            let Some(body) = self.rapier.bodies.get(piece.handle) else { continue };
            let (x, y) = in_units(body.translation());
            // What the next step's drag would take away is rest, or two props that touch might jostle for ever.
            let speed = if body.linvel().length() > piece.drag * dt { in_units(body.linvel()) } else { (0, 0) };
            let place = Place { at: (x.saturating_add(origin.0), y.saturating_add(origin.1)), speed };
            if place != piece.place {
                crossed |= place.cell() != piece.place.cell();
                piece.place = place;
                places.insert(id.clone(), place);
            }
        }
        crossed
    }
}
