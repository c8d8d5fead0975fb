//! The parameters that the game sets, on any graph that declares them by these names.

use crate::Parameter;

/// A parameter that the game sets.
#[derive(Debug)]
pub struct Signal {
    /// Its name.
    pub name: &'static str,
    /// Its kind.
    pub kind: Parameter,
    /// Who has it, and when.
    pub meaning: &'static str,
}

macro_rules! signals {
    ($($constant:ident $name:literal $kind:expr, $meaning:literal;)*) => {
        $(#[doc = $meaning] pub const $constant: &str = $name;)*

        /// All of them.
        pub static ALL: &[Signal] = &[$(Signal { name: $name, kind: $kind, meaning: $meaning }),*];
    };
}

signals! {
    MOVING "moving" Parameter::BOOL, "The party or a foe is on its way between two cells.";
    SPEED "speed" Parameter::NUMBER, "1 while it moves, and 0 while it stands.";
    FACING "facing" Parameter::NUMBER, "0 is north, 1 east, 2 south and 3 west.";
    FACING_X "facing_x" Parameter::NUMBER, "-1 while it faces west, 1 while it faces east, else 0.";
    FACING_Y "facing_y" Parameter::NUMBER, "-1 while it faces north, 1 while it faces south, else 0.";
    FIGHTING "fighting" Parameter::BOOL, "The party or a foe is in a fight.";
    HEALTH "health" Parameter::NUMBER, "The part of its hit points that the party or a foe has left, from 0 to 1.";
    DEAD "dead" Parameter::BOOL, "A foe has fallen, or the game is lost.";
    WON "won" Parameter::BOOL, "The game is won.";
    OPEN "open" Parameter::BOOL, "A door is open.";
    LOCKED "locked" Parameter::BOOL, "A door is locked.";
    ON "on" Parameter::BOOL, "A lever is pulled, or a puzzle is solved.";
    ATTACK "attack" Parameter::Trigger, "The party or a foe begins a blow.";
    HURT "hurt" Parameter::Trigger, "The party or a foe loses hit points.";
    USE "use" Parameter::Trigger, "The party uses something. The thing gets it too.";
}
