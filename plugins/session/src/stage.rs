//! All that a renderer needs of one frame of play.

use std::sync::Arc;

use barrow_crawl::Thing;
use barrow_engine::Id;
use barrow_engine::grid::Dir;
use barrow_project::Compiled;

use crate::puzzle::Hand;
use crate::{Actor, Flourish, Hud, PropView, Session};

/// What there is to draw. A renderer mirrors this, and never writes back.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The project that is played.
    pub compiled: Arc<Compiled>,
    /// The level that the party is on.
    pub level: Id,
    /// The player's view. It stays the same `Arc` until something happens.
    pub hud: Arc<Hud>,
    /// The party's place in cells, which lies between two during a move.
    pub position: [f32; 2],
    /// The way that it faces.
    pub facing: Dir,
    /// The game's time in milliseconds, for animated tiles.
    pub millis: u64,
    /// The animated figures, the party last. Each is drawn in the place of the plain sprite of whoever it is.
    pub actors: Vec<Actor>,
    /// The monster group that is not drawn on its cell, because its foes are among the actors.
    pub group_in_fight: Option<Id>,
    /// The foes that are neither among the actors nor on the map.
    pub plain_foes: Vec<Thing>,
    /// The props on the seen map.
    pub props: Arc<[PropView]>,
    /// The shake, the fade and the floating numbers.
    pub flourish: Flourish,
    props_were_rolling: bool,
    turns: usize,
    is_referees: bool,
    hand: Hand,
}

impl Stage {
    /// The stage of a session that is played on `compiled`.
    pub fn new(compiled: Arc<Compiled>, session: &Session) -> Self {
        let (level, hud, turns) =
            (session.game().state().level.clone(), Arc::new(session.hud()), session.turns().len());
        Self {
            compiled,
            level,
            actors: session.actors(&hud.view.things),
            group_in_fight: session.group_in_fight().cloned(),
            plain_foes: session.plain_foes(),
            props: session.props(&hud.view).into(),
            flourish: session.flourish(),
            props_were_rolling: session.props_are_rolling(),
            hud,
            position: session.position(),
            facing: session.facing(),
            millis: session.millis(),
            turns,
            is_referees: false,
            hand: session.hand(),
        }
    }

    /// Follows the same session to a later or an earlier frame.
    pub fn follow(&mut self, session: &Session) {
        if self.turns == session.turns().len() && self.hand == session.hand() {
            let was_rolling = std::mem::replace(&mut self.props_were_rolling, session.props_are_rolling());
            if was_rolling || self.props_were_rolling {
                self.props = session.props(&self.hud.view).into();
            }
            self.flourish = session.flourish();
            (self.position, self.facing, self.millis) = (session.position(), session.facing(), session.millis());
            (self.actors, self.group_in_fight) =
                (session.actors(&self.hud.view.things), session.group_in_fight().cloned());
        } else {
            self.renew(self.is_referees, session);
        }
    }

    /// Switches between the player's view and the referee's, which hides nothing.
    pub fn see_as_referee(&mut self, is_referees: bool, session: &Session) {
        if is_referees != self.is_referees {
            self.renew(is_referees, session);
        }
    }

    fn renew(&mut self, is_referees: bool, session: &Session) {
        *self = Self { is_referees, ..Self::new(self.compiled.clone(), session) };
        if is_referees {
            Arc::make_mut(&mut self.hud).view = session.game().referees_view();
            self.actors = session.actors(&self.hud.view.things);
            self.props = session.props(&self.hud.view).into();
        }
    }
}
