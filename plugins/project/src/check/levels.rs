//! What can be wrong within one level.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::EntityKind;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::grid::{Cell, ChunkGrid};
use barrow_engine::path::Path;
use barrow_engine::{Id, limits, path};

use crate::{Compiled, DocId, Level};

pub(super) fn check(compiled: &Compiled, doc: &DocId) -> Vec<Diagnostic> {
    let Some(level) = compiled.levels.get(&doc.id) else { return Vec::new() };
    let mut checker = Checker { compiled, level, file: doc.file(), findings: Vec::new() };
    match compiled.generated.get(&doc.id).map(|map| &map.failure) {
        // A pipeline that cannot run at all, or is missing, has its own finding.
        None if level.generated.is_some() => {}
        Some(Some(failure)) if failure.code != "pass_failed" => {}
        Some(Some(failure)) => checker.error("generation_failed", path!["generated"], failure.to_string()),
        _ => {
            checker.terrain();
            checker.entities();
            checker.areas();
            checker.layers();
            for conflict in compiled.conflicts.get(&doc.id).into_iter().flatten() {
                checker.warn("hand_edit_conflict", conflict.path.clone(), conflict.message.clone());
                checker.help("it is kept, and fits again when the map does; or move it, or discard it");
            }
            if compiled.project.manifest.start == doc.id {
                checker.start();
            }
        }
    }
    checker.findings
}

struct Checker<'a> {
    compiled: &'a Compiled,
    level: &'a Level,
    file: String,
    findings: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn error(&mut self, code: &'static str, path: Path, message: String) {
        self.findings.push(Diagnostic::error(code, &self.file, path, message));
    }

    fn warn(&mut self, code: &'static str, path: Path, message: String) {
        self.findings.push(Diagnostic::warning(code, &self.file, path, message));
    }

    fn help(&mut self, help: &str) {
        self.findings.last_mut().into_iter().for_each(|finding| finding.help = Some(help.to_owned()));
    }

    fn terrain(&mut self) {
        let kinds = self.compiled.project.manifest.terrain_kinds();
        let (mut met, mut last) = (BTreeSet::new(), None);
        for (key, chunk) in self.level.terrain.symbols().chunks() {
            for (cell, &symbol) in ChunkGrid::<char>::rect_of(key).cells().zip(chunk.iter()) {
                if last.replace(symbol) != Some(symbol) && met.insert(symbol) && kinds.get(symbol).is_none() {
                    self.error(
                        "unknown_terrain",
                        path!["terrain", cell.y as usize],
                        format!("the symbol `{symbol}` at {cell} is no kind of terrain"),
                    );
                    self.help("declare it under `terrain` in the project settings, or paint over it");
                }
            }
        }
    }

    fn entities(&mut self) {
        let (level, kinds) = (self.level, self.compiled.project.manifest.terrain_kinds());
        if level.entities.len() > limits::ENTITIES {
            return self.error(
                "limit",
                path!["entities"],
                format!("the level is past the limit of {} entities", limits::ENTITIES),
            );
        }
        let mut taken: BTreeMap<(Cell, bool), &Id> = BTreeMap::new();
        for (id, entity) in level.entities.iter() {
            let (at, place) = (entity.at, || path!["entities", id, "at"]);
            let symbol = level.terrain.get(at);
            if symbol.is_none() {
                let size = level.terrain.rect();
                self.error(
                    "off_the_map",
                    place(),
                    format!("{id} stands at {at}, off the map of {} by {} cells", size.w, size.h),
                );
                self.help("cells count from (0, 0) at the top left");
            } else if !kinds.walkable(symbol) && entity.kind.needs_floor() {
                self.warn("in_a_wall", place(), format!("{id} stands at {at}, where the party cannot walk"));
            }
            if let Some((_, is_door)) = entity.slot()
                && let Some(other) = taken.insert((at, is_door), id)
            {
                let both = if is_door { "doors" } else { "things to use" };
                self.error("shared_cell", place(), format!("{other} and {id} are two {both} on one cell, {at}"));
                self.help("move one of them");
            }
            self.fields(id, &entity.kind);
            if let EntityKind::Puzzle { puzzle: None, board, .. } = &entity.kind {
                self.findings.extend(super::puzzles::own_board(
                    &self.file,
                    path!["entities", id, "kind"],
                    board.as_deref(),
                ));
            }
            if entity.kind.gate().is_some_and(|gate| gate.consumes_under_not()) {
                self.error(
                    "consumes_under_not",
                    path!["entities", id, "kind", "gate"],
                    format!("the gate of {id} uses up an item under Not, where there is none to take"),
                );
                self.help("remove `consumes`");
            }
        }
    }

    /// The built-in game does nothing with these, so a misfit does not stop play.
    fn fields(&mut self, id: &Id, kind: &EntityKind) {
        let EntityKind::Custom { of, fields } = kind else { return };
        let Some(declared) = self.compiled.project.manifest.entity_types.get(of) else { return };
        for (name, value) in fields {
            let misfit = declared
                .fields
                .get(name)
                .map_or_else(|| Some(format!("is not a field of the type {of}")), |kind| kind.misfit(value));
            misfit.into_iter().for_each(|why| {
                self.warn("bad_field", path!["entities", id, "kind", "fields", name], format!("{name} of {id} {why}"))
            });
        }
    }

    fn layers(&mut self) {
        barrow_tiles::tree::problems(&self.level.layers)
            .into_iter()
            .for_each(|problem| self.error("bad_layer", path!["layers"], problem));
    }

    fn areas(&mut self) {
        let map = self.level.terrain.rect();
        for (id, area) in self.level.areas.iter() {
            if !area.touches(map) {
                self.warn("empty_area", path!["areas", id], format!("the area {id} holds no cell of the map"));
            }
        }
    }

    fn start(&mut self) {
        let starts: Vec<&Id> = self
            .level
            .entities
            .iter()
            .filter(|(_, entity)| entity.kind == EntityKind::Start)
            .map(|(id, _)| id)
            .collect();
        match starts[..] {
            [_] => {}
            [] => {
                self.error("start", path!["entities"], "this is the starting level, but it has no Start entity".into());
                self.help("place one where the party is to begin");
            }
            [first, second, ..] => {
                self.error(
                    "start",
                    path!["entities", second],
                    format!("the starting level has {} Start entities, {first} and {second} among them", starts.len()),
                );
                self.help("keep exactly one");
            }
        }
    }
}
