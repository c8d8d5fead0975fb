//! The palette's page of entities: the built-in kinds, and the project's items, monsters and types.

use barrow_crawl::{Door, Entity, EntityKind, Prop, Stairs};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_project::DocId;
use egui::Ui;

use super::{Page, Panel, swatch};
use crate::theme::{colors, icons};
use crate::widgets::{section, words};
use crate::{Cx, Tab};

const PUZZLES: &str = "Puzzles";

type Choice = (String, Entity);

fn choice(name: &str, kind: EntityKind) -> Choice {
    (name.to_owned(), Entity::new(Cell::default(), kind))
}

fn with_sprite((name, entity): Choice, sprite: &str) -> Choice {
    (name, Entity { sprite: Some(sprite.into()), ..entity })
}

fn built_in() -> Vec<Choice> {
    vec![
        choice("Door", EntityKind::Door(Door::default())),
        with_sprite(choice("Locked gate", EntityKind::Door(Door { locked: true, ..Door::default() })), "portcullis"),
        choice("Lever", EntityKind::Lever { flag: Id::default() }),
        choice("Pressure plate", EntityKind::Plate { flag: Id::default(), stays_down: false }),
        choice("Barrel", EntityKind::Prop(Prop::BARREL)),
        choice("Boulder", EntityKind::Prop(Prop::BOULDER)),
        choice("Stairs", EntityKind::Stairs(Stairs::default())),
        choice("Start", EntityKind::Start),
        choice("Goal", EntityKind::Goal),
        choice("Marker", EntityKind::Marker),
    ]
}

/// A marker for each sprite that nothing else in the palette shows.
fn scenery(cx: &Cx, others: &[&Choice]) -> Vec<Choice> {
    const NOT_SCENERY: [&str; 7] = ["party", "puzzle", "missing", "item", "monster", "door_locked", "stairs_up"];
    let shown: Vec<Id> = others.iter().map(|(_, entity)| cx.project.sprite_of(entity, cx.art)).collect();
    let sprites: std::collections::BTreeSet<&Id> = cx.art.tilesets().flat_map(|(_, set)| set.sprites.keys()).collect();
    let is_state = |name: &Id| name.ends_with("_open") || name.ends_with("_on") || NOT_SCENERY.contains(&name.as_str());
    let free = sprites.into_iter().filter(|name| !shown.contains(name) && !is_state(name));
    free.map(|name| with_sprite(choice(&format!("{} (scenery)", words(name)), EntityKind::Marker), name)).collect()
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, panel: &mut Panel) {
    let manifest = &cx.project.manifest;
    let called = |name: &Id, id: &Id| if name.is_empty() { words(id) } else { name.to_string() };
    let items = (manifest.items.iter())
        .map(|(id, item)| choice(&called(&item.name, id), EntityKind::Item { item: id.clone(), quantity: 1 }));
    let monsters = manifest.monsters.iter().map(|(id, monster)| {
        let kind = EntityKind::Monsters { monster: id.clone(), count: Default::default(), guards: None };
        choice(&called(&monster.name, id), kind)
    });
    let puzzles = cx.project.puzzles.keys().map(|id| {
        let kind = EntityKind::Puzzle { puzzle: Some(id.clone()), flag: Id::default(), board: None };
        choice(&format!("{} (puzzle)", words(id)), kind)
    });
    let own = (manifest.entity_types.keys())
        .map(|id| choice(&words(id), EntityKind::Custom { of: id.clone(), fields: Default::default() }));
    let mut sections = vec![
        ("Built in", None, built_in()),
        ("Items", Some("Add an item in the project settings"), items.collect()),
        ("Monsters", Some("Add a monster in the project settings"), monsters.collect()),
        (PUZZLES, Some("Add a puzzle"), puzzles.collect()),
        ("Your types", Some("Add an entity type in the project settings"), own.collect()),
    ];
    let scenery = scenery(cx, &Vec::from_iter(sections.iter().flat_map(|(.., choices)| choices)));
    sections.push(("Scenery", None, scenery));
    ui.add_space(-12.0);
    for (title, more, choices) in sections {
        section(ui, title);
        ui.horizontal_wrapped(|ui| {
            for (name, entity) in choices {
                let lit = panel.tools.brush.entity == entity && panel.tools.tool.paints();
                let sprite = |ui: &Ui, rect| {
                    cx.textures.paint_in(ui, cx.art, cx.art.sprite(&cx.project.sprite_of(&entity, cx.art), 0), rect)
                };
                if swatch(ui, &name, lit, sprite).clicked() {
                    panel.tools.brush.entity = entity;
                    panel.ready(cx, Page::Entities);
                }
            }
            let plus = |ui: &Ui, rect: egui::Rect| {
                let font = egui::FontId::proportional(16.0);
                ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, icons::PLUS, font, colors(ui).weak);
            };
            if more.is_some_and(|more| swatch(ui, more, false, plus).clicked()) {
                if title == PUZZLES {
                    cx.run(&crate::actions::global::NEW_PUZZLE)
                } else {
                    cx.open(Tab::Document(DocId::manifest()))
                }
            }
        });
    }
}
