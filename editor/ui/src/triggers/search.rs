//! What pops up over the canvas: the search for a new node, for a node to wire to, and the nodes' menu.

use barrow_project::graph::{Kind, Link, NODE_WIDTH, Piece};
use egui::{Pos2, Ui, vec2};

use super::pieces::{self, kind_look};
use super::{ADD_NODE, EARLIER, LATER, Panel, SELECT_CHAIN, UNWIRE, WIRE, on_grid};
use crate::actions::global::{COPY, CUT, DELETE, DUPLICATE, RENAME};
use crate::nodes::actions::ADD_COMMENT;
use crate::nodes::arranging::comment_form;
use crate::nodes::{HEADER, Pin, popup};
use crate::theme::colors;
use crate::widgets::{fuzzy, list_row, search_list};

/// What a popup is for.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// A new node where the popup is, on the end of the wire from a pin if there is one.
    NodeAt(Option<Pin>),
    /// A new node in line with this one, or else under all the others.
    NodeAfter(Option<usize>),
    /// A node for this one to lead to.
    WireFrom(usize),
    /// Something to do with the selection.
    Menu,
    /// A comment's title and colour, and whether the title is yet to get the keyboard.
    Comment(usize, bool),
}

pub(super) type Offer = popup::Offer<Wanted>;

impl Offer {
    pub(super) fn outlives_edits(&self) -> bool {
        matches!(self.wanted, Wanted::Comment(..))
    }

    pub(super) fn waiting_wire(&self) -> Option<(Pin, Pos2)> {
        if let Wanted::NodeAt(pin) = self.wanted { pin.zip(Some(self.at)) } else { None }
    }
}

fn link_of(pin: Pin) -> Link {
    match pin {
        Pin::In((node, _)) => Link::Before(node),
        Pin::Out((node, _)) => Link::After(node),
    }
}

fn row(ui: &mut Ui, piece: &Piece, lit: bool, title: &str, aside: &str) -> egui::Response {
    let colors = colors(ui);
    let (_, icon, color) = kind_look(piece.kind(), &colors);
    list_row(ui, lit, title, &[(icon, color), (title, colors.text), (aside, colors.weak)])
}

impl Panel<'_, '_> {
    /// Opens a popup at a point of the canvas.
    pub(super) fn offer(&mut self, ui: &Ui, at: Pos2, wanted: Wanted) {
        self.editor.offer = Some(Offer::open(ui, at, wanted));
    }

    /// The search over the kinds of node that `fits`, with the `likely` kinds first.
    fn find_piece(ui: &mut Ui, fits: impl Fn(Kind) -> bool, likely: impl Fn(Kind) -> bool) -> Option<Piece> {
        let colors = colors(ui);
        let noun = |piece: &Piece| kind_look(piece.kind(), &colors).0;
        let rows = |query: &str| {
            let mut pieces: Vec<_> = pieces::catalogue().filter(|piece| fits(piece.kind())).collect();
            pieces.sort_by_key(|piece| !likely(piece.kind()));
            // "flag set" and "set flag" match each other's words, so a title that holds the query as it is typed wins.
            let (mut found, typed) = (
                fuzzy(query, pieces, |piece| format!("{} {}", pieces::kind_title(piece), noun(piece))),
                query.trim().to_lowercase(),
            );
            found.sort_by_key(|piece| {
                (!pieces::kind_title(piece).to_lowercase().contains(&typed), !likely(piece.kind()))
            });
            found
        };
        search_list(ui, "Find a node", rows, |ui, piece, lit| {
            row(ui, piece, lit, &pieces::kind_title(piece), noun(piece)).on_hover_text(pieces::about(piece))
        })
    }

