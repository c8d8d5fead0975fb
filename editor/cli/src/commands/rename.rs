//! `barrow rename`.

use std::path::PathBuf;

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{DocKind, Name, Project};
use serde_json::json;

use crate::output::{Output, Stop, Verdict, counted, report};
use crate::reading;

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
    /// The graph of a state or a parameter, or the clip set of a clip. Needed only where several have one of that name.
    #[arg(long = "in", value_name = "ID")]
    within: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Flag,
    Item,
    Monster,
    Effect,
    Timer,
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
    /// An animation graph.
    Animation,
    /// A clip set.
    Clips,
    Clip,
    State,
    Parameter,
    /// A file of triggers.
    Triggers,
    Scenario,
}

/// The one document that has something of this name, unless an option has said which.
fn owner<'a>(said: Option<&String>, having: impl Iterator<Item = &'a Id>, kind: Names, id: &str) -> Result<Id, String> {
    let (owners, article, option) = match kind {
        Names::Clip => ("clip sets", "a", "--in"),
        Names::State | Names::Parameter => ("graphs", "a", "--in"),
        _ => ("levels", "an", "--level"),
    };
    match (said, &having.cloned().collect::<Vec<_>>()[..]) {
        (Some(owner), _) => Ok(owner.into()),
        (None, []) => Err(format!("there is no {} named {id}", kind.noun())),
        (None, [owner]) => Ok(owner.clone()),
        (None, several) => Err(format!(
            "the {owners} {} each have {article} {} named {id}: say which with {option}",
            several.join(", "),
            kind.noun()
        )),
    }
}

fn rename(project: &mut Project, Arguments { kind, old, new, level, within, .. }: &Arguments) -> Result<usize, String> {
    let kind = match kind {
        Kind::Triggers => return project.rename_document(&DocKind::Triggers.id(old), new),
        Kind::Scenario => return project.rename_document(&DocKind::Scenario.id(old), new),
        Kind::Clip => {
            let having = project.clip_sets.iter().filter(|(_, set)| set.clips.contains_key(old.as_str()));
            let set = owner(within.as_ref(), having.map(|(id, _)| id), Names::Clip, old)?;
            return project.rename_clip(&set, &old.into(), new);
        }
        Kind::Animation => Names::Animation,
        Kind::Clips => Names::Clips,
        Kind::State => Names::State,
        Kind::Parameter => Names::Parameter,
        Kind::Flag => Names::Flag,
        Kind::Item => Names::Item,
        Kind::Monster => Names::Monster,
        Kind::Effect => Names::Effect,
        Kind::Timer => Names::Timer,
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
    let has_it = |owner: &&Id| project.definition(&Name::new(kind, Some(owner), old)).is_some();
    let level = match kind {
        _ if kind.is_in_level() => Some(owner(level.as_ref(), project.levels.keys().filter(has_it), kind, old)?),
        _ if kind.is_in_graph() => Some(owner(within.as_ref(), project.animations.keys().filter(has_it), kind, old)?),
        _ => None,
    };
    project.rename(&Name::new(kind, level.as_ref(), old), new)
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    match (arguments.kind, &arguments.level, &arguments.within) {
        (Kind::Area | Kind::Entity, _, None)
        | (Kind::Clip | Kind::State | Kind::Parameter, None, _)
        | (_, None, None) => {}
        _ => {
            let uses = "--level is for an area or an entity, and --in for a clip, a state or a parameter";
            return Err(Stop::Failed(format!("{uses}; any other name is the whole project's")));
        }
    }
    let mut folder = reading::open(&arguments.project)?;
    if let Err(why) = folder.check_renaming() {
        let findings = folder.findings();
        report(&folder.locate(findings.iter().filter(|finding| finding.is_error())));
        return Err(Stop::Failed(format!("nothing was renamed: {why}")));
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
