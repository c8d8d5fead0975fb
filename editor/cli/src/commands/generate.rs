//! `barrow generate`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use barrow_crawl::{Area, Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_procgen::{Edge, Region};
use serde::Serialize;

use crate::output::{Output, Stop, Verdict, counted};
use crate::reading::load_pipeline;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .pipeline.ron file. It need not be in a project, unless it names levels, pipelines or terrain.
    pipeline: PathBuf,
    /// The same seed always gives the same map.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also print the map as each pass left it.
    #[arg(long)]
    snapshots: bool,
}

#[derive(Serialize)]
struct Stage<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    terrain: Vec<String>,
    regions: &'a [Region],
    edges: &'a [Edge],
    entities: &'a BTreeMap<Id, Entity>,
    areas: &'a BTreeMap<Id, Area>,
}

#[derive(Serialize)]
struct Generated<'a> {
    seed: u64,
    #[serde(flatten)]
    map: Stage<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshots: Option<Vec<Stage<'a>>>,
}

impl Stage<'_> {
    /// The rows, with a letter for each entity.
    fn print(&self, out: &mut Output) -> Result<(), Stop> {
        let mut marks: BTreeMap<usize, BTreeMap<usize, char>> = BTreeMap::new();
        for entity in self.entities.values() {
            marks.entry(entity.at.y as usize).or_default().insert(entity.at.x as usize, letter(&entity.kind));
        }
        self.terrain.iter().enumerate().try_for_each(|(y, row)| match marks.get(&y) {
            Some(marks) => out.line(
                row.chars().enumerate().map(|(x, symbol)| marks.get(&x).copied().unwrap_or(symbol)).collect::<String>(),
            ),
            None => out.line(row),
        })
    }
}

fn letter(kind: &EntityKind) -> char {
    match kind {
        EntityKind::Start => 'S',
        EntityKind::Goal => 'G',
        EntityKind::Door(_) => '+',
        EntityKind::Stairs(_) => '>',
        EntityKind::Lever { .. } => '/',
        EntityKind::Puzzle { .. } => '?',
        EntityKind::Item { .. } => '!',
        EntityKind::Monsters { .. } => 'M',
        _ => '*',
    }
}

pub fn run(
    Arguments { pipeline: path, seed, snapshots: wanted }: Arguments,
    out: &mut Output,
) -> Result<Verdict, Stop> {
    let ((pipeline, sources), progress) = (load_pipeline(&path)?, Progress::default());
    let (map, snapshots) = if wanted {
        let trace = pipeline.trace(seed, &sources, None, &Default::default, &progress);
        (trace.map, trace.snapshots)
    } else {
        (pipeline.run_with(seed, &sources, &progress), Vec::new())
    };
    if let Some(failure) = &map.failure {
        return Err(Stop::Failed(format!("{}: {failure}", path.display())));
    }
    let stages = snapshots.iter().map(|shot| Stage {
        label: Some(&shot.label),
        terrain: shot.rows().collect(),
        regions: &shot.regions,
        edges: &shot.edges,
        entities: &shot.entities,
        areas: &shot.areas,
    });
    let last = Stage {
        label: None,
        terrain: map.rows().collect(),
        regions: &map.regions,
        edges: &map.edges,
        entities: &map.entities,
        areas: &map.areas,
    };
    if out.json {
        out.object(&Generated { seed, map: last, snapshots: wanted.then(|| stages.collect()) })?;
    } else if snapshots.is_empty() {
        last.print(out)?;
    } else {
        for (index, stage) in stages.enumerate() {
            let (gap, label) = (if index > 0 { "\n" } else { "" }, stage.label.unwrap_or_default());
            out.line(format_args!(
                "{gap}{}. {label}: {}, {}",
                index + 1,
                counted(stage.regions.len(), "region"),
                counted(stage.edges.len(), "edge")
            ))?;
            stage.print(out)?;
        }
    }
    Ok(Verdict::Yes)
}
