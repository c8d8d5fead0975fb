//! The project's settings, a page for each subject.

use barrow_engine::path::{Path, Step};
use barrow_project::DocId;
use egui::Ui;

use crate::Cx;
use crate::inspector::{Form, Layout};
use crate::widgets::{scrolling, toolbar};

const PAGES: &[(&str, &[&str], &str)] = &[
    ("Game", &["name", "start", "tileset", "party"], "The game's name, where it starts, its look, and who plays."),
    ("Flags", &["flags"], "Starting values. A flag without one equals nothing, not even false, until it is written."),
    ("Items", &["items"], "What the party can carry. Place them on a level, or grant them from a trigger."),
    ("Monsters", &["monsters"], "What the party can meet. Place groups on a level, or spawn them from a trigger."),
    ("Animations", &["animations"], "Who plays which graph on which clips. Monsters and entities name their own."),
    ("Quests", &["quests"], "What the player is to do. Each objective waits for an event, as a trigger does."),
    ("Entity types", &["entity_types"], "Your own kinds of entity, with typed fields. They appear in the palette."),
    (
        "Terrain",
        &["terrain"],
        "Kinds of ground, each under one symbol. # is wall and . is floor unless you give them here.",
    ),
    ("Controls", &["controls"], "The keys that the game comes with. Players can choose their own in its menu."),
    ("Meant", &["meant"], "What lints have found, but is meant. Remove one to get its warning back."),
];

pub fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
    let id = ui.id().with("page");
    let has = |page: &&(&str, &[&str], &str), path: &Path| {
        page.1.iter().any(|field| path.first() == Some(&Step::from(*field)))
    };
    let revealed = cx.take_reveal(doc).and_then(|path| {
        cx.select(
            doc,
            Vec::from_iter(path.get(..2).filter(|start| matches!(start[1], Step::Name(_))).map(<[Step]>::to_vec)),
        );
        PAGES.iter().position(|page| has(&page, &path))
    });
    let mut page = revealed.or(ui.data(|data| data.get_temp(id))).unwrap_or(0);
    toolbar(ui, |ui| {
        PAGES.iter().enumerate().for_each(|(index, (title, ..))| _ = ui.selectable_value(&mut page, index, *title))
    });
    ui.data_mut(|data| data.insert_temp(id, page));
    let (_, fields, about) = PAGES[page];
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width().min(560.0));
        ui.weak(about);
        ui.add_space(6.0);
        if fields == ["controls"] {
            return super::controls::show(ui, cx);
        }
        Form::new(cx, doc, &[Path::new()], Layout::Panel).only(fields).show(ui);
    });
}
