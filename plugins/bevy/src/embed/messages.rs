//! Commands into a game that the plugin runs, and events out of it.

use barrow_crawl::{Event, Refusal};
use barrow_session::{Deed, Input, Turn};
use bevy::prelude::*;

use crate::Playing;

/// Tells the game something: a step, an action, or any consequence as the referee. It is recorded as
/// a key press is, and waits while the game is paused.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct BarrowCommand(pub Input);

/// What the rules have answered. Each comes exactly once and in order, however many steps a frame ran.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub enum BarrowEvent {
    /// Something happened, by a command, a trigger, a timer or a plate.
    Happened(Event),
    /// A command was refused, and changed nothing.
    Refused(Deed, Refusal),
}

pub(crate) fn take_commands(mut playing: ResMut<Playing>, mut commands: MessageReader<BarrowCommand>) {
    playing.commands.extend(commands.read().map(|command| command.0.clone()));
}

pub(crate) fn tell_events(mut playing: ResMut<Playing>, mut events: MessageWriter<BarrowEvent>) {
    let session = playing.run().session();
    for Turn { deed, result, .. } in session.turns().since(playing.turns_told) {
        match result {
            Ok(entries) => {
                _ = events.write_batch(session.game().events(entries.clone()).cloned().map(BarrowEvent::Happened))
            }
            Err(refusal) => _ = events.write(BarrowEvent::Refused(deed.clone(), refusal.clone())),
        }
    }
    playing.turns_told = session.turns().len();
}
