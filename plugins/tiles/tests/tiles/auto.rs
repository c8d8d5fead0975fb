//! Auto-tiling.

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::text;
use barrow_tiles::*;

use crate::support::*;

fn ruled(rules: Vec<Rule>) -> Tileset {
    Tileset { groups: vec![RuleGroup { rules, ..RuleGroup::default() }], ..Tileset::sheet("t.png", (2, 2)) }
}

fn rules(text: &str) -> Vec<Rule> {
    text::read(&format!("[{text}]")).value.unwrap()
}

fn tiler(text: &str, seed: u64) -> AutoTiler {
    AutoTiler::new(&TerrainLayer { seed, ..TerrainLayer::default() }, &ruled(rules(text)), [16.0; 2])
}

fn placed(text: &str, rows: &[&str]) -> Vec<(i32, Placed)> {
    let terrain = terrain(rows);
    tiler(text, 0).tiles(&terrain, terrain.rect()).into_iter().map(|tile| (tile.cell.x, tile.placed)).collect()
}

/// The rows, with an `x` wherever the first rule applies.
fn lit(text: &str, rows: &[&str]) -> Vec<String> {
    let mut terrain = terrain(rows);
    tiler(text, 0).touched(&terrain, terrain.rect(), (0, 0)).into_iter().for_each(|cell| terrain.set(cell, 'x'));
    terrain.rows().collect()
}

