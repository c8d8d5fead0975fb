//! Flags whose writers and readers do not meet.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_triggers::FlagValue;

use super::Lint;
use crate::check::names::Speller;
use crate::wiring::{Flag, Read, Site, Subject, Written};
use crate::{Change, Compiled, DocId, Name};

pub(super) fn check(compiled: &Compiled, flags: &BTreeMap<Id, Flag>) -> Vec<Lint> {
    let mut linter = Linter { compiled, flags, speller: Speller::default(), meant: BTreeSet::new(), lints: Vec::new() };
    for (key, flag) in flags {
        if flag.writers.is_empty() {
            linter.unwritten(key, flag);
        }
        linter.values(key, flag);
    }
    flags.iter().filter(|(_, flag)| flag.readers.is_empty()).for_each(|(key, flag)| linter.unread(key, flag));
    linter.lints
}

struct Linter<'a> {
    compiled: &'a Compiled,
    flags: &'a BTreeMap<Id, Flag>,
    speller: Speller,
    /// Flags that some misspelt reader most likely meant. One slip gets one warning.
    meant: BTreeSet<&'a str>,
    lints: Vec<Lint>,
}

fn of_flag(code: &'static str, key: &Id, site: Site, message: String, help: impl Into<String>) -> Lint {
    Lint::new(code, site, message, help).about(Subject::Flag(key.clone()))
}

fn starting_false(key: &Id) -> (String, DocId, Change) {
    (format!("Let {key} start as false"), DocId::manifest(), Change::Start(key.clone(), FlagValue::Bool(false)))
}

impl<'a> Linter<'a> {
    fn nearest(&mut self, key: &Id, fits: impl Fn(&Flag) -> bool) -> Option<&'a str> {
        self.speller.nearest(key, self.flags.iter().filter(|(_, flag)| fits(flag)).map(|(key, _)| key.as_str()))
    }

    /// The fix that respells a flag at one place.
    fn respell(&self, site: &Site, old: &str, new: &str) -> Option<(String, DocId, Change)> {
        let name = Name::new(Names::Flag, None, old);
        let used = self
            .compiled
            .uses
            .within(&site.doc)
            .iter()
            .find(|used| used.name == name && used.path.starts_with(&site.path))?;
        Some((format!("Change {old} to {new}"), site.doc.clone(), Change::Name(vec![used.clone()], new.into())))
    }

    fn unwritten(&mut self, key: &Id, flag: &Flag) {
        // A starting value is a fine thing for a condition to read, but it emits no event for a pattern.
        let waits = |read: &Read| *read != Read::Field && (flag.start.is_none() || matches!(read, Read::Awaited(_)));
        for (site, read) in flag.readers.iter().filter(|(_, read)| waits(read)) {
            let near =
                self.nearest(key, |other| !other.writers.is_empty() || (flag.start.is_none() && other.start.is_some()));
            let help = near
                .map_or("write it with a lever or a consequence".to_owned(), |near| format!("did you mean {near}?"));
            let mut lint =
                of_flag("flag_never_written", key, site.clone(), format!("nothing writes the flag {key}"), help);
            if let Some((near, other)) = near.and_then(|near| Some((near, self.flags.get(near)?))) {
                self.meant.insert(near);
                // The spelling that has a starting value is the one that the designer chose.
                let stray = other
                    .writers
                    .first()
                    .filter(|_| flag.start.is_some() && other.start.is_none() && other.readers.is_empty());
                lint.fixes.extend(match stray {
                    Some((writer, _)) => {
                        lint.help = format!("{} writes {near}; was that meant to be {key}?", writer.owner);
                        self.respell(writer, near, key)
                    }
                    None => self.respell(site, key, near),
                });
            }
            lint.fixes.extend((*read == Read::Equals(FlagValue::Bool(false))).then(|| starting_false(key)));
            self.lints.push(lint);
        }
    }

    fn unread(&mut self, key: &Id, flag: &Flag) {
        let Some((site, _)) = flag.writers.first().filter(|_| !self.meant.contains(key.as_str())) else { return };
        let near = self.nearest(key, |other| !other.readers.is_empty());
        let help = near.map_or("let a trigger or a gate read it".to_owned(), |near| format!("did you mean {near}?"));
        let mut lint = of_flag(
            "flag_never_read",
            key,
            site.clone(),
            format!("the flag {key} is written, but nothing reads it"),
            help,
        );
        lint.fixes.extend(near.and_then(|near| self.respell(site, key, near)));
        self.lints.push(lint);
    }

    fn values(&mut self, key: &Id, flag: &Flag) {
        let counts = flag.writers.iter().any(|(_, written)| matches!(written, Written::Added(_)));
        let fixed = flag.writers.iter().filter(|(_, written)| !matches!(written, Written::Added(_)));
        let written: BTreeSet<FlagValue> =
            fixed.flat_map(|(_, written)| <[_; 2]>::from(written.values().into_inner())).collect();
        for (site, read) in &flag.readers {
            let (least, most, start) = match read {
                Read::Awaited(Some(value)) => (value.clone(), value.clone(), None),
                Read::Equals(value) => (value.clone(), value.clone(), flag.start.as_ref()),
                Read::AtLeast(least) => (FlagValue::Int(*least), FlagValue::Int(i64::MAX), flag.start.as_ref()),
                Read::Awaited(None) | Read::Field => continue,
            };
            let is_met = if flag.writers.is_empty() {
                // It is a switch of the project settings, which may stand either way, or has another finding.
                start.is_none_or(|start| discriminant(start) == discriminant(&least))
            } else if *read == Read::Equals(FlagValue::Bool(false)) && start.is_none() {
                let message = format!("{key} is compared with false, but has no starting value");
                let help = "until it is written, a flag equals nothing, not even false";
                let lint = of_flag("flag_needs_start", key, site.clone(), message, help);
                self.lints.push(Lint { fixes: vec![starting_false(key)], ..lint });
                continue;
            } else {
                (counts && matches!(least, FlagValue::Int(_)))
                    || written.range(&least..=&most).next().is_some()
                    || start.is_some_and(|start| (&least..=&most).contains(&start))
            };
            if is_met {
                continue;
            }
            let held: Vec<&FlagValue> =
                written.iter().rev().chain(start.filter(|start| !written.contains(start))).take(5).collect();
            let words: Vec<String> =
                held.iter().map(ToString::to_string).chain(counts.then(|| "a count".to_owned())).collect();
            let never = if matches!(read, Read::AtLeast(_)) { "never a number of at least" } else { "never" };
            let help = format!("it is given {}; true, 1 and \"1\" are three values", words.join(", "));
            let mut lint =
                Lint::new("flag_value_never_written", site.clone(), format!("the flag {key} is {never} {least}"), help);
            for value in held.into_iter().filter(|_| !matches!(read, Read::AtLeast(_))) {
                lint = lint.fix(
                    format!("Change {least} to {value}"),
                    Change::Value([site.path.clone(), path!["value"]].concat(), value.clone()),
                );
            }
            self.lints.push(lint);
        }
    }
}
