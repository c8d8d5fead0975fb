//! Why a trigger fired or did not, why a door is shut, and why a flag has its value.
//!
//! The verdicts are the interpreter's own: a question runs the session's outside commands again
//! with an observer, so play pays nothing for it. To ask about an earlier moment, seek a
//! [`crate::Replay`] there and ask about its session.

mod cascade;
mod conditions;
mod line;
mod observer;
mod things;
mod trigger;

use barrow_engine::meta::Names;
use barrow_engine::{Id, text};
use barrow_project::Compiled;
pub use line::{Line, Link, Topic};
use serde::Serialize;

use crate::Session;

/// What a designer wants explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Why did this trigger fire, or why did it not?
    Trigger(Id),
    /// Why is this door shut, or open?
    Door {
        /// The level that has it.
        level: Id,
        /// The door.
        door: Id,
    },
    /// Why does this flag have its value?
    Flag(Id),
}

/// The heart of an answer, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The trigger has fired.
    Fired,
    /// No event has matched the trigger's pattern.
    NoMatchingEvent,
    /// The last time that one did, a condition was false.
    ConditionFalse,
    /// The last time that one did, the trigger was cut off at the depth limit or in a runaway.
    DepthLimit,
    /// The door is open, or hidden.
    Open,
    /// The door is secret, and has not been found.
    Secret,
    /// The door is locked.
    Locked,
    /// The door's gate would refuse.
    GateRefused,
    /// The door must be forced.
    Stuck,
    /// The door is closed, and nothing keeps the party from opening it.
    Closed,
    /// The flag has been written.
    Written,
    /// The flag has not been written. It may have a starting value.
    NeverWritten,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Its heart.
    pub reason: Reason,
    /// The answer in one sentence, with the evidence under it.
    pub explanation: Line,
}

/// Answers a question about a session as it stands. `compiled` is what it is played on. An error
/// says that there is no such thing, with the nearest name. It takes as long as running the rules
/// from the start does.
pub fn why(compiled: &Compiled, session: &Session, question: &Question) -> Result<Answer, String> {
    let inquiry = Inquiry { compiled, session };
    match question {
        Question::Trigger(id) => inquiry.trigger(id, &observer::observe(session, [id.clone()])),
        Question::Door { level, door } => inquiry.door(level, door),
        Question::Flag(key) => inquiry.flag(key),
    }
}

struct Inquiry<'a> {
    compiled: &'a Compiled,
    session: &'a Session,
}

impl Inquiry<'_> {
    fn unknown(&self, kind: Names, level: Option<&Id>, id: &Id) -> String {
        let known = self.compiled.project.known(kind, level, Some(self.compiled));
        let near = text::nearest(id, known.iter().map(Id::as_str)).map(|near| format!("; did you mean {near}?"));
        let on_level = level.map(|level| format!(" in the level {level}")).unwrap_or_default();
        format!("there is no {} named {id}{on_level}{}", kind.noun(), near.unwrap_or_default())
    }
}
