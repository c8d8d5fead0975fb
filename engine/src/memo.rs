//! Answers that are worked out again only when their question has changed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::jobs::Progress;

type Answers<K, Q, V> = BTreeMap<K, Arc<(Q, V)>>;

/// For each key, the last question and its answer. Clones share it.
pub struct Memo<K, Q, V>(Arc<Mutex<Answers<K, Q, V>>>);

impl<K, Q, V> Default for Memo<K, Q, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, Q, V> Clone for Memo<K, Q, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K, Q, V> fmt::Debug for Memo<K, Q, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memo")
    }
}

impl<K: Ord + Clone, Q: PartialEq, V: Clone> Memo<K, Q, V> {
    fn all(&self) -> MutexGuard<'_, Answers<K, Q, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The answer as it was, or else what `work` makes. Cancelled work may have stopped half way, and is not kept.
    pub fn answer(&self, key: &K, question: Q, progress: &Progress, work: impl FnOnce(&Q) -> V) -> V {
        let last = self.all().get(key).cloned();
        if let Some((_, answer)) = last.as_deref().filter(|(asked, _)| *asked == question) {
            return answer.clone();
        }
        let answer = work(&question);
        if !progress.is_cancelled() {
            self.all().insert(key.clone(), Arc::new((question, answer.clone())));
        }
        answer
    }

    /// One that knows what this knows now, and shares nothing that either learns later.
    pub fn fork(&self) -> Self {
        Self(Arc::new(self.all().clone().into()))
    }

    /// Forgets the keys that fail a test.
    pub fn retain(&self, keep: impl Fn(&K) -> bool) {
        self.all().retain(|key, _| keep(key));
    }
}
