//! Tiled's words for things, for reading and writing alike.

use barrow_engine::color::Color;
use barrow_tiles::{Axis, DrawOrder};

/// `renderorder`.
pub const ORDERS: &[(&str, DrawOrder)] = &[
    ("right-down", DrawOrder::RightDown),
    ("right-up", DrawOrder::RightUp),
    ("left-down", DrawOrder::LeftDown),
    ("left-up", DrawOrder::LeftUp),
];

/// `staggeraxis`.
pub const AXES: &[(&str, Axis)] = &[("x", Axis::X), ("y", Axis::Y)];

/// `staggerindex`, as whether the even lines are shifted.
pub const STAGGERS: &[(&str, bool)] = &[("odd", false), ("even", true)];

/// `objectalignment`.
pub const ANCHORS: &[(&str, Option<(f32, f32)>)] = &[
    ("unspecified", None),
    ("topleft", Some((0.0, 0.0))),
    ("top", Some((0.5, 0.0))),
    ("topright", Some((1.0, 0.0))),
    ("left", Some((0.0, 0.5))),
    ("center", Some((0.5, 0.5))),
    ("right", Some((1.0, 0.5))),
    ("bottomleft", Some((0.0, 1.0))),
    ("bottom", Some((0.5, 1.0))),
    ("bottomright", Some((1.0, 1.0))),
];

/// The bits of a global tile id that are not flips.
pub const ID_BITS: u32 = 0x0fff_ffff;
/// The columns of a sheet whose picture is missing, where nothing says how many it has.
pub const UNKNOWN_COLUMNS: u32 = 256;
/// The side of a chunk of an infinite map.
pub const CHUNK: i32 = 16;

/// In what is kept of an object: the name of its template, which ends in `.tj` if that is JSON.
pub const FROM_TEMPLATE: &str = "from template";
/// In what is kept of such an object: the names of what it says itself, with spaces between.
pub const OWN_VALUES: &str = "own values";

/// The word for a value, if the table has one.
pub fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> Option<&'static str> {
    table.iter().find(|(_, meaning)| *meaning == value).map(|(word, _)| *word)
}

/// A colour from `#rgb`, `#rrggbb` or `#aarrggbb`.
pub fn color(text: &str) -> Option<Color> {
    let digits = text.trim().strip_prefix('#').filter(|digits| digits.is_ascii())?;
    let digits = match digits.len() {
        3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        8 => [&digits[2..], &digits[..2]].concat(),
        _ => digits.to_owned(),
    };
    Color::try_from(format!("#{digits}")).ok()
}

/// A colour as `#aarrggbb`.
pub fn argb(Color([r, g, b, a]): Color) -> String {
    format!("#{a:02x}{r:02x}{g:02x}{b:02x}")
}

/// A colour as `#rrggbb`, or as `#aarrggbb` where it is not solid.
pub fn short(color: Color) -> String {
    if color.0[3] == u8::MAX { color.to_string() } else { argb(color) }
}
