//! What is wrong with a pipeline, and what it gives out, found without running it.

use std::collections::BTreeSet;

use barrow_engine::{Id, limits};

use super::Pipeline;
use crate::{AnyPass, Layer, Named, Need, Sources, catalogue, parameters};

/// The most passes of a pipeline together with those of its sub-pipelines.
const MOST_PASSES_IN_ALL: usize = 16 * limits::PASSES;
/// The most sub-pipelines within each other.
const MOST_DEPTH: usize = 16;

/// A reason why a pipeline cannot run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The index of the entry at fault, unless it is the whole pipeline.
    pub entry: Option<usize>,
    /// The parameter of that entry's pass, or else the field of the pipeline.
    pub field: Option<&'static str>,
    /// `bad_size`, `too_many_passes`, `out_of_bounds`, `bad_parameter`, `wrong_order`, `missing_source`,
    /// `unknown_terrain` or `pipeline_cycle`.
    pub code: &'static str,
    /// What is wrong and what to do, for people.
    pub message: String,
}

impl Pipeline {
    /// Everything that keeps it from running outside a project. Disabled passes are not judged.
    pub fn check(&self) -> Vec<Fault> {
        self.check_with(&Sources::default())
    }

    /// Everything that keeps it from running with these sources.
    pub fn check_with(&self, sources: &Sources) -> Vec<Fault> {
        self.size_fault().into_iter().chain(Survey::new(sources, false).faults(self)).collect()
    }

    /// The roles, entities and doors that its passes give out on every seed on which it does not fail.
    pub fn gives(&self, sources: &Sources) -> BTreeSet<Named> {
        let mut survey = Survey::new(sources, true);
        survey.faults(self);
        survey.given()
    }

    pub(super) fn size_fault(&self) -> Option<Fault> {
        let (width, height) = self.size;
        let message = if width.max(height) > limits::SIDE as u32 {
            format!("a size of {width} by {height} is past the limit of {} cells a side", limits::SIDE)
        } else if width.min(height) == 0 {
            format!("a size of {width} by {height} has no cells")
        } else {
            return None;
        };
        Some(Fault { entry: None, field: Some("size"), code: "bad_size", message })
    }

    /// How the entry at `index` could get the layer that it lacks.
    fn advice(&self, index: usize, layer: Layer) -> String {
        let mut others = self.passes.iter().enumerate().filter(|(other, _)| *other != index);
        match others.find(|(_, entry)| entry.pass.writes().contains(&layer)) {
            Some((other, entry)) if other < index => format!(": enable {}", entry.pass.name()),
            Some((_, entry)) => format!(": move it after {}", entry.pass.name()),
            None => {
                let makers = catalogue().iter().filter(|kind| kind.create().writes().contains(&layer));
                let names: Vec<_> = makers.map(|kind| kind.name).collect();
                if names.is_empty() { String::new() } else { format!(": add {} before it", names.join(" or ")) }
            }
        }
    }
}

/// Goes through the passes in the order in which they would run, into sub-pipelines too.
struct Survey<'a> {
    sources: &'a Sources,
    earlier: Vec<&'a AnyPass>,
    /// The sub-pipelines that the current pass lies in.
    within: Vec<Id>,
    /// Whether only the order of the passes is wanted.
    quiet: bool,
}

impl<'a> Survey<'a> {
    fn new(sources: &'a Sources, quiet: bool) -> Self {
        Self { sources, earlier: Vec::new(), within: Vec::new(), quiet }
    }

    fn given(&self) -> BTreeSet<Named> {
        self.earlier.iter().flat_map(|pass| pass.gives(self.sources)).collect()
    }

    fn faults(&mut self, pipeline: &'a Pipeline) -> Vec<Fault> {
        if pipeline.passes.len() > limits::PASSES {
            let message =
                format!("{} passes are past the limit of {} in a pipeline", pipeline.passes.len(), limits::PASSES);
            return vec![Fault { entry: None, field: Some("passes"), code: "too_many_passes", message }];
        }
        let mut faults = Vec::new();
        for (index, entry) in pipeline.passes.iter().enumerate().filter(|(_, entry)| entry.enabled) {
            let mut fault = |field, code, message| faults.push(Fault { entry: Some(index), field, code, message });
            if !self.quiet {
                self.judge(pipeline, index, &mut fault);
            }
            self.earlier.push(&entry.pass);
            for (code, message) in entry.pass.needs().into_iter().filter_map(|need| self.follow(need)) {
                fault(None, code, message);
            }
        }
        faults
    }

    fn judge(
        &self,
        pipeline: &Pipeline,
        index: usize,
        fault: &mut impl FnMut(Option<&'static str>, &'static str, String),
    ) {
        let pass = &pipeline.passes[index].pass;
        let name = pass.name();
        for (field, message) in parameters::out_of_bounds(pass.as_reflect().as_partial_reflect()) {
            fault(Some(field), "out_of_bounds", message);
        }
        if let Some((field, message)) = pass.complaint(self.sources) {
            fault(Some(field), "bad_parameter", message);
        }
        let written = |layer| layer == Layer::Tiles || self.earlier.iter().any(|pass| pass.writes().contains(&layer));
        if let Some(&layer) = pass.reads().iter().find(|layer| !written(**layer)) {
            let advice = pipeline.advice(index, layer);
            fault(None, "wrong_order", format!("{name} needs {layer}, which no pass before it makes{advice}"));
        } else if let Some(wanted) = pass.wants().into_iter().find(|wanted| !self.given().contains(wanted)) {
            fault(None, "wrong_order", format!("{name} needs {wanted}, which no pass before it gives out"));
        }
    }

    /// Looks for what a pass needs, and goes through it if it is a pipeline.
    fn follow(&mut self, need: Need) -> Option<(&'static str, String)> {
        let missing = |noun: &str, id: &Id| {
            let message =
                if id.is_empty() { format!("no {noun} is chosen") } else { format!("there is no {noun} named {id}") };
            Some(("missing_source", message))
        };
        let id = match need {
            Need::Level(id) => return if self.sources.levels.contains_key(&id) { None } else { missing("level", &id) },
            Need::Terrain(symbol) => {
                let message = || format!("`{symbol}` is no kind of terrain: declare it in the project settings");
                return self.sources.terrain_kinds().get(symbol).is_none().then(|| ("unknown_terrain", message()));
            }
            Need::Story => return None,
            Need::Pipeline(id) => id,
        };
        let Some(inner) = self.sources.pipelines.get(&id) else { return missing("pipeline", &id) };
        if self.within.contains(&id) {
            return Some((
                "pipeline_cycle",
                format!("the pipeline {id} runs itself: {} runs {id}", self.within.join(" runs ")),
            ));
        } else if self.within.len() >= MOST_DEPTH || self.earlier.len() > MOST_PASSES_IN_ALL {
            let message =
                format!("sub-pipelines are past the limit of {MOST_DEPTH} deep or {MOST_PASSES_IN_ALL} passes in all");
            return Some(("too_many_passes", message));
        }
        self.within.push(id.clone());
        let fault = self.faults(inner).into_iter().next();
        self.within.pop();
        fault.map(|Fault { entry, code, message, .. }| match entry {
            Some(entry) if !matches!(code, "pipeline_cycle" | "too_many_passes") => {
                (code, format!("in pass {} of {id}, {message}", entry + 1))
            }
            _ => (code, message),
        })
    }
}
