//! `barrow shot`.

use std::path::PathBuf;

use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_engine::wording::first_of;
use barrow_project::{DocKind, Folder, Generator, Level, Pictures, Project, ShotError, ShotSize};
use serde_json::json;

use crate::output::{Output, Stop, Verdict, message, report, write_file};
use crate::reading;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder. It need not be playable.
    project: PathBuf,
    /// The level to draw. It may be left out where there is only one.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Leave out the editor's own marks: entities, areas and the outlines of shapes.
    #[arg(long)]
    art_only: bool,
    /// Pixels of the picture to each pixel of the level, such as 4 or 0.25.
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f32,
    /// The PNG file to write.
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
}

/// The level that is meant. One whose file cannot be read counts, so that another is never drawn in its place.
fn choose(folder: &Folder, project: &Project, wanted: Option<String>) -> Result<Id, Stop> {
    const MOST_NAMED: usize = 40;
    let broken = folder.broken().filter(|doc| doc.kind == DocKind::Level).map(|doc| &doc.id);
    let all: Vec<&str> = project.levels.keys().chain(broken).map(Id::as_str).collect();
    let list = first_of(&all, MOST_NAMED);
    match (wanted, &all[..]) {
        (_, []) => Err(Stop::Failed(format!("{} has no level", folder.root().display()))),
        (None, [only]) => Ok((*only).into()),
        (None, _) => Err(Stop::Failed(format!("say which level with --level: {list}"))),
        (Some(id), _) if all.contains(&id.as_str()) => Ok(id.into()),
        (Some(id), _) => Err(Stop::Failed(format!("there is no level named {id}; the project has: {list}"))),
    }
}

/// A generated level on its map, as far as that could be made.
fn on_its_map(project: &Project, id: &Id, level: &Level) -> Level {
    let Some(from) = &level.generated else { return level.clone() };
    let Some(base) = Generator::default().base(project, id, &Progress::default()) else {
        message(format_args!("warning: {id} is drawn without its map: there is no pipeline {}", from.pipeline));
        return level.clone();
    };
    base.map
        .failure
        .iter()
        .for_each(|failure| message(format_args!("warning: the map of {id} is unfinished: {failure}")));
    level.laid_on(&base, project.manifest.terrain_kinds()).level
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let folder = reading::open(&arguments.project)?;
    let project = folder.project();
    let id = choose(&folder, &project, arguments.level)?;
    let (file, uses) = (DocKind::Level.id(id.clone()).file(), project.picture_uses(&id).into());
    let pictures = Pictures::default().read_again(folder.root(), &Pictures::wanted(&uses));

    let mut findings = folder.findings();
    let looks = [DocKind::Manifest, DocKind::Tileset];
    findings.retain(|finding| {
        let bears = folder.broken().any(|doc| looks.contains(&doc.kind) && doc.file() == finding.file);
        finding.is_error() && (bears || finding.file == file)
    });
    findings.extend(pictures.findings(&uses));
    report(&folder.locate(&findings));

    let level = project.levels.get(&id).ok_or_else(|| Stop::Failed(format!("{file} cannot be read")))?;
    let (level, size) = (on_its_map(&project, &id, level), ShotSize::Scale(arguments.scale));
    let shot =
        project.shot(&level, &project.art(&pictures), size, !arguments.art_only).map_err(|error| match error {
            ShotError::TooLarge { fitting_scale, .. } => Stop::Failed(format!("{error}; try --scale {fitting_scale}")),
            error => error.into(),
        })?;
    write_file(&arguments.out, &shot.picture.to_png()?)?;
    let (width, height, written) = (shot.picture.width(), shot.picture.height(), arguments.out.display().to_string());
    out.object(&json!({ "level": id, "file": written, "width": width, "height": height }))?;
    out.line(format_args!("Drew {id} to {written}, {width}×{height} pixels."))?;
    Ok(Verdict::Yes)
}
