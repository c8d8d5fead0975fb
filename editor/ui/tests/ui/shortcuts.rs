//! The list of shortcuts, changing them, and what a Mac does otherwise.

use std::collections::BTreeSet;

use barrow_ui::actions::{self, Keymap, ctrl, global, key};
use barrow_ui::{Keyboard, Modifier, Settings};
use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use crate::driver::Driver;

fn list(driver: &mut Driver, query: &str) {
    driver.key(Key::F1);
    driver.type_text(query);
}

fn keymap(driver: &Driver) -> &Keymap {
    &driver.editor().settings().shortcuts
}

fn action(id: &str) -> &'static actions::Action {
    actions::all().find(|action| action.id() == id).unwrap()
}

#[test]
fn every_action_has_an_id_of_its_own_and_no_usual_shortcut_clashes() {
    let ids: BTreeSet<String> = actions::all().map(actions::Action::id).collect();
    assert_eq!(ids.len(), actions::all().count());
    for action in actions::all() {
        assert!(action.keys.iter().all(|keys| Keymap::default().rivals(action, *keys).is_empty()), "{}", action.title);
    }
}

#[test]
fn a_changed_shortcut_runs_its_action_shows_in_hints_and_outlives_a_restart() {
    let mut driver = Driver::on("keep");
    assert!(driver.sees("Press F5 to play"));
    list(&mut driver, "play or stop");
    driver.click("Change F5 of Play or stop");
    driver.key(Key::Space);
    assert!(driver.sees("Every control needs Space"));
    driver.ctrl(Key::G);
    driver.key(Key::Escape);
    driver.key(Key::F5);
    assert!(!driver.workspace().play.is_on() && driver.sees("Press Ctrl+G to play"));

    let mut again = Driver::with_settings(Settings::from_text(&driver.editor().settings().to_text()), 1.0);
    again.click("project");
    again.ctrl(Key::G);
    assert!(again.workspace().play.is_on());
}

#[test]
fn a_clash_is_shown_only_where_both_actions_apply_and_the_key_can_be_taken_over() {
    let mut driver = Driver::on("keep");
    let (brush, fill) = (action("level.brush"), action("level.fill"));
    list(&mut driver, "brush");
    assert!(driver.sees("Change [ of Smaller brush"));
    driver.click("Add a shortcut to Brush");
    driver.key(Key::J);
    assert_eq!(keymap(&driver).keys(brush), [key(Key::B), key(Key::J)], "J is taken only in trigger graphs");
    driver.click("Change B of Brush");
    driver.key(Key::F);
    assert!(driver.sees("F is the shortcut of “Fill” (in any level)"));
    driver.key(Key::Escape);
    assert_eq!(keymap(&driver).keys(fill), fill.keys);
    driver.click("Change B of Brush");
    driver.key(Key::F);
    driver.click("Take it over");
    assert_eq!([brush, fill].map(|it| keymap(&driver).keys(it)), [vec![key(Key::F), key(Key::J)], vec![]]);
    assert_eq!(keymap(&driver).keys(action("pipeline.pin_seed")), [key(Key::F)]);
}

#[test]
fn shortcuts_are_found_by_their_keys_removed_and_reset_one_or_all() {
    let mut driver = Driver::on("keep");
    list(&mut driver, "f5");
    for chip in ["Change F5 of Play or stop", "Change Ctrl+F5 of Play with another seed"] {
        driver.click(chip);
        driver.click("Remove");
    }
    driver.click("Close");
    assert!(driver.sees("Press “Play or stop” to play"));
    driver.key(Key::F1);
    driver.click("Only the changed ones");
    driver.click("Reset the shortcuts of Play or stop");
    assert_eq!([&global::PLAY, &global::PLAY_ANOTHER].map(|it| keymap(&driver).keys(it).len()), [1, 0]);
    driver.click("Reset all…");
    driver.click("Reset them");
    assert!(keymap(&driver).is_usual());
}

