//! Where each level lies in the world view. Levels are ordered as the stairs lead from the start, and
//! wind through their dungeon's rows so that each lies beside the one before it.

use std::collections::BTreeMap;

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::shared::Shared;
use barrow_project::{Compiled, Level};
use egui::{Pos2, Rect, Vec2, vec2};

pub(super) const CARD: Vec2 = vec2(256.0, 208.0);
const CARD_HEAD: f32 = 28.0;
const GAP: f32 = 48.0;
pub(super) const DUNGEON_HEAD: f32 = 48.0;
pub(super) const DUNGEON_MARGIN: f32 = 24.0;

/// A level in its place.
pub(super) struct Card {
    pub id: Id,
    /// As it is played.
    pub level: Shared<Level>,
    pub rect: Rect,
}

impl Card {
    /// The strip that has its name.
    pub fn head(&self) -> Rect {
        self.rect.with_max_y(self.rect.top() + CARD_HEAD)
    }

    /// Where a picture of this size lies on it.
    pub fn picture(&self, size: Vec2) -> Rect {
        let (room, size) = (self.rect.with_min_y(self.head().bottom()).shrink(5.0), size.max(Vec2::splat(1.0)));
        Rect::from_center_size(room.center(), size * (room.size() / size).min_elem())
    }
}

/// A cell of a level, which is given by its place among the cards.
pub(super) struct End {
    pub card: usize,
    pub at: Cell,
}

pub(super) struct Stairs {
    /// The entity's id.
    pub id: Id,
    pub from: End,
    /// Where they lead, or why they lead nowhere.
    pub to: Result<End, String>,
    pub is_gated: bool,
}

pub(super) struct Dungeon {
    /// The town has none.
    pub name: Option<Id>,
    pub rect: Rect,
}

pub(super) struct World {
    /// In the order of their ids.
    pub cards: Vec<Card>,
    pub dungeons: Vec<Dungeon>,
    pub stairs: Vec<Stairs>,
    pub extent: Rect,
}

fn index_of(cards: &[Card], level: &Id) -> Option<usize> {
    cards.binary_search_by(|card| card.id.cmp(level)).ok()
}

fn stairs_of(cards: &[Card]) -> Vec<Stairs> {
    let entities =
        cards.iter().enumerate().flat_map(|(card, own)| own.level.entities.iter().map(move |entity| (card, entity)));
    let stairs = entities.filter_map(|(card, (id, entity))| {
        let EntityKind::Stairs(stairs) = &entity.kind else { return None };
        let to = match index_of(cards, &stairs.level).map(|card| (card, cards[card].level.entities.get(&stairs.to))) {
            Some((card, Some(arrival))) => Ok(End { card, at: arrival.at }),
            _ if stairs.level.is_empty() || stairs.to.is_empty() => Err("they lead nowhere yet".to_owned()),
            Some(_) => Err(format!("{} has no entity {}", stairs.level, stairs.to)),
            None => Err(format!("there is no level {}", stairs.level)),
        };
        Some(Stairs { id: id.clone(), from: End { card, at: entity.at }, to, is_gated: stairs.gate.is_some() })
    });
    stairs.collect()
}

/// Every card, depth first along the stairs: from the start, and then from any that it does not reach.
fn order(count: usize, stairs: &[Stairs], start: Option<usize>) -> Vec<usize> {
    let (mut next, mut is_reached) = (vec![Vec::new(); count], vec![false; count]);
    for (from, to) in stairs.iter().filter_map(|stairs| Some((stairs.from.card, stairs.to.as_ref().ok()?.card))) {
        next[from].push(to);
        is_reached[to] = true;
    }
    let roots = start.into_iter().chain((0..count).filter(|card| !is_reached[*card])).chain(0..count);
    let (mut seen, mut order, mut open) = (vec![false; count], Vec::new(), Vec::from_iter(roots.rev()));
    while let Some(card) = open.pop() {
        if !std::mem::replace(&mut seen[card], true) {
            order.push(card);
            open.extend(next[card].iter().rev());
        }
    }
    order
}

/// How many cards stand in a row, for the whole to be about as wide as a window is.
fn columns(count: usize) -> usize {
    if count <= 3 { count.max(1) } else { (count as f32 * 1.15).sqrt().ceil() as usize }
}

impl World {
    pub fn of(compiled: &Compiled) -> Self {
        let card = |(id, level): (&Id, &Shared<Level>)| Card { id: id.clone(), level: level.clone(), rect: Rect::ZERO };
        let mut cards: Vec<Card> = compiled.levels.iter().map(card).collect();
        let stairs = stairs_of(&cards);
        let (mut groups, mut places) = (Vec::<(Option<Id>, Vec<usize>)>::new(), BTreeMap::new());
        for card in order(cards.len(), &stairs, index_of(&cards, &compiled.project.manifest.start)) {
            let dungeon = &cards[card].level.dungeon;
            let place = *places.entry(dungeon.clone()).or_insert_with(|| {
                groups.push((dungeon.clone(), Vec::new()));
                groups.len() - 1
            });
            groups[place].1.push(card);
        }

        let pitch = CARD + Vec2::splat(GAP);
        let size_of = |count: usize| {
            let grid = vec2(columns(count) as f32, count.div_ceil(columns(count)) as f32);
            grid * pitch - Vec2::splat(GAP) + vec2(2.0 * DUNGEON_MARGIN, DUNGEON_HEAD + DUNGEON_MARGIN)
        };
        let area: f32 = groups
            .iter()
            .map(|(_, members)| size_of(members.len()) + Vec2::splat(GAP))
            .map(|size| size.x * size.y)
            .sum();
        let (widest, mut corner, mut extent) = ((area * 1.6).sqrt(), Pos2::ZERO, Rect::ZERO);
        let mut dungeons = Vec::new();
        for (name, members) in groups {
            let (size, across) = (size_of(members.len()), columns(members.len()));
            if corner.x > 0.0 && corner.x + size.x > widest {
                corner = Pos2::new(0.0, extent.bottom() + GAP);
            }
            for (index, card) in members.into_iter().enumerate() {
                let (row, step) = (index / across, index % across);
                let column = if row % 2 == 0 { step } else { across - 1 - step };
                let at = corner + vec2(DUNGEON_MARGIN, DUNGEON_HEAD) + vec2(column as f32, row as f32) * pitch;
                cards[card].rect = Rect::from_min_size(at, CARD);
            }
            let rect = Rect::from_min_size(corner, size);
            (extent, corner.x) = (extent.union(rect), rect.right() + GAP);
            dungeons.push(Dungeon { name, rect });
        }
        Self { cards, dungeons, stairs, extent }
    }
}
