//! Which item of the old text each item of the new value is, so that its comments go with it.

use std::collections::{BTreeMap, VecDeque};

use super::print::flat;
use super::tree::{Bracket, Group, Item, Node};
use crate::Id;

/// One item of the result.
pub enum Pairing<'a> {
    /// An item of the text that means nothing new: an unknown field, or a default written out.
    Keep(usize),
    /// An item of the text, what it read as (if that is not a default), and what it is now.
    Change { text: usize, was: Option<&'a Node>, now: &'a Item },
    /// A field that went back to its default. Only its comments stay.
    Clear(usize),
    /// An item that the text does not have.
    Add(&'a Item),
}

/// An entry of a map that is gone: its place in the text, and its value.
type Gone<'a> = (usize, &'a Node);

/// Whether a value has kept all of another, or else most of both.
fn is_akin(old: &Node, new: &Node) -> bool {
    let kept = old.kept_in(new);
    kept == old.weight() || 2 * kept > old.weight().max(new.weight())
}

/// For each new entry of a map, the one that is gone and that it is under another name: an equal one, or one like it.
fn renamed<'a>(gone: Vec<Gone<'a>>, new: impl Iterator<Item = &'a Item>) -> BTreeMap<Option<Id>, Gone<'a>> {
    const MOST_PAIRS: usize = 10_000;
    let (mut found, mut unmatched, mut by_value) = (BTreeMap::new(), Vec::new(), BTreeMap::<_, VecDeque<_>>::new());
    gone.into_iter().for_each(|gone| by_value.entry(flat(gone.1)).or_default().push_back(gone));
    let is_any_gone = !by_value.is_empty();
    for item in new.take_while(|_| is_any_gone) {
        match by_value.get_mut(&flat(&item.value)).and_then(VecDeque::pop_front) {
            Some(equal) => drop(found.insert(item.name(), equal)),
            None => unmatched.push(item),
        }
    }
    let mut left: Vec<Gone> = by_value.into_values().flatten().collect();
    if left.len() * unmatched.len() <= MOST_PAIRS {
        for item in unmatched {
            let akin = left.iter().position(|(_, old)| is_akin(old, &item.value));
            found.extend(akin.map(|akin| (item.name(), left.remove(akin))));
        }
    }
    found
}

/// Pairs fields, or the entries of a map, by name. The text's order stays.
pub fn by_name<'a>(text: &Group, was: &'a Group, now: &'a Group) -> Vec<Pairing<'a>> {
    let index = |group: &Group| -> BTreeMap<_, _> {
        group.items.iter().enumerate().map(|(at, item)| (item.name(), at)).collect()
    };
    let (in_text, in_was, in_now) = (index(text), index(was), index(now));
    let is_map = now.bracket == Bracket::Curly;

    let is_new = |item: &&Item| !in_text.contains_key(&item.name()) && !in_was.contains_key(&item.name());
    let gone = was.items.iter().filter(|item| is_map && !in_now.contains_key(&item.name()));
    let gone = gone.filter_map(|item| Some((*in_text.get(&item.name())?, &item.value)));
    let renamed = renamed(gone.collect(), now.items.iter().filter(is_new));

    let mut added: Vec<Vec<Pairing>> = (0..=text.items.len()).map(|_| Vec::new()).collect();
    let mut after = 0;
    for item in &now.items {
        if let Some(at) = in_text.get(&item.name()) {
            after = at + 1;
        } else if in_was.get(&item.name()).is_none_or(|at| was.items[*at] != *item) {
            added[after].push(renamed.get(&item.name()).map_or(Pairing::Add(item), |&(text, was)| Pairing::Change {
                text,
                was: Some(was),
                now: item,
            }));
        }
    }

    let mut pairings = Vec::new();
    for (at, additions) in added.into_iter().enumerate() {
        pairings.extend(additions);
        let Some(name) = text.items.get(at).map(Item::name) else { break };
        let before = in_was.get(&name).map(|at| &was.items[*at].value);
        pairings.extend(match (before, in_now.get(&name)) {
            (was, Some(index)) => Some(Pairing::Change { text: at, was, now: &now.items[*index] }),
            (None, None) => Some(Pairing::Keep(at)),
            (Some(_), None) => (!is_map).then_some(Pairing::Clear(at)),
        });
    }
    pairings
}

/// Pairs the items of a list, whose text has one item for each of `was`.
pub fn by_likeness<'a>(was: &'a Group, now: &'a Group) -> Vec<Pairing<'a>> {
    let (old, new) = (&was.items, &now.items);
    let mut source: Vec<Option<usize>> = vec![None; new.len()];
    let mut free = vec![true; old.len()];

    // Equal items that have not moved come first, so that equal rows do not trade comments.
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    for (at, slot) in source.iter_mut().enumerate() {
        let from = if at >= new.len() - tail { at + old.len() - new.len() } else { at };
        if at < head || at >= new.len() - tail || (old.len() == new.len() && old[at] == new[at]) {
            *slot = Some(from);
            free[from] = false;
        }
    }

    // Then items that moved, and then those that kept their first field, which is their id.
    let whole = |item: &Item| Some(flat(&item.value));
    let first_field =
        |item: &Item| item.value.group().filter(|group| group.has_keys()).map(|group| flat(&group.items[0].value));
    for identity in [&whole as &dyn Fn(&Item) -> Option<String>, &first_field] {
        let mut waiting: BTreeMap<String, VecDeque<usize>> = BTreeMap::new();
        for (at, key) in (0..old.len()).filter(|at| free[*at]).filter_map(|at| Some((at, identity(&old[at])?))) {
            waiting.entry(key).or_default().push_back(at);
        }
        for (slot, item) in source.iter_mut().zip(new).filter(|(slot, _)| slot.is_none()) {
            *slot = identity(item).and_then(|key| waiting.get_mut(&key)?.pop_front());
            slot.inspect(|from| free[*from] = false);
        }
    }

    // What is left was edited in place, if an unclaimed item stood there.
    let mut next = 0;
    let pair =
        |(slot, item): (Option<usize>, &'a Item)| match slot.or(free.get(next).and_then(|free| free.then_some(next))) {
            Some(from) => {
                (free[from], next) = (false, from + 1);
                Pairing::Change { text: from, was: Some(&old[from].value), now: item }
            }
            None => Pairing::Add(item),
        };
    source.into_iter().zip(new).map(pair).collect()
}
