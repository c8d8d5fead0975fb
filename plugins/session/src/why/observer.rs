//! Hears the interpreter's own verdicts, while the session's outside commands are run again.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use barrow_crawl::{Cause, Event, Listener, Table, Trigger};
use barrow_engine::Id;
use barrow_triggers::{Reading, Verdict};

use crate::Session;

/// The last verdict of one kind on a trigger.
pub(super) struct Judgement {
    pub verdict: Verdict,
    /// How often the trigger has had a verdict of this kind.
    pub times: usize,
    /// The event that it was asked about.
    pub cause: Cause,
    /// The length of the log at that moment, which is the index of its mark if it fired.
    pub at: usize,
    /// Its conditions at that moment.
    pub readings: Vec<Reading>,
}

/// For each trigger its judgements, the latest last.
pub(super) type Judgements = BTreeMap<Id, Vec<Judgement>>;

struct Observer(Mutex<Judgements>);

impl Observer {
    fn judgements(&self) -> MutexGuard<'_, Judgements> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, trigger: &Trigger, verdict: Verdict, table: &Table) {
        let mut all = self.judgements();
        let Some((judgements, cause)) = all.get_mut(&trigger.id).zip(table.cause()) else { return };
        let earlier = judgements.iter().position(|earlier| discriminant(&earlier.verdict) == discriminant(&verdict));
        let times = 1 + earlier.map_or(0, |earlier| judgements.remove(earlier).times);
        let readings = trigger.conditions.iter().map(|condition| condition.read(&table.game().facts())).collect();
        judgements.push(Judgement { verdict, times, cause, at: table.game().log().len(), readings });
    }
}

impl Listener for Observer {
    fn hear(&self, event: &Event, table: &mut Table) {
        table.answer(event, |trigger, verdict, table| self.note(trigger, verdict, table));
    }
}

/// What the interpreter made of some triggers, from the start of a session until now.
pub(super) fn observe(session: &Session, triggers: impl IntoIterator<Item = Id>) -> Judgements {
    let observer = Arc::new(Observer(Mutex::new(triggers.into_iter().map(|id| (id, Vec::new())).collect())));
    session.run_again(observer.clone());
    std::mem::take(&mut observer.judgements())
}
