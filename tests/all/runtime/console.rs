//! Keys, states, menus and buttons, as a player meets them, with no window.

use std::sync::Arc;

use barrow_engine::grid::Cell;
use barrow_project::{Compiled, Control};
use barrow_session::{Console, Input, Mode, Page, Request, Run, Store};
use tempfile::TempDir;

use super::{assert_replays, begin, hall, referee};
use crate::support::{Copy, compiled};

const SCREEN: [f32; 2] = [1200.0, 750.0];

/// Does what a window does.
struct Host {
    run: Run,
    console: Console,
    requests: Vec<Request>,
    folder: TempDir,
}

impl Host {
    fn on(compiled: &Arc<Compiled>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let console = Console::with_title(Store::new(folder.path()));
        let mut host = Self { run: begin(compiled), console, requests: Vec::new(), folder };
        host.frames(1);
        host
    }

    fn playing() -> Self {
        let mut host = Self::on(&hall("", ""));
        host.click("New game");
        host
    }

    /// Closes the program and opens it again, on another seed.
    fn reopen(&mut self) {
        self.run = Run::new(self.run.compiled(), 77).unwrap();
        self.console = Console::with_title(Store::new(self.folder.path()));
        self.frames(1);
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            for request in self.console.take_requests() {
                if let Request::Begin(seed) = request {
                    self.run = Run::new(self.run.compiled(), seed.unwrap_or(9)).unwrap();
                    self.console.reset(Store::new(self.folder.path()));
                }
                self.requests.push(request);
            }
            self.console.follow(self.run.compiled(), self.run.session());
            if self.console.is_running() {
                self.run.step(self.console.inputs(self.run.session()));
            }
            self.console.follow(self.run.compiled(), self.run.session());
        }
    }

    fn keys(&mut self, names: &str) {
        for name in names.split(' ') {
            [true, false].into_iter().for_each(|down| _ = self.console.key(name, down, self.run.session()));
            self.frames(8);
        }
    }

    fn middle_of(&self, label: &str) -> [f32; 2] {
        let overlay = self.console.overlay();
        let index = overlay.buttons.iter().position(|button| button.label == label);
        overlay.layout(SCREEN).buttons[index.unwrap_or_else(|| panic!("no {label} in {overlay:#?}"))].centre()
    }

    fn click(&mut self, labels: &str) {
        for label in labels.split(" > ") {
            let at = self.middle_of(label);
            [false, true, false]
                .into_iter()
                .for_each(|down| self.console.pointer(SCREEN, at, down, self.run.session()));
            self.frames(8);
        }
    }

    fn mode(&self) -> Mode {
        self.console.overlay().mode
    }

    fn page(&self) -> Option<Page> {
        self.console.overlay().screen.as_ref().map(|screen| screen.page)
    }

    fn notice(&self) -> &str {
        self.console.overlay().notice.as_ref().map_or("", |(text, _)| text)
    }

    fn at(&self) -> Cell {
        self.run.session().game().state().at
    }
}

#[test]
fn time_stands_still_on_the_title_and_while_paused_and_menus_put_nothing_in_the_recording() {
    let mut host = Host::on(&hall("", ""));
    host.keys("ArrowRight D Escape ArrowDown ArrowUp");
    assert_eq!((host.mode(), host.run.session().frames()), (Mode::Title, 0));
    host.keys("Enter");
    assert_eq!(
        (host.mode(), host.requests.len()),
        (Mode::Playing, 0),
        "the first game has the seed that was asked for"
    );
    host.console.key("D", true, host.run.session());
    host.frames(1);
    host.keys("Escape");
    let frames = host.run.session().frames();
    host.keys("ArrowDown Q ArrowUp");
    assert_eq!((host.mode(), host.run.session().frames()), (Mode::Paused, frames));
    host.keys("P");
    host.frames(100);
    assert_eq!((host.mode(), host.at()), (Mode::Playing, Cell::new(2, 3)), "a key that was held walks no further");
    assert_eq!(host.run.session().turns().len(), 2);
}

#[test]
fn victory_and_defeat_have_screens_from_which_a_new_game_begins() {
    for (end, mode, title) in [("Win", Mode::Won, "Victory"), ("Lose", Mode::Lost, "Defeat")] {
        let mut host = Host::playing();
        host.keys("D");
        referee(&mut host.run, end);
        host.frames(10);
        assert_eq!(host.page(), None, "the last move is seen first");
        host.frames(60);
        host.keys("Space");
        assert_eq!((host.mode(), &*host.console.overlay().screen.as_ref().unwrap().title), (mode, title));
        host.click("Look around");
        assert_eq!((host.mode(), host.page()), (mode, None));
        host.click("Menu > New game");
        assert_eq!(
            (host.mode(), host.at(), &host.requests),
            (Mode::Playing, Cell::new(1, 3), &vec![Request::Begin(None)])
        );
    }
}

