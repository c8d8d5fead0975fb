//! What happened when, filed so that any stretch of a long run is found at once.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_crawl::{Event, Rejection};
use barrow_engine::Id;
use barrow_triggers::{Happening, Note};

use crate::{Aside, Deed, Input, Run, Session, Turn, Who};

/// The name of the lane of the party's animator.
pub const PARTY: &str = "the party";

/// A kind of thing that happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Track {
    /// The level that the party is on.
    Place,
    /// All that came from outside.
    Input,
    /// What the rules answered, but for plain steps.
    Events,
    /// Firings.
    Triggers,
    /// Drops, suppressions and runaways.
    Notes,
    /// Writes of flags.
    Flags,
    /// The state of each animator.
    Animation,
}

impl Track {
    /// All of them, in the order in which they are shown.
    pub const ALL: [Self; 7] =
        [Self::Place, Self::Input, Self::Events, Self::Triggers, Self::Notes, Self::Flags, Self::Animation];
}

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// How many frames had run once it had happened.
    pub frame: u32,
    /// The index of its words in [`Tracks::labels`].
    pub label: u32,
    entry: u32,
}

impl Mark {
    /// The index of its command in the game's log, if it has one.
    pub fn entry(self) -> Option<usize> {
        (self.entry != u32::MAX).then_some(self.entry as usize)
    }
}

/// The words of a mark.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// What happened.
    pub text: String,
    /// What holds from then until the lane's next mark: a level, a flag's value or an animator's state.
    pub value: Option<String>,
    /// It was refused.
    pub is_refusal: bool,
}

/// The marks of one track, in order.
#[derive(Clone, Debug, Default)]
pub struct Lanes {
    /// All of them.
    pub all: Vec<Mark>,
    /// Those of each trigger, flag, animator, or sort of event or input.
    pub each: BTreeMap<Id, Vec<Mark>>,
}

/// What has become of a trigger.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// How often it has fired.
    pub firings: usize,
    /// The frame of the last time.
    pub frame: u32,
    /// The consequences that the last firing dropped, by position, each with why.
    pub dropped: BTreeMap<usize, &'static str>,
    /// It has been cut off since it last fired.
    pub was_suppressed: bool,
}

/// The tracks of a run.
#[derive(Clone, Default)]
pub struct Tracks {
    tracks: [Lanes; Track::ALL.len()],
    labels: Vec<Arc<Label>>,
    numbers: BTreeMap<Arc<Label>, u32>,
    /// For each trigger, its record from each entry of the log that changed that.
    records: BTreeMap<Id, Vec<(usize, Record)>>,
    /// The entry of each firing.
    firings: Vec<(usize, Id)>,
    /// The state that each animator was last marked in, and the digest of the entities' then.
    animators: BTreeMap<Who, Id>,
    digest: u64,
    /// How many turns and frames have been read.
    turns: usize,
    frames: u32,
}

fn sort_of(event: &Event) -> &'static str {
    use Happening as H;
    match event {
        Event::DoorChanged { .. } | Event::Forced { .. } | Event::Searched { .. } => "Doors",
        Event::Happened(H::DoorOpened { .. }) => "Doors",
        Event::ItemSpent { .. } | Event::CoinsGained { .. } | Event::CoinsSpent { .. } => "Items",
        Event::Happened(H::ItemAcquired { .. }) => "Items",
        Event::Struck { .. } | Event::Fell(_) => "Fights",
        Event::Happened(H::EncounterBegan { .. } | H::EncounterEnded { .. } | H::MonsterDefeated { .. }) => "Fights",
        Event::Hurt { .. } | Event::Healed { .. } | Event::XpGained { .. } => "Party",
        Event::EffectBegan { .. } | Event::EffectEnded { .. } | Event::Happened(H::MemberFell { .. }) => "Party",
        Event::PuzzleOpened(_) | Event::PieceMoved { .. } | Event::PuzzleLeft(_) => "Puzzles",
        Event::Happened(H::PuzzleSolved { .. }) => "Puzzles",
        Event::Arrived { .. } | Event::Happened(H::AreaEntered { .. } | H::AreaLeft { .. }) => "Places",
        Event::Happened(H::LevelEntered { .. } | H::DungeonEntered { .. } | H::TownEntered { .. }) => "Places",
        Event::Said(_) | Event::Journal(_) | Event::Won | Event::Lost => "Story",
        Event::QuestBegan(_) | Event::ObjectiveDone { .. } | Event::QuestDone(_) => "Story",
        Event::TimerStarted { .. } | Event::TimerCancelled(_) | Event::Happened(H::TimerEnded { .. }) => "Timers",
        _ => "World",
    }
}

