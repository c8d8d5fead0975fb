//! The player's side of a game: keys, the pointer, menus, saves and the game's state. The game's own window and the
//! editor's viewport both use this, and only pass events in and draw what comes out.
//!
//! Each frame a host gives a [`Console`] the events in their order, serves its [`Request`]s, runs a frame with its
//! [`Console::inputs`] if it [`Console::is_running`], lets it [`Console::follow`] the game, and draws its [`Overlay`].

mod choices;
mod overlay;
mod pages;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_crawl::Status;
use barrow_engine::Id;
use barrow_project::{Bindings, Compiled, Control, Device, Key};
use barrow_tiles::Point;
pub use overlay::{Button, Choice, Layout, Mode, Overlay, Page, Screen};
pub use store::{SLOTS, Slot, SlotError, Store};

use crate::{Controls, Input, Save, Session, Tone};

/// The player can zoom in by this many whole pixels.
const MOST_ZOOM: i32 = 6;
const POINTS_A_NOTCH: f32 = 60.0;
/// A notice stays for this much of the game's time, or until the next page.
const NOTICE_MS: u64 = 4_000;

/// What only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Begin a new run, with this seed or else with one of the host's choice, and call [`Console::reset`].
    Begin(Option<u64>),
    /// Save the picture in this file, and call [`Console::tell_of_file`].
    Screenshot(PathBuf),
    /// End the program.
    Quit,
}

/// What stands between a player and a session.
#[derive(Clone, Default)]
pub struct Console {
    store: Store,
    can_quit: bool,
    compiled: Option<Arc<Compiled>>,
    own_keys: BTreeMap<Id, Vec<Id>>,
    bindings: Bindings,
    uses_gamepad: bool,
    controls: Controls,
    /// The open pages, the one in front last, each with the button that has been moved to.
    pages: Vec<(Page, Option<usize>)>,
    /// The slots as they were when the last page was opened.
    slots: Vec<Result<Option<Slot>, SlotError>>,
    rebinding: Option<Control>,
    /// The save that is to go in once the session has its seed.
    loading: Option<Arc<Save>>,
    /// How many turns there had been at the last save.
    saved_turns: usize,
    has_shown_end: bool,
    /// With the game's time at which it goes; 0 until it has been shown.
    notice: Option<(String, Tone, u64)>,
    zoom: i32,
    least_zoom: i32,
    /// The HUD's button under the pointer.
    hovered: Option<usize>,
    /// While the pointer's button is down: whether it went down on a button, and what that does.
    pressed: Option<Option<Option<Choice>>>,
    /// The part of a notch by which the wheel has turned.
    wheel: f32,
    requests: Vec<Request>,
    overlay: Arc<Overlay>,
    /// How many turns the overlay was made for.
    turns: usize,
}

impl Console {
    /// A console whose game plays at once and cannot be quit, as in the editor.
    pub fn new(store: Store) -> Self {
        Self { own_keys: store.keys(), store, ..Self::default() }
    }

    /// A console for a game of its own, which begins on the title screen and can be quit.
    pub fn with_title(store: Store) -> Self {
        let mut console = Self { can_quit: true, ..Self::new(store) };
        console.open(Page::Title);
        console
    }

    /// Forgets the game, for another run. The zoom stays, and so does a save that waits for its seed.
    pub fn reset(&mut self, store: Store) {
        let Self { can_quit, zoom, uses_gamepad, .. } = *self;
        *self = Self { can_quit, zoom, uses_gamepad, loading: self.loading.take(), ..Self::new(store) };
    }

    /// Where the player's files are.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The keys in force: the project's, with the player's own over them.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// The buttons and the open page. It stays the same `Arc` until it changes.
    pub fn overlay(&self) -> &Arc<Overlay> {
        &self.overlay
    }

    /// Whether the game's time passes.
    pub fn is_running(&self) -> bool {
        Mode::RUNNING.contains(&self.overlay.mode)
    }

    fn project_keys(&self) -> Bindings {
        self.compiled.iter().fold(Bindings::default(), |keys, compiled| keys.with(&compiled.project.manifest.controls))
    }

    /// Keeps up with the game. Call it after every frame, and once before the first event.
    pub fn follow(&mut self, compiled: &Arc<Compiled>, session: &Session) {
        let mut is_stale = self.turns != session.turns().len();
        if self.compiled.as_ref().is_none_or(|known| !Arc::ptr_eq(known, compiled)) {
            self.compiled = Some(compiled.clone());
            self.bindings = self.project_keys().with(&self.own_keys);
            // What the player chose goes before what the project has since given the same key.
            let chosen = Control::ALL.iter().filter(|control| self.own_keys.contains_key(control.id()));
            let taken: Vec<Key> = chosen.flat_map(|control| self.bindings.keys(*control)).copied().collect();
            for control in Control::ALL.iter().filter(|control| !self.own_keys.contains_key(control.id())) {
                self.bindings.keys_mut(*control).retain(|key| !taken.contains(key));
            }
            is_stale = true;
        }
        if session.has_ended() != self.has_shown_end && (session.has_ended() || session.goes_on()) {
            self.has_shown_end = session.has_ended();
            self.pages.retain(|(page, _)| *page == Page::Title);
            if self.has_shown_end && self.pages.is_empty() {
                self.open(Page::End);
            }
            is_stale = true;
        }
        let is_unshown = self.notice.as_ref().is_some_and(|(.., until)| *until == 0);
        let is_over = |(.., until): &mut (_, _, u64)| self.pages.is_empty() && (1..=session.millis()).contains(until);
        if self.notice.take_if(is_over).is_some() || is_unshown || is_stale {
            self.refresh(session);
        }
    }

