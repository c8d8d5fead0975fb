//! Saving into the text that a file already has.

use barrow_engine::grid::Cell;
use barrow_engine::rng::Rng;
use barrow_engine::text;

use crate::reading::{Doc, Door, Item, Kind, Thing, read};

const BY_HAND: &str = r####"// The header.
#![enable(implicit_some)]
Doc( // After the bracket.
  name: "keep",   // Beside the name.
  colour: "unknown to this version",
  terrain: [
    "###",
    "#.#", // The only floor.
    "###",
  ],
  things: {
    // Above the door.
    "door": (at: (1, 1), kind: Door(open: true /* for now */, refusal: Some("No."), creak: 3)),
    "goal": (kind: Goal(), at: (2,1)) // Beside the goal.
  },
  list: [
    /* About a. */ (id: "a"),
    // About b.
    (id: "b", weight: 1, kinds: [Goal, Door, Not(Door((open: true)))]),
    (
      id: "c", // Inside c.
      kinds: [
        // Nothing yet.
      ],
    ),
    // At the end of the list.
  ],
)
// The footer.
"####;

fn rewrite(source: &str, change: impl FnOnce(&mut Doc)) -> String {
    let mut doc = read(source);
    change(&mut doc);
    let written = text::rewrite(source, &read(source), &doc).unwrap();
    assert_eq!(read(&written), doc, "{written}");
    written
}

fn thing(x: i32) -> Thing {
    Thing { at: Cell::new(x, 0), kind: Kind::Goal }
}

#[test]
fn a_change_to_one_field_changes_only_that_field() {
    assert_eq!(rewrite(BY_HAND, |_| {}), BY_HAND);
    assert_eq!(rewrite(BY_HAND, |doc| doc.name = "tower".into()), BY_HAND.replace("\"keep\"", "\"tower\""));
    assert_eq!(rewrite(BY_HAND, |doc| doc.terrain.set(Cell::new(0, 1), '.')), BY_HAND.replace("#.#", "..#"));
    assert_eq!(rewrite(BY_HAND, |doc| doc.things.get_mut("goal").unwrap().at.y = 7), BY_HAND.replace("(2,1)", "(2,7)"));
    let door = Kind::Door(Door { open: true, refusal: Some("Never.".into()) });
    assert_eq!(
        rewrite(BY_HAND, |doc| doc.things.get_mut("door").unwrap().kind = door),
        BY_HAND.replace("No.", "Never.")
    );
}

#[test]
fn a_new_entry_takes_its_sorted_place_and_the_file_s_indent() {
    let written =
        rewrite(BY_HAND, |doc| doc.things.extend([("eel".to_owned(), thing(5)), ("zed".to_owned(), thing(6))]));
    let expected = BY_HAND.replace("    \"goal\"", "    \"eel\": (at: (5, 0), kind: Goal),\n    \"goal\"");
    assert_eq!(
        written,
        expected.replace(" // Beside the goal.", ", // Beside the goal.\n    \"zed\": (at: (6, 0), kind: Goal)")
    );
}

#[test]
fn comments_go_with_an_item_that_is_moved_or_renamed() {
    let written = rewrite(BY_HAND, |doc| {
        doc.list.swap(0, 1);
        doc.list[0].weight = Some(2.0);
        let door = doc.things.remove("door").unwrap();
        doc.things.insert("portcullis".into(), door);
    });
    assert!(
        written.contains("[\n    // About b.\n    (id: \"b\", weight: 2.0,")
            && written.contains("]),\n    /* About a. */ (id: \"a\"),"),
        "{written}"
    );
    assert!(
        written.contains("// Above the door.\n    \"portcullis\": (at: (1, 1), kind: Door(open: true /* for now */"),
        "{written}"
    );
}

#[test]
fn a_field_that_goes_back_to_its_default_leaves_its_comments() {
    let source = "Doc(things: {\"a\": (at: (0, 0), kind: Door(\n  // Why it is open.\n  open: true, // Really.\n  refusal: \"No.\",\n))})";
    let written = rewrite(source, |doc| {
        doc.things.get_mut("a").unwrap().kind = Kind::Door(Door { open: false, refusal: Some("No.".into()) })
    });
    assert!(
        written.contains("Why it is open.") && written.contains("Really.") && !written.contains("true"),
        "{written}"
    );
}

