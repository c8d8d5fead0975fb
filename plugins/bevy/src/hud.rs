//! The HUD's data as Bevy UI: party, inventory, quests, journal, messages and buttons.

use std::sync::Arc;

use barrow_crawl::PlayerView;
use barrow_session::{Hud, MessageBox, Overlay, Stage, Tone};
use barrow_tiles::PixelRect;
use bevy::prelude::*;

use crate::level::Level;
use crate::writer::{GOLD, GREEN, GROUND, RED, TEXT, WEAK, Writer, color_of, whole};
use crate::{Shown, Sight, StageCamera};

/// How many of the journal's last lines, and of the items and foes, are shown.
const JOURNAL: usize = 3;
const LISTED: usize = 10;
/// How many quests are shown. Those under way come first.
const QUESTS: usize = 3;

/// The HUD, the overlay, the size and the messages' place that are shown, and their root.
type Drawn = Option<(Arc<Hud>, Arc<Overlay>, Vec2, MessageBox, Entity)>;

impl Writer<'_> {
    /// A name with a number at its right.
    fn pair(&mut self, parent: &mut ChildSpawnerCommands, name: &str, number: &str, color: Color) {
        parent
            .spawn(Node { justify_content: JustifyContent::SpaceBetween, column_gap: px(12), ..default() })
            .with_children(|row| {
                self.text(row, name, 15.0, color);
                self.text(row, number, 15.0, WEAK);
            });
    }

    fn panel(
        &mut self,
        parent: &mut ChildSpawnerCommands,
        title: &str,
        fill: impl FnOnce(&mut Self, &mut ChildSpawnerCommands),
    ) {
        let node = Node {
            padding: UiRect::axes(px(11), px(8)),
            border_radius: BorderRadius::all(px(6)),
            row_gap: px(3),
            ..column()
        };
        parent.spawn((node, BackgroundColor(GROUND))).with_children(|panel| {
            if !title.is_empty() {
                self.text(panel, title, 13.0, GOLD);
            }
            fill(self, panel);
        });
    }

    fn party(&mut self, side: &mut ChildSpawnerCommands, view: &PlayerView) {
        self.panel(side, &view.place, |writer, panel| {
            for hero in view.party.iter().take(LISTED) {
                writer.pair(
                    panel,
                    &hero.name,
                    &format!("{} / {}", hero.hp, hero.full_hp),
                    if hero.hp == 0 { RED } else { TEXT },
                );
                let share = 100.0 * hero.hp as f32 / hero.full_hp.max(1) as f32;
                let bar = (
                    Node { width: percent(share.min(100.0)), ..default() },
                    BackgroundColor(if share > 35.0 { GREEN } else { RED }),
                );
                panel
                    .spawn((
                        Node { height: px(3), margin: UiRect::bottom(px(2)), ..default() },
                        BackgroundColor(WEAK.with_alpha(0.08)),
                    ))
                    .with_child(bar);
                hero.effects.iter().for_each(|effect| writer.text(panel, effect, 12.0, WEAK));
            }
        });
        self.panel(side, "Inventory", |writer, panel| {
            let coins = (view.coins > 0).then_some(("Coins", view.coins));
            let carried: Vec<_> =
                view.inventory.iter().map(|(name, count)| (name.as_str(), *count)).chain(coins).collect();
            carried.iter().take(LISTED).for_each(|(name, count)| writer.pair(panel, name, &count.to_string(), TEXT));
            match carried.len() {
                0 => writer.text(panel, "Nothing yet", 15.0, WEAK),
                count if count > LISTED => writer.text(panel, &format!("and {} more", count - LISTED), 15.0, WEAK),
                _ => {}
            }
        });
    }

    /// A line with a box before it, which is filled once the thing is done.
    fn objective(&mut self, panel: &mut ChildSpawnerCommands, text: &str, is_done: bool) {
        let square = Node {
            width: px(9),
            height: px(9),
            flex_shrink: 0.0,
            margin: UiRect::top(px(4)),
            border: UiRect::all(px(1)),
            ..default()
        };
        let (edge, fill) = if is_done { (GREEN, GREEN) } else { (TEXT, Color::NONE) };
        panel.spawn(Node { column_gap: px(7), ..default() }).with_children(|row| {
            row.spawn((square, BorderColor::all(edge), BackgroundColor(fill)));
            self.text(row, text, 14.0, if is_done { WEAK } else { TEXT });
        });
    }

    fn journal(&mut self, side: &mut ChildSpawnerCommands, view: &PlayerView) {
        for quest in view.quests.iter().take(QUESTS) {
            self.panel(side, &quest.name, |writer, panel| {
                if quest.is_done {
                    return writer.objective(panel, "Complete", true);
                }
                // In a long list, what is done makes room for what is not.
                let shown = quest.objectives.iter().filter(|(_, is_done)| !is_done || quest.objectives.len() <= LISTED);
                shown.take(LISTED).for_each(|(text, is_done)| writer.objective(panel, text, *is_done));
            });
        }
        self.panel(side, "Journal", |writer, panel| {
            let last = view.journal.since(view.journal.len().saturating_sub(JOURNAL));
            let count = last.len();
            last.enumerate()
                .for_each(|(index, line)| writer.text(panel, line, 14.0, if index + 1 == count { TEXT } else { WEAK }));
            if count == 0 {
                writer.text(panel, "Nothing yet", 15.0, WEAK);
            }
        });
        if let Some((name, foes)) = &view.foes {
            self.panel(side, "Encounter", |writer, panel| {
                foes.iter().take(LISTED).for_each(|hp| writer.pair(panel, name, &format!("{hp} HP"), RED))
            });
        }
    }

    fn messages(
        &mut self,
        foot: &mut ChildSpawnerCommands,
        hud: &Hud,
        dropped: usize,
        notice: Option<&(String, Tone)>,
    ) {
        if !hud.messages.is_empty() || hud.prompt.is_some() || hud.banner.is_some() || notice.is_some() {
            self.panel(foot, "", |writer, panel| {
                hud.banner.into_iter().for_each(|banner| writer.text(panel, banner, 42.0, GOLD));
                hud.messages.iter().skip(dropped).for_each(|message| writer.text(panel, message, 16.0, TEXT));
                hud.prompt.iter().for_each(|prompt| writer.text(panel, prompt, 15.0, GOLD));
                notice.into_iter().for_each(|(notice, tone)| writer.text(panel, notice, 15.0, color_of(*tone)));
            });
        }
    }
}

