//! The world view, and exporting a level as a picture.

use barrow_crawl::{Entity, EntityKind, Stairs};
use barrow_engine::grid::Cell;
use barrow_project::{DocKind, Level, Project, ShotSize};
use barrow_tiles::Picture;
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase, vec2};

use crate::driver::Driver;

fn on_world() -> Driver {
    let mut driver = Driver::on("keep");
    driver.click("Open the world");
    driver
}

fn card(driver: &Driver, level: &str) -> Rect {
    let is_start = driver.project().manifest.start == level;
    driver.rect(&format!("Level {level}{}", if is_start { ", the start" } else { "" }))
}

/// A point of a card on which no stairs stand.
fn title_of(driver: &Driver, level: &str) -> Pos2 {
    card(driver, level).lerp_inside(vec2(0.8, 0.05))
}

fn made(driver: &Driver) -> usize {
    driver.workspace().views.world.thumbnails_made()
}

fn stairs(at: (i32, i32), level: &str, to: &str) -> Entity {
    Entity::new(at.into(), EntityKind::Stairs(Stairs { level: level.into(), to: to.into(), ..Stairs::default() }))
}

/// Levels in dungeons of fifty, each with stairs to the next.
fn add_levels(project: &mut Project, count: usize) {
    for number in 0..count {
        let mut level = Level { dungeon: Some(format!("d{}", number / 50).into()), ..Level::room(12, 9) };
        level.entities.insert("down".into(), stairs((2, 2), &format!("l{}", (number + 1) % count), "down").into());
        project.levels.insert(format!("l{number}").into(), level.into());
    }
}

#[test]
fn stairs_run_from_the_cell_where_they_stand_to_the_cell_where_they_lead() {
    let mut driver = on_world();
    driver.arrange(|project| {
        let mut attic = Level::room(40, 30);
        attic.entities.insert("hatch".into(), stairs((1, 1), "loft", "in").into());
        let mut loft = Level::room(40, 30);
        loft.entities.insert("in".into(), Entity::new(Cell::new(38, 28), EntityKind::Marker).into());
        project.levels.extend([("attic".into(), attic.into()), ("loft".into(), loft.into())]);
    });
    let [(from, Some(to))] = driver.workspace().views.world.stairs_from("attic")[..] else { panic!("no arrow") };
    let within = |level, at: Pos2| (at - card(&driver, level).min) / card(&driver, level).size();
    let (from, to) = (within("attic", from), within("loft", to));
    assert!((0.0..0.15).contains(&from.x) && (0.1..0.25).contains(&from.y), "{from}");
    assert!((0.85..1.0).contains(&to.x) && (0.85..1.0).contains(&to.y), "{to}");
    let cards: Vec<_> = driver.project().levels.keys().map(|level| card(&driver, level)).collect();
    assert!(cards.iter().all(|card| cards.iter().filter(|other| other.intersects(*card)).count() == 1));
}

#[test]
fn broken_stairs_are_marked_with_the_reason_and_lead_to_their_entity() {
    let mut driver = on_world();
    assert!(!driver.sees("broken"));
    driver.arrange(|project| {
        _ = project.levels.get_mut("town").unwrap().entities.insert("pit".into(), stairs((5, 5), "abyss", "in").into())
    });
    assert!(driver.sees("1 broken"));
    driver.click("The stairs pit are broken: there is no level abyss");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Level.id("town")));
}

#[test]
fn a_click_selects_a_level_and_a_double_click_or_enter_opens_it() {
    let mut driver = on_world();
    let (at, crypt) = (title_of(&driver, "crypt"), DocKind::Level.id("crypt"));
    driver.click_at(at);
    assert_eq!((&driver.workspace().selection().doc, driver.workspace().front()), (&crypt, None));
    [true, false].into_iter().for_each(|pressed| driver.button(PointerButton::Primary, at, pressed));
    driver.settle();
    assert_eq!(driver.workspace().front(), Some(&crypt));
    driver.click("Open the world");
    driver.key(Key::F);
    driver.enter("gate");
    driver.key(Key::Enter);
    assert_eq!(driver.workspace().front(), Some(&DocKind::Level.id("gatehouse")));
}

#[test]
fn the_menu_of_a_level_starts_renames_duplicates_and_deletes() {
    let mut driver = on_world();
    let before = driver.project().clone();
    let choose = |driver: &mut Driver, level: &str, item: &str| {
        driver.click("Open the world");
        driver.click_with(PointerButton::Secondary, title_of(driver, level));
        driver.click(item);
    };
    choose(&mut driver, "crypt", "Make it the start");
    choose(&mut driver, "crypt", "Rename…");
    driver.enter("地下");
    assert!(driver.sees("Level 地下, the start") && !driver.sees("broken"));
    choose(&mut driver, "地下", "Duplicate…");
    driver.enter("copy");
    choose(&mut driver, "gatehouse", "Delete…");
    driver.key(Key::Enter);
    assert!(
        driver.project().levels.keys().eq(["barrow", "copy", "town", "地下"])
            && driver.sees("there is no level gatehouse")
    );
    driver.assert_saves();
    (0..4).for_each(|_| driver.ctrl(Key::Z));
    assert_eq!(*driver.project(), before);
}

#[test]
fn a_thumbnail_is_drawn_again_only_when_its_level_or_the_art_changes() {
    let mut driver = on_world();
    assert_eq!(made(&driver), 4);
    driver.arrange(|project| project.levels.get_mut("town").unwrap().terrain.set(Cell::new(3, 3), '~'));
    assert_eq!(made(&driver), 5, "the generated level has not changed");
    driver.arrange(|project| project.tilesets.get_mut("keep").unwrap().groups[0].disabled = true);
    assert_eq!(made(&driver), 9);
    driver.harness.run_steps(30);
    assert!(made(&driver) == 9 && !driver.harness.ctx.has_requested_repaint(), "and then it sleeps");
}

#[test]
fn of_600_levels_only_those_in_view_are_drawn() {
    let mut driver = on_world();
    driver.key(Key::F);
    driver.enter("town");
    driver.arrange(|project| add_levels(project, 600));
    assert!(made(&driver) < 40, "{} were drawn", made(&driver));
    let (canvas, before) = (driver.rect("World map"), card(&driver, "town"));
    driver.drag(canvas.center(), canvas.center() + vec2(-80.0, 40.0));
    assert!((card(&driver, "town").min - before.min - vec2(-80.0, 40.0)).length() < 2.0, "a drag pans");
    driver.send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -7.0),
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
    });
    assert!(card(&driver, "town").width() < before.width(), "the wheel zooms");
    driver.key(Key::Home);
    assert!(made(&driver) >= 603 && canvas.contains_rect(card(&driver, "l599")));
}

#[test]
fn the_level_in_front_is_exported_as_its_art() {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Level.id("crypt"));
    driver.palette("Export the level as a picture");
    let (workspace, png) = (driver.workspace(), std::fs::read(driver.root().join("exports/crypt.png")).unwrap());
    let wanted =
        driver.project().shot(&workspace.compiled().levels["crypt"], workspace.art(), ShotSize::Scale(1.0), false);
    assert_eq!(Picture::decode(&png).unwrap(), wanted.unwrap().picture);
    assert!(driver.editor().news().unwrap().as_ref().unwrap().contains("exports/crypt.png"));
}
