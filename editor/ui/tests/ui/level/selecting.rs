//! Selected cells, the clipboard, and resizing.

use barrow_engine::grid::{Cell, Rect};
use barrow_project::DocKind;
use barrow_tiles::{LayerKind, tree};
use egui::{Key, Modifiers};

use super::{vault, vault_with};
use crate::driver::Driver;

fn ponds() -> Driver {
    vault_with(1.0, |level| {
        [(3, 3), (4, 3), (3, 4), (9, 3)].into_iter().for_each(|at| level.terrain.set(at.into(), '~'))
    })
}

fn selected(driver: &Driver) -> usize {
    driver.canvas().selected_cells().map_or(0, |region| region.cells().count())
}

#[test]
fn selections_add_and_subtract_and_the_wand_takes_what_is_alike() {
    let mut driver = ponds();
    driver.key(Key::W);
    driver.tap((3, 3));
    assert_eq!(selected(&driver), 3);
    driver.holding(Modifiers::COMMAND, |driver| driver.tap((3, 3)));
    assert_eq!(selected(&driver), 4);
    driver.key(Key::M);
    driver.holding(Modifiers::SHIFT, |driver| driver.stroke((12, 8), (14, 9)));
    driver.holding(Modifiers::ALT, |driver| driver.stroke((3, 2), (3, 6)));
    assert_eq!(selected(&driver), 8);
    driver.key(Key::Delete);
    assert_eq!(driver.count('~'), 2);
    driver.key(Key::Escape);
    assert_eq!(selected(&driver), 0);
}

#[test]
fn a_selection_moves_and_turns_with_its_entities_and_uncovers_what_it_passed_over() {
    let mut driver = ponds();
    driver.place("Goal", (4, 4));
    driver.key(Key::M);
    driver.stroke((3, 3), (4, 4));
    driver.stroke((4, 4), (9, 3));
    assert_eq!(driver.count('~'), 3, "it covers the lone pond");
    driver.stroke((9, 3), (9, 8));
    driver.key(Key::Z);
    assert_eq!((driver.rows((8, 7), (9, 8)).as_str(), driver.count('~')), ("~~|.~", 4));
    assert!(driver.on_cell((8, 8)).0.starts_with("goal"));
}

#[test]
fn a_selection_is_kept_as_a_stamp() {
    let mut driver = ponds();
    driver.key(Key::M);
    driver.stroke((3, 3), (4, 4));
    driver.key(Key::K);
    driver.click("Grass");
    driver.click("Stamp 1, 2 × 2");
    driver.tap((12, 9));
    assert_eq!(driver.rows((12, 9), (13, 10)), "~~|~.");
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk().manifest.stamps[0].terrain.rows().collect::<Vec<_>>(), ["~~", "~."]);
    driver.right_click("Stamp 1, 2 × 2");
    driver.click("Forget the stamp");
    assert!(driver.project().manifest.stamps.is_empty());
}

#[test]
fn the_brush_its_stamps_and_the_view_follow_renames_and_their_undo() {
    let mut driver = vault();
    let rename = |driver: &mut Driver, name: &str| {
        driver.palette("Rename document");
        driver.enter(name);
    };
    driver.click("Tiles palette");
    driver.drag(driver.tile((1, 1)), driver.tile((2, 1)));
    driver.key(Key::K);
    driver.open(DocKind::Tileset.id("keep"));
    rename(&mut driver, "tower");
    driver.open(DocKind::Level.id("vault"));
    rename(&mut driver, "cellar");
    driver.tap((3, 3));
    driver.click("Stamp 1, 2 × 1");
    driver.tap((3, 6));
    let LayerKind::Tiles(layer) = &tree::find(&driver.level().layers, "tiles").unwrap().kind else { panic!() };
    assert_eq!((&layer.tilesets[..], layer.rows.bounds().h), (&["tower".into()][..], 4));
    (0..3).for_each(|_| driver.ctrl(Key::Z));
    assert_eq!((&**driver.level_id(), &*driver.canvas().layer), ("vault", "tiles"));
}