fn column() -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(8), ..default() }
}

fn message_box(stage: &Stage, overlay: &Overlay, level: &Level, sight: &Sight) -> MessageBox {
    let (hud, seen, [x, y]) = (&stage.hud, sight.pixels, level.corner(stage.position));
    let party = (hud.board.is_none() && !seen.is_empty()).then(|| {
        let ([w, h], points) = (level.list().grid().cell_size(), sight.size.x / seen.w);
        PixelRect::new((x - seen.x) * points, (y - seen.y) * points, w * points, h * points)
    });
    let others = 2 * usize::from(hud.banner.is_some()) + hud.prompt.iter().len() + overlay.notice.iter().len();
    let foot = if overlay.buttons.is_empty() { 14.0 } else { 50.0 };
    MessageBox::place(&hud.messages, others, sight.size.into(), foot, party)
}

pub(crate) fn draw(
    mut commands: Commands,
    (shown, level, sight): (Res<Shown>, Res<Level>, Res<Sight>),
    camera: Single<Entity, With<StageCamera>>,
    (mut writer, mut drawn): (Writer, Local<Drawn>),
) {
    let overlay = &shown.overlay;
    let stage = shown.stage.as_ref().filter(|_| overlay.screen.is_none());
    let wanted = stage.map(|stage| (&stage.hud, message_box(stage, overlay, &level, &sight)));
    // A shaking camera must not throw the messages from one side to the other.
    let is_still = stage.is_some_and(|stage| stage.flourish.shake == [0.0; 2]);
    let is_stale = |(made_of, over, size, old, _): &mut (_, _, Vec2, MessageBox, _)| {
        wanted.is_none_or(|(hud, room)| !Arc::ptr_eq(hud, made_of) || (is_still && room != *old))
            || over != overlay
            || *size != sight.size
    };
    drawn.take_if(is_stale).into_iter().for_each(|(.., root)| commands.entity(root).despawn());
    let Some((hud, room)) = wanted.filter(|_| drawn.is_none()) else { return };
    let placed = || Node { position_type: PositionType::Absolute, ..column() };
    let mut root = commands.spawn((whole(), UiTargetCamera(*camera)));
    root.with_children(|root| {
        hud.board.iter().for_each(|board| crate::board::draw(root, board));
        root.spawn(Node { left: px(10), top: px(10), width: px(160), ..placed() })
            .with_children(|side| writer.party(side, &hud.view));
        root.spawn(Node { right: px(10), top: px(10), width: px(220), max_width: percent(35), ..placed() })
            .with_children(|side| writer.journal(side, &hud.view));
        let (top, bottom) = if room.is_on_top { (px(room.margin), Val::Auto) } else { (Val::Auto, px(room.margin)) };
        let (left, width) = (px(room.left), px(room.width));
        root.spawn(Node { left, width, top, bottom, align_items: AlignItems::Center, ..placed() })
            .with_children(|strip| writer.messages(strip, hud, room.dropped, overlay.notice.as_ref()));
        writer.buttons(root, overlay, &overlay.layout(sight.size.into()));
    });
    *drawn = Some((hud.clone(), overlay.clone(), sight.size, room, root.id()));
}
