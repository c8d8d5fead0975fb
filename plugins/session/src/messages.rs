//! Where the HUD's messages stand, so that they never cover the party.

use barrow_tiles::{PixelRect, Point};

/// A message's height, and a generous width for one of its letters, in points.
const LINE: f32 = 22.5;
const LETTER: f32 = 7.8;
/// What the box adds to its lines, in width and in height.
const PADDING: Point = [22.0, 16.0];
/// What the HUD's panels take at the left and at the right.
const PANELS: [f32; 2] = [180.0, 240.0];
/// Between the panels the box needs this width.
const NARROWEST: f32 = 200.0;
/// Its distance from the top of the screen.
const TOP: f32 = 10.0;

/// The room that the box of messages has, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MessageBox {
    /// The left of the room. The box is centred in it.
    pub left: f32,
    /// The room's width.
    pub width: f32,
    /// Whether it hangs from the top of the screen, and does not stand on the buttons.
    pub is_on_top: bool,
    /// Its distance from that edge of the screen.
    pub margin: f32,
    /// How many of the oldest messages have no room.
    pub dropped: usize,
}

impl MessageBox {
    /// Under the party if all the messages fit there, and else on the side of it where more do. `party` is its cell on a
    /// screen whose buttons take `foot`, or `None` while it is covered. `others` more lines follow the messages.
    pub fn place(messages: &[String], others: usize, screen: Point, foot: f32, party: Option<PixelRect>) -> Self {
        let between = screen[0] - PANELS[0] - PANELS[1];
        // With room to spare it is in the middle of the screen, as the buttons are.
        let left = if between >= 2.0 * NARROWEST { PANELS[1] } else { PANELS[0] };
        let (left, width) =
            if between >= NARROWEST { (left, screen[0] - left - PANELS[1]) } else { (TOP, screen[0] - 2.0 * TOP) };
        let under = Self { left, width, is_on_top: false, margin: foot, dropped: 0 };
        let Some(party) = party else { return under };
        let lines = |message: &String| (message.chars().count() as f32 * LETTER / (width - PADDING[0]).max(1.0)).ceil();
        let fitting = |room: f32| {
            let mut left = (room - PADDING[1]) / LINE - others as f32;
            let fits = |message: &&String| {
                left -= lines(message);
                left >= 0.0
            };
            messages.iter().rev().take_while(fits).count()
        };
        // A figure may be taller than its cell.
        let (below, above) = (screen[1] - foot - party.bottom(), party.y - party.h / 2.0 - TOP);
        let is_on_top = between >= NARROWEST && fitting(above) > fitting(below);
        let shown = fitting(if is_on_top { above } else { below }).max(1);
        let margin = if is_on_top { TOP } else { foot };
        Self { is_on_top, margin, dropped: messages.len().saturating_sub(shown), ..under }
    }
}