#[test]
fn a_bad_setting_costs_no_other() {
    let settings = Settings::from_text(
        r#"Settings(recent: ["/games/keep"], light: 7, layouts: Splat, scale: 900, shortcuts: {
            "editor.save": ["Hyper+S"], "editor.undo": 3, "editor.redo": ["Escape", "ctrl+K"], "gone.away": ["A"],
        })"#,
    );
    let keys = [&global::SAVE, &global::UNDO, &global::REDO].map(|action| settings.shortcuts.keys(action));
    assert_eq!(keys, [[ctrl(Key::S)], [ctrl(Key::Z)], [ctrl(Key::K)]]);
    assert!(settings.recent.len() == 1 && settings.to_text().contains("gone.away"));
}

#[test]
fn the_editor_s_scale_is_remembered_and_its_theme_is_the_system_s_until_one_is_chosen() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    let is_light_under = |driver: &mut Driver, theme| {
        driver.harness.input_mut().system_theme = Some(theme);
        driver.settle();
        !driver.harness.ctx.global_style().visuals.dark_mode
    };
    assert!(is_light_under(&mut driver, egui::Theme::Light));
    driver.palette("dark light");
    assert!(!is_light_under(&mut driver, egui::Theme::Light));
    driver.palette("follow the system");
    assert!(is_light_under(&mut driver, egui::Theme::Light) && !is_light_under(&mut driver, egui::Theme::Dark));
    (0..5).for_each(|_| driver.ctrl(Key::Plus));
    let again = Driver::with_settings(Settings::from_text(&driver.editor().settings().to_text()), 1.0);
    assert_eq!(again.harness.ctx.zoom_factor(), 1.5);
}

/// What a window of this system makes of a letter with some modifiers.
fn press(os: OperatingSystem, held: &[Modifier], key: Key) -> Vec<Event> {
    let mut keyboard = Keyboard::of(os);
    let mut events: Vec<Event> = held.iter().map(|modifier| keyboard.modifier(*modifier, true)).collect();
    for pressed in [true, false] {
        events.extend(keyboard.key((Some(key), None), pressed, Some("x"), || Some("pasted".to_owned())));
    }
    events.push(keyboard.let_go());
    events
}

#[test]
fn on_a_mac_cmd_does_what_ctrl_does_elsewhere_and_is_shown_so() {
    let mut driver = Driver::on("starter");
    driver.harness.ctx.set_os(OperatingSystem::Mac);
    let on_a_mac = |driver: &mut Driver, held: &[Modifier], key| {
        press(OperatingSystem::Mac, held, key).into_iter().for_each(|event| driver.send(event));
        driver.settle();
    };
    driver.arrange(|project| project.manifest.name = "Other".into());
    on_a_mac(&mut driver, &[Modifier::Control], Key::Z);
    assert_eq!(driver.undo_steps(), 1);
    on_a_mac(&mut driver, &[Modifier::Super], Key::Z);
    assert_eq!(driver.undo_steps(), 0);

    list(&mut driver, "cmd+s save");
    driver.click("Change Cmd+S of Save");
    on_a_mac(&mut driver, &[Modifier::Control], Key::S);
    assert_eq!(keymap(&driver).keys(&global::SAVE), [egui::KeyboardShortcut::new(Modifiers::CTRL, Key::S)]);
    assert_eq!(global::SAVE.shortcut(&driver.harness.ctx), "Ctrl+S");
}

#[test]
fn each_system_types_pastes_and_right_clicks_with_its_own_modifiers() {
    use Modifier::{Alt, Control, Super};
    use OperatingSystem::{Mac, Windows};
    let does = |os, held: &[Modifier]| {
        press(os, held, Key::V).into_iter().find_map(|event| match event {
            Event::Text(text) | Event::Paste(text) => Some(text),
            _ => None,
        })
    };
    let on_a_mac = [&[Super][..], &[Control], &[Alt]].map(|held| does(Mac, held).unwrap_or_default());
    let elsewhere = [&[Control][..], &[Control, Alt]].map(|held| does(Windows, held).unwrap_or_default());
    assert!(on_a_mac == ["pasted", "", "x"] && elsewhere == ["pasted", "x"]);
    for (os, meant) in [(Mac, PointerButton::Secondary), (Windows, PointerButton::Primary)] {
        let mut keyboard = Keyboard::of(os);
        for pressed in [true, false] {
            keyboard.modifier(Control, pressed);
            let event = keyboard.button(Pos2::ZERO, PointerButton::Primary, pressed);
            assert!(matches!(event, Event::PointerButton { button, .. } if button == meant));
        }
    }
}