#[test]
fn escape_leaves_a_puzzle_before_it_pauses() {
    let mut host = Host::on(&compiled(&Copy::of("keep").open().project()));
    host.click("New game");
    referee(&mut host.run, r#"PlaceParty(level: "gatehouse", to: "vault_lock")"#);
    host.frames(1);
    host.click("Try the puzzle");
    assert_eq!(host.mode(), Mode::Puzzle);
    host.keys("P");
    assert_eq!(host.mode(), Mode::Paused);
    host.keys("Escape Escape");
    assert_eq!((host.mode(), host.run.session().hud().board), (Mode::Playing, None));
}

#[test]
fn a_button_needs_the_pointer_to_go_down_and_up_on_it_and_its_click_is_recorded_once() {
    let mut host = Host::playing();
    for (label, down) in [("Wait", true), ("Search", true), ("Search", false)] {
        host.console.pointer(SCREEN, host.middle_of(label), down, host.run.session());
    }
    host.click("Wait");
    assert_eq!(
        Vec::from_iter(host.run.recording().unwrap().frames.inputs.iter().map(|(_, input)| input)),
        [&Input::Click(Control::Wait)]
    );
    assert_eq!(host.run.session().game().state().round, 1);
}

#[test]
fn every_button_lies_on_the_screen_and_on_no_other_whatever_its_size() {
    let mut host = Host::playing();
    for way in ["Wait", "Menu", "Save the game", "Back > Controls"] {
        host.click(way);
        for size in [[1.0, 1.0], [320.0, 240.0], [900.0, 300.0], [400.0, 900.0], [3840.0, 2160.0]] {
            let overlay = host.console.overlay();
            for (index, rect) in overlay.layout(size).buttons.into_iter().enumerate() {
                assert_eq!(overlay.button_at(size, rect.centre()), Some(index));
                assert!(
                    size[0] < 2.0
                        || rect.x >= 0.0 && rect.y >= 0.0 && rect.right() <= size[0] && rect.bottom() <= size[1]
                );
            }
        }
    }
}

#[test]
fn a_save_continues_in_another_process_on_the_maps_of_its_own_seed() {
    let mut host = Host::on(&compiled(&Copy::of("depths").open().project()));
    host.click("New game");
    host.keys("ArrowRight ArrowDown Z");
    host.click("Menu > Save the game > Slot 2");
    assert_eq!((host.page(), host.notice()), (Some(Page::Pause), "Saved in slot 2."));
    let (saved, maps) = (host.run.session().game().state().clone(), host.run.compiled().levels.clone());
    host.reopen();
    assert!(host.run.compiled().levels != maps);
    host.keys("Enter");
    assert!(host.mode() == Mode::Playing && *host.run.session().game().state() == saved);
    assert!(host.run.compiled().levels == maps);
    assert_replays(&host.run);
}

#[test]
fn nothing_is_replaced_or_left_unsaved_without_asking_and_a_bad_slot_says_why() {
    let mut host = Host::playing();
    host.keys("D");
    host.click("Menu > Quit");
    assert_eq!((host.page(), host.requests.len()), (Some(Page::Leave { quit: true }), 0));
    host.click("Save the game > Slot 1 > Resume");
    host.keys("D");
    host.click("Menu > Save the game > Slot 1");
    assert_eq!(host.page(), Some(Page::Replace(1)));
    std::fs::write(host.console.store().file(3), "Save(format: 1, se").unwrap();
    host.click("Back > Back > Load a game > Slot 5 > Slot 3");
    assert!(host.notice().starts_with("Slot 3 cannot be loaded: it is damaged or cut short"), "{}", host.notice());
    host.click("Slot 1");
    assert_eq!((host.mode(), host.at()), (Mode::Playing, Cell::new(2, 3)));
    host.click("Menu > Quit");
    assert_eq!(host.requests, [Request::Quit]);
}

#[test]
fn a_players_own_keys_go_over_the_projects_and_are_kept() {
    let mut project = hall("", "").project.clone();
    project.manifest.controls.insert("east".into(), vec!["L".into(), "MouseRight".into()]);
    let mut host = Host::on(&compiled(&project));
    host.click("New game");
    host.keys("D ArrowRight L MouseRight");
    assert_eq!(host.at(), Cell::new(3, 3));
    host.click("Menu > Controls > Move east");
    host.keys("F5 Q");
    assert_eq!(host.notice(), "Q is now “Move east”, and no longer “Search”.");
    host.reopen();
    host.keys("Enter Q MouseRight PadSelect PadSouth");
    assert_eq!(host.at(), Cell::new(3, 3));
    let hint = |host: &Host| host.console.overlay().buttons[0].detail.clone();
    assert_eq!(hint(&host), "Pad Y");
    host.keys("Z");
    assert_eq!(hint(&host), "L", "the control that lost its only key has the one that was freed");
    host.click("Menu > Controls > Reset all keys > Back > Resume");
    assert_eq!(hint(&host), "Q");
}

#[test]
fn a_projects_keys_are_linted() {
    let mut project = hall("", "").project.clone();
    for (control, key) in [("wait", "Q"), ("nort", "W"), ("east", "ArowRight")] {
        project.manifest.controls.insert(control.into(), vec![key.into()]);
    }
    let codes: Vec<_> = compiled(&project).findings.iter().map(|finding| finding.code).collect();
    assert!(
        ["key_conflict", "unknown_control", "unknown_key", "no_key"].iter().all(|code| codes.contains(code)),
        "{codes:?}"
    );
}

#[test]
fn zoom_and_screenshots_are_the_players_and_never_reach_the_game() {
    let mut host = Host::playing();
    host.console.limit_zoom(2);
    (0..7).for_each(|_| host.console.wheel(10.0, true, host.run.session()));
    host.keys("+ = F12");
    assert_eq!(host.console.overlay().zoom, 3);
    host.keys("- - - - - - - -");
    assert_eq!((host.console.overlay().zoom, host.run.recording().unwrap().frames.inputs.len()), (-2, 0));
    let [Request::Screenshot(file)] = &host.requests.clone()[..] else { panic!() };
    host.console.tell_of_file(Ok(file));
    host.frames(1);
    assert!(host.notice().starts_with("Saved screenshots") && host.notice().ends_with(".png"));
    host.frames(250);
    assert_eq!(host.notice(), "");
}
