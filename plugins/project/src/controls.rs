//! The game's named controls, the keys and buttons that can press them, and which presses which.

use std::collections::BTreeMap;
use std::fmt;

use barrow_engine::Id;
use serde::{Deserialize, Serialize};

macro_rules! controls {
    ($($name:ident $id:literal $title:literal [$($key:literal),*],)*) => {
        /// Something that a player can ask for. Recordings number these, so new ones go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Control {
            $(#[doc = $title] $name,)*
        }

        impl Control {
            /// Every control, in the order of the lists that show them.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in files.
            pub fn id(self) -> &'static str {
                match self { $(Self::$name => $id,)* }
            }

            /// What a player calls it.
            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title,)* }
            }

            /// Its keys where neither the project nor the player has chosen others.
            pub fn usual_keys(self) -> &'static [Key] {
                match self { $(Self::$name => &[$(Key($key)),*],)* }
            }
        }
    };
}

controls! {
    North "north" "Move north" ["ArrowUp", "W", "PadUp"],
    East "east" "Move east" ["ArrowRight", "D", "PadRight"],
    South "south" "Move south" ["ArrowDown", "S", "PadDown"],
    West "west" "Move west" ["ArrowLeft", "A", "PadLeft"],
    Use "use" "Use" ["E", "Enter", "PadSouth"],
    Search "search" "Search" ["Q", "PadNorth"],
    Force "force" "Force a door" ["F", "PadR1"],
    Attack "attack" "Attack" ["Space", "PadWest"],
    Flee "flee" "Flee" ["R", "PadL1"],
    Wait "wait" "Wait" ["Z", "PadSelect"],
    Back "back" "Leave, or go back" ["Escape", "PadEast"],
    Pause "pause" "Pause" ["P", "PadStart"],
    ZoomIn "zoom_in" "Zoom in" ["Equals", "Plus", "WheelUp", "PadR2"],
    ZoomOut "zoom_out" "Zoom out" ["Minus", "WheelDown", "PadL2"],
    Screenshot "screenshot" "Take a screenshot" ["F12"],
}

/// What a key belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The keyboard.
    Keyboard,
    /// The mouse's buttons and wheel.
    Mouse,
    /// A gamepad.
    Gamepad,
}

/// Keys that are written and shown alike. F1 to F10 are missing, since the editor and recordings have them.
const PLAIN: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Space Enter Tab Backspace Insert Delete Home End F11 F12";

/// The other keys: the name in files, and what is shown.
#[rustfmt::skip]
const SHOWN: &[(&str, &str)] = &[
    ("ArrowUp", "Up"), ("ArrowRight", "Right"), ("ArrowDown", "Down"), ("ArrowLeft", "Left"),
    ("Escape", "Esc"), ("PageUp", "Page Up"), ("PageDown", "Page Down"),
    ("Minus", "-"), ("Plus", "+"), ("Equals", "="), ("Comma", ","), ("Period", "."), ("Slash", "/"),
    ("Backslash", "\\"), ("Semicolon", ";"), ("Quote", "'"), ("Backtick", "`"), ("OpenBracket", "["), ("CloseBracket", "]"),
    ("MouseLeft", "Left click"), ("MouseRight", "Right click"), ("MouseMiddle", "Middle click"),
    ("MouseBack", "Mouse back"), ("MouseForward", "Mouse forward"), ("WheelUp", "Wheel up"), ("WheelDown", "Wheel down"),
    ("PadUp", "Pad up"), ("PadRight", "Pad right"), ("PadDown", "Pad down"), ("PadLeft", "Pad left"),
    ("PadSouth", "Pad A"), ("PadEast", "Pad B"), ("PadWest", "Pad X"), ("PadNorth", "Pad Y"),
    ("PadL1", "Pad L1"), ("PadR1", "Pad R1"), ("PadL2", "Pad L2"), ("PadR2", "Pad R2"),
    ("PadSelect", "Pad Select"), ("PadStart", "Pad Start"),
];

