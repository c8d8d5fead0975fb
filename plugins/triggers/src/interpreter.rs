//! Runs triggers in answer to events. It keeps no state: all it knows, it asks of the stage.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use barrow_engine::{Id, hash};
use bevy_reflect::enums::Enum;
use serde::Serialize;

use crate::{Facts, Happening, Trigger};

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

/// What the interpreter decided about a trigger whose pattern matched an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It fires.
    Fires,
    /// It has fired before, and is not repeatable.
    Spent,
    /// The condition at this position, from 0, is the first that is false.
    ConditionFalse(usize),
    /// It passed at the depth limit.
    Suppressed,
    /// It would have passed, but the cascade has been stopped as a runaway.
    Stopped,
}

/// The count of one outside command's cascade. The stage starts a new one for each.
#[derive(Clone, Debug, Default)]
pub struct Cascade {
    passes: u32,
    is_stopped: bool,
    under_way: Vec<Id>,
}

/// The game as the interpreter sees it while it hears one event. Each call that changes something
/// is a command stamped with the trigger, and has had all its own events handled when it returns.
pub trait Stage {
    /// What its triggers can make happen. Notes name a consequence by its variant.
    type Consequence: Enum;

    /// What conditions ask, as it is now.
    fn facts(&self) -> impl Facts;
    /// The depth of the event being heard.
    fn depth(&self) -> u32;
    /// The current outside command's cascade.
    fn cascade(&mut self) -> &mut Cascade;
    /// Whether a trigger has been marked.
    fn has_fired(&self, trigger: &str) -> bool;
    /// Marks a trigger as fired.
    fn mark(&mut self, trigger: &Trigger<Self::Consequence>);
    /// Issues a consequence. A rejection gives its code.
    fn issue(&mut self, trigger: &Id, consequence: &Self::Consequence) -> Result<(), &'static str>;
    /// Writes a line of the journal.
    fn journal(&mut self, trigger: &Id, text: &Id);
    /// Leaves a note for the referee.
    fn note(&mut self, trigger: &Id, note: Note);
}

/// A project's triggers in document order, filed by what they watch.
#[derive(Clone, Debug, Default)]
pub struct Interpreter<C> {
    triggers: Vec<Trigger<C>>,
    /// By the hash of the subject, which is quicker to compare than a name. Patterns settle a collision.
    watching: BTreeMap<u64, Vec<usize>>,
}

impl<C> Interpreter<C> {
    /// Takes the triggers in document order.
    pub fn new(triggers: Vec<Trigger<C>>) -> Self {
        let mut watching: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (index, trigger) in triggers.iter().enumerate() {
            watching.entry(key(trigger.when.subject())).or_default().push(index);
        }
        Self { triggers, watching }
    }

    /// The triggers, in document order.
    pub fn triggers(&self) -> &[Trigger<C>] {
        &self.triggers
    }

    /// Lets every trigger answer one event, and tells `observe` of each verdict before it is carried out.
    pub fn hear<S: Stage<Consequence = C>>(
        &self,
        happening: &Happening,
        stage: &mut S,
        mut observe: impl FnMut(&Trigger<C>, Verdict, &S),
    ) {
        for trigger in self.matching(happening) {
            let (id, verdict) = (&trigger.id, judge(trigger, stage));
            observe(trigger, verdict, stage);
            match verdict {
                Verdict::Fires => fire(trigger, stage),
                Verdict::Suppressed => stage.note(id, Note::Suppressed { trigger: id.clone() }),
                Verdict::Stopped if !std::mem::replace(&mut stage.cascade().is_stopped, true) => {
                    let chain = stage.cascade().under_way.iter().chain([id]).cloned().collect();
                    stage.note(id, Note::Runaway { chain });
                }
                _ => {}
            }
        }
    }

    /// The triggers whose patterns match an event, in document order.
    pub fn matching(&self, happening: &Happening) -> impl Iterator<Item = &Trigger<C>> {
        let filed = |subject: u64| self.watching.get(&subject).map_or(&[][..], Vec::as_slice);
        let (subject, second) = happening.subjects();
        let (subject, second) = (key(subject), second.map(key));
        let mut candidates = Cow::Borrowed(filed(subject));
        if let Some(second) = second.filter(|second| *second != subject) {
            candidates.to_mut().extend(filed(second));
            candidates.to_mut().sort_unstable();
        }
        let triggers = (0..candidates.len()).map(move |turn| &self.triggers[candidates[turn]]);
        triggers.filter(|trigger| trigger.when.matches(happening))
    }
}

fn key(subject: &str) -> u64 {
    hash::of_bytes(subject.as_bytes())
}

fn judge<S: Stage>(trigger: &Trigger<S::Consequence>, stage: &mut S) -> Verdict {
    if !trigger.repeatable && stage.has_fired(&trigger.id) {
        return Verdict::Spent;
    }
    if let Some(position) = trigger.conditions.iter().position(|condition| !condition.holds(&stage.facts())) {
        return Verdict::ConditionFalse(position);
    }
    if stage.cascade().passes == FIRING_LIMIT {
        return Verdict::Stopped;
    }
    stage.cascade().passes += 1;
    if stage.depth() >= DEPTH_LIMIT { Verdict::Suppressed } else { Verdict::Fires }
}

fn fire<S: Stage>(trigger: &Trigger<S::Consequence>, stage: &mut S) {
    let id = &trigger.id;
    stage.cascade().under_way.push(id.clone());
    stage.mark(trigger);
    for (position, consequence) in trigger.consequences.iter().enumerate() {
        if let Err(code) = stage.issue(id, consequence) {
            stage.note(
                id,
                Note::Dropped { trigger: id.clone(), position, kind: consequence.variant_name().into(), code },
            );
        }
    }
    if let Some(text) = &trigger.journal {
        stage.journal(id, text);
    }
    stage.cascade().under_way.pop();
}
