//! What a frame of the whole editor costs with 5,000 nodes in the trigger graph, beside one with 20.

mod support;

use std::error::Error;
use std::process::ExitCode;

use barrow_bench::{Report, Target, least_of};
use barrow_project::{DocKind, Template};
use barrow_ui::{Editor, Tab};
use egui::{Event, Key, Modifiers, pos2};
use support::frame;

const ZOOMS: [f32; 6] = [1.0, 0.7, 0.56, 0.25, 0.1, 0.02];

/// At each zoom and then for an edit, the nodes in view and the least time of a frame.
fn measure(nodes: usize) -> Result<Vec<(usize, f64)>, Box<dyn Error>> {
    let (home, doc) = (tempfile::tempdir()?, DocKind::Triggers.id("many"));
    let root = home.path().join("project");
    Template::named("keep").ok_or("there is no keep")?.create(&root)?;
    let trigger = |index| {
        format!(
            r#"(id: "t{index}", when: FlagSet(key: "lever_pulled"), conditions: [HasItem(item: "crank")], consequences: [
                SetDoorState(level: "gatehouse", door: "portcullis", open: true), GrantCoins(amount: 1), AwardXp(amount: 1)]),"#
        )
    };
    std::fs::write(
        root.join(doc.file()),
        format!("Triggers(triggers: [{}])", (0..nodes / 5).map(trigger).collect::<String>()),
    )?;
    let (ctx, mut editor) = support::open(&root);
    let workspace = editor.workspace_mut().ok_or("the project did not open")?;
    workspace.open(Tab::Document(doc.clone()));
    workspace.reveal(doc, barrow_engine::path!["triggers", nodes / 10, "consequences", 0]);
    let seen = |editor: &Editor| {
        let canvas = &editor.workspace()?.views.triggers.editors.get("many")?.canvas;
        Some((canvas.view()?.zoom(), canvas.drawn().len()))
    };
    (0..5).for_each(|_| _ = frame(&ctx, &mut editor, vec![Event::PointerMoved(pos2(900.0, 450.0))]));
    let at_zoom = |zoom: f32| {
        let by = zoom / seen(&editor)?.0;
        frame(&ctx, &mut editor, vec![Event::Zoom(by)]);
        let least = least_of((0..60).map(|_| frame(&ctx, &mut editor, Vec::new())));
        Some((seen(&editor)?.1, least))
    };
    let mut rows: Vec<_> = ZOOMS.into_iter().map(at_zoom).collect::<Option<_>>().ok_or("the graph is not shown")?;
    let press = |key, modifiers| vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }];
    frame(&ctx, &mut editor, press(Key::F, Modifiers::NONE));
    // One frame makes the edit, and the next follows it.
    let edit = |_| {
        while editor.is_busy() {
            frame(&ctx, &mut editor, Vec::new());
        }
        frame(&ctx, &mut editor, press(Key::ArrowDown, Modifiers::SHIFT)).max(frame(&ctx, &mut editor, Vec::new()))
    };
    let least = least_of((0..20).map(edit));
    rows.push((seen(&editor).map_or(0, |(_, in_view)| in_view), least));
    Ok(rows)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut report = Report::new("The trigger graph, with 5,000 nodes");
    let at_zoom = ZOOMS.map(|zoom| (format!("a frame at {:.0}%", zoom * 100.0), 4.0));
    let names = at_zoom.into_iter().chain([("the frame of an edit".to_owned(), 16.0)]);
    for (((name, target), (in_view, many)), (_, few)) in names.zip(measure(5000)?).zip(measure(20)?) {
        let remark = format!("{in_view} in view; {:.1} times that with 20 nodes", many / few);
        report.figure_with(name, many, "ms", Target::AtMost(target), remark);
    }
    Ok(report.finish())
}
