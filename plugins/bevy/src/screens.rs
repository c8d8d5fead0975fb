//! The title screen, the menus, and the screens of victory and defeat.

use std::sync::Arc;

use barrow_session::{Layout, Overlay, Page, Screen, Tone};
use barrow_tiles::{PixelRect, Quad};
use bevy::prelude::*;

use crate::assets::Painter;
use crate::sprites::sprite_of;
use crate::writer::{GOLD, NIGHT, WEAK, Writer, color_of, placed, whole};
use crate::{GameState, Shown, Sight, StageCamera};

/// The root of a state's screen, with the overlay and the size that it shows.
#[derive(Component)]
pub(crate) struct Root(Option<(Arc<Overlay>, Vec2)>);

pub(crate) fn open(mut commands: Commands, state: Res<State<GameState>>) {
    commands.spawn((Root(None), whole(), GlobalZIndex(2), DespawnOnExit(*state.get())));
}

/// What an emblem stands on. Its size on the screen is a whole multiple of this.
const CELL: PixelRect = PixelRect { x: 0.0, y: 0.0, w: 16.0, h: 16.0 };

/// The picture over the heading.
fn emblem(screen: &Screen, shown: &Shown) -> Option<Quad> {
    let sprite = |name| Some(Quad::new(shown.art.sprite(name, 0), CELL));
    let hero = || shown.stage.as_ref()?.compiled.project.looks().party(&shown.art, CELL);
    match (screen.page, screen.tone) {
        (Page::Title, _) => hero().or_else(|| sprite("party")),
        (Page::End, Tone::Bad) => sprite("grave"),
        (Page::End, _) => sprite("goal"),
        _ => None,
    }
}

/// Two lines with a diamond between them.
fn rule(parent: &mut ChildSpawnerCommands, scale: f32, color: Color) {
    let row = Node { align_items: AlignItems::Center, column_gap: px(10.0 * scale), ..default() };
    let line =
        || (Node { width: px(130.0 * scale), height: px(1), ..default() }, BackgroundColor(color.with_alpha(0.4)));
    let diamond = Node { width: px(6.0 * scale), height: px(6.0 * scale), ..default() };
    parent.spawn(row).with_children(|row| {
        row.spawn(line());
        row.spawn((diamond, UiTransform::from_rotation(Rot2::FRAC_PI_4), BackgroundColor(color)));
        row.spawn(line());
    });
}

fn heading(
    parent: &mut ChildSpawnerCommands,
    (screen, layout): (&Screen, &Layout),
    emblem: Option<Sprite>,
    writer: &mut Writer,
) {
    let (scale, color) = (layout.scale, color_of(screen.tone));
    let column = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::End,
        row_gap: px(7.0 * scale),
        padding: UiRect::bottom(px(18.0 * scale)),
        ..placed(layout.heading)
    };
    // A long name gets smaller letters, and stays on one line.
    let fitting = 1.7 * layout.heading.w / screen.title.chars().count().max(1) as f32;
    let size = (if emblem.is_some() { 58.0 } else { 34.0 } * scale).min(fitting);
    parent.spawn(column).with_children(|column| {
        if let Some(Sprite { image, rect, custom_size: Some(size), .. }) = emblem {
            let zoom = (4.0 * scale).round().max(1.0);
            // A figure may rise half a cell into the margin, and a taller one is made smaller.
            let size = size * zoom * (1.5 * CELL.h / size.y).min(1.0);
            let margin = UiRect::top(px(CELL.h * zoom - size.y));
            column.spawn((
                Node { width: px(size.x), height: px(size.y), margin, flex_shrink: 0.0, ..default() },
                ImageNode { image, rect, ..default() },
            ));
        }
        let shadow = TextShadow { offset: Vec2::new(0.0, 2.0), color: NIGHT };
        column.spawn((writer.words(&screen.title, size, color), shadow));
        rule(column, scale, if screen.tone == Tone::Plain { GOLD } else { color });
        if !screen.subtitle.is_empty() {
            writer.text(column, &screen.subtitle, 15.0 * scale, WEAK);
        }
    });
}

pub(crate) fn draw(
    mut commands: Commands,
    (shown, sight): (Res<Shown>, Res<Sight>),
    root: Single<(Entity, &mut Root)>,
    camera: Single<Entity, With<StageCamera>>,
    (mut writer, mut painter): (Writer, Painter),
) {
    let ((entity, mut root), overlay) = (root.into_inner(), &shown.overlay);
    if root.0.as_ref().is_some_and(|(made_of, size)| Arc::ptr_eq(made_of, overlay) && *size == sight.size) {
        return;
    }
    root.0 = Some((overlay.clone(), sight.size));
    let mut root = commands.entity(entity);
    root.insert(UiTargetCamera(*camera)).despawn_children();
    let Some(screen) = &overlay.screen else { return };
    let layout = overlay.layout(sight.size.into());
    let emblem = emblem(screen, &shown).map(|quad| sprite_of(&quad, &shown.art, &mut painter));
    // The level shows at the sides, and the words stand on the dark.
    let (edge, middle) = (NIGHT.with_alpha(if emblem.is_some() { 0.45 } else { 0.8 }), NIGHT.with_alpha(0.985));
    let stops = [(edge, 0.0), (middle, 33.0), (middle, 67.0), (edge, 100.0)];
    let veil = LinearGradient::to_right(stops.map(|(color, at)| ColorStop::new(color, percent(at))).into());
    root.with_children(|root| {
        root.spawn((whole(), BackgroundGradient::from(veil)));
        heading(root, (screen, &layout), emblem, &mut writer);
        writer.buttons(root, overlay, &layout);
        if let Some((notice, tone)) = &overlay.notice {
            let words = writer.words(notice, 15.0 * layout.scale, color_of(*tone));
            root.spawn(placed(layout.foot)).with_child((words, TextLayout { justify: Justify::Center, ..default() }));
        }
    });
}
