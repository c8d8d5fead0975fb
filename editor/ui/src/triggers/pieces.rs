//! What reflection says of patterns, conditions and consequences, so that a new one needs no change here.

use barrow_crawl::{Consequence, Trigger};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::{Path, child_mut, is_option};
use barrow_engine::walk::{Around, named_fields, variant_info, walk};
use barrow_project::graph::{Kind, Piece};
use barrow_triggers::{Condition, Pattern};
use bevy_reflect::enums::Enum;
use bevy_reflect::{FromReflect, PartialReflect, Reflect, ReflectRef, Typed};
use egui::Color32;

use crate::inspector::{blank_variant, paragraph, variants};
use crate::nodes::{HEADER, PADDING};
use crate::theme::{Colors, Part};
use crate::widgets::words;

/// The fields of a trigger that its event node shows. The inspector has the rest.
pub(super) const EVENT_FIELDS: &[&str] = &["when", "repeatable", "journal"];

/// The noun, the icon and the colour of a kind of node.
pub(super) fn kind_look(kind: Kind, colors: &Colors) -> (&'static str, &'static str, Color32) {
    let (noun, part) = match kind {
        Kind::Event => ("event", Part::Trigger),
        Kind::Condition => ("condition", Part::Condition),
        Kind::Consequence => ("consequence", Part::Consequence),
    };
    let (icon, color) = part.look(colors);
    (noun, icon, color)
}

/// A blank node of every variant.
pub(super) fn catalogue() -> impl Iterator<Item = Piece> {
    fn blanks<T: FromReflect + Typed>() -> impl Iterator<Item = T> {
        variants(T::type_info()).filter_map(|(name, ..)| blank_variant(name))
    }
    let events = blanks::<Pattern>().map(|when| Piece::Event(Trigger { when, ..Trigger::default() }));
    events.chain(blanks::<Condition>().map(Piece::Condition)).chain(blanks::<Consequence>().map(Piece::Consequence))
}

fn variant(piece: &Piece) -> &dyn Enum {
    match piece {
        Piece::Event(trigger) => &trigger.when,
        Piece::Condition(condition) => condition,
        Piece::Consequence(consequence) => consequence,
    }
}

/// Its variant in words, such as "Set door state".
pub(super) fn kind_title(piece: &Piece) -> String {
    words(variant(piece).variant_name())
}

/// What its title bar says.
pub(super) fn title(piece: &Piece) -> String {
    if let Piece::Event(trigger) = piece { trigger.id.to_string() } else { kind_title(piece) }
}

/// A trigger or a part of one in words, with a gap for each name that is not chosen yet.
pub(crate) fn told<T: Reflect + Clone + ToString>(value: &T) -> String {
    let (mut blanks, mut value) = (Vec::new(), value.clone());
    walk(&value, &mut Path::new(), Around::default(), &mut |path, inner, around| {
        let is_blank =
            around.declared::<Names>().is_some() && inner.try_downcast_ref::<Id>().is_some_and(|id| id.is_empty());
        blanks.extend(is_blank.then(|| path.to_vec()));
    });
    for path in blanks {
        let name = path.iter().try_fold(value.as_partial_reflect_mut(), child_mut);
        name.and_then(|name| name.try_downcast_mut()).into_iter().for_each(|name: &mut Id| *name = "___".into());
    }
    value.to_string()
}

/// What it says in its trigger's sentence.
pub(super) fn phrase(piece: &Piece) -> String {
    match piece {
        Piece::Event(trigger) => told(&trigger.when),
        Piece::Condition(condition) => told(condition),
        Piece::Consequence(consequence) => told(consequence),
    }
}

/// Its variant's doc comment.
pub(super) fn about(piece: &Piece) -> String {
    paragraph(variant_info(variant(piece)).and_then(|info| info.docs()))
}

/// How the id of a new trigger starts.
pub(super) fn id_stem(pattern: &Pattern) -> String {
    words(pattern.variant_name()).to_lowercase().replace(' ', "_")
}

/// The field of its first row. That of `Not`, `All` and `Any` has no name.
pub(super) fn first_field(piece: &Piece) -> &'static str {
    let own = named_fields(variant(piece).as_partial_reflect()).and_then(|(_, fields)| fields.first());
    if piece.kind() == Kind::Event { EVENT_FIELDS[0] } else { own.map_or("", |field| field.name()) }
}

/// The field that says what it is about. That is the last name, since choosing a door chooses its level too.
pub(super) fn named_field(piece: &Piece) -> Option<&'static str> {
    fn within(value: &dyn PartialReflect) -> Option<&'static str> {
        let own =
            named_fields(value).and_then(|(_, fields)| fields.iter().rfind(|field| field.has_attribute::<Names>()));
        own.map(|field| field.name()).or_else(|| within(value.reflect_ref().as_enum().ok()?.field_at(0)?))
    }
    within(variant(piece).as_partial_reflect())
}

/// The rows that a form has under a value's own, at most.
fn rows(value: &dyn PartialReflect) -> usize {
    match value.reflect_ref() {
        ReflectRef::Enum(option) if is_option(value) => option.field_at(0).map_or(0, rows),
        ReflectRef::Enum(variant) => variant.iter_fields().map(|field| 1 + rows(field.value())).sum(),
        ReflectRef::Struct(fields) => {
            (0..fields.field_len()).filter_map(|index| fields.field_at(index)).map(|field| 1 + rows(field)).sum()
        }
        ReflectRef::List(items) => items.iter().map(|item| 1 + rows(item)).sum(),
        _ => 0,
    }
}

/// The lines that a text takes in a node's field, or a few more.
fn lines(text: &str) -> usize {
    const COLUMNS: usize = 19;
    let in_paragraph = |paragraph: &str| {
        let widths = paragraph.split(' ').map(|word| {
            word.chars().map(|symbol| if symbol.is_ascii() && !symbol.is_uppercase() { 1 } else { 2 }).sum::<usize>()
                + 1
        });
        let end = widths.fold(0, |end: usize, width| if end % COLUMNS + width > COLUMNS + 1 { end.next_multiple_of(COLUMNS) } else { end } + width);
        (end - 1).div_ceil(COLUMNS).max(1)
    };
    text.split('\n').map(in_paragraph).sum()
}

/// The height of its node at most. It is reckoned, not measured, so that nodes out of view can be laid out.
pub(super) fn height(piece: &Piece) -> i32 {
    const ROW: usize = 26;
    const LINE: usize = 15;
    let own = rows(variant(piece).as_partial_reflect());
    let body = match piece {
        Piece::Event(trigger) => {
            (own + EVENT_FIELDS.len()) * ROW + trigger.journal.as_ref().map_or(0, |text| (lines(text) - 1) * LINE)
        }
        _ => own.max(1) * ROW,
    };
    (HEADER + 2.0 * PADDING) as i32 + body.min(1 << 20) as i32
}
