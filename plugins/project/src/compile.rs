//! From documents to playable content: generate the maps, check everything, and file it for the rules.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use barrow_crawl::{Content, Floor};
use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Progress;
use barrow_engine::shared::Shared;
use barrow_procgen::{Map, Pipeline, Sources};
use barrow_triggers::Interpreter;
use rayon::prelude::*;

use crate::fix::Fixes;
use crate::{DocId, DocKind, Level, Project, Use, check};

/// Remembers each generated level's map, so that only a change of its pipeline, sources or seed
/// runs it again. Clones share the memory.
#[derive(Clone, Default)]
pub struct Generator(Arc<Mutex<BTreeMap<Id, Remembered>>>);

type Remembered = ((Shared<Pipeline>, Sources), Arc<Map>);

impl Generator {
    /// The map of a generated level whose pipeline exists.
    pub fn map(&self, project: &Project, level: &Id, progress: &Progress) -> Option<Arc<Map>> {
        let from = project.levels.get(level)?.generated.as_ref()?;
        let pipeline = project.pipelines.get(&from.pipeline)?;
        let key = (pipeline.clone(), project.sources_for(pipeline));
        let memory = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, map)) = memory().get(level).filter(|(ran, map)| *ran == key && map.seed == from.seed) {
            return Some(map.clone());
        }
        let mut map = pipeline.run_with(from.seed, &key.1, progress);
        map.settle_in(level);
        let map = Arc::new(map);
        if !progress.is_cancelled() {
            memory().insert(level.clone(), (key, map.clone()));
        }
        Some(map)
    }
}

impl Level {
    /// The level as it is played: with a generated map's terrain, and its entities and areas under the level's own.
    pub fn on_map(&self, map: &Map) -> Self {
        let generated = map.entities.iter().map(|(id, entity)| (id.clone(), Shared::new(entity.clone())));
        let entities = generated.chain(self.entities.iter().map(|(id, entity)| (id.clone(), entity.clone())));
        let areas = map.areas.iter().chain(self.areas.iter()).map(|(id, area)| (id.clone(), area.clone()));
        Self {
            terrain: map.terrain(),
            areas: Shared::new(areas.collect()),
            entities: Shared::new(entities.collect()),
            ..self.clone()
        }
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
    pub uses: Vec<Use>,
    /// The map of each generated level.
    pub generated: BTreeMap<Id, Arc<Map>>,
    /// Each level as it is played.
    pub levels: BTreeMap<Id, Shared<Level>>,
    pub(crate) fixes: Fixes,
    content: Arc<Content>,
}

impl Compiled {
    /// The errors that stop play. Those in scenarios do not.
    pub fn blockers(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_scenario =
            |finding: &Diagnostic| DocId::of_file(&finding.file).is_some_and(|doc| doc.kind == DocKind::Scenario);
        self.findings.iter().filter(move |finding| finding.is_error() && !is_scenario(finding))
    }

    /// The content, unless an error stops play.
    pub fn content(&self) -> Option<&Arc<Content>> {
        self.blockers().next().is_none().then_some(&self.content)
    }
}

/// Checks and compiles a project. `from_files` are the findings of reading it, which join the rest.
pub fn compile(project: &Project, from_files: Vec<Diagnostic>, generator: &Generator, progress: &Progress) -> Compiled {
    let built: Vec<_> = (project.levels.par_iter())
        .map(|(id, level)| {
            let map = generator.map(project, id, progress);
            let level = map.as_ref().map_or_else(|| level.clone(), |map| Shared::new(level.on_map(map)));
            let name = if level.name.is_empty() { id } else { &level.name };
            let floor = Floor::new(
                name.clone(),
                level.dungeon.clone(),
                level.terrain.clone(),
                level.areas.clone(),
                level.entities.clone(),
            );
            (id, map, level, floor)
        })
        .collect();
    let (mut generated, mut levels, mut floors) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for (id, map, level, floor) in built {
        generated.extend(map.map(|map| (id.clone(), map)));
        levels.insert(id.clone(), level);
        floors.insert(id.clone(), floor);
    }
    let manifest = &project.manifest;
    let stamped = || generated.values().map(|map| &map.wiring);
    let stamped_flags =
        stamped().flat_map(|wiring| &wiring.flags).filter_map(|(flag, value)| Some((flag.clone(), value.clone()?)));
    let triggers = project.all_triggers().map(|(_, _, trigger)| trigger);
    let content = Content {
        name: manifest.name.clone(),
        start: manifest.start.clone(),
        party: manifest.party.clone(),
        flags: stamped_flags.chain(manifest.flags.clone()).collect(),
        items: manifest.items.clone(),
        monsters: manifest.monsters.clone(),
        entity_types: manifest.entity_types.clone(),
        terrain: manifest.terrain.clone(),
        levels: floors,
        quests: manifest.quests.clone(),
        triggers: Interpreter::new(triggers.chain(stamped().flat_map(|wiring| &wiring.triggers)).cloned().collect()),
    };
    let mut compiled = Compiled {
        project: project.clone(),
        play_seed: 0,
        findings: from_files,
        uses: Vec::new(),
        generated,
        levels,
        fixes: Fixes::default(),
        content: Arc::new(content),
    };
    check::check(&mut compiled);
    compiled
}
