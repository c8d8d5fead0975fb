//! A designer's seat at the editor: it gives input, and notes the slowest frame.

use std::path::Path;
use std::time::{Duration, Instant};

use barrow_bench::{Report, Spent, Target, spent};
use barrow_ui::actions::{self, Action};
use barrow_ui::{Editor, Host, Settings, Workspace};
use egui::accesskit::{Node, Role};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, pos2};

use crate::large::Outcome;
use crate::support::frame_at;

const FRAME_MS: f64 = 16.0;

pub struct Seat<'a> {
    ctx: Context,
    pub editor: Editor,
    pub report: &'a mut Report,
    /// The editor's clock, which moves on by a sixtieth of a second a frame.
    time: f64,
    worst: Spent,
    /// How long [`Self::settle`] waits for jobs.
    pub patience: Duration,
}

impl<'a> Seat<'a> {
    pub fn new(home: &Path, report: &'a mut Report) -> Self {
        let (editor, patience) = (Editor::new(Host::within(home), Settings::default()), Duration::from_secs(120));
        Self { ctx: Context::default(), editor, report, time: 0.0, worst: Spent::default(), patience }
    }

    pub fn workspace(&mut self) -> Outcome<&mut Workspace> {
        Ok(self.editor.workspace_mut().ok_or("no project is open")?)
    }

    /// One frame, which begins with a deed, as it does with that of a shortcut.
    fn frame_now(&mut self, events: Vec<Event>, deed: impl FnOnce(&mut Editor)) {
        self.time += 1.0 / 60.0;
        let began = Instant::now();
        let (spent, _) = spent(|| {
            deed(&mut self.editor);
            frame_at(&self.ctx, &mut self.editor, events, Some(self.time))
        });
        let slow = std::env::var("BARROW_SLOW_FRAMES").ok().and_then(|millis| millis.parse::<f64>().ok());
        if slow.is_some_and(|slow| spent.held * 1e3 > slow) {
            println!("slow frame: {began:?} {spent:?}");
        }
        let Spent { wall, held, cpu } = self.worst;
        self.worst = Spent { wall: wall.max(spent.wall), held: held.max(spent.held), cpu: cpu.max(spent.cpu) };
    }

