//! The HUD's data as Bevy UI: party, inventory, quests, journal and messages.

use std::sync::Arc;

use barrow_crawl::PlayerView;
use barrow_session::Hud;
use bevy::prelude::*;

use crate::{Shown, StageCamera, system_font};

pub(crate) const TEXT: Color = Color::srgb_u8(0xf2, 0xee, 0xe4);
const WEAK: Color = Color::srgb_u8(0xb4, 0xae, 0xc4);
pub(crate) const GOLD: Color = Color::srgb_u8(0xf4, 0xb8, 0x60);
pub(crate) const GREEN: Color = Color::srgb_u8(0x74, 0xcc, 0x8c);
pub(crate) const RED: Color = Color::srgb_u8(0xe8, 0x62, 0x62);
const GROUND: Color = Color::srgba_u8(0x12, 0x11, 0x18, 0xf2);
/// How many of the journal's last lines, and of the items and foes, are shown.
const JOURNAL: usize = 3;
const LISTED: usize = 10;
/// How many quests are shown. Those under way come first.
const QUESTS: usize = 3;

#[derive(Default)]
pub(crate) struct Drawn {
    /// What it shows, and its root.
    hud: Option<(Arc<Hud>, Option<String>, Entity)>,
    /// Our own font, and the system's once a text has needed it.
    fonts: [Option<Handle<Font>>; 2],
}

struct Writer<'a> {
    fonts: &'a mut [Option<Handle<Font>>; 2],
    assets: &'a mut Assets<Font>,
}

impl Writer<'_> {
    fn text(&mut self, parent: &mut ChildSpawnerCommands, text: &str, size: f32, color: Color) {
        let wide = text.chars().any(|letter| letter >= '\u{2e80}').then(system_font).flatten();
        let bytes = wide.map_or(epaint_default_fonts::UBUNTU_LIGHT, |font| &font.bytes);
        let font = self.fonts[usize::from(wide.is_some())]
            .get_or_insert_with(|| self.assets.add(Font::from_bytes(bytes.to_vec())));
        parent.spawn((
            Text::new(text),
            TextFont { font: font.clone().into(), font_size: FontSize::Px(size), ..default() },
            TextColor(color),
        ));
    }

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

    fn messages(&mut self, foot: &mut ChildSpawnerCommands, hud: &Hud, notice: Option<&String>) {
        if !hud.messages.is_empty() || hud.prompt.is_some() || hud.banner.is_some() || notice.is_some() {
            self.panel(foot, "", |writer, panel| {
                hud.banner.into_iter().for_each(|banner| writer.text(panel, banner, 42.0, GOLD));
                hud.messages.iter().for_each(|message| writer.text(panel, message, 16.0, TEXT));
                hud.prompt.iter().chain(notice).for_each(|prompt| writer.text(panel, prompt, 15.0, GOLD));
            });
        }
    }
}

fn column() -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(8), ..default() }
}

pub(crate) fn draw(
    mut commands: Commands,
    shown: Res<Shown>,
    camera: Single<Entity, With<StageCamera>>,
    mut drawn: Local<Drawn>,
    mut assets: ResMut<Assets<Font>>,
) {
    let hud = shown.stage.as_ref().map(|stage| &stage.hud);
    let is_stale = |(made_of, notice, _): &mut (Arc<Hud>, Option<String>, Entity)| {
        hud.is_none_or(|hud| !Arc::ptr_eq(hud, made_of)) || *notice != shown.notice
    };
    drawn.hud.take_if(is_stale).into_iter().for_each(|(.., root)| commands.entity(root).despawn());
    let Some(hud) = hud.filter(|_| drawn.hud.is_none()) else { return };
    let mut writer = Writer { fonts: &mut drawn.fonts, assets: &mut assets };
    let placed = || Node { position_type: PositionType::Absolute, ..column() };
    let mut root =
        commands.spawn((Node { width: percent(100), height: percent(100), ..default() }, UiTargetCamera(*camera)));
    root.with_children(|root| {
        hud.board.iter().for_each(|board| crate::board::draw(root, board));
        root.spawn(Node { left: px(10), top: px(10), width: px(160), ..placed() })
            .with_children(|side| writer.party(side, &hud.view));
        root.spawn(Node { right: px(10), top: px(10), width: px(220), max_width: percent(35), ..placed() })
            .with_children(|side| writer.journal(side, &hud.view));
        let foot =
            Node { left: percent(12), right: percent(12), bottom: px(14), align_items: AlignItems::Center, ..placed() };
        root.spawn(foot).with_children(|foot| writer.messages(foot, hud, shown.notice.as_ref()));
    });
    drawn.hud = Some((hud.clone(), shown.notice.clone(), root.id()));
}
