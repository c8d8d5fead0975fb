//! A game that the plugin runs itself, in real time.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use barrow_engine::clock::Ticker;
use barrow_project::Compiled;
use barrow_session::{Console, Input, RecordingError, Request, Run, Session, Stage, Store, save_recording};
use bevy::prelude::*;

use crate::{BarrowProject, Screenshots, Shown, Sight};

/// The game under way, on the [`BarrowProject`]. Its `saves/`, `screenshots/` and `recordings/` go under one folder.
#[derive(Resource)]
pub struct Playing {
    run: Run,
    /// The last state of the project that could be played, which a new game begins on.
    latest: Arc<Compiled>,
    console: Console,
    ticker: Ticker,
    /// The run is another than the one that is shown.
    is_new: bool,
    /// Whether its runs are written to disk as they go.
    streams: bool,
    /// Inputs from another game's code, for the next frame that runs.
    pub(crate) commands: Vec<Input>,
    /// How many of the session's turns have been told as messages.
    pub(crate) turns_told: usize,
}

/// A run on a seed. With none given, on a new one: a pipeline can fail on some, so a few are tried.
fn begin_on(compiled: &Arc<Compiled>, seed: Option<u64>) -> Result<Run, String> {
    let fresh = UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into());
    let mut others = seed.is_none().then_some([fresh + 1, fresh + 2, 0]).into_iter().flatten();
    let first = Run::new(compiled, seed.unwrap_or(fresh));
    let run = first.or_else(|checked| others.find_map(|seed| Run::new(compiled, seed).ok()).ok_or(checked));
    run.map_err(|checked| RecordingError::unplayable(&checked).to_string())
}

impl Playing {
    /// Begins play at once, on a seed or on a new one. A project with errors is refused with their list.
    pub fn new(project: &BarrowProject, seed: Option<u64>) -> Result<Self, String> {
        project.playable().map_err(|error| error.to_string())?;
        let (run, console) = (begin_on(&project.compiled, seed)?, Console::new(Store::new(project.players_folder())));
        let (latest, ticker, commands) = (project.compiled.clone(), Ticker::default(), Vec::new());
        Ok(Self { run, latest, console, ticker, is_new: true, streams: false, commands, turns_told: 0 }.followed())
    }

    fn followed(mut self) -> Self {
        self.console.follow(self.run.compiled(), self.run.session());
        self
    }

    /// The same game as a program of its own: it begins on the title screen, its menus can quit, and
    /// a crash leaves its recording.
    pub fn with_title(self) -> Self {
        Self { console: Console::with_title(self.console.store().clone()), streams: true, ..self }.followed()
    }

    /// The same game with the player's files under another folder.
    pub fn with_files_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.console.reset(Store::new(folder));
        self.followed()
    }

    /// The game and its recording.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The player's side of it.
    pub fn console(&self) -> &Console {
        &self.console
    }

    /// The same to press keys and choose buttons on, with the session that those need.
    pub fn console_mut(&mut self) -> (&mut Console, &Session) {
        (&mut self.console, self.run.session())
    }

    pub(crate) fn save_recording(&mut self) {
        let saved = save_recording(&self.run, self.console.store().folder());
        self.console.tell_of_file(saved.map_err(|error| error.to_string()));
    }

    fn begin(&mut self, seed: Option<u64>) {
        match begin_on(&self.latest, seed) {
            Ok(run) => {
                (self.run, self.is_new, self.turns_told) = (run, true, 0);
                self.commands.clear();
                self.console.reset(self.console.store().clone());
            }
            Err(why) => self.console.tell(Err(why)),
        }
    }
}

/// Lets the project as it now is reach the game, or tells the player why it cannot.
pub(crate) fn take_edits(mut playing: ResMut<Playing>, project: Res<BarrowProject>) {
    if !project.is_changed() || Arc::ptr_eq(&playing.latest, &project.compiled) {
        return;
    }
    let Playing { run, latest, console, .. } = &mut *playing;
    let edit = run.edition().edit_to(&project.compiled).map_err(|error| error.to_string());
    if edit.is_ok() {
        *latest = project.compiled.clone();
    }
    let edited = edit.and_then(|edit| run.edit(&edit));
    console
        .tell(edited.map(|()| "Reloaded.".to_owned()).map_err(|why| format!("The change is not in this game: {why}")));
}

pub(crate) fn serve_requests(
    (mut playing, mut screenshots): (ResMut<Playing>, ResMut<Screenshots>),
    mut exit: MessageWriter<AppExit>,
) {
    for request in playing.console.take_requests() {
        match request {
            Request::Begin(seed) => playing.begin(seed),
            Request::Screenshot(path) => screenshots.ask(path),
            Request::Quit => _ = exit.write(AppExit::Success),
        }
    }
    let Playing { run, console, .. } = &mut *playing;
    screenshots.take_saved().for_each(|saved| console.tell_of_file(saved));
    console.follow(run.compiled(), run.session());
}

pub(crate) fn run_frame(mut playing: ResMut<Playing>, time: Res<Time<Real>>) {
    let Playing { run, console, ticker, commands, streams, .. } = &mut *playing;
    if *streams {
        run.stream_under(console.store().folder());
    }
    run.take_stream_fault().into_iter().for_each(|why| warn!("the run is not kept on disk as it goes: {why}"));
    commands.extend(console.inputs(run.session()));
    run.frame(ticker.ticks(time.delta()), std::mem::take(commands));
}

pub(crate) fn show(
    mut playing: ResMut<Playing>,
    mut shown: ResMut<Shown>,
    (sight, project): (Res<Sight>, Res<BarrowProject>),
) {
    let Playing { run, console, is_new, .. } = &mut *playing;
    if std::mem::take(is_new) {
        *shown = Shown::default();
    }
    (shown.art, shown.models) = (project.art.clone(), project.models.clone());
    shown.stage.take_if(|stage| !Arc::ptr_eq(&stage.compiled, run.compiled()));
    shown.stage.get_or_insert_with(|| Stage::new(run.compiled().clone(), run.session())).follow(run.session());
    console.limit_zoom(sight.steps_out);
    console.follow(run.compiled(), run.session());
    shown.overlay = console.overlay().clone();
}
