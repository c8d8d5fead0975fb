//! Ready rules for the usual blocks of terrain tiles.

use barrow_engine::grid::Cell;

use crate::{Match, Pattern, Rule, TileId};

/// The neighbours, clockwise from north. Bit `n` of a mask says that neighbour `n` is joined.
const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A way to lay out the tiles of one terrain in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// 4×4 tiles that join at their sides: a column, a 3×3 patch beside it, and under them a lone
    /// tile and a row.
    Sides16,
    /// 12×4 tiles that join at sides and corners, with one left blank: the "3×3 minimal" layout.
    Blob47,
}

impl Template {
    /// All of them.
    pub const ALL: [Self; 2] = [Self::Sides16, Self::Blob47];

    /// What a menu calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Sides16 => "16 tiles (4×4, sides)",
            Self::Blob47 => "47 tiles (12×4, sides and corners)",
        }
    }

    /// The columns and rows of the block.
    pub fn size(self) -> (u16, u16) {
        (if self == Self::Sides16 { 4 } else { 12 }, 4)
    }

    /// Each tile of the block with the neighbours that it joins: bit 0 is north, and so on clockwise.
    pub fn masks(self) -> impl Iterator<Item = (TileId, u8)> {
        const BLANK: u8 = 2;
        let rows: [&[u8]; 4] = match self {
            Self::Sides16 => [&[16, 20, 84, 80], &[17, 21, 85, 81], &[1, 5, 69, 65], &[0, 4, 68, 64]],
            Self::Blob47 => [
                &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
                &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, BLANK, 245],
                &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
                &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
            ],
        };
        let tiles =
            (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, mask)| (TileId::new(x, y), *mask)));
        tiles.filter(|(_, mask)| *mask != BLANK)
    }

    /// Whether the terrain fills a ninth of the tile with this mask, counted from the middle ninth.
    pub fn covers(self, mask: u8, part: Cell) -> bool {
        let joined = |bit: usize| mask >> (bit % 8) & 1 == 1;
        match AROUND.iter().position(|at| Cell::from(*at) == part) {
            Some(bit) if bit % 2 == 1 && self == Self::Sides16 => joined(bit - 1) && joined(bit + 1),
            Some(bit) => joined(bit),
            None => part == Cell::default(),
        }
    }

    /// The rules that draw `symbol` from the block whose top left tile is `origin`. It joins itself
    /// and the symbols of `joins`. Exactly one of them matches each of its cells.
    pub fn rules(self, origin: TileId, symbol: char, joins: &str) -> Vec<Rule> {
        let same: String = std::iter::once(symbol).chain(joins.chars().filter(|other| *other != symbol)).collect();
        let rules = self.masks().map(|(tile, mask)| {
            let joined = |bit: usize| mask >> (bit % 8) & 1 == 1;
            let mut pattern = Pattern::new(1);
            pattern.set(Cell::default(), Match::Is(symbol.into()));
            for (bit, at) in AROUND.into_iter().enumerate() {
                // A corner shows only between two joined sides.
                if bit % 2 == 0 || (self == Self::Blob47 && joined(bit - 1) && joined(bit + 1)) {
                    pattern
                        .set(at.into(), if joined(bit) { Match::Is(same.clone()) } else { Match::Not(same.clone()) });
                }
            }
            Rule::new(pattern, [TileId::new(origin.x.saturating_add(tile.x), origin.y.saturating_add(tile.y))])
        });
        rules.collect()
    }
}