    fn add_at(&mut self, ui: &mut Ui, at: Pos2, pin: Option<Pin>) -> Option<()> {
        let (graph, link) = (&self.editor.graph, pin.map(link_of));
        let piece = Self::find_piece(ui, |kind| link.is_none_or(|link| graph.accepts(link, kind)), |_| true)?;
        let left = if matches!(pin, Some(Pin::In(_))) { NODE_WIDTH as f32 } else { 0.0 };
        let mut corner = on_grid(at - vec2(left, HEADER / 2.0));
        // A wire that was drawn nearly level is made level.
        let level = pin.map(|pin| graph.nodes()[pin.node()].at.1);
        corner.1 = level.filter(|level| level.abs_diff(corner.1) <= HEADER as u32).unwrap_or(corner.1);
        self.add(piece, link, Some(corner));
        Some(())
    }

    fn add_after(&mut self, ui: &mut Ui, node: Option<usize>) -> Option<()> {
        let graph = &self.editor.graph;
        let piece = Self::find_piece(ui, |_| true, |kind| node.is_some() == (kind != Kind::Event))?;
        let link = node.and_then(|node| graph.link_near(node, piece.kind()));
        self.add(piece, link, None);
        Some(())
    }

    fn wire_from(&mut self, ui: &mut Ui, from: usize) -> Option<()> {
        let (graph, file) = (&self.editor.graph, &self.editor.file);
        let owner = |node: usize| {
            let trigger = graph.seat(node).and_then(|(chain, _)| file.triggers.get(chain));
            trigger.map_or("loose".to_owned(), |trigger| format!("in {}", trigger.id))
        };
        let piece = |node: usize| &graph.nodes()[node].piece;
        let rows = |query: &str| {
            let (triggers, loose) = graph.chains().split_at(graph.trigger_count());
            let takes = |to: &usize| graph.along(from, 1) != Some(*to) && graph.refusal(from, *to).is_none();
            let nodes = loose.iter().chain(triggers).flatten().copied().filter(takes);
            fuzzy(query, nodes, |node| format!("{} {}", pieces::phrase(piece(*node)), owner(*node)))
        };
        let to = search_list(ui, "Find the node that comes next", rows, |ui, node, lit| {
            row(ui, piece(*node), lit, &pieces::phrase(piece(*node)), &owner(*node))
        })?;
        self.connect(from, to);
        Some(())
    }

    fn menu(&mut self, ui: &mut Ui) -> Option<()> {
        let groups = [
            &[&ADD_NODE, &WIRE, &UNWIRE][..],
            &[&EARLIER, &LATER],
            &[&crate::debug::ASK_WHY, &crate::debug::BREAK_HERE],
            &[&SELECT_CHAIN, &ADD_COMMENT, &RENAME],
            &[&CUT, &COPY, &DUPLICATE, &DELETE],
        ];
        let groups = groups.map(|group| group.iter().map(|action| (*action, self.can(action))).collect());
        let fixes =
            self.selected.last().map(|node| super::faces::fixes(&self.editor.findings, *node, self.cx.compiled));
        let fixes: Vec<_> = fixes.into_iter().flatten().cloned().collect();
        popup::menu(ui, self.cx, &fixes, &groups)
    }

    /// Draws the popup that is open, if any, and carries out what is chosen in it.
    pub(super) fn show_offer(&mut self, ui: &Ui) {
        let offer = self.editor.offer.take().zip(self.editor.canvas.view());
        let width = if matches!(offer, Some((Offer { wanted: Wanted::WireFrom(_), .. }, _))) { 380.0 } else { 270.0 };
        self.editor.offer = Offer::show(offer, ui, width, |ui, at, wanted| match wanted {
            Wanted::NodeAt(pin) => self.add_at(ui, at, *pin),
            Wanted::NodeAfter(node) => self.add_after(ui, *node),
            Wanted::WireFrom(node) => self.wire_from(ui, *node),
            Wanted::Menu => self.menu(ui),
            Wanted::Comment(frame, prompts) => comment_form(ui, self.cx, self.doc, *frame, prompts),
        });
    }
}
