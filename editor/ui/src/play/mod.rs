//! Play and replay inside the editor. The host only draws the [`Stage`] into a texture.

mod debugging;
mod from_here;
mod overlay;
mod source;
mod trace;
mod viewport;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use barrow_engine::clock::Ticker;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Job;
use barrow_project::{Compiled, Generator, PlayFrom, Project};
use barrow_session::{Breakpoint, Controls, Hit, Replay, Run, Session, Stage, save_recording};
use egui::{Context, Event, TextureId};
pub(crate) use from_here::from_here;
pub(crate) use source::Source;
use source::{Refused, Showing};
pub(crate) use trace::Record;
pub(crate) use viewport::viewport;

use crate::Host;

/// What a finished job has to tell.
pub(crate) enum News {
    Saved(String),
    Failed(String),
    /// The project has errors.
    Unplayable(String),
}

/// The viewport's game or replay.
pub struct Play {
    /// The picture that the host renders the stage into.
    pub texture: Option<TextureId>,
    /// The size in pixels that the picture should have, while the viewport shows it.
    pub wanted_size: Option<[u32; 2]>,
    /// The level's pixels that the picture shows, as the host last rendered it.
    pub seen: Option<barrow_tiles::PixelRect>,
    /// What pauses it, sorted.
    pub(crate) breakpoints: Vec<Breakpoint>,
    /// The breakpoint that it stands at.
    hit: Option<Hit>,
    /// How many turns have been looked through for breakpoints.
    watched: usize,
    pub(crate) trace: trace::Trace,
    /// Counts the games and replays that have been shown.
    pub(crate) game: u64,
    /// The game, while the designer looks back in a replay of it.
    set_aside: Option<Showing>,
    is_referees_view: bool,
    pub(crate) last_from: PlayFrom,
    /// The play seed of the next game.
    pub(crate) seed: u64,
    showing: Option<(Showing, Stage)>,
    /// What is being shown, or is about to be.
    source: Option<Source>,
    /// The last run, after it has been stopped, so that it can still be saved.
    stopped: Option<Run>,
    starting: Job<u64, Result<(Showing, Stage), Refused>>,
    saving: Job<u64, Result<String, String>>,
    jobs: u64,
    /// The folder for a save that waits for the one under way.
    wants_save: Option<std::path::PathBuf>,
    paused: bool,
    /// How fast a replay runs.
    speed: f32,
    /// Ticks that a replay has been given and has not used.
    owed: f32,
    has_keyboard: bool,
    pointer_down: bool,
    controls: Controls,
    ticker: Ticker,
    last_time: Option<f64>,
}

impl Play {
    pub(crate) fn new(host: &Host) -> Self {
        Self {
            texture: None,
            wanted_size: None,
            seen: None,
            breakpoints: Vec::new(),
            hit: None,
            watched: 0,
            trace: trace::Trace::default(),
            game: 0,
            set_aside: None,
            is_referees_view: false,
            last_from: PlayFrom::default(),
            seed: 0,
            showing: None,
            source: None,
            stopped: None,
            starting: Job::new(host.waker.clone()),
            saving: Job::new(host.waker.clone()),
            jobs: 0,
            wants_save: None,
            paused: false,
            speed: 1.0,
            owed: 0.0,
            has_keyboard: false,
            pointer_down: false,
            controls: Controls::default(),
            ticker: Ticker::default(),
            last_time: None,
        }
    }

    /// What there is to draw.
    pub fn stage(&self) -> Option<&Stage> {
        self.showing.as_ref().map(|(_, stage)| stage)
    }

    /// The game at this moment.
    pub fn session(&self) -> Option<&Session> {
        self.showing.as_ref().map(|(showing, _)| showing.session())
    }

    /// The run under way, or else the last one.
    pub fn run(&self) -> Option<&Run> {
        let shown = self.set_aside.as_ref().or(self.showing.as_ref().map(|(showing, _)| showing));
        if let Some(Showing::Live(run)) = shown { Some(run) } else { self.stopped.as_ref() }
    }

    /// The replay, if that is what is shown.
    pub fn replay(&self) -> Option<&Replay> {
        if let Some((Showing::Replay(replay), _)) = &self.showing { Some(replay) } else { None }
    }

    /// Whether something is shown, or about to be.
    pub fn is_on(&self) -> bool {
        self.source.is_some()
    }

