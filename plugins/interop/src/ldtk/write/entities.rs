//! Entities and areas as LDtk's entities, with a definition for each of the project's types and for each
//! built-in kind that is used.

use std::collections::BTreeMap;

use barrow_crawl::{Entity, EntityKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_tiles::{DrawLayer, LayerKind};
use serde_json::{Value, json};

use super::fields::Fields;
use super::layers::Layers;
use super::worlds::World;
use super::{Planned, Writer, hex, iid, usual};
use crate::Result;
use crate::export::facts::{Facts, entities_on};
use crate::ldtk::place;
use crate::naming::Namer;

const BUILT_IN_COLOR: Color = Color::hex(0x94d9b3);

/// Whether it is one of the project's own types, and its name.
type Class = (bool, Id);

/// The definition of an entity.
struct Type {
    uid: i64,
    identifier: Id,
    color: Color,
    size: [f64; 2],
    pivot: [f64; 2],
    is_resizable: bool,
    tile: Option<Value>,
    fields: Fields,
}

#[derive(Default)]
pub struct Types {
    all: BTreeMap<Class, Type>,
    names: Namer,
}

/// An entity or one rectangle of an area.
struct Thing {
    id: Id,
    class: Class,
    at: Cell,
    values: BTreeMap<Id, FieldValue>,
}

impl Thing {
    fn of(id: &Id, entity: &Entity) -> Self {
        let (Facts { class, fields: mut values }, is_own) =
            (Facts::of(entity), matches!(entity.kind, EntityKind::Custom { .. }));
        if let EntityKind::Stairs(stairs) = &entity.kind {
            values.insert("to".into(), FieldValue::Entity { level: stairs.level.clone(), entity: stairs.to.clone() });
        }
        // Triggers know a door or a lever by its id.
        values.extend((!is_own).then(|| ("id".into(), FieldValue::Text(id.clone()))));
        Self { id: id.clone(), class: (is_own, class), at: entity.at, values }
    }

    fn pair(&self, names: [&str; 2], usual: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            if let Some(FieldValue::Number(number)) = self.values.get(names[axis]) { *number } else { usual[axis] }
        })
    }
}

fn things(planned: &Planned, drawn: &DrawLayer) -> Vec<Thing> {
    let level = &planned.played.level;
    if drawn.layer.kind == LayerKind::Entities {
        return entities_on(level, &planned.list, &drawn.layer.id).map(|(id, entity)| Thing::of(id, entity)).collect();
    }
    let rects = level
        .areas
        .iter()
        .flat_map(|(id, area)| area.rects.iter().zip(1..).map(move |(rect, number)| (id, rect, number)));
    let area = |(id, rect, number): (&Id, &barrow_engine::grid::Rect, u32)| {
        let sides = [rect.w, rect.h].map(|cells| FieldValue::Number(f64::from(cells) * f64::from(level.grid.cell.0)));
        let values = place::SIZE.into_iter().zip(sides).chain([("id", FieldValue::Text(id.clone()))]);
        Thing {
            id: format!("{id}/{number}").into(),
            class: (false, "Area".into()),
            at: rect.min(),
            values: values.map(|(name, value)| (name.into(), value)).collect(),
        }
    };
    rects.map(area).filter(|_| drawn.layer.kind == LayerKind::Areas).collect()
}

/// Where each entity is, as a reference to it says.
pub struct Addresses(BTreeMap<(Id, Id), Value>);

impl Addresses {
    pub fn new(levels: &[Planned], worlds: &[World], layers: &Layers) -> Self {
        let mut all = BTreeMap::new();
        for (world, planned) in
            worlds.iter().flat_map(|world| world.places.iter().map(move |place| (world, &levels[place.level])))
        {
            let (name, level) = (&planned.played.name, &planned.played.level);
            for part in &planned.parts {
                for (id, _) in entities_on(level, &planned.list, &planned.list.layers()[part.layer].layer.id) {
                    let address = json!({
                        "entityIid": iid(&["entity", name, id]),
                        "layerIid": iid(&["layer", name, &layers.defs[part.def].identifier]),
                        "levelIid": iid(&["level", name]),
                        "worldIid": world.iid(),
                    });
                    // Of a level's several seeds, other levels lead to the first.
                    all.entry((planned.played.id.clone(), id.clone())).or_insert_with(|| address.clone());
                    all.insert((name.clone(), id.clone()), address);
                }
            }
        }
        Self(all)
    }

    /// The entity that something in a level means.
    pub fn of(&self, from: &Planned, level: &Id, entity: &Id) -> Option<Value> {
        let level = if *level == from.played.id { &from.played.name } else { level };
        self.0.get(&(level.clone(), entity.clone())).cloned()
    }
}

impl Writer<'_, '_> {
    fn declare(&mut self, class: &Class, sprite: Option<Id>, color: Color, cell: f64) -> Result<Type> {
        let tile = sprite.map(|sprite| self.sprite_rect(&sprite)).transpose()?.flatten();
        let (uid, identifier) = (self.uid(), self.types.names.fresh(&class.1));
        Ok(Type {
            uid,
            identifier,
            color,
            size: [cell; 2],
            pivot: [0.0; 2],
            is_resizable: false,
            tile,
            fields: Fields::default(),
        })
    }

