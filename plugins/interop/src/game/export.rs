//! Writing a game's folder. Nothing is built: the program is a copy of this one, or of another build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::disk;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Folder, Generator, Pictures, Project, compile, safe_name};
use barrow_prove::{Budget, Limits, Question, Verdict, unplayable};

use super::{Pack, load};
use crate::clips::{Models, Reload, files_in, whole_model};
use crate::error::go_on;
use crate::{Error, Notes, OutFolder, Result};

/// How programs for Windows begin, and then those for Linux and macOS, and scripts.
const MAGIC: [&[u8]; 5] = [b"MZ", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!"];

const STEPS: usize = 6;

/// How many play seeds are searched where maps vary, and how many states of each. An export is no sweep.
const SEEDS: u64 = 8;
const BUDGET: Budget = Budget(200_000);

/// A warning if a player can get stuck, or if that is not known.
fn trap(compiled: &Arc<Compiled>, progress: &Progress) -> Option<String> {
    let varies = compiled.project.levels.values().any(|level| level.generated.as_ref().is_some_and(|from| from.varies));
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

/// The running program's file. On Linux it can be read even after a newer build has replaced it.
fn this_program() -> Result<PathBuf> {
    let own = Some(PathBuf::from("/proc/self/exe")).filter(|own| own.exists());
    own.map_or_else(std::env::current_exe, Ok)
        .map_err(|error| Error(format!("cannot find this program's file: {error}")))
}

fn read_program(player: Option<&Path>) -> Result<Vec<u8>> {
    let file = player.map_or_else(this_program, |player| Ok(player.to_owned()))?;
    let is_file = file.metadata().map_err(disk::failed("read", &file))?.is_file();
    // A build with debug information may be past the limit for a project's files.
    let bytes = if is_file { std::fs::read(&file).map_err(disk::failed("read", &file))? } else { Vec::new() };
    let program = Some(bytes).filter(|bytes| MAGIC.iter().any(|magic| bytes.starts_with(magic)));
    program.ok_or_else(|| Error(format!("{} is not a program; give a build of Barrow's player", file.display())))
}

/// `The Keep` gives `the-keep`.
fn program_name(game: &str, program: &[u8]) -> String {
    let words: Vec<_> = game.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = match words.join("-").to_lowercase() {
        name if name.is_empty() => "game".to_owned(),
        name if [Pack::EDITOR, "recordings", "saves"].contains(&name.as_str()) => format!("{name}-game"),
        name => safe_name(&name),
    };
    if program.starts_with(MAGIC[0]) { format!("{name}.exe") } else { name }
}

/// Packs a project, and writes it with a program. A project with errors is refused.
pub(crate) fn export(
    (folder, project): (&Folder, &Project),
    player: Option<&Path>,
    (out, warnings): (&mut OutFolder, &mut Notes),
    progress: &Progress,
) -> Result<()> {
    let step = |done: usize| {
        progress.report(done, STEPS);
        go_on(progress)
    };
    let (mut project, files) = (project.clone(), files_in(folder.root()));
    let reload = Reload::find(&project, &files);
    reload.apply(&mut project);
    let (compiled, files) =
        (compile(&project, folder.findings(), &Generator::default(), progress), reload.over(&files));
    step(1)?;
    load::refuse(&load::errors(&compiled, Some(folder)))?;
    let program = read_program(player)?;

    let mut pack = Pack::default();
    for (path, text) in project.to_texts().map_err(Error::new)? {
        pack.add(&path, text.into_bytes())?;
    }
    let wanted = Pictures::wanted(&compiled.uses);
    let pictures = wanted.iter().map(|path| (path.clone(), files(path).and_then(sound_picture)));
    let models = Models::wanted(&project)
        .into_iter()
        .map(|path| (path.clone(), whole_model(&path, &files).and_then(sound_model)));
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
    out.add_program(&program_name(&project.manifest.name, &program), &program)?;
    step(5)
}

fn sound_picture(png: Vec<u8>) -> Result<Vec<u8>> {
    barrow_tiles::Picture::decode(&png).map(|_| png).map_err(Error::new)
}

fn sound_model(glb: Vec<u8>) -> Result<Vec<u8>> {
    crate::clips::gltf::Model::read(&glb).map(|_| glb)
}
