//! `barrow shot`, and copying pictures into a project.

use std::fs;

use barrow_engine::color::Color;
use barrow_engine::grid::Rect;
use barrow_project::{Level, Pictures, Project, ShotSize, add_picture, safe_name};
use barrow_tiles::Picture;

use crate::support::{Copy, Ran, barrow};

fn shot(copy: &Copy, more: &[&str]) -> (Ran, Option<Picture>) {
    let (root, out) = (copy.path(""), copy.path("shots/a.png"));
    let _ = fs::remove_file(&out);
    let ran = barrow(&[&["shot", &root, "--out", &out], more].concat());
    (ran, fs::read(&out).ok().map(|png| Picture::decode(&png).unwrap()))
}

/// A PNG file whose pixel at (x, y) is `[x, y, blue]`.
fn coded(width: i32, height: i32, blue: u8) -> Vec<u8> {
    let rgba = Rect::new(0, 0, width, height).cells().flat_map(|at| [at.x as u8, at.y as u8, blue, 255]);
    Picture::new(width as u32, height as u32, rgba.collect()).unwrap().to_png().unwrap()
}

fn cell_of(picture: &Picture, x: i32, y: i32) -> Vec<Option<Color>> {
    Rect::new(x * 16, y * 16, 16, 16).cells().map(|at| picture.pixel(at.x as u32, at.y as u32)).collect()
}

#[test]
fn the_only_level_needs_no_name_and_json_says_what_was_written() {
    let copy = Copy::of("starter");
    let (ran, picture) = shot(&copy, &["--json"]);
    let (picture, cells) = (picture.unwrap(), copy.open().project().levels["cellar"].terrain.rect());
    assert_eq!((ran.status, picture.rect()), (0, Rect::new(0, 0, cells.w * 16, cells.h * 16)));
    let wanted = serde_json::json!({"level": "cellar", "file": copy.path("shots/a.png"), "width": picture.width(), "height": picture.height()});
    assert_eq!(ran.json(), [wanted]);
}

#[test]
fn with_several_levels_a_missing_or_wrong_name_lists_them() {
    let copy = Copy::of("keep");
    for more in [&[][..], &["--level", "attic"]] {
        let (ran, picture) = shot(&copy, more);
        assert_eq!((ran.status, picture), (2, None));
        assert!(ran.messages.contains("barrow, crypt, gatehouse, town"), "{}", ran.messages);
    }
}

#[test]
fn marks_show_on_entities_and_areas_and_nowhere_else() {
    let copy = Copy::of("keep");
    // A figure's frame may reach past its cell, and a plain sprite does not.
    std::fs::remove_dir_all(copy.root().join("animations")).unwrap();
    let level = copy.open().project().levels["gatehouse"].clone();
    let [marked, plain] = [&["--level", "gatehouse"][..], &["--level", "gatehouse", "--art-only"]]
        .map(|more| shot(&copy, more).1.unwrap());
    assert!(!level.areas.is_empty());
    for cell in level.terrain.rect().cells() {
        let is_marked = level.entities.values().any(|entity| entity.at == cell)
            || level.areas.values().any(|area| area.contains(cell));
        assert_eq!(cell_of(&marked, cell.x, cell.y) != cell_of(&plain, cell.x, cell.y), is_marked, "at {cell}");
    }
}

#[test]
fn a_generated_level_is_drawn_on_its_map() {
    let copy = Copy::of("keep");
    let compiled = crate::support::compiled(&copy.open().project());
    let (project, level) = (&compiled.project, &compiled.levels["crypt"]);
    let art = project.art(&Pictures::default().read_again(&copy.root(), &Pictures::wanted(&compiled.uses)));
    let picture = shot(&copy, &["--level", "crypt"]).1.unwrap();
    assert_eq!(picture.width() as i32, level.terrain.rect().w * 16);
    assert_eq!(picture, project.shot(level, &art, ShotSize::Scale(1.0), true).unwrap().picture);
}

