//! Importing pictures, the sheet, and what is known of each tile.

use std::fs;
use std::path::{Path, PathBuf};

use barrow_engine::grid::Rect;
use barrow_project::DocKind;
use barrow_tiles::{Art, Paint, Picture, TileId, Tileset};
use barrow_ui::tileset::Editor;
use egui::{Key, Pos2, pos2, vec2};

use crate::driver::Driver;

/// A sheet of 8-pixel tiles with a margin of 2 and a spacing of 1. All of tile (x, y) is `[x, y, blue]`.
pub fn sheet(columns: i32, rows: i32, blue: u8) -> Vec<u8> {
    let (width, height) = (3 + 9 * columns, 3 + 9 * rows);
    let rgba =
        Rect::new(-2, -2, width, height).cells().flat_map(|at| match [at.x, at.y].map(|at| at >= 0 && at % 9 < 8) {
            [true, true] => [(at.x / 9) as u8, (at.y / 9) as u8, blue, 255],
            _ => [255, 0, 255, 255],
        });
    Picture::new(width as u32, height as u32, rgba.collect()).unwrap().to_png().unwrap()
}

impl Driver {
    /// The tileset in front.
    pub fn tileset(&self) -> &Tileset {
        &self.project().tilesets[&self.workspace().front().unwrap().id]
    }

    pub fn tileset_view(&self) -> &Editor {
        &self.workspace().views.tileset.editors[&self.workspace().front().unwrap().id]
    }

    /// The middle of a tile of the sheet, on screen.
    pub fn on_sheet(&self, x: u16, y: u16) -> Pos2 {
        let rect = self.tileset().sheet_rect(TileId::new(x, y));
        self.tileset_view().sheet_view().unwrap().transform
            * pos2(rect.x as f32 + rect.w as f32 / 2.0, rect.y as f32 + rect.h as f32 / 2.0)
    }

    /// Writes a file beside the project.
    fn outside(&self, name: &str, bytes: &[u8]) -> PathBuf {
        fs::write(self.home.path().join(name), bytes).unwrap();
        self.home.path().join(name)
    }

    fn drop_files(&mut self, files: &[&Path]) {
        files.iter().for_each(|file| self.harness.state_mut().dropped(file));
        self.settle();
    }

    fn notice_files(&mut self) {
        self.harness.state_mut().files_changed();
        self.settle();
    }

    /// The starter, with an empty tileset named `own` in front.
    fn on_new_tileset() -> Self {
        let mut driver = Self::on("starter");
        driver.click("New tileset");
        driver.enter("own");
        driver
    }

    /// The starter, with a [`sheet`] of 14 by 6 tiles imported.
    pub fn on_sheet_of_its_own() -> Self {
        let mut driver = Self::on_new_tileset();
        let file = driver.outside("Cave é.png", &sheet(14, 6, 7));
        driver.fill("Path of a PNG sheet", file.to_str().unwrap());
        driver
    }

    pub fn assert_saves(&mut self) {
        self.ctrl(Key::S);
        assert_eq!(self.on_disk(), *self.project());
    }
}

fn shown_picture(driver: &Driver, path: &str) -> Option<Picture> {
    let Paint::Image { image, .. } = driver.workspace().art().image(path)? else { return None };
    driver.workspace().art().picture(image).cloned()
}

fn keep_tileset(prepare: impl FnOnce(&Path)) -> Driver {
    let mut driver = Driver::prepared("keep", 1.0, prepare);
    driver.open(DocKind::Tileset.id("keep"));
    driver
}

