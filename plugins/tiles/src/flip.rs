//! The ways a tile can be mirrored and turned, with the meaning that Tiled gives them.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitOr, BitXor};

use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// A set of flips. [`Self::DIAGONAL`] applies first, then the other two. Written as letters: `"hd"`.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(try_from = "String", into = "String")]
#[reflect(opaque, Clone, Default, PartialEq)]
pub struct Flip(NonZeroU8);

impl Default for Flip {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Debug for Flip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Flip({})", self.bits())
    }
}

impl Flip {
    /// As drawn.
    pub const NONE: Self = Self::of_bits(0);
    /// Left and right change places: `h`.
    pub const X: Self = Self::of_bits(8);
    /// Top and bottom change places: `v`.
    pub const Y: Self = Self::of_bits(4);
    /// The x and y axes change places: `d`. On a hexagonal grid, a turn of 60° clockwise instead.
    pub const DIAGONAL: Self = Self::of_bits(2);
    /// On a hexagonal grid, a turn of 120° clockwise: `r`.
    pub const HEX_120: Self = Self::of_bits(1);

    const LETTERS: [(Self, char); 4] = [(Self::X, 'h'), (Self::Y, 'v'), (Self::DIAGONAL, 'd'), (Self::HEX_120, 'r')];

    /// It is kept as one more than its bits. Zero then stands for an empty cell, which so takes no room of its own.
    #[inline]
    const fn of_bits(bits: u8) -> Self {
        Self(NonZeroU8::MIN.saturating_add(bits))
    }

    #[inline]
    const fn bits(self) -> u8 {
        self.0.get() - 1
    }

    /// The flips in the top four bits of one of Tiled's global tile ids.
    pub fn from_gid(gid: u32) -> Self {
        Self::of_bits((gid >> 28) as u8)
    }

    /// The top four bits of a global tile id with these flips.
    #[inline]
    pub fn gid_bits(self) -> u32 {
        u32::from(self.bits()) << 28
    }

    /// Whether any flip of `other` is among these.
    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.bits() & other.bits() != 0
    }

    /// These flips if `on`, else none.
    pub fn when(self, on: bool) -> Self {
        if on { self } else { Self::NONE }
    }

    /// What shows the same square tile a quarter turn further clockwise. To mirror it, use `^`.
    pub fn turned(self) -> Self {
        Self::X.when(!self.has(Self::Y))
            | Self::Y.when(self.has(Self::X))
            | Self::DIAGONAL.when(!self.has(Self::DIAGONAL))
    }

    /// Which point of the tile shows at a point of its place. Both run from 0 to 1.
    pub(crate) fn source_of(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let x = if self.has(Self::X) { 1.0 - x } else { x };
        let y = if self.has(Self::Y) { 1.0 - y } else { y };
        if self.has(Self::DIAGONAL) { [y, x] } else { [x, y] }
    }

    #[inline]
    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        Self::LETTERS.into_iter().find(|(_, own)| *own == letter).map(|(flip, _)| flip)
    }

    pub(crate) fn letters(self) -> impl Iterator<Item = char> {
        Self::LETTERS.into_iter().filter(move |(flip, _)| self.has(*flip)).map(|(_, letter)| letter)
    }
}

impl BitOr for Flip {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self::of_bits(self.bits() | other.bits())
    }
}

impl BitXor for Flip {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self::of_bits(self.bits() ^ other.bits())
    }
}

impl fmt::Display for Flip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(*self))
    }
}

impl From<Flip> for String {
    fn from(flip: Flip) -> Self {
        flip.letters().collect()
    }
}

impl TryFrom<String> for Flip {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let flips = text.chars().try_fold(Self::NONE, |flips, letter| Some(flips | Self::of_letter(letter)?));
        flips.ok_or_else(|| format!("`{text}` is not a flip: use the letters h, v, d and r"))
    }
}
