//! The animation graph, its preview and the clip editor.

pub mod clips;
mod graph;
mod preview;

use barrow_animation::{Animator, Graph};
use barrow_project::DocKind;
use egui::Key;

use crate::driver::Driver;

const TO_ATTACK: &str = "transition idle to attack: attack";

/// The keep, with the figures' graph open and all of it in view.
fn on_figure() -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Animation.id("figure"));
    driver.key(Key::Home);
    driver
}

fn figure(driver: &Driver) -> Graph {
    (*driver.project().animations["figure"]).clone()
}

fn animator<'a>(driver: &'a Driver, graph: &str) -> &'a Animator {
    driver.workspace().views.animation.graphs[graph].animator().expect("it has been shown")
}

fn ways(graph: &Graph) -> Vec<String> {
    graph.transitions.iter().map(|way| format!("{way}: {}", way.reason())).collect()
}
