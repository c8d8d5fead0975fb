//! A game with rules of its own, which takes only Barrow's levels and generators.
//!
//! `cargo run -p barrow-bevy --example own_rules`
//!
//! The arrow keys glide a wisp through the keep's crypt. It gathers the items, and Space generates
//! another crypt. Save the level or its pipeline in the editor, and the game follows.

use barrow_bevy::crawl::EntityKind;
use barrow_bevy::{BarrowLevel, BarrowPlugin, BarrowProject, LevelEntity, LevelMap};
use bevy::prelude::*;

/// Pixels of the art in a second.
const SPEED: f32 = 90.0;

#[derive(Component)]
struct Wisp;

#[derive(Component)]
struct Treasure;

fn main() -> Result<AppExit, String> {
    Ok(App::new()
        .add_plugins((DefaultPlugins, BarrowPlugin { input: false, ..default() }))
        .insert_resource(BarrowProject::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../projects/keep"))?)
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, set_up)
        .add_systems(Update, (give_meaning, glide, gather, generate_another).chain())
        .run())
}

fn set_up(mut commands: Commands) {
    commands.spawn(BarrowLevel::new("crypt").with_seed(1));
    let camera = (Camera2d, Msaa::Off, Transform::from_scale(Vec3::new(1.0 / 3.0, 1.0 / 3.0, 1.0)));
    commands.spawn((Wisp, Sprite::from_color(Color::srgb(0.6, 0.9, 1.0), Vec2::splat(6.0)), children![camera]));
}

/// The level's entities are plain data. What they mean is up to the game.
fn give_meaning(
    mut commands: Commands,
    new: Query<(Entity, &LevelEntity, &Transform), Added<LevelEntity>>,
    mut wisp: Single<&mut Transform, (With<Wisp>, Without<LevelEntity>)>,
) {
    for (id, entity, place) in &new {
        match entity.kind {
            EntityKind::Start => wisp.translation = place.translation + Vec3::Z,
            EntityKind::Item { .. } => _ = commands.entity(id).insert(Treasure),
            _ => {}
        }
    }
}

fn glide(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    map: Single<&LevelMap>,
    mut wisp: Single<&mut Transform, With<Wisp>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    let step = way.normalize_or_zero() * SPEED * time.delta_secs().min(0.1);
    // Each axis by itself, so that it slides along walls.
    for step in [step.with_y(0.0), step.with_x(0.0)] {
        if map.is_walkable(map.cell_at(wisp.translation.xy() + step)) {
            wisp.translation += step.extend(0.0);
        }
    }
}

fn gather(
    mut commands: Commands,
    treasures: Query<(Entity, &Transform), With<Treasure>>,
    wisp: Single<&Transform, With<Wisp>>,
) {
    for (treasure, place) in &treasures {
        if place.translation.xy().distance(wisp.translation.xy()) < 8.0 {
            commands.entity(treasure).try_despawn();
        }
    }
}

fn generate_another(keys: Res<ButtonInput<KeyCode>>, mut level: Single<&mut BarrowLevel>) {
    if keys.just_pressed(KeyCode::Space) {
        level.seed = level.seed.map(|seed| seed + 1);
    }
}
