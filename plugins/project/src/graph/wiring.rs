//! Adding, wiring, reordering, copying and removing nodes.

use barrow_engine::Id;

use super::layout::offset;
use super::{Graph, Kind, Piece, Point};

/// Why two nodes cannot be wired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The wire leads back to where it came from.
    #[error("that would make a loop: a trigger runs once, from its event to its last consequence")]
    Loop,
    /// The wire leads to an event.
    #[error("an event starts a trigger, so nothing leads to it; to set it off, write a flag that it waits for")]
    IntoEvent,
    /// A condition would follow a consequence.
    #[error("a condition cannot come after a consequence: all conditions are asked before anything happens")]
    ConditionAfterConsequence,
    /// One of the nodes was removed.
    #[error("that node is no longer there")]
    Gone,
}

/// The pin that a new node is wired to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It follows this node.
    After(usize),
    /// It leads to this node.
    Before(usize),
}

impl Graph {
    fn in_order(kinds: impl Iterator<Item = Kind> + Clone) -> Result<(), Refusal> {
        if kinds.clone().skip(1).any(|kind| kind == Kind::Event) {
            return Err(Refusal::IntoEvent);
        }
        kinds.is_sorted().then_some(()).ok_or(Refusal::ConditionAfterConsequence)
    }

    /// The chains that a wire changes, as they would be.
    fn wired(&self, from: usize, to: usize) -> Result<Vec<(usize, Vec<usize>)>, Refusal> {
        let ((source, out), (target, into)) = self.seat(from).zip(self.seat(to)).ok_or(Refusal::Gone)?;
        let ((head, tail), (before, rest)) =
            (self.chains[source].split_at(out + 1), self.chains[target].split_at(into));
        let changed = if source == target && into <= out {
            return Err(Refusal::Loop);
        } else if self.kind(to) == Kind::Event {
            return Err(Refusal::IntoEvent);
        } else if source == target {
            let others = tail.iter().filter(|node| **node != to);
            vec![(source, head.iter().chain([&to]).chain(others).copied().collect())]
        } else if self.is_loose(from) && into > 0 {
            vec![(source, tail.to_vec()), (target, [before, head, rest].concat())]
        } else {
            vec![(source, [head, rest, tail].concat()), (target, before.to_vec())]
        };
        changed.iter().try_for_each(|(_, chain)| Self::in_order(chain.iter().map(|node| self.kind(*node))))?;
        Ok(changed)
    }

    /// Why [`Self::connect`] would refuse, if it would.
    pub fn refusal(&self, from: usize, to: usize) -> Option<Refusal> {
        self.wired(from, to).err()
    }

    /// Makes `to` the next node after `from`, and loses no node on the way.
    ///
    /// Within a chain that moves `to` up. Loose nodes that are wired into the middle of a chain go
    /// in there. Otherwise `to` brings what follows it, and what followed `from` comes after that.
    pub fn connect(&mut self, from: usize, to: usize) -> Result<(), Refusal> {
        self.wired(from, to)?.into_iter().for_each(|(index, chain)| self.chains[index] = chain);
        self.reseat();
        Ok(())
    }

    /// Cuts the wires that lead to these nodes. Each starts a loose chain.
    pub fn cut(&mut self, nodes: &[usize]) {
        let mut seats: Vec<_> = nodes.iter().filter_map(|node| self.seat(*node)).filter(|seat| seat.1 > 0).collect();
        seats.sort_unstable();
        seats.dedup();
        for (chain, position) in seats.into_iter().rev() {
            let rest = self.chains[chain].split_off(position);
            self.chains.push(rest);
        }
        self.reseat();
    }

    /// Removes nodes, and wires their neighbours together. What followed an event is left loose.
    pub fn remove(&mut self, nodes: &[usize]) {
        nodes.iter().for_each(|node| self.nodes[*node].seat = None);
        self.chains.iter_mut().for_each(|chain| chain.retain(|node| self.nodes[*node].seat.is_some()));
        self.reseat();
    }

    fn gap(&self, link: Link) -> Option<(usize, usize)> {
        match link {
            Link::After(node) => self.seat(node).map(|(chain, position)| (chain, position + 1)),
            Link::Before(node) => self.seat(node),
        }
    }

