//! From Rust data to the tree.

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::Error;
use super::tree::{Bracket, Group, Item, Node, Shape};

/// The tree of a value. Only the outermost struct keeps its name.
pub fn to_tree<T: Serialize>(value: &T) -> Result<Node, Error> {
    value.serialize(Writer { place: Place::Root })
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Root,
    Inner,
    /// The one field of this variant. A struct there is written flat: `Door(open: true)`.
    Variant(&'static str),
}

#[derive(Clone, Copy)]
struct Writer {
    place: Place,
}

const INNER: Writer = Writer { place: Place::Inner };

impl Writer {
    fn finish(self, node: impl Into<Node>) -> Result<Node, Error> {
        let Place::Variant(name) = self.place else { return Ok(node.into()) };
        let mut wrapper = INNER.open(Some(name), Bracket::Round);
        wrapper.group.items.push(Item { key: None, value: node.into(), comma: None });
        wrapper.close()
    }

    fn open(self, name: Option<&str>, bracket: Bracket) -> Builder {
        Builder {
            writer: self,
            key: None,
            group: Group { name: name.map(Into::into), bracket, inside: 0..0, items: Vec::new() },
        }
    }
}

macro_rules! numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method(self, value: $type) -> Result<Node, Error> {
            self.finish(Shape::Number(format!("{value:?}").into()))
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Node;
    type Error = Error;
    type SerializeSeq = Builder;
    type SerializeTuple = Builder;
    type SerializeTupleStruct = Builder;
    type SerializeTupleVariant = Builder;
    type SerializeMap = Builder;
    type SerializeStruct = Builder;
    type SerializeStructVariant = Builder;

    numbers!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_f32 f32);
    numbers!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_f64 f64);

    fn serialize_bool(self, value: bool) -> Result<Node, Error> {
        self.finish(Shape::Bool(value))
    }

    fn serialize_char(self, value: char) -> Result<Node, Error> {
        self.finish(Shape::Char(value))
    }

    fn serialize_str(self, value: &str) -> Result<Node, Error> {
        self.finish(Shape::Text(value.into()))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<Node, Error> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<Node, Error> {
        self.finish(Shape::Word("None".into()))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Node, Error> {
        self.finish(value.serialize(INNER)?)
    }

    fn serialize_unit(self) -> Result<Node, Error> {
        self.serialize_unit_struct("")
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<Node, Error> {
        self.serialize_struct(name, 0)?.close()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Node, Error> {
        self.finish(Shape::Word(variant.into()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<Node, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Node, Error> {
        self.finish(value.serialize(Writer { place: Place::Variant(variant) })?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Builder, Error> {
        Ok(self.open(None, Bracket::Square))
    }

    fn serialize_tuple(self, _: usize) -> Result<Builder, Error> {
        Ok(self.open(None, Bracket::Round))
    }

    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<Builder, Error> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Builder, Error> {
        Ok(self.open(Some(variant), Bracket::Round))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Builder, Error> {
        Ok(self.open(None, Bracket::Curly))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Builder, Error> {
        let name = match self.place {
            Place::Root => Some(name),
            Place::Variant(variant) => Some(variant),
            Place::Inner => None,
        };
        Ok(INNER.open(name, Bracket::Round))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Builder, Error> {
        Ok(self.open(Some(variant), Bracket::Round))
    }
}

struct Builder {
    writer: Writer,
    group: Group,
    key: Option<Node>,
}

impl Builder {
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.group.items.push(Item { key: self.key.take(), value: value.serialize(INNER)?, comma: None });
        Ok(())
    }

    fn close(self) -> Result<Node, Error> {
        self.writer.finish(Shape::Group(self.group))
    }
}

macro_rules! builds {
    ($($kind:ident $method:ident($($name:ident)?)),*) => {$(
        impl ser::$kind for Builder {
            type Ok = Node;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result<(), Error> {
                $(self.key = Some(Shape::Word($name.into()).into());)?
                self.push(value)
            }

            fn end(self) -> Result<Node, Error> {
                self.close()
            }
        }
    )*};
}

builds!(SerializeSeq serialize_element(), SerializeTuple serialize_element());
builds!(SerializeTupleStruct serialize_field(), SerializeTupleVariant serialize_field());
builds!(SerializeStruct serialize_field(name), SerializeStructVariant serialize_field(name));

impl ser::SerializeMap for Builder {
    type Ok = Node;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = Some(key.serialize(INNER)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.push(value)
    }

    fn end(self) -> Result<Node, Error> {
        self.close()
    }
}