    pub(super) fn declare_types(&mut self, levels: &[Planned]) -> Result<()> {
        let project = self.export.project;
        let cell = |planned: &Planned| f64::from(planned.played.level.grid.cell.0);
        for (id, kind) in &project.manifest.entity_types {
            let is_here = |entity: &Entity| matches!(&entity.kind, EntityKind::Custom { of, .. } if of == id);
            let home = levels
                .iter()
                .find(|planned| planned.played.level.entities.values().any(|entity| is_here(entity)))
                .or(levels.first());
            let class = (true, id.clone());
            let mut own =
                self.declare(&class, kind.sprite.clone().or(Some(id.clone())), kind.color, home.map_or(16.0, cell))?;
            let defaults =
                kind.fields.iter().map(|(name, kind)| (name.clone(), kind.default_value(id, Cell::default())));
            let usual = Thing { id: id.clone(), class: class.clone(), at: Cell::default(), values: defaults.collect() };
            (own.size, own.pivot) = (usual.pair(place::SIZE, own.size), usual.pair(place::PIVOT, own.pivot));
            own.fields.0 = kind
                .fields
                .iter()
                .filter(|(name, _)| !place::has(name))
                .map(|(name, kind)| (name.clone(), self.field(name, kind)))
                .collect();
            self.types.all.insert(class, own);
        }
        for (planned, part) in levels.iter().flat_map(|planned| planned.parts.iter().map(move |part| (planned, part))) {
            for thing in things(planned, &planned.list.layers()[part.layer]) {
                let mut own = match self.types.all.remove(&thing.class) {
                    Some(own) => own,
                    None => {
                        let sprite = planned
                            .played
                            .level
                            .entities
                            .get(&thing.id)
                            .map(|entity| project.sprite_of(entity, &self.export.art));
                        self.declare(&thing.class, sprite, BUILT_IN_COLOR, cell(planned))?
                    }
                };
                if thing.pair(place::PIVOT, own.pivot) != own.pivot {
                    self.note(format!("LDtk has one pivot for every {}, so it gets the type's.", own.identifier));
                }
                own.is_resizable |= thing.pair(place::SIZE, own.size) != own.size;
                for (name, value) in thing.values.iter().filter(|(name, _)| !place::has(name)) {
                    own.fields.0.entry(name.clone()).or_insert_with(|| self.field_for(value)).widen(value);
                }
                self.types.all.insert(thing.class, own);
            }
        }
        Ok(())
    }

    pub(super) fn entity_defs(&self) -> Vec<Value> {
        let def = |own: &Type| {
            let def = json!({
                "identifier": own.identifier, "uid": own.uid, "color": hex(own.color),
                "width": own.size[0] as i64, "height": own.size[1] as i64, "pivotX": own.pivot[0], "pivotY": own.pivot[1],
                "resizableX": own.is_resizable, "resizableY": own.is_resizable,
                "renderMode": if own.tile.is_some() { "Tile" } else { "Rectangle" },
                "tilesetId": own.tile.as_ref().map(|tile| &tile["tilesetUid"]), "tileRect": own.tile,
                "fieldDefs": own.fields.defs(),
            });
            usual::with(usual::ENTITY, def)
        };
        self.types.all.values().map(def).collect()
    }

    /// What a layer of entities or of areas holds. `origin` is the level's place in its world.
    pub(super) fn instances(
        &self,
        planned: &Planned,
        drawn: &DrawLayer,
        grid: i64,
        origin: Option<[i64; 2]>,
        addresses: &Addresses,
    ) -> Vec<Value> {
        let instance = |thing: Thing| {
            let own = self.types.all.get(&thing.class)?;
            let (size, offset, at) =
                (thing.pair(place::SIZE, own.size), thing.pair(place::OFFSET, [0.0; 2]), [thing.at.x, thing.at.y]);
            let px = [0, 1].map(|axis| {
                place::snapped(at[axis], own.pivot[axis], planned.played.level.grid.cell.0)
                    .saturating_add(offset[axis] as i64)
            });
            let cell = [0, 1].map(|axis| px[axis].saturating_sub((own.pivot[axis] >= 1.0).into()).div_euclid(grid));
            let [x, y] = [0, 1].map(|axis| origin.map(|origin| origin[axis].saturating_add(px[axis])));
            Some(json!({
                "__identifier": own.identifier, "defUid": own.uid, "iid": iid(&["entity", &planned.played.name, &thing.id]),
                "px": px, "__grid": cell, "__pivot": own.pivot, "__worldX": x, "__worldY": y,
                "width": size[0] as i64, "height": size[1] as i64,
                "__tags": [], "__tile": own.tile, "__smartColor": hex(own.color),
                "fieldInstances": own.fields.instances(&thing.values, &|level, entity| addresses.of(planned, level, entity)),
            }))
        };
        things(planned, drawn).into_iter().filter_map(instance).collect()
    }
}