fn plain(text: String) -> Label {
    Label { text, value: None, is_refusal: false }
}

fn lasting(text: String, value: &impl ToString) -> Label {
    Label { value: Some(value.to_string()), ..plain(text) }
}

impl Tracks {
    /// The marks of a track.
    pub fn of(&self, track: Track) -> &Lanes {
        &self.tracks[track as usize]
    }

    /// The words of all marks, each once.
    pub fn labels(&self) -> &[Arc<Label>] {
        &self.labels
    }

    /// The words of a mark.
    pub fn label(&self, mark: Mark) -> Option<&Label> {
        self.labels.get(mark.label as usize).map(|label| &**label)
    }

    /// What has become of a trigger by the time of a session of this run.
    pub fn record(&self, trigger: &str, session: &Session) -> Option<&Record> {
        let (records, done) = (self.records.get(trigger)?, session.game().log().len());
        records[..records.partition_point(|(entry, _)| *entry < done)].last().map(|(_, record)| record)
    }

    /// The last firing by the time of a session of this run: its index in the log, and the trigger.
    pub fn last_firing(&self, session: &Session) -> Option<&(usize, Id)> {
        self.firings[..self.firings.partition_point(|(entry, _)| *entry < session.game().log().len())].last()
    }

    fn mark(&mut self, (frame, entry): (u32, Option<usize>), label: Label) -> Mark {
        let known = self.numbers.get(&label).copied();
        let label = known.unwrap_or_else(|| {
            let (number, label) = (self.labels.len() as u32, Arc::new(label));
            self.numbers.insert(label.clone(), number);
            self.labels.push(label);
            number
        });
        Mark { frame, label, entry: entry.and_then(|entry| entry.try_into().ok()).unwrap_or(u32::MAX) }
    }

    fn add(&mut self, track: Track, lane: &str, when: (u32, Option<usize>), label: Label) {
        let (mark, lanes) = (self.mark(when, label), &mut self.tracks[track as usize]);
        lanes.all.push(mark);
        match lanes.each.get_mut(lane) {
            Some(marks) => marks.push(mark),
            None => lanes.each.extend((!lane.is_empty()).then(|| (lane.into(), vec![mark]))),
        }
    }

    fn change_record(&mut self, trigger: &Id, entry: usize, change: impl FnOnce(&mut Record)) {
        let records = self.records.entry(trigger.clone()).or_default();
        let mut record = records.last().map(|(_, record)| record.clone()).unwrap_or_default();
        change(&mut record);
        records.push((entry, record));
    }

    fn add_event(&mut self, session: &Session, event: &Event, frame: u32, entry: usize) {
        let (content, when) = (session.game().content(), (frame, Some(entry)));
        let told = || event.tell(content);
        match event {
            Event::Moved { .. } => {}
            Event::Restored => {
                let state = session.game().state();
                self.add(Track::Place, "", when, lasting(told(), &state.level));
                for key in Vec::from_iter(self.of(Track::Flags).each.keys().cloned()) {
                    let value = state.flags.get(&key).map(ToString::to_string).unwrap_or_default();
                    let mark = self.mark(when, lasting(format!("The flag {key} is as the save has it."), &value));
                    self.tracks[Track::Flags as usize].each.entry(key).or_default().push(mark);
                }
            }
            Event::Fired { trigger, .. } => {
                self.change_record(trigger, entry, |it| {
                    *it = Record { firings: it.firings + 1, frame, ..Record::default() }
                });
                self.firings.push((entry, trigger.clone()));
                self.add(Track::Triggers, trigger, when, plain(told()));
            }
            Event::Noted(Note::Dropped { trigger, position, code, .. }) => {
                let why = Rejection::of_code(code).map_or(*code, Rejection::text);
                self.change_record(trigger, entry, |record| _ = record.dropped.insert(*position, why));
                self.add(Track::Notes, trigger, when, plain(format!("{trigger}: {}", told())));
            }
            Event::Noted(Note::Suppressed { trigger }) => {
                self.change_record(trigger, entry, |record| record.was_suppressed = true);
                self.add(Track::Notes, trigger, when, plain(told()));
            }
            Event::Noted(_) => self.add(Track::Notes, "Runaways", when, plain(told())),
            Event::Happened(Happening::FlagSet { key, value }) => {
                if let Some(first) = content.flags.get(key).filter(|_| !self.of(Track::Flags).each.contains_key(key)) {
                    let mark = self.mark((0, None), lasting(format!("The flag {key} begins as {first}."), first));
                    self.tracks[Track::Flags as usize].each.insert(key.clone(), vec![mark]);
                }
                self.add(Track::Flags, key, when, lasting(told(), value));
            }
            _ => {
                if let Event::Arrived { level, .. } = event {
                    self.add(Track::Place, "", when, lasting(told(), level));
                }
                self.add(Track::Events, sort_of(event), when, plain(told()));
            }
        }
    }

