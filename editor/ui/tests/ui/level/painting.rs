//! The tools that paint terrain and tiles.

use barrow_engine::grid::Cell;
use barrow_project::DocKind;
use barrow_tiles::{Axis, Flip, Layer, LayerKind, Projection, TileId, TileLayer, tree};
use egui::{Key, Modifiers, PointerButton};

use super::{vault, vault_with};

#[test]
fn a_fast_stroke_leaves_no_gap_and_is_one_step_that_escape_takes_back() {
    let mut driver = vault();
    let (before, steps) = (driver.project().clone(), driver.undo_steps());
    driver.click_low_in_palette("Water");
    driver.stroke((2, 3), (17, 3));
    assert_eq!((driver.rows((1, 3), (18, 3)), driver.undo_steps()), (format!(".{}.", "~".repeat(16)), steps + 1));
    driver.begin_drag(driver.cell((2, 5)), driver.cell((9, 5)));
    assert_eq!(driver.count('~'), 24);
    driver.key(Key::Escape);
    driver.release(driver.cell((12, 5)));
    assert_eq!((driver.count('~'), driver.undo_steps()), (16, steps + 1));
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
}

#[test]
fn the_brush_has_a_size_and_the_eraser_and_the_right_button_undo_it() {
    let mut driver = vault();
    [Key::B, Key::CloseBracket, Key::CloseBracket].into_iter().for_each(|key| driver.key(key));
    driver.tap((5, 5));
    driver.key(Key::OpenBracket);
    driver.key(Key::OpenBracket);
    driver.click_with(PointerButton::Secondary, driver.cell((5, 5)));
    driver.key(Key::E);
    driver.tap((4, 4));
    assert_eq!(driver.rows((3, 4), (7, 6)), "..##.|.#.#.|.###.");
}

#[test]
fn lines_rectangles_ellipses_and_fills_paint_their_shapes() {
    let mut driver = vault();
    driver.key(Key::L);
    driver.stroke((2, 2), (4, 4));
    assert_eq!(driver.rows((2, 2), (4, 4)), "#..|.#.|..#");
    driver.key(Key::O);
    driver.stroke((12, 2), (16, 6));
    assert_eq!(driver.rows((12, 2), (16, 6)), ".###.|#####|#####|#####|.###.");
    driver.key(Key::R);
    driver.click("Outlines only");
    driver.holding(Modifiers::SHIFT, |driver| driver.stroke((6, 7), (9, 8)));
    driver.click_low_in_palette("Water");
    driver.key(Key::F);
    driver.tap((7, 8));
    assert_eq!((driver.rows((6, 7), (9, 10)).as_str(), driver.count('~')), ("####|#~~#|#~~#|####", 4));
}

#[test]
fn the_picker_takes_up_a_kind_or_a_stamp_which_flips_and_turns() {
    let mut driver = vault_with(1.0, |level| level.terrain.set(Cell::new(3, 3), '~'));
    driver.key(Key::B);
    driver.holding(Modifiers::ALT, |driver| driver.tap((3, 3)));
    driver.tap((4, 3));
    driver.key(Key::I);
    driver.stroke((3, 3), (5, 3));
    driver.key(Key::X);
    driver.tap((10, 3));
    driver.key(Key::Z);
    driver.tap((14, 6));
    assert_eq!([driver.rows((9, 3), (11, 3)), driver.rows((14, 5), (14, 7))], [".~~", ".|~|~"]);
}

#[test]
fn the_random_brush_follows_its_weights() {
    let mut driver = vault();
    driver.click_low_in_palette("Water");
    driver.holding(Modifiers::SHIFT, |driver| driver.click("Grass"));
    driver.fill("Weight 2", "5");
    driver.key(Key::F);
    driver.tap((5, 5));
    let (water, grass) = (driver.count('~'), driver.count(','));
    assert!(water + grass == 18 * 12 && (20..55).contains(&water), "{water} of water and {grass} of grass");
}

