//! Points and rectangles in a level's pixels.

/// `[x, y]` in pixels, with y down.
pub type Point = [f32; 2];

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelRect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl PixelRect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// The smallest rectangle that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let edges = points.into_iter().map(|[x, y]| [x, y, x, y]);
        let edges = edges.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        edges.map_or_else(Self::default, |[left, top, right, bottom]| Self::new(left, top, right - left, bottom - top))
    }

    /// The right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The middle.
    pub fn centre(self) -> Point {
        [self.x + self.w / 2.0, self.y + self.h / 2.0]
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [[self.x, self.y], [self.right(), self.y], [self.right(), self.bottom()], [self.x, self.bottom()]]
    }

    /// Whether it covers nothing. One whose size is not a number does not.
    pub fn is_empty(self) -> bool {
        !(self.w > 0.0 && self.h > 0.0)
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// What both cover.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(
            x,
            y,
            (self.right().min(other.right()) - x).max(0.0),
            (self.bottom().min(other.bottom()) - y).max(0.0),
        )
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::around([self, other].into_iter().filter(|rect| !rect.is_empty()).flat_map(Self::corners))
    }

    /// Larger by `pixels` on every side.
    pub fn grown(self, pixels: f32) -> Self {
        Self::new(self.x - pixels, self.y - pixels, self.w + 2.0 * pixels, self.h + 2.0 * pixels)
    }

    /// The same rectangle, moved.
    pub fn moved(self, [x, y]: Point) -> Self {
        Self::new(self.x + x, self.y + y, self.w, self.h)
    }
}

/// Turns points clockwise about `centre`.
pub(crate) fn turning(centre: Point, degrees: f32) -> impl Fn(Point) -> Point {
    let (sin, cos) = if degrees == 0.0 { (0.0, 1.0) } else { libm::sincosf(degrees.to_radians()) };
    // Quarter turns must land on whole pixels.
    let [sin, cos] = [sin, cos].map(|value| if value.abs() < 1e-6 { 0.0 } else { value });
    move |[x, y]| {
        let (x, y) = (x - centre[0], y - centre[1]);
        [centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos]
    }
}
