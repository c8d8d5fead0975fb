//! All the animators of a game, which follow its log and never write to it.

use std::collections::VecDeque;

use barrow_animation::{Event as Moment, signals};
use barrow_crawl::{Event, Game, Status};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::shared::Shared;
use barrow_triggers::{Ending, Happening};
use serde::Serialize;

use super::Who;
use super::fight::Fight;
use super::performer::{Beat, Performer};
use super::things::Things;

/// An event of an animation graph that has fired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    /// The step that it fired in.
    pub step: u64,
    /// Whose graph has it.
    pub who: Who,
    /// Its name.
    pub name: Id,
}

/// What the party's body is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bearing {
    pub is_moving: bool,
    pub facing: Dir,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Troupe {
    pub(super) party: Option<Performer>,
    pub(super) things: Things,
    pub(super) fight: Option<Fight>,
    /// The step at which the party's blow began, and that by which it lands whatever the graph does.
    blow: Option<(u64, u64)>,
    /// The step by which the party shows what the foes did to it, if their `hit` has not come before.
    answer: Option<u64>,
    /// The party's hit points as its animator knows them.
    hp: u64,
    #[serde(skip)]
    pub(super) beat: Beat,
    /// The bearing that the party's animator knows.
    #[serde(skip)]
    pub(super) bearing: Bearing,
    /// How many entries of the log have been followed.
    #[serde(skip)]
    followed: usize,
    #[serde(skip)]
    pub(super) cues: Shared<VecDeque<Cue>>,
}

impl Troupe {
    /// The animators of a game as it stands after some steps, each at rest. A project without any has no troupe.
    pub fn new(game: &Game, now: u64, steps_per_second: u16, bearing: Bearing) -> Option<Self> {
        let (content, beat) = (game.content(), Beat { now, steps_per_second });
        if content.animations.machines.is_empty() {
            return None;
        }
        let mut troupe = Self {
            party: content.animations.cast.party.as_ref().and_then(|animated| Performer::new(content, animated, beat)),
            things: Things::new(game, beat),
            fight: game.state().encounter.as_ref().and_then(|encounter| Fight::new(game, encounter, bearing.facing)),
            blow: None,
            answer: None,
            hp: 0,
            beat,
            bearing,
            followed: game.log().len(),
            cues: Shared::default(),
        };
        troupe.follow_fight(game);
        troupe.show_vitals(game);
        if let Some(party) = &mut troupe.party {
            party.set_motion(beat, bearing.is_moving, bearing.facing);
            party.follow_flags(beat, game.state());
            party.settle(0.0);
        }
        Some(troupe)
    }

    /// Takes over from another troupe the cues that have fired, and a blow that has yet to land.
    pub fn succeed(&mut self, old: Self, keeps_blow: bool) {
        self.cues = old.cues;
        if keeps_blow && old.blow.is_some() && !self.begin_blow() {
            self.blow = Some((self.beat.now, self.beat.now));
        }
    }

    /// Where the foes stand, if a fight is animated.
    pub fn standing_foes(&self) -> Option<impl Iterator<Item = Cell>> {
        self.fight.as_ref().filter(|fight| fight.is_on).map(Fight::standing)
    }

    pub fn is_striking(&self) -> bool {
        self.blow.is_some()
    }

    /// Begins the party's blow. Returns whether that is to wait for the graph's `hit`.
    pub fn begin_blow(&mut self) -> bool {
        self.blow = self.party.as_mut().and_then(|party| party.strike(self.beat)).map(|latest| (self.beat.now, latest));
        self.is_striking()
    }

    fn show_vitals(&mut self, game: &Game) {
        let (state, beat) = (game.state(), self.beat);
        let hp: u64 = state.party.iter().map(|hero| u64::from(hero.hp)).sum();
        let full: u64 = game.content().party.iter().map(|member| u64::from(member.hp)).sum();
        let was_hurt = hp < std::mem::replace(&mut self.hp, hp) && state.status != Status::Defeat;
        let Some(party) = &mut self.party else { return };
        if was_hurt {
            party.set(beat, signals::HURT, true);
        }
        party.set(beat, signals::HEALTH, hp as f32 / full.max(1) as f32);
        party.set(beat, signals::FIGHTING, state.encounter.is_some());
        party.set(beat, signals::DEAD, state.status == Status::Defeat);
        party.set(beat, signals::WON, state.status == Status::Victory);
    }

    fn follow_fight(&mut self, game: &Game) {
        if let Some((fight, encounter)) = self.fight.as_mut().filter(|it| it.is_on).zip(game.state().encounter.as_ref())
        {
            fight.follow(game, encounter, self.beat);
        }
    }

