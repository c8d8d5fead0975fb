//! The kinds of terrain that a pattern can ask for, and how they look in one.

use barrow_project::Project;
use barrow_tiles::{Match, TerrainLayer, Tileset};
use egui::{Align2, Button, Color32, FontId, Painter, Rect, Response, Stroke, Ui, Vec2, vec2};

use crate::theme::{Colors, color32, icons};
use crate::widgets::named;

pub(super) struct Kind {
    pub symbol: char,
    pub name: String,
    color: Color32,
}

pub(super) struct Kinds(Vec<Kind>);

impl Kind {
    /// A button with its colour and its name. `purpose` comes before the name for screen readers.
    pub fn chip(&self, ui: &mut Ui, purpose: &str, lit: bool) -> Response {
        let response =
            ui.add(Button::selectable(lit, format!("     {}", self.name)).wrap_mode(egui::TextWrapMode::Extend));
        let swatch = Rect::from_center_size(response.rect.left_center() + vec2(11.0, 0.0), Vec2::splat(12.0));
        ui.painter().rect(swatch, 2.0, self.color, (1.0, Color32::from_gray(128)), egui::StrokeKind::Inside);
        named(response, &format!("{purpose} {}", self.name))
    }
}

impl Kinds {
    /// The layer's own kinds, or else the project's; then any others that the rules ask for, and the empty cell.
    pub fn new(project: &Project, layer: &TerrainLayer, tileset: &Tileset) -> Self {
        let mut kinds = Self(Vec::new());
        let mut add = |symbol: char, name: &str, color: Color32| {
            if !kinds.has(symbol) {
                // A dark kind must stand out from a cell that asks nothing.
                let color = color.lerp_to_gamma(Color32::WHITE, (0.4 - color.intensity()).max(0.0));
                kinds.0.push(Kind {
                    symbol,
                    name: if name.is_empty() { symbol.to_string() } else { name.to_owned() },
                    color,
                });
            }
        };
        layer.kinds.iter().for_each(|kind| add(kind.symbol, &kind.name, color32(kind.color)));
        if layer.cells.is_none() || layer.kinds.is_empty() {
            project
                .manifest
                .terrain_kinds()
                .all()
                .for_each(|(symbol, kind)| add(symbol, &kind.name, color32(kind.color)));
        }
        // Only a layer with cells of its own has empty ones.
        if layer.cells.is_some() {
            add(TerrainLayer::EMPTY, "Empty", Color32::from_gray(24));
        }
        for rule in tileset.groups.iter().flat_map(|group| &group.rules) {
            if let Match::Is(symbols) = rule.pattern.get(Default::default()) {
                symbols.chars().for_each(|symbol| add(symbol, &Self::unknown(symbol), Color32::from_gray(110)));
            }
        }
        kinds
    }

    fn unknown(symbol: char) -> String {
        if symbol == TerrainLayer::EMPTY { "Empty".to_owned() } else { format!("Symbol {symbol}") }
    }

    pub fn all(&self) -> &[Kind] {
        &self.0
    }

    fn get(&self, symbol: char) -> Option<&Kind> {
        self.0.iter().find(|kind| kind.symbol == symbol)
    }

    pub fn has(&self, symbol: char) -> bool {
        self.get(symbol).is_some()
    }

    pub fn first(&self) -> char {
        self.0.first().map_or(TerrainLayer::EMPTY, |kind| kind.symbol)
    }

    pub fn name(&self, symbol: char) -> String {
        self.get(symbol).map_or_else(|| Self::unknown(symbol), |kind| kind.name.clone())
    }

    /// What a cell of a pattern asks, in words.
    pub fn describe(&self, wanted: &Match) -> String {
        let names = |symbols: &str| symbols.chars().map(|symbol| self.name(symbol)).collect::<Vec<_>>().join(" or ");
        match wanted {
            Match::Any => "anything".to_owned(),
            Match::Is(symbols) => names(symbols),
            Match::Not(symbols) => format!("not {}", names(symbols)),
        }
    }

    /// Paints a cell of a pattern: a stripe for each kind that it must be, or a cross over those that it must not.
    pub fn paint(&self, painter: &Painter, colors: Colors, rect: Rect, wanted: &Match) {
        let (is_large, side) = (rect.width() >= 18.0, rect.width());
        let (symbols, area) = match wanted {
            Match::Any => {
                painter.rect_filled(rect, side / 10.0, colors.base);
                return;
            }
            Match::Is(symbols) => (symbols, rect),
            Match::Not(symbols) => (symbols, rect.shrink(side * 0.22)),
        };
        let color_of = |symbol| self.get(symbol).map_or(Color32::from_gray(110), |kind| kind.color);
        let is_not = matches!(wanted, Match::Not(_));
        if is_not {
            painter.rect_filled(
                rect,
                side / 10.0,
                colors.base.lerp_to_gamma(colors.error, if is_large { 0.25 } else { 0.55 }),
            );
        }
        let width = area.width() / symbols.chars().count().max(1) as f32;
        for (index, symbol) in symbols.chars().enumerate().filter(|_| is_large || !is_not) {
            let stripe = Rect::from_min_size(area.min + vec2(index as f32 * width, 0.0), vec2(width, area.height()));
            painter.rect_filled(stripe, 0.0, color_of(symbol));
        }
        if is_large && is_not {
            let (cross, stroke) = (rect.shrink(side * 0.14), Stroke::new(side / 14.0, colors.error));
            painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
            painter.line_segment([cross.left_bottom(), cross.right_top()], stroke);
        } else if is_large {
            let is_bright = symbols
                .chars()
                .nth(symbols.chars().count() / 2)
                .is_some_and(|symbol| color_of(symbol).intensity() > 0.55);
            let ink = if is_bright { Color32::BLACK } else { Color32::WHITE };
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                icons::CHECK,
                FontId::proportional((side / 2.2).round()),
                ink,
            );
        }
    }
}
