//! From keys to inputs, once for the editor's viewport and the game's own window.

use barrow_crawl::Action;
use barrow_engine::grid::Dir;
use barrow_hexweb::Node;

use crate::Input;

/// A named action and the keys that press it. Keys go by their names on the web: `ArrowUp`, `W`, `Space`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// What the player calls it.
    pub name: &'static str,
    /// Its keys; hints show the first.
    pub keys: &'static [&'static str],
    /// What it puts in.
    pub input: Input,
}

/// Every control of the game.
pub const BINDINGS: &[Binding] = &[
    Binding { name: "north", keys: &["ArrowUp", "W"], input: Input::Walk(Dir::North) },
    Binding { name: "east", keys: &["ArrowRight", "D"], input: Input::Walk(Dir::East) },
    Binding { name: "south", keys: &["ArrowDown", "S"], input: Input::Walk(Dir::South) },
    Binding { name: "west", keys: &["ArrowLeft", "A"], input: Input::Walk(Dir::West) },
    Binding { name: "use", keys: &["E", "Enter"], input: Input::Press(Action::Use) },
    Binding { name: "search", keys: &["Q"], input: Input::Press(Action::Search) },
    Binding { name: "force", keys: &["F"], input: Input::ForceAhead },
    Binding { name: "attack", keys: &["Space"], input: Input::Press(Action::Attack) },
    Binding { name: "flee", keys: &["R"], input: Input::Press(Action::Flee) },
    Binding { name: "wait", keys: &["Z"], input: Input::Press(Action::Wait) },
    Binding { name: "leave a puzzle", keys: &["Escape"], input: Input::Back },
];

/// The key that hints show for a control.
pub(crate) fn key_of(name: &str) -> &'static str {
    BINDINGS.iter().find(|binding| binding.name == name).and_then(|binding| binding.keys.first()).unwrap_or(&"")
}

/// Collects presses and releases between frames.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// The directions that are down, the latest last.
    down: Vec<Dir>,
    /// The direction that the simulation was last told is held.
    told: Option<Dir>,
    presses: Vec<Input>,
    /// The puzzle's node under the pointer.
    pointed: Option<Node>,
    /// While the pointer's button is down, the node on which it went down.
    grabbed: Option<Option<Node>>,
}

impl Controls {
    /// Takes a key going down or up; leave out the system's repeats. Returns whether it is a control.
    pub fn key(&mut self, key: &str, pressed: bool) -> bool {
        let Some(binding) =
            BINDINGS.iter().find(|binding| binding.keys.iter().any(|name| name.eq_ignore_ascii_case(key)))
        else {
            return false;
        };
        if let Input::Walk(dir) = binding.input {
            self.down.retain(|down| *down != dir);
            self.down.extend(pressed.then_some(dir));
        }
        self.presses.extend(pressed.then(|| binding.input.clone()));
        true
    }

    /// Takes the pointer each time that it moves or its button changes: the node of the open puzzle that it is on, and
    /// whether the button is down. A piece is moved by a drag, or by two clicks.
    pub fn pointer(&mut self, node: Option<Node>, down: bool) {
        let is_press = down && self.grabbed.is_none();
        if std::mem::replace(&mut self.pointed, node) != node || is_press {
            self.presses.extend(node.map(Input::Aim));
        }
        if is_press {
            self.grabbed = Some(node);
            self.presses.extend(node.map(|_| Input::Press(Action::Use)));
        } else if let Some(from) = self.grabbed.take_if(|_| !down) {
            self.presses.extend((node.is_some() && from != node).then_some(Input::Drop));
        }
    }

    /// Lets go of every key, for when the keyboard goes elsewhere.
    pub fn release(&mut self) {
        self.down.clear();
    }

    /// The inputs for the next frame.
    pub fn take(&mut self) -> Vec<Input> {
        let held = self.down.last().copied();
        let change = (std::mem::replace(&mut self.told, held) != held).then_some(Input::Hold(held));
        self.presses.drain(..).chain(change).collect()
    }
}
