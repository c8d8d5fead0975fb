//! Bevy poses a skeleton from an animator's playheads and weights, and from nothing else.

use std::time::Duration;

use barrow_animation::{Pose, Sample};
use barrow_bevy::figures::Skeleton;
use barrow_interop::clips::gltf::{Between, Channel, Model, ModelClip, Moves, Node};
use bevy::animation::AnimationPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// One joint, at rest at x = 1. In two seconds `slide` and `jump` take it from 0 to 8; `wait` moves nothing.
fn model() -> Model {
    let (translation, rotation, scale) = ([1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0], [1.0; 3]);
    let slide = |between| {
        let values = vec![[0.0; 4], [8.0, 0.0, 0.0, 0.0]];
        vec![Channel { node: 0, moves: Moves::Translation, between, times: vec![0.0, 2.0], values }]
    };
    let clips = [("slide", slide(Between::Linear)), ("jump", slide(Between::Step)), ("wait", Vec::new())];
    Model {
        nodes: vec![Node { name: String::new(), parent: None, is_joint: true, translation, rotation, scale }],
        clips: clips.map(|(name, channels)| ModelClip { name: name.into(), seconds: 2.0, channels }).into(),
        ..default()
    }
}

/// The joint's x after some frames of Bevy's clock, in a pose of clips with their playheads and weights.
fn posed(samples: &[(&str, f32, f32)]) -> f32 {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), AnimationPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    let world = app.world_mut();
    let skeleton = world.resource_scope(|world, mut clips: Mut<Assets<AnimationClip>>| {
        Skeleton::new(&model(), &mut clips, &mut world.resource_mut())
    });
    let sample = |&(clip, playhead, weight): &(&str, f32, f32)| Sample {
        clip: clip.into(),
        playhead,
        part: playhead / 2.0,
        weight,
    };
    let (player, nodes) = skeleton.spawn(&mut world.commands());
    world.commands().entity(player).insert(skeleton.player(&Pose { samples: samples.iter().map(sample).collect() }));
    world.flush();
    (0..6).for_each(|_| app.update());
    app.world().get::<Transform>(nodes[0]).unwrap().translation.x
}

#[test]
fn bevys_clock_never_moves_a_playhead() {
    assert_eq!(
        [posed(&[("slide", 0.5, 1.0)]), posed(&[("slide", 2.0, 1.0)]), posed(&[("jump", 1.9, 1.0)])],
        [2.0, 8.0, 0.0]
    );
}

#[test]
fn a_clip_that_fades_into_itself_has_two_playheads() {
    assert_eq!(posed(&[("slide", 0.0, 0.75), ("slide", 2.0, 0.25)]), 2.0);
}

#[test]
fn a_joint_fades_to_rest_under_a_clip_that_leaves_it_alone_or_that_the_model_lacks() {
    assert_eq!(posed(&[("slide", 1.0, 0.5), ("wait", 0.0, 0.5)]), 2.5);
    assert_eq!(posed(&[("slide", 1.0, 0.5), ("dance", 0.0, 0.5)]), 2.5);
}
