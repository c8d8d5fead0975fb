//! The whole editor in a test harness, on a project in a folder of its own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use barrow_project::{DocId, Folder, Project, Template};
use barrow_ui::{Editor, Host, Settings, Tab, Workspace};
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

/// The manual as its files have it now.
pub fn manual() -> barrow_ui::manual::Files {
    static FILES: LazyLock<barrow_ui::manual::Files> = LazyLock::new(|| {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
        let listed = ["", "images/"].into_iter().flat_map(|folder| {
            let files = std::fs::read_dir(docs.join(folder)).unwrap().map(Result::unwrap);
            files.map(move |file| (format!("{folder}{}", file.file_name().display()), file.path()))
        });
        let files = listed.chain([("README.md".to_owned(), docs.join("../README.md"))]);
        files.filter_map(|(name, path)| Some((name, &*std::fs::read(path).ok()?.leak()))).collect()
    });
    FILES.clone()
}

pub struct Driver {
    pub harness: Harness<'static, Editor>,
    pub home: TempDir,
}

impl Driver {
    /// An editor on its start page.
    pub fn with_settings(settings: Settings, scale: f32) -> Self {
        Self::at_home(TempDir::new().unwrap(), settings, scale)
    }

    /// Ends the editor with no question asked, as a crash does, and starts another on the same project after `meanwhile`.
    pub fn crash(self, meanwhile: impl FnOnce(&Path)) -> Self {
        let (root, Self { harness, home }) = (self.workspace().folder().root().to_owned(), self);
        drop(harness);
        meanwhile(&root);
        let mut driver = Self::at_home(home, Settings::default(), 1.0);
        driver.harness.state_mut().open(&root);
        driver.settle();
        driver
    }