#[test]
fn tiles_match_their_sheet_through_margins_spacing_flips_and_offsets_in_a_project_that_cannot_be_played() {
    let copy = Copy::of("starter");
    fs::write(copy.path("art/t.png"), coded(7, 7, 9)).unwrap();
    copy.write("tilesets/t.tileset.ron", r#"Tileset(image: "art/t.png", tile_size: (2, 2), margin: 1, spacing: 1)"#);
    let layer = r#"(id: "a", offset: (1.0, 0.0), kind: Tiles(tilesets: ["t"], rows: ["0: 1,0 0,1h"]))"#;
    copy.write("levels/cellar.level.ron", &format!("Level(grid: (cell: (2, 2)), layers: [{layer}])"));
    assert_eq!(barrow(&["check", &copy.path("")]).status, 1);
    let picture = shot(&copy, &["--art-only"]).1.unwrap();
    let row: Vec<_> = (0..picture.width()).map(|x| picture.pixel(x, 0).unwrap().0).collect();
    assert_eq!(row, [[0; 4], [4, 1, 9, 255], [5, 1, 9, 255], [2, 4, 9, 255], [1, 4, 9, 255]]);
}

#[test]
fn a_missing_image_is_a_warning_and_a_level_that_cannot_be_read_is_an_error() {
    let copy = Copy::of("keep");
    fs::remove_file(copy.path("art/keep.png")).unwrap();
    let (ran, picture) = shot(&copy, &["--level", "town"]);
    assert!(ran.status == 0 && picture.is_some() && ran.messages.contains("art/keep.png"), "{}", ran.messages);
    copy.write("levels/town.level.ron", "Level(\n<<<<<<< ours");
    let (ran, picture) = shot(&copy, &["--level", "town"]);
    assert!(ran.status == 2 && picture.is_none() && ran.messages.contains("town.level.ron:2"), "{}", ran.messages);
}

#[test]
fn too_large_a_picture_is_refused_with_a_scale_that_fits() {
    let copy = Copy::of("starter");
    let row = format!("\"{}\"", ".".repeat(1100));
    copy.write("levels/cellar.level.ron", &format!("Level(terrain: [{row}, {row}])"));
    let (ran, picture) = shot(&copy, &[]);
    assert_eq!((ran.status, picture), (2, None));
    assert!(
        ran.messages.contains("17600×32 pixels is past the limit of 16384") && ran.messages.contains("--scale 0.5"),
        "{}",
        ran.messages
    );
    assert_eq!(shot(&copy, &["--scale", "0.5"]).1.unwrap().rect(), Rect::new(0, 0, 8800, 16));
    for scale in ["0", "-1", "NaN", "inf", "1e38"] {
        let (ran, picture) = shot(&copy, &["--scale", scale]);
        assert_eq!((ran.status, picture), (2, None), "{scale}");
    }
}

#[test]
fn a_thumbnail_keeps_its_proportions_and_is_never_enlarged() {
    let size = |level: &Level| {
        Project::default().shot(level, &Default::default(), ShotSize::Within(256), true).unwrap().picture.rect()
    };
    assert_eq!(size(&Level::room(8, 4)), Rect::new(0, 0, 128, 64));
    assert_eq!(size(&Level::room(2048, 1024)), Rect::new(0, 0, 256, 128));
}

#[test]
fn a_picture_is_copied_in_under_a_safe_name_and_never_over_another() {
    let (copy, outside) = (Copy::of("starter"), tempfile::TempDir::new().unwrap());
    let add = |name: &str, bytes: &[u8]| {
        fs::write(outside.path().join(name), bytes).unwrap();
        add_picture(&copy.root(), &outside.path().join(name))
    };
    fs::remove_dir_all(copy.path("art")).unwrap();
    assert_eq!(add("地下 cave.png", &coded(2, 2, 1)).unwrap(), "art/地下 cave.png");
    assert_eq!(add("地下 Cave.PNG", &coded(2, 2, 2)).unwrap(), "art/地下 Cave_2.png");
    assert_eq!(
        add("地下 cave.png", &coded(2, 2, 1)).unwrap(),
        "art/地下 cave.png",
        "the same picture is not copied twice"
    );
    assert_eq!(fs::read(copy.path("art/地下 cave.png")).unwrap(), coded(2, 2, 1));
    assert_eq!(add_picture(&copy.root(), &copy.root().join("art/地下 Cave_2.png")).unwrap(), "art/地下 Cave_2.png");
    assert!(add("notes.png", b"some text").unwrap_err().contains("not a PNG"));
    assert!(add_picture(&copy.root(), outside.path()).unwrap_err().contains("not a file"));
    assert_eq!(fs::read_dir(copy.path("art")).unwrap().count(), 2);
    assert_eq!(["../../a", "CON", "..", "a:b.c"].map(safe_name), ["a", "picture_CON", "picture", "a_b_c"]);
    assert_eq!(add("cafe\u{301}.png", &coded(2, 2, 3)).unwrap(), "art/caf\u{e9}.png", "macOS's spelling is not kept");
    assert!(safe_name(&"地".repeat(200)).len() <= 100);
}

#[test]
#[cfg(unix)]
fn no_picture_is_copied_through_a_link_that_leads_out_of_the_project() {
    let (copy, outside) = (Copy::of("starter"), tempfile::TempDir::new().unwrap());
    fs::remove_dir_all(copy.path("art")).unwrap();
    std::os::unix::fs::symlink(outside.path(), copy.path("art")).unwrap();
    assert!(
        barrow_project::store_picture(&copy.root(), "a", &coded(2, 2, 1)).unwrap_err().contains("out of the project")
    );
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
}
