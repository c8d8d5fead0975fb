//! A project, its art, and a vault.

use barrow_crawl::EntityKind;
use barrow_engine::jobs::Progress;
use barrow_interop::{Export, Format};
use barrow_project::{Folder, ShotSize};
use barrow_tiles::{Art, Picture};

use super::*;

pub fn play_a_sample(driver: &mut Driver) {
    driver.click("Open the sample: The Keep");
    driver.key(Key::F5);
    let start = state(driver).at;
    press(driver, Key::ArrowUp);
    assert_ne!(state(driver).at, start);
    driver.key(Key::F5);
}

pub fn make_a_project(driver: &mut Driver) {
    driver.palette("new project");
    driver.enter(FOLDER);
    assert_eq!((driver.folder(), &*driver.project().manifest.name), (driver.home.path().join(FOLDER), FOLDER));
}

/// The built-in sheet, with a margin of 2 and a spacing of 1 in one colour.
pub fn spaced_sheet(gutter: [u8; 4]) -> Vec<u8> {
    let sheet = Picture::decode(Art::built_in_files().1).unwrap();
    let spaced = |side: u32| 3 + side / 16 * 17;
    let source = |at: u32| at.checked_sub(2).filter(|at| at % 17 < 16).map(|at| at / 17 * 16 + at % 17);
    let picture = image::RgbaImage::from_fn(spaced(sheet.width()), spaced(sheet.height()), |x, y| {
        source(x).zip(source(y)).and_then(|(x, y)| sheet.pixel(x, y)).map_or(gutter, |color| color.0).into()
    });
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

pub fn import_a_sheet_and_an_ldtk_project(driver: &mut Driver) {
    let (keep, out) = (Folder::open(&driver.home.path().join("keep")).unwrap(), driver.home.path().join("ldtk"));
    let export = Export { levels: vec!["town".into()], ..Export::new(Format::Ldtk, out.clone()) };
    export.run(&keep, &keep.project(), &Progress::default()).unwrap();
    let mut files = std::fs::read_dir(out).unwrap().map(|file| file.unwrap().path());
    driver.import(&files.find(|file| file.extension().is_some_and(|ending| ending == "ldtk")).unwrap());
    assert!(driver.sees("LDtk project: 1 level") && driver.sees("NOT CARRIED OVER"));
    driver.key(Key::Enter);
    assert_eq!(driver.project().levels.len(), 2);

    let sheet = driver.home.path().join("stone.png");
    std::fs::write(&sheet, spaced_sheet([255, 0, 255, 255])).unwrap();
    driver.import(&sheet);
    driver.key(Key::Enter);
    let stone = &driver.project().tilesets["stone"];
    assert_eq!((stone.tile_size, stone.margin, stone.spacing), ((16, 16), 2, 1));
}

pub fn paint_a_vault_that_tiles_itself(driver: &mut Driver) {
    driver.key(Key::Num2);
    driver.key(Key::T);
    driver.click("47 tiles (12×4, sides and corners)");
    driver.click("Add the rules");
    driver.palette("new level");
    driver.type_text("vault");
    driver.click("In town");
    driver.fill("Width", "22");
    assert_eq!((driver.level().terrain.rect().w, &driver.level().dungeon), (22, &None));
    driver.key(Key::R);
    driver.keys(Modifiers::SHIFT, Key::O);
    driver.stroke((8, 4), (15, 10));
    driver.keys(Modifiers::SHIFT, Key::O);
    assert_eq!(driver.rows((8, 4), (10, 6)), "###|#..|#..");

    let art = driver.workspace().art();
    let shot = driver.project().shot(driver.level(), art, ShotSize::Scale(1.0), false).unwrap().picture;
    let tile = |x: u32, y: u32| Vec::from_iter((0..256).map(|at| shot.pixel(x * 16 + at % 16, y * 16 + at / 16)));
    assert_eq!(art.main_tileset(), "stone");
    assert!(tile(10, 4) == tile(11, 4) && tile(10, 4) != tile(8, 4) && tile(10, 4) != tile(8, 6));
}

pub fn place_and_link(driver: &mut Driver) {
    for (name, at) in [("Locked gate", GATE), ("Lever", LEVER), ("Brass key", (13, 6)), ("Goblin", (13, 9))] {
        driver.place(name, at);
    }
    driver.key(Key::V);
    driver.stroke(LEVER, GATE);
    assert_eq!(driver.linked(), [(LEVER, GATE)]);
    assert_eq!(driver.link().id.len(), "open_gate_k3fw".len(), "an id has one random ending");
}

pub fn copy_the_vault(driver: &mut Driver) {
    driver.key(Key::M);
    driver.stroke((4, 3), (16, 11));
    driver.ctrl(Key::C);
    driver.create("level", "annex", 0);
    driver.move_to(driver.cell((14, 9)));
    driver.ctrl(Key::V);
    driver.tap((14, 9));
    let [(lever, gate)] = driver.linked()[..] else { panic!("the copy has one link") };
    driver.play_beside(lever, &[]);
    driver.walk(&[Key::ArrowRight, Key::E]);
    let (annex, vault) = (&driver.project().levels["annex"], &driver.project().levels["vault"]);
    let is_open = |id: &str, level: &barrow_project::Level, at: (i32, i32)| {
        let (door, entity) = level.entities.iter().find(|(_, entity)| entity.at == at.into()).unwrap();
        let EntityKind::Door(authored) = &entity.kind else { panic!("no door") };
        state(driver).door(id, door, authored).open
    };
    assert_eq!((is_open("annex", annex, gate), is_open("vault", vault, GATE)), (true, false));
    driver.key(Key::F5);
}
