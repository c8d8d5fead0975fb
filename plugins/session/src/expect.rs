//! Judging a scenario's expectations.

use barrow_crawl::{EntityKind, Event, Status};
use barrow_project::Expectation;
use barrow_search::{Limits, can_win};
use barrow_triggers::{Condition, Note};

use crate::{Hud, Session};

/// What is so instead, if the expectation is not met.
pub(crate) fn unmet(expectation: &Expectation, session: &Session) -> Option<String> {
    let (game, state) = (session.game(), session.game().state());
    let unless = |met: bool, found: &dyn Fn() -> String| (!met).then(found);
    let status = |wanted: Status| {
        let found = match state.status {
            Status::Playing => "the game goes on",
            Status::Victory => "the game has been won",
            Status::Defeat => "the game has been lost",
        };
        unless(state.status == wanted, &|| found.to_owned())
    };
    let exists = |id: &str| game.content().triggers.triggers().iter().any(|trigger| trigger.id == id);
    match expectation {
        Expectation::Victory => status(Status::Victory),
        Expectation::Defeat => status(Status::Defeat),
        Expectation::Playing => status(Status::Playing),
        Expectation::Winnable => match can_win(game.content(), state, &Limits::default()) {
            Some(can) => unless(can, &|| "the game can no longer be won".into()),
            None => Some("the search cannot tell".into()),
        },
        Expectation::Fired(id) | Expectation::NotFired(id) if !exists(id) => Some("there is no such trigger".into()),
        Expectation::Fired(id) => unless(state.fired.contains(id), &|| "it has not fired".into()),
        Expectation::NotFired(id) => unless(!state.fired.contains(id), &|| "it has fired".into()),
        Expectation::Dropped { trigger: wanted, code: wanted_code } => {
            let is_it = |event: &Event| matches!(event, Event::Noted(Note::Dropped { trigger, code, .. }) if trigger == wanted && wanted_code == code);
            unless(game.events(0..game.log().len()).any(is_it), &|| "no such consequence has been dropped".into())
        }
        Expectation::Refused(wanted) => {
            let code = session
                .last_asked()
                .and_then(|turn| turn.result.as_ref().err())
                .map(|refusal| refusal.rejection.code());
            unless(code == Some(wanted), &|| {
                code.map_or("the step before was accepted".into(), |code| format!("it was refused with {code}"))
            })
        }
        Expectation::Told(part) => {
            let messages = session.hud().messages;
            unless(messages.iter().any(|message| message.contains(part.as_str())), &|| {
                format!("the player read \"{}\"", messages.join(" "))
            })
        }
        Expectation::Journal(part) => {
            unless(state.journal.lines().iter().any(|line| line.contains(part.as_str())), &|| {
                "the journal has no such line".into()
            })
        }
        Expectation::Holds(condition) => {
            unless(condition.holds(&game.facts()), &|| condition.read(&game.facts()).found)
        }
        Expectation::On { level, at } => unless(state.level == *level && at.is_none_or(|at| at == state.at), &|| {
            format!("the party is at {} in {}", state.at, state.level)
        }),
        Expectation::Door { level, door, open } => match game
            .content()
            .levels
            .get(level)
            .and_then(|floor| floor.entities().get(door))
            .map(|entity| &entity.kind)
        {
            Some(EntityKind::Door(authored)) => unless(state.door(level, door, authored).open == *open, &|| {
                format!("it is {}", if *open { "closed" } else { "open" })
            }),
            _ => Some("there is no such door".into()),
        },
        Expectation::Fighting(wanted) => unless(state.encounter.is_some() == *wanted, &|| {
            format!("the party is {}in an encounter", if *wanted { "not " } else { "" })
        }),
        Expectation::Round(wanted) => unless(state.round == *wanted, &|| format!("{} rounds have passed", state.round)),
        Expectation::Carries { item, count } => {
            unless(state.count_of(item) == *count, &|| format!("the party carries {}", state.count_of(item)))
        }
        Expectation::Hud(part) => {
            let texts = hud_texts(session);
            unless(texts.iter().any(|text| text.contains(part.as_str())), &|| {
                format!("it shows \"{}\"", texts.join(" | ").replace('\n', " "))
            })
        }
        Expectation::NothingDropped => game.events(0..game.log().len()).find_map(|event| match event {
            Event::Noted(note @ Note::Dropped { .. }) => Some(note.to_string()),
            _ => None,
        }),
    }
}

