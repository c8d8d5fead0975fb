//! `docs/tutorial.md`, step by step.

use barrow_crawl::Status;
use barrow_ui::Settings;
use egui::Key::{ArrowDown as Down, ArrowRight as Right, ArrowUp as Up};
use egui::{Key, Modifiers};

use crate::debug::{press, state};
use crate::driver::Driver;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");

/// The name of a control, which the page must give in bold.
#[track_caller]
fn bold(name: &str) -> &str {
    assert!(PAGE.contains(&format!("**{name}**")), "the tutorial does not name {name}");
    name
}

#[test]
fn the_tutorial_leads_from_an_empty_project_to_an_exported_game() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    driver.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    driver.click(bold("Empty"));
    driver.key(Key::Enter);
    driver.key(Key::F5);
    (0..11).for_each(|_| press(&mut driver, Right));
    assert_eq!(state(&driver).status, Status::Victory);
    driver.key(Key::F5);

    driver.click(bold("Wall"));
    driver.stroke((10, 2), (10, 9));
    assert!(driver.sees("Proof: Unwinnable"));
    driver.place(bold("Locked gate"), (10, 6));
    driver.place(bold("Lever"), (9, 5));
    driver.key(Key::V);
    driver.stroke((9, 5), (10, 6));
    assert!(driver.sees("Proof: Sound"));

    driver.click("New pipeline");
    driver.type_text("crypt");
    driver.click(bold("Rooms and corridors"));
    driver.key(Key::Enter);
    [Up, Down, Key::R].into_iter().for_each(|key| driver.key(key));
    driver.click(&format!("2. {}", bold("Carve rooms")));
    assert!(driver.sees(bold("Max size")));
    driver.click(bold("Make a level"));
    driver.click(bold("Varies"));

    driver.click(&format!("Open the level {}", bold("hall")));
    driver.key(Key::V);
    driver.tap((15, 6));
    driver.key(Key::Delete);
    driver.place(bold("Stairs"), (15, 6));
    driver.click(bold("Level"));
    driver.enter("crypt");

    driver.click("Open the trigger graph hall");
    driver.click(bold("Journal"));
    driver.type_text("Stone grinds on stone.");
    driver.key(Key::Tab);

    driver.key(Key::F5);
    [Right, Right, Right, Right, Right, Up, Key::E].into_iter().for_each(|key| press(&mut driver, key));
    assert!(driver.sees("Stone grinds on stone."));
    [Down, Right, Right, Right, Right, Right, Right, Key::E].into_iter().for_each(|key| press(&mut driver, key));
    assert_eq!(state(&driver).level, "crypt");
    driver.key(Key::F5);

    driver.ctrl(Key::J);
    driver.click(bold("Sweep"));
    driver.fill("Count", "8");
    driver.click(bold("Sweep seeds"));
    assert!(driver.sees("8 sound"));
    driver.ctrl(Key::S);
    assert!(driver.workspace().unsaved().is_empty() && driver.workspace().compiled().findings.is_empty());

    // In a test, the running program is no player.
    let player = driver.home.path().join("player");
    std::fs::write(&player, "#!/bin/sh\n").unwrap();
    driver.ctrl(Key::E);
    driver.click(bold("Game"));
    driver.fill("Program", &player.display().to_string());
    driver.click(bold("Play it"));
    assert!(driver.launched().with_file_name("game.barrow").exists());
}
