//! A level's entities filed by place, with its areas, links and problems, kept until they change.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_animation::{ClipSet, Graph};
use barrow_crawl::{Areas, Entities, Entity};
use barrow_engine::Id;
use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_engine::grid::{Cell, ChunkGrid, Rect as Cells};
use barrow_engine::path::Step;
use barrow_engine::shared::Shared;
use barrow_project::editing::{End, Link, Region, Things, links};
use barrow_project::{Compiled, DocId, Documents, Level, Manifest, TriggerFile};
use barrow_tiles::{Art, DrawList, LayerKind, Quad};
use egui::{Pos2, Rect, TextureHandle, pos2};

use super::silhouette::Silhouette;
use super::stage::Lattice;
use crate::Cx;

/// An entity, and its sprite once that has been drawn.
pub(super) struct Item {
    pub id: Id,
    pub entity: Shared<Entity>,
    pub sprite: OnceCell<Quad>,
}

/// The entities of one layer.
#[derive(Default)]
pub(super) struct Shelf {
    /// Its place in the draw list. With none, the level has no entities layer and they lie on top.
    pub layer: Option<usize>,
    pub lattice: Lattice,
    chunks: BTreeMap<Cell, Vec<Item>>,
    /// One dot for each, and the pixels that the picture covers.
    pub dots: OnceCell<(TextureHandle, Rect)>,
}

impl Shelf {
    /// The entities of each chunk that some cells touch.
    pub fn near(&self, cells: Cells) -> impl Iterator<Item = &[Item]> {
        let keys = ChunkGrid::<bool>::keys_over(cells);
        let rows = self.chunks.range(keys.min()..Cell::new(keys.right(), keys.bottom()).max(keys.min()));
        rows.filter(move |(key, _)| keys.contains(**key)).map(|(_, items)| items.as_slice())
    }

    pub fn within(&self, cells: Cells) -> impl Iterator<Item = &Item> {
        self.near(cells).flatten().filter(move |item| cells.contains(item.entity.at))
    }

    pub fn all(&self) -> impl Iterator<Item = &Item> {
        self.chunks.values().flatten()
    }

    fn is_open(&self, list: &DrawList) -> bool {
        is_open(list, self.layer)
    }
}

fn is_open(list: &DrawList, layer: Option<usize>) -> bool {
    layer.and_then(|layer| list.layers().get(layer)).is_none_or(|drawn| !drawn.hidden && !drawn.locked)
}

/// A link with its ends in the level's pixels. One that leaves the level has only its start.
pub(super) struct Arrow {
    pub link: Link,
    pub from: Pos2,
    pub to: Option<Pos2>,
}

/// The nearest point of an area's edge that leaves room for an arrow. The top edge has the area's name.
fn way_out(area: Rect, from: Pos2, cell: f32) -> Pos2 {
    let edges = [pos2(area.right(), from.y), pos2(from.x, area.bottom()), pos2(area.left(), from.y)];
    let far_enough = edges.into_iter().filter(|edge| edge.distance(from) > 1.25 * cell);
    far_enough.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(area.right_bottom())
}

/// What all but the problems was made from.
#[derive(PartialEq)]
struct Source {
    entities: Entities,
    areas: Areas,
    manifest: Shared<Manifest>,
    triggers: Documents<TriggerFile>,
    animations: (Documents<Graph>, Documents<ClipSet>),
    /// The entities and areas layers, with their places in the draw list.
    layers: Vec<(usize, Id, Lattice)>,
    ground: Lattice,
}

#[derive(Default)]
pub(super) struct Index {
    source: Option<(Source, Art)>,
    /// Bottom first.
    pub shelves: Vec<Shelf>,
    pub areas: Vec<(Id, Silhouette)>,
    pub areas_layer: Option<usize>,
    pub areas_lattice: Lattice,
    pub arrows: Vec<Arrow>,
    checked: Option<Arc<Compiled>>,
    /// The place among the findings of the worst one about each entity.
    problems: BTreeMap<Id, usize>,
}

impl Index {
    pub fn update(&mut self, cx: &Cx, doc: &DocId, level: &Level, list: &DrawList) {
        let holds_things = |kind: &LayerKind| matches!(kind, LayerKind::Entities | LayerKind::Areas);
        let layers = list.layers().iter().enumerate().filter(|(_, drawn)| holds_things(&drawn.layer.kind));
        let source = Source {
            entities: level.entities.clone(),
            areas: level.areas.clone(),
            manifest: cx.project.manifest.clone(),
            triggers: cx.project.triggers.clone(),
            animations: (cx.project.animations.clone(), cx.project.clip_sets.clone()),
            layers: layers.map(|(at, drawn)| (at, drawn.layer.id.clone(), Lattice::of(list, Some(drawn)))).collect(),
            ground: Lattice::of(list, None),
        };
        if self.source.as_ref().is_none_or(|(old, art)| *old != source || !art.is_same(cx.art)) {
            self.file(level, list);
            let arrow = |link: Link| {
                let from = self.place_of(level, list, &link.from)?;
                // From within an area, an arrow to its middle would seem to point at nothing.
                let around = self.bounds_of(&link.to).filter(|area| area.contains(from));
                let to = around
                    .map(|area| way_out(area, from, list.grid().cell_size()[0]))
                    .or_else(|| self.place_of(level, list, &link.to));
                (to.is_some() || matches!(link.to, End::Elsewhere(..))).then_some(())?;
                Some(Arrow { from, to, link })
            };
            self.arrows = links(cx.project, &doc.id, level).into_iter().filter_map(arrow).collect();
        }
        self.source = Some((source, cx.art.clone()));
        if self.checked.replace(cx.compiled.clone()).is_none_or(|old| !Arc::ptr_eq(&old, cx.compiled)) {
            let file = doc.file();
            let about = |(index, finding): (usize, &Diagnostic)| match &finding.place {
                Place::Value(path) if finding.file == file => match &path[..] {
                    [Step::Name(map), Step::Name(id), ..] if map == "entities" => Some((id.clone(), index)),
                    _ => None,
                },
                _ => None,
            };
            self.problems = cx.compiled.findings.iter().enumerate().rev().filter_map(about).collect();
        }
    }

