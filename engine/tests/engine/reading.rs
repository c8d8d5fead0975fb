//! Reading RON: what is accepted, and where errors point.

use std::collections::BTreeMap;

use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::meta::is_default;
use barrow_engine::path;
use barrow_engine::text::{self, Places};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Doc {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Terrain,
    #[serde(skip_serializing_if = "is_default")]
    pub things: BTreeMap<String, Thing>,
    #[serde(skip_serializing_if = "is_default")]
    pub list: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub at: Cell,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Goal,
    Door(Door),
    Lever { flag: String },
    Not(Box<Kind>),
    All(Vec<Kind>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Door {
    #[serde(skip_serializing_if = "is_default")]
    pub open: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub refusal: Option<String>,
}

pub fn read(source: &str) -> Doc {
    text::read(source).value.unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// The code, the line and the words of what is wrong with a text.
fn fault(source: &str) -> (&'static str, usize, String) {
    let reading = text::read::<Doc>(source);
    let error = reading.value.err().or(reading.unknown.into_iter().next()).expect("a fault");
    (
        error.code,
        Places::new(source).line_and_column(error.span.unwrap().start).0,
        format!("{} {}", error.message, error.help.unwrap_or_default()),
    )
}

#[test]
fn a_kind_with_no_fields_reads_with_or_without_parentheses() {
    let kinds = read(r#"Doc(list: [(id: "a", kinds: [Goal, Goal(), Door, Door(), Door(()), Not(Door)])])"#)
        .list
        .remove(0)
        .kinds;
    let door = || Kind::Door(Door::default());
    assert_eq!(kinds, [Kind::Goal, Kind::Goal, door(), door(), door(), Kind::Not(Box::new(door()))]);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = "Doc(\n  name: \"two\nlines\",\n  list: [(id: \"a\", weight: 2.0)],\n)\n";
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("#![enable(implicit_some)]\n{clean}// the end"),
        clean.replace("2.0", "Some(2)"),
        clean.replace("Doc(", "/* no name */ (").replace("  ", "\t"),
    ];
    variants.iter().for_each(|variant| assert_eq!(read(variant), read(clean), "{variant}"));
}

#[test]
fn each_fault_has_its_line_and_its_cause() {
    let cases = [
        (
            "Doc(things: {\n\"a\": (at: (1, 1), kind: Goal),\n\"a\": (at: (2, 1), kind: Goal)})",
            "duplicate_key",
            3,
            "`a` stands here a second time",
        ),
        ("Doc(name: \"a\",\nname: \"b\")", "duplicate_key", 2, "second time"),
        (
            "Doc(terrain: [\n\"###\",\n\"##\",\n\"###\"])",
            "bad_value",
            3,
            "this row has 2 cells, but the rows above it have 3",
        ),
        ("Doc(\nnmae: \"a\")", "unknown_field", 2, "did you mean `name`?"),
        ("Doc(things: {\"a\": (at: (1, 1),\nkind: Dor())})", "unknown_kind", 2, "did you mean `Door`?"),
        ("Doc(things: {\"a\":\n(at: (1, 1))})", "missing_field", 2, "`kind` is missing"),
        ("Doc(things: {\"a\": (kind: Goal,\nat: (1, 1.5))})", "bad_value", 2, "expected a whole number"),
        ("Doc(things: {\"a\": (kind: Goal,\nat: (1, 2, 3))})", "bad_value", 2, "expected 2 values"),
        ("Doc(\nname: keep)", "bad_value", 2, "expected text in double quotes, but found `keep`"),
        ("Doc(list: [(id: \"a\",\nweight: NaN)])", "bad_value", 2, "not a number"),
        (
            "Doc(\n<<<<<<< HEAD\nname: \"a\",\n=======\nname: \"b\",\n>>>>>>> theirs\n)",
            "merge_conflict",
            2,
            "merge conflict",
        ),
        ("Doc(\nlist: [\n(id: \"a\"),\n", "syntax", 3, "ends too early"),
        ("Level(name: \"a\")", "bad_value", 1, "expected `Doc(…)`"),
        ("Doc(\nname:\u{a0}\"a\")", "syntax", 2, "only looks like a space"),
        ("Doc(\nname: “a”)", "syntax", 2, "straight quotes"),
        ("", "syntax", 1, "nothing"),
        ("Doc(name: \"a\"\nlist: [])", "syntax", 2, "expected a comma or `)`"),
        ("Doc(list: [(id: \"a\")\n))", "syntax", 2, "expected a comma or `]`"),
        ("Doc(\nname: )", "syntax", 2, "expected a value"),
        ("Doc(list: [],\n\"name\": \"a\")", "syntax", 2, "a field's name, with no quotes"),
        ("Doc(list: [],\nname = \"a\")", "syntax", 2, "="),
        ("Doc(\nname: \"a)\n", "syntax", 2, "quote is never closed"),
        ("Doc(\n/* /* */ name: \"a\")", "syntax", 2, "comment is never closed"),
        ("Doc(\nname: \"\\q\")", "syntax", 2, "escape"),
        ("Doc()\nDoc()", "syntax", 2, "expected the end of the file"),
    ];
    for (source, code, line, words) in cases {
        let found = fault(source);
        assert!((found.0, found.1) == (code, line) && found.2.contains(words), "{source}\n{found:?}");
    }
}

#[test]
fn nesting_and_terrain_past_their_limits_are_refused() {
    let nested =
        |depth| format!("Doc(list: [(id: \"a\", kinds: [{}Goal{}])])", "Not(".repeat(depth), ")".repeat(depth));
    assert!([125, 100_000].iter().all(|depth| fault(&nested(*depth)).2.contains("limit of 128")));
    assert_eq!(read(&text::write(&read(&nested(124))).unwrap()), read(&nested(124)));
    let brackets = "(".repeat(200);
    assert_eq!(
        read(&format!("/* /* */ {brackets} */ // {brackets}\nDoc(name: r#\"\"{brackets}\\\"#)")).name,
        format!("\"{brackets}\\")
    );
    assert!(fault(&format!("Doc(terrain: [\"{}\"])", "#".repeat(8_193))).2.contains("limit of 8192"));
}

#[test]
fn a_slip_that_is_made_hundreds_of_times_is_reported_where_it_is_first_made() {
    for slip in ["[(id: \"a\"), ), 1", "A(id: ), list: [1", "[[1), 2"] {
        let found = fault(&format!("Doc(list: [\n{}])", format!("{slip},\n").repeat(300)));
        assert_eq!((found.0, found.1), ("syntax", 2), "{found:?}");
    }
    assert_eq!(fault(&format!("{}1, 2{}", "[".repeat(128), "]".repeat(128))).0, "bad_value");
}

#[test]
fn what_other_programs_write_of_ron_is_read() {
    let theirs = "#![enable(implicit_some)]\n#![type = \"a]\"]\nDoc /* */ (\u{2028}name: r##\"a\"#\"##, things: {\"\\u{e9}\": (at: (+1, 0x1_0), kind: Goal)})";
    let doc = read(theirs);
    assert_eq!((&*doc.name, doc.things["é"].at), ("a\"#", Cell::new(1, 16)));
}

#[test]
fn a_path_finds_its_line_or_that_of_the_nearest_value() {
    let places = Places::new("Doc(\nthings: {\n\"a\": (at: (1, 1),\nkind: Door(\nopen: true))})");
    let line = |path: Vec<_>| places.line_and_column(places.span_of(&path).start).0;
    assert_eq!(
        [
            line(path!["things", "a", "kind", 0, "open"]),
            line(path!["things", "a", "kind", 0, "refusal"]),
            line(path!["list", 3])
        ],
        [5, 4, 1]
    );
}

#[test]
fn any_text_stays_text() {
    let name = "\"quoted\" \\ 'é' 地下 <&>\n\r\t\0 // no comment \u{202e}\u{feff}".to_owned();
    let doc = Doc {
        things: [(name.clone(), Thing { at: Cell::new(-1, 2), kind: Kind::Lever { flag: name.clone() } })].into(),
        name,
        ..Doc::default()
    };
    let written = text::write(&doc).unwrap();
    assert!(written.contains("'é' 地下"), "{written}");
    assert_eq!(read(&written), doc);
}

#[test]
fn long_texts_in_a_list_read_as_short_ones_do() {
    let long = "é.".repeat(300);
    let read = text::read::<Vec<String>>(&format!(r#"["{long}", "{long}\n", r"{long}", "a"]"#)).value.unwrap();
    assert_eq!(read, [long.clone(), format!("{long}\n"), long, "a".into()]);
}
