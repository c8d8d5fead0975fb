//! `barrow why`.

use std::path::PathBuf;

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::Compiled;
use barrow_session::why::{Line, Link, Question, Reason, why};
use barrow_session::{Run, Session};
use clap::ArgGroup;
use serde_json::{Value, json};

use crate::output::{Output, Stop, Verdict, message};
use crate::reading::{load, unplayable};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("run").required(true), group = ArgGroup::new("about").required(true))]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
    /// Ask after this .scenario.ron file has run.
    #[arg(long, value_name = "SCENARIO", group = "run")]
    script: Option<PathBuf>,
    /// Ask after this .rec file has been replayed on the project.
    #[arg(long, value_name = "FILE", group = "run")]
    recording: Option<PathBuf>,
    /// Ask after this many frames of the recording, and not at its end.
    #[arg(long, value_name = "N", conflicts_with = "script")]
    frame: Option<u32>,
    /// Why did this trigger fire, or why did it not?
    #[arg(long, value_name = "ID", group = "about")]
    trigger: Option<String>,
    /// Why is this door shut? The level may be left out where only one has such a door.
    #[arg(long, value_name = "[LEVEL/]ID", group = "about")]
    door: Option<String>,
    /// Why does this flag have its value?
    #[arg(long, value_name = "KEY", group = "about")]
    flag: Option<String>,
}

fn door(compiled: &Compiled, session: &Session, named: &str) -> Result<Question, Stop> {
    if let Some((level, door)) = named.split_once('/').filter(|(level, _)| compiled.levels.contains_key(*level)) {
        return Ok(Question::Door { level: level.into(), door: door.into() });
    }
    let has_it = |level: &&Id| compiled.project.known(Names::Door, Some(level), Some(compiled)).contains(&named.into());
    match compiled.levels.keys().filter(has_it).cloned().collect::<Vec<_>>().as_slice() {
        [] => Ok(Question::Door { level: session.game().state().level.clone(), door: named.into() }),
        [level] => Ok(Question::Door { level: level.clone(), door: named.into() }),
        levels => {
            Err(Stop::Failed(format!("{} each have a door named {named}: write LEVEL/{named}", levels.join(", "))))
        }
    }
}

fn tree(line: &Line) -> Value {
    let link = line.link.as_ref().map(|link| match link {
        Link::Place(doc, path) => json!({"file": doc.file(), "path": super::dotted(path)}),
        Link::Name(name) => json!({"kind": name.kind.noun(), "level": name.level, "id": name.id}),
        Link::Moment { frame, entry } => json!({"frame": frame, "entry": entry}),
    });
    let children: Vec<_> = line.children.iter().map(tree).collect();
    json!({"topic": line.topic, "text": line.text, "link": link, "depth": line.depth, "children": children})
}

fn answer(arguments: &Arguments, compiled: &Compiled, session: &Session, out: &mut Output) -> Result<(), Stop> {
    let question = match (&arguments.trigger, &arguments.door) {
        (Some(trigger), _) => Question::Trigger(trigger.into()),
        (_, Some(named)) => door(compiled, session, named)?,
        _ => Question::Flag(arguments.flag.as_deref().unwrap_or_default().into()),
    };
    let answer = why(compiled, session, &question).map_err(Stop::Failed)?;
    out.object(&json!({
        "fired": answer.reason == Reason::Fired, "reason": answer.reason,
        "explanation": answer.explanation.to_string(), "tree": tree(&answer.explanation),
    }))?;
    out.line(&answer.explanation)
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    if let Some(recording) = &arguments.recording {
        let mut replay = super::replay::open(recording, Some(&arguments.project))?;
        if let Some(frame) = arguments.frame.filter(|frame| *frame > replay.frames()) {
            return Err(Stop::Failed(format!(
                "there is no frame {frame}: {} has {}",
                recording.display(),
                replay.frames()
            )));
        }
        replay.seek(arguments.frame.unwrap_or(u32::MAX));
        if let Some(frame) = replay.diverged_at() {
            message(format_args!("warning: by frame {frame}, the game is not as it was recorded"));
        }
        answer(&arguments, replay.compiled(), replay.session(), out)?;
        return Ok(replay.diverged_at().is_none().into());
    }
    let (folder, compiled) = load(&arguments.project)?;
    let script = arguments.script.clone().unwrap_or_default();
    let begin = |seed| Run::new(&compiled, seed).map_err(|checked| unplayable(&folder, &checked));
    let (run, failures) = super::play::run_script(&script, begin)?;
    answer(&arguments, run.compiled(), run.session(), out)?;
    Ok(failures.is_empty().into())
}