/// What is expected, as it follows the word "expected".
pub(crate) fn in_words(expectation: &Expectation) -> String {
    match expectation {
        Expectation::Victory => "a victory".into(),
        Expectation::Defeat => "a defeat".into(),
        Expectation::Playing => "the game to go on".into(),
        Expectation::Winnable => "a way to win".into(),
        Expectation::Fired(id) => format!("the trigger {id} to have fired"),
        Expectation::NotFired(id) => format!("the trigger {id} not to have fired"),
        Expectation::Dropped { trigger, code } => format!("a consequence of {trigger} to be dropped with {code}"),
        Expectation::Refused(code) => format!("a refusal with {code}"),
        Expectation::Told(part) => format!("the message \"{part}\""),
        Expectation::Journal(part) => format!("\"{part}\" in the journal"),
        Expectation::Holds(condition) => format!("that {condition}"),
        Expectation::On { level, at: None } => format!("the party to be in {level}"),
        Expectation::On { level, at: Some(at) } => format!("the party to be at {at} in {level}"),
        Expectation::Door { level, door, open } => {
            format!("{door} in {level} to be {}", if *open { "open" } else { "closed" })
        }
        Expectation::Fighting(true) => "a fight".into(),
        Expectation::Fighting(false) => "no fight".into(),
        Expectation::Round(round) => format!("round {round}"),
        Expectation::Carries { item, count } => format!("{count} of {item}"),
        Expectation::Hud(part) => format!("\"{part}\" in the HUD"),
        Expectation::NothingDropped => "no dropped consequence".into(),
    }
}

/// The expectation that is met by how the game stands.
pub(crate) fn of_status(status: Status) -> Expectation {
    match status {
        Status::Playing => Expectation::Playing,
        Status::Victory => Expectation::Victory,
        Status::Defeat => Expectation::Defeat,
    }
}

/// The expectation if it is met, or else one about the same thing that is, where there is such a one.
/// One that guards against a fault stays as it is.
pub(crate) fn restated(expectation: &Expectation, session: &Session) -> Option<Expectation> {
    let state = session.game().state();
    let other = match expectation.clone() {
        met if unmet(&met, session).is_none() => return Some(met),
        Expectation::Victory | Expectation::Defeat | Expectation::Playing => of_status(state.status),
        Expectation::Fired(id) => Expectation::NotFired(id),
        Expectation::NotFired(id) => Expectation::Fired(id),
        Expectation::Holds(Condition::FlagEquals { key, .. }) => {
            Expectation::Holds(Condition::FlagEquals { value: state.flags.get(&key)?.clone(), key })
        }
        Expectation::Holds(Condition::Not(condition)) => Expectation::Holds(Condition::clone(&condition)),
        Expectation::Holds(condition) => Expectation::Holds(Condition::Not(condition.into())),
        guard @ (Expectation::Winnable | Expectation::NothingDropped) => return Some(guard),
        Expectation::On { at, .. } => Expectation::On { level: state.level.clone(), at: at.map(|_| state.at) },
        Expectation::Door { level, door, open } => Expectation::Door { level, door, open: !open },
        Expectation::Fighting(wanted) => Expectation::Fighting(!wanted),
        Expectation::Round(_) => Expectation::Round(state.round),
        Expectation::Carries { item, .. } => Expectation::Carries { count: state.count_of(&item), item },
        _ => return None,
    };
    unmet(&other, session).is_none().then_some(other)
}

fn hud_texts(session: &Session) -> Vec<String> {
    let Hud { view, messages, prompt, banner, buttons, .. } = session.hud();
    let names = [view.place].into_iter().chain(view.party.into_iter().map(|hero| hero.name));
    let names = names.chain(view.inventory.into_iter().map(|(item, _)| item)).chain(view.foes.map(|(foe, _)| foe));
    let labels = buttons.into_iter().map(|button| button.label);
    names.map(String::from).chain(messages).chain(prompt).chain(labels).chain(banner.map(String::from)).collect()
}
