//! A model's joints as entities, which Bevy's animation poses from an animator's playheads and weights.

use std::collections::{BTreeMap, BTreeSet};

use barrow_animation::Pose;
use barrow_engine::Id;
use barrow_interop::clips::gltf::{Between, Channel, Model, Moves, Node};
use bevy::animation::gltf_curves::{CubicKeyframeCurve, CubicRotationCurve, SteppedKeyframeCurve};
use bevy::animation::{AnimatedBy, AnimationTargetId, VariableCurve, animated_field};
use bevy::math::curve::{ConstantCurve, Interval, UnevenSampleAutoCurve};
use bevy::prelude::*;

/// Bevy keeps one playhead for each node of its graph, and a pose may hold a clip several times.
const PLAYHEADS: usize = 4;

/// A model's clips as Bevy's own, in a graph that does nothing but mix them.
pub struct Skeleton {
    graph: Handle<AnimationGraph>,
    clips: BTreeMap<Id, [AnimationNodeIndex; PLAYHEADS]>,
    /// A clip that leaves everything at rest, for the weight of clips that the model lacks.
    rest: AnimationNodeIndex,
    nodes: Vec<Transform>,
}

/// Names are no use as targets: they may be missing, or stand twice.
fn target(node: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([node.to_string()])
}

pub(super) fn at_rest(node: &Node) -> Transform {
    Transform {
        translation: node.translation.into(),
        rotation: Quat::from_array(node.rotation),
        scale: node.scale.into(),
    }
}

/// The curve of a channel, or one that holds `rest`. One with a single key is no curve to Bevy, and holds that key.
fn curve(channel: Option<&Channel>, moves: Moves, rest: &Transform) -> VariableCurve {
    macro_rules! of {
        ($field:ident, $value:expr, $cubic:ident, $tangent:expr) => {{
            let field = || animated_field!(Transform::$field);
            let moving = channel.and_then(|Channel { times, values, between, .. }| {
                let keys = || times.iter().copied().zip(values.iter().map($value));
                Some(match between {
                    Between::Step => {
                        VariableCurve::new(AnimatableCurve::new(field(), SteppedKeyframeCurve::new(keys()).ok()?))
                    }
                    Between::Linear => {
                        VariableCurve::new(AnimatableCurve::new(field(), UnevenSampleAutoCurve::new(keys()).ok()?))
                    }
                    Between::Cubic => {
                        let spline = $cubic::new(times.clone(), values.iter().map($tangent)).ok()?;
                        VariableCurve::new(AnimatableCurve::new(field(), spline))
                    }
                })
            });
            let only = channel.and_then(|channel| channel.values.get(usize::from(channel.between == Between::Cubic)));
            let still = ConstantCurve::new(Interval::EVERYWHERE, only.map_or(rest.$field, $value));
            moving.unwrap_or_else(|| VariableCurve::new(AnimatableCurve::new(field(), still)))
        }};
    }
    let vector = |value: &[f32; 4]| Vec3::from_slice(value);
    match moves {
        Moves::Translation => of!(translation, vector, CubicKeyframeCurve, vector),
        Moves::Scale => of!(scale, vector, CubicKeyframeCurve, vector),
        Moves::Rotation => {
            of!(rotation, |value| Quat::from_array(*value), CubicRotationCurve, |value| Vec4::from(*value))
        }
    }
}

impl Skeleton {
    /// Makes the assets of a model's clips.
    pub fn new(model: &Model, clips: &mut Assets<AnimationClip>, graphs: &mut Assets<AnimationGraph>) -> Self {
        let nodes: Vec<_> = model.nodes.iter().map(at_rest).collect();
        let key = |channel: &Channel| (channel.node, channel.moves);
        let moved: BTreeSet<_> = model.clips.iter().flat_map(|clip| &clip.channels).map(key).collect();
        // Bevy mixes a joint among the clips that move it, so it would jump when one of those came or
        // went. Here every clip moves all that any does, if only to its place at rest.
        let mut add = |channels: &[Channel]| {
            let own: BTreeMap<_, _> = channels.iter().map(|channel| (key(channel), channel)).collect();
            let mut clip = AnimationClip::default();
            for &(node, moves) in &moved {
                let rest = nodes.get(node).copied().unwrap_or_default();
                clip.add_variable_curve_to_target(target(node), curve(own.get(&(node, moves)).copied(), moves, &rest));
            }
            clips.add(clip)
        };
        let mut graph = AnimationGraph::new();
        let rest = graph.add_clip(add(&[]), 1.0, graph.root);
        let clips = model.clips.iter().map(|clip| {
            let handle = add(&clip.channels);
            (clip.name.clone(), [(); PLAYHEADS].map(|()| graph.add_clip(handle.clone(), 1.0, graph.root)))
        });
        Self { clips: clips.collect(), graph: graphs.add(graph), rest, nodes }
    }

    /// Spawns a player, and as its children an entity for each node, whose `Transform` is within the
    /// node's own parent. Returns the player and those.
    pub fn spawn(&self, commands: &mut Commands) -> (Entity, Vec<Entity>) {
        let player = commands.spawn((AnimationGraphHandle(self.graph.clone()), Transform::default())).id();
        let node = |(index, rest): (usize, &Transform)| {
            commands.spawn((*rest, target(index), AnimatedBy(player), ChildOf(player))).id()
        };
        (player, self.nodes.iter().enumerate().map(node).collect())
    }

    /// The player that shows a pose. All its clips are paused, so Bevy's clock never moves them.
    pub fn player(&self, pose: &Pose) -> AnimationPlayer {
        let (mut player, mut unshown) = (AnimationPlayer::default(), 1.0);
        for sample in &pose.samples {
            let Some(nodes) = self.clips.get(&sample.clip) else { continue };
            match nodes.iter().find(|node| !player.is_playing_animation(**node)) {
                Some(free) => _ = player.play(*free).pause().set_seek_time(sample.playhead).set_weight(sample.weight),
                None => {
                    let last = player.play(nodes[PLAYHEADS - 1]);
                    last.set_weight(last.weight() + sample.weight);
                }
            }
            unshown -= sample.weight;
        }
        if unshown > 1e-4 {
            player.play(self.rest).pause().set_weight(unshown);
        }
        player
    }
}
