//! `barrow import`.

use std::path::{Path, PathBuf};

use barrow_interop::{Choices, Import, Offer};
use barrow_project::{Folder, OpenError, Project};

use crate::output::{Output, Stop, Verdict, with_progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// A map, a tileset or a world of Tiled's, an LDtk project, an Aseprite file, a sheet's JSON or a glTF model.
    file: PathBuf,
    /// The project's folder. Where there is no project, one is made that holds only the import.
    #[arg(long, value_name = "PROJECT")]
    into: PathBuf,
    /// What is wall, by a name that an import lists, such as layer/Walls. It may be given several times.
    /// Unless given, it is guessed.
    #[arg(long = "wall", value_name = "NAME")]
    walls: Vec<String>,
    /// Guess no walls: the party can walk everywhere.
    #[arg(long, conflicts_with = "walls")]
    no_walls: bool,
    /// The entity or the object on which the party starts. Unless given, it is guessed.
    #[arg(long, value_name = "NAME")]
    start: Option<String>,
    /// Begin the game at that start, even where the project begins somewhere already.
    #[arg(long)]
    begin_here: bool,
}

/// Says what was taken for the walls or the start, and what else could be.
fn show_offers(what: &str, option: &str, offers: &[Offer], out: &mut Output) -> Result<(), Stop> {
    const MOST_NAMED: usize = 12;
    let names = |chosen: bool| {
        let names: Vec<_> = offers.iter().filter(|offer| offer.chosen == chosen).map(|offer| &*offer.name).collect();
        let more = if names.len() > MOST_NAMED { ", …" } else { "" };
        (!names.is_empty()).then(|| names[..names.len().min(MOST_NAMED)].join(", ") + more)
    };
    let others = names(false).map(|names| format!(" With {option}, it could be: {names}.")).unwrap_or_default();
    out.line(format_args!("{what}: {}.{others}", names(true).as_deref().unwrap_or("nothing in the file")))
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let Arguments { file, into, walls, no_walls, start, begin_here } = arguments;
    let choices = Choices { walls: (no_walls || !walls.is_empty()).then_some(walls), start, begin_here };
    let read = |root: &Path, project: Project| {
        with_progress(|progress| Import::read_with(&file, root, &project, &choices, progress))
    };
    let report = match Folder::open(&into) {
        Err(OpenError::NotAProject(root)) => {
            let import = read(&root, Project::named_after(&root))?;
            import.create(&root).map(|()| import.report)?
        }
        opened => {
            let mut folder = opened?;
            let import = read(folder.root(), folder.project())?;
            import.save(&mut folder).map(|()| import.report)?
        }
    };

    out.object(&report)?;
    out.line(format_args!("Imported {} into {}.", report.summary(), into.display()))?;
    for clip in &report.clips {
        out.line(format_args!("  {}: {:.3} s", clip.name, clip.seconds))?;
    }
    if !report.levels.is_empty() {
        show_offers("Walls", "--wall", &report.walls, out)?;
        show_offers("Start", "--start", &report.starts, out)?;
    }
    if !report.skipped.is_empty() {
        out.line("Not carried over:")?;
    }
    report.skipped.iter().try_for_each(|note| out.line(format_args!("  {note}")))?;
    Ok(Verdict::Yes)
}
