//! Shapes: drawing, selecting, reshaping and naming them.

use barrow_tiles::{Figure, LayerKind, Shape, tree};
use egui::{Key, Modifiers, Pos2, vec2};

use super::vault;
use crate::driver::Driver;

/// The vault with a layer of shapes, on which each of some figures is drawn from (40, 40) to (88, 72), 96 pixels apart.
fn with(figures: &[&str]) -> Driver {
    let mut driver = vault();
    driver.palette("Add a shapes layer");
    for (figure, x) in figures.iter().zip((2..).step_by(6)) {
        driver.click(figure);
        driver.stroke((x, 2), (x + 3, 4));
    }
    driver.key(Key::V);
    driver
}

impl Driver {
    fn shapes(&self) -> &[Shape] {
        match &tree::find(&self.level().layers, "shapes").unwrap().kind {
            LayerKind::Shapes(layer) => &layer.shapes,
            _ => panic!("no shapes"),
        }
    }

    fn boxes(&self) -> Vec<[f32; 4]> {
        self.shapes().iter().map(|shape| [shape.at.0, shape.at.1, shape.size.0, shape.size.1]).collect()
    }

    /// A pixel of the level on screen.
    fn pixel(&self, x: f32, y: f32) -> Pos2 {
        self.canvas().camera.view().unwrap().transform * Pos2::new(x, y)
    }

    fn pull(&mut self, [x, y]: [f32; 2], to: [f32; 2]) {
        self.drag(self.pixel(x, y), self.pixel(to[0], to[1]));
    }
}

#[test]
fn a_shape_is_moved_resized_nudged_and_deleted_each_in_one_step() {
    let mut driver = with(&["Ellipse shape"]);
    let steps = driver.undo_steps();
    driver.stroke((3, 3), (4, 5));
    assert_eq!(driver.boxes(), [[56.0, 72.0, 48.0, 32.0]]);
    driver.pull([56.0, 72.0], [50.0, 60.0]);
    driver.key(Key::ArrowRight);
    assert_eq!(driver.boxes(), [[51.0, 60.0, 54.0, 44.0]]);
    driver.holding(Modifiers::SHIFT, |driver| driver.pull([105.0, 104.0], [126.0, 115.0]));
    assert_eq!(driver.boxes(), [[51.0, 60.0, 77.0, 52.0]]);
    driver.key(Key::Delete);
    assert_eq!((driver.boxes().len(), driver.undo_steps()), (0, steps + 5));
}

#[test]
fn a_shape_turns_about_its_middle_and_is_then_resized_along_its_own_sides() {
    let mut driver = with(&["Rectangle shape"]);
    driver.drag(driver.pixel(64.0, 40.0) - vec2(0.0, 21.0), driver.pixel(120.0, 56.0));
    assert_eq!((driver.boxes(), driver.shapes()[0].rotation), (vec![[80.0, 32.0, 48.0, 32.0]], 90.0));
    driver.pull([48.0, 80.0], [40.0, 100.0]);
    assert_eq!(driver.boxes(), [[80.0, 32.0, 68.0, 40.0]]);
}

#[test]
fn a_polygon_gains_moves_and_loses_points() {
    let mut driver = with(&["Polygon"]);
    driver.pull([88.0, 56.0], [110.0, 56.0]);
    driver.pull([40.0, 72.0], [30.0, 90.0]);
    driver.pull([88.0, 40.0], [40.0, 40.0]);
    assert_eq!(driver.shapes()[0].figure, Figure::Polygon(vec![(0.0, 0.0), (70.0, 16.0), (48.0, 32.0), (-10.0, 50.0)]));
}

#[test]
fn the_inspector_names_all_that_a_box_selects_and_they_are_copied_and_saved() {
    let mut driver = with(&["Capsule", "Text"]);
    driver.pull([20.0, 20.0], [220.0, 100.0]);
    driver.fill("Class", "spawn");
    driver.key(Key::Enter);
    driver.move_to(driver.pixel(40.0, 140.0));
    driver.palette("Copy");
    driver.palette("Paste");
    assert_eq!(driver.boxes()[2..], [[40.0, 140.0, 48.0, 32.0], [136.0, 140.0, 48.0, 32.0]]);
    assert!(driver.shapes().iter().all(|shape| shape.class == "spawn"));
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk(), *driver.project());
}