    /// Whether a new node of a kind can be wired to a pin.
    pub fn accepts(&self, link: Link, kind: Kind) -> bool {
        self.gap(link).is_some_and(|(chain, position)| {
            let (before, after) = self.chains[chain].split_at(position);
            let kind_of = |node: &usize| self.kind(*node);
            Self::in_order(before.iter().map(kind_of).chain([kind]).chain(after.iter().map(kind_of))).is_ok()
        })
    }

    /// The pin that is nearest after a node, in its chain, and takes a new node of a kind.
    pub fn link_near(&self, node: usize, kind: Kind) -> Option<Link> {
        let chain = self.chain_of(node);
        let span = self.span(chain, kind);
        let link = match (self.seat(node)?.1 + 1).clamp(span.start, span.end).checked_sub(1) {
            Some(position) => Link::After(chain[position]),
            None => Link::Before(chain[0]),
        };
        self.accepts(link, kind).then_some(link)
    }

    /// Adds a node and returns its number. It is wired in if the pin accepts it. Without a place,
    /// it stands in line with its chain, or else under all the others.
    pub fn add(&mut self, piece: Piece, link: Option<Link>, at: Option<Point>) -> usize {
        let gap = link.filter(|link| self.accepts(*link, piece.kind())).and_then(|link| self.gap(link));
        let node = self.push(piece, at.unwrap_or_else(|| self.under_all()));
        match gap {
            Some((chain, position)) => self.chains[chain].insert(position, node),
            None => self.chains.push(vec![node]),
        }
        self.reseat();
        if at.is_none() && gap.is_some() {
            self.make_room(node);
        }
        node
    }

    /// Gives a node another [turn](Self::turn), or the last if there are fewer. Conditions and
    /// consequences trade places on the canvas too, so that the chain still reads in one direction.
    pub fn reorder(&mut self, node: usize, turn: usize) {
        let Some((index, position)) = self.seat(node) else { return };
        if self.kind(node) == Kind::Event {
            let chain = self.chains.remove(index);
            self.chains.insert(turn.min(self.triggers - 1), chain);
        } else {
            let span = self.span(&self.chains[index], self.kind(node));
            let chain = &mut self.chains[index];
            let places: Vec<_> = chain.iter().map(|node| self.nodes[*node].at).collect();
            chain.remove(position);
            chain.insert(span.start + turn.min(span.len() - 1), node);
            chain.iter().zip(places).for_each(|(node, at)| self.nodes[*node].at = at);
        }
        self.reseat();
    }

    /// Some nodes as a graph of their own. Those of one chain stay wired.
    pub fn copy(&self, nodes: &[usize]) -> Self {
        let mut copy = Self { comments: Vec::new(), ..self.clone() };
        let mut others = vec![true; self.nodes.len()];
        nodes.iter().for_each(|node| others[*node] = false);
        copy.remove(&(0..others.len()).filter(|node| others[*node]).collect::<Vec<_>>());
        copy
    }

    /// Adds the nodes and comments of another graph with their top left corner at a place, or else under all the
    /// others, and returns their numbers. `new_id` is given each trigger's old id.
    pub fn paste(&mut self, other: &Self, at: Option<Point>, mut new_id: impl FnMut(&Id) -> Id) -> Vec<usize> {
        let (first, to) = (self.nodes.len(), at.unwrap_or_else(|| self.under_all()));
        let corners = other.bounds().map(|(corner, _)| corner).into_iter().chain(other.comments.iter().map(|it| it.at));
        let from = corners.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
        let moved = |at: Point| offset(to, (at.0.saturating_sub(from.0), at.1.saturating_sub(from.1)));
        self.comments
            .extend(other.comments.iter().map(|comment| crate::Comment { at: moved(comment.at), ..comment.clone() }));
        for chain in &other.chains {
            let mut copy = |node: &usize| {
                let mut node = other.nodes[*node].clone();
                if let Piece::Event(trigger) = &mut node.piece {
                    trigger.id = new_id(&trigger.id);
                }
                self.push(node.piece, moved(node.at))
            };
            let chain = chain.iter().map(&mut copy).collect();
            self.chains.push(chain);
        }
        self.reseat();
        (first..self.nodes.len()).collect()
    }
}
