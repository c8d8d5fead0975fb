//! Every use follows a rename.

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{DocKind, Name, Project};
use barrow_session::{Run, run_scenario};

use crate::support::{Copy, MANIFEST, compiled, corridor, project};

fn texts(project: &Project) -> String {
    project.to_texts().unwrap().into_iter().map(|(_, text)| text).collect()
}

#[test]
fn whatever_is_renamed_in_the_keep_it_stays_sound_and_renaming_back_restores_it() {
    let keep = Copy::of("keep").open().project();
    let mut names: Vec<Name> = compiled(&keep)
        .uses
        .iter()
        .map(|used| used.name.clone())
        .filter(|name| !matches!(name.kind, Names::Sprite | Names::Image))
        .collect();
    names.sort();
    names.dedup();
    let kinds: std::collections::BTreeSet<_> = names.iter().map(|name| name.kind).collect();
    assert!(kinds.len() >= 10, "{kinds:?}");
    // A pipeline names the entities that it places.
    for name in names.iter().filter(|name| name.level.as_deref() != Some("crypt")) {
        let mut project = keep.clone();
        assert!(project.rename(name, "Crypte é 地下").unwrap() > 0 && project.uses_of(name).is_empty(), "{name:?}");
        let renamed = compiled(&project);
        // The game sets parameters by their names, so it no longer sets one that is renamed.
        let codes: Vec<_> = renamed.findings.iter().map(|finding| finding.code).collect();
        assert_eq!(codes, Vec::from_iter((name.kind == Names::Parameter).then_some("unset_parameter")), "{name:?}");
        assert_eq!(run_scenario(&project.scenarios["story"], &mut Run::new(&renamed, 1).unwrap()), [], "{name:?}");
        project.rename(&Name { id: "Crypte é 地下".into(), ..name.clone() }, &name.id).unwrap();
        assert_eq!(project, keep, "{name:?}");
    }
}

