//! A seeded monkey at the real panels. `BARROW_MONKEY=FIRST..END` runs those seeds instead of the usual few.

use std::fs;
use std::sync::Mutex;

use barrow_engine::rng::Rng;
use barrow_project::{Folder, Project, templates};
use barrow_ui::{Tab, actions};
use egui::accesskit::{Action, Role};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Driver;

const STEPS: usize = 250;
/// These would end the round, or wait for a folder.
const LEAVING: [&str; 5] = ["Quit", "Close project", "New project…", "Open project…", "Save as…"];
const TEXTS: [&str; 11] = ["a", "door", "地下 <&\"'", "0", "-1", "3", "0.5", "CON", "a/b", "1d4", " "];
const KEYS: [Key; 12] = [
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::Enter,
    Key::Enter,
    Key::Escape,
    Key::Escape,
    Key::Tab,
    Key::Space,
    Key::Delete,
    Key::E,
];

/// What has panicked in a job. The editor outlives that, so only a hook can tell.
static IN_JOBS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Monkey {
    driver: Driver,
    rng: Rng,
}

impl Monkey {
    fn point(&mut self) -> Pos2 {
        let (x, y) = if self.rng.below(3) > 0 { ((300, 1150), (90, 680)) } else { ((0, 1500), (0, 920)) };
        pos2(self.rng.between(x.0, x.1) as f32, self.rng.between(y.0, y.1) as f32)
    }

    /// The middle of some control: of one of the last drawn half of the time, since those are on top.
    fn control(&mut self) -> Pos2 {
        let nodes = self.driver.harness.query_all_by(|node| {
            let is_control = node.data().supports_action(Action::Click) || node.role() == Role::TextInput;
            is_control && node.raw_bounds().is_some() && !LEAVING.contains(&&*node.label().unwrap_or_default())
        });
        let places: Vec<Pos2> = nodes
            .filter(|node| !node.accesskit_node().is_disabled())
            .map(|node| node.rect().center())
            .filter(|at| self.driver.harness.ctx.content_rect().contains(*at))
            .collect();
        let first = if self.rng.below(2) == 0 { places.len().saturating_sub(20) } else { 0 };
        self.rng.pick(&places[first..]).copied().unwrap_or_default()
    }

    fn click(&mut self, button: PointerButton, at: Pos2) {
        [true, false].into_iter().for_each(|down| self.driver.button(button, at, down));
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.driver.harness.key_press_modifiers(modifiers, key);
        self.driver.harness.step();
    }

    /// Another program changes a file, deletes one, or leaves one half written for a moment.
    fn edit_outside(&mut self) {
        let root = self.driver.root();
        let docs: Vec<_> = self.driver.workspace().folder().project().documents().map(|(doc, _)| doc.file()).collect();
        let at = self.rng.below(docs.len());
        let Ok(text) = fs::read_to_string(root.join(&docs[at])) else { return };
        let changed = match self.rng.below(4) {
            0 => format!("// From outside.\n{text}"),
            1 => text.replacen("#.", "##", 1).replacen("true", "false", 1),
            2 if at > 0 => return fs::remove_file(root.join(&docs[at])).unwrap(),
            _ => {
                fs::write(root.join(&docs[at]), &text.as_bytes()[..text.len() / 2]).unwrap();
                self.driver.harness.state_mut().files_changed();
                self.rest();
                text
            }
        };
        fs::write(root.join(&docs[at]), changed).unwrap();
    }

