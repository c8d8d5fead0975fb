//! The camera: it follows the party smoothly, keeps to the level, zooms in whole pixels, and shakes.

use barrow_engine::Id;
use barrow_tiles::{PixelRect, Point};

/// About this many rows of cells are in view, until the player zooms.
const ROWS: f32 = 15.0;
/// How fast the camera closes in on the party: the gap falls to a third in a seventh of a second.
const EAGERNESS: f32 = 7.0;
/// The width and height, in points, that the HUD takes at each side of the screen.
const HUD_MARGIN: Point = [270.0, 110.0];

/// What a camera is to show. Places are in the level's pixels.
#[derive(Clone, Debug)]
pub struct Framing {
    /// The level.
    pub level: Id,
    /// Its bounds.
    pub bounds: PixelRect,
    /// The party's cell, which may lie between whole ones.
    pub party: PixelRect,
    /// The screen's size in its own pixels.
    pub screen: Point,
    /// The screen's pixels to a point.
    pub scale: f32,
    /// How many steps the player has zoomed in, or out.
    pub zoom: i32,
    /// How far the picture is thrown.
    pub shake: Point,
}

impl Framing {
    /// The screen's pixels to one of the level: a whole number, and at least 1.
    pub fn magnification(&self) -> f32 {
        ((self.screen[1] / (self.party.h.max(1.0) * ROWS)).round().max(1.0) + self.zoom as f32).max(1.0)
    }
}

/// A camera. The default one jumps to the party.
#[derive(Clone, Debug, Default)]
pub struct Camera {
    /// The level that it is on, and the point in the middle before it is shaken and rounded to the screen's pixels.
    on: Option<(Id, Point)>,
    is_gliding: bool,
}

impl Camera {
    /// Lets some seconds pass, and returns the level's pixels that fill the screen.
    pub fn follow(&mut self, framing: &Framing, seconds: f32) -> PixelRect {
        let (Framing { bounds, party, .. }, zoom) = (framing, framing.magnification());
        let size = framing.screen.map(|side| side / zoom);
        let target = [0, 1].map(|axis| {
            let (middle, slack) = (bounds.centre()[axis], (([bounds.w, bounds.h][axis] - size[axis]) / 2.0).max(0.0));
            // The level's edge gives way where the party would otherwise walk under the HUD.
            let room = (size[axis] - [party.w, party.h][axis]) / 2.0 - HUD_MARGIN[axis] * framing.scale / zoom;
            let (party, leash) = (party.centre()[axis], room.max(0.0));
            party.max(middle - slack).min(middle + slack).max(party - leash).min(party + leash)
        });
        let gap = |at: Point| libm::hypotf(at[0] - target[0], at[1] - target[1]);
        let from = self.on.take().filter(|(level, at)| *level == framing.level && gap(*at) < size[0].min(size[1]));
        let kept = libm::expf(-EAGERNESS * seconds.min(0.1));
        let at = from.map_or(target, |(_, from)| [0, 1].map(|axis| target[axis] + (from[axis] - target[axis]) * kept));
        (self.on, self.is_gliding) = (Some((framing.level.clone(), at)), gap(at) * zoom > 0.5);
        let [x, y] = [0, 1].map(|axis| ((at[axis] + framing.shake[axis] - size[axis] / 2.0) * zoom).round() / zoom);
        PixelRect::new(x, y, size[0], size[1])
    }

    /// Whether it has yet to come to rest.
    pub fn is_gliding(&self) -> bool {
        self.is_gliding
    }
}
