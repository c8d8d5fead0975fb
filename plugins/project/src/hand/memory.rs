//! The last few times that hand edits were laid on a map. Each frame and each stroke would else lay them all again.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use barrow_crawl::{Areas, Entities, TerrainKind};
use barrow_engine::Id;
use barrow_engine::shared::Shared;

use super::{HandEdits, Laid};

const KEPT: usize = 6;

/// All of a level and its project that bears on the laying.
#[derive(PartialEq)]
pub(super) struct Given {
    pub edits: Shared<HandEdits>,
    pub entities: Entities,
    pub areas: Areas,
    pub kinds: BTreeMap<char, TerrainKind>,
    /// The map's entities that are deleted or replaced.
    pub gone: Vec<Id>,
}

/// For each patch, why it is left out, if it is.
pub(super) type Harms = Vec<Option<String>>;

struct Laying {
    given: Given,
    laid: Laid,
    harms: Harms,
}

/// Clones share it.
#[derive(Clone, Default)]
pub(super) struct Memory(Arc<Mutex<VecDeque<Arc<Laying>>>>);

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memory")
    }
}

impl Memory {
    /// What came of the same before, or else what `lay` makes. That is told the harms of the first patches, as far as
    /// they are known.
    pub fn laid(&self, given: Given, lay: impl FnOnce(&Given, &[Option<String>]) -> (Laid, Harms)) -> Laid {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = all().clone();
        if let Some(same) = earlier.iter().find(|past| past.given == given) {
            return same.laid.clone();
        }
        let alike = earlier.iter().filter(|past| past.given.kinds == given.kinds && past.given.gone == given.gone);
        let known = alike.map(|past| {
            let shared =
                past.given.edits.patches.iter().zip(&given.edits.patches).take_while(|(then, now)| then == now);
            &past.harms[..shared.count()]
        });
        let (laid, harms) = lay(&given, known.max_by_key(|harms| harms.len()).unwrap_or_default());
        let mut all = all();
        all.push_front(Arc::new(Laying { given, laid: laid.clone(), harms }));
        all.truncate(KEPT);
        laid
    }
}
