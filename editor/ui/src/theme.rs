//! One set of colours and spacings, for a dark and a light theme.

use barrow_project::DocKind;
use egui::style::NumberFormatter;
use egui::{Color32, Context, CornerRadius, FontId, Margin, Stroke, TextStyle, Theme, Ui, Visuals, vec2};
pub use egui_phosphor::regular as icons;

/// The colours of a theme.
#[derive(Clone, Copy, Debug)]
pub struct Colors {
    /// Behind canvases, in fields and between panels.
    pub base: Color32,
    /// Panels.
    pub panel: Color32,
    /// Buttons and cards.
    pub raised: Color32,
    /// Whatever is under the pointer.
    pub hover: Color32,
    /// Check boxes, the rails of sliders, and scroll bars.
    pub control: Color32,
    /// Borders and separators.
    pub line: Color32,
    /// Text.
    pub text: Color32,
    /// Hints and labels.
    pub weak: Color32,
    /// Whatever is selected or current.
    pub accent: Color32,
    /// The ground of a selected row.
    pub selected: Color32,
    /// Errors.
    pub error: Color32,
    /// Warnings and notes.
    pub warning: Color32,
    /// Triggers, and the entities that set them off.
    pub event: Color32,
    /// Conditions, gates, flags and links.
    pub condition: Color32,
    /// Consequences, and all that went well.
    pub consequence: Color32,
    /// Areas, regions and passes.
    pub area: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// The dark theme.
pub const DARK: Colors = Colors {
    base: hex(0x121118),
    panel: hex(0x1e1d27),
    raised: hex(0x2d2b3a),
    hover: hex(0x383548),
    control: hex(0x4d4963),
    line: hex(0x353244),
    text: hex(0xe4e1ee),
    weak: hex(0xa7a3bb),
    accent: hex(0xf4b860),
    selected: hex(0x443826),
    error: hex(0xff8585),
    warning: hex(0xf0cd5e),
    event: hex(0xf2945f),
    condition: hex(0x66b3f0),
    consequence: hex(0x74cc8c),
    area: hex(0xbb9bf6),
};

/// The light theme.
pub const LIGHT: Colors = Colors {
    base: hex(0xe5e3eb),
    panel: hex(0xf9f8fb),
    raised: hex(0xe9e7f0),
    hover: hex(0xdedbe8),
    control: hex(0xc6c1d6),
    line: hex(0xcfcbdb),
    text: hex(0x1c1a26),
    weak: hex(0x5c5870),
    accent: hex(0x904b00),
    selected: hex(0xfbe3bd),
    error: hex(0xb51f1f),
    warning: hex(0x785800),
    event: hex(0xa63f08),
    condition: hex(0x1160a3),
    consequence: hex(0x166c31),
    area: hex(0x6c3fc4),
};

/// The colours of the theme in use.
pub fn colors(ui: &Ui) -> Colors {
    if ui.visuals().dark_mode { DARK } else { LIGHT }
}

/// The colours of marks over a level's art, which is the same in both themes.
pub const OVER_ART: Colors = DARK;

/// One of our colours as egui's.
pub(crate) fn color32(color: barrow_engine::color::Color) -> Color32 {
    let [r, g, b, a] = color.0;
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// The parts of a game's logic, each of which looks the same in every panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Something that happens in the game.
    Event,
    /// A trigger, or the node that begins one.
    Trigger,
    /// A condition or a gate.
    Condition,
    /// A consequence.
    Consequence,
    /// A flag.
    Flag,
    /// A quest.
    Quest,
    /// An item.
    Item,
    /// An area.
    Area,
    /// A door.
    Door,
    /// Any other entity.
    Entity,
}

impl Part {
    /// Its icon and its colour.
    pub fn look(self, colors: &Colors) -> (&'static str, Color32) {
        match self {
            Self::Event => (icons::BELL_SIMPLE, colors.weak),
            Self::Trigger => (icons::LIGHTNING, colors.event),
            Self::Condition => (icons::QUESTION, colors.condition),
            Self::Consequence => (icons::ARROW_FAT_RIGHT, colors.consequence),
            Self::Flag => (icons::FLAG, colors.condition),
            Self::Quest => (icons::SCROLL, colors.consequence),
            Self::Item => (icons::KEY, colors.warning),
            Self::Area => (icons::SELECTION, colors.area),
            Self::Door => (icons::DOOR, colors.event),
            Self::Entity => (icons::MAP_PIN, colors.event),
        }
    }
}

/// The icon and the colour of a kind of document.
pub(crate) fn document_look(kind: DocKind, colors: Colors) -> (&'static str, Color32) {
    match kind {
        DocKind::Manifest => (icons::GEAR_SIX, colors.weak),
        DocKind::Level => (icons::MAP_TRIFOLD, colors.accent),
        DocKind::Pipeline => (icons::STACK, colors.area),
        DocKind::Triggers => (icons::LIGHTNING, colors.event),
        DocKind::Puzzle => (icons::HEXAGON, colors.warning),
        DocKind::Tileset => (icons::SQUARES_FOUR, colors.condition),
        DocKind::Animation => (icons::PERSON_SIMPLE_RUN, colors.area),
        DocKind::Clips => (icons::FILM_STRIP, colors.condition),
        DocKind::Scenario => (icons::LIST_CHECKS, colors.consequence),
    }
}

fn visuals(colors: Colors, mut visuals: Visuals) -> Visuals {
    let widgets = &mut visuals.widgets;
    let fills = [
        (&mut widgets.inactive, colors.raised),
        (&mut widgets.hovered, colors.hover),
        (&mut widgets.active, colors.hover),
        (&mut widgets.open, colors.hover),
    ];
    for (widget, fill) in fills.into_iter().chain([(&mut widgets.noninteractive, colors.panel)]) {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke) = (fill, fill, Stroke::new(1.2, colors.text));
        (widget.corner_radius, widget.expansion, widget.bg_stroke) = (CornerRadius::same(4), 0.0, Stroke::NONE);
    }
    for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        widget.bg_fill = colors.control;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colors.line);
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (colors.panel, colors.panel, colors.base, colors.raised.gamma_multiply(0.4));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colors.selected, Stroke::new(1.0, colors.accent));
    (visuals.error_fg_color, visuals.warn_fg_color, visuals.hyperlink_color) =
        (colors.error, colors.warning, colors.condition);
    (visuals.window_stroke, visuals.window_corner_radius) = (Stroke::new(1.0, colors.hover), CornerRadius::same(8));
    (visuals.weak_text_color, visuals.slider_trailing_fill) = (Some(colors.weak), true);
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = colors.accent;
    visuals
}