    /// Whether it stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.saving.progress().is_some()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.starting.progress().is_some() || self.is_saving()
    }

    /// `known` is the check of `project`, if that is at hand.
    pub(crate) fn start(
        &mut self,
        source: Source,
        project: &Project,
        known: Option<Arc<Compiled>>,
        from_files: Vec<Diagnostic>,
        generator: &Generator,
    ) {
        self.stop();
        let (project, generator) = (project.clone(), generator.clone());
        (self.source, self.jobs, self.paused, self.has_keyboard) = (Some(source.clone()), self.jobs + 1, false, true);
        self.starting.ask(self.jobs, move |progress| {
            let now = || {
                known.unwrap_or_else(|| Arc::new(barrow_project::compile(&project, from_files, &generator, progress)))
            };
            source.begin(now, &generator, progress)
        });
    }

    pub(crate) fn stop(&mut self) {
        match self.set_aside.take().or(self.showing.take().map(|(showing, _)| showing)) {
            Some(Showing::Live(run)) => self.stopped = Some(*run),
            // The last run is another game than the replay that was shown since.
            Some(Showing::Replay(_)) => self.game += 1,
            None => {}
        }
        (self.hit, self.watched, self.trace) = (None, 0, trace::Trace::default());
        self.starting.cancel();
        self.starting.take();
        (self.source, self.controls, self.last_time, self.owed) = (None, Controls::default(), None, 0.0);
    }

    /// Gives the pointer's events over the picture to an open puzzle, in their order.
    fn point(&mut self, ui: &egui::Ui, picture: egui::Rect) {
        let Some((Showing::Live(_), stage)) = &self.showing else { return };
        let board = stage.hud.board.as_ref().filter(|_| !self.paused && ui.rect_contains_pointer(picture));
        for event in ui.input(|input| input.events.clone()) {
            let at = match event {
                Event::PointerMoved(at) => at,
                Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, .. } => {
                    self.pointer_down = pressed;
                    pos
                }
                _ => continue,
            };
            let node = board.and_then(|board| board.node_under(picture.size().into(), (at - picture.min).into()));
            self.controls.pointer(node, self.pointer_down);
        }
    }

    pub(crate) fn toggle_pause(&mut self) {
        if self.replay().is_some_and(|replay| self.paused && replay.next_ticks().is_none()) {
            self.seek(0);
        }
        (self.paused, self.has_keyboard, self.hit) = (!self.paused, true, None);
    }

    /// Pauses, and runs one fixed step of a game or one frame of a replay.
    pub(crate) fn single_step(&mut self) {
        (self.paused, self.hit) = (true, None);
        let Some((showing, _)) = &mut self.showing else { return };
        match showing {
            Showing::Live(run) => run.step(self.controls.take()),
            Showing::Replay(replay) => _ = replay.advance(),
        }
        self.follow();
    }

    fn seek(&mut self, frame: u32) {
        if let Some((Showing::Replay(replay), _)) = &mut self.showing {
            replay.seek(frame);
            (self.watched, self.hit) = (replay.session().turns().len(), None);
            self.follow();
        }
    }

    pub(crate) fn save_recording(&mut self, root: &Path) {
        let root = root.to_owned();
        if self.is_saving() {
            self.wants_save = Some(root);
        } else if let Some(run) = self.run().cloned() {
            self.jobs += 1;
            let name = |path: std::path::PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.saving
                .ask(self.jobs, move |_| save_recording(&run, &root).map(name).map_err(|error| error.to_string()));
        }
    }

    pub(crate) fn poll(&mut self) -> Option<News> {
        self.saving.poll();
        if let Some((_, saved)) = self.saving.take() {
            self.wants_save.take().into_iter().for_each(|root| self.save_recording(&root));
            return Some(saved.flatten().map_or_else(News::Failed, News::Saved));
        }
        self.starting.poll();
        let refused = match self.starting.take()?.1 {
            Ok(Ok(showing)) => {
                (self.showing, self.game) = (Some(showing), self.game + 1);
                self.follow();
                return None;
            }
            Ok(Err(Refused::Errors(count))) => News::Unplayable(format!(
                "the project cannot be played: it has {}",
                crate::widgets::counted(count, "error")
            )),
            Ok(Err(Refused::Other(why))) | Err(why) => News::Failed(why),
        };
        self.stop();
        Some(refused)
    }

    /// Takes the game's keys out of the input, if the viewport has the keyboard, and lets time pass.
    pub(crate) fn frame(&mut self, ctx: &Context, is_in_view: bool) {
        if self.is_live()
            && is_in_view
            && self.has_keyboard
            && !ctx.text_edit_focused()
            && ctx.input(|input| input.focused)
        {
            // A widget with the focus would take the arrows and Space for itself.
            ctx.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            let is_control = |controls: &mut Controls, event: &Event| match event {
                Event::Key { key, pressed, repeat: false, modifiers, .. }
                    if !(*pressed && (modifiers.command || modifiers.alt)) =>
                {
                    controls.key(&format!("{key:?}"), *pressed)
                }
                _ => false,
            };
            ctx.input_mut(|input| input.events.retain(|event| !is_control(&mut self.controls, event)));
        } else {
            self.controls.release();
        }
        self.wanted_size = None;
        let now = ctx.input(|input| input.time);
        let Some((showing, _)) = self.showing.as_mut().filter(|_| !self.paused && is_in_view) else {
            return self.last_time = None;
        };
        let elapsed = self.last_time.replace(now).map_or(0.0, |last| now - last);
        let ticks = self.ticker.ticks(Duration::try_from_secs_f64(elapsed).unwrap_or_default());
        match showing {
            Showing::Live(run) => run.frame(ticks, self.controls.take()),
            Showing::Replay(replay) => {
                self.owed += f32::from(ticks) * self.speed;
                while let Some(next) = replay.next_ticks().map(f32::from).filter(|next| *next <= self.owed) {
                    self.owed -= next;
                    replay.advance();
                    // A fast replay stops at the frame of a breakpoint, and not some frames later.
                    if replay.session().first_hit(&self.breakpoints, self.watched..usize::MAX).is_some() {
                        break;
                    }
                }
                self.paused = replay.next_ticks().is_none();
            }
        }
        self.follow();
        ctx.request_repaint();
    }
}
