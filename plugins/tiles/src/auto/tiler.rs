//! Runs rules over terrain. What a cell gets depends only on the terrain near it, the seed and its
//! place, so any part can be made alone and agrees with the whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::hash;

use crate::{Checker, Flip, Match, Noise, Outside, Placed, Point, Rule, TerrainLayer, TileId, Tileset};

/// Stands for the cells beyond the edge. Not a character that a file can sensibly hold.
const BEYOND: char = char::MAX;

/// A tile that a rule put in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutoTile {
    /// The cell whose surroundings matched.
    pub cell: Cell,
    /// The place of the rule's group in the tileset, and of the rule in the group.
    pub rule: (usize, usize),
    /// The tile. The other tiles of a stamp are offset from the same cell.
    pub placed: Placed,
}

/// The rules of one terrain layer, ready to run.
#[derive(Clone, Debug)]
pub struct AutoTiler {
    rules: Vec<Ready>,
    seed: u64,
    radius: i32,
    reach: u16,
}

#[derive(Clone, Debug)]
struct Ready {
    place: (usize, usize),
    rule: Rule,
    /// Made of the rule's content, not its place, so adding a rule does not reshuffle the others.
    salt: u64,
    tests: Vec<Test>,
    flips: Vec<Flip>,
    /// Each variant's tiles, with their offsets.
    variants: Vec<Vec<(TileId, [i32; 2])>>,
}

#[derive(Clone, Debug)]
struct Test {
    at: Cell,
    symbols: Vec<char>,
    wanted: bool,
}

/// The symbols of a rectangle and of a margin round it.
struct Window {
    rect: Rect,
    map: Rect,
    symbols: Vec<char>,
}

impl Window {
    fn new(terrain: &Terrain, rect: Rect) -> Self {
        let rect = rect.intersection(terrain.rect());
        Self { rect, map: terrain.rect(), symbols: terrain.symbols().read(rect) }
    }

    #[inline]
    fn get(&self, x: i32, y: i32, outside: Outside) -> char {
        let (inside_x, inside_y) = (x.clamp(0, self.map.w - 1), y.clamp(0, self.map.h - 1));
        match outside {
            Outside::Symbol(symbol) if (x, y) != (inside_x, inside_y) => symbol,
            Outside::Fail if (x, y) != (inside_x, inside_y) => BEYOND,
            _ => self.symbols[((inside_y - self.rect.y) * self.rect.w + inside_x - self.rect.x) as usize],
        }
    }
}

impl AutoTiler {
    /// The rules of `tileset` that apply to a layer. The tiles of a stamp lie `step` pixels apart.
    pub fn new(layer: &TerrainLayer, tileset: &Tileset, step: Point) -> Self {
        let rules: Vec<_> =
            layer.rules(tileset).map(|(place, rule)| Ready::new(place, rule, layer.seed, step)).collect();
        let radius = rules.iter().flat_map(|rule| &rule.tests).map(|test| test.at.x.abs().max(test.at.y.abs())).max();
        let reach = rules.iter().map(Ready::reach).max().unwrap_or(0);
        Self { rules, seed: layer.seed, radius: radius.unwrap_or(0), reach }
    }

    /// How many cells away a change of terrain can change a cell's tiles.
    pub fn radius(&self) -> i32 {
        self.radius
    }

    /// How many pixels off its cell a tile can lie.
    pub fn reach(&self) -> u16 {
        self.reach
    }

    /// Whether any rule asks for this symbol in its own cell.
    pub fn knows(&self, symbol: char) -> bool {
        let mut middles = self.rules.iter().map(|ready| ready.rule.pattern.get(Cell::default()));
        middles.any(|middle| matches!(middle, Match::Is(_)) && middle.allows(symbol))
    }

    /// The tiles of a rectangle, in the order in which they are drawn: the last rule's first.
    pub fn tiles(&self, terrain: &Terrain, rect: Rect) -> Vec<AutoTile> {
        let mut tiles = Vec::new();
        self.run(terrain, rect, |ready, cell, flip| ready.place_tiles(cell, flip, &mut tiles));
        tiles.sort_by_key(|tile| Reverse(tile.rule));
        tiles
    }

