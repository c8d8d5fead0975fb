//! A model's animations.

use std::collections::BTreeMap;

use ::gltf::json::Animation;
use ::gltf::json::animation::{Interpolation, Property};
use ::gltf::json::validation::Checked::Valid;

use super::data::Data;
use super::{Between, Channel, ModelClip, Moves, Placed, unit};
use crate::clips::clip_name;
use crate::naming::Namer;
use crate::{Error, Notes, Result};

/// The most that a clip set's document allows.
const LONGEST: f32 = 86_400.0;

pub(super) fn read(data: &mut Data, placed: &Placed, skipped: &mut Notes) -> Result<Vec<ModelClip>> {
    let (mut clips, mut taken) = (Vec::new(), Namer::default());
    for animation in &data.root.animations {
        let name = clip_name(animation.name.as_deref().unwrap_or_default(), &mut taken, skipped);
        let read = channels(data, animation, placed);
        let (seconds, channels) = read.map_err(|error| error.at(format_args!("the animation {name}")))?;
        clips.push(ModelClip { name, seconds, channels });
    }
    Ok(clips)
}

fn channels(data: &mut Data, animation: &Animation, placed: &Placed) -> Result<(f32, Vec<Channel>)> {
    let (mut seconds, mut channels) = (0.0_f32, BTreeMap::new());
    for channel in &animation.channels {
        let sampler = animation.samplers.get(channel.sampler.value());
        let sampler = sampler.ok_or_else(|| Error(format!("there is no sampler {}", channel.sampler)))?;
        let times = data.read(sampler.input, [0.0])?.into_flattened();
        let last = times.last().copied().filter(|last| *last <= LONGEST && times.is_sorted());
        seconds = seconds.max(last.ok_or_else(|| Error::new("its keys are out of order, none, or over a day long"))?);
        let moves = match channel.target.path {
            Valid(Property::Translation) => Moves::Translation,
            Valid(Property::Rotation) => Moves::Rotation,
            Valid(Property::Scale) => Moves::Scale,
            _ => continue,
        };
        let Some(&node) = placed.get(&channel.target.node) else { continue };
        let (between, each) = match sampler.interpolation {
            Valid(Interpolation::Step) => (Between::Step, 1),
            Valid(Interpolation::CubicSpline) => (Between::Cubic, 3),
            _ => (Between::Linear, 1),
        };
        let mut values = data.read(sampler.output, [0.0; 4])?;
        if values.len() != times.len() * each {
            return Err(Error(format!("accessor {} does not have a value for each key", sampler.output)));
        }
        if moves == Moves::Rotation {
            values.iter_mut().skip(each / 2).step_by(each).for_each(|value| *value = unit(*value));
        }
        channels.insert((node, moves), Channel { node, moves, between, times, values });
    }
    Ok((seconds, channels.into_values().collect()))
}
