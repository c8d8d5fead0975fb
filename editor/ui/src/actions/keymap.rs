//! Which keys run which action: the usual ones, and those that the designer has chosen instead.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Action, Does, all};
use crate::Editor;
use crate::settings::Lenient;

/// How modifiers are written in the settings. `Ctrl` is Cmd on a Mac, so one file serves on every system.
const MODIFIERS: [(&str, Modifiers); 4] =
    [("Ctrl", Modifiers::COMMAND), ("MacCtrl", Modifiers::CTRL), ("Alt", Modifiers::ALT), ("Shift", Modifiers::SHIFT)];

/// The shortcuts that are not the usual ones, as text, by the id of their action. Ids that no action has are kept, since
/// another version may know them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Keymap(BTreeMap<String, Vec<String>>);

impl<'de> Deserialize<'de> for Keymap {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let entries = BTreeMap::<String, Lenient<Vec<String>>>::deserialize(reader)?;
        Ok(Self(entries.into_iter().filter_map(|(id, keys)| Some((id, keys.0?))).collect()))
    }
}

fn written(keys: &KeyboardShortcut) -> String {
    let Modifiers { command, ctrl, alt, shift, .. } = keys.modifiers;
    let held = MODIFIERS.iter().zip([command, ctrl, alt, shift]).filter(|(_, is_held)| *is_held);
    held.map(|((name, _), _)| *name).chain([keys.logical_key.name()]).collect::<Vec<_>>().join("+")
}

fn read(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+').map(str::trim);
    let key = Key::from_name(parts.next()?)?;
    let modifier = |part: &str| MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(part));
    let modifiers = parts.try_fold(Modifiers::NONE, |all, part| Some(all | modifier(part)?.1))?;
    Some(KeyboardShortcut::new(modifiers, key)).filter(|keys| !is_fixed(keys))
}

/// A shortcut as the designer reads it. egui would spell out `[` as OpenBracket.
pub(crate) fn shown(ctx: &Context, keys: &KeyboardShortcut) -> String {
    let (spelled, key) = (ctx.format_shortcut(keys), keys.logical_key);
    let is_sign = key.symbol_or_name().is_ascii() && key != Key::Plus;
    spelled
        .strip_suffix(key.name())
        .filter(|_| is_sign)
        .map_or(spelled.clone(), |held| format!("{held}{}", key.symbol_or_name()))
}

/// The shortcut that an event is the press of, in the form that the table of actions has.
pub(crate) fn shortcut_of(event: &Event) -> Option<KeyboardShortcut> {
    let Event::Key { key, pressed: true, modifiers, .. } = *event else { return None };
    // Only on a Mac is Ctrl a key apart from the command key.
    let ctrl = modifiers.ctrl && (modifiers.mac_cmd || !modifiers.command);
    let is_modifier = (Key::ShiftLeft..=Key::SuperRight).contains(&key);
    (!is_modifier).then_some(KeyboardShortcut::new(Modifiers { ctrl, mac_cmd: false, ..modifiers }, key))
}

/// Whether every control needs these keys, so that no action can have them.
pub(crate) fn is_fixed(keys: &KeyboardShortcut) -> bool {
    let is_plain = !(keys.modifiers.command || keys.modifiers.ctrl || keys.modifiers.alt);
    is_plain && matches!(keys.logical_key, Key::Escape | Key::Enter | Key::Tab | Key::Space)
}

impl Keymap {
    /// The one that the editor draws with.
    pub(crate) fn in_force(ctx: &Context) -> Arc<Self> {
        ctx.data(|data| data.get_temp(Id::new("keymap"))).unwrap_or_default()
    }

    /// Makes it the one that menus, tooltips and hints show.
    pub(crate) fn put_in_force(&self, ctx: &Context) {
        if *Self::in_force(ctx) != *self {
            ctx.data_mut(|data| data.insert_temp(Id::new("keymap"), Arc::new(self.clone())));
            ctx.request_repaint();
        }
    }

