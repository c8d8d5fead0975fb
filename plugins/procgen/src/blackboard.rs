//! Values that one pass leaves for a later one.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::Id;

/// Named, typed slots. A copy shares the values, so snapshots hold them for nothing.
#[derive(Clone, Debug, Default)]
pub struct Blackboard(BTreeMap<Id, Arc<dyn Any + Send + Sync>>);

impl Blackboard {
    /// Puts a value in a slot, in place of whatever was there.
    pub fn insert<T: Any + Clone + Send + Sync>(&mut self, key: &str, value: T) {
        self.0.insert(key.into(), Arc::new(value));
    }

    /// The value in a slot, if it has this type.
    pub fn get<T: Any>(&self, key: &str) -> Option<&T> {
        self.0.get(key)?.downcast_ref()
    }

    /// Empties a slot, if its value has this type. A value of another type stays.
    pub fn take<T: Any + Clone + Send + Sync>(&mut self, key: &str) -> Option<T> {
        self.get::<T>(key)?;
        self.0.remove(key)?.downcast().ok().map(Arc::unwrap_or_clone)
    }

    /// The names of the slots that hold a value, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &Id> {
        self.0.keys()
    }
}
