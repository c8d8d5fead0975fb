//! Values that one pass leaves for a later one.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Write};
use std::sync::Arc;

use barrow_engine::Id;

/// Named, typed slots. A copy shares the values, so snapshots hold them for nothing.
#[derive(Clone, Debug, Default)]
pub struct Blackboard(BTreeMap<Id, Arc<dyn Value>>);

trait Value: Any + Debug + Send + Sync {
    fn type_name(&self) -> &'static str;
}

impl<T: Any + Debug + Send + Sync> Value for T {
    fn type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }
}

/// A slot of the blackboard, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its name.
    pub name: Id,
    /// The type of its value, without paths, such as `Vec<u32>`.
    pub type_name: String,
    /// The beginning of its value, on one line.
    pub summary: String,
}

/// Text that refuses more once it is long enough, so that a huge value costs no more than a small one.
struct Summary(String);

impl Write for Summary {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const LONGEST: usize = 160;
        text.chars().try_for_each(|letter| {
            let fits = self.0.len() < LONGEST;
            self.0.push(if fits { letter } else { '…' });
            if fits { Ok(()) } else { Err(fmt::Error) }
        })
    }
}

impl Blackboard {
    /// Puts a value in a slot, in place of whatever was there.
    pub fn insert<T: Any + Clone + Debug + Send + Sync>(&mut self, key: &str, value: T) {
        self.0.insert(key.into(), Arc::new(value));
    }

    /// The value in a slot, if it has this type.
    pub fn get<T: Any>(&self, key: &str) -> Option<&T> {
        (&**self.0.get(key)? as &dyn Any).downcast_ref()
    }

    /// Empties a slot, if its value has this type. A value of another type stays.
    pub fn take<T: Any + Clone + Send + Sync>(&mut self, key: &str) -> Option<T> {
        self.get::<T>(key)?;
        (self.0.remove(key)? as Arc<dyn Any + Send + Sync>).downcast().ok().map(Arc::unwrap_or_clone)
    }

    /// Every slot that holds a value, by name.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.0.iter().map(|(name, value)| {
            let words = Value::type_name(&**value).split_inclusive(['<', '(', '[', ' ', ',', '&']);
            let mut summary = Summary(String::new());
            // An error only says that the summary is full.
            let _ = write!(summary, "{value:?}");
            let type_name = words.filter_map(|word| word.rsplit("::").next()).collect();
            Slot { name: name.clone(), type_name, summary: summary.0 }
        })
    }

    /// The names of the slots that hold a value, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &Id> {
        self.0.keys()
    }
}
