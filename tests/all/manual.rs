//! The manual's references, held to the code.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use barrow_crawl::Consequence;
use barrow_engine::meta::Names;
use barrow_triggers::{Condition, Pattern};
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::{NamedField, TypeInfo, Typed};

const MARK: &str = "<!-- The rest is generated: BARROW_BLESS=1 cargo test --workspace --test all manual -->\n";

fn line(doc: Option<&str>) -> String {
    doc.expect("a doc comment").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn field(field: &NamedField) -> String {
    let is_optional = field.ty().ident() == Some("Option");
    let info = field.type_info().unwrap();
    let held = info
        .as_enum()
        .ok()
        .filter(|_| is_optional)
        .and_then(|info| info.variant("Some")?.as_tuple_variant().ok()?.field_at(0)?.type_info());
    let mut notes = Vec::from_iter(field.get_attribute::<Names>().map(|names| names.noun().to_owned()));
    if let TypeInfo::Enum(choices) = held.unwrap_or(info) {
        notes.push(choices.iter().map(|choice| format!("`{}`", choice.name())).collect::<Vec<_>>().join(" or "));
    }
    notes.extend(is_optional.then(|| "optional".to_owned()));
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    format!("`{}`{notes}: {}", field.name(), line(field.docs()))
}

#[test]
fn the_rules_list_every_pattern_condition_and_consequence_as_it_is_declared() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut current = format!("{}{MARK}", written.split_once(MARK).expect("the mark").0);
    for (title, info) in [
        ("Pattern", Pattern::type_info()),
        ("Condition", Condition::type_info()),
        ("Consequence", Consequence::type_info()),
    ] {
        writeln!(current, "\n## {title}s\n\n| {title} | Meaning | Fields |\n|---|---|---|").unwrap();
        for variant in info.as_enum().unwrap().iter() {
            let fields = match variant {
                VariantInfo::Struct(fields) => fields.iter().map(field).collect::<Vec<_>>().join("<br>"),
                VariantInfo::Tuple(one) if one.field_at(0).unwrap().is::<Vec<Condition>>() => {
                    "a list of conditions".into()
                }
                VariantInfo::Tuple(_) => "a condition".into(),
                VariantInfo::Unit(_) => String::new(),
            };
            writeln!(current, "| `{}` | {} | {fields} |", variant.name(), line(variant.docs())).unwrap();
        }
    }
    if std::env::var_os("BARROW_BLESS").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(written == current, "docs/rules.md is out of date: run this test with BARROW_BLESS=1");
    }
}

#[test]
fn the_page_of_lints_has_every_lint_s_code() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/lints.md")).unwrap();
    let sources = fs::read_dir(root.join("plugins/project/src/check/lints")).unwrap();
    let sources: String = sources.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let calls = ["Lint::new(", "of_flag("].into_iter().flat_map(|call| sources.split(call).skip(1));
    let codes: Vec<&str> = calls.filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next()).collect();
    assert!(codes.len() > 10 && codes.iter().all(|code| page.contains(&format!("`{code}`"))), "{codes:?}");
}