    fn at_home(home: TempDir, settings: Settings, scale: f32) -> Self {
        let bin = home.path().join(".trash");
        let trash = move |file: &Path| {
            std::fs::create_dir_all(&bin).unwrap();
            std::fs::rename(file, bin.join(file.file_name().unwrap())).unwrap();
        };
        let launched = home.path().join(".launched");
        let launch = Arc::new(move |path: &Path| std::fs::write(&launched, path.display().to_string()));
        let host = Host { trash: Arc::new(trash), launch, manual: manual(), ..Host::within(home.path()) };
        let builder = Harness::builder()
            .with_size([1500.0, 920.0])
            .with_pixels_per_point(scale)
            .with_step_dt(1.0 / 60.0)
            .with_max_steps(30);
        let mut driver = Self {
            harness: builder.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), Editor::new(host, settings)),
            home,
        };
        driver.settle();
        driver
    }

    /// An editor on a copy of a template, at a display scale, after `prepare` has changed the files.
    pub fn prepared(template: &str, scale: f32, prepare: impl FnOnce(&Path)) -> Self {
        let mut driver = Self::with_settings(Settings::default(), scale);
        let root = driver.root();
        Template::named(template).unwrap().create(&root).unwrap();
        prepare(&root);
        driver.harness.state_mut().open(&root);
        driver.settle();
        driver
    }

    /// An editor on a copy of a template: "keep" or "starter".
    pub fn on(template: &str) -> Self {
        Self::prepared(template, 1.0, |_| {})
    }

    pub fn root(&self) -> PathBuf {
        self.home.path().join("project")
    }

    /// The folder that was last shown, or the program that was last started.
    pub fn launched(&self) -> PathBuf {
        std::fs::read_to_string(self.home.path().join(".launched")).unwrap().into()
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn workspace(&self) -> &Workspace {
        self.editor().workspace().expect("a project is open")
    }

    pub fn project(&self) -> &Project {
        self.workspace().project()
    }

    /// The project as its files have it now.
    pub fn on_disk(&self) -> Project {
        Folder::open(&self.root()).unwrap().project()
    }

    pub fn undo_steps(&self) -> usize {
        self.workspace().history().undo_labels().len()
    }

    /// Sets a scene up without the panels, as one undo step.
    pub fn arrange(&mut self, change: impl FnOnce(&mut Project)) {
        let change = |project: &mut Project| {
            change(project);
            Ok(())
        };
        self.harness.state_mut().workspace_mut().unwrap().edit("Arrange", change).unwrap();
        self.settle();
    }

    pub fn open(&mut self, doc: DocId) {
        self.harness.state_mut().workspace_mut().unwrap().open(Tab::Document(doc));
        self.settle();
    }

    /// Runs frames until no job is under way.
    pub fn settle(&mut self) {
        let (start, mut quiet) = (Instant::now(), 0);
        while quiet < 3 {
            self.harness.step();
            assert_eq!(self.editor().faults(), [""; 0]);
            quiet = if self.editor().is_busy() { 0 } else { quiet + 1 };
            if quiet == 0 {
                assert!(start.elapsed() < Duration::from_secs(120), "the editor never came to rest");
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// The controls with this name, without the plain labels that only name them.
    pub fn controls<'a>(&'a self, name: &'a str) -> Vec<Node<'a>> {
        self.harness
            .query_all_by_label(name)
            .filter(|node| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun))
            .collect()
    }

    /// Where the control with this name is, or else the label with this text. Of several, the last, which is on top.
    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        let found = self.controls(name).pop().or_else(|| self.harness.query_all_by_label(name).next_back());
        let all = || {
            self.harness
                .query_all_by_label_contains("")
                .filter_map(|node| node.accesskit_node().label())
                .collect::<Vec<_>>()
        };
        let Some(found) = found else { panic!("nothing is named {name:?}, only {:?}", all()) };
        found.rect()
    }

    /// Whether any control or label has this in its text.
    pub fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    pub fn holding(&mut self, modifiers: Modifiers, deed: impl FnOnce(&mut Self)) {
        self.send(Event::ModifiersChanged(modifiers));
        deed(self);
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    pub fn move_to(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
    }

    pub fn button(&mut self, button: PointerButton, at: Pos2, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.move_to(at);
        self.send(Event::PointerButton { pos: at, button, pressed, modifiers });
    }

    pub fn click_with(&mut self, button: PointerButton, at: Pos2) {
        // Long enough after the last that it is no double click.
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 0.7);
        self.harness.step();
        self.harness.input_mut().time = None;
        self.button(button, at, true);
        self.button(button, at, false);
        self.settle();
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.click_with(PointerButton::Primary, at);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center());
    }

    /// Clicks a row of the project tree that the keep's documents push out of view.
    pub fn click_low_in_tree(&mut self, name: &str) {
        self.move_to(self.rect("Open the world").center());
        self.wheel(-2_000.0);
        self.click(name);
    }

    /// Scrolls what is under the pointer by some points, and lets it come to rest.
    pub fn wheel(&mut self, by: f32) {
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        self.send(Event::MouseWheel { unit, delta: egui::vec2(0.0, by), phase, modifiers: Modifiers::NONE });
        (0..30).for_each(|_| self.harness.step());
    }

    #[track_caller]
    pub fn right_click(&mut self, name: &str) {
        self.click_with(PointerButton::Secondary, self.rect(name).center());
    }

    /// Presses at one point and moves to another, and keeps the button down.
    pub fn begin_drag(&mut self, from: Pos2, to: Pos2) {
        self.button(PointerButton::Primary, from, true);
        (1..=4).for_each(|step| self.move_to(from.lerp(to, step as f32 / 4.0)));
    }

    pub fn release(&mut self, at: Pos2) {
        self.button(PointerButton::Primary, at, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.begin_drag(from, to);
        self.release(to);
    }

    pub fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.keys(Modifiers::COMMAND, key);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Types and presses Enter, as for a dialog or a search.
    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.ctrl(Key::A);
        self.enter(text);
    }

    /// Runs an action or opens a document from the command palette.
    pub fn palette(&mut self, query: &str) {
        self.ctrl(Key::P);
        self.enter(query);
    }
}
