//! A game that the plugin runs itself, in real time.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use barrow_engine::clock::Ticker;
use barrow_project::Pictures;
use barrow_session::{Console, Request, Run, Session, Stage, Store, save_recording};
use barrow_tiles::Art;
use bevy::prelude::*;

use crate::{Screenshots, Shown, Sight};

/// The game under way. Its `saves/`, `screenshots/` and `recordings/` go under one folder.
#[derive(Resource)]
pub struct Playing {
    run: Run,
    art: Art,
    console: Console,
    ticker: Ticker,
    /// The run is another than the one that is shown.
    is_new: bool,
    /// Runs write themselves to disk as they go.
    streams: bool,
}

impl Playing {
    /// Plays a run of the project in this folder, whose pictures it reads. Play begins at once.
    pub fn new(run: Run, root: PathBuf) -> Self {
        let pictures = Pictures::default().read_again(&root, &Pictures::wanted(&run.compiled().uses));
        let art = run.compiled().project.art(&pictures);
        Self::with_console(run, art, Console::new(Store::new(root)))
    }

    /// Plays a run with this art. The console says where the player's files go, and whether a title screen comes first.
    pub fn with_console(run: Run, art: Art, mut console: Console) -> Self {
        console.follow(run.compiled(), run.session());
        Self { run, art, console, ticker: Ticker::default(), is_new: true, streams: false }
    }

    /// The same game as a program of its own: it begins on the title screen, its menus can quit, and each run is
    /// written to disk as it goes, so that a crash leaves its recording.
    pub fn with_title(mut self) -> Self {
        (self.console, self.streams) = (Console::with_title(self.console.store().clone()), true);
        self.console.follow(self.run.compiled(), self.run.session());
        self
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
        let fresh = || UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into());
        let compiled = self.run.compiled();
        // A pipeline can fail on some seeds, and the one that is being played is known to be good.
        let tried = seed.into_iter().chain(seed.is_none().then(fresh)).chain([self.run.session().seed()]);
        if let Some(run) = tried.filter_map(|seed| Run::new(compiled, seed).ok()).next() {
            (self.run, self.is_new) = (run, true);
            self.console.reset(self.console.store().clone());
        }
    }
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
    let Playing { run, console, ticker, streams, .. } = &mut *playing;
    if *streams {
        run.stream_under(console.store().folder());
    }
    run.take_stream_fault().into_iter().for_each(|why| warn!("the run is not kept on disk as it goes: {why}"));
    run.frame(ticker.ticks(time.delta()), console.inputs(run.session()));
}

pub(crate) fn show(mut playing: ResMut<Playing>, mut shown: ResMut<Shown>, sight: Res<Sight>) {
    let Playing { run, art, console, is_new, .. } = &mut *playing;
    if std::mem::take(is_new) {
        *shown = Shown { art: art.clone(), ..Shown::default() };
    }
    shown.stage.take_if(|stage| !Arc::ptr_eq(&stage.compiled, run.compiled()));
    shown.stage.get_or_insert_with(|| Stage::new(run.compiled().clone(), run.session())).follow(run.session());
    console.limit_zoom(sight.steps_out);
    console.follow(run.compiled(), run.session());
    shown.overlay = console.overlay().clone();
}
