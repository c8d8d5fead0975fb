//! The map beside the graph, on which all that the selected triggers touch is lit.

use std::collections::BTreeSet;

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::Path;
use barrow_project::graph::Kind;
use barrow_project::{DocKind, Name};
use egui::{Color32, Ui};

use super::Panel;
use super::pieces::kind_look;
use crate::canvas::LevelMap;
use crate::theme::{OVER_ART, icons};
use crate::widgets::{empty, toolbar};

/// What the map pane remembers.
#[derive(Default)]
pub(super) struct Pane {
    map: LevelMap,
    /// The check, by its address, and the selection that `lit` is of.
    made_of: (usize, Vec<Path>),
    lit: Vec<(Name, Color32)>,
    levels: Vec<Id>,
    level: Option<Id>,
}

impl Panel<'_, '_> {
    /// The places that the selected nodes' chains name, and the entities that stand for their flags,
    /// items and monsters: a lever, a gated door, a key on the floor.
    fn touched(&self) -> (Vec<(Name, Color32)>, Vec<Id>) {
        let (graph, compiled) = (&self.editor.graph, self.cx.compiled);
        let chains: BTreeSet<_> = self.selected.iter().filter_map(|node| Some(graph.seat(*node)?.0)).collect();
        let own = compiled.uses.within(self.doc).iter().filter_map(|used| {
            let node = graph.node_at(&used.path)?;
            chains.contains(&graph.seat(node)?.0).then_some((&used.name, graph.kind(node)))
        });
        let own: std::collections::BTreeMap<&Name, Kind> = own.collect();
        let color = |kind: Kind| kind_look(kind, &OVER_ART).2;
        let places =
            own.iter().filter(|(name, _)| name.kind.is_in_level()).map(|(name, kind)| ((*name).clone(), *kind));
        let on_maps = compiled.uses.iter().filter(|used| used.doc.kind == DocKind::Level).filter_map(|used| {
            let kind = *own
                .get(&used.name)
                .filter(|_| matches!(used.name.kind, Names::Flag | Names::Item | Names::Monster))?;
            let name = compiled.project.name_at(&used.doc, used.path.get(..2)?)?;
            // A spawn has nothing to do with others of its kind, nor a grant with what lies about.
            let entity = compiled.project.levels.get(&used.doc.id)?.entities.get(&name.id)?;
            let is_source = matches!(entity.kind, EntityKind::Monsters { .. } | EntityKind::Item { .. });
            (!is_source || kind != Kind::Consequence).then_some((name, kind))
        });
        let lit: Vec<_> = places.chain(on_maps).map(|(name, kind)| (name, color(kind))).collect();
        let named = own.keys().filter(|name| name.kind == Names::Level).map(|name| &name.id);
        let mut seen = BTreeSet::new();
        let levels = lit.iter().filter_map(|(name, _)| name.level.as_ref()).chain(named);
        let levels = levels.filter(|level| self.cx.project.levels.contains_key(*level) && seen.insert(*level));
        let levels = levels.cloned().collect();
        (lit, levels)
    }

    pub(super) fn map(&mut self, ui: &mut Ui, pane: &mut Pane) {
        let made_of = (std::sync::Arc::as_ptr(self.cx.compiled).addr(), self.cx.selected(self.doc).to_vec());
        if pane.made_of != made_of {
            (pane.made_of, (pane.lit, pane.levels)) = (made_of, self.touched());
            pane.level = pane.level.take().filter(|level| pane.levels.contains(level)).or(pane.levels.first().cloned());
        }
        let Some(level) = &mut pane.level else {
            let hint = if self.selected.is_empty() {
                "Select a node to see what its trigger touches."
            } else {
                "This trigger touches nothing on a map."
            };
            return empty(ui, icons::MAP_TRIFOLD, hint);
        };
        toolbar(ui, |ui| pane.levels.iter().for_each(|id| _ = ui.selectable_value(level, id.clone(), id.as_str())));
        let clicked = pane.map.show(ui, self.cx, level, &pane.lit, &[Names::Entity, Names::Area]);
        if let Some((doc, path)) = clicked.and_then(|name| self.cx.project.definition(&name)) {
            self.cx.reveal(doc, path);
        }
    }
}
