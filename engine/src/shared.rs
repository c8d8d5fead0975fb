//! Values that copies of a project share until one of them writes.

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectMut, ReflectOwned, ReflectRef,
    TypeInfo, TypePath, TypeRegistration, TypeRegistry, Typed,
};
use serde::{Deserialize, Serialize};

/// A value behind a pointer. A clone shares it, writing through it copies it first if it is shared,
/// and comparing two that share costs nothing. Files and reflection see only the value.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    /// Puts a value behind a pointer.
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }

    /// The pointer itself.
    pub fn arc(&self) -> Arc<T> {
        self.0.clone()
    }

    /// Whether both are the very same copy. If so they are equal; if not they may still be.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || *self.0 == *other.0
    }
}

impl<T: Eq> Eq for Shared<T> {}

impl<T: Clone> Shared<T> {
    fn unshared(self) -> Box<T> {
        Box::new(Arc::unwrap_or_clone(self.0))
    }
}

macro_rules! forward {
    (owned: $($owned:ident -> $a:ty),*; shared: $($shared:ident -> $b:ty),*; mutable: $($mutable:ident($($arg:ident: $type:ty)?) -> $c:ty),*) => {
        $(fn $owned(self: Box<Self>) -> $a { T::$owned(self.unshared()) })*
        $(fn $shared(&self) -> $b { T::$shared(self) })*
        $(fn $mutable(&mut self, $($arg: $type)?) -> $c { T::$mutable(self, $($arg)?) })*
    };
}

impl<T: Reflect + TypePath + Clone> PartialReflect for Shared<T> {
    forward! {
        owned: into_partial_reflect -> Box<dyn PartialReflect>, reflect_owned -> ReflectOwned,
            try_into_reflect -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>>;
        shared: get_represented_type_info -> Option<&'static TypeInfo>, as_partial_reflect -> &dyn PartialReflect,
            try_as_reflect -> Option<&dyn Reflect>, reflect_ref -> ReflectRef<'_>;
        mutable: as_partial_reflect_mut() -> &mut dyn PartialReflect, try_as_reflect_mut() -> Option<&mut dyn Reflect>,
            reflect_mut() -> ReflectMut<'_>, try_apply(value: &dyn PartialReflect) -> Result<(), ApplyError>
    }

    fn reflect_partial_eq(&self, other: &dyn PartialReflect) -> Option<bool> {
        T::reflect_partial_eq(self, other)
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, bevy_reflect::ReflectCloneError> {
        Ok(Box::new(T::clone(self)))
    }
}

impl<T: Reflect + Typed + TypePath + Clone> Reflect for Shared<T> {
    forward! {
        owned: into_any -> Box<dyn Any>, into_reflect -> Box<dyn Reflect>;
        shared: as_any -> &dyn Any, as_reflect -> &dyn Reflect;
        mutable: as_any_mut() -> &mut dyn Any, as_reflect_mut() -> &mut dyn Reflect,
            set(value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>>
    }
}

impl<T: FromReflect + Typed + TypePath + Clone> FromReflect for Shared<T> {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        T::from_reflect(value).map(Self::new)
    }
}

impl<T: TypePath> TypePath for Shared<T> {
    fn type_path() -> &'static str {
        T::type_path()
    }

    fn short_type_path() -> &'static str {
        T::short_type_path()
    }
}

impl<T: Typed + Clone> Typed for Shared<T> {
    fn type_info() -> &'static TypeInfo {
        T::type_info()
    }
}

impl<T: GetTypeRegistration> GetTypeRegistration for Shared<T> {
    fn get_type_registration() -> TypeRegistration {
        T::get_type_registration()
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<T>();
    }
}
