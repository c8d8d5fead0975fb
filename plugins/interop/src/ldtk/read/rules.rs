//! Auto-layer rules as our own, which stay live.

use std::collections::BTreeMap;

use barrow_engine::grid::Cell;
use barrow_tiles::{Checker, Match, Noise, Outside, Pattern, Rule, Swatch, TileId};

use super::file;
use crate::ldtk::{ANYTHING, GROUP};
use crate::{Error, Result};

/// Stands for a value that its layer does not have. No cell has it.
const NEVER: char = '∅';

/// What the rules of one layer are read with.
pub struct RuleReader<'a> {
    /// The IntGrid layer that they look at.
    pub source: &'a file::LayerDef,
    /// Its values.
    pub kinds: &'a BTreeMap<u32, Swatch>,
    /// How many tiles LDtk counts to a row of the tileset.
    pub columns: u32,
    /// How much taller a tile is than a cell. LDtk hangs a tile from its cell's top, and ours stand.
    pub taller: i32,
}

impl RuleReader<'_> {
    fn symbol(&self, value: u32) -> char {
        self.kinds.get(&value).map_or(NEVER, |kind| kind.symbol)
    }

    fn wanted(&self, code: i64) -> Match {
        let (symbols, is): (String, _) = match code.saturating_abs() {
            0 => return Match::Any,
            ANYTHING => (self.symbol(0).into(), code < 0),
            group if group >= GROUP && !u32::try_from(group).is_ok_and(|value| self.kinds.contains_key(&value)) => {
                let members = self.source.int_grid_values.iter().filter(|value| value.group_uid == group / GROUP - 1);
                (members.filter_map(|value| Some(self.symbol(value.value?))).collect(), code > 0)
            }
            value => (self.symbol(value as u32).into(), code > 0),
        };
        let symbols = if symbols.is_empty() { NEVER.into() } else { symbols };
        if is { Match::Is(symbols) } else { Match::Not(symbols) }
    }

    fn pattern(&self, def: &file::RuleDef) -> Result<Pattern> {
        let (size, radius) = (def.size, def.size / 2);
        if !(0..=Pattern::RADIUS).contains(&radius) || size % 2 != 1 || def.pattern.len() != (size * size) as usize {
            return Err(Error(format!("a rule of size {size} has a pattern of {} cells", def.pattern.len())));
        }
        let mut pattern = Pattern::new(radius);
        for (code, index) in def.pattern.iter().zip(0..) {
            pattern.set(Cell::new(index % size - radius, index / size - radius), self.wanted(*code));
        }
        Ok(pattern)
    }

    /// One rule.
    pub fn rule(&self, def: &file::RuleDef) -> Result<Rule> {
        // Before LDtk 1.5 a rule had either single tiles or one stamp.
        let variants = match (def.tile_rects_ids.is_empty(), def.tile_mode == "Stamp") {
            (false, _) => def.tile_rects_ids.clone(),
            (true, true) => vec![def.tile_ids.clone()],
            (true, false) => def.tile_ids.iter().map(|id| vec![*id]).collect(),
        };
        let tiles =
            |ids: &Vec<u32>| ids.iter().filter_map(|id| TileId::from_index(*id, self.columns)).collect::<Vec<_>>();
        let (single, stamps): (Vec<_>, Vec<_>) =
            variants.iter().map(tiles).filter(|tiles| !tiles.is_empty()).partition(|tiles| tiles.len() == 1);
        let small = |pixels: i64| pixels.clamp(-512, 512) as i16;
        let moved = |offset: i32, least: i32, most: i32, more: i32| {
            (
                small(i64::from(offset) + i64::from(least.min(most)) + i64::from(more)),
                least.abs_diff(most).min(255) as u8,
            )
        };
        let x = moved(def.tile_x_offset, def.tile_random_x_min, def.tile_random_x_max, 0);
        let y = moved(def.tile_y_offset, def.tile_random_y_min, def.tile_random_y_max, self.taller);
        let [columns, rows] = [def.x_modulo, def.y_modulo].map(|count| count.clamp(1, 1024) as u16);
        let checker = match def.checker.as_str() {
            "Horizontal" => Checker::Rows,
            "Vertical" => Checker::Columns,
            _ => Checker::Off,
        };
        let noise = Noise {
            seed: def.perlin_seed as u32,
            scale: def.perlin_scale.clamp(0.01, 1.0),
            octaves: def.perlin_octaves.clamp(1.0, 8.0) as u8,
        };
        let rule = Rule::new(self.pattern(def)?, single.concat());
        Ok(Rule {
            // In LDtk a rule with no tiles never matches, where ours would leave its cells blank.
            disabled: def.active == Some(false) || (rule.tiles.is_empty() && stamps.is_empty()),
            pivot: if stamps.is_empty() {
                (0.0, 0.0)
            } else {
                (def.pivot_x.clamp(0.0, 1.0), def.pivot_y.clamp(0.0, 1.0))
            },
            stamps,
            stack: !def.break_on_match,
            flip_x: def.flip_x,
            flip_y: def.flip_y,
            chance: def.chance.unwrap_or(1.0).clamp(0.0, 1.0),
            noise: def.perlin_active.then_some(noise),
            every: Some((columns, rows)).filter(|every| *every != (1, 1)),
            phase: (small(def.x_offset.into()), small(def.y_offset.into())),
            checker,
            outside: def.out_of_bounds_value.map_or(Outside::Fail, |value| Outside::Symbol(self.symbol(value))),
            offset: (x.0, y.0),
            jitter: (x.1, y.1),
            opacity: def.alpha.unwrap_or(1.0).clamp(0.0, 1.0),
            ..rule
        })
    }
}