    fn file(&mut self, level: &Level, list: &DrawList) {
        let lattice = |layer: Option<usize>| Lattice::of(list, layer.and_then(|layer| list.layers().get(layer)));
        let (mut shelves, first) = (BTreeMap::<_, Shelf>::new(), list.entities_layer(None));
        for (id, entity) in level.entities.iter() {
            let layer = entity.layer.as_deref().map_or(first, |named| list.entities_layer(Some(named)));
            let shelf =
                shelves.entry(layer).or_insert_with(|| Shelf { layer, lattice: lattice(layer), ..Shelf::default() });
            let item = Item { id: id.clone(), entity: entity.clone(), sprite: OnceCell::new() };
            shelf.chunks.entry(ChunkGrid::<bool>::key_of(entity.at)).or_default().push(item);
        }
        self.shelves = shelves.into_values().collect();
        self.areas_layer = list.layers().iter().position(|drawn| matches!(drawn.layer.kind, LayerKind::Areas));
        let (before, map) =
            (self.source.as_ref().map(|(old, _)| (&old.areas, self.areas_lattice)), level.terrain.rect());
        if before != Some((&level.areas, lattice(self.areas_layer))) {
            self.areas_lattice = lattice(self.areas_layer);
            // A file may give an area any size, but only what is near the map can matter.
            let near = Cells::new(0, 0, map.w.max(1024), map.h.max(1024)).grown(256);
            let region = |rects: &[Cells]| Region::from_iter(rects.iter().map(|rect| rect.intersection(near)));
            let shapes = level.areas.iter().map(|(id, area)| (id.clone(), region(&area.rects)));
            self.areas = shapes.map(|(id, region)| (id, Silhouette::of(&region, &self.areas_lattice))).collect();
        }
    }

    /// The cells that an entity stands among.
    pub fn lattice_of(list: &DrawList, entity: &Entity) -> Lattice {
        Lattice::of(list, list.entities_layer(entity.layer.as_deref()).and_then(|layer| list.layers().get(layer)))
    }

    /// The box round an end that is an area.
    fn bounds_of(&self, end: &End) -> Option<Rect> {
        let End::Area(id) = end else { return None };
        let place = self.areas.binary_search_by(|(own, _)| own.cmp(id)).ok()?;
        Some(self.areas[place].1.bounds).filter(Rect::is_positive)
    }

    /// The middle of something, in the level's pixels.
    pub fn place_of(&self, level: &Level, list: &DrawList, end: &End) -> Option<Pos2> {
        match end {
            End::Entity(id) => level.entities.get(id).map(|entity| Self::lattice_of(list, entity).centre(entity.at)),
            End::Area(_) => self.bounds_of(end).map(|bounds| bounds.center()),
            End::Cell(cell) => Some(Lattice::of(list, None).centre(*cell)),
            End::Elsewhere(..) => None,
        }
    }

    /// The worst finding about an entity.
    pub fn problem(&self, entity: &Id) -> Option<&Diagnostic> {
        self.checked.as_ref()?.findings.get(*self.problems.get(entity)?)
    }

    /// The entities under a point that tools can reach, the topmost first.
    pub fn entities_at(&self, list: &DrawList, point: Pos2) -> Vec<&Item> {
        let shelves = self.shelves.iter().filter(|shelf| shelf.is_open(list));
        let under = shelves.flat_map(|shelf| shelf.within(Cells::new(0, 0, 1, 1).moved(shelf.lattice.cell_at(point))));
        let mut items: Vec<_> = under.collect();
        items.reverse();
        items
    }

    /// The smallest area under a point, if tools can reach it.
    pub fn area_at<'a>(&self, level: &'a Level, list: &DrawList, point: Pos2) -> Option<&'a Id> {
        let cell = self.areas_lattice.cell_at(point);
        let under = level.areas.iter().filter(|(_, area)| is_open(list, self.areas_layer) && area.contains(cell));
        let size = |rects: &[Cells]| rects.iter().map(|rect| i128::from(rect.w) * i128::from(rect.h)).sum::<i128>();
        under.min_by_key(|(_, area)| size(&area.rects)).map(|(id, _)| id)
    }

    /// Drops the things that are on hidden or locked layers.
    pub fn keep_open(&self, level: &Level, list: &DrawList, things: &mut Things) {
        let layer = |id: &Id| list.entities_layer(level.entities.get(id)?.layer.as_deref());
        things.entities.retain(|id| is_open(list, layer(id)));
        things.areas.retain(|_| is_open(list, self.areas_layer));
    }

    /// All that tools can reach within some pixels.
    pub fn things_in(&self, list: &DrawList, pixels: Rect) -> Things {
        let shelves = self.shelves.iter().filter(|shelf| shelf.is_open(list));
        let entities = shelves.flat_map(|shelf| {
            shelf.all().filter(move |item| pixels.contains(shelf.lattice.rect(item.entity.at).center()))
        });
        let areas = self.areas.iter().take_while(|_| is_open(list, self.areas_layer));
        Things {
            entities: entities.map(|item| item.id.clone()).collect(),
            areas: areas.filter(|(_, shape)| pixels.contains_rect(shape.bounds)).map(|(id, _)| id.clone()).collect(),
        }
    }
}
