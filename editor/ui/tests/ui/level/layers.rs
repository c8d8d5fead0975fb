//! The Layers panel, and the layers that lie off the grid.

use barrow_tiles::{LayerKind, tree};
use egui::{Key, vec2};

use super::vault;
use crate::driver::Driver;

/// The layers, bottom first, each after a `>` for every group that holds it.
fn stack(driver: &Driver) -> String {
    let names =
        tree::walk(&driver.level().layers).map(|(depth, layer)| format!("{}{}", ">".repeat(depth), layer.label()));
    names.collect::<Vec<_>>().join(" ")
}

fn row(driver: &Driver, name: &str) -> egui::Pos2 {
    driver.rect(&format!("The layer {name}")).left_center() + vec2(60.0, 0.0)
}

#[test]
fn layers_are_added_dragged_renamed_copied_and_deleted() {
    let mut driver = vault();
    for kind in ["Add a tile layer", "Add a group of layers"] {
        driver.click("Add a layer");
        driver.click(kind);
    }
    assert_eq!(stack(&driver), "terrain tiles group areas entities");
    driver.drag(row(&driver, "tiles"), row(&driver, "group"));
    driver.drag(row(&driver, "areas"), row(&driver, "entities") - vec2(0.0, 8.0));
    assert_eq!(stack(&driver), "terrain group >tiles entities areas");
    driver.click_with(egui::PointerButton::Secondary, row(&driver, "group"));
    driver.click("Rename the layer");
    driver.enter("地下");
    driver.click("Duplicate the layer");
    assert_eq!(stack(&driver), "terrain 地下 >tiles 地下 copy >tiles_2 entities areas");
    driver.click("Delete the layer");
    driver.fill("Offset across", "6");
    assert_eq!(
        (stack(&driver).as_str(), driver.level().layers[0].offset),
        ("terrain 地下 >tiles entities areas", (6.0, 0.0))
    );
}

#[test]
fn solo_is_no_edit_and_keeps_tools_off_the_other_layers() {
    let mut driver = vault();
    let steps = driver.undo_steps();
    driver.click("Show only entities");
    driver.key(Key::B);
    driver.tap((5, 5));
    assert!(driver.was_told("is hidden") && driver.undo_steps() == steps);
}

#[test]
fn entities_move_between_layers_and_stay_on_theirs_when_those_are_reordered() {
    let mut driver = vault();
    driver.place("Goal", (4, 4));
    driver.palette("Add an entities layer");
    driver.place("Marker", (6, 4));
    let layers = |driver: &Driver| [(4, 4), (6, 4)].map(|at| driver.on_cell(at).1.layer.unwrap_or_default());
    assert_eq!(layers(&driver), ["", "entities_2"]);
    driver.click("Lower the layer");
    assert_eq!(layers(&driver), ["entities", ""]);
    driver.click_with(egui::PointerButton::Secondary, driver.cell((6, 4)));
    driver.click("Move to the layer entities");
    assert_eq!(layers(&driver), ["entities", "entities"]);
}

#[test]
fn undoing_a_move_of_a_layer_takes_the_inspector_back_with_it() {
    let mut driver = vault();
    driver.palette("Add a tile layer");
    driver.palette("Layer settings");
    let before = driver.workspace().selection().clone();
    driver.click("Raise the layer");
    assert_ne!(*driver.workspace().selection(), before);
    driver.ctrl(Key::Z);
    assert_eq!(*driver.workspace().selection(), before);
}

#[test]
fn with_parallax_shown_a_far_layer_lags_behind_the_view_and_is_painted_where_it_is_seen() {
    let far = barrow_tiles::Layer::new("far", LayerKind::default());
    let mut driver = super::vault_with(1.0, |level| {
        tree::stack_mut(&mut level.layers).push(barrow_tiles::Layer { parallax: Some((0.5, 1.0)), ..far })
    });
    assert!(driver.sees("Parallax origin") && !vault().sees("Parallax origin"));
    driver.click("Tiles palette");
    driver.click_at(driver.tile((1, 1)));
    let before = [(2, 2), (7, 2)].map(|at| driver.cell(at));
    driver.click("Preview parallax");
    // The view's middle is 10 cells from the left.
    assert!(driver.cell((2, 2)).distance(before[1]) < 0.5 && driver.cell((2, 2)) != before[0]);
    driver.tap((2, 2));
    assert_eq!(driver.tiles("far").bounds(), barrow_engine::grid::Rect::new(2, 2, 1, 1));
}

#[test]
fn a_new_kind_of_terrain_is_in_hand_and_in_the_inspector() {
    let mut driver = vault();
    driver.click_low_in_palette("Add a kind of terrain");
    driver.click("Walkable");
    driver.tap((5, 5));
    assert!(driver.count('a') == 1 && !driver.project().manifest.terrain[&'a'].walkable);
}