    /// The same once the editor takes input, as in the window.
    fn frame_with(&mut self, events: Vec<Event>, deed: impl FnOnce(&mut Editor)) {
        while self.editor.workspace().is_some_and(Workspace::holds_input) {
            std::thread::sleep(Duration::from_millis(8));
            self.frame_now(Vec::new(), |_| {});
        }
        self.frame_now(events, deed);
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame_with(Vec::from_iter(events), |_| {});
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame([]));
    }

    pub fn with_editor(&mut self, deed: impl FnOnce(&mut Editor)) {
        self.frame_with(Vec::new(), deed);
    }

    pub fn with(&mut self, deed: impl FnOnce(&mut Workspace)) {
        self.with_editor(|editor| _ = editor.workspace_mut().map(deed));
        self.frames(2);
    }

    /// Runs frames until no job is under way.
    pub fn settle(&mut self) {
        let (start, mut quiet) = (Instant::now(), 0);
        while quiet < 3 && start.elapsed() < self.patience {
            self.frame([]);
            quiet = if self.editor.is_busy() { 0 } else { quiet + 1 };
            std::thread::sleep(Duration::from_millis(if quiet == 0 { 16 } else { 0 }));
        }
    }

    /// The slowest frame of some input and of the jobs that it starts, and the seconds until those are done.
    pub fn measure(&mut self, input: impl FnOnce(&mut Self) -> Outcome) -> Outcome<(Spent, f64)> {
        let start = Instant::now();
        self.worst = Spent::default();
        input(self)?;
        self.settle();
        match self.editor.faults().first() {
            Some(fault) => Err(fault.clone().into()),
            None => Ok((self.worst, start.elapsed().as_secs_f64())),
        }
    }

    pub fn print(&mut self, name: &str, (Spent { wall, held, cpu }, seconds): (Spent, f64)) {
        let remark = format!("ran {:.1} ms, wall {:.1} ms; all done in {seconds:.2} s", cpu * 1e3, wall * 1e3);
        self.report.figure_with(name, held * 1e3, "ms", Target::AtMost(FRAME_MS), remark);
    }

    pub fn is_missed(spent: Spent) -> bool {
        spent.held * 1e3 > FRAME_MS
    }

    /// Measures and prints.
    pub fn step(&mut self, name: &str, input: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let measured = self.measure(input).map_err(|why| format!("{name}: {why}"))?;
        self.print(name, measured);
        Ok(())
    }

    /// The same for input that must change the project.
    pub fn edit(&mut self, name: &str, input: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let before = self.workspace()?.history().revision();
        self.step(name, input)?;
        let is_changed = self.workspace()?.history().revision() != before;
        Ok(is_changed.then_some(()).ok_or(format!("{name}: nothing changed; {:?}", self.editor.news()))?)
    }

    pub fn run(&mut self, action: &'static Action) {
        self.with_editor(|editor| editor.run(action));
        self.frames(3);
    }

    /// Runs the action whose title starts so.
    pub fn act(&mut self, title: &str) -> Outcome {
        let action = actions::all().find(|action| action.title.starts_with(title) && action.is_enabled(&self.editor));
        self.run(action.ok_or(format!("{title} cannot be done"))?);
        Ok(())
    }

    pub fn key_with(&mut self, key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            self.frame([Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }]);
        }
    }

    pub fn key(&mut self, key: Key) {
        self.key_with(key, Modifiers::NONE);
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.frame([Event::Text(letter.into())]));
    }

    /// Where the topmost control is that passes a test. The frame that names them all is not timed.
    fn find(&mut self, fits: impl Fn(&Node) -> bool) -> Option<Rect> {
        self.ctx.enable_accesskit();
        let output = frame_at(&self.ctx, &mut self.editor, Vec::new(), Some(self.time));
        self.ctx.disable_accesskit();
        let nodes = output.accesskit_update?.nodes;
        let bounds = nodes.iter().filter(|(_, node)| fits(node)).filter_map(|(_, node)| node.bounds());
        let rects =
            bounds.map(|it| Rect::from_min_max(pos2(it.x0 as f32, it.y0 as f32), pos2(it.x1 as f32, it.y1 as f32)));
        rects.min_by(|a, b| a.top().total_cmp(&b.top()).then(a.left().total_cmp(&b.left())))
    }

    /// Where the topmost control is whose name starts so.
    pub fn rect(&mut self, name: &str) -> Outcome<Rect> {
        let found = self.find(|node| node.label().is_some_and(|label| label.starts_with(name)));
        Ok(found.ok_or(format!("nothing is named {name}"))?)
    }

    /// Where the topmost control of a kind is, in the right third of the window.
    pub fn in_inspector(&mut self, role: Role) -> Outcome<Rect> {
        let found = self.find(|node| node.role() == role && node.bounds().is_some_and(|bounds| bounds.x0 > 1_400.0));
        Ok(found.ok_or(format!("the inspector has no {role:?}"))?)
    }

    /// The middle of the number field whose label has this text.
    pub fn beside_label(&mut self, text: &str) -> Outcome<Pos2> {
        let label = self.find(|node| node.role() == Role::Label && node.value() == Some(text)).ok_or(text)?;
        let is_beside = |it: egui::accesskit::Rect| {
            it.x0 as f32 >= label.right() && label.y_range().contains((it.y0 + it.y1) as f32 / 2.0)
        };
        Ok(self
            .find(|node| node.role() == Role::SpinButton && node.bounds().is_some_and(is_beside))
            .ok_or(text)?
            .center())
    }

    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
    }

    pub fn click(&mut self, at: Pos2) {
        // So that it is no double click.
        self.time += 1.0;
        [true, false].into_iter().for_each(|pressed| self.button(PointerButton::Primary, at, pressed));
        self.frames(2);
    }

    /// Drags for a third of a second, at a screen's pace, so that jobs end meanwhile.
    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, by: Vec2) {
        self.time += 1.0;
        self.button(button, from, true);
        for step in 1..=20 {
            self.frame([Event::PointerMoved(from + by * step as f32 / 20.0)]);
            std::thread::sleep(Duration::from_millis(12));
        }
        self.button(button, from + by, false);
    }

    pub fn drag(&mut self, from: Pos2, by: Vec2) {
        self.drag_with(PointerButton::Primary, from, by);
    }

    /// Zooms in and out again, and pans.
    pub fn look_around(&mut self, at: Pos2) {
        self.frame([Event::PointerMoved(at)]);
        for by in [1.4, 1.0 / 1.4] {
            (0..12).for_each(|_| self.frame([Event::Zoom(by)]));
            self.drag_with(PointerButton::Middle, at, Vec2::splat(200.0 * (by - 1.0).signum()));
        }
    }
}