#[test]
fn a_pattern_asks_for_one_of_or_none_of_its_symbols() {
    assert_eq!(lit(r#"(pattern: "? ? ? / ab . !c / ? ? ?")"#, &["a.a b.c b.b c.a"]), ["axa b.c bxb c.a"]);
    assert_eq!(lit(r#"(pattern: "_")"#, &["a _"]), ["ax_"]);
}

#[test]
fn a_rule_says_what_lies_beyond_the_edge() {
    let beside = |outside: &str| lit(&format!(r#"(pattern: "? ? ? / !# . ? / ? ? ?", outside: {outside})"#), &[".."]);
    assert_eq!(beside("Edge"), ["xx"]);
    assert_eq!(beside("Symbol('#')"), [".x"]);
    assert_eq!(beside("Symbol('a')"), ["xx"]);
    assert_eq!(beside("Fail"), [".x"]);
}

#[test]
fn a_mirrored_match_mirrors_the_tile_and_its_offset() {
    let found =
        placed(r#"(pattern: "? ? ? / # . ? / ? ? ?", tiles: [(1, 0)], flip_x: true, offset: (3, 1))"#, &["#..#"]);
    let plain = Placed { offset: (3, 1), ..tile(1, 0) };
    assert_eq!(found, [(1, plain), (2, Placed { flip: Flip::X, offset: (-3, 1), ..plain })]);
}

#[test]
fn the_first_match_ends_a_cell_unless_it_stacks_and_then_it_lies_on_top() {
    let both = |stack| format!(r#"(pattern: ".", tiles: [(1, 0)], stack: {stack}), (pattern: "?", tiles: [(2, 0)])"#);
    assert_eq!(placed(&both(false), &["."]), [(0, tile(1, 0))]);
    assert_eq!(placed(&both(true), &["."]), [(0, tile(2, 0)), (0, tile(1, 0))]);
}

#[test]
fn every_counts_from_its_phase_and_a_checker_shifts_lines() {
    let rows = ["....."; 3];
    assert_eq!(lit(r#"(pattern: ".", every: (3, 2), phase: (1, 0))"#, &rows), [".x..x", ".....", ".x..x"]);
    assert_eq!(lit(r#"(pattern: ".", every: (2, 1), checker: Rows)"#, &rows), ["x.x.x", ".x.x.", "x.x.x"]);
    assert_eq!(lit(r#"(pattern: ".", every: (0, 0))"#, &[".."]), ["xx"]);
}

#[test]
fn a_stamp_is_laid_out_round_its_pivot() {
    let found = placed(r#"(pattern: ".", stamps: [[(4, 2), (5, 2), (5, 3)]], pivot: (0.5, 1.0))"#, &["."]);
    assert_eq!(Vec::from_iter(found.iter().map(|(_, tile)| tile.offset)), [(-8, -16), (8, -16), (8, 0)]);
}

#[test]
fn chance_and_variants_keep_their_shares_and_follow_the_seed() {
    let (wall, rule) = (Terrain::new(100, 100), r##"(pattern: "#", tiles: [(0, 0), (0, 0), (1, 0)], chance: 0.3)"##);
    let tiles = tiler(rule, 1).tiles(&wall, wall.rect());
    assert!((2850..3150).contains(&tiles.len()), "{}", tiles.len());
    assert!((900..1100).contains(&tiles.iter().filter(|tile| tile.placed.tile.x == 1).count()));
    assert_ne!(tiles, tiler(rule, 2).tiles(&wall, wall.rect()));
    let after_another = tiler(&format!(r#"(pattern: "a"), {rule}"#), 1).tiles(&wall, wall.rect());
    assert!(tiles.iter().map(|tile| (tile.cell, tile.placed)).eq(after_another.iter().map(|t| (t.cell, t.placed))));
}

#[test]
fn noise_makes_patches_over_about_half_of_the_map() {
    let wall = Terrain::new(100, 100);
    let cells = tiler(r##"(pattern: "#", noise: (scale: 0.1))"##, 3).touched(&wall, wall.rect(), (0, 0));
    assert!((3500..6500).contains(&cells.len()), "{}", cells.len());
    assert!(cells.windows(2).filter(|pair| pair[0].x + 1 == pair[1].x).count() > cells.len() * 8 / 10);
}

#[test]
fn any_part_gets_the_tiles_that_it_has_in_the_whole() {
    let (terrain, art) = (random_terrain(1, 50, "#.,:~TH="), Art::default());
    let tiler = AutoTiler::new(&TerrainLayer::default(), art.tileset(Art::BUILT_IN).unwrap(), [16.0; 2]);
    let whole = tiler.tiles(&terrain, terrain.rect());
    for part in [Rect::new(-5, -5, 9, 9), Rect::new(31, 31, 2, 2), Rect::new(40, 7, 99, 1), Rect::new(60, 0, 4, 4)] {
        let within: Vec<_> = whole.iter().copied().filter(|tile| part.contains(tile.cell)).collect();
        assert_eq!(tiler.tiles(&terrain, part), within);
    }
}

#[test]
fn a_template_has_exactly_one_rule_for_each_neighbourhood() {
    for (template, count) in [(Template::Sides16, 16), (Template::Blob47, 47)] {
        let rules = template.rules(TileId::new(3, 5), '#', "H").into_iter().map(|rule| Rule { stack: true, ..rule });
        let tiler = AutoTiler::new(&TerrainLayer::default(), &ruled(rules.collect()), [16.0; 2]);
        let mut used = std::collections::BTreeSet::new();
        for bits in (0..512).filter(|bits| bits & 16 != 0) {
            let joined = |cell: Cell| if cell.x == 0 { 'H' } else { '#' };
            let terrain =
                Terrain::from_fn(3, 3, |at| if bits >> (at.y * 3 + at.x) & 1 == 1 { joined(at) } else { '.' });
            let [only] = tiler.tiles(&terrain, Rect::new(1, 1, 1, 1))[..] else { panic!("not one rule for {bits:b}") };
            used.insert(only.placed.tile);
        }
        assert_eq!((used.len(), used.first()), (count, Some(&TileId::new(3, 5))));
    }
}

#[test]
fn a_layer_uses_its_own_set_and_the_options_that_it_lists() {
    let group = |name: &str, set: &str, optional, disabled| RuleGroup {
        name: name.into(),
        set: set.into(),
        optional,
        disabled,
        rules: vec![Rule::default()],
    };
    let groups =
        [("a", "", false, false), ("b", "shade", false, false), ("snow", "", true, false), ("d", "", false, true)];
    let tileset = Tileset { groups: groups.map(|(a, b, c, d)| group(a, b, c, d)).into(), ..Tileset::default() };
    let used = |layer: TerrainLayer| Vec::from_iter(layer.rules(&tileset).map(|((group, _), _)| group));
    assert_eq!(used(TerrainLayer::default()), [0]);
    assert_eq!(used(TerrainLayer { set: "shade".into(), ..TerrainLayer::default() }), [1]);
    assert_eq!(used(TerrainLayer { options: vec!["snow".into()], ..TerrainLayer::default() }), [0, 2]);
}

#[test]
fn frozen_tiles_stand_until_the_terrain_changes() {
    let (tileset, mut ground) = (ruled(rules(r#"(pattern: "?", tiles: [(1, 0)])"#)), terrain(&["."]));
    let mut layer = TerrainLayer::default();
    let rows = [(Cell::default(), 0, tile(3, 3))].into_iter().collect();
    layer.frozen = Some(Frozen { fingerprint: layer.fingerprint(&ground, &tileset), rows });
    let level = scene(2, art(tileset, coded(8, 8)), vec![Layer::new("a", LayerKind::Terrain(layer))]);
    assert_eq!(origins(&shot(Scene { terrain: ground.clone(), ..level.clone() }, 1, 1)), ["66"]);
    ground.set(Cell::default(), '#');
    assert_eq!(origins(&shot(Scene { terrain: ground, ..level }, 1, 1)), ["20"]);
}

#[test]
fn a_layer_can_draw_the_cells_of_another() {
    let own = TerrainLayer { cells: Some(terrain(&[" a"])), ..TerrainLayer::default() };
    let follower = TerrainLayer { source: Some("own".into()), ..TerrainLayer::default() };
    let layers = vec![
        Layer { hidden: true, ..Layer::new("own", LayerKind::Terrain(own)) },
        Layer::new("follower", LayerKind::Terrain(follower)),
    ];
    let art = art(ruled(rules(r#"(pattern: "a", tiles: [(1, 0)])"#)), coded(8, 8));
    assert_eq!(origins(&shot(Scene { terrain: terrain(&["aa"]), ..scene(2, art, layers) }, 4, 1)), [".. .. 20 30"]);
}
