//! Adding, copying, moving, disabling and removing rules and their groups.

use barrow_engine::Id;
use barrow_tiles::{Match, Rule, RuleGroup, Tileset};

use super::super::{ADD_GROUP, ADD_RULE, MOVE_DOWN, MOVE_UP, Open, TOGGLE_RULE};
use super::Place;
use crate::Cx;
use crate::actions::global::{DELETE, DUPLICATE};

/// `wanted`, or that with a number if a group has the name.
pub(super) fn free_name(tileset: &Tileset, wanted: &str) -> Id {
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    let is_free = |name: &String| tileset.groups.iter().all(|group| group.name != name.as_str());
    std::iter::once(wanted.to_owned()).chain(numbered).find(is_free).unwrap_or_default().into()
}

/// Changes the groups and selects what `change` returns. It runs on a copy, so that the selection is known at once.
fn rearrange(cx: &mut Cx, open: Open, label: &str, change: impl FnOnce(&mut Vec<RuleGroup>) -> Option<Place>) {
    let mut groups = open.tileset.groups.clone();
    let place = change(&mut groups);
    open.edit(cx, label, move |tileset| tileset.groups = groups);
    cx.select(open.doc, Vec::from_iter(place.map(Place::path)));
}

/// Adds a group above the selected one, or above all, where it is tried first.
pub(super) fn add_group(cx: &mut Cx, open: Open, label: &str, selected: Option<Place>, group: RuleGroup) {
    let index = selected.map_or(0, |place| place.group);
    rearrange(cx, open, label, |groups| {
        groups.insert(index, group);
        Some(Place::group(index))
    });
}

/// Adds a rule for `symbol` above the selected one, or first in the selected group.
fn add_rule(cx: &mut Cx, open: Open, selected: Option<Place>, symbol: char) {
    let mut rule = Rule::default();
    rule.pattern.set(Default::default(), Match::Is(symbol.into()));
    rearrange(cx, open, "Add a rule", |groups| {
        if selected.is_none() {
            groups.insert(0, RuleGroup { name: free_name(open.tileset, "group"), ..RuleGroup::default() });
        }
        let (group, index) = selected.map_or((0, 0), |place| (place.group, place.rule.unwrap_or(0)));
        groups.get_mut(group)?.rules.insert(index, rule);
        Some(Place::rule(group, index))
    });
}

fn noun(place: Place) -> &'static str {
    if place.rule.is_some() { "rule" } else { "group" }
}

/// Moves a rule or a group so that it is at `to`. A rule that is moved to a group becomes its first.
pub(super) fn relocate(cx: &mut Cx, open: Open, from: Place, to: Place) {
    rearrange(cx, open, &format!("Move a {}", noun(from)), |groups| {
        groups.get(from.group.max(to.group))?;
        let Some(index) = from.rule else {
            let group = groups.remove(from.group);
            groups.insert(to.group, group);
            return Some(Place::group(to.group));
        };
        from.rule_in(open.tileset)?;
        let rule = groups[from.group].rules.remove(index);
        let index = to.rule.unwrap_or(0).min(groups[to.group].rules.len());
        groups[to.group].rules.insert(index, rule);
        Some(Place::rule(to.group, index))
    });
}

/// The next place up or down. A rule at the end of its group goes on into the next.
fn next(tileset: &Tileset, place: Place, down: bool) -> Option<Place> {
    let step = |index: usize| if down { Some(index + 1) } else { index.checked_sub(1) };
    let group = step(place.group).filter(|group| *group < tileset.groups.len());
    let Some(rule) = place.rule else { return group.map(Place::group) };
    let within = step(rule).map(|rule| Place::rule(place.group, rule)).filter(|next| next.rule_in(tileset).is_some());
    within.or(group.map(|group| Place::rule(group, if down { 0 } else { usize::MAX })))
}

pub(super) fn is_disabled(tileset: &Tileset, place: Place) -> bool {
    place
        .rule_in(tileset)
        .map_or_else(|| tileset.groups.get(place.group).is_some_and(|group| group.disabled), |rule| rule.disabled)
}

pub(super) fn toggle(cx: &mut Cx, open: Open, place: Place) {
    let label = format!("{} a {}", if is_disabled(open.tileset, place) { "Enable" } else { "Disable" }, noun(place));
    match place.rule {
        Some(_) => place.edit_rule(cx, open, &label, |rule| rule.disabled ^= true),
        None => open.edit(cx, label, move |tileset| {
            tileset.groups.get_mut(place.group).into_iter().for_each(|group| group.disabled ^= true)
        }),
    }
}

fn duplicate(cx: &mut Cx, open: Open, place: Place) {
    rearrange(cx, open, &format!("Duplicate a {}", noun(place)), |groups| {
        let group = groups.get_mut(place.group)?;
        let Some(index) = place.rule else {
            let copy = RuleGroup { name: free_name(open.tileset, &format!("{} copy", group.name)), ..group.clone() };
            groups.insert(place.group + 1, copy);
            return Some(Place::group(place.group + 1));
        };
        group.rules.insert(index + 1, group.rules.get(index)?.clone());
        Some(Place::rule(place.group, index + 1))
    });
}

fn delete(cx: &mut Cx, open: Open, place: Place) {
    rearrange(cx, open, &format!("Delete a {}", noun(place)), |groups| {
        let rules = &mut groups.get_mut(place.group)?.rules;
        let Some(index) = place.rule.filter(|index| *index < rules.len()) else {
            groups.remove(place.group);
            return None;
        };
        rules.remove(index);
        Some(Place { rule: rules.len().checked_sub(1).map(|last| index.min(last)), ..place })
    });
}

/// `symbol` is the kind of terrain that a new rule is about.
pub(super) fn take_actions(cx: &mut Cx, open: Open, selected: Option<Place>, symbol: char) {
    let doc = open.doc;
    if cx.take(doc, &ADD_RULE) {
        return add_rule(cx, open, selected, symbol);
    } else if cx.take(doc, &ADD_GROUP) {
        let group = RuleGroup { name: free_name(open.tileset, "group"), ..RuleGroup::default() };
        return add_group(cx, open, "Add a group", selected, group);
    }
    let Some(place) = selected else { return };
    let down = cx.take(doc, &MOVE_DOWN);
    if down || cx.take(doc, &MOVE_UP) {
        next(open.tileset, place, down).into_iter().for_each(|to| relocate(cx, open, place, to));
    } else if cx.take(doc, &TOGGLE_RULE) {
        toggle(cx, open, place);
    } else if cx.take(doc, &DUPLICATE) {
        duplicate(cx, open, place);
    } else if cx.take(doc, &DELETE) {
        delete(cx, open, place);
    }
}