/// Sets up fonts and both themes.
pub fn install(ctx: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    ctx.set_visuals_of(Theme::Dark, visuals(DARK, Visuals::dark()));
    ctx.set_visuals_of(Theme::Light, visuals(LIGHT, Visuals::light()));
    ctx.all_styles_mut(|style| {
        let sizes =
            [(TextStyle::Small, 11.5), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 18.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        // A whole number in a field for fractions reads 1, not 1.000.
        style.number_formatter = NumberFormatter::new(|value, decimals| {
            let text = egui::emath::format_with_decimals_in_range(value, decimals);
            if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
        });
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 4.0), vec2(6.0, 3.0), vec2(36.0, 22.0));
        (spacing.indent, spacing.tooltip_width, spacing.combo_height) = (12.0, 340.0, 420.0);
        (spacing.window_margin, spacing.menu_margin) = (Margin::same(16), Margin::same(6));
    });
}

/// Adds a font for the letters that the built-in ones lack, such as Chinese and Japanese.
pub fn add_fallback_font(ctx: &Context, name: &str, bytes: &'static [u8], index: u32) {
    use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
    let families = [egui::FontFamily::Proportional, egui::FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new(
        name,
        egui::FontData { index, ..egui::FontData::from_static(bytes) },
        families.to_vec(),
    ));
}
