//! Where wires begin and end. A node may have any number of inputs and outputs.

use egui::{Pos2, Rect, vec2};

use super::HEADER;

/// From one pin of a side to the next. The first is level with the title.
pub const PIN_PITCH: f32 = 26.0;

/// One of a node's inputs or outputs: the node, and which of them it is from the top.
pub type Port = (usize, usize);

/// From an output to an input. Wires may make loops, if the diagram does not refuse them.
pub type Wire = (Port, Port);

/// Where a wire can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pin {
    /// On the left of a node.
    In(Port),
    /// On its right.
    Out(Port),
}

impl Pin {
    /// Its node, and its place among the pins of that side.
    pub fn port(self) -> Port {
        let (Self::In(port) | Self::Out(port)) = self;
        port
    }

    /// Its node.
    pub fn node(self) -> usize {
        self.port().0
    }

    /// Its middle, on a node that stands here.
    pub fn on(self, node: Rect) -> Pos2 {
        let corner = if matches!(self, Self::In(_)) { node.left_top() } else { node.right_top() };
        corner + vec2(0.0, HEADER / 2.0 + self.port().1 as f32 * PIN_PITCH)
    }

    /// The pin of the other side at a port.
    pub(super) fn opposite(self, port: Port) -> Self {
        if matches!(self, Self::In(_)) { Self::Out(port) } else { Self::In(port) }
    }

    /// The wire between it and a port of the other side.
    pub(super) fn wire_with(self, other: Port) -> Wire {
        match self {
            Self::In(port) => (other, port),
            Self::Out(port) => (port, other),
        }
    }
}
