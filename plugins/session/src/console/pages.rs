//! What each page of the menus says and offers.

use barrow_crawl::Status;
use barrow_project::{Control, Device};

use super::{Button, Choice, Console, Page, Screen, Slot, SlotError};
use crate::{SaveError, Session, Tone};

fn button(label: impl Into<String>, choice: impl Into<Option<Choice>>) -> Button {
    Button { label: label.into(), detail: String::new(), choice: choice.into() }
}

fn duration(millis: u64) -> String {
    match (millis / 3_600_000, millis / 60_000 % 60, millis / 1_000 % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn describe(slot: &Result<Option<Slot>, SlotError>, session: &Session) -> String {
    match slot {
        Ok(None) => "Empty".into(),
        Ok(Some(Slot { save, written })) => {
            let level = &save.state.level;
            let place = session.game().content().levels.get(level).map_or(level, |floor| &floor.name);
            let when = written.and_then(|time| jiff::Zoned::try_from(time).ok());
            let when = when.map(|when| format!("  ·  {}", when.strftime("%-d %b %Y, %H:%M"))).unwrap_or_default();
            format!("{place}  ·  {}{when}", duration(save.played_ms))
        }
        Err(SlotError::Save(SaveError::Newer(_))) => "From a newer version".into(),
        Err(SlotError::Save(_)) => "Damaged".into(),
        Err(_) => "Cannot be read".into(),
    }
}

impl Console {
    /// A control's keys on the device that the player last used. The keyboard and the mouse count as one.
    fn keys_of(&self, control: Control) -> impl Iterator<Item = String> {
        let keys = self.bindings.keys(control).iter();
        keys.filter(|key| (key.device() == Device::Gamepad) == self.uses_gamepad).map(ToString::to_string)
    }

    pub(super) fn hud_buttons(&self, session: &Session) -> Vec<Button> {
        let buttons = session.buttons().into_iter().map(|button| (button.control, button.label));
        let with_key = |(control, label)| Button {
            detail: self.keys_of(control).next().unwrap_or_default(),
            ..button(label, Choice::Control(control))
        };
        buttons.chain([(Control::Pause, "Menu".to_owned())]).map(with_key).collect()
    }

    fn slot_buttons(&self, session: &Session, page: Page) -> impl Iterator<Item = Button> {
        (1..).zip(&self.slots).map(move |(number, slot)| {
            // A slot at fault can be chosen too, which says what is wrong with it.
            let choice = match slot {
                Ok(None) if page == Page::Load => None,
                _ if page == Page::Load => Some(Choice::Load(number)),
                Ok(None) => Some(Choice::Save(number)),
                Err(error) if !error.may_be_replaced() => Some(Choice::Save(number)),
                _ => Some(Choice::Open(Page::Replace(number))),
            };
            Button { detail: describe(slot, session), ..button(format!("Slot {number}"), choice) }
        })
    }

    /// The slot that was written last, of those that can be read.
    fn latest(&self) -> Option<usize> {
        let whole =
            (1..).zip(&self.slots).filter_map(|(number, slot)| Some((slot.as_ref().ok()?.as_ref()?.written, number)));
        whole.max().map(|(_, number)| number)
    }

    pub(super) fn page(&self, page: Page, session: &Session) -> (Screen, Vec<Button>) {
        let (game, state) = (session.game(), session.game().state());
        let open = |label: &str, page| button(label, Choice::Open(page));
        let any_save = self.slots.iter().any(|slot| !matches!(slot, Ok(None)));
        let load = button("Load a game", any_save.then_some(Choice::Open(Page::Load)));
        let leave = |label: &str, quit: bool| match self.has_unsaved_play(session) {
            true => open(label, Page::Leave { quit }),
            false => button(label, if quit { Choice::Quit } else { Choice::ToTitle }),
        };
        let (back, quit) = (button("Back", Choice::Back), self.can_quit.then(|| leave("Quit", true)));
        let (place, played) = (game.floor().map_or("", |floor| &floor.name), duration(session.played_millis()));
        let (title, subtitle, tone, buttons): (String, String, _, Vec<_>) = match page {
            Page::Title => {
                let name = Some(game.content().name.as_str()).filter(|name| !name.is_empty()).unwrap_or("Barrow");
                let go_on = self.latest().map(|slot| button("Continue", Choice::Load(slot)));
                let quit = self.can_quit.then(|| button("Quit", Choice::Quit));
                let buttons = [button("New game", Choice::NewGame), load, open("Controls", Page::Controls)];
                (name.into(), String::new(), Tone::Rich, go_on.into_iter().chain(buttons).chain(quit).collect())
            }
            Page::Pause => {
                let (save, controls) = (open("Save the game", Page::Save), open("Controls", Page::Controls));
                let buttons = [button("Resume", Choice::Back), save, load, controls, leave("Title screen", false)];
                let buttons = buttons.into_iter().chain(quit).collect();
                ("Paused".into(), format!("{place}  ·  {played}"), Tone::Plain, buttons)
            }
            Page::End => {
                let (title, tone) =
                    if state.status == Status::Victory { ("Victory", Tone::Rich) } else { ("Defeat", Tone::Bad) };
                let standing = format!("{} of {} standing", state.living().count(), state.party.len());
                let retry = self.latest().filter(|_| state.status == Status::Defeat);
                let retry = retry.map(|slot| button("Go back to the last save", Choice::Load(slot)));
                let buttons = [
                    button("New game", Choice::NewGame),
                    load,
                    button("Look around", Choice::Back),
                    leave("Title screen", false),
                ];
                let buttons = retry.into_iter().chain(buttons).chain(quit).collect();
                (title.into(), format!("{place}  ·  {played}  ·  {standing}"), tone, buttons)
            }
            Page::Save | Page::Load => {
                let title = if page == Page::Save { "Save the game" } else { "Load a game" };
                let buttons = self.slot_buttons(session, page).chain([back]).collect();
                (title.into(), "Choose a slot.".into(), Tone::Plain, buttons)
            }
            Page::Controls => {
                let row = |control: &Control| {
                    let detail = match self.keys_of(*control).collect::<Vec<_>>().join("  or  ") {
                        _ if self.rebinding == Some(*control) => "Press a key…".into(),
                        keys if keys.is_empty() => "No key".into(),
                        keys => keys,
                    };
                    Button { detail, ..button(control.title(), Choice::Rebind(*control)) }
                };
                let reset = button("Reset all keys", (!self.own_keys.is_empty()).then_some(Choice::ResetKeys));
                let subtitle = match self.rebinding {
                    Some(control) => format!("Press a key or a button for “{}”. Esc cancels.", control.title()),
                    None => "Choose a control to give it another key.".into(),
                };
                ("Controls".into(), subtitle, Tone::Plain, Control::ALL.iter().map(row).chain([reset, back]).collect())
            }
            Page::Replace(slot) => {
                let holds =
                    self.slots.get(slot.wrapping_sub(1)).map(|slot| describe(slot, session)).unwrap_or_default();
                let buttons = vec![button("Replace it", Choice::Save(slot)), back];
                (format!("Replace slot {slot}?"), holds, Tone::Plain, buttons)
            }
            Page::Leave { quit } => {
                let go = button("Leave without saving", if quit { Choice::Quit } else { Choice::ToTitle });
                let buttons = vec![open("Save the game", Page::Save), go, back];
                ("Leave the game?".into(), "What has not been saved will be lost.".into(), Tone::Plain, buttons)
            }
        };
        (Screen { page, title, subtitle, tone }, buttons)
    }
}
