//! The projects that the editor and the commands are timed on: the keep, and one that is large in every way.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod levels;
mod logic;
mod looks;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use barrow_crawl::Action;
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_hexweb::{Recipe, Shape, shapes};
use barrow_project::{DocKind, Document, Folder, Generator, Project, Template, compile};
use barrow_session::{Input, Run};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Where each project has a recording of its play.
pub const RECORDING: &str = "recordings/long.rec";

/// Reads a document's text into a project.
fn put(project: &mut Project, kind: DocKind, id: &str, text: &str) -> Outcome {
    project.put(&id.into(), kind.read(text).value.map_err(|error| format!("{id}: {error}"))?);
    Ok(())
}

/// The texts for the numbers up to `count`, joined.
fn each(count: usize, text: impl FnMut(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// Records a party that walks about, and fights what it meets.
fn record(root: &Path, minutes: u32) -> Outcome {
    let project = Folder::open(root)?.project();
    let compiled = Arc::new(compile(&project, Vec::new(), &Generator::default(), &Progress::default()));
    let mut run = Run::new(&compiled, 1).map_err(|it| format!("unplayable: {:?}", it.blockers().next()))?;
    let (mut rng, mut way) = (Rng::fork(1, "walk"), Dir::East);
    while run.session().frames() < minutes * 3_600 {
        let input = run.session().is_ready().then(|| {
            way = if rng.chance(0.3) { Dir::ALL[rng.below(4)] } else { way };
            let is_fighting = run.session().game().state().encounter.is_some();
            if is_fighting { Input::Press(Action::Attack) } else { Input::Walk(way) }
        });
        run.step(Vec::from_iter(input));
    }
    fs::create_dir_all(root.join("recordings"))?;
    Ok(run.write(&root.join(RECORDING))?)
}

/// Makes the keep, with five minutes of play.
pub fn small(root: &Path) -> Outcome {
    Template::named("keep").ok_or("there is no keep")?.create(root)?;
    record(root, 5)
}

/// Makes the large project, with an hour of play.
pub fn large(root: &Path) -> Outcome {
    fs::create_dir_all(root.join("art"))?;
    fs::write(root.join("project.ron"), logic::manifest())?;
    let mut folder = Folder::open(root)?;
    let mut project = folder.project();
    looks::add(&mut project, root)?;
    levels::add(&mut project)?;
    logic::add(&mut project)?;
    let recipe = Recipe { shape: Shape::Given(shapes::hexagon(4)), pins: true, ..Recipe::new(0, 50) };
    project.put(&"seal".into(), Document::Puzzle(recipe.generate(1, &Progress::default())?.into()));
    folder.save(&project)?;
    record(root, 60)
}

type Make = fn(&Path) -> Outcome;

/// Both, by name.
pub const PROJECTS: [(&str, Make); 2] = [("small", small), ("large", large)];

/// The id of the document of a kind that has the longest text, among those that pass a test.
pub fn largest(folder: &Folder, kind: DocKind, fits: impl Fn(&Document) -> bool) -> Outcome<barrow_project::DocId> {
    let project = folder.project();
    let docs = project.documents().filter(|(doc, document)| doc.kind == kind && fits(document)).map(|(doc, _)| doc);
    Ok(docs.max_by_key(|doc| folder.text(doc).map(|text| text.len())).ok_or(format!("no {}", kind.noun()))?)
}
