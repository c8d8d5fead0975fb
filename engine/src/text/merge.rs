//! Joins two changed versions of one text by their values, where a merge by lines gives up: both added to one list, or
//! painted in one row. Each item keeps the text and the comments of the side that changed them.

use std::collections::{BTreeMap, BTreeSet};

use super::gap::Gap;
use super::tree::{Bracket, Group, Item, Node, Shape};
use super::{Error, clean, parse, print, saved_like};

/// The two versions that a text with git's conflict markers holds, ours first.
pub fn sides(text: &str) -> Option<[String; 2]> {
    let (mut sides, mut shown, mut has_any) = ([String::new(), String::new()], [true; 2], false);
    for line in text.split_inclusive('\n') {
        let is_within = shown != [true; 2];
        match line.get(..7) {
            Some("<<<<<<<") => (shown, has_any) = ([true, false], true),
            Some("|||||||") if is_within => shown = [false; 2],
            Some("=======") if is_within => shown = [false, true],
            Some(">>>>>>>") if is_within => shown = [true; 2],
            _ => sides.iter_mut().zip(shown).filter(|(_, shown)| *shown).for_each(|(side, _)| side.push_str(line)),
        }
    }
    has_any.then_some(sides)
}

/// The text that has the changes of both `ours` and `theirs` to `base`. Where both changed one value in different
/// ways, the error names it.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Result<String, Error> {
    let (texts, style) = ([base, ours, theirs].map(clean), ours);
    let [base, ours, theirs] = [parse::parse(&texts[0])?, parse::parse(&texts[1])?, parse::parse(&texts[2])?];
    let mut merger = Merger { texts: [&texts[0], &texts[1], &texts[2]], path: Vec::new() };
    let nodes = [&base, &ours, &theirs];
    let before = changed([0, 1, 2].map(|side| &texts[side][..nodes[side].span.start]));
    let after = changed([0, 1, 2].map(|side| &texts[side][nodes[side].span.end..]));
    Ok(saved_like(style, [before, &merger.value(nodes)?, after].concat()))
}

/// Ours, unless only theirs has changed.
fn changed<T: PartialEq>([base, ours, theirs]: [T; 3]) -> T {
    if ours == base { theirs } else { ours }
}

/// Of each three, the first is the base's, the second ours and the third theirs.
struct Merger<'a> {
    texts: [&'a str; 3],
    path: Vec<String>,
}

/// What makes an item of one version the same as an item of another, and how many like it come before it.
type Key = (String, usize);

/// The fields that hold the rows of a map. Equal rows there are chance, and not one row that has moved.
const ROWS: [&str; 3] = ["terrain", "cells", "rows"];

/// Whether one item is another after an edit, and not something else in its place.
fn is_edit(old: &Item, new: &Item) -> bool {
    2 * old.value.kept_in(&new.value) >= old.value.weight()
}

/// An item's name, its `id`, a shape's `number`, or the number that a row of tiles begins with.
fn id_of(item: &Item, is_row: bool) -> Option<String> {
    let of_value = || match &item.value.shape {
        Shape::Text(row) if is_row => Some(row.split_once(": ")?.0.trim().parse::<i32>().ok()?.to_string()),
        Shape::Group(group) => {
            let id = group.items.iter().find(|field| matches!(field.name().as_deref(), Some("id" | "number")))?;
            Some(print::flat(&id.value))
        }
        _ => None,
    };
    item.name().map(String::from).or_else(of_value)
}

fn counted(names: impl IntoIterator<Item = String>) -> Vec<Key> {
    let mut seen = BTreeMap::new();
    let key = |name: String| (name.clone(), *seen.entry(name).and_modify(|count| *count += 1).or_insert(0));
    names.into_iter().map(key).collect()
}

/// Items go by their ids if all have one, and the second result says so. Else they go by their places in the base. A
/// side that has as many items, each like the one that was there, has edited in place; another side's are found by value.
fn keys(groups: [&Group; 3], are_rows: bool) -> ([Vec<Key>; 3], bool) {
    let ids = groups.map(|group| group.items.iter().map(|item| id_of(item, are_rows)).collect::<Option<Vec<_>>>());
    if let [Some(base), Some(ours), Some(theirs)] = ids {
        return ([base, ours, theirs].map(counted), true);
    }
    let values = groups.map(|group| counted(group.items.iter().map(|item| print::flat(&item.value))));
    let (base, at) = (&values[0], |place: usize| (place.to_string(), 0));
    let places: BTreeMap<&Key, usize> = base.iter().zip(0..).collect();
    let keys = [0, 1, 2].map(|side| {
        let are_edits = || groups[0].items.iter().zip(&groups[side].items).all(|(old, new)| is_edit(old, new));
        let side = &values[side];
        let changed = || base.iter().zip(side).map(|(old, new)| (&old.0, &new.0)).filter(|(old, new)| old != new);
        let left: BTreeSet<&String> = changed().map(|(old, _)| old).collect();
        if side.len() == base.len() && (are_rows || (!changed().any(|(_, new)| left.contains(new)) && are_edits())) {
            return (0..side.len()).map(at).collect();
        }
        side.iter().map(|key| places.get(key).map_or_else(|| (key.0.clone(), key.1 + 1), |place| at(*place))).collect()
    });
    (keys, false)
}

