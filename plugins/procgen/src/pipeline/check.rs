//! What is wrong with a pipeline, found without running it.

use barrow_engine::limits;

use super::Pipeline;
use crate::{Layer, catalogue, parameters};

/// A reason why a pipeline cannot run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The index of the entry at fault, unless it is the whole pipeline.
    pub entry: Option<usize>,
    /// The parameter of that entry's pass, or else the field of the pipeline.
    pub field: Option<&'static str>,
    /// `bad_size`, `too_many_passes`, `out_of_bounds` or `wrong_order`.
    pub code: &'static str,
    /// What is wrong and what to do, for people.
    pub message: String,
}

impl Pipeline {
    /// Everything that keeps it from running. Disabled passes are not judged.
    pub fn check(&self) -> Vec<Fault> {
        let mut faults = Vec::from_iter(self.size_fault());
        if self.passes.len() > limits::PASSES {
            let message =
                format!("{} passes are past the limit of {} in a pipeline", self.passes.len(), limits::PASSES);
            faults.push(Fault { entry: None, field: Some("passes"), code: "too_many_passes", message });
            return faults;
        }
        for (index, entry) in self.passes.iter().enumerate().filter(|(_, entry)| entry.enabled) {
            for (field, message) in parameters::out_of_bounds(entry.pass.as_reflect().as_partial_reflect()) {
                faults.push(Fault { entry: Some(index), field: Some(field), code: "out_of_bounds", message });
            }
            let earlier = || self.passes[..index].iter().filter(|entry| entry.enabled);
            let written = |layer| layer == Layer::Tiles || earlier().any(|entry| entry.pass.writes().contains(&layer));
            if let Some(&layer) = entry.pass.reads().iter().find(|layer| !written(**layer)) {
                let (name, advice) = (entry.pass.name(), self.advice(index, layer));
                let message = format!("{name} needs {layer}, which no pass before it makes{advice}");
                faults.push(Fault { entry: Some(index), field: None, code: "wrong_order", message });
            }
        }
        faults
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