    fn step(&mut self) -> String {
        let (from, to, control) = (self.point(), self.point(), self.control());
        // Half of the time, too late for a double click.
        self.driver.harness.input_mut().time = Some(self.driver.harness.ctx.time() + self.rng.below(2) as f64 + 0.02);
        self.driver.harness.step();
        self.driver.harness.input_mut().time = None;
        let modifiers =
            *self.rng.pick(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND]).unwrap();
        let key = *self.rng.pick(&KEYS).unwrap();
        // It soon leaves a game or an overview for a document, where there is more to break.
        let is_away = self.driver.workspace().front().is_none() && self.rng.below(6) == 0;
        let kind = if is_away { 94 } else { self.rng.below(100) };
        match kind {
            0..30 => self.click(PointerButton::Primary, control),
            30..38 => self.click(PointerButton::Primary, from),
            38..43 => self.click(PointerButton::Secondary, if kind < 41 { from } else { control }),
            43..58 => {
                let from = if kind < 53 { from } else { control };
                let to = from.lerp(to, 0.3);
                self.driver.begin_drag(from, to);
                match self.rng.below(8) {
                    0 => self.press(Modifiers::COMMAND, Key::Z),
                    1 => self.press(Modifiers::NONE, key),
                    _ => {}
                }
                self.driver.button(PointerButton::Primary, to, false);
            }
            58..70 => self.press(modifiers, key),
            70..75 => {
                let text = self.rng.pick(&TEXTS).unwrap();
                self.driver.send(Event::Text(text.to_string()));
            }
            75..77 => {
                let delta = vec2(0.0, self.rng.between(-6, 6) as f32);
                self.driver.move_to(from);
                let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
                self.driver.send(Event::MouseWheel { unit, delta, phase, modifiers });
            }
            77..80 => self.press(Modifiers::COMMAND, if kind < 79 { Key::Z } else { Key::Y }),
            80 => self.press(Modifiers::NONE, Key::F5),
            81..94 => {
                let is_wanted = |action: &&actions::Action| kind < 85 || matches!(action.does, actions::Does::Panel(_));
                let can = |action: &&actions::Action| {
                    action.is_enabled(self.driver.editor()) && !LEAVING.contains(&action.title)
                };
                let action = self.rng.pick(&Vec::from_iter(actions::all().filter(can).filter(is_wanted))).copied();
                let Some(action) = action else { return "no action".to_owned() };
                self.press(Modifiers::NONE, Key::Escape);
                self.driver.harness.state_mut().run(action);
                return action.title.to_owned();
            }
            94..98 => {
                let docs: Vec<_> = self.driver.project().documents().map(|(doc, _)| doc).collect();
                let doc = self.rng.pick(&docs).unwrap().clone();
                self.driver.harness.state_mut().workspace_mut().unwrap().open(Tab::Document(doc.clone()));
                return format!("open {doc}");
            }
            _ => {
                self.edit_outside();
                self.driver.harness.state_mut().files_changed();
            }
        }
        format!("{kind}: from {from}, control {control}, {modifiers:?} {key:?}")
    }

    /// Lets short jobs finish, so that a seed repeats itself, and leaves long ones running.
    fn rest(&mut self) {
        self.driver.harness.step();
        for _ in 0..40 {
            if !self.driver.editor().is_busy() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.driver.harness.step();
        }
    }

    /// Answers whatever is being asked, and saves.
    fn save(&mut self) -> Project {
        for _ in 0..200 {
            self.press(Modifiers::NONE, Key::Escape);
            if !self.driver.controls("Keep mine").is_empty() {
                self.click(PointerButton::Primary, self.driver.rect("Keep mine").center());
            }
            self.driver.harness.state_mut().workspace_mut().unwrap().save();
            self.rest();
            if self.driver.sees("All saved") && !self.driver.sees("Changed here and on disk") {
                return self.driver.project().clone();
            }
        }
        panic!("it could not be saved: {:?}", self.driver.editor().news());
    }
}

fn round(seed: u64) {
    let mut rng = Rng::fork(seed, "monkey");
    let template = if seed.is_multiple_of(2) { "keep" } else { rng.pick(templates()).unwrap().name };
    let mut monkey = Monkey { driver: Driver::on(template), rng };
    let (start, mut done) = (monkey.driver.project().clone(), Vec::new());
    for _ in 0..STEPS {
        done.push(monkey.step());
        monkey.rest();
        let editor = monkey.driver.editor();
        let faults = [editor.faults(), std::mem::take(&mut IN_JOBS.lock().unwrap())].concat();
        assert!(faults.is_empty(), "seed {seed}, after {:#?}: {faults:?}", &done[done.len().saturating_sub(6)..]);
        // A blind click can hit one of those in a menu.
        if editor.has_quit() || editor.workspace().is_none_or(|open| open.folder().root() != monkey.driver.root()) {
            return println!("seed {seed}: left the project after {} steps", done.len());
        }
    }
    let saved = monkey.save();
    let loaded = Folder::open(&monkey.driver.root()).unwrap().project();
    for (doc, document) in saved.documents() {
        assert_eq!(loaded.get(&doc), Some(document), "seed {seed}: what is saved loads equal");
    }
    assert!(loaded == saved, "seed {seed}: a deleted document is gone");
    let edits = monkey.driver.workspace().history().revision();
    for _ in 0..monkey.driver.undo_steps() {
        monkey.driver.harness.state_mut().workspace_mut().unwrap().undo();
        monkey.driver.harness.step();
    }
    assert!(*monkey.driver.project() == start, "seed {seed}: undoing everything gives the starting project");
    assert_eq!(monkey.driver.editor().faults(), [""; 0], "seed {seed}, while undoing");
    println!("seed {seed}: {STEPS} steps on {template} changed it {edits} times");
}

#[test]
fn nothing_panics_what_is_saved_loads_equal_and_undoing_everything_gives_the_start() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name().is_none_or(|name| ["job", "attic"].contains(&name)) {
            IN_JOBS.lock().unwrap().push(panic.to_string());
        }
        usual(panic);
    }));
    let seeds = std::env::var("BARROW_MONKEY").unwrap_or("0..3".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let failed = (first.parse().unwrap()..end.parse().unwrap())
        .filter(|seed| std::panic::catch_unwind(|| round(*seed)).is_err());
    assert_eq!(Vec::from_iter(failed), [0_u64; 0], "these seeds failed");
}
