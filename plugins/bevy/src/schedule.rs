//! The game's states, and the plugin's systems, added in the order and with the conditions of their table.

use barrow_session::Mode;
use barrow_session::systems::{FRAME_SYSTEMS, FrameSystem, Phase, SystemId, When};
use bevy::app::AnimationSystems;
use bevy::ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::ScheduleSystem;
use bevy::input::InputSystems;
use bevy::prelude::*;

use crate::embed::{drawing, levels, messages, project};
use crate::{
    BarrowPlugin, BarrowProject, Playing, Shown, camera, devices, figures, flourish, fog, hud, level, playing, props,
    screens, screenshot, sprites,
};

/// The game's state as one of Bevy's own. It changes once a frame, so a game can use `OnEnter(GameState(Mode::Won))`,
/// `in_state` and `DespawnOnExit` with it. The plugin sets it: to change it, use the [`Playing::console_mut`].
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GameState(pub Mode);

/// The plugin's systems, in the order in which they run.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum BarrowSystems {
    /// In `PreUpdate`: keys become controls and choices, and the next [`GameState`] is set.
    Input,
    /// In `Update`: the game runs its frame, and [`Shown`] is written.
    Play,
    /// In `Update`: entities are made to mirror [`Shown`].
    Draw,
}

fn choose_state(
    (playing, shown): (Option<Res<Playing>>, Res<Shown>),
    (state, mut next): (Res<State<GameState>>, ResMut<NextState<GameState>>),
) {
    let mode = playing.map_or(shown.overlay.mode, |playing| playing.console().overlay().mode);
    if state.get().0 != mode {
        next.set(GameState(mode));
    }
}

pub(crate) type Systems = ScheduleConfigs<ScheduleSystem>;

fn system(id: SystemId) -> Systems {
    match id {
        SystemId::ReadDevices => devices::read.into_configs(),
        SystemId::ServeRequests => playing::serve_requests.into_configs(),
        SystemId::ChooseState => choose_state.into_configs(),
        SystemId::CutCamera => camera::cut.into_configs(),
        SystemId::OpenScreen => screens::open.into_configs(),
        SystemId::Reload => project::reload.into_configs(),
        SystemId::SpawnLevels => levels::spawn.into_configs(),
        SystemId::TakeEdits => playing::take_edits.into_configs(),
        SystemId::TakeCommands => messages::take_commands.into_configs(),
        SystemId::TellEvents => messages::tell_events.into_configs(),
        SystemId::DrawSpawned => drawing::draw.into_configs(),
        SystemId::RunFrame => playing::run_frame.into_configs(),
        SystemId::Show => playing::show.into_configs(),
        SystemId::FollowLevel => level::follow.into_configs(),
        SystemId::FollowCamera => camera::follow.into_configs(),
        SystemId::DrawLevel => level::draw.into_configs(),
        SystemId::DrawProps => props::draw.into_configs(),
        SystemId::DrawSprites => sprites::draw.into_configs(),
        SystemId::DrawFigures => figures::draw(),
        SystemId::SeatFigures => figures::seat(),
        SystemId::DressFigures => figures::dress(),
        SystemId::DrawFog => fog::draw.into_configs(),
        SystemId::DrawFlourish => flourish::draw.into_configs(),
        SystemId::DrawHud => hud::draw.into_configs(),
        SystemId::DrawScreen => screens::draw.into_configs(),
        SystemId::TakeScreenshot => screenshot::take.into_configs(),
    }
}

fn only(system: Systems, When { hosting, opened, modes }: When) -> Systems {
    system.run_if(
        move |playing: Option<Res<Playing>>, project: Option<Res<BarrowProject>>, state: Res<State<GameState>>| {
            (!hosting || playing.is_some())
                && (!opened || project.is_some())
                && (modes.is_empty() || modes.contains(&state.get().0))
        },
    )
}

impl BarrowPlugin {
    fn wants(self, entry: &FrameSystem) -> bool {
        match (entry.id, entry.phase) {
            (SystemId::ReadDevices, _) => self.input,
            (SystemId::Reload, _) => self.hot_reload,
            (_, Phase::Input | Phase::Play) => true,
            (_, Phase::Exit | Phase::Enter | Phase::Draw | Phase::Pose) => self.drawing,
        }
    }
}

pub(crate) fn add(app: &mut App, plugin: BarrowPlugin) {
    let wanted = || FRAME_SYSTEMS.iter().filter(move |entry| plugin.wants(entry));
    app.init_state::<GameState>()
        .configure_sets(PreUpdate, BarrowSystems::Input.after(InputSystems))
        .configure_sets(Update, (BarrowSystems::Play, BarrowSystems::Draw).chain())
        .configure_sets(PostUpdate, figures::StudioSystems.after(AnimationSystems));
    let chain = |phase: Phase| {
        let listed = wanted().filter(|entry| entry.phase == phase);
        listed.map(|entry| only(system(entry.id), entry.when)).reduce(|before, next| (before, next).chain())
    };
    let sets = [
        (Phase::Input, PreUpdate.intern(), BarrowSystems::Input.intern()),
        (Phase::Play, Update.intern(), BarrowSystems::Play.intern()),
        (Phase::Draw, Update.intern(), BarrowSystems::Draw.intern()),
        (Phase::Pose, PostUpdate.intern(), figures::StudioSystems.intern()),
    ];
    for (phase, schedule, set) in sets {
        if let Some(systems) = chain(phase) {
            app.add_systems(schedule, systems.in_set(set));
        }
    }
    for (entry, mode) in wanted().flat_map(|entry| entry.when.modes.iter().map(move |mode| (entry, mode))) {
        match entry.phase {
            Phase::Enter => _ = app.add_systems(OnEnter(GameState(*mode)), system(entry.id)),
            Phase::Exit => _ = app.add_systems(OnExit(GameState(*mode)), system(entry.id)),
            Phase::Input | Phase::Play | Phase::Draw | Phase::Pose => {}
        }
    }
}
