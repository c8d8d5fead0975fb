//! Barrow's own layout: a row of terrain or an entry of a map is a line, so that diffs stay small.

use super::tree::{Bracket, Group, Item, Node, Shape};

pub const INDENT: &str = "    ";
const WIDTH: usize = 100;
/// An entry of a map, such as an entity, stays on its line for longer.
const ENTRY_WIDTH: usize = 240;

/// Where a value stands, which decides whether it is broken over lines.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    depth: usize,
    /// The white space that starts its line.
    pub indent: &'a str,
    width: usize,
}

impl Slot<'_> {
    pub const ROOT: Slot<'static> = Slot { depth: 0, indent: "", width: WIDTH };

    /// The slot of an item of `group`.
    pub fn inside<'a>(self, group: &Group, indent: &'a str) -> Slot<'a> {
        Slot { depth: self.depth + 1, indent, width: if group.bracket == Bracket::Curly { ENTRY_WIDTH } else { WIDTH } }
    }
}

pub fn flat(node: &Node) -> String {
    let mut text = String::new();
    write_flat(node, &mut text, usize::MAX);
    text
}

fn quoted(text: &str, quote: char, out: &mut String) {
    out.push(quote);
    for symbol in text.chars() {
        if symbol == quote || symbol == '\\' || symbol.is_control() {
            out.extend(symbol.escape_default());
        } else {
            out.push(symbol);
        }
    }
    out.push(quote);
}

/// Writes on one line, but gives up once `out` is longer than `limit`.
fn write_flat(node: &Node, out: &mut String, limit: usize) {
    match &node.shape {
        Shape::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        Shape::Number(raw) | Shape::Word(raw) => out.push_str(raw),
        Shape::Text(text) => quoted(text, '"', out),
        Shape::TextInPlace => quoted("…", '"', out),
        Shape::Char(symbol) => quoted(symbol.encode_utf8(&mut [0; 4]), '\'', out),
        Shape::Group(group) => {
            open(group, out);
            for (index, item) in group.items.iter().enumerate() {
                if out.len() > limit {
                    return;
                }
                out.push_str(if index > 0 { ", " } else { "" });
                key(item, out);
                write_flat(&item.value, out, limit);
            }
            out.push(group.bracket.pair().1);
        }
    }
}

fn open(group: &Group, out: &mut String) {
    out.push_str(group.name.as_deref().unwrap_or_default());
    out.push(group.bracket.pair().0);
}

pub fn key(item: &Item, out: &mut String) {
    if let Some(key) = &item.key {
        write_flat(key, out, usize::MAX);
        out.push_str(": ");
    }
}

/// Whether there is a list of texts in it, which are rows and must stand under each other.
fn has_rows(group: &Group) -> bool {
    let is_text = |item: &Item| matches!(item.value.shape, Shape::Text(_));
    (group.bracket == Bracket::Square && group.items.len() > 1 && group.items.iter().all(is_text))
        || group.items.iter().filter_map(|item| item.value.group()).any(has_rows)
}

pub fn laid_out(node: &Node, slot: Slot, out: &mut String) {
    let Some(group) = node.group().filter(|group| !group.items.is_empty()) else {
        return write_flat(node, out, usize::MAX);
    };
    if slot.depth > 1 || (slot.depth == 1 && group.bracket == Bracket::Round) {
        let start = out.len();
        let limit = start + slot.width.saturating_sub(slot.indent.len());
        write_flat(node, out, limit);
        if out.len() <= limit && !has_rows(group) {
            return;
        }
        out.truncate(start);
    }
    open(group, out);
    if let Some(only) = group.only() {
        laid_out(only, slot.inside(group, slot.indent), out);
    } else {
        let indent = format!("{}{INDENT}", slot.indent);
        for item in &group.items {
            out.push('\n');
            out.push_str(&indent);
            key(item, out);
            laid_out(&item.value, slot.inside(group, &indent), out);
            out.push(',');
        }
        out.push('\n');
        out.push_str(slot.indent);
    }
    out.push(group.bracket.pair().1);
}