#[test]
fn a_tile_of_the_palette_is_placed_off_the_grid_flipped_and_erased() {
    let mut driver = with(&[]);
    driver.click("Loose tile");
    driver.click_at(driver.tile((1, 1)));
    driver.click_at(driver.pixel(45.0, 50.0));
    driver.key(Key::X);
    let Figure::Tile { tile, flip, .. } = driver.shapes()[0].figure else { panic!("no tile") };
    assert_eq!((tile, flip, driver.boxes()), ((1, 1).into(), barrow_tiles::Flip::X, vec![[45.0, 50.0, 16.0, 16.0]]));
    driver.key(Key::E);
    driver.click_at(driver.pixel(50.0, 42.0));
    assert!(driver.shapes().is_empty());
    driver.key(Key::B);
    driver.pull([40.0, 40.0], [100.0, 60.0]);
    assert_eq!(driver.boxes(), [[40.0, 60.0, 60.0, 20.0]]);
}

#[test]
fn a_hidden_shape_can_be_shown_again() {
    let mut driver = with(&["Rectangle shape"]);
    for is_hidden in [true, false] {
        driver.key(Key::Escape);
        driver.tap((3, 3));
        driver.click("Hidden");
        assert_eq!(driver.shapes()[0].hidden, is_hidden);
    }
}

#[test]
fn an_undo_never_leaves_another_shape_selected() {
    let mut driver = with(&["Rectangle shape", "Capsule", "Text"]);
    driver.tap((3, 3));
    driver.key(Key::Delete);
    driver.tap((15, 3));
    driver.ctrl(Key::Z);
    driver.key(Key::Delete);
    assert_eq!(driver.shapes().len(), 3);
}

#[test]
fn several_shapes_turn_as_one_and_a_click_finds_one_from_any_layer() {
    let mut driver = with(&["Rectangle shape", "Capsule"]);
    driver.ctrl(Key::A);
    driver.key(Key::Z);
    assert_eq!(driver.boxes(), [[96.0, -16.0, 32.0, 48.0], [96.0, 80.0, 32.0, 48.0]]);
    driver.click("Terrain palette");
    driver.click_at(driver.pixel(110.0, 100.0));
    driver.key(Key::Delete);
    assert_eq!((driver.boxes().len(), &*driver.canvas().layer), (1, "shapes"));
}

#[test]
fn a_selection_of_cells_takes_the_shapes_within_it_along() {
    let mut driver = with(&["Rectangle shape", "Capsule"]);
    driver.key(Key::M);
    driver.stroke((1, 1), (9, 5));
    driver.stroke((3, 3), (3, 9));
    driver.key(Key::X);
    assert_eq!(driver.boxes(), [[136.0, 40.0, 48.0, 32.0], [88.0, 136.0, 48.0, 32.0]]);
    driver.ctrl(Key::C);
    driver.open(barrow_project::DocKind::Level.id("annex"));
    driver.ctrl(Key::V);
    driver.tap((5, 3));
    assert_eq!(driver.boxes(), [[88.0, 40.0, 48.0, 32.0]]);
}

#[test]
fn a_shape_goes_to_the_front_or_the_back_and_the_others_keep_their_order() {
    let mut driver = with(&["Rectangle shape"; 3]);
    let lefts = |driver: &Driver| Vec::from_iter(driver.boxes().iter().map(|it| it[0]));
    // The last is now the highest, and so is drawn first.
    driver.key(Key::ArrowUp);
    driver.click_with(egui::PointerButton::Secondary, driver.pixel(60.0, 56.0));
    driver.click("Bring the shapes to the front");
    assert_eq!(lefts(&driver), [232.0, 136.0, 40.0]);
    driver.key(Key::ArrowRight);
    driver.keys(Modifiers::SHIFT, Key::PageDown);
    assert_eq!(lefts(&driver), [41.0, 232.0, 136.0]);
    (0..3).for_each(|_| driver.ctrl(Key::Z));
    assert_eq!(lefts(&driver), [40.0, 136.0, 232.0]);
}

#[test]
fn a_polygon_is_drawn_point_by_point_in_one_step_and_a_point_can_be_taken_back() {
    let mut driver = with(&[]);
    driver.click("Polygon");
    let steps = driver.undo_steps();
    [(40.0, 40.0), (100.0, 50.0), (150.0, 150.0)].iter().for_each(|(x, y)| driver.click_at(driver.pixel(*x, *y)));
    driver.key(Key::Backspace);
    driver.holding(Modifiers::SHIFT, |driver| driver.click_at(driver.pixel(61.0, 99.0)));
    assert!(driver.shapes().is_empty());
    driver.click_at(driver.pixel(41.0, 40.0));
    assert_eq!(driver.shapes()[0].figure, Figure::Polygon(vec![(0.0, 0.0), (60.0, 10.0), (24.0, 56.0)]));
    assert_eq!((driver.shapes()[0].at, driver.undo_steps()), ((40.0, 40.0), steps + 1));
}

