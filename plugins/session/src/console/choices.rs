//! What choosing a button does, and moving among buttons by key.

use barrow_project::{Control, Key};

use super::{Choice, Console, MOST_ZOOM, Page, Request, SLOTS, SlotError};
use crate::{SaveError, Session, Tone};

impl Console {
    pub(super) fn open(&mut self, page: Page) {
        self.controls.release();
        self.slots = (1..=SLOTS).map(|slot| self.store.read(slot)).collect();
        self.pages.push((page, None));
        self.notice = None;
    }

    fn close(&mut self) {
        self.pages.pop_if(|(page, _)| *page != Page::Title);
        self.notice = None;
    }

    /// Whether the party has done something since the game began, or was last saved or loaded.
    pub(super) fn has_unsaved_play(&self, session: &Session) -> bool {
        let since = session.turns().since(self.saved_turns).rev();
        let mut asked = since.filter(|turn| turn.deed.is_asked() && turn.result.is_ok());
        session.goes_on()
            && asked.next().is_some_and(|turn| matches!(turn.deed, crate::Deed::Act(_) | crate::Deed::Referee(_)))
    }

    fn save(&mut self, slot: usize, session: &Session) {
        let written = self.store.write(slot, &session.save());
        if written.is_ok() {
            self.pages.truncate(1);
            self.saved_turns = session.turns().len();
        }
        self.slots = (1..=SLOTS).map(|slot| self.store.read(slot)).collect();
        self.tell(
            written
                .map(|()| format!("Saved in slot {slot}."))
                .map_err(|error| format!("Nothing was saved in slot {slot}: {error}.")),
        );
    }

    /// Whatever is wrong with the save is found before the game under way is given up.
    fn load(&mut self, slot: usize, session: &Session) -> Result<(), SlotError> {
        let save = self.store.read(slot)?.ok_or_else(|| SlotError::Disk("it is empty".into()))?.save;
        let seeded = self.compiled.as_ref().map(|compiled| compiled.for_seed(save.seed));
        save.check(seeded.as_ref().and_then(|compiled| compiled.content()).ok_or(SaveError::OtherGame)?)?;
        self.requests.extend((save.seed != session.seed()).then_some(Request::Begin(Some(save.seed))));
        (self.loading, self.pages) = (Some(save), Vec::new());
        Ok(())
    }

    fn keep_keys(&mut self, told: String) {
        let kept = self.store.keep_keys(&self.own_keys);
        self.tell(
            kept.map(|()| told).map_err(|error| format!("The keys hold only until the game is closed: {error}.")),
        );
    }

    pub(super) fn rebind(&mut self, control: Control, key: Key) {
        let former = self.bindings.rebind(control, key).map(|former| format!(", and no longer “{}”", former.title()));
        self.own_keys = self.bindings.changes_from(&self.project_keys());
        self.keep_keys(format!("{key} is now “{}”{}.", control.title(), former.unwrap_or_default()));
    }

    /// Takes the press of a control that the simulation never hears of. Returns whether it is one.
    pub(super) fn handle(&mut self, control: Control, session: &Session) -> bool {
        match control {
            Control::Back if session.game().state().puzzle.is_some() => return false,
            Control::Pause | Control::Back => {
                self.has_shown_end |= !session.goes_on();
                self.open(if session.goes_on() { Page::Pause } else { Page::End })
            }
            Control::ZoomIn => self.zoom = (self.zoom + 1).min(MOST_ZOOM),
            Control::ZoomOut => self.zoom = (self.zoom - 1).max(self.least_zoom),
            Control::Screenshot => self.requests.push(Request::Screenshot(self.store.new_screenshot())),
            _ => return false,
        }
        true
    }

    /// Does what a button does.
    pub fn choose(&mut self, choice: Choice, session: &Session) {
        match choice {
            Choice::Control(Control::Pause) => _ = self.handle(Control::Pause, session),
            Choice::Control(control) => self.controls.click(control),
            Choice::Open(page) => self.open(page),
            Choice::Back => self.close(),
            Choice::NewGame => {
                // The game behind the first title screen is new, and has the seed that was asked for.
                self.requests.extend((session.steps() > 0).then_some(Request::Begin(None)));
                (self.pages, self.notice) = (Vec::new(), None);
            }
            Choice::Save(slot) => self.save(slot, session),
            Choice::Load(slot) => {
                let failure = self.load(slot, session).err();
                self.notice = failure.map(|error| (format!("Slot {slot} cannot be loaded: {error}."), Tone::Bad, 0));
            }
            Choice::Rebind(control) => (self.rebinding, self.notice) = (Some(control), None),
            Choice::ResetKeys => {
                (self.own_keys, self.bindings) = (Default::default(), self.project_keys());
                self.keep_keys("The keys are the game's own again.".into());
            }
            Choice::ToTitle => {
                self.pages.clear();
                self.open(Page::Title);
            }
            Choice::Quit => self.requests.push(Request::Quit),
        }
        self.refresh(session);
    }

    /// Takes a press while a page is open. The usual keys work here whatever has been bound, so no menu can be lost.
    pub(super) fn navigate(&mut self, key: Key, page: Page, session: &Session) {
        let control = match key.name() {
            "ArrowUp" | "PadUp" => Some(Control::North),
            "ArrowDown" | "PadDown" | "Tab" => Some(Control::South),
            "ArrowLeft" | "PadLeft" => Some(Control::West),
            "ArrowRight" | "PadRight" => Some(Control::East),
            "Enter" | "PadSouth" => Some(Control::Use),
            // A player who is still hammering at a fight must not skip its end.
            "Space" if page != Page::End => Some(Control::Use),
            "Escape" | "PadEast" => Some(Control::Back),
            _ => self.bindings.controls_of(key).next(),
        };
        let (buttons, columns) = (&self.overlay.buttons, page.columns());
        let (count, at) = (buttons.len().max(1), self.overlay.focus.unwrap_or(0));
        let can_be_chosen = |index: &usize| buttons.get(*index).is_some_and(|button| button.choice.is_some());
        let next = |by: usize| (1..=count).map(|times| (at + by * times) % count).find(can_be_chosen);
        let focus = match control {
            Some(Control::South) => next(if key.name() == "Tab" { 1 } else { columns }),
            Some(Control::North) => next(count - columns.min(count)),
            Some(Control::East) if columns > 1 => next(1),
            Some(Control::West) if columns > 1 => next(count - 1),
            Some(Control::Use) => {
                let choice = buttons.get(at).and_then(|button| button.choice);
                return choice.into_iter().for_each(|choice| self.choose(choice, session));
            }
            Some(Control::Back | Control::Pause) => return self.close(),
            Some(Control::Screenshot) if self.handle(Control::Screenshot, session) => return,
            _ => return,
        };
        self.pages.last_mut().into_iter().for_each(|(_, on)| *on = focus);
    }
}