    /// The cells of a rectangle in which a rule applies, in row order. `rule` is as in [`AutoTile`].
    pub fn touched(&self, terrain: &Terrain, rect: Rect, rule: (usize, usize)) -> Vec<Cell> {
        self.touched_by(terrain, rect, |other| other == rule)
    }

    /// The cells of a rectangle in which any of the `wanted` rules applies, in row order.
    pub fn touched_by(&self, terrain: &Terrain, rect: Rect, wanted: impl Fn((usize, usize)) -> bool) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.run(terrain, rect, |ready, cell, _| cells.extend(wanted(ready.place).then_some(cell)));
        cells.dedup();
        cells
    }

    /// The rules that apply in a cell, the one on top first.
    pub fn rules_in(&self, terrain: &Terrain, cell: Cell) -> Vec<(usize, usize)> {
        let mut rules = Vec::new();
        self.run(terrain, Rect::spanning(cell, cell), |ready, _, _| rules.push(ready.place));
        rules.dedup();
        rules
    }

    fn run(&self, terrain: &Terrain, rect: Rect, mut matched: impl FnMut(&Ready, Cell, Flip)) {
        let rect = rect.intersection(terrain.rect());
        if rect.is_empty() {
            return;
        }
        let window = Window::new(terrain, rect.grown(self.radius));
        let mut by_symbol = BTreeMap::<char, Vec<&Ready>>::new();
        for cell in rect.cells() {
            let symbol = window.get(cell.x, cell.y, Outside::Edge);
            let rules = by_symbol.entry(symbol).or_insert_with(|| {
                self.rules.iter().filter(|ready| ready.rule.pattern.get(Cell::default()).allows(symbol)).collect()
            });
            'rules: for ready in rules.iter() {
                for flip in &ready.flips {
                    if ready.matches(&window, cell, *flip) && ready.is_due(cell, self.seed) {
                        matched(ready, cell, *flip);
                        if !ready.rule.stack {
                            break 'rules;
                        }
                    }
                }
            }
        }
    }
}

fn signs(flip: Flip) -> [i32; 2] {
    [Flip::X, Flip::Y].map(|axis| if flip.has(axis) { -1 } else { 1 })
}

impl Ready {
    fn new(place: (usize, usize), rule: &Rule, seed: u64, step: Point) -> Self {
        let around = rule.pattern.rect().cells().filter(|at| *at != Cell::default());
        let tests = around.filter_map(|at| match rule.pattern.get(at) {
            Match::Any => None,
            Match::Is(symbols) => Some(Test { at, symbols: symbols.chars().collect(), wanted: true }),
            Match::Not(symbols) => Some(Test { at, symbols: symbols.chars().collect(), wanted: false }),
        });
        // Most cells lie among their own kind, so a test for something else ends a match soonest.
        let mut tests: Vec<_> = tests.collect();
        let middle = rule.pattern.get(Cell::default());
        tests.sort_by_key(|test| test.symbols.iter().any(|symbol| middle.allows(*symbol)) == test.wanted);
        let mut flips = vec![Flip::NONE];
        flips.extend(rule.flip_x.then_some(Flip::X));
        flips.extend(rule.flip_y.then_some(Flip::Y));
        flips.extend((rule.flip_x && rule.flip_y).then_some(Flip::X | Flip::Y));
        let variants = rule.variants().map(|stamp| lay_out(stamp, rule, step)).collect();
        let salt = hash::of(&(seed, &rule.pattern, &rule.tiles, &rule.stamps));
        Self { place, rule: rule.clone(), salt, tests, flips, variants }
    }

    fn reach(&self) -> u16 {
        let offsets = self.variants.iter().flatten().flat_map(|(_, offset)| offset.map(i32::unsigned_abs));
        let jitter = self.rule.jitter.0.max(self.rule.jitter.1);
        u16::try_from(offsets.max().unwrap_or(0) + u32::from(jitter)).unwrap_or(u16::MAX)
    }

    #[inline]
    fn matches(&self, window: &Window, cell: Cell, flip: Flip) -> bool {
        let [x, y] = signs(flip);
        self.tests.iter().all(|test| {
            let symbol = window.get(cell.x + test.at.x * x, cell.y + test.at.y * y, self.rule.outside);
            symbol != BEYOND && test.symbols.contains(&symbol) == test.wanted
        })
    }