#[test]
fn a_sheet_is_imported_by_its_path_and_cut_by_margin_and_spacing() {
    let mut driver = Driver::on_sheet_of_its_own();
    assert_eq!(driver.tileset().image.as_deref(), Some("art/Cave é.png"));
    assert_eq!(fs::read(driver.root().join("art/Cave é.png")).unwrap(), sheet(14, 6, 7));
    let cut = (driver.tileset().tile_size, driver.tileset().margin, driver.tileset().spacing);
    assert_eq!(cut, ((8, 8), 2, 1), "the lines between the tiles give the cut away");
    assert!(driver.sees("14 × 6 tiles") && !driver.sees("is missing"));
    driver.click_at(driver.on_sheet(13, 5));
    assert_eq!(driver.tileset_view().selected(), [TileId::new(13, 5)]);
    driver.key(Key::ArrowLeft);
    driver.key(Key::ArrowDown);
    assert_eq!(driver.tileset_view().selected(), [TileId::new(12, 5)]);
    for (field, value) in [("Tile width", "10"), ("Tile height", "20"), ("Sheet margin", "4"), ("Sheet spacing", "3")] {
        driver.fill(field, value);
    }
    assert!(driver.sees("9 × 2 tiles"), "and the selected tile, which is gone, is let go");
    driver.click_at(driver.on_sheet(8, 1));
    assert_eq!(driver.tileset_view().selected(), [TileId::new(8, 1)]);
    driver.assert_saves();
    (0..5).for_each(|_| driver.ctrl(Key::Z));
    assert!(*driver.tileset() == Tileset::default() && driver.sees("Give this tileset its tiles"));
}

#[test]
fn a_click_hits_the_tile_shown_at_any_display_scale() {
    for scale in [1.5, 2.0] {
        let mut driver = Driver::prepared("keep", scale, |_| {});
        driver.open(DocKind::Tileset.id("keep"));
        driver.click_at(driver.on_sheet(9, 11));
        assert!(driver.tileset_view().selected() == [TileId::new(9, 11)] && driver.sees("Remove the name door"));
    }
}

#[test]
fn a_file_that_is_no_png_is_refused_and_changes_nothing() {
    let mut driver = Driver::on_new_tileset();
    let (steps, file) = (driver.undo_steps(), driver.outside("notes.png", b"not a picture"));
    fs::remove_dir_all(driver.root().join("art")).unwrap();
    driver.drop_files(&[&file]);
    assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains("not a PNG"));
    assert!(driver.undo_steps() == steps && !driver.root().join("art").exists());
}

#[test]
fn files_dropped_together_become_a_collection_and_later_ones_join_it() {
    let mut driver = Driver::on_new_tileset();
    let [a, b, c] = [1, 2, 3].map(|size| driver.outside(&format!("{size}.png"), &sheet(size, size, 0)));
    let steps = driver.undo_steps();
    driver.drop_files(&[&a, &b]);
    assert_eq!(driver.undo_steps(), steps + 1);
    driver.drop_files(&[&c]);
    let tiles = |driver: &Driver| {
        driver.tileset().collection.iter().map(|image| (image.tile.x, image.image.clone())).collect::<Vec<_>>()
    };
    assert_eq!(tiles(&driver), [0, 1, 2].map(|x| (x, format!("art/{}.png", x + 1))));
    driver.click_at(driver.rect("Sheet").center() + vec2(0.0, 10.0));
    assert_eq!(driver.tileset_view().selected(), [TileId::new(1, 0)]);
    driver.key(Key::Delete);
    assert_eq!(tiles(&driver), [0, 2].map(|x| (x, format!("art/{}.png", x + 1))), "the others keep their ids");
    let mut tileset = driver.tileset().clone();
    tileset.remove_from_collection(&[TileId::new(2, 0)].into());
    assert_eq!(tileset.collect("art/4.png".into()), Some(TileId::new(3, 0)), "and a level may still have the last");
    driver.assert_saves();
}

#[test]
fn a_dropped_sheet_never_replaces_one_that_shows_but_gets_a_tileset_of_its_own() {
    let mut driver = keep_tileset(|_| {});
    let (before, file) = (driver.project().clone(), driver.outside("keep.png", &sheet(2, 2, 0)));
    driver.drop_files(&[&file]);
    assert_eq!(driver.workspace().front(), Some(&DocKind::Tileset.id("keep_2")));
    assert_eq!(driver.tileset().image.as_deref(), Some("art/keep_2.png"));
    assert_eq!(fs::read(driver.root().join("art/keep.png")).unwrap(), Art::built_in_files().1);
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
}

