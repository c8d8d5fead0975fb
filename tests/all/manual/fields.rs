//! The reference in `docs/fields.md`: meanings and ranges from reflection, and defaults from the reader.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;

use barrow_animation::{ClipSet, Graph};
use barrow_engine::meta::{Bounds, Names};
use barrow_hexweb::Puzzle;
use barrow_procgen::{Entry, Pipeline};
use barrow_project::hand::{Anchor, HandEdits, Patch};
use barrow_project::{DocKind, Level, Manifest, Scenario, TriggerFile};
use barrow_tiles::{Frozen, Tileset};
use bevy_reflect::attributes::CustomAttributes;
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::{NamedField, PartialReflect, TypeInfo, Typed};
use serde::de::DeserializeOwned;

use super::probe::{self, Site};
use super::{anchor, hold_to, line};

/// The rows of the fields that reflection does not see, each after its owner and its name. The reader says which those
/// are, so one that is missing here, or is left over, fails the test.
const UNSEEN: &str = "\
Level terrain | a list of rows | `[]` | The painted ground, as one symbol a cell.
Generated edits | [HandEdits](#handedits) | `()` | What was painted, locked and deleted by hand.
TerrainLayer cells | a list of rows | `None` | A terrain of its own, which has no effect on play.
TerrainLayer frozen | [Frozen](#frozen) | `None` | The tiles that it was imported with.
TileLayer rows | [rows of tiles](tilesets.md#rows-of-tiles) | `[]` | The tiles.
KeptStamp terrain | a list of rows | `[]` | Its terrain. A space is a hole.
Triggers canvas | a map to lists of `(x, y)` | `{}` | For each trigger, where its nodes stand.
Loose canvas | a list of `(x, y)` | `[]` | Where each of its nodes stands.
Animation canvas | a map to `(x, y)` | `{}` | Where each state stands on the canvas.
Pipeline size | `(width, height)` | required | The size of the map, in cells.
Pipeline passes | a list of [Entry](#entry) | `[]` | The passes, in the order in which they run.
Pipeline pinned | a list of seeds | `[]` | The seeds that are marked as favourites. They change no map.
Entry pass | a [pass](passes.md) | required | The pass with its parameters.
Entry stream | text | `None` | The key of its random stream, in place of `name#occurrence`.
Entry enabled | `true` or `false` | `true` | Whether it runs.
HandEdits patches | a list of [Patch](#patch) | `[]` | Painted and locked terrain. A later one lies over an earlier.
HandEdits entities | a map to [Anchor](#anchor) | `{}` | The rooms that the level's own entities go with.
HandEdits areas | a map to [Anchor](#anchor) | `{}` | The rooms that the level's own areas go with.
HandEdits removed | a list of ids | `[]` | Generated entities that were deleted.
Patch at | `(x, y)` | required | Its top left cell, on the map that it was made on.
Patch anchor | [Anchor](#anchor) | `None` | The room that it goes with. Without one it stays where it is.
Patch locked | `true` or `false` | `false` | It is kept against regeneration, and the map is joined up to it.
Patch joined | `true` or `false` | `false` | Its floor could be walked to when it was made, and should be on any map.
Patch made_on | a whole number from 0 | `0` | The mark of the map that it was made on. There it is taken as it is.
Patch rows | a list of rows | required | Its symbols. A space leaves the cell as it was generated.
Anchor role | text | required | The room's role.
Anchor room | a whole number from 0 | `0` | Which room it is, where several have that role.
Anchor side | `(across, down)` | required | The point of the room that it follows: -1 is one side, 1 the other, 0 the middle.
Anchor was | `(x, y)` | required | Where that point was when the edit was made.
Frozen fingerprint | a whole number from 0 | required | A hash of the terrain, the seed and the rules when they were made.
Frozen rows | [rows of tiles](tilesets.md#rows-of-tiles) | required | The tiles, all of the layer's tileset.";

const HEAD: &str = "\n| Field | Holds | Default | Meaning |\n|---|---|---|---|\n";
/// A default of more letters than this is left to its own table.
const LONGEST: usize = 48;

#[derive(Default)]
struct Reference {
    text: String,
    /// The heading of each type that has been met, by its path.
    headings: BTreeMap<&'static str, String>,
    waiting: VecDeque<(&'static TypeInfo, Site)>,
    unseen: Vec<&'static str>,
}

impl Reference {
    fn link(&mut self, info: &'static TypeInfo, site: Site) -> String {
        if !self.headings.contains_key(info.type_path()) {
            let mut heading = info.ty().ident().unwrap().to_owned();
            if self.headings.values().any(|other| *other == heading) {
                write!(heading, " ({})", info.ty().crate_name().unwrap().trim_start_matches("barrow_")).unwrap();
            }
            self.headings.insert(info.type_path(), heading);
            self.waiting.push_back((info, site));
        }
        let heading = &self.headings[info.type_path()];
        format!("[{heading}](#{})", anchor(heading))
    }

    /// What a place holds, in words.
    fn holds(&mut self, info: &'static TypeInfo, site: Site, declared: &CustomAttributes) -> String {
        if let Some(noun) = probe::noun(info) {
            return match (declared.get::<Names>(), declared.get::<Bounds>()) {
                (Some(names), _) if noun == "text" => format!("{} name", names.noun()),
                (_, Some(Bounds(least, most))) if noun.contains("number") => {
                    format!("{} from {least} to {most}", noun.trim_end_matches(" from 0"))
                }
                _ => noun.to_owned(),
            };
        }
        match (info, probe::held(info)) {
            (_, Some(inner)) => self.holds(inner, site.within("", 0, ""), declared),
            (TypeInfo::List(list), _) => {
                format!("a list: {}", self.holds(list.item_info().unwrap(), site.within("[", 0, "]"), declared))
            }
            (TypeInfo::Set(_), _) => "a list, with none twice".to_owned(),
            (TypeInfo::Map(map), _) => {
                format!(
                    "a map to {}",
                    self.holds(map.value_info().unwrap(), site.entry(map.key_info().unwrap()), declared)
                )
            }
            (TypeInfo::Tuple(tuple), _) => {
                let items: Vec<_> = tuple.iter().map(|item| item.type_info().unwrap()).collect();
                let mut each: Vec<_> =
                    (0..items.len()).map(|at| self.holds(items[at], site.item("", &items, at), declared)).collect();
                each.dedup();
                if each.len() == 1 {
                    format!("{} times {}", items.len(), each[0])
                } else {
                    format!("({})", each.join(", "))
                }
            }
            _ => self.link(info, site),
        }
    }

    fn unseen_row(&mut self, owner: &str, indent: &str, field: &str) {
        let start = format!("{owner} {field} |");
        let at = self.unseen.iter().position(|row| row.starts_with(&start));
        let row = self.unseen.remove(at.unwrap_or_else(|| panic!("UNSEEN lacks `{start}`")));
        writeln!(self.text, "| {indent}`{field}` |{} |", &row[start.len()..]).unwrap();
    }

    /// The rows of a struct, or of one of its `variant`s.
    fn rows(&mut self, owner: &str, variant: &str, fields: &'static [NamedField], site: &Site) {
        let (known, indent) = (site.known(variant, fields), if variant.is_empty() { "" } else { "· " });
        assert!(
            fields.iter().all(|field| known.iter().any(|name| name == field.name())),
            "{owner} {variant}: {known:?}"
        );
        for name in known {
            let Some(at) = fields.iter().position(|field| field.name() == name) else {
                self.unseen_row(if variant.is_empty() { owner } else { variant }, indent, &name);
                continue;
            };
            let field = &fields[at];
            let holds =
                self.holds(field.type_info().unwrap(), site.field(variant, fields, at), field.custom_attributes());
            let default = match site.default_of(variant, fields, at) {
                Some(default) if default.len() > LONGEST && default.starts_with('(') => "`()`".to_owned(),
                Some(default) => format!("`{default}`"),
                None => "required".to_owned(),
            };
            writeln!(self.text, "| {indent}`{name}` | {holds} | {default} | {} |", line(field.docs())).unwrap();
        }
    }

    fn variant(&mut self, owner: &str, variant: &'static VariantInfo, site: &Site) {
        let (name, items) = (variant.name(), probe::unnamed(variant));
        let fields = variant.as_tuple_variant().into_iter().flat_map(|tuple| tuple.iter());
        let holds = |(at, field): (usize, &bevy_reflect::UnnamedField)| {
            self.holds(items[at], site.item(name, &items, at), field.custom_attributes())
        };
        let holds = fields.enumerate().map(holds).collect::<Vec<_>>().join(", ");
        // A colour's name says it all.
        let meaning = line(variant.docs().or(Some("").filter(|_| owner == "Hue")));
        writeln!(self.text, "| **`{name}`** | {holds} | | {meaning} |").unwrap();
        if let VariantInfo::Struct(fields) = variant {
            self.rows(owner, name, fields.iter().as_slice(), site);
        }
    }

    /// Writes the table of each type that has been met, and of those that it meets in turn.
    fn write_waiting(&mut self) {
        while let Some((info, site)) = self.waiting.pop_front() {
            let heading = self.headings[info.type_path()].clone();
            let summary = line(info.docs().and_then(|docs| docs.split("\n\n").next()));
            let head = if info.as_enum().is_ok() { HEAD.replace("Field", "Kind") } else { HEAD.to_owned() };
            write!(self.text, "\n### {heading}\n\n{summary}\n{head}").unwrap();
            match info {
                TypeInfo::Struct(fields) => self.rows(&heading, "", fields.iter().as_slice(), &site),
                TypeInfo::Enum(kinds) => kinds.iter().for_each(|variant| self.variant(&heading, variant, &site)),
                _ => panic!("{} has no table", info.type_path()),
            }
        }
    }

    /// A type that is read by itself, under the name that its file gives it.
    fn whole<T: Typed + PartialReflect + DeserializeOwned>(&mut self, name: &str) {
        let unknown = barrow_engine::text::read::<T>(&format!("{name}()")).value.err();
        assert!(unknown.is_none_or(|error| error.code == "missing_field"), "files do not call it {name}");
        self.headings.insert(T::type_info().type_path(), name.to_owned());
        self.waiting.push_back((T::type_info(), Site::of::<T>()));
        self.write_waiting();
    }

    fn unreflected<T: DeserializeOwned>(&mut self, name: &'static str) {
        assert!(self.headings.values().all(|heading| heading != name), "two tables are called {name}");
        self.headings.insert(name, name.to_owned());
        write!(self.text, "\n### {name}\n{HEAD}").unwrap();
        probe::known_of::<T>().iter().for_each(|field| self.unseen_row(name, "", field));
    }

    fn document(&mut self, kind: DocKind) {
        let file = if kind == DocKind::Manifest { kind.id("project") } else { kind.id("ID") }.file();
        writeln!(self.text, "\n## {file}").unwrap();
        match kind {
            DocKind::Manifest => self.whole::<Manifest>("Project"),
            DocKind::Level => {
                self.whole::<Level>("Level");
                self.unreflected::<Frozen>("Frozen");
                self.unreflected::<HandEdits>("HandEdits");
                self.unreflected::<Patch>("Patch");
                self.unreflected::<Anchor>("Anchor");
            }
            DocKind::Pipeline => {
                self.unreflected::<Pipeline>("Pipeline");
                self.unreflected::<Entry>("Entry");
            }
            DocKind::Triggers => self.whole::<TriggerFile>("Triggers"),
            DocKind::Puzzle if self.headings.contains_key(Puzzle::type_info().type_path()) => {
                self.text.push_str("\nA [Puzzle](#puzzle).\n");
            }
            DocKind::Puzzle => self.whole::<Puzzle>("Puzzle"),
            DocKind::Tileset => self.whole::<Tileset>("Tileset"),
            DocKind::Animation => self.whole::<Graph>("Animation"),
            DocKind::Clips => self.whole::<ClipSet>("Clips"),
            DocKind::Scenario => self.whole::<Scenario>("Scenario"),
        }
    }
}

#[test]
fn the_manual_lists_every_field_of_every_document_with_the_default_that_the_reader_gives_it() {
    let mut reference = Reference { unseen: UNSEEN.lines().collect(), ..Reference::default() };
    [DocKind::Manifest].iter().chain(DocKind::MANY).for_each(|kind| reference.document(*kind));
    assert!(reference.unseen.is_empty(), "the reader knows none of {:#?}", reference.unseen);
    hold_to("docs/fields.md", &reference.text);
}