#[test]
fn line_ends_and_a_byte_order_mark_stay() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let add = |doc: &mut Doc| _ = doc.things.insert("a".into(), thing(1));
    assert_eq!(rewrite(&windows(BY_HAND), add), windows(&rewrite(BY_HAND, add)));
}

fn random_kind(rng: &mut Rng) -> Kind {
    match rng.below(6) {
        0 => Kind::Goal,
        1 => Kind::Lever { flag: "// \"x\" */".repeat(rng.below(9)) },
        2 => Kind::Not(Box::new(random_kind(rng))),
        3 => Kind::All((0..rng.below(3)).map(|_| random_kind(rng)).collect()),
        _ => Kind::Door(Door { open: rng.chance(0.5), refusal: rng.chance(0.5).then(|| "No.".to_owned()) }),
    }
}

/// Changes something, and never takes away what the first comments of [`BY_HAND`] are about.
fn random_edit(doc: &mut Doc, rng: &mut Rng) {
    let (key, index, other) =
        (["door", "goal", "a", "m", "z"][rng.below(5)], rng.below(doc.list.len()), rng.below(doc.list.len()));
    match (rng.below(9), doc.list.get_mut(index)) {
        (0, _) => _ = doc.things.insert(key.into(), Thing { kind: random_kind(rng), ..thing(rng.between(0, 2)) }),
        (1, _) => _ = doc.things.remove(key),
        (2, _) => doc.terrain.set(Cell::new(rng.between(0, 2), rng.between(0, 2)), ['#', '.'][rng.below(2)]),
        (3, Some(item)) => item.kinds.insert(rng.below(item.kinds.len() + 1), random_kind(rng)),
        (4, Some(item)) => item.weight = rng.chance(0.5).then_some(0.1),
        (5, Some(item)) => {
            item.kinds.retain_mut(|kind| (rng.chance(0.3).then(|| *kind = random_kind(rng)), rng.chance(0.6)).1)
        }
        (6, Some(_)) => doc.list.swap(index, other),
        (7, Some(_)) => _ = doc.list.remove(index),
        _ => doc.list.insert(index, Item { id: key.into(), weight: None, kinds: Vec::new() }),
    }
}

#[test]
fn after_any_run_of_edits_the_text_reads_as_the_value_and_keeps_what_is_not_ours() {
    let on_one_line = "Doc(name:\"a\",things:{/*x*/\"goal\":(at:(0,0),kind:Door)//y\n},list:[(id:\"a\",kinds:[Goal,Door()]),(id:\"b\")//z\n,])";
    for seed in 0..150 {
        let mut rng = Rng::fork(seed, "edits");
        let (mut by_hand, mut cramped, mut ours) =
            (BY_HAND.to_owned(), on_one_line.to_owned(), text::write(&read(BY_HAND)).unwrap());
        for _ in 0..12 {
            for source in [&mut by_hand, &mut cramped, &mut ours] {
                *source = rewrite(source, |doc| (0..=rng.below(3)).for_each(|_| random_edit(doc, &mut rng)));
            }
            assert_eq!(ours, text::write(&read(&ours)).unwrap(), "a file that we wrote stays in our layout");
        }
        for kept in [
            "The header.",
            "After the bracket.",
            "Beside the name.",
            "colour: \"unknown",
            "The only floor.",
            "The footer.",
        ] {
            assert!(by_hand.contains(kept), "seed {seed} lost {kept}:\n{by_hand}");
        }
    }
}

#[test]
fn a_set_that_was_typed_in_another_order_is_saved_as_its_value() {
    type Set = std::collections::BTreeSet<(u8, u8)>;
    let source = "[(3, 0), (1, 0), /* Mine. */ (2, 0)]";
    let old: Set = barrow_engine::text::read(source).value.unwrap();
    let new = Set::from([(1, 0), (2, 0), (4, 0)]);
    let written = barrow_engine::text::rewrite(source, &old, &new).unwrap();
    assert_eq!(barrow_engine::text::read(&written).value, Ok(new));
    assert!(written.contains("Mine"));
}
