//! Serde's view of the tree, which gives every complaint its place.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Unexpected, Visitor};

use super::tree::{Bracket, Item, Node, Shape};
use super::{Error, Reading};

pub fn from_tree<T: DeserializeOwned>(node: &Node, source: &str) -> Reading<T> {
    let unknown = RefCell::default();
    let value = Reader { node, source, unknown: &unknown, in_variant: false }.read(std::marker::PhantomData);
    Reading { value, unknown: unknown.into_inner() }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    source: &'a str,
    unknown: &'a RefCell<Vec<Error>>,
    /// The node is `Variant(…)`, and the value to read is what stands between its parentheses.
    in_variant: bool,
}

impl<'a> Reader<'a> {
    fn child(self, node: &'a Node) -> Self {
        Self { node, in_variant: false, ..self }
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| error.at(self.node.span.clone()))
    }

    /// Steps into `Variant(value)` where that is what is being read.
    fn plain(self) -> Result<Self, Error> {
        if !self.in_variant {
            return Ok(self);
        }
        let only = self.node.group().and_then(|group| group.only());
        only.map(|node| self.child(node))
            .ok_or_else(|| Error::new("bad_value", "expected one value in parentheses here"))
    }

    fn items(self) -> &'a [Item] {
        self.node.group().map_or(&[], |group| &group.items)
    }

    fn name(self) -> Option<&'a str> {
        match &self.node.shape {
            Shape::Word(name) => Some(name),
            Shape::Group(group) => group.name.as_deref(),
            _ => None,
        }
    }

    fn mismatch(self, expected: &dyn de::Expected) -> Error {
        let described = match (&self.node.shape, self.name()) {
            (_, Some(name)) => format!("`{name}`"),
            (Shape::Group(group), _) => format!("something in {}{}", group.bracket.pair().0, group.bracket.pair().1),
            _ => format!("`{}`", super::print::flat(self.node)),
        };
        de::Error::invalid_type(Unexpected::Other(&described), expected)
    }

    fn sequence<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut items = Items { reader: self, rest: self.items().iter(), current: None, fields: None };
        let value = visitor
            .visit_seq(&mut items)
            .map_err(|error| error.at(items.current.map_or(self.node, |item| &item.value).span.clone()))?;
        match items.rest.next() {
            Some(extra) => Err(Error::new("bad_value", "this is one value too many").at(extra.value.span.clone())),
            None => Ok(value),
        }
    }

    fn keyed<'de, V: Visitor<'de>>(
        self,
        fields: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        // Serde would keep the last of two silently, and merges produce them.
        let mut seen = BTreeSet::new();
        for item in self.items() {
            let (Some(name), Some(key)) = (item.name(), &item.key) else {
                return Err(Error::new("bad_value", "expected `name: value` here").at(item.value.span.clone()));
            };
            if !seen.insert(name.clone()) {
                let error = Error::new("duplicate_key", format!("`{name}` stands here a second time"));
                return Err(error.at(key.span.clone()).help("remove or rename one of the two"));
            }
        }
        visitor.visit_map(Items { reader: self, rest: self.items().iter(), current: None, fields })
    }
}

