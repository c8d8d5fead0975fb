//! Writing a game's folder. Nothing is built: the program is a copy of this one, or of another build.

use std::path::Path;
use std::sync::Arc;

use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Folder, Generator, Pictures, Project, compile};
use barrow_prove::{Budget, Limits, Question, Verdict, unplayable};

use super::{Pack, load, program};
use crate::clips::{Models, ReadFile, whole_model};
use crate::error::go_on;
use crate::{Error, Notes, OutFolder, Result};

const STEPS: usize = 6;

/// How many play seeds are searched where maps vary, and how many states of each. An export is no sweep.
const SEEDS: u64 = 8;
const BUDGET: Budget = Budget(200_000);

/// A warning if a player can get stuck, or if that is not known.
fn trap(compiled: &Arc<Compiled>, progress: &Progress) -> Option<String> {
    let varies = compiled.varies();
    let mut undecided = None;
    for seed in (0..if varies { SEEDS } else { 1 }).take_while(|_| !progress.is_cancelled()) {
        let question = Question { seed, from: None, limits: Limits { budget: BUDGET, progress: progress.clone() } };
        let proof = question.ask(compiled).map_or_else(|broken| unplayable(&broken), |answer| answer.proof);
        let (when, why) = (if varies { format!(" with play seed {seed}") } else { String::new() }, proof.explanation);
        match proof.verdict {
            Verdict::Sound => {}
            Verdict::SoftLock => return Some(format!("The game can be soft-locked{when}. {why}")),
            Verdict::Unwinnable => return Some(format!("The game cannot be won{when}. {why}")),
            Verdict::Unknown => _ = undecided.get_or_insert(format!("The game may have a soft-lock{when}. {why}")),
        }
    }
    undecided
}

/// Packs a project, and writes it with a program. A project with errors is refused.
pub(crate) fn export(
    (folder, project, files): (&Folder, &Project, ReadFile),
    player: Option<&Path>,
    (out, warnings): (&mut OutFolder, &mut Notes),
    progress: &Progress,
) -> Result<()> {
    let step = |done: usize| {
        progress.report(done, STEPS);
        go_on(progress)
    };
    let compiled = compile(project, folder.findings(), &Generator::default(), progress);
    step(1)?;
    load::refuse(&load::errors(&compiled, Some(folder)))?;
    let program = program::read(player)?;

    let mut pack = Pack::default();
    for (path, text) in project.to_texts().map_err(Error::new)? {
        pack.add(&path, text.into_bytes())?;
    }
    let wanted = Pictures::wanted(&compiled.uses);
    let pictures = wanted.iter().map(|path| (path.clone(), files(path).and_then(sound_picture)));
    let models =
        Models::wanted(project).into_iter().map(|path| (path.clone(), whole_model(&path, files).and_then(sound_model)));
    for (path, bytes) in pictures.chain(models) {
        match bytes {
            Ok(bytes) => pack.add(&path, bytes)?,
            Err(why) => warnings.add(format!("The game shows a placeholder for {path}: {why}")),
        }
        step(2)?;
    }
    out.add(Pack::FILE, &pack.to_bytes()?)?;
    step(3)?;
    trap(&Arc::new(compiled), progress).into_iter().for_each(|warning| warnings.add(warning));
    step(4)?;
    out.add_program(&program::name(&project.manifest.name, &program), &program)?;
    step(5)
}

fn sound_picture(png: Vec<u8>) -> Result<Vec<u8>> {
    barrow_tiles::Picture::decode(&png).map(|_| png).map_err(Error::new)
}

fn sound_model(glb: Vec<u8>) -> Result<Vec<u8>> {
    crate::clips::gltf::Model::read(&glb).map(|_| glb)
}
