//! Play and replay inside the editor. The host only draws the [`Stage`] into a texture.

mod chores;
mod debugging;
mod from_here;
mod overlay;
mod player;
mod reload;
mod source;
mod take;
mod transport;
mod viewport;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use barrow_engine::clock::Ticker;
use barrow_engine::jobs::{Job, Progress, discard};
use barrow_project::{Compiled, PlayFrom, Scenario};
use barrow_session::{Breakpoint, Hit, Overlay, Run, Session, Stage, Store, Timeline};
use egui::{Context, TextureId};
pub(crate) use from_here::from_here;
pub use player::Player;
pub(crate) use player::is_the_editors;
use source::Refused;
pub use source::Script;
pub(crate) use source::Source;
pub use take::Marker;
pub(crate) use take::Take;
pub(crate) use viewport::viewport;

use crate::Host;

/// No more runs than this are kept at hand. Those that were played are on disk too.
const MOST_TAKES: usize = 6;

/// What a finished job has to tell.
pub(crate) enum News {
    /// A file was written, and this says so, if that is worth saying.
    Written(Option<String>),
    /// A scenario to add, a stem for its name, and whether it ends as the run did.
    Kept(String, Scenario, bool),
    Failed(String),
    /// The project has errors.
    Unplayable(String),
}

/// The viewport's game or replay, and the earlier ones.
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
    is_referees_view: bool,
    pub(crate) last_from: PlayFrom,
    /// The play seed of the next game.
    pub(crate) seed: u64,
    /// The project's folder.
    root: PathBuf,
    /// The runs at hand. The last is the one that is shown, or was.
    takes: Vec<Take>,
    is_on: bool,
    /// With the take and the place within a frame that it is of.
    stage: Option<(Stage, (u64, Option<usize>))>,
    /// The question is a number, and the frame to pause at.
    starting: Job<(u64, Option<u32>), Result<Take, Refused>>,
    chores: chores::Chores,
    reload: reload::Reload,
    /// Counts takes and jobs.
    count: u64,
    /// Counts the games and branches that have been begun, for their names.
    runs: usize,
    paused: bool,
    /// How fast the past runs.
    pub(crate) speed: f32,
    is_backwards: bool,
    /// The time in ticks that the past has run to, which lies between two frames.
    time: Option<f64>,
    has_keyboard: bool,
    /// The keys, the menus and the saves of a game that is played.
    pub player: Player,
    ticker: Ticker,
    last_time: Option<f64>,
}

impl Play {
    pub(crate) fn new(host: &Host, root: PathBuf) -> Self {
        Self {
            texture: None,
            wanted_size: None,
            seen: None,
            breakpoints: Vec::new(),
            hit: None,
            is_referees_view: false,
            last_from: PlayFrom::default(),
            seed: 0,
            root,
            takes: Vec::new(),
            is_on: false,
            stage: None,
            starting: Job::new(host.waker.clone()),
            chores: chores::Chores::new(host),
            reload: reload::Reload::new(host),
            count: 0,
            runs: 0,
            paused: false,
            speed: 1.0,
            is_backwards: false,
            time: None,
            has_keyboard: false,
            player: Player::default(),
            ticker: Ticker::default(),
            last_time: None,
        }
    }

    /// Keeps recordings and saved games in another folder from now on.
    pub(crate) fn move_to(&mut self, root: &Path) {
        self.stop();
        self.root = root.to_owned();
        self.player.console.reset(Store::new(root));
    }

    /// What there is to draw.
    pub fn stage(&self) -> Option<&Stage> {
        self.stage.as_ref().map(|(stage, _)| stage)
    }

    /// The run that is shown, or else the last one, unless another is about to be.
    pub(crate) fn take(&self) -> Option<&Take> {
        self.takes.last().filter(|_| !self.is_on || self.stage.is_some())
    }

    /// The run that is shown.
    fn shown(&self) -> Option<&Take> {
        self.takes.last().filter(|_| self.stage.is_some())
    }

    fn shown_mut(&mut self) -> Option<&mut Take> {
        self.takes.last_mut().filter(|_| self.stage.is_some())
    }

    /// The runs at hand, the one that is shown last.
    pub(crate) fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// The game at the playhead.
    pub fn session(&self) -> Option<&Session> {
        self.shown().map(|take| take.timeline.session())
    }