/// A key, a button or a turn of the wheel that can press a control. It displays as players know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(&'static str);

impl Key {
    /// Every key.
    pub fn all() -> impl Iterator<Item = Self> {
        PLAIN.split_whitespace().chain(SHOWN.iter().map(|(name, _)| *name)).map(Self)
    }

    /// The key with a name, in any case, or the one that types a sign.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("Num").unwrap_or(name);
        let typed = || SHOWN.iter().find(|(_, shown)| shown.len() == 1 && *shown == name).map(|(name, _)| Self(name));
        Self::all().find(|key| key.0.eq_ignore_ascii_case(name)).or_else(typed)
    }

    /// Its name in files.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// What it belongs to.
    pub fn device(self) -> Device {
        match self.0 {
            name if name.starts_with("Pad") => Device::Gamepad,
            name if name.starts_with("Mouse") || name.starts_with("Wheel") => Device::Mouse,
            _ => Device::Keyboard,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SHOWN.iter().find(|(name, _)| *name == self.0).map_or(self.0, |(_, shown)| shown))
    }
}

/// The keys of every control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(BTreeMap<Control, Vec<Key>>);

impl Default for Bindings {
    fn default() -> Self {
        Self(Control::ALL.iter().map(|control| (*control, control.usual_keys().to_vec())).collect())
    }
}

impl Bindings {
    /// These, but with other keys for the controls that `chosen` names. Names that mean nothing are passed over.
    pub fn with(mut self, chosen: &BTreeMap<Id, Vec<Id>>) -> Self {
        for (control, keys) in &mut self.0 {
            if let Some(names) = chosen.get(control.id()) {
                *keys = names.iter().filter_map(|name| Key::named(name)).collect();
            }
        }
        self
    }

    /// What [`Self::with`] needs to make these of `base`.
    pub fn changes_from(&self, base: &Self) -> BTreeMap<Id, Vec<Id>> {
        let changed = self.0.iter().filter(|(control, keys)| base.keys(**control) != *keys);
        changed.map(|(control, keys)| (control.id().into(), keys.iter().map(|key| key.0.into()).collect())).collect()
    }

    /// The keys of a control. Hints show the first.
    pub fn keys(&self, control: Control) -> &[Key] {
        self.0.get(&control).map_or(&[], Vec::as_slice)
    }

    /// The same, to change.
    pub fn keys_mut(&mut self, control: Control) -> &mut Vec<Key> {
        self.0.entry(control).or_default()
    }

    /// The controls that have a key. It presses only the first.
    pub fn controls_of(&self, key: Key) -> impl Iterator<Item = Control> {
        self.0.iter().filter(move |(_, keys)| keys.contains(&key)).map(|(control, _)| *control)
    }

    /// The keys of a control that press another instead, each with that one.
    pub fn lost_by(&self, control: Control) -> impl Iterator<Item = (Key, Control)> {
        let firsts = self.keys(control).iter().filter_map(|key| Some((*key, self.controls_of(*key).next()?)));
        firsts.filter(move |(_, first)| *first != control)
    }

    /// Makes a key the control's only one on its device. The control that had it, which is returned, takes the
    /// displaced key if it would otherwise have none there.
    pub fn rebind(&mut self, control: Control, key: Key) -> Option<Control> {
        let alike = |other: &Key| other.device() == key.device();
        let displaced = self.keys(control).iter().copied().find(|other| alike(other) && *other != key);
        let former = self.controls_of(key).find(|other| *other != control);
        self.0.values_mut().for_each(|keys| keys.retain(|other| *other != key));
        self.keys_mut(control).retain(|other| !alike(other));
        self.keys_mut(control).insert(0, key);
        if let Some((former, displaced)) = former.zip(displaced)
            && !self.keys(former).iter().any(alike)
        {
            self.keys_mut(former).insert(0, displaced);
        }
        former
    }
}
