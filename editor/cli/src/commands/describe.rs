//! `barrow describe`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::PathBuf;

use barrow_engine::text;
use barrow_project::wiring::{Site, Wiring};
use barrow_project::{Compiled, Name};
use barrow_session::systems::{FRAME_SYSTEMS, STEP_SYSTEMS};
use serde_json::{Value, json};

use crate::output::{Output, Stop, Verdict, counted, message};
use crate::reading;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder.
    project: PathBuf,
}

fn documents(compiled: &Compiled, out: &mut Output) -> Result<(), Stop> {
    out.line("Documents")?;
    compiled.project.documents().try_for_each(|(doc, _)| {
        out.object(&json!({"type": "document", "kind": doc.kind.noun(), "id": doc.id, "file": doc.file()}))?;
        out.line(format_args!("  {} ({})", doc.file(), doc.kind.noun()))
    })
}

fn sites(sites: &[(Site, impl Display)]) -> Vec<Value> {
    let object = |(site, how): &(Site, _)| json!({"by": site.owner.to_string(), "how": format!("{how}"), "file": site.doc.file(), "path": super::dotted(&site.path)});
    sites.iter().map(object).collect()
}

fn flags(compiled: &Compiled, out: &mut Output) -> Result<(), Stop> {
    out.line("\nFlags")?;
    for (key, flag) in compiled.flags() {
        let (writers, readers) = (sites(&flag.writers), sites(&flag.readers));
        out.object(&json!({"type": "flag", "id": key, "start": flag.start, "writers": writers, "readers": readers}))?;
        let start = flag.start.map_or("no starting value".to_owned(), |start| format!("starts as {start}"));
        out.line(format_args!("  {key} ({start})"))?;
        flag.writers.iter().try_for_each(|(site, how)| out.line(format_args!("    writer: {} {how}", site.owner)))?;
        flag.readers.iter().try_for_each(|(site, how)| out.line(format_args!("    reader: {} {how}", site.owner)))?;
    }
    Ok(())
}

fn triggers(compiled: &Compiled, out: &mut Output) -> Result<(), Stop> {
    out.line("\nTriggers")?;
    let wiring = Wiring::of(compiled);
    let ids = |numbers: Vec<usize>| Vec::from_iter(numbers.iter().map(|it| wiring.triggers[*it].trigger.id.as_str()));
    for (number, wired) in wiring.triggers.iter().enumerate() {
        let others = ids(wiring.sets_off(number));
        let quests: Vec<_> = wiring.advances(number).iter().map(|quest| quest.as_str()).collect();
        let (id, sentence) = (&wired.trigger.id, wired.trigger.to_string());
        out.object(&json!({"type": "trigger", "id": id, "file": wired.site.doc.file(), "sentence": sentence, "sets_off": others, "advances": quests}))?;
        out.line(format_args!("  {id}: {sentence}"))?;
        listed("can set off", &others, out)?;
        listed("can advance the quest", &quests, out)?;
    }
    for wired in &wiring.quests {
        let others = ids(wiring.watchers_of(wired.sends.iter().copied()));
        out.object(&json!({"type": "quest", "id": wired.id, "sets_off": others}))?;
        out.line(format_args!("  the quest {}", wired.id))?;
        listed("can set off", &others, out)?;
    }
    Ok(())
}

fn listed(label: &str, ids: &[&str], out: &mut Output) -> Result<(), Stop> {
    if ids.is_empty() { Ok(()) } else { out.line(format_args!("    {label}: {}", ids.join(", "))) }
}

fn passes(compiled: &Compiled, out: &mut Output) -> Result<(), Stop> {
    out.line("\nPasses")?;
    for (id, pipeline) in compiled.project.pipelines.iter() {
        out.line(format_args!("  {id}"))?;
        for (index, entry) in pipeline.passes.iter().enumerate() {
            let pass = text::write_line(&entry.pass)?;
            out.object(
                &json!({"type": "pass", "pipeline": id, "index": index, "pass": pass, "enabled": entry.enabled}),
            )?;
            out.line(format_args!("    {}. {pass}{}", index + 1, if entry.enabled { "" } else { " (disabled)" }))?;
        }
    }
    Ok(())
}

