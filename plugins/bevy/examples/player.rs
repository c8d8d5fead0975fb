//! A whole game on Barrow's rules, with its title screen, saves and hot reload.
//!
//! `cargo run -p barrow-bevy --example player -- projects/keep`
//!
//! With no argument it plays the pack beside it, so it is also a slim player for `barrow export --player`.

use barrow_bevy::crawl::Event;
use barrow_bevy::{BarrowEvent, BarrowPlugin, BarrowProject, Pack, Playing, StageCamera};
use bevy::prelude::*;

fn main() -> Result<AppExit, String> {
    let path = std::env::args_os().nth(1).map(Into::into).or_else(Pack::beside_program);
    let project = BarrowProject::open(path.ok_or("give a project's folder, or put game.barrow beside this program")?)?;
    let window = Window { title: project.name().to_owned(), ..default() };
    Ok(App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
            BarrowPlugin::default(),
        ))
        .insert_resource(Playing::new(&project, None)?.with_title())
        .insert_resource(project)
        .insert_resource(ClearColor(Color::srgb_u8(6, 5, 12)))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((StageCamera, Msaa::Off)))
        .add_systems(Update, name_the_window)
        .run())
}

/// Events come out as messages. This one puts the party's level in the window's title.
fn name_the_window(
    mut events: MessageReader<BarrowEvent>,
    project: Res<BarrowProject>,
    mut window: Single<&mut Window>,
) {
    for event in events.read() {
        if let BarrowEvent::Happened(Event::Arrived { level, .. }) = event
            && let Some(level) = project.compiled.levels.get(level).filter(|level| !level.name.is_empty())
        {
            window.title = format!("{} - {}", level.name, project.name());
        }
    }
}
