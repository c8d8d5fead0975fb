//! The runtime's systems in their order, with their run conditions.
//!
//! These tables are the schedule. A session runs [`STEP_SYSTEMS`], the Bevy plugin adds [`FRAME_SYSTEMS`], and
//! `barrow describe` prints both.

use std::fmt;

use crate::{Mode, Session};

/// A part of a fixed step.
pub struct StepSystem {
    /// Its name.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// When it runs, in words.
    pub condition: &'static str,
    pub(crate) runs: fn(&Session) -> bool,
    pub(crate) run: fn(&mut Session),
}

/// What one fixed step does, in order.
pub const STEP_SYSTEMS: &[StepSystem] = &[
    StepSystem {
        name: "count_timers",
        about: "counts a step, and ends the timers that are due",
        condition: "a timer runs, the game goes on, and no puzzle is open",
        runs: |session| session.timers.any_runs() && session.goes_on() && session.game().state().puzzle.is_none(),
        run: Session::count_timers,
    },
    StepSystem {
        name: "take_input",
        about: "gives the next press to the rules once the party is free; a move shoves props",
        condition: "no blow of the party is waiting for its hit",
        runs: |session| !session.is_striking(),
        run: Session::take_input,
    },
    StepSystem {
        name: "roll_props",
        about: "steps Rapier",
        condition: "a prop is moving",
        runs: Session::props_are_rolling,
        run: Session::roll_props,
    },
    StepSystem {
        name: "weigh_plates",
        about: "lets each plate that has gone down or come up write its flag",
        condition: "something has moved on a level with plates, and the game goes on",
        runs: |session| session.loose.is_unweighed() && session.goes_on(),
        run: Session::weigh_plates,
    },
    StepSystem {
        name: "animate",
        about: "steps the animators; a hit gives the party's blow to the rules",
        condition: "something in the project is animated",
        runs: |session| session.troupe.is_some(),
        run: Session::animate,
    },
];

/// When in a frame a system runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the game's state changes.
    Input,
    /// As the game leaves one of the states of the system's condition.
    Exit,
    /// As it enters one of them.
    Enter,
    /// The game runs.
    Play,
    /// Entities are made to mirror it.
    Draw,
    /// The renderer's own animation has run.
    Pose,
}

impl Phase {
    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Exit => "exit",
            Self::Enter => "enter",
            Self::Play => "play",
            Self::Draw => "draw",
            Self::Pose => "pose",
        }
    }
}

/// When a system of the frame runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When {
    /// Only if the plugin runs the game itself, as the editor does not let it.
    pub hosting: bool,
    /// Only if the plugin has opened a project itself.
    pub opened: bool,
    /// Only in these states. With none, in all.
    pub modes: &'static [Mode],
}

const ALWAYS: When = When { hosting: false, opened: false, modes: &[] };
const OPENED: When = When { opened: true, ..ALWAYS };
const HOSTING: When = When { hosting: true, opened: true, modes: &[] };
const WITH_SCREEN: When = When { modes: &[Mode::Title, Mode::Paused, Mode::Won, Mode::Lost], ..ALWAYS };

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modes = self.modes.iter().map(|mode| mode.name()).collect::<Vec<_>>().join(" or ");
        match (self.hosting, modes.is_empty()) {
            (false, true) if self.opened => f.write_str("the plugin has opened a project"),
            (false, true) => f.write_str("always"),
            (true, true) => f.write_str("the plugin runs the game"),
            (false, false) => write!(f, "the state is {modes}"),
            (true, false) => write!(f, "the plugin runs the game, and the state is {modes}"),
        }
    }
}

/// A system of the frame.
#[derive(Clone, Copy, Debug)]
pub struct FrameSystem {
    /// Which it is.
    pub id: SystemId,
    /// Its name.
    pub name: &'static str,
    /// Its part of the frame.
    pub phase: Phase,
    /// Its run condition.
    pub when: When,
    /// What it does.
    pub about: &'static str,
}

macro_rules! frame_systems {
    ($($id:ident $name:literal $phase:ident $when:expr, $about:literal;)*) => {
        /// The systems of a frame. A renderer must have one for each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum SystemId {
            $(#[doc = $about] $id,)*
        }

        /// What one frame does, in order.
        pub const FRAME_SYSTEMS: &[FrameSystem] =
            &[$(FrameSystem { id: SystemId::$id, name: $name, phase: Phase::$phase, when: $when, about: $about }),*];
    };
}

frame_systems! {
    ReadDevices "read_devices" Input HOSTING, "turns keys, the mouse and gamepads into controls and choices of menus";
    ServeRequests "serve_requests" Input HOSTING, "begins a new game, asks for a screenshot, or quits";
    ChooseState "choose_state" Input ALWAYS, "sets the next state, which takes effect once a frame";
    CutCamera "cut_camera" Exit When { modes: &[Mode::Title], ..ALWAYS }, "lets the camera jump to the party";
    OpenScreen "open_screen" Enter WITH_SCREEN, "spawns the state's screen, which leaves with it";
    Reload "reload" Play OPENED, "reads the project again when its files have changed";
    SpawnLevels "spawn_levels" Play OPENED, "gives each level that another game has spawned its map and its entities";
    TakeEdits "take_edits" Play HOSTING, "lets a reloaded project reach the running game";
    TakeCommands "take_commands" Play HOSTING, "queues another game's commands as inputs";
    RunFrame "run_frame" Play When { modes: Mode::RUNNING, ..HOSTING }, "runs and records the frame's fixed steps";
    TellEvents "tell_events" Play HOSTING, "writes each new event and refusal as a message";
    Show "show" Play HOSTING, "writes what there is to draw";
    FollowLevel "follow_level" Draw ALWAYS, "brings the level's draw list up to date";
    FollowCamera "follow_camera" Draw ALWAYS, "follows the party, keeps to the level, zooms and shakes";
    DrawLevel "draw_level" Draw ALWAYS, "keeps a mesh for each chunk in view";
    DrawProps "draw_props" Draw ALWAYS, "places the props";
    DrawSprites "draw_sprites" Draw ALWAYS, "places the party and the things on the seen map";
    DrawFigures "draw_figures" Draw ALWAYS, "places the skinned figures";
    SeatFigures "seat_figures" Draw ALWAYS, "gives each skinned figure its playheads and weights";
    DrawSpawned "draw_spawned" Draw OPENED, "draws the levels that another game has spawned";
    DrawFog "draw_fog" Draw ALWAYS, "darkens what is out of sight";
    DrawFlourish "draw_flourish" Draw ALWAYS, "draws the fade and the floating numbers";
    DrawHud "draw_hud" Draw ALWAYS, "draws the HUD, its buttons and an open puzzle";
    DrawScreen "draw_screen" Draw WITH_SCREEN, "draws the open menu";
    TakeScreenshot "take_screenshot" Draw ALWAYS, "saves the picture, HUD included, if that was asked for";
    DressFigures "dress_figures" Pose ALWAYS, "skins the figures as they have been posed";
}