#[test]
fn a_copy_of_the_built_in_set_takes_over_the_levels() {
    let mut driver = Driver::on_new_tileset();
    driver.click("Copy the built-in set");
    let built_in = Art::default().tileset(Art::BUILT_IN).unwrap().clone();
    assert_eq!(*driver.tileset(), Tileset { image: Some("art/own.png".into()), ..Tileset::clone(&built_in) });
    assert!(driver.sees("Draws 1 of 1 level") && shown_picture(&driver, "art/own.png").is_some());
}

#[test]
fn a_tile_is_named_as_a_sprite_and_given_data_and_shapes() {
    let mut driver = Driver::on_sheet_of_its_own();
    let (tile, before) = (TileId::new(3, 2), driver.project().clone());
    driver.click_at(driver.on_sheet(3, 2));
    assert_eq!(*driver.project(), before, "selecting changes nothing");
    driver.key(Key::N);
    driver.enter("party");
    assert_eq!(driver.workspace().art().find_sprite("party"), Some((&"own".into(), tile)));
    let portrait = driver.rect("Selected tile");
    driver.drag(portrait.center(), portrait.center() + vec2(56.0, 28.0));
    let shape = &driver.tileset().info(tile).unwrap().shapes[0];
    assert_eq!((shape.at, shape.size), ((4.0, 4.0), (4.0, 2.0)));
    driver.click("Remove shape 1");
    assert!(driver.tileset().tiles.is_empty(), "an entry that says nothing is dropped");

    driver.drag(driver.on_sheet(1, 1), driver.on_sheet(2, 1));
    driver.fill("Class", "ice");
    let classes: Vec<_> = driver.tileset().tiles.iter().map(|info| (info.tile.x, info.class.as_str())).collect();
    assert_eq!(classes, [(1, "ice"), (2, "ice")]);
    driver.assert_saves();
    driver.ctrl(Key::Z);
    assert!(driver.tileset().tiles.is_empty());
}

#[test]
fn dragged_tiles_become_an_animation_whose_preview_runs_only_while_asked() {
    let mut driver = Driver::on_sheet_of_its_own();
    driver.drag(driver.on_sheet(1, 1), driver.on_sheet(3, 1));
    driver.click("Animate the selected tiles");
    driver.fill("Duration of frame 3", "50");
    driver.click("Add frames");
    driver.click_at(driver.on_sheet(7, 4));
    driver.click("Add frames");
    driver.click("Move frame 2 later");
    let frames: Vec<_> =
        driver.tileset().info(TileId::new(1, 1)).unwrap().frames.iter().map(|frame| (frame.tile.x, frame.ms)).collect();
    assert_eq!(frames, [(1, 200), (3, 50), (2, 200), (7, 50)]);

    // Toasts and fading widgets ask for frames of their own for a while.
    let is_awake = |driver: &mut Driver| {
        driver.move_to(Pos2::ZERO);
        driver.harness.run_steps(300);
        driver.harness.ctx.has_requested_repaint()
    };
    assert!(!is_awake(&mut driver));
    driver.key(Key::P);
    assert!(is_awake(&mut driver));
    driver.click("Play or stop the animation");
    assert!(!is_awake(&mut driver));
    driver.assert_saves();
}