    /// Whether `every`, the chance and the noise let the rule draw in a cell.
    fn is_due(&self, cell: Cell, seed: u64) -> bool {
        let rule = &self.rule;
        if let Some((columns, rows)) = rule.every {
            let [columns, rows] = [columns, rows].map(|count| i32::from(count.max(1)));
            let (x, y) = (cell.x - i32::from(rule.phase.0), cell.y - i32::from(rule.phase.1));
            let (x, y) = match rule.checker {
                Checker::Off => (x, y),
                Checker::Rows => (x + (y.div_euclid(rows) & 1), y),
                Checker::Columns => (x, y + (x.div_euclid(columns) & 1)),
            };
            if x % columns != 0 || y % rows != 0 {
                return false;
            }
        }
        (rule.chance >= 1.0 || unit(mix(self.salt, cell)) < rule.chance)
            && rule.noise.is_none_or(|noise| noise_at(noise, seed, cell) >= 0.5)
    }

    fn place_tiles(&self, cell: Cell, flip: Flip, tiles: &mut Vec<AutoTile>) {
        let dice = mix(!self.salt, cell);
        let roll = |shift: u32, count: usize| ((dice >> shift & 0xf_ffff) as usize * count) >> 20;
        let Some(variant) = self.variants.get(roll(0, self.variants.len())) else { return };
        let jitter = [roll(20, usize::from(self.rule.jitter.0) + 1), roll(40, usize::from(self.rule.jitter.1) + 1)];
        let alpha = (self.rule.opacity * 255.0).round() as u8;
        tiles.extend(variant.iter().map(|(tile, offset)| {
            let along =
                |axis: usize| ((offset[axis] + jitter[axis] as i32) * signs(flip)[axis]).clamp(-32767, 32767) as i16;
            AutoTile {
                cell,
                rule: self.place,
                placed: Placed { set: 0, tile: *tile, flip, alpha, offset: (along(0), along(1)) },
            }
        }));
    }
}

/// The tiles of a stamp with their offsets from the cell.
fn lay_out(stamp: &[TileId], rule: &Rule, step: Point) -> Vec<(TileId, [i32; 2])> {
    let at = |tile: &TileId| Cell::new(tile.x.into(), tile.y.into());
    let all = stamp.iter().fold(Rect::default(), |all, tile| all.union(Rect::spanning(at(tile), at(tile))));
    let along = |index: i32, count: i32, pivot: f32, step: f32, offset: i16| {
        i32::from(((index as f32 - pivot * (count - 1) as f32) * step).round() as i16) + i32::from(offset)
    };
    let offset = |Cell { x, y }| {
        [along(x, all.w, rule.pivot.0, step[0], rule.offset.0), along(y, all.h, rule.pivot.1, step[1], rule.offset.1)]
    };
    stamp.iter().map(|tile| (*tile, offset(at(tile) - all.min()))).collect()
}

/// Random bits for a cell: SplitMix64's finaliser, which is far cheaper than starting a stream.
fn mix(salt: u64, cell: Cell) -> u64 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let bits = salt.wrapping_add(place.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// From 0 up to, but never, 1.
fn unit(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// Value noise, from 0 to 1.
fn noise_at(noise: Noise, seed: u64, cell: Cell) -> f32 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for octave in 0..noise.octaves.clamp(1, 8) {
        let salt = mix(seed, Cell::new(noise.seed as i32, octave.into()));
        let fineness = f32::from(1u8 << octave);
        let [x, y] = [cell.x, cell.y].map(|at| at as f32 * noise.scale * fineness);
        let corner = |dx, dy| unit(mix(salt, Cell::new(x.floor() as i32, y.floor() as i32) + Cell::new(dx, dy)));
        let blend = |from: f32, to: f32, at: f32| {
            let part = at - at.floor();
            from + (to - from) * part * part * (3.0 - 2.0 * part)
        };
        sum += blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y) / fineness;
        weights += 1.0 / fineness;
    }
    sum / weights
}
