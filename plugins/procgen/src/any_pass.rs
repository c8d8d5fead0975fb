//! A pass of any kind as a plain value: copied, compared, inspected, read and written.

use std::any::{Any, TypeId};
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use bevy_reflect::Reflect;
use serde::de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::catalogue::Registry;
use crate::{Kind, Pass, catalogue};

/// A pass of any kind, written `Name(parameters)`. Copies share it until one is changed.
#[derive(Clone)]
pub struct AnyPass {
    pass: Arc<dyn Pass>,
    kind: Option<&'static Kind>,
    /// What the inspector sees of a pass that is not in the catalogue.
    no_parameters: (),
}

impl AnyPass {
    pub(crate) fn of_kind(pass: Arc<dyn Pass>, kind: &'static Kind) -> Self {
        Self { pass, kind: Some(kind), no_parameters: () }
    }

    /// Its kind. A pass that was never registered has none: it runs, but cannot be saved or inspected.
    pub fn kind(&self) -> Option<&'static Kind> {
        self.kind
    }

    /// Its name for people.
    pub fn title(&self) -> &str {
        self.kind.map_or(self.pass.name(), |kind| kind.title)
    }

    /// Its parameters.
    pub fn as_reflect(&self) -> &dyn Reflect {
        self.kind.and_then(|kind| (kind.reflect)(self.as_any())).unwrap_or(&self.no_parameters)
    }

    /// Its parameters, to change them.
    pub fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        let Some(kind) = self.kind else { return &mut self.no_parameters };
        if Arc::get_mut(&mut self.pass).is_none() {
            self.pass = (kind.copy)(self.as_any());
        }
        Arc::get_mut(&mut self.pass).and_then(|pass| (kind.reflect_mut)(pass)).unwrap_or(&mut self.no_parameters)
    }

    /// The pass, if it has this type.
    pub fn downcast_ref<P: Pass>(&self) -> Option<&P> {
        self.as_any().downcast_ref()
    }

    fn as_any(&self) -> &dyn Any {
        &*self.pass
    }
}

impl<P: Pass> From<P> for AnyPass {
    fn from(pass: P) -> Self {
        Self { pass: Arc::new(pass), kind: Kind::of_type(TypeId::of::<P>()), no_parameters: () }
    }
}

impl Deref for AnyPass {
    type Target = dyn Pass;

    fn deref(&self) -> &dyn Pass {
        &*self.pass
    }
}

impl PartialEq for AnyPass {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pass, &other.pass)
            || self.kind.is_some_and(|kind| (kind.equal)(self.as_any(), other.as_any()))
    }
}

impl fmt::Debug for AnyPass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind.is_some() { self.as_reflect().debug(f) } else { f.write_str(self.name()) }
    }
}

impl Serialize for AnyPass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((kind, parameters)) = self.kind.and_then(|kind| Some((kind, (kind.serializable)(self.as_any())?)))
        else {
            return Err(ser::Error::custom(format!("the pass {} is not registered", self.name())));
        };
        serializer.serialize_newtype_variant("Pass", kind.number, kind.name, parameters)
    }
}

impl<'de> Deserialize<'de> for AnyPass {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Pass", Registry::current().names, ReadPass)
    }
}

struct ReadPass;

impl<'de> Visitor<'de> for ReadPass {
    type Value = AnyPass;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pass")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<AnyPass, A::Error> {
        let (kind, parameters) = access.variant_seed(ReadKind)?;
        parameters.newtype_variant_seed(ReadParameters(kind))
    }
}

struct ReadKind;

impl<'de> DeserializeSeed<'de> for ReadKind {
    type Value = &'static Kind;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for ReadKind {
    type Value = &'static Kind;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a pass")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Kind::named(name).ok_or_else(|| E::unknown_variant(name, Registry::current().names))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        let kind = catalogue().iter().copied().find(|kind| u64::from(kind.number) == number);
        kind.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(number), &self))
    }
}

struct ReadParameters(&'static Kind);

impl<'de> DeserializeSeed<'de> for ReadParameters {
    type Value = AnyPass;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<AnyPass, D::Error> {
        crate::passes::read(self.0, deserializer)
    }
}
