//! Every use follows a rename.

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