    /// An action's shortcuts. Where none of the chosen ones can be read, it has its usual ones.
    pub fn keys(&self, action: &Action) -> Vec<KeyboardShortcut> {
        let chosen = if self.0.is_empty() { None } else { self.0.get(&action.id()) };
        let keys: Vec<_> = chosen.into_iter().flatten().filter_map(|text| read(text)).collect();
        if keys.is_empty() && chosen.is_none_or(|chosen| !chosen.is_empty()) { action.keys.to_vec() } else { keys }
    }

    /// Whether no shortcut has been changed.
    pub fn is_usual(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives an action these shortcuts and no others.
    pub fn set(&mut self, action: &Action, keys: &[KeyboardShortcut]) {
        if keys == action.keys {
            self.0.remove(&action.id());
        } else {
            self.0.insert(action.id(), keys.iter().map(written).collect());
        }
    }

    /// Takes one shortcut from an action.
    pub fn remove(&mut self, action: &Action, keys: KeyboardShortcut) {
        self.set(action, &Vec::from_iter(self.keys(action).into_iter().filter(|other| *other != keys)));
    }

    /// Gives an action a shortcut, in the place of another of its own if one is named, and takes it from its rivals.
    pub fn bind(&mut self, action: &Action, new: KeyboardShortcut, instead_of: Option<KeyboardShortcut>) {
        self.rivals(action, new).into_iter().for_each(|rival| self.remove(rival, new));
        let mut keys = self.keys(action);
        let place = keys.iter().position(|keys| Some(*keys) == instead_of || *keys == new).unwrap_or(keys.len());
        keys.retain(|keys| Some(*keys) != instead_of && *keys != new);
        keys.insert(place, new);
        self.set(action, &keys);
    }

    /// The other actions that have a shortcut somewhere that this one applies too.
    pub fn rivals(&self, action: &Action, keys: KeyboardShortcut) -> Vec<&'static Action> {
        let meets = |other: &Action| match (action.does, other.does) {
            (Does::Editor(..), _) | (_, Does::Editor(..)) | (Does::World(..), Does::World(..)) => true,
            (Does::Panel(own), Does::Panel(others)) => own.iter().any(|kind| others.contains(kind)),
            _ => false,
        };
        all()
            .filter(|other| !std::ptr::eq(*other, action) && meets(other) && self.keys(other).contains(&keys))
            .collect()
    }
}

/// Whether an action's keys mean something else in a text field.
fn yields_to_text(action: &Action, keys: KeyboardShortcut) -> bool {
    let is_function_key = (Key::F1..=Key::F35).contains(&keys.logical_key);
    !is_function_key && (!keys.modifiers.command || matches!(action.does, Does::Panel(_)))
}

/// Takes presses out of the input, and gives the first of some actions that each is a shortcut of.
fn take(ctx: &Context, actions: &[&'static Action], can: impl Fn(&Action) -> bool) -> Vec<&'static Action> {
    let (keymap, typing, mut asked) = (Keymap::in_force(ctx), ctx.text_edit_focused(), Vec::new());
    let action_of = |event: &Event| {
        let keys = shortcut_of(event)?;
        let has_them =
            |action: &Action| keymap.keys(action).contains(&keys) && !(typing && yields_to_text(action, keys));
        actions.iter().copied().find(|action| has_them(action) && can(action))
    };
    ctx.input_mut(|input| input.events.retain(|event| action_of(event).map(|action| asked.push(action)).is_none()));
    asked
}

/// Takes the presses of enabled actions' shortcuts out of the input.
pub(crate) fn pressed(ctx: &Context, editor: &Editor) -> Vec<&'static Action> {
    take(ctx, &Vec::from_iter(all()), |action| action.is_enabled(editor))
}

impl Action {
    /// Takes a press of its shortcut out of the input, for a panel that borrows the action and is no document's.
    pub(crate) fn is_pressed(&'static self, ctx: &Context) -> bool {
        !take(ctx, &[self], |_| true).is_empty()
    }
}
