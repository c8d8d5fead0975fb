//! What is done with each kind of file. A refusal is fine, and a panic is a fault. Each says whether the file was read.

use std::path::Path;
use std::sync::Arc;

use barrow_crawl::Action;
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_interop::Import;
use barrow_interop::game::Loader;
use barrow_project::{Compiled, DocId, Generator, Pictures, Project, ShotSize, compile};
use barrow_session::{Input, Recording, Replay, Run, Save, Stage, begin_scenario, run_scenario};

/// The sample that documents and saves are tried in.
pub struct Sample {
    pub project: Project,
    pub generator: Generator,
}

impl Sample {
    pub fn compiled(&self, project: &Project) -> Arc<Compiled> {
        Arc::new(compile(project, Vec::new(), &self.generator, &Progress::default()))
    }

    /// Its scenario, played to the end, if the project can be played.
    pub fn played(&self, project: &Project) -> Option<Run> {
        let scenario = project.scenarios.values().next()?;
        let mut run = begin_scenario(&self.compiled(project), scenario).ok()?;
        run_scenario(scenario, &mut run);
        Some(run)
    }

    /// Also holds the writer that keeps comments, and the merge, to the text that they are given.
    pub fn document(&self, doc: &DocId, sound: &str, bytes: &[u8]) -> bool {
        let Ok(source) = str::from_utf8(bytes) else { return false };
        let Ok(read) = doc.kind.read(source).value else { return false };
        let (original, plain) = (self.project.get(doc).unwrap(), |it| text::write(it).unwrap());
        for (old_text, old, new) in [(source, &read, &original), (sound, &original, &read)] {
            let written = text::rewrite(old_text, old, new).unwrap();
            let again = doc.kind.read(&written).value.unwrap_or_else(|error| panic!("a save cannot be read: {error}"));
            assert!(text::write(&again).unwrap() == plain(new), "a save reads as another value");
        }
        let commented = sound.replace(",\n", ", // Theirs.\n");
        if let Ok(merged) = text::merge(sound, source, &commented) {
            let again = doc.kind.read(&merged).value.unwrap_or_else(|error| panic!("a merge cannot be read: {error}"));
            assert!(text::write(&again).unwrap() == plain(&read), "a merge with mere comments changes a value");
        }
        let mut project = self.project.clone();
        project.put(&doc.id, read);
        self.played(&project);
        true
    }

    pub fn recording(&self, bytes: &[u8]) -> bool {
        let Ok(recording) = Recording::from_bytes(bytes).map(Arc::new) else { return false };
        let Ok(mut replay) = Replay::on_its_own(recording, &Progress::default()) else { return false };
        replay.seek(5_000);
        replay.session().hud();
        true
    }

    /// A save that is let in must be fit to play on from.
    pub fn save(&self, bytes: &[u8]) -> bool {
        let Some(save) = str::from_utf8(bytes).ok().and_then(|text| Save::from_text(text).ok()) else { return false };
        let mut run = Run::new(&self.compiled(&self.project), save.seed).unwrap();
        if save.check(run.session().game().content()).is_err() {
            return false;
        }
        let walk = [Dir::North, Dir::East, Dir::South, Dir::West].map(Input::Walk);
        let deeds = [Action::Attack, Action::Flee, Action::Use, Action::Search, Action::Wait].map(Input::Press);
        for input in [Input::Load(save.into())].into_iter().chain(walk).chain(deeds) {
            run.step(vec![input]);
            (0..20).for_each(|_| run.step(Vec::new()));
            Stage::new(run.compiled().clone(), run.session());
        }
        true
    }

    pub fn pack(&self, file: &Path) -> bool {
        Loader::new(file).load(&Progress::default()).is_ok()
    }

    /// What is imported must be fit to save, to check and to draw.
    pub fn import(&self, file: &Path, root: &Path) -> bool {
        let Ok(import) = Import::read(file, root, &Project::default(), &Progress::default()) else { return false };
        let project = import.project;
        Project::from_texts(&project.to_texts().unwrap())
            .unwrap_or_else(|why| panic!("an import cannot be opened: {why}"));
        let (compiled, art) = (self.compiled(&project), project.art(&Pictures::default()));
        compiled.levels.values().take(1).for_each(|level| _ = project.shot(level, &art, ShotSize::Within(64), true));
        true
    }
}
