//! The JSON that Aseprite writes beside an exported sheet, with its frames as a hash or an array.

use std::fmt;

use barrow_engine::limits;
use barrow_tiles::Picture;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::aseprite::{Direction, Frame, Sprite, Tag};
use crate::{Error, Result, source};

/// What Aseprite gives a new frame, for packers that write no durations.
const USUAL_MS: u32 = 100;

#[derive(Deserialize)]
pub(super) struct SheetJson<'a> {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<Entry>,
    #[serde(borrow)]
    meta: Meta<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta<'a> {
    #[serde(borrow)]
    image: Option<&'a RawValue>,
    #[serde(default)]
    frame_tags: Vec<JsonTag>,
    #[serde(default)]
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
struct JsonTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes this number as text.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: i32,
    y: i32,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    frame: Area,
    /// Whether it lies in the sheet turned a quarter clockwise.
    #[serde(default)]
    rotated: bool,
    /// Where it was on the canvas before it was trimmed.
    #[serde(default)]
    sprite_source_size: Area,
    source_size: Option<Area>,
    duration: Option<u32>,
}

/// Tags count frames in the order of the text, and `hero 10` sorts before `hero 2`.
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<Entry>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<Entry>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("frames, as a hash or an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Vec<Entry>, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Vec<Entry>, A::Error> {
            let entries = std::iter::from_fn(|| map.next_entry::<IgnoredAny, Entry>().transpose());
            entries.map(|entry| Ok(entry?.1)).collect()
        }
    }
    deserializer.deserialize_any(Entries)
}

impl Entry {
    fn canvas(&self) -> [u32; 2] {
        let size = self.source_size.unwrap_or(self.frame);
        [size.w.into(), size.h.into()]
    }

    /// The frame as it was before it was packed.
    fn cut(&self, sheet: &Picture) -> Result<Picture> {
        let ([width, height], Area { x: left, y: top, w, h }) = (self.canvas(), self.frame);
        let (w, h, at) = (i64::from(w), i64::from(h), self.sprite_source_size);
        let pixel = |x: u32, y: u32| {
            let (x, y) = (i64::from(x) - i64::from(at.x), i64::from(y) - i64::from(at.y));
            if !(0..w).contains(&x) || !(0..h).contains(&y) {
                return Some([0; 4]);
            }
            let (x, y) = if self.rotated { (h - 1 - y, x) } else { (x, y) };
            Some(sheet.pixel((x + i64::from(left)).try_into().ok()?, (y + i64::from(top)).try_into().ok()?)?.0)
        };
        let pixels: Option<Vec<_>> = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
        let outside = || Error(format!("it lies outside the picture of {}×{} pixels", sheet.width(), sheet.height()));
        Picture::new(width, height, pixels.ok_or_else(outside)?.into_flattened()).map_err(Error::new)
    }
}

impl<'a> SheetJson<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        source::json(text)
    }

    /// The picture's path from the JSON's folder.
    pub fn image(&self) -> Result<String> {
        let named = self.meta.image.and_then(|image| source::json(image.get()).ok());
        named.ok_or_else(|| Error::new("it names no picture in meta.image; export it together with its sheet"))
    }

    /// The text that this was read from, naming another picture.
    pub fn naming(&self, text: &str, image: &str) -> String {
        let mut text_now = text.to_owned();
        if let Some(old) = self.meta.image.map(RawValue::get) {
            let start = old.as_ptr().addr() - text.as_ptr().addr();
            text_now.replace_range(start..start + old.len(), &Value::from(image).to_string());
        }
        text_now
    }

    /// Its frames, cut from its picture.
    pub fn sprite(&self, sheet: &Picture) -> Result<Sprite> {
        let bytes = self.frames.iter().map(Entry::canvas).map(|[w, h]| 4 * u64::from(w) * u64::from(h));
        if bytes.sum::<u64>() > limits::UNPACKED_BYTES {
            return Err(Error::new("its frames are past the limit of 1 GiB once decompressed"));
        }
        let frame = |(index, entry): (usize, &Entry)| {
            let picture = entry.cut(sheet).map_err(|error| error.at(format_args!("frame {}", index + 1)))?;
            Ok(Frame { picture, ms: entry.duration.unwrap_or(USUAL_MS) })
        };
        let tag = |tag: &JsonTag| {
            let repeat = tag.repeat.to_string().trim_matches('"').parse().unwrap_or_default();
            Tag { name: tag.name.clone(), from: tag.from, to: tag.to, direction: tag.direction, repeat }
        };
        Ok(Sprite {
            frames: self.frames.iter().enumerate().map(frame).collect::<Result<_>>()?,
            tags: self.meta.frame_tags.iter().map(tag).collect(),
            skipped: self.meta.slices.iter().map(|slice| format!("the slice \"{}\"", slice.name)).collect(),
        })
    }
}
