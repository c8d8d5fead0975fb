//! From documents to playable content: generate the maps, check everything, and file it for the rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_crawl::{Content, Floor, Interpreter};
use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Progress;
use barrow_engine::memo::Memo;
use barrow_engine::shared::Shared;
use barrow_hexweb::Puzzle;
use barrow_procgen::{Map, Pipeline, Sources};
use rayon::prelude::*;

use crate::fix::Fixes;
use crate::hand::{Base, Conflict};
use crate::{DocId, DocKind, Document, Level, Project, Uses, check};

/// Remembers each generated level's map, each puzzle's verdict and the names in each document, so that a check
/// after an edit goes only through what has changed. Clones share the memory.
#[derive(Clone, Debug, Default)]
pub struct Generator {
    maps: Memo<Id, (u64, Shared<Pipeline>, Sources), Base>,
    pub(crate) verdicts: Memo<Id, Shared<Puzzle>, Vec<Diagnostic>>,
    pub(crate) walks: Memo<DocId, Document, check::Walked>,
}

impl Generator {
    /// The map of a generated level whose pipeline exists.
    pub fn base(&self, project: &Project, level: &Id, progress: &Progress) -> Option<Base> {
        let from = project.levels.get(level)?.generated.as_ref()?;
        let pipeline = project.pipelines.get(&from.pipeline)?;
        let question = (from.seed, pipeline.clone(), project.sources_for(pipeline));
        Some(self.maps.answer(level, question, progress, |(seed, pipeline, sources)| {
            let mut map = pipeline.run_with(*seed, sources, progress);
            map.settle_in(level);
            Base::new(map)
        }))
    }

    fn forget_all_but(&self, project: &Project) {
        self.maps.retain(|level| project.levels.contains_key(level));
        self.verdicts.retain(|puzzle| project.puzzles.contains_key(puzzle));
        self.walks.retain(|doc| project.get(doc).is_some());
    }
}

/// All that follows from a project.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The project that it was made of.
    pub project: Project,
    /// The play seed whose maps it has.
    pub play_seed: u64,
    /// Errors first, then warnings.
    pub findings: Vec<Diagnostic>,
    /// Every place that names something.
    pub uses: Uses,
    /// The map of each generated level.
    pub generated: BTreeMap<Id, Arc<Map>>,
    /// Those maps as hand edits are laid on them.
    pub bases: BTreeMap<Id, Base>,
    /// The hand edits of each generated level that do not fit its map.
    pub conflicts: BTreeMap<Id, Vec<Conflict>>,
    /// Each level as it is played.
    pub levels: BTreeMap<Id, Shared<Level>>,
    /// The triggers that are played only as stamps' copies, each with its prefab.
    pub prefab_triggers: BTreeMap<Id, Id>,
    pub(crate) fixes: Fixes,
    pub(crate) content: Arc<Content>,
    generator: Generator,
}

impl Compiled {
    /// The errors that stop play. Those in scenarios do not.
    pub fn blockers(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_scenario =
            |finding: &Diagnostic| DocId::of_file(&finding.file).is_some_and(|doc| doc.kind == DocKind::Scenario);
        self.findings.iter().filter(move |finding| finding.is_error() && !is_scenario(finding))
    }

    /// Compiles a changed copy of the project that is only to be played, so without the lints. What is the same in it is
    /// not generated or gone through again.
    pub fn variant(&self, project: &Project, from_files: Vec<Diagnostic>) -> Self {
        let Generator { maps, verdicts, walks } = &self.generator;
        let generator = Generator { maps: maps.fork(), verdicts: verdicts.fork(), walks: walks.fork() };
        compile_with(project, from_files, (&generator, &Progress::default()), false)
    }

    /// The content, unless an error stops play.
    pub fn content(&self) -> Option<&Arc<Content>> {
        self.blockers().next().is_none().then_some(&self.content)
    }
}

/// Checks and compiles a project. `from_files` are the findings of reading it, which join the rest.
pub fn compile(project: &Project, from_files: Vec<Diagnostic>, generator: &Generator, progress: &Progress) -> Compiled {
    compile_with(project, from_files, (generator, progress), true)
}

fn compile_with(
    project: &Project,
    from_files: Vec<Diagnostic>,
    (generator, progress): (&Generator, &Progress),
    with_lints: bool,
) -> Compiled {
    generator.forget_all_but(project);
    let past_limit = check::generated_past_limit(project);
    let built: Vec<_> = (project.levels.par_iter())
        .map(|(id, level)| {
            let (level, made) = match past_limit.is_none().then(|| generator.base(project, id, progress)).flatten() {
                Some(base) => {
                    let laid = level.laid_on(&base, project.manifest.terrain_kinds());
                    (Shared::new(laid.level), Some((base, laid.conflicts)))
                }
                None => (level.clone(), None),
            };
            let name = if level.name.is_empty() { id } else { &level.name };
            let floor = Floor::new(
                name.clone(),
                level.dungeon.clone(),
                level.terrain.clone(),
                level.areas.clone(),
                level.entities.clone(),
            );
            (id, made, level, floor)
        })
        .collect();
    let (mut generated, mut levels, mut floors) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let (mut bases, mut conflicts) = (BTreeMap::new(), BTreeMap::new());
    for (id, made, level, floor) in built {
        if let Some((base, misfits)) = made {
            generated.insert(id.clone(), base.map.clone());
            bases.insert(id.clone(), base);
            conflicts.insert(id.clone(), misfits);
        }
        levels.insert(id.clone(), level);
        floors.insert(id.clone(), floor);
    }
    let manifest = &project.manifest;
    let stamped = || generated.values().map(|map| &map.wiring);
    let stamped_flags = stamped().flat_map(|wiring| wiring.starting_flags());
    let prefab_triggers = project.prefab_triggers();
    let triggers = project.all_triggers().map(|(_, _, trigger)| trigger);
    let triggers = triggers.filter(|trigger| !prefab_triggers.contains_key(&trigger.id));
    let content = Content {
        name: manifest.name.clone(),
        start: manifest.start.clone(),
        party: manifest.party.clone(),
        flags: stamped_flags.chain(manifest.flags.clone()).collect(),
        items: manifest.items.clone(),
        monsters: manifest.monsters.clone(),
        entity_types: manifest.entity_types.clone(),
        terrain: manifest.terrain.clone(),
        puzzles: BTreeMap::clone(&project.puzzles),
        animations: project.animation_library(),
        levels: floors,
        quests: manifest.quests.clone(),
        triggers: Interpreter::new(triggers.chain(stamped().flat_map(|wiring| &wiring.triggers)).cloned().collect()),
    };
    let mut compiled = Compiled {
        project: project.clone(),
        play_seed: 0,
        findings: [from_files, Vec::from_iter(past_limit), check::puzzles::check(project, generator, progress)]
            .concat(),
        uses: Uses::default(),
        generated,
        bases,
        conflicts,
        levels,
        prefab_triggers,
        fixes: Fixes::default(),
        content: Arc::new(content),
        generator: generator.clone(),
    };
    check::check(&mut compiled, (generator, progress), with_lints);
    compiled
}
