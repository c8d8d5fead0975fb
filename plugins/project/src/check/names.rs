//! Everything that is named must exist.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::diagnostic::{Diagnostic, Severity};
use barrow_engine::meta::Names;
use barrow_engine::text::nearest;

use super::finding;
use crate::fix::Fixes;
use crate::{Change, Compiled, DocId, DocKind, Use};

/// Suggests spellings. Each costs a comparison with every known name, so only the first findings get one.
#[derive(Default)]
pub(super) struct Speller {
    compared: usize,
}

impl Speller {
    const MOST_COMPARISONS: usize = 10_000;

    pub fn nearest<'a>(&mut self, name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let may = self.compared < Self::MOST_COMPARISONS;
        self.compared += 1;
        may.then(|| nearest(name, known.inspect(|_| self.compared += 1))).flatten()
    }
}

/// `unread` says whether a document's file is there but could not be read.
pub(super) fn check(compiled: &Compiled, unread: &dyn Fn(&DocId) -> bool, fixes: &mut Fixes) -> Vec<Diagnostic> {
    let project = &compiled.project;
    let mut known: BTreeMap<(Names, Option<&Id>), BTreeSet<Id>> = BTreeMap::new();
    let (mut findings, mut speller) = (Vec::new(), Speller::default());
    for used in compiled.uses.iter() {
        let (name, noun) = (&used.name, used.wants.noun());
        let level = name.level.as_ref();
        // A level that is missing or did not generate has a finding of its own.
        let level_is_whole = |id| {
            compiled.levels.get(id).is_some_and(|level| {
                level.generated.is_none() || compiled.generated.get(id).is_some_and(|map| map.failure.is_none())
            })
        };
        if (used.wants.is_in_level() && !level.is_some_and(level_is_whole)) || is_taken_on_trust(used) {
            continue;
        }
        let names = known
            .entry((used.wants, level))
            .or_insert_with(|| project.known(used.wants, level, Some(compiled)).into_iter().collect());
        let is_unread =
            || DocKind::MANY.iter().any(|kind| kind.names() == Some(name.kind) && unread(&kind.id(name.id.clone())));
        if let Some(on_map) = super::generated::is_on_map(compiled, used)
            && on_map != names.contains(&name.id)
        {
            findings.extend(super::generated::mismatch(used, on_map, code(used.wants)));
            continue;
        }
        if names.contains(&name.id) || is_unread() {
            continue;
        }
        let on_level =
            level.filter(|_| name.kind.is_in_level()).map(|it| format!(" in the level {it}")).unwrap_or_default();
        let entity = level.and_then(|level| compiled.levels.get(level)?.entities.get(&name.id));
        let message = match entity.map(|entity| &entity.kind) {
            _ if name.id.is_empty() => format!("no {noun} is chosen"),
            Some(kind) if used.wants == Names::Door && !matches!(kind, EntityKind::Door(_)) => {
                format!("{}{on_level} is not a door", name.id)
            }
            _ => format!("there is no {noun} named {}{on_level}", name.id),
        };
        let mut found = finding(code(used.wants), &used.doc, used.path.clone(), message);
        if matches!(
            name.kind,
            Names::Flag | Names::Dungeon | Names::Effect | Names::Timer | Names::Sprite | Names::Image | Names::Tileset
        ) || matches!(name.kind, Names::Animation | Names::Clips | Names::State)
            || is_in_disabled_pass(compiled, used)
        {
            found.severity = Severity::Warning;
        }
        let near = speller.nearest(&name.id, names.iter().map(Id::as_str));
        found.help = near.map(|near| format!("did you mean {near}?"));
        if let Some(near) = near {
            let change = Change::Name(vec![used.clone()], near.into());
            fixes.add(project, &found, format!("Change {} to {near}", name.id), used.doc.clone(), change);
        }
        findings.push(found);
    }
    findings
}

/// Art is checked where it is loaded, fields with their entity, and clips and parameters with their graph.
/// The built-in tileset is no document.
fn is_taken_on_trust(used: &Use) -> bool {
    matches!(used.wants, Names::Sprite | Names::Image | Names::Field | Names::Choice | Names::Clip | Names::Parameter)
        || (used.wants == Names::Tileset && used.name.id == barrow_tiles::Art::BUILT_IN)
}

fn is_in_disabled_pass(compiled: &Compiled, used: &Use) -> bool {
    let pipeline = compiled.project.pipelines.get(&used.doc.id).filter(|_| used.doc.kind == DocKind::Pipeline);
    let entry = |index: &usize| pipeline?.passes.get(*index);
    matches!(used.path.get(1), Some(barrow_engine::path::Step::Index(index)) if entry(index).is_some_and(|entry| !entry.enabled))
}

fn code(kind: Names) -> &'static str {
    match kind {
        Names::Flag => "unknown_flag",
        Names::Item => "unknown_item",
        Names::Monster => "unknown_monster",
        Names::Effect => "unknown_effect",
        Names::Timer => "unknown_timer",
        Names::Dungeon => "unknown_dungeon",
        Names::Level => "unknown_level",
        Names::Area => "unknown_area",
        Names::Entity => "unknown_entity",
        Names::Door => "unknown_door",
        Names::Trigger => "unknown_trigger",
        Names::Pipeline => "unknown_pipeline",
        Names::Puzzle => "unknown_puzzle",
        Names::Tileset => "unknown_tileset",
        Names::Sprite => "unknown_sprite",
        Names::Image => "unknown_image",
        Names::EntityType => "unknown_entity_type",
        Names::Field => "unknown_field",
        Names::Choice => "unknown_choice",
        Names::Animation => "unknown_animation",
        Names::Clips => "unknown_clips",
        Names::Clip => "missing_clip",
        Names::State => "unknown_state",
        Names::Parameter => "missing_parameter",
    }
}
