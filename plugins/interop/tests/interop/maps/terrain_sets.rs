//! Tiled's terrain sets as auto-tiling.

use barrow_engine::grid::{Cell, Terrain};
use barrow_tiles::{AutoTiler, LayerKind};

use super::{Desk, Made};

/// A map whose tileset has one tile for each way to colour four places, numbered by their bits.
fn with_set(kind: &str, colors: &str, wang_id: impl Fn([u32; 4]) -> String) -> Made {
    let tiles = (0..16)
        .map(|id| format!(r#"<wangtile tileid="{id}" wangid="{}"/>"#, wang_id([0, 1, 2, 3].map(|bit| id >> bit & 1))));
    let set = format!(
        r#"<wangsets><wangset name="land" type="{kind}">{colors}{}</wangset></wangsets>"#,
        tiles.collect::<String>()
    );
    let tileset = format!(
        r#"<tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="sheet.png"/>{set}</tileset>"#
    );
    Desk::new().made_of("m.tmx", format!(r#"<map width="5" height="5" tilewidth="4" tileheight="4">{tileset}</map>"#))
}

/// The numbers of the tiles that the set's layer draws for some rows, with -1 for none.
fn tiled(made: &Made, rows: &[&str]) -> Vec<Vec<i64>> {
    let LayerKind::Terrain(layer) = &made.layer("land").kind else { panic!("the set has a layer to paint on") };
    let terrain = Terrain::from_fn(rows[0].len() as i32, rows.len() as i32, |cell| {
        rows[cell.y as usize].as_bytes()[cell.x as usize].into()
    });
    let tiles = AutoTiler::new(layer, &made.project.tilesets["t"], [4.0; 2]).tiles(&terrain, terrain.rect());
    let number = |cell| tiles.iter().find(|tile| tile.cell == cell).map_or(-1, |tile| tile.placed.tile.index(4) as i64);
    (0..terrain.rect().h).map(|y| (0..terrain.rect().w).map(|x| number(Cell::new(x, y))).collect()).collect()
}

const ONE: &str = r##"<wangcolor name="grass" color="#00ff00"/>"##;
const TWO: &str = r##"<wangcolor name="grass" color="#00ff00"/><wangcolor name="water" color="#0000ff"/>"##;

#[test]
fn in_a_set_of_corners_a_painted_cell_colours_its_four_corners() {
    // The bits are the top right, bottom right, bottom left and top left corners.
    let made = with_set("corner", TWO, |[a, b, c, d]| format!("0,{},0,{},0,{},0,{}", a + 1, b + 1, c + 1, d + 1));
    assert_eq!(tiled(&made, &["aaaa ", "abaa ", "aaaa "]), [[2, 6, 4, 0, -1], [3, 15, 12, 0, -1], [1, 9, 8, 0, -1]]);
    assert_eq!(
        tiled(&made, &["    ", " b  ", "    "]),
        [[2, 6, 4, -1], [3, 15, 12, -1], [1, 9, 8, -1]],
        "empty cells count as grass"
    );
}

#[test]
fn a_set_that_fades_into_nothing_draws_its_fringe_in_empty_cells() {
    let made = with_set("corner", ONE, |[a, b, c, d]| format!("0,{a},0,{b},0,{c},0,{d}"));
    assert_eq!(tiled(&made, &["    ", " a  ", "    "]), [[2, 6, 4, -1], [3, 15, 12, -1], [1, 9, 8, -1]]);
}

#[test]
fn in_a_set_of_edges_a_road_joins_only_its_own_cells() {
    // The bits are the top, right, bottom and left edges.
    let made = with_set("edge", ONE, |[a, b, c, d]| format!("{a},0,{b},0,{c},0,{d},0"));
    assert_eq!(tiled(&made, &["     ", " aaa ", "  a  ", "     "])[1..3], [[-1, 2, 14, 8, -1], [-1, -1, 1, -1, -1]]);
}
