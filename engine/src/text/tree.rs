//! The shape of a RON text, with the place of each part.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Id;
use crate::path::Step;

/// A value. One that was made from Rust data has an empty span.
#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Bool(bool),
    Number(Id),
    Text(Id),
    /// A long text in a list, which is just what stands between its quotes. Only a tree that is to be read once has
    /// these, so that a level's rows are not held twice.
    TextInPlace,
    Char(char),
    /// A bare name: a field's, or a variant's without parentheses.
    Word(Id),
    Group(Group),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    pub fn pair(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: Option<Id>,
    pub bracket: Bracket,
    /// What stands between the brackets.
    pub inside: Range<usize>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// A field's name or a map's key.
    pub key: Option<Node>,
    pub value: Node,
    pub comma: Option<usize>,
}

// Equality is of meaning: places do not count.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.bracket == other.bracket && self.items == other.items
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.value == other.value
    }
}

impl From<Shape> for Node {
    fn from(shape: Shape) -> Self {
        Self { span: 0..0, shape }
    }
}

impl Item {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).span.start
    }

    /// The key as a plain name, whether it is written as a word, a text or a character.
    pub fn name(&self) -> Option<Id> {
        Some(match &self.key.as_ref()?.shape {
            Shape::Word(name) | Shape::Text(name) | Shape::Number(name) => name.clone(),
            Shape::Char(symbol) => Id::from_iter([*symbol]),
            _ => super::print::flat(self.key.as_ref()?).into(),
        })
    }
}

impl Group {
    pub fn has_keys(&self) -> bool {
        self.items.first().is_some_and(|item| item.key.is_some())
    }

    /// The value inside `Name(value)`.
    pub fn only(&self) -> Option<&Node> {
        match self.items.as_slice() {
            [Item { key: None, value, .. }] if self.bracket == Bracket::Round => Some(value),
            _ => None,
        }
    }
}

impl Node {
    pub fn group(&self) -> Option<&Group> {
        match &self.shape {
            Shape::Group(group) => Some(group),
            _ => None,
        }
    }

    /// Whether it has named fields or keys, at any depth.
    pub fn has_fields(&self) -> bool {
        self.group().is_some_and(|group| group.has_keys() || group.items.iter().any(|item| item.value.has_fields()))
    }

    /// How many plain values and names of variants it has. A list or a tuple counts as one.
    pub fn weight(&self) -> usize {
        match self.group().filter(|group| group.has_keys() || group.name.is_some()) {
            Some(group) => {
                usize::from(group.name.is_some()) + group.items.iter().map(|it| it.value.weight()).sum::<usize>()
            }
            None => 1,
        }
    }

    /// How much of its [weight](Self::weight) another has too, in the same fields.
    pub fn kept_in(&self, other: &Self) -> usize {
        match self.group().zip(other.group()) {
            _ if self == other => self.weight(),
            Some((old, new)) if old.name == new.name && (old.has_keys() || old.name.is_some()) => {
                let fields: BTreeMap<_, _> = new.items.iter().map(|item| (item.name(), &item.value)).collect();
                let kept = old.items.iter().filter_map(|item| Some(item.value.kept_in(fields.get(&item.name())?)));
                usize::from(old.name.is_some()) + kept.sum::<usize>()
            }
            _ => 0,
        }
    }

    /// The value inside `Some(value)`, or else this one.
    pub fn without_some(&self) -> &Node {
        self.group().filter(|group| group.name.as_deref() == Some("Some")).and_then(Group::only).unwrap_or(self)
    }

    /// Follows a path as far as the text has it.
    pub fn find(&self, path: &[Step]) -> &Node {
        let node = self.without_some();
        let (Some((step, rest)), Some(group)) = (path.split_first(), node.group()) else { return node };
        let item = match step {
            // A variant that holds a struct is written flat, so its one field has no place of its own.
            Step::Index(_) if group.has_keys() => return node.find(rest),
            Step::Index(index) => group.items.get(*index),
            Step::Name(name) => group.items.iter().find(|item| item.name().as_ref() == Some(name)),
        };
        item.map_or(node, |item| item.value.find(rest))
    }
}
