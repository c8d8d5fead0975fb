//! The flat-top hex lattice: nodes, directions and sets of arrows.

use std::fmt;

use bevy_reflect::Reflect;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize};

/// The distance between neighbouring centres, where a hexagon's corner is 1 from its centre.
const ROOT_3: f32 = 1.732_050_8;

/// A place on the lattice, in axial coordinates. Nodes sort by column, and down each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Reflect)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Node {
    /// The column.
    pub q: i32,
    /// The place in the column.
    pub r: i32,
}

impl Node {
    /// The node at these coordinates.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// Its neighbour, unless that is past the end of the numbers.
    pub fn step(self, dir: Dir) -> Option<Self> {
        let (q, r) = dir.delta();
        Some(Self::new(self.q.checked_add(q)?, self.r.checked_add(r)?))
    }

    /// Its centre, where a hexagon's corner is 1 from its centre and y grows downwards.
    pub fn centre(self) -> [f32; 2] {
        [1.5 * self.q as f32, ROOT_3 * (self.r as f32 + self.q as f32 / 2.0)]
    }

    /// The node whose hexagon holds a point, in the units of [`Self::centre`].
    pub fn under([x, y]: [f32; 2]) -> Self {
        let in_column = |q: f32| Self::new(q as i32, (y / ROOT_3 - q / 2.0).round() as i32);
        let away = |node: Self| (node.centre()[0] - x).powi(2) + (node.centre()[1] - y).powi(2);
        let (left, right) = (in_column((x / 1.5).floor()), in_column((x / 1.5).ceil()));
        if away(left) <= away(right) { left } else { right }
    }

    /// Its image in the upright line through `(0, 0)`.
    pub fn mirrored(self) -> Self {
        Self::new(self.q.saturating_neg(), self.r.saturating_add(self.q))
    }

    /// Its image in the level line through `(0, 0)`.
    pub fn flipped(self) -> Self {
        Self::new(self.q, self.r.saturating_add(self.q).saturating_neg())
    }

    /// Where an arrow key takes a cursor: the nearest of `nodes` that lies that way, by `(x, y)` on the screen.
    pub fn towards(self, (x, y): (i32, i32), nodes: impl IntoIterator<Item = Self>) -> Option<Self> {
        // Twice the height in rows, so that it is whole.
        let place = |node: Self| (i64::from(node.q), 2 * i64::from(node.r) + i64::from(node.q));
        let from = place(self);
        let ahead = nodes.into_iter().filter_map(|node| {
            let (across, down) = (place(node).0 - from.0, place(node).1 - from.1);
            let (along, aside) =
                if x == 0 { (down * i64::from(y), 3 * across) } else { (2 * across * i64::from(x), down) };
            // Sideways there are two equals. Zigzagging between them keeps the cursor in its row.
            (along > 0).then_some(((along + aside.abs(), (down > 0) != (self.q % 2 == 0)), node))
        });
        ahead.min().map(|(_, node)| node)
    }
}

impl From<(i32, i32)> for Node {
    fn from((q, r): (i32, i32)) -> Self {
        Self { q, r }
    }
}

impl From<Node> for (i32, i32) {
    fn from(node: Node) -> Self {
        (node.q, node.r)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.q, self.r)
    }
}

/// The way that an arrow points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Dir {
    /// (0, −1).
    Up,
    /// (1, −1).
    RightUp,
    /// (1, 0).
    RightDown,
    /// (0, 1).
    Down,
    /// (−1, 1).
    LeftDown,
    /// (−1, 0).
    LeftUp,
}

impl Dir {
    /// All six, clockwise from the top.
    pub const ALL: [Self; 6] = [Self::Up, Self::RightUp, Self::RightDown, Self::Down, Self::LeftDown, Self::LeftUp];

    /// The step in `(q, r)`.
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self as usize]
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    /// A vector of length 1 on the screen, where y grows downwards.
    pub fn unit(self) -> [f32; 2] {
        Node::from(self.delta()).centre().map(|part| part / ROOT_3)
    }

    /// Its name, as files write it.
    pub fn name(self) -> &'static str {
        ["Up", "RightUp", "RightDown", "Down", "LeftDown", "LeftUp"][self as usize]
    }
}

/// The arrows of a piece. No arrows stands for a free node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Reflect)]
#[serde(try_from = "Vec<Dir>")]
pub struct Arrows(u8);

impl Arrows {
    /// No arrows.
    pub const NONE: Self = Self(0);

    /// Which of the 64 sets it is. Each direction is a bit, in the order of [`Dir::ALL`].
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// Whether one points this way.
    pub const fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    /// The same, with or without an arrow.
    pub const fn with(self, dir: Dir, present: bool) -> Self {
        Self(self.0 & !(1 << dir as u8) | (present as u8) << dir as u8)
    }

    /// How many there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The arrows, clockwise from the top.
    pub fn iter(self) -> impl Iterator<Item = Dir> {
        crate::board::bits(self.index() as u64).map(|bit| Dir::ALL[bit])
    }
}

impl FromIterator<Dir> for Arrows {
    fn from_iter<T: IntoIterator<Item = Dir>>(dirs: T) -> Self {
        dirs.into_iter().fold(Self::NONE, |arrows, dir| arrows.with(dir, true))
    }
}

impl TryFrom<Vec<Dir>> for Arrows {
    type Error = String;

    fn try_from(dirs: Vec<Dir>) -> Result<Self, String> {
        dirs.into_iter().try_fold(Self::NONE, |arrows, dir| match arrows.has(dir) {
            true => Err(format!("the arrow {} stands twice on one piece", dir.name())),
            false => Ok(arrows.with(dir, true)),
        })
    }
}

impl Serialize for Arrows {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|dir| list.serialize_element(&dir))?;
        list.end()
    }
}

impl fmt::Display for Arrows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Dir::name).collect::<Vec<_>>().join(", "))
    }
}
