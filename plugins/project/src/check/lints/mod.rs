//! Lints: things that are allowed, but are probably not what the designer meant.

mod animations;
mod cascades;
mod contradictions;
mod controls;
mod flags;
mod reach;
mod regions;
mod supplies;
mod town;

use std::collections::BTreeSet;

use barrow_crawl::{Consequence, EntityKind};
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::path;

use crate::fix::Fixes;
use crate::wiring::{Site, Subject, Wiring};
use crate::{Change, Compiled, DocId, Meant};

/// A finding on its way to becoming a warning.
struct Lint {
    code: &'static str,
    /// Its owner is what the designer can say is meant.
    site: Site,
    message: String,
    help: String,
    fixes: Vec<(String, DocId, Change)>,
}

impl Lint {
    fn new(code: &'static str, site: Site, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, site, message: message.into(), help: help.into(), fixes: Vec::new() }
    }

    fn about(mut self, subject: Subject) -> Self {
        self.site.owner = subject;
        self
    }

    /// Adds a fix in the document that has the finding.
    fn fix(mut self, title: impl Into<String>, change: Change) -> Self {
        self.fixes.push((title.into(), self.site.doc.clone(), change));
        self
    }
}

pub(super) fn check(compiled: &Compiled, has_errors: bool, fixes: &mut Fixes) -> Vec<Diagnostic> {
    let (project, wiring) = (&compiled.project, Wiring::of(compiled));
    let flags = compiled.flags();
    let mut lints = flags::check(compiled, &flags);
    lints.extend(contradictions::check(compiled, &wiring));
    lints.extend(cascades::check(compiled, &wiring));
    lints.extend(town::check(compiled, &wiring, &flags));
    lints.extend(supplies::check(compiled));
    lints.extend(animations::check(compiled));
    lints.extend(controls::check(project));
    let in_settings = |field: &str| Site { doc: DocId::manifest(), path: path![field], owner: Subject::Project };
    // A level that is missing or did not generate would make the rest seem cut off.
    if !has_errors {
        lints.extend(reach::check(compiled, &wiring));
        let mut entities = compiled.levels.values().flat_map(|level| level.entities.values());
        let can_win = wiring.triggers.iter().any(|wired| wired.trigger.consequences.contains(&Consequence::Win));
        if !can_win && !entities.any(|entity| entity.kind == EntityKind::Goal) {
            let message = "no level has a Goal, so the game cannot be won";
            lints.push(Lint::new("no_goal", in_settings("start"), message, "place one, or let a trigger win"));
        }
    }
    if project.manifest.party.iter().all(|member| member.hp == 0) {
        let message = "the party has no living member, so it can pick nothing up";
        lints.push(Lint::new("no_party", in_settings("party"), message, "add one in the project settings"));
    }

    let accepted: BTreeSet<&Meant> = project.manifest.meant.iter().collect();
    let finding = |lint: Lint| {
        let meant =
            Some(Meant { lint: lint.code.into(), about: lint.site.owner }).filter(|meant| !accepted.contains(meant))?;
        let finding =
            Diagnostic::warning(lint.code, lint.site.doc.file(), lint.site.path, lint.message).help(lint.help);
        let last_resort = ("Mark this as meant".to_owned(), DocId::manifest(), Change::Accept(meant));
        for (title, doc, change) in lint.fixes.into_iter().chain([last_resort]) {
            fixes.add(project, &finding, title, doc, change);
        }
        Some(finding)
    };
    lints.into_iter().filter_map(finding).collect()
}
