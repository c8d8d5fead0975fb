//! Adventures written as text.

use std::sync::Arc;

use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Folder, Generator, Project, Template, compile};

pub fn compiled(project: &Project) -> Arc<Compiled> {
    Arc::new(compile(project, Vec::new(), &Generator::default(), &Progress::default()))
}

/// A project of these files, each a name and a text.
pub fn project(files: &[(String, String)]) -> Arc<Compiled> {
    let compiled = compiled(&Project::from_texts(files).unwrap_or_else(|error| panic!("{error} in {files:#?}")));
    assert!(compiled.content().is_some(), "{:#?} in {files:#?}", compiled.blockers().collect::<Vec<_>>());
    compiled
}

pub fn template(name: &str) -> Arc<Compiled> {
    let folder = tempfile::tempdir().unwrap();
    Template::named(name).unwrap().create(folder.path()).unwrap();
    compiled(&Folder::open(folder.path()).unwrap().project())
}

pub fn level(rows: &[impl AsRef<str>], entities: &str, areas: &str) -> String {
    let rows: String = rows.iter().map(|row| format!("{:?}, ", row.as_ref())).collect();
    format!(r#"Level(dungeon: "d", terrain: [{rows}], areas: {{{areas}}}, entities: {{{entities}}})"#)
}

/// The files of an adventure that begins on the level `a`. `manifest` has further fields of the manifest.
pub fn files(levels: &[(&str, String)], triggers: &str, manifest: &str) -> Vec<(String, String)> {
    let party = if manifest.contains("party:") { "" } else { r#"party: [(name: "Ada")],"# };
    let manifest = format!(
        r#"Project(format: 1, name: "Test", start: "a", {party} monsters: {{"rat": (name: "Rat"), "orc": (name: "Orc")}},
            items: {{"key": (name: "Key"), "gem": (name: "Gem"), "torch": (effect: (kind: "light", rounds: 4))}}, {manifest})"#
    );
    let levels = levels.iter().map(|(id, text)| (format!("levels/{id}.level.ron"), text.clone()));
    let triggers = ("triggers/main.triggers.ron".to_owned(), format!("Triggers(triggers: [{triggers}])"));
    levels.chain([("project.ron".to_owned(), manifest), triggers]).collect()
}

/// How the levers of a hall work its gates.
#[derive(Clone, Copy, Debug)]
pub enum Gates {
    /// A gate lets the party open it while its lever is on.
    Ask,
    /// The first pull opens it.
    Latch,
    /// Each pull opens or closes it.
    Follow,
}

/// A square hall with so many levers and gates. The gates lie one behind the other on the way to the goal, or else
/// each before a niche with a switch, and the goal's door asks for all the switches.
pub fn hall(side: usize, count: usize, gates: Gates, in_a_row: bool) -> Arc<Compiled> {
    let mut rows = vec![vec!['.'; side]; side];
    rows[..3].iter_mut().for_each(|row| row.fill('#'));
    let (mut entities, mut triggers) = (format!(r#""start": (at: ({0}, {0}), kind: Start),"#, side / 2), String::new());
    let mut switches = String::new();
    for number in 0..count {
        let (x, y) = (side * (2 * number + 1) / (2 * count), 4 + (side - 5) * (number * 7 % count) / count);
        entities += &format!(r#""lever{number}": (at: ({x}, {y}), kind: Lever(flag: "f{number}")),"#);
        let door = match gates {
            Gates::Ask => format!(r#"Door(gate: FlagEquals(key: "f{number}", value: true))"#),
            _ => "Door(locked: true)".to_owned(),
        };
        let (x, y) = (2 + 2 * number, if in_a_row { 1 } else { 2 });
        entities += &format!(r#""gate{number}": (at: ({x}, {y}), kind: {door}),"#);
        (rows[1][x], rows[y][x], rows[1][x + 1]) = ('.', '.', if in_a_row { '.' } else { '#' });
        if !in_a_row {
            entities += &format!(r#""switch{number}": (at: ({x}, 1), kind: Lever(flag: "s{number}")),"#);
            switches += &format!(r#"FlagEquals(key: "s{number}", value: true),"#);
        }
        let values: &[bool] = match gates {
            Gates::Ask => &[],
            Gates::Latch => &[true],
            Gates::Follow => &[true, false],
        };
        for on in values {
            triggers += &format!(
                r#"(id: "t{number}_{on}", when: FlagSet(key: "f{number}", value: {on}), repeatable: {},
                    consequences: [SetDoorState(level: "a", door: "gate{number}", open: {on})]),"#,
                values.len() > 1
            );
        }
    }
    (rows[2][0], rows[1][0]) = ('.', '.');
    if in_a_row {
        rows[1][1] = '.';
        entities += &format!(r#""goal": (at: ({}, 1), kind: Goal),"#, 2 * count + 1);
    } else {
        entities +=
            &format!(r#""goal": (at: (0, 1), kind: Goal), "last": (at: (0, 2), kind: Door(gate: All([{switches}]))),"#);
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    project(&files(&[("a", level(&rows, &entities, ""))], &triggers, ""))
}
