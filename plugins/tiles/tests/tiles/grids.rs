//! Cells among pixels.

use barrow_engine::grid::{Cell, Rect};
use barrow_tiles::*;

use crate::support::*;

#[test]
fn every_point_within_a_cell_s_outline_is_in_that_cell() {
    for grid in grids() {
        for cell in Rect::new(-3, -3, 7, 7).cells() {
            let outline = grid.outline(cell);
            let [x, y] = PixelRect::around(outline.clone()).centre();
            for corner in outline {
                let inside = [x + (corner[0] - x) * 0.95, y + (corner[1] - y) * 0.95];
                assert_eq!(grid.cell_at(inside), cell, "{grid:?}");
            }
        }
    }
}

#[test]
fn a_map_has_the_size_and_the_places_that_tiled_gives_it() {
    let hexagons = |axis| Projection::Hexagonal { axis, even: false, side: 6 };
    let maps = [
        (Projection::Orthogonal, (64, 32), [1280.0, 320.0], [64.0, 32.0]),
        (Projection::Isometric, (64, 32), [960.0, 480.0], [288.0, 32.0]),
        (Projection::Staggered { axis: Axis::Y, even: false }, (64, 32), [1312.0, 176.0], [96.0, 16.0]),
        (hexagons(Axis::Y), (14, 12), [287.0, 93.0], [21.0, 9.0]),
        (hexagons(Axis::X), (14, 12), [204.0, 126.0], [10.0, 18.0]),
    ];
    for (projection, cell, size, place) in maps {
        let grid = Grid { cell, projection, ..Grid::default() };
        let (bounds, cell) = (grid.bounds(Rect::new(0, 0, 20, 10)), grid.cell_rect(Cell::new(1, 1)));
        assert_eq!(([bounds.w, bounds.h], [cell.x - bounds.x, cell.y - bounds.y]), (size, place), "{projection:?}");
    }
}

#[test]
fn a_lower_cell_is_drawn_later_unless_the_order_says_otherwise() {
    for grid in grids().into_iter().filter(|grid| !matches!(grid.projection, Projection::Oblique { .. })) {
        let mut cells = Vec::from_iter(Rect::new(-2, -2, 5, 5).cells());
        cells.sort_by_key(|cell| grid.depth(*cell));
        assert!(cells.is_sorted_by_key(|cell| grid.cell_rect(*cell).y), "{grid:?}");
    }
    let upwards = Grid { order: DrawOrder::RightUp, ..Grid::default() };
    assert!(upwards.depth(Cell::new(0, 1)) < upwards.depth(Cell::new(0, 0)));
}