#[test]
fn editing_and_saving_while_the_sheet_is_missing_loses_nothing() {
    let mut driver = keep_tileset(|root| fs::rename(root.join("art/keep.png"), root.join("away")).unwrap());
    let mut wanted = driver.project().clone();
    assert!(driver.sees("art/keep.png is missing") && driver.sees("Relink"));
    driver.click_at(driver.on_sheet(4, 5));
    driver.fill("Class", "water");
    driver.assert_saves();
    wanted.tilesets.get_mut("keep").unwrap().edit_info(TileId::new(4, 5), |info| info.class = "water".into());
    assert_eq!(driver.on_disk(), wanted);
    fs::rename(driver.root().join("away"), driver.root().join("art/keep.png")).unwrap();
    driver.notice_files();
    assert!(!driver.sees("is missing") && shown_picture(&driver, "art/keep.png").is_some());
    assert_eq!(*driver.project(), wanted);
}

#[test]
fn relinking_changes_only_the_path() {
    let mut driver = keep_tileset(|root| fs::rename(root.join("art/keep.png"), root.join("art/moved.png")).unwrap());
    let pictures = |driver: &Driver| fs::read_dir(driver.root().join("art")).unwrap().count();
    let (before, count) = (driver.tileset().clone(), pictures(&driver));
    driver.fill("Path of the picture to use", "art/moved.png");
    assert_eq!(*driver.tileset(), Tileset { image: Some("art/moved.png".into()), ..before });
    assert!(!driver.sees("is missing") && pictures(&driver) == count);
}

#[test]
fn twenty_delete_and_recreate_saves_all_reload_and_a_half_written_one_leaves_the_last() {
    let mut driver = Driver::on_sheet_of_its_own();
    let (path, unsaved) = ("art/Cave é.png", driver.project().clone());
    let (file, blue) =
        (driver.root().join(path), |driver: &Driver| Some(shown_picture(driver, path)?.pixel(2, 2)?.0[2]));
    for save in 100..120 {
        fs::remove_file(&file).unwrap();
        if save % 2 == 0 {
            driver.notice_files();
        }
        fs::write(&file, sheet(14, 6, save)).unwrap();
        driver.notice_files();
        assert_eq!(blue(&driver), Some(save));
    }
    let next = sheet(14, 6, 200);
    fs::write(&file, &next[..next.len() / 2]).unwrap();
    driver.notice_files();
    assert!(blue(&driver) == Some(119) && !driver.sees("Relink"));
    fs::write(&file, next).unwrap();
    driver.notice_files();
    assert_eq!((blue(&driver), driver.project()), (Some(200), &unsaved));
}

#[test]
fn a_wider_sheet_leaves_each_tile_its_picture_and_its_data() {
    let mut driver = Driver::on_sheet_of_its_own();
    driver.click_at(driver.on_sheet(2, 3));
    driver.key(Key::N);
    driver.enter("lever");
    let wider = driver.outside("wider.png", &sheet(20, 6, 8));
    driver.click("Replace…");
    driver.fill("Path of a PNG sheet", wider.to_str().unwrap());
    let art = driver.workspace().art();
    let Paint::Image { image, source } = art.sprite("lever", 0) else { panic!("no picture") };
    assert_eq!(art.picture(image).unwrap().pixel(source.x as u32, source.y as u32).unwrap().0, [2, 3, 8, 255]);
}

#[test]
fn no_way_of_cutting_the_sheet_breaks_either_page() {
    let mut driver = keep_tileset(|_| {});
    for (size, margin, spacing) in
        [(1, 0, 0), (0, 0, 0), (16_384, 0, 0), (u32::MAX, u32::MAX, u32::MAX), (3, 255, 16_384)]
    {
        driver.arrange(|project| {
            let tileset: &mut Tileset = project.tilesets.get_mut("keep").unwrap();
            (tileset.tile_size, tileset.margin, tileset.spacing) = ((size, size), margin, spacing);
        });
        let before = driver.project().clone();
        for page in [Key::Num1, Key::T] {
            driver.key(page);
            let canvas = driver.rect("Sheet").shrink(4.0);
            driver.drag(canvas.min, canvas.max);
            driver.key(Key::Escape);
        }
        assert_eq!(*driver.project(), before);
    }
}