    /// The timeline that is shown, or else the last one.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.take().map(|take| &take.timeline)
    }

    /// The whole of its run.
    pub fn run(&self) -> Option<&Run> {
        self.timeline().map(Timeline::run)
    }

    /// A number that is another whenever the past of [`Self::timeline`] is. Key caches and jobs on it.
    pub fn game(&self) -> u64 {
        self.take().map_or(0, |take| take.id)
    }

    /// Whether something is shown, or about to be.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Whether a game is being played, and not watched.
    pub fn is_live(&self) -> bool {
        self.shown().is_some_and(|take| take.is_playable && take.timeline.is_at_end()) && !self.is_backwards
    }

    /// Whether it stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.chores.is_busy()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.starting.progress().is_some() || self.is_saving() || self.reload.is_busy()
    }

    fn next_number(&mut self) -> u64 {
        self.count += 1;
        self.count
    }

    /// `now` gives the project as it is now, checked. What is watched pauses `at` a frame, or else runs from its start.
    pub(crate) fn start(
        &mut self,
        source: Source,
        at: Option<u32>,
        now: impl FnOnce(&Progress) -> Arc<Compiled> + Send + 'static,
    ) {
        self.stop();
        (self.is_on, self.paused, self.has_keyboard) = (true, at.is_some(), true);
        let question = (self.next_number(), at);
        self.starting.ask(question, move |progress| source.begin(|| now(progress), progress));
    }

    pub(crate) fn stop(&mut self) {
        self.starting.cancel();
        self.starting.take();
        self.leave_take();
        (self.is_on, self.stage) = (false, None);
    }

    /// Forgets all that was about the run that is shown.
    fn leave_take(&mut self) {
        self.reload.forget();
        self.takes.iter_mut().for_each(|take| take.timeline.with_run(Run::end_stream));
        (self.hit, self.time, self.is_backwards) = (None, None, false);
        self.player.console.reset(Store::new(&self.root));
        self.last_time = None;
    }

    /// Shows a new run, and lets go of the oldest, and of any that says nothing beside this one.
    fn show(&mut self, mut take: Take) {
        self.leave_take();
        take.id = self.next_number();
        if take.is_playable {
            self.runs += 1;
            take.name = format!("{} {}", take.name, self.runs);
        }
        let is_empty =
            |old: &Take| old.timeline.run().frames().inputs.is_empty() && old.timeline.run().frames().asides.is_empty();
        self.takes.extract_if(.., |old| old.name == take.name || is_empty(old)).for_each(discard);
        self.takes.drain(..self.takes.len().saturating_sub(MOST_TAKES - 1)).for_each(discard);
        self.takes.push(take);
        self.is_on = true;
        self.renew_stage();
    }

    fn renew_stage(&mut self) {
        let Some(Take { timeline, id, .. }) = self.takes.last() else { return };
        let mut stage = Stage::new(timeline.compiled().clone(), timeline.session());
        stage.see_as_referee(self.is_referees_view, timeline.session());
        self.stage = Some((stage, (*id, timeline.entry())));
    }

    /// Brings the stage up to the playhead.
    fn follow(&mut self) {
        let Some((Take { timeline, id, .. }, (stage, of))) = self.takes.last().zip(self.stage.as_mut()) else { return };
        if *of != (*id, timeline.entry()) || !Arc::ptr_eq(&stage.compiled, timeline.compiled()) {
            return self.renew_stage();
        }
        stage.follow(timeline.session());
        stage.see_as_referee(self.is_referees_view, timeline.session());
    }

    /// The buttons and the open menu, of a game that is played and not watched.
    pub fn overlay(&self) -> Option<&Arc<Overlay>> {
        self.is_live().then(|| self.player.console.overlay())
    }

    /// The player's side, with the run, of a game that is played and not watched.
    fn live(&mut self) -> Option<(&mut Player, &Run)> {
        let take = self.takes.last().filter(|_| self.is_live())?;
        Some((&mut self.player, take.timeline.run()))
    }

    fn point(&mut self, ui: &egui::Ui, picture: egui::Rect) {
        self.live().into_iter().for_each(|(player, run)| player.point(ui, picture, run.session()));
    }

    /// What the player has put in since the last frame.
    fn inputs(&mut self) -> Vec<barrow_session::Input> {
        self.live().map(|(player, run)| player.console.inputs(run.session())).unwrap_or_default()
    }

    pub(crate) fn poll(&mut self) -> Option<News> {
        self.poll_reload();
        let fault = self.takes.last_mut().and_then(|take| take.timeline.with_run(Run::take_stream_fault));
        let fault = fault.map(|why| News::Failed(format!("the run is not kept on disk as it goes: {why}")));
        if let Some(news) = fault.or_else(|| self.chores.poll()) {
            return Some(news);
        }
        self.starting.poll();
        let ((_, at), answer) = self.starting.take()?;
        let refused = match answer {
            Ok(Ok(mut take)) => {
                take.timeline.seek(at.unwrap_or(0));
                self.show(take);
                if at.is_none() {
                    let start = self.run().and_then(|run| run.session().hits(&self.breakpoints, 0..1).next());
                    self.stop_at(start);
                }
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
        let has_keys = is_in_view && self.has_keyboard && !ctx.text_edit_focused() && ctx.input(|input| input.focused);
        let is_in_menu = self.live().is_some_and(|(player, run)| !player.frame(ctx, has_keys, run));
        if !has_keys || !self.is_live() {
            self.player.console.release();
        }
        self.wanted_size = None;
        let now = ctx.input(|input| input.time);
        if self.stage.is_none() || self.paused || !is_in_view || is_in_menu || self.reload.holds_the_game() {
            return self.last_time = None;
        }
        let elapsed = self.last_time.replace(now).map_or(0.0, |last| now - last);
        let ticks = self.ticker.ticks(Duration::try_from_secs_f64(elapsed).unwrap_or_default());
        if self.is_live() {
            let inputs = self.inputs();
            self.play(|run| run.frame(ticks, inputs));
        } else {
            self.run_the_past(ticks);
        }
        ctx.request_repaint();
    }
}
