//! `barrow rename`.

use std::path::PathBuf;

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{DocKind, Folder, Name, Project};
use serde_json::json;

use crate::output::{Output, Stop, Verdict, counted, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
    /// What sort of thing it is.
    kind: Kind,
    /// Its name now.
    old: String,
    /// The name to give it.
    new: String,
    /// The level of an area or an entity. Needed only where several levels have one of that name.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Flag,
    Item,
    Monster,
    Effect,
    Dungeon,
    Level,
    Area,
    #[value(alias = "door")]
    Entity,
    Trigger,
    Pipeline,
    Puzzle,
    Tileset,
    EntityType,
    /// A file of triggers.
    Triggers,
    Scenario,
}

/// The one level that has an area or an entity of this name.
fn level_of(project: &Project, kind: Names, id: &str) -> Result<Id, String> {
    let levels: Vec<Id> = project
        .levels
        .keys()
        .filter(|level| project.definition(&Name::new(kind, Some(level), id)).is_some())
        .cloned()
        .collect();
    match &levels[..] {
        [] => Err(format!("there is no {} named {id}", kind.noun())),
        [level] => Ok(level.clone()),
        _ => Err(format!(
            "the levels {} each have an {} named {id}: say which with --level",
            levels.join(", "),
            kind.noun()
        )),
    }
}

fn rename(project: &mut Project, Arguments { kind, old, new, level, .. }: &Arguments) -> Result<usize, String> {
    let kind = match kind {
        Kind::Triggers => return project.rename_document(&DocKind::Triggers.id(old), new),
        Kind::Scenario => return project.rename_document(&DocKind::Scenario.id(old), new),
        Kind::Flag => Names::Flag,
        Kind::Item => Names::Item,
        Kind::Monster => Names::Monster,
        Kind::Effect => Names::Effect,
        Kind::Dungeon => Names::Dungeon,
        Kind::Level => Names::Level,
        Kind::Area => Names::Area,
        Kind::Entity => Names::Entity,
        Kind::Trigger => Names::Trigger,
        Kind::Pipeline => Names::Pipeline,
        Kind::Puzzle => Names::Puzzle,
        Kind::Tileset => Names::Tileset,
        Kind::EntityType => Names::EntityType,
    };
    let level = match level {
        None if kind.is_in_level() => Some(level_of(project, kind, old)?),
        level => level.as_ref().map(Id::from),
    };
    project.rename(&Name::new(kind, level.as_ref(), old), new)
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let mut folder = Folder::open(&arguments.project)?;
    if folder.broken().next().is_some() {
        let findings = folder.findings();
        report(&folder.locate(findings.iter().filter(|finding| finding.is_error())));
        return Err(Stop::Failed(
            "nothing was renamed, because uses in a file that cannot be read would be left behind".into(),
        ));
    }
    let mut project = folder.project();
    let uses = rename(&mut project, &arguments).map_err(Stop::Failed)?;
    let files: Vec<String> = folder.unsaved(&project).iter().map(|doc| doc.file()).collect();
    folder.save(&project)?;
    out.object(&json!({ "old": arguments.old, "new": arguments.new, "uses": uses, "files": files }))?;
    out.line(format_args!(
        "Renamed {} to {}: {} in {}.",
        arguments.old,
        arguments.new,
        counted(uses, "use"),
        counted(files.len(), "file")
    ))?;
    Ok(Verdict::Yes)
}
