//! Events in words, for the HUD and the event log.

use barrow_engine::Id;
use barrow_triggers::{Naming, Note, counted};

use crate::{Content, Event, Rejection};

impl Naming for Content {
    fn member(&self, member: usize) -> &str {
        self.member_name(member)
    }

    fn item<'a>(&'a self, item: &'a Id) -> &'a str {
        self.item_name(item)
    }
}

impl Event {
    /// The event as a sentence.
    pub fn tell(&self, content: &Content) -> String {
        let name = |member: &usize| content.member_name(*member);
        match self {
            Self::Happened(happening) => happening.tell(content),
            Self::PuzzleOpened(entity) => format!("Opened the puzzle {entity}."),
            Self::PieceMoved { from, to } => format!("Moved the piece at {from} to {to}."),
            Self::PuzzleLeft(entity) => format!("Left the puzzle {entity}."),
            Self::Moved { to, .. } => format!("Moved to {to}."),
            Self::Arrived { level, at } => format!("Arrived at {at} in {level}."),
            Self::DoorChanged { level, door, state } => format!("The door {door} in {level} is now {state}."),
            Self::Searched { found: 0 } => "The search finds nothing.".into(),
            Self::Searched { .. } => "The search finds a secret door.".into(),
            Self::Forced { gave_way: true } => "The door gives way.".into(),
            Self::Forced { gave_way: false } => "The door holds.".into(),
            Self::Said(text) | Self::Journal(text) => text.to_string(),
            Self::ItemSpent { item, quantity, member } => {
                format!("{} uses up {}.", name(member), counted(*quantity, content.item_name(item)))
            }
            Self::CoinsSpent { amount, member } => format!("{} pays {amount} coins.", name(member)),
            Self::Hurt { amount, member } => format!("{} loses {amount} HP.", name(member)),
            Self::Healed { amount, member } => format!("{} regains {amount} HP.", name(member)),
            Self::EntityChanged { level, entity, hidden } => {
                format!("{entity} in {level} is now {}.", if *hidden { "hidden" } else { "shown" })
            }
            Self::TerrainChanged { level, area, terrain } => {
                let kind = content.terrain_kinds().get(*terrain).map_or("", |kind| &kind.name);
                format!("The area {area} in {level} is now {kind} ('{terrain}').")
            }
            Self::QuestBegan(quest) => format!("New quest: {}", content.quest_name(quest)),
            Self::ObjectiveDone { quest, objective } => {
                let objective = content.quests.get(quest).and_then(|quest| quest.objectives.get(*objective));
                format!("Done: {}", objective.map_or("", |objective| &objective.text))
            }
            Self::QuestDone(quest) => format!("Quest complete: {}", content.quest_name(quest)),
            Self::CoinsGained { amount, member } => format!("{} gets {amount} coins.", name(member)),
            Self::XpGained { amount, member } => format!("{} gains {amount} XP.", name(member)),
            Self::EffectBegan { kind, member } => format!("{}: {kind} begins.", name(member)),
            Self::EffectEnded { kind, member } => format!("{}: {kind} runs out.", name(member)),
            Self::TimePassed { rounds: 1 } => "A round passes.".into(),
            Self::TimePassed { rounds } => format!("{rounds} rounds pass."),
            Self::Struck { attacker, target, damage: Some(damage) } => {
                format!("{attacker} hits {target} for {damage}.")
            }
            Self::Struck { attacker, target, damage: None } => format!("{attacker} misses {target}."),
            Self::Fell(name) => format!("{name} falls."),
            Self::TimerStarted { timer, millis } => {
                format!("The timer {timer} starts, for {} s.", *millis as f64 / 1_000.0)
            }
            Self::TimerCancelled(timer) => format!("The timer {timer} is cancelled."),
            Self::Shaken { .. } => "The camera shakes.".into(),
            Self::Restored => "The saved game is loaded.".into(),
            Self::Won => "The party has reached its goal.".into(),
            Self::Lost => "The party has fallen.".into(),
            Self::Fired { trigger, remark: Some(remark) } => format!("{trigger} fires: {remark}"),
            Self::Fired { trigger, remark: None } => format!("{trigger} fires."),
            Self::Noted(Note::Dropped { trigger, position, code, .. }) => {
                let trigger = content.triggers.triggers().iter().find(|other| other.id == *trigger);
                let what = trigger.and_then(|trigger| trigger.consequences.get(*position)).map(ToString::to_string);
                let why = Rejection::of_code(code).map_or("", Rejection::text);
                format!("Dropped: {}. {why} ({code})", what.unwrap_or_default())
            }
            Self::Noted(note) => format!("{note}."),
        }
    }
}
