//! Joining two changed versions of a text.

use barrow_engine::text::{merge, sides};

const BASE: &str = r###"// The top.
Level(
    name: "Old",
    terrain: [
        "....",
        "....",
    ],
    entities: {
        "a": (at: (1, 1), kind: Door(open: false)),
        "z": (at: (2, 1), kind: Goal), // The end.
    },
    triggers: [
        (id: "one", says: [A, B]),
        (id: "two"),
    ],
)
"###;

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(BASE.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

#[test]
fn changes_to_different_values_are_joined_with_their_comments() {
    let after_two = |more: &str| format!("(id: \"two\"),\n        {more}");
    let (mine, yours) = (after_two("(id: \"mine\"),"), after_two("// Yours.\n        (id: \"yours\"), // Really."));
    let both = after_two("(id: \"mine\"),\n        // Yours.\n        (id: \"yours\"), // Really.");
    for (old, ours, theirs, joined) in [
        ("(id: \"two\"),", &*mine, &*yours, &*both),
        ("\"....\"", "\"#...\"", "\"...#\"", "\"#..#\""),
        (
            "(1, 1), kind: Door(open: false)",
            "(3, 3), kind: Door(open: false)",
            "(1, 1), kind: Goal",
            "(3, 3), kind: Goal",
        ),
        (
            "\"z\":",
            "\"m\": 1,\n        \"z\":",
            "\"k\": 2,\n        \"z\":",
            "\"k\": 2,\n        \"m\": 1,\n        \"z\":",
        ),
        ("[A, B]", "[A, B, C]", "[B, D]", "[ B, C, D]"),
        ("Goal), // The end.", "Start), // The end.", "Goal), // Reworded.", "Start), // Reworded."),
        ("(id: \"two\")", "(id: \"two\", says: [A])", "(id: \"two\", says: [B])", "(id: \"two\", says: [A,B])"),
    ] {
        let merged = merge(BASE, &edited(&[(old, ours)]), &edited(&[(old, theirs)])).unwrap();
        assert_eq!(merged.replace(' ', ""), edited(&[(old, joined)]).replace(' ', ""));
    }
}

#[test]
fn one_sides_order_takes_the_other_sides_edit() {
    let (old, new) = (
        "(id: \"one\", says: [A, B]),\n        (id: \"two\"),",
        "(id: \"two\"),\n        (id: \"one\", says: [A, B]),",
    );
    let merged = merge(BASE, &edited(&[("[A, B]", "[C]")]), &edited(&[(old, new)]));
    assert_eq!(merged.unwrap(), edited(&[(old, new), ("[A, B]", "[C]")]));
}

#[test]
fn different_changes_to_one_value_are_named_and_never_blended() {
    for (old, ours, theirs, place) in [
        ("Old", "Mine", "New", "name"),
        ("(1, 1)", "(5, 1)", "(1, 5)", "entities > a > at"),
        ("\"....\"", "\"#...\"", "\"~..#\"", "terrain > 0"),
        ("(id: \"two\"),", "", "(id: \"two\", more: 1),", "triggers > \"two\", and one removed it"),
        ("[A, B]", "[A, C, E]", "[A, D]", "triggers > \"one\" > says"),
    ] {
        let error = merge(BASE, &edited(&[(old, ours)]), &edited(&[(old, theirs)])).unwrap_err();
        assert_eq!(error.message, format!("both sides changed {place}"));
    }
}

#[test]
fn an_edit_follows_its_item_where_the_other_side_has_moved_that() {
    let list = |items: &str| format!("(gives: [{items}])");
    let [crank, more, key, gem] = [("crank", 1), ("crank", 5), ("key", 1), ("gem", 1)]
        .map(|(item, count)| format!("Give(item: {item}, count: {count})"));
    let [crank, more, key, gem] = [&*crank, &more, &key, &gem];
    for (ours, joined) in [([key, crank], vec![key, more]), ([gem, crank], vec![gem, more])] {
        let [base, ours, theirs] = [[crank, key], ours, [more, key]].map(|items| list(&items.join(", ")));
        assert_eq!(merge(&base, &ours, &theirs).unwrap().replace(' ', ""), list(&joined.join(",")).replace(' ', ""));
    }
}

#[test]
fn an_item_that_took_anothers_place_gets_none_of_its_edits() {
    for [base, ours, theirs] in [
        ["[(at: 1, size: 2)]", "[(at: 7, size: 8)]", "[(at: 1, size: 2, name: x)]"],
        ["[(at: 1, size: 2)]", "[(at: 3, size: 2), X]", "[(at: 4, size: 2), X]"],
    ] {
        assert!(merge(base, ours, theirs).is_err(), "{ours}");
    }
    let passes = |fields: &str| format!("[(pass: Rooms({fields}))]");
    let merged = merge(&passes("min: 1,max: 2"), &passes("min: 3,max: 2"), &passes("min: 1,max: 4"));
    assert_eq!(merged.unwrap(), passes("min: 3,max: 4"));
}

#[test]
fn rows_of_tiles_go_by_their_numbers_and_a_resized_terrain_takes_no_paint() {
    let rows = |rows: &str| format!("(rows: [{rows}])");
    let [base, ours, theirs] = [r#""2: a""#, r#""2: b","3: c""#, r#""2: b","4: d""#].map(rows);
    assert_eq!(merge(&base, &ours, &theirs).unwrap(), rows(r#""2: b","3: c","4: d""#));
    assert_eq!(merge(&base, &ours, &rows(r#""2: a","3: e""#)).unwrap_err().message, "both sides changed rows > 3");

    let taller = edited(&[("\"....\",", "\"####\", \"....\",")]);
    let error = merge(BASE, &edited(&[("\"....\"", "\"#...\"")]), &taller).unwrap_err();
    assert_eq!(error.message, "both sides changed terrain, and one resized it");
}

#[test]
fn conflict_markers_give_both_sides_with_or_without_the_base() {
    for base in ["", "||||||| base\nold\n"] {
        let text = format!("a\n<<<<<<< HEAD\nours\n{base}=======\ntheirs\n>>>>>>> other\nz\n");
        assert_eq!(sides(&text).unwrap(), ["a\nours\nz\n", "a\ntheirs\nz\n"]);
    }
    assert_eq!(sides("a\n=======\n"), None);
}