fn animations(compiled: &Compiled, out: &mut Output) -> Result<(), Stop> {
    out.line("\nAnimations")?;
    for (id, graph) in compiled.project.animations.iter() {
        let sets: Vec<&str> = compiled.project.clip_sets_of(id).into_iter().map(|(id, _)| id.as_str()).collect();
        out.object(&json!({"type": "animation", "id": id, "entry": graph.entry, "clips": sets,
            "parameters": graph.parameters, "states": graph.states, "transitions": graph.transitions}))?;
        out.line(format_args!("  {id} (starts in {}; plays the clips of: {})", graph.entry, sets.join(", ")))?;
        graph.transitions.iter().try_for_each(|way| out.line(format_args!("    {way}: {}", way.reason())))?;
    }
    for (id, set) in compiled.project.clip_sets.iter() {
        let lengths: BTreeMap<_, _> = set.clips.iter().map(|(name, clip)| (name, clip.length())).collect();
        out.object(&json!({"type": "clips", "id": id, "art": set.art, "source": set.source, "seconds": lengths}))?;
        let clips: Vec<_> = lengths.iter().map(|(name, seconds)| format!("{name} {seconds:.2} s")).collect();
        out.line(format_args!("  {id} (clips): {}", clips.join(", ")))?;
    }
    Ok(())
}

fn references(compiled: &Compiled, out: &mut Output) -> Result<(), Stop> {
    out.line("\nWhat refers to what")?;
    let mut users: BTreeMap<&Name, BTreeSet<String>> = BTreeMap::new();
    for used in compiled.uses.iter().filter(|used| !used.name.id.is_empty()) {
        users.entry(&used.name).or_default().insert(used.doc.file());
    }
    users.into_iter().try_for_each(|(name, files)| {
        let (kind, within) = (name.kind.noun(), name.level.as_ref().map(|owner| owner.replace('\n', ".")));
        out.object(&json!({"type": "reference", "kind": kind, "in": within, "id": name.id, "files": files}))?;
        let within = within.map(|owner| format!(" in {owner}")).unwrap_or_default();
        out.line(format_args!("  {kind} {}{within}: {}", name.id, Vec::from_iter(files).join(", ")))
    })
}

fn systems(_: &Compiled, out: &mut Output) -> Result<(), Stop> {
    let of_frame = FRAME_SYSTEMS.iter().map(|it| (it.phase.name(), it.name, it.when.to_string(), it.about));
    let of_step = STEP_SYSTEMS.iter().map(|it| ("step", it.name, it.condition.to_owned(), it.about));
    for (each, systems) in [("frame", of_frame.collect::<Vec<_>>()), ("fixed step", of_step.collect())] {
        out.line(format_args!("\nSystems of each {each}, in order"))?;
        for (index, (phase, name, when, about)) in systems.into_iter().enumerate() {
            out.object(&json!({"type": "system", "id": name, "each": each, "index": index, "phase": phase, "condition": when, "does": about}))?;
            out.line(format_args!("  {}. {name} ({phase}): {about}\n    runs: {when}", index + 1))?;
        }
    }
    Ok(())
}

pub fn run(arguments: Arguments, out: &mut Output) -> Result<Verdict, Stop> {
    let (_, compiled) = reading::load(&arguments.project)?;
    [documents, flags, triggers, passes, animations, references, systems]
        .iter()
        .try_for_each(|section| section(&compiled, out))?;
    match compiled.findings.iter().filter(|finding| finding.is_error()).count() {
        0 => {}
        errors => message(format_args!("warning: the project has {}; see `barrow check`", counted(errors, "error"))),
    }
    Ok(Verdict::Yes)
}