    fn refresh(&mut self, session: &Session) {
        self.turns = session.turns().len();
        if let Some((.., until @ 0)) = &mut self.notice {
            *until = session.millis() + NOTICE_MS;
        }
        let state = session.game().state();
        let mode = match (self.pages.first(), state.status) {
            (Some((Page::Title, _)), _) => Mode::Title,
            (_, Status::Victory) if self.has_shown_end => Mode::Won,
            (_, Status::Defeat) if self.has_shown_end => Mode::Lost,
            (Some(_), _) => Mode::Paused,
            _ if state.puzzle.is_some() => Mode::Puzzle,
            _ => Mode::Playing,
        };
        let (screen, buttons, focus) = match self.pages.last() {
            Some((page, on)) => {
                let (screen, buttons) = self.page(*page, session);
                let can_be_chosen = |index: &usize| buttons.get(*index).is_some_and(|button| button.choice.is_some());
                let focus = on.iter().copied().chain(0..buttons.len()).find(can_be_chosen);
                (Some(screen), buttons, focus)
            }
            None => (None, self.hud_buttons(session), self.hovered),
        };
        let notice = self.notice.as_ref().map(|(text, tone, _)| (text.clone(), *tone));
        let overlay = Overlay { mode, screen, buttons, focus, notice, zoom: self.zoom };
        if *self.overlay != overlay {
            self.overlay = Arc::new(overlay);
        }
    }

    /// Says how many steps the picture can be zoomed out on this screen, before a pixel of the art is one of it.
    pub fn limit_zoom(&mut self, steps_out: i32) {
        self.least_zoom = -steps_out.max(0);
    }

    /// Takes a key or a button by its name, going down or up. Leave out the system's repeats.
    /// Returns whether the game has a use for it.
    pub fn key(&mut self, name: &str, pressed: bool, session: &Session) -> bool {
        let Some(key) = Key::named(name) else { return false };
        let control = self.bindings.controls_of(key).next().or((key.name() == "Escape").then_some(Control::Back));
        let (page, is_of_use) = (self.pages.last().map(|(page, _)| *page), control.is_some() || !self.pages.is_empty());
        if !pressed {
            control.into_iter().for_each(|control| self.controls.control(control, false));
            return is_of_use;
        }
        self.uses_gamepad = key.device() == Device::Gamepad;
        match (self.rebinding.take(), page, control) {
            (Some(_), ..) if key.name() == "Escape" => {}
            (Some(control), ..) => self.rebind(control, key),
            (None, Some(page), _) => self.navigate(key, page, session),
            (None, None, Some(control)) if !self.handle(control, session) => self.controls.control(control, true),
            _ => {}
        }
        self.refresh(session);
        is_of_use
    }

    /// Takes the pointer each time that it moves or its main button changes: the screen's size and the point on it, in
    /// points, and whether the button is down. A button is chosen when the pointer goes down and up on it.
    pub fn pointer(&mut self, size: Point, at: Point, down: bool, session: &Session) {
        let under = self.overlay.button_at(size, at);
        let choice = under.and_then(|index| self.overlay.buttons.get(index)).map(|button| button.choice);
        let (is_press, board) = (down && self.pressed.is_none(), session.board().filter(|_| self.pages.is_empty()));
        match self.pages.last_mut() {
            Some((_, on)) if choice.flatten().is_some() && self.rebinding.is_none() => *on = under,
            Some(_) => {}
            None => self.hovered = under,
        }
        self.controls.pointer(board.as_ref().and_then(|board| board.node_under(size, at)), down);
        if is_press {
            let is_key = self.rebinding.is_some() || (under.is_none() && board.is_none() && self.pages.is_empty());
            self.pressed = Some(choice.filter(|_| !is_key));
            if is_key {
                self.key("MouseLeft", true, session);
            }
        } else if let Some(went_down_on) = self.pressed.take_if(|_| !down) {
            match went_down_on {
                None => _ = self.key("MouseLeft", false, session),
                Some(Some(chosen)) if went_down_on == choice => {
                    self.hovered = None;
                    self.choose(chosen, session);
                }
                Some(_) => {}
            }
        }
        self.refresh(session);
    }

    /// Takes a turn of the wheel, upwards, in notches or else in a touchpad's points.
    pub fn wheel(&mut self, up: f32, in_points: bool, session: &Session) {
        self.wheel += if in_points { up / POINTS_A_NOTCH } else { up };
        if self.wheel.abs() >= 1.0 {
            let name = if std::mem::take(&mut self.wheel) > 0.0 { "WheelUp" } else { "WheelDown" };
            [true, false].into_iter().for_each(|pressed| _ = self.key(name, pressed, session));
        }
    }

    /// Lets go of every key, for when the keyboard goes elsewhere.
    pub fn release(&mut self) {
        self.controls.release();
    }

    /// What the host is to do.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// The inputs for the session's next frame.
    pub fn inputs(&mut self, session: &Session) -> Vec<Input> {
        let is_asked_for = self.requests.iter().any(|request| matches!(request, Request::Begin(_)));
        let load = self.loading.take_if(|_| !is_asked_for).filter(|save| save.seed == session.seed());
        load.map(Input::Load).into_iter().chain(self.controls.take()).collect()
    }

    /// Shows the player a line, or a failure, from the next [`Self::follow`] on.
    pub fn tell(&mut self, news: Result<String, String>) {
        self.notice = Some(news.map_or_else(|failure| (failure, Tone::Bad, 0), |line| (line, Tone::Good, 0)));
    }

    /// Shows where a file was saved, or why it was not.
    pub fn tell_of_file(&mut self, saved: Result<impl AsRef<Path>, String>) {
        let short = |path: &Path| path.strip_prefix(self.store.folder()).unwrap_or(path).display().to_string();
        self.tell(saved.map(|path| format!("Saved {}", short(path.as_ref()))));
    }
}