    fn end_fight(&mut self, ending: Ending) {
        self.fight.take_if(|_| matches!(ending, Ending::Fled | Ending::CalledOff));
        let Some(fight) = self.fight.as_mut().filter(|fight| fight.is_on) else { return };
        fight.is_on = false;
        if ending == Ending::Won {
            fight.wound(self.beat, |_| 0);
        }
    }

    /// Tells the animators of what the rules have done since they were last told.
    pub fn follow(&mut self, game: &Game) {
        let (state, beat) = (game.state(), self.beat);
        let entries = std::mem::replace(&mut self.followed, game.log().len())..game.log().len();
        if game.events(entries.clone()).all(|event| matches!(event, Event::Moved { .. })) {
            return;
        }
        let (mut used, mut has_changed, mut has_met, mut foes_struck) = (Vec::new(), false, false, false);
        for event in game.events(entries) {
            match event {
                Event::Happened(Happening::EncounterBegan { .. }) => has_met = true,
                Event::Happened(Happening::EncounterEnded { ending, .. }) => self.end_fight(*ending),
                Event::Happened(Happening::EntityUsed { level, entity }) => used.push((level, entity)),
                Event::Happened(Happening::FlagSet { .. } | Happening::PuzzleSolved { .. })
                | Event::DoorChanged { .. } => has_changed = true,
                Event::Struck { attacker, .. } => {
                    foes_struck |= self.fight.as_ref().is_some_and(|it| it.name == *attacker)
                }
                _ => {}
            }
        }
        let is_elsewhere = self.things.level != state.level;
        if is_elsewhere {
            self.things = Things::new(game, beat);
        } else if has_changed || !used.is_empty() {
            let here: Vec<&Id> = used.iter().filter(|(level, _)| **level == state.level).map(|(_, id)| *id).collect();
            self.things.follow(game, beat, &here);
        }
        if has_met || is_elsewhere {
            self.fight =
                state.encounter.as_ref().and_then(|encounter| Fight::new(game, encounter, self.bearing.facing));
        }
        self.follow_fight(game);
        if let Some(party) = &mut self.party {
            party.follow_flags(beat, state);
            if !used.is_empty() {
                party.set(beat, signals::USE, true);
            }
        }
        // The rules settle a whole round at once. On the map the foes answer, and only then does the party flinch.
        let answer = self.fight.as_mut().filter(|_| foes_struck).and_then(|fight| fight.strike(beat));
        let is_overdue = answer.is_some() && self.answer.is_some();
        self.answer = answer.or(self.answer).filter(|_| self.fight.is_some());
        if self.answer.is_none() || is_overdue {
            self.show_vitals(game);
        }
    }

    /// Runs one step. If the party's blow lands in it, the result is the steps that it has taken.
    pub fn step(&mut self, game: &Game, bearing: Bearing) -> Option<u64> {
        if self.followed != game.log().len() {
            self.follow(game);
        }
        let front = self.fight.as_ref().filter(|fight| fight.is_on && !bearing.is_moving).map(|fight| fight.front);
        let bearing = Bearing { facing: front.unwrap_or(bearing.facing), ..bearing };
        if std::mem::replace(&mut self.bearing, bearing) != bearing {
            self.party.iter_mut().for_each(|party| party.set_motion(self.beat, bearing.is_moving, bearing.facing));
        }
        self.beat.now += 1;
        let (beat, cues, mut party_hit, mut foe_hit) = (self.beat, &mut self.cues, false, false);
        while cues.front().is_some_and(|cue| cue.step < beat.lately()) {
            cues.pop_front();
        }
        let mut cue = |who: Who, name: &Id| {
            // A clip of a millisecond passes its events many times in a step.
            let mut own = cues.iter().rev().take_while(|cue| cue.step == beat.now && cue.who == who);
            if !own.any(|cue| cue.name == *name) {
                cues.push_back(Cue { step: beat.now, who, name: name.clone() });
            }
            name == Moment::HIT
        };
        if let Some(party) = &mut self.party {
            party.step(beat, |name| party_hit |= cue(Who::Party, name));
        }
        self.things.step(beat, |id, name| _ = cue(Who::Entity(id.clone()), name));
        if let Some(fight) = &mut self.fight {
            for foe in &mut fight.foes {
                foe.performer.step(beat, |name| foe_hit |= cue(Who::Foe(foe.index), name));
            }
            fight.pass(beat);
        }
        self.fight.take_if(|fight| !fight.is_on && fight.foes.is_empty());
        if let Some(latest) = self.answer {
            self.answer = Some(if foe_hit { beat.now } else { latest });
            // A flinch might cut the party's own blow short, so it waits for that.
            if self.answer.take_if(|latest| *latest <= beat.now && self.blow.is_none()).is_some() {
                self.show_vitals(game);
            }
        }
        self.blow.take_if(|(_, latest)| party_hit || *latest <= beat.now).map(|(began, _)| beat.now - began)
    }
}
