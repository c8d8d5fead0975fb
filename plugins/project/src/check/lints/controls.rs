//! Keys that will do nothing, and controls that cannot be pressed.

use barrow_engine::path;
use barrow_engine::text::nearest;

use super::Lint;
use crate::wiring::{Site, Subject};
use crate::{Bindings, Control, DocId, Key, Project};

pub(super) fn check(project: &Project) -> Vec<Lint> {
    let (chosen, mut lints) = (&project.manifest.controls, Vec::new());
    let mut warn = |code, control: &str, message: String, help: String| {
        let site = Site { doc: DocId::manifest(), path: path!["controls", control], owner: Subject::Project };
        lints.push(Lint::new(code, site, message, help));
    };
    let meant = |near: Option<&str>| {
        near.map_or("choose it on the Controls page of the settings".to_owned(), |near| format!("did you mean {near}?"))
    };
    for (id, keys) in chosen {
        let ids = || Control::ALL.iter().map(|control| control.id());
        if ids().all(|known| known != id) {
            warn("unknown_control", id, format!("there is no control named {id}"), meant(nearest(id, ids())));
        }
        for key in keys.iter().filter(|key| Key::named(key).is_none()) {
            let near = nearest(key, Key::all().map(Key::name));
            warn("unknown_key", id, format!("{key} is no key that the game can use"), meant(near));
        }
    }
    let bindings = Bindings::default().with(chosen);
    for control in Control::ALL.iter().copied() {
        for (key, first) in bindings.lost_by(control) {
            let message = format!("{key} is a key of both “{}” and “{}”", first.title(), control.title());
            let changed = if chosen.contains_key(control.id()) { control } else { first };
            warn(
                "key_conflict",
                changed.id(),
                message,
                "it presses only the first, so take it from one of them".into(),
            );
        }
        // The other controls have buttons, or the game can be finished without them.
        let is_move = matches!(control, Control::North | Control::East | Control::South | Control::West);
        if is_move && bindings.keys(control).is_empty() {
            warn("no_key", control.id(), format!("“{}” has no key", control.title()), "give it one".into());
        }
    }
    lints
}
