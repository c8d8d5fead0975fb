//! Draws the dock, and hands each tab to its panel.

use barrow_project::DocKind;
use egui::accesskit::Role;
use egui::{CornerRadius, Margin, Stroke, Ui, WidgetInfo, WidgetText, WidgetType};
use egui_dock::{DockArea, DockState, Node, Style, TabViewer};

use super::Tab;
use crate::manual::Manual;
use crate::theme::{Colors, colors};
use crate::{Host, Workspace, debug, inspector, level, panels, pipeline, play, tileset, triggers, wiring, world};

struct Viewer<'a> {
    workspace: &'a mut Workspace,
    host: &'a Host,
    manual: &'a mut Manual,
    colors: Colors,
    /// The tabs that were in front when the frame began.
    shown: Vec<Tab>,
    /// Where their titles are drawn.
    titles: Vec<(Tab, egui::Rect)>,
    /// The tab that was clicked in.
    touched: Option<Tab>,
    /// The tab whose title was clicked.
    chosen: Option<Tab>,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(&*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        let (icon, title) = (tab.icon(self.colors), tab.title());
        let unsaved = matches!(&*tab, Tab::Document(doc) if self.workspace.unsaved().contains(doc));
        format!("{icon}  {title}{}", if unsaved { " •" } else { "" }).into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        if ui.rect_contains_pointer(ui.clip_rect()) && ui.input(|input| input.pointer.any_pressed()) {
            self.touched = Some(tab.clone());
        }
        ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
            node.set_role(Role::TabPanel);
            node.set_label(format!("{} panel", tab.title()));
            let (min, max) = (ui.max_rect().min, ui.max_rect().max);
            node.set_bounds(egui::accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()));
        });
        let (host, manual) = (self.host, &mut *self.manual);
        super::guard::tab(ui, self.workspace, tab, |ui, workspace| match &*tab {
            Tab::Project => panels::tree::show(ui, workspace),
            Tab::Problems => panels::problems::show(ui, workspace),
            Tab::History => panels::history::show(ui, workspace),
            Tab::Manual => manual.show(ui),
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
        // The dock names neither the tab nor its cross.
        let (name, is_shown) = (format!("{} tab", tab.title()), self.shown.contains(tab));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        response.ctx.accesskit_node_builder(response.id, |node| {
            node.set_role(Role::Tab);
            node.set_selected(is_shown);
        });
        if self.is_closeable(tab) {
            response.ctx.accesskit_node_builder(response.id.with("close-button"), |node| {
                node.set_role(Role::Button);
                node.set_label(format!("Close the {name}"));
            });
        }
        self.titles.extend(is_shown.then(|| (tab.clone(), response.rect)));
        if response.clicked() {
            self.chosen = Some(tab.clone());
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

/// The dock tells no one the ids of the lines between its parts, so they are found by where they lie.
fn name_dividers(ui: &Ui, workspace: &Workspace) {
    if ui.ctx().accesskit_node_builder(ui.unique_id(), |_| ()).is_none() {
        return;
    }
    let middles = workspace.dock.state.main_surface().iter().filter_map(|node| match node {
        Node::Horizontal(split) => Some((split.rect.lerp_inside([split.fraction, 0.5]), "Divider between columns")),
        Node::Vertical(split) => Some((split.rect.lerp_inside([0.5, split.fraction]), "Divider between rows")),
        _ => None,
    });
    for (middle, name) in middles {
        let is_it =
            |widget: &&egui::WidgetRect| widget.sense.senses_drag() && widget.rect.center().distance(middle) < 1.0;
        let found = ui.ctx().viewport(|it| it.this_pass.widgets.get_layer(ui.layer_id()).filter(is_it).last().copied());
        found.and_then(|divider| {
            ui.ctx().accesskit_node_builder(divider.id, |node| {
                node.set_role(Role::Splitter);
                node.set_label(name);
            })
        });
    }
    // So is the bar that comes under a row of tabs that is too long, by the height that the dock gives it.
    let is_bar = |widget: &&egui::WidgetRect| widget.sense.senses_drag() && widget.rect.height() == 7.5;
    let bars: Vec<_> = ui
        .ctx()
        .viewport(|it| it.this_pass.widgets.get_layer(ui.layer_id()).filter(is_bar).map(|bar| bar.id).collect());
    for bar in bars {
        ui.ctx().accesskit_node_builder(bar, |node| {
            node.set_role(Role::ScrollBar);
            node.set_label("More tabs");
        });
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, host: &Host, manual: &mut Manual) {
    workspace.with_cx(host, |cx, views| {
        tileset::poll(cx, &mut views.tileset);
        world::poll(cx, &mut views.world);
        crate::prove::follow(cx, &mut views.prove);
    });
    // Below this the dock's own arithmetic goes negative, and nothing could be read anyway.
    if ui.available_size().min_elem() < 120.0 {
        return;
    }
    let shown = workspace.dock.shown().cloned().collect();
    // Panels need the rest of the workspace while the dock is drawn.
    let mut state = std::mem::replace(&mut workspace.dock.state, DockState::new(Vec::new()));
    let waiting = workspace.out.actions.len();
    let mut viewer =
        Viewer { workspace, host, manual, colors: colors(ui), shown, titles: Vec::new(), touched: None, chosen: None };
    let area = DockArea::new(&mut state)
        .style(style(ui))
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .tab_context_menus(false);
    let drawn = super::guarded(|| area.show_inside(ui, &mut viewer));
    let Viewer { titles, touched, chosen, .. } = viewer;
    super::tab_scroll::reveal(ui.ctx(), &mut state, &titles);
    workspace.dock.state = state;
    name_dividers(ui, workspace);
    if let Err(said) = drawn {
        workspace.dock.reset();
        std::panic::resume_unwind(Box::new(said));
    }
    if waiting > 0 {
        workspace.out.actions.clear();
    }
    touched.into_iter().for_each(|tab| workspace.dock.touch(tab));
    chosen.into_iter().for_each(|tab| workspace.dock.open(tab));
    workspace.dock.settle();
    workspace.follow_front();
}