#[test]
fn a_drag_over_the_sheet_makes_a_stamp_and_a_layer_for_it_and_tiles_stack() {
    let mut driver = vault();
    driver.click("Tiles palette");
    driver.drag(driver.tile((0, 13)), driver.tile((1, 13)));
    driver.stroke((4, 4), (6, 4));
    let row: Vec<_> = (4..8).map(|x| driver.tiles("tiles").get(Cell::new(x, 4)).unwrap().tile.x).collect();
    assert_eq!(row, [0, 1, 0, 1]);
    driver.click_at(driver.tile((2, 13)));
    driver.key(Key::T);
    driver.key(Key::X);
    driver.tap((4, 4));
    let stack: Vec<_> = driver.tiles("tiles").stack(Cell::new(4, 4)).map(|it| (it.tile, it.flip)).collect();
    assert_eq!(stack, [(TileId::new(0, 13), Flip::NONE), (TileId::new(2, 13), Flip::X)]);
    driver.click_with(PointerButton::Secondary, driver.cell((4, 4)));
    assert_eq!(driver.tiles("tiles").stack(Cell::new(4, 4)).count(), 1, "the eraser takes the top one only");
}

#[test]
fn a_click_paints_the_cell_shown_on_every_grid_at_every_display_scale() {
    let grids = [
        (1.0, Projection::Isometric),
        (1.5, Projection::Staggered { axis: Axis::Y, even: false }),
        (2.0, Projection::Hexagonal { axis: Axis::X, even: true, side: 8 }),
        (1.5, Projection::Orthogonal),
    ];
    for (scale, projection) in grids {
        let mut driver = vault_with(scale, |level| {
            let tiles = LayerKind::Tiles(TileLayer { cell: Some((8, 8)), ..TileLayer::default() });
            tree::stack_mut(&mut level.layers).push(Layer { offset: (5.0, 11.0), ..Layer::new("fine", tiles) });
            level.grid.projection = projection;
        });
        driver.key(Key::B);
        driver.tap((7, 5));
        assert_eq!(driver.rows((6, 5), (8, 6)), ".#.|...", "{projection:?}");
        driver.click_low_in_palette("Water");
        driver.key(Key::F);
        driver.tap((3, 3));
        assert_eq!(driver.count('~'), 18 * 12 - 1, "{projection:?}");
        driver.click("Tiles palette");
        driver.click_at(driver.tile((3, 13)));
        driver.key(Key::B);
        driver.tap((21, 9));
        let painted: Vec<_> = driver.tiles("fine").iter().map(|(cell, _, placed)| (cell, placed.tile)).collect();
        assert_eq!(painted, [(Cell::new(21, 9), TileId::new(3, 13))], "{projection:?}");
    }
}

#[test]
fn a_locked_or_hidden_layer_says_why_it_does_not_paint() {
    let mut driver = vault();
    driver.key(Key::B);
    for (switch, back, why) in
        [("Lock terrain", "Unlock terrain", "is locked"), ("Hide terrain", "Show terrain", "is hidden")]
    {
        driver.click(switch);
        driver.tap((5, 5));
        assert!(driver.was_told(why) && driver.rows((5, 5), (5, 5)) == ".");
        driver.click(back);
    }
}

#[test]
fn a_generated_level_is_painted_as_hand_edits_until_it_is_baked() {
    let mut driver = vault();
    driver.open(DocKind::Level.id("crypt"));
    driver.click_low_in_palette("Water");
    driver.tap((5, 5));
    let first = driver.workspace().compiled().levels["crypt"].clone();
    assert!(
        first.terrain.get(barrow_engine::grid::Cell::new(5, 5)) == Some('~')
            && driver.level().terrain.rect().is_empty()
    );
    driver.click("Generate from another seed");
    let shown = driver.workspace().compiled().levels["crypt"].clone();
    assert_ne!(shown.terrain, first.terrain);
    driver.click("Bake");
    let level = driver.level();
    assert!(level.generated.is_none() && level.terrain == shown.terrain && level.entities == shown.entities);
    driver.tap((5, 5));
    assert_eq!(driver.count('~'), 1);
}

#[test]
fn a_large_level_comes_to_rest_at_any_zoom_and_the_minimap_moves_the_view() {
    let mut driver = vault_with(1.0, |level| *level = barrow_project::Level::room(200, 160));
    driver.key(Key::B);
    driver.stroke((20, 20), (120, 20));
    assert_eq!(driver.rows((20, 20), (120, 20)), "#".repeat(101));
    assert!(driver.controls("Minimap").is_empty(), "all of the level is in view");
    driver.key(Key::Num0);
    driver.click_at(driver.rect("Minimap").min + egui::vec2(15.0, 15.0));
    assert!(driver.cell((20, 20)).distance(driver.rect("Level canvas").center()) < 32.0);
    assert_eq!(driver.count('#'), 101 + 2 * (200 + 158), "the minimap paints nothing");
    driver.harness.run();
}