#[test]
fn copied_tiles_follow_the_renaming_of_their_tileset() {
    let mut driver = vault();
    driver.click("Tiles palette");
    driver.drag(driver.tile((1, 1)), driver.tile((2, 1)));
    driver.tap((3, 3));
    driver.key(Key::M);
    driver.stroke((2, 2), (5, 4));
    driver.ctrl(Key::C);
    driver.open(DocKind::Tileset.id("keep"));
    driver.palette("Rename document");
    driver.enter("tower");
    driver.open(DocKind::Level.id("vault"));
    driver.ctrl(Key::V);
    driver.tap((10, 8));
    let LayerKind::Tiles(layer) = &tree::find(&driver.level().layers, "tiles").unwrap().kind else { panic!() };
    assert_eq!(layer.tilesets, ["tower"]);
    assert!(layer.rows.bounds().h > 1);
}

#[test]
fn no_shortcut_acts_behind_the_dialog_that_crops() {
    let mut driver = vault();
    driver.place("Goal", (15, 10));
    driver.key(Key::M);
    driver.stroke((0, 0), (4, 4));
    driver.palette("Crop to the selection");
    let steps = driver.undo_steps();
    driver.key(Key::Delete);
    driver.ctrl(Key::Z);
    assert!(driver.undo_steps() == steps && driver.sees("These fall outside"));
}

#[test]
fn what_is_cut_takes_its_names_and_their_uses_to_another_level() {
    let mut driver = vault();
    let namesake = barrow_crawl::Entity::new((18, 12).into(), barrow_crawl::EntityKind::Marker);
    driver.arrange(|project| {
        _ = project.levels.get_mut("annex").unwrap().entities.insert("portcullis".into(), namesake.into())
    });
    driver.open(DocKind::Level.id("gatehouse"));
    driver.key(Key::M);
    driver.stroke((2, 7), (11, 13));
    driver.ctrl(Key::X);
    driver.open(DocKind::Level.id("annex"));
    driver.ctrl(Key::V);
    driver.tap((8, 6));
    assert_eq!(driver.linked(), [((5, 6), (12, 3))]);
    assert!(driver.level().entities.contains_key("way_out") && driver.sees("0 errors"), "the town's stairs follow");
    driver.open(DocKind::Level.id("vault"));
    driver.ctrl(Key::V);
    driver.tap((8, 6));
    assert_eq!(driver.linked(), [((5, 6), (12, 3))]);
    assert!(!driver.level().entities.contains_key("lever") && driver.sees("0 errors"), "a second paste is a copy");
}

#[test]
fn tiles_are_pasted_onto_another_layer() {
    let mut driver = vault();
    driver.click("Tiles palette");
    driver.click_at(driver.tile((0, 13)));
    driver.tap((4, 4));
    [Key::M, Key::A].into_iter().for_each(|key| driver.key(key));
    driver.stroke((3, 3), (5, 5));
    driver.ctrl(Key::C);
    driver.palette("Add a tile layer");
    driver.ctrl(Key::V);
    driver.tap((10, 8));
    assert_eq!(
        ["tiles", "tiles_2"].map(|layer| driver.tiles(layer).bounds()),
        [Rect::new(4, 4, 1, 1), Rect::new(10, 8, 1, 1)]
    );
}

#[test]
fn resizing_moves_things_along_and_names_those_that_a_crop_would_lose() {
    let mut driver = ponds();
    driver.place("Goal", (15, 10));
    driver.ctrl(Key::R);
    driver.fill("Width", "25");
    driver.click("Keep the right");
    driver.click("Resize");
    assert_eq!((driver.level().terrain.rect().w, driver.rows((4, 3), (9, 3)).as_str()), (25, "##..~~"));
    let (goal, _) = driver.on_cell((20, 10));
    driver.key(Key::M);
    driver.stroke((8, 3), (11, 6));
    driver.palette("Crop to the selection");
    assert!(driver.sees(&format!("will be deleted: {goal}")));
    driver.click("Resize and delete");
    assert_eq!((driver.level().terrain.rect(), driver.level().entities.len()), (Rect::new(0, 0, 4, 4), 0));
    assert_eq!(driver.level().terrain.get(Cell::default()), Some('~'));
}