/// `is_short` says that it must fit an `f32`.
fn number<'de, V: Visitor<'de>>(raw: &str, is_short: bool, visitor: V) -> Result<V::Value, Error> {
    let digits = raw.replace('_', "");
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)));
    let (body, radix) = radix.unwrap_or((&digits, 10));
    if let Ok(whole) = i64::from_str_radix(body, radix) {
        visitor.visit_i64(whole)
    } else if let Ok(whole) = u64::from_str_radix(body, radix) {
        visitor.visit_u64(whole)
    } else {
        match digits.parse::<f64>() {
            Ok(real) if real.is_finite() && (!is_short || (real as f32).is_finite()) => visitor.visit_f64(real),
            _ => Err(Error::new("bad_value", format!("`{raw}` is not a number that can be used"))),
        }
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f64 char str string bytes byte_buf seq map
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let this = self.plain()?;
        let this = this.child(this.node.without_some());
        match &this.node.shape {
            Shape::Bool(value) => visitor.visit_bool(*value),
            Shape::Number(raw) => number(raw, false, visitor),
            Shape::Text(text) => visitor.visit_str(text),
            Shape::TextInPlace => visitor.visit_str(&this.source[this.node.span.start + 1..this.node.span.end - 1]),
            Shape::Char(symbol) => visitor.visit_char(*symbol),
            Shape::Group(group) if group.bracket == Bracket::Square => this.sequence(visitor),
            Shape::Group(group) if group.bracket == Bracket::Curly => this.keyed(None, visitor),
            _ => Err(this.mismatch(&visitor)),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let this = self.plain()?;
        match &this.node.without_some().shape {
            Shape::Number(raw) => number(raw, true, visitor),
            _ => this.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let this = self.plain()?;
        match &this.node.shape {
            Shape::Word(word) if word == "None" => visitor.visit_none(),
            _ => visitor.visit_some(this.child(this.node.without_some())),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", &[], de::IgnoredAny)?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct(name, &[], de::IgnoredAny)?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let this = if self.items().len() == length && length > 1 { self } else { self.plain()? };
        match this.node.group() {
            Some(group) if !group.has_keys() && group.items.len() == length => this.sequence(visitor),
            _ => Err(Error::new(
                "bad_value",
                format!("expected {length} values in parentheses, with commas between them"),
            )),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let wrapped =
            self.node.group().and_then(|group| group.only()).filter(|inner| self.in_variant && inner.group().is_some());
        let this = wrapped.map_or(self, |inner| self.child(inner));
        let round = this.node.group().is_none_or(|group| group.bracket == Bracket::Round);
        match this.name() {
            Some(found) if !this.in_variant && found != name => {
                Err(Error::new("bad_value", format!("expected `{name}(…)`, but found `{found}`")))
            }
            None if !round || this.node.group().is_none() => Err(this.mismatch(&"fields in (parentheses)")),
            _ => this.keyed(Some(fields), visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let this = self.plain()?;
        match this.name() {
            Some(_) => visitor.visit_enum(this).map_err(|error| error.at(this.node.span.clone())),
            None => Err(this.mismatch(&format!("one of {}", known.join(", ")).as_str())),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.name() {
            Some(name) => visitor.visit_str(name),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }
}

impl<'de> de::EnumAccess<'de> for Reader<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let name = StrDeserializer::<Error>::new(self.name().unwrap_or_default());
        Ok((seed.deserialize(name)?, Self { in_variant: true, ..self }))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.keyed(Some(&[]), de::IgnoredAny).map(|_| ())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.read(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_tuple(self, length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        self.keyed(Some(fields), visitor)
    }
}

struct Items<'a> {
    reader: Reader<'a>,
    rest: std::slice::Iter<'a, Item>,
    current: Option<&'a Item>,
    /// The known fields, where the items are those of a struct.
    fields: Option<&'static [&'static str]>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.current = self.rest.next();
        self.current.map(|item| self.reader.child(&item.value).read(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

impl<'de> de::MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        for item in self.rest.by_ref() {
            let Some(key) = &item.key else { continue };
            match (self.fields, &key.shape) {
                (Some(known), Shape::Word(name)) if !known.contains(&name.as_str()) => {
                    let error =
                        Error::new("unknown_field", format!("`{name}` is not a known field here, so it has no effect"));
                    self.reader.unknown.borrow_mut().push(error.suggest(name, known).at(key.span.clone()));
                }
                _ => {
                    self.current = Some(item);
                    return self.reader.child(key).read(seed).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let item = self.current.ok_or_else(|| Error::new("bad_value", "a value without a name"))?;
        self.reader.child(&item.value).read(seed)
    }
}
