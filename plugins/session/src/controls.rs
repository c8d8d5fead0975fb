//! From controls and the pointer to the inputs of the next frame.

use barrow_crawl::Action;
use barrow_engine::grid::Dir;
use barrow_hexweb::Node;
use barrow_project::Control;

use crate::Input;

/// Collects presses and releases between frames.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// The directions that are down, the latest last.
    down: Vec<Dir>,
    /// The direction that the simulation was last told is held.
    told: Option<Dir>,
    /// Every direction has been up at some moment since then.
    was_let_go: bool,
    presses: Vec<Input>,
    /// The puzzle's node under the pointer.
    pointed: Option<Node>,
    /// While the pointer's button is down, the node on which it went down.
    grabbed: Option<Option<Node>>,
}

impl Controls {
    /// Takes a control going down or up; leave out the system's repeats.
    pub fn control(&mut self, control: Control, pressed: bool) {
        let input = Input::of(control);
        if let Some(Input::Walk(dir)) = input {
            self.down.retain(|down| *down != dir);
            self.down.extend(pressed.then_some(dir));
            self.was_let_go |= self.down.is_empty();
        }
        self.presses.extend(input.filter(|_| pressed));
    }

    /// Takes a click on a button of the HUD.
    pub fn click(&mut self, control: Control) {
        self.presses.push(Input::Click(control));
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
        // On a slow frame one tap can end and the next begin, and the two must not count as one long hold.
        let let_go = std::mem::take(&mut self.was_let_go) && self.told.take().is_some();
        let change = (std::mem::replace(&mut self.told, held) != held).then_some(Input::Hold(held));
        self.presses.drain(..).chain(let_go.then_some(Input::Hold(None))).chain(change).collect()
    }
}
