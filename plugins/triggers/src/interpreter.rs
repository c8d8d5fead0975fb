//! Runs triggers in answer to events. It keeps no state: all it knows, it asks of the stage.

use std::collections::BTreeMap;
use std::fmt;

use barrow_engine::Id;
use serde::Serialize;

use crate::{Consequence, Facts, Happening, Trigger};

/// A trigger that passes on an event of this depth is suppressed.
pub const DEPTH_LIMIT: u32 = 5;
/// After this many firings and suppressions within one outside command, nothing new fires.
pub const FIRING_LIMIT: u32 = 100_000;

/// A remark for the referee on something that did not happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Note {
    /// The consequence at this position (from 0), of this kind, was rejected with this code.
    Dropped { trigger: Id, position: usize, kind: Id, code: &'static str },
    /// The trigger passed at the depth limit. It is not marked, so it can still fire later.
    Suppressed { trigger: Id },
    /// The cascade was stopped while these triggers were setting each other off, outermost first.
    Runaway { chain: Vec<Id> },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dropped { trigger, position, kind, code } => {
                write!(f, "{trigger}: consequence {position} ({kind}) was dropped: {code}")
            }
            Self::Suppressed { trigger } => write!(f, "{trigger} was suppressed at depth {DEPTH_LIMIT}"),
            Self::Runaway { chain } => {
                write!(f, "stopped after {FIRING_LIMIT} firings, in the loop {}", chain.join(" > "))
            }
        }
    }
}

/// The count of one outside command's cascade. The stage starts a new one for each.
#[derive(Clone, Debug, Default)]
pub struct Cascade {
    passes: u32,
    under_way: Vec<Id>,
}

/// The game as the interpreter sees it while it hears one event. Each call that changes something
/// is a command stamped with the trigger, and has had all its own events handled when it returns.
pub trait Stage: Facts {
    /// The depth of the event being heard.
    fn depth(&self) -> u32;
    /// The current outside command's cascade.
    fn cascade(&mut self) -> &mut Cascade;
    /// Whether a trigger has been marked.
    fn has_fired(&self, trigger: &str) -> bool;
    /// Marks a trigger as fired.
    fn mark(&mut self, trigger: &Trigger);
    /// Issues a consequence. A rejection gives its code.
    fn issue(&mut self, trigger: &Id, consequence: &Consequence) -> Result<(), &'static str>;
    /// Writes a line of the journal.
    fn journal(&mut self, trigger: &Id, text: &Id);
    /// Leaves a note for the referee.
    fn note(&mut self, trigger: &Id, note: Note);
}

/// A project's triggers in document order, filed by what they watch.
#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    triggers: Vec<Trigger>,
    watching: BTreeMap<Id, Vec<usize>>,
}

impl Interpreter {
    /// Takes the triggers in document order.
    pub fn new(triggers: Vec<Trigger>) -> Self {
        let mut watching: BTreeMap<Id, Vec<usize>> = BTreeMap::new();
        for (index, trigger) in triggers.iter().enumerate() {
            watching.entry(trigger.when.subject().into()).or_default().push(index);
        }
        Self { triggers, watching }
    }

    /// The triggers, in document order.
    pub fn triggers(&self) -> &[Trigger] {
        &self.triggers
    }

    /// Lets every trigger answer one event.
    pub fn hear(&self, happening: &Happening, stage: &mut impl Stage) {
        let filed = |subject: &str| self.watching.get(subject).map_or(&[][..], Vec::as_slice);
        let (subject, second) = happening.subjects();
        let mut both = Vec::new();
        let candidates = second.filter(|second| *second != subject).map_or(filed(subject), |second| {
            both = [filed(subject), filed(second)].concat();
            both.sort_unstable();
            &both
        });
        for trigger in candidates.iter().map(|index| &self.triggers[*index]) {
            if stage.cascade().passes > FIRING_LIMIT {
                return;
            }
            let ready = trigger.when.matches(happening) && (trigger.repeatable || !stage.has_fired(&trigger.id));
            if ready && trigger.conditions.iter().all(|condition| condition.holds(stage)) {
                pass(trigger, stage);
            }
        }
    }
}

fn pass(trigger: &Trigger, stage: &mut impl Stage) {
    let id = &trigger.id;
    let cascade = stage.cascade();
    cascade.passes += 1;
    if cascade.passes > FIRING_LIMIT {
        let chain = cascade.under_way.iter().chain([id]).cloned().collect();
        return stage.note(id, Note::Runaway { chain });
    }
    if stage.depth() >= DEPTH_LIMIT {
        return stage.note(id, Note::Suppressed { trigger: id.clone() });
    }
    stage.cascade().under_way.push(id.clone());
    stage.mark(trigger);
    for (position, consequence) in trigger.consequences.iter().enumerate() {
        if let Err(code) = stage.issue(id, consequence) {
            stage.note(id, Note::Dropped { trigger: id.clone(), position, kind: consequence.kind().into(), code });
        }
    }
    if let Some(text) = &trigger.journal {
        stage.journal(id, text);
    }
    stage.cascade().under_way.pop();
}