#[test]
fn an_open_line_ends_with_enter_or_another_tool_and_escape_drops_it() {
    let mut driver = with(&[]);
    driver.click("Open line");
    for (ending, count) in [(Key::Escape, 0), (Key::Enter, 1), (Key::V, 2)] {
        [(3, 3), (6, 3), (6, 5)].into_iter().for_each(|cell| driver.tap(cell));
        driver.key(ending);
        assert_eq!(driver.shapes().len(), count);
    }
    let line = Figure::Line(vec![(0.0, 0.0), (48.0, 0.0), (48.0, 32.0)]);
    assert!(driver.shapes().iter().all(|shape| shape.figure == line));
}

#[test]
fn a_handle_outside_a_corner_scales_a_polygon() {
    let mut driver = with(&["Polygon"]);
    let outside = vec2(12.0, 12.0);
    driver.drag(driver.pixel(88.0, 72.0) + outside, driver.pixel(136.0, 56.0) + outside);
    assert_eq!(driver.shapes()[0].figure, Figure::Polygon(vec![(0.0, 0.0), (96.0, 0.0), (96.0, 16.0), (0.0, 16.0)]));
}

#[test]
fn the_box_round_several_shapes_scales_them_as_one_in_one_step() {
    let mut driver = with(&["Rectangle shape", "Polygon"]);
    driver.ctrl(Key::A);
    let (steps, outside) = (driver.undo_steps(), vec2(12.0, 12.0));
    driver.drag(driver.pixel(184.0, 72.0) + outside, driver.pixel(112.0, 104.0) + outside);
    assert_eq!(driver.boxes(), [[40.0, 40.0, 24.0, 64.0], [88.0, 40.0, 0.0, 0.0]]);
    assert_eq!(driver.shapes()[1].figure, Figure::Polygon(vec![(0.0, 0.0), (24.0, 0.0), (24.0, 64.0), (0.0, 64.0)]));
    driver.drag(driver.pixel(112.0, 104.0) + outside, driver.pixel(20.0, 104.0) + outside);
    assert_eq!(driver.undo_steps(), steps + 1, "past the far corner, a drag does nothing");
}

#[test]
fn a_turned_shape_among_several_is_scaled_along_the_axes_of_the_level() {
    let mut driver = with(&["Rectangle shape", "Capsule"]);
    driver.click_at(driver.pixel(64.0, 56.0));
    driver.drag(driver.pixel(64.0, 40.0) - vec2(0.0, 21.0), driver.pixel(120.0, 56.0));
    driver.ctrl(Key::A);
    let outside = vec2(12.0, 12.0);
    driver.drag(driver.pixel(184.0, 80.0) + outside, driver.pixel(116.0, 128.0) + outside);
    assert_eq!(driver.boxes(), [[64.0, 32.0, 96.0, 16.0], [92.0, 48.0, 24.0, 64.0]]);
}

#[test]
fn f2_names_a_shape_or_a_layer_and_the_list_finds_a_shape_by_its_name() {
    let mut driver = with(&["Rectangle shape", "Capsule"]);
    driver.key(Key::F2);
    driver.enter("Pool");
    driver.click("The layer shapes");
    driver.key(Key::F2);
    driver.enter("Décor");
    assert_eq!(tree::find(&driver.level().layers, "shapes").unwrap().name, "Décor");
    driver.fill("Filter the shapes", "poo");
    assert!(driver.controls("Shape 1, Rectangle").is_empty());
    driver.click("Shape 2, Pool");
    driver.key(Key::Delete);
    assert_eq!(driver.boxes(), [[40.0, 40.0, 48.0, 32.0]]);
}

#[test]
fn a_shape_moves_to_another_layer_and_stays_where_it_is_seen() {
    let mut driver = super::vault_with(1.0, |level| {
        let high = barrow_tiles::Layer::new("high", LayerKind::Shapes(Default::default()));
        tree::stack_mut(&mut level.layers).push(barrow_tiles::Layer { offset: (8.0, -4.0), ..high });
    });
    driver.palette("Add a shapes layer");
    driver.click("Capsule");
    driver.stroke((2, 2), (5, 4));
    driver.key(Key::V);
    driver.click_with(egui::PointerButton::Secondary, driver.pixel(60.0, 56.0));
    driver.click("Move to the layer high");
    driver.key(Key::ArrowRight);
    let LayerKind::Shapes(high) = &tree::find(&driver.level().layers, "high").unwrap().kind else { panic!() };
    assert_eq!((high.shapes[0].at, driver.shapes().len()), ((33.0, 44.0), 0));
    (0..2).for_each(|_| driver.ctrl(Key::Z));
    assert_eq!(driver.boxes(), [[40.0, 40.0, 48.0, 32.0]]);
}
