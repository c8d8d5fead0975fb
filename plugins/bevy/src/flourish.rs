//! The fade after an arrival, and the numbers that float up from the party and its foes.

use barrow_tiles::PixelRect;
use bevy::prelude::*;

use crate::level::Level;
use crate::writer::{NIGHT, Writer, color_of, placed, whole};
use crate::{Shown, Sight, StageCamera};

/// They change in every frame of their short lives, so they are made anew in each.
pub(crate) fn draw(
    mut commands: Commands,
    (shown, level, sight): (Res<Shown>, Res<Level>, Res<Sight>),
    camera: Single<Entity, With<StageCamera>>,
    (mut writer, mut drawn): (Writer, Local<Option<Entity>>),
) {
    drawn.take().into_iter().for_each(|root| commands.entity(root).despawn());
    let stage = shown.stage.as_ref().filter(|stage| stage.flourish.fade > 0.0 || !stage.flourish.popups.is_empty());
    let Some(stage) = stage.filter(|_| !sight.pixels.is_empty()) else { return };
    let (cell, points) = (Vec2::from(level.list().grid().cell_size()), sight.size.x / sight.pixels.w);
    let fade = BackgroundColor(NIGHT.with_alpha(stage.flourish.fade));
    let mut root = commands.spawn((whole(), fade, GlobalZIndex(-1), UiTargetCamera(*camera)));
    for popup in &stage.flourish.popups {
        let head = Vec2::from(level.corner(popup.foe.unwrap_or(stage.position))) + cell * Vec2::new(0.5, -0.2);
        let at = (head - Vec2::new(sight.pixels.x, sight.pixels.y + popup.rise * cell.y)) * points;
        let words = writer.words(&popup.text, 19.0, color_of(popup.tone).with_alpha(popup.opacity));
        let shadow = TextShadow { offset: Vec2::splat(1.0), color: NIGHT.with_alpha(popup.opacity) };
        let pill = Node { padding: UiRect::horizontal(px(6)), border_radius: BorderRadius::all(px(8)), ..default() };
        let ground = BackgroundColor(NIGHT.with_alpha(0.8 * popup.opacity));
        root.with_children(|root| {
            root.spawn(placed(PixelRect::new(at.x - 200.0, at.y - 14.0, 400.0, 28.0)))
                .with_children(|middle| _ = middle.spawn((pill, ground)).with_child((words, shadow)));
        });
    }
    *drawn = Some(root.id());
}