/// The items of `first`, with those that only `second` has after their neighbours there.
fn interleaved<'k>(first: &'k [Key], second: &'k [Key], base: &BTreeMap<&Key, usize>) -> Vec<&'k Key> {
    let places: BTreeMap<&Key, usize> = first.iter().zip(0..).collect();
    let (mut before, mut next) = (vec![Vec::new(); first.len() + 1], 0);
    for key in second {
        match places.get(key) {
            Some(place) => next = place + 1,
            None => {
                next += first[next..].iter().take_while(|added| !base.contains_key(added)).count();
                before[next].push(key);
            }
        }
    }
    before.into_iter().enumerate().flat_map(|(place, added)| added.into_iter().chain(first.get(place))).collect()
}

impl<'a> Merger<'a> {
    fn text(&self, side: usize, node: &Node) -> &'a str {
        &self.texts[side][node.span.clone()]
    }

    fn clash(&self, how: &str) -> Error {
        let place = if self.path.is_empty() { "the whole file".to_owned() } else { self.path.join(" > ") };
        Error::new("merge_conflict", format!("both sides changed {place}{how}"))
    }

    fn value(&mut self, nodes: [&Node; 3]) -> Result<String, Error> {
        let ([base, ours, theirs], texts) = (nodes, [0, 1, 2].map(|side| self.text(side, nodes[side])));
        if texts[1] == texts[0] || texts[2] == texts[0] || texts[1] == texts[2] {
            return Ok(changed(texts).to_owned());
        }
        // Half of one side's `(x, y)` with half of the other's is a place that neither meant.
        let is_tuple = |group: &Group| group.bracket == Bracket::Round && !group.has_keys() && group.items.len() > 1;
        let is_like = |a: &Group, b: &Group| a.name == b.name && a.bracket == b.bracket && !is_tuple(a) && !is_tuple(b);
        match (&base.shape, &ours.shape, &theirs.shape) {
            (Shape::Group(a), Shape::Group(b), Shape::Group(c)) if is_like(a, b) && is_like(a, c) => {
                let opening = &self.texts[1][ours.span.start..b.inside.start];
                Ok([opening, &self.items([a, b, c])?, &self.texts[1][b.inside.end..ours.span.end]].concat())
            }
            _ if ours == theirs || base == theirs => Ok(texts[1].to_owned()),
            _ if base == ours => Ok(texts[2].to_owned()),
            (Shape::Text(a), Shape::Text(b), Shape::Text(c)) if self.path.first().is_some_and(|it| it == "terrain") => {
                let rows = [a, b, c].map(|row| Vec::from_iter(row.chars()));
                let cell = |at: usize| {
                    let [a, b, c] = rows.each_ref().map(|row| row[at]);
                    (a == b || a == c || b == c).then(|| changed([a, b, c]))
                };
                let is_even = self.path.len() == 2 && rows.iter().all(|row| row.len() == rows[0].len());
                let row = is_even.then(|| (0..rows[0].len()).map(cell).collect::<Option<String>>()).flatten();
                Ok(print::flat(&Shape::Text(row.ok_or_else(|| self.clash(""))?.into()).into()))
            }
            _ => Err(self.clash("")),
        }
    }

    /// The text of an item that at least one side has, unless it is gone.
    fn item(&mut self, items: [Option<&Item>; 3]) -> Result<Option<String>, Error> {
        let (side, item, value) = match items {
            [Some(base), Some(ours), Some(theirs)] => (1, ours, self.value([base, ours, theirs].map(|it| &it.value))?),
            [None, Some(ours), Some(theirs)] if ours.value != theirs.value => {
                // An empty list is left out of a file, so both may have begun one.
                let lists = ours.value.group().zip(theirs.value.group());
                let lists = lists.filter(|(a, b)| a.bracket == b.bracket && a.bracket != Bracket::Round);
                let (a, b) = lists.ok_or_else(|| self.clash(""))?;
                let none = Group { name: None, bracket: a.bracket, inside: 0..0, items: Vec::new() };
                let (open, close) = a.bracket.pair();
                (1, ours, format!("{open}{}{close}", self.items([&none, a, b])?))
            }
            [None, Some(ours), _] => (1, ours, self.text(1, &ours.value).to_owned()),
            [None, None, Some(theirs)] => (2, theirs, self.text(2, &theirs.value).to_owned()),
            [Some(base), Some(kept), None] | [Some(base), None, Some(kept)] if kept.value != base.value => {
                return Err(self.clash(", and one removed it"));
            }
            _ => return Ok(None),
        };
        Ok(Some([&self.texts[side][item.start()..item.value.span.start], &value].concat()))
    }

    fn items(&mut self, groups: [&Group; 3]) -> Result<String, Error> {
        let are_rows = self.path.last().is_some_and(|field| ROWS.contains(&field.as_str()));
        let (keys, has_ids) = keys(groups, are_rows);
        if are_rows && !has_ids && groups.iter().any(|group| group.items.len() != groups[0].items.len()) {
            return Err(self.clash(", and one resized it"));
        }
        let places: [BTreeMap<&Key, usize>; 3] = keys.each_ref().map(|keys| keys.iter().zip(0..).collect());
        let is_in = |key: &Key| places.each_ref().map(|places| places.contains_key(key));
        // Among items that go by their values, an edit looks like a removal and an addition.
        let having = |side: usize, has: [bool; 3]| {
            Vec::from_iter(keys[side].iter().zip(&groups[side].items).filter(|(key, _)| is_in(key) == has))
        };
        let (lost, added) = (having(0, [true, false, false]), having(1, [false, true, true]));
        let is_edited_alike = |old: &Item| added.iter().any(|(_, new)| is_edit(old, new));
        let both_replaced = || keys[1] != keys[2] && !lost.iter().all(|(_, old)| is_edited_alike(old));
        let orders = keys.each_ref().map(|keys| Vec::from_iter(keys.iter().filter(|key| is_in(key) == [true; 3])));
        let is_ordered = groups[1].bracket == Bracket::Square;
        if !has_ids && both_replaced() {
            return Err(self.clash(""));
        } else if is_ordered && BTreeSet::from_iter(&orders).len() == 3 {
            return Err(self.clash(" to different orders"));
        }
        let first = if orders[1] == orders[0] && orders[2] != orders[0] { 2 } else { 1 };
        let is_lost = |(place, key): (usize, &Key)| {
            let sides = [1, 2].map(|side| places[side].get(key).map(|at| &groups[side].items[*at]));
            matches!(sides, [Some(kept), None] | [None, Some(kept)] if *kept != groups[0].items[place])
        };
        if !has_ids && keys[0].iter().enumerate().any(is_lost) {
            return Err(self.clash(""));
        }
        let mut order = interleaved(&keys[first], &keys[3 - first], &places[0]);
        if groups[1].bracket == Bracket::Curly && keys[1].is_sorted() && keys[2].is_sorted() {
            order.sort();
        }

        let gaps = [0, 1, 2].map(|side| Gap::all(self.texts[side], groups[side]));
        let mut out = changed(gaps.each_ref().map(|gaps| gaps[0].trailing)).to_owned();
        let mut ends_in_comment = out.contains("//");
        let mut lead = |out: &mut String, leading: &str, trailing: &str| {
            let is_swallowed = std::mem::replace(&mut ends_in_comment, trailing.contains("//"));
            out.extend([if is_swallowed && !leading.starts_with('\n') { "\n" } else { "" }, leading]);
        };
        for key in order {
            let at = places.each_ref().map(|places| places.get(key).copied());
            self.path.push(key.0.clone());
            let item = self.item([0, 1, 2].map(|side| at[side].map(|at| &groups[side].items[at])))?;
            self.path.pop();
            let Some(item) = item else { continue };
            let leading = changed([0, 1, 2].map(|side| at[side].map(|at| gaps[side][at].leading)));
            let trailing = changed([0, 1, 2].map(|side| at[side].map(|at| gaps[side][at + 1].trailing)));
            lead(&mut out, leading.unwrap_or_default(), trailing.unwrap_or_default());
            out.extend([&item, ",", trailing.unwrap_or_default()]);
        }
        if groups[1].items.last().is_some_and(|last| last.comma.is_none()) && out.ends_with(',') {
            out.pop();
        }
        let closing = changed(gaps.each_ref().map(|gaps| gaps.last().map_or("", |gap| gap.leading)));
        lead(&mut out, closing, "");
        Ok(out)
    }
}
