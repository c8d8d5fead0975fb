//! The colours, the text and the buttons that the HUD and the menus share.

use barrow_session::{Layout, Overlay, Tone};
use barrow_tiles::PixelRect;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::system_font;

pub(crate) const TEXT: Color = Color::srgb_u8(0xf2, 0xee, 0xe4);
pub(crate) const WEAK: Color = Color::srgb_u8(0xb4, 0xae, 0xc4);
pub(crate) const GOLD: Color = Color::srgb_u8(0xf4, 0xb8, 0x60);
pub(crate) const GREEN: Color = Color::srgb_u8(0x74, 0xcc, 0x8c);
pub(crate) const RED: Color = Color::srgb_u8(0xe8, 0x62, 0x62);
pub(crate) const GROUND: Color = Color::srgba_u8(0x12, 0x11, 0x18, 0xf2);
pub(crate) const NIGHT: Color = Color::srgb_u8(6, 5, 12);
const BUTTON: Color = Color::srgb_u8(0x1e, 0x1d, 0x27);
const BUTTON_LIT: Color = Color::srgb_u8(0x3a, 0x30, 0x2a);
const RIM: Color = Color::srgb_u8(0x3b, 0x38, 0x4c);
const DISABLED: Color = Color::srgb_u8(0x6a, 0x66, 0x7c);

pub(crate) fn color_of(tone: Tone) -> Color {
    match tone {
        Tone::Plain => TEXT,
        Tone::Good => GREEN,
        Tone::Rich => GOLD,
        Tone::Bad => RED,
    }
}

/// A node that fills the screen.
pub(crate) fn whole() -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() }
}

/// A node at a place on the screen, which centres what it holds.
pub(crate) fn placed(PixelRect { x, y, w, h }: PixelRect) -> Node {
    Node {
        left: px(x),
        top: px(y),
        width: px(w),
        height: px(h),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..whole()
    }
}

/// Our own font, and the system's once a text has needed it.
#[derive(Resource, Default)]
pub(crate) struct Fonts([Option<Handle<Font>>; 2]);

#[derive(SystemParam)]
pub(crate) struct Writer<'w> {
    fonts: ResMut<'w, Fonts>,
    assets: ResMut<'w, Assets<Font>>,
}

impl Writer<'_> {
    fn font(&mut self, is_wide: bool, size: f32) -> TextFont {
        let wide = is_wide.then(system_font).flatten();
        let bytes = wide.map_or(epaint_default_fonts::UBUNTU_LIGHT, |font| &font.bytes);
        let font = self.fonts.0[usize::from(wide.is_some())]
            .get_or_insert_with(|| self.assets.add(Font::from_bytes(bytes.to_vec())));
        // Each size has a sheet of glyphs of its own, so a window that is being resized must not ask for them all.
        TextFont { font: font.clone().into(), font_size: FontSize::Px(size.round().max(1.0)), ..default() }
    }

    /// A text, with a span for each change of font: the system's may have no Latin letters.
    pub fn words(&mut self, text: &str, size: f32, color: Color) -> impl Bundle + use<> {
        let (letters, is_wide) = (Vec::from_iter(text.chars()), |letter: &char| *letter >= '\u{2e80}');
        let mut runs = letters.chunk_by(|a, b| is_wide(a) == is_wide(b));
        let mut written = |run: &[char]| (String::from_iter(run), self.font(run.iter().any(is_wide), size));
        let (first, font) = written(runs.next().unwrap_or_default());
        let spans = Vec::from_iter(runs.map(written).map(|(run, font)| (TextSpan::new(run), font, TextColor(color))));
        (Text::new(first), font, TextColor(color), Children::spawn(spans))
    }

    pub fn text(&mut self, parent: &mut ChildSpawnerCommands, text: &str, size: f32, color: Color) {
        parent.spawn(self.words(text, size, color));
    }

    /// An overlay's buttons, each where its layout has it.
    pub fn buttons(&mut self, root: &mut ChildSpawnerCommands, overlay: &Overlay, layout: &Layout) {
        let (scale, is_hud) = (layout.scale, overlay.screen.is_none());
        let one_line = TextLayout { linebreak: LineBreak::NoWrap, ..default() };
        for (index, (button, rect)) in overlay.buttons.iter().zip(&layout.buttons).enumerate() {
            let (fill, rim, ink) = match button.choice {
                None => (GROUND, BUTTON, DISABLED),
                Some(_) if overlay.focus == Some(index) => (BUTTON_LIT, GOLD, GOLD),
                Some(_) => (BUTTON, RIM, TEXT),
            };
            let is_pair = !is_hud && !button.detail.is_empty();
            let node = Node {
                justify_content: if is_pair { JustifyContent::SpaceBetween } else { JustifyContent::Center },
                column_gap: px(8.0 * scale),
                padding: UiRect::horizontal(px(if is_hud { 4.0 } else { 14.0 } * scale)),
                border: UiRect::all(px(1)),
                border_radius: BorderRadius::all(px(6.0 * scale)),
                overflow: Overflow::clip(),
                ..placed(*rect)
            };
            let size = (rect.h * 0.46).min(18.0 * scale).max(14.0 * scale);
            root.spawn((node, BackgroundColor(fill), BorderColor::all(rim))).with_children(|row| {
                if is_hud && !button.detail.is_empty() {
                    let cap = Node {
                        padding: UiRect::axes(px(6.0 * scale), px(1)),
                        border_radius: BorderRadius::all(px(4.0 * scale)),
                        ..default()
                    };
                    row.spawn((cap, BackgroundColor(RIM)))
                        .with_child((self.words(&button.detail, 12.0 * scale, GOLD), one_line));
                }
                row.spawn((self.words(&button.label, size, ink), one_line));
                if is_pair {
                    let ink = if button.choice.is_some() { WEAK } else { DISABLED };
                    row.spawn((self.words(&button.detail, 14.0 * scale, ink), one_line));
                }
            });
        }
    }
}
