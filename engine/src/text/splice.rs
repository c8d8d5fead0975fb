//! Carries the difference between two values into the text of the first.

use super::align::{self, Pairing};
use super::gap::Gap;
use super::print::{self, INDENT, Slot};
use super::tree::{Bracket, Group, Node, Shape};

/// `tree` is the parse of `text`, `was` is what that read as, and `now` is what it must read as.
pub fn splice(text: &str, tree: &Node, was: &Node, now: &Node) -> String {
    let mut splicer = Splicer { text, out: text[..tree.span.start].to_owned() };
    splicer.value(tree, was, now, Slot::ROOT);
    splicer.out + &text[tree.span.end..]
}

struct Splicer<'a> {
    text: &'a str,
    out: String,
}

impl Splicer<'_> {
    fn copy(&mut self, from: usize, to: usize) {
        self.out.push_str(&self.text[from..to]);
    }

    fn within(&mut self, wrapper: &Node, inner: &Node, was: &Node, now: &Node, slot: Slot) {
        self.copy(wrapper.span.start, inner.span.start);
        self.value(inner, was, now, slot);
        self.copy(inner.span.end, wrapper.span.end);
    }

    fn value(&mut self, tree: &Node, was: &Node, now: &Node, slot: Slot) {
        if was == now {
            return self.copy(tree.span.start, tree.span.end);
        }
        // `Some(value)` and `Door((open: true))` have a wrapper that our own trees lack.
        if tree.without_some().span != tree.span && now.shape != Shape::Word("None".into()) {
            return self.within(tree, tree.without_some(), was, now, slot);
        }
        let (Some(text), Some(before), Some(after)) = (tree.group(), was.group(), now.group()) else {
            return print::laid_out(now, slot, &mut self.out);
        };
        let has_fields = before.has_keys() || after.has_keys();
        if let Some(inner) = text.only().filter(|_| has_fields && before.only().is_none() && before.name == after.name)
        {
            let bare = |group: &Group| Node::from(Shape::Group(Group { name: None, ..group.clone() }));
            return self.within(tree, inner, &bare(before), &bare(after), slot);
        }
        let mut ours = String::new();
        print::laid_out(was, slot, &mut ours);
        let untouched = ours == self.text[tree.span.clone()] || self.text[text.inside.clone()].trim().is_empty();
        let alike = before.name == after.name && before.bracket == after.bracket && text.bracket == after.bracket;
        let pairings = if untouched || !alike {
            None
        } else if has_fields || after.bracket == Bracket::Curly {
            Some(align::by_name(text, before, after))
        } else {
            (text.items.len() == before.items.len() && !text.has_keys()).then(|| align::by_likeness(before, after))
        };
        match pairings {
            Some(pairings) => {
                self.copy(tree.span.start, text.inside.start);
                self.items(text, &pairings, slot);
                self.copy(text.inside.end, tree.span.end);
            }
            None => print::laid_out(now, slot, &mut self.out),
        }
    }

    /// Writes what goes before an item, and makes sure that no `//` comment swallows the item.
    fn lead(&mut self, leading: &str, after: &str, indent: &str) {
        if after.contains("//") && !leading.starts_with('\n') {
            self.out.extend(["\n", indent]);
        }
        self.out.push_str(leading);
    }

    fn items(&mut self, group: &Group, pairings: &[Pairing], slot: Slot) {
        let gaps = Gap::all(self.text, group);
        let (closing, item_gaps) = (gaps[group.items.len()], &gaps[..group.items.len()]);
        let deeper = format!("{}{INDENT}", slot.indent);
        let own_lines = item_gaps
            .iter()
            .find_map(|gap| gap.indent())
            .or(closing.indent().filter(|_| item_gaps.is_empty()).map(|_| &*deeper));
        let inner = slot.inside(group, own_lines.unwrap_or(slot.indent));
        let new_line = own_lines.map(|indent| format!("\n{indent}"));
        let last = pairings.iter().rposition(|pairing| !matches!(pairing, Pairing::Clear(_)));
        let final_comma = group.items.last().map_or(own_lines.is_some(), |item| item.comma.is_some());

        let mut trailing = gaps[0].trailing;
        self.out.push_str(trailing);
        let mut space = "";
        for (position, pairing) in pairings.iter().enumerate() {
            let from = match pairing {
                Pairing::Keep(at) | Pairing::Clear(at) | Pairing::Change { text: at, .. } => Some(*at),
                Pairing::Add(_) => None,
            };
            let leading = from.map_or(new_line.as_deref().unwrap_or_default(), |at| gaps[at].leading);
            let following = from.map_or("", |at| gaps[at + 1].trailing);
            if matches!(pairing, Pairing::Clear(_)) {
                let comments = format!("{leading}{}", following.trim_start());
                if !comments.trim().is_empty() {
                    self.lead(comments.trim_end(), trailing, inner.indent);
                    trailing = if comments.contains("//") { "//" } else { "" };
                }
                continue;
            }
            let is_its_own = from == Some(position) || leading.contains(['\n', '/']);
            self.lead(if is_its_own { leading } else { space }, trailing, inner.indent);
            self.item(group, pairing, inner);
            if final_comma || Some(position) != last {
                self.out.push(',');
            }
            self.out.push_str(following);
            (trailing, space) = (following, " ");
        }
        self.lead(closing.leading, trailing, slot.indent);
    }

    fn item(&mut self, group: &Group, pairing: &Pairing, slot: Slot) {
        let old = match *pairing {
            Pairing::Clear(_) => return,
            Pairing::Add(item) => {
                print::key(item, &mut self.out);
                return print::laid_out(&item.value, slot, &mut self.out);
            }
            Pairing::Keep(at) => {
                let old = &group.items[at];
                self.copy(old.start(), old.value.span.end);
                old
            }
            Pairing::Change { text, was, now } => {
                let old = &group.items[text];
                if old.name() == now.name() {
                    self.copy(old.start(), old.value.span.start)
                } else {
                    print::key(now, &mut self.out)
                }
                // A default that was written out, such as `{}`, may hold comments.
                let emptied = |group: &Group| {
                    Node::from(Shape::Group(Group {
                        name: group.name.clone(),
                        bracket: group.bracket,
                        inside: 0..0,
                        items: Vec::new(),
                    }))
                };
                let default = now
                    .value
                    .group()
                    .filter(|group| was.is_none() && !group.items.is_empty() && group.name.is_none())
                    .map(emptied);
                // A set may be written in any order, so the item in this place of the text need not be the one that `was`.
                let is_another = |was: &&Node| old.key.is_none() && !old.value.has_fields() && old.value != **was;
                match was.or(default.as_ref()).filter(|was| !is_another(was)) {
                    Some(was) => self.value(&old.value, was, &now.value, slot),
                    None => print::laid_out(&now.value, slot, &mut self.out),
                }
                old
            }
        };
        self.copy(old.value.span.end, old.comma.unwrap_or(old.value.span.end));
    }
}
