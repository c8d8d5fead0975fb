//! Telling how a sheet is cut.

use barrow_engine::grid::Rect;
use barrow_tiles::*;

use crate::support::coded;

#[test]
fn lines_of_one_colour_give_the_tile_size_the_margin_and_the_spacing() {
    for (size, margin, spacing, after) in [(16, 0, 1, 0), (32, 1, 1, 1), (8, 2, 1, 2), (24, 3, 2, 0), (16, 0, 2, 2)] {
        let [w, h] = [5, 3].map(|count| margin + count * (size + spacing) - spacing + after);
        let rgba = Rect::new(-margin, -margin, w, h).cells().flat_map(|at| {
            let in_tile = [at.x, at.y].iter().all(|at| *at >= 0 && at % (size + spacing) < size);
            if in_tile { [at.x as u8, at.y as u8, 1, 255] } else { [0; 4] }
        });
        let mut tileset = Tileset::default();
        Gutters::find(&Picture::new(w as u32, h as u32, rgba.collect()).unwrap()).unwrap().cut(&mut tileset);
        assert_eq!([tileset.tile_size.0, tileset.margin, tileset.spacing], [size, margin, spacing].map(|n| n as u32));
    }
}

#[test]
fn a_sheet_without_such_lines_is_left_alone() {
    let built_in = Picture::decode(Art::built_in_files().1).unwrap();
    for sheet in [built_in, coded(67, 67), coded(1, 1), coded(3, 200)] {
        assert_eq!(Gutters::find(&sheet), None);
    }
}
