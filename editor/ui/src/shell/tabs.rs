//! Draws the dock, and hands each tab to its panel.

use barrow_project::DocKind;
use egui::{CornerRadius, Margin, Stroke, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Style, TabViewer};

use super::Tab;
use crate::theme::{Colors, colors, document_look, icons};
use crate::{Host, Workspace, debug, inspector, level, panels, pipeline, play, tileset, triggers, wiring, world};

struct Viewer<'a> {
    workspace: &'a mut Workspace,
    host: &'a Host,
    colors: Colors,
    /// The main tab that was clicked in, or whose title was.
    touched: Option<Tab>,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(&*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        let (icon, title) = match &*tab {
            Tab::Project => (icons::TREE_STRUCTURE, "Project"),
            Tab::Inspector => (icons::SLIDERS_HORIZONTAL, "Inspector"),
            Tab::Layers => (icons::STACK_SIMPLE, "Layers"),
            Tab::Palette => (icons::PALETTE, "Palette"),
            Tab::Problems => (icons::WARNING, "Problems"),
            Tab::Uses => (icons::MAGNIFYING_GLASS, "Uses"),
            Tab::History => (icons::CLOCK_COUNTER_CLOCKWISE, "History"),
            Tab::Events => (icons::SCROLL, "Event log"),
            Tab::Why => (icons::SEAL_QUESTION, "Why"),
            Tab::Referee => (icons::GAVEL, "Referee"),
            Tab::Timeline => (icons::FILM_STRIP, "Timeline"),
            Tab::State => (icons::TABLE, "State"),
            Tab::Tests => (icons::FLASK, "Tests"),
            Tab::Compare => (icons::GIT_DIFF, "Compare"),
            Tab::PlayTests => (icons::FIRE, "Play-test maps"),
            Tab::Wiring => (icons::GRAPH, "Wiring"),
            Tab::Proof => (icons::SHIELD_CHECK, "Proof"),
            Tab::Flags => (icons::FLAG, "Flags"),
            Tab::Play => (icons::PLAY, "Play"),
            Tab::World => (icons::GLOBE_HEMISPHERE_WEST, "World"),
            Tab::Document(doc) => (
                document_look(doc.kind, self.colors).0,
                if doc.kind == DocKind::Manifest { "Settings" } else { doc.id.as_str() },
            ),
        };
        let unsaved = matches!(&*tab, Tab::Document(doc) if self.workspace.unsaved().contains(doc));
        format!("{icon}  {title}{}", if unsaved { " •" } else { "" }).into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        if tab.is_main() && ui.rect_contains_pointer(ui.clip_rect()) && ui.input(|input| input.pointer.any_pressed()) {
            self.touched = Some(tab.clone());
        }
        let host = self.host;
        super::guard::tab(ui, self.workspace, tab, |ui, workspace| match &*tab {
            Tab::Project => panels::tree::show(ui, workspace),
            Tab::Problems => panels::problems::show(ui, workspace),
            Tab::History => panels::history::show(ui, workspace),
            Tab::Play => play::viewport(ui, workspace),
            Tab::Events => workspace.with_cx(host, |cx, views| debug::event_log(ui, cx, &mut views.debug)),
            Tab::Why => workspace.with_cx(host, |cx, views| debug::why(ui, cx, &mut views.debug)),
            Tab::Referee => workspace.with_cx(host, |cx, views| debug::referee(ui, cx, &mut views.debug)),
            Tab::Timeline => debug::timeline(ui, workspace),
            Tab::State => workspace.with_cx(host, |cx, views| debug::state(ui, cx, &mut views.debug)),
            Tab::Tests => workspace.with_cx(host, |cx, views| debug::tests(ui, cx, &mut views.debug)),
            Tab::PlayTests => workspace.with_cx(host, |cx, views| debug::play_tests(ui, cx, &mut views.debug)),
            Tab::Compare => {
                workspace.play.follow_comparison();
                workspace.with_cx(host, |cx, views| debug::compare(ui, cx, &mut views.debug))
            }
            Tab::Proof => workspace.with_cx(host, |cx, views| crate::prove::show(ui, cx, &mut views.prove)),
            Tab::Flags => workspace.with_cx(host, |cx, views| wiring::flags(ui, cx, &mut views.wiring)),
            Tab::Wiring => {
                let is_in_front = workspace.dock.is_current(tab);
                workspace.with_cx(host, |cx, views| wiring::show(ui, cx, &mut views.wiring, is_in_front))
            }
            Tab::Inspector => workspace.with_cx(host, |cx, _| inspector::show(ui, cx)),
            Tab::Uses => workspace.with_cx(host, |cx, views| panels::uses::show(ui, cx, views.uses.as_ref())),
            Tab::Layers => workspace.with_cx(host, |cx, views| level::layers(ui, cx, &mut views.level)),
            Tab::Palette => workspace.with_cx(host, |cx, views| level::palette(ui, cx, &mut views.level)),
            Tab::World => workspace.with_cx(host, |cx, views| world::show(ui, cx, &mut views.world)),
            Tab::Document(doc) => workspace.with_cx(host, |cx, views| match doc.kind {
                DocKind::Manifest => panels::settings::show(ui, cx, doc),
                DocKind::Level => level::show(ui, cx, doc, &mut views.level),
                DocKind::Pipeline => pipeline::show(ui, cx, doc, &mut views.pipeline),
                DocKind::Triggers => triggers::show(ui, cx, doc, &mut views.triggers),
                DocKind::Puzzle => crate::puzzle::show(ui, cx, doc, &mut views.puzzle),
                DocKind::Tileset => tileset::show(ui, cx, doc, &mut views.tileset),
                DocKind::Animation => crate::animation::show_graph(ui, cx, doc, &mut views.animation),
                DocKind::Clips => crate::animation::show_clips(ui, cx, doc, &mut views.animation),
                DocKind::Scenario => panels::scenario::show(ui, cx, doc, &mut views.debug.tests),
            }),
        });
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        if tab.is_main() && response.clicked() {
            self.touched = Some(tab.clone());
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Play
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

fn style(ui: &Ui) -> Style {
    let (mut style, colors) = (Style::from_egui(ui.style()), colors(ui));
    (style.tab_bar.bg_fill, style.tab_bar.hline_color, style.tab_bar.height, style.tab_bar.corner_radius) =
        (colors.base, colors.base, 28.0, CornerRadius::ZERO);
    (style.separator.width, style.separator.extra, style.separator.color_idle) = (3.0, 60.0, colors.base);
    (style.separator.color_hovered, style.separator.color_dragged) = (colors.hover, colors.accent);
    let body = &mut style.tab.tab_body;
    (body.inner_margin, body.stroke, body.bg_fill, body.corner_radius) =
        (Margin::ZERO, Stroke::NONE, colors.panel, CornerRadius::ZERO);
    let tab = &mut style.tab;
    let lit = [
        &mut tab.active,
        &mut tab.focused,
        &mut tab.hovered,
        &mut tab.active_with_kb_focus,
        &mut tab.focused_with_kb_focus,
    ]
    .map(|look| (look, colors.panel, colors.text));
    for (look, fill, text) in lit
        .into_iter()
        .chain([&mut tab.inactive, &mut tab.inactive_with_kb_focus].map(|look| (look, colors.base, colors.weak)))
    {
        (look.bg_fill, look.outline_color, look.text_color, look.corner_radius) =
            (fill, fill, text, CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 });
    }
    (style.buttons.close_tab_color, style.overlay.selection_color) =
        (colors.weak.gamma_multiply(0.7), colors.accent.gamma_multiply(0.25));
    style
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, host: &Host) {
    workspace.with_cx(host, |cx, views| {
        tileset::poll(cx, &mut views.tileset);
        world::poll(cx, &mut views.world);
        crate::prove::follow(cx, &mut views.prove);
    });
    // Below this the dock's own arithmetic goes negative, and nothing could be read anyway.
    if ui.available_size().min_elem() < 120.0 {
        return;
    }
    // Panels need the rest of the workspace while the dock is drawn.
    let mut state = std::mem::replace(&mut workspace.dock.state, DockState::new(Vec::new()));
    let waiting = workspace.out.actions.len();
    let mut viewer = Viewer { workspace, host, colors: colors(ui), touched: None };
    let area = DockArea::new(&mut state)
        .style(style(ui))
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .tab_context_menus(false);
    let drawn = super::guarded(|| area.show_inside(ui, &mut viewer));
    let touched = viewer.touched;
    workspace.dock.state = state;
    if let Err(said) = drawn {
        workspace.reset_layout();
        std::panic::resume_unwind(Box::new(said));
    }
    if waiting > 0 {
        workspace.out.actions.clear();
    }
    touched.into_iter().for_each(|tab| workspace.dock.make_current(tab));
    workspace.dock.settle();
    workspace.follow_front();
}