    fn add_turn(&mut self, session: &Session, turn: &Turn) {
        let lane = match turn.deed {
            Deed::Begin => None,
            Deed::Act(_) | Deed::Load(_) => Some("Player"),
            Deed::Timer(_) => Some("Timers"),
            Deed::Plate { .. } => Some("Plates"),
            Deed::Edit(_) => Some("Edits"),
            _ => Some("Referee"),
        };
        let label = match &turn.result {
            Ok(_) => plain(turn.deed.to_string()),
            Err(refusal) => Label { is_refusal: true, ..plain(format!("{}. {}", turn.deed, refusal.text())) },
        };
        lane.into_iter().for_each(|lane| self.add(Track::Input, lane, (turn.frame, None), label.clone()));
        for (at, event) in session.placed_events(turn.result.clone().unwrap_or_default()) {
            self.add_event(session, event, turn.frame, at.entry);
        }
    }

    /// Marks each animator that is in another state than before, has come, or has gone.
    fn follow_animators(&mut self, session: &Session, has_new_turns: bool) {
        let digest = session.entity_animators_digest();
        let of_entities = std::mem::replace(&mut self.digest, digest) != digest || has_new_turns;
        let is_asked = |who: &Who| of_entities || !matches!(who, Who::Entity(_));
        let before = || self.animators.iter().take_while(|(who, _)| is_asked(who));
        if session.animator_states(of_entities).eq(before().map(|(who, state)| (who.clone(), state))) {
            return;
        }
        let now: BTreeMap<Who, &Id> = session.animator_states(of_entities).collect();
        let gone = before().filter(|(who, _)| !now.contains_key(who)).map(|(who, _)| (who.clone(), None));
        let changed = now.iter().filter(|(who, state)| self.animators.get(who) != Some(state));
        for (who, state) in Vec::from_iter(gone.chain(changed.map(|(who, state)| (who.clone(), Some(*state))))) {
            let (name, told) = (who.to_string(), state.map_or("gone", Id::as_str));
            let label = lasting(format!("{name}: {told}"), &state.map_or("", Id::as_str));
            self.add(Track::Animation, &name, (session.frames(), None), label);
            self.animators.remove(&who);
            self.animators.extend(state.map(|state| (who, state.clone())));
        }
    }

    /// Reads what a run's last frame has added.
    pub(crate) fn follow(&mut self, run: &Run) {
        let session = run.session();
        let (since, inputs) = (std::mem::replace(&mut self.frames, session.frames()), &run.frames().inputs);
        for (frame, input) in inputs.iter().rev().take_while(|(frame, _)| *frame >= since) {
            if let Input::Click(control) = input {
                self.add(
                    Track::Input,
                    "HUD",
                    (frame + 1, None),
                    plain(format!("click on the HUD: {}", control.title())),
                );
            }
        }
        for turn in session.turns().since(self.turns) {
            self.add_turn(session, turn);
        }
        for (frame, aside) in barrow_engine::recording::during(&run.frames().asides, since..self.frames) {
            if let Aside::AssetReady(path) = aside {
                self.add(Track::Input, "Assets", (frame + 1, None), plain(format!("{path} is ready")));
            }
        }
        self.follow_animators(session, self.turns != session.turns().len());
        self.turns = session.turns().len();
    }

    /// Forgets all that came after a session of this run.
    pub(crate) fn truncate(&mut self, session: &Session) {
        let done = session.game().log().len();
        (self.turns, self.frames) = (session.turns().len(), session.frames());
        self.animators = session.animator_states(true).map(|(who, state)| (who, state.clone())).collect();
        self.digest = session.entity_animators_digest();
        for lanes in &mut self.tracks {
            for marks in lanes.each.values_mut().chain([&mut lanes.all]) {
                marks.truncate(marks.partition_point(|mark| mark.frame <= session.frames()));
            }
            lanes.each.retain(|_, marks| !marks.is_empty());
        }
        self.records.values_mut().for_each(|records| records.retain(|(entry, _)| *entry < done));
        self.firings.retain(|(entry, _)| *entry < done);
    }
}
