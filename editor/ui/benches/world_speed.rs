//! What a frame of the whole editor costs with 600 levels in the world view, beside one with 6.

mod support;

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use barrow_bench::{Report, Target, least_of};
use barrow_crawl::{Entity, EntityKind, Stairs};
use barrow_project::{Level, Project, Template};
use barrow_ui::{Editor, Tab};
use egui::{Context, Event, pos2};
use support::frame;

fn add_levels(project: &mut Project, count: usize) {
    for number in 0..count {
        let mut level = Level { dungeon: Some(format!("d{}", number / 50).into()), ..Level::room(48, 32) };
        let stairs =
            Stairs { level: format!("l{}", (number + 1) % count).into(), to: "down".into(), ..Stairs::default() };
        level.entities.insert("down".into(), Entity::new((5, 5).into(), EntityKind::Stairs(stairs)).into());
        project.levels.insert(format!("l{number}").into(), level.into());
    }
}

/// Runs frames at a screen's pace until the thumbnails are drawn. Returns how long that took, and the least time of a frame after.
fn rest(ctx: &Context, editor: &mut Editor, events: Vec<Event>) -> (f64, f64) {
    let (start, mut quiet) = (Instant::now(), 0);
    frame(ctx, editor, events);
    while quiet < 3 {
        std::thread::sleep(Duration::from_millis(8));
        frame(ctx, editor, Vec::new());
        quiet = if editor.is_busy() { 0 } else { quiet + 1 };
    }
    (start.elapsed().as_secs_f64(), least_of((0..60).map(|_| frame(ctx, editor, Vec::new()))))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut report = Report::new("The world view");
    for count in [6, 600] {
        let home = tempfile::tempdir()?;
        let root = home.path().join("project");
        Template::named("starter").ok_or("there is no starter")?.create(&root)?;
        let (ctx, mut editor) = support::open(&root);
        let workspace = editor.workspace_mut().ok_or("the project did not open")?;
        workspace.edit("Add levels", |project| {
            add_levels(project, count);
            Ok(())
        })?;
        rest(&ctx, &mut editor, vec![Event::PointerMoved(pos2(900.0, 450.0))]);
        editor.workspace_mut().into_iter().for_each(|workspace| workspace.open(Tab::World));
        for (view, events) in [("all", Vec::new()), ("zoomed in", vec![Event::Zoom(6.0)])] {
            let (drawn, least) = rest(&ctx, &mut editor, events);
            let (name, remark) =
                (format!("a frame with {count} levels, {view}"), format!("thumbnails in {drawn:.2} s"));
            report.figure_with(name, least, "ms", Target::AtMost(16.0), remark);
        }
    }
    Ok(report.finish())
}