#[test]
fn a_rename_leaves_alone_what_only_has_the_same_spelling() {
    let stairs =
        r#""up": (at: (2, 1), kind: Stairs(level: "b", to: "start")), "key": (at: (3, 1), kind: Lever(flag: "key"))"#;
    let mut project =
        project(&[("levels/a.level.ron", &corridor(stairs, "")), ("levels/b.level.ron", &corridor("", ""))]);
    assert_eq!(project.rename(&Name::new(Names::Entity, Some(&"a".into()), "start"), "here"), Ok(0));
    assert_eq!(project.rename(&Name::new(Names::Item, None, "key"), "crank"), Ok(0));
    assert!(texts(&project).contains(r#"to: "start""#) && texts(&project).contains(r#"flag: "key""#));
}

#[test]
fn a_rename_onto_a_taken_name_changes_nothing() {
    let keep = Copy::of("keep").open().project();
    for (kind, old, new) in [
        (Names::Item, "crank", "torch"),
        (Names::Level, "town", "Crypt"),
        (Names::Level, "town", "a/b"),
        (Names::Trigger, "ambush", "approach"),
        (Names::Flag, "none", "x"),
        (Names::Monster, "rat", " "),
    ] {
        let mut project = keep.clone();
        assert!(project.rename(&Name::new(kind, None, old), new).is_err() && project == keep, "{old} to {new}");
    }
}

#[test]
fn set_values_follow_a_renamed_type_field_and_choice() {
    let manifest = MANIFEST.replace(
        "items:",
        r#"entity_types: {"casket": (fields: {"woods": List(Choice(["oak", "elm"])), "opens": Entity})}, items:"#,
    );
    let casket = r#""e": (at: (2, 1), kind: Custom(of: "casket", fields: {"woods": List([Choice("elm"), Choice("oak")]), "opens": Entity(level: "a", entity: "start")}))"#;
    let mut project = project(&[("project.ron", &manifest), ("levels/a.level.ron", &corridor(casket, ""))]);
    let (of, field) = ("casket".into(), "woods".into());
    let renames = [
        (Name::choice(&of, &field, &"oak".into()), "ash"),
        (Name::field(&of, &field), "timbers"),
        (Name::new(Names::EntityType, None, "casket"), "coffer"),
        (Name::new(Names::Entity, Some(&"a".into()), "start"), "door"),
    ];
    renames.iter().for_each(|(name, new)| assert_eq!(project.rename(name, new), Ok(1), "{name:?}"));
    assert!(
        ["\"oak\"", "woods", "casket", "\"start\":", "entity: \"start\""]
            .iter()
            .all(|old| !texts(&project).contains(old)),
        "{}",
        texts(&project)
    );
    assert!(compiled(&project).findings.iter().all(|finding| finding.code == "no_goal"));
}

#[test]
fn a_duplicate_points_into_itself_and_clashes_with_nothing() {
    let mut project = Copy::of("keep").open().project();
    let own =
        barrow_engine::text::read(r#"(at: (9, 9), kind: Stairs(level: "gatehouse", to: "lever"))"#).value.unwrap();
    project.levels.get_mut("gatehouse").unwrap().entities.insert("slide".into(), own);
    project.duplicate(&DocKind::Level.id("gatehouse"), "annex").unwrap();
    project.duplicate(&DocKind::Triggers.id("keep"), "more").unwrap();
    assert_eq!(project.uses_of(&Name::new(Names::Level, None, "annex")).len(), 1);
    // No name clashes. Nothing leads to the copy or raises its portcullis, and the copied ambush is not marked as meant.
    let codes: Vec<_> = compiled(&project).findings.iter().map(|finding| finding.code).collect();
    assert_eq!(codes, ["item_never_placed", "area_unreachable", "spawn_meets_encounter"]);
}

fn codes(project: &Project) -> Vec<&'static str> {
    compiled(project).findings.iter().map(|finding| finding.code).collect()
}

/// The depths, with a trigger that names what a stamp of the vault gives out.
fn depths_naming_a_stamp() -> Project {
    let copy = Copy::of("depths");
    let trigger = r#"(id: "gloat", when: EntityUsed(level: "cellars", entity: "vault_lever"), journal: "Ha.",
        conditions: [FlagEquals(key: "cellars_vault_vault_lever", value: true)])"#;
    copy.write("triggers/more.triggers.ron", &format!("Triggers(triggers: [{trigger}])"));
    copy.write("tests/more.scenario.ron", r#"Scenario(steps: [Expect(Fired("cellars_vault_raise_gate"))])"#);
    let (folder, project) = (copy.open(), copy.open().project());
    assert_eq!((folder.findings(), codes(&project)), (vec![], vec![]));
    project
}

#[test]
fn names_that_a_stamp_gives_out_follow_each_of_their_parts() {
    let (depths, [vault, cellars]) = (depths_naming_a_stamp(), ["vault", "cellars"].map(Id::from));
    for (kind, level, old, now) in [
        (Names::Entity, Some(&vault), "lever", "\"vault_new\""),
        (Names::Trigger, None, "raise_gate", "cellars_vault_new"),
        (Names::Flag, None, "vault_lever", "cellars_vault_new"),
        (Names::Level, None, "cellars", "new_vault_raise_gate"),
        (Names::Area, Some(&cellars), "vault", "cellars_new_raise_gate"),
    ] {
        let mut project = depths.clone();
        project.rename(&Name::new(kind, level, old), "new").unwrap();
        let all = texts(&project) + &barrow_engine::text::write(&project.scenarios["more"]).unwrap();
        assert_eq!((codes(&project), all.contains(now)), (vec![], true), "{old}");
    }
}

#[test]
fn no_rename_takes_the_place_of_a_levels_own_entity_or_doubles_a_reshaped_role() {
    let (mut project, [vault, cellars]) = (Copy::of("depths").open().project(), ["vault", "cellars"].map(Id::from));
    let played = compiled(&project).levels["cellars"].clone();
    let level = project.levels.get_mut("cellars").unwrap();
    level.entities.insert("vault_chest".into(), played.entities["vault_barrel"].clone());
    level.areas.insert("larder".into(), played.areas["larder"].clone());
    let refused = project.rename(&Name::new(Names::Entity, Some(&vault), "lever"), "chest");
    assert_eq!(refused, Err("a stamp would give out vault_chest, and another entity has that name".into()));
    project.rename(&Name::new(Names::Area, Some(&cellars), "larder"), "pantry").unwrap();
    let areas = compiled(&project).levels["cellars"].areas.clone();
    assert!(areas.contains_key("pantry") && !areas.contains_key("larder"));
}

#[test]
fn a_level_that_varies_keeps_its_maps_under_a_new_name() {
    let depths = Copy::of("depths").open().project();
    let mut renamed = depths.clone();
    renamed.rename_document(&DocKind::Level.id("cellars"), "vaults").unwrap();
    let [before, after] = [&depths, &renamed].map(|project| compiled(project).for_seed(7));
    assert_eq!(before.levels["cellars"].terrain, after.levels["vaults"].terrain);
    renamed.rename_document(&DocKind::Level.id("vaults"), "cellars").unwrap();
    assert_eq!(renamed, depths);
}

#[test]
fn on_a_generated_level_a_rename_neither_doubles_nor_swallows_an_entity() {
    let (mut project, cellars) = (Copy::of("depths").open().project(), Id::from("cellars"));
    let entities = compiled(&project).levels["cellars"].entities.clone();
    let is_monsters = |entity: &Entity| matches!(entity.kind, EntityKind::Monsters { .. });
    let (id, entity) = entities.iter().find(|(_, entity)| is_monsters(entity)).unwrap();
    project.levels.get_mut("cellars").unwrap().entities.insert(id.clone(), entity.clone());
    let name = Name::new(Names::Entity, Some(&cellars), id.clone());
    assert_eq!(project.rename(&name, "start"), Err("another entity is already named start".into()));
    project.rename(&name, "mine").unwrap();
    assert_eq!(compiled(&project).levels["cellars"].entities.len(), entities.len());
}

#[test]
fn the_main_tileset_stays_so_whatever_it_or_another_is_called() {
    let depths = Copy::of("depths").open().project();
    for (old, new, main) in [("cellars", "vaults", "vaults"), ("tombs", "abyss", "cellars")] {
        let mut project = depths.clone();
        project.rename_document(&DocKind::Tileset.id(old), new).unwrap();
        assert_eq!(project.art(&Default::default()).main_tileset(), main);
    }
}

#[test]
fn comments_stay_with_what_a_rename_also_changes() {
    let copy = Copy::of("keep");
    copy.replace("project.ron", "\"goblin\": (", "// Green.\n        \"goblin\": (mine: 1, ");
    for level in ["town", "gatehouse"] {
        let file = format!("levels/{level}.level.ron");
        copy.write(&file, &format!("// Of the {level}.\n{}", copy.read(&file)));
    }
    let mut folder = copy.open();
    let mut project = folder.project();
    project.rename(&Name::new(Names::Monster, None, "goblin"), "orc").unwrap();
    project.manifest.monsters.get_mut("orc").unwrap().hp += 1;
    for (old, new) in [("town", "b"), ("gatehouse", "a")] {
        project.rename_document(&DocKind::Level.id(old), new).unwrap();
    }
    folder.save(&project).unwrap();
    assert!(copy.read("project.ron").contains("// Green.\n        \"orc\": (mine: 1, "));
    assert!(copy.read("levels/b.level.ron").starts_with("// Of the town."));
    assert!(copy.read("levels/a.level.ron").starts_with("// Of the gatehouse."));
}

#[test]
fn a_property_of_a_level_that_names_an_entity_follows_both_names() {
    let boss =
        r#"properties: {"boss": Record(class: "Entity", fields: {"level": Text("a"), "entity": Text("start")})},"#;
    let mut project = project(&[("levels/a.level.ron", &corridor("", boss))]);
    project.rename(&Name::new(Names::Entity, Some(&"a".into()), "start"), "here").unwrap();
    project.rename_document(&DocKind::Level.id("a"), "b").unwrap();
    assert!(texts(&project).contains(r#"Text("here")"#) && texts(&project).contains(r#"Text("b")"#));
}
