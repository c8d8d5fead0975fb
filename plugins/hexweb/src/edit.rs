//! A designer's edits. A puzzle has two layouts of the same pieces, and an edit is made in one of them.

use barrow_engine::limits::PUZZLE_NODES;

use crate::{Arrows, Dir, Node, Piece, Puzzle};

/// Which layout is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// The designer's solved layout, or the start while there is none.
    #[default]
    Solved,
    /// Where the pieces start.
    Start,
}

impl Puzzle {
    /// A small puzzle with one solution, for a new document.
    pub fn starter() -> Self {
        crate::Recipe { shape: crate::Shape::Given(crate::shapes::hexagon(1)), ..crate::Recipe::new(7, 5) }
            .generate(1, &Default::default())
            .unwrap_or_default()
    }

    /// Where each piece is in a layout.
    pub fn places(&self, view: View) -> Vec<Node> {
        self.homes().filter(|_| view == View::Solved).unwrap_or_else(|| self.starts())
    }

    /// Makes these places the solved layout.
    pub fn set_homes(&mut self, homes: &[Node]) {
        self.pieces.iter_mut().zip(homes).for_each(|(piece, home)| piece.home = Some(*home));
    }

    fn set_places(&mut self, view: View, places: &[Node]) {
        match view {
            View::Solved => self.set_homes(places),
            View::Start => self.pieces.iter_mut().zip(places).for_each(|(piece, at)| piece.at = *at),
        }
    }

    /// The index of the piece on a node.
    pub fn piece_on(&self, view: View, node: Node) -> Option<usize> {
        self.places(view).iter().position(|place| *place == node)
    }

    /// `wanted` if it is a node that none of `places` is on, or else the first such node.
    fn free_node(&self, places: &[Node], wanted: Node) -> Option<Node> {
        let mut nodes = self.nodes.iter().filter(|node| **node == wanted).chain(&self.nodes);
        nodes.find(|node| !places.contains(node)).copied()
    }

    /// Adds a node, unless it is there.
    pub fn add_node(&mut self, node: Node) -> Result<(), String> {
        if self.nodes.contains(&node) {
            return Ok(());
        } else if self.nodes.len() >= PUZZLE_NODES {
            return Err(format!("the board is at its limit of {PUZZLE_NODES} nodes"));
        }
        self.nodes.insert(self.nodes.partition_point(|other| *other < node), node);
        Ok(())
    }

    /// Makes these the nodes. A piece that loses its node in `view` goes; in the other layout it finds a free one.
    pub fn set_board(&mut self, view: View, nodes: Vec<Node>) {
        for place in self.places(view).into_iter().filter(|place| !nodes.contains(place)) {
            self.remove_piece(view, place);
        }
        let layouts = [(View::Start, Some(self.starts())), (View::Solved, self.homes())];
        self.nodes = nodes;
        for (view, mut places) in layouts.into_iter().filter_map(|(view, places)| Some((view, places?))) {
            for index in 0..places.len() {
                if !self.nodes.contains(&places[index]) {
                    places[index] = self.free_node(&places, places[index]).unwrap_or(places[index]);
                }
            }
            self.set_places(view, &places);
        }
    }

    /// Removes a node, and the piece on it.
    pub fn remove_node(&mut self, view: View, node: Node) {
        self.set_board(view, self.nodes.iter().copied().filter(|other| *other != node).collect());
    }

    /// The index of the piece on a node, which gets one with no arrows if it has none.
    pub fn add_piece(&mut self, view: View, node: Node) -> Result<usize, String> {
        if let Some(piece) = self.piece_on(view, node) {
            return Ok(piece);
        } else if !self.nodes.contains(&node) {
            return Err("a piece needs a node to stand on".to_owned());
        }
        let at = self.free_node(&self.starts(), node).ok_or("the board has no node left for another piece")?;
        let home = self.homes().and_then(|homes| self.free_node(&homes, node));
        self.pieces.push(Piece { at, arrows: Arrows::NONE, pinned: false, home });
        Ok(self.pieces.len() - 1)
    }

    /// Removes the piece on a node. In the solved layout, the arrows that answered it go too.
    pub fn remove_piece(&mut self, view: View, node: Node) {
        let Some(index) = self.piece_on(view, node) else { return };
        for dir in self.pieces[index].arrows.iter().filter(|_| view == View::Solved) {
            if let Some(other) = node.step(dir).and_then(|other| self.piece_on(view, other)) {
                self.point(other, dir.opposite(), false);
            }
        }
        self.pieces.remove(index);
    }

    fn point(&mut self, piece: usize, dir: Dir, present: bool) {
        self.pieces[piece].arrows = self.pieces[piece].arrows.with(dir, present);
    }

    /// Moves a piece, or swaps it with the one there.
    pub fn move_piece(&mut self, view: View, from: Node, to: Node) -> Result<(), String> {
        let mut places = self.places(view);
        self.shift(&mut places, from, to).map_err(|refusal| refusal.to_string())?;
        self.set_places(view, &places);
        Ok(())
    }

    /// Adds or removes the arrow that points from a node, and with `pair` the one that points back. A pair of which
    /// one is missing is completed. A node that needs a piece gets one, and a piece goes with its last arrow.
    pub fn toggle_arrow(&mut self, view: View, node: Node, dir: Dir, pair: bool) -> Result<(), String> {
        let other = node.step(dir).filter(|other| pair && self.nodes.contains(other));
        let ends: Vec<_> = [(node, dir)].into_iter().chain(other.zip(Some(dir.opposite()))).collect();
        let has = |(node, dir): &(Node, Dir)| {
            self.piece_on(view, *node).is_some_and(|piece| self.pieces[piece].arrows.has(*dir))
        };
        let present = !ends.iter().all(has);
        if present && pair && other.is_none() {
            return Err("a pair of arrows needs a node at each end".to_owned());
        }
        for (node, dir) in ends {
            let piece = self.add_piece(view, node)?;
            self.point(piece, dir, present);
            if self.pieces[piece].arrows.is_empty() {
                self.pieces.remove(piece);
            }
        }
        Ok(())
    }

    /// Pins the piece on a node, which puts it there in the other layout too, or takes its pin out.
    pub fn toggle_pin(&mut self, view: View, node: Node) -> Result<(), String> {
        let piece = self.piece_on(view, node).ok_or("there is no piece there to pin")?;
        if self.pieces[piece].pinned {
            self.pieces[piece].home = self.homes().map(|_| node);
        } else {
            let other = if view == View::Solved { View::Start } else { View::Solved };
            let from = self.places(other)[piece];
            if from != node {
                self.move_piece(other, from, node)?;
            }
        }
        self.pieces[piece].pinned ^= true;
        Ok(())
    }
}
