//! What the party can see from where it stands, and what it has seen.

use std::collections::BTreeMap;

use barrow_engine::grid::{Cell, Dir, Rect};
use serde::{Deserialize, Serialize};

use crate::{Content, EntityKind, Floor, State};

/// How far the party sees in a dungeon, in cells. In town it sees everything.
pub const SIGHT: i32 = 8;
const SIDE: i32 = 2 * SIGHT + 1;

/// A set of cells, in blocks of 8 by 8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Seen(BTreeMap<Cell, u64>);

/// A hash gets a digest in its place, because encoding every block was most of what recording cost.
impl Serialize for Seen {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return serializer.serialize_newtype_struct("Seen", &self.0);
        }
        let mix = |digest: u64, word: u64| (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let place = |block: &Cell| u64::from(block.x.cast_unsigned()) << 32 | u64::from(block.y.cast_unsigned());
        self.0.iter().fold(0, |digest, (block, bits)| mix(mix(digest, place(block)), *bits)).serialize(serializer)
    }
}

fn block_and_bit(cell: Cell) -> (Cell, u64) {
    (Cell::new(cell.x >> 3, cell.y >> 3), 1 << ((cell.y & 7) * 8 + (cell.x & 7)))
}

impl Seen {
    /// Whether it holds a cell.
    pub fn contains(&self, cell: Cell) -> bool {
        let (block, bit) = block_and_bit(cell);
        self.0.get(&block).is_some_and(|bits| bits & bit != 0)
    }

    /// Whether it holds every cell of another.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.iter().all(|(block, bits)| self.0.get(block).is_some_and(|ours| ours & bits == *bits))
    }

    /// How many cells it holds.
    pub fn count(&self) -> usize {
        self.0.values().map(|bits| bits.count_ones() as usize).sum()
    }

    fn insert(&mut self, cell: Cell) {
        let (block, bit) = block_and_bit(cell);
        *self.0.entry(block).or_default() |= bit;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(block, bits)| *self.0.entry(*block).or_default() |= bits);
    }
}

/// The cells in the party's sight, by shadow casting in four quarters.
pub(crate) fn in_sight(content: &Content, floor: &Floor, state: &State) -> Seen {
    let window = Rect::spanning(state.at, state.at).grown(SIGHT);
    let kinds = content.terrain_kinds();
    let blocks = |symbol: char| kinds.get(symbol).is_none_or(|kind| kind.blocks_sight);
    let mut opaque: Vec<bool> = floor.terrain.symbols().read(window).into_iter().map(blocks).collect();
    let index = |offset: Cell| ((offset.y + SIGHT) * SIDE + offset.x + SIGHT) as usize;
    for (rect, symbol) in state.changed_terrain(floor) {
        let cells = rect.intersection(window).intersection(floor.terrain.rect()).cells();
        cells.for_each(|cell| opaque[index(cell - state.at)] = blocks(symbol));
    }
    for (id, entity) in floor.within(window) {
        if let EntityKind::Door(door) = &entity.kind
            && state.is_in_play(id, entity)
        {
            opaque[index(entity.at - state.at)] |= !state.door(&state.level, id, door).open;
        }
    }

    let mut seen = Seen::default();
    seen.insert(state.at);
    for ahead in Dir::ALL.map(Dir::offset) {
        // Each entry is a row's distance, and the slopes between which light reaches it, as fractions.
        let mut rows = vec![(1_i32, (-1_i32, 1_i32), (1_i32, 1_i32))];
        while let Some((distance, mut low, high)) = rows.pop() {
            let first = (2 * distance * low.0 + low.1).div_euclid(2 * low.1);
            let last = -(high.1 - 2 * distance * high.0).div_euclid(2 * high.1);
            let mut lit = false;
            for across in first..=last {
                let offset = Cell::new(ahead.x * distance + ahead.y * across, ahead.y * distance + ahead.x * across);
                let (blocks, edge) = (opaque[index(offset)], (2 * across - 1, 2 * distance));
                let centre_is_lit = across * low.1 >= distance * low.0 && across * high.1 <= distance * high.0;
                let in_range = offset.x * offset.x + offset.y * offset.y <= SIGHT * (SIGHT + 1);
                if (blocks || centre_is_lit) && in_range && floor.terrain.rect().contains(state.at + offset) {
                    seen.insert(state.at + offset);
                }
                if blocks && lit && distance < SIGHT {
                    rows.push((distance + 1, low, edge));
                } else if !blocks && !lit && across > first {
                    low = edge;
                }
                lit = !blocks;
            }
            if lit && distance < SIGHT {
                rows.push((distance + 1, low, high));
            }
        }
    }
    seen
}
