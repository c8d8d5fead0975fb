//! The lists of patterns, conditions, consequences and lints.

use std::fmt::Write;
use std::fs;

use barrow_crawl::Consequence;
use barrow_engine::meta::Names;
use barrow_triggers::{Condition, Pattern};
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::{NamedField, TypeInfo, Typed};

use super::{hold_to, line, root};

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
    let mut current = String::new();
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
    hold_to("docs/rules.md", &current);
}

#[test]
fn the_page_of_lints_has_every_lint_s_code() {
    let root = root();
    let page = fs::read_to_string(root.join("docs/lints.md")).unwrap();
    let sources = fs::read_dir(root.join("plugins/project/src/check/lints")).unwrap();
    let sources: String = sources.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let calls = ["Lint::new(", "of_flag("].into_iter().flat_map(|call| sources.split(call).skip(1));
    let codes: Vec<&str> = calls.filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next()).collect();
    assert!(codes.len() > 10 && codes.iter().all(|code| page.contains(&format!("`{code}`"))), "{codes:?}");
}
