//! The reference in `docs/passes.md`, made from what the passes declare.

use std::fmt::Write;

use barrow_engine::meta::Bounds;
use barrow_engine::text;
use barrow_procgen::{Category, Kind, Layer};
use bevy_reflect::TypeInfo;
use bevy_reflect::enums::VariantInfo;

use crate::support::built_in;

const MARK: &str = "<!-- The rest is generated: BARROW_BLESS=1 cargo test --workspace --test procgen manual -->\n";

fn line(doc: Option<&str>) -> String {
    doc.expect("a doc comment").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn list(layers: &[Layer]) -> String {
    if layers.is_empty() {
        "nothing".into()
    } else {
        layers.iter().map(Layer::to_string).collect::<Vec<_>>().join(", ")
    }
}

/// A row for a field, then one for each variant or field inside it.
fn field_rows(out: &mut String, prefix: &str, field: &bevy_reflect::NamedField) {
    let (name, mut info) = (format!("{prefix}{}", field.name()), field.type_info().unwrap());
    let values = match (field.get_attribute::<Bounds>(), info) {
        (Some(Bounds(least, most)), _) => format!("{least} to {most}"),
        (_, TypeInfo::List(items)) => {
            info = items.item_info().unwrap();
            "a list".into()
        }
        (_, TypeInfo::Enum(_)) => "one of these".into(),
        _ if info.is::<bool>() => "`true`, `false`".into(),
        _ if field.get_attribute::<barrow_engine::meta::Prose>().is_some() => "text".into(),
        _ if info.is::<barrow_engine::Id>() => "an id".into(),
        _ if info.is::<char>() => "a symbol".into(),
        _ => info.type_path_table().short_path().to_lowercase(),
    };
    writeln!(out, "| `{name}` | {values} | {} |", line(field.docs())).unwrap();
    match info {
        TypeInfo::Struct(inner) if inner.type_path().starts_with("barrow_procgen") => {
            inner.iter().for_each(|field| field_rows(out, &format!("{name}."), field));
        }
        TypeInfo::Enum(variants) if info.type_path().starts_with("barrow_procgen") => {
            variants.iter().for_each(|variant| {
                writeln!(out, "| | `{}` | {} |", variant.name(), line(variant.docs())).unwrap();
                if let VariantInfo::Struct(inner) = variant {
                    inner.iter().for_each(|field| field_rows(out, &format!("{}.", variant.name()), field));
                }
            })
        }
        _ => {}
    }
}

fn section(out: &mut String, kind: &'static Kind) {
    let (pass, fields) = (kind.create(), kind.info.as_struct().unwrap());
    assert!(!kind.doc.is_empty(), "{} has no doc comment", kind.name);
    writeln!(out, "\n### {}\n\n```ron\n{}\n```\n\n{}\n", kind.name, text::write_line(&pass).unwrap(), kind.doc)
        .unwrap();
    writeln!(out, "Reads {}. Writes {}.", list(pass.reads()), list(pass.writes())).unwrap();
    if fields.field_len() > 0 {
        out.push_str("\n| Parameter | Values | Meaning |\n|---|---|---|\n");
        fields.iter().for_each(|field| field_rows(out, "", field));
    }
}

#[test]
fn the_manual_lists_every_pass_as_it_is_declared() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/passes.md");
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut current = format!("{}{MARK}", written.split_once(MARK).expect("the mark").0);
    for category in Category::ALL {
        writeln!(current, "\n## {} passes", category.title()).unwrap();
        built_in().into_iter().filter(|kind| kind.category == category).for_each(|kind| section(&mut current, kind));
    }
    if std::env::var_os("BARROW_BLESS").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(written == current, "docs/passes.md is out of date: run this test with BARROW_BLESS=1");
    }
}
